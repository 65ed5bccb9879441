//! The design of an AST: its classes of node, in three styles, and the way to it from the parse tree.
//!
//! A built-in has its classes listed. For a grammar, small parse trees are made of each rule, and the
//! classes are those that hold what the automatic AST makes of them. So the rules of the automatic AST
//! are written once, and no source has a say.

mod built_in;
mod c;
mod classes;
mod fields;
mod forms;
mod java;
mod names;
mod samples;
mod steps;
mod styles;
mod survey;

pub use steps::{Shown, Step, StepNode, Steps};
pub use styles::{Fitting, Styled, StyledAst};

use crate::ast::{Ast, Syntax};
use crate::automatic::Places;
use crate::{BuiltIn, Language};
use base::{Diagnostic, NodeId};
use forms::Forms;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Homogeneous,
    Normalized,
    Irregular,
}

impl Style {
    pub const ALL: [Style; 3] = [Style::Homogeneous, Style::Normalized, Style::Irregular];

    pub const fn name(self) -> &'static str {
        match self {
            Style::Homogeneous => "Homogeneous",
            Style::Normalized => "Normalized heterogeneous",
            Style::Irregular => "Irregular heterogeneous",
        }
    }

    pub const fn summary(self) -> &'static str {
        match self {
            Style::Homogeneous => "One class for every node, with a token and a list of children.",
            Style::Normalized => {
                "A class for each kind of node, and all have the same list of children."
            }
            Style::Irregular => "A class for each kind of node, with a named field for each child.",
        }
    }

    /// The class that all others extend.
    const fn base(self) -> &'static str {
        match self {
            Style::Irregular => "Absyn",
            _ => "ASTNode",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Java,
    C,
}

/// The classes of a language's AST. Every name in it is an identifier of both Java and C.
pub struct Design {
    families: Vec<Family>,
    classes: Vec<Class>,
    /// The names of the operators, which are numbered from 1.
    operators: Vec<String>,
    by_key: FxHashMap<Key, usize>,
    /// The kinds that have one class, whatever their shape.
    labels: FxHashSet<String>,
}

/// An abstract class, such as `Exp`.
struct Family {
    name: String,
    /// Its members are expressions.
    has_type: bool,
}

struct Class {
    name: String,
    family: Option<usize>,
    members: Vec<Member>,
}

struct Member {
    name: String,
    holds: Holds,
    count: Count,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Node(NodeType),
    Text,
    Integer,
    Real,
    Operator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum NodeType {
    Any,
    Family(usize),
    Class(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Count {
    One,
    Optional,
    Many,
}

/// What decides a node's class: its kind, and its shape.
type Key = (String, Shape);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Labelled,
    Leaf,
    Rule,
    Keyword(String),
    /// With this many operands, where 3 stands for any more too.
    Operation(usize),
}

/// The class that names the operators' numbers.
const OPERATORS: &str = "OpExp";

impl Design {
    /// `grammar` is the text that `language` was made of. An `Err` is a limit.
    pub fn of(language: &dyn Language, grammar: &str) -> Result<Design, Diagnostic> {
        let vocabulary = language.vocabulary();
        if let Some(own) = language.context_free() {
            let (symbols, places) = own.symbols_and_places();
            let forms = Forms::of_textbook(own.grammar(), symbols);
            return classes::design(survey::survey(&forms, vocabulary, places)?, vocabulary);
        }
        let rules = peg::read(grammar).map_err(|mut errors| errors.swap_remove(0))?;
        let start = rules.find(language.start_rule()).unwrap_or(rules.default_start());
        match BuiltIn::with_grammar(grammar).filter(|it| it.extras().has_ast_from(&rules, start)) {
            Some(built_in) => Ok(built_in::design(built_in)),
            None => {
                let forms = Forms::of_pest(&rules, start, vocabulary);
                let places = Places::of_pest(&rules, vocabulary);
                classes::design(survey::survey(&forms, vocabulary, &places)?, vocabulary)
            }
        }
    }

    /// One file, to be saved as [`Design::file_name`].
    pub fn code(&self, style: Style, target: Target) -> String {
        match target {
            Target::Java => java::write(self, style),
            Target::C => c::write(self, style),
        }
    }

    /// The lines of [`Design::code`] that declare a class, counted from 0.
    pub fn lines_of(class: &str, code: &str) -> Option<Range<usize>> {
        let declares = |line: &str| {
            let words = Vec::from_iter(line.split(' ').take(4));
            let is_named =
                |pair: &[&str]| matches!(pair[0], "class" | "struct") && pair[1] == class;
            line.ends_with('{') && words.windows(2).any(is_named)
        };
        let first = code.lines().position(declares)?;
        Some(first..first + 1 + code.lines().skip(first).position(|line| line.starts_with('}'))?)
    }

    pub fn file_name(style: Style, target: Target) -> String {
        match target {
            Target::Java => format!("{}.java", style.base()),
            Target::C => "ast.h".to_owned(),
        }
    }

    fn type_name(&self, node_type: NodeType, style: Style) -> &str {
        match node_type {
            NodeType::Any => style.base(),
            NodeType::Family(index) => &self.families[index].name,
            NodeType::Class(index) => &self.classes[index].name,
        }
    }

    fn parent(&self, class: &Class, style: Style) -> &str {
        self.type_name(class.family.map_or(NodeType::Any, NodeType::Family), style)
    }
}

impl Member {
    fn is_child(&self) -> bool {
        matches!(self.holds, Holds::Node(_))
    }
}

fn shape(ast: &Ast, node: NodeId, attribute: Option<&str>, syntax: Syntax<'_>) -> Shape {
    let anchor = ast.tree[node].anchor;
    match attribute {
        Some("text") => Shape::Leaf,
        Some(_) => {
            let (head, is_first) =
                (syntax.text(anchor), syntax.span(anchor).start == ast.tree[node].span.start);
            let is_word =
                syntax.symbol(anchor).spelling.is_some() && head.starts_with(char::is_alphabetic);
            match is_word && is_first {
                true => Shape::Keyword(head.to_lowercase()),
                false => Shape::Operation(ast.tree.children(node).take(3).count()),
            }
        }
        None => Shape::Rule,
    }
}
