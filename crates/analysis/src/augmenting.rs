//! An augmenting rule that was typed in, as textbooks print it.

use crate::sets::nonterminals_in;
use crate::{Analysis, Conventions};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};

/// A rule such as `S' → S` or `Goal → E`, or with `has_end_marker` one such as `S → E $`.
pub fn typed_augmenting_rule(grammar: &Grammar, has_end_marker: bool) -> Option<RuleId> {
    let start = grammar.start();
    let &[only] = grammar.rules_of(start) else { return None };
    let [Symbol::Nonterminal(inner)] = grammar[only].right[..] else { return None };
    let is_used = grammar.rules().iter().any(|it| nonterminals_in(&it.right).any(|id| id == start));
    let name = grammar[start].name.to_lowercase();
    let is_usual = name.ends_with(['\'', '′']) || ["goal", "start", "s0", "z"].contains(&&*name);
    (!is_used && !grammar[inner].is_helper && (is_usual || has_end_marker)).then_some(only)
}

impl Analysis {
    /// With `typed`, a [`typed_augmenting_rule`], as rule 0. The terminals keep their numbers.
    pub fn with_rule_zero(grammar: &Grammar, typed: RuleId, conventions: Conventions) -> Analysis {
        let outer = grammar[typed].left;
        let renumber = |id: NonterminalId| NonterminalId(id.0 - u32::from(id.0 > outer.0));
        let (mut nonterminals, mut rules) =
            (grammar.nonterminals().to_vec(), grammar.rules().to_vec());
        let name = nonterminals.remove(outer.0 as usize).name;
        for rule in &mut rules {
            rule.left = renumber(rule.left);
            for symbol in &mut rule.right {
                if let Symbol::Nonterminal(id) = symbol {
                    *id = renumber(*id);
                }
            }
        }
        let start = nonterminals_in(&rules.remove(typed.0 as usize).right).next();
        let terminals = grammar.terminals().to_vec();
        let inner = Grammar::new(terminals, nonterminals, rules, start.unwrap_or(NonterminalId(0)));
        let mut analysis = Analysis::new(inner, conventions);
        analysis.augmented_start = name;
        analysis
    }
}
