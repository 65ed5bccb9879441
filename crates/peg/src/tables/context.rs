//! Whether a rule needs the text after its token, which no table can show.

use super::Obstacle;
use super::derivatives::Derivatives;
use super::formula::{Formula, MEMO_WORK};
use base::Budget;
use rustc_hash::FxHashSet;

/// A text on which the rule does not take the longest beginning that its table accepts.
#[derive(Debug, PartialEq, Eq)]
pub struct Exception {
    pub token: String,
    pub after: String,
    /// Whether the rule takes `token` only thanks to `after`. If not, `after` spoils it.
    pub needs_it: bool,
}

/// Where a search stands: in the token, or past a supposed end of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Inside(Formula),
    /// `longer` follows the table on, as long as it accepts nothing longer.
    Past {
        is_accepted: bool,
        ending: Formula,
        longer: Formula,
    },
}

/// The shortest exception, by a breadth-first search over every token and every text after it.
pub fn exception(
    rule: &mut Derivatives,
    budget: &mut Budget,
) -> Result<Option<Exception>, Obstacle> {
    let examples = rule.alphabet.examples();
    // Each place, with the one before it and the character between. The token's end has none.
    let mut queue: Vec<(Place, usize, Option<char>)> =
        vec![(Place::Inside(rule.start(budget)?), 0, None)];
    let mut seen = FxHashSet::default();
    let mut index = 0;
    while let Some(&(place, ..)) = queue.get(index) {
        let mut next = Vec::new();
        match place {
            Place::Inside(formula) => {
                let is_accepted = rule.accepts(formula);
                let longer = if is_accepted { formula } else { Formula::FALSE };
                next.push((
                    Place::Past { is_accepted, ending: rule.ending(formula), longer },
                    None,
                ));
                for &c in &examples {
                    next.push((Place::Inside(rule.after(formula, c, budget)?), Some(c)));
                }
            }
            Place::Past { is_accepted, ending, .. }
                if rule.allows_nothing_more(ending) != is_accepted =>
            {
                return Ok(Some(spell(&queue, index, !is_accepted)));
            }
            Place::Past { is_accepted, ending, longer } => {
                for &c in &examples {
                    let longer = rule.after(longer, c, budget)?;
                    if !rule.accepts(longer) {
                        let ending = rule.after(ending, c, budget)?;
                        next.push((Place::Past { is_accepted, ending, longer }, Some(c)));
                    }
                }
            }
        }
        budget.spend(next.len() as u64 * MEMO_WORK)?;
        let new = next.into_iter().filter(|&(place, _)| seen.insert(place));
        queue.extend(new.map(|(place, c)| (place, index, c)));
        index += 1;
    }
    Ok(None)
}

fn spell(queue: &[(Place, usize, Option<char>)], mut index: usize, needs_it: bool) -> Exception {
    let mut found = Exception { token: String::new(), after: String::new(), needs_it };
    while index > 0 {
        let (place, before, c) = queue[index];
        match (place, c) {
            (Place::Inside(_), Some(c)) => found.token.insert(0, c),
            (Place::Past { .. }, Some(c)) => found.after.insert(0, c),
            (_, None) => {}
        }
        index = before;
    }
    found
}
