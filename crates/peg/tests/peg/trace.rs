//! The stepped parser.

use base::syntax::{Mark, Parse, SyntaxNode};
use base::{LineIndex, NodeId, Tree, Visit};
use expect_test::{Expect, expect};
use peg::Parser;
use peg::trace::{Ending, Narrator};

/// The rules and tokens under the root, with their places and their nesting.
fn outline<T>(
    parser: &Parser,
    tree: &Tree<T>,
    of: fn(&T) -> SyntaxNode,
) -> Vec<Option<SyntaxNode>> {
    let (mut outline, mut token) = (Vec::new(), None);
    for visit in tree.walk(NodeId::ROOT).skip(1) {
        let (Visit::Enter(id) | Visit::Leave(id)) = visit;
        let (node, is_entered) = (of(&tree[id]), visit == Visit::Enter(id));
        let symbol = &parser.vocabulary()[node.site];
        if token.is_some_and(|token| token != id && tree.contains(token, id)) {
            continue;
        }
        token = symbol.category().map(|_| id);
        if !symbol.is_trivia() && node.mark != Mark::Unread {
            outline.push(is_entered.then_some(node));
        }
    }
    outline
}

/// The run that is logged ends as the one that looks ahead and remembers does.
pub fn assert_traced_alike(parser: &Parser, parse: &Parse, grammar_text: &str, source: &str) {
    let trace = parser.trace(source, 3_000).unwrap();
    let last = trace.steps.len() - 1;
    let reach = parser.reach(source, &mut base::Budget::new(1 << 30)).unwrap();
    match trace.ending() {
        Ending::Accepted => {
            assert_eq!((parse.is_repaired, reach), (false, Ok(trace.steps[last].pos)));
            let grown = outline(parser, &trace.tree(last), |it| it.node);
            assert_eq!(grown, outline(parser, &parse.tree, |it| *it), "{grammar_text}\n{source:?}");
        }
        Ending::Rejected(at) => {
            // A short cut can pass over what `&` would have read.
            let is_alike = |own: u32| own == at || own < at && grammar_text.contains('&');
            assert!(parse.is_repaired && reach.is_err_and(is_alike), "{grammar_text}\n{source:?}");
        }
        Ending::Cut => assert!(last >= 3_000),
    }
    let (grammar, lines) = (parser.grammar(), &LineIndex::new(source));
    let narrator = Narrator { trace: &trace, grammar, grammar_text, source, lines };
    for step in [last / 3, last / 2, last] {
        assert!(!narrator.sentence(step).contains("``"), "{}", narrator.sentence(step));
        assert!(trace.tree(step).node_count() <= step + 2);
    }
}

fn check(grammar_text: &str, source: &str, expected: Expect) {
    let parser = crate::parser(grammar_text);
    let (trace, lines) = (&parser.trace(source, 100).unwrap(), &LineIndex::new(source));
    let narrator = Narrator { trace, grammar: parser.grammar(), grammar_text, source, lines };
    let line = |step: usize| {
        let tree = trace.tree(step);
        let node = |node: NodeId| {
            let SyntaxNode { site, mark, .. } = tree[node].node;
            format!(
                "{}{}",
                if mark == Mark::Skipped { "-" } else { "" },
                parser.vocabulary()[site].name
            )
        };
        let nodes = Vec::from_iter(tree.subtree(NodeId::ROOT).map(node)).join(" ");
        format!(
            "{} [{nodes}]\n    {}\n",
            narrator.row(step, 40).join(" | "),
            narrator.sentence(step)
        )
    };
    expected.assert_eq(&String::from_iter((0..trace.steps.len()).map(line)));
}

#[test]
fn an_alternative_that_fails_late_gives_its_text_back() {
    let grammar = r#"e = { t ~ "+" ~ e | t }  t = { "(" ~ e ~ ")" | n }  n = @{ ASCII_DIGIT+ }"#;
    check(
        grammar,
        "12",
        expect![[r#"
            1 | e | 12 | try e [e]
                Try the rule `e` at `12`.
            2 | e t | 12 | try t [e t]
                Try the rule `t` at `12`.
            3 | e t | 12 | ✗ no "(" [e t]
                `"("` does not match at `12`, so try the next alternative, `n`.
            4 | e t | 12 | ✓ match n [e t n]
                `n` matches `12`.
            5 | e t |  | ✓ t done [e t n]
                The rule `t` is done: it matched `12`.
            6 | e |  | ✗ no "+" [e t n]
                `"+"` does not match at the end of the input.
            7 | e |  | ↩ backtrack to 12 [e -t -n]
                Backtrack: give back `12` and try the next alternative, `t`.
            8 | e t | 12 | try t [e t]
                Try the rule `t` at `12`.
            9 | e t | 12 | ✗ no "(" [e t]
                `"("` does not match at `12`, so try the next alternative, `n`.
            10 | e t | 12 | ✓ match n [e t n]
                `n` matches `12`.
            11 | e t |  | ✓ t done [e t n]
                The rule `t` is done: it matched `12`.
            12 | e |  | ✓ e done [e t n]
                The rule `e` is done: it matched `12`.
            13 |  |  | accept [e t n]
                The start rule matched, so the input is accepted.
        "#]],
    );
}

#[test]
fn repetitions_options_and_predicates_say_how_they_end() {
    let grammar = r#"s = { "-"? ~ (!"b" ~ &ANY ~ w)* ~ EOI }  w = _{ "a" }  WHITESPACE = _{ " " }"#;
    check(
        grammar,
        "a b",
        expect![[r#"
            1 | s | a b | try s [s]
                Try the rule `s` at `a`.
            2 | s | a b | ✗ no "-" [s]
                `"-"` does not match at `a`, so go on without the optional `"-"`.
            3 | s | a b | look ahead !"b" [s]
                `!"b"` looks ahead at `a`, and will read nothing.
            4 | s | a b | ✗ no "b" [s]
                `"b"` does not match at `a`, so go on, as `!"b"` holds.
            5 | s | a b | look ahead &ANY [s]
                `&ANY` looks ahead at `a`, and will read nothing.
            6 | s | a b | ✓ match ANY [s ANY]
                `ANY` matches `a`.
            7 | s |  b | ✓ &ANY holds [s -ANY]
                `&ANY` saw `a`, so it holds, and the parser goes back to where it was.
            8 | s w | a b | try w [s]
                Try the rule `w` at `a`.
            9 | s w | a b | ✓ match "a" [s "a"]
                `"a"` matches `a`.
            10 | s w |  b | ✓ w done [s "a"]
                The rule `w` is done: it matched `a`.
            11 | s | b | look ahead !"b" [s "a"]
                `!"b"` looks ahead at `b`, and will read nothing.
            12 | s | b | ✓ match "b" [s "a" "b"]
                `"b"` matches `b`.
            13 | s |  | ✗ !"b" fails [s "a" -"b"]
                `!"b"` saw `b`, which it forbids, and fails, so stop repeating `(!"b" ~ &ANY ~ w)`.
            14 | s | b | ✗ no EOI [s "a"]
                `EOI` does not match at `b`.
            15 | s | b | ↩ s fails [s -"a"]
                The rule `s` has nothing left to try: it fails and gives back `a`.
            16 |  | a b | reject [-s]
                Nothing is left to try, so the input is rejected: the parser got no farther than `b`, at 1:3.
        "#]],
    );
}

#[test]
fn a_parse_that_needs_the_memo_is_cut_short() {
    let parser =
        crate::parser(r#"e = { t ~ "+" ~ e | t ~ "-" ~ e | t }  t = { "(" ~ e ~ ")" | "1" }"#);
    let source = format!("{}1{}", "(".repeat(40), ")".repeat(40));
    assert!(parser.parse(&source).unwrap().is_accepted());
    let trace = parser.trace(&source, 1_000).unwrap();
    assert_eq!(trace.ending(), Ending::Cut);
    assert!((1_000..1_200).contains(&trace.steps.len()));
}
