//! `pest_meta`'s pairs to a [`Grammar`], with names resolved.

use super::builtins;
use crate::grammar::{Expr, ExprKind, Grammar, Modifier, Rule, RuleId, StackOp, Times};
use automata::CharSet;
use base::words::{nearest, quoted};
use base::{Diagnostic, Span, limits};
use pest::iterators::{Pair, Pairs};
use pest_meta::parser::Rule as Meta;
use rustc_hash::FxHashMap;

/// Each suggestion looks at every rule, so a flood of undefined names gets none.
const MOST_SUGGESTIONS: usize = 50;

pub fn lower(pairs: Pairs<'_, Meta>) -> Result<Grammar, Vec<Diagnostic>> {
    let definitions: Vec<(Pair<'_, Meta>, Pair<'_, Meta>)> = pairs
        .filter(|pair| pair.as_rule() == Meta::grammar_rule)
        .filter_map(|pair| Some((child(&pair, Meta::identifier)?, pair)))
        .collect();
    let mut lowering = Lowering::default();
    if definitions.is_empty() {
        let error = Diagnostic::error(Span::at(0), "the grammar has no rules yet");
        return Err(vec![
            error.with_hint("start with one such as `word = { SOI ~ ASCII_ALPHA+ ~ EOI }`"),
        ]);
    }
    for (index, (name, _)) in definitions.iter().enumerate() {
        lowering.define(name, RuleId(index as u32));
    }
    let rules: Result<Vec<Rule>, Diagnostic> =
        definitions.iter().map(|(name, pair)| lowering.rule(name, pair)).collect();
    match rules {
        Ok(rules) if lowering.errors.is_empty() => return Ok(Grammar { rules }),
        Ok(_) => {}
        Err(error) => lowering.errors.push(error),
    }
    Err(lowering.errors)
}

fn span_of(pair: &Pair<'_, Meta>) -> Span {
    (pair.as_span().start()..pair.as_span().end()).into()
}

fn child<'a>(pair: &Pair<'a, Meta>, rule: Meta) -> Option<Pair<'a, Meta>> {
    pair.clone().into_inner().find(|inner| inner.as_rule() == rule)
}

fn labels(rule: &Pair<'_, Meta>) -> Vec<(String, Span)> {
    let parts =
        Vec::from_iter(child(rule, Meta::expression).into_iter().flat_map(Pair::into_inner));
    let label = |alternative: &[Pair<'_, Meta>]| {
        let [term] = alternative else { return None };
        let tag = child(term, Meta::tag_id)?;
        Some((tag.as_str().trim_start_matches('#').to_owned(), span_of(term)))
    };
    parts.split(|part| part.as_rule() == Meta::choice_operator).filter_map(label).collect()
}

#[derive(Default)]
struct Lowering<'a> {
    ids: FxHashMap<&'a str, RuleId>,
    /// Errors after which reading goes on. One that is returned stops it.
    errors: Vec<Diagnostic>,
}

impl<'a> Lowering<'a> {
    fn define(&mut self, name: &Pair<'a, Meta>, id: RuleId) {
        let (span, name) = (span_of(name), name.as_str());
        if builtins::RESERVED.contains(&name) {
            let error = Diagnostic::error(span, format!("`{name}` is one of pest's own names"));
            self.errors.push(error.with_hint("give this rule another name"));
        } else if self.ids.insert(name, id).is_some() {
            let error = Diagnostic::error(span, format!("`{name}` is already defined"));
            self.errors.push(
                error.with_hint("a pest rule is written once, with `|` between its alternatives"),
            );
        }
    }

    fn rule(&mut self, name: &Pair<'a, Meta>, pair: &Pair<'a, Meta>) -> Result<Rule, Diagnostic> {
        let modifier = pair.clone().into_inner().find_map(|part| match part.as_rule() {
            Meta::silent_modifier => Some(Modifier::Silent),
            Meta::atomic_modifier => Some(Modifier::Atomic),
            Meta::compound_atomic_modifier => Some(Modifier::CompoundAtomic),
            Meta::non_atomic_modifier => Some(Modifier::NonAtomic),
            _ => None,
        });
        let mut body = self.enclosed(pair, 0)?;
        turn_lists(&mut body);
        Ok(Rule {
            name: name.as_str().to_owned(),
            name_span: span_of(name),
            span: span_of(pair),
            modifier: modifier.unwrap_or(Modifier::Normal),
            body,
            labels: labels(pair),
        })
    }

    /// The expression between the brackets of a rule, a term or a `PUSH`.
    fn enclosed(&mut self, outer: &Pair<'a, Meta>, depth: usize) -> Result<Expr, Diagnostic> {
        let mut alternatives: Vec<Vec<Expr>> = vec![Vec::new()];
        for part in child(outer, Meta::expression).into_iter().flat_map(Pair::into_inner) {
            match (part.as_rule(), alternatives.last_mut()) {
                (Meta::choice_operator, Some(sequence)) if !sequence.is_empty() => {
                    alternatives.push(Vec::new())
                }
                (Meta::term, Some(sequence)) => match self.term(&part, depth)? {
                    Expr { kind: ExprKind::Sequence(inner), .. } => sequence.extend(inner),
                    term => sequence.push(term),
                },
                _ => {}
            }
        }
        let sequences = alternatives.into_iter().map(|parts| joined(parts, ExprKind::Sequence));
        Ok(joined(sequences.collect(), ExprKind::Choice))
    }

    fn term(&mut self, term: &Pair<'a, Meta>, depth: usize) -> Result<Expr, Diagnostic> {
        let is_prefix = |part: &Pair<'_, Meta>| {
            matches!(
                part.as_rule(),
                Meta::positive_predicate_operator | Meta::negative_predicate_operator
            )
        };
        // A `#tag =` names a pair for Rust code, and changes nothing in the parse.
        let is_tag = |part: &Pair<'_, Meta>| {
            matches!(part.as_rule(), Meta::tag_id | Meta::assignment_operator)
        };
        let parts: Vec<Pair<'a, Meta>> = term.clone().into_inner().skip_while(is_tag).collect();
        let (prefixes, rest) =
            parts.split_at(parts.iter().take_while(|part| is_prefix(part)).count());
        let (operand, postfixes) =
            rest.split_at(if rest[0].as_rule() == Meta::opening_paren { 3 } else { 1 });
        let depth = depth + (prefixes.len() + postfixes.len()).max(1);
        if depth > limits::GRAMMAR_NESTING + 1 {
            return Err(super::too_deep(span_of(&parts[0])));
        }

        let mut expr = match operand {
            [open, _, close] => {
                Expr { span: span_of(open).join(span_of(close)), ..self.enclosed(term, depth)? }
            }
            _ => Expr { kind: self.terminal(&operand[0], depth)?, span: span_of(&operand[0]) },
        };
        for postfix in postfixes {
            expr = Expr {
                span: expr.span.join(span_of(postfix)),
                kind: ExprKind::Repeat(Box::new(expr), times(postfix)?),
            };
        }
        for prefix in prefixes.iter().rev() {
            let predicate =
                if prefix.as_str() == "&" { ExprKind::Ahead } else { ExprKind::NotAhead };
            expr = Expr { span: expr.span.join(span_of(prefix)), kind: predicate(Box::new(expr)) };
        }
        Ok(expr)
    }

    fn terminal(&mut self, pair: &Pair<'a, Meta>, depth: usize) -> Result<ExprKind, Diagnostic> {
        let is_content =
            |part: &Pair<'_, Meta>| matches!(part.as_rule(), Meta::inner_str | Meta::inner_chr);
        let contents =
            || pair.clone().into_inner().flatten().filter(is_content).map(|part| unescape(&part));
        let text = || contents().collect::<Result<String, Diagnostic>>();
        Ok(match pair.as_rule() {
            Meta::string => ExprKind::Text(text()?),
            Meta::insensitive_string => ExprKind::AnyCase(text()?),
            Meta::_push_literal => ExprKind::Stack(StackOp::PushLiteral(text()?)),
            Meta::_push => ExprKind::Push(Box::new(self.enclosed(pair, depth)?)),
            Meta::range => {
                let ends = text()?;
                let written: Vec<&str> =
                    pair.clone().into_inner().map(|part| part.as_str()).collect();
                let range = ends.chars().next().zip(ends.chars().last());
                ExprKind::Class { name: written.concat(), set: CharSet::from_ranges(range) }
            }
            Meta::peek_slice => {
                let (start, end) = numbers_around(pair, Meta::range_operator)?;
                ExprKind::Stack(StackOp::PeekSlice(start.unwrap_or(0), end))
            }
            _ => self.name(pair),
        })
    }

    fn name(&mut self, pair: &Pair<'a, Meta>) -> ExprKind {
        let (name, span) = (pair.as_str(), span_of(pair));
        if let Some(kind) =
            self.ids.get(name).map(|&id| ExprKind::Call(id)).or_else(|| builtins::find(name))
        {
            return kind;
        }
        let error = Diagnostic::error(
            span,
            format!("`{name}` is used here, but no rule says what it stands for"),
        );
        let known =
            builtins::common_names().map(|name| name as &str).chain(self.ids.keys().copied());
        let suggestion =
            (self.errors.len() < MOST_SUGGESTIONS).then(|| nearest(name, known)).flatten();
        self.errors.push(match suggestion {
            Some(meant) => error.with_hint(format!("did you mean `{meant}`?")).with_fix(
                format!("Change to `{meant}`"),
                span,
                meant,
            ),
            None => error.with_hint(format!(
                "add a rule `{name} = {{ … }}`, or write `\"{name}\"` to match the word itself"
            )),
        });
        ExprKind::Text(name.to_owned())
    }
}

/// Several parts as one expression of the given kind, or the only part itself.
fn joined(mut parts: Vec<Expr>, kind: fn(Vec<Expr>) -> ExprKind) -> Expr {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    Expr {
        span: parts.iter().map(|part| part.span).reduce(Span::join).unwrap_or_default(),
        kind: kind(parts),
    }
}

/// pest reads `(a ~ b)* ~ a` at the end of a sequence as `a ~ (b ~ a)*`. That changes what it
/// matches, since the second form also succeeds on `ab`.
fn turn_lists(expr: &mut Expr) {
    expr.parts_mut().iter_mut().for_each(turn_lists);
    if let ExprKind::Sequence(parts) = &mut expr.kind
        && let [.., repeat, last] = parts.as_mut_slice()
        && let ExprKind::Repeat(round, Times::ZeroOrMore | Times::Counted { min: 0, max: None }) =
            &mut repeat.kind
        && let ExprKind::Sequence(round) = &mut round.kind
        && round[0] == *last
    {
        round.rotate_left(1);
        std::mem::swap(repeat, last);
    }
}

fn times(postfix: &Pair<'_, Meta>) -> Result<Times, Diagnostic> {
    let (min, max) = match postfix.as_rule() {
        Meta::optional_operator => return Ok(Times::Optional),
        Meta::repeat_operator => return Ok(Times::ZeroOrMore),
        Meta::repeat_once_operator => return Ok(Times::OneOrMore),
        Meta::repeat_exact => {
            numbers_around::<u32>(postfix, Meta::comma).map(|(count, _)| (count, count))?
        }
        _ => numbers_around(postfix, Meta::comma)?,
    };
    if max == Some(0) {
        return Err(Diagnostic::error(span_of(postfix), "pest cannot repeat something 0 times")
            .with_hint("leave this part out"));
    }
    Ok(Times::Counted { min: min.unwrap_or(0).min(max.unwrap_or(u32::MAX)), max })
}

/// The numbers before and after the separator in `{2,5}` or `[1..-1]`.
fn numbers_around<T: std::str::FromStr>(
    pair: &Pair<'_, Meta>,
    separator: Meta,
) -> Result<(Option<T>, Option<T>), Diagnostic> {
    let (mut numbers, mut is_after) = ((None, None), false);
    for part in pair.clone().into_inner() {
        is_after |= part.as_rule() == separator;
        if matches!(part.as_rule(), Meta::number | Meta::integer) {
            let number = part
                .as_str()
                .parse()
                .map_err(|_| Diagnostic::error(span_of(&part), "this number is too large"))?;
            *(if is_after { &mut numbers.1 } else { &mut numbers.0 }) = Some(number);
        }
    }
    Ok(numbers)
}

/// The text between a pair of quotes. pest's parser has checked the form of each escape.
fn unescape(content: &Pair<'_, Meta>) -> Result<String, Diagnostic> {
    // A line break inside quotes must mean the same however the file was saved.
    let written = content.as_str().replace("\r\n", "\n");
    let mut chars = written.chars();
    let mut text = String::new();
    let coded = |digits: String| {
        u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32).ok_or_else(|| {
            Diagnostic::error(
                span_of(content),
                format!("{} is not the code of a character", quoted(&digits)),
            )
            .with_hint("codes run up to 10FFFF, leaving out D800 to DFFF")
        })
    };
    while let Some(c) = chars.next() {
        text.push(match (c == '\\').then(|| chars.next()).flatten() {
            None => c,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some('x') => coded(chars.by_ref().take(2).collect())?,
            Some('u') => coded(chars.by_ref().skip(1).take_while(|&digit| digit != '}').collect())?,
            Some(itself) => itself,
        });
    }
    Ok(text)
}
