//! What the C around the actions says of types and variables.

use base::Span;
use flex::c::{self, Kind, Token};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a number becomes when it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CType {
    /// The least and the greatest.
    Integer(i64, i64),
    Float,
    Double,
    /// Not a number, or not known.
    #[default]
    Other,
}

const INT: CType = CType::Integer(i32::MIN as i64, i32::MAX as i64);

impl CType {
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> CType {
        let words = Vec::from_iter(words);
        let has = |word| words.contains(&word);
        match () {
            () if words.iter().any(|it| it.contains(['*', '[', '<'])) => CType::Other,
            () if has("double") => CType::Double,
            () if has("float") => CType::Float,
            () if has("long") || has("int64_t") => {
                CType::Integer(if has("unsigned") { 0 } else { i64::MIN }, i64::MAX)
            }
            () if has("char") => CType::Integer(0, i8::MAX.into()),
            () if has("short") => CType::Integer(i16::MIN.into(), i16::MAX.into()),
            () if has("unsigned") || has("size_t") => CType::Integer(0, u32::MAX.into()),
            () if has("int") || has("int32_t") => INT,
            () => CType::Other,
        }
    }
}

pub struct Surroundings<'a> {
    /// The numeric fields and variables that are declared, and the names of types.
    types: FxHashMap<&'a str, CType>,
    untagged: CType,
    variables: FxHashSet<&'a str>,
}

pub fn is_assignment(text: &str) -> bool {
    matches!(text, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "++" | "--")
}

impl<'a> Surroundings<'a> {
    pub fn of(
        text: &'a str,
        code: &[Span],
        actions: impl Iterator<Item = Span>,
        value_type: Option<&str>,
    ) -> Surroundings<'a> {
        let (mut types, mut variables) = (FxHashMap::default(), FxHashSet::default());
        let (mut defined, mut has_own_header) = (None, false);
        for &span in code {
            for line in span.of(text).lines() {
                match Vec::from_iter(line.split_whitespace())[..] {
                    ["#define", "YYSTYPE", ref words @ ..] => {
                        defined = Some(CType::of(words.iter().copied()))
                    }
                    ["#include", name, ..] => {
                        has_own_header |= name.starts_with('"') && !name.contains(".tab.")
                    }
                    _ => {}
                }
            }
            let tokens = c::code(text, span);
            for declaration in tokens.split(|it| matches!(it.text, ";" | "{" | "}")) {
                if let [words @ .., name] = declaration
                    && name.kind == Kind::Name
                {
                    types
                        .entry(name.text)
                        .or_insert(CType::of(words.iter().rev().take(3).map(|it| it.text)));
                    variables
                        .extend(words.iter().any(|it| it.text == "extern").then_some(name.text));
                }
            }
            variables.extend(assigned(&tokens));
        }
        actions.for_each(|span| variables.extend(assigned(&c::code(text, span))));
        variables.extend(types.iter().filter(|it| *it.1 != CType::Other).map(|it| *it.0));
        let stated = value_type
            .map(|it| CType::of(it.split_whitespace()))
            .or(defined)
            .or(types.get("YYSTYPE").copied());
        // A header of the program's own may define the type.
        let untagged = stated.unwrap_or(if has_own_header { CType::Other } else { INT });
        Surroundings { types, untagged, variables }
    }

    pub fn type_of(&self, tag: Option<&str>) -> CType {
        let Some(tag) = tag else { return self.untagged };
        self.types.get(tag).copied().unwrap_or_else(|| CType::of(tag.split_whitespace()))
    }

    /// Any other name is taken for a constant.
    pub fn is_variable(&self, name: &str) -> bool {
        name.starts_with("yy")
            || (self.variables.contains(name) && name.contains(char::is_lowercase))
    }
}

fn assigned<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let name = |pair: &[Token<'a>]| match (pair[0].text, pair[1].text) {
        ("++" | "--", name) if pair[1].kind == Kind::Name => Some(name),
        (name, sign) => is_assignment(sign).then_some(name),
    };
    tokens.windows(2).filter_map(name).collect()
}
