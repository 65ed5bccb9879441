//! pest's `PUSH` stack. Entries are never changed and point to the one below, so a whole stack is one
//! number, and backtracking restores it for nothing.

use crate::grammar::StackOp;
use base::Span;
use rustc_hash::FxHashMap;

/// The default is the empty stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StackId(u32);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Content {
    Read(Span),
    Literal(String),
}

#[derive(Default)]
pub struct Pushed {
    entries: Vec<(StackId, Content)>,
    /// Pushing the same again gives the same number, so that remembered calls are found.
    ids: FxHashMap<(StackId, Content), StackId>,
}

impl Pushed {
    pub fn push_span(&mut self, below: StackId, span: Span) -> StackId {
        self.push(below, Content::Read(span))
    }

    fn push(&mut self, below: StackId, content: Content) -> StackId {
        *self.ids.entry((below, content)).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            StackId(self.entries.len() as u32)
        })
    }

    fn top<'a>(&'a self, stack: StackId, text: &'a str) -> Option<(StackId, &'a str)> {
        let (below, content) = &self.entries[stack.0.checked_sub(1)? as usize];
        Some(match content {
            Content::Read(span) => (*below, span.of(text)),
            Content::Literal(literal) => (*below, literal),
        })
    }

    /// The texts on the stack, from the top down.
    pub fn texts<'a>(&'a self, stack: StackId, text: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(self.top(stack, text), |&(below, _)| self.top(below, text))
            .map(|(_, entry)| entry)
    }

    /// The length that `op` matches at `pos`, and the work it took. `None` where pest would panic.
    pub fn apply(
        &mut self,
        op: &StackOp,
        stack: &mut StackId,
        text: &str,
        pos: u32,
    ) -> Option<(Option<usize>, u32)> {
        let below = self.top(*stack, text).map(|(below, _)| below);
        let (wanted, after): (Option<Vec<&str>>, StackId) = match op {
            StackOp::PushLiteral(literal) => {
                *stack = self.push(*stack, Content::Literal(literal.clone()));
                return Some((Some(0), 0));
            }
            StackOp::Drop => (below.map(|_| Vec::new()), below.unwrap_or_default()),
            StackOp::Peek => (Some(vec![self.top(*stack, text)?.1]), *stack),
            StackOp::Pop => (Some(vec![self.top(*stack, text)?.1]), below?),
            StackOp::PeekAll => (Some(self.texts(*stack, text).collect()), *stack),
            StackOp::PopAll => (Some(self.texts(*stack, text).collect()), StackId::default()),
            StackOp::PeekSlice(start, end) => {
                (slice(self.texts(*stack, text).collect(), *start, *end), *stack)
            }
        };
        let rest = &text[pos as usize..];
        let work = wanted.iter().flatten().map(|entry| 1 + entry.len() as u32 / 16).sum();
        let after_match = wanted.and_then(|wanted| {
            wanted.iter().try_fold(rest, |rest, entry| rest.strip_prefix(entry))
        });
        *stack = after;
        Some((after_match.map(|after_match| rest.len() - after_match.len()), work))
    }
}

/// `PEEK[start..end]` counts from the bottom, and a negative index from the top.
fn slice(mut from_top: Vec<&str>, start: i32, end: Option<i32>) -> Option<Vec<&str>> {
    from_top.reverse();
    let length = from_top.len();
    let index = |index: i32| match usize::try_from(index) {
        Ok(index) => (index <= length).then_some(index),
        Err(_) => length.checked_sub(index.unsigned_abs() as usize),
    };
    let range = index(start)?..end.map_or(Some(length), index)?;
    Some(from_top.get(range).unwrap_or_default().to_vec())
}
