use base::syntax::{Parse, Vocabulary};
use base::{Diagnostic, NodeId, Span, Tree};
use std::collections::BTreeMap;

/// The values that a person gave to variables, as typed.
pub type Variables = BTreeMap<String, String>;

/// An abstract syntax tree of any language.
pub struct Ast {
    pub tree: Tree<AstNode>,
    /// Warnings about types and values, placed in the source.
    pub diagnostics: Vec<Diagnostic>,
    /// What the parse tree has and this tree has not: `parentheses, spaces, and nodes with one child`.
    pub dropped: String,
    /// The variables that can be given a value, in order of first use.
    pub variables: Vec<String>,
    pub(crate) labels: Box<dyn Labels>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AstNode {
    /// The source text that the node stands for.
    pub span: Span,
    /// The node's own token in the parse tree: an operation's operator, a statement's keyword.
    /// A node without one, such as a list, has its rule's node.
    pub anchor: NodeId,
}

/// What a parent calls a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    /// Whether the field holds any number of children, as `body` does in a block.
    pub is_list: bool,
}

/// A field that holds no node.
#[derive(Clone, Debug, PartialEq)]
pub enum Attribute {
    Text(String),
    Int(i64),
    Float(f64),
    Null,
}

/// One node, in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// `BinOpExp`, `decl`, or in an automatic AST a rule's name or a token's kind.
    pub kind: String,
    /// `None` for the root and in an automatic AST.
    pub field: Option<Field>,
    /// The operator, name or constant to show beside the kind: `Plus`, `x`, `2.5`.
    pub detail: Option<String>,
    /// The type of an expression.
    pub type_name: Option<String>,
    /// The constant value of an expression.
    pub value: Option<String>,
    /// The fields that hold no node, for JSON.
    pub attributes: Vec<(&'static str, Attribute)>,
}

/// What an AST was built from.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    pub source: &'a str,
    pub parse: &'a Parse,
    pub vocabulary: &'a Vocabulary,
}

/// The typed nodes of one language's AST.
pub(crate) trait Labels {
    fn describe(&self, tree: &Tree<AstNode>, node: NodeId, syntax: Syntax<'_>) -> Description;
}

impl Ast {
    pub fn describe(&self, node: NodeId, syntax: Syntax<'_>) -> Description {
        self.labels.describe(&self.tree, node, syntax)
    }
}
