use crate::earley::{Recognizer, Tables};
use crate::plain::{Input, Plain};
use crate::{Parser, RuleId, Symbol};
use base::{Budget, OverBudget};

/// A derivation whose steps a student picks. To undo one, keep a clone or apply the others anew.
#[derive(Clone, Debug)]
pub struct HandDerivation {
    parser: Parser,
    form: Vec<Symbol>,
    /// The same form in the grammar that has precedence written in, until a step goes against that.
    refined_form: Option<Vec<Symbol>>,
}

impl HandDerivation {
    pub fn new(parser: &Parser) -> HandDerivation {
        HandDerivation {
            parser: parser.clone(),
            form: vec![Symbol::Nonterminal(parser.grammar().start())],
            refined_form: Some(vec![Symbol::Nonterminal(parser.refined().grammar.start())]),
        }
    }

    pub fn form(&self) -> &[Symbol] {
        &self.form
    }

    /// Replaces the symbol at `position`, if it is the left side of `rule`, and says whether it did.
    pub fn apply(&mut self, position: usize, rule: RuleId) -> bool {
        let fitting = (self.parser.grammar().rules().get(rule.0 as usize))
            .filter(|rule| self.form.get(position) == Some(&Symbol::Nonterminal(rule.left)));
        let Some(fitting) = fitting else { return false };
        self.form.splice(position..=position, fitting.right.iter().copied());
        let refined = self.parser.refined();
        self.refined_form = self.refined_form.take().and_then(|mut form| {
            let copies = refined.grammar.rules_of(form[position].nonterminal()?);
            let &copy = copies.iter().find(|copy| refined.rules[copy.0 as usize] == rule)?;
            form.splice(position..=position, refined.grammar[copy].right.iter().copied());
            Some(form)
        });
        true
    }

    /// Whether a step went against the precedence declarations. Nothing can be reached then.
    pub fn breaks_precedence(&self) -> bool {
        self.refined_form.is_none()
    }

    /// Whether more steps can lead to `target`, which may be a sentential form.
    pub fn can_reach(&self, target: &[Symbol], budget: &mut Budget) -> Result<bool, OverBudget> {
        let Some(form) = &self.refined_form else { return Ok(false) };
        let plain =
            Plain::new(self.parser.grammar(), self.parser.refined(), form, Input::of(target));
        let tables = Tables::new(plain, budget)?;
        let mut recognizer = Recognizer::new(&tables);
        Ok(recognizer.feed_all(target, budget)? && recognizer.accepts(budget)?)
    }
}
