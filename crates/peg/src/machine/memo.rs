//! Remembers what calls gave (Ford's packrat parsing), so that `t ~ "+" ~ e | t` is not exponential.
//!
//! Most grammars never read the same text twice, so nothing is kept until a parse throws much work
//! away, and then only calls that cost more than looking them up.

use super::StackId;
use crate::program::Pc;
use base::syntax::SiteId;
use rustc_hash::FxHashMap;

const WASTE_THAT_STARTS_IT: u32 = 400;
const STEPS_WORTH_KEEPING: u32 = 48;

/// The site of a stand-in for the nodes of a recalled call. Its span starts at the index of the [`Deferred`].
pub const DEFERRED: SiteId = SiteId(u16::MAX);

/// A routine, a place in the text, and the stack.
type Key = (Pc, u32, StackId);

/// Where the call ended, and the stack then.
type Known = Option<(u32, StackId)>;

#[derive(Clone, Copy)]
pub struct Deferred {
    pub call: Pc,
    pub pos: u32,
    pub stack: StackId,
}

#[derive(Default)]
pub struct Memo {
    is_on: bool,
    known: FxHashMap<Key, Known>,
    /// The keys, oldest first.
    history: Vec<Key>,
    /// No known call starts here or later, so a parse that moves on looks nothing up.
    frontier: u32,
    pub deferred: Vec<Deferred>,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub struct Moment {
    is_on: bool,
    known: usize,
    frontier: u32,
}

impl Memo {
    #[inline]
    pub fn note_wasted(&mut self, steps: u32) {
        self.is_on |= steps > WASTE_THAT_STARTS_IT;
    }

    #[inline]
    pub fn remember(&mut self, key: Key, known: Known, steps: u32) {
        if self.is_on && steps > STEPS_WORTH_KEEPING {
            self.keep(key, known);
        }
    }

    /// Apart, so that a parse which keeps nothing makes no call.
    #[cold]
    fn keep(&mut self, key: Key, known: Known) {
        if self.known.insert(key, known).is_none() {
            self.history.push(key);
            self.frontier = self.frontier.max(key.1 + 1);
        }
    }

    #[inline]
    pub fn recall(&self, key: Key) -> Option<Known> {
        if key.1 < self.frontier { self.known.get(&key).copied() } else { None }
    }

    pub fn defer(&mut self, call: Deferred) -> u32 {
        self.deferred.push(call);
        self.deferred.len() as u32 - 1
    }

    pub fn now(&self) -> Moment {
        Moment { is_on: self.is_on, known: self.history.len(), frontier: self.frontier }
    }

    /// Forgets what was learnt since `moment`, which was about a text that is no longer tried.
    pub fn go_back(&mut self, moment: Moment) {
        for key in self.history.drain(moment.known..) {
            self.known.remove(&key);
        }
        (self.is_on, self.frontier) = (moment.is_on, moment.frontier);
    }
}
