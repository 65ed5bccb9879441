use crate::earley::{Recognizer, Tables};
use crate::plain::{Input, Plain};
use crate::{Derivation, Node, ParseTree, Parser, RuleId, Step, Symbol};
use base::{Budget, NodeId, OverBudget, TreeBuilder};

/// A derivation whose steps a student picks. To undo one, keep a clone or apply the others anew.
#[derive(Clone, Debug)]
pub struct HandDerivation {
    parser: Parser,
    form: Vec<Symbol>,
    /// The place in the form and the rule of each step.
    steps: Vec<(usize, RuleId)>,
    /// The same form in the grammar that has precedence written in, until a step goes against that.
    refined_form: Option<Vec<Symbol>>,
}

impl HandDerivation {
    pub fn new(parser: &Parser) -> HandDerivation {
        HandDerivation {
            parser: parser.clone(),
            form: vec![Symbol::Nonterminal(parser.grammar().start())],
            steps: Vec::new(),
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
        self.steps.push((position, rule));
        let refined = self.parser.refined();
        self.refined_form = self.refined_form.take().and_then(|mut form| {
            let copies = refined.grammar.rules_of(form[position].nonterminal()?);
            let &copy = copies.iter().find(|copy| refined.rules[copy.0 as usize] == rule)?;
            form.splice(position..=position, refined.grammar[copy].right.iter().copied());
            Some(form)
        });
        true
    }

    /// The tree so far, whose input is [`HandDerivation::form`], and the steps that made it.
    pub fn history(&self) -> (ParseTree, Derivation) {
        let length = |rule: RuleId| self.parser.grammar()[rule].right.len();
        // For each symbol ever written, the step that replaced it and the first symbol of that step.
        let (mut replaced, mut form) = (vec![None], vec![0]);
        for (turn, &(position, rule)) in self.steps.iter().enumerate() {
            let new = replaced.len()..replaced.len() + length(rule);
            replaced[form[position]] = Some((turn, new.start));
            replaced.resize(new.end, None);
            form.splice(position..=position, new);
        }
        let (mut tree, mut leaves) = (TreeBuilder::with_capacity(replaced.len()), 0);
        let mut nodes = vec![NodeId::ROOT; self.steps.len()];
        // Each symbol comes up twice: to be entered, and with its node to be left.
        let mut pending = vec![(0, None)];
        while let Some((symbol, entered)) = pending.pop() {
            if let Some(node) = entered {
                let node: &mut Node = tree.close(node);
                node.end = leaves;
                continue;
            }
            let rule = replaced[symbol].map(|(turn, _)| self.steps[turn].1);
            let node = tree.push(Node { rule, start: leaves, end: leaves });
            pending.push((symbol, Some(node)));
            match replaced[symbol].zip(rule) {
                Some(((turn, first), rule)) => {
                    nodes[turn] = node;
                    pending.extend((first..first + length(rule)).rev().map(|it| (it, None)));
                }
                None => leaves += 1,
            }
        }
        let step = |(&(position, rule), node): (&(usize, RuleId), NodeId)| Step {
            node,
            rule,
            position: position as u32,
            length: length(rule) as u32,
        };
        let tree = tree.finish();
        let derivation =
            Derivation::of_steps(&tree, self.steps.iter().zip(nodes).map(step).collect());
        (tree, derivation)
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
