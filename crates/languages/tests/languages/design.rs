use base::{NodeId, Tree, Visit};
use expect_test::expect_file;
use languages::design::{Design, Shown, Step, Steps, Style, StyledAst, Target};
use languages::{Ast, BuiltIn, Language, Syntax, Variables, from_bnf, from_pest};
use std::process::Command;

macro_rules! example {
    ($file:literal) => {
        include_str!(concat!("../../../../examples/", $file))
    };
}

const HOSTILE: &str = r#"
class ::= "int" class' é "*/" | "while" List #String | Position "??/" #absyn | "new" #NEW | "old" #New
class' ::= "+" int e' | "\\u000a" int | "if" { int "," } "\n"
e' ::= "x"
é ::= pos int int | "pos" pos #Kind
pos ::= id | num | "*/" | "é"
int ::= List linux | linux "," children "," List
List ::= "(" [ linux ] [ children ] ")"
linux ::= "a" "b" | "NULL" id
children ::= "{" { linux } "}"
Position ::= id id id
"#;

const LABELLED_PEST: &str = r#"
program = { SOI ~ stmt* ~ EOI }
stmt = { #Let = ("let" ~ name ~ "=" ~ exp ~ ";") | #Print = ("print" ~ exp ~ ("," ~ exp)* ~ ";") }
exp = { atom ~ ("+" ~ atom)* }
atom = _{ call | name | number }
call = { name ~ "(" ~ (exp ~ ("," ~ exp)*)? ~ ")" }
name = @{ ASCII_ALPHA+ }
number = @{ ASCII_DIGIT+ }
WHITESPACE = _{ " " }
"#;

const EBNF: &str = r#"
block = "begin" [ stmt { ";" stmt } ] "end" .
stmt = id ":=" exp | "if" exp "then" stmt [ "else" stmt ] | block .
exp = [ "-" ] term { ( "+" | "-" ) term } .
term = id [ "(" exp { "," exp } ")" ] | num .
"#;

/// A grammar, and a source with every kind of node.
fn cases() -> Vec<(&'static str, &'static str)> {
    let cases = [
        (example!("abstract-syntax.bnf"), "-x + 5"),
        (example!("exp-term-factor.bnf"), "3 * ((x + -y))"),
        (example!("dragon-ll.bnf"), "a + b * (c + d) + e"),
        (example!("declarations.bnf"), "int x; char y; int z;"),
        (example!("dangling-else.bnf"), "if cond then other else if cond then other"),
        (example!("three-designs.bnf"), "3 * (x + y)"),
        (EBNF, "begin x := f(1, -y + 2); if x then y := 1 else begin end end"),
        (LABELLED_PEST, "let x = f(1, y + 2); print x, 1, g();"),
        (example!("json.pest"), r#"{"a": [1, true, null], "b": {}}"#),
        (BuiltIn::Expr.grammar(), "3 * ((x + -y))"),
        (
            BuiltIn::Mini.grammar(),
            "if a < 1 then b := 2 else begin c := -3; d := 4 end; while a <> b do a := b",
        ),
        (BuiltIn::SimpleC.grammar(), "int x; main { return -x; }"),
        (BuiltIn::SimpleC.grammar(), example!("sorting.simplec")),
        (BuiltIn::SimpleC.twin(), example!("sorting.simplec")),
        (BuiltIn::Mini.twin(), example!("statements.mini")),
        (
            example!("program-outline.bnf"),
            "int x; int y; f() { return 1; } main { char c; return 0; }",
        ),
        (example!("struct-types.bnf"), "struct { int a; struct { int b; } c; }"),
        (example!("factorial.bnf"), "fac(n) = if n = 1 then 1 else n * fac(n - 1)"),
        (example!("assignment.bnf"), "x = 1 + 2;"),
        ("S → aSb | ε", "aabb"),
        ("S → ε", ""),
        (HOSTILE, "while ( a b )"),
    ];
    cases.into()
}
/// The cases whose results are short enough to read.
const SHOWN: usize = 12;

fn load(grammar: &str) -> Box<dyn Language> {
    from_pest(grammar, None).or_else(|_| from_bnf(grammar, None)).unwrap()
}

fn with_ast<T>(
    grammar: &str,
    source: &str,
    work: impl FnOnce(&Design, &Ast, Syntax<'_>) -> T,
) -> T {
    let language = load(grammar);
    let parse = language.parse(source).unwrap();
    let ast = language.ast(source, &parse, &Variables::new());
    let syntax = Syntax { source, parse: &parse, vocabulary: language.vocabulary() };
    work(&Design::of(&*language, grammar).unwrap(), &ast, syntax)
}

fn line<T>(tree: &Tree<T>, label: impl Fn(NodeId) -> String) -> String {
    let piece = |visit| match visit {
        Visit::Enter(node) if tree.is_leaf(node) => format!(" {}", label(node)),
        Visit::Enter(node) => format!(" ({}", label(node)),
        Visit::Leave(node) => ")".repeat(usize::from(!tree.is_leaf(node))),
    };
    tree.walk(NodeId::ROOT).map(piece).collect()
}

#[test]
fn the_lectures_grammar_gives_the_lectures_classes() {
    let code = |design: &Design, _: &Ast, _: Syntax<'_>| {
        let each = [Target::Java, Target::C]
            .map(|target| Style::ALL.map(|style| design.code(style, target)));
        each.concat().join("\n")
    };
    expect_file!["snapshots/classes.txt"].assert_eq(&with_ast(
        example!("abstract-syntax.bnf"),
        "x",
        code,
    ));
}

#[test]
fn styles_steps_and_classes_are_as_recorded() {
    let show = |design: &Design, ast: &Ast, syntax: Syntax<'_>| {
        let mut shown = format!("> {}\n", syntax.source);
        let code = design.code(Style::Irregular, Target::Java);
        let headers = code
            .split("\n\n")
            .flat_map(str::lines)
            .filter(|line| line.starts_with("class") || line.contains("(Position pos,"));
        shown.extend(headers.map(|line| line.replace("Position pos, ", "") + "\n"));
        let (styled, steps) = (StyledAst::new(design, ast, syntax), Steps::new(ast, syntax));
        for style in Style::ALL {
            let label = |node| {
                let object = styled.describe(node, style);
                let data: String =
                    object.data.iter().map(|(name, value)| format!("·{name}={value}")).collect();
                format!("{}:{}{data}", object.field.unwrap_or_default(), object.class)
            };
            shown += &format!("{style:?}{}\n", line(&ast.tree, label));
        }
        for &step in steps.steps() {
            let tree = steps.tree(step, ast, syntax);
            let label = |node: NodeId| match tree[node].shown {
                Shown::Ast(node) => ast.describe(node, syntax).kind,
                Shown::Parse(node) if syntax.symbol(node).category().is_some() => {
                    format!("'{}'", syntax.text(node))
                }
                Shown::Parse(node) => syntax.symbol(node).name.clone(),
            };
            shown += &format!("{step:?}{}\n", line(&tree, label));
        }
        shown + "\n"
    };
    let all: String =
        cases()[..SHOWN].iter().map(|(grammar, source)| with_ast(grammar, source, show)).collect();
    expect_file!["snapshots/design.txt"].assert_eq(&all);
}

fn check_fit(design: &Design, ast: &Ast, syntax: Syntax<'_>) {
    let styled = StyledAst::new(design, ast, syntax);
    for node in ast.tree.subtree(NodeId::ROOT) {
        let object = styled.describe(node, Style::Irregular);
        let is_unnamed = object.field.as_ref().is_some_and(|field| field.starts_with("children["));
        assert!(
            object.class != "Absyn" && !is_unnamed,
            "{object:?} for `{}`",
            ast.tree[node].span.of(syntax.source)
        );
    }
}

#[test]
fn every_node_has_a_class_and_a_field() {
    for (grammar, source) in cases() {
        with_ast(grammar, source, |design, ast, syntax| {
            assert!(syntax.parse.is_accepted(), "{source}");
            check_fit(design, ast, syntax);
        });
    }
}

#[test]
fn lists_of_mixed_items_and_of_any_length_fit() {
    let grammars = [
        "s = 'do' { a | b | c } 'end' ;\na = id ':' id ;\nb = 'if' num num ;\nc = '[' num ']' ;",
        "s → do l end\nl → l x | ε\nx → id : id | if num num | [ num ]",
    ];
    for (grammar, count) in
        grammars.into_iter().flat_map(|grammar| (0..9).map(move |count| (grammar, count)))
    {
        let items = ["x : y", "[ 1 ]", "if 1 2", "if 3 4"].iter().cycle().skip(count).take(count);
        with_ast(
            grammar,
            &format!("do {} end", Vec::from_iter(items.copied()).join(" ")),
            check_fit,
        );
    }
}

#[test]
fn a_family_is_named_after_its_items_and_not_their_list() {
    let twin = BuiltIn::SimpleC.twin();
    let code = Design::of(&*load(twin), twin).unwrap().code(Style::Irregular, Target::Java);
    let names =
        code.lines().filter_map(|line| line.strip_prefix("abstract class ")?.split(' ').next());
    assert_eq!(
        Vec::from_iter(names),
        ["Declaration", "Function", "Statement", "Expression", "Type"]
    );
}

#[test]
fn each_step_takes_away_what_was_marked_and_the_last_is_the_ast() {
    for (grammar, whole) in cases() {
        let language = load(grammar);
        let halves = (0..whole.len().min(60)).filter_map(|end| whole.get(..end));
        for source in halves.chain([whole]) {
            let parse = language.parse(source).unwrap();
            let ast = language.ast(source, &parse, &Variables::new());
            let syntax = Syntax { source, parse: &parse, vocabulary: language.vocabulary() };
            let steps = Steps::new(&ast, syntax);
            let trees: Vec<_> =
                steps.steps().iter().map(|&step| (step, steps.tree(step, &ast, syntax))).collect();
            for pair in trees.windows(2).filter(|pair| pair[1].0 < Step::LiftOperators) {
                let (before, after) = (&pair[0].1, &pair[1].1);
                let staying = before
                    .subtree(NodeId::ROOT)
                    .filter(|&node| !before[node].is_leaving)
                    .map(|node| before[node].shown);
                assert!(
                    staying.eq(after.subtree(NodeId::ROOT).map(|node| after[node].shown)),
                    "{source}"
                );
                assert!(after.node_count() < before.node_count(), "{source}");
            }
            let last = &trees[trees.len() - 1].1;
            let of_ast = line(&ast.tree, |node| format!("{:?}", Shown::Ast(node)));
            assert_eq!(line(last, |node| format!("{:?}", last[node].shown)), of_ast);
        }
    }
}

#[test]
fn the_classes_compile() {
    let folder = tempfile::tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all,-auxiliaryclass", "-Werror", "-proc:none"]);
    let mut gcc = Command::new("cc");
    gcc.args(["-std=gnu11", "-pedantic", "-Wall", "-Werror", "-fsyntax-only"]);
    for (index, (grammar, _)) in cases().iter().enumerate() {
        let design = Design::of(&*load(grammar), grammar).unwrap();
        for style in Style::ALL {
            let package = format!("case{index}{style:?}");
            let own = folder.path().join(&package);
            std::fs::create_dir(&own).unwrap();
            for (target, compiler) in [(Target::Java, &mut javac), (Target::C, &mut gcc)] {
                let header = if target == Target::Java {
                    format!("package {package};\n")
                } else {
                    String::new()
                };
                let path = own.join(Design::file_name(style, target));
                std::fs::write(&path, header + &design.code(style, target)).unwrap();
                compiler.arg(path);
            }
        }
    }
    for mut compiler in [javac, gcc] {
        let output = compiler.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn a_grammar_past_the_limit_is_refused() {
    let labels: Vec<String> =
        (0..=base::limits::AST_CLASSES).map(|index| format!("w{index} #Node{index}")).collect();
    let grammar = format!("word → {}", labels.join("\n | "));
    let refusal = Design::of(&*from_bnf(&grammar, None).unwrap(), &grammar).err().unwrap();
    assert_eq!(refusal.severity, base::Severity::Limit);
}
