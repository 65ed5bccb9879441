use crate::{expressions, shown};
use expect_test::expect_file;
use notation::{Answers, Definition, Outcome, Plus};

const FILES: [&str; 6] =
    ["lecture", "expressions", "expression_messages", "automata", "automaton_messages", "jflap"];

fn path(file: &str) -> String {
    format!("{}/tests/notation/cases/{file}.txt", env!("CARGO_MANIFEST_DIR"))
}

pub fn texts(file: &str) -> Vec<String> {
    let content = std::fs::read_to_string(path(file)).unwrap().replace("\r\n", "\n");
    let text = |case: &str| {
        let lines = case.lines().map_while(|line| line.strip_prefix('>'));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    };
    content.split_terminator("\n\n").map(text).collect()
}

pub fn all_texts() -> impl Iterator<Item = String> {
    FILES.into_iter().flat_map(texts)
}

#[test]
fn each_text_reads_as_its_file_says() {
    check_files(&FILES, shown);
}

pub fn check_files(files: &[&str], shown: fn(&str) -> String) {
    for &file in files {
        let case = |text: &String| {
            let quoted = text
                .split('\n')
                .map(|line| if line.is_empty() { ">\n".into() } else { format!("> {line}\n") });
            quoted.collect::<String>() + &shown(text) + "\n"
        };
        expect_file![path(file)].assert_eq(&texts(file).iter().map(case).collect::<String>());
    }
}

fn answered(text: &str, answers: Answers) -> notation::Expressions {
    match notation::read(text, None, &answers).outcome {
        Outcome::Read(Definition::Expressions(expressions)) => expressions,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_answer_about_plus_counts_only_where_the_text_leaves_it_open() {
    let with = |text, plus| {
        let read = answered(text, Answers { plus: Some(plus), ..Answers::default() });
        (read.read_as(), read.rests_on_plus, read.overruled_plus.is_some())
    };
    assert_eq!(with("(0+1)*", Plus::Union), ("(0 | 1)*".into(), true, false));
    assert_eq!(with("(0+1)*", Plus::Repeat), ("(0⁺ · 1)*".into(), true, false));
    assert_eq!(with("[a-z]+0", Plus::Union), ("[a-z]⁺ · 0".into(), false, true));
    assert_eq!(with("a + b", Plus::Repeat), ("a | b".into(), false, false));
}

#[test]
fn the_subject_is_last_and_the_tokens_are_unused_unless_picked() {
    let text = "bit = 0|1\nnumber = bit+\nword = letter+";
    let chosen = |read: notation::Expressions| {
        let tokens: Vec<&str> = read.tokens().filter_map(|entry| entry.name.as_deref()).collect();
        (read.subject, tokens.join(" "))
    };
    let picked = |name: &str| Answers {
        plus: None,
        subject: Some(name.into()),
        tokens: Some(vec![name.into()]),
    };
    assert_eq!(chosen(expressions(text)), (2, "number word".into()));
    assert_eq!(chosen(answered(text, picked("bit"))), (0, "bit".into()));
    assert_eq!(chosen(answered(text, picked("gone"))), (2, "number word".into()));
}

#[test]
fn nodes_and_edges_point_at_their_text() {
    let text = "x → (𝑎|b)∗ c";
    let regex = expressions(text).regex;
    let spans: Vec<&str> = regex.ids().map(|id| regex.span(id).of(text)).collect();
    assert_eq!(spans, ["𝑎", "b", "(𝑎|b)", "(𝑎|b)∗", "c", "(𝑎|b)∗ c"]);
    let text = "   a b\n→ A B -\n* B - A\nB -c-> B";
    let edges = crate::automaton(text).edges;
    let spans: Vec<&str> = edges.iter().map(|edge| edge.span.unwrap().of(text)).collect();
    assert_eq!(spans, ["B", "A", "B -c-> B"]);
}
