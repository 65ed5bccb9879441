//! Conditions in actions that the text and the counters decide.

use crate::{lexer, tokens};
use flex::Value;

const NESTED: &str = "%x C\n%%\n\"(\" { depth = 1; BEGIN(C); }\n<C>\"(\" depth++;\n\
    <C>\")\" { depth--; if (depth == 0) BEGIN(0); }\n<C>. ;\na return A;\n";

#[test]
fn only_a_counter_that_the_actions_alone_change_is_followed() {
    let scanned = |code: &str, rule: &str| {
        tokens(&lexer(&format!("%{{\n{code}\n%}}\n{NESTED}{rule}")), "b(a(a)a)a")
    };
    assert_eq!(scanned("static int line = 1, depth;", "b ;"), "A:a");
    for (code, rule) in [
        ("extern int depth;", "b ;"),
        ("int depth; void reset() { depth = 0; }", "b ;"),
        ("int depth;", "b { int depth = 0; }"),
    ] {
        assert!(scanned(code, rule).starts_with("A?:a"), "{code}");
    }
}

#[test]
fn a_count_that_other_c_changes_is_in_doubt_from_then_on() {
    for action in ["if (on) depth++;", "if (on) break; depth++;", "depth *= 2;", "set(&depth);"] {
        let lexer = lexer(&format!("%{{\nint depth;\n%}}\n{NESTED}<C>bb {{ {action} }}"));
        assert_eq!(tokens(&lexer, "(())a(bb)a"), "A:a A?:a", "{action}");
    }
}

#[test]
fn each_branch_has_its_own_value_and_doubt() {
    let lexer = lexer(
        "%%\n[a-z] if (*yytext == 't') { yylval = 1; return ON; } else if (*yytext == 'u') return find(); \
         else { yylval = *yytext - 'a'; return NAME; }",
    );
    assert_eq!(tokens(&lexer, "tcu"), "ON:t NAME:c find()?:u");
    let values = Vec::from_iter(lexer.scan("tc").lexemes.iter().map(|it| lexer.value(it, "tc")));
    assert_eq!(values, [Value::Integer(1), Value::Integer(2)]);
}

#[test]
fn a_text_that_may_have_changed_decides_nothing() {
    let lexer = lexer("%%\n. { lower(yytext); return isupper(yytext[0]) ? TYPE : NAME; }");
    assert_eq!(tokens(&lexer, "A"), "NAME?:A");
}

#[test]
fn a_buffer_is_no_constant() {
    let lexer = lexer("%{\nchar buffer[9];\n%}\n%%\n. { yylval.s = buffer; return S; }");
    assert_eq!(lexer.value(&lexer.scan("a").lexemes[0], "a"), Value::Unknown("a".to_owned()));
}

#[test]
fn other_comments_are_eaten_too_but_not_nested_ones() {
    let lexer = lexer(
        "%%\n\"{\" while (input() != '}');\n# while (input() != '\\n');\na return A;\n\
         \"/*\" { n = 1; while (n) { c = input(); if (closes(c)) n--; } }",
    );
    assert_eq!(tokens(&lexer, "{a}a#a\na/* */a"), "A:a A:a A?:a");
}
