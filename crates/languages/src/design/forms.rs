//! The rules of a pest grammar or of a textbook's, in one form.

use crate::textbook::Symbols;
use base::Span;
use base::syntax::{SiteId, SymbolId, Vocabulary};
use peg::grammar::{Expr, ExprKind, RuleId};
use rustc_hash::FxHashMap;

/// It is only as deep as the brackets of one rule.
pub enum Form {
    Use(SiteId),
    /// A rule that leaves no trace in a tree, by its index.
    Silent(usize),
    Sequence(Vec<Form>),
    Choice(Vec<Form>),
    Repeat {
        body: Box<Form>,
        least: u32,
        most: u32,
    },
}

pub struct Forms {
    pub bodies: Vec<Form>,
    /// The index of each rule's body.
    pub of_symbol: FxHashMap<SymbolId, usize>,
    pub start: Option<SiteId>,
}

impl Form {
    pub fn alternatives(&self) -> &[Form] {
        match self {
            Form::Choice(alternatives) => alternatives,
            other => std::slice::from_ref(other),
        }
    }

    pub fn steps(&self) -> &[Form] {
        match self {
            Form::Sequence(steps) => steps,
            other => std::slice::from_ref(other),
        }
    }

    pub fn has_empty_alternative(&self) -> bool {
        let is_optional = |step: &Form| matches!(step, Form::Repeat { least: 0, .. });
        self.alternatives().iter().any(|alternative| alternative.steps().iter().all(is_optional))
    }
}

impl Forms {
    pub fn of_textbook(grammar: &cfg::Grammar, symbols: &Symbols) -> Forms {
        let alternative = |&rule: &cfg::RuleId| {
            let steps =
                grammar[rule].right.iter().enumerate().map(|(position, &symbol)| match symbol {
                    cfg::Symbol::Nonterminal(id) if grammar[id].is_helper => {
                        Form::Silent(id.0 as usize)
                    }
                    _ => Form::Use(symbols.site(rule, position)),
                });
            Form::Sequence(steps.collect())
        };
        let id = |left| symbols.id(cfg::Symbol::Nonterminal(left));
        Forms {
            bodies: grammar
                .nonterminal_ids()
                .map(|left| Form::Choice(grammar.rules_of(left).iter().map(alternative).collect()))
                .collect(),
            of_symbol: grammar.nonterminal_ids().map(id).zip(0..).collect(),
            start: first_site(&symbols.vocabulary, id(grammar.start())),
        }
    }

    pub fn of_pest(
        grammar: &peg::grammar::Grammar,
        start: RuleId,
        vocabulary: &Vocabulary,
    ) -> Forms {
        let numbered = (0..).map(SiteId).zip(&vocabulary.sites);
        let sites = numbered.filter_map(|(id, site)| Some((site.span?, id))).collect();
        let rules: FxHashMap<Span, usize> =
            grammar.rules.iter().map(|rule| rule.name_span).zip(0..).collect();
        let symbols = (0..).map(SymbolId).zip(&vocabulary.symbols);
        let of_symbol: FxHashMap<SymbolId, usize> = symbols
            .filter_map(|(id, symbol)| Some((id, *rules.get(&symbol.definition?)?)))
            .collect();
        let start = of_symbol
            .iter()
            .find(|&(_, &rule)| rule == start.index())
            .and_then(|(&id, _)| first_site(vocabulary, id));
        Forms {
            bodies: grammar.rules.iter().map(|rule| form(&rule.body, &sites, vocabulary)).collect(),
            of_symbol,
            start,
        }
    }
}

fn first_site(vocabulary: &Vocabulary, symbol: SymbolId) -> Option<SiteId> {
    vocabulary.sites.iter().position(|site| site.symbol == symbol).map(|index| SiteId(index as u16))
}

fn form(expr: &Expr, sites: &FxHashMap<Span, SiteId>, vocabulary: &Vocabulary) -> Form {
    use base::syntax::Role;
    let inner = |expr| form(expr, sites, vocabulary);
    let site = sites.get(&expr.span).map(|&site| (site, &vocabulary[site]));
    match (&expr.kind, site) {
        (_, Some((_, symbol))) if symbol.is_trivia() || symbol.role == Role::End => {
            Form::Sequence(Vec::new())
        }
        (_, Some((site, symbol))) if symbol.role != Role::HiddenRule => Form::Use(site),
        (ExprKind::Call(rule), _) => Form::Silent(rule.index()),
        (ExprKind::Sequence(steps), _) => Form::Sequence(steps.iter().map(inner).collect()),
        (ExprKind::Choice(alternatives), _) => {
            Form::Choice(alternatives.iter().map(inner).collect())
        }
        (ExprKind::Repeat(body, times), _) => {
            let (least, most) = times.bounds();
            Form::Repeat { body: Box::new(inner(body)), least, most: most.unwrap_or(u32::MAX) }
        }
        (ExprKind::Push(body), _) => inner(body),
        _ => Form::Sequence(Vec::new()),
    }
}
