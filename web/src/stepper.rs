//! Goes back and forward through numbered steps, of which step 0 is the start.

use crate::ui::{Relay, aria};
use base::words::number;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct StepperProps {
    pub step: u32,
    pub last: u32,
    pub on_step: Callback<u32>,
    /// What is being stepped through.
    #[prop_or_default]
    pub children: Html,
    /// Between the two buttons.
    #[prop_or_default]
    pub middle: Html,
}

#[component]
pub fn Stepper(
    &StepperProps { step, last, ref on_step, ref children, ref middle }: &StepperProps,
) -> Html {
    let (back, forward) = (step.saturating_sub(1), last.min(step + 1));
    let onkeydown = on_step.relay(move |event: KeyboardEvent| {
        let wanted = match event.key().as_str() {
            "ArrowLeft" => back,
            "ArrowRight" => forward,
            "Home" => 0,
            "End" => last,
            _ => return None,
        };
        event.prevent_default();
        Some(wanted)
    });
    // A button that was really disabled at the end would lose the keyboard's focus.
    let button = |name: &'static str, class: &'static str, to: u32| {
        let onclick = on_step.reform(move |_| to);
        html! { <button {class} aria-label={name} title={name} aria-disabled={aria(to == step)} {onclick} /> }
    };
    html! {
        <div class="stepper" role="group" aria-label="Stepper" {onkeydown}>
            {children.clone()}
            <div class="step-buttons">
                {button("Step back", "back", back)}
                {middle.clone()}
                {button("Step forward", "forward", forward)}
            </div>
            <span class="step-count">
                {format!("step {} of {}", number(step as usize), number(last as usize))}
            </span>
        </div>
    }
}
