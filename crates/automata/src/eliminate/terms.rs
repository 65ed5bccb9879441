//! Expressions that tidy themselves as they are put together. Equal terms have equal numbers.

use crate::CharSet;
use rustc_hash::FxHashMap;

/// How many times a union's common beginnings and endings are taken out, one inside another.
const FACTORING_DEPTH: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TermId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Class(CharSet),
    /// With no factors it is ε.
    Concat(Vec<TermId>),
    /// With no branches it is ∅.
    Union(Vec<TermId>),
    Star(TermId),
    Plus(TermId),
    Optional(TermId),
}

struct Entry {
    term: Term,
    size: usize,
    has_empty_string: bool,
}

pub struct Terms {
    entries: Vec<Entry>,
    numbers: FxHashMap<Term, TermId>,
    /// The operands looked at so far.
    pub work: u64,
}

pub const EPSILON: TermId = TermId(0);
pub const NOTHING: TermId = TermId(1);

impl Terms {
    pub fn new() -> Terms {
        let mut terms = Terms { entries: Vec::new(), numbers: FxHashMap::default(), work: 0 };
        terms.add(Term::Concat(Vec::new()));
        terms.add(Term::Union(Vec::new()));
        terms
    }

    fn add(&mut self, term: Term) -> TermId {
        let parts = parts(&term);
        self.work += 4 * parts.len() as u64 + 20;
        if let Some(&known) = self.numbers.get(&term) {
            return known;
        }
        let is_empty = |&part: &TermId| self.entry(part).has_empty_string;
        let (own_size, has_empty_string) = match term {
            Term::Class(_) => (1, false),
            Term::Concat(_) => (0, parts.iter().all(is_empty)),
            Term::Union(_) => (parts.len().saturating_sub(1), parts.iter().any(is_empty)),
            Term::Plus(body) => (1, is_empty(&body)),
            Term::Star(_) | Term::Optional(_) => (1, true),
        };
        let size = own_size + parts.iter().map(|&part| self.size(part)).sum::<usize>();
        let id = TermId(self.entries.len() as u32);
        self.numbers.insert(term.clone(), id);
        self.entries.push(Entry { term, size, has_empty_string });
        id
    }

    fn entry(&self, id: TermId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// Every term, each after its parts.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Term> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.term)
    }

    /// Its symbols and operators, written out.
    pub fn size(&self, id: TermId) -> usize {
        self.entry(id).size
    }

    pub fn class(&mut self, set: CharSet) -> TermId {
        self.add(Term::Class(set))
    }

    fn factors(&self, id: TermId) -> Vec<TermId> {
        match &self.entry(id).term {
            Term::Concat(factors) => factors.clone(),
            _ => vec![id],
        }
    }

    /// The factors of a term, with `r+` as `r r*` or as `r* r`, so that a common `r` shows.
    fn unrolled(&mut self, id: TermId, at_front: bool) -> Vec<TermId> {
        let mut factors = self.factors(id);
        let end = if at_front { 0 } else { factors.len().saturating_sub(1) };
        if let Some(&Term::Plus(body)) = factors.get(end).map(|&it| &self.entry(it).term) {
            let mut halves = [self.factors(body), vec![self.star(body)]];
            halves.rotate_left(usize::from(!at_front));
            factors.splice(end..=end, halves.concat());
        }
        factors
    }

    pub fn concat(&mut self, terms: &[TermId]) -> TermId {
        let mut factors: Vec<TermId> = Vec::new();
        // The place of the last `r*`, which may yet be followed by `r`.
        let mut open_star: Option<(usize, TermId)> = None;
        for next in terms.iter().flat_map(|&term| self.factors(term)).collect::<Vec<_>>() {
            if let Term::Star(body) = self.entry(next).term {
                let (inner, last) =
                    (self.factors(body), factors.last().map(|&it| &self.entry(it).term));
                if matches!(last, Some(&(Term::Star(it) | Term::Plus(it))) if it == body) {
                    continue;
                }
                if factors.ends_with(&inner) {
                    factors.truncate(factors.len() - inner.len());
                    factors.push(self.add(Term::Plus(body)));
                    open_star = None;
                    continue;
                }
                open_star = Some((factors.len(), body));
            }
            factors.push(next);
            if let Some((place, body)) =
                open_star.filter(|&(place, body)| match &self.entry(body).term {
                    Term::Concat(inner) => factors[place + 1..] == inner[..],
                    _ => factors[place + 1..] == [body],
                })
            {
                factors.truncate(place);
                factors.push(self.add(Term::Plus(body)));
                open_star = None;
            }
        }
        match factors[..] {
            [only] => only,
            _ => self.add(Term::Concat(factors)),
        }
    }

    /// The branches of a term, with ε as one if the term is optional.
    fn branches(&self, id: TermId) -> Vec<TermId> {
        let (id, epsilon) = match self.entry(id).term {
            Term::Optional(body) => (body, Some(EPSILON)),
            _ => (id, None),
        };
        match &self.entry(id).term {
            Term::Union(branches) => branches.iter().copied().chain(epsilon).collect(),
            _ => [id].into_iter().chain(epsilon).collect(),
        }
    }

    pub fn union(&mut self, first: TermId, second: TermId) -> TermId {
        self.union_within(first, second, FACTORING_DEPTH)
    }

    fn union_within(&mut self, first: TermId, second: TermId, depth: u32) -> TermId {
        let mut branches = self.branches(first);
        for new in self.branches(second) {
            self.work += 10 * branches.len() as u64;
            let joined = (0..branches.len())
                .find_map(|at| Some((at, self.joined(branches[at], new, depth)?)));
            match joined {
                Some((at, both)) => drop(branches.splice(at..=at, self.branches(both))),
                None => branches.push(new),
            }
        }
        let is_optional = branches.contains(&EPSILON);
        branches.retain(|&branch| branch != EPSILON);
        let needs_epsilon =
            is_optional && !branches.iter().any(|&it| self.entry(it).has_empty_string);
        let plus = branches.iter().enumerate().find_map(|(place, &it)| match self.entry(it).term {
            Term::Plus(body) if needs_epsilon => Some((place, body)),
            _ => None,
        });
        if let Some((place, body)) = plus {
            branches[place] = self.star(body);
        }
        let rest = match branches[..] {
            [] if is_optional => return EPSILON,
            [only] => only,
            _ => self.add(Term::Union(branches)),
        };
        if needs_epsilon && plus.is_none() { self.add(Term::Optional(rest)) } else { rest }
    }

    /// One term for two branches, if that is no longer: `r | r*` is `r*`, and `rs | rt` is `r(s|t)`.
    fn joined(&mut self, first: TermId, second: TermId, depth: u32) -> Option<TermId> {
        for (wide, narrow) in [(first, second), (second, first)] {
            let repeats =
                matches!(self.entry(wide).term, Term::Star(it) | Term::Plus(it) if it == narrow);
            if wide == narrow || repeats {
                return Some(wide);
            }
        }
        let depth = depth.checked_sub(1)?;
        let mut best: Option<TermId> = None;
        for at_front in [true, false] {
            let [left, right] = [first, second].map(|it| self.unrolled(it, at_front));
            self.work += (left.len() + right.len()) as u64 / 4;
            let front = left.iter().zip(&right).take_while(|(a, b)| a == b).count();
            let ends = left[front..].iter().rev().zip(right[front..].iter().rev());
            let back = ends.take_while(|(a, b)| a == b).count();
            if front + back == 0 {
                continue;
            }
            let [one, other] = [&left, &right].map(|it| self.concat(&it[front..it.len() - back]));
            let middle = self.union_within(one, other, depth);
            let whole =
                self.concat(&[&left[..front], &[middle], &left[left.len() - back..]].concat());
            best = best.into_iter().chain([whole]).min_by_key(|&it| self.size(it));
            if !at_front
                || [first, second]
                    .iter()
                    .all(|&it| self.unrolled(it, false) == self.unrolled(it, true))
            {
                break;
            }
        }
        best.filter(|&it| self.size(it) <= self.size(first) + self.size(second))
    }

    /// Inside a star, ε and the repetition of a branch add nothing: `(r*|s|ε)*` is `(r|s)*`.
    pub fn star(&mut self, body: TermId) -> TermId {
        let mut branches = Vec::new();
        for branch in self.branches(body) {
            let inner = match self.entry(branch).term {
                Term::Star(inner) | Term::Plus(inner) => inner,
                _ => branch,
            };
            for inner in self.branches(inner) {
                if inner != EPSILON && !branches.contains(&inner) {
                    branches.push(inner);
                }
            }
        }
        let body = match branches[..] {
            [] => return EPSILON,
            [only] => only,
            _ => self.add(Term::Union(branches)),
        };
        self.add(Term::Star(body))
    }
}

pub fn parts(term: &Term) -> &[TermId] {
    match term {
        Term::Class(_) => &[],
        Term::Concat(parts) | Term::Union(parts) => parts,
        Term::Star(body) | Term::Plus(body) | Term::Optional(body) => std::slice::from_ref(body),
    }
}
