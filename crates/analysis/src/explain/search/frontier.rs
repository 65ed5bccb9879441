//! The ways in which a pair of trees can grow, and the pairs that cannot lead anywhere.

use super::{Aim, Frontier, Grown, Growth, Pair, Side, Stopped, Visit};
use crate::explain::places::ROOT;
use crate::{Item, Lookahead, bits};
use base::OverBudget;
use cfg::Symbol;
use std::cmp::Reverse;
use std::rc::Rc;

const BOTH: [bool; 2] = [true, true];

/// What making a pair costs, beside its symbols.
const PAIR_WORK: u64 = 16;

fn chosen(sides: [bool; 2]) -> impl Iterator<Item = usize> {
    (0..2).filter(move |&side| sides[side])
}

impl Frontier<'_> {
    pub fn start(&mut self, pairs: impl Iterator<Item = [usize; 2]>) -> Result<(), OverBudget> {
        let (search, awaits) = (self.search, self.aim != Aim::AnyLookahead);
        for options in pairs {
            let [firsts, seconds] = options.map(|option| &search.options[option].1);
            for items in firsts.iter().flat_map(|&first| seconds.iter().map(move |&it| [first, it]))
            {
                let side = |item: Item| Side {
                    item,
                    rest: search.places.right(item.rule)[item.dot as usize..].to_vec(),
                    awaits,
                };
                let pair = Pair { place: search.place, sides: items.map(side) };
                let lengths = items.map(|item| search.places.length(item.rule).unwrap_or(0));
                self.offer(Grown { pair, lengths }, Growth::Start { options, items })?;
            }
        }
        Ok(())
    }

    pub fn is_done(&self, pair: &Pair) -> bool {
        let is_at_end = self.search.leads.lookahead == Lookahead::end(self.search.places.grammar);
        pair.sides
            .iter()
            .all(|it| it.item == ROOT && it.rest.is_empty() && (is_at_end || !it.awaits))
    }

    /// What is known if the search stops before it has grown `visit`.
    pub fn beyond(&self, visit: usize) -> Stopped {
        let open = self.queue.iter().map(|&(_, it)| it).chain([visit]);
        let least = open.map(|it| self.visits[it].least).min().unwrap_or(0);
        Stopped::Beyond(least.saturating_sub(1) as usize)
    }

    pub fn grow(&mut self, grown: &Grown) -> Result<(), OverBudget> {
        let [first, second] = &grown.pair.sides;
        let with_rest = (0..2).find(|&side| !grown.pair.sides[side].rest.is_empty());
        match with_rest {
            Some(side) if self.aim != Aim::OneSentence => {
                self.finish(grown, [side == 0, side == 1], grown.pair.sides[side].rest.len())
            }
            _ if !first.rest.is_empty() && !second.rest.is_empty() => self.match_rests(grown),
            Some(side) if first.item == ROOT && second.item == ROOT => self.expand(grown, side),
            _ => self.grow_leftward(grown),
        }
    }

    fn match_rests(&mut self, grown: &Grown) -> Result<(), OverBudget> {
        let [first, second] = &grown.pair.sides;
        if first == second && !first.awaits {
            return self.finish(grown, BOTH, first.rest.len());
        }
        // Where the two start alike, the same strings for those symbols are only the likeliest way.
        if first.rest[0] == second.rest[0] {
            self.finish(grown, BOTH, 1)?;
        }
        let expandable = [first, second].iter().position(|it| it.rest[0].nonterminal().is_some());
        expandable.map_or(Ok(()), |side| self.expand(grown, side))
    }

    fn finish(&mut self, grown: &Grown, sides: [bool; 2], count: usize) -> Result<(), OverBudget> {
        let (places, side) = (self.search.places, &grown.pair.sides[usize::from(!sides[0])]);
        let symbols = &side.rest[..count];
        let lead = side.awaits.then(|| self.search.leads.in_string(places, symbols)).flatten();
        let as_shortest = (!side.awaits || places.sets.can_all_vanish(symbols)).then_some(None);
        for lead in lead.map(Some).into_iter().chain(as_shortest) {
            let mut next = grown.clone();
            for side in chosen(sides) {
                next.pair.sides[side].rest.drain(..count);
                next.pair.sides[side].awaits &= lead.is_none();
                next.lengths[side] =
                    next.lengths[side].saturating_add(lead.map_or(0, |it| it.extra));
            }
            self.offer(next, Growth::Finish { sides, count, leads: lead.is_some() })?;
        }
        Ok(())
    }

    fn expand(&mut self, grown: &Grown, side: usize) -> Result<(), OverBudget> {
        let (places, head) = (self.search.places, grown.pair.sides[side].rest[0]);
        let Some((left, least)) = head.nonterminal().zip(places.yields.length(&[head])) else {
            return Ok(());
        };
        for &rule in places.grammar.rules_of(left) {
            let Some(length) = places.length(Some(rule)) else { continue };
            let mut next = grown.clone();
            next.pair.sides[side].rest.splice(..1, places.grammar[rule].right.iter().copied());
            next.lengths[side] = next.lengths[side].saturating_add(length - least);
            self.offer(next, Growth::Expand(side, rule))?;
        }
        Ok(())
    }

    fn grow_leftward(&mut self, grown: &Grown) -> Result<(), OverBudget> {
        let (places, [first, second]) = (self.search.places, &grown.pair.sides);
        if first.item.dot > 0 && second.item.dot > 0 {
            for &place in places.predecessors(grown.pair.place) {
                let mut next = grown.clone();
                next.pair.place = place;
                next.pair.sides.iter_mut().for_each(|side| side.item.dot -= 1);
                self.offer(next, Growth::Retreat)?;
            }
            return Ok(());
        }
        let rising = |side: usize| {
            let item = grown.pair.sides[side].item;
            item.rule.filter(|_| item.dot == 0).map(|rule| (side, places.grammar[rule].left))
        };
        let lefts = [rising(0), rising(1)];
        let Some((side, left)) = lefts[0].or(lefts[1]) else { return Ok(()) };
        // A predictive parser has one stack right of the conflict too. So do trees that have met.
        let has_met = [first, second].iter().all(|it| it.rest.is_empty() && !it.awaits)
            && lefts[1].is_some_and(|(_, other)| side == 0 && other == left);
        let sides = if places.is_predictive() || has_met { BOTH } else { [side == 0, side == 1] };
        for parent in places.parents(left) {
            self.budget.spend(1)?;
            let Some((_, beside)) =
                places.outside(grown.pair.place, parent).zip(places.beside(parent))
            else {
                continue;
            };
            let mut next = grown.clone();
            for side in chosen(sides) {
                next.pair.sides[side].item = parent;
                next.pair.sides[side]
                    .rest
                    .extend(&places.right(parent.rule)[parent.dot as usize + 1..]);
                next.lengths[side] = next.lengths[side].saturating_add(beside);
            }
            self.offer(next, Growth::Ascend(sides, parent))?;
        }
        Ok(())
    }

    fn offer(&mut self, Grown { pair, lengths }: Grown, growth: Growth) -> Result<(), OverBudget> {
        let places = self.search.places;
        let symbols = pair.sides.iter().map(|side| side.rest.len() as u64).sum::<u64>();
        self.budget.spend(PAIR_WORK + symbols)?;
        let whole = |side: usize| {
            Some(lengths[side].saturating_add(places.outside(pair.place, pair.sides[side].item)?))
        };
        let Some((first, second)) = whole(0).zip(whole(1)).filter(|_| self.can_go_on(&pair)) else {
            return Ok(());
        };
        let (least, sum) = (first.max(second), u64::from(first) + u64::from(second));
        if self.best.get(&pair).is_some_and(|&known| known <= sum) {
            return Ok(());
        }
        // Symbols count a little, or rules that add only nullable ones would be tried without end.
        let rank = match self.aim {
            Aim::OneSentence => 4 * u64::from(least) + symbols,
            Aim::OnePrefix | Aim::AnyLookahead => sum,
        };
        let pair = Rc::new(pair);
        self.best.insert(Rc::clone(&pair), sum);
        self.queue.push((Reverse(rank), self.visits.len()));
        self.visits.push(Visit { pair, lengths, least, parent: self.current, growth });
        Ok(())
    }

    /// Whether the rests can start with the lookahead, and for one sentence with the same terminal.
    fn can_go_on(&self, pair: &Pair) -> bool {
        let (sets, lookahead) = (self.search.places.sets, self.search.leads.lookahead);
        let is_possible = |side: &Side| {
            let can_lead = |&symbol: &Symbol| sets.can_start_with(symbol, lookahead);
            !side.awaits
                || sets.can_all_vanish(&side.rest)
                || sets.leading(&side.rest).iter().any(can_lead)
        };
        if !pair.sides.iter().all(is_possible) {
            return false;
        }
        if self.aim != Aim::OneSentence
            || pair.sides.iter().any(|it| it.awaits || sets.can_all_vanish(&it.rest))
        {
            return true;
        }
        let width = Lookahead::width(self.search.places.grammar);
        let firsts = pair.sides.each_ref().map(|side| {
            let mut set = vec![0; width];
            sets.leading(&side.rest).iter().for_each(|&symbol| sets.add_first(symbol, &mut set));
            set
        });
        bits::count(&bits::overlap(width, firsts.iter().map(Vec::as_slice))) > 0
    }
}
