//! Builds an AST from a parse tree without recursion. A language says what one parse node becomes:
//! some AST nodes, and among them the parse nodes that are still to be lowered.

use crate::ast::{AstNode, Field, Syntax};
use base::syntax::Vocabulary;
use base::{NodeId, Span, Tree, TreeBuilder};

/// A language's kinds of AST node.
pub trait Kind: Copy {
    /// What it calls its children, in order. The last may be a list.
    fn fields(self) -> &'static [Field];
}

pub const fn one(name: &'static str) -> Field {
    Field { name, is_list: false }
}

pub const fn many(name: &'static str) -> Field {
    Field { name, is_list: true }
}

/// The kind and field of each node, by index.
pub struct Nodes<K> {
    pub kinds: Vec<K>,
    pub fields: Vec<Option<&'static Field>>,
}

enum Step<K> {
    Open(K, AstNode),
    Lower(NodeId),
    Close,
}

/// What one parse node becomes, in preorder.
pub struct Plan<K> {
    steps: Vec<Step<K>>,
}

impl<K> Plan<K> {
    pub fn open(&mut self, kind: K, anchor: NodeId, span: Span) {
        self.steps.push(Step::Open(kind, AstNode { span, anchor }));
    }

    pub fn lower(&mut self, node: NodeId) {
        self.steps.push(Step::Lower(node));
    }

    pub fn close(&mut self) {
        self.steps.push(Step::Close);
    }

    pub fn node(
        &mut self,
        kind: K,
        anchor: NodeId,
        span: Span,
        children: impl IntoIterator<Item = NodeId>,
    ) {
        self.open(kind, anchor, span);
        children.into_iter().for_each(|child| self.lower(child));
        self.close();
    }

    /// `first op operand op operand …`, grouped to the left. `join` gives each operator's kind and anchor.
    pub fn chain(
        &mut self,
        syntax: Syntax<'_>,
        parts: &[NodeId],
        join: impl Fn(NodeId) -> (K, NodeId),
    ) {
        let Some((&first, rest)) = parts.split_first() else { return };
        self.steps.reserve(rest.len() / 2 * 3 + 1);
        for pair in rest.chunks_exact(2).rev() {
            let (kind, anchor) = join(pair[0]);
            self.open(kind, anchor, syntax.span(first).join(syntax.span(pair[1])));
        }
        self.lower(first);
        for pair in rest.chunks_exact(2) {
            self.lower(pair[1]);
            self.close();
        }
    }
}

/// `lower` is given a parse node and its significant children.
pub fn build<K: Kind>(
    syntax: Syntax<'_>,
    mut lower: impl FnMut(NodeId, &[NodeId], &mut Plan<K>),
) -> (Tree<AstNode>, Nodes<K>) {
    let expected_nodes = syntax.parse.tokens.len();
    let mut tree = TreeBuilder::with_capacity(expected_nodes);
    let mut nodes: Nodes<K> = Nodes {
        kinds: Vec::with_capacity(expected_nodes),
        fields: Vec::with_capacity(expected_nodes),
    };
    // The steps still to take, last first. A plan is written at the end and then turned round.
    let mut plan = Plan { steps: vec![Step::Lower(NodeId::ROOT)] };
    let mut open: Vec<(NodeId, u32)> = Vec::new();
    let mut parts = Vec::new();
    while let Some(step) = plan.steps.pop() {
        match step {
            Step::Lower(node) => {
                parts.clear();
                parts.extend(syntax.parts(node));
                let planned = plan.steps.len();
                lower(node, &parts, &mut plan);
                plan.steps[planned..].reverse();
            }
            Step::Open(kind, node) => {
                nodes.fields.push(open.last_mut().and_then(|(parent, children)| {
                    let fields = nodes.kinds[parent.index()].fields();
                    *children += 1;
                    fields.get(*children as usize - 1).or(fields.last())
                }));
                nodes.kinds.push(kind);
                open.push((tree.push(node), 0));
            }
            Step::Close => drop(open.pop().map(|(node, _)| tree.close(node))),
        }
    }
    (tree.finish(), nodes)
}

/// The variant of a `pest_derive` `Rule` for each site of a grammar, so that a builder can match on it.
pub struct Rules<R>(Vec<Option<R>>);

impl<R: Copy + std::fmt::Debug> Rules<R> {
    pub fn new(all: &[R], vocabulary: &Vocabulary) -> Rules<R> {
        let mut of_symbol = vec![None; vocabulary.symbols.len()];
        for &rule in all {
            if let Some(symbol) = vocabulary.find(&format!("{rule:?}")) {
                of_symbol[usize::from(symbol.0)] = Some(rule);
            }
        }
        Rules(vocabulary.sites.iter().map(|site| of_symbol[usize::from(site.symbol.0)]).collect())
    }

    /// `None` for a literal.
    pub fn of(&self, syntax: Syntax<'_>, node: NodeId) -> Option<R> {
        self.0[usize::from(syntax.parse.tree[node].site.0)]
    }
}
