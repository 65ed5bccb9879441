//! The Analysis view, on the Dragon book's examples and under random clicks.

mod visit;

use expect_test::expect;
use languages::BuiltIn;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::*;
use visit::{Visit, effects_of};

/// The book's grammars 4.1, 4.28, 4.49 and 4.55.
const EXPRESSIONS: &str = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";
const PREDICTIVE: &str = "E -> T E'\nE' -> + T E' | ε\nT -> F T'\nT' -> * F T' | ε\nF -> ( E ) | id";
const POINTERS: &str = "S -> L = R | R\nL -> * R | id\nR -> L";
const PAIRS: &str = "S -> C C\nC -> c C | d";
const AMBIGUOUS: &str = "E -> E + E | E * E | id";

#[test]
fn it_opens_on_the_verdict_which_leads_to_a_table_and_its_conflicts() {
    let mut visit = Visit::new(POINTERS, "", &[]);
    expect![[""]].assert_eq(&visit.text());
    visit.click_cell("Verdict", ["SLR(1)", "see", "conflicts"]);
    expect![[""]].assert_eq(&visit.text());
    visit.click("See it in the table");
    expect![[""]].assert_eq(&visit.text());
    assert_eq!(visit.lit()[1], ["L = R", "L"]);
}

#[test]
fn a_member_of_a_set_shows_its_chain_of_rules() {
    let mut visit = Visit::new(PREDICTIVE, "", &[("part", "sets")]);
    visit.click_cell("Sets", ["F", "FOLLOW", "+"]);
    expect![[""]].assert_eq(&visit.text());
    assert_eq!(visit.lit()[1], ["T E'", "+ T E'", "F T'"]);
}

#[test]
fn the_rounds_start_from_nothing_and_end_with_the_whole_sets() {
    let mut visit = Visit::new("S -> A b\nA -> a | ε", "", &[("part", "sets")]);
    let (whole, last) = (visit.grid("Sets").clone(), visit.board.steps.unwrap().last);
    visit.step(0);
    expect![[""]].assert_eq(&visit.text());
    visit.step(3);
    expect![[""]].assert_eq(&visit.text());
    visit.step(last);
    assert_eq!(*visit.grid("Sets"), whole);
}

#[test]
fn the_ll_table_has_rules_or_their_numbers() {
    let mut visit = Visit::new(PREDICTIVE, "", &[("part", "table"), ("end-marker", "#")]);
    visit.click_cell("table", ["T'", "+", ""]);
    expect![[""]].assert_eq(&visit.text());
    assert_eq!(visit.click("Rule numbers").grid("table").cells[4][1].text, "6");
    assert!(visit.click("Why it predicts this rule").text().contains("# Why `+` is in the predict set of rule 6"));
}

#[test]
fn lalr_names_the_states_that_it_merges() {
    let mut visit = Visit::new(PAIRS, "", &[("part", "items"), ("method", "lalr1")]);
    expect![[""]].assert_eq(&visit.text());
    visit.click("List").click_cell("Item sets", ["I3", "item", ""]);
    expect![[""]].assert_eq(&visit.text());
    assert!(visit.click("Shift the end marker, as Bison does").text().contains("S' → S $ ·"));
}

#[test]
fn a_reduction_lights_its_row_cells_rule_and_node() {
    let mut visit = Visit::new(EXPRESSIONS, "id * id + id", &[("part", "parser")]);
    assert_eq!((visit.board.subtitle.as_str(), visit.board.steps.unwrap().last), ("accepted", 14));
    visit.click_cell("Steps", ["7", "stack", ""]);
    expect![[""]].assert_eq(&visit.text());
    assert_eq!(visit.lit(), [["+"], ["T * F"]]);
}

#[test]
fn the_predictive_parser_stops_at_an_error() {
    let visit = Visit::new(PREDICTIVE, "id + )", &[("part", "parser")]);
    expect![[""]].assert_eq(&visit.text());
}

#[test]
fn a_choice_at_a_conflict_holds_for_one_input_and_can_be_taken_back() {
    let mut visit = Visit::new(AMBIGUOUS, "id + id * id", &[("part", "parser")]);
    assert_eq!(visit.board.subtitle, "conflict at step 6");
    assert!(visit.click("Shift 4").text().contains("E:10(E:2(id:1) +:3 E:9("));
    assert_eq!(visit.click("Take back the last choice").board.subtitle, "conflict at step 6");
    assert!(visit.click("Reduce `E → E + E`").text().contains("E:10(E:6(E:2(id:1) +:3"));
    visit.document.source = "id * id + id".to_owned();
    visit.act(Vec::new());
    assert_eq!(visit.board.subtitle, "conflict at step 6");
}

#[test]
fn a_source_that_is_no_sentence_of_terminals_is_refused() {
    let text = |source| Visit::new(EXPRESSIONS, source, &[("part", "parser")]).text();
    assert!(text("id + T").contains("`T` is a nonterminal"));
    assert!(text("id ? id").contains("no terminal of this grammar"));
}

#[test]
fn an_ambiguous_conflict_has_two_trees_and_an_input_to_parse() {
    let mut visit = Visit::new(&format!("%left +\n{AMBIGUOUS}"), "id", &[("part", "conflicts")]);
    expect![[""]].assert_eq(&visit.text());
    let settled = effects_of(&visit.grid("Conflicts").cells[4][0]);
    visit.act(settled);
    assert!(visit.text().contains("By precedence, state 5 reduces on `+`"));
    visit.click_cell("Conflicts", ["5", "on", ""]);
    assert_eq!(visit.click("Parse the example").board.subtitle, "conflict at step 6");
    assert_eq!(visit.document.source, "id + id * id");
}

#[test]
fn removing_left_recursion_leads_to_a_python_parser() {
    let mut visit = Visit::new(EXPRESSIONS, "", &[("part", "python")]);
    expect![[""]].assert_eq(&visit.click("Remove left recursion…").text());
    assert!(visit.click("Apply to the grammar").text().contains("No nonterminal is left-recursive."));
    visit.click("Python").click("Copy").click("Save");
    let [Effect::Copy(copied), Effect::Download { name, text }] = &visit.left[..] else { panic!() };
    assert_eq!((name.as_str(), copied), ("parser.py", text));
    assert!(text.contains("def parse_E_prime(tokens):"));
}

#[test]
fn a_grammar_with_errors_is_not_overwritten() {
    let mut visit = Visit::new("E -> 'a", "", &[("part", "transform")]);
    visit.last_good = Some(Definition::Grammar(EXPRESSIONS.to_owned()));
    visit.act(vec![Effect::Ask(Errand::Transform)]);
    assert!(visit.text().contains("# After") && !visit.text().contains("[Apply"));
    assert_eq!(visit.grammar(), "E -> 'a");
}

#[test]
fn a_built_in_offers_its_twin_whose_large_table_is_sent_in_part() {
    assert!(Visit::new("a = { \"a\" }", "", &[]).controls().is_empty());
    let mut visit = Visit::of(Document { definition: Definition::BuiltIn("simplec".into()), ..Document::default() });
    assert_eq!(visit.click("Analyse `simplec` in BNF").grammar(), BuiltIn::SimpleC.twin());
    visit.click("Table").click("LR(1)");
    let GridBlock { number, row_count, .. } = *visit.grid("table");
    let window = Window { rows: row_count - 30..row_count, columns: 1..20 };
    visit.wanted.states = vec![BoardState { topic: Topic::Analysis, windows: vec![(number, window)], trees: Vec::new() }];
    visit.act(Vec::new());
    assert!(row_count > 500 && visit.grid("table").cells.len() == 31);
    visit.click_cell("table", [&(row_count - 2).to_string(), "state", ""]);
    let text = visit.click(&format!("Items of state {}", row_count - 2)).text();
    assert!(text.contains(&format!("I{} and its ", row_count - 2)), "{text}");
}

#[test]
fn a_table_past_its_limit_is_refused_alone() {
    // An LR(1) state remembers which of the letters have been read.
    let level = |n| format!("A{n} -> x A{0} B{n} | y A{0}\nB{n} -> b{n} | ε\n", n + 1);
    let mut visit = Visit::new(&(String::from_iter((0..16).map(level)) + "A16 -> z"), "", &[]);
    assert!(visit.text().contains("The LR(1) table is past the limit of 30,000 states."));
    assert!(visit.click("Item sets").click("LALR(1)").board.sentence.ends_with("the merged states are not named."));
    assert!(visit.click("Table").click("LR(1)").text().contains("past the limit"));
    assert!(visit.click("LALR(1)").grid("table").row_count > 64);
}

/// All that can be clicked, in groups of which each is as likely as another.
fn clicks(visit: &Visit) -> Vec<Vec<Vec<Effect>>> {
    let select = |target: Target| vec![Effect::Select(target)];
    let steps = visit.board.steps.into_iter().flat_map(|steps| 0..=steps.last + 1);
    let controls = Vec::from_iter(visit.controls().into_iter().map(|it| it.1));
    let mut groups = vec![controls.clone(), controls, steps.map(|it| vec![Effect::Step(Topic::Analysis, it)]).collect()];
    for block in visit.blocks() {
        groups.push(match block {
            Block::Grid(grid) => (grid.cells.iter().flatten())
                .flat_map(|cell| cell.pieces.iter().map(|it| it.effects.clone()).chain([effects_of(cell)]))
                .collect(),
            Block::Diagram(it) => (it.states.iter().map(|it| it.1)).chain(it.edges.iter().filter_map(|it| it.1)).map(select).collect(),
            Block::Tree(tree) => (tree.view.nodes.iter()).map(|it| select(Topic::Analysis.part(Item::Node(tree.number, it.node)))).collect(),
            _ => Vec::new(),
        });
    }
    groups.retain(|group| !group.is_empty());
    groups
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// What is remembered between answers must never show.
    #[test]
    fn after_any_clicks_the_board_is_that_of_a_fresh_engine(
        rights in prop::collection::vec("([SABab] ){0,3}", 6),
        source in "([ab] ){0,4}",
        picks in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 40),
    ) {
        let right = |index: usize| Some(&*rights[index]).filter(|it| !it.is_empty()).unwrap_or("ε");
        let rule = |(index, left)| format!("{left} -> {} | {}\n", right(2 * index), right(2 * index + 1));
        let mut visit = Visit::new(&String::from_iter("SAB".chars().enumerate().map(rule)), &source, &[]);
        for [group, click] in picks {
            let groups = clicks(&visit);
            prop_assume!(!groups.is_empty());
            visit.act(click.get(group.get(&groups)).clone());
        }
        // The explained conflict alone outlasts its selection.
        if visit.document.setting("part") != "conflicts" {
            let mut fresh = Visit::of(visit.document.clone());
            (fresh.request, fresh.wanted) = (visit.request, visit.wanted);
            fresh.act(Vec::new());
            prop_assert_eq!(fresh.board, visit.board);
        }
    }
}
