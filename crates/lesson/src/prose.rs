//! The little of Markdown that a lesson shows. Nothing in it can run, or fetch anything.

use pulldown_cmark::{Event, Tag};

/// Each `Open` has its `Close`.
pub type Prose = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Open(Element),
    Close,
    Text(String),
    Code(String),
    LineBreak,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    Paragraph,
    Heading,
    Quotation,
    Listing,
    /// With its first number, if it is numbered.
    List(Option<u64>),
    Item,
    Table,
    HeadRow,
    Row,
    Cell,
    Emphasis,
    Strong,
    /// To `http://…`, `https://…` or `#…`.
    Link(String),
    /// Just the text inside: a picture's description, or a link to anywhere else.
    Plain,
}

pub fn piece(event: Event) -> Option<Piece> {
    Some(match event {
        Event::Start(tag) => Piece::Open(element(tag)),
        Event::End(_) => Piece::Close,
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
            Piece::Text(text.into_string())
        }
        Event::Code(text) => Piece::Code(text.into_string()),
        Event::SoftBreak => Piece::Text(" ".to_owned()),
        Event::HardBreak => Piece::LineBreak,
        _ => return None,
    })
}

fn element(tag: Tag) -> Element {
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => Element::Paragraph,
        Tag::Heading { .. } => Element::Heading,
        Tag::BlockQuote(_) => Element::Quotation,
        Tag::CodeBlock(_) => Element::Listing,
        Tag::List(first) => Element::List(first),
        Tag::Item => Element::Item,
        Tag::Table(_) => Element::Table,
        Tag::TableHead => Element::HeadRow,
        Tag::TableRow => Element::Row,
        Tag::TableCell => Element::Cell,
        Tag::Emphasis => Element::Emphasis,
        Tag::Strong => Element::Strong,
        Tag::Link { dest_url: to, .. }
            if ["https://", "http://", "#"].iter().any(|start| to.starts_with(start)) =>
        {
            Element::Link(to.into_string())
        }
        _ => Element::Plain,
    }
}

/// Its words alone.
pub fn text(prose: &[Piece]) -> String {
    let words = prose.iter().map(|piece| match piece {
        Piece::Text(text) | Piece::Code(text) => text.as_str(),
        _ => "",
    });
    words.collect()
}
