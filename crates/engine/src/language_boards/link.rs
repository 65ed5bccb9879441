//! What a part of a board is in the other views.

use crate::marks::overlaps;
use base::Span;
use protocol::{Part, Reply, Request, Target, Topic};

/// Boards fill it in, and the other views are then made with it.
#[derive(Default)]
pub struct Link {
    /// Each part that is selected or pointed at, and what the other views take it for.
    aliases: Vec<(Target, Target)>,
    /// Lit in the place of what the selection would light.
    pub source: Option<Vec<Span>>,
    pub grammar: Option<Vec<Span>>,
}

impl Link {
    /// Has the other views take the parts of `topic` for what `meaning` makes of them.
    pub fn alias(
        &mut self,
        topic: Topic,
        request: &Request,
        meaning: impl Fn(Part) -> Option<Target>,
    ) {
        for target in [Some(request.selection), request.hover].into_iter().flatten() {
            if let Target::Part(part) = target
                && part.topic == topic
            {
                self.aliases.extend(meaning(part).map(|alias| (target, alias)));
            }
        }
    }

    pub fn request(&self, request: &Request) -> Request {
        let mut request = request.clone();
        let trees = request.parse_tree.iter_mut().chain(&mut request.ast);
        let targets = trees.map(|tree| &mut tree.around).chain([&mut request.selection]);
        for target in targets.chain(&mut request.hover) {
            *target = self.aliases.iter().find(|it| it.0 == *target).map_or(*target, |it| it.1);
        }
        request
    }

    pub fn light(self, views: &mut Reply, request: &Request) {
        let editors = [
            (self.source, &mut views.source_marks, request.source_window),
            (self.grammar, &mut views.grammar_marks, request.grammar_window),
        ];
        for (spans, marks, window) in editors {
            let Some((mut spans, marks)) = spans.zip(marks.as_mut()) else { continue };
            // The views do not move for a resting pointer.
            marks.reveal = spans.first().filter(|_| request.hover.is_none()).map(|it| it.start);
            spans.retain(|&span| !span.is_empty() && overlaps(span, window));
            marks.lit = spans;
        }
    }
}
