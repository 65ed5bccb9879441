//! Thompson's construction (Dragon book, algorithm 3.23), numbered as in the book's figure 3.34.
//!
//! No edge of a piece enters its start or leaves its end. That is why concatenation can make the
//! end of one piece the start of the next.

use crate::too_large::budget;
use crate::{Definition, Expr, ExprId, Label, Log, NamedNfa, Nfa, Pattern, Regex, State, TooLarge};
use base::{Budget, limits};
use std::ops::Range;
use std::sync::Arc;

/// The NFA of one subexpression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub start: State,
    pub end: State,
}

/// Finishing one piece. Parts come before the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThompsonStep {
    /// `None` for the last step of a scanner, which joins its tokens.
    pub node: Option<ExprId>,
    pub piece: Piece,
    /// The pieces that it is made of.
    pub parts: Vec<Piece>,
    /// The states that no earlier step shows.
    pub states: Vec<State>,
    /// The edges that it adds, as places in [`Nfa::edges`].
    pub edges: Range<usize>,
}

/// A name for a choice of single characters, such as `digit`, is one symbol with one edge.
pub fn thompson(
    regex: &Regex,
    subject: ExprId,
    log: &mut Log<ThompsonStep>,
) -> Result<NamedNfa, TooLarge> {
    let mut builder = Builder::new(regex, log);
    let start = builder.state()?;
    let end = builder.build(subject, start)?.end;
    builder.nfa[end].accepts = Some(Pattern(0));
    builder.named(Vec::new())
}

/// One NFA for all of a scanner's tokens, each with its own final state (Dragon book, figure 3.50).
pub fn thompson_of_tokens(
    regex: &Regex,
    tokens: &[Definition],
    log: &mut Log<ThompsonStep>,
) -> Result<NamedNfa, TooLarge> {
    let mut builder = Builder::new(regex, log);
    let (start, mut parts) = (builder.state()?, Vec::new());
    for (token, pattern) in tokens.iter().zip(0..) {
        let own_start = builder.state()?;
        let piece = builder.build(token.body, own_start)?;
        builder.nfa[piece.end].accepts = Some(Pattern(pattern));
        parts.push(piece);
    }
    let first_edge = builder.nfa.edges.len();
    parts.iter().for_each(|part| builder.nfa.add_edge(start, None, part.start, None));
    builder.record(None, Piece { start, end: start }, &parts, first_edge);
    builder.named(tokens.iter().map(|token| token.name.clone()).collect())
}

struct Builder<'a> {
    regex: &'a Regex,
    /// For each definition, the one symbol that it is, if it is one.
    symbols: Vec<Option<Arc<Label>>>,
    nfa: Nfa,
    is_shown: Vec<bool>,
    log: &'a mut Log<ThompsonStep>,
    budget: Budget,
}

/// A node whose parts are being built. Those finished so far are on a stack, from `first_part` on.
struct Open {
    node: ExprId,
    start: State,
    first_part: usize,
}

impl<'a> Builder<'a> {
    fn new(regex: &'a Regex, log: &'a mut Log<ThompsonStep>) -> Builder<'a> {
        let classes = regex.defined_classes().into_iter().zip(regex.definitions());
        let symbols =
            classes.map(|(set, definition)| Some(Label::new(set?, &definition.name))).collect();
        let nfa = Nfa {
            alphabet: regex.alphabet.clone(),
            class_names: regex.class_names(),
            ..Nfa::default()
        };
        Builder { regex, symbols, nfa, is_shown: Vec::new(), log, budget: budget() }
    }

    fn named(self, tokens: Vec<String>) -> Result<NamedNfa, TooLarge> {
        let mut named = NamedNfa::new(self.nfa)?;
        (named.is_constructed, named.tokens) = (true, tokens);
        Ok(named)
    }

    fn state(&mut self) -> Result<State, TooLarge> {
        TooLarge::NfaStates.if_over(self.nfa.states.len() + 1, limits::NFA_STATES)?;
        self.is_shown.push(false);
        Ok(self.nfa.add_state(self.nfa.states.len().to_string(), None))
    }

    fn build(&mut self, root: ExprId, start: State) -> Result<Piece, TooLarge> {
        let (mut open, mut pieces) = (vec![Open { node: root, start, first_part: 0 }], Vec::new());
        while let Some(&Open { node, start, first_part }) = open.last() {
            self.budget.spend(1)?;
            if let Some((part, start)) = self.next_part(node, start, &pieces[first_part..])? {
                open.push(Open { node: part, start, first_part: pieces.len() });
                continue;
            }
            let piece = self.finish(node, start, &pieces[first_part..])?;
            pieces.truncate(first_part);
            pieces.push(piece);
            open.pop();
        }
        Ok(pieces[0])
    }

    /// The operand to build after `built`, and the state that it starts in.
    fn next_part(
        &mut self,
        node: ExprId,
        start: State,
        built: &[Piece],
    ) -> Result<Option<(ExprId, State)>, TooLarge> {
        let in_line = built.last().map_or(start, |piece| piece.end);
        let count = built.len() as u32;
        Ok(match self.regex[node] {
            Expr::Use(definition) if self.symbols[definition.0 as usize].is_some() => None,
            Expr::Concat(..) | Expr::Use(_) => {
                self.regex.parts(node).nth(built.len()).map(|part| (part, in_line))
            }
            Expr::Repeat { body, min, max } if count < max.unwrap_or(min) => Some((body, in_line)),
            Expr::Repeat { body, min, max: None } if count == min => Some((body, self.state()?)),
            Expr::Repeat { .. } => None,
            _ => match self.regex.parts(node).nth(built.len()) {
                Some(part) => Some((part, self.state()?)),
                None => None,
            },
        })
    }

    fn finish(&mut self, node: ExprId, start: State, parts: &[Piece]) -> Result<Piece, TooLarge> {
        let (expr, span) = (&self.regex[node], Some(self.regex.span(node)));
        let end = match (expr, parts.last()) {
            (Expr::Concat(..) | Expr::Use(_) | Expr::Repeat { max: Some(_), .. }, Some(last)) => {
                last.end
            }
            _ => self.state()?,
        };
        let first_edge = self.nfa.edges.len();
        let around = |from: State, body: Piece| [(from, body.start), (body.end, end)];
        let star = |from: State, body: Piece| {
            [around(from, body), [(body.end, body.start), (from, end)]].concat()
        };
        let epsilons = match (expr, parts) {
            (Expr::Class(label), _) => {
                self.nfa.add_edge(start, Some(label.clone()), end, span);
                vec![]
            }
            (Expr::Use(definition), []) => {
                self.nfa.add_edge(start, self.symbols[definition.0 as usize].clone(), end, span);
                vec![]
            }
            (Expr::Epsilon | Expr::Repeat { .. }, []) => vec![(start, end)],
            (Expr::Union(..), &[left, right]) => {
                [around(start, left), around(start, right)].concat()
            }
            (Expr::Star(_), &[body]) | (Expr::Repeat { max: None, .. }, &[body]) => {
                star(start, body)
            }
            (Expr::Repeat { max: None, .. }, &[.., before, body]) => star(before.end, body),
            (Expr::Plus(_), &[body]) => {
                [&around(start, body)[..], &[(body.end, body.start)]].concat()
            }
            (Expr::Optional(_), &[body]) => [&around(start, body)[..], &[(start, end)]].concat(),
            (Expr::Repeat { min, .. }, _) => {
                parts[*min as usize..].iter().map(|copy| (copy.start, end)).collect()
            }
            _ => vec![],
        };
        epsilons.into_iter().for_each(|(from, to)| self.nfa.add_edge(from, None, to, span));
        let piece = Piece { start, end };
        // A longer name adds nothing to the piece of its definition.
        if !matches!((expr, parts), (Expr::Use(_), [_])) {
            self.record(Some(node), piece, parts, first_edge);
        }
        Ok(piece)
    }

    fn record(&mut self, node: Option<ExprId>, piece: Piece, parts: &[Piece], first_edge: usize) {
        let (is_shown, edges) = (&mut self.is_shown, first_edge..self.nfa.edges.len());
        self.log.push(parts.len(), || {
            let is_new = |state: &State| !std::mem::replace(&mut is_shown[state.index()], true);
            let states = [piece.start, piece.end].into_iter().filter(is_new).collect();
            ThompsonStep { node, piece, parts: parts.to_vec(), states, edges }
        });
    }
}
