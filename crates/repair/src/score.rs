//! Which of two edits is the better account of a mistake.

use super::trials::Trial;
use base::Span;

/// An edit after which fewer tokens parse has probably not found the mistake.
pub const CONVINCING_TOKENS: usize = 3;
/// After this many, the next error is taken to be another mistake, and larger edits are not tried.
pub const AMPLE_TOKENS: usize = 12;

#[derive(Default)]
pub struct Score {
    trial: Trial,
    /// Whether it read every token, and only lacks an ending.
    is_at_end: bool,
    /// The tokens read past the error and the edit.
    pub progress: usize,
}

impl Score {
    /// An edit `is_likely` if the text itself suggests it, as a misspelt keyword does. Then any progress convinces.
    pub fn new(mut trial: Trial, error: u32, source_end: u32, is_likely: bool) -> Score {
        let is_at_end = trial.reach > error
            && trial.reach == source_end
            && (is_likely || !trial.read.is_empty());
        trial.read.retain(|&start| start >= error);
        let progress = match trial.read.len() {
            _ if trial.is_settled => AMPLE_TOKENS,
            _ if is_at_end => AMPLE_TOKENS - 1,
            read if read > 0 && is_likely => read.max(CONVINCING_TOKENS),
            read => read,
        };
        Score { trial, is_at_end, progress }
    }

    pub fn is_settled(&self) -> bool {
        self.trial.is_settled
    }

    /// `skip` is what this score's edit skips.
    pub fn beats(&self, best: Option<&Score>, skip: Span) -> bool {
        let Some(best) = best.filter(|best| best.progress >= CONVINCING_TOKENS) else {
            // Even two tokens that parse are a sign that what stopped them is another mistake.
            let swallows = |best: &Score| best.progress > 1 && skip.end > best.trial.reach;
            return self.progress > best.map_or(0, |best| best.progress)
                && !best.is_some_and(swallows);
        };
        // An edit may cure the next error too, but not by skipping it or the good text before it.
        let discarded = best.trial.read.iter().filter(|&&start| start < skip.end).count();
        let gained = self.trial.read.iter().filter(|&&start| start >= best.trial.reach).count();
        let is_clearly_farther =
            self.trial.reach > best.trial.reach && (self.is_at_end || gained >= CONVINCING_TOKENS);
        skip.end <= best.trial.reach
            && discarded <= 1
            && (self.trial.is_settled || is_clearly_farther)
    }
}
