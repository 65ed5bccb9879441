//! What is said about a file, and its tables.

use crate::{lexer, said, tokens};
use automata::Automaton;
use base::Severity;
use expect_test::{expect, expect_file};
use flex::Token;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

const SIMPLEC: &str = include_str!("../../../../examples/bison/simplec.l");

#[test]
fn faulty_files_get_a_message_with_its_place() {
    let files = [
        "",
        "%{\n#include <stdio.h>\n%%\n",
        "%token A\n%%\ns : A ;",
        "#include <stdio.h>\nint main() {}",
        "// digits\n%%",
        "D [0-9] /* digits */\n%%\n{D} ;",
        "DIGIT [0-9]\n%%\n{DIGITS}+ {\n  return N;\n}\n<STR>a ;",
        "A {B}\nB x{A}\n%%\n{A} ;",
        "A (a\n%%\n{A}) ;",
        "%%\n/* keywords */\nif ;\n  // more",
        "%%\n( ;\n) ;\n+ ;\n/ ;\n{ ;\n[a ;\n\"a ;\n< ;\na| ;\n[z-a] ;\na{3,1} ;\n[[:vowel:]] ;\n(?=a) ;",
        "%%\na { if (x) {\n return A; }\nb ;",
        "%%\na ; /* open",
        "%x S\n%%\n<S>{\na ;",
        "%%\na |",
        "%%\n“if” return IF;",
        "%%\n  \"if\" return IF;\n[a-z]+ { yylval.s = yytext; return ID; }\nelse return ELSE;\n<<EOF>> ;\n<<EOF>> ;",
    ];
    let told = |text: &str| format!("--- {text:?}\n{}", said(text, &flex::read(text).diagnostics));
    expect_file!["messages.txt"].assert_eq(&String::from_iter(files.map(told)));
}

#[test]
fn huge_files_meet_a_limit() {
    let doubling = String::from_iter((1..40).map(|n| format!("D{n} {{D{0}}}{{D{0}}}\n", n - 1)));
    let files = [
        format!("%%\n{} ;", "(".repeat(5000)),
        format!("D0 ab\n{doubling}%%\n{{D39}} ;"),
        "%%\n(a|b)*a(a|b){30} ;".to_owned(),
        "%%\na{999999999} ;".to_owned(),
        format!("%x{}\n%%", String::from_iter((0..300).map(|n| format!(" S{n}")))),
        format!("%{{\n#define M(x) {}\n%}}\n%%\na M(1);", "M(x) ".repeat(200)),
        format!("%%\na {{ {} }}", "f(".repeat(60_000)),
        "%%\n".to_owned() + &"a ;\n".repeat(100_000),
    ];
    for text in files {
        let reading = flex::read(&text);
        assert!(reading.lexer.is_none());
        assert_eq!(reading.diagnostics[0].severity, Severity::Limit, "{:.60}", text);
    }
}

#[test]
fn any_damage_to_a_file_gives_a_lexer_or_an_error() {
    let pieces = [
        "",
        "\n",
        " ",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        "'",
        "\\",
        "/",
        "*",
        "|",
        "$",
        "^",
        "<",
        "é",
        "\r",
        "%",
        "%%",
        "%{",
        "(?x:",
        "return",
        "BEGIN",
        "yyless(0);",
        "yymore();",
        "input();",
        "if",
        "=",
        "#define ",
        "?",
        ":",
    ];
    let edit = (0..SIMPLEC.len(), 0..4usize, prop::sample::select(pieces.to_vec()));
    let damage = (prop::collection::vec(edit, 1..4), 0..3 * SIMPLEC.len());
    let outcome = TestRunner::deterministic().run(&damage, |(edits, length)| {
        let mut text = SIMPLEC.to_owned();
        for (at, cut, piece) in edits {
            text.replace_range(
                text.floor_char_boundary(at)..text.floor_char_boundary(at + cut),
                piece,
            );
        }
        text.truncate(text.floor_char_boundary(length));
        let reading = flex::read(&text);
        prop_assert_eq!(
            reading.lexer.is_none(),
            said(&text, &reading.diagnostics).contains("Error ")
        );
        prop_assert!(reading.colours.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
        prop_assert!(reading.colours.iter().all(|(span, _)| text.get(span.range()).is_some()));
        reading.lexer.inspect(|lexer| drop(tokens(lexer, "int é; /* é */ 'é' x->\"é\"\r\n0x1")));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn colours_follow_the_meaning() {
    let text = "%x S\nD [0-9]\n%%\n<S>{D}+\"a\" return 'n'; /* c */";
    let colours =
        flex::read(text).colours.into_iter().map(|(span, it)| format!("{it:?}:{}", span.of(text)));
    expect![[r#"Keyword:%x Keyword:S Name:D Number:[0-9] Keyword:%% Keyword:< Keyword:S Keyword:> Name:{D} Operator:+ String:" String:a String:" Keyword:return String:'n' Comment:/* c */"#]].assert_eq(&Vec::from_iter(colours).join(" "));
}

#[test]
fn returned_tokens_leave_out_what_can_never_win() {
    let lexer = lexer(
        "%%\n[a-z]+ return ID;\nif return IF;\n- return MINUS;\n[-+a] return yytext[0];\n0 return x ? A : B;",
    );
    let returned = lexer.returned().into_iter().map(|(token, _)| lexer.token(token).to_string());
    assert_eq!(Vec::from_iter(returned), ["ID", "MINUS", "+", "A", "B"]);
}

#[test]
fn tables_are_minimal_and_named_as_in_the_file() {
    let lexer = lexer(SIMPLEC);
    let named =
        |token| lexer.returned().into_iter().find(|it| lexer.token(it.0) == token).unwrap().0;
    let tables = [
        lexer.table(1),
        lexer.token_table(named(Token::Name("IDENTIFIER"))),
        lexer.token_table(named(Token::Char('+'))),
        lexer.rule_table(flex::RuleId(13)),
    ];
    let outline = |table: automata::NamedDfa| {
        let columns = Vec::from_iter(table.columns.iter().map(|it| it.heading.as_str()));
        format!("{} states, {columns:?}, {:?}\n", table.state_count(), table.tokens)
    };
    expect![[r#"
        4 states, ["\"*\"", "\"/\"", "other"], ["\"*/\"", "[^*]+|\"*\""]
        2 states, ["letter", "digit", "other"], ["IDENTIFIER"]
        2 states, ["\"+\"", "other"], ["+"]
        4 states, ["[^']", "\"'\""], ["CHAR_CONSTANT"]
    "#]]
    .assert_eq(&String::from_iter(tables.map(|table| outline(table.unwrap()))));
    let whole = lexer.table(0).unwrap();
    let kinds =
        ["while", "whiles", "0xF", "<="].map(|it| whole.token(whole.dfa.recognise(it).unwrap()));
    assert_eq!(kinds, ["WHILE", "IDENTIFIER", "HEX_CONSTANT", "LE_OP"]);
}
