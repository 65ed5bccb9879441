//! A text on its way to the automaton that is wanted.

use super::sketch::Sketch;
use super::splices::{self, Splices};
use super::steps::{self, Manner};
use super::{Renamed, table};
use crate::automaton::syntax::Syntax;
use crate::automaton::{self, states, write};
use crate::notes::Notes;
use crate::print::alphabet_line;
use crate::{Notation, glyphs, recognise};
use base::limits;

/// Enough for a gesture that gives a table a dozen new columns.
const MOST_STEPS: usize = 32;

pub struct Draft {
    pub text: String,
    pub syntax: Syntax,
    pub sketch: Sketch,
}

impl Draft {
    pub fn read(text: String) -> Option<Draft> {
        let glyphs = (text.len() <= limits::AUTOMATON_BYTES).then(|| glyphs::fold(&text))?;
        let (syntax, nfa) = automaton::read(&text, &glyphs, &mut Notes::default()).ok()?;
        Some(Draft { sketch: nfa.as_ref().map(Sketch::of).unwrap_or_default(), syntax, text })
    }

    fn with(&self, splices: Splices) -> Option<Draft> {
        Draft::read(splices::apply(&self.text, splices))
    }

    /// A state's name as the text first writes it.
    pub fn spelling(&self, name: &str) -> String {
        let written = self.syntax.mentions().find(|state| state.name == name);
        written.map_or_else(|| states::spelt(name), |state| state.span.of(&self.text).to_owned())
    }

    pub fn edited(&self, wanted: &Sketch, renamed: Renamed) -> Option<String> {
        let is_wanted = |draft: &Draft| {
            let is_recognised = wanted.states.is_empty()
                && draft.syntax.vocabulary.classes.is_empty()
                || recognise(&draft.text) == Notation::Automaton;
            draft.sketch == *wanted && is_recognised
        };
        let stepped = |manner: Manner| {
            let mut draft = self.with(steps::rename(self, &renamed))?;
            for _ in 0..MOST_STEPS {
                match steps::next(&draft, wanted, manner) {
                    Some(splices) => draft = draft.with(splices)?,
                    None => break,
                }
            }
            if !is_wanted(&draft) {
                // Lines such as `A a B` look like an expression until something says otherwise.
                draft = draft.with(steps::list_states(&draft, wanted.order()))?;
            }
            let aligned = self
                .syntax
                .table
                .as_ref()
                .filter(|before| table::alignment(&self.text, before).is_empty());
            let padding = aligned
                .and(draft.syntax.table.as_ref())
                .map(|after| table::alignment(&draft.text, after));
            padding
                .and_then(|padding| draft.with(padding))
                .filter(is_wanted)
                .or(Some(draft).filter(is_wanted))
        };
        // Without a state, before or after, there is no layout to keep.
        let has_states = !wanted.states.is_empty() && !self.text.trim().is_empty();
        let draft =
            [Manner::Own, Manner::Arrows].into_iter().filter(|_| has_states).find_map(stepped);
        Some(draft.or_else(|| Draft::read(self.rewritten(wanted)).filter(is_wanted))?.text)
    }

    /// The last resort, as when a table loses its last row. Comments and definitions stay.
    fn rewritten(&self, wanted: &Sketch) -> String {
        let mut text: String =
            self.syntax.asides.iter().map(|aside| format!("{}\n", aside.of(&self.text))).collect();
        text.extend(self.syntax.alphabet.as_ref().map(alphabet_line));
        let Some(start) = &wanted.start else {
            text.extend((!self.syntax.vocabulary.classes.is_empty()).then_some("states:\n"));
            return text;
        };
        let moves = wanted.moves.iter().map(|(from, to, label)| (&**from, &**to, &**label));
        let finals = wanted.order().iter().filter(|name| wanted.finals.contains(*name));
        text + &write::listing(wanted.order(), start, finals, moves)
    }
}
