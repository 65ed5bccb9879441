//! What a piece of C may do to each variable that it names.

use super::{Kind, Token};

/// Functions of the C library that change nothing that they are given, `yyerror`, and those that
/// copy a text in the code that comes with Tiger, TINY and COOL.
const READERS: &str = "printf fprintf puts fputs putchar putc fputc fwrite fflush perror yyerror \
    assert free exit sizeof strlen strcmp strncmp strcasecmp strdup _strdup strndup atoi atol atoll \
    atof strtol strtoll strtoul strtoull strtod strtof sscanf stoi stol stoll stof stod to_string \
    string abs fabs pow sqrt fmod toupper tolower isupper islower isdigit isalpha isspace \
    String copyString add_string";
/// Those that change only their first argument.
const FILLERS: &str = "strcpy strncpy strcat strncat sprintf snprintf memcpy memmove memset";
const READING_METHODS: [&str; 4] = ["c_str", "size", "length", "empty"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is only looked at, unless the function that is given it does more.
    Read,
    /// It gets another value, or its address is taken.
    Assigned,
    /// What it points to gets another value.
    Changed,
}

#[derive(Clone, Copy, Debug)]
pub struct Use<'a> {
    /// The index of the name.
    pub at: usize,
    pub effect: Effect,
    /// The innermost function in whose arguments it is.
    pub callee: Option<&'a str>,
    /// The number of `->`, `.` and `[…]` after it.
    pub depth: usize,
}

pub fn is_assignment(text: &str) -> bool {
    matches!(text, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "++" | "--")
}

/// Whether it is a function of the library, whose only effects are those that [`uses`] gives.
pub fn is_library(name: &str) -> bool {
    READERS.split(' ').any(|it| it == name) || is_filler(name)
}

fn is_filler(name: &str) -> bool {
    FILLERS.split(' ').any(|it| it == name)
}

/// What an open bracket means for the names in it.
#[derive(Clone, Copy, Default)]
struct Bracket<'a> {
    callee: Option<&'a str>,
    is_written: bool,
}

/// One for each name that is neither a member nor called, in order.
pub fn uses<'a>(code: &[Token<'a>]) -> Vec<Use<'a>> {
    let text = |at: usize| code.get(at).map_or("", |it| it.text);
    let is_word = |at: usize| {
        code.get(at).is_some_and(|it| it.kind == Kind::Name)
            && !matches!(text(at), "return" | "else" | "do")
    };
    let is_unary = |at: usize, sign: &str| {
        let before = at.wrapping_sub(1);
        text(at) == sign && !is_word(before) && text(before) != "]"
    };
    let assigns = |at: usize| {
        is_assignment(text(at)) || (matches!(text(at), "<<" | ">>") && text(at + 1) == "=")
    };
    let partners = partners(code);
    let (mut uses, mut open) = (Vec::new(), Vec::<Bracket>::new());
    for (at, token) in code.iter().enumerate() {
        let (before, outer) = (at.wrapping_sub(1), open.last().copied().unwrap_or_default());
        match token.text {
            "(" if matches!(text(before), "if" | "while" | "for" | "switch") => {
                open.push(Bracket::default())
            }
            "(" if is_word(before) => open
                .push(Bracket { callee: Some(text(before)), is_written: is_filler(text(before)) }),
            "(" => open.push(Bracket {
                is_written: outer.is_written
                    || (is_unary(before, "*") && assigns(partners[at] + 1)),
                ..outer
            }),
            "[" | "{" => open.push(Bracket::default()),
            ")" | "]" | "}" => _ = open.pop(),
            "," => open.last_mut().into_iter().for_each(|it| it.is_written = false),
            _ if !is_word(at) || text(at + 1) == "(" || matches!(text(before), "." | "->") => {}
            _ => {
                let (mut first, mut end, mut depth) = (at, at + 1, 0);
                while text(first.wrapping_sub(1)) == "(" && !is_word(first.wrapping_sub(2)) {
                    first -= 1;
                }
                let mut calls_method = false;
                loop {
                    end = match text(end) {
                        "->" | "." => end + 2,
                        "[" => partners[end] + 1,
                        ")" if !is_word(partners[end].wrapping_sub(1)) || text(end + 1) == "->" => {
                            end += 1;
                            continue;
                        }
                        next => {
                            let name = text(end - 1);
                            calls_method |= next == "(" && !READING_METHODS.contains(&name);
                            break;
                        }
                    };
                    depth += 1;
                }
                let prefix = first.wrapping_sub(1);
                let is_written =
                    assigns(end) || matches!(text(prefix), "++" | "--") || is_unary(prefix, "&");
                let effect = match is_written {
                    _ if calls_method || outer.is_written => Effect::Changed,
                    true if depth > 0 || is_unary(prefix, "*") => Effect::Changed,
                    true => Effect::Assigned,
                    false => Effect::Read,
                };
                uses.push(Use { at, effect, callee: outer.callee, depth });
            }
        }
    }
    uses
}

/// For each bracket, the index of the other of its pair, or the end of the code.
fn partners(code: &[Token]) -> Vec<usize> {
    let (mut partners, mut open) = (vec![code.len(); code.len()], Vec::new());
    for (at, token) in code.iter().enumerate() {
        match super::nesting(token) {
            1 => open.push(at),
            -1 => open.pop().into_iter().for_each(|it| (partners[it], partners[at]) = (at, it)),
            _ => {}
        }
    }
    partners
}
