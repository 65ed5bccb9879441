use super::label::{self, Label};
use super::{Linked, Subject};
use crate::focus::Spot;
use base::syntax::{Mark, Role, SyntaxNode};
use base::{NodeId, Span, Tree};
use languages::Syntax;
use protocol::{Shape, TreeOptions};
use render::tidy::Gaps;

pub struct ParseTree<'a> {
    syntax: Syntax<'a>,
    root: NodeId,
    with_trivia: bool,
    has_epsilons: bool,
}

impl<'a> ParseTree<'a> {
    pub fn new(syntax: Syntax<'a>, TreeOptions { with_trivia, .. }: TreeOptions) -> Self {
        // Whitespace at either end of the source hangs from the true root.
        let root =
            if with_trivia { NodeId::ROOT } else { syntax.parse.shown_root(syntax.vocabulary) };
        ParseTree { syntax, root, with_trivia, has_epsilons: false }
    }

    /// As textbooks draw their empty rules.
    pub fn with_epsilons(self, has_epsilons: bool) -> Self {
        ParseTree { has_epsilons, ..self }
    }
}

impl Subject for ParseTree<'_> {
    type Node = SyntaxNode;
    const GAPS: Gaps = Gaps { between_boxes: 18, between_rows: 19 };

    fn tree(&self) -> &Tree<SyntaxNode> {
        &self.syntax.parse.tree
    }

    fn root(&self) -> NodeId {
        self.root
    }

    fn is_shown(&self, node: NodeId) -> bool {
        let symbol = &self.syntax.vocabulary[self.tree()[node].site];
        self.with_trivia || !(symbol.is_trivia() || symbol.role == Role::End)
    }

    fn span(&self, node: NodeId) -> Span {
        self.syntax.parse.tight_span(node, self.syntax.vocabulary)
    }

    fn offset(&self, node: NodeId) -> u32 {
        self.span(node).start
    }

    fn is_empty_rule(&self, node: NodeId) -> bool {
        // A repair that finds no sentence leaves a bare root.
        let is_bare = node == self.root && self.syntax.parse.is_repaired;
        self.has_epsilons && !is_bare && self.syntax.symbol(node).role == Role::Rule
    }

    fn label(&self, node: NodeId, most_chars: usize) -> Label {
        let Syntax { source, parse, vocabulary } = self.syntax;
        let SyntaxNode { site, mark, .. } = self.tree()[node];
        let symbol = &vocabulary[site];
        let named = Label { title: symbol.name.clone(), mark: Some(mark), ..Label::default() };
        match symbol.category().filter(|_| self.tree().is_leaf(node)) {
            None => named,
            Some(_) if parse.text(node, source, vocabulary).is_empty() => {
                Label { note: Some("ε".to_owned()), ..named }
            }
            Some(category) => Label {
                title: label::token_text(parse.text(node, source, vocabulary), most_chars),
                // `<missing>` alone would not say what is missing.
                note: (mark == Mark::Inserted && symbol.spelling.is_none())
                    .then(|| symbol.name.clone()),
                kind: Some(symbol.name.clone()),
                shape: Shape::Token(category),
                ..named
            },
        }
    }
}

impl Linked for ParseTree<'_> {
    fn node_of(&self, spot: &Spot) -> Option<NodeId> {
        spot.parse_node
    }

    fn is_use(&self, node: NodeId, spot: &Spot) -> bool {
        spot.uses.is_some_and(|uses| uses.includes(node, self.syntax))
    }
}
