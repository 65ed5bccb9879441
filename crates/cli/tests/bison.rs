//! Bison and Flex files through the command line.

mod support;

use expect_test::{Expect, expect};

const LEXER: &str = r#"%%
[0-9]+  { yylval = atoi(yytext); return NUM; }
[a-z]+  { yylval = lookup(yytext); return ID; }
"**"    return POWER;
[-+/();] return yytext[0];
[ \n]   ;
"#;

/// Each run is a command with its flags, and an input.
fn check(grammar: &str, runs: &[(&str, &str)], expected: Expect) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.y"), grammar).unwrap();
    std::fs::write(folder.path().join("l.l"), LEXER).unwrap();
    let run = |&(command, input): &(&str, &str)| {
        let args = Vec::from_iter(command.split(' ').chain(["--input", input]));
        let (status, printed) = support::run(&folder, env!("CARGO_BIN_EXE_parsescope"), &args, b"");
        let is_snippet = |line: &&str| {
            line.trim_start_matches(|c: char| c == ' ' || c.is_numeric()).starts_with('|')
        };
        let lines = printed.lines().filter(|line| !line.is_empty() && !is_snippet(line));
        format!("$ {command} on {input:?}: {status}\n{}\n", Vec::from_iter(lines).join("\n"))
    };
    expected.assert_eq(&String::from_iter(runs.iter().map(run)));
}

const AST: &str = "ast g.y --lexer l.l --format sexpr";

#[test]
fn values_are_worked_out_as_in_c_and_never_guessed() {
    let grammar = "%token NUM ID\n%left '+' '-'\n%left '/'\n%right POWER\n%%
        e : e '+' e { $$ = $1 + $3; } | e '/' e { $$ = $1 / $3; } | NUM | ID
          | e '-' e { if ($1 < $3) $$ = 0; else $$ = $1 - $3; printf(\"%d\", $$); }
          | e POWER e { for ($$ = 1; $3--;) $$ *= $1; } | '(' e ')' { $$ = $2; } ;";
    let inputs =
        ["7 / 2 + (1 - 5)", "1 / 0 + 1", "2147483647 + 1", "1 + 2 ** 3", "1 + x", "(1 + 2"];
    check(grammar, &inputs.map(|input| (AST, input)), expect![[""]]);
}

#[test]
fn error_rules_run_before_repairs() {
    let grammar = "%token NUM ID POWER\n%%\nlines : | lines line ;
        line : NUM ';' | '(' ID POWER ')' | error ';' { yyerrok; } ;";
    let tree = "tree g.y --lexer l.l --format sexpr";
    check(grammar, &[(tree, "1; 2 3; 4;"), (tree, "1; 2"), (tree, "1 @;")], expect![[""]]);
}

#[test]
fn steps_count_a_mid_rule_action() {
    let grammar = "%token A B\n%%\ns : A { $$ = MARK; } B { root = create_s($1, $2, $3); } ;";
    let runs = [("ast g.y --actions", "A B"), ("derive g.y", "A B"), ("tree g.y", "A C")];
    check(grammar, &runs, expect![[""]]);
}

#[test]
fn each_file_is_told_of_the_tokens_that_the_other_lacks() {
    let grammar = "%token NUM ID REAL\n%%\ns : NUM | REAL | '(' '-' '+' '/' ')' ';' ;";
    check(grammar, &[("tokens g.y --lexer l.l", "1"), ("tree l.l", "1")], expect![[""]]);
}
