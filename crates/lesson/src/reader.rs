//! Cuts the Markdown into steps.

use crate::prose::{self, Prose};
use crate::setup::{Block, Role, Setup};
use crate::{Fault, Lesson, Name, Step};
use base::limits::{LESSON_BYTES, LESSON_NESTING, LESSON_STEPS};
use base::words::number;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};

pub fn read(text: &str) -> Result<Lesson, Fault> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    // A word processor puts no-break spaces after `#` and `>`, where Markdown needs plain ones.
    let text = text.replace("#\u{A0}", "# ").replace(">\u{A0}", "> ");
    let (mut title, mut preface, mut drafts) = (None, Draft::default(), Vec::<Draft>::new());
    for Paragraph { line, tag, pieces } in paragraphs(&text)? {
        let is_in_step = !drafts.is_empty();
        let draft = drafts.last_mut().unwrap_or(&mut preface);
        match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } if !is_in_step && title.is_none() => {
                title = Some(prose::text(&pieces));
            }
            Tag::Heading { level: HeadingLevel::H2, .. } => {
                if drafts.len() == LESSON_STEPS {
                    let words = format!("a step passes the limit of {LESSON_STEPS}. {SPLIT}");
                    return Err(Fault { line, words });
                }
                drafts.push(Draft { line, title: prose::text(&pieces), ..Draft::default() });
            }
            Tag::BlockQuote(_) if is_in_step => {
                draft.task.extend_from_slice(&pieces[1..pieces.len() - 1]);
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => match Role::of(&info, line)? {
                Some(role) => draft.blocks.push(Block { role, line, text: prose::text(&pieces) }),
                None => draft.prose.extend(pieces),
            },
            Tag::MetadataBlock(_) => {}
            _ => draft.prose.extend(pieces),
        }
    }
    if drafts.is_empty() {
        let words = "no step follows. Start each step with a heading such as `## Sums`.";
        return Err(Fault { line: 1, words: words.to_owned() });
    }
    // Blocks before the first step are what that one carries on from.
    let mut last = Setup::after(None, &preface.blocks)?;
    let mut steps = Vec::new();
    for Draft { line, title, prose, task, blocks } in drafts {
        last = Setup::after(last.as_ref(), &blocks)?;
        let setup = last.clone().ok_or_else(|| Fault { line, words: NO_DOCUMENT.to_owned() })?;
        let title = if title.is_empty() { format!("Step {}", steps.len() + 1) } else { title };
        steps.push(Step { title, prose, task, setup });
    }
    let title = title.filter(|title| !title.is_empty()).unwrap_or_else(|| "Lesson".to_owned());
    Ok(Lesson { title, preface: preface.prose, steps })
}

const SPLIT: &str = "Split the lesson in two.";
const NO_DOCUMENT: &str = "the first step has nothing to show. Give it a fenced block marked \
     `grammar` or `regex`, or one marked `options` with a line such as `lang: expr`.";

#[derive(Default)]
struct Draft {
    line: usize,
    title: String,
    prose: Prose,
    task: Prose,
    blocks: Vec<Block>,
}

/// Any outermost element: a heading, a list or a fenced block too.
struct Paragraph<'a> {
    line: usize,
    tag: Tag<'a>,
    pieces: Prose,
}

fn paragraphs(text: &str) -> Result<Vec<Paragraph<'_>>, Fault> {
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let line_at = |offset| line_ends.partition_point(|&end| end < offset) + 1;
    if text.len() > LESSON_BYTES {
        let words = format!("the text passes the limit of {} bytes. {SPLIT}", number(LESSON_BYTES));
        return Err(Fault { line: line_at(LESSON_BYTES), words });
    }
    // Elsewhere than at the top, `---` is a rule, and what stands between two is no front matter.
    let mut options = Options::ENABLE_TABLES;
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, text.starts_with("---"));
    let (mut paragraphs, mut depth) = (Vec::<Paragraph>::new(), 0);
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let line = line_at(range.start);
        let fault = |words: &str| Err(Fault { line, words: words.to_owned() });
        match &event {
            Event::Start(tag) => {
                if let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = tag {
                    if depth > 0 && Role::of(info, line)?.is_some() {
                        return fault("this block is inside a list or a quotation. Unindent it.");
                    }
                    if depth == 0 && is_left_open(&text[range]) {
                        return fault(
                            "a block is not closed. End it with a line of three backquotes.",
                        );
                    }
                }
                if depth == 0 {
                    paragraphs.push(Paragraph { line, tag: tag.clone(), pieces: Vec::new() });
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
        if depth > LESSON_NESTING {
            return fault(&format!(
                "the text is nested more than {LESSON_NESTING} deep. Flatten it."
            ));
        }
        if let Some(paragraph) = paragraphs.last_mut() {
            paragraph.pieces.extend(prose::piece(event));
        }
    }
    Ok(paragraphs)
}

/// Such a block runs on to the end of the file, or swallows the start of the next.
fn is_left_open(block: &str) -> bool {
    let block = block.trim_start();
    let fence = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
    let mut fences = block.lines().skip(1).filter_map(|line| line.trim().strip_prefix(fence));
    fences.next().is_none_or(|rest| !rest.trim_matches(['`', '~']).is_empty())
}

impl Role {
    /// The last word counts, so that `c source` is coloured as C on GitHub.
    fn of(info: &str, line: usize) -> Result<Option<Role>, Fault> {
        let text = info.split_whitespace().next_back().unwrap_or_default().to_lowercase();
        let names = Role::NAMES.map(|(name, _)| name);
        match Role::NAMES.iter().chain(&Role::ALIASES).find(|(name, _)| *name == text) {
            Some(&(_, role)) => Ok(Some(role)),
            None if base::words::nearest(&text, names).is_some() => {
                Err(Fault::unknown("kind of block", &Name { text, line }, &names))
            }
            None => Ok(None),
        }
    }
}
