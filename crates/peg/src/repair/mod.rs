//! Turns a rejected source into a sentence of the language, by a few tokens inserted or skipped at each error.
//!
//! Nothing is guessed: an edit is tried on the text, by the same machine, and judged by how far the
//! parse then gets (after Burke and Fisher, 1987). So a grammar needs no recovery rules, and the
//! repaired tree is the true tree of the repaired text.

mod completion;
mod edit;
mod known;
mod phrases;
mod place;
mod project;
mod score;
mod search;
mod trials;
mod wording;

pub use known::{ErrorContext, KnownMistake, KnownMistakes};

use crate::assemble::{Built, build, typed};
use crate::grammar::Grammar;
use crate::machine::{Halt, State};
use crate::program::Program;
use crate::scanner::Scanner;
use base::syntax::{Mark, SyntaxNode};
use base::words::number;
use base::{Budget, Diagnostic, Span, Tree, TreeBuilder, after_bom, limits};
use edit::{Edit, Reason};
use place::Error;
use search::Search;
use trials::Trials;

pub struct Repair<'a> {
    pub grammar: &'a Grammar,
    pub program: &'a Program,
    pub source: &'a str,
    pub known_mistakes: KnownMistakes,
    /// For each run over the whole source, and for the search as a whole.
    pub budget: Budget,
}

impl Repair<'_> {
    /// The repaired tree, and one error for each edit. `first_failure` is how the parse of the source ended.
    pub fn run(&self, first_failure: State) -> Result<(Tree<SyntaxNode>, Vec<Diagnostic>), Halt> {
        let mut scanner = Scanner::new(self.program, after_bom(self.source), self.budget.clone());
        let mut trials = Trials::new(self.program, self.source, self.budget.clone());
        let mut diagnostics = Vec::new();
        let mut failure = Some(first_failure.clone());
        while let Some(state) = failure {
            let is_past_limit = diagnostics.len() == limits::SYNTAX_ERRORS;
            let repaired = if is_past_limit {
                None
            } else {
                self.repair_one(&mut trials, &mut scanner, &state).ok().flatten()
            };
            let Some(diagnostic) = repaired else {
                let why = if is_past_limit {
                    format!("after {} errors, ", number(limits::SYNTAX_ERRORS))
                } else {
                    String::new()
                };
                diagnostics.push(self.give_up(&mut trials, &mut scanner, &state, &why)?);
                break;
            };
            diagnostics.push(diagnostic);
            failure = trials.next_failure(self.budget.clone())?;
        }
        if let Some(tree) = self.tree(&mut trials, &mut scanner)? {
            return Ok((tree, diagnostics));
        }
        // An edit can change the meaning of text far before it, as a closing quote does. The first error still stands.
        let mut trials = Trials::new(self.program, self.source, self.budget.clone());
        self.give_up(&mut trials, &mut scanner, &first_failure, "")?;
        let tree = self
            .tree(&mut trials, &mut scanner)?
            .map_or_else(|| self.all_skipped(&mut scanner), Ok)?;
        Ok((tree, diagnostics))
    }

    /// The tree of the repaired text, if that is a sentence.
    fn tree(
        &self,
        trials: &mut Trials<'_>,
        scanner: &mut Scanner<'_>,
    ) -> Result<Option<Tree<SyntaxNode>>, Halt> {
        match build(self.program, trials.text(), self.budget.clone()) {
            Ok(Built::Matched(nodes, end)) => {
                project::project(self, &nodes.finish(), end, trials.splices(), scanner).map(Some)
            }
            Ok(Built::Failed(_)) | Err(Halt::EmptyStack(_) | Halt::Endless(_)) => Ok(None),
            Err(halt) => Err(halt),
        }
    }

    fn repair_one(
        &self,
        trials: &mut Trials<'_>,
        scanner: &mut Scanner<'_>,
        failure: &State,
    ) -> Result<Option<Diagnostic>, Halt> {
        let error = Error::new(self.program, trials, scanner, failure)?;
        Ok(Search::new(self, trials, &error).best()?.map(|edit| {
            trials.apply(&edit);
            wording::explain(self, &error, &edit)
        }))
    }

    /// The last resort: skip the rest of the source, and finish the sentence so far.
    fn give_up(
        &self,
        trials: &mut Trials<'_>,
        scanner: &mut Scanner<'_>,
        failure: &State,
        why: &str,
    ) -> Result<Diagnostic, Halt> {
        trials.refill(self.budget.clone());
        let error = Error::new(self.program, trials, scanner, failure)?;
        let rest = Span::new(error.here.start, self.source.len() as u32);
        let ending = error
            .here
            .expected
            .first()
            .map(|expected| trials.completion(expected, usize::MAX))
            .unwrap_or_default();
        let edit = Edit { skip: rest, insert: ending, reason: Reason::Plain };
        trials.apply(&edit);
        let hint = if rest.is_empty() {
            "no way was found to finish the input".to_owned()
        } else {
            format!("{why}the rest of the input is left out of the tree")
        };
        Ok(wording::unexpected(self, &error).with_hint(hint))
    }

    /// The tree where no sentence was found at all, as in a grammar that matches nothing.
    fn all_skipped(&self, scanner: &mut Scanner<'_>) -> Result<Tree<SyntaxNode>, Halt> {
        let mut nodes = TreeBuilder::default();
        nodes.push(typed(self.program.sites.root, Span::from(0..self.source.len())));
        scanner.push_leaves(
            &mut nodes,
            self.source,
            Span::from(0..self.source.len()),
            Mark::Skipped,
        )?;
        Ok(nodes.finish())
    }
}
