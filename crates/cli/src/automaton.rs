use crate::args::{AutomatonJob, Format};
use crate::input;
use crate::report::{Report, Status, Stop};
use automata::{NamedDfa, State, Step};
use base::syntax::{SymbolId, Vocabulary};
use base::words::{counted, nearest, quoted};
use base::{Diagnostic, Severity};
use languages::Language;
use render::table::Table;
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn run(job: &AutomatonJob, report: &mut Report) -> Result<(), Stop> {
    report.check_format("automaton", &[])?;
    let (language, grammar) = input::language_and_grammar(&job.language, report)?;
    let token = job.token.as_deref().map(|name| find(language.vocabulary(), name)).transpose()?;
    let table = token.map_or_else(|| language.scanner_table(), |token| language.token_table(token));
    let table = match (table, &job.input) {
        (Ok(table), _) => Some(table),
        (Err(why), None) => return Err(report.refuse(&grammar, why)),
        (Err(why), Some(_)) => {
            report.add(&grammar, &[Diagnostic { severity: Severity::Warning, ..why }]);
            None
        }
    };
    let verdict = job.input.as_deref().map(|text| {
        accepted_as(&*language, token, table.as_ref(), text).map(|kind| Verdict { text, kind })
    });
    let verdict = verdict.transpose().map_err(|why| report.refuse(&grammar, why))?;
    report.verdict = Status::of(verdict.as_ref().is_none_or(|verdict| verdict.kind.is_some()));

    if report.format == Format::Json {
        return Ok(write_json(table.as_ref(), verdict, report)?);
    }
    let title = match token {
        Some(token) => quoted(&language.vocabulary()[token].name),
        None => "the whole scanner, by longest match".to_owned(),
    };
    Ok(write_text(&title, table.as_ref(), verdict, &mut report.out)?)
}

struct Verdict<'a> {
    text: &'a str,
    /// What all of the text is accepted as.
    kind: Option<&'a str>,
}

/// A shell takes the quotes off `"+"`, so a token's spelling will do for its kind.
fn find(vocabulary: &Vocabulary, name: &str) -> Result<SymbolId, Stop> {
    let symbols = || vocabulary.symbols.iter();
    let spelt = || symbols().find(|symbol| symbol.spelling.as_deref() == Some(name));
    vocabulary.find(name).or_else(|| vocabulary.find(&spelt()?.name)).ok_or_else(|| {
        let hint = match nearest(name, symbols().map(|symbol| symbol.name.as_str())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "leave out `--token`, and the scanner's table names every token".to_owned(),
        };
        Stop::usage(&format!("the grammar has no rule or token {}", quoted(name)), &hint)
    })
}

fn accepted_as<'a>(
    language: &'a dyn Language,
    token: Option<SymbolId>,
    table: Option<&'a NamedDfa>,
    text: &str,
) -> Result<Option<&'a str>, Diagnostic> {
    match table.map(|table| table.dfa.recognise(text).map(|kind| table.token(kind))) {
        // A scanner's table leaves out any token that has none of its own.
        Some(kind) if kind.is_some() || token.is_some() => Ok(kind),
        _ => Ok(language.recognise(token, text)?.map(|kind| &*language.vocabulary()[kind].name)),
    }
}

fn write_text(
    title: &str,
    table: Option<&NamedDfa>,
    verdict: Option<Verdict>,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(table) = table {
        writeln!(
            out,
            "The minimal DFA of {title}: {}\n",
            counted(table.dfa.state_count(), "state")
        )?;
        write!(out, "{}", Table::of_transitions(table, table.dfa.states()).text())?;
        table.notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))?;
    }
    let Some(Verdict { text, kind }) = verdict else { return Ok(()) };
    if let Some(table) = table {
        writeln!(out)?;
        for Step { from, read, to, .. } in table.dfa.run(text) {
            let to = to.map_or("no move".to_owned(), |to| to.to_string());
            writeln!(out, "{from} on {} → {to}", quoted(&read.to_string()))?;
        }
    }
    let text = if text.is_empty() { "The empty string".to_owned() } else { quoted(text) };
    match kind {
        Some(kind) => writeln!(out, "{text} is accepted as {}.", quoted(kind)),
        None => writeln!(out, "{text} is rejected."),
    }
}

fn write_json(
    table: Option<&NamedDfa>,
    verdict: Option<Verdict>,
    report: &mut Report,
) -> io::Result<()> {
    // A pest rule becomes its DFA without Thompson's construction or the subset construction.
    let minimal = table.map(|table| table.dfa.state_count());
    report.field("states", &json!({ "nfa": null, "dfa": null, "minimal": minimal }))?;
    report.field("table", &table.map(table_json))?;
    let Some(Verdict { text, kind }) = verdict else { return Ok(()) };
    let step = |step: Step| json!({ "from": step.from.0, "read": step.read, "to": step.to.map(|to| to.0) });
    report.field("accepted", &kind.is_some())?;
    report.field("token", &kind)?;
    report.field("steps", &table.map(|table| Value::from_iter(table.dfa.run(text).map(step))))
}

fn table_json(table: &NamedDfa) -> Value {
    let columns = table.columns.iter().map(
        |column| json!({ "name": column.heading, "ranges": Vec::from_iter(column.set.ranges()) }),
    );
    let row = |state: State| {
        let moves = table.dfa.row(state).iter().map(|to| to.map(|to| to.0));
        json!({ "moves": Vec::from_iter(moves), "accepts": table.accepted(state) })
    };
    json!({
        "columns": Vec::from_iter(columns),
        "rows": Vec::from_iter(table.dfa.states().map(row)),
        "notes": table.notes,
    })
}
