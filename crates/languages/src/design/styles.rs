//! One AST as the objects that each style would make of it.

use super::{Count, Design, Holds, Member, NodeType, Shape, Style, shape};
use crate::ast::{Ast, Attribute, Syntax};
use base::NodeId;
use std::rc::Rc;

/// One node as an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Styled {
    pub class: String,
    /// Where its parent keeps it: `left`, `body[2]` or `children[0]`. The root has none.
    pub field: Option<String>,
    /// The fields that hold no node, with their values: `token` and `+`.
    pub data: Vec<(String, String)>,
}

/// It has the nodes of the [`Ast`], with the same ids.
pub struct StyledAst<'a> {
    design: &'a Design,
    ast: &'a Ast,
    syntax: Syntax<'a>,
    fitting: Rc<Fitting>,
}

/// Each node's class, and its place in its parent's. It can be kept as long as the AST is.
pub struct Fitting {
    /// A repaired source or a sentential form can have a node that fits no class.
    classes: Vec<Option<usize>>,
    places: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    among_children: usize,
    /// The parent's class, which of its members, and the index in that.
    member: Option<(usize, usize, usize)>,
}

impl Fitting {
    pub fn new(design: &Design, ast: &Ast, syntax: Syntax<'_>) -> Fitting {
        let class_of = |node| {
            let description = ast.describe(node, syntax);
            let shape = match design.labels.contains(&description.kind) {
                true => Shape::Labelled,
                false => {
                    shape(ast, node, description.attributes.first().map(|(name, _)| *name), syntax)
                }
            };
            design.by_key.get(&(description.kind, shape)).copied()
        };
        let classes: Vec<Option<usize>> = ast.tree.subtree(NodeId::ROOT).map(class_of).collect();
        let mut places = vec![Place::default(); classes.len()];
        for node in ast.tree.subtree(NodeId::ROOT) {
            let parent = classes[node.index()];
            let members = parent.map_or(&[][..], |class| &design.classes[class].members);
            let (mut next, mut in_list) = (0, 0);
            for (among_children, child) in ast.tree.children(node).enumerate() {
                let class = classes[child.index()];
                let holds = |member: &Member| match member.holds {
                    Holds::Node(NodeType::Any) => true,
                    Holds::Node(NodeType::Class(wanted)) => {
                        class.is_none_or(|class| class == wanted)
                    }
                    Holds::Node(NodeType::Family(wanted)) => {
                        class.is_none_or(|class| design.classes[class].family == Some(wanted))
                    }
                    _ => false,
                };
                let member =
                    parent.zip(members[next..].iter().position(holds)).map(|(parent, skipped)| {
                        let (member, index) =
                            (next + skipped, if skipped == 0 { in_list } else { 0 });
                        let is_list = members[member].count == Count::Many;
                        in_list = if is_list { index + 1 } else { 0 };
                        next = member + usize::from(!is_list);
                        (parent, member, index)
                    });
                places[child.index()] = Place { among_children, member };
            }
        }
        Fitting { classes, places }
    }
}

impl<'a> StyledAst<'a> {
    pub fn new(design: &'a Design, ast: &'a Ast, syntax: Syntax<'a>) -> StyledAst<'a> {
        StyledAst::fitted(design, ast, syntax, Rc::new(Fitting::new(design, ast, syntax)))
    }

    pub fn fitted(
        design: &'a Design,
        ast: &'a Ast,
        syntax: Syntax<'a>,
        fitting: Rc<Fitting>,
    ) -> Self {
        StyledAst { design, ast, syntax, fitting }
    }

    pub fn describe(&self, node: NodeId, style: Style) -> Styled {
        let class = self.fitting.classes[node.index()].map(|class| &self.design.classes[class]);
        let description = self.ast.describe(node, self.syntax);
        let Place { among_children, member } = self.fitting.places[node.index()];
        let member = member
            .map(|(class, member, index)| (&self.design.classes[class].members[member], index));
        let field = match member.filter(|_| style == Style::Irregular) {
            Some((member, index)) if member.count == Count::Many => {
                format!("{}[{index}]", member.name)
            }
            Some((member, _)) => member.name.clone(),
            None => format!("children[{among_children}]"),
        };
        let anchor = self.ast.tree[node].anchor;
        let token = match self.syntax.symbol(anchor).category() {
            Some(_) => Some(self.syntax.text(anchor).to_owned()),
            None => description.detail.clone(),
        };
        let own = class.and_then(|class| class.members.iter().find(|member| !member.is_child()));
        let value = match description.attributes.first() {
            Some((_, Attribute::Text(text))) => Some(text.clone()),
            _ => description.detail,
        };
        let mut data = Vec::new();
        if style == Style::Homogeneous {
            data.push((
                "kind".to_owned(),
                class.map_or(description.kind, |class| class.name.clone()),
            ));
        }
        if style != Style::Irregular {
            data.extend(token.map(|token| ("token".to_owned(), token)));
        }
        if style != Style::Homogeneous {
            data.extend(own.zip(value).map(|(own, value)| (own.name.clone(), value)));
            data.extend(description.type_name.map(|name| ("evalType".to_owned(), name)));
        }
        let class =
            class.filter(|_| style != Style::Homogeneous).map_or(style.base(), |class| &class.name);
        Styled { class: class.to_owned(), field: (node != NodeId::ROOT).then_some(field), data }
    }
}
