//! Turns a rejected source into a sentence of the language, by a few tokens inserted or skipped at each error.
//!
//! Nothing is guessed: an edit is tried on the text, by the same parser, and judged by how far the
//! parse then gets (after Burke and Fisher, 1987). So a grammar needs no recovery rules, and the
//! repaired tree is the true tree of the repaired text.

mod edit;
mod known;
mod parser;
mod phrases;
mod place;
mod project;
mod score;
mod search;
mod trail;
mod trials;
mod wording;

pub use edit::Piece;
pub use known::{ErrorContext, KnownMistake, KnownMistakes};
pub use parser::{Attempt, Expected, Parser, Scanner, Verdict, unknown_end};
pub use trail::Trail;

use base::syntax::{Mark, SiteId, SymbolId, SyntaxNode, Vocabulary};
use base::words::number;
use base::{Budget, Diagnostic, Span, Tree, TreeBuilder, limits};
use edit::{Edit, Reason};
use place::Error;
use search::Search;
use trials::Trials;

pub struct Repair<'a> {
    pub source: &'a str,
    pub vocabulary: &'a Vocabulary,
    /// For each token, by symbol, a short text that it matches.
    pub samples: &'a [Option<String>],
    /// The scanner's kinds of comment.
    pub comments: &'a [SymbolId],
    pub root: SiteId,
    /// The kind of text that no token matches.
    pub unknown: SymbolId,
    pub skips_spaces: bool,
    pub known_mistakes: KnownMistakes,
    /// For each run over the whole source, and for the search as a whole.
    pub budget: Budget,
}

impl Repair<'_> {
    /// The repaired tree, and one error for each edit. `first_failure` is how the parse of the source ended.
    pub fn run<P: Parser>(
        &self,
        parser: &mut P,
        scanner: &mut impl Scanner<Halt = P::Halt>,
        first_failure: Attempt,
    ) -> Result<(Tree<SyntaxNode>, Vec<Diagnostic>), P::Halt> {
        let mut trials = Trials::new(self, parser);
        let mut diagnostics = Vec::new();
        let mut failure = Some(first_failure.clone());
        while let Some(attempt) = failure {
            let is_past_limit = diagnostics.len() == limits::SYNTAX_ERRORS;
            let repaired = if is_past_limit {
                None
            } else {
                self.repair_one(&mut trials, scanner, &attempt).ok().flatten()
            };
            let Some(diagnostic) = repaired else {
                let why = if is_past_limit {
                    format!("after {} errors, ", number(limits::SYNTAX_ERRORS))
                } else {
                    String::new()
                };
                diagnostics.push(self.give_up(&mut trials, scanner, &attempt, &why)?);
                break;
            };
            diagnostics.push(diagnostic);
            failure = trials.next_failure()?;
        }
        if let Some(tree) = self.tree(&mut trials, scanner)? {
            return Ok((tree, diagnostics));
        }
        // An edit can change the meaning of text far before it, as a closing quote does. The first error still stands.
        Ok((self.cut_short(parser, scanner, &first_failure)?.0, diagnostics))
    }

    /// With no search: the tree for the source up to its first error, and that error.
    pub fn cut_short<P: Parser>(
        &self,
        parser: &mut P,
        scanner: &mut impl Scanner<Halt = P::Halt>,
        first_failure: &Attempt,
    ) -> Result<(Tree<SyntaxNode>, Diagnostic), P::Halt> {
        parser.restart();
        let mut trials = Trials::new(self, parser);
        let diagnostic = self.give_up(&mut trials, scanner, first_failure, "")?;
        let tree =
            self.tree(&mut trials, scanner)?.map_or_else(|| self.all_skipped(scanner), Ok)?;
        Ok((tree, diagnostic))
    }

    fn sample(&self, token: SymbolId) -> Option<&str> {
        self.samples[usize::from(token.0)].as_deref()
    }

    /// The tree of the repaired text, if that is a sentence.
    fn tree<P: Parser>(
        &self,
        trials: &mut Trials<'_, P>,
        scanner: &mut impl Scanner<Halt = P::Halt>,
    ) -> Result<Option<Tree<SyntaxNode>>, P::Halt> {
        let Some((tree, end)) = trials.tree()? else { return Ok(None) };
        project::project(self, &tree, end, trials.splices(), scanner).map(Some)
    }

    fn repair_one<P: Parser>(
        &self,
        trials: &mut Trials<'_, P>,
        scanner: &mut impl Scanner<Halt = P::Halt>,
        failure: &Attempt,
    ) -> Result<Option<Diagnostic>, P::Halt> {
        let error = Error::new(self, trials, scanner, failure)?;
        Ok(Search::new(self, trials, &error).best()?.map(|edit| {
            trials.apply(&edit);
            wording::explain(self, &error, &edit)
        }))
    }

    /// The last resort: skip the rest of the source, and finish the sentence so far.
    fn give_up<P: Parser>(
        &self,
        trials: &mut Trials<'_, P>,
        scanner: &mut impl Scanner<Halt = P::Halt>,
        failure: &Attempt,
        why: &str,
    ) -> Result<Diagnostic, P::Halt> {
        trials.refill();
        let error = Error::new(self, trials, scanner, failure)?;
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
    fn all_skipped<S: Scanner>(&self, scanner: &mut S) -> Result<Tree<SyntaxNode>, S::Halt> {
        let (mut nodes, span) = (TreeBuilder::default(), Span::from(0..self.source.len()));
        nodes.push(SyntaxNode { span, site: self.root, mark: Mark::Typed });
        scanner.push_leaves(&mut nodes, self.source, span, Mark::Skipped)?;
        Ok(nodes.finish())
    }
}
