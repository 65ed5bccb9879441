//! All that can be clicked on a board.

use base::NodeId;
use protocol::{Block, Board, Control, Effect, Item, Piece, Target, Topic, TreeView};

/// What each click would do.
#[derive(Default)]
pub struct Clicks(pub Vec<Vec<Effect>>);

impl Clicks {
    pub fn add_board(&mut self, board: &Board) {
        if let Some(steps) = board.steps {
            let some = [0, 1, steps.step + 1, steps.last / 3, steps.last / 2, steps.last];
            self.0.extend(some.map(|step| vec![Effect::Step(board.topic, step.min(steps.last))]));
        }
        board.tools.iter().chain(&board.options).for_each(|control| self.add_control(control));
        board.rows.iter().flatten().for_each(|block| self.add_block(board.topic, block));
    }

    pub fn add_tree(&mut self, tree: &TreeView, target: impl Fn(NodeId) -> Target) {
        tree.nodes.iter().for_each(|node| self.add(&[], Some(target(node.node))));
    }

    fn add(&mut self, effects: &[Effect], target: Option<Target>) {
        match effects {
            [] => self.0.extend(target.map(|target| vec![Effect::Select(target)])),
            _ => self.0.push(effects.to_vec()),
        }
    }

    fn add_pieces(&mut self, pieces: &[Piece]) {
        pieces.iter().for_each(|piece| self.add(&piece.effects, piece.target));
    }

    fn add_control(&mut self, control: &Control) {
        match control {
            Control::Button { effects, .. } => self.add(effects, None),
            Control::Toggle { effect, .. } => self.0.push(vec![effect.clone()]),
            Control::Choice { choices, .. } => {
                self.0.extend(choices.iter().map(|(_, effect)| vec![effect.clone()]))
            }
            Control::Tabs { tabs, .. } => tabs.iter().for_each(|tab| self.add(&tab.1, None)),
            _ => {}
        }
    }

    fn add_block(&mut self, topic: Topic, block: &Block) {
        match block {
            Block::Section(section) => {
                section.blocks.iter().for_each(|it| self.add_block(topic, it))
            }
            Block::Controls(controls) => controls.iter().for_each(|it| self.add_control(it)),
            Block::Chips(chips) => chips.iter().for_each(|chip| self.add(&chip.effects, None)),
            Block::Line(pieces) => self.add_pieces(pieces),
            Block::Tree(tree) => {
                self.add_tree(&tree.view, |node| topic.part(Item::Node(tree.number, node)))
            }
            Block::Grid(grid) => {
                for cell in grid.cells.iter().flatten() {
                    self.add(&cell.effects, cell.target);
                    self.add_pieces(&cell.pieces);
                }
            }
            Block::Diagram(diagram) => {
                diagram.states.iter().for_each(|state| self.add(&[], Some(state.1)));
                diagram.edges.iter().for_each(|edge| self.add(&[], edge.1));
            }
            _ => {}
        }
    }
}
