use analysis::{Analysis, Conventions, LrMethod};
use wasm_bindgen::prelude::wasm_bindgen;

/// The numbers of conflicts and of states of a table, from the rules as text.
#[wasm_bindgen]
pub fn lr_table(rules: &str, is_canonical: bool) -> Option<Vec<usize>> {
    let analysis = Analysis::new(crate::grammar_of(rules), Conventions::default());
    let table = analysis.lr(if is_canonical { LrMethod::Lr1 } else { LrMethod::Lalr1 }).ok()?;
    Some(vec![table.conflict_count(), table.states().len()])
}
