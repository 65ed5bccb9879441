use base::{Diagnostic, LineIndex, OrderBy, Severity};
use protocol::{Message, Messages};

/// The most messages listed under an editor. The rest are counted and underlined.
const LISTED: usize = 25;

pub fn first<'a>(
    diagnostics: impl Iterator<Item = &'a Diagnostic>,
    text: &str,
    lines: &LineIndex,
) -> Messages {
    let (mut warnings, errors): (Vec<_>, Vec<_>) =
        diagnostics.partition(|diagnostic| diagnostic.severity == Severity::Warning);
    warnings.order_by(|warning| warning.span.start);
    let message = |&diagnostic: &&Diagnostic| Message {
        position: lines.position(text, diagnostic.span.start.min(text.len() as u32)),
        diagnostic: diagnostic.clone(),
    };
    Messages {
        first: errors.iter().chain(&warnings).take(LISTED).map(message).collect(),
        errors: errors.len() as u32,
        warnings: warnings.len() as u32,
    }
}

/// The message and the hint, for where there is no editor to put them under.
pub fn sentences(Diagnostic { message, hint, .. }: &Diagnostic) -> Vec<String> {
    let sentence = |words: &String| {
        base::words::capitalised(format!("{words}{}", if words.ends_with('?') { "" } else { "." }))
    };
    [message].into_iter().chain(hint).map(sentence).collect()
}
