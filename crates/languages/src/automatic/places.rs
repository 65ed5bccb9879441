use base::Span;
use peg::grammar::{Expr, ExprKind, Grammar};
use rustc_hash::FxHashSet;

/// What the grammar says about the place that matched a node. Places are known by their spans.
#[derive(Default)]
pub struct Places {
    /// Under `?`, `*` or `+`.
    pub repeated: FxHashSet<Span>,
    /// A whole alternative, or optional on its own, so that matching it tells something.
    pub telling: FxHashSet<Span>,
    /// Brackets round a repetition. They make a list, even of one item.
    pub list_openers: FxHashSet<Span>,
    /// The names of the rules that call themselves.
    pub recursive: FxHashSet<Span>,
}

impl Places {
    pub fn new(grammar: &Grammar) -> Places {
        let mut places = Places::default();
        for (id, rule) in grammar.ids().zip(&grammar.rules) {
            places
                .recursive
                .extend(rule.body.calls().any(|callee| callee == id).then_some(rule.name_span));
            for expr in rule.body.descendants() {
                let is_repetition = |expr: &Expr| matches!(expr.kind, ExprKind::Repeat(..));
                let is_list = |expr: &Expr| {
                    is_repetition(expr)
                        || matches!(expr.kind, ExprKind::Call(callee) if is_repetition(&grammar[callee].body))
                };
                places.list_openers.extend(
                    expr.steps()
                        .windows(2)
                        .filter(|pair| is_list(&pair[1]))
                        .map(|pair| pair[0].span),
                );
                if matches!(expr.kind, ExprKind::Repeat(..) | ExprKind::Choice(_)) {
                    places.telling.extend(expr.parts().iter().map(|part| part.span));
                }
                if matches!(expr.kind, ExprKind::Repeat(..)) {
                    places.repeated.extend(expr.descendants().map(|inner: &Expr| inner.span));
                }
            }
        }
        places
    }
}
