use serde::{Deserialize, Serialize};

/// Everything a person typed or chose. It is all that is saved, so its fields are a file format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub definition: Definition,
    /// The rule to start from, if not the grammar's own choice.
    pub start: Option<String>,
    pub source: String,
    /// The name of each variable that was given a value, and the value as typed.
    pub values: Vec<(String, String)>,
}

impl Document {
    /// Whether the small worker that the first screen loads can read it.
    pub fn needs_only_core(&self) -> bool {
        self.start.is_none()
            && matches!(&self.definition, Definition::BuiltIn(name) if name == "expr")
    }
}

/// What says which texts are in the language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Definition {
    /// By name, so that a saved document keeps its typed AST when the built-in's grammar changes.
    BuiltIn(String),
    Pest(String),
}

impl Default for Definition {
    fn default() -> Definition {
        Definition::Pest(String::new())
    }
}
