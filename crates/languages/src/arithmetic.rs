//! The constant values of `expr` and `mini`: 64-bit integers and floats.

use crate::ast::Attribute;
use base::{Diagnostic, Span, lookalike};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinOp {
    Plus,
    Minus,
    Times,
    Div,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Unknown,
    Int(i64),
    Float(f64),
    Bool(bool),
    /// The type is known, but working out the value went wrong.
    FailedInt,
    FailedFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    IntOverflow,
    FloatOverflow,
}

/// A value, and what went wrong at this very step.
pub type Evaluated = (Value, Option<Fault>);

fn int(result: Option<i64>) -> Evaluated {
    result.map_or((Value::FailedInt, Some(Fault::IntOverflow)), |value| (Value::Int(value), None))
}

fn float(result: Option<f64>) -> Evaluated {
    result
        .filter(|value| value.is_finite())
        .map_or((Value::FailedFloat, Some(Fault::FloatOverflow)), |value| {
            (Value::Float(value), None)
        })
}

impl Value {
    pub fn of_literal(text: &str) -> Evaluated {
        if text.contains('.') { float(text.parse().ok()) } else { int(text.parse().ok()) }
    }

    /// The value that a person typed for a variable, if it is a number that fits.
    pub fn of_variable(typed: &str) -> Option<Value> {
        let plain = lookalike::folded(typed);
        Some(Value::of_literal(plain.trim()))
            .filter(|(_, fault)| fault.is_none())
            .map(|(value, _)| value)
    }

    pub fn negate(self) -> Evaluated {
        match self {
            Value::Int(value) => int(value.checked_neg()),
            Value::Float(value) => (Value::Float(-value), None),
            other => (other, None),
        }
    }

    pub fn apply(self, op: BinOp, right: Value) -> Evaluated {
        let is_float = |value| matches!(value, Value::Float(_) | Value::FailedFloat);
        let failed = match (self, right) {
            (Value::Unknown, _) | (_, Value::Unknown) => Value::Unknown,
            _ if is_float(self) || is_float(right) => Value::FailedFloat,
            _ => Value::FailedInt,
        };
        match (self, right, self.as_float().zip(right.as_float())) {
            _ if op == BinOp::Div && right.as_float() == Some(0.0) => {
                (failed, Some(Fault::DivisionByZero))
            }
            (Value::Int(left), Value::Int(right), _) => int(match op {
                BinOp::Plus => left.checked_add(right),
                BinOp::Minus => left.checked_sub(right),
                BinOp::Times => left.checked_mul(right),
                BinOp::Div => left.checked_div(right),
            }),
            (_, _, Some((left, right))) => float(Some(match op {
                BinOp::Plus => left + right,
                BinOp::Minus => left - right,
                BinOp::Times => left * right,
                BinOp::Div => left / right,
            })),
            _ => (failed, None),
        }
    }

    /// An int has no negative power.
    pub fn power(self, exponent: Value) -> Value {
        match (self, exponent, self.as_float().zip(exponent.as_float())) {
            (Value::Int(base), Value::Int(exponent), _) => {
                int(u32::try_from(exponent).ok().and_then(|it| base.checked_pow(it))).0
            }
            (_, _, Some((base, exponent))) => float(Some(base.powf(exponent))).0,
            _ => Value::Unknown,
        }
    }

    pub fn compare(self, right: Value) -> Option<Ordering> {
        match (self, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            _ => self.as_float()?.partial_cmp(&right.as_float()?),
        }
    }

    fn as_float(self) -> Option<f64> {
        match self {
            Value::Int(value) => Some(value as f64),
            Value::Float(value) => Some(value),
            _ => None,
        }
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Value::Unknown => "unknown",
            Value::Int(_) | Value::FailedInt => "int",
            Value::Float(_) | Value::FailedFloat => "float",
            Value::Bool(_) => "bool",
        }
    }

    pub fn attribute(self) -> Attribute {
        match self {
            Value::Int(value) => Attribute::Int(value),
            Value::Float(value) => Attribute::Float(value),
            Value::Bool(value) => Attribute::Bool(value),
            _ => Attribute::Null,
        }
    }

    pub fn text(self) -> Option<String> {
        match self {
            Value::Int(value) => Some(value.to_string()),
            // This form keeps the `.0` of a whole number, and has an exponent where that is shorter.
            Value::Float(value) => Some(format!("{value:?}")),
            Value::Bool(value) => Some(value.to_string()),
            _ => None,
        }
    }
}

impl Fault {
    pub fn warning(self, span: Span) -> Diagnostic {
        let (message, hint) = match self {
            Fault::DivisionByZero => {
                ("division by zero: this has no value", "the right operand of `/` works out to 0")
            }
            Fault::IntOverflow => (
                "overflow: this does not fit in a 64-bit int, so it has no value",
                "the largest int is 9223372036854775807; a real such as `2.0` makes the arithmetic floating-point",
            ),
            Fault::FloatOverflow => (
                "overflow: this is too large for a 64-bit float, so it has no value",
                "the largest float is about 1.8 × 10³⁰⁸",
            ),
        };
        Diagnostic::warning(span, message).with_hint(hint)
    }
}
