use serde::{Deserialize, Serialize};

pub const BOM: &str = "\u{FEFF}";

/// The offset at which `text` really starts.
pub fn after_bom(text: &str) -> u32 {
    if text.starts_with(BOM) { BOM.len() as u32 } else { 0 }
}

/// A place as people name it. Both count from 1, and columns are in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Characters are counted ahead for each block of this many bytes, so that a very long line costs no more than a short one.
const BLOCK: usize = 64;

/// Turns byte offsets into positions. A line ends at LF, and a leading BOM takes no column.
#[derive(Clone, Debug)]
pub struct LineIndex {
    line_starts: Vec<u32>,
    chars_before_block: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> LineIndex {
        let mut line_starts = vec![after_bom(text)];
        line_starts.extend(text.match_indices('\n').map(|(offset, _)| offset as u32 + 1));
        let mut chars_before_block = vec![0];
        let mut chars = 0;
        for block in text.as_bytes().chunks(BLOCK) {
            chars += count_chars(block);
            chars_before_block.push(chars);
        }
        LineIndex { line_starts, chars_before_block }
    }

    /// `text` is the text that this index was made from.
    pub fn position(&self, text: &str, offset: u32) -> Position {
        let offset = offset.max(self.line_starts[0]);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column =
            self.chars_before(text, offset) - self.chars_before(text, self.line_starts[line - 1]);
        Position { line: line as u32, column: column + 1 }
    }

    fn chars_before(&self, text: &str, offset: u32) -> u32 {
        let block = offset as usize / BLOCK;
        self.chars_before_block[block]
            + count_chars(&text.as_bytes()[block * BLOCK..offset as usize])
    }
}

fn count_chars(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_agree_with_counting_characters() {
        let text = format!("{BOM}a\té\r\n\n{}🙂x\nend", "đếm ".repeat(200));
        let index = LineIndex::new(&text);
        let (mut line, mut column) = (1, 1);
        for (offset, c) in text.char_indices().skip(1) {
            assert_eq!(index.position(&text, offset as u32), Position { line, column });
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        assert_eq!(index.position(&text, 0), Position { line: 1, column: 1 });
        assert_eq!(index.position(&text, text.len() as u32), Position { line: 4, column: 4 });
    }
}
