//! The C types that change what becomes of a value.

/// What a number becomes when it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CType {
    /// The least and the greatest.
    Integer(i64, i64),
    Bool,
    Float,
    Double,
    /// `char *`, or an array of `char`.
    Chars,
    /// Any other, or not known.
    #[default]
    Other,
}

pub const INT: CType = CType::Integer(i32::MIN as i64, i32::MAX as i64);

impl CType {
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> CType {
        let words = Vec::from_iter(words);
        let has = |word| words.contains(&word);
        let is_unsigned = has("unsigned") || words.iter().any(|it| it.starts_with("uint"));
        let is_sized = |bits: &str| words.iter().any(|it| it.trim_start_matches('u') == bits);
        let integer = |bits: u32| match is_unsigned || has("size_t") {
            true => CType::Integer(0, i64::MAX >> 63u32.saturating_sub(bits)),
            false => CType::Integer(i64::MIN >> (64 - bits), i64::MAX >> (64 - bits)),
        };
        match words.iter().map(|it| it.matches(['*', '[']).count()).sum() {
            _ if words.iter().any(|it| it.contains('<')) => CType::Other,
            1 if words.iter().any(|it| it.trim_end_matches('*') == "char") => CType::Chars,
            1usize.. => CType::Other,
            _ if has("double") => CType::Double,
            _ if has("float") => CType::Float,
            _ if has("bool") || has("_Bool") => CType::Bool,
            _ if has("long") || has("size_t") || is_sized("int64_t") => integer(64),
            _ if has("char") || is_sized("int8_t") => integer(8),
            _ if has("short") || is_sized("int16_t") => integer(16),
            _ if has("int") || has("unsigned") || is_sized("int32_t") => integer(32),
            _ => CType::Other,
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, CType::Chars | CType::Other)
    }

    /// The type that arithmetic on the two is done in, if one is at least an `int`.
    pub fn common(self, other: CType) -> CType {
        let rank = |of_type: &CType| match *of_type {
            CType::Bool => (0, 0, false),
            CType::Integer(least, greatest) => (1, greatest, least == 0),
            CType::Float => (2, 0, false),
            CType::Chars | CType::Other => (3, 0, false),
            CType::Double => (4, 0, false),
        };
        std::cmp::max_by_key(self, other, rank)
    }

    /// Whether the bits of a value of one type mean something else in the other.
    pub fn clashes(self, other: CType) -> bool {
        self != other && self != CType::Other && other != CType::Other
    }
}
