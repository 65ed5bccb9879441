//! Types, each stored once, so that two are structurally equal exactly when their ids are.

use rustc_hash::FxHashMap;
use std::num::NonZeroU32;

/// A name is cut here, as `&&&x` can make a type as long as the program.
const LONGEST_NAME: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(NonZeroU32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Char,
    Pointer(TypeId),
    Array(i32, TypeId),
    Function(Vec<TypeId>, TypeId),
}

#[derive(Default)]
pub struct Types {
    all: Vec<Type>,
    ids: FxHashMap<Type, TypeId>,
}

impl Types {
    pub fn id(&mut self, of: Type) -> TypeId {
        *self.ids.entry(of).or_insert_with_key(|of| {
            self.all.push(of.clone());
            TypeId(NonZeroU32::MIN.saturating_add(self.all.len() as u32 - 1))
        })
    }

    pub fn get(&self, id: TypeId) -> &Type {
        &self.all[id.0.get() as usize - 1]
    }

    /// As a program writes it.
    pub fn name(&self, id: TypeId) -> String {
        let mut name = String::new();
        let mut pending: Vec<Result<TypeId, &str>> = vec![Ok(id)];
        while let Some(next) = pending.pop() {
            if name.len() > LONGEST_NAME {
                return name + "…";
            }
            match next.map(|id| self.get(id)) {
                Err(text) => name.push_str(text),
                Ok(Type::Int) => name.push_str("int"),
                Ok(Type::Char) => name.push_str("char"),
                Ok(Type::Pointer(target)) => {
                    pending.extend([Err(">"), Ok(*target), Err("pointer<")])
                }
                Ok(Type::Array(size, element)) => {
                    name.push_str(&format!("array<{size}, "));
                    pending.extend([Err(">"), Ok(*element)]);
                }
                Ok(Type::Function(parameters, result)) => {
                    name.push_str("function(");
                    pending.extend([Ok(*result), Err(") -> ")]);
                    let shown = parameters.iter().take(LONGEST_NAME).rev();
                    pending.extend(shown.flat_map(|&parameter| [Err(", "), Ok(parameter)]).skip(1));
                }
            }
        }
        name
    }
}
