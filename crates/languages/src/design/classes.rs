//! Makes classes of a survey. Sorts that can stand in one another's place extend one abstract class.

use super::fields::{self, Slot};
use super::names::{Names, title};
use super::survey::{Child, Seen, Sort, Survey, too_large};
use super::{Class, Count, Design, Family, Holds, Key, Member, NodeType, Shape};
use base::syntax::{Category, Vocabulary};
use base::{Diagnostic, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// The sorts that share a class, as the operations of `exp` and of `term` do.
struct Group<'a> {
    key: &'a Key,
    head: usize,
    seen: Vec<&'a Seen>,
}

pub fn design(survey: Survey, vocabulary: &Vocabulary) -> Result<Design, Diagnostic> {
    let (groups, by_key) = groups(&survey);
    if groups.len() > limits::AST_CLASSES {
        return Err(too_large());
    }
    let mut names = Names::of_classes();
    let labelled =
        |group: &Group| (group.key.1 == Shape::Labelled).then(|| names.class(&group.key.0));
    let labelled: Vec<Option<String>> = groups.iter().map(labelled).collect();

    let (mut families, mut types) = (Vec::new(), FxHashMap::default());
    for (index, group) in groups.iter().enumerate() {
        let kin = || groups.iter().filter(|other| other.head == group.head);
        types.entry(group.head).or_insert_with(|| {
            match family_rule(&survey, group.head, vocabulary) {
                Some(rule) if kin().count() > 1 => {
                    let has_type =
                        kin().flat_map(|other| &other.seen).any(|seen| seen.is_operation);
                    families.push(Family { name: names.class(rule), has_type });
                    NodeType::Family(families.len() - 1)
                }
                _ => NodeType::Class(index),
            }
        });
    }

    let mut operators = Vec::new();
    let mut classes = Vec::new();
    for (group, label) in groups.iter().zip(labelled) {
        let family = match types[&group.head] {
            NodeType::Family(index) => Some(index),
            _ => None,
        };
        let name = label.unwrap_or_else(|| {
            names.class(&class_name(group.key, family.map(|index| &*families[index].name)))
        });
        let slot = |child: &Child| Slot {
            node_type: types.get(&survey.head(child.sort)).copied().unwrap_or(NodeType::Any),
            origin: Some(child.origin),
            count: if child.is_repeated { Count::Many } else { Count::One },
        };
        let rows = group
            .seen
            .iter()
            .flat_map(|seen| &seen.children)
            .map(|row| row.iter().map(slot).collect());
        let slots = fields::merge(rows.collect());
        let members = members(group, &slots, &survey.labels, &mut operators, vocabulary);
        classes.push(Class { name, family, members });
    }
    let mut constants = Names::default();
    let mut used: FxHashSet<&str> = operators.into_iter().collect();
    let operators = survey
        .labels
        .iter()
        .filter(|label| used.remove(label.as_str()))
        .map(|label| constants.class(label))
        .collect();
    Ok(Design {
        families,
        classes,
        operators,
        by_key,
        labels: survey.labels.iter().cloned().collect(),
    })
}

/// In the order of the grammar.
fn groups(survey: &Survey) -> (Vec<Group<'_>>, FxHashMap<Key, usize>) {
    let mut sorts: Vec<_> = survey.sorts.iter().enumerate().collect();
    sorts.sort_by_key(|(_, (_, seen))| seen.place);
    let (mut groups, mut by_key, mut shared) =
        (Vec::<Group>::new(), FxHashMap::default(), FxHashMap::default());
    for (index, (sort, seen)) in sorts {
        let Sort::Node(key) = sort else { continue };
        let head = survey.head(index);
        let is_shared = matches!(key.1, Shape::Operation(_) | Shape::Keyword(_));
        let group = *shared
            .entry((if is_shared { head } else { index }, is_shared, &key.1))
            .or_insert_with(|| {
                groups.push(Group { key, head, seen: Vec::new() });
                groups.len() - 1
            });
        groups[group].seen.push(seen);
        by_key.insert(key.clone(), group);
    }
    (groups, by_key)
}

/// The rule that names a family: the one that stands for most of it, or the first of several such as
/// `exp`, `term` and `factor`. One that other rules use as a part counts for more than a list of those.
fn family_rule<'v>(survey: &Survey, head: usize, vocabulary: &'v Vocabulary) -> Option<&'v str> {
    const MOST_RULES: usize = 100;
    let weight = |rule: &Seen, name: &str| {
        let roots = rule.roots.iter().map(|&root| &survey.sorts[root]);
        let own: Vec<&Seen> = roots
            .filter(|(sort, _)| matches!(sort, Sort::Node((kind, _)) if kind == name))
            .map(|(_, seen)| seen)
            .collect();
        let is_list = matches!(own[..], [only] if only.children.iter().flatten().any(|child| child.is_repeated));
        if is_list { 1 } else { 2 + 2 * usize::from(rule.is_stub) }
    };
    let reach = |rule: usize| {
        let (mut found, mut pending) = (FxHashSet::default(), vec![rule]);
        while let Some(sort) = pending.pop() {
            pending.extend(survey.sorts[sort].1.roots.iter().filter(|&&root| found.insert(root)));
        }
        found.iter().filter(|&&sort| matches!(survey.sorts[sort].0, Sort::Node(_))).count()
    };
    let rules = survey.sorts.iter().enumerate().filter_map(|(index, (sort, seen))| match sort {
        &Sort::Phrase(rule) if survey.head(index) == head => {
            Some((Reverse(reach(index) * weight(seen, &vocabulary[rule].name)), &vocabulary[rule]))
        }
        _ => None,
    });
    let best = rules.take(MOST_RULES).min_by_key(|(weight, rule)| (*weight, rule.definition));
    best.map(|(_, rule)| rule.name.as_str())
}

fn class_name((kind, shape): &Key, family: Option<&str>) -> String {
    let (kind, suffix) = (title(kind), family.unwrap_or_default());
    let whole = family.unwrap_or(&kind);
    match shape {
        Shape::Operation(1) => format!("Unary{whole}"),
        Shape::Operation(2) => format!("Binary{whole}"),
        Shape::Operation(_) => format!("Compound{whole}"),
        Shape::Keyword(word) => format!("{}{whole}", title(word)),
        Shape::Leaf if kind == suffix => format!("{kind}Word"),
        _ if kind == suffix => format!("{kind}Node"),
        Shape::Leaf => format!("{kind}{suffix}"),
        _ => kind,
    }
}

/// Adds to `operators` those that have labels.
fn members<'s>(
    group: &Group<'s>,
    slots: &[Slot],
    labels: &[String],
    operators: &mut Vec<&'s str>,
    vocabulary: &Vocabulary,
) -> Vec<Member> {
    let is_operation = group.seen.iter().all(|seen| seen.is_operation);
    let stems = slots.iter().enumerate().map(|(index, slot)| match (slot.origin, slot.count) {
        (_, Count::One) if is_operation && slots.len() == 2 => ["left", "right"][index].to_owned(),
        (_, Count::One) if is_operation => "operand".to_owned(),
        (None, _) => "items".to_owned(),
        (Some(origin), Count::Many) => {
            format!("{}s", title(&vocabulary[origin].name).trim_end_matches('s'))
        }
        (Some(origin), _) => vocabulary[origin].name.clone(),
    });
    let stems: Vec<String> = stems.collect();
    let mut names = Names::of_members();
    let child = |(index, slot): (usize, &Slot)| {
        let same = |among: &[String]| among.iter().filter(|stem| **stem == stems[index]).count();
        let number =
            if same(&stems) > 1 { same(&stems[..=index]).to_string() } else { String::new() };
        Member {
            name: names.member(&format!("{}{number}", title(&stems[index]))),
            holds: Holds::Node(slot.node_type),
            count: slot.count,
        }
    };
    let mut members: Vec<Member> = slots.iter().enumerate().map(child).collect();

    let details: FxHashSet<&str> =
        group.seen.iter().flat_map(|seen| &seen.details).map(String::as_str).collect();
    let category = group.seen.iter().find_map(|seen| seen.category);
    let is_numbered =
        is_operation && details.iter().all(|&detail| labels.iter().any(|label| label == detail));
    let (name, holds) = match category {
        _ if is_numbered => {
            operators.extend(details);
            ("op", Holds::Operator)
        }
        _ if is_operation
            && (details.len() > 1 || category.is_some() || group.key.1 != Shape::Labelled) =>
        {
            ("op", Holds::Text)
        }
        Some(Category::Name) => ("rep", Holds::Text),
        Some(Category::Number) => ("number", Holds::Real),
        _ if category.is_some() || details.len() > 1 => ("text", Holds::Text),
        _ => return members,
    };
    let place = usize::from(is_operation && members.len() == 2);
    let name = if is_operation { name.to_owned() } else { names.member(name) };
    members.insert(place, Member { name, holds, count: Count::One });
    members
}
