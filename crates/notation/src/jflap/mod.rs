//! JFLAP's files, read as JFLAP reads them: versions 4 to 7 (`.jff`) and 8 (`.jflap`).

mod automaton;
mod edges;
mod expression;
pub mod write;
mod xml;

use crate::Definition;
use crate::notes::Notes;
use base::Diagnostic;
use base::words::quoted;
use xml::{Element, child, span};

/// Nothing if the file has no state or an empty expression.
pub fn read(text: &str, notes: &mut Notes) -> Result<Option<Definition>, Diagnostic> {
    if text.trim_start_matches(base::BOM).trim().is_empty() {
        return Ok(None);
    }
    let document = xml::parse(text, notes)?;
    let root = document.root_element();
    let (kind, place) = kind(root).ok_or_else(|| {
        Diagnostic::error(span(root), "this XML does not say which kind of JFLAP file it is")
            .with_hint(
                "JFLAP writes `<structure>` with `<type>fa</type>` inside for a finite automaton",
            )
    })?;
    let refused = match kind {
        "fa" => return Ok(automaton::version_7(text, root, notes)?.map(Definition::Automaton)),
        "fsa" => return Ok(automaton::version_8(text, place, notes)?.map(Definition::Automaton)),
        "re" | "regex" => {
            return Ok(expression::read(text, root, notes)?.map(Definition::Expressions));
        }
        "pda" => "a pushdown automaton".to_owned(),
        "turing" | "turingbb" | "block_tm" | "block_tm_graph" => "a Turing machine".to_owned(),
        "mealy" | "mealy_machine" => "a Mealy machine".to_owned(),
        "moore" | "moore_machine" => "a Moore machine".to_owned(),
        "lsystem" | "l-system" => "an L-system".to_owned(),
        "grammar" => "a grammar".to_owned(),
        _ if kind.contains("pumping") => "a game of the pumping lemma".to_owned(),
        _ => format!("something of the type {}", quoted(kind)),
    };
    Err(Diagnostic::error(span(place), format!("this JFLAP file holds {refused}"))
        .with_hint("only finite automata and regular expressions can be opened here"))
}

/// JFLAP 8 wraps what the file holds in the editor's panel and its drawing.
fn kind<'a>(root: Element<'a>) -> Option<(&'a str, Element<'a>)> {
    let old = child(root, "type").and_then(|element| Some((element.text()?.trim(), element)));
    let structures = root.descendants().filter(|node| node.has_tag_name("structure"));
    let mut typed = structures.filter_map(|node| Some((node.attribute("type")?, node)));
    old.or_else(|| typed.find(|(kind, _)| !matches!(*kind, "editor_panel" | "transition_graph")))
}
