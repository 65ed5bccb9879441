//! An input with no derivation: how far it was a valid prefix, and what could have come next.

use super::forms::spaced;
use super::names::Names;
use crate::board::in_words;
use crate::reading::Reading;
use base::words::{counted, number, quoted, visible};
use base::{Severity, Span};
use cfg::{Rejection, Symbol};
use languages::Parses;
use protocol::{Block, Board, Chip, Look, Piece, Target};

/// The tokens that are shown on each side of the error, and the most terminals that are listed.
const CONTEXT: usize = 20;
const LISTED: usize = 200;

pub fn fill(
    reading: &Reading,
    parses: &Parses,
    rejection: &Rejection,
    names: Names,
    board: &mut Board,
) {
    let Rejection { valid_prefix, expected } = rejection;
    let tokens = parses.input.tokens.iter().filter(|token| !reading.is_trivia(token));
    let spans: Vec<Span> = tokens.map(|token| token.span).take(valid_prefix + CONTEXT).collect();
    let piece = |(index, span): (usize, &Span)| {
        let look = match index.cmp(valid_prefix) {
            std::cmp::Ordering::Less => Look::Good,
            std::cmp::Ordering::Equal => Look::Error,
            std::cmp::Ordering::Greater => Look::Muted,
        };
        let text = visible(span.of(&reading.source));
        Piece {
            target: Some(Target::Source(*span)),
            is_underlined: look == Look::Error,
            ..Piece::new(text, look)
        }
    };
    let skipped = valid_prefix.saturating_sub(CONTEXT);
    let dots = |is_cut: bool| is_cut.then(|| Piece::new("…", Look::Muted));
    let mut words = Vec::from_iter(dots(skipped > 0));
    words.extend(spans.iter().enumerate().skip(skipped).map(piece));
    words.extend(dots(spans.len() < reading.view.token_count as usize));

    let kind = if parses.input.is_form() { "sentential form" } else { "sentence" };
    let prefix = match valid_prefix {
        1 => "The first token is a valid prefix".to_owned(),
        count => format!("The first {} are a valid prefix", counted(*count, "token")),
    };
    let found = spans.get(*valid_prefix).map(|span| quoted(span.of(&reading.source)));
    let is_hopeless = expected.terminals.is_empty() && !expected.end;
    let reach = match (valid_prefix, found) {
        (0, _) if is_hopeless => {
            "The language is empty: the start symbol derives no string of terminals.".to_owned()
        }
        (0, Some(found)) => format!("No {kind} starts with {found}."),
        (0, None) => "The empty string is not a sentence.".to_owned(),
        (_, Some(found)) => {
            format!("{prefix}: some {kind} starts so, but none goes on with {found}.")
        }
        (_, None) => format!(
            "The whole input is a valid prefix: some {kind} starts so, but it ends too soon."
        ),
    };
    let chip = |text: String| Chip { text, ..Chip::default() };
    let terminals =
        expected.terminals.iter().take(LISTED).map(|&id| names.of(Symbol::Terminal(id)));
    let mut chips = Vec::from_iter(terminals.map(chip));
    let unlisted = expected.terminals.len() - chips.len();
    chips.extend((unlisted > 0).then(|| chip(format!("… {} more", number(unlisted)))));
    chips.extend(
        expected.end.then(|| Chip { note: "end of input".to_owned(), ..chip("$".to_owned()) }),
    );

    board.rows.extend((!words.is_empty()).then(|| vec![Block::Line(spaced(words))]));
    board.rows.push(vec![Block::Paragraph(reach, Look::Plain)]);
    if let Some(error) = parses.first.diagnostics.iter().find(|it| it.severity == Severity::Error) {
        board.rows.push(vec![Block::Paragraph(in_words(error), Look::Muted)]);
    }
    if !is_hopeless {
        board.rows.push(vec![Block::Paragraph("What could come next:".to_owned(), Look::Muted)]);
        board.rows.push(vec![Block::Chips(chips)]);
    }
    let status = match reading.generated() {
        Some(_) => "✗ Bison's parser rejects the input, so it finds no derivation.",
        None => "✗ The input is not in the language, so it has no derivation.",
    };
    board.status = Some((status.to_owned(), Look::Error));
}
