//! Semantic values. Once made, one can only come into doubt, so every step can point at those it had.

use super::CType;
use base::{NodeId, Span};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueId(pub(super) u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Whatever was in memory: no action gave it a value.
    Unset,
    Null,
    Integer(i64),
    Real(f64),
    Character(char),
    Text(Rc<str>),
    /// The text of the token that it is anchored at.
    Lexeme,
    Constant(Rc<str>),
    /// What a function or an operator makes of the children.
    Node(Rc<str>),
    /// A node for the rule that it is anchored at, where no action that is carried out makes one.
    /// It names the nonterminal if that is a list.
    Automatic(Option<cfg::NonterminalId>),
    /// What this C in the grammar gives.
    Unknown(Span),
}

#[derive(Clone, Debug)]
pub struct Valued {
    pub value: Value,
    /// The node of the parse tree that it was made for.
    pub anchor: NodeId,
    /// Whether no C that is skipped can have made it something else.
    pub is_certain: bool,
    /// The type that it was last stored or worked out in.
    pub(super) of_type: CType,
    pub(super) children: std::ops::Range<u32>,
    /// The nodes of its tree, where a value that is used twice counts twice.
    pub(super) size: u32,
}

impl Valued {
    pub(super) fn is_node(&self) -> bool {
        matches!(self.value, Value::Node(_) | Value::Automatic(_))
    }

    /// Whether C that is given it can change it.
    pub(super) fn is_pointer(&self) -> bool {
        self.is_node()
            || matches!(self.value, Value::Text(_))
            || (self.value == Value::Lexeme && !self.of_type.is_number())
    }
}

#[derive(Default)]
pub struct Values {
    all: Vec<Valued>,
    children: Vec<ValueId>,
}

impl Values {
    pub fn add(&mut self, value: Value, anchor: NodeId, children: &[ValueId]) -> ValueId {
        let size = children.iter().fold(1u32, |size, &child| size.saturating_add(self[child].size));
        let first = self.children.len() as u32;
        self.children.extend(children);
        let is_certain = !matches!(value, Value::Unknown(_));
        self.all.push(Valued {
            value,
            anchor,
            is_certain,
            of_type: CType::Other,
            children: first..self.children.len() as u32,
            size,
        });
        ValueId(self.all.len() as u32 - 1)
    }

    pub fn doubt(&mut self, id: ValueId) {
        self.all[id.0 as usize].is_certain = false;
    }

    /// A value like that of `id`, which earlier steps keep as it was.
    pub fn copy(&mut self, id: ValueId, change: impl FnOnce(&mut Valued)) -> ValueId {
        let mut copy = self[id].clone();
        change(&mut copy);
        self.all.push(copy);
        ValueId(self.all.len() as u32 - 1)
    }

    pub fn add_typed(&mut self, value: Value, of_type: CType, anchor: NodeId) -> ValueId {
        let id = self.add(value, anchor, &[]);
        self.all[id.0 as usize].of_type = of_type;
        id
    }

    /// The id of the next value to be made.
    pub fn next(&self) -> ValueId {
        ValueId(self.all.len() as u32)
    }

    pub fn children(&self, id: ValueId) -> &[ValueId] {
        let range = &self[id].children;
        &self.children[range.start as usize..range.end as usize]
    }
}

impl std::ops::Index<ValueId> for Values {
    type Output = Valued;

    fn index(&self, id: ValueId) -> &Valued {
        &self.all[id.0 as usize]
    }
}
