//! Compiles `expr`'s grammar and derives its tables ahead of time, for `prepared_expr`.

use base::syntax::SymbolId;
use std::path::Path;
use std::{env, fs};

const GRAMMAR: &str = "grammars/expr.pest";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let grammar =
        peg::read(&fs::read_to_string(GRAMMAR)?).map_err(|errors| errors[0].message.clone())?;
    let parser = peg::Parser::new(grammar.clone(), grammar.default_start());
    let symbols = (0..parser.vocabulary().symbols.len() as u16).map(SymbolId);
    let token_tables: Vec<_> = symbols.map(|symbol| parser.token_table(symbol)).collect();
    let bytes = postcard::to_allocvec(&(&parser, token_tables, parser.scanner_table()))
        .map_err(|error| error.to_string())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("expr.bin"), bytes)?)
}
