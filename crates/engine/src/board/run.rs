//! A text on its way through an automaton or a scanner, at one step.

use super::Light;
use automata::pseudocode::Moment;
use automata::wording::{STEPS_LEFT_OUT, run_step, scan_step};
use automata::{Automaton, Log, NamedDfa, RunStep, ScanStep, State, TooLarge, simulate};
use base::{Span, limits};
use protocol::Steps;

/// A step of a run, in terms that every automaton of the same language can follow.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    pub steps: Steps,
    pub sentence: String,
    /// What has been given to the automaton since its start, and the step of that run.
    text: &'a str,
    step: usize,
    /// In the whole text: the character that is read, or the token that is found.
    pub read: Option<Span>,
    /// The lines of the driver's pseudocode that this step runs.
    pub lines: &'static [usize],
    /// The driver's variables after it.
    pub variables: Vec<(&'static str, Value<'a>)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    State(Option<State>),
    Class(Option<usize>),
    Text(&'a str),
    Missing(&'static str),
}

/// The steps of a run. If they are too many, the last that are kept are followed by the verdict.
fn steps_of(automaton: &dyn Automaton, text: &str) -> Result<Log<RunStep>, TooLarge> {
    let mut log = Log::on();
    let verdict = simulate(automaton, text, &mut log)?;
    log.steps.extend(log.is_cut.then_some(RunStep::End(verdict)));
    Ok(log)
}

impl<'a> Run<'a> {
    /// A step past the last is the last.
    pub fn of_string(
        automaton: &dyn Automaton,
        text: &'a str,
        step: usize,
    ) -> Result<Self, TooLarge> {
        let log = steps_of(automaton, text)?;
        let last = log.steps.len() - 1;
        let (number, step) = (step.min(last), &log.steps[step.min(last)]);
        let (read, taken) = match *step {
            RunStep::Start { .. } => (None, 0),
            RunStep::Read { offset, read, ref to, .. } => {
                let end = offset + read.len_utf8();
                (Some(offset..end), if to.is_empty() { offset } else { end })
            }
            RunStep::End(automata::Verdict::NoMove { offset, read, .. }) => {
                (Some(offset..offset + read.len_utf8()), offset)
            }
            RunStep::End(_) => (None, text.len()),
        };
        let is_stuck = read.as_ref().is_some_and(|read| read.start == taken);
        let next = text[taken..].chars().next().map(|c| &text[taken..taken + c.len_utf8()]);
        let class = read.clone().and_then(|read| text[read].chars().next());
        let mut variables =
            vec![("state", Value::State(step.states().first().copied().filter(|_| !is_stuck)))];
        variables.extend(class.map(|c| ("class", Value::Class(automaton.column_of(c)))));
        variables.push(("token_value", Value::Text(&text[..taken])));
        variables.push(("char", next.map_or(Value::Missing("the end"), Value::Text)));
        Ok(Run {
            steps: Steps { step: number as u32, last: last as u32 },
            sentence: run_step(automaton, text, step),
            text,
            step: if number == last { usize::MAX } else { number },
            read: read.map(Span::from),
            lines: step.lines(),
            variables,
        })
    }

    /// As the lecture's driver runs it, which stops in any state that leads to no final one.
    pub fn of_driver(
        dfa: &NamedDfa,
        is_dead: impl Fn(State) -> bool,
        text: &'a str,
        step: usize,
    ) -> Result<Self, TooLarge> {
        let fatal = dfa.dfa.run(text).enumerate().find(|(_, step)| step.to.is_some_and(&is_dead));
        let Some((before, fatal)) = fatal.filter(|fatal| fatal.0 + 1 < limits::LOGGED_STEPS) else {
            return Run::of_string(dfa, text, step);
        };
        let mut run = Run::of_string(dfa, text, step.min(before + 1))?;
        run.steps.last = before as u32 + 1;
        if step > before {
            run.sentence += " That is an error state, from which no final state can be reached, so the string is rejected.";
            run.lines = Moment::NoMove.recognizer_lines();
            run.variables.truncate(2);
            run.variables.push(("token_value", Value::Text(&text[..fatal.offset])));
            run.variables.push(("char", Value::Text(&text[fatal.offset..fatal.end()])));
        }
        Ok(run)
    }

    /// `log` is that of scanning `text`, and is not empty.
    pub fn of_scan(scanner: &NamedDfa, text: &'a str, log: &Log<ScanStep>, step: usize) -> Self {
        let last = log.steps.len() - usize::from(!log.is_cut);
        let mut run = Run {
            steps: Steps { step: step.min(last) as u32, last: last as u32 },
            sentence: STEPS_LEFT_OUT.to_owned(),
            text: "",
            step: 0,
            read: None,
            lines: &[],
            variables: Vec::new(),
        };
        let Some(step) = log.steps.get(step.min(last)) else { return run };
        (run.sentence, run.lines) = (scan_step(scanner, text, step), step.lines());
        let longest = |span: Option<Span>| {
            ("longest", span.map_or(Value::Missing("none"), |span| Value::Text(span.of(text))))
        };
        match *step {
            ScanStep::Begin { .. } => {
                run.variables = vec![("state", Value::State(Some(State::START))), longest(None)];
            }
            ScanStep::Read { start, step, longest: best } => {
                run.text = &text[start..step.end()];
                (run.step, run.read) =
                    (run.text.chars().count(), Some((step.offset..step.end()).into()));
                run.variables = vec![
                    ("char", Value::Text(&text[step.offset..step.end()])),
                    ("class", Value::Class(scanner.column_of(step.read))),
                    ("state", Value::State(step.to)),
                    longest(best.map(|it| it.span)),
                ];
            }
            ScanStep::Emit { lexeme, .. } => {
                let is_token = matches!(lexeme.kind, automata::LexemeKind::Token(_));
                let token = Some(lexeme.span).filter(|_| is_token);
                (run.text, run.step) = token.map_or(("", 0), |span| (span.of(text), usize::MAX));
                (run.read, run.variables) = (Some(lexeme.span), vec![longest(token)]);
            }
        }
        run
    }

    /// Where this step is in any automaton of the same language.
    pub fn light(&self, automaton: &dyn Automaton) -> Light {
        let Ok(Log { steps, .. }) = steps_of(automaton, self.text) else { return Light::default() };
        let step = match &steps[..] {
            // A rejection is best shown by the move that is missing.
            [.., missing, RunStep::End(automata::Verdict::NoMove { .. })]
                if self.step >= steps.len() - 1 && missing.states().is_empty() =>
            {
                missing
            }
            _ => &steps[self.step.min(steps.len() - 1)],
        };
        match step {
            RunStep::End(automata::Verdict::Accepted(state)) => {
                // An NFA is in other states as well.
                let marked = steps[steps.len() - 2].states().iter().copied().collect();
                let is_whole = steps.len() == self.text.chars().count() + 2;
                Light {
                    marked: if is_whole { marked } else { Default::default() },
                    ..Light::of_states([*state])
                }
            }
            _ => Light::of_run(automaton, step),
        }
    }
}
