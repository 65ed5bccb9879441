//! Where Bison's parser and its grammar part: in a conflict, the parser takes one way only.

use super::super::parses::{budget, past_limit};
use super::Generated;
use crate::{ContextFree, NthTree, Parses};
use base::Diagnostic;
use base::syntax::Parse;
use cfg::{Grammar, Symbol};
use std::borrow::Cow;

impl Generated {
    /// Whether the parser takes a sentence of its grammar.
    pub fn accepts(&self, sentence: &[Symbol]) -> bool {
        let terminals = sentence.iter().map(|it| it.terminal());
        let input = Vec::from_iter(terminals.filter(|&it| it != self.file.end));
        self.tables
            .run(&self.file, &input)
            .is_ok_and(|run| run.is_complete && run.errors.is_empty())
    }
}

impl ContextFree {
    /// The grammar of what can be typed, which is without Bison's `error` rules.
    pub(crate) fn typed_grammar(&self) -> Cow<'_, Grammar> {
        match self.generated() {
            Some(generated) => Cow::Owned(generated.file.without_error()),
            None => Cow::Borrowed(self.grammar()),
        }
    }

    /// A tree that the grammar gives the input, and Bison's parser does not build.
    pub fn tree_passed_over(&self, parses: &Parses) -> Result<Option<NthTree>, Diagnostic> {
        let (built, limit) = (self.tree(parses, 0)?, |_| past_limit("finding all the trees of"));
        let Ok(forest) = self.forest_of(&parses.input).map_err(limit)? else { return Ok(None) };
        for index in 0..2 {
            let Some(rules) = forest.tree(index, &mut budget()).map_err(limit)? else { break };
            let differs = |it: &NthTree| cfg::first_difference(self.grammar(), &it.rules, &rules);
            if built.as_ref().is_none_or(|it| differs(it).is_some()) {
                let tree = self.lossless(&rules, &parses.input).map_err(limit)?;
                let tokens = parses.input.tokens.clone();
                let parse = Parse { tree, tokens, diagnostics: Vec::new(), is_repaired: false };
                return Ok(Some(NthTree { parse, rules }));
            }
        }
        Ok(None)
    }
}
