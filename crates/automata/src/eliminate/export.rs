use super::terms::{Term, TermId, Terms, parts};
use crate::{CharSet, ClassNames, Expr, ExprId, Regex};
use base::Span;

/// The `wanted` terms as expressions, and for each term's number its expression.
pub fn export(
    terms: &Terms,
    wanted: impl Iterator<Item = TermId>,
    names: &ClassNames,
) -> (Regex, Vec<ExprId>) {
    let mut is_needed = vec![false; terms.all().len()];
    wanted.for_each(|id| is_needed[id.0 as usize] = true);
    for (place, term) in terms.all().enumerate().rev() {
        if is_needed[place] {
            parts(term).iter().for_each(|part| is_needed[part.0 as usize] = true);
        }
    }
    let (mut regex, mut ids) = (Regex::default(), vec![ExprId(0); is_needed.len()]);
    for (place, term) in terms.all().enumerate().filter(|it| is_needed[it.0]) {
        let operands: Vec<ExprId> = parts(term).iter().map(|part| ids[part.0 as usize]).collect();
        let expr = match (term, &operands[..]) {
            (Term::Class(set), _) => class(&mut regex, set, names),
            (Term::Concat(_), []) => Expr::Epsilon,
            (_, []) => Expr::Nothing,
            (Term::Star(_), &[body]) => Expr::Star(body),
            (Term::Plus(_), &[body]) => Expr::Plus(body),
            (_, &[body]) => Expr::Optional(body),
            (_, [first, middle @ .., last]) => {
                let join = if matches!(term, Term::Concat(_)) { Expr::Concat } else { Expr::Union };
                let add = |left, &right| regex.add(join(left, right), Span::default());
                join(middle.iter().fold(*first, add), *last)
            }
        };
        ids[place] = regex.add(expr, Span::default());
    }
    (regex, ids)
}

/// A class that has a word for a name is defined under it.
fn class(regex: &mut Regex, set: &CharSet, names: &ClassNames) -> Expr {
    let class = Expr::class(set.clone(), ClassNames::default().label(set));
    let is_word =
        |name: &str| name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let Some((name, _)) = names.iter().find(|&(name, named)| named == set && is_word(name)) else {
        return class;
    };
    let body = regex.add(class, Span::default());
    Expr::Use(regex.define(name, Span::default(), body))
}
