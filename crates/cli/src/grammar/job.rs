use crate::args::LanguageArgs;
use analysis::{LrMethod, Method, Transformation};
use clap::{ArgGroup, Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args)]
#[command(group = ArgGroup::new("part").multiple(true))]
pub struct GrammarJob {
    #[command(flatten)]
    pub language: LanguageArgs,
    /// List so many of the shortest sentences
    #[arg(long, group = "part", value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..))]
    pub sentences: Option<u16>,
    /// Look for a shortest sentence with two trees
    #[arg(long, conflicts_with_all = ["transform", "python"])]
    pub ambiguity: bool,
    /// The longest sentences that `--ambiguity` tries
    #[arg(long, value_name = "LENGTH", default_value_t = base::limits::SEARCH_LENGTH, requires = "ambiguity")]
    pub length: u32,
    /// Show nullable, FIRST, FOLLOW and the predict sets
    #[arg(long, group = "part")]
    pub sets: bool,
    /// Tell how the sets grow, round by round
    #[arg(long, group = "part")]
    pub rounds: bool,
    /// Tell why a set has a member: `nullable A`, `first A x`, `follow A x` or `predict RULE x`
    #[arg(long, group = "part", value_name = "FACT")]
    pub why: Option<String>,
    /// Show one method's table
    #[arg(long, group = "part", value_enum, value_name = "METHOD")]
    pub table: Option<MethodName>,
    /// Show the item sets of an LR method
    #[arg(long, group = "part", value_enum, value_name = "METHOD")]
    pub items: Option<MethodName>,
    /// Explain the conflicts of one method's table
    #[arg(long, group = "part", value_enum, value_name = "METHOD")]
    pub conflicts: Option<MethodName>,
    /// The most conflicts to explain
    #[arg(long, value_name = "COUNT", default_value_t = 10, requires = "conflicts")]
    pub most: usize,
    /// Run one method's parser step by step
    #[arg(long, group = "part", value_enum, value_name = "METHOD")]
    pub trace: Option<MethodName>,
    /// The file to trace [default: standard input]
    #[arg(requires = "trace")]
    pub file: Option<PathBuf>,
    /// The text to trace, in place of a file
    #[arg(
        long,
        value_name = "TEXT",
        requires = "trace",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub input: Option<String>,
    /// The option to take at each conflict of the trace, as in `1,2`
    #[arg(long, value_name = "NUMBERS", requires = "trace", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    pub choose: Vec<u32>,
    /// Print the grammar rewritten. Several, as in `left-recursion,left-factor`, are applied in turn
    #[arg(long, value_enum, value_name = "HOW", value_delimiter = ',', conflicts_with = "part")]
    pub transform: Vec<TransformationName>,
    /// Print a recursive-descent parser in Python, for an LL(1) grammar
    #[arg(long, conflicts_with_all = ["part", "transform"])]
    pub python: bool,
    /// Print the grammar as Bison's `parser.y`, or its scanner as Flex's `lexer.l`
    #[arg(long, value_enum, value_name = "TOOL", conflicts_with_all = ["part", "transform", "python", "ambiguity"])]
    pub export: Option<Tool>,
    /// The symbol for the end of the input
    #[arg(long, value_name = "SYMBOL", default_value = "$", allow_hyphen_values = true)]
    pub end_marker: String,
    /// Shift the end marker before accepting, as Bison does
    #[arg(long)]
    pub shift_end: bool,
}

impl GrammarJob {
    pub fn asks_for_a_part(&self) -> bool {
        let methods = [self.table, self.items, self.conflicts, self.trace];
        self.sentences.is_some()
            || self.sets
            || self.rounds
            || self.why.is_some()
            || methods.iter().any(Option::is_some)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tool {
    Bison,
    Flex,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MethodName {
    #[value(alias = "ll")]
    Ll1,
    Lr0,
    #[value(alias = "slr")]
    Slr1,
    #[value(alias = "lalr")]
    Lalr1,
    #[value(alias = "clr")]
    Lr1,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Method {
        match name {
            MethodName::Ll1 => Method::Ll1,
            MethodName::Lr0 => Method::Lr(LrMethod::Lr0),
            MethodName::Slr1 => Method::Lr(LrMethod::Slr1),
            MethodName::Lalr1 => Method::Lr(LrMethod::Lalr1),
            MethodName::Lr1 => Method::Lr(LrMethod::Lr1),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TransformationName {
    /// Remove left recursion, also indirect and hidden
    LeftRecursion,
    /// Pull out the common starts of alternatives
    LeftFactor,
    /// Remove ε-rules
    Epsilon,
    /// Remove unit rules
    Unit,
    /// Remove unproductive and unreachable symbols
    Useless,
    /// Turn EBNF into BNF
    Bnf,
}

impl From<TransformationName> for Transformation {
    fn from(name: TransformationName) -> Transformation {
        match name {
            TransformationName::LeftRecursion => Transformation::RemoveLeftRecursion,
            TransformationName::LeftFactor => Transformation::LeftFactor,
            TransformationName::Epsilon => Transformation::RemoveEmptyRules,
            TransformationName::Unit => Transformation::RemoveUnitRules,
            TransformationName::Useless => Transformation::RemoveUseless,
            TransformationName::Bnf => Transformation::EbnfToBnf,
        }
    }
}
