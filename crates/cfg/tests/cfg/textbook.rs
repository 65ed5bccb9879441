use crate::support::*;
use base::NodeId;
use cfg::{Cause, Difference, NonterminalId, RuleId, Symbol, Yields};
use expect_test::expect;

#[test]
fn the_first_tree_is_the_expected_one() {
    let nested = "if c then if c then x else x";
    let lecture = "E -> a | E B E | U E\nB -> * | + | - | ^\nU -> -";
    let cases = [
        (lecture, "a + a * a"),
        (lecture, "a * a + a"),
        (lecture, "- a - a + a ^ a ^ a"),
        ("E -> E * E | E + E | E - E | a", "a + a - a * a"),
        ("E -> E E | E + E | a", "a a a + a"),
        ("S -> if c then S | if c then S else S | x", nested),
        ("S -> if c then S else S | if c then S | x", nested),
        ("S -> if c then S O | x\nO -> else S |", nested),
        ("S -> J | I | x\nI -> if c then S\nJ -> if c then S else S", nested),
        ("S -> S ; S | while c do S | x", "while c do x ; x"),
        ("E -> E + E | if E then E else E | a", "if a then a else a + a"),
        ("E -> - E | E ! | E + E | a", "- a + - a !"),
        ("S -> S S | ( S ) |", "( ) ( ) ( )"),
    ];
    let show = |(text, input): (&str, &str)| {
        let parser = parser(text);
        let tree = &trees(&forest(&parser, input), 1)[0];
        bracketed(parser.grammar(), &symbols(parser.grammar(), input), tree) + "\n"
    };
    expect![[r#"
        [a + [a * a]]
        [[a * a] + a]
        [[[- a] - a] + [a ^ [a ^ a]]]
        [[a + a] - [a * a]]
        [[[a a] a] + a]
        [if c then [if c then x else x]]
        [if c then [if c then x else x]]
        [if c then [if c then x [else x]]]
        [if c then [if c then x else x]]
        [[while c do x] ; x]
        [if a then a else [a + a]]
        [[- a] + [- [a !]]]
        [[[( )] [( )]] [( )]]
    "#]]
    .assert_eq(&cases.map(show).concat());
}

#[test]
fn a_catalan_number_is_exact() {
    let parser = parser("E -> E + E | a");
    // The last two need more than 64 bits.
    for (operands, trees) in [
        (25, "1289904147324"),
        (37, "11959798385860453492"),
        (38, "45950804324621742364"),
        (41, "2622127042276492108820"),
    ] {
        let input = symbols(parser.grammar(), &vec!["a"; operands].join(" + "));
        assert_eq!(count(&parser, &input).to_string(), trees);
    }
}

#[test]
fn a_difference_has_a_cause_even_if_it_cannot_be_seen() {
    let difference = |text, input| {
        let parser = parser(text);
        let trees = trees(&forest(&parser, input), 2);
        let Difference { node, cause } =
            cfg::first_difference(parser.grammar(), &trees[0], &trees[1]).unwrap();
        (node, cause)
    };
    assert_eq!(difference("S -> x E\nE -> E + E | a", "x a + a + a"), (NodeId(2), Cause::Children));
    assert_eq!(
        difference("S -> A\nA -> a | a", "a"),
        (NodeId(1), Cause::TwinRules(RuleId(1), RuleId(2)))
    );
    let twice = "S -> _r x A\nA -> _r _r\n_r -> | _r a";
    assert_eq!(difference(twice, "a x a"), (NodeId(3), Cause::Helpers(RuleId(1))));
}

#[test]
fn useless_symbols_and_shortest_yields() {
    let grammar = grammar("S -> A A b | B\nA -> a a | c | A\nB -> b B\nC -> S");
    assert_eq!(cfg::unproductive(&grammar), [NonterminalId(2)]);
    assert_eq!(cfg::unreachable(&grammar), [NonterminalId(3)]);
    let shortest = |id| {
        let symbols = [Symbol::Nonterminal(NonterminalId(id))];
        let string = Yields::of(&grammar).string(&grammar, &symbols, &mut plenty()).unwrap();
        string.map(|string| grammar.spell(&as_symbols(&string)))
    };
    assert_eq!([shortest(0), shortest(2)], [Some("c c b".to_owned()), None]);
}
