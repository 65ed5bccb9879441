use crate::ast::{Ast, Syntax, Variables};
use crate::pest_language::PestLanguage;
use crate::{Language, expr, mini, simplec};
use base::Diagnostic;
use base::syntax::{Symbol, Token, Vocabulary};
use peg::grammar::{Grammar, Modifier, RuleId};
use repair::KnownMistakes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Expr,
    Mini,
    SimpleC,
}

/// What a language has beside its grammar.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    /// Without one, the language gets the automatic AST.
    pub ast: Option<fn(Syntax<'_>, &Variables) -> Ast>,
    /// Whether `ast` can also start from any rule that is neither a token nor silent.
    pub has_ast_of_phrases: bool,
    pub known_mistakes: KnownMistakes,
    pub name_kinds: fn(&mut [Symbol]),
    /// Checks of single tokens.
    pub check_tokens: fn(&str, &[Token], &Vocabulary) -> Vec<Diagnostic>,
    /// Warnings about a program that parses.
    pub check_tree: fn(Syntax<'_>) -> Vec<Diagnostic>,
}

impl Extras {
    pub const NONE: Extras = Extras {
        ast: None,
        has_ast_of_phrases: true,
        known_mistakes: |_| None,
        name_kinds: |_| {},
        check_tokens: |_, _, _| Vec::new(),
        check_tree: |_| Vec::new(),
    };

    /// Whether `ast` can lower a tree of the rule `start`.
    pub fn has_ast_from(&self, grammar: &Grammar, start: RuleId) -> bool {
        let is_phrase = self.has_ast_of_phrases && grammar[start].modifier == Modifier::Normal;
        is_phrase || start == grammar.default_start()
    }
}

impl BuiltIn {
    pub const ALL: [BuiltIn; 3] = [BuiltIn::Expr, BuiltIn::Mini, BuiltIn::SimpleC];

    pub const fn name(self) -> &'static str {
        match self {
            BuiltIn::Expr => "expr",
            BuiltIn::Mini => "mini",
            BuiltIn::SimpleC => "simplec",
        }
    }

    pub const fn grammar(self) -> &'static str {
        match self {
            BuiltIn::Expr => include_str!("../grammars/expr.pest"),
            BuiltIn::Mini => include_str!("../grammars/mini.pest"),
            BuiltIn::SimpleC => include_str!("../grammars/simplec.pest"),
        }
    }

    /// A grammar in textbook BNF that accepts the same sources.
    pub const fn twin(self) -> &'static str {
        match self {
            BuiltIn::Expr => include_str!("../grammars/expr.bnf"),
            BuiltIn::Mini => include_str!("../grammars/mini.bnf"),
            BuiltIn::SimpleC => include_str!("../grammars/simplec.bnf"),
        }
    }

    pub fn from_name(name: &str) -> Option<BuiltIn> {
        BuiltIn::ALL.into_iter().find(|built_in| built_in.name() == name)
    }

    /// The built-in whose grammar this is, however it was saved.
    pub fn with_grammar(text: &str) -> Option<BuiltIn> {
        let lines = || text.trim_start_matches(base::BOM).trim_end().lines();
        BuiltIn::ALL.into_iter().find(|built_in| built_in.grammar().lines().eq(lines()))
    }

    pub fn load(self) -> Box<dyn Language> {
        Box::new(
            PestLanguage::new(self.grammar(), None)
                .expect("tests hold the built-in grammars valid"),
        )
    }

    pub(crate) const fn extras(self) -> Extras {
        match self {
            BuiltIn::Expr => Extras { ast: Some(expr::ast), ..Extras::NONE },
            BuiltIn::Mini => {
                Extras { ast: Some(mini::ast), known_mistakes: mini::known_mistake, ..Extras::NONE }
            }
            BuiltIn::SimpleC => simplec::EXTRAS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::NodeId;

    /// The parser that pest itself compiles from a built-in's grammar is the oracle for its tree.
    fn check<R: pest::RuleType, P: pest::Parser<R>>(built_in: BuiltIn, start: R, source: &str) {
        let pair = |pair: pest::iterators::Pair<'_, R>| {
            (format!("{:?}", pair.as_rule()), pair.as_span().start()..pair.as_span().end())
        };
        let pests: Vec<_> = P::parse(start, source).unwrap().flatten().map(pair).collect();
        let language = built_in.load();
        let tree = language.parse(source).unwrap().tree;
        let nodes = tree
            .subtree(NodeId::ROOT)
            .map(|node| (&language.vocabulary()[tree[node].site], tree[node].span));
        let ours: Vec<_> = nodes
            .filter(|(symbol, _)| symbol.is_named_node)
            .map(|(symbol, span)| (symbol.name.clone(), span.range()))
            .collect();
        assert_eq!(ours, pests);
    }

    #[test]
    fn trees_are_those_of_the_compiled_parsers() {
        check::<_, expr::Compiled>(
            BuiltIn::Expr,
            expr::Rule::input,
            include_str!("../../../examples/arithmetic.expr"),
        );
        check::<_, mini::Compiled>(
            BuiltIn::Mini,
            mini::Rule::program,
            include_str!("../../../examples/statements.mini"),
        );
        check::<_, simplec::Compiled>(
            BuiltIn::SimpleC,
            simplec::Rule::program,
            include_str!("../../../examples/sorting.simplec"),
        );
    }
}
