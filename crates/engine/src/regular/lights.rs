//! One selection for all boards: what a part of one stage is in the text and in the other stages.

use super::study::{Dfas, Study};
use super::{dfa, elimination, minimal, nfa, pairs};
use crate::board::{Desk, Light};
use automata::wording::{self, set_of};
use automata::{Automaton, Edge, Expr, ExprId, NamedNfa, State};
use base::Span;
use base::words::quoted;
use protocol::{Item, Part, Target, Topic};
use std::collections::BTreeSet;

/// A selection is followed into another stage only if that takes no more steps.
const WORK: usize = 2_000_000;
const SPANS: usize = 200;

#[derive(Clone, Default)]
pub struct Lights {
    pub nfa: Light,
    pub dfa: Light,
    pub minimal: Light,
    /// For a board whose states are none of those.
    own: (Topic, Light),
    /// In the definition, in order. None lies inside another.
    pub spans: Vec<Span>,
    /// What a board says of the selection.
    pub remark: Option<(Topic, String)>,
}

impl Lights {
    pub fn on(&self, topic: Topic) -> &Light {
        static DARK: Light = Light::DARK;
        match topic {
            Topic::Nfa => &self.nfa,
            Topic::Dfa => &self.dfa,
            Topic::Minimal => &self.minimal,
            _ if topic == self.own.0 => &self.own.1,
            _ => &DARK,
        }
    }

    /// `None` if the target names nothing, as one that is left over from another text may not.
    pub fn of(target: Target, study: &Study, desk: Desk, is_current: bool) -> Option<Lights> {
        let mut lights = match target {
            Target::Grammar(span) if is_current => in_text(study, span)?,
            Target::Part(Part { topic, item }) => match (topic, item) {
                (Topic::Nfa, Item::Step) => nfa::step_lights(study, desk)?,
                (Topic::Dfa, Item::Step) => dfa::step_lights(study, desk)?,
                (Topic::Minimal, Item::Step) => minimal::step_lights(study, desk)?,
                (Topic::Pairs, _) => pairs::lights(item, study, desk)?,
                (Topic::Elimination, Item::Step) => elimination::step_lights(study, desk)?,
                (Topic::Tree, Item::Node(_, node)) => {
                    let tree = study.tree().filter(|tree| node.index() < tree.node_count())?;
                    of_expressions(study, &[tree[node]])?
                }
                (Topic::Nfa | Topic::Dfa | Topic::Minimal, _) => of_part(study, topic, item)?,
                (_, Item::State(state)) => {
                    Lights { own: (topic, Light::of_states([State(state)])), ..Lights::default() }
                }
                _ => return None,
            },
            _ => return None,
        };
        lights.spans.sort_unstable_by_key(|span| (span.start, u32::MAX - span.end));
        lights.spans.dedup_by(|inner, outer| outer.end > inner.start);
        lights.spans.retain(|span| !span.is_empty());
        lights.spans.truncate(SPANS);
        Some(lights)
    }

    /// From `light` on the DFA. A typed DFA is shown as it was typed, so it is lit there.
    pub fn of_dfa(study: &Study, light: Light) -> Option<Lights> {
        let (nfa, dfas) = (study.nfa().ok()?, study.dfas().ok()?);
        let mut lights = Lights { dfa: light, ..Lights::default() };
        if nfa.is_deterministic() {
            lights.back_to_nfa(nfa, dfas);
            let known =
                lights.dfa.marked.iter().filter(|it| it.index() < dfas.subsets.dfa.state_count());
            lights.nfa.marked = known.flat_map(|&state| dfas.subsets.set(state)).collect();
        }
        Some(lights)
    }

    fn on_to_dfas(&mut self, dfas: &Dfas, with_states: bool) {
        let (subsets, nfa) = (&dfas.subsets, &self.nfa);
        if subsets.dfa.state_count() * (nfa.states.len() + nfa.cells.len()).min(WORK / 1_000) > WORK
        {
            return;
        }
        for state in subsets.dfa.dfa.states() {
            if with_states && nfa.states.iter().any(|&member| subsets.holds(state, member)) {
                self.dfa.states.insert(state);
            }
            for &(from, column) in &nfa.cells {
                if column < subsets.dfa.columns.len() && subsets.holds(state, from) {
                    self.dfa.add_cell(&subsets.dfa, state, column);
                }
            }
        }
        self.on_to_minimal(dfas);
    }

    fn on_to_minimal(&mut self, Dfas { minimisation, .. }: &Dfas) {
        self.minimal
            .states
            .extend(self.dfa.states.iter().filter_map(|&it| minimisation.merged_into(it)));
        for &(from, column) in &self.dfa.cells {
            if let Some(from) = minimisation.merged_into(from) {
                self.minimal.add_cell(&minimisation.minimal, from, column);
            }
        }
    }

    fn back_to_dfa(&mut self, Dfas { subsets, minimisation, .. }: &Dfas) {
        for state in subsets.dfa.dfa.states() {
            let Some(merged) = minimisation.merged_into(state) else { continue };
            self.dfa.states.extend(self.minimal.states.contains(&merged).then_some(state));
            for &(_, column) in self.minimal.cells.range((merged, 0)..(merged, usize::MAX)) {
                self.dfa.add_cell(&subsets.dfa, state, column);
            }
        }
    }

    fn back_to_nfa(&mut self, nfa: &NamedNfa, Dfas { subsets, .. }: &Dfas) {
        if (self.dfa.states.len() + self.dfa.cells.len()).saturating_mul(nfa.state_count()) > WORK {
            return;
        }
        let known = self.dfa.states.iter().filter(|it| it.index() < subsets.dfa.state_count());
        self.nfa.states.extend(known.flat_map(|&state| subsets.set(state)));
        for &(from, column) in &self.dfa.cells {
            let moves =
                |member: &State| !nfa.targets(*member, automata::On::Column(column)).is_empty();
            subsets
                .set(from)
                .filter(moves)
                .for_each(|member| self.nfa.add_cell(nfa, member, column));
        }
    }

    fn back_to_text(&mut self, nfa: &NamedNfa) {
        let is_lit = |edge: &&Edge| self.nfa.edges.contains(&(edge.from, edge.to));
        self.spans.extend(nfa.nfa().edges.iter().filter(is_lit).filter_map(|edge| edge.span));
        self.spans.extend(self.nfa.states.iter().filter_map(|&state| nfa.nfa()[state].span));
    }
}

/// A state, an edge or a cell of one of the three automata.
fn of_part(study: &Study, topic: Topic, item: Item) -> Option<Lights> {
    let (automaton, nfa) = (study.automaton(topic).ok()?, study.nfa().ok()?);
    let known = |state: u32| Some(State(state)).filter(|it| it.index() < automaton.state_count());
    let mut light = Light::default();
    match item {
        Item::State(state) => light.states.extend([known(state)?]),
        Item::Edge(from, to) => light.add_edge(automaton, known(from)?, known(to)?),
        Item::Cell(from, column)
            if (column as usize)
                < automaton.columns().len() + usize::from(automaton.has_epsilon()) =>
        {
            light.add_cell(automaton, known(from)?, column as usize);
        }
        _ => return None,
    }
    let remark = light.states.first().and_then(|&state| remark(study, topic, state));
    let mut lights = Lights { remark: remark.map(|words| (topic, words)), ..Lights::default() };
    match topic {
        Topic::Nfa => lights.nfa = light,
        Topic::Dfa => lights.dfa = light,
        _ => lights.minimal = light,
    }
    match (topic, study.dfas()) {
        (_, Err(_)) => {}
        (Topic::Nfa, Ok(dfas)) => lights.on_to_dfas(dfas, true),
        (_, Ok(dfas)) => {
            if topic == Topic::Dfa {
                lights.on_to_minimal(dfas)
            } else {
                lights.back_to_dfa(dfas)
            }
            lights.back_to_nfa(nfa, dfas);
        }
    }
    lights.back_to_text(nfa);
    Some(lights)
}

fn remark(study: &Study, topic: Topic, state: State) -> Option<String> {
    let nfa = study.nfa().ok()?;
    if topic == Topic::Nfa {
        let closure = set_of(nfa, automata::closure(nfa, state));
        return nfa
            .has_epsilon()
            .then(|| format!("The ε-closure of {} is {closure}.", nfa.name(state)));
    }
    let Dfas { subsets, minimisation, .. } = study.dfas().ok()?;
    let (dfa, stands_for) = match topic {
        Topic::Dfa => {
            (&subsets.dfa, format!("the NFA's states {}", set_of(nfa, subsets.set(state))))
        }
        _ => {
            let merged =
                subsets.dfa.dfa.states().filter(|&it| minimisation.merged_into(it) == Some(state));
            (&minimisation.minimal, format!("the group {}", set_of(&subsets.dfa, merged)))
        }
    };
    let string = dfa.dfa.string_to(state);
    let string = if string.is_empty() { wording::string("") } else { quoted(&string) };
    Some(format!(
        "{} stands for {stands_for}. A shortest string that leads to it is {string}.",
        dfa.name(state)
    ))
}

/// The caret may be at either end of what it means.
fn in_text(study: &Study, place: Span) -> Option<Lights> {
    let is_here = |span: &Span| span.covers(place);
    let closeness = |span: Span| (span.len(), span.start == place.end);
    let Some(expressions) = study.expressions() else {
        let nfa = study.nfa().ok()?.nfa();
        let states = nfa.state_ids().map(|it| (nfa[it].span, Item::State(it.0)));
        let edges = nfa.edges.iter().map(|it| (it.span, Item::Edge(it.from.0, it.to.0)));
        let near =
            states.chain(edges).filter_map(|(span, item)| Some((span.filter(is_here)?, item)));
        return of_part(study, Topic::Nfa, near.min_by_key(|it| closeness(it.0))?.1);
    };
    let regex = &expressions.regex;
    let classes = regex.defined_classes();
    let holder = regex.definitions().iter().zip(&classes).position(|(it, class)| {
        is_here(&it.span) || (class.is_some() && is_here(&regex.span(it.body)))
    });
    let chosen: Vec<ExprId> = match holder {
        Some(index) => {
            let uses = regex
                .ids()
                .filter(|&id| matches!(regex[id], Expr::Use(it) if it.0 as usize == index));
            uses.chain([regex.definitions()[index].body]).collect()
        }
        None => {
            let near = regex.ids().filter(|&id| is_here(&regex.span(id)));
            vec![near.min_by_key(|&id| closeness(regex.span(id)))?]
        }
    };
    of_expressions(study, &chosen)
}

/// The pieces that Thompson's construction makes of some subexpressions.
fn of_expressions(study: &Study, chosen: &[ExprId]) -> Option<Lights> {
    let regex = &study.expressions()?.regex;
    let mut lights =
        Lights { spans: chosen.iter().map(|&id| regex.span(id)).collect(), ..Lights::default() };
    let (Ok(nfa), Ok(built)) = (study.nfa(), study.built()) else { return Some(lights) };
    let definition = |&id: &ExprId| match regex[id] {
        Expr::Use(definition) => Some(regex[definition].body),
        _ => None,
    };
    let nodes: BTreeSet<ExprId> =
        chosen.iter().flat_map(|&id| std::iter::successors(Some(id), definition)).collect();
    let steps =
        built.thompson.steps.iter().filter(|step| step.node.is_some_and(|it| nodes.contains(&it)));
    // A piece's states are numbered from its start to its end.
    for automata::Piece { start, end } in steps.map(|step| step.piece) {
        lights.nfa.states.extend((start.0..=end.0).map(State));
        for from in (start.0..end.0).map(State) {
            let inside = nfa.arrows(from).into_iter().filter(|arrow| arrow.to <= end);
            inside.for_each(|arrow| lights.nfa.add_edge(nfa, from, arrow.to));
        }
    }
    study.dfas().into_iter().for_each(|dfas| lights.on_to_dfas(dfas, false));
    Some(lights)
}
