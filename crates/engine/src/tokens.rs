//! One page of the token stream.

use crate::focus::Focus;
use crate::marks;
use crate::reading::Reading;
use crate::tree::label;
use base::syntax::{Category, Mark, Token};
use protocol::{TokenChip, TokensRequest, TokensView};

const TEXT_CHARS: usize = 24;

pub fn view(reading: &Reading, focus: &Focus<'_>, wanted: TokensRequest) -> TokensView {
    let listed =
        || reading.tokens().iter().filter(|token| wanted.with_trivia || !reading.is_trivia(token));
    let total =
        if wanted.with_trivia { reading.tokens().len() as u32 } else { reading.view.token_count };
    let last = total.saturating_sub(1);
    let index_at = |offset: u32| listed().take_while(|it| it.span.end <= offset).count() as u32;
    let selected = focus.selected.source.map(|span| index_at(span.start).min(last));
    let size = wanted.page_size.max(1);
    let page = wanted.page.or(selected.map(|index| index / size)).unwrap_or(0).min(last / size);
    let earlier = page * size;
    let tokens: Vec<&Token> = listed().skip(earlier as usize).take(size as usize).collect();
    let window = tokens.iter().map(|token| token.span).reduce(|all, span| all.join(span));
    let lit = marks::lit_in_source(reading, &focus.lit, window.unwrap_or_default());
    let chip = |token: &&Token| {
        let symbol = reading.symbol(token);
        let mark =
            reading.node_of(token).zip(reading.parse()).map(|(it, parse)| parse.tree[it].mark);
        TokenChip {
            kind: symbol.name.clone(),
            text: label::token_text(token.span.of(&reading.source), TEXT_CHARS),
            span: token.span,
            position: reading.position(token.span.start),
            category: symbol.category().unwrap_or(Category::Unknown),
            is_skipped: matches!(mark, Some(Mark::Skipped | Mark::Unread)),
            is_lit: lit.iter().any(|it| it.start < token.span.end && token.span.start < it.end),
        }
    };
    let count = tokens.len() as u32;
    TokensView {
        chips: tokens.iter().map(chip).collect(),
        page,
        earlier,
        later: total - earlier - count,
        selected: selected.and_then(|index| index.checked_sub(earlier)).filter(|&it| it < count),
    }
}
