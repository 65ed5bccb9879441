use super::Node;
use crate::ast::{AstNode, Attribute, Description, Labels, Sexpr, Syntax};
use crate::lowering::Nodes;
use base::{NodeId, Tree};

pub(super) struct AutomaticLabels(pub Nodes<Node>);

/// A leaf's text, from its first token to its last.
fn leaf_text<'a>(node: AstNode, syntax: Syntax<'a>) -> &'a str {
    if node.span.is_empty() {
        syntax.text(syntax.parts(node.anchor).next().unwrap_or(node.anchor))
    } else {
        node.span.of(syntax.source)
    }
}

impl Labels for AutomaticLabels {
    fn describe(&self, tree: &Tree<AstNode>, node: NodeId, syntax: Syntax<'_>) -> Description {
        let anchor = tree[node].anchor;
        let (named, attribute, detail) = match self.0.kinds[node.index()] {
            Node::Leaf => (anchor, "text", Some(leaf_text(tree[node], syntax))),
            Node::Headed(rule) => (rule, "op", Some(syntax.text(anchor))),
            Node::Rule => (anchor, "", None),
        };
        Description {
            kind: syntax.symbol(named).name.clone(),
            detail: detail.map(str::to_owned),
            attributes: detail
                .map(|detail| (attribute, Attribute::Text(detail.to_owned())))
                .into_iter()
                .collect(),
            ..Description::default()
        }
    }

    fn sexpr(&self, tree: &Tree<AstNode>, node: NodeId, syntax: Syntax<'_>) -> Sexpr {
        match self.0.kinds[node.index()] {
            Node::Leaf => Sexpr::atom(leaf_text(tree[node], syntax)),
            Node::Headed(_) => Sexpr::list(syntax.text(tree[node].anchor)),
            Node::Rule => Sexpr::list(&syntax.symbol(tree[node].anchor).name),
        }
    }
}
