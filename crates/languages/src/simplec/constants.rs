//! The values of constants, and of `int` expressions made only of them, in 32 bits.

use super::nodes::{BinaryOp, Node, UnaryOp};

/// The number that an int, hex or char constant stands for, if it is well formed.
pub fn literal_value(text: &str) -> Option<i32> {
    match text.as_bytes() {
        [b'\'', character, b'\''] => Some(i32::from(*character)),
        [b'0', b'x' | b'X', digit] => char::from(*digit).to_digit(16).map(|digit| digit as i32),
        _ => text.parse().ok(),
    }
}

/// The value of a node whose own token is `text`, from its operands', or what went wrong.
pub fn fold(
    kind: Node,
    text: &str,
    left: Option<i32>,
    right: Option<i32>,
) -> Result<Option<i32>, &'static str> {
    let result = match (kind, left, right) {
        (Node::Int, ..) => return Ok(literal_value(text)),
        (Node::Binary(BinaryOp::Divide | BinaryOp::Mod), _, Some(0)) => {
            return Err("division by zero: this has no value");
        }
        (Node::Unary(UnaryOp::Minus), Some(operand), _) => operand.checked_neg(),
        (Node::Unary(UnaryOp::Not), Some(operand), _) => Some(i32::from(operand == 0)),
        (Node::Binary(op), Some(left), Some(right)) => match op {
            BinaryOp::Times => left.checked_mul(right),
            BinaryOp::Divide => left.checked_div(right),
            BinaryOp::Mod => left.checked_rem(right),
            BinaryOp::Plus => left.checked_add(right),
            BinaryOp::Minus => left.checked_sub(right),
            BinaryOp::Lt => Some(i32::from(left < right)),
            BinaryOp::Gt => Some(i32::from(left > right)),
            BinaryOp::Le => Some(i32::from(left <= right)),
            BinaryOp::Ge => Some(i32::from(left >= right)),
            BinaryOp::Eq => Some(i32::from(left == right)),
            BinaryOp::Ne => Some(i32::from(left != right)),
            BinaryOp::And => Some(i32::from(left != 0 && right != 0)),
            BinaryOp::Or => Some(i32::from(left != 0 || right != 0)),
        },
        _ => return Ok(None),
    };
    result.map(Some).ok_or("overflow: this does not fit in a 32-bit `int`, so it has no value")
}
