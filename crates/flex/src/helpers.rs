//! The macros, functions and variables that a file's own C code defines for its actions.

use crate::c::{self, Effect, Kind, Token};
use base::{Budget, OverBudget, Span, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// Bison's macros for actions.
const PARSER_WORDS: [&str; 5] = ["YYABORT", "YYERROR", "YYACCEPT", "yyerrok", "yyclearin"];

const TYPES: [&str; 7] = ["int", "long", "char", "bool", "float", "double", "string"];

pub struct Helper<'a> {
    /// `None` for a macro that is used without brackets.
    parameters: Option<Vec<&'a str>>,
    /// For a function, from the last word of its result's type to its last parameter.
    pub head: Vec<Token<'a>>,
    pub body: Vec<Token<'a>>,
}

#[derive(Default)]
pub struct Helpers<'a> {
    pub macros: FxHashMap<&'a str, Helper<'a>>,
    pub functions: FxHashMap<&'a str, Helper<'a>>,
    pub(crate) variables: FxHashSet<&'a str>,
}

pub fn all_of(code: &str) -> Vec<Token<'_>> {
    c::code(code, Span::from(0..code.len()))
}

/// The arguments of the call whose name is at `at`, and the index after it.
pub fn arguments<'t, 'a>(
    code: &'t [Token<'a>],
    at: usize,
) -> Option<(Vec<&'t [Token<'a>]>, usize)> {
    code.get(at + 1).filter(|next| next.text == "(")?;
    let close = c::closing(code, at + 1).unwrap_or(code.len());
    Some((c::split(&code[at + 2..close], ","), code.len().min(close + 1)))
}

/// An expression without the brackets and casts around it.
pub fn bare<'t, 'a>(mut code: &'t [Token<'a>]) -> &'t [Token<'a>] {
    for _ in 0..limits::GRAMMAR_NESTING {
        let close = code.first().filter(|it| it.text == "(").and_then(|_| c::closing(code, 0));
        let Some(close) = close else { break };
        let is_type = code[1..close].iter().all(|it| it.kind == Kind::Name || it.text == "*");
        code = match code.get(close + 1) {
            None => &code[1..close],
            Some(next)
                if is_type && (next.kind != Kind::Punctuation || "(*".contains(next.text)) =>
            {
                &code[close + 1..]
            }
            Some(_) => break,
        };
    }
    code
}

pub fn texts<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    code.iter().map(|token| token.text).collect()
}

/// The last part of a name such as `yy::parser::token::ID`.
pub fn plain_name<'a>(code: &[Token<'a>]) -> Option<&'a str> {
    let is_path = code.iter().all(|it| it.kind == Kind::Name || it.text == "::");
    code.last().filter(|last| is_path && last.kind == Kind::Name).map(|last| last.text)
}

/// The number of tokens in the preprocessor's line that starts `tokens`.
pub fn directive_length(text: &str, tokens: &[Token]) -> usize {
    let goes_on = |pair: &&[Token]| {
        pair[0].text == "\\"
            || !Span::new(pair[0].span.end, pair[1].span.start).of(text).contains('\n')
    };
    1 + tokens.windows(2).take_while(goes_on).count()
}

/// Code with each `#if` made an `if`, since what the build defines is not known.
pub fn without_directives<'a>(text: &str, mut tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut code = Vec::new();
    while let Some(&first) = tokens.first() {
        if first.text == "#" {
            let words = all_of(match tokens.get(1).map_or("", |word| word.text) {
                "if" | "ifdef" | "ifndef" => "if () {",
                "elif" | "else" => "} else {",
                "endif" => "}",
                _ => "",
            });
            code.extend(words.into_iter().map(|word| Token { span: first.span, ..word }));
            tokens = &tokens[directive_length(text, tokens)..];
        } else {
            code.push(first);
            tokens = &tokens[1..];
        }
    }
    code
}

impl Helper<'_> {
    /// Its body, with the arguments in place of its parameters.
    pub(crate) fn applied(
        &self,
        arguments: &[&[Token]],
        budget: &mut Budget,
    ) -> Result<String, OverBudget> {
        let (mut text, parameters) = (String::new(), self.parameters.as_deref().unwrap_or(&[]));
        for (at, token) in self.body.iter().enumerate() {
            let place = parameters.iter().position(|&name| name == token.text);
            let is_sign = |at: Option<usize>| {
                at.and_then(|at| self.body.get(at)).is_some_and(|it| it.text == "#")
            };
            let written = match place.and_then(|place| arguments.get(place)) {
                Some(argument) => texts(argument).join(" "),
                None if token.text == "#" => continue,
                None => token.text.to_owned(),
            };
            budget.spend((1 + written.len() + parameters.len()) as u64)?;
            let is_pasted = is_sign(at.checked_sub(1)) && is_sign(at.checked_sub(2));
            text += if is_pasted { "" } else { " " };
            text += &written;
        }
        Ok(text)
    }
}

impl<'a> Helpers<'a> {
    pub fn add_definitions(&mut self, text: &'a str, code: Span) {
        let (tokens, mut at) = (c::code(text, code), 0);
        while at < tokens.len() {
            at = if tokens[at].text == "#" {
                self.add_macro(text, &tokens[at..]) + at
            } else {
                self.add_function(text, &tokens, at).unwrap_or(at + 1)
            };
        }
    }

    pub(crate) fn add_variables(&mut self, text: &'a str, code: Span) {
        let tokens = c::code(text, code);
        // The `=` of an enumerator gives a token its number.
        let mut is_in_enum = false;
        for (at, pair) in tokens.windows(2).enumerate() {
            // A field of `yylval` may have its token's name.
            let is_field = at > 0 && matches!(tokens[at - 1].text, "." | "->");
            is_in_enum = pair[0].text == "enum" || is_in_enum && pair[0].text != ";";
            let is_pointer = pair[0].text == "*" && pair[1].text.contains(char::is_lowercase);
            if is_pointer || TYPES.contains(&pair[0].text) {
                self.variables.insert(pair[1].text);
            } else if pair[1].text == "=" && !is_in_enum && !is_field {
                self.variables.insert(pair[0].text);
            }
        }
        let changed = c::uses(&tokens).into_iter().filter(|it| {
            it.effect == Effect::Changed
                || tokens.get(it.at + 1).is_some_and(|it| matches!(it.text, "[" | "++" | "+="))
        });
        self.variables.extend(changed.map(|it| tokens[it.at].text));
        // `const int IF = 1` names a token too.
        for three in tokens.windows(3).filter(|three| three[0].text == "const") {
            self.variables.remove(three[2].text);
        }
    }

    /// Takes a line of the preprocessor, and gives its number of tokens.
    fn add_macro(&mut self, text: &'a str, tokens: &[Token<'a>]) -> usize {
        let length = directive_length(text, tokens);
        let line: Vec<Token> =
            tokens[..length].iter().filter(|it| it.text != "\\").copied().collect();
        if let [_, Token { text: "define", .. }, name, next, ..] = line[..] {
            let call = arguments(&line, 2).filter(|_| name.span.end == next.span.start);
            let body = line[call.as_ref().map_or(3, |(_, end)| *end)..].to_vec();
            let parameters = call.map(|(parameters, _)| last_names(&parameters));
            // A name for a number is a token's, and stays.
            let acts = |it: &Token| {
                ["return", "BEGIN", "REJECT", ";"].contains(&it.text)
                    || c::is_assignment(it.text)
                    || PARSER_WORDS.contains(&it.text)
            };
            let calls = body.windows(2).any(|it| it[0].kind == Kind::Name && it[1].text == "(");
            let is_alias = matches!(body[..], [Token { kind: Kind::Name | Kind::Char, .. }])
                && !name.text.starts_with("yy");
            if parameters.is_some() || calls || is_alias || body.iter().any(acts) {
                self.macros.insert(name.text, Helper { parameters, head: Vec::new(), body });
            }
        }
        length
    }

    /// Takes a call or a function's definition, and gives the index after it.
    fn add_function(&mut self, text: &'a str, tokens: &[Token<'a>], at: usize) -> Option<usize> {
        let (parameters, open) = arguments(tokens, at)?;
        if tokens.get(open).is_none_or(|it| it.text != "{") {
            return Some(open);
        }
        let close = c::closing(tokens, open).unwrap_or(tokens.len());
        let (parameters, body) =
            (Some(last_names(&parameters)), without_directives(text, &tokens[open + 1..close]));
        let head = tokens[at.saturating_sub(1)..open - 1].to_vec();
        self.functions.insert(tokens[at].text, Helper { parameters, head, body });
        Some(close)
    }

    /// A `BEGIN` that leaves `INITIAL` in `prelude`, `main` or `YY_USER_INIT`, which are no actions.
    pub(crate) fn opening_begin(&self, prelude: &[Token]) -> Option<Span> {
        let openers = self.functions.get("main").into_iter().chain(self.macros.get("YY_USER_INIT"));
        let leaves = |words: &&[Token]| {
            words[0].text == "BEGIN" && !words.iter().any(|it| ["INITIAL", "0"].contains(&it.text))
        };
        let bodies = openers.map(|it| &it.body[..]).chain([prelude]);
        bodies.flat_map(|body| body.windows(3)).find(leaves).map(|words| words[0].span)
    }

    /// `code` with its macros written out.
    pub(crate) fn expanded(&self, code: &str, budget: &mut Budget) -> Result<String, OverBudget> {
        let mut code = code.to_owned();
        for _ in 0..limits::C_CALL_DEPTH {
            budget.spend(code.len() as u64)?;
            let (tokens, mut at, mut written) = (all_of(&code), 0, String::new());
            if !tokens.iter().any(|token| self.macros.contains_key(token.text)) {
                break;
            }
            while let Some(token) = tokens.get(at) {
                let used = self.macros.get(token.text).and_then(|helper| match helper.parameters {
                    Some(_) => Some((helper, arguments(&tokens, at)?)),
                    None => Some((helper, (Vec::new(), at + 1))),
                });
                if let Some((helper, (arguments, end))) = used {
                    written += &helper.applied(&arguments, budget)?;
                    at = end;
                } else {
                    written.extend([" ", token.text]);
                    at += 1;
                }
            }
            code = written;
        }
        Ok(code)
    }
}

fn last_names<'a>(parameters: &[&[Token<'a>]]) -> Vec<&'a str> {
    let name = |words: &&[Token<'a>]| {
        words.iter().rfind(|it| it.kind == Kind::Name).map_or("", |it| it.text)
    };
    parameters.iter().map(name).collect()
}
