//! The rules that pest defines itself.

use crate::grammar::{ExprKind, StackOp};
use automata::CharSet;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Names that a grammar may not define. It may redefine the other built-ins.
pub const RESERVED: [&str; 10] =
    ["_", "ANY", "DROP", "EOI", "PEEK", "PEEK_ALL", "POP", "POP_ALL", "PUSH", "SOI"];

const CLASSES: [(&str, &[(char, char)]); 11] = [
    ("ANY", &[('\0', char::MAX)]),
    ("ASCII", &[('\0', '\x7f')]),
    ("ASCII_DIGIT", &[('0', '9')]),
    ("ASCII_NONZERO_DIGIT", &[('1', '9')]),
    ("ASCII_BIN_DIGIT", &[('0', '1')]),
    ("ASCII_OCT_DIGIT", &[('0', '7')]),
    ("ASCII_HEX_DIGIT", &[('0', '9'), ('a', 'f'), ('A', 'F')]),
    ("ASCII_ALPHA_LOWER", &[('a', 'z')]),
    ("ASCII_ALPHA_UPPER", &[('A', 'Z')]),
    ("ASCII_ALPHA", &[('a', 'z'), ('A', 'Z')]),
    ("ASCII_ALPHANUMERIC", &[('a', 'z'), ('A', 'Z'), ('0', '9')]),
];

/// The names to suggest for a misspelt one.
pub fn common_names() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().map(|&(name, _)| name).chain(["NEWLINE", "SOI", "EOI"])
}

pub fn find(name: &str) -> Option<ExprKind> {
    Some(match name {
        "SOI" => ExprKind::StartOfInput,
        "EOI" => ExprKind::EndOfInput,
        "NEWLINE" => ExprKind::Newline,
        "PEEK" => ExprKind::Stack(StackOp::Peek),
        "PEEK_ALL" => ExprKind::Stack(StackOp::PeekAll),
        "POP" => ExprKind::Stack(StackOp::Pop),
        "POP_ALL" => ExprKind::Stack(StackOp::PopAll),
        "DROP" => ExprKind::Stack(StackOp::Drop),
        _ => {
            let set = match CLASSES.iter().find(|&&(class, _)| class == name) {
                Some((_, ranges)) => CharSet::from_ranges(ranges.iter().copied()),
                None => unicode_property(name)?,
            };
            ExprKind::Class { name: name.to_owned(), set }
        }
    })
}

/// pest gives a property only as a test, and asking it about every character takes milliseconds.
fn unicode_property(name: &str) -> Option<CharSet> {
    thread_local!(static KNOWN: RefCell<FxHashMap<String, CharSet>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if !known.contains_key(name) {
            known.insert(name.to_owned(), CharSet::matching(pest::unicode::by_name(name)?));
        }
        known.get(name).cloned()
    })
}
