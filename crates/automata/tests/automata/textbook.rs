//! Published examples, and the sentences that go with them.

use crate::support::*;
use automata::*;
use expect_test::expect;

/// `(a|b)*abb`.
fn running_example() -> Re {
    either("ab").star().then(word("abb"))
}

fn lines(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().map(|sentence| sentence + "\n").collect()
}

#[test]
fn thompsons_nfa_is_the_dragon_books_figure_3_34() {
    let nfa = running_example().nfa();
    let edge = |it: &Edge| {
        (it.from.0, it.label.as_ref().map_or("ε".to_owned(), |it| it.text.clone()), it.to.0)
    };
    let mut edges: Vec<_> = nfa.nfa().edges.iter().map(edge).collect();
    edges.sort();
    let edges = Vec::from_iter(edges.iter().map(|(from, on, to)| format!("{from}{on}{to}")));
    assert_eq!(edges.join(" "), "0ε1 0ε7 1ε2 1ε4 2a3 3ε6 4b5 5ε6 6ε1 6ε7 7a8 8b9 9b10");
}

#[test]
fn thompsons_steps_add_each_state_and_edge_once() {
    let (mut regex, mut log) = (Regex::default(), Log::on());
    let root = Re::Repeat(running_example().into(), 1, None)
        .then(Re::Named(word("xy").into()))
        .add_to(&mut regex);
    let nfa = thompson(&regex, root, &mut log).unwrap();
    let mut states: Vec<State> = log.steps.iter().flat_map(|step| step.states.clone()).collect();
    states.sort();
    assert!(states.into_iter().eq(nfa.nfa().state_ids()));
    assert!(log.steps.iter().flat_map(|step| step.edges.clone()).eq(0..nfa.nfa().edges.len()));
}

#[test]
fn the_subsets_are_the_dragon_books_figure_3_35() {
    let (nfa, mut log) = (running_example().nfa(), Log::on());
    let subsets = Subsets::of(&nfa, &mut log).unwrap();
    expect![[r#"
        The start state A is ε-closure({0}) = {0, 1, 2, 4, 7}.
        move(A, `a`) = {3, 8}, and its ε-closure is {1, 2, 3, 4, 6, 7, 8}: a new state, B.
        move(A, `b`) = {5}, and its ε-closure is {1, 2, 4, 5, 6, 7}: a new state, C.
        move(B, `a`) = {3, 8}, and its ε-closure is {1, 2, 3, 4, 6, 7, 8}: that is B.
        move(B, `b`) = {5, 9}, and its ε-closure is {1, 2, 4, 5, 6, 7, 9}: a new state, D.
        move(C, `a`) = {3, 8}, and its ε-closure is {1, 2, 3, 4, 6, 7, 8}: that is B.
        move(C, `b`) = {5}, and its ε-closure is {1, 2, 4, 5, 6, 7}: that is C.
        move(D, `a`) = {3, 8}, and its ε-closure is {1, 2, 3, 4, 6, 7, 8}: that is B.
        move(D, `b`) = {5, 10}, and its ε-closure is {1, 2, 4, 5, 6, 7, 10}: a new state, E.
        move(E, `a`) = {3, 8}, and its ε-closure is {1, 2, 3, 4, 6, 7, 8}: that is B.
        move(E, `b`) = {5}, and its ε-closure is {1, 2, 4, 5, 6, 7}: that is C.
        Every row is filled in. A state is final if its set holds a final state of the NFA: E.
    "#]]
    .assert_eq(&lines(log.steps.iter().map(|it| wording::subset_step(&nfa, &subsets, it))));
}

#[test]
fn the_rounds_are_the_dragon_books_example_3_40() {
    let minimisation = Minimisation::of(&subsets(&running_example().nfa()).dfa).unwrap();
    let rounds = minimisation
        .round_steps()
        .steps
        .into_iter()
        .map(|it| wording::round_step(&minimisation, &it));
    let pairs = minimisation
        .pair_steps()
        .unwrap()
        .steps
        .into_iter()
        .map(|it| wording::pair_step(&minimisation, &it));
    let asked = [1, 2, 4].map(|other| wording::pair(&minimisation, State(0), State(other)));
    expect![[r#"
        Start by parting the final states from the others: {A, B, C, D} {E}.
        Round 1: {A, B, C, D} splits into {A, B, C} and {D}. On `b`, A goes to C but D goes to E, and those were in different groups.
        Round 2: {A, B, C} splits into {A, C} and {B}. On `b`, A goes to C but B goes to D, and those were in different groups.
        Round 3 splits no group, so the partition is final: {A, C} {B} {D} {E}.
        Each group is one state: {A, C} becomes A. The minimal DFA has 4 states.
        The table has a cell for each pair of states. A pair is marked once some string tells the two apart.
        Mark (A, E): E is final but A is not.
        Mark (B, E): E is final but B is not.
        Mark (C, E): E is final but C is not.
        Mark (D, E): E is final but D is not.
        Round 1: mark (A, D), since on `b` they go to (C, E), which is marked.
        Round 1: mark (B, D), since on `b` they go to (D, E), which is marked.
        Round 1: mark (C, D), since on `b` they go to (C, E), which is marked.
        Round 2: mark (A, B), since on `b` they go to (C, D), which is marked.
        Round 2: mark (B, C), since on `b` they go to (D, C), which is marked.
        No more can be marked, so any pair that is left is equivalent. Each group is one state: {A, C} becomes A. The minimal DFA has 4 states.
        A and B are told apart by `bb`: it leads them to C and E, and E is final but C is not.
        A and C are equivalent: no string tells them apart.
        A and E are told apart by the empty string: E is final but A is not.
    "#]].assert_eq(&lines(rounds.chain(pairs).chain(asked)));
}

#[test]
fn eliminated_expressions_are_tidy() {
    let tidy = |automaton: &dyn Automaton| {
        let elimination = Elimination::of(automaton, false).unwrap();
        pattern(&elimination.regex, elimination.result)
    };
    let (a, b) = (Some('a'), Some('b'));
    let even_as = typed(2, &[0], &[(0, a, 1), (1, a, 0), (0, b, 0), (1, b, 1)]);
    let thirds =
        typed(3, &[0], &[(0, a, 0), (0, b, 1), (1, b, 0), (1, a, 2), (2, a, 1), (2, b, 2)]);
    let of_expressions = [
        running_example(),
        Re::Union(vec![word("stop"), word("top")]),
        Re::Union(vec![word("a").star(), word("b")]),
        word("a").star().then(word("b").star()),
        word("ab").then(word("ab").star()),
        Re::Nothing.then(word("a")),
    ];
    let both =
        of_expressions.iter().map(|it| format!("{}  {}", tidy(&it.nfa()), tidy(&it.minimal())));
    expect![[r#"
        (a|b)*abb  (b*a)+bb
        s?top  s?top
        (b|a*)  (b|a*)
        a*b*  a*b*
        (ab)+  a(ba)*b
        [a&&b]  [a&&b]
        (b|ab*a)*
        (a|b(ab*a)*b)*
    "#]]
    .assert_eq(&lines(both.chain([tidy(&even_as), tidy(&thirds)])));
}

#[test]
fn a_rejection_says_why() {
    let (nfa, dfa) = (word("ab").star().nfa(), word("ab").star().minimal());
    let why = |automaton: &dyn Automaton, text: &str| {
        wording::verdict(automaton, text, &simulate(automaton, text, &mut Log::off()).unwrap())
    };
    expect![[r#"
        The empty string is accepted: a path for it ends in the final state 4.
        The empty string is accepted: it ends in the final state A.
        `aba` is rejected: it ends in {2}, which holds no final state.
        `aba` is rejected: it ends in B, which is not final.
        `abb` is rejected: {1, 3, 4} has no move on character 3, `b`; it can read only `a`.
        `abb` is rejected: A has no move on character 3, `b`; it can read only `a`.
        `a?` is rejected: character 2, `?`, is not in the alphabet.
        `a?` is rejected: character 2, `?`, is not in the alphabet.
    "#]]
    .assert_eq(&lines(
        ["", "aba", "abb", "a?"].into_iter().flat_map(|it| [why(&nfa, it), why(&dfa, it)]),
    ));
}

#[test]
fn a_typed_automaton_is_told_its_faults() {
    let (a, b) = (Some('a'), Some('b'));
    let nfa = typed(4, &[1], &[(0, a, 0), (0, a, 1), (0, b, 2), (1, None, 0), (3, a, 1)]);
    let findings = nfa.findings();
    assert_eq!(findings[0].edges, [0, 1]);
    let tuple = wording::tuple(&nfa).into_iter().map(|it| format!("{} = {}", it.symbol, it.value));
    expect![[r#"
        `q0` is nondeterministic: on `a` it can go to `q0` and `q1`
        `q1` is nondeterministic: it can go to `q0` on ε, without reading
        `q2` is dead: no path leads from it to a final state
        `q3` is unreachable: no path leads to it from the start state
        M = ⟨S, s, F, T⟩
        Σ = {a, b}
        S = {q0, q1, q2, q3}
        s = q0
        F = {q1}
        T = S × (Σ ∪ {ε}) → 𝒫(S)
        T(q0, a) = {q0, q1}
        T(q0, b) = {q2}
        T(q1, ε) = {q0}
        T(q3, a) = {q1}
    "#]]
    .assert_eq(&lines(findings.iter().map(|it| wording::finding(&nfa, it).message).chain(tuple)));
}

#[test]
fn a_scanner_backs_up_and_knows_its_idle_rules() {
    let rules = [either("ab"), word("abc"), word("b"), Re::Epsilon];
    let (tokens, nfa) = scanner(&rules);
    let (dfa, text, mut log) = (minimal(&nfa), "ab ?", Log::on());
    scan(&dfa.dfa, text, &mut log).unwrap();
    let steps = log
        .steps
        .iter()
        .map(|it| format!("{:?} {}", it.lines(), wording::scan_step(&dfa, text, it)));
    let warnings = wording::idle_rules(&tokens, &nfa, &subsets(&nfa));
    expect![[r#"
        [0] Start in A to find the next token of `ab ?`.
        [2, 3, 4, 6] In A, reading `a` leads to B, which accepts `rule0`: the longest match so far is `a`.
        [2, 3, 4] In B, reading `b` leads to D, which is not final.
        [2, 3, 4, 5] In D, there is no move on a space.
        [9, 10] Back up over `b` to the longest match, `a`, so the token is `rule0`.
        [0] Start in A to find the next token of `b ?`.
        [2, 3, 4, 6] In A, reading `b` leads to C, which accepts `rule0`: the longest match so far is `b`.
        [2, 3, 4, 5] In C, there is no move on a space.
        [9, 10] The longest match is `b`, so the token is `rule0`.
        [0] Start in A to find the next token of ` ?`.
        [2, 3, 4, 5] In A, there is no move on a space.
        [7, 8] No token starts here, and a space is whitespace, so it is skipped.
        [0] Start in A to find the next token of `?`.
        [2, 3, 4, 5] In A, there is no move on `?`.
        [7, 8] No final state was reached, so `?` is an error, and the scanner goes on after it.
        `rule2` can never win: every text that it matches, such as `b`, goes to an earlier rule
        `rule3` can never win: it matches no text that has a character
    "#]].assert_eq(&lines(steps.chain(warnings.into_iter().map(|it| it.message))));
}

#[test]
fn a_finite_language_is_counted_however_large() {
    let size = |re: Re| wording::size(re.minimal().dfa.size());
    let sizes =
        [Re::Epsilon, either("abc").times(30), either("abc").times(90), Re::Nothing].map(size);
    expect![[r#"
        The language is finite: it has only the empty string.
        The language is finite: it has 205,891,132,094,649 strings, of at most 30 symbols.
        The language is finite: it has more than 10³⁸ strings, of at most 90 symbols.
        The language is empty: no string is accepted.
    "#]]
    .assert_eq(&lines(sizes));
}

#[test]
fn an_expressions_tree_writes_out_names_that_are_not_classes() {
    let mut regex = Regex::default();
    let names = Re::Named(either("ab").into()).then(Re::Named(word("c").times(2).into()));
    let root = names.star().add_to(&mut regex);
    let tree = regex.tree(root);
    let signs = tree.subtree(base::NodeId::ROOT).map(|it| wording::node(&regex, tree[it]).0);
    assert_eq!(Vec::from_iter(signs), ["*", "·", "name_a", "name_b", "{2}", "c"]);
}
