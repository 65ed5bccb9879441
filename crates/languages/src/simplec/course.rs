//! The AST as the course's own printer lays it out, with its lists linked again.

use super::check::Typing;
use super::labels::own_value;
use super::nodes::{List, Node};
use super::types::{Type, TypeId, Types};
use crate::ast::{AstNode, Attribute, CourseLine, Syntax};
use base::{NodeId, Tree, limits};

enum Item {
    Node(NodeId),
    Type(TypeId),
    Line(String),
}

/// With `typing`, each expression's type is its last field. Past the limit on lines, the rest is left out.
pub fn lines(
    tree: &Tree<AstNode>,
    kinds: &[Node],
    typing: Option<&Typing>,
    syntax: Syntax<'_>,
) -> Vec<CourseLine> {
    let mut lines = Vec::new();
    let mut pending = vec![(0, Item::Node(NodeId::ROOT))];
    while let Some((depth, item)) = pending.pop().filter(|_| lines.len() <= limits::TREE_NODES) {
        let mut items = match (item, typing) {
            (Item::Node(node), _) => node_items(tree, kinds, typing, syntax, node),
            (Item::Type(id), Some(typing)) => type_items(&typing.types, id),
            (Item::Line(label), _) => {
                lines.push(CourseLine { depth, label });
                continue;
            }
            (Item::Type(_), None) => continue,
        };
        items.reverse();
        pending.extend(items.into_iter().map(|(below, item)| (depth + below, item)));
    }
    lines
}

/// A label, and its fields one level below it.
fn labelled(kind: Node, fields: impl IntoIterator<Item = Item>) -> Vec<(u32, Item)> {
    [(0, Item::Line(kind.name().to_owned()))]
        .into_iter()
        .chain(fields.into_iter().map(|field| (1, field)))
        .collect()
}

/// Each element sits one level below the one before, and an empty list ends them.
fn linked(list: List, elements: impl Iterator<Item = Item>) -> Vec<(u32, Item)> {
    let name = Node::List(list).name();
    let mut items: Vec<_> = (0..)
        .zip(elements)
        .flat_map(|(depth, element)| [(depth, Item::Line(name.to_owned())), (depth + 1, element)])
        .collect();
    items.push((items.len() as u32 / 2, Item::Line(format!("{name}(empty)"))));
    items
}

fn node_items(
    tree: &Tree<AstNode>,
    kinds: &[Node],
    typing: Option<&Typing>,
    syntax: Syntax<'_>,
    node: NodeId,
) -> Vec<(u32, Item)> {
    let kind = kinds[node.index()];
    let own = || match own_value(kind, syntax.text(tree[node].anchor)) {
        Attribute::Int(value) => Item::Line(value.to_string()),
        Attribute::Text(text) => Item::Line(text.replace("\r\n", "\n")),
        _ => Item::Line(String::new()),
    };
    let children = tree.children(node).map(Item::Node);
    match kind {
        Node::List(list) => linked(list, children),
        Node::Param => vec![(0, own())],
        _ => {
            let mut fields: Vec<Item> = children.collect();
            if let Some((_, index)) = kind.own_field() {
                fields.insert(index, own());
            }
            fields.extend(
                typing
                    .filter(|_| kind.is_expression())
                    .and_then(|typing| typing.of_node[node.index()])
                    .map(Item::Type),
            );
            labelled(kind, fields)
        }
    }
}

fn type_items(types: &Types, id: TypeId) -> Vec<(u32, Item)> {
    match types.get(id) {
        Type::Int | Type::Char => {
            labelled(Node::PrimitiveType, [Item::Line(format!("typename_{}", types.name(id)))])
        }
        Type::Pointer(target) => labelled(Node::PointerType, [Item::Type(*target)]),
        Type::Array(size, element) => {
            labelled(Node::ArrayType, [Item::Line(size.to_string()), Item::Type(*element)])
        }
        Type::Function(parameters, result) => {
            let mut items = labelled(Node::FunctionType, []);
            items.extend(
                linked(List::Types, parameters.iter().copied().map(Item::Type))
                    .into_iter()
                    .map(|(depth, item)| (depth + 1, item)),
            );
            items.push((1, Item::Type(*result)));
            items
        }
    }
}
