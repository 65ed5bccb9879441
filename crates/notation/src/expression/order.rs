//! Orders definitions so that each comes after those it uses.

use super::statements::Statement;
use super::token::Kind;
use base::Diagnostic;
use base::words::{list, quoted};

/// The most definitions that a message names on the way round a cycle.
const MOST_NAMED: usize = 4;

pub fn by_use(statements: &[Statement]) -> Result<Vec<usize>, Diagnostic> {
    let mut order = Vec::with_capacity(statements.len());
    let (mut is_started, mut is_done) =
        (vec![false; statements.len()], vec![false; statements.len()]);
    for root in 0..statements.len() {
        if std::mem::replace(&mut is_started[root], true) {
            continue;
        }
        let mut path = vec![(root, statements[root].tokens.iter())];
        while let Some((current, tokens)) = path.last_mut() {
            let Some(token) = tokens.next() else {
                is_done[*current] = true;
                order.push(*current);
                path.pop();
                continue;
            };
            match token.kind {
                Kind::Name(used) if !is_started[used] => {
                    is_started[used] = true;
                    path.push((used, statements[used].tokens.iter()));
                }
                Kind::Name(used) if !is_done[used] => {
                    let name = |index: usize| {
                        quoted(statements[index].name.as_deref().unwrap_or_default())
                    };
                    let cycle =
                        path.iter().map(|(index, _)| *index).skip_while(|&index| index != used);
                    let between: Vec<String> = cycle.skip(1).take(MOST_NAMED).map(name).collect();
                    let through = if between.is_empty() {
                        String::new()
                    } else {
                        format!(", through {}", list(&between, "and"))
                    };
                    let message = format!(
                        "{} uses itself{through}, which a regular expression cannot do",
                        name(used)
                    );
                    let hint = "rules that use themselves make a grammar; here, repeat with `*`, or put the name in quotes if its letters are meant";
                    return Err(Diagnostic::error(token.span, message).with_hint(hint));
                }
                _ => {}
            }
        }
    }
    Ok(order)
}
