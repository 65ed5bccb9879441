//! Marks what rests on C code that is not carried out.

use crate::reading::Reading;
use crate::table::flex::Scan;
use base::NodeId;
use languages::Attribute;
use protocol::Reply;

const TOKENS: &str = "Not certain: the lexer's C code decides some tokens";
const VALUES: &str =
    "Not certain: a node marked `?` is undefined, or depends on C that is not carried out";

/// What goes over each tree of a reading. A fold may hide the nodes that are marked.
pub struct Doubts {
    parse_tree: Option<&'static str>,
    ast: Option<&'static str>,
}

impl Doubts {
    pub fn of(reading: &Reading, scan: Option<Scan>) -> Doubts {
        let parse_tree =
            scan.filter(|it| it.lexemes.iter().any(|it| !it.is_certain)).and(Some(TOKENS));
        // Each doubt has a warning, so most trees need not be searched.
        let ast = reading.ast.as_ref().filter(|ast| !ast.diagnostics.is_empty());
        let is_doubted = ast.zip(reading.syntax()).is_some_and(|(ast, syntax)| {
            let mark = ("certain", Attribute::Bool(false));
            ast.tree
                .subtree(NodeId::ROOT)
                .any(|it| ast.describe(it, syntax).attributes.contains(&mark))
        });
        Doubts { parse_tree, ast: parse_tree.or(is_doubted.then_some(VALUES)) }
    }

    pub fn mark(&self, scan: Option<Scan>, views: &mut Reply) {
        for (view, doubt) in [(&mut views.parse_tree, self.parse_tree), (&mut views.ast, self.ast)]
        {
            if let Some((view, doubt)) = view.as_mut().zip(doubt) {
                let earlier = view.repaired.take().map(|it| it + ". ").unwrap_or_default();
                view.repaired = Some(earlier + doubt);
            }
        }
        for chip in views.tokens.iter_mut().flat_map(|view| &mut view.chips) {
            let lexeme = scan.and_then(|scan| scan.lexeme(chip.span));
            chip.kind.extend(lexeme.filter(|it| !it.is_certain).and(Some(" ?")));
        }
    }
}
