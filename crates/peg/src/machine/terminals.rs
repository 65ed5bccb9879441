//! The instructions that read text.

use super::{Halt, Machine, StackId};
use crate::program::{Class, Matcher};
use base::Span;

/// A tight loop reads about this many bytes in the time of one step.
const BYTES_PER_STEP: u32 = 4;

impl Machine<'_> {
    /// Where the match at `pos` ends, if there is one.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        matcher: Matcher,
        text: &str,
        pos: u32,
        stack: &mut StackId,
    ) -> Result<Option<u32>, Halt> {
        let rest = &text.as_bytes()[pos as usize..];
        let length = match matcher {
            Matcher::Byte(byte) => (rest.first() == Some(&byte)).then_some(1),
            Matcher::Text(index) => {
                let wanted = self.program.texts[index as usize].as_bytes();
                (rest.len() >= wanted.len() && wanted.iter().zip(rest).all(|(a, b)| a == b))
                    .then_some(wanted.len())
            }
            Matcher::AnyCase(index) => {
                let wanted = self.program.texts[index as usize].as_bytes();
                rest.get(..wanted.len())
                    .filter(|found| found.eq_ignore_ascii_case(wanted))
                    .map(<[u8]>::len)
            }
            Matcher::Class(index) => {
                member_length(&self.program.classes[index as usize], text, pos as usize)
            }
            Matcher::Newline => match rest {
                [b'\r', b'\n', ..] => Some(2),
                [b'\r' | b'\n', ..] => Some(1),
                _ => None,
            },
            Matcher::Start => (pos == self.origin).then_some(0),
            Matcher::End => rest.is_empty().then_some(0),
            Matcher::Stack(index) => {
                let op = &self.program.stack_ops[index as usize];
                let (length, work) =
                    self.pushed.apply(op, stack, text, pos).ok_or(Halt::EmptyStack(pos))?;
                self.steps = self.steps.wrapping_add(work);
                length
            }
        };
        Ok(length.map(|length| pos + length as u32))
    }

    #[inline]
    pub(super) fn read_run(&mut self, class: u32, text: &str, start: u32) -> u32 {
        let class = &self.program.classes[class as usize];
        let mut end = start as usize;
        while let Some(length) = member_length(class, text, end) {
            end += length;
        }
        self.steps = self.steps.wrapping_add((end as u32 - start) / BYTES_PER_STEP);
        end as u32
    }

    /// Makes a leaf of the spaces at `start`, where there is at least one.
    #[inline]
    pub(super) fn skip_spaces(&mut self, bytes: &[u8], start: u32) -> u32 {
        let length = bytes[start as usize..]
            .iter()
            .take_while(|&&byte| self.program.spaces.contains(byte))
            .count() as u32;
        self.push_node(self.program.sites.space, Span::new(start, start + length));
        self.steps = self.steps.wrapping_add(length / BYTES_PER_STEP);
        start + length
    }
}

#[inline(always)]
fn member_length(class: &Class, text: &str, pos: usize) -> Option<usize> {
    match *text.as_bytes().get(pos)? {
        byte @ ..0x80 => class.ascii.contains(byte).then_some(1),
        _ => text[pos..].chars().next().filter(|&c| class.set.contains(c)).map(char::len_utf8),
    }
}
