//! What the search asks of a parser and of its scanner. Offsets here are in the text that is passed.

use crate::{Piece, Trail};
use base::syntax::{Category, Mark, SiteId, SymbolId, SyntaxNode, Token, Vocabulary};
use base::{Budget, Span, Tree, TreeBuilder, lookalike};

/// A parse that is paused somewhere, at first at the start. Each text that it is given is the same
/// as the last up to that place.
pub trait Parser {
    /// Why it gave up, as at a limit.
    type Halt;

    /// Goes back to the start.
    fn restart(&mut self);

    fn budget(&mut self) -> &mut Budget;

    /// Moves the pause on, to `offset` at most.
    fn advance(&mut self, text: &str, offset: u32) -> Result<(), Self::Halt>;

    /// How far `text` gets, if it need not be read past `stop`. The pause does not move.
    fn attempt(&mut self, text: &str, stop: Option<u32>) -> Result<Attempt, Self::Halt>;

    /// The tokens that could come at `offset`, the one that finishes the sentence soonest first.
    fn expected_at(&mut self, text: &str, offset: u32) -> Result<Vec<Expected>, Self::Halt>;

    /// The first `limit` tokens of the shortest end to the sentence that starts with `expected`,
    /// which was found since the pause last moved. `text` is what comes before it.
    fn completion(&mut self, text: &str, expected: &Expected, limit: usize) -> Vec<Piece>;

    /// The lossless tree of all of `text` and where the match ended, if it is a sentence.
    fn tree(&mut self, text: &str) -> Result<Option<(Tree<SyntaxNode>, u32)>, Self::Halt>;

    /// Why `found` is no use after `previous`, where this kind of grammar has a reason of its own.
    fn cause(&self, source: &str, previous: Option<Token>, found: Token) -> Option<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Matched,
    Failed,
    /// It came to the place where it could stop.
    Stopped,
}

#[derive(Clone)]
pub struct Attempt {
    pub verdict: Verdict,
    /// Where the match ended, the parse stopped, or the token that cannot continue starts.
    pub end: u32,
    pub trail: Trail,
}

/// A token that could come next.
pub struct Expected {
    pub symbol: SymbolId,
    /// The rules that would start with it, outermost first.
    pub rules: Vec<SymbolId>,
    pub offset: u32,
    /// The parser's own number for the way on from it.
    pub way: usize,
}

/// Splits text that no parse has split, by longest match.
pub trait Scanner {
    type Halt;

    /// The site with a symbol's own number must be one of that symbol.
    fn vocabulary(&self) -> &Vocabulary;

    /// The tokens of `span`, trivia included. None reaches past its end.
    fn tokens(
        &mut self,
        source: &str,
        span: Span,
    ) -> impl Iterator<Item = Result<Token, Self::Halt>>;

    /// Adds the tokens of `span` to a tree. All but spaces get `mark`.
    fn push_leaves(
        &mut self,
        nodes: &mut TreeBuilder<SyntaxNode>,
        source: &str,
        span: Span,
        mark: Mark,
    ) -> Result<(), Self::Halt> {
        let tokens: Result<Vec<Token>, Self::Halt> = self.tokens(source, span).collect();
        for Token { span, symbol } in tokens? {
            let is_space = self.vocabulary()[symbol].category() == Some(Category::Space);
            let mark = if is_space { Mark::Typed } else { mark };
            nodes.push(SyntaxNode { span, site: SiteId(symbol.0), mark });
        }
        Ok(())
    }
}

/// The end of the text at `start` that no token matches. A word of unknown letters is one mistake,
/// but each odd sign or look-alike is its own.
pub fn unknown_end<Halt>(
    text: &str,
    start: u32,
    mut starts_token: impl FnMut(u32) -> Result<bool, Halt>,
) -> Result<u32, Halt> {
    let is_letter = |c: char| c.is_alphanumeric() && lookalike::plain(c).is_none();
    let mut end = start;
    for c in text[start as usize..].chars() {
        if end > start && (!is_letter(c) || starts_token(end)?) {
            break;
        }
        end += c.len_utf8() as u32;
        if !is_letter(c) {
            break;
        }
    }
    Ok(end)
}
