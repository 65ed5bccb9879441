use flex::{LexemeKind, Lexer};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct FlexScanner(Lexer);

#[wasm_bindgen]
impl FlexScanner {
    pub fn prepare(file: &str) -> Option<FlexScanner> {
        flex::read(file).lexer.map(FlexScanner)
    }

    /// Makes the list of tokens and skipped text, and counts the tokens.
    pub fn scan(&self, source: &str) -> usize {
        let lexemes = self.0.scan(source).lexemes;
        lexemes.iter().filter(|it| matches!(it.kind, LexemeKind::Token(_))).count()
    }
}
