use automata::*;
use base::limits::{CODE_CELLS, DIAGRAM_EDGES, DIAGRAM_STATES};
use expect_test::expect;
use render::code::{Driver, Target, program};
use render::graph::Graph;
use render::table::Table;

/// The first state is the start, and the last is final. A label `None` is ε.
fn typed(count: usize, edges: impl IntoIterator<Item = (usize, Option<char>, usize)>) -> NamedNfa {
    let mut nfa = Nfa::default();
    let states: Vec<State> = (0..count).map(|it| nfa.add_state(format!("q{it}"), None)).collect();
    nfa[states[count - 1]].accepts = Some(Pattern(0));
    for (from, on, to) in edges {
        nfa.add_edge(states[from], on.map(|c| Label::new(CharSet::single(c), c)), states[to], None);
    }
    NamedNfa::new(nfa).unwrap()
}

fn chain(count: usize) -> NamedNfa {
    typed(count, (1..count).map(|to| (to - 1, Some('a'), to)))
}

fn dfa_of(nfa: &NamedNfa) -> NamedDfa {
    Subsets::of(nfa, &mut Log::off()).unwrap().dfa
}

fn table(automaton: &dyn Automaton) -> Table {
    Table::of_transitions(automaton, automaton.states())
}

#[test]
fn one_table_serves_every_automaton() {
    let nfa = typed(3, [(0, Some('a'), 0), (0, Some('a'), 1), (0, None, 1), (1, Some(' '), 2)]);
    let dfa = dfa_of(&nfa);
    let minimisation = Minimisation::of(&dfa_of(&typed(
        4,
        [(0, Some('a'), 1), (0, Some('b'), 2), (1, Some('a'), 3), (2, Some('a'), 3)],
    )))
    .unwrap();
    let steps = minimisation.pair_steps().unwrap().steps;
    let tables = [
        table(&nfa),
        table(&WithErrorState::new(&dfa)).transposed(),
        Table::of_pairs(&minimisation, &steps[..3]),
        Table::of_pairs(&minimisation, &steps),
    ];
    expect![[r#"
        state  " "   a         ε
         → q0  ∅     {q0, q1}  {q1}
           q1  {q2}  ∅         ∅
         * q2  ∅     ∅         ∅

        state  → A  * B  ∅
          " "  B    ∅    ∅
            a  A    ∅    ∅

            q0  q1  q2  q3
        q1
        q2
        q3  ε   ε
         ∅

            q0  q1  q2  q3
        q1  a
        q2  a   ≡
        q3  ε   ε   ε
         ∅  aa  a   a   ε
    "#]]
    .assert_eq(&tables.map(|it| it.text()).join("\n"));
}

#[test]
fn parallel_edges_are_merged() {
    let nfa = typed(2, [(0, Some('a'), 1), (0, Some(','), 1), (0, None, 1), (0, Some('a'), 1)]);
    let labels = Vec::from_iter(Graph::of(&nfa).unwrap().edges.into_iter().map(|it| it.label));
    assert_eq!(labels, [r#"a, ",", ε"#]);
}

#[test]
fn diagrams_and_programs_have_limits() {
    let dense = |edges: usize| typed(30, (0..edges).map(|it| (it / 30, Some('a'), it % 30)));
    let automata = [
        chain(DIAGRAM_STATES),
        chain(DIAGRAM_STATES + 1),
        dense(DIAGRAM_EDGES),
        dense(DIAGRAM_EDGES + 1),
    ];
    assert_eq!(automata.map(|it| Graph::of(&it).is_some()), [true, false, true, false]);

    let wide = |count: usize| typed(count, (1..count).map(|to| (to - 1, ('a'..).nth(to % 20), to)));
    let is_written = |count| program(&dfa_of(&wide(count)), Target::C, Driver::Recognizer).is_ok();
    assert_eq!([CODE_CELLS / 20, CODE_CELLS / 20 + 1].map(is_written), [true, false]);
}
