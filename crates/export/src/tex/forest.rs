//! Trees for the `forest` package. One that TeX could not hold is cut into parts of about a page,
//! which name each other.

use super::heading;
use super::text::{cells, typewriter};
use crate::figure::{parent, remarks};
use base::syntax::Mark;
use protocol::{DrawnNode, Shape};

/// The most characters across, levels and nodes of a tree that is one picture.
const WHOLE: Extent = Extent { width: 1_500, height: 60, nodes: 400 };
const PART: Extent = Extent { width: 200, height: 20, nodes: 150 };
const GAP_CELLS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Extent {
    width: usize,
    height: usize,
    nodes: usize,
}

impl Extent {
    fn beside(self, other: Extent) -> Extent {
        let (width, nodes) = (self.width + other.width, self.nodes + other.nodes);
        Extent { width, height: self.height.max(other.height), nodes }
    }

    fn fits(self, room: Extent) -> bool {
        self.width <= room.width && self.height <= room.height && self.nodes <= room.nodes
    }
}

struct Parts<'a> {
    nodes: &'a [DrawnNode],
    /// Of each node, and last of the root that holds all roots.
    children: Vec<Vec<usize>>,
    /// Whether a node's children are in a later part.
    is_cut: Vec<bool>,
    /// Whether a node and the siblings after it are.
    is_put_off: Vec<bool>,
}

/// An environment for each part.
pub fn write(nodes: &[DrawnNode], lines: &[String]) -> Vec<String> {
    let top = nodes.len();
    let mut children = vec![Vec::new(); top + 1];
    for (index, node) in nodes.iter().enumerate() {
        children[parent(node).unwrap_or(top)].push(index);
    }
    let uncut = || vec![false; top + 1];
    let mut parts = Parts { nodes, children, is_cut: uncut(), is_put_off: uncut() };
    if parts.cut_to(WHOLE) {
        (parts.is_cut, parts.is_put_off) = (uncut(), uncut());
        parts.cut_to(PART);
    }
    let root = if parts.children[top].len() == 1 { 0 } else { top };
    let (mut queue, mut trees) = (vec![(root, 0)], Vec::new());
    while let Some(&start) = queue.get(trees.len()) {
        trees.push(parts.brackets(start, &mut queue));
    }
    let count = trees.len();
    let environment = |(number, tree): (usize, String)| {
        let mut lines = lines.to_vec();
        lines.extend((count > 1).then(|| format!("Part {number} of {count}")));
        format!(
            "\\begin{{forest}}\n  for tree={{font=\\ttfamily\\frenchspacing, align=center, inner sep=2pt, \
             parent anchor=south, child anchor=north}}\n{tree}{}\\end{{forest}}\n",
            heading(&lines)
        )
    };
    (1..).zip(trees).map(environment).collect()
}

impl Parts<'_> {
    /// Whether it had to cut.
    fn cut_to(&mut self, room: Extent) -> bool {
        let alone = |node: usize| {
            let label = |node: &DrawnNode| {
                let lines = remarks(node).chain(node.field.clone()).chain([node.title.clone()]);
                lines.map(|line| cells(&line)).max()
            };
            Extent {
                width: self.nodes.get(node).and_then(label).unwrap_or(0) + GAP_CELLS,
                height: 1,
                nodes: 1,
            }
        };
        let top = self.nodes.len();
        let mut extents = vec![Extent::default(); top + 1];
        for node in (0..top).rev().chain([top]) {
            let children = &self.children[node];
            let row = |extents: &[Extent]| {
                children.iter().fold(Extent::default(), |row, &child| row.beside(extents[child]))
            };
            let mut largest =
                Vec::from_iter(children.iter().copied().filter(|&it| extents[it].nodes > 1));
            largest.sort_by_key(|&child| std::cmp::Reverse(extents[child].width));
            let mut all = row(&extents);
            for child in largest {
                let is_crowded = !Extent { height: 0, ..all }.fits(room);
                if extents[child].height > room.height
                    || is_crowded && extents[child].width > 2 * alone(child).width
                {
                    let (before, after) = (extents[child], alone(child));
                    all.width = all.width + after.width - before.width;
                    all.nodes -= before.nodes - 1;
                    (self.is_cut[child], extents[child]) = (true, after);
                }
            }
            let (mut first, mut run) = (None, Extent::default());
            for &child in children {
                if run.nodes > 0 && !run.beside(extents[child]).fits(room) {
                    self.is_put_off[child] = true;
                    first.get_or_insert(std::mem::take(&mut run));
                }
                run = run.beside(extents[child]);
            }
            let Extent { width, height, nodes } = first.unwrap_or(run);
            extents[node] = Extent {
                width: width.max(alone(node).width),
                height: height + 1,
                nodes: nodes + 1,
            };
        }
        self.is_cut.contains(&true) || self.is_put_off.contains(&true)
    }

    /// The part that has a node's children from one of them on. Those that it names join the queue.
    fn brackets(&self, (root, first): (usize, usize), queue: &mut Vec<(usize, usize)>) -> String {
        let mut tex = format!("  [{}", self.node(root, None));
        let mut open = vec![(root, first)];
        while let Some((node, next)) = open.pop() {
            let indent = "  ".repeat(open.len() + 2);
            let Some(&child) = self.children[node].get(next) else {
                tex.push(']');
                continue;
            };
            if self.is_put_off[child] && (node, next) != (root, first) {
                queue.push((node, next));
                tex += &format!(
                    "\n{indent}[{{\\ldots\\\\\\textrm{{\\itshape more in part {}}}}}]]",
                    queue.len()
                );
                continue;
            }
            open.push((node, next + 1));
            if self.is_cut[child] {
                queue.push((child, 0));
                tex += &format!("\n{indent}[{}]", self.node(child, Some(queue.len())));
            } else {
                tex += &format!("\n{indent}[{}", self.node(child, None));
                open.push((child, 0));
            }
        }
        tex + "\n"
    }

    fn node(&self, index: usize, part: Option<usize>) -> String {
        let Some(node) = self.nodes.get(index) else { return ", phantom".to_owned() };
        let small = |text: &str| format!("{{\\scriptsize {}}}", typewriter(text));
        let lines = (node.field.iter().map(|field| small(&format!("{field}:"))))
            .chain([typewriter(&node.title)])
            .chain(remarks(node).map(|remark| small(&remark)))
            .chain(part.map(|part| format!("\\textrm{{\\itshape see part {part}}}")));
        let options = match (node.mark, node.shape) {
            (Mark::Inserted, _) => ", draw, dashed, edge=dashed",
            (Mark::Skipped | Mark::Unread, _) => ", draw, dotted, edge=dotted",
            _ if node.is_found => ", draw, very thick",
            (_, Shape::Token(_)) => ", draw",
            _ => "",
        };
        format!("{{{}}}{options}", Vec::from_iter(lines).join("\\\\"))
    }
}
