use super::check::Typing;
use super::constants::literal_value;
use super::course;
use super::nodes::{List, Node};
use crate::ast::{AstNode, Attribute, CourseLine, Description, Labels, Sexpr, Syntax};
use crate::lowering::Nodes;
use base::{NodeId, Tree};

pub struct SimpleCLabels {
    pub nodes: Nodes<Node>,
    pub typing: Typing,
}

/// A node's own field as the course stores it, given its token's text.
pub fn own_value(kind: Node, text: &str) -> Attribute {
    match (kind, literal_value(text)) {
        (Node::Int | Node::Char | Node::ArrayType, Some(value)) => Attribute::Int(value.into()),
        (Node::Unary(op), _) => Attribute::Text(op.name().to_owned()),
        (Node::Binary(op), _) => Attribute::Text(op.name().to_owned()),
        (Node::PrimitiveType, _) => Attribute::Text(format!("typename_{text}")),
        _ => Attribute::Text(text.to_owned()),
    }
}

impl Labels for SimpleCLabels {
    fn describe(&self, tree: &Tree<AstNode>, node: NodeId, syntax: Syntax<'_>) -> Description {
        let (kind, text) = (self.nodes.kinds[node.index()], syntax.text(tree[node].anchor));
        let type_name = self.typing.of_node[node.index()]
            .filter(|_| kind.is_expression())
            .map(|id| self.typing.types.name(id));
        let mut attributes: Vec<_> =
            kind.own_field().map(|(name, _)| (name, own_value(kind, text))).into_iter().collect();
        if kind.is_expression() {
            // The course has a field called `type` already.
            attributes
                .push(("exprtype", type_name.clone().map_or(Attribute::Null, Attribute::Text)));
        }
        Description {
            kind: kind.name().to_owned(),
            field: self.nodes.fields[node.index()].copied(),
            detail: kind.own_field().map(|_| text.to_owned()),
            type_name,
            value: self.typing.values[node.index()].map(|value| value.to_string()),
            attributes,
        }
    }

    fn sexpr(&self, tree: &Tree<AstNode>, node: NodeId, syntax: Syntax<'_>) -> Sexpr {
        let text = syntax.text(tree[node].anchor);
        let sexpr = match self.nodes.kinds[node.index()] {
            Node::Prog => Sexpr::list("prog"),
            Node::Decl => Sexpr { close: format!(" {text})"), ..Sexpr::list("decl") },
            Node::Func => Sexpr::list(&format!("func {text}")),
            Node::Call => Sexpr::list(&format!("call {text}")),
            Node::ArrayType => Sexpr::list(&format!("array {text}")),
            Node::Compound => Sexpr::list("block"),
            Node::Index => Sexpr::list("index"),
            Node::Cast => Sexpr::list("cast"),
            Node::List(List::Params) => Sexpr::list("params"),
            Node::List(_) => Sexpr::default(),
            Node::Ident
            | Node::Int
            | Node::Char
            | Node::Str
            | Node::PrimitiveType
            | Node::Param => Sexpr::atom(text),
            Node::Main | Node::Assign | Node::If | Node::IfElse | Node::While => Sexpr::list(text),
            Node::Unary(_) | Node::Binary(_) | Node::PointerType | Node::FunctionType => {
                Sexpr::list(text)
            }
        };
        match self.nodes.fields[node.index()] {
            Some(field) if field.name == "returnexpr" => {
                Sexpr { open: format!("(return {}", sexpr.open), close: sexpr.close + ")" }
            }
            _ => sexpr,
        }
    }

    fn course(
        &self,
        tree: &Tree<AstNode>,
        syntax: Syntax<'_>,
        with_types: bool,
    ) -> Option<Vec<CourseLine>> {
        Some(course::lines(tree, &self.nodes.kinds, with_types.then_some(&self.typing), syntax))
    }
}
