//! Work that is done once for each language.

use languages::Language;
use std::rc::Rc;

pub struct Kept<T>(Option<(Rc<dyn Language>, T)>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Kept(None)
    }
}

impl<T> Kept<T> {
    pub fn get(&mut self, language: &Rc<dyn Language>, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(known, _)| !Rc::ptr_eq(known, language));
        &mut self.0.get_or_insert_with(|| (language.clone(), make())).1
    }
}
