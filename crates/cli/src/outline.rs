//! Trees as indented text.

use base::{NodeId, Tree};
use std::io::{self, Write};

/// Deeper lines give their depth as a number, so that the output grows no faster than the tree.
const MOST_INDENTED: usize = 48;

pub fn write<T>(
    out: &mut impl Write,
    tree: &Tree<T>,
    root: NodeId,
    is_shown: impl Fn(NodeId) -> bool,
    label: impl Fn(NodeId) -> String,
) -> io::Result<()> {
    // For each level down to the current node, whether a sibling is still to come.
    let mut continues: Vec<bool> = Vec::new();
    let mut pending = vec![(root, 0, false)];
    while let Some((node, depth, has_next)) = pending.pop() {
        continues.truncate(depth);
        continues.push(has_next);
        for &more in continues[..depth].iter().skip(1).take(MOST_INDENTED) {
            out.write_all(if more { "│ " } else { "  " }.as_bytes())?;
        }
        match depth {
            0 => {}
            _ if depth > MOST_INDENTED + 1 => write!(out, "[{depth}] ")?,
            _ => out.write_all(if has_next { "├─" } else { "└─" }.as_bytes())?,
        }
        writeln!(out, "{}", label(node))?;

        let first = pending.len();
        pending.extend(
            tree.children(node)
                .filter(|&child| is_shown(child))
                .map(|child| (child, depth + 1, true)),
        );
        pending[first..].reverse();
        if let Some((_, _, has_next)) = pending.get_mut(first) {
            *has_next = false;
        }
    }
    Ok(())
}
