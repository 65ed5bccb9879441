use super::types::TypeId;
use rustc_hash::FxHashMap;

/// Each name's declarations, innermost last, with the depth of the scope that made each.
#[derive(Default)]
pub struct Scopes<'a> {
    names: FxHashMap<&'a str, Vec<(usize, Option<TypeId>)>>,
    inner: Vec<Vec<&'a str>>,
}

impl<'a> Scopes<'a> {
    pub fn enter(&mut self) {
        self.inner.push(Vec::new());
    }

    pub fn leave(&mut self) {
        for name in self.inner.pop().into_iter().flatten() {
            self.names.get_mut(name).and_then(Vec::pop);
        }
    }

    /// False if this scope has the name already.
    pub fn declare(&mut self, name: &'a str, of: Option<TypeId>) -> bool {
        let declarations = self.names.entry(name).or_default();
        let is_new = declarations.last().is_none_or(|&(depth, _)| depth < self.inner.len());
        if is_new {
            declarations.push((self.inner.len(), of));
            self.inner.last_mut().into_iter().for_each(|scope| scope.push(name));
        }
        is_new
    }

    /// The type of the innermost declaration of `name`, which is `None` if that was faulty.
    pub fn find(&self, name: &str) -> Option<Option<TypeId>> {
        self.names.get(name)?.last().map(|&(_, declared)| declared)
    }

    pub fn visible_names(&self) -> impl Iterator<Item = &'a str> {
        self.names
            .iter()
            .filter(|(_, declarations)| !declarations.is_empty())
            .map(|(name, _)| *name)
    }
}
