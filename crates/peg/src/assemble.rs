//! One run of the machine, made into a lossless tree.

use crate::machine::{DEFERRED, Deferred, Halt, Machine, Outcome, StackId, State, Watch};
use crate::program::Program;
use base::syntax::{Mark, Role, SiteId, SyntaxNode, Token, Vocabulary};
use base::{Budget, NodeId, Span, Tree, TreeBuilder, Visit, after_bom, limits};

pub enum Built {
    /// The tree so far. The root's span ends where the match did.
    Matched(TreeBuilder<SyntaxNode>, u32),
    Failed(Box<State>),
}

/// Source code has about one node for each byte, and growing the vector would copy it.
const NODES_PER_KILOBYTE: usize = 1100;

pub fn build(program: &Program, text: &str, budget: Budget) -> Result<Built, Halt> {
    let origin = after_bom(text);
    let mut nodes = TreeBuilder::with_capacity((text.len() / 1024 + 1) * NODES_PER_KILOBYTE);
    nodes.push(typed(program.sites.root, Span::from(0..text.len())));
    if origin > 0 {
        nodes.push(typed(program.sites.bom, Span::new(0, origin)));
    }
    let mut machine = Machine::new(program, origin, budget);
    machine.nodes = Some(nodes);
    let mut state = State::new(program.start, origin, StackId::default());
    let Outcome::Matched { end } = machine.run(&mut state, text, Watch::Nothing)? else {
        return Ok(Built::Failed(Box::new(state)));
    };
    let mut nodes = machine.nodes.take().unwrap_or_default();
    if !machine.memo.deferred.is_empty() {
        nodes = expand_deferred(&mut machine, text, nodes.finish())?;
    }
    if program.has_gaps {
        nodes = fill_gaps(&nodes.finish(), program.sites.gap, end);
    }
    Ok(Built::Matched(nodes, end))
}

pub fn typed(site: SiteId, span: Span) -> SyntaxNode {
    SyntaxNode { span, site, mark: Mark::Typed }
}

/// Replaces each stand-in for a recalled call by that call's nodes, running it once more to get them.
fn expand_deferred(
    machine: &mut Machine<'_>,
    text: &str,
    tree: Tree<SyntaxNode>,
) -> Result<TreeBuilder<SyntaxNode>, Halt> {
    // `Some` opens a node and `None` closes one. The root is left out.
    let steps_backwards = |tree: &Tree<SyntaxNode>| {
        let inner = tree.walk(NodeId::ROOT).filter(|visit| {
            !matches!(visit, Visit::Enter(NodeId::ROOT) | Visit::Leave(NodeId::ROOT))
        });
        let mut steps: Vec<Option<SyntaxNode>> = inner
            .filter_map(|visit| match visit {
                Visit::Enter(node) => Some(Some(tree[node])),
                Visit::Leave(node) => (tree[node].site != DEFERRED).then_some(None),
            })
            .collect();
        steps.reverse();
        steps
    };
    let root = tree[NodeId::ROOT];
    let mut pending = steps_backwards(&tree);
    let mut whole = TreeBuilder::with_capacity(tree.node_count());
    drop(tree);
    let mut open = vec![whole.push(root)];
    while let Some(step) = pending.pop() {
        match step {
            Some(node) if node.site == DEFERRED => {
                let Deferred { call, pos, stack } = machine.memo.deferred[node.span.start as usize];
                if whole.node_count() as usize > limits::TREE_NODES {
                    return Err(Halt::TooManyNodes(pos));
                }
                machine.nodes.insert(TreeBuilder::default()).push(root);
                machine.run(&mut State::new(call, pos, stack), text, Watch::Nothing)?;
                pending.extend(steps_backwards(&machine.nodes.take().unwrap_or_default().finish()));
            }
            Some(node) => open.push(whole.push(node)),
            None => drop(open.pop().map(|node| whole.close(node))),
        }
    }
    Ok(whole)
}

/// Gives a leaf to the text that a token has between the nodes inside it.
fn fill_gaps(tree: &Tree<SyntaxNode>, gap: SiteId, end: u32) -> TreeBuilder<SyntaxNode> {
    let mut filled = TreeBuilder::with_capacity(tree.node_count());
    let mut open = Vec::new();
    let mut covered = 0;
    for visit in tree.walk(NodeId::ROOT) {
        let reached = match visit {
            Visit::Enter(node) => tree[node].span.start,
            Visit::Leave(node) => tree[node].span.end.min(end),
        };
        if reached > covered && !matches!(visit, Visit::Leave(node) if tree.is_leaf(node)) {
            filled.push(typed(gap, Span::new(covered, reached)));
        }
        covered = reached;
        match visit {
            Visit::Enter(node) => open.push(filled.push(tree[node])),
            Visit::Leave(_) => drop(open.pop().map(|node| filled.close(node))),
        }
    }
    filled
}

/// The outermost token nodes that have any text.
pub fn tokens_of(tree: &Tree<SyntaxNode>, vocabulary: &Vocabulary) -> Vec<Token> {
    let token_symbols: Vec<_> = vocabulary
        .sites
        .iter()
        .map(|site| matches!(vocabulary[site.symbol].role, Role::Token(_)).then_some(site.symbol))
        .collect();
    let symbol_of = |node: NodeId| token_symbols[usize::from(tree[node].site.0)];
    let most = tree.subtree(NodeId::ROOT).filter(|&node| symbol_of(node).is_some()).count();
    let (mut tokens, mut covered) = (Vec::with_capacity(most), 0);
    for node in tree.subtree(NodeId::ROOT) {
        let span = tree[node].span;
        if let Some(symbol) = symbol_of(node).filter(|_| span.end > covered) {
            covered = span.end;
            tokens.push(Token { span, symbol });
        }
    }
    tokens
}
