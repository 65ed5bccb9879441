//! Carries out one action.

use super::arithmetic;
use super::values::{Value, ValueId, Values};
use super::{Action, CType, Callee, Op, RESULT, Steering};
use base::{NodeId, Span};
use rustc_hash::FxHashSet;

/// Functions whose result is their argument, as far as a tree can tell.
const COPIES: [&str; 4] = ["strdup", "_strdup", "move", "string"];

pub struct Machine<'a> {
    values: &'a mut Values,
    action: &'a Action,
    anchor: NodeId,
    /// The type of `$$`.
    result_type: CType,
    /// The first value that this action makes.
    first: ValueId,
    /// The results of the calls that may have changed their arguments.
    calls: Vec<ValueId>,
    stores: Vec<(Span, ValueId)>,
    freed: Vec<ValueId>,
    done: Done,
}

#[derive(Default)]
pub struct Done {
    /// `$$`, unless the action is not carried out.
    pub result: Option<ValueId>,
    pub is_set: bool,
    /// The variable outside the action that it gave a value.
    pub stored: Option<(Span, ValueId)>,
    /// Why C leaves a value undefined.
    pub fault: Option<&'static str>,
    pub(super) steering: Option<Steering>,
}

impl<'a> Machine<'a> {
    pub fn new(
        values: &'a mut Values,
        action: &'a Action,
        anchor: NodeId,
        result_type: CType,
    ) -> Self {
        let (first, done) = (values.next(), Done::default());
        let (calls, stores, freed) = Default::default();
        Machine { values, action, anchor, result_type, first, calls, stores, freed, done }
    }

    /// `$$` is `default` at first. `is_used` tells whether any action goes on to use it.
    pub fn run(
        mut self,
        default: ValueId,
        is_used: bool,
        child: impl Fn(i32) -> Option<ValueId>,
    ) -> Done {
        let Some(result) = self.result(default, &child) else {
            let steering = self.action.code.steering.map(|word| Steering { word, is_sure: false });
            return Done { steering: self.done.steering.or(steering), ..self.done };
        };
        // Of several values that are stored, none is the whole.
        let stored = self.stores.last().filter(|last| self.stores.iter().all(|it| it.1 == last.1));
        let stored =
            stored.copied().map(|(target, id)| (target, self.checked(id).unwrap_or_else(|it| it)));
        let result = match is_used || self.done.is_set {
            true if self.action.code.discarded.is_some() => {
                Some(self.checked(result).unwrap_or_else(|it| it))
            }
            true => self.checked(result).ok(),
            false => Some(result),
        };
        // A mid-rule action leaves the values before it on the stack.
        if self.action.is_mid_rule {
            let own = result.map(|it| self.reached(it)).unwrap_or_default();
            self.lent_outside(&own).into_iter().for_each(|it| self.values.doubt(it));
        }
        Done { result, stored, ..self.done }
    }

    fn result(
        &mut self,
        default: ValueId,
        child: impl Fn(i32) -> Option<ValueId>,
    ) -> Option<ValueId> {
        let (mut stack, mut variables, mut next) = (Vec::new(), vec![Some(default)], 0);
        while let Some(op) = self.action.code.ops.get(next) {
            next += 1;
            let value = match *op {
                Op::Push(ref value) => self.values.add(value.clone(), self.anchor, &[]),
                Op::Child(number) => child(number)?,
                Op::Get(variable) => (*variables.get(variable)?)?,
                Op::Set(variable, of_type) => {
                    let is_untagged = variable == RESULT && of_type == CType::Other;
                    let value = self.convert(
                        stack.pop()?,
                        if is_untagged { self.result_type } else { of_type },
                    );
                    variables.resize(variables.len().max(variable + 1), None);
                    self.done.is_set |= variable == RESULT;
                    *variables[variable].insert(value)
                }
                Op::Store(target, of_type) => {
                    let value = stack.pop()?;
                    let value =
                        if of_type.is_number() { self.convert(value, of_type) } else { value };
                    self.stores.push((target, value));
                    value
                }
                Op::Member(of_type) => match stack.pop()? {
                    id if self.values[id].of_type.clashes(of_type) => self.doubted(id),
                    id => self.convert(id, of_type),
                },
                Op::Cast(of_type) => self.convert(stack.pop()?, of_type),
                Op::Call(ref name, 1, Callee::Library) if COPIES.contains(&&**name) => {
                    self.values.copy(stack.pop()?, |_| {})
                }
                Op::Call(ref name, count, callee) => {
                    self.call(name, &stack.split_off(stack.len().checked_sub(count)?), callee)
                }
                Op::Operator("*", 1) => self.pointed_to(stack.pop()?),
                Op::Operator(sign, count) => {
                    self.operate(sign, &stack.split_off(stack.len().checked_sub(count)?))
                }
                Op::Settle(truth, target) => match stack.pop()? {
                    id if self.truth(id) == Some(truth) => {
                        next = target;
                        self.worked_out(Ok(Value::Integer(truth.into())), super::types::INT)
                    }
                    id => id,
                },
                Op::Expose => match stack.pop()? {
                    id if self.values[id].is_node() => {
                        self.values.doubt(id);
                        id
                    }
                    id => id,
                },
                Op::GiveUp => return None,
                Op::Jump(target) => {
                    next = target;
                    continue;
                }
                Op::JumpUnless(target) => {
                    next = if self.truth(stack.pop()?)? { next } else { target };
                    continue;
                }
                Op::Lend { is_result } => {
                    let id = stack.pop()?;
                    match &self.values[id] {
                        it if !it.is_pointer() => {}
                        it if it.is_node() || is_result => return None,
                        _ => self.values.doubt(id),
                    }
                    continue;
                }
                Op::Free => {
                    self.freed.push(stack.pop()?);
                    continue;
                }
                Op::Steer(steering) => {
                    self.done.steering.get_or_insert(steering);
                    continue;
                }
            };
            stack.push(value);
        }
        variables[RESULT]
    }

    /// `root`, and its parts as far as this action made or named them.
    fn reached(&self, root: ValueId) -> FxHashSet<ValueId> {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![root]);
        while let Some(id) = pending.pop() {
            if reached.insert(id) && id.0 >= self.first.0 {
                pending.extend(self.values.children(id));
            }
        }
        reached
    }

    /// What the calls that are not among `own` may have changed.
    fn lent_outside(&self, own: &FxHashSet<ValueId>) -> Vec<ValueId> {
        let others = self.calls.iter().filter(|it| !own.contains(it));
        let lent = others.flat_map(|&it| self.values.children(it));
        lent.copied().filter(|&it| self.values[it].is_pointer()).collect()
    }

    /// A call that is not shown in `root` may have changed a part of it. A text is marked, and for
    /// a node the `Err` is `root` in doubt.
    fn checked(&mut self, root: ValueId) -> Result<ValueId, ValueId> {
        if self.freed.contains(&root) {
            return Ok(self.doubted(root));
        } else if self.calls.is_empty() {
            return Ok(root);
        }
        let own = self.reached(root);
        let lent = self.lent_outside(&own).into_iter().filter(|it| own.contains(it));
        let (nodes, texts): (Vec<_>, Vec<_>) = lent.partition(|&it| self.values[it].is_node());
        texts.into_iter().for_each(|it| self.values.doubt(it));
        if nodes.is_empty() { Ok(root) } else { Err(self.doubted(root)) }
    }

    fn doubted(&mut self, id: ValueId) -> ValueId {
        self.values.copy(id, |it| it.is_certain = false)
    }

    fn truth(&self, id: ValueId) -> Option<bool> {
        arithmetic::truth(&self.values[id].value).filter(|_| self.values[id].is_certain)
    }

    /// A node is the same through a pointer.
    fn pointed_to(&mut self, id: ValueId) -> ValueId {
        let own = &self.values[id];
        match (&own.value, own.of_type) {
            (Value::Text(text), CType::Chars) if own.is_certain && text.is_ascii() => {
                let first = Value::Character(text.chars().next().unwrap_or('\0'));
                self.values.add(first, self.anchor, &[])
            }
            (Value::Text(_) | Value::Lexeme, CType::Chars) => self.node("*", &[id]),
            _ => id,
        }
    }

    fn are_certain(&self, operands: &[ValueId]) -> bool {
        operands.iter().all(|&it| self.values[it].is_certain)
    }

    fn call(&mut self, name: &str, arguments: &[ValueId], callee: Callee) -> ValueId {
        let values = Vec::from_iter(arguments.iter().map(|&it| &self.values[it].value));
        let is_known = callee == Callee::Library && self.are_certain(arguments);
        if let Some((value, of_type)) = arithmetic::call(name, &values).filter(|_| is_known) {
            return self.worked_out(Ok(value), of_type);
        }
        let kind = name.strip_prefix("create_").filter(|it| !it.is_empty()).unwrap_or(name);
        let node = self.node(kind, arguments);
        self.calls.extend((callee == Callee::Other).then_some(node));
        node
    }

    /// Works it out if it can, and otherwise makes a node of it.
    fn operate(&mut self, sign: &str, operands: &[ValueId]) -> ValueId {
        let typed = operands.iter().map(|&it| (&self.values[it].value, self.values[it].of_type));
        match arithmetic::operate(sign, &Vec::from_iter(typed))
            .filter(|_| self.are_certain(operands))
        {
            Some((worked, of_type)) => self.worked_out(worked, of_type),
            None => self.node(sign, operands),
        }
    }

    fn node(&mut self, kind: &str, children: &[ValueId]) -> ValueId {
        self.values.add(Value::Node(kind.into()), self.anchor, children)
    }

    fn convert(&mut self, id: ValueId, to: CType) -> ValueId {
        let own = &self.values[id];
        match arithmetic::converted(&own.value, to).filter(|_| own.is_certain) {
            Some(converted) => self.worked_out(converted, to),
            None if own.of_type == to || own.is_pointer() => id,
            None => self.values.copy(id, |it| it.of_type = to),
        }
    }

    fn worked_out(&mut self, worked: Result<Value, &'static str>, of_type: CType) -> ValueId {
        self.done.fault = self.done.fault.or(worked.as_ref().err().copied());
        self.values.add_typed(
            worked.unwrap_or(Value::Unknown(self.action.span)),
            of_type,
            self.anchor,
        )
    }
}
