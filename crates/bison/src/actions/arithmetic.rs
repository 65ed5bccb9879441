//! Numbers as C works them out. `None` is for operands that are not numbers, and an `Err` says why
//! C leaves the result undefined.

use super::{CType, Value};

pub type Worked = Option<Result<Value, &'static str>>;

const OVERFLOW: &str = "gives a number that does not fit its C type";

fn integer(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Character(c) => Some(c as i64),
        _ => None,
    }
}

fn real(value: &Value) -> Option<f64> {
    if let Value::Real(number) = *value { Some(number) } else { integer(value).map(|it| it as f64) }
}

pub fn truth(value: &Value) -> Option<bool> {
    if *value == Value::Null { Some(false) } else { real(value).map(|it| it != 0.0) }
}

/// `None` where the value stays as it is.
pub fn converted(value: &Value, to: CType) -> Worked {
    match (to, value) {
        (CType::Integer(least, greatest), &Value::Integer(number)) => {
            (!(least..=greatest).contains(&number)).then_some(Err(OVERFLOW))
        }
        (CType::Integer(..), &Value::Real(number)) if !number.is_finite() => Some(Err(OVERFLOW)),
        (CType::Integer(..), &Value::Real(number)) => {
            let whole = Value::Integer(number as i64);
            converted(&whole, to).or(Some(Ok(whole)))
        }
        (CType::Double, Value::Integer(_)) => Some(Ok(Value::Real(real(value)?))),
        (CType::Float, Value::Integer(_) | Value::Real(_)) => {
            Some(Ok(Value::Real((real(value)? as f32).into())))
        }
        _ => None,
    }
}

pub fn operate(sign: &str, operands: &[&Value]) -> Worked {
    let flag = |holds: bool| Some(Ok(Value::Integer(holds.into())));
    let (left, right) = match (sign, operands) {
        ("!", [only]) => return flag(!truth(only)?),
        ("~", [only]) => return Some(Ok(Value::Integer(!integer(only)?))),
        ("-", [only]) => return operate("*", &[&Value::Integer(-1), only]),
        ("&&", [left, right]) => return flag(truth(left)? && truth(right)?),
        ("||", [left, right]) => return flag(truth(left)? || truth(right)?),
        ("==" | "!=", [Value::Null, Value::Null]) => return flag(sign == "=="),
        (_, [left, right]) => (*left, *right),
        _ => return None,
    };
    let (whole, (x, y)) = (integer(left).zip(integer(right)), (real(left)?, real(right)?));
    let order = whole.map_or(x.partial_cmp(&y), |(a, b)| Some(a.cmp(&b)));
    let checked = |number: Option<i64>| Some(number.map(Value::Integer).ok_or(OVERFLOW));
    match (sign, whole) {
        ("==" | "!=", _) => flag(order.is_some_and(|it| it.is_eq()) == (sign == "==")),
        ("<", _) => flag(order.is_some_and(|it| it.is_lt())),
        (">", _) => flag(order.is_some_and(|it| it.is_gt())),
        ("<=", _) => flag(order.is_some_and(|it| it.is_le())),
        (">=", _) => flag(order.is_some_and(|it| it.is_ge())),
        ("/" | "%", Some((_, 0))) => Some(Err("divides by zero, which crashes a C program")),
        ("+", Some((a, b))) => checked(a.checked_add(b)),
        ("-", Some((a, b))) => checked(a.checked_sub(b)),
        ("*", Some((a, b))) => checked(a.checked_mul(b)),
        ("/", Some((a, b))) => checked(a.checked_div(b)),
        ("%", Some((a, b))) => checked(a.checked_rem(b)),
        ("&", Some((a, b))) => checked(Some(a & b)),
        ("|", Some((a, b))) => checked(Some(a | b)),
        ("^", Some((a, b))) => checked(Some(a ^ b)),
        ("<<", Some((a, b))) => {
            checked((0..32).contains(&b).then(|| a.checked_mul(1 << b)).flatten())
        }
        (">>", Some((a, b))) => checked((0..32).contains(&b).then(|| a >> b)),
        ("+", None) => Some(Ok(Value::Real(x + y))),
        ("-", None) => Some(Ok(Value::Real(x - y))),
        ("*", None) => Some(Ok(Value::Real(x * y))),
        ("/", None) => Some(Ok(Value::Real(x / y))),
        _ => None,
    }
}

/// The functions of C's library that calculators use.
pub fn call(name: &str, arguments: &[&Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("atoi" | "atol" | "stoi", [Value::Text(text)]) => Value::Integer(text.parse().ok()?),
        ("atof" | "stod", [Value::Text(text)]) => Value::Real(text.parse().ok()?),
        ("abs", [only]) => Value::Integer(integer(only)?.checked_abs()?),
        ("pow", [base, exponent]) => Value::Real(real(base)?.powf(real(exponent)?)),
        ("fmod", [left, right]) => Value::Real(real(left)? % real(right)?),
        ("sqrt", [only]) => Value::Real(real(only)?.sqrt()),
        ("fabs", [only]) => Value::Real(real(only)?.abs()),
        _ => return None,
    })
}
