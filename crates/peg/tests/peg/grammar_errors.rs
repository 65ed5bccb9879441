use crate::show;
use expect_test::expect_file;

#[test]
fn each_mistake_has_its_words() {
    let grammars = [
        "",
        "sum = { term \"+\" term }",
        "sum = { term ~ '+' ~ term }",
        "sum = term ~ \"+\"",
        "sum ::= term",
        "<sum> = { term }",
        "a = { \"x\" };",
        "a = { \"x\"\nb = { \"y\" }",
        "a = { (\"x\" | \"y\" }",
        "a = { \"x\" ) }",
        "a = { \"x }\nb = { \"y\" }",
        "a = { \"x\" | }",
        "a = { \"x\" | ε }",
        "número = { \"1\" }",
        "a = { b }\rb = { \"1\" }",
        "a = { [a-z]+ }",
        "a = { \"a\"..\"z\" }",
        "a = { 'a'-'z' }",
        "a = { \"\\d\" }",
        "a = { “x” }",
        "a = { \"x\" ~ + }",
        "a = { \"x\"{2 }\n",
        "a = { \"x\" } /* open",
        "\u{FEFF}a = { \"é\" ~ numbr ~ if ~ ASCII_DIGITS }\r\nnumber = { \"1\" }",
        "a = { \"x\" }\na = { \"y\" }\nANY = { \"z\" }",
        "a = { \"\\u{D800}\" }",
        "a = { \"x\"{0} }",
        "a = { \"x\"{99999999999} }",
        "a = { (\"x\"?)* }",
        "a = { \"x\"? | \"y\" }",
        "a = { \"x\" } WHITESPACE = _{ \" \"* }",
        "sum = { sum ~ \"+\" ~ n | sum ~ \"-\" ~ n | n } n = { \"1\" }",
        "a = { !EOI ~ b } b = { \"z\"? ~ a }",
    ];
    let shown =
        grammars.map(|text| format!("> {text:?}\n{}", show(text, &peg::read(text).unwrap_err())));
    expect_file!["snapshots/grammar_errors.txt"].assert_eq(&shown.join("\n"));
}

#[test]
fn an_alternative_that_is_never_taken_gets_a_warning() {
    let shadowed = |text: &str| {
        let warnings = peg::shadowed_alternatives(&peg::read(text).unwrap(), text);
        warnings.iter().map(|warning| warning.span.of(text).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(shadowed(r#"op = { "<" | "<=" | ">=" | ">" }"#), [r#""<=""#]);
    assert_eq!(shadowed(r#"e = { t | t ~ "+" ~ e } t = { "1" }"#), [r#"t ~ "+" ~ e"#]);
    assert_eq!(
        shadowed(r#"v = { name | call } call = { name ~ "()" } name = @{ ASCII_ALPHA+ }"#),
        ["call"]
    );
    assert_eq!(shadowed(r#"w = { ASCII_ALPHA | "if" | "1" }"#), [r#""if""#]);
    assert_eq!(shadowed(r#"op = { lt | le } lt = { "<" } le = { "<=" }"#), ["le"]);
    assert_eq!(shadowed(r#"e = { "a" ~ "b" | "a" ~ "c" | "a" }"#), [""; 0]);
}

#[test]
fn every_prefix_of_a_grammar_is_read_or_refused() {
    let text = "//! é\nmain = _{ SOI ~ #tag = (a | ^\"b\\n\"){1, 2} ~ PUSH('\\''..'\\u{1F600}') ~ PEEK[-1..] ~ !EOI } /* /* */ */ a = ${ | &\"a\" ~ ANY+ }";
    for (end, _) in text.char_indices() {
        for error in peg::read(&text[..end]).err().unwrap_or_default() {
            assert!(text[..end].get(error.span.range()).is_some(), "{end}");
        }
    }
    assert!(peg::read(text).is_ok());
}
