use super::Study;
use super::job::TransformationName;
use crate::report::Stop;
use analysis::Transformation;
use languages::Language;
use render::code::recursive_descent;

impl Study<'_> {
    /// The text is a grammar again: what changed is told in comments.
    pub fn transform(&mut self, names: &[TransformationName]) -> Result<(), Stop> {
        let (mut grammar, mut changes) = (self.analysis.grammar().clone(), Vec::new());
        for &name in names {
            let transformed =
                self.within_limits("the new grammar", Transformation::from(name).apply(&grammar))?;
            grammar = transformed.grammar.unwrap_or(grammar);
            changes.push(transformed.sentence);
        }
        let text = self.language.definition().with_grammar(grammar).write();
        self.report.field_if_json("changes", &changes)?;
        self.report.field_if_json("grammar", &text)?;
        let comments = String::from_iter(changes.iter().map(|sentence| format!("// {sentence}\n")));
        Ok(self.report.paragraph(&(comments + &text))?)
    }

    pub fn python(&mut self) -> Result<(), Stop> {
        let program =
            self.language.scanner_table().and_then(|it| recursive_descent(self.analysis, it));
        let program = program.map_err(|why| self.report.refuse(self.text, why))?;
        self.report.field_if_json("code", &program)?;
        Ok(self.report.paragraph(&program)?)
    }
}
