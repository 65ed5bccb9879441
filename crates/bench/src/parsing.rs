use base::NodeId;
use languages::Language;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct BisonParser(Box<dyn Language>);

#[wasm_bindgen]
impl BisonParser {
    pub fn prepare(grammar: &str, lexer: &str) -> Option<BisonParser> {
        languages::from_bison(grammar, Some(flex::read(lexer).lexer?), None).ok().map(BisonParser)
    }

    /// Scans, parses and builds the lossless tree. The answer is its nodes, without trivia and
    /// without those of lists, whose names end in `s`.
    pub fn parse(&self, source: &str) -> Option<usize> {
        let parse = self.0.parse(source).ok().filter(|parse| parse.is_accepted())?;
        let vocabulary = self.0.vocabulary();
        let symbols = vocabulary.sites.iter().map(|site| &vocabulary[site.symbol]);
        let counts = Vec::from_iter(symbols.map(|it| !it.is_trivia() && !it.name.ends_with('s')));
        let nodes = parse.tree.subtree(NodeId::ROOT);
        Some(nodes.filter(|&node| counts[usize::from(parse.tree[node].site.0)]).count())
    }
}
