//! Numbers as C works them out. `None` is for operands that are not numbers, and an `Err` says why
//! C leaves the result undefined.

use super::types::INT;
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
        (CType::Bool, Value::Integer(_) | Value::Real(_) | Value::Character(_)) => {
            Some(Ok(Value::Integer(truth(value)?.into())))
        }
        (CType::Integer(least, greatest), &Value::Integer(number)) => {
            (!(least..=greatest).contains(&number)).then_some(Err(OVERFLOW))
        }
        (CType::Integer(..), &Value::Real(number))
            if number.is_nan() || number.abs() >= i64::MAX as f64 =>
        {
            Some(Err(OVERFLOW))
        }
        (CType::Integer(..), &Value::Real(number)) => {
            let whole = Value::Integer(number as i64);
            converted(&whole, to).or(Some(Ok(whole)))
        }
        (CType::Double, Value::Integer(_) | Value::Character(_)) => {
            Some(Ok(Value::Real(real(value)?)))
        }
        (CType::Float, Value::Integer(_) | Value::Real(_) | Value::Character(_)) => {
            Some(Ok(Value::Real((real(value)? as f32).into())))
        }
        _ => None,
    }
}

/// An operator's result and its type, after C's usual conversions.
pub fn operate(
    sign: &str,
    operands: &[(&Value, CType)],
) -> Option<(Result<Value, &'static str>, CType)> {
    let is_shift = matches!(sign, "<<" | ">>");
    let types = operands.iter().take(if is_shift { 1 } else { 2 }).map(|it| match it {
        (Value::Character(_), CType::Other) => INT,
        (Value::Real(_), CType::Other) => CType::Double,
        _ => it.1,
    });
    let common = types.fold(INT, CType::common);
    let values = Vec::from_iter(operands.iter().map(|it| it.0));
    let result = exactly(sign, &values)?;
    let is_test = matches!(sign, "!" | "&&" | "||" | "==" | "!=" | "<" | ">" | "<=" | ">=");
    let fits = |value: &Value| !matches!(converted(value, common), Some(Err(_)));
    if !values.iter().all(|it| fits(it)) {
        return Some((Err(OVERFLOW), common));
    } else if is_test {
        return Some((result, INT));
    } else if common != CType::Other {
        return Some((result.and_then(|it| converted(&it, common).unwrap_or(Ok(it))), common));
    }
    // The type is declared elsewhere, so only what is the same in every type is known.
    let is_inexact =
        sign == "/" && exactly("%", &values).is_some_and(|it| it != Ok(Value::Integer(0)));
    let result =
        result.ok().filter(|it| !is_inexact && converted(it, INT).is_none_or(|it| it.is_ok()));
    Some((Ok(result.unwrap_or(Value::Unknown(Default::default()))), common))
}

fn exactly(sign: &str, operands: &[&Value]) -> Worked {
    let flag = |holds: bool| Some(Ok(Value::Integer(holds.into())));
    let (left, right) = match (sign, operands) {
        ("!", [only]) => return flag(!truth(only)?),
        ("~", [only]) => return Some(Ok(Value::Integer(!integer(only)?))),
        ("-", [only]) => return exactly("*", &[&Value::Integer(-1), only]),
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
pub fn call(name: &str, arguments: &[&Value]) -> Option<(Value, CType)> {
    let whole = |number: i64| Some((Value::Integer(i32::try_from(number).ok()?.into()), INT));
    let number = match (name, arguments) {
        ("atoi" | "atol" | "stoi", [Value::Text(text)]) => return whole(text.parse().ok()?),
        ("abs", [only]) => return whole(integer(only)?.checked_abs()?),
        ("atof" | "stod", [Value::Text(text)]) => text.parse().ok()?,
        ("pow", [base, exponent]) => real(base)?.powf(real(exponent)?),
        ("fmod", [left, right]) => real(left)? % real(right)?,
        ("sqrt", [only]) => real(only)?.sqrt(),
        ("fabs", [only]) => real(only)?.abs(),
        _ => return None,
    };
    Some((Value::Real(number), CType::Double))
}
