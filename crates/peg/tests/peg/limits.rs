//! Each limit from both sides, on a stack as small as a worker's.

use crate::{assert_lossless, parser};
use base::{Severity, limits};

const NESTED: &str = r#"input = { SOI ~ e ~ EOI } e = { "(" ~ e ~ ")" | "1" }"#;

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

fn refusal(grammar: &str, source: &str) -> String {
    let refusal = parser(grammar).parse(source).unwrap_err();
    assert_eq!(refusal.severity, Severity::Limit);
    refusal.message
}

fn is_refused(grammar: &str) -> bool {
    peg::read(grammar).err().is_some_and(|errors| errors[0].severity == Severity::Limit)
}

#[test]
fn nesting_of_the_source() {
    on_small_stack(|| {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert!(parser(NESTED).parse(&nested(limits::PARSE_DEPTH / 2 - 2)).unwrap().is_accepted());
        assert!(refusal(NESTED, &nested(limits::PARSE_DEPTH / 2 + 2)).contains("nests too deeply"));
    });
}

#[test]
fn ten_thousand_open_parentheses_are_one_error() {
    on_small_stack(|| {
        let source = "(".repeat(10_000);
        let parse = parser(NESTED).parse(&source).unwrap();
        assert_lossless(&parse, &source);
        assert_eq!((parse.diagnostics.len(), parse.tree.node_count()), (1, 30_004));
    });
}

#[test]
fn size_of_the_source() {
    let grammar = "input = { SOI ~ text ~ EOI } text = @{ ANY* }";
    assert!(parser(grammar).parse(&"a".repeat(limits::SOURCE_BYTES)).unwrap().is_accepted());
    assert!(refusal(grammar, &"a".repeat(limits::SOURCE_BYTES + 1)).contains("4 MB"));
}

#[test]
fn nodes_of_the_tree() {
    let grammar = "input = { a* } a = { b } b = { c } c = { ANY }";
    assert!(parser(grammar).parse(&"a".repeat(limits::TREE_NODES / 4 - 1)).is_ok());
    assert!(refusal(grammar, &"a".repeat(limits::TREE_NODES / 4 + 1)).contains("nodes"));
}

#[test]
fn exponential_backtracking_gets_an_answer() {
    let grammar = r#"input = { SOI ~ e ~ EOI } e = { t ~ "+" ~ e | t ~ "-" ~ e | t } t = { "(" ~ e ~ ")" | "1" }"#;
    let good = format!("{}1{}", "(".repeat(2000), ")".repeat(2000));
    assert_eq!(parser(grammar).parse(&good).unwrap().tree.node_count(), 4 * 2000 + 5);
    assert_eq!(parser(grammar).parse(&good[1..]).unwrap().diagnostics.len(), 1);
    assert_eq!(parser(grammar).parse(&good.replace('1', "")).unwrap().diagnostics.len(), 1);
}

#[test]
fn a_ladder_of_precedence_rules_is_checked_and_run() {
    let level = |n| format!("e{n} = {{ e{0} ~ \"a\" | e{0} ~ \"b\" | e{0} }}\n", n + 1);
    let grammar: String = (0..40).map(level).chain(["e40 = { \"x\" }".to_owned()]).collect();
    assert_eq!(parser(&grammar).parse("x").unwrap().tree.node_count(), 42);
}

#[test]
fn work_that_no_memory_can_save_is_refused() {
    let quadratic = r#"input = { (far | ANY)* } far = @{ "a"* ~ "b" }"#;
    assert!(parser(quadratic).parse(&"a".repeat(1000)).is_ok());
    assert!(refusal(quadratic, &"a".repeat(100_000)).contains("more steps"));
    assert!(refusal(r#"input = { PUSH("") ~ PEEK* }"#, "a").contains("never stop"));
}

#[test]
fn size_and_nesting_of_the_grammar() {
    on_small_stack(|| {
        let nested =
            |depth| format!("a = {{ {}\"x\"{} }}", "(\"y\" ~ ".repeat(depth), ")?".repeat(depth));
        assert!(parser(&nested(limits::GRAMMAR_NESTING)).parse("yy").is_ok());
        assert!(is_refused(&nested(limits::GRAMMAR_NESTING + 1)));
        assert!(is_refused(&format!("a = {{ {}\"x\" }}", "!".repeat(50_000))));
        assert!(is_refused(&format!("a = {{ \"x\" }} {}{}", "/*".repeat(5000), "*/".repeat(5000))));

        let escapes = |count| format!("a = {{ \"{}\" }}", "\\n".repeat(count));
        assert!(
            peg::read(&escapes(limits::LITERAL_ESCAPES)).is_ok()
                && is_refused(&escapes(limits::LITERAL_ESCAPES + 1))
        );

        let counted = |count| format!("a = {{ \"x\"{{{count}}} }}");
        assert!(
            peg::read(&counted(limits::GRAMMAR_PARTS - 2)).is_ok()
                && is_refused(&counted(limits::GRAMMAR_PARTS))
        );

        let long = |bytes: usize| "a={ANY}".to_owned() + &" ".repeat(bytes - 7);
        assert!(
            peg::read(&long(limits::GRAMMAR_BYTES)).is_ok()
                && is_refused(&long(limits::GRAMMAR_BYTES + 1))
        );

        let chain: String = (0..5000)
            .map(|n| format!("r{n} = {{ r{} }}\n", n + 1))
            .chain(["r5000 = { \"x\" }".to_owned()])
            .collect();
        assert_eq!(parser(&chain).parse("").unwrap().tree.node_count(), 5002);
    });
}
