//! What can be pointed at in the Analysis view. It stays selected from one part to the next.

use analysis::{Cell, Fact, Lookahead, State};
use base::NodeId;
use cfg::{Grammar, NonterminalId, RuleId};
use protocol::{Item, Part, Target, Topic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Rule(RuleId),
    /// A place in its right side.
    Use(RuleId, u32),
    Fact(Fact),
    Cell(Cell),
    Goto(State, NonterminalId),
    State(State),
    Edge(State, State),
    /// Of a trace, from 0.
    Row(u32),
    /// Of the tree with that number.
    Node(u32, NodeId),
}

/// Most picks travel as a pair, whose first number also says which of this many kinds it is.
const KINDS: u32 = 9;

impl Pick {
    pub fn target(self) -> Target {
        let pair = |kind: u32, owner: u32, member: u32| Item::Pair(owner * KINDS + kind, member);
        Topic::Analysis.part(match self {
            Pick::Rule(rule) => pair(0, rule.0, 0),
            Pick::Fact(Fact::Nullable(id)) => pair(1, id.0, 0),
            Pick::Fact(Fact::First(id, member)) => pair(2, id.0, member.0),
            Pick::Fact(Fact::Follow(id, member)) => pair(3, id.0, member.0),
            Pick::Fact(Fact::Predict(rule, member)) => pair(4, rule.0, member.0),
            Pick::Cell(Cell::Ll(id, column)) => pair(5, id.0, column.0),
            Pick::Goto(state, id) => pair(6, id.0, state.0),
            Pick::Use(rule, at) => pair(7, rule.0, at),
            Pick::Row(row) => pair(8, 0, row),
            Pick::Cell(Cell::Lr(state, column)) => Item::Cell(state.0, column.0),
            Pick::State(state) => Item::State(state.0),
            Pick::Edge(from, to) => Item::Edge(from.0, to.0),
            Pick::Node(tree, node) => Item::Node(tree, node),
        })
    }

    /// A target may be left over from another grammar. Its symbols and rules are checked here, but
    /// not its places, states, rows and nodes.
    pub fn of(target: Target, grammar: &Grammar) -> Option<Pick> {
        let item = match target {
            Target::Part(Part { topic: Topic::Analysis, item }) => item,
            Target::Grammar(span) => {
                let rules = grammar.rule_ids().filter(|&rule| grammar[rule].span.covers(span));
                return rules.min_by_key(|&rule| grammar[rule].span.len()).map(Pick::Rule);
            }
            _ => return None,
        };
        let lookahead = |it: u32| Some(Lookahead(it)).filter(|&it| it <= Lookahead::end(grammar));
        Some(match item {
            Item::State(state) => Pick::State(State(state)),
            Item::Edge(from, to) => Pick::Edge(State(from), State(to)),
            Item::Cell(state, column) => Pick::Cell(Cell::Lr(State(state), lookahead(column)?)),
            Item::Node(tree, node) => Pick::Node(tree, node),
            Item::Pair(first, second) => {
                let owner = first / KINDS;
                let rule = ((owner as usize) < grammar.rules().len()).then_some(RuleId(owner));
                let id = ((owner as usize) < grammar.nonterminals().len())
                    .then_some(NonterminalId(owner));
                match first % KINDS {
                    0 => Pick::Rule(rule?),
                    1 => Pick::Fact(Fact::Nullable(id?)),
                    2 => Pick::Fact(Fact::First(id?, lookahead(second)?)),
                    3 => Pick::Fact(Fact::Follow(id?, lookahead(second)?)),
                    4 => Pick::Fact(Fact::Predict(rule?, lookahead(second)?)),
                    5 => Pick::Cell(Cell::Ll(id?, lookahead(second)?)),
                    6 => Pick::Goto(State(second), id?),
                    7 => Pick::Use(rule?, second),
                    _ => Pick::Row(second),
                }
            }
            Item::Step | Item::Rule(_) => return None,
        })
    }

    /// The LR state that it belongs to.
    pub fn state(self) -> Option<State> {
        match self {
            Pick::State(state)
            | Pick::Edge(state, _)
            | Pick::Goto(state, _)
            | Pick::Cell(Cell::Lr(state, _)) => Some(state),
            _ => None,
        }
    }
}
