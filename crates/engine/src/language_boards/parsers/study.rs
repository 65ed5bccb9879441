//! A grammar's analysis, and what a moved pointer should not work out again.

use super::pick::Pick;
use super::rewriting::{Preview, Rewriting};
use super::states::Atlas;
use super::stepper::Run;
use analysis::{Analysis, Cell, Conventions, Explanation, LrMethod, Method, Rounds, Sets};
use cfg::{Grammar, RuleId};
use languages::Language;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Study {
    language: Rc<dyn Language>,
    /// As they were asked for. The analysis may have had to take another end marker.
    conventions: Conventions,
    /// The typed rule that serves as the augmenting one, and so is not in the analysed grammar.
    pub rule_zero: Option<RuleId>,
    /// If they were asked for, whether the states could be given them.
    pub has_bisons_numbers: Option<bool>,
    pub analysis: Analysis,
    pub findings: Latest<(), Vec<String>>,
    pub rounds: Latest<(), Rounds>,
    /// After that many steps of the rounds.
    pub sets_so_far: Latest<usize, Option<Sets>>,
    pub atlas: Latest<LrMethod, Atlas>,
    /// With the cells that precedence settled after them.
    pub conflicts: Latest<Method, Vec<Cell>>,
    /// Which of those was last explained.
    pub explained: std::cell::Cell<Option<Pick>>,
    pub explanation: Latest<(Method, Cell), Option<Explanation>>,
    /// By its method, its source and its choices.
    pub run: Latest<(Method, String, String), Result<Run, String>>,
    pub preview: Latest<Rewriting, Preview>,
    pub program: Latest<(), Result<String, String>>,
}

impl Study {
    pub fn new(
        language: Rc<dyn Language>,
        grammar: &Grammar,
        conventions: Conventions,
        rule_zero: Option<RuleId>,
    ) -> Study {
        Study {
            language,
            analysis: match rule_zero {
                Some(typed) => Analysis::with_rule_zero(grammar, typed, conventions.clone()),
                None => Analysis::new(grammar.clone(), conventions.clone()),
            },
            rule_zero,
            has_bisons_numbers: None,
            conventions,
            findings: Latest::new(),
            rounds: Latest::new(),
            sets_so_far: Latest::new(),
            atlas: Latest::new(),
            conflicts: Latest::new(),
            explained: None.into(),
            explanation: Latest::new(),
            run: Latest::new(),
            preview: Latest::new(),
            program: Latest::new(),
        }
    }

    pub fn is_of(&self, language: &Rc<dyn Language>, conventions: &Conventions) -> bool {
        Rc::ptr_eq(&self.language, language) && self.conventions == *conventions
    }
}

/// The value for the key that was last asked for.
pub struct Latest<Key, Value>(RefCell<Option<(Key, Rc<Value>)>>);

impl<Key: PartialEq, Value> Latest<Key, Value> {
    pub fn new() -> Self {
        Latest(RefCell::new(None))
    }

    pub fn get(&self, key: Key, make: impl FnOnce() -> Value) -> Rc<Value> {
        let known = self.0.take().filter(|known| known.0 == key);
        let value = known.map_or_else(|| Rc::new(make()), |known| known.1);
        self.0.replace(Some((key, value.clone())));
        value
    }
}
