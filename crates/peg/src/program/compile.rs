//! Expressions to instructions. Where whitespace is skipped, and which rules make pairs, follows `pest_vm`.

use super::first::{ByteSet, Firsts};
use super::samples::Samples;
use super::symbols::Symbols;
use super::token_kinds::named_comments;
use super::{Call, Class, Instr, Matcher, NO_GUARD, Op, Origin, Pc, Program};
use crate::grammar::{Expr, ExprKind, Grammar, Modifier, RuleId, StackOp, Times};
use automata::CharSet;
use base::syntax::SiteId;
use rustc_hash::FxHashMap;

/// The program, and what each of its instructions stands for.
pub fn compile(grammar: &Grammar, start: RuleId) -> (Program, Vec<Origin>) {
    let firsts = Firsts::new(grammar);
    let symbols = Symbols::new(grammar, start, &Samples::new(grammar, &firsts));
    let token_kinds = symbols.token_kinds(start);
    let trivia: Vec<RuleId> =
        ["WHITESPACE", "COMMENT"].iter().filter_map(|name| grammar.find(name)).collect();
    let (spaces, other_trivia) = firsts.spaces(grammar, grammar.find("WHITESPACE"));
    let mut compiler =
        Compiler { grammar, firsts: &firsts, symbols, trivia, out: Output::default() };
    compiler.out.guards.push(ByteSet::default());

    let top = Mode { atomicity: Atomicity::NonAtomic, is_muted: false };
    let start_name = grammar[start].name_span;
    let start = compiler.call_rule(start, compiler.symbols.start_token, top);
    compiler.mark(start, Origin::Part(start_name));
    let token_calls =
        token_kinds.iter().map(|kind| compiler.call_expr(&kind.pattern, INSIDE_TRIVIA)).collect();
    compiler.routines();

    let Compiler { symbols, out, .. } = compiler;
    let Output { code, calls, texts, classes, stack_ops, guards, has_gaps, origins, .. } = out;
    let Symbols { vocabulary, samples, fixed: sites, .. } = symbols;
    let program = Program {
        code,
        calls,
        texts,
        classes,
        stack_ops,
        guards,
        start,
        token_kinds,
        token_calls,
        spaces,
        other_trivia,
        vocabulary,
        samples,
        sites,
        has_gaps,
    };
    (program, origins)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Atomicity {
    NonAtomic,
    Compound,
    Atomic,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mode {
    atomicity: Atomicity,
    /// Whether failures are nobody's mistake: in trivia, and under `!`.
    is_muted: bool,
}

const INSIDE_TRIVIA: Mode = Mode { atomicity: Atomicity::Atomic, is_muted: true };

#[derive(Default)]
struct Output<'a> {
    code: Vec<Op>,
    origins: Vec<Origin>,
    calls: Vec<Call>,
    texts: Vec<String>,
    classes: Vec<Class>,
    stack_ops: Vec<StackOp>,
    guards: Vec<ByteSet>,
    has_gaps: bool,
    /// What each of `calls` runs. `None` is the skipping of trivia.
    callees: Vec<(Option<&'a Expr>, Mode)>,
}

struct Compiler<'a> {
    grammar: &'a Grammar,
    firsts: &'a Firsts,
    symbols: Symbols<'a>,
    trivia: Vec<RuleId>,
    out: Output<'a>,
}

fn pushed<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}

impl<'a> Compiler<'a> {
    /// Compiles what is called, until no call lacks its target.
    fn routines(&mut self) {
        let mut compiled: FxHashMap<(Option<*const Expr>, Mode), Pc> = FxHashMap::default();
        let mut next = 0;
        while let Some(&(body, mode)) = self.out.callees.get(next) {
            self.out.calls[next].target =
                *compiled.entry((body.map(std::ptr::from_ref), mode)).or_insert_with(|| {
                    let target = self.here();
                    match body {
                        Some(body) => self.expr(body, mode),
                        None => self.all_trivia(mode),
                    }
                    self.emit(Instr::Return, mode);
                    target
                });
            next += 1;
        }
    }

    fn here(&self) -> Pc {
        self.out.code.len() as Pc
    }

    fn emit(&mut self, instr: Instr, mode: Mode) -> Pc {
        let is_blamed = !mode.is_muted && mode.atomicity != Atomicity::Atomic;
        self.out.origins.push(Origin::Machinery);
        pushed(
            &mut self.out.code,
            Op { instr, is_blamed, is_spaced: mode.atomicity == Atomicity::NonAtomic },
        )
    }

    fn mark(&mut self, pc: Pc, origin: Origin) {
        self.out.origins[pc as usize] = origin;
    }

    /// Makes the jump at `pc` land on the next instruction.
    fn land(&mut self, pc: Pc) {
        let here = self.here();
        if let Instr::Choice { otherwise: target, .. }
        | Instr::Commit { to: target }
        | Instr::Jump { to: target }
        | Instr::Ahead { after: target }
        | Instr::NotAhead { after: target, .. }
        | Instr::Skip { done: target } = &mut self.out.code[pc as usize].instr
        {
            *target = here;
        }
    }

    fn guard(&mut self, expr: &Expr, mode: Mode) -> u32 {
        self.guard_of(self.firsts.guard(expr, mode.atomicity != Atomicity::NonAtomic))
    }

    fn guard_of(&mut self, bytes: Option<ByteSet>) -> u32 {
        bytes.map_or(NO_GUARD, |bytes| pushed(&mut self.out.guards, bytes))
    }

    fn class(&mut self, set: CharSet) -> u32 {
        pushed(&mut self.out.classes, Class { ascii: ByteSet::ascii(&set), set })
    }

    /// Inside a token, an expression that reads one character becomes one test.
    fn inlined_class(&mut self, expr: &Expr, mode: Mode) -> Option<u32> {
        let is_inside_token = mode.atomicity == Atomicity::Atomic;
        is_inside_token.then(|| self.firsts.class(expr)).flatten().map(|set| self.class(set))
    }

    fn expr(&mut self, expr: &'a Expr, mode: Mode) {
        let first = self.here() as usize;
        self.instructions(expr, mode);
        let unmarked = self.out.origins[first..].iter_mut().filter(|it| **it == Origin::Machinery);
        unmarked.for_each(|origin| *origin = Origin::Part(expr.span));
    }

    fn instructions(&mut self, expr: &'a Expr, mode: Mode) {
        if let Some(class) = self.inlined_class(expr, mode) {
            self.emit(Instr::Match(Matcher::Class(class)), mode);
            return;
        }
        let matcher = match &expr.kind {
            ExprKind::Text(text) if text.len() == 1 => Matcher::Byte(text.as_bytes()[0]),
            ExprKind::Text(text) => Matcher::Text(pushed(&mut self.out.texts, text.clone())),
            ExprKind::AnyCase(text) => Matcher::AnyCase(pushed(&mut self.out.texts, text.clone())),
            ExprKind::Class { set, .. } => Matcher::Class(self.class(set.clone())),
            ExprKind::Stack(op) => Matcher::Stack(pushed(&mut self.out.stack_ops, op.clone())),
            ExprKind::Newline => Matcher::Newline,
            ExprKind::StartOfInput => Matcher::Start,
            ExprKind::EndOfInput => Matcher::End,
            ExprKind::Call(rule) => {
                let site = self.symbols.site(expr);
                return self.use_rule(*rule, site, mode);
            }
            ExprKind::Sequence(parts) => {
                return self
                    .sequence(parts.len(), mode, |this, index| this.expr(&parts[index], mode));
            }
            ExprKind::Choice(parts) => {
                return self.choice(parts, mode, |this, part| this.expr(part, mode));
            }
            ExprKind::Repeat(inner, times) => return self.repeat(inner, *times, mode),
            ExprKind::Ahead(inner) => {
                return self.enclose(Instr::Ahead { after: 0 }, inner, mode, Instr::AheadEnd, mode);
            }
            ExprKind::NotAhead(inner) => {
                let guard = self.guard(inner, mode);
                return self.enclose(
                    Instr::NotAhead { guard, after: 0 },
                    inner,
                    Mode { is_muted: true, ..mode },
                    Instr::NotAheadEnd,
                    mode,
                );
            }
            ExprKind::Push(inner) => {
                return self.enclose(Instr::PushStart, inner, mode, Instr::PushEnd, mode);
            }
        };
        let site = (mode.atomicity != Atomicity::Atomic).then(|| self.symbols.site(expr)).flatten();
        self.emit(site.map_or(Instr::Match(matcher), |site| Instr::Token(matcher, site)), mode);
    }

    fn enclose(&mut self, start: Instr, inner: &'a Expr, inner_mode: Mode, end: Instr, mode: Mode) {
        let start = self.emit(start, mode);
        self.expr(inner, inner_mode);
        self.emit(end, mode);
        self.land(start);
    }

    fn sequence(&mut self, length: usize, mode: Mode, mut part: impl FnMut(&mut Self, usize)) {
        for index in 0..length {
            if index > 0 {
                self.skip(mode);
            }
            part(self, index);
        }
    }

    fn choice(
        &mut self,
        parts: &'a [Expr],
        mode: Mode,
        mut compile: impl FnMut(&mut Self, &'a Expr),
    ) {
        let Some((last, others)) = parts.split_last() else { return };
        let mut commits = Vec::new();
        for (part, next) in others.iter().zip(&parts[1..]) {
            let guard = self.guard(part, mode);
            let choice = self.emit(Instr::Choice { guard, otherwise: 0 }, mode);
            self.mark(choice, Origin::Before(next.span));
            compile(self, part);
            commits.push(self.emit(Instr::Commit { to: 0 }, mode));
            self.land(choice);
        }
        compile(self, last);
        commits.into_iter().for_each(|commit| self.land(commit));
    }

    fn optional(&mut self, inner: &'a Expr, mode: Mode, compile: impl FnOnce(&mut Self)) {
        let guard = self.guard(inner, mode);
        let choice = self.emit(Instr::Choice { guard, otherwise: 0 }, mode);
        self.mark(choice, Origin::Optional(inner.span));
        compile(self);
        let commit = self.emit(Instr::Commit { to: 0 }, mode);
        self.land(choice);
        self.land(commit);
    }

    fn repeat(&mut self, inner: &'a Expr, times: Times, mode: Mode) {
        let inline = |this: &mut Self| this.expr(inner, mode);
        // Counted rounds share one routine, so that counts inside counts add up and do not multiply.
        let shared = |this: &mut Self| {
            this.call_expr(inner, mode);
        };
        match times {
            Times::Optional => self.optional(inner, mode, inline),
            Times::ZeroOrMore | Times::OneOrMore => {
                self.rounds(inner, times == Times::OneOrMore, mode, inline)
            }
            Times::Counted { min, max } => {
                self.sequence(max.unwrap_or(min + 1) as usize, mode, |this, round| match max {
                    _ if round < min as usize => shared(this),
                    Some(_) => this.optional(inner, mode, shared),
                    None => this.rounds(inner, false, mode, shared),
                })
            }
        }
    }

    fn rounds(
        &mut self,
        inner: &'a Expr,
        needs_one: bool,
        mode: Mode,
        compile: impl FnOnce(&mut Self),
    ) {
        if let Some(class) = self.inlined_class(inner, mode) {
            if needs_one {
                self.emit(Instr::Match(Matcher::Class(class)), mode);
            }
            self.emit(Instr::Run(class), mode);
            return;
        }
        // The plain characters of a string are read in one go, between its escapes.
        let is_inside_token = mode.atomicity == Atomicity::Atomic;
        let plain = is_inside_token.then(|| self.firsts.plain_class(inner)).flatten();
        let run = plain.map(|set| Instr::Run(self.class(set)));
        if let Some(run) = run.filter(|_| !needs_one) {
            self.emit(run, mode);
        }
        let guard = self.guard(inner, mode);
        let start = self.emit(
            if needs_one { Instr::Once } else { Instr::Choice { guard, otherwise: 0 } },
            mode,
        );
        let first_round = self.skips(mode).then(|| self.emit(Instr::Jump { to: 0 }, mode));
        let later_round = self.here();
        if let Some(first_round) = first_round {
            self.skip(mode);
            if guard != NO_GUARD {
                self.emit(Instr::Guard(guard), mode);
            }
            self.land(first_round);
        }
        compile(self);
        if let Some(run) = run {
            self.emit(run, mode);
        }
        let guard = self.guard_of(self.firsts.round_guard(inner, !self.skips(mode)));
        let again = self.emit(Instr::Loop { guard, again: later_round }, mode);
        self.mark(start, Origin::Round(inner.span));
        self.mark(again, Origin::Round(inner.span));
        self.land(start);
    }

    fn skips(&self, mode: Mode) -> bool {
        mode.atomicity == Atomicity::NonAtomic && !self.trivia.is_empty()
    }

    fn skip(&mut self, mode: Mode) {
        if self.skips(mode) {
            let muted = Mode { is_muted: true, ..mode };
            let skip = self.emit(Instr::Skip { done: 0 }, muted);
            let call = self.call(
                Call { target: 0, guard: NO_GUARD, site: None, is_token: false, rule: None },
                None,
                muted,
                muted,
            );
            self.mark(call, Origin::Trivia);
            self.land(skip);
        }
    }

    /// `(WHITESPACE | COMMENT)*`
    fn all_trivia(&mut self, mode: Mode) {
        let start = self.emit(Instr::Choice { guard: NO_GUARD, otherwise: 0 }, mode);
        let mut commit = None;
        if let [whitespace, _] = self.trivia[..] {
            let choice = self.emit(Instr::Choice { guard: NO_GUARD, otherwise: 0 }, mode);
            self.use_rule(whitespace, Some(self.symbols.implicit_site(whitespace)), mode);
            commit = Some(self.emit(Instr::Commit { to: 0 }, mode));
            self.land(choice);
        }
        let last = self.trivia[self.trivia.len() - 1];
        self.use_rule(last, Some(self.symbols.implicit_site(last)), mode);
        commit.into_iter().for_each(|commit| self.land(commit));
        let skip = self.emit(Instr::Skip { done: 0 }, mode);
        self.land(skip);
        self.emit(Instr::Loop { guard: NO_GUARD, again: start + 1 }, mode);
        self.land(start);
    }

    /// Calls a rule, with the node that pest would make of it, or for silent trivia a leaf.
    fn use_rule(&mut self, id: RuleId, site: Option<SiteId>, mode: Mode) {
        let rule = &self.grammar[id];
        let is_inside_token = mode.atomicity == Atomicity::Atomic;
        if let Some(named) = named_comments(self.grammar, id).filter(|_| !is_inside_token) {
            return self.choice(named, mode, |this, call| {
                let site = this.symbols.comment_site(call);
                let guard = this.guard(call, INSIDE_TRIVIA);
                this.call(
                    Call { target: 0, guard, site, is_token: true, rule: None },
                    Some(call),
                    INSIDE_TRIVIA,
                    mode,
                );
            });
        }
        let makes_node = match rule.modifier {
            Modifier::CompoundAtomic => true,
            _ if rule.is_trivia() => !is_inside_token,
            Modifier::NonAtomic => true,
            Modifier::Normal | Modifier::Atomic => !is_inside_token,
            Modifier::Silent => false,
        };
        self.out.has_gaps |= makes_node && is_inside_token;
        self.call_rule(id, site.filter(|_| makes_node), mode);
    }

    fn call_rule(&mut self, id: RuleId, site: Option<SiteId>, mode: Mode) -> Pc {
        let rule = &self.grammar[id];
        let atomicity = match rule.modifier {
            Modifier::CompoundAtomic => Atomicity::Compound,
            _ if rule.is_trivia() => Atomicity::Atomic,
            Modifier::Atomic => Atomicity::Atomic,
            Modifier::NonAtomic => Atomicity::NonAtomic,
            Modifier::Normal | Modifier::Silent => mode.atomicity,
        };
        let inner = Mode { atomicity, is_muted: mode.is_muted || rule.is_trivia() };
        let is_token = site.is_some() && self.symbols.is_token(id);
        let call = Call {
            target: 0,
            guard: self.guard(&rule.body, inner),
            site,
            is_token,
            rule: Some(id),
        };
        self.call(call, Some(&rule.body), inner, mode)
    }

    fn call_expr(&mut self, expr: &'a Expr, mode: Mode) -> Pc {
        let call = Call {
            target: 0,
            guard: self.guard(expr, mode),
            site: None,
            is_token: false,
            rule: None,
        };
        self.call(call, Some(expr), mode, mode)
    }

    fn call(&mut self, call: Call, body: Option<&'a Expr>, inner: Mode, outer: Mode) -> Pc {
        self.out.callees.push((body, inner));
        let call = pushed(&mut self.out.calls, call);
        self.emit(Instr::Call(call), outer)
    }
}
