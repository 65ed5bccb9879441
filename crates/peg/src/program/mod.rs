//! A grammar as instructions for the [machine](crate::machine), after Medeiros and Ierusalimschy,
//! "A Parsing Machine for PEGs" (2008).
//!
//! pest decides at run time whether a rule is atomic. Here a rule is compiled once for each way it is
//! called, so that every instruction knows whether it skips whitespace, makes a node or can be blamed.

mod compile;
mod first;
mod samples;
mod symbols;
mod token_kinds;

pub use compile::compile;
pub use first::ByteSet;
pub use token_kinds::TokenKind;

use crate::grammar::{RuleId, StackOp};
use automata::CharSet;
use base::Span;
use base::syntax::{SiteId, SymbolId, Vocabulary};
use serde::{Deserialize, Serialize};

/// An index into [`Program::code`].
pub type Pc = u32;

#[derive(Serialize, Deserialize)]
pub struct Program {
    pub code: Vec<Op>,
    pub calls: Vec<Call>,
    pub texts: Vec<String>,
    pub classes: Vec<Class>,
    pub stack_ops: Vec<StackOp>,
    pub guards: Vec<ByteSet>,
    /// The call of the start rule.
    pub start: Pc,
    pub token_kinds: Vec<TokenKind>,
    /// For each of `token_kinds`, a call that matches it.
    pub token_calls: Vec<Pc>,
    /// Bytes that are whitespace on their own.
    pub spaces: ByteSet,
    /// Bytes that may start any other whitespace, or a comment.
    pub other_trivia: ByteSet,
    pub vocabulary: Vocabulary,
    /// For each token, by symbol, a short text that it matches.
    pub samples: Vec<Option<String>>,
    pub sites: FixedSites,
    /// Whether a token can have nodes inside it that cover only part of its text.
    pub has_gaps: bool,
}

/// The sites of nodes that no expression of the grammar makes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FixedSites {
    pub root: SiteId,
    pub space: SiteId,
    pub bom: SiteId,
    pub unknown: SiteId,
    /// The text of a token between the nodes inside it.
    pub gap: SiteId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Op {
    pub instr: Instr,
    /// Whether a failure here can be where the error is. One inside a token, in skipped whitespace
    /// or under `!` cannot.
    pub is_blamed: bool,
    /// Whether whitespace is skipped around it.
    pub is_spaced: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Instr {
    Match(Matcher),
    /// Matches, and makes a leaf.
    Token(Matcher, SiteId),
    /// Any number of characters of a class.
    Run(u32),
    /// Skips plain spaces, and goes to `done` unless other trivia may follow.
    Skip {
        done: Pc,
    },
    Call(u32),
    Return,
    /// Tries what follows and, if that fails, `otherwise`. If the next byte is not in `guard`, it would fail.
    Choice {
        guard: u32,
        otherwise: Pc,
    },
    /// Fails unless the next byte is in the guard.
    Guard(u32),
    /// Keeps the latest choice.
    Commit {
        to: Pc,
    },
    Jump {
        to: Pc,
    },
    /// Starts a repetition whose first round must match.
    Once,
    /// Keeps a round of a repetition and tries another. When one fails, what follows this runs.
    /// None can start with a byte that is not in `guard`.
    Loop {
        guard: u32,
        again: Pc,
    },
    Ahead {
        after: Pc,
    },
    AheadEnd,
    /// What follows cannot match unless the next byte is in `guard`.
    NotAhead {
        guard: u32,
        after: Pc,
    },
    NotAheadEnd,
    PushStart,
    PushEnd,
}

/// What an instruction stands for, with its place in the grammar's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Machinery,
    /// The call that skips whitespace and comments.
    Trivia,
    /// The innermost expression that it is compiled from.
    Part(Span),
    /// The choice whose next alternative is there.
    Before(Span),
    Optional(Span),
    Round(Span),
}

/// The numbers index the program's tables.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Matcher {
    Byte(u8),
    Text(u32),
    AnyCase(u32),
    Class(u32),
    Stack(u32),
    Newline,
    Start,
    End,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub target: Pc,
    pub guard: u32,
    /// The node that it makes.
    pub site: Option<SiteId>,
    /// Whether that node is a token.
    pub is_token: bool,
    pub rule: Option<RuleId>,
}

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub ascii: ByteSet,
    pub set: CharSet,
}

/// The guard that lets everything pass, the end of the input too.
pub const NO_GUARD: u32 = 0;

impl Program {
    #[inline]
    pub fn call_at(&self, pc: Pc) -> Option<&Call> {
        match self.code[pc as usize].instr {
            Instr::Call(call) => Some(&self.calls[call as usize]),
            _ => None,
        }
    }

    /// The token that the instruction at `pc` matches as a whole.
    pub fn token_at(&self, pc: Pc) -> Option<SymbolId> {
        let site = match self.code[pc as usize].instr {
            Instr::Token(_, site) => site,
            _ => self.call_at(pc).filter(|call| call.is_token)?.site?,
        };
        Some(self.vocabulary.site(site).symbol)
    }

    pub fn skips_spaces(&self) -> bool {
        self.spaces.contains(b' ') || self.other_trivia.contains(b' ')
    }

    pub fn sample(&self, token: SymbolId) -> Option<&str> {
        self.samples[usize::from(token.0)].as_deref()
    }
}
