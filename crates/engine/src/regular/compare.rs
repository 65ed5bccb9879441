//! Whether two definitions have the same language.

use super::scene::Scene;
use super::study::{Study, refusal};
use crate::board::{button, nothing};
use automata::{Automaton, compare, wording};
use base::words::{counted, number, quoted};
use protocol::{Block, Board, Effect, Errand, Look, Topic};

const HELP: &str = "Two definitions are equal if they accept the same strings. If they are not, you \
                    get a shortest string that just one accepts.";

pub fn board(scene: &Scene, other: &Study) -> Board {
    let mut board = Board {
        topic: Topic::Compare,
        title: "Comparison".to_owned(),
        help: HELP.to_owned(),
        ..Board::default()
    };
    if let Err(why) = fill(scene, other, &mut board) {
        board.rows = nothing(why);
    }
    board
}

/// The minimal DFA of the second definition, or why there is none.
pub fn second(other: &Study) -> Result<&automata::NamedDfa, String> {
    match &other.built {
        Some(_) => Ok(&other.dfas()?.minimisation.minimal),
        None if other.is_broken() => {
            Err("The second definition cannot be read yet: see its message.".to_owned())
        }
        None => {
            Err("Type or paste an expression or an automaton as the second definition.".to_owned())
        }
    }
}

fn fill(scene: &Scene, other: &Study, board: &mut Board) -> Result<(), String> {
    // A verdict on an earlier text would be believed.
    if !scene.is_current {
        return Err("This appears once the first definition can be read.".to_owned());
    }
    let (first, second) = (&scene.study.dfas()?.minimisation.minimal, second(other)?);
    let difference = compare(&first.dfa, &second.dfa).map_err(|why| refusal(&why))?;
    let sentence = wording::comparison(difference.as_ref(), ["the first", "the second"]);
    let verdict = match &difference {
        None => Block::Paragraph(format!("✓ {sentence}"), Look::Good),
        Some(_) => Block::Paragraph(format!("✗ {sentence}"), Look::Error),
    };
    board.tools.extend(difference.map(|it| {
        let shown = if it.string.is_empty() { "ε".to_owned() } else { quoted(&it.string) };
        button(&format!("Run {shown}"), Effect::Ask(Errand::Try(it.string)))
    }));
    let (row, options) = scene.exhibit(Topic::Compare, second, |exhibit| exhibit.show(scene.desk));
    (board.rows, board.options) = (vec![vec![verdict], row], options);
    board.sentence = format!(
        "This is the second's minimal DFA, with {}. The first's has {}.",
        counted(second.state_count(), "state"),
        number(first.state_count())
    );
    Ok(())
}
