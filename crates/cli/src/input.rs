//! Loads the language and the text that a command works on.

use crate::args::{Job, LanguageArgs};
use crate::report::{Report, Status, Stop};
use base::words::nearest;
use base::{Diagnostic, LineIndex, Position, Severity, Span, limits};
use languages::{BuiltIn, Language};
use std::io::Read;
use std::path::Path;

/// A grammar or a source, with the name that messages call it by.
pub struct Text {
    pub name: String,
    pub content: String,
    lines: LineIndex,
}

impl Text {
    pub fn new(name: impl Into<String>, content: String) -> Text {
        Text { name: name.into(), lines: LineIndex::new(&content), content }
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines.position(&self.content, offset)
    }
}

/// Reports the grammar's own warnings on the way.
pub fn language(args: &LanguageArgs, report: &mut Report) -> Result<Box<dyn Language>, Stop> {
    Ok(language_and_grammar(args, report)?.0)
}

pub fn language_and_grammar(
    args: &LanguageArgs,
    report: &mut Report,
) -> Result<(Box<dyn Language>, Text), Stop> {
    let name = args.language.to_string_lossy();
    let grammar = match BuiltIn::from_name(&name) {
        Some(built_in) => Text::new(name, built_in.grammar().to_owned()),
        None if args
            .language
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("pest")) =>
        {
            file(&args.language, report)?
        }
        None => {
            let hint = match nearest(&name, BuiltIn::ALL.map(BuiltIn::name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "name `expr`, `mini`, `simplec` or a `.pest` file, and then the input; `automaton` and `compare` also take `.re`, `.fsa` and `.jff` files"
                    .to_owned(),
            };
            return Err(Stop::usage(&format!("`{name}` is not a language"), &hint));
        }
    };
    match languages::from_pest(&grammar.content, args.start.as_deref()) {
        Ok(language) => {
            report.add(&grammar, language.warnings());
            Ok((language, grammar))
        }
        Err(errors) => {
            report.add(&grammar, &errors);
            let is_limit = errors.iter().all(|error| error.severity == Severity::Limit);
            Err(Stop::Reported(if is_limit { Status::PastLimit } else { Status::BadDefinition }))
        }
    }
}

pub fn source(job: &Job, report: &mut Report) -> Result<Text, Stop> {
    match (&job.input, job.file.as_deref().filter(|path| *path != Path::new("-"))) {
        (Some(input), _) => Ok(Text::new("input", input.clone())),
        (None, Some(path)) => file(path, report),
        (None, None) => read("standard input", Ok(std::io::stdin()), report),
    }
}

pub fn file(path: &Path, report: &mut Report) -> Result<Text, Stop> {
    read(&path.to_string_lossy(), std::fs::File::open(path), report)
}

fn read(name: &str, opened: std::io::Result<impl Read>, report: &mut Report) -> Result<Text, Stop> {
    // Enough to be sure of passing the limit, even at two bytes a character.
    let most = 2 * limits::SOURCE_BYTES as u64 + 16;
    let mut bytes = Vec::new();
    opened.and_then(|reader| reader.take(most).read_to_end(&mut bytes)).map_err(|error| {
        Stop::usage(
            &format!("cannot read `{name}`: {error}"),
            "check the name; to give the text itself, use `--input`",
        )
    })?;
    let (content, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = Text::new(name, content.into_owned());
    match text
        .content
        .find(char::REPLACEMENT_CHARACTER)
        .filter(|_| is_malformed && (bytes.len() as u64) < most)
    {
        Some(offset) => {
            let error =
                Diagnostic::error(Span::at(offset as u32), "this character is not in UTF-8");
            Err(report
                .refuse(&text, error.with_hint("save the file again with the encoding UTF-8")))
        }
        None => Ok(text),
    }
}
