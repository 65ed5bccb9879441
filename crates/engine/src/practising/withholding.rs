//! Keeps from a student the views that would give the answer away, whatever the page asks for.

use super::subject::Subject;
use super::writing::wrong_notation;
use crate::board::{Desk, nothing};
use protocol::practice::{Form, Task};
use protocol::{
    Block, Board, BoardsReply, BoardsRequest, Control, Document, Effect, Errand, Listing, Reply,
    Request, Stages, Topic,
};

const REFUSAL: &str = "That would give the answer away, so it is not offered here.";

/// What the workspace may be asked, if that is less than was asked for.
pub fn allowed(
    document: &Document,
    request: &Request,
    wanted: &BoardsRequest,
) -> Option<(Request, BoardsRequest)> {
    let task = document.task()?;
    let (mut request, mut wanted) = (request.clone(), wanted.clone());
    wanted.errand.take_if(|(_, errand)| !allows_errand(task, errand));
    if document.is_regular() && wanted.stage.is_none_or(|stage| !allows(task, stage)) {
        wanted.stage = Some(Topic::Nfa);
    }
    if document.hides_views() {
        (request.tokens, request.parse_tree, request.ast, request.table) = (None, None, None, None);
        wanted.shown = vec![Topic::Grammar];
        wanted.shown.extend((task == Task::TwoTrees).then_some(Topic::Ambiguity));
    }
    Some((request, wanted))
}

/// Of the topics of the workspace that the document is in.
fn allows(task: Task, topic: Topic) -> bool {
    use Topic::{Ambiguity, Definition, Dfa, Grammar, Language, Minimal, Nfa, Run, Tree};
    match task {
        Task::Write(Form::Grammar) => true,
        Task::Write(Form::Expression) => {
            matches!(topic, Definition | Run | Language | Tree | Nfa | Dfa | Minimal)
        }
        Task::Write(_) => matches!(topic, Definition | Run | Language | Nfa),
        Task::TwoTrees => matches!(topic, Definition | Grammar | Ambiguity),
        Task::Fill(_) => matches!(topic, Definition | Grammar),
    }
}

fn allows_errand(task: Task, errand: &Errand) -> bool {
    match (task, errand) {
        (_, Errand::Check) => false,
        // An export is made of what is shown.
        (Task::Write(Form::Grammar), _) | (_, Errand::Export(_)) => true,
        (Task::Write(_), Errand::Try(_) | Errand::Draw(_)) => true,
        (Task::Fill(_), Errand::Draw(_)) => true,
        _ => false,
    }
}

pub fn withhold(
    task: Task,
    subject: &Subject,
    desk: Desk,
    views: &mut Reply,
    reply: &mut BoardsReply,
) {
    if desk.errand().is_some_and(|errand| !allows_errand(task, errand)) {
        reply.outcome = Some(Err(REFUSAL.to_owned()));
    }
    reply.boards.retain(|board| allows(task, board.topic));
    reply.stages.tabs.retain(|tab| allows(task, tab.topic));
    for board in &mut reply.boards {
        let is_refused =
            |effect: &Effect| matches!(effect, Effect::Ask(it) if !allows_errand(task, it));
        board.options.retain(
            |it| !matches!(it, Control::Button { effects, .. } if effects.iter().any(is_refused)),
        );
        board.options.pop_if(|last| matches!(last, Control::Heading(_)));
    }
    match (task, subject) {
        // The stages would turn an answer in another notation into the one that is asked for.
        (Task::Write(form), Subject::Regular(study)) => {
            let Some(why) = wrong_notation(form, study) else { return };
            reply.stages = Stages { current: Topic::Nfa, ..Stages::default() };
            let is_stage =
                |topic| !matches!(topic, Topic::Definition | Topic::Run | Topic::Language);
            reply.boards.retain(|board| !is_stage(board.topic));
            let (title, rows) = ("Automaton".to_owned(), nothing(why));
            reply.boards.push(Board { topic: Topic::Nfa, title, rows, ..Board::default() });
            for board in reply.boards.iter_mut().filter(|board| board.topic == Topic::Run) {
                (board.steps, board.sentence, board.rows) = Default::default();
            }
        }
        (Task::Write(_), _) => {}
        (Task::Fill(_) | Task::TwoTrees, _) => {
            let Reply { grammar, grammar_marks, source, source_marks, .. } = std::mem::take(views);
            (views.grammar, views.grammar_marks) = (grammar, grammar_marks);
            // What an error says was expected is a FIRST set.
            if task == Task::TwoTrees {
                (views.source, views.source_marks) = (source, source_marks);
            }
            reply.stages = Stages::default();
            let definitions = reply.boards.iter_mut().filter(|it| it.topic != Topic::Ambiguity);
            definitions.for_each(|board| present_definition(board, subject, desk));
        }
    }
}

/// An exercise's definition is there to be read, and not to be changed.
fn present_definition(board: &mut Board, subject: &Subject, desk: Desk) {
    let title = if desk.document.is_regular() { "Definition" } else { "Grammar" };
    (board.topic, board.title) = (Topic::Definition, title.to_owned());
    board.sentence.clear();
    if !desk.document.is_exercise() {
        return;
    }
    let text = match subject {
        Subject::Regular(study) => &study.text,
        Subject::Grammar { text, .. } => *text,
        Subject::Unread => "",
    };
    let listing = Listing { name: title.to_owned(), text: text.to_owned(), looks: Vec::new() };
    let reading = board.rows.drain(..).filter(|row| matches!(row[..], [Block::Labelled(..)]));
    // A JFLAP file is no reading for people.
    let listing = (!notation::is_jflap(text)).then(|| vec![Block::Listing(listing)]);
    board.rows = listing.into_iter().chain(reading).collect();
    (board.tools, board.options) = Default::default();
    board.help = "What the exercise is about.".to_owned();
}
