use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// See how a compiler reads a text: its tokens, parse tree, AST and scanner tables.
#[derive(Parser)]
#[command(name = "parsescope", version, after_help = EXIT_STATUSES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// How to print the result
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 accepted, 1 input rejected, 2 bad grammar or usage, 3 past a limit.";

#[derive(Subcommand)]
pub enum Command {
    /// List the tokens of an input
    Tokens {
        #[command(flatten)]
        job: Job,
        /// List whitespace and comments too (JSON always has them)
        #[arg(long)]
        trivia: bool,
    },
    /// Print the parse tree of an input
    Tree {
        #[command(flatten)]
        job: Job,
        /// Show whitespace and comments too (JSON always has them)
        #[arg(long)]
        trivia: bool,
    },
    /// Print the abstract syntax tree of an input
    Ast {
        #[command(flatten)]
        job: Job,
        /// With `--format course`, add each expression's type
        #[arg(long)]
        types: bool,
        /// Give a variable a value, as in `--let x=2.5`
        #[arg(long = "let", value_name = "NAME=NUMBER", value_parser = name_and_value)]
        values: Vec<(String, String)>,
    },
    /// Print the transition table of a language's scanner, or of one token
    Automaton(AutomatonJob),
}

#[derive(Args)]
pub struct AutomatonJob {
    #[command(flatten)]
    pub language: LanguageArgs,
    /// A rule or a kind of token [default: the whole scanner]
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    pub token: Option<String>,
    /// A text to walk through the table, and to accept or reject as one token
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub input: Option<String>,
}

#[derive(Args)]
pub struct LanguageArgs {
    /// `expr`, `mini`, `simplec`, or a `.pest` file
    pub language: PathBuf,
    /// The rule to start from
    #[arg(long, value_name = "RULE")]
    pub start: Option<String>,
}

#[derive(Args)]
pub struct Job {
    #[command(flatten)]
    pub language: LanguageArgs,
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    /// The text to read, in place of a file
    #[arg(long, value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    pub input: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For reading
    Text,
    /// One object, whatever the exit status
    Json,
    /// A tree on one line (`tree` and `ast`)
    Sexpr,
    /// As the SimpleC course's compiler prints it (`ast simplec`)
    Course,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
        .ok_or("write it as `x=2.5`")
}

/// For arguments that could not be parsed, whose error must still be JSON if that was asked for.
pub fn asks_for_json() -> bool {
    let args: Vec<_> = std::env::args_os().collect();
    args.windows(2)
        .any(|pair| pair[1] == "--format=json" || (pair[0] == "--format" && pair[1] == "json"))
}
