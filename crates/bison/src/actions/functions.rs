//! What the functions and macros that a file defines may do to what they are given.

use super::CType;
use super::skipping::is_parsers;
use flex::c::{self, Effect, Helper, Helpers, Kind, Token};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Functions<'a> {
    defined: FxHashSet<&'a str>,
    /// Those that may change what an argument points to.
    changing: FxHashSet<&'a str>,
    /// Macros that assign, and functions with a reference parameter: they may change a variable.
    assigning: FxHashSet<&'a str>,
    /// Those that name `YYABORT`, `yylval` or the like, each with the first such word.
    special: FxHashMap<&'a str, &'a str>,
    void: FxHashSet<&'a str>,
}

/// For each function, those that depend on what it does.
type Callers<'a> = FxHashMap<&'a str, Vec<&'a str>>;

impl<'a> Functions<'a> {
    pub fn add_prototypes(&mut self, code: &[Token<'a>]) {
        let void = code.windows(3).filter(|it| it[0].text == "void" && it[2].text == "(");
        self.void.extend(void.map(|it| it[1].text));
    }

    pub fn add_definitions(&mut self, helpers: &Helpers<'a>) {
        let all = || helpers.functions.iter().chain(&helpers.macros).map(|it| (*it.0, it.1));
        // The parser itself calls these, and `yyerror` only reports.
        let all = || all().filter(|it| !matches!(it.0, "yyerror" | "yylex" | "main"));
        self.defined.extend(all().map(|it| it.0));
        let (mut lenders, mut users) = (Callers::default(), Callers::default());
        for (name, helper) in all() {
            let is_macro = helper.head.is_empty();
            if self.changes(name, helper, &mut lenders) {
                self.changing.insert(name);
            }
            let has_reference = c::split(parameters(helper), ",")
                .iter()
                .any(|it| has(it, &["&"]) && !has(it, &["const"]));
            if has_reference || (is_macro && helper.body.iter().any(|it| c::is_assignment(it.text)))
            {
                self.assigning.insert(name);
            }
            for word in helper.body.iter().map(|it| it.text) {
                if is_parsers(word) && (is_macro || !matches!(word, "return" | "exit" | "abort")) {
                    self.special.entry(name).or_insert(word);
                } else if self.defined.contains(word) {
                    users.entry(word).or_default().push(name);
                }
            }
        }
        let macros_of = |name: &str| {
            let users = users.get(name).into_iter().flatten().copied();
            Vec::from_iter(users.filter(|it| helpers.macros.contains_key(it)))
        };
        spread(&mut self.changing, |name| lenders.remove(name).unwrap_or_default());
        spread(&mut self.assigning, macros_of);
        let mut pending = Vec::from_iter(self.special.iter().map(|it| (*it.0, *it.1)));
        pending.sort_unstable();
        while let Some((name, word)) = pending.pop() {
            for user in users.remove(name).unwrap_or_default() {
                pending.push((user, *self.special.entry(user).or_insert(word)));
            }
        }
    }

    /// Whether its own code changes what it is given. Where that depends on another of the file's
    /// functions, it is added to the `lenders` of that.
    fn changes(&self, name: &'a str, helper: &Helper<'a>, lenders: &mut Callers<'a>) -> bool {
        let (body, is_macro) = (&helper.body, helper.head.is_empty());
        let is_number = |words: &[Token]| CType::of(words.iter().map(|it| it.text)).is_number();
        let pointers = c::split(parameters(helper), ",").into_iter().filter(|it| !is_number(it));
        let mut aliases = FxHashSet::from_iter(
            pointers.filter_map(|it| Some(it.iter().rfind(|it| it.kind == Kind::Name)?.text)),
        );
        let returns_pointer =
            !self.void.contains(name) && !is_macro && !is_number(&helper.head[..1]);
        let (mut uses, mut target) = (c::uses(body).into_iter().peekable(), None);
        for (at, token) in body.iter().enumerate() {
            match token.text {
                ";" => target = None,
                "return" => target = returns_pointer.then_some("return"),
                _ => {}
            }
            let Some(it) = uses.next_if(|it| it.at == at) else { continue };
            let is_alias = is_macro || aliases.contains(token.text);
            match (it.effect, it.callee) {
                (Effect::Assigned, _) if body.get(at + 1).is_some_and(|it| it.text == "=") => {
                    target = Some(token.text)
                }
                // `node->left->parent = node` reaches what was stored in `node`.
                (Effect::Changed, _) if is_alias || follows_two_pointers(&body[at..], it.depth) => {
                    return true;
                }
                _ if !is_alias => {}
                (_, Some(callee)) if self.defined.contains(callee) => {
                    lenders.entry(callee).or_default().push(name)
                }
                (_, Some(callee)) if !c::is_library(callee) => return true,
                (_, Some(_)) => {}
                // Its caller may go on to change what it returns.
                (_, None) if target == Some("return") => return true,
                (_, None) => aliases.extend(target),
            }
        }
        false
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    pub fn only_reads(&self, name: &str) -> bool {
        match self.defines(name) {
            true => !self.changing.contains(name) && !self.assigning.contains(name),
            false => c::is_library(name),
        }
    }

    /// Whether it may give a variable that it is passed another value. A name in capitals that
    /// the file does not define may be such a macro.
    pub fn assigns(&self, name: &str) -> bool {
        self.assigning.contains(name) || !(self.defines(name) || name.contains(char::is_lowercase))
    }

    /// Whether a call of it does more than give a value.
    pub fn is_opaque(&self, name: &str) -> bool {
        self.assigning.contains(name) || self.special.contains_key(name)
    }

    /// The word of the parser's that `name` stands for.
    pub fn special(&self, name: &str) -> Option<&'a str> {
        self.special.get(name).copied()
    }

    pub fn is_void(&self, name: &str) -> bool {
        self.void.contains(name)
    }
}

fn has(code: &[Token], words: &[&str]) -> bool {
    code.iter().any(|it| words.contains(&it.text))
}

fn parameters<'h, 'a>(helper: &'h Helper<'a>) -> &'h [Token<'a>] {
    helper.head.splitn(2, |it| it.text == "(").nth(1).unwrap_or_default()
}

fn follows_two_pointers(code: &[Token], depth: usize) -> bool {
    code.iter().take(2 * depth).filter(|it| it.text == "->").count() > 1
}

/// Adds to `names` all that `next` leads to from them.
fn spread<'a>(names: &mut FxHashSet<&'a str>, mut next: impl FnMut(&str) -> Vec<&'a str>) {
    let mut pending = Vec::from_iter(names.iter().copied());
    while let Some(name) = pending.pop() {
        pending.extend(next(name).into_iter().filter(|it| names.insert(it)));
    }
}
