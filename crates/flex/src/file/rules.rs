//! The second section of a file: its rules.

use super::{BLANK, Reader, WrittenRule, name_at};
use crate::messages;
use crate::pattern::braced_name;
use base::syntax::Category;
use base::{Diagnostic, Span};

impl Reader<'_, '_> {
    /// Before the first rule, and only there, an indented line is C code.
    pub(super) fn code_before_rules(&mut self) -> Result<(), Diagnostic> {
        while self.rest().starts_with(char::is_whitespace) || self.rest().starts_with("%{") {
            let (line, start) = (self.line().trim_start(), self.here(self.line().len()));
            if self.rest().starts_with("%{") {
                self.percent_block(true)?;
            } else if line.starts_with("/*") {
                self.code_line()?;
            } else {
                if line.starts_with(['"', '[', '<', '\\']) || braced_name(line).is_some() {
                    self.notes.add(messages::indented_rule(start));
                }
                self.take_code(start.end as usize);
                self.rest_of_line();
            }
        }
        Ok(())
    }

    pub(super) fn line_of_rules(&mut self) -> Result<(), Diagnostic> {
        let is_indented = self.rest().starts_with(BLANK);
        self.skip_blanks();
        if self.line().trim().is_empty() {
            self.rest_of_line();
        } else if self.rest().starts_with("%{") {
            self.percent_block(true)?;
        } else if is_indented && self.rest().starts_with("/*") {
            self.code_line()?;
        } else if self.rest().starts_with('}') && self.scopes.pop().is_some() {
            self.at += 1;
            self.code_line()?;
        } else {
            let conditions = self.named_conditions()?;
            // The brace of a scope, or the pattern, may be on a later line.
            if self.line().trim().is_empty() {
                self.at = self.text.len() - self.rest().trim_start().len();
            }
            if self.rest().starts_with('{')
                && braced_name(self.rest()).is_none()
                && !conditions.is_empty()
            {
                self.scopes.push((self.here(1), conditions));
                self.at += 1;
            } else {
                self.rule(conditions)?;
            }
        }
        Ok(())
    }

    fn named_conditions(&mut self) -> Result<Vec<usize>, Diagnostic> {
        let mut named = self.scopes.last().map_or(Vec::new(), |(_, outer)| outer.clone());
        let open = self.here(1);
        if self.take("<*>", Category::Keyword) {
            return Ok((0..self.conditions.len()).collect());
        }
        if self.rest().starts_with("<<EOF>>") || !self.take("<", Category::Keyword) {
            return Ok(named);
        }
        loop {
            let name = name_at(self.rest());
            let after = &self.rest()[name.len()..];
            if name.is_empty() || !after.starts_with([',', '>']) {
                let fault = "starts a list of start conditions, such as `<A,B>`, with no spaces";
                return Err(messages::stray(open, "<", fault));
            }
            let found = self.conditions.iter().position(|known| known.name == name);
            let undeclared = || messages::undeclared(self.here(name.len()), name, &self.conditions);
            let condition = found.ok_or_else(undeclared)?;
            if !named.contains(&condition) {
                named.push(condition);
            }
            self.take(name, Category::Keyword);
            if self.take(">", Category::Keyword) {
                return Ok(named);
            }
            self.at += 1;
        }
    }

    fn rule(&mut self, conditions: Vec<usize>) -> Result<(), Diagnostic> {
        let (start, mut pattern) = (self.at, None);
        if !self.take("<<EOF>>", Category::Keyword) {
            let (read, end) = self.patterns.read(self.text, start, self.notes)?;
            (pattern, self.at) = (Some(read), end);
        }
        let span = Span::from(start..self.at);
        self.skip_blanks();
        let action = if self.take("|", Category::Operator) {
            self.rest_of_line();
            None
        } else if self.rest().starts_with("%{") {
            Some(self.percent_block(true)?)
        } else {
            Some(self.code_line()?)
        };
        self.rules.push(WrittenRule { conditions, pattern, span, action });
        Ok(())
    }

    /// Passes the lines of its action too, which would each be another error.
    pub(super) fn skip_faulty_rule(&mut self) {
        self.rest_of_line();
        while self.rest().starts_with([' ', '\t', '}']) {
            if self.line().trim_end() == "}" {
                self.scopes.pop();
            }
            self.rest_of_line();
        }
    }
}
