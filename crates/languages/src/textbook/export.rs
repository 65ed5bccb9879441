//! A textbook grammar as the two files that Bison and Flex make a recogniser of.

mod names;
mod patterns;

use super::ContextFree;
use base::Diagnostic;
use base::words::quoted;
use cfg::{Associativity, Grammar, Precedence, Rule, Symbol};
use names::Names;
use std::collections::BTreeMap;

pub struct BisonAndFlex {
    /// To be saved as `parser.y`.
    pub parser: String,
    /// To be saved as `lexer.l`.
    pub lexer: String,
}

const PARSER_START: &str = "\
/* Save this as parser.y, beside lexer.l, and build with
   bison -d parser.y && flex lexer.l && cc parser.tab.c lex.yy.c */
%{
#include <stdio.h>
int yylex(void);
void yyerror(const char *message);
extern int yylineno;
%}
%define parse.error verbose

";

const PARSER_END: &str = r#"%%

void yyerror(const char *message) {
  fprintf(stderr, "line %d: %s\n", yylineno, message);
}

int main(void) {
  int status = yyparse();
  puts(status == 0 ? "accepted" : "rejected");
  return status;
}
"#;

const LEXER_START: &str = r#"%{
#include "parser.tab.h"
%}
%option noyywrap noinput nounput yylineno 8bit

%%

"#;

/// The token of text that is no terminal. No rule has it, so it is a syntax error.
const UNKNOWN: &str = "UNKNOWN_CHARACTER";

/// Patterns up to this long have their actions in one column.
const PATTERN_WIDTH: usize = 32;

impl ContextFree {
    /// Where the grammar has no LALR(1) conflict, the program accepts just its language.
    pub fn to_bison_and_flex(&self) -> Result<BisonAndFlex, Diagnostic> {
        let grammar = self.grammar();
        let start = &grammar[grammar.start()];
        if cfg::unproductive(grammar).contains(&grammar.start()) {
            let message = format!(
                "Bison refuses this grammar, because {} derives no sentence",
                quoted(&start.name)
            );
            return Err(Diagnostic::error(start.definition, message));
        }
        let names = Names::of(grammar, &self.lexicon);
        let parser =
            [PARSER_START, &declarations(grammar, &names), &rules(grammar, &names), PARSER_END];
        Ok(BisonAndFlex { parser: parser.concat(), lexer: self.flex_file(&names) })
    }

    fn flex_file(&self, names: &Names) -> String {
        let rule = |(kind, root)| {
            let token: Option<&names::Token> = names.tokens.get(kind);
            let action = token.map_or(";".to_owned(), |token| format!("return {};", token.in_c));
            (patterns::written(&self.lexicon.regex, root), action)
        };
        let mut rules = Vec::from_iter(
            self.lexicon.in_order(0..self.lexicon.kinds.len()).into_iter().map(rule),
        );
        rules.push((".".to_owned(), format!("return {UNKNOWN};")));
        let lengths = rules.iter().map(|(pattern, _)| pattern.len());
        let width = lengths.filter(|&length| length <= PATTERN_WIDTH).max().unwrap_or(0);
        let lines = rules.iter().map(|(pattern, action)| format!("{pattern:width$}  {action}\n"));
        LEXER_START.to_owned() + &String::from_iter(lines)
    }
}

/// The name by which `%prec` gives a rule a level.
fn level_name(precedence: Precedence) -> String {
    format!("LEVEL_{}", precedence.level)
}

fn declarations(grammar: &Grammar, names: &Names) -> String {
    let mut text = String::new();
    for token in names.tokens.iter().filter(|token| !token.in_c.starts_with('\'')) {
        let alias = token.alias.as_ref().map_or(String::new(), |alias| format!(" {alias}"));
        text += &format!("%token {}{alias}\n", token.in_c);
    }
    text += &format!("%token {UNKNOWN}\n");

    let of_terminals = grammar.terminal_ids().filter_map(|id| {
        Some((grammar[id].precedence?, names.in_rules(Symbol::Terminal(id)).to_owned()))
    });
    let of_rules =
        grammar.rules().iter().filter_map(|rule| rule.precedence).map(|it| (it, level_name(it)));
    let mut levels = BTreeMap::new();
    for (Precedence { level, associativity }, name) in of_terminals.chain(of_rules) {
        let keyword = match associativity {
            Associativity::Left => "%left",
            Associativity::Right => "%right",
            Associativity::None => "%nonassoc",
            Associativity::Unstated => "%precedence",
        };
        let words = levels.entry(level).or_insert_with(|| vec![keyword.to_owned()]);
        if words.last() != Some(&name) {
            words.push(name);
        }
    }
    text.extend(levels.values().map(|words| words.join(" ") + "\n"));
    text + &format!("%start {}\n\n%%\n\n", names.in_rules(Symbol::Nonterminal(grammar.start())))
}

fn rules(grammar: &Grammar, names: &Names) -> String {
    let alternative = |rule: &Rule| {
        let symbols = Vec::from_iter(rule.right.iter().map(|&symbol| names.in_rules(symbol)));
        let symbols = if symbols.is_empty() { "%empty".to_owned() } else { symbols.join(" ") };
        symbols + &rule.precedence.map_or(String::new(), |it| format!(" %prec {}", level_name(it)))
    };
    // Bison settles a reduce/reduce conflict by the order of the rules, so that is kept.
    let groups = grammar.rules().chunk_by(|first, second| first.left == second.left);
    String::from_iter(groups.map(|group| {
        let left = names.in_rules(Symbol::Nonterminal(group[0].left));
        format!(
            "{left}\n  : {}\n  ;\n\n",
            Vec::from_iter(group.iter().map(alternative)).join("\n  | ")
        )
    }))
}
