//! The editor counts UTF-16 units, and everything else counts bytes. This is the one place where they meet.

use base::Span;

/// For each character that is not ASCII, where it starts and ends in both counts.
#[derive(Default)]
pub struct Offsets {
    wide: Vec<Wide>,
    bytes: u32,
}

struct Wide {
    bytes: Span,
    units: Span,
}

impl Offsets {
    pub fn new(text: &str) -> Offsets {
        let mut wide = Vec::new();
        let mut surplus = 0;
        let chars = if text.is_ascii() { "" } else { text }.char_indices();
        for (byte, c) in chars.filter(|(_, c)| !c.is_ascii()) {
            let unit = byte - surplus;
            let (bytes, units) = (byte..byte + c.len_utf8(), unit..unit + c.len_utf16());
            wide.push(Wide { bytes: bytes.into(), units: units.into() });
            surplus += c.len_utf8() - c.len_utf16();
        }
        Offsets { wide, bytes: text.len() as u32 }
    }

    pub fn to_units(&self, byte: u32) -> u32 {
        self.convert(byte.min(self.bytes), |wide| (wide.bytes, wide.units))
    }

    pub fn to_bytes(&self, unit: u32) -> u32 {
        self.convert(unit, |wide| (wide.units, wide.bytes)).min(self.bytes)
    }

    /// An offset inside a character moves to the character's end.
    fn convert(&self, offset: u32, sides: impl Fn(&Wide) -> (Span, Span)) -> u32 {
        let before = self.wide.partition_point(|wide| sides(wide).0.start < offset);
        match self.wide[..before].last().map(sides) {
            Some((from, to)) => to.end + offset.saturating_sub(from.end),
            None => offset,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_counts_agree_at_every_character() {
        let text = "\u{FEFF}a\r\né🙂🙂 đếm + 漢";
        let offsets = Offsets::new(text);
        for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
            let unit = text[..byte].encode_utf16().count() as u32;
            assert_eq!(
                (offsets.to_units(byte as u32), offsets.to_bytes(unit)),
                (unit, byte as u32)
            );
        }
    }

    #[test]
    fn no_offset_splits_a_character_or_passes_the_end() {
        let offsets = Offsets::new("a🙂b");
        assert_eq!([offsets.to_bytes(2), offsets.to_bytes(99)], [5, 6]);
        assert_eq!([offsets.to_units(3), offsets.to_units(99)], [3, 4]);
    }
}
