use super::*;

const GRAMMAR: &str = "%token WORD\n%%\nlist : WORD | list WORD ;\n";
const LEXER: &str = "%%\n[a-z]+ return WORD;\n";
const FILES: [(&str, &str); 3] = [("parser.y", GRAMMAR), ("lexer.l", LEXER), ("a.simplec", "abc")];

fn opening(files: &[(&str, &str)]) -> Opening {
    Opening::new(files.iter().map(|&(name, text)| (name.into(), Some(text.into()))).collect())
}

fn example(name: &str) -> Document {
    crate::examples::named(name).unwrap().document()
}

fn texts(document: &Document) -> [&str; 3] {
    [gallery::grammar_text(&document.definition), &document.lexer, &document.source]
}

#[test]
fn three_files_come_to_the_same_in_any_order_together_or_apart() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for (start, at_once) in ["arithmetic", "calculator", "abb"]
            .into_iter()
            .flat_map(|it| [1, 2, 3].map(|n| (it, n)))
        {
            let files = order.map(|index| FILES[index]);
            let open = |open, files| opening(files).document(&open).unwrap();
            let document = files.chunks(at_once).fold(example(start), open);
            assert_eq!(texts(&document), [GRAMMAR, LEXER, "abc"], "{order:?} {start} {at_once}");
        }
    }
}

#[test]
fn half_of_an_example_stays_only_beside_a_file_that_fits_it() {
    let exercise = example("simplec-exercise");
    let alone = opening(&FILES[..1]).document(&exercise).unwrap();
    assert_eq!(texts(&alone)[..2], [GRAMMAR, ""]);
    assert_eq!(texts(&opening(&FILES[1..2]).document(&exercise).unwrap())[..2], ["", LEXER]);
    let done = texts(&exercise)[0].replace("{ }", "{ $$ = NULL; }");
    let document = opening(&[("mine.y", &done)]).document(&exercise).unwrap();
    assert_eq!(document.lexer, exercise.lexer);
}

#[test]
fn what_is_not_opened_is_named() {
    let folder = [("ast.h", ""), ("main.c", ""), FILES[1], ("old.y", "\u{fffd}\0"), FILES[0]];
    let opening = opening(&folder);
    assert_eq!(texts(&opening.document(&Document::default()).unwrap()), [GRAMMAR, LEXER, ""]);
    assert!(opening.notes[0].starts_with("`old.y` is not text"));
    assert!(opening.notes[1].starts_with("Not opened: `ast.h` and `main.c`."));
}

#[test]
fn a_foreign_file_is_read_as_its_name_says() {
    let document = opening(&[("parser.y", "S -> a")]).document(&Document::default()).unwrap();
    assert_eq!(document.setting("notation"), "bison");
    assert_eq!(opening(&FILES[..1]).document(&document).unwrap().settings, []);
}

#[test]
fn a_pair_keeps_a_source_that_was_typed_and_not_that_of_an_example() {
    let source = |open: &Document| opening(&FILES[..2]).document(open).unwrap().source;
    assert_eq!(source(&example("arithmetic")), "");
    assert_eq!(source(&Document { source: "mine".into(), ..example("arithmetic") }), "mine");
}
