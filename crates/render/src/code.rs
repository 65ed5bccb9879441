//! A DFA as a table-driven program. Only the tables are generated: the drivers are the files in
//! `code/`. Names that a person chose appear only in strings and comments.

mod descent;

pub use descent::recursive_descent;

use automata::{Automaton, NamedDfa, State};
use base::words::number;
use base::{Diagnostic, Span, limits};

const PYTHON_SCANNING: &str =
    concat!(include_str!("code/reading.py"), "\n\n", include_str!("code/longest_match.py"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    C,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// Accepts or rejects each argument, or with none each line of its input.
    Recognizer,
    /// Splits its input into tokens by longest match.
    Scanner,
}

pub fn program(dfa: &NamedDfa, target: Target, driver: Driver) -> Result<String, Diagnostic> {
    check_size(dfa)?;
    let [reading, main] = match (target, driver) {
        (Target::C, Driver::Recognizer) => {
            [include_str!("code/reading.c"), include_str!("code/recognizer.c")]
        }
        (Target::C, Driver::Scanner) => {
            [include_str!("code/reading.c"), include_str!("code/scanner.c")]
        }
        (Target::Python, Driver::Recognizer) => {
            [include_str!("code/reading.py"), include_str!("code/recognizer.py")]
        }
        (Target::Python, Driver::Scanner) => [PYTHON_SCANNING, include_str!("code/scanner.py")],
    };
    let (title, usage) = match driver {
        Driver::Recognizer => (
            "recognizer",
            "It accepts or rejects each argument, or with none each line of its input.",
        ),
        Driver::Scanner => {
            ("scanner", "It splits its input into tokens: the longest match, then the first rule.")
        }
    };
    let about = [
        format!("A table-driven {title}, written by Parsescope. Input is UTF-8."),
        usage.to_owned(),
    ];
    let head = about.iter().chain(&dfa.notes).map(|line| target.comment(line) + "\n");
    let (preamble, gap) = match target {
        Target::C => (
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\nenum { START = 0, ERROR = -1 };\n",
            "\n",
        ),
        Target::Python => ("import sys\n\nSTART, ERROR = 0, -1\n", "\n\n"),
    };
    Ok(format!(
        "{}\n{preamble}{}{gap}{reading}{gap}{main}",
        String::from_iter(head),
        tables(dfa, target)
    ))
}

fn check_size(dfa: &NamedDfa) -> Result<(), Diagnostic> {
    if dfa.state_count() * dfa.columns.len() > limits::CODE_CELLS {
        let message = format!(
            "for a program, the table is past the limit of {} cells",
            number(limits::CODE_CELLS)
        );
        return Err(Diagnostic::limit(Span::default(), message));
    }
    Ok(())
}

/// The characters outside Σ have a class too, so no table is ever empty.
fn tables(named: &NamedDfa, target: Target) -> String {
    let (dfa, width) = (&named.dfa, named.dfa.alphabet().classes().len());
    let heading = |class: usize| named.columns.get(class).map_or("other", |it| &it.heading);
    let ranges = dfa.alphabet().ranges().into_iter().map(|(range, class)| {
        let [first, last] = [range.start(), range.end()].map(|&c| format!("0x{:04X}", c as u32));
        (target.row(&[first, last, class.to_string()]), heading(class).to_owned())
    });
    let digits = (dfa.state_count() - 1).to_string().len().max(2);
    let moves = dfa.states().map(|state| {
        let cell = |to: &Option<State>| format!("{:digits$}", to.map_or(-1, |to| i64::from(to.0)));
        (
            target.row(&Vec::from_iter(dfa.row(state).iter().map(cell))),
            format!("{}: {}", state.0, named.name(state)),
        )
    });
    let tokens = dfa.states().map(|state| {
        let token = dfa.accepts(state).map(|_| target.string(named.token_of(state).unwrap_or("")));
        (
            token.unwrap_or_else(|| if target == Target::C { "NULL" } else { "None" }.to_owned()),
            named.name(state),
        )
    });
    let headings = Vec::from_iter((0..width).map(heading)).join(", ");
    let declarations = match target {
        Target::C => [
            "static const struct { long first, last; int number; } class_ranges[]".to_owned(),
            format!("static const int next_state[][{width}]"),
            "static const char *const token_of[]".to_owned(),
        ],
        Target::Python => ["CLASS_RANGES", "NEXT_STATE", "TOKEN_OF"].map(str::to_owned),
    };
    [
        target.table("The class of each range of code points.", &declarations[0], ranges),
        target.table(
            &format!("A row for each state, and a column for each class: {headings}"),
            &declarations[1],
            moves,
        ),
        target.table(
            "What each final state accepts. The name may be empty.",
            &declarations[2],
            tokens,
        ),
    ]
    .concat()
}

impl Target {
    fn table(
        self,
        about: &str,
        declaration: &str,
        rows: impl Iterator<Item = (String, String)>,
    ) -> String {
        let (open, close) = if self == Target::C { ("{", "};") } else { ("[", "]") };
        let rows: String =
            rows.map(|(row, note)| format!("    {row},  {}\n", self.comment(&note))).collect();
        format!("\n{}\n{declaration} = {open}\n{rows}{close}\n", self.comment(about))
    }

    fn row(self, cells: &[String]) -> String {
        match self {
            Target::C => format!("{{{}}}", cells.join(", ")),
            Target::Python => format!("[{}]", cells.join(", ")),
        }
    }

    /// Nothing in `text` can end the comment or its line, or be a trigraph.
    fn comment(self, text: &str) -> String {
        let (mut shown, mut before) = (String::new(), ' ');
        for c in text.chars() {
            if self == Target::C && matches!((before, c), ('*', '/') | ('/', '*') | ('?', '?')) {
                shown.push(' ');
            }
            if c.is_ascii_graphic() || c.is_alphanumeric() || " –…′".contains(c) {
                shown.push(c);
            } else {
                shown += &format!("<U+{:04X}>", c as u32);
            }
            before = c;
        }
        if self == Target::C { format!("/* {shown} */") } else { format!("# {shown}") }
    }

    fn string(self, text: &str) -> String {
        let escaped = |c: char| match (self, c) {
            (_, '"' | '\\') | (Target::C, '?') => format!("\\{c}"),
            (_, ' '..='~') => c.to_string(),
            (Target::C, _) => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
            (Target::Python, _) => format!("\\U{:08X}", c as u32),
        };
        format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
    }
}
