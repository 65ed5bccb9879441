//! Labels for alternatives that differ only in what the AST drops, as `id ( E )` and `id [ E ]` do.

use super::parts::is_infix_word;
use super::textbook::Shapes;
use crate::textbook::Symbols;
use base::syntax::Category;
use cfg::{NonterminalId, Rule, RuleId, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

const SIGN_NAMES: [(&str, &str); 7] = [
    ("(", "parens"),
    ("[", "brackets"),
    ("{", "braces"),
    (",", "comma"),
    (";", "semicolon"),
    (":", "colon"),
    (".", "dot"),
];

/// What the AST makes of an alternative.
#[derive(Default)]
struct Outline<'a> {
    /// The keyword that heads it.
    head: Option<&'a str>,
    /// `None` is a phrase, or a token whose text varies.
    kept: Vec<Option<&'a str>>,
    dropped: Vec<&'a str>,
}

impl Shapes<'_> {
    pub fn labels_for_twins(&self, symbols: &Symbols) -> FxHashMap<RuleId, String> {
        let grammar = self.grammar;
        let lists = FxHashSet::from_iter(grammar.nonterminal_ids().filter(|&id| self.is_list(id)));
        let mut labels = FxHashMap::default();
        for left in grammar.nonterminal_ids().filter(|&id| !grammar[id].is_helper) {
            let mut groups: FxHashMap<_, Vec<(RuleId, Vec<&str>)>> = FxHashMap::default();
            for &id in grammar.rules_of(left).iter().filter(|&&id| grammar[id].label.is_none()) {
                if let Some(outline) = self.outline(&grammar[id], symbols, &lists) {
                    let Outline { head, kept, dropped } = outline;
                    groups.entry((head, kept)).or_default().push((id, dropped));
                }
            }
            let mut named = Vec::new();
            for ((head, _), twins) in groups {
                let stem = head.unwrap_or(&grammar[left].name);
                named.extend(marks(&twins).map(|(id, mark)| (id, format!("{stem}_{mark}"))));
            }
            // A list whose separator is optional is still one list.
            if named.len() == 1 && lists.contains(&left) {
                continue;
            }
            named.sort_by_key(|(id, _)| id.0);
            let mut uses: FxHashMap<String, usize> = FxHashMap::default();
            for (id, name) in named {
                let count = uses.entry(name.clone()).or_default();
                *count += 1;
                labels.insert(id, if *count == 1 { name } else { format!("{name}{count}") });
            }
        }
        labels
    }

    /// `None` for an alternative that has no node of its own.
    fn outline<'s>(
        &self,
        rule: &Rule,
        symbols: &'s Symbols,
        lists: &FxHashSet<NonterminalId>,
    ) -> Option<Outline<'s>> {
        let place = |symbol: Symbol| symbol.terminal().map(|id| self.terminals[id.0 as usize]);
        let entry = |symbol: Symbol| &symbols.vocabulary[symbols.id(symbol)];
        let sign = |symbol: Symbol| place(symbol)?.sign.or(entry(symbol).spelling.as_deref());
        let category = |symbol: Symbol| {
            let place = place(symbol).filter(|place| !place.is_operand)?;
            place.sign.map(|sign| Category::of_sample(sign, true)).or(entry(symbol).category())
        };
        let is_list = |symbol: Symbol| {
            self.is_helper(symbol) || symbol.nonterminal().is_some_and(|id| lists.contains(&id))
        };
        let core = match &rule.right[..] {
            [rest @ .., last] if matches!(sign(*last), Some(";" | ".")) => rest,
            all => all,
        };
        let only_groups = match core {
            [] | [_] => true,
            [open, inner @ .., close] if sign(*open) == Some("(") && sign(*close) == Some(")") => {
                matches!(inner, [only] if !is_list(*only))
                    || inner.iter().any(|&part| category(part) == Some(Category::Operator))
            }
            _ => false,
        };
        let mut outline = Outline::default();
        for (position, &symbol) in core.iter().enumerate() {
            match (category(symbol), sign(symbol)) {
                (Some(Category::Punctuation), Some(sign)) => outline.dropped.push(sign),
                (Some(Category::Keyword), Some(word)) if word.len() > 1 && !is_infix_word(word) => {
                    match position {
                        0 => outline.head = Some(word),
                        _ => outline.dropped.push(word),
                    }
                }
                (_, Some(_)) => outline.kept.push(entry(symbol).spelling.as_deref()),
                _ => outline.kept.push(None),
            }
        }
        (!only_groups).then_some(outline)
    }
}

/// For each alternative, a name for the first token that it drops after those that all of them drop.
fn marks<'a>(twins: &[(RuleId, Vec<&'a str>)]) -> impl Iterator<Item = (RuleId, &'a str)> {
    let first = &twins[0].1;
    let is_shared = |&at: &usize| twins.iter().all(|(_, other)| other.get(at) == first.get(at));
    let shared = (0..first.len()).take_while(is_shared).count();
    twins.iter().filter_map(move |(id, dropped)| {
        let token = *dropped.get(shared)?;
        let named = SIGN_NAMES.iter().find(|(sign, _)| *sign == token).map(|&(_, name)| name);
        let word = Some(token).filter(|it| it.starts_with(char::is_alphabetic));
        Some((*id, named.or(word).unwrap_or("sign")))
    })
}
