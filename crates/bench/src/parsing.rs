use base::NodeId;
use base::syntax::{Parse, Role, Symbol};
use languages::Language;
use wasm_bindgen::prelude::wasm_bindgen;

/// A language as the engine runs it, with its latest parse.
#[wasm_bindgen]
pub struct TextParser {
    language: Box<dyn Language>,
    parse: Option<Parse>,
}

#[wasm_bindgen]
impl TextParser {
    pub fn of_pest(grammar: &str) -> Option<TextParser> {
        Some(TextParser { language: languages::from_pest(grammar, None).ok()?, parse: None })
    }

    pub fn of_bison(grammar: &str, lexer: &str) -> Option<TextParser> {
        let language = languages::from_bison(grammar, Some(flex::read(lexer).lexer?), None).ok()?;
        Some(TextParser { language, parse: None })
    }

    /// Frees the last parse, and makes the lossless tree and the list of tokens.
    pub fn parse(&mut self, source: &str) {
        self.parse = None;
        self.parse = self.language.parse(source).ok().filter(Parse::is_accepted);
    }

    /// The tokens and rules in the tree, without trivia and the rules in `left_out`.
    pub fn nodes(&self, left_out: Vec<String>) -> Option<usize> {
        self.count(|it| !it.is_trivia() && it.role != Role::End && !left_out.contains(&it.name))
    }

    /// The nodes for which pest makes a pair.
    pub fn pairs(&self) -> Option<usize> {
        self.count(|symbol| symbol.is_named_node)
    }

    fn count(&self, counts: impl Fn(&Symbol) -> bool) -> Option<usize> {
        let (tree, vocabulary) = (&self.parse.as_ref()?.tree, self.language.vocabulary());
        Some(tree.subtree(NodeId::ROOT).filter(|&it| counts(&vocabulary[tree[it].site])).count())
    }
}
