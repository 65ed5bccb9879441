//! The grammar on screen, and the last one that had no errors.

use crate::messages;
use base::syntax::Category;
use base::{Diagnostic, LineIndex, Span};
use languages::{BuiltIn, Language, Loader};
use protocol::{Definition, GrammarView, Messages};
use std::rc::Rc;

pub struct Grammars {
    load: Loader,
    shown: Option<Rc<Grammar>>,
    /// The same as `shown`, unless that is broken.
    working: Option<Rc<Grammar>>,
}

pub struct Grammar {
    definition: Definition,
    start: Option<String>,
    language: Option<Rc<dyn Language>>,
    pub colours: Vec<(Span, Category)>,
    pub diagnostics: Vec<Diagnostic>,
    messages: Messages,
}

impl Grammars {
    pub fn new(load: Loader) -> Grammars {
        Grammars { load, shown: None, working: None }
    }

    pub fn revise(
        &mut self,
        definition: Definition,
        start: Option<String>,
        last_good: Option<Definition>,
    ) {
        let shown = self.get(definition, &start);
        self.working = match shown.language {
            Some(_) => Some(shown.clone()),
            None => last_good.map(|definition| self.get(definition, &start)),
        };
        self.shown = Some(shown);
    }

    fn get(&self, definition: Definition, start: &Option<String>) -> Rc<Grammar> {
        let mut known = self.shown.iter().chain(&self.working);
        known
            .find(|known| known.definition == definition && known.start == *start)
            .cloned()
            .unwrap_or_else(|| Rc::new(Grammar::read(definition, start.clone(), self.load)))
    }

    pub fn shown(&self) -> Option<&Grammar> {
        self.shown.as_deref()
    }

    pub fn language(&self) -> Option<Rc<dyn Language>> {
        self.working.as_ref()?.language.clone()
    }

    /// The text that [`Grammars::language`] was made of.
    pub fn working_text(&self) -> &str {
        self.working.as_ref().map_or("", |working| text_of(&working.definition))
    }

    pub fn is_broken(&self) -> bool {
        self.shown().is_none_or(|shown| shown.language.is_none())
    }

    pub fn view(&self) -> GrammarView {
        let language = self.language();
        let rules = language.as_ref().map(|language| language.start_rules()).unwrap_or_default();
        GrammarView {
            is_broken: self.is_broken(),
            is_textbook: language.as_ref().is_some_and(|it| it.context_free().is_some()),
            start_rule: language.as_ref().map_or("", |language| language.start_rule()).to_owned(),
            start_rules: rules.into_iter().map(str::to_owned).collect(),
            messages: self.shown().map(|shown| shown.messages.clone()).unwrap_or_default(),
        }
    }
}

impl Grammar {
    fn read(definition: Definition, start: Option<String>, load: Loader) -> Grammar {
        let text = text_of(&definition);
        let outcome = match &start {
            // The chosen rule may have been renamed since, which is no fault of the grammar.
            Some(start) => load(text, Some(start)).or_else(|_| load(text, None)),
            None => load(text, None),
        };
        let (language, diagnostics) = match outcome {
            Ok(language) => {
                let warnings = language.warnings().to_vec();
                (Some(Rc::from(language)), warnings)
            }
            Err(errors) => (None, errors),
        };
        let colours = languages::highlight_pest(text);
        let messages = messages::first(diagnostics.iter(), text, &LineIndex::new(text));
        Grammar { definition, start, language, colours, diagnostics, messages }
    }
}

fn text_of(definition: &Definition) -> &str {
    match definition {
        Definition::BuiltIn(name) => BuiltIn::from_name(name).map_or("", |it| it.grammar()),
        Definition::Grammar(text) | Definition::Regular(text) => text,
    }
}
