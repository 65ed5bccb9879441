//! A tree as an indented list.

use super::items::{Items, Look, token_kind};
use crate::model::Action;
use crate::ui::{scroll_to, use_dispatch};
use protocol::{DrawnNode, Fold, Shape};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct OutlineProps {
    pub items: Items,
}

#[component]
pub fn Outline(OutlineProps { items }: &OutlineProps) -> Html {
    let (dispatch, list) = (use_dispatch(), use_node_ref());
    use_effect_with(items.current.map(|index| (index, items.view.nodes[index].key)), {
        let list = list.clone();
        move |_| scroll_to(&list, "[aria-selected=true] .title")
    });
    html! {
        <div
            ref={list}
            class="outline"
            role="tree"
            tabindex="0"
            aria-label={format!("{} outline", items.name)}
            aria-activedescendant={items.current.map(|index| items.id(index))}
            onclick={items.on_click(&dispatch)}
            onkeydown={items.on_key(&dispatch)}
            onmousemove={items.on_hover(&dispatch)}
            onmouseleave={dispatch.reform(|_| Action::Hover(None))}
        >
            {items.render("div", |_, node, level| row(node, level))}
        </div>
    }
}

fn row(node: &DrawnNode, level: usize) -> Look {
    let handle = match node.fold {
        Fold::Leaf => "",
        Fold::Open => "▾",
        Fold::Closed => "▸",
    };
    let position = (node.shape != Shape::Gap).then(|| node.position.to_string());
    let note = node.note.as_deref().unwrap_or_default();
    let position = position.filter(|position| !note.ends_with(position));
    let details = [token_kind(node), node.note.as_deref(), position.as_deref()];
    let content = html! {
        <>
            <span class="handle">{handle}</span>
            if let Some(field) = &node.field {
                <span class="field">{field}{": "}</span>
            }
            <span class="title">{&node.title}</span>
            <span class="note">{" "}{details.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</span>
        </>
    };
    Look { transform: None, style: Some(format!("--level:{level}")), content }
}
