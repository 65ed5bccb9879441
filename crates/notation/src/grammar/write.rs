//! Writes a grammar as BNF.

use crate::TextbookGrammar;
use cfg::Grammar;

/// BNF text that reads back as the same grammar.
pub fn write_grammar(grammar: &Grammar) -> String {
    grammar.rule_ids().map(|rule| grammar.spell_rule(rule) + "\n").collect()
}

impl TextbookGrammar {
    /// The canonical, fully explicit text.
    pub fn read_as(&self) -> String {
        write_grammar(&self.grammar).trim_end().to_owned()
    }
}
