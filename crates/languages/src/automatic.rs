//! The AST of a grammar that has no builder: the tree that a teacher would draw. Operators become
//! roots, punctuation is dropped, chains of one child are collapsed and recursive lists are flattened.

mod labels;
mod places;

use crate::ast::{Ast, Field, Syntax};
use crate::lowering::{self, Kind, Plan};
use base::syntax::Category;
use base::{NodeId, Span};
use labels::AutomaticLabels;
use peg::grammar::Grammar;
use places::Places;
use rustc_hash::FxHashSet;

/// The keywords that stand between two operands as an operator does.
const INFIX_WORDS: [&str; 12] =
    ["and", "or", "xor", "nand", "nor", "implies", "iff", "mod", "div", "rem", "in", "is"];

#[derive(Clone, Copy)]
enum Node {
    /// A token, or a rule that only spells a word.
    Leaf,
    /// Headed by an operator or keyword, which is its anchor, and made by this parse node.
    Headed(NodeId),
    Rule,
}

impl Kind for Node {
    fn fields(self) -> &'static [Field] {
        &[]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Operand,
    Operator,
    Keyword,
    Punctuation,
}

pub fn ast(syntax: Syntax<'_>, grammar: &Grammar) -> Ast {
    let builder = Builder { syntax, places: Places::new(grammar) };
    let (tree, nodes) =
        lowering::build(syntax, |node, parts, plan| builder.lower(node, parts, plan));
    Ast::new(tree, Box::new(AutomaticLabels(nodes)), syntax, Vec::new(), Vec::new())
}

struct Builder<'a> {
    syntax: Syntax<'a>,
    places: Places,
}

impl Builder<'_> {
    fn lower(&self, node: NodeId, parts: &[NodeId], plan: &mut Plan<Node>) {
        let syntax = self.syntax;
        let span = syntax.span(node);
        if syntax.symbol(node).category().is_some() || self.is_word(parts) {
            return plan.node(Node::Leaf, node, span, []);
        }
        let parts = self.flattened(node, parts);
        let core = self.without_wrapping(&parts);
        let kinds: Vec<Part> = core.iter().map(|&part| self.kind(part)).collect();
        let headed =
            |operator: NodeId| (Node::Headed(node), self.sole_token(operator).unwrap_or(operator));
        let operators = kinds.iter().take_while(|&&kind| kind == Part::Operator).count();
        match (core, &kinds[..]) {
            // `boolean = { "true" | "false" }` names its word better than the word does.
            (&[only], _)
                if parts.len() == 1
                    && syntax.symbol(only).spelling.is_some()
                    && syntax.symbol(only).definition.is_none() =>
            {
                plan.node(Node::Leaf, node, span, [])
            }
            (&[only], _) => plan.lower(only),
            _ if self.is_infix(core, &kinds) => plan.chain(syntax, core, headed),
            (&[ref prefixes @ .., operand], [.., Part::Operand]) if operators == prefixes.len() => {
                prefixes.iter().for_each(|&prefix| {
                    plan.open(
                        Node::Headed(node),
                        headed(prefix).1,
                        syntax.span(prefix).join(syntax.span(operand)),
                    )
                });
                plan.lower(operand);
                prefixes.iter().for_each(|_| plan.close());
            }
            (&[operand, postfix], [Part::Operand, Part::Operator]) => {
                plan.node(Node::Headed(node), headed(postfix).1, span, [operand])
            }
            (&[keyword, ref rest @ ..], [Part::Keyword, ..])
                if !self.is_at(&self.places.repeated, keyword) && !self.is_value(keyword, rest) =>
            {
                let tells = |&part: &NodeId| match self.kind(part) {
                    Part::Operand => true,
                    Part::Punctuation => false,
                    Part::Keyword | Part::Operator => {
                        syntax.symbol(part).spelling.is_none()
                            || self.is_at(&self.places.telling, part)
                    }
                };
                plan.node(Node::Headed(node), keyword, span, rest.iter().copied().filter(tells));
            }
            _ => plan.node(Node::Rule, node, span, self.items(&parts)),
        }
    }

    fn is_at(&self, places: &FxHashSet<Span>, node: NodeId) -> bool {
        self.syntax
            .vocabulary
            .site(self.syntax.parse.tree[node].site)
            .span
            .is_some_and(|span| places.contains(&span))
    }

    /// A keyword such as `null` that starts a list or a pair is an item of it, not its head.
    fn is_value(&self, keyword: NodeId, rest: &[NodeId]) -> bool {
        self.is_at(&self.places.telling, keyword)
            && rest.first().is_some_and(|&next| matches!(self.syntax.text(next), "," | ":"))
    }

    /// The token of a rule such as `add_op = { "+" | "-" }`.
    fn sole_token(&self, node: NodeId) -> Option<NodeId> {
        let is_token = |node: NodeId| self.syntax.symbol(node).category().is_some();
        let only_part = |&node: &NodeId| {
            let mut parts = self.syntax.parts(node);
            parts.next().filter(|_| !is_token(node) && parts.next().is_none())
        };
        std::iter::successors(Some(node), only_part).take(3).find(|&inner| is_token(inner))
    }

    fn kind(&self, node: NodeId) -> Part {
        let symbol = self.syntax.symbol(self.sole_token(node).unwrap_or(node));
        let is_own = self.syntax.symbol(node).category().is_some();
        match (symbol.category(), symbol.spelling.as_deref()) {
            (Some(Category::Operator), _)
                if symbol.spelling.is_some() || symbol.definition.is_some() =>
            {
                Part::Operator
            }
            (Some(Category::Punctuation), Some(_)) => Part::Punctuation,

            // Single letters are the terminals of textbook grammars, not keywords.
            (Some(Category::Keyword), Some(word)) if is_own && word.len() > 1 => Part::Keyword,
            _ => Part::Operand,
        }
    }

    /// A rule that is not atomic but spells one word, such as `number = { ASCII_DIGIT+ }`.
    fn is_word(&self, parts: &[NodeId]) -> bool {
        let syntax = self.syntax;
        let is_character = |&part: &NodeId| {
            syntax.symbol(part).category().is_some() && syntax.symbol(part).definition.is_none()
        };
        let is_spelt = |part: NodeId, signs: &[&str]| {
            syntax.symbol(part).spelling.as_deref().is_some_and(|sign| signs.contains(&sign))
        };
        let touches = |pair: &[NodeId]| {
            pair[0].0 + 1 == pair[1].0
                && self.kind(pair[1]) != Part::Operator
                && !is_spelt(pair[1], &[","])
        };
        parts.iter().all(is_character)
            && parts.windows(2).all(touches)
            && parts.first().is_some_and(|&first| !is_spelt(first, &["(", "[", "{"]))
            && parts.iter().any(|&part| self.kind(part) == Part::Operand)
    }

    fn is_infix(&self, parts: &[NodeId], kinds: &[Part]) -> bool {
        let is_infix_word = |part: NodeId| {
            self.sole_token(part).is_some_and(|token| {
                self.syntax.symbol(token).category() == Some(Category::Keyword)
                    && INFIX_WORDS
                        .iter()
                        .any(|word| word.eq_ignore_ascii_case(self.syntax.text(token)))
            })
        };
        parts.len() % 2 == 1
            && (0..parts.len()).all(|index| match index % 2 {
                0 => {
                    matches!(kinds[index], Part::Operand)
                        || (kinds[index] == Part::Keyword
                            && self.is_at(&self.places.telling, parts[index]))
                }
                _ => kinds[index] == Part::Operator || is_infix_word(parts[index]),
            })
    }

    /// Without a closing `;` or line break, and without parentheses that only group.
    fn without_wrapping<'p>(&self, mut parts: &'p [NodeId]) -> &'p [NodeId] {
        let is_blank = |node: NodeId| {
            self.kind(node) == Part::Punctuation && self.syntax.text(node).trim().is_empty()
        };
        loop {
            parts = match parts {
                [first, rest @ ..] if !rest.is_empty() && is_blank(*first) => rest,
                [rest @ .., last]
                    if !rest.is_empty()
                        && (is_blank(*last) || matches!(self.syntax.text(*last), ";" | ".")) =>
                {
                    rest
                }
                [open, inner @ .., close]
                    if self.syntax.text(*open) == "(" && self.syntax.text(*close) == ")" =>
                {
                    let is_group =
                        !inner.is_empty() && !self.is_at(&self.places.list_openers, *open);
                    return if is_group { inner } else { parts };
                }
                _ => return parts,
            }
        }
    }

    /// The parts, with empty rules left out and the tail of a recursive list spliced in.
    fn flattened(&self, node: NodeId, parts: &[NodeId]) -> Vec<NodeId> {
        let syntax = self.syntax;
        let has_text = |&part: &NodeId| {
            syntax.symbol(part).category().is_some() || syntax.parts(part).next().is_some()
        };
        let is_same = |a: NodeId, b: NodeId| std::ptr::eq(syntax.symbol(a), syntax.symbol(b));
        let mut flat: Vec<NodeId> = parts.iter().copied().filter(has_text).collect();
        let is_list = flat.len() > 1 && flat.iter().all(|&part| self.is_item(part));
        while let [_, .., tail] = flat[..] {
            let is_recursive = syntax
                .symbol(tail)
                .definition
                .is_some_and(|name| self.places.recursive.contains(&name));
            let inner: Vec<NodeId> =
                if is_recursive { syntax.parts(tail).filter(has_text).collect() } else { break };
            // `item ~ "," ~ list`, or the textbook's `"+" ~ term ~ rest`, which stands for a loop.
            let continues = match inner[..] {
                _ if is_same(tail, node) => is_list && inner.iter().all(|&part| self.is_item(part)),
                [sign, operand, ref more @ ..] => {
                    (self.kind(sign) == Part::Operator || syntax.text(sign) == ",")
                        && !is_same(operand, tail)
                        && more.iter().all(|&rest| is_same(rest, tail))
                        && self.kind(flat[flat.len() - 2]) == Part::Operand
                }
                _ => false,
            };
            if !continues {
                break;
            }
            flat.pop();
            flat.extend(inner);
        }
        flat
    }

    /// Whether a plain list can have this part: an operand or a separator.
    fn is_item(&self, part: NodeId) -> bool {
        match self.kind(part) {
            Part::Operand => true,
            Part::Punctuation => !self.syntax.text(part).starts_with(['(', '[', '{']),
            Part::Keyword => self.is_at(&self.places.telling, part),
            Part::Operator => false,
        }
    }

    /// The children of a node that is named by its rule. A bare list between its brackets is spliced in.
    fn items(&self, parts: &[NodeId]) -> Vec<NodeId> {
        let without_punctuation = |parts: &[NodeId]| {
            parts
                .iter()
                .copied()
                .filter(|&part| self.kind(part) != Part::Punctuation)
                .collect::<Vec<_>>()
        };
        let items = without_punctuation(parts);
        if let [only] = items[..]
            && self.syntax.symbol(only).category().is_none()
        {
            let inner = self.flattened(only, &self.syntax.parts(only).collect::<Vec<_>>());
            if inner.iter().all(|&part| self.is_item(part))
                && inner.iter().any(|&part| self.syntax.text(part) == ",")
            {
                return without_punctuation(&inner);
            }
        }
        items
    }
}
