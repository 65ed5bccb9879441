//! The stepper, with a button that plays it and a slider that scrubs it.

use crate::model::{Action, BoardAction};
use crate::stepper::Stepper;
use crate::ui::{Relay, aria, use_dispatch};
use gloo_timers::callback::Timeout;
use protocol::{Steps, Topic};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Long enough to take in a step's sentence at a glance.
const STEP_MS: u32 = 1_400;

#[derive(PartialEq, Properties)]
pub struct PlayerProps {
    pub topic: Topic,
    pub steps: Steps,
    /// Quick clicks build on one another, even before the engine has answered the first.
    pub chosen: Option<u32>,
}

#[component]
pub fn Player(&PlayerProps { topic, steps: Steps { step, last }, chosen }: &PlayerProps) -> Html {
    let step = chosen.unwrap_or(step).min(last);
    let go = use_dispatch().reform(move |step| Action::Board(BoardAction::Step(topic, step)));
    // It plays for as long as it is at the step that it went to: any other move stops it.
    let played = use_state_eq(|| None::<(Topic, u32)>);
    let is_playing = step < last && chosen.is_some_and(|step| *played == Some((topic, step)));
    let play = Callback::from({
        let (go, played) = (go.clone(), played.setter());
        move |step| {
            played.set(Some((topic, step)));
            go.emit(step);
        }
    });
    use_effect_with(is_playing.then_some(step), {
        let play = play.clone();
        move |&step| {
            let timer = step.map(|step| Timeout::new(STEP_MS, move || play.emit(step + 1)));
            move || drop(timer)
        }
    });
    let on_step = Callback::from({
        let played = played.setter();
        move |step| {
            played.set(None);
            go.emit(step);
        }
    });
    let onclick = match is_playing {
        true => on_step.reform(move |_| step),
        false => play.reform(move |_| if step == last { 0 } else { step }),
    };
    let oninput = on_step.relay(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value().parse().ok()
    });
    let name = if is_playing { "Pause" } else { "Play" };
    let middle = html! { <button class="play" aria-label={name} title={name} data-playing={aria(is_playing)} {onclick} /> };
    html! {
        <Stepper {step} {last} {on_step} {middle}>
            <Slider {step} {last} {oninput} />
        </Stepper>
    }
}

#[derive(PartialEq, Properties)]
struct SliderProps {
    step: u32,
    last: u32,
    oninput: Callback<InputEvent>,
}

#[component]
fn Slider(&SliderProps { step, last, ref oninput }: &SliderProps) -> Html {
    let slider = use_node_ref();
    // Yew sets a value before the new `max`, and the browser would cut it down to the old one.
    use_effect({
        let slider = slider.clone();
        move || {
            slider.cast::<HtmlInputElement>().iter().for_each(|it| it.set_value(&step.to_string()))
        }
    });
    html! { <input ref={slider} type="range" aria-label="Step" max={last.to_string()} {oninput} /> }
}
