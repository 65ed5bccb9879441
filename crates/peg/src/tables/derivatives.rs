//! The exact automaton of a parsing expression.
//!
//! Let M(e, K) be the texts on which `e` succeeds and leaves a remainder in K. Ordered choice,
//! greedy repetition and predicates are then each one test of whether something matches at all:
//!
//! ```text
//! M(a ~ b, K) = M(a, M(b, K))
//! M(a | b, K) = if M(a, Σ*) then M(a, K)         else M(b, K)
//! M(a*, K)    = if M(a, Σ*) then M(a, M(a*, K))  else K
//! M(!a, K)    = if M(a, Σ*) then ∅               else K
//! ```
//!
//! So the text still to come must satisfy a Boolean formula, whose variables say "it begins with
//! one of these characters, and then…". Reading a character turns one formula into the next
//! (Brzozowski, "Derivatives of regular expressions", 1964), and the formulas are the states.

use super::Obstacle;
use super::formula::{Decision, Formula, Formulas, MEMO_WORK};
use super::terms::{Term, TermId, Terms};
use automata::{Alphabet, Dfa, Pattern, Row};
use base::{Budget, OverBudget};
use rustc_hash::FxHashMap;

/// A language K: the first two, or M(term, another goal).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Goal(u32);

impl Goal {
    const ANYTHING: Goal = Goal(0);
    const TOKEN_ENDS: Goal = Goal(1);
}

/// Formulas stay small because the variables of one alternative are neighbours in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Variable {
    TokenEndsHere,
    /// The next character is in this [`Term::Char`], and the rest meets the goal.
    Next(TermId, Goal),
}

#[derive(Clone, Copy)]
enum Part {
    Known(Formula),
    Goal(Goal),
}

pub struct Derivatives<'a> {
    terms: &'a Terms<'a>,
    root: TermId,
    pub alphabet: Alphabet,
    formulas: Formulas<Variable>,
    goals: Vec<(TermId, Goal)>,
    goal_numbers: FxHashMap<(TermId, Goal), Goal>,
    /// By goal and whether it is at the start of the input. `None` while it is being worked out.
    meanings: FxHashMap<(Goal, bool), Option<Formula>>,
    derivatives: FxHashMap<(Formula, char), Formula>,
}

impl<'a> Derivatives<'a> {
    pub fn new(terms: &'a Terms, root: TermId, budget: &mut Budget) -> Result<Self, OverBudget> {
        let inside = terms.inside(root);
        budget.spend(inside.len() as u64 * MEMO_WORK)?;
        let sets = inside.iter().filter_map(|&term| terms.set(term));
        Ok(Derivatives {
            terms,
            root,
            alphabet: Alphabet::separating(sets, budget)?,
            formulas: Formulas::new(),
            goals: Vec::new(),
            goal_numbers: FxHashMap::default(),
            meanings: FxHashMap::default(),
            derivatives: FxHashMap::default(),
        })
    }

    /// The automaton of the strings that the term matches whole.
    pub fn automaton(&mut self, budget: &mut Budget) -> Result<Dfa, Obstacle> {
        let (start, examples) = (self.start(budget)?, self.alphabet.examples());
        Dfa::explore(self.alphabet.clone(), start, budget, |&formula, budget| {
            let mut moves = Vec::new();
            for &c in &examples {
                let next = self.after(formula, c, budget)?;
                moves.push((next != Formula::FALSE).then_some(next));
            }
            Ok(Row { accepts: self.accepts(formula).then_some(Pattern(0)), moves })
        })
    }

    pub fn start(&mut self, budget: &mut Budget) -> Result<Formula, Obstacle> {
        let whole = self.goal(self.root, Goal::TOKEN_ENDS);
        self.meaning(whole, true, budget)
    }

    /// Whether the token can end here, with no text after it.
    pub fn accepts(&self, formula: Formula) -> bool {
        self.allows_nothing_more(self.ending(formula))
    }

    /// What the text after the token must be like, for the token to end here.
    pub fn ending(&self, formula: Formula) -> Formula {
        self.formulas.given(formula, Variable::TokenEndsHere, true)
    }

    pub fn allows_nothing_more(&self, formula: Formula) -> bool {
        self.formulas.holds_by_default(formula)
    }

    /// What must hold after `c`, for `formula` to hold before it.
    pub fn after(
        &mut self,
        formula: Formula,
        c: char,
        budget: &mut Budget,
    ) -> Result<Formula, Obstacle> {
        let mut pending = vec![formula];
        while let Some(&part) = pending.last() {
            budget.spend(1)?;
            let unknown = self.formulas.decision(part).filter(|_| self.derived(part, c).is_none());
            let Some(Decision { variable, yes, no }) = unknown else {
                pending.pop();
                continue;
            };
            let test = match variable {
                Variable::Next(term, goal)
                    if self.terms.set(term).is_some_and(|s| s.contains(c)) =>
                {
                    self.meaning(goal, false, budget)?
                }
                _ => Formula::FALSE,
            };
            let yes = if test == Formula::FALSE { no } else { yes };
            match (self.derived(yes, c), self.derived(no, c)) {
                (None, _) => pending.push(yes),
                (_, None) => pending.push(no),
                (Some(yes), Some(no)) => {
                    budget.spend(MEMO_WORK)?;
                    let derived = self.formulas.choose([test, yes, no], budget)?;
                    self.derivatives.insert((part, c), derived);
                }
            }
        }
        Ok(self.derived(formula, c).expect("the loop ends when it is known"))
    }

    fn derived(&self, formula: Formula, c: char) -> Option<Formula> {
        match formula {
            Formula::TRUE | Formula::FALSE => Some(formula),
            _ => self.derivatives.get(&(formula, c)).copied(),
        }
    }

    /// The formula for "the text from here on is in `wanted`".
    fn meaning(
        &mut self,
        wanted: Goal,
        at_start: bool,
        budget: &mut Budget,
    ) -> Result<Formula, Obstacle> {
        if let Some(&Some(known)) = self.meanings.get(&(wanted, at_start)) {
            return Ok(known);
        }
        let mut pending = vec![wanted];
        'unfold: loop {
            budget.spend(2 * MEMO_WORK)?;
            let goal = pending[pending.len() - 1];
            self.meanings.insert((goal, at_start), None);
            let mut parts = [Formula::FALSE; 3];
            for (part, unfolded) in parts.iter_mut().zip(self.unfold(goal, at_start)) {
                *part = match unfolded {
                    Part::Known(formula) => formula,
                    Part::Goal(inner) => match self.meanings.get(&(inner, at_start)) {
                        Some(&Some(formula)) => formula,
                        Some(None) => return Err(Obstacle::EndlessRepetition),
                        None => {
                            pending.push(inner);
                            continue 'unfold;
                        }
                    },
                };
            }
            let formula = self.formulas.choose(parts, budget)?;
            self.meanings.insert((goal, at_start), Some(formula));
            pending.pop();
            if pending.is_empty() {
                return Ok(formula);
            }
        }
    }

    /// One use of the equations above, as "if, then, else".
    fn unfold(&mut self, goal: Goal, at_start: bool) -> [Part; 3] {
        let never = Part::Known(Formula::FALSE);
        let just = |part| [Part::Known(Formula::TRUE), part, never];
        let (term, then) = match goal {
            Goal::ANYTHING => return just(Part::Known(Formula::TRUE)),
            Goal::TOKEN_ENDS => {
                return just(Part::Known(self.formulas.variable(Variable::TokenEndsHere)));
            }
            Goal(number) => self.goals[number as usize - 2],
        };
        let terms = self.terms;
        let mut matching = |term, then| Part::Goal(self.goal(term, then));
        match *terms.get(term) {
            Term::StartOfInput if !at_start => just(never),
            Term::Empty | Term::StartOfInput => just(Part::Goal(then)),
            Term::Choice(a, b) => {
                [matching(a, Goal::ANYTHING), matching(a, then), matching(b, then)]
            }
            Term::Star(a) => [matching(a, Goal::ANYTHING), matching(a, goal), Part::Goal(then)],
            Term::Not(a) => [matching(a, Goal::ANYTHING), never, Part::Goal(then)],
            Term::Sequence(a, b) => {
                let rest = self.goal(b, then);
                just(Part::Goal(self.goal(a, rest)))
            }
            Term::Char(_) => just(Part::Known(self.formulas.variable(Variable::Next(term, then)))),
        }
    }

    fn goal(&mut self, term: TermId, then: Goal) -> Goal {
        *self.goal_numbers.entry((term, then)).or_insert_with(|| {
            self.goals.push((term, then));
            Goal(self.goals.len() as u32 + 1)
        })
    }
}
