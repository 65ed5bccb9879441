//! A peer in `tests/peers/`. It is a crate of its own so that all of it can be built for speed.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct PestVm(pest_vm::Vm);

#[wasm_bindgen]
impl PestVm {
    pub fn prepare(grammar: &str) -> Option<PestVm> {
        Some(PestVm(pest_vm::Vm::new(pest_meta::parse_and_optimize(grammar).ok()?.1)))
    }

    pub fn accepts(&self, start: &str, source: &str) -> bool {
        self.0.parse(start, source).is_ok()
    }

    pub fn pairs(&self, start: &str, source: &str) -> Option<usize> {
        Some(self.0.parse(start, source).ok()?.flatten().count())
    }
}
