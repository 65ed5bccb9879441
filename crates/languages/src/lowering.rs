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

enum Step {
    Lower(NodeId),
    Close,
}

/// The AST so far, and what is left to do. For each parse node, a language first opens all the AST
/// nodes that it makes, outermost first, and then says in order what to lower and when to close one.
pub struct Plan<K> {
    tree: TreeBuilder<AstNode>,
    nodes: Nodes<K>,
    /// The open nodes, each with its number of children so far.
    open: Vec<(NodeId, u32)>,
    /// Last first. One parse node's steps are written at the end and then turned round.
    steps: Vec<Step>,
}

impl<K: Kind> Plan<K> {
    pub fn open(&mut self, kind: K, anchor: NodeId, span: Span) {
        self.nodes.fields.push(self.open.last_mut().and_then(|(parent, children)| {
            let fields = self.nodes.kinds[parent.index()].fields();
            *children += 1;
            fields.get(*children as usize - 1).or(fields.last())
        }));
        self.nodes.kinds.push(kind);
        self.open.push((self.tree.push(AstNode { span, anchor }), 0));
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
        self.steps.reserve(parts.len());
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
    let expected = syntax.parse.tokens.len();
    let nodes = Nodes { kinds: Vec::with_capacity(expected), fields: Vec::with_capacity(expected) };
    let mut plan = Plan {
        tree: TreeBuilder::with_capacity(expected),
        nodes,
        open: Vec::new(),
        steps: vec![Step::Lower(NodeId::ROOT)],
    };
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
            Step::Close => drop(plan.open.pop().map(|(node, _)| plan.tree.close(node))),
        }
    }
    (plan.tree.finish(), plan.nodes)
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
