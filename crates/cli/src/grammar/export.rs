use super::Study;
use super::job::Tool;
use crate::report::Stop;
use analysis::LrMethod;
use base::words::counted;
use base::{Diagnostic, Span};

impl Study<'_> {
    pub fn export(&mut self, tool: Tool) -> Result<(), Stop> {
        let files = self.language.to_bison_and_flex();
        let files = files.map_err(|why| self.report.refuse(self.text, why))?;
        let code = match tool {
            Tool::Flex => files.lexer,
            Tool::Bison => {
                self.warn_of_conflicts();
                files.parser
            }
        };
        self.report.field_if_json("code", &code)?;
        Ok(self.report.paragraph(&code)?)
    }

    fn warn_of_conflicts(&mut self) {
        let conflicts = self.analysis.lr(LrMethod::Lalr1).map_or(0, |table| table.conflict_count());
        if conflicts > 0 {
            let message = format!(
                "the LALR(1) table has {}, so Bison's parser may reject some sentences",
                counted(conflicts, "conflict")
            );
            let warning = Diagnostic::warning(Span::default(), message);
            self.report.add(self.text, &[warning.with_hint("`--conflicts lalr1` explains them")]);
        }
    }
}
