//! The fields that hold every row of children that a class was seen with.

use super::{Count, NodeType};
use base::syntax::SymbolId;

/// Past this, one list holds all the children.
const MOST_FIELDS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub node_type: NodeType,
    /// What it is named after, if one symbol gives all that it holds.
    pub origin: Option<SymbolId>,
    pub count: Count,
}

impl NodeType {
    fn or(self, other: NodeType) -> NodeType {
        if self == other { self } else { NodeType::Any }
    }
}

pub fn merge(mut rows: Vec<Vec<Slot>>) -> Vec<Slot> {
    let has_list = |row: &[Slot]| row.iter().any(|slot| slot.count == Count::Many);
    let is_fixed = rows.iter().all(|row| row.len() == rows[0].len() && !has_list(row));
    rows.iter_mut().for_each(gather_lists);
    rows.sort_by_key(|row| {
        let lists = row.iter().filter(|slot| slot.count == Count::Many).count();
        std::cmp::Reverse((lists, row.len()))
    });
    let Some((first, others)) = rows.split_first() else { return Vec::new() };
    let mut fields = first.clone();
    for row in others {
        if is_fixed {
            fields
                .iter_mut()
                .zip(row)
                .for_each(|(field, slot)| field.node_type = field.node_type.or(slot.node_type));
        } else if fields.len() <= MOST_FIELDS {
            widen(&mut fields, row);
        }
    }
    gather_mixed(&mut fields, rows.iter().map(Vec::len).max().unwrap_or(0));
    if fields.len() > MOST_FIELDS {
        return vec![Slot { node_type: NodeType::Any, origin: None, count: Count::Many }];
    }
    fields
}

/// The items of `{ a | b }` come in any order, which shows as the same field again and again.
fn gather_mixed(fields: &mut Vec<Slot>, longest_row: usize) {
    let is_loose = |field: &Slot| field.count != Count::One;
    let (Some(first), Some(last)) =
        (fields.iter().position(is_loose), fields.iter().rposition(is_loose))
    else {
        return;
    };
    let loose = &fields[first..=last];
    let is_twice = |list: &Slot| {
        loose.iter().filter(|field| is_loose(field) && field.origin == list.origin).count() > 1
    };
    let is_mixed = |list: &Slot| {
        list.count == Count::Many && (list.node_type == NodeType::Any || is_twice(list))
    };
    if loose.iter().any(is_mixed) || fields.len() > longest_row + 2 {
        let node_type = loose.iter().fold(loose[0].node_type, |all, field| all.or(field.node_type));
        fields.splice(first..=last, [Slot { node_type, origin: None, count: Count::Many }]);
    }
}

/// Makes one slot of a run of repeated ones, with the `item` of `item { "," item }` before it.
fn gather_lists(row: &mut Vec<Slot>) {
    row.dedup_by(|next, kept| {
        let is_same = next.node_type == kept.node_type;
        let joins = match (kept.count, next.count) {
            (Count::Many, Count::Many) => true,
            (Count::Many, _) => is_same,
            (_, Count::Many) => next.origin == kept.origin,
            _ => false,
        };
        if joins {
            let origin = kept.origin.filter(|_| is_same);
            *kept =
                Slot { node_type: kept.node_type.or(next.node_type), origin, count: Count::Many };
        }
        joins
    });
}

/// Adds what `fields` lacks to hold `row`, and makes optional what `row` lacks.
fn widen(fields: &mut Vec<Slot>, row: &[Slot]) {
    let relax = |fields: &mut [Slot]| {
        fields
            .iter_mut()
            .filter(|field| field.count == Count::One)
            .for_each(|field| field.count = Count::Optional)
    };
    let mut next = 0;
    for slot in row {
        let holds = |field: &Slot| [NodeType::Any, slot.node_type].contains(&field.node_type);
        let found = fields[next..].iter().position(holds).map(|offset| next + offset);
        let index = found.unwrap_or_else(|| {
            let index = next
                + usize::from(fields.get(next).is_some_and(|field| field.count == Count::Many));
            fields.insert(index, Slot { count: Count::Optional, ..*slot });
            index
        });
        relax(&mut fields[next..index]);
        if slot.count == Count::Many {
            fields[index].count = Count::Many;
        }
        next = index + usize::from(fields[index].count != Count::Many);
    }
    relax(&mut fields[next..]);
}
