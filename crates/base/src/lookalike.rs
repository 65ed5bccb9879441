//! Characters that slides, PDFs and word processors put in place of plain ones.

use crate::words::quoted;

/// The plain text that `c` is mistaken for. It is empty for a character that has no width.
pub fn plain(c: char) -> Option<String> {
    let text = match c {
        '\u{2010}'..='\u{2015}' | '−' => "-",
        '‘'..='‛' | '′' | '´' => "'",
        '“'..='‟' | '″' => "\"",
        '×' | '∗' | '⋆' | '·' | '⋅' => "*",
        '÷' | '∕' | '⁄' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '≔' => ":=",
        '→' | '⟶' => "->",
        '∣' | '¦' => "|",
        '∼' | '˜' => "~",
        '…' => "...",
        '\u{37E}' => ";",
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => " ",
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => "",
        '！'..='～' => return Some(offset_from(b'!', c as u32 - '！' as u32)),
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ℎ' => "h",
        '𝐀'..='𝚣' => {
            // Thirteen styles of mathematical letters follow each other, each A to Z and a to z.
            let letter = (c as u32 - '𝐀' as u32) % 52;
            return Some(if letter < 26 {
                offset_from(b'A', letter)
            } else {
                offset_from(b'a', letter - 26)
            });
        }
        _ => return None,
    };
    Some(text.to_owned())
}

/// `text` with each look-alike made plain.
pub fn folded(text: &str) -> String {
    text.chars().map(|c| plain(c).unwrap_or_else(|| c.to_string())).collect()
}

fn offset_from(first: u8, offset: u32) -> String {
    char::from(first + offset as u8).to_string()
}

/// Whether `c` looks like a space or like nothing, without being a plain space.
pub fn is_invisible(c: char) -> bool {
    plain(c).is_some_and(|text| text.trim().is_empty()) || ('\u{2028}'..='\u{202E}').contains(&c)
}

/// A hint that names the plain character, if `c` is a look-alike.
pub fn hint(c: char) -> Option<String> {
    let code = format!("U+{:04X}", c as u32);
    Some(match plain(c)?.as_str() {
        "" => {
            format!("this is an invisible character ({code}) that came with pasted text: delete it")
        }
        " " => format!(
            "this is a special space ({code}), such as a no-break space: type a plain space"
        ),
        text => format!("`{c}` ({code}) only looks like {0}: type the plain {0}", quoted(text)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_fold_to_their_plain_member() {
        let folded: String = "𝑥𝐀𝚣＋（−“".chars().filter_map(plain).collect();
        assert_eq!(folded, "xAz+(-\"");
        assert_eq!(plain('é'), None);
    }
}
