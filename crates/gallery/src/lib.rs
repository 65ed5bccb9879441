//! The examples and the built-in grammars, as documents. The page gets its texts here, and no algorithm.

use base::Span;
use languages::BuiltIn;
use protocol::{Definition, Document};

pub use languages::is_bison_file;
pub use notation::is_jflap_grammar;

/// Those of `examples/gallery.toml`, in its order.
pub const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/all.rs"));

/// All that the first screen loads of them: those of `expr`, and its grammar.
pub const CORE_EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/core.rs"));
pub const CORE_GRAMMAR: &str = BuiltIn::Expr.grammar();

#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    pub name: &'static str,
    pub title: &'static str,
    /// Of the topic that it starts, if it starts one.
    pub heading: &'static str,
    /// Whose work it follows, if anyone's.
    pub credit: &'static str,
    /// One thing to try.
    pub tip: &'static str,
    language: Language,
    lexer: &'static str,
    source: &'static str,
    other: &'static str,
    settings: &'static [(&'static str, &'static str)],
    /// The stage that it opens on, as a link names it.
    pub stage: &'static str,
    select: &'static str,
    /// How many errors the source is meant to have.
    pub errors: usize,
    /// How many warnings its Bison grammar and its lexer are meant to have.
    pub warnings: usize,
}

#[derive(Debug, PartialEq, Eq)]
enum Language {
    BuiltIn(&'static str),
    Grammar(&'static str),
    Regular(&'static str),
}

impl Example {
    pub fn definition(&self) -> Definition {
        match self.language {
            Language::BuiltIn(name) => Definition::BuiltIn(name.to_owned()),
            Language::Grammar(text) => Definition::Grammar(text.to_owned()),
            Language::Regular(text) => Definition::Regular(text.to_owned()),
        }
    }

    /// Whether it belongs to the second workspace.
    pub fn is_regular(&self) -> bool {
        matches!(self.language, Language::Regular(_))
    }

    pub fn document(&self) -> Document {
        Document {
            definition: self.definition(),
            source: self.source.to_owned(),
            other: self.other.to_owned(),
            lexer: self.lexer.to_owned(),
            settings: self
                .settings
                .iter()
                .map(|&(name, value)| (name.into(), value.into()))
                .collect(),
            ..Document::default()
        }
    }

    /// Whether the document still has its source or its definition.
    pub fn is_left_in(&self, document: &Document) -> bool {
        let (Language::Regular(own), Definition::Regular(text)) =
            (&self.language, &document.definition)
        else {
            return self.source == document.source || self.definition() == document.definition;
        };
        // Test strings suit many definitions, so here it is the definition that must be much the same.
        let is_same = |(a, b): &(u8, u8)| a == b;
        let head = own.bytes().zip(text.bytes()).take_while(is_same).count();
        let tail = own.bytes().rev().zip(text.bytes().rev()).take_while(is_same).count();
        2 * (head + tail) >= own.len()
    }

    /// What is selected when it opens.
    pub fn selection(&self) -> Option<Span> {
        let start = self.source.find(self.select).filter(|_| !self.select.is_empty())?;
        Some(Span::from(start..start + self.select.len()))
    }
}

/// The examples of each topic. The first has its heading.
pub fn topics() -> impl Iterator<Item = &'static [Example]> {
    EXAMPLES.chunk_by(|_, next| next.heading.is_empty())
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BuiltIn::ALL.iter().map(|built_in| built_in.name())
}

pub fn grammar_text(definition: &Definition) -> &str {
    match definition {
        Definition::BuiltIn(name) => BuiltIn::from_name(name).map_or("", |it| it.grammar()),
        Definition::Grammar(text) | Definition::Regular(text) => text,
    }
}

/// Undoing every edit to a built-in's grammar gives the built-in back.
pub fn definition_of(grammar_text: &str) -> Definition {
    match BuiltIn::ALL.iter().find(|built_in| built_in.grammar() == grammar_text) {
        Some(built_in) => Definition::BuiltIn(built_in.name().to_owned()),
        None => Definition::Grammar(grammar_text.to_owned()),
    }
}

/// The built-in whose twin in BNF this is.
pub fn twin_name(grammar_text: &str) -> Option<&'static str> {
    BuiltIn::ALL.into_iter().find(|it| it.twin() == grammar_text).map(BuiltIn::name)
}

/// A built-in's grammar in the other notation.
pub fn twin_of(definition: &Definition) -> Option<&'static str> {
    match definition {
        Definition::BuiltIn(name) => BuiltIn::from_name(name).map(BuiltIn::twin),
        _ => BuiltIn::from_name(twin_name(grammar_text(definition))?).map(BuiltIn::grammar),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use languages::Variables;

    #[test]
    fn each_example_has_just_the_errors_and_warnings_that_it_declares() {
        for example in EXAMPLES.iter().filter(|example| !example.is_regular()) {
            let Document { definition, source, .. } = example.document();
            let text = grammar_text(&definition);
            let is_pest = notation::recognise_grammar(text) == Some(notation::GrammarKind::Pest);
            let load = if is_pest { languages::from_pest } else { languages::from_bnf };
            let flex::Reading { lexer, diagnostics: mut warnings, .. } = flex::read(example.lexer);
            warnings.retain(|_| lexer.is_some());
            let language = match lexer {
                Some(lexer) => languages::from_bison(text, Some(lexer), None).unwrap(),
                None => load(text, None).unwrap(),
            };
            let parse = language.parse(&source).unwrap();
            let generated = language.context_free().and_then(|it| it.generated());
            warnings.extend(generated.iter().flat_map(|it| it.lexer_warnings.clone()));
            warnings.extend_from_slice(language.warnings());
            assert_eq!(warnings.len(), example.warnings, "{}: {warnings:?}", example.name);
            assert_eq!(
                parse.diagnostics.len(),
                example.errors,
                "{source}: {:?}",
                parse.diagnostics
            );
            // A mistaken action may leave a value in doubt.
            let doubts = language.ast(&source, &parse, &Variables::new()).diagnostics;
            assert!(doubts.is_empty() || example.warnings > 0, "{}: {doubts:?}", example.name);
            assert_eq!(example.selection().unwrap_or_default().of(&source), example.select);
            assert_eq!(EXAMPLES.iter().filter(|it| it.name == example.name).count(), 1);
        }
    }

    #[test]
    fn each_built_in_has_an_example_and_is_known_by_its_text() {
        for name in built_in_names() {
            let definition = Definition::BuiltIn(name.to_owned());
            assert!(EXAMPLES.iter().any(|example| example.definition() == definition));
            assert_eq!(definition_of(grammar_text(&definition)), definition);
            let twin = definition_of(twin_of(&definition).unwrap());
            assert_eq!(twin_name(grammar_text(&twin)), Some(name));
            assert_eq!(definition_of(twin_of(&twin).unwrap()), definition);
        }
    }
}
