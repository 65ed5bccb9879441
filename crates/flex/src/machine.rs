//! All of a scanner's DFAs in one table over bytes.

use automata::{Dfa, Pattern, State};
use rustc_hash::{FxHashMap, FxHashSet};

/// The state that has no moves. Any other is the place of its row.
const STUCK: u32 = 0;

/// Failures are remembered only at offsets that are multiples of this.
const CHECKPOINT: usize = 32;

#[derive(Clone, Debug)]
pub struct Machine {
    /// For each byte, its place in a row.
    columns: Box<[u32; 256]>,
    /// A row is 1 + the rule that the state accepts, or 0, and then its moves.
    cells: Vec<u32>,
    /// The start of each DFA.
    pub starts: Vec<u32>,
}

/// The states that are known to lead to no match from some offset. With them, backing up stays
/// linear (Reps, "Maximal-munch tokenization in linear time", 1998).
#[derive(Default)]
pub struct Failures {
    known: FxHashSet<(u32, u32)>,
    /// No offset in `known` is past this.
    horizon: usize,
}

pub struct Match {
    pub rule: Option<u32>,
    pub end: usize,
    /// How far the scanner read to find it.
    pub read_to: usize,
}

impl Machine {
    /// Each DFA comes with the rule of each of its patterns. `None` if there are too many cells.
    pub fn new(dfas: &[(Dfa, Vec<u32>)], most_cells: usize) -> Option<Machine> {
        let (mut numbers, mut examples) = (FxHashMap::default(), Vec::new());
        let columns = Box::new(std::array::from_fn(|byte| {
            let c = char::from(byte as u8);
            let classes = Vec::from_iter(dfas.iter().map(|(dfa, _)| dfa.alphabet().class_of(c)));
            *numbers.entry(classes).or_insert_with_key(|classes| {
                examples.push(classes.clone());
                examples.len() as u32
            })
        }));
        let width = 1 + examples.len();
        if width * dfas.iter().map(|(dfa, _)| dfa.state_count()).sum::<usize>() > most_cells {
            return None;
        }
        let (mut cells, mut starts) = (vec![STUCK; width], Vec::new());
        for (index, (dfa, rules)) in dfas.iter().enumerate() {
            let start = cells.len();
            starts.push(start as u32);
            let place = |state: State| (start + state.index() * width) as u32;
            for state in dfa.states() {
                cells.push(dfa.accepts(state).map_or(0, |Pattern(at)| 1 + rules[at as usize]));
                let row = dfa.row(state);
                cells.extend(examples.iter().map(|it| row[it[index]].map_or(STUCK, place)));
            }
        }
        Some(Machine { columns, cells, starts })
    }

    #[inline(always)]
    fn next(&self, state: u32, byte: u8) -> u32 {
        self.cells[(state + self.columns[usize::from(byte)]) as usize]
    }

    #[inline(always)]
    fn accepts(&self, state: u32) -> Option<u32> {
        self.cells[state as usize].checked_sub(1)
    }

    /// The longest match at `from` that is not empty.
    #[inline(always)]
    pub fn longest(&self, start: u32, text: &[u8], from: usize, failures: &mut Failures) -> Match {
        // Most tokens end where the automaton gets stuck, and need no note of earlier matches.
        if from >= failures.horizon {
            let (mut state, mut end) = (start, from);
            while let Some(&byte) = text.get(end) {
                let next = self.next(state, byte);
                if next == STUCK {
                    break;
                }
                (state, end) = (next, end + 1);
            }
            if let rule @ Some(_) = self.accepts(state).filter(|_| end > from) {
                return Match { rule, end, read_to: end };
            }
        }
        self.longest_backing_up(start, text, from, failures)
    }

    #[cold]
    pub fn longest_backing_up(
        &self,
        start: u32,
        text: &[u8],
        from: usize,
        failures: &mut Failures,
    ) -> Match {
        let (mut state, mut passed) = (start, Vec::new());
        let mut best = Match { rule: None, end: from, read_to: from };
        for (&byte, end) in text[from..].iter().zip(from + 1..) {
            state = self.next(state, byte);
            if state == STUCK {
                break;
            }
            best.read_to = end;
            if let rule @ Some(_) = self.accepts(state) {
                (best.rule, best.end) = (rule, end);
                passed.clear();
            } else if end % CHECKPOINT == 0 {
                if failures.known.contains(&(state, end as u32)) {
                    break;
                }
                passed.push((state, end as u32));
            }
        }
        if let Some(&(_, last)) = passed.last() {
            failures.horizon = failures.horizon.max(last as usize);
            failures.known.extend(passed);
        }
        best
    }
}
