use crate::{assert_lossless, parser, show};
use base::NodeId;
use base::syntax::Mark;
use expect_test::expect_file;

const JSON: &str = r#"
    json = _{ SOI ~ value ~ EOI }
    value = _{ object | array | string | number | "true" | "false" | "null" }
    object = { "{" ~ (pair ~ ("," ~ pair)*)? ~ "}" }
    pair = { string ~ ":" ~ value }
    array = { "[" ~ (value ~ ("," ~ value)*)? ~ "]" }
    string = @{ "\"" ~ (!("\"" | "\\") ~ ANY | "\\" ~ ("\"" | "n"))* ~ "\"" }
    number = @{ "-"? ~ ASCII_DIGIT+ ~ ("." ~ ASCII_DIGIT+)? }
    WHITESPACE = _{ " " | NEWLINE }
    COMMENT = _{ "/*" ~ (!"*/" ~ ANY)* ~ "*/" }"#;

/// The repaired sentence, with `+` on what was inserted and `-` on what was skipped, and the messages.
fn repaired(grammar: &str, sources: &[&str]) -> String {
    let parser = parser(grammar);
    let one = |source: &&str| {
        let parse = parser.parse(source).unwrap();
        assert_lossless(&parse, source);
        let leaves =
            parse.tree.subtree(NodeId::ROOT).filter(|&node| parse.tree.is_leaf(node)).map(|node| {
                let text = parse.text(node, source, parser.vocabulary()).replace('\n', "⏎");
                match parse.tree[node].mark {
                    Mark::Typed => text,
                    Mark::Inserted => format!("⟨+{text}⟩"),
                    Mark::Skipped | Mark::Unread => format!("⟨-{text}⟩"),
                }
            });
        format!("> {}\n{}", leaves.collect::<String>(), show(source, &parse.diagnostics))
    };
    sources.iter().map(one).collect::<Vec<_>>().join("\n")
}

#[test]
fn json() {
    let sources = [
        "",
        r#"{"a": {"b": ["#,
        "[1 2]",
        "[1,]",
        "[1,,2]",
        "[1, 2.]",
        r#"{"a" 1, "b" 2}"#,
        r#"{"a": 1, 2, 3]}"#,
        r#"{a: 1}"#,
        "{\"a\": \"abc,\n \"b\": 2}",
        r#"["a\qb", 1]"#,
        "[“a”, −1]",
        "[tru, nul]",
        r#"{"a": "b"#,
        "[1] /* open",
        "[1, : : : : : : : 2, 3]",
    ];
    expect_file!["snapshots/json.txt"].assert_eq(&repaired(JSON, &sources));
}

#[test]
fn grammars_that_no_scanner_could_split() {
    let ini = r#"
        file = { SOI ~ ((section | setting)? ~ NEWLINE)* ~ EOI }
        section = { "[" ~ name ~ "]" }
        setting = { name ~ "=" ~ value }
        name = @{ ASCII_ALPHA+ }
        value = @{ (!NEWLINE ~ ANY)* }"#;
    let tags = r#"
        page = { SOI ~ element ~ EOI }
        element = { "<" ~ PUSH(name) ~ ">" ~ element* ~ "</" ~ POP ~ ">" }
        name = @{ ASCII_ALPHA+ }"#;
    let quoted = r#"
        words = { SOI ~ string ~ ("," ~ string)* ~ EOI }
        string = ${ "'" ~ inner ~ "'" }
        inner = @{ (!"'" ~ ANY)* }"#;
    let shown = [
        repaired(ini, &["[a\nb=1 2\n", "a=1\nb\nc=3\n", "a=1", "a =1\n"]),
        repaired(tags, &["<a><b>", "<a><b></c></a>"]),
        repaired(quoted, &["'a','b", "'a',", "'a''b'"]),
        repaired(r#"line = { SOI ~ "a" ~ "\n" ~ EOI }"#, &["a\r\n"]),
        repaired(r#"never = { SOI ~ "a"* ~ "a" ~ EOI }"#, &["aa"]),
        repaired(r#"sum = { "1" ~ ("+" ~ "1")* }"#, &["1+1+", "+1"]),
    ];
    expect_file!["snapshots/scannerless.txt"].assert_eq(&shown.join("\n"));
}

#[test]
fn each_of_many_separate_mistakes_is_found_on_its_own_line() {
    let slips = [
        r#"{"a" 1, "b": [2, 3]}"#,
        r#"{"a": 1 "b": [2, 3]}"#,
        r#"{"a": 1, "b": [2, 3}"#,
        r#"{"a": 1,, "b": [2, 3]}"#,
        r#"{"a": , "b": [2, 3]}"#,
    ];
    let lines: Vec<&str> = (0..40)
        .map(|line| if line % 2 == 0 { slips[line / 2 % slips.len()] } else { r#"{"ok": true}"# })
        .collect();
    let source = format!("[{}]", lines.join(",\n"));
    let parse = parser(JSON).parse(&source).unwrap();
    let found: Vec<usize> = parse
        .diagnostics
        .iter()
        .map(|error| source[..error.span.start as usize].matches('\n').count())
        .collect();
    assert_eq!(found, (0..40).step_by(2).collect::<Vec<_>>());
}

#[test]
fn after_the_most_errors_the_rest_is_skipped() {
    let source = format!("[{}0]", "[1 2, 3, 4], ".repeat(150));
    let parse = parser(JSON).parse(&source).unwrap();
    assert_lossless(&parse, &source);
    assert_eq!(parse.diagnostics.len(), base::limits::SYNTAX_ERRORS + 1);
    assert!(parse.diagnostics.last().unwrap().hint.as_ref().unwrap().contains("after 100 errors"));
}
