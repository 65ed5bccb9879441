use flex::{LexemeKind, Lexer};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct FlexScanner(Lexer);

#[wasm_bindgen]
impl FlexScanner {
    pub fn prepare(file: &str) -> Option<FlexScanner> {
        flex::read(file).lexer.map(FlexScanner)
    }

    /// The number of tokens, and the sum of their offsets.
    pub fn scan(&self, source: &str) -> Vec<f64> {
        let lexemes = self.0.scan(source).lexemes;
        let tokens = lexemes.iter().filter(|it| matches!(it.kind, LexemeKind::Token(_)));
        let (count, sum) =
            tokens.fold((0, 0), |(count, sum), it| (count + 1, sum + u64::from(it.span.start)));
        vec![f64::from(count), sum as f64]
    }
}
