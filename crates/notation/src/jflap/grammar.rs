//! JFLAP's grammars: a character is a symbol, and a capital is a nonterminal.

use super::xml::{self, Element, child, span};
use crate::TextbookGrammar;
use crate::grammar::draft::{Draft, Named};
use crate::grammar::layout::more_than_one_symbol;
use crate::notes::Notes;
use base::words::quoted;
use base::{Diagnostic, Span};
use cfg::NonterminalId;
use rustc_hash::FxHashMap;

type Side = Vec<(char, Span)>;

/// Nothing if the file has no production.
pub fn read(
    text: &str,
    root: Element,
    notes: &mut Notes,
) -> Result<Option<TextbookGrammar>, Diagnostic> {
    let (mut draft, mut ids) = (Draft::default(), FxHashMap::default());
    let mut productions = Vec::new();
    let is_production = |node: &Element| {
        node.has_tag_name("production") || node.attribute("type") == Some("production")
    };
    for element in root.descendants().filter(is_production) {
        let (left, right) =
            (side(text, element, ["left", "lhs"])?, side(text, element, ["right", "rhs"])?);
        let left = match left[..] {
            [] if right.is_empty() => continue,
            [(name, place)] if name.is_uppercase() => {
                *ids.entry(name).or_insert_with(|| draft.add_nonterminal(name.into(), place, false))
            }
            _ => {
                let place = left
                    .iter()
                    .map(|&(_, place)| place)
                    .reduce(Span::join)
                    .unwrap_or(span(element));
                return Err(more_than_one_symbol(
                    &left.iter().map(|&(c, _)| c).collect::<String>(),
                    place,
                ));
            }
        };
        productions.push((left, right, span(element)));
    }
    if productions.is_empty() {
        return Ok(None);
    }
    for (left, right, whole) in productions {
        let mut symbols = Vec::new();
        for (c, place) in right.into_iter().filter(|&(c, _)| !matches!(c, 'λ' | 'ε')) {
            if c == '|' || c.is_whitespace() {
                let message = format!(
                    "as in JFLAP, {} is a terminal",
                    if c == '|' { "`|`" } else { "a space" }
                );
                notes.warn(
                    Diagnostic::warning(place, message)
                        .with_hint("each alternative is a production of its own, with no spaces"),
                );
            }
            let undefined = || {
                let message =
                    format!("{} has no rule, so it derives nothing", quoted(&c.to_string()));
                notes.warn(
                    Diagnostic::warning(place, message)
                        .with_hint("in JFLAP, every capital is a nonterminal"),
                );
                draft.add_nonterminal(c.into(), place, false)
            };
            symbols.push(match c.is_uppercase() {
                true => (Named::Nonterminal(*ids.entry(c).or_insert_with(undefined)), place),
                false => (Named::Terminal(c.into()), place),
            });
        }
        draft.add_rule(left, symbols, whole)?;
    }
    // Only JFLAP 8 names its start.
    let start = root.descendants().find(|node| node.attribute("type") == Some("start_var"));
    let start = start.and_then(|start| {
        start.descendants().find_map(|node| ids.get(&node.text()?.trim().parse().ok()?))
    });
    let grammar = draft.finish(start.copied().unwrap_or(NonterminalId(0)), &[], |_| None);
    Ok(Some(TextbookGrammar { is_compact: true, ..grammar.into() }))
}

/// The tags are those of JFLAP 7 and of JFLAP 8.
fn side(text: &str, production: Element, tags: [&'static str; 2]) -> Result<Side, Diagnostic> {
    let element = tags.into_iter().find_map(|tag| child(production, tag));
    element.map_or(Ok(Vec::new()), |element| xml::characters(text, element))
}
