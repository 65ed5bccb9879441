//! The tokens that a scanner returns, numbered as Bison expects: characters first, then names.

use rustc_hash::FxHashMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TokenId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A byte, as the character with its number.
    Char(char),
    /// Also a number, or C code whose value is not known, as it is written.
    Name(&'a str),
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Token::Char(c) => c.fmt(f),
            Token::Name(name) => name.fmt(f),
        }
    }
}

const CHARACTERS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Tokens {
    names: Vec<String>,
    ids: FxHashMap<String, TokenId>,
}

impl Tokens {
    pub fn id(&mut self, token: Token) -> TokenId {
        let name = match token {
            Token::Char(c) if (c as usize) < CHARACTERS => return TokenId(c.into()),
            other => other.to_string(),
        };
        let next = TokenId(self.count() as u32);
        *self.ids.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            next
        })
    }

    pub fn get(&self, id: TokenId) -> Token<'_> {
        match u8::try_from(id.0) {
            Ok(byte) => Token::Char(byte.into()),
            Err(_) => Token::Name(&self.names[id.0 as usize - CHARACTERS]),
        }
    }

    pub fn count(&self) -> usize {
        CHARACTERS + self.names.len()
    }
}
