//! An LL(1) grammar as a recursive-descent parser in Python, with its scanner's table.

use super::{PYTHON_SCANNING, Target::Python, check_size, tables};
use analysis::{Analysis, Lookahead};
use automata::NamedDfa;
use base::words::counted;
use base::{Diagnostic, Span};
use cfg::{Grammar, NonterminalId, Symbol};
use std::collections::BTreeSet;

const HEAD: &str = r#"# A recursive-descent parser, written by Parsescope. Input is UTF-8.
# It parses its arguments, or with none its input, and prints the tree.
# A tree is a name and a list of children, and a leaf is a token's text.
import json
import sys

END = None
"#;

/// The scanner's first patterns are the grammar's terminals, and any others are skipped.
pub fn recursive_descent(analysis: &Analysis, mut scanner: NamedDfa) -> Result<String, Diagnostic> {
    let grammar = analysis.grammar();
    let too_large = |why: analysis::TooLarge| why.diagnostic("the LL(1) table");
    let (sets, table) = (analysis.sets().map_err(too_large)?, analysis.ll().map_err(too_large)?);
    if let Some((left, _)) = table.conflicts().next() {
        let conflicts = counted(table.conflict_count(), "conflict");
        let message =
            format!("recursive descent needs an LL(1) grammar, and this one has {conflicts}");
        return Err(Diagnostic::error(grammar[left].definition, message)
            .with_hint("removing left recursion and then left-factoring often helps"));
    }
    check_size(&scanner)?;
    scanner.tokens.iter_mut().skip(grammar.terminals().len()).for_each(String::clear);

    let functions = function_names(grammar);
    let kind = |it: Lookahead| {
        it.terminal(grammar).map_or("END".to_owned(), |it| Python.string(&grammar[it].name))
    };
    let kinds = |all: Vec<Lookahead>| Vec::from_iter(all.into_iter().map(kind)).join(", ");
    let call = |&symbol: &Symbol| match symbol {
        Symbol::Terminal(id) => format!("tokens.expect({})", kind(id.into())),
        Symbol::Nonterminal(id) => format!("{}(tokens)", functions[id.0 as usize]),
    };
    let start = call(&Symbol::Nonterminal(grammar.start()));
    let mut code = format!(
        "{HEAD}\n\ndef parse(text):\n    tokens = Tokens(text)\n    tree = {start}\n    tokens.expect(END)\n    return tree\n"
    );
    for left in grammar.nonterminal_ids() {
        code += &format!("\n\ndef {}(tokens):\n", functions[left.0 as usize]);
        let name = if grammar[left].is_helper {
            "None".to_owned()
        } else {
            Python.string(&grammar[left].name)
        };
        for &rule in grammar.rules_of(left) {
            code += &format!(
                "    {}\n    if tokens.kind in [{}]:\n        return {name}, [{}]\n",
                Python.comment(&comment(grammar, left, &grammar[rule].right)),
                kinds(sets.predict(grammar, rule)),
                Vec::from_iter(grammar[rule].right.iter().map(call)).join(", "),
            );
            if code.len() > base::limits::PROGRAM_BYTES {
                let message = format!(
                    "the program is past the limit of {} MB",
                    base::limits::PROGRAM_BYTES >> 20
                );
                return Err(Diagnostic::limit(Span::default(), message));
            }
        }
        code += &format!("    raise tokens.error([{}])\n", kinds(table.expected(grammar, left)));
    }
    let (tables, driver) = (tables(&scanner, Python), include_str!("descent.py"));
    let constants =
        "# The scanner. What it skips has no name.\nSTART, ERROR, SKIPPED = 0, -1, \"\"";
    Ok(format!("{code}\n\n{constants}\n{tables}\n\n{PYTHON_SCANNING}\n\n{driver}"))
}

fn comment(grammar: &Grammar, left: NonterminalId, right: &[Symbol]) -> String {
    format!("{} -> {}", grammar[left].name, grammar.spell(right))
}

/// In ASCII, as Python takes some letters that look alike for the same.
fn function_names(grammar: &Grammar) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |id: NonterminalId| {
        let own = grammar[id].name.replace('\'', "_prime");
        let mut name = format!("parse_{}", own.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        while !taken.insert(name.clone()) {
            name += &format!("_{}", id.0);
        }
        name
    };
    grammar.nonterminal_ids().map(name).collect()
}
