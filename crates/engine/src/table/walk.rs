//! A token's way through an automaton.

use super::sentence;
use crate::reading::Reading;
use automata::{NamedDfa, State, Step};
use base::OrderBy;
use base::syntax::{Category, Token};
use base::words::visible;
use protocol::{TableRequest, WalkView};

/// How many characters of the token the stepper shows.
const TAPE: usize = 14;

pub struct Walk<'a> {
    pub automaton: &'a NamedDfa,
    /// What the automaton is given: the token, or for a scanner all the source from there on.
    pub input: &'a str,
    /// The token's text, and its kind unless no rule matched it.
    pub text: &'a str,
    pub kind: Option<&'a str>,
    pub is_scanner: bool,
    pub last_step: usize,
    start: usize,
}

impl<'a> Walk<'a> {
    pub fn new(
        automaton: &'a NamedDfa,
        reading: &'a Reading,
        token: Token,
        is_scanner: bool,
    ) -> Self {
        let (start, mut text) = (token.span.start as usize, token.span.of(&reading.source));
        let symbol = reading.symbol(&token);
        // One token of whitespace is a run of matches, of which the first will do.
        if symbol.category() == Some(Category::Space)
            && let (Some((length, _)), _) = automaton.dfa.longest_match(text)
        {
            text = &text[..length];
        }
        let input = if is_scanner { &reading.source[start..] } else { text };
        let kind = (symbol.category() != Some(Category::Unknown)).then_some(symbol.name.as_str());
        let last_step = automaton.dfa.run(input).count();
        Walk { automaton, input, text, kind, is_scanner, last_step, start }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.automaton.dfa.run(self.input)
    }

    /// The chosen step; or that which reads the character before a caret inside the token; or the last.
    pub fn step(&self, wanted: TableRequest, caret: Option<u32>) -> usize {
        if let Some(step) = wanted.step {
            return step as usize;
        }
        let offset = caret.and_then(|caret| (caret as usize).checked_sub(self.start));
        match offset.filter(|&offset| offset < self.text.len()) {
            Some(offset) => self.steps().take_while(|step| step.offset < offset).count().max(1),
            None => self.last_step,
        }
    }

    pub fn view(&self, number: usize) -> WalkView {
        let number = number.min(self.last_step);
        let step = number.checked_sub(1).and_then(|index| self.steps().nth(index));
        let skipped = number.saturating_sub(TAPE / 2).min(self.last_step.saturating_sub(TAPE));
        let shown = |step: Step| match step.read {
            ' ' => "␣".to_owned(),
            c => visible(c.encode_utf8(&mut [0; 4])),
        };
        WalkView {
            step: number as u32,
            last_step: self.last_step as u32,
            tape: self.steps().skip(skipped).take(TAPE).map(shown).collect(),
            tape_step: skipped as u32 + 1,
            cell: step.map(|step| (step.from.0, step.class as u32)),
            state: step.map_or(Some(State::START), |step| step.to).map(|state| state.0),
            sentence: sentence::of_step(self, step, number == self.last_step),
        }
    }

    /// The states on the way, those nearest to a step first.
    pub fn states_near(&self, number: usize) -> Vec<State> {
        let number = number.min(self.last_step);
        let mut distances = vec![usize::MAX; self.automaton.dfa.state_count()];
        let reached = [State::START].into_iter().chain(self.steps().filter_map(|step| step.to));
        for (after, state) in reached.enumerate() {
            // A step lies between the state before it and the state after it.
            let distance = &mut distances[state.index()];
            *distance = (2 * after + 1).abs_diff(2 * number).min(*distance);
        }
        let mut states: Vec<State> =
            self.automaton.dfa.states().filter(|it| distances[it.index()] != usize::MAX).collect();
        states.order_by(|state| distances[state.index()]);
        states
    }
}
