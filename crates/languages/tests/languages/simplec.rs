use crate::{diagnostics, show};
use expect_test::expect_file;
use languages::{BuiltIn, Syntax, Variables};

#[test]
fn tokens_have_the_courses_names() {
    let language = BuiltIn::SimpleC.load();
    let source = r#"mainly main -> >>= &&& 042 0x1F '"' '\'' "a\"/*" /* c */ '\'"#;
    let tokens = language.scan(source).unwrap().tokens;
    let tokens =
        tokens.iter().map(|token| (&language.vocabulary()[token.symbol], token.span.of(source)));
    let shown: Vec<String> = tokens
        .filter(|(symbol, _)| !symbol.is_trivia())
        .map(|(symbol, text)| format!("{} {text}", symbol.name))
        .collect();
    let expected = r#"IDENTIFIER mainly, MAIN main, ARROW ->, '>' >, GE_OP >=, AND_OP &&, '&' &, INT_CONSTANT 042, HEX_CONSTANT 0x1, IDENTIFIER F, CHAR_CONSTANT '"', CHAR_CONSTANT '\'', STRING_LITERAL "a\"/*", CHAR_CONSTANT '\'"#;
    assert_eq!(shown.join(", "), expected);
}

#[test]
fn the_grammar_drops_every_stray_character_but_the_look_alikes() {
    let language = BuiltIn::SimpleC.load();
    let characters: Vec<char> = ('\u{80}'..'\u{20000}').collect();
    let source: String = characters.iter().flat_map(|&c| [' ', c]).collect();
    let tokens = language.scan(&source).unwrap().tokens;
    let errors = tokens.iter().filter(|token| !language.vocabulary()[token.symbol].is_trivia());
    let look_alikes: String =
        characters.into_iter().filter(|&c| base::lookalike::plain(c).is_some()).collect();
    assert_eq!(errors.map(|token| token.span.of(&source)).collect::<String>(), look_alikes);
}

#[test]
fn trees_and_messages() {
    let sources = [
        "array<3, pointer<char>> names; gap(lo, hi) : function(int, char) -> int { int d; d = (int)hi - lo; return d; } main { return gap(0x0, 'b'); }",
        "main { if (argc) while (argc) if (1) argc = 1; else { } return (int)-*argv[1] * (2); }",
        "main { return 1 + 2 * 3 < 4 - 5 * 6 || 7 && 8; }",
        "main { return 1 * 2 + 3 - (4 / 5) < 6 && 7; }",
        "main { return 1 / 0 + (2147483647 + 1); }",
        "/***/ main { return @4; } /* open",
        "main { return 2147483648 + (int)'\\n' + (int)'é'; }",
        "int x;\n\nf(x) (int) -> int {\n}\n\nmain {\nx = 2;  // too soon\nint y;\nreturn 0;\n}\n",
        "main {\n  int x;\n  x = 1\n  x = 2;\n  x = (x + 3;\n  x = 4;\n  x = 5 + ;\n  return x;\n}",
        "",
        "main { x = f(1,\n y = 2; return 0; }",
        "main { x = a // don't\n + b; return 0; }",
        "int main(void) { int a = 1; int b, c; int d[3]; return 0x1F; }",
        "main { f(1); x++; y += 2; for (i = 0; i < 3; i++) { } return 0; }",
        "main { if (a) return 1; retrun 2; }",
        "main { if (a) { x = 1; return x; }",
        "main { x = 1; } return x; }",
        "f() : function() -> int { return 4; } int late; main { return 4; }",
        "main { s = \"hi;\n t = \"yo\"; u = “so”; return 0; }",
    ];
    expect_file!["snapshots/simplec.txt"].assert_eq(&show(&*BuiltIn::SimpleC.load(), &sources));
}

#[test]
fn each_broken_type_rule_gets_one_warning() {
    let language = BuiltIn::SimpleC.load();
    let globals = "int i; char c; pointer<int> p; array<3, int> a; array<4, int> b; function(int, char) -> char f;";
    let warnings = |functions: &str, body: &str| {
        let source = format!("{globals} {functions} main {{ {body} return 0; }}");
        diagnostics(&*language, &source)
            .into_iter()
            .map(|warning| warning.message)
            .collect::<Vec<_>>()
    };
    for fine in [
        "char i; i = c;",
        "{ char i; } i = 1;",
        "p = &a[i] + p;",
        "*p = p[0];",
        "i = !p && (c < c);",
        "c = -f((int)a, argv[0][0]);",
        "c = *\"s\";",
    ] {
        assert_eq!(warnings("", fine), [""; 0], "{fine}");
    }
    assert_eq!(
        warnings(
            "g(n) : function(int) -> int { return g(n); } h() : function() -> int { return g(1); }",
            ""
        ),
        [""; 0]
    );
    for (functions, body, words) in [
        ("", "i = c + 1 + 2;", "`char` and `int`"),
        ("", "a = b;", "`array<3, int>` and `array<4, int>`"),
        ("", "i = (totl * 2) + 1;", "`totl` is not declared"),
        ("", "{ int inner; } inner = 1;", "`inner` is not declared"),
        ("", "int argc;", "`argc` is already declared"),
        ("", "c = f(1);", "takes 2 arguments"),
        ("", "c = f(1, 2);", "argument 2 of `f` must be `char`"),
        ("", "i = i(1);", "not a function"),
        ("", "i = i[0];", "can be indexed"),
        ("", "i = a[c];", "an index must be `int`"),
        ("", "i = *a;", "needs a pointer"),
        ("", "i = c && c;", "each side of `&&`"),
        ("", "while (p) { }", "a condition must be `int`"),
        ("", "i + 1 = 2;", "the left side"),
        ("g(n) : int { return n; }", "i = g(1);", "its type must be"),
        ("g(n) : function() -> int { return n; }", "", "has 1 parameter"),
        ("g() : function() -> char { return 1; }", "", "returns must be `char`"),
        ("g(n) : function(int) -> int { int n; return n; }", "", "`n` is already declared"),
        (
            "g() : function() -> int { return h(); } h() : function() -> int { return 1; }",
            "",
            "`h` is not declared",
        ),
    ] {
        let found = warnings(functions, body);
        assert!(found.len() == 1 && found[0].contains(words), "{functions} {body}: {found:?}");
    }
}

#[test]
fn the_courses_format() {
    let language = BuiltIn::SimpleC.load();
    let source = "char c; f(a) : function(array<04, char>) -> char { return a[0xC]; } main { if (!1) { } else c = -'A'; return f(\"s\"); }";
    let parse = language.parse(source).unwrap();
    let syntax = Syntax { source, parse: &parse, vocabulary: language.vocabulary() };
    let printed = [false, true].map(|with_types| {
        let lines =
            language.ast(source, &parse, &Variables::new()).course(syntax, with_types).unwrap();
        lines
            .iter()
            .map(|line| format!("{}+-{}\n", "|  ".repeat(line.depth as usize), line.label))
            .collect::<String>()
    });
    expect_file!["snapshots/course.txt"].assert_eq(&printed.join("\n"));
}
