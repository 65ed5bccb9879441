//! From an automaton back to an expression, by state elimination (Sipser, lemma 1.60). The state
//! that adds least to the labels goes first (Delgado and Morais, "Approximation to the smallest
//! regular expression for a given regular language", 2004).

mod export;
mod terms;

use crate::findings::reachable_and_live;
use crate::too_large::budget;
use crate::{Automaton, ExprId, Log, Regex, State, TooLarge};
use base::limits;
use std::collections::{BTreeMap, BTreeSet};
use terms::{EPSILON, NOTHING, TermId, Terms};

/// An edge that is labelled with an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<Label = ExprId> {
    pub from: State,
    pub to: State,
    pub label: Label,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EliminationStep<Label = ExprId> {
    /// A new start and a new final state are added. `dropped` are on no way between them.
    Start {
        paths: Vec<Path<Label>>,
        dropped: Vec<State>,
    },
    /// `paths` go round `state`, each in the place of any edge that joined the same two states.
    Remove {
        state: State,
        own_loop: Option<Label>,
        paths: Vec<Path<Label>>,
    },
    Done,
}

#[derive(Clone, Debug)]
pub struct Elimination {
    /// Holds the result and the labels of the steps. It has no text, so its spans are empty.
    pub regex: Regex,
    pub result: ExprId,
    pub log: Log<EliminationStep>,
    /// The two added states, which are numbered after the automaton's own.
    pub start: State,
    pub end: State,
    names: Vec<String>,
}

impl Elimination {
    pub fn of(automaton: &dyn Automaton, wants_steps: bool) -> Result<Elimination, TooLarge> {
        TooLarge::EliminationStates.if_over(automaton.state_count(), limits::ELIMINATION_STATES)?;
        let [start, end] = [0, 1].map(|more| State(automaton.state_count() as u32 + more));
        let (mut graph, mut log) = (Graph::new(automaton.state_count() + 2), Log::new(wants_steps));
        let (mut left, dropped) = graph.copy(automaton, start, end)?;
        log.push(0, || EliminationStep::Start { paths: graph.paths().collect(), dropped });
        while let Some(place) = (0..left.len()).min_by_key(|&place| graph.growth(left[place])) {
            graph.terms.work += graph.leaving.iter().map(|row| 4 * row.len() as u64).sum::<u64>();
            let step = graph.remove(left.remove(place))?;
            log.push(step.labels().count() * 50, || step);
        }
        log.push(0, || EliminationStep::Done);

        let result = graph.leaving[start.index()].get(&end).copied().unwrap_or(NOTHING);
        let wanted = log.steps.iter().flat_map(EliminationStep::labels).chain([result]);
        let (regex, ids) = export::export(&graph.terms, wanted, automaton.class_names());
        let id_of = |term: TermId| ids[term.0 as usize];
        let added = ["start", "end"].map(|name| automaton.unused_name(name));
        Ok(Elimination {
            regex,
            result: id_of(result),
            log: log.map(|step| step.relabelled(id_of)),
            start,
            end,
            names: automaton.states().map(|state| automaton.name(state)).chain(added).collect(),
        })
    }

    pub fn name(&self, state: State) -> &str {
        &self.names[state.index()]
    }

    /// The states and edges that are left once the step at `index` is done.
    pub fn graph_at(&self, index: usize) -> (Vec<State>, Vec<Path>) {
        let mut states: BTreeSet<State> = (0..=self.end.0).map(State).collect();
        let mut labels = BTreeMap::new();
        for step in &self.log.steps[..=index] {
            let (gone, paths) = match step {
                EliminationStep::Start { paths, dropped } => (&dropped[..], paths),
                EliminationStep::Remove { state, paths, .. } => {
                    (std::slice::from_ref(state), paths)
                }
                EliminationStep::Done => break,
            };
            for state in gone {
                states.remove(state);
            }
            labels.extend(paths.iter().map(|path| ((path.from, path.to), *path)));
        }
        let is_left = |path: &Path| states.contains(&path.from) && states.contains(&path.to);
        let paths = labels.into_values().filter(is_left).collect();
        (states.into_iter().collect(), paths)
    }
}

impl EliminationStep<TermId> {
    fn labels(&self) -> impl Iterator<Item = TermId> {
        let (paths, own_loop) = match self {
            EliminationStep::Start { paths, .. } => (&paths[..], None),
            EliminationStep::Remove { paths, own_loop, .. } => (&paths[..], *own_loop),
            EliminationStep::Done => (&[][..], None),
        };
        paths.iter().map(|path| path.label).chain(own_loop)
    }

    fn relabelled(self, id_of: impl Fn(TermId) -> ExprId) -> EliminationStep {
        let relabel = |paths: Vec<Path<TermId>>| {
            paths
                .into_iter()
                .map(|Path { from, to, label }| Path { from, to, label: id_of(label) })
                .collect()
        };
        match self {
            EliminationStep::Start { paths, dropped } => {
                EliminationStep::Start { paths: relabel(paths), dropped }
            }
            EliminationStep::Remove { state, own_loop, paths } => EliminationStep::Remove {
                state,
                own_loop: own_loop.map(&id_of),
                paths: relabel(paths),
            },
            EliminationStep::Done => EliminationStep::Done,
        }
    }
}

/// An automaton whose edges are labelled with expressions, at most one between two states.
struct Graph {
    terms: Terms,
    leaving: Vec<BTreeMap<State, TermId>>,
    entering: Vec<BTreeMap<State, TermId>>,
}

impl Graph {
    fn new(count: usize) -> Graph {
        Graph {
            terms: Terms::new(),
            leaving: vec![BTreeMap::new(); count],
            entering: vec![BTreeMap::new(); count],
        }
    }

    /// Takes in the useful states of `automaton`. Gives those, and the others.
    fn copy(
        &mut self,
        automaton: &dyn Automaton,
        start: State,
        end: State,
    ) -> Result<(Vec<State>, Vec<State>), TooLarge> {
        let arrows = automaton
            .states()
            .flat_map(|from| automaton.arrows(from).into_iter().map(move |it| (from, it)));
        let arrows: Vec<_> =
            arrows.filter(|(_, it)| it.has_epsilon || !it.set.is_empty()).collect();
        let uses = reachable_and_live(
            automaton,
            arrows.iter().map(|(from, it)| (from.index(), it.to.index())),
        );
        let is_useful = |state: &State| uses[state.index()] == (true, true);
        for (from, arrow) in arrows.iter().filter(|(from, it)| is_useful(from) && is_useful(&it.to))
        {
            for set in automaton.class_names().split(&arrow.set) {
                let label = self.terms.class(set);
                self.add(*from, label, arrow.to)?;
            }
            if arrow.has_epsilon {
                self.add(*from, EPSILON, arrow.to)?;
            }
        }
        let (useful, useless): (Vec<State>, _) = automaton.states().partition(is_useful);
        for &state in &useful {
            if state == automaton.start() {
                self.add(start, EPSILON, state)?;
            }
            if automaton.accepts(state).is_some() {
                self.add(state, EPSILON, end)?;
            }
        }
        Ok((useful, useless))
    }

    fn paths(&self) -> impl Iterator<Item = Path<TermId>> {
        let rows = self.leaving.iter().zip((0..).map(State));
        rows.flat_map(|(row, from)| row.iter().map(move |(&to, &label)| Path { from, to, label }))
    }

    fn add(&mut self, from: State, label: TermId, to: State) -> Result<Path<TermId>, TooLarge> {
        let label = match self.leaving[from.index()].get(&to) {
            Some(&known) => self.terms.union(known, label),
            None => label,
        };
        TooLarge::Expression.if_over(self.terms.size(label), limits::EXPRESSION_PARTS)?;
        budget().spend(self.terms.work)?;
        self.leaving[from.index()].insert(to, label);
        self.entering[to.index()].insert(from, label);
        Ok(Path { from, to, label })
    }

    /// About how much longer all the labels get if `state` is removed, then how long its own are.
    fn growth(&self, state: State) -> (u64, u64) {
        // Even ε counts, or a fork would go before its branches are joined.
        let size = |label: &TermId| self.terms.size(*label) as u64 + 1;
        let total = |edges: &BTreeMap<State, TermId>| {
            let others = edges.iter().filter(|(other, _)| **other != state);
            others.fold((0u64, 0), |(count, sum), (_, label)| (count + 1, sum + size(label)))
        };
        let (ins, in_size) = total(&self.entering[state.index()]);
        let (outs, out_size) = total(&self.leaving[state.index()]);
        let own_loop = self.leaving[state.index()].get(&state).map_or(0, size);
        let [more_in, more_out, more_loops] =
            [outs, ins, ins * outs].map(|it| it.saturating_sub(1));
        (
            in_size * more_in + out_size * more_out + own_loop * more_loops,
            in_size + out_size + own_loop,
        )
    }

    fn remove(&mut self, state: State) -> Result<EliminationStep<TermId>, TooLarge> {
        let mut leaving = std::mem::take(&mut self.leaving[state.index()]);
        let mut entering = std::mem::take(&mut self.entering[state.index()]);
        let own_loop = leaving.remove(&state).and(entering.remove(&state));
        let repeated = self.terms.star(own_loop.unwrap_or(EPSILON));
        let mut paths = Vec::new();
        for (&from, &before) in &entering {
            self.leaving[from.index()].remove(&state);
            for (&to, &after) in &leaving {
                self.entering[to.index()].remove(&state);
                let label = self.terms.concat(&[before, repeated, after]);
                paths.push(self.add(from, label, to)?);
            }
        }
        Ok(EliminationStep::Remove { state, own_loop, paths })
    }
}
