use crate::support::*;
use analysis::{
    Cause, Explainer, Fact, Lookahead, LrMethod, Method, Outcome, TooLarge, Transformation,
};
use cfg::{Grammar, NonterminalId};

fn of_lines(lines: impl Iterator<Item = String>) -> Grammar {
    let lines = Vec::from_iter(lines);
    let rules = lines.iter().map(|it| it.split_once(':').unwrap());
    Grammar::of_names(&Vec::from_iter(
        rules.map(|(left, right)| (left, right.split_whitespace().collect())),
    ))
}

/// Each `N` may follow or not, so the canonical states remember every subset of `count` terminals.
fn with_lookahead_subsets(count: usize) -> Grammar {
    let rules = (0..count).flat_map(|it| {
        [
            format!("A{it}: x A{} N{it}", it + 1),
            format!("A{it}: y A{}", it + 1),
            format!("N{it}: t{it}"),
            format!("N{it}:"),
        ]
    });
    of_lines(rules.chain([format!("A{count}: z")]))
}

#[test]
fn a_table_past_its_limit_is_refused_alone() {
    let analysis = analyse(&with_lookahead_subsets(30));
    assert_eq!(analysis.standing(Method::Lr(LrMethod::Lr1)), Err(TooLarge::States));
    assert!(analysis.standing(Method::Lr(LrMethod::Lalr1)).unwrap().is_in_class());
    assert!(
        analyse(&with_lookahead_subsets(12)).lr(LrMethod::Lr1).unwrap().states().len() > 20_000
    );
}

#[test]
fn a_long_chain_of_rules_needs_no_stack_and_no_quadratic_work() {
    let length = 14_000;
    let grammar = of_lines(
        (0..length).map(|it| format!("A{it}: A{}", it + 1)).chain([format!("A{length}: a")]),
    );
    let analysis = analyse(&grammar);
    assert!(Method::ALL.iter().all(|&it| analysis.standing(it).unwrap().is_in_class()));
    assert_eq!(
        analysis.sets().unwrap().why(&grammar, Fact::First(NonterminalId(0), Lookahead(0))).len(),
        length + 1
    );
}

#[test]
fn a_deep_input_is_traced_in_linear_space() {
    let analysis = analyse(&grammar("S → ( S ) | a"));
    let input = terminals(
        analysis.grammar(),
        &format!("{} a {}", "( ".repeat(100_000), ") ".repeat(100_000)),
    );
    for method in [Method::Ll1, Method::Lr(LrMethod::Lr0)] {
        let trace = analysis.trace(method, &input, &[]).unwrap();
        assert_eq!(trace.trees_at(trace.steps.len())[0].node_count(), 300_002);
    }
}

#[test]
fn trees_that_double_with_each_rule_stop_at_a_limit() {
    let doubling =
        || (0..60).map(|it| format!("A{it}: A{0} A{0}", it + 1)).chain(["A60:".to_owned()]);
    assert_eq!(
        analyse(&of_lines(doubling())).trace(Method::Ll1, &[], &[]).unwrap().outcome,
        Outcome::PastLimit
    );

    let analysis =
        analyse(&of_lines(["S: a A0", "S: a A0"].map(str::to_owned).into_iter().chain(doubling())));
    let conflict = analysis
        .conflict(Method::Ll1, analysis.conflicts(Method::Ll1).unwrap().next().unwrap())
        .unwrap();
    let explanation = Explainer::new(&analysis, Method::Ll1).unwrap().explain(&conflict);
    assert_eq!(explanation.cause, Cause::Undecided { length: 0 });
}

#[test]
fn a_transformation_that_blows_up_is_refused() {
    let wide = format!("S: {}", String::from_iter((0..40).map(|it| format!("N{it} "))));
    let nullable = of_lines(
        [wide].into_iter().chain((0..40).flat_map(|it| [format!("N{it}: a"), format!("N{it}:")])),
    );
    assert_eq!(
        Transformation::RemoveEmptyRules.apply(&nullable).err(),
        Some(TooLarge::Transformed)
    );

    let ring = (1..40).flat_map(|it| ["a", "b"].map(|end| format!("A{it}: A{} {end}", it - 1)));
    let ring = of_lines(["A0: A39 a", "A0: c"].map(str::to_owned).into_iter().chain(ring));
    assert_eq!(Transformation::RemoveLeftRecursion.apply(&ring).err(), Some(TooLarge::Transformed));
}
