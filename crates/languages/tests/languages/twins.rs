use languages::{BuiltIn, from_bnf};

const SOURCES: [(BuiltIn, &str); 4] = [
    (BuiltIn::Expr, "-(x1 + .5) * 3 / --y - 2.25"),
    (
        BuiltIn::Mini,
        "if (a <= 1) then if b <> c then iffy := 2 else begin c := -3; d := (4) end; while a = b do a := b",
    ),
    (BuiltIn::SimpleC, include_str!("../../../../examples/factorial.simplec")),
    (
        BuiltIn::SimpleC,
        "array<2, pointer<char>> a; /* b */ f(x, y) : function(int, int) -> int { if (x) if (!y) x = (int) a[0xF]; else { } return f(\"s\", 1) % -&x; } main { return 0; }",
    ),
];

#[test]
fn a_twin_gives_the_built_ins_verdict_and_one_tree() {
    for (built_in, source) in SOURCES {
        let (own, twin) = (built_in.load(), from_bnf(built_in.twin(), None).unwrap());
        assert_eq!(twin.warnings(), []);
        assert_eq!(
            twin.context_free().unwrap().parses(source).unwrap().count().unwrap().to_string(),
            "1"
        );
        let mangled = (0..source.len()).map(|at| [&source[..at], &source[at + 1..]].concat());
        for source in mangled.chain([source.to_owned()]) {
            let (expected, found) = (own.parse(&source).unwrap(), twin.parse(&source).unwrap());
            // SimpleC only warns of a stray character and of an unclosed comment.
            let is_forgiven = expected.is_accepted()
                && expected.diagnostics.iter().any(|it| !it.message.contains("group"));
            assert!(is_forgiven || found.is_accepted() == expected.is_accepted(), "{source}");
        }
    }
}

#[test]
fn each_example_grammar_reads_with_no_warning() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    let paths: Vec<_> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "bnf"))
        .collect();
    assert!(!paths.is_empty());
    for path in paths {
        let language = from_bnf(&std::fs::read_to_string(&path).unwrap(), None).unwrap();
        assert_eq!(language.warnings(), [], "{path:?}");
    }
}
