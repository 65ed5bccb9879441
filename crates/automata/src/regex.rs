//! Regular expressions and their named definitions, as one flat list of nodes.
//!
//! A node's parts always come before it, so a pass from first to last needs no recursion.

use crate::{CharSet, ClassNames, Label};
use base::{NodeId, Span, Tree, TreeBuilder, limits};
use std::ops::Index;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(pub u32);

impl ExprId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefinitionId(pub u32);

/// Union and concatenation have two parts and group to the left, as in the Dragon book.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// ∅, which matches no string.
    Nothing,
    Epsilon,
    /// Any one character of a set.
    Class(Arc<Label>),
    Concat(ExprId, ExprId),
    Union(ExprId, ExprId),
    Star(ExprId),
    Plus(ExprId),
    Optional(ExprId),
    /// `{min,max}`, where `min <= max`. Without `max` there is no upper bound.
    Repeat {
        body: ExprId,
        min: u32,
        max: Option<u32>,
    },
    /// A name, which shares the nodes of its definition.
    Use(DefinitionId),
}

impl Expr {
    pub fn class(set: CharSet, text: impl Into<String>) -> Expr {
        Expr::Class(Label::new(set, text))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    /// Where the name is written in its definition.
    pub span: Span,
    pub body: ExprId,
}

/// Any number of expressions. An algorithm takes this and the [`ExprId`] of its subject.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Regex {
    nodes: Vec<(Expr, Span)>,
    definitions: Vec<Definition>,
    /// Σ, if the text declares it.
    pub alphabet: Option<CharSet>,
}

impl Regex {
    /// Adds a node. Its parts, or the definition that it uses, must have been added before.
    pub fn add(&mut self, expr: Expr, span: Span) -> ExprId {
        let id = ExprId(self.nodes.len() as u32);
        self.nodes.push((expr, span));
        debug_assert!(self.parts(id).all(|part| part < id));
        id
    }

    pub fn define(&mut self, name: impl Into<String>, span: Span, body: ExprId) -> DefinitionId {
        self.definitions.push(Definition { name: name.into(), span, body });
        DefinitionId(self.definitions.len() as u32 - 1)
    }

    /// Fills in a class that could not be known when it was added, such as an undeclared Σ.
    pub fn set_class(&mut self, id: ExprId, label: Arc<Label>) {
        self.nodes[id.index()].0 = Expr::Class(label);
    }

    pub fn span(&self, id: ExprId) -> Span {
        self.nodes[id.index()].1
    }

    /// For a node that turns out to be wider, as when parentheses close around it.
    pub fn set_span(&mut self, id: ExprId, span: Span) {
        self.nodes[id.index()].1 = span;
    }

    /// Every node, each after its parts.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ExprId> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(ExprId)
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// A node's operands from left to right. The one part of a name is its definition's body.
    pub fn parts(&self, id: ExprId) -> impl DoubleEndedIterator<Item = ExprId> + use<> {
        let parts = match self[id] {
            Expr::Nothing | Expr::Epsilon | Expr::Class(_) => [None, None],
            Expr::Concat(left, right) | Expr::Union(left, right) => [Some(left), Some(right)],
            Expr::Star(body) | Expr::Plus(body) | Expr::Optional(body) => [Some(body), None],
            Expr::Repeat { body, .. } => [Some(body), None],
            Expr::Use(definition) => [Some(self[definition].body), None],
        };
        parts.into_iter().flatten()
    }

    /// An expression's own tree. A name has its definition under it, unless it is a choice of
    /// single characters or the tree already has [`limits::WRITTEN_OUT_NODES`] nodes.
    pub fn tree(&self, root: ExprId) -> Tree<ExprId> {
        enum Task {
            Add(ExprId),
            Close(NodeId),
        }
        let (classes, mut tree) = (self.defined_classes(), TreeBuilder::default());
        let mut tasks = vec![Task::Add(root)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Close(node) => {
                    tree.close(node);
                }
                Task::Add(id) => {
                    let is_full = tree.node_count() as usize >= limits::WRITTEN_OUT_NODES;
                    let is_leaf = matches!(self[id], Expr::Use(it) if is_full || classes[it.0 as usize].is_some());
                    tasks.push(Task::Close(tree.push(id)));
                    tasks.extend(self.parts(id).rev().filter(|_| !is_leaf).map(Task::Add));
                }
            }
        }
        tree.finish()
    }

    /// For each definition that is a choice of single characters, such as `digit`, their set.
    pub fn defined_classes(&self) -> Vec<Option<CharSet>> {
        let mut is_class: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for id in self.ids() {
            let may_be = matches!(self[id], Expr::Class(_) | Expr::Union(..) | Expr::Use(_));
            is_class.push(may_be && self.parts(id).all(|part| is_class[part.index()]));
        }
        let mut classes: Vec<Option<CharSet>> = Vec::new();
        for definition in &self.definitions {
            let mut pending =
                Vec::from_iter(Some(definition.body).filter(|id| is_class[id.index()]));
            let mut sets = Vec::new();
            while let Some(id) = pending.pop() {
                match &self[id] {
                    Expr::Class(label) => sets.push(&label.set),
                    Expr::Use(used) => sets.extend(&classes[used.0 as usize]),
                    _ => pending.extend(self.parts(id)),
                }
            }
            let class = (!sets.is_empty()).then(|| CharSet::from_iter(sets));
            classes.push(class);
        }
        classes
    }

    /// The names that the text gives to sets of characters: definitions first, then classes as written.
    pub fn class_names(&self) -> ClassNames {
        let mut names = ClassNames::default();
        for (definition, class) in self.definitions.iter().zip(self.defined_classes()) {
            if let Some(set) = class {
                names.add(&definition.name, &set);
            }
        }
        for (expr, _) in &self.nodes {
            if let Expr::Class(label) = expr {
                names.add(&label.text, &label.set);
            }
        }
        names
    }
}

impl Index<ExprId> for Regex {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.nodes[id.index()].0
    }
}

impl Index<DefinitionId> for Regex {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}
