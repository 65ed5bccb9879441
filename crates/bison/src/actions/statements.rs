//! Compiles the statements of an action, and judges what those that are skipped could change.

use super::expressions::take;
use super::references::Reference;
use super::surroundings::is_assignment;
use super::{CType, Code, Op, RESULT, Surroundings, Value, Variable};
use base::{Span, limits};
use flex::c::{self, Kind, Token};

/// Starts and ends of the names of functions that only look at their arguments, or free them.
const HARMLESS: &str = "print printf puts putc putchar error warn warning free dump debug trace display show cout cerr assert";
/// Starts of the names of functions that make a node.
const MAKERS: [&str; 4] = ["create", "new", "make", "mk"];

pub struct Compiler<'a> {
    pub code: Code,
    references: &'a [Reference],
    pub surroundings: &'a Surroundings<'a>,
    /// After `$$`.
    locals: Vec<(&'a str, CType)>,
    pub depth: usize,
}

pub fn compile<'a>(
    tokens: &[Token<'a>],
    references: &'a [Reference],
    surroundings: &'a Surroundings<'a>,
) -> Code {
    let mut compiler =
        Compiler { code: Code::default(), references, surroundings, locals: Vec::new(), depth: 0 };
    compiler.block(tokens);
    let find = |words: &[&str]| tokens.iter().find(|it| words.contains(&it.text)).map(|it| it.span);
    let mut code = compiler.code;
    code.control.ends_recovery = find(&["yyerrok"]).is_some();
    code.control.clears_lookahead = find(&["yyclearin"]).is_some();
    code.exit = find(&["YYABORT", "YYERROR", "YYACCEPT", "YYBACKUP", "return"]);
    code
}

pub fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens
        .first()
        .zip(tokens.last())
        .map_or(Span::default(), |(first, last)| first.span.join(last.span))
}

impl<'a> Compiler<'a> {
    /// What reads `token`, if it is `$n`, `$$` or a variable of the action.
    pub fn read(&self, token: &Token<'_>) -> Option<Op> {
        match self.references.binary_search_by_key(&token.span, |it| it.span) {
            Ok(at) => Some(self.references[at].child.map_or(Op::Get(RESULT), Op::Child)),
            Err(_) => {
                self.locals.iter().rposition(|it| it.0 == token.text).map(|at| Op::Get(at + 1))
            }
        }
    }

    /// Takes back what `compile` wrote, if it fails.
    pub fn attempt(&mut self, compile: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let length = self.code.ops.len();
        self.depth += 1;
        let done = if self.depth > limits::GRAMMAR_NESTING { None } else { compile(self) };
        self.depth -= 1;
        done.or_else(|| {
            self.code.ops.truncate(length);
            None
        })
    }

    /// A jump whose target [`Compiler::land`] gives later.
    pub fn jump(&mut self, op: fn(usize) -> Op) -> usize {
        self.code.ops.push(op(0));
        self.code.ops.len() - 1
    }

    pub fn land(&mut self, jump: usize) {
        let here = self.code.ops.len();
        if let Op::Jump(target) | Op::JumpUnless(target) = &mut self.code.ops[jump] {
            *target = here;
        }
    }

    fn block(&mut self, mut tokens: &[Token<'a>]) {
        while !tokens.is_empty() {
            self.statement(&mut tokens);
        }
    }

    fn statement(&mut self, rest: &mut &[Token<'a>]) {
        let all = *rest;
        let done = self.attempt(|compiler| match all.first()?.text {
            "{" => {
                let end = c::closing(all, 0)?;
                compiler.block(&all[1..end]);
                *rest = &all[end + 1..];
                Some(())
            }
            "if" => compiler.choice(rest),
            _ => {
                let length = simple_length(all);
                *rest = &all[length..];
                let own = &all[..length];
                let own = own.split_last().filter(|it| it.0.text == ";").map_or(own, |it| it.1);
                if compiler.attempt(|compiler| compiler.simple(own)).is_none() {
                    compiler.skip(own);
                }
                Some(())
            }
        });
        if done.is_none() && !all.is_empty() {
            *rest = &[];
            self.skip(all);
        }
    }

    fn choice(&mut self, rest: &mut &[Token<'a>]) -> Option<()> {
        let (all, start, skipped) = (*rest, self.code.ops.len(), self.code.skipped.len());
        let end = c::closing(all, 1).filter(|&end| end > 1)?;
        if self.whole(&all[2..end]).is_none() {
            self.code.ops.push(Op::Push(Value::Unknown(span_of(&all[2..end]))));
        }
        *rest = &all[end + 1..];
        let to_else = self.jump(Op::JumpUnless);
        self.statement(rest);
        let to_end = self.jump(Op::Jump);
        self.land(to_else);
        if take(rest, "else") {
            self.statement(rest);
        }
        self.land(to_end);
        if self.code.ops.len() == to_else + 2 {
            self.code.ops.truncate(start);
            self.code.skipped.truncate(skipped);
            self.code.skipped.push(span_of(&all[..all.len() - rest.len()]));
        }
        Some(())
    }

    /// An assignment or a declaration.
    fn simple(&mut self, tokens: &[Token<'a>]) -> Option<()> {
        if let [] | [Token { text: "yyerrok" | "yyclearin", .. }] = tokens {
            return Some(());
        }
        let parts = c::split(tokens, "=");
        let (value, targets) = parts.split_last().filter(|it| !it.1.is_empty())?;
        let is_own = value.iter().any(|it| self.read(it).is_some());
        self.whole(value)?;
        for target in targets.iter().rev() {
            let op = match (self.variable(target), target.iter().any(|it| self.read(it).is_some()))
            {
                (Some((variable, of_type)), _) => Op::Set(variable, of_type),
                (None, false) if is_own && !target.is_empty() => Op::Store(span_of(target)),
                _ => return None,
            };
            self.code.ops.push(op);
        }
        Some(())
    }

    fn variable(&mut self, target: &[Token<'a>]) -> Option<(Variable, CType)> {
        let (name, words) = target.split_last().filter(|it| it.0.kind == Kind::Name)?;
        let is_type = |it: &Token<'_>| {
            (it.kind == Kind::Name && !it.text.starts_with('$'))
                || matches!(it.text, "*" | "::" | "<" | ">")
        };
        match (words.first(), self.read(name)) {
            (None, Some(Op::Get(RESULT))) => Some((RESULT, CType::Other)),
            (None, Some(Op::Get(local))) => Some((local, self.locals[local - 1].1)),
            (Some(first), _)
                if first.kind == Kind::Name
                    && words.iter().all(is_type)
                    && words[words.len() - 1].text != "::" =>
            {
                let of_type = CType::of(words.iter().map(|it| it.text));
                self.locals.push((name.text, of_type));
                Some((self.locals.len(), of_type))
            }
            _ => None,
        }
    }

    fn skip(&mut self, tokens: &[Token<'a>]) {
        self.code.skipped.push(span_of(tokens));
        let name = tokens
            .iter()
            .find(|it| !matches!(it.text, "std" | "::"))
            .map_or(String::new(), |it| it.text.to_lowercase());
        let assigns = tokens.iter().any(|it| is_assignment(it.text));
        let fills = name.starts_with("str")
            || name.starts_with("mem")
            || name.contains("sprintf")
            || name.contains("snprintf");
        let is_harmless = name == "delete"
            || HARMLESS.split(' ').any(|it| name.starts_with(it) || name.ends_with(it));
        let is_reference = name.starts_with('$');
        let is_own = tokens.iter().any(|it| self.read(it).is_some());
        // It leaves the action, so what follows may not run.
        if matches!(&*name, "break" | "goto") {
            return self.code.ops.push(Op::GiveUp);
        }
        let makes = MAKERS.iter().any(|it| name.starts_with(it))
            || (is_reference && tokens.iter().all(|it| !matches!(it.text, "(" | "->" | ".")));
        let length = self.code.ops.len();
        if is_own
            && makes
            && self.whole(tokens).is_some()
            && !self.code.ops[length..].contains(&Op::Get(RESULT))
        {
            self.code.discarded = Some(span_of(tokens));
            return self.code.ops.truncate(length);
        }
        self.code.ops.truncate(length);
        if !assigns && !fills && !is_reference && is_harmless {
            return;
        }
        for (at, token) in tokens.iter().enumerate() {
            let beside =
                |offset: isize| tokens.get(at.wrapping_add_signed(offset)).map_or("", |it| it.text);
            let is_changed = fills
                || is_assignment(beside(1))
                || matches!(beside(1), "->" | "." | "[")
                || matches!(beside(-1), "&" | "*" | "++" | "--");
            match self.read(token) {
                Some(read) if !is_changed && read != Op::Get(RESULT) => {
                    self.code.ops.extend([read, Op::Lend])
                }
                Some(_) => return self.code.ops.push(Op::GiveUp),
                None => {}
            }
        }
    }
}

/// Up to a `;`, or to the end of the block of a loop or a `switch`.
fn simple_length(tokens: &[Token<'_>]) -> usize {
    let has_block = matches!(tokens[0].text, "for" | "while" | "switch");
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if matches!(token.text, "(" | "[" | "{") {
            at = c::closing(tokens, at).unwrap_or(tokens.len() - 1);
        }
        at += 1;
        if token.text == ";" || (has_block && token.text == "{") {
            break;
        }
    }
    at
}
