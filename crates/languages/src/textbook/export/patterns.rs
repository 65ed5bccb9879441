//! Regular expressions in Flex's syntax, which matches the bytes of UTF-8.

use automata::{CharSet, Expr, ExprId, Regex};
use regex_syntax::utf8::Utf8Sequences;

const NO_BYTE: &str = r"[^\x00-\xFF]";
const ANY_WIDE_CHARACTER: &str = r"[\xC2-\xF4][\x80-\xBF]+";

/// How tightly a place in a pattern binds what is put there.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Choice,
    Sequence,
    Repetition,
}

enum Task {
    Write(ExprId, Binding),
    Text(String),
}

pub fn written(regex: &Regex, root: ExprId) -> String {
    let (mut text, mut tasks) = (String::new(), vec![Task::Write(root, Binding::Choice)]);
    // Characters in a row share one pair of quotes.
    let mut is_in_quotes = false;
    while let Some(task) = tasks.pop() {
        let (piece, is_literal) = match task {
            Task::Text(piece) => (piece, false),
            Task::Write(id, place) => match &regex[id] {
                Expr::Class(label) => match label.set.only() {
                    Some(c) if place < Binding::Repetition => (escaped(c, "\"\\"), true),
                    Some(c) => (format!("\"{}\"", escaped(c, "\"\\")), false),
                    None => (class(&label.set), false),
                },
                _ => {
                    tasks.extend(parts(regex, id, place).into_iter().rev());
                    continue;
                }
            },
        };
        if std::mem::replace(&mut is_in_quotes, is_literal) != is_literal {
            text.push('"');
        }
        text += &piece;
    }
    text + if is_in_quotes { "\"" } else { "" }
}

fn parts(regex: &Regex, id: ExprId, place: Binding) -> Vec<Task> {
    let text = |text: &str| Task::Text(text.to_owned());
    let repeated = |body, sign: &str| {
        (Binding::Sequence, vec![Task::Write(body, Binding::Repetition), text(sign)])
    };
    let (binding, mut tasks) = match regex[id] {
        Expr::Nothing | Expr::Class(_) => return vec![text(NO_BYTE)],
        Expr::Epsilon | Expr::Repeat { max: Some(0), .. } => return vec![text("(\"\")")],
        Expr::Use(definition) => return vec![Task::Write(regex[definition].body, place)],
        Expr::Concat(left, right) => (
            Binding::Sequence,
            Vec::from([left, right].map(|it| Task::Write(it, Binding::Sequence))),
        ),
        Expr::Union(left, right) => (
            Binding::Choice,
            vec![
                Task::Write(left, Binding::Choice),
                text("|"),
                Task::Write(right, Binding::Choice),
            ],
        ),
        Expr::Star(body) | Expr::Repeat { body, min: 0, max: None } => repeated(body, "*"),
        Expr::Plus(body) => repeated(body, "+"),
        Expr::Optional(body) => repeated(body, "?"),
        Expr::Repeat { body, min, max } => repeated(
            body,
            &format!("{{{min},{}}}", max.map_or(String::new(), |max| max.to_string())),
        ),
    };
    if binding < place {
        tasks.insert(0, text("("));
        tasks.push(text(")"));
    }
    tasks
}

fn escaped(c: char, special: &str) -> String {
    match c {
        '\n' | '\r' | '\t' => c.escape_default().collect(),
        _ if special.contains(c) => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("\\x{byte:02X}")).collect(),
    }
}

fn class(set: &CharSet) -> String {
    let ascii = CharSet::from_ranges([('\0', '\x7F')]);
    let (narrow, wide) = (set.intersection(&ascii), set.difference(&ascii));
    let inside = |set: &CharSet| {
        let range = |(first, last)| {
            let [from, to] = [first, last].map(|c| escaped(c, "\\[]^-"));
            if first == last { from } else { format!("{from}-{to}") }
        };
        String::from_iter(set.ranges().map(range))
    };
    let mut choices = Vec::new();
    if wide == ascii.complement() {
        choices.push(format!("[^{}\\x80-\\xFF]", inside(&ascii.difference(set))));
        choices.push(ANY_WIDE_CHARACTER.to_owned());
    } else {
        choices.extend((!narrow.is_empty()).then(|| format!("[{}]", inside(&narrow))));
        for sequence in wide.ranges().flat_map(|(first, last)| Utf8Sequences::new(first, last)) {
            let bytes = sequence.as_slice().iter();
            choices
                .push(bytes.map(|it| format!("[\\x{:02X}-\\x{:02X}]", it.start, it.end)).collect());
        }
    }
    match &choices[..] {
        [] => NO_BYTE.to_owned(),
        [only] if wide.is_empty() => only.clone(),
        _ => format!("({})", choices.join("|")),
    }
}
