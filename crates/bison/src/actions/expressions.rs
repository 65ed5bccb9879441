//! Compiles the C expressions that build values, by precedence climbing.

use super::statements::{Compiler, span_of};
use super::{CType, Callee, Op, Value};
use flex::c::{self, Kind, Token, is_assignment};

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

type Rest<'t, 'a> = &'t [Token<'a>];

pub fn take(rest: &mut Rest<'_, '_>, text: &str) -> bool {
    rest.first().is_some_and(|it| it.text == text) && rest.split_off_first().is_some()
}

/// What is inside the brackets that start `rest`.
fn bracketed<'t, 'a>(rest: &mut Rest<'t, 'a>) -> Option<Rest<'t, 'a>> {
    let (all, end) =
        (*rest, rest.first().filter(|it| it.text == "(").and_then(|_| c::closing(rest, 0))?);
    *rest = &all[end + 1..];
    Some(&all[1..end])
}

/// A constant, in the type that its size and suffix give it.
fn number(text: &str) -> Option<(Value, CType)> {
    let Some(number) = c::integer(text) else {
        let digits = text.trim_end_matches(['f', 'F']);
        let of_type = if digits == text { CType::Double } else { CType::Float };
        let is_real = digits.contains(['.', 'e', 'E']);
        return Some((Value::Real(digits.parse().ok().filter(|_| is_real)?), of_type));
    };
    let is_unsigned =
        text.contains(['u', 'U']) || (text.starts_with('0') && number > i32::MAX.into());
    let is_long = text.contains(['l', 'L'])
        || number > if is_unsigned { u32::MAX.into() } else { i64::from(i32::MAX) };
    let words = [(is_unsigned, "unsigned"), (is_long, "long"), (true, "int")];
    Some((Value::Integer(number), CType::of(words.iter().filter(|it| it.0).map(|it| it.1))))
}

impl Compiler<'_> {
    /// An expression that names no value of the action is never refused: at worst it is unknown.
    pub fn whole(&mut self, tokens: Rest<'_, '_>) -> Option<()> {
        let rest = &mut { tokens };
        self.attempt(|it| it.conditional(rest).filter(|()| rest.is_empty())).or_else(|| {
            let is_foreign = !tokens.is_empty()
                && tokens.iter().all(|it| self.read(it).is_none() && !self.is_special(it));
            is_foreign.then(|| self.code.ops.push(Op::Push(Value::Unknown(span_of(tokens)))))
        })
    }

    fn conditional(&mut self, rest: &mut Rest<'_, '_>) -> Option<()> {
        self.binary(rest, 0)?;
        if take(rest, "?") {
            let to_else = self.jump(Op::JumpUnless);
            self.attempt(|it| it.conditional(rest)).filter(|()| take(rest, ":"))?;
            let to_end = self.jump(Op::Jump);
            self.land(to_else);
            self.attempt(|it| it.conditional(rest))?;
            self.land(to_end);
            // Both branches have one type, and only one of them is worked out.
            let ends = [to_end, self.code.ops.len()].map(|end| &self.code.ops[end - 1]);
            if ends.iter().any(|op| **op == Op::Cast(CType::Double)) {
                self.code.ops.push(Op::Cast(CType::Double));
            }
        }
        Some(())
    }

    fn binary(&mut self, rest: &mut Rest<'_, '_>, loosest: usize) -> Option<()> {
        self.unary(rest)?;
        let operator = |token: &Token<'_>| {
            (loosest..LEVELS.len()).find_map(|level| {
                Some((level, *LEVELS[level].iter().find(|&&it| it == token.text)?))
            })
        };
        while let Some((level, sign)) = rest.first().and_then(operator) {
            rest.split_off_first();
            let shortcut = matches!(sign, "&&" | "||").then(|| {
                self.jump(if sign == "&&" {
                    |to| Op::Settle(false, to)
                } else {
                    |to| Op::Settle(true, to)
                })
            });
            self.attempt(|it| it.binary(rest, level + 1))?;
            self.code.ops.push(Op::Operator(sign, 2));
            shortcut.into_iter().for_each(|jump| self.land(jump));
        }
        Some(())
    }

    fn unary(&mut self, rest: &mut Rest<'_, '_>) -> Option<()> {
        if let Some(sign) = ["-", "!", "~", "+", "*"].into_iter().find(|sign| take(rest, sign)) {
            self.attempt(|it| it.unary(rest))?;
            self.code.ops.extend((sign != "+").then_some(Op::Operator(sign, 1)));
            return Some(());
        }
        let Some(inside) = bracketed(rest) else { return self.primary(rest) };
        let is_type = |it: &Token<'_>| {
            (it.kind == Kind::Name && self.read(it).is_none()) || matches!(it.text, "*" | "::")
        };
        let of_type = self.surroundings.named_type(inside);
        let is_pointer = inside.last().is_some_and(|it| it.text == "*");
        let has_operand = rest.first().is_some_and(|it| {
            it.kind != Kind::Punctuation || it.text == "(" || of_type != CType::Other || is_pointer
        });
        if !(has_operand && inside.iter().all(is_type)) {
            return self.whole(inside);
        }
        self.attempt(|it| it.unary(rest))?;
        self.code.ops.push(Op::Cast(of_type));
        Some(())
    }

    fn primary(&mut self, rest: &mut Rest<'_, '_>) -> Option<()> {
        let is_new = take(rest, "new");
        let token = rest.split_off_first()?;
        let op = match (token.kind, self.read(token)) {
            (_, Some(read)) => match self.member(token) {
                Some(of_type) => {
                    self.code.ops.push(read);
                    Op::Member(of_type)
                }
                None => read,
            },
            (Kind::Number, _) => {
                let (value, of_type) = number(token.text)?;
                self.code.ops.push(Op::Push(value));
                Op::Cast(of_type)
            }
            (Kind::Char, _) => Op::Push(Value::Character(c::unquoted(token.text).chars().next()?)),
            (Kind::String, _) => Op::Push(Value::Text(c::unquoted(token.text).into())),
            (Kind::Name, _) if !token.text.starts_with('@') && token.text != "sizeof" => {
                return self.named(token, is_new, rest);
            }
            _ => return None,
        };
        self.code.ops.push(op);
        rest.first().is_none_or(|it| !is_assignment(it.text)).then_some(())
    }

    /// A constant, a variable or a call.
    fn named(&mut self, token: &Token<'_>, is_new: bool, rest: &mut Rest<'_, '_>) -> Option<()> {
        let mut name = token.text;
        while take(rest, "::") {
            name = rest.split_off_first()?.text;
        }
        let is_cast = name.ends_with("_cast");
        let mut of_type = CType::Other;
        if (is_new || is_cast || matches!(name, "make_unique" | "make_shared")) && take(rest, "<") {
            let end = rest.iter().position(|it| it.text == "(")?;
            of_type = self.surroundings.named_type(&rest[..end.saturating_sub(1)]);
            if name.starts_with("make_") {
                name = rest[..end].iter().rfind(|it| it.kind == Kind::Name)?.text;
            }
            *rest = &rest[end..];
        }
        let functions = &self.surroundings.functions;
        if functions.is_opaque(name) {
            return None;
        }
        let is_standard =
            if name == "move" { token.text == "std" } else { !is_new || name == "string" };
        let callee = match functions.only_reads(name) || name == "move" {
            _ if functions.defines(name) && functions.only_reads(name) => Callee::Reader,
            true if is_standard && !functions.defines(name) => Callee::Library,
            _ => Callee::Other,
        };
        let op = match bracketed(rest) {
            Some(inside) if is_cast => self.whole(inside).map(|()| Op::Cast(of_type))?,
            Some(inside) => {
                let arguments = if inside.is_empty() { Vec::new() } else { c::split(inside, ",") };
                for argument in &arguments {
                    self.whole(argument)?;
                    if self.code.ops.last() == Some(&Op::Push(Value::Null)) {
                        self.code.null_argument = Some(span_of(argument));
                    }
                }
                Op::Call(name.into(), arguments.len(), callee)
            }
            None if is_new => Op::Call(name.into(), 0, callee),
            None => Op::Push(match name {
                "NULL" | "nullptr" => Value::Null,
                _ if self.surroundings.is_variable(name) => Value::Unknown(token.span),
                _ => Value::Constant(name.into()),
            }),
        };
        self.code.ops.push(op);
        Some(())
    }
}
