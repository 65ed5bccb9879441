//! Carries out one action.

use super::arithmetic::{self, Worked};
use super::values::{Value, ValueId, Values};
use super::{Action, CType, Op, RESULT};
use base::{NodeId, Span};

/// Functions whose result is their argument, as far as a tree can tell.
const COPIES: [&str; 4] = ["strdup", "_strdup", "move", "string"];

pub struct Machine<'a> {
    pub values: &'a mut Values,
    pub action: &'a Action,
    pub anchor: NodeId,
    /// The type of `$$`.
    pub result_type: CType,
    /// Why C leaves a value undefined.
    pub fault: Option<&'static str>,
    /// The last variable outside the action that it gave a value.
    pub stored: Option<(Span, ValueId)>,
}

impl Machine<'_> {
    /// `$$`, which is `default` at first. `None` if the action is not carried out.
    pub fn run(
        &mut self,
        default: ValueId,
        child: impl Fn(i32) -> Option<ValueId>,
    ) -> Option<ValueId> {
        let (mut stack, mut variables, mut next) = (Vec::new(), vec![Some(default)], 0);
        while let Some(op) = self.action.code.ops.get(next) {
            next += 1;
            match *op {
                Op::Push(ref value) => stack.push(self.values.add(value.clone(), self.anchor, &[])),
                Op::Child(number) => stack.push(child(number)?),
                Op::Get(variable) => stack.push((*variables.get(variable)?)?),
                Op::Set(variable, of_type) => {
                    let value = self.convert(
                        stack.pop()?,
                        if variable == RESULT { self.result_type } else { of_type },
                    );
                    variables.resize(variables.len().max(variable + 1), None);
                    variables[variable] = Some(value);
                    stack.push(value);
                }
                Op::Store(target) => self.stored = Some((target, *stack.last()?)),
                Op::Cast(of_type) => {
                    let value = self.convert(stack.pop()?, of_type);
                    stack.push(value);
                }
                Op::Call(ref name, 1) if COPIES.contains(&&**name) => {}
                Op::Call(ref name, count) => self.apply(name, count, &mut stack, |name, all| {
                    arithmetic::call(name, all).map(Ok)
                })?,
                Op::Operator(sign, count) => {
                    self.apply(sign, count, &mut stack, arithmetic::operate)?
                }
                Op::Jump(target) => next = target,
                Op::JumpUnless(target) => {
                    let condition = Some(&self.values[stack.pop()?]).filter(|it| it.is_certain)?;
                    next = if arithmetic::truth(&condition.value)? { next } else { target };
                }
                Op::Lend => {
                    if let Value::Node(_) | Value::Automatic(_) = self.values[stack.pop()?].value {
                        return None;
                    }
                }
                Op::GiveUp => return None,
            }
        }
        variables[RESULT]
    }

    /// Works it out if it can, and otherwise makes a node of it.
    fn apply(
        &mut self,
        name: &str,
        count: usize,
        stack: &mut Vec<ValueId>,
        work: fn(&str, &[&Value]) -> Worked,
    ) -> Option<()> {
        let operands = stack.split_off(stack.len().checked_sub(count)?);
        let are_certain = operands.iter().all(|&it| self.values[it].is_certain);
        let worked = work(name, &Vec::from_iter(operands.iter().map(|&it| &self.values[it].value)));
        stack.push(match worked.filter(|_| are_certain) {
            Some(worked) => self.worked_out(worked),
            None => {
                let kind = name.strip_prefix("create_").filter(|it| !it.is_empty()).unwrap_or(name);
                self.values.add(Value::Node(kind.into()), self.anchor, &operands)
            }
        });
        Some(())
    }

    fn convert(&mut self, id: ValueId, to: CType) -> ValueId {
        let own = &self.values[id];
        arithmetic::converted(&own.value, to)
            .filter(|_| own.is_certain)
            .map_or(id, |it| self.worked_out(it))
    }

    fn worked_out(&mut self, worked: Result<Value, &'static str>) -> ValueId {
        self.fault = self.fault.or(worked.as_ref().err().copied());
        self.values.add(worked.unwrap_or(Value::Unknown(self.action.span)), self.anchor, &[])
    }
}
