//! Names for a grammar's symbols that Bison and C take, and that clash with none of theirs.

use crate::textbook::lexicon::{Kind, Lexicon};
use cfg::{Grammar, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Token {
    /// A name, or a character in quotes.
    pub in_c: String,
    /// Its spelling in quotes, by which the rules call it.
    pub alias: Option<String>,
}

pub struct Names {
    pub tokens: Vec<Token>,
    nonterminals: Vec<String>,
}

const SIGNS: &str = "!BANG \"QUOTE #HASH $DOLLAR %PERCENT &AND 'PRIME (LPAREN )RPAREN *STAR +PLUS \
    ,COMMA -MINUS .DOT /SLASH :COLON ;SEMICOLON <LESS =EQUAL >GREATER ?QUESTION @AT [LBRACKET \
    \\BACKSLASH ]RBRACKET ^CARET {LBRACE |BAR }RBRACE ~TILDE";

/// The beginnings of names that are Bison's own, or that the export keeps for tokens.
const RESERVED: [&str; 5] = ["yy", "YY", "T_", "LEVEL_", super::UNKNOWN];

impl Names {
    pub fn of(grammar: &Grammar, lexicon: &Lexicon) -> Names {
        let (mut taken, mut counts) =
            (FxHashSet::from_iter(["error".to_owned()]), FxHashMap::default());
        let mut unique = |wanted: String| {
            let (count, mut name) = (counts.entry(wanted.clone()).or_insert(1), wanted.clone());
            while !taken.insert(name.clone()) {
                *count += 1;
                name = format!("{wanted}_{count}");
            }
            name
        };
        let token = |kind: &Kind| {
            let is_plain = |c: char| c.is_ascii_graphic() && !"\\\"'".contains(c);
            let has_alias = kind.is_spelt(&kind.name)
                && kind.class.is_none()
                && kind.name.chars().all(is_plain);
            if has_alias && kind.name.len() == 1 {
                return Token { in_c: format!("'{}'", kind.name), alias: None };
            }
            let in_c = unique(format!("T_{}", identifier(&kind.name).to_ascii_uppercase()));
            Token { in_c, alias: has_alias.then(|| format!("\"{}\"", kind.name)) }
        };
        let tokens = lexicon.kinds[..grammar.terminals().len()].iter().map(token).collect();
        let nonterminals = grammar.nonterminals().iter().map(|nonterminal| {
            let name = identifier(&nonterminal.name);
            let is_free = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && !RESERVED.iter().any(|start| name.starts_with(start));
            unique(if is_free { name } else { format!("n_{name}") })
        });
        Names { tokens, nonterminals: nonterminals.collect() }
    }

    pub fn in_rules(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Nonterminal(id) => &self.nonterminals[id.0 as usize],
            Symbol::Terminal(id) => {
                let token = &self.tokens[id.0 as usize];
                token.alias.as_ref().unwrap_or(&token.in_c)
            }
        }
    }
}

/// `E'` is `E_PRIME`, `:=` is `COLON_EQUAL`, and `if-stmt` is `if_stmt`.
fn identifier(name: &str) -> String {
    let has_letters = name.contains(|c: char| c.is_ascii_alphabetic());
    let mut spelt = String::new();
    for c in name.chars() {
        match SIGNS.split(' ').find_map(|sign| sign.strip_prefix(c)) {
            _ if c.is_ascii_alphanumeric() => spelt.push(c),
            _ if has_letters && " -_".contains(c) => spelt.push(' '),
            Some(sign) => spelt.extend([" ", sign, " "]),
            None => spelt += &format!(" U{:04X} ", u32::from(c)),
        }
    }
    Vec::from_iter(spelt.split_whitespace()).join("_")
}
