use crate::earley::{Expected, Recognizer, Tables};
use crate::forest::preference::operator_levels;
use crate::plain::{Input, Plain};
use crate::precedence::{Refined, refine};
use crate::{Forest, Grammar, Symbol, TerminalId};
use base::{Budget, OverBudget};
use std::{cell::OnceCell, rc::Rc};

/// A grammar that is ready to parse any number of inputs. A clone shares all its work.
#[derive(Clone, Debug)]
pub struct Parser(Rc<Prepared>);

#[derive(Debug)]
struct Prepared {
    grammar: Grammar,
    refined: Refined,
    operator_levels: Vec<usize>,
    sentences: Rc<Tables>,
    forms: OnceCell<Rc<Tables>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// How many tokens are the start of some sentence or, if the input has a nonterminal, of some
    /// sentential form.
    pub valid_prefix: usize,
    pub expected: Expected,
}

impl Parser {
    pub fn new(grammar: &Grammar, budget: &mut Budget) -> Result<Parser, OverBudget> {
        let refined = refine(grammar, budget)?;
        let sentences = prepare(grammar, &refined, Input::Sentences, budget)?;
        let forms = OnceCell::new();
        let (grammar, operator_levels) = (grammar.clone(), operator_levels(grammar));
        Ok(Parser(Rc::new(Prepared { grammar, refined, operator_levels, sentences, forms })))
    }

    pub fn grammar(&self) -> &Grammar {
        &self.0.grammar
    }

    /// For terminals: it refuses every nonterminal.
    pub fn recognizer(&self) -> Recognizer<'_> {
        Recognizer::new(&self.0.sentences)
    }

    /// For sentential forms: it takes nonterminals too.
    pub fn form_recognizer(&self, budget: &mut Budget) -> Result<Recognizer<'_>, OverBudget> {
        Ok(Recognizer::new(self.tables(Input::Forms, budget)?))
    }

    /// All the trees of a sentence or a sentential form.
    pub fn parse(
        &self,
        input: &[Symbol],
        budget: &mut Budget,
    ) -> Result<Result<Forest, Rejection>, OverBudget> {
        let tables = self.tables(Input::of(input), budget)?;
        let mut recognizer = Recognizer::new(tables);
        if recognizer.feed_all(input, budget)?
            && let Some((graph, root)) = recognizer.finish(budget)?
        {
            return Ok(Ok(Forest::new(self.clone(), tables.clone(), input, graph, root)));
        }
        let expected = recognizer.expected(budget)?;
        Ok(Err(Rejection { valid_prefix: recognizer.position(), expected }))
    }

    pub(crate) fn refined(&self) -> &Refined {
        &self.0.refined
    }

    pub(crate) fn operator_level(&self, terminal: TerminalId) -> usize {
        self.0.operator_levels[terminal.0 as usize]
    }

    pub(crate) fn sentence_tables(&self) -> Rc<Tables> {
        self.0.sentences.clone()
    }

    fn tables(&self, input: Input, budget: &mut Budget) -> Result<&Rc<Tables>, OverBudget> {
        let Prepared { grammar, refined, sentences, forms, .. } = &*self.0;
        Ok(match (input, forms.get()) {
            (Input::Sentences, _) => sentences,
            (Input::Forms, Some(tables)) => tables,
            (Input::Forms, None) => {
                let tables = prepare(grammar, refined, input, budget)?;
                forms.get_or_init(|| tables)
            }
        })
    }
}

fn prepare(
    grammar: &Grammar,
    refined: &Refined,
    input: Input,
    budget: &mut Budget,
) -> Result<Rc<Tables>, OverBudget> {
    let start = [Symbol::Nonterminal(refined.grammar.start())];
    Tables::new(Plain::new(grammar, refined, &start, input), budget).map(Rc::new)
}
