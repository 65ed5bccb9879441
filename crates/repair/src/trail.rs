use base::syntax::Token;

const LENGTH: usize = 16;

/// The last few tokens on the way to the farthest place that a parse reached. A mistake is often
/// a little before the place where it shows.
#[derive(Clone, Default)]
pub struct Trail {
    ring: [Option<Token>; LENGTH],
    newest: usize,
    is_cut: bool,
}

impl Trail {
    #[inline]
    pub fn note(&mut self, token: Token) {
        if self.ring[self.newest]
            .is_some_and(|last| last.span.covers(token.span) || last.span.end > token.span.end)
        {
            return;
        }
        while self.ring[self.newest].take_if(|last| last.span.end > token.span.start).is_some() {
            self.newest = (self.newest + LENGTH - 1) % LENGTH;
        }
        self.newest = (self.newest + 1) % LENGTH;
        self.is_cut |= self.ring[self.newest].replace(token).is_some();
    }

    /// Oldest first.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        (1..=LENGTH).filter_map(|age| self.ring[(self.newest + age) % LENGTH])
    }

    /// Whether there were tokens before these.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}
