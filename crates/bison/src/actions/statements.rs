//! Compiles the statements of an action.

use super::expressions::take;
use super::references::Reference;
use super::{CType, Code, Op, RESULT, Surroundings, Value, Variable};
use base::{Span, limits};
use flex::c::{self, Kind, Token};

/// Words that start a statement which is no plain assignment, or whose variable outlives the action.
const NO_TYPES: [&str; 11] = [
    "for", "while", "do", "switch", "else", "return", "goto", "delete", "throw", "static", "extern",
];

pub struct Compiler<'a> {
    pub code: Code,
    text: &'a str,
    references: &'a [Reference],
    pub surroundings: &'a Surroundings<'a>,
    /// After `$$`.
    locals: Vec<(&'a str, CType)>,
    pub depth: usize,
    /// Whether what is being compiled may not run.
    pub is_guarded: bool,
}

pub fn compile<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    references: &'a [Reference],
    surroundings: &'a Surroundings<'a>,
) -> Code {
    let (code, locals) = (Code::default(), Vec::new());
    let mut compiler =
        Compiler { code, text, references, surroundings, locals, depth: 0, is_guarded: false };
    compiler.block(tokens);
    compiler.code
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

    /// The type that `token` names, if it is like `$<type>1`.
    pub fn member(&self, token: &Token<'_>) -> Option<CType> {
        let at = self.references.binary_search_by_key(&token.span, |it| it.span).ok()?;
        Some(self.surroundings.type_of(Some(self.references[at].tag?.of(self.text).trim())))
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
        if let Op::Jump(target) | Op::JumpUnless(target) | Op::Settle(_, target) =
            &mut self.code.ops[jump]
        {
            *target = here;
        }
    }

    fn block(&mut self, mut tokens: &[Token<'a>]) {
        let outer = self.locals.len();
        while !tokens.is_empty() {
            self.statement(&mut tokens);
        }
        self.locals[outer..].iter_mut().for_each(|local| local.0 = "");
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
                let own = rest.split_off(..c::statement_end(all, 0))?;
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
        let (to_else, steering) = (self.jump(Op::JumpUnless), self.code.steering);
        let was_guarded = std::mem::replace(&mut self.is_guarded, true);
        self.statement(rest);
        let to_end = self.jump(Op::Jump);
        self.land(to_else);
        if take(rest, "else") {
            self.statement(rest);
        }
        self.land(to_end);
        self.is_guarded = was_guarded || self.code.steering != steering;
        // One that sets nothing is skipped, unless it steers by values that may be known.
        let (condition, branches) = self.code.ops[start..].split_at(to_else - start);
        let is_open =
            |op: &Op| matches!(op, Op::Call(..) | Op::Push(Value::Unknown(_) | Value::Constant(_)));
        let steers = branches.iter().any(|op| matches!(op, Op::Steer(_)));
        let sets = branches.iter().any(|op| matches!(op, Op::Set(..) | Op::Store(..) | Op::GiveUp));
        if !sets && (!steers || condition.iter().any(is_open)) {
            self.code.ops.truncate(start);
            self.code.skipped.truncate(skipped);
            self.skip(&all[..all.len() - rest.len()]);
        }
        Some(())
    }

    /// An assignment or a declaration.
    fn simple(&mut self, tokens: &[Token<'a>]) -> Option<()> {
        match tokens {
            [] => return Some(()),
            [Token { text: "yyerrok", .. }] if !self.is_guarded => {
                self.code.control.ends_recovery = true;
                return Some(());
            }
            [Token { text: "yyclearin", span, .. }] if !self.is_guarded => {
                self.code.control.clears_lookahead = Some(*span);
                return Some(());
            }
            [first, ..] if NO_TYPES.contains(&first.text) => return None,
            _ if c::split(tokens, ",").len() > 1 => return None,
            _ => {}
        }
        let parts = c::split(tokens, "=");
        let (value, targets) = parts.split_last()?;
        if targets.is_empty() {
            return self.declare(value).map(|_| ());
        }
        let is_own = value.iter().any(|it| self.read(it).is_some());
        self.whole(value)?;
        for target in targets.iter().rev() {
            let is_outside = |it: &Token<'_>| self.read(it).is_none() && !self.is_special(it);
            let (is_outside, first) = (target.iter().all(is_outside), target.first()?);
            let is_declared =
                target.get(1).is_some_and(|it| it.kind == Kind::Name || it.text == "&");
            if let Some((variable, of_type)) = self.variable(target) {
                self.code.ops.push(Op::Set(variable, of_type));
            } else if is_own && is_outside && !(is_declared && first.kind == Kind::Name) {
                let name = target.iter().find(|it| it.kind == Kind::Name)?.text;
                let of_type = self.surroundings.variable_type(name).filter(|_| target.len() == 1);
                self.code.ops.extend(self.surroundings.is_exposed(name).then_some(Op::Expose));
                self.code.ops.push(Op::Store(span_of(target), of_type.unwrap_or_default()));
            } else {
                return None;
            }
        }
        Some(())
    }

    fn variable(&mut self, target: &[Token<'a>]) -> Option<(Variable, CType)> {
        match (target, self.read(target.first()?)) {
            ([name], Some(Op::Get(RESULT))) => {
                Some((RESULT, self.member(name).unwrap_or_default()))
            }
            ([_], Some(Op::Get(local))) => Some((local, self.locals[local - 1].1)),
            _ => self.declare(target),
        }
    }

    /// A type and a name.
    fn declare(&mut self, tokens: &[Token<'a>]) -> Option<(Variable, CType)> {
        let (name, words) = tokens.split_last().filter(|it| it.0.kind == Kind::Name)?;
        let is_type = |it: &Token<'_>| {
            (it.kind == Kind::Name && self.read(it).is_none() && !self.is_special(it))
                || matches!(it.text, "*" | "::" | "<" | ">")
        };
        let is_declaration = words.first()?.kind == Kind::Name
            && words.iter().all(is_type)
            && words.last()?.text != "::"
            && !name.text.starts_with(['$', '@']);
        let of_type = is_declaration.then(|| self.surroundings.named_type(words))?;
        self.locals.push((name.text, of_type));
        Some((self.locals.len(), of_type))
    }
}
