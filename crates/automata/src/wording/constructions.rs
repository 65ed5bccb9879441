use super::{column_name, listed, set_of};
use crate::{
    Automaton, Elimination, EliminationStep, Expr, ExprId, NamedNfa, Path, Piece, Regex, State,
    SubsetStep, Subsets, ThompsonStep,
};
use base::words::{counted, quoted};

/// `source` is the text that the spans of `regex` are in.
pub fn thompson_step(regex: &Regex, source: &str, step: &ThompsonStep) -> String {
    let (start, end) = (step.piece.start.0, step.piece.end.0);
    let starts = || listed(&step.parts, |part| part.start.0.to_string());
    let Some(node) = step.node else {
        return format!(
            "The start state {start} has an ε-edge to the NFA of each token: to {}.",
            starts()
        );
    };
    let text = quoted(source.get(regex.span(node).range()).unwrap_or_default().trim());
    let around = |body: &Piece| {
        format!(
            "ε-edges lead from {start} into the part at {} and from its end {} to {end}",
            body.start.0, body.end.0
        )
    };
    let copies = |count: usize| {
        if count == 1 { "one copy".to_owned() } else { format!("{count} copies in a row") }
    };
    match (&regex[node], &step.parts[..]) {
        (Expr::Nothing, _) => {
            format!("{text} matches nothing, so no edge joins its states {start} and {end}.")
        }
        (Expr::Epsilon, _) => format!("The empty string is an ε-edge from {start} to {end}."),
        (Expr::Class(_) | Expr::Use(_), _) => format!("{text} is one edge, from {start} to {end}."),
        (Expr::Concat(..), [left, ..]) => format!(
            "Concatenation {text}: the first part ends in {}, where the second starts, so together they lead from {start} to {end}.",
            left.end.0
        ),
        (Expr::Union(..), parts) => format!(
            "Union {text}: ε-edges lead from {start} to both branches, at {}, and from their ends {} to {end}.",
            starts(),
            listed(parts, |part| part.end.0.to_string())
        ),
        (Expr::Star(_), [body]) => format!(
            "Star {text}: {}; one from {} back to {} repeats it, and one from {start} to {end} skips it.",
            around(body),
            body.end.0,
            body.start.0
        ),
        (Expr::Plus(_), [body]) => format!(
            "One or more, {text}: {}; one from {} back to {} repeats it.",
            around(body),
            body.end.0,
            body.start.0
        ),
        (Expr::Optional(_), [body]) => {
            format!("Optional, {text}: {}; one from {start} to {end} skips it.", around(body))
        }
        (_, []) => format!("{text} repeats nothing, so it is an ε-edge from {start} to {end}."),
        (Expr::Repeat { max: None, min: 0, .. }, _) => {
            format!("{text} is a star, from {start} to {end}.")
        }
        (Expr::Repeat { max: None, min, .. }, _) => {
            format!(
                "{text} is {} and then one more under a star, from {start} to {end}.",
                copies(*min as usize)
            )
        }
        (_, parts) if step.edges.is_empty() => {
            format!("{text} is {}, from {start} to {end}.", copies(parts.len()))
        }
        (_, parts) => format!(
            "{text} is {}, from {start} to {end}; an ε-edge to {end} leaves before each copy that is optional.",
            copies(parts.len())
        ),
    }
}

pub fn subset_step(nfa: &NamedNfa, subsets: &Subsets, step: &SubsetStep) -> String {
    let dfa = &subsets.dfa;
    let set = |state: State| set_of(nfa, subsets.set(state));
    match step {
        SubsetStep::Start => {
            let (start, name) = (set(State::START), dfa.name(State::START));
            if nfa.has_epsilon() {
                format!(
                    "The start state {name} is ε-closure({}) = {start}.",
                    set_of(nfa, [nfa.start()])
                )
            } else {
                format!("The start state {name} is {start}.")
            }
        }
        SubsetStep::Move { from, column, moved, to, is_new } => {
            let moving = format!("move({}, {})", dfa.name(*from), column_name(dfa, *column));
            let Some(to) = *to else {
                return format!("{moving} is the empty set, so the DFA has no move here.");
            };
            let closure = if nfa.has_epsilon() {
                format!(", and its ε-closure is {}", set(to))
            } else {
                String::new()
            };
            let outcome = if *is_new { "a new state," } else { "that is" };
            format!(
                "{moving} = {}{closure}: {outcome} {}.",
                set_of(nfa, moved.iter().copied()),
                dfa.name(to)
            )
        }
        SubsetStep::Done => {
            let finals = dfa.dfa.states().filter(|&state| dfa.accepts(state).is_some());
            let first_wins = if dfa.tokens.len() > 1 {
                " Where a set holds several, the first rule wins."
            } else {
                ""
            };
            match listed(finals, |state| dfa.name(state)) {
                none if none.is_empty() => "Every row is filled in. No set holds a final state of the NFA, so no state is final.".to_owned(),
                finals => format!("Every row is filled in. A state is final if its set holds a final state of the NFA: {finals}.{first_wins}"),
            }
        }
    }
}

/// The whole result, after a line for each name that it uses.
pub fn eliminated_text(elimination: &Elimination, print: impl Fn(ExprId) -> String) -> String {
    let definitions = elimination.regex.definitions().iter();
    let lines: String =
        definitions.map(|it| format!("{} → {}\n", it.name, print(it.body))).collect();
    lines + &print(elimination.result)
}

/// The most new labels that one sentence spells out.
const SPELT_PATHS: usize = 4;

/// `print` writes an expression of `elimination.regex`.
pub fn elimination_step(
    elimination: &Elimination,
    step: &EliminationStep,
    print: impl Fn(ExprId) -> String,
) -> String {
    let name = |state: State| elimination.name(state).to_owned();
    let (start, end) = (name(elimination.start), name(elimination.end));
    match step {
        EliminationStep::Start { paths, .. } if paths.is_empty() => {
            format!(
                "No path leads from the start state to a final state, so only the new states {start} and {end} are left."
            )
        }
        EliminationStep::Start { dropped, .. } => {
            let added = format!(
                "Add a state {start} with an ε-edge to the start state, and a state {end} with an ε-edge from each final state."
            );
            match listed(dropped.iter().copied(), name) {
                none if none.is_empty() => added,
                dropped => {
                    format!("{added} Leave out {dropped}, which no accepted string passes through.")
                }
            }
        }
        EliminationStep::Remove { state, own_loop, paths } => {
            let with_loop = own_loop.map_or(String::new(), |it| {
                format!(", whose loop {} goes under a star", quoted(&print(it)))
            });
            let path = |it: &Path| {
                format!("{} → {} is now {}", name(it.from), name(it.to), quoted(&print(it.label)))
            };
            let changes = match paths.len() {
                ..=SPELT_PATHS => listed(paths, path),
                count => format!("{} now go round it", counted(count, "edge")),
            };
            format!("Remove {}{with_loop}: {changes}.", name(*state))
        }
        EliminationStep::Done if elimination.regex[elimination.result] == Expr::Nothing => {
            format!("No edge joins {start} and {end}, so the expression is `∅`.")
        }
        EliminationStep::Done => {
            format!(
                "One edge is left, from {start} to {end}. Its label is the expression: {}.",
                quoted(&print(elimination.result))
            )
        }
    }
}
