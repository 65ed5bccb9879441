//! Ties the model to the browser: the worker, the storage and the address bar.

use crate::engine::{Engine, EngineEvent};
use crate::header::Header;
use crate::library::{Library, Saved};
use crate::link::Link;
use crate::model::{Action, Model};
use crate::notice::Notice;
use crate::ui::{Dispatch, Shared, document, window};
use crate::{theme, workspace};
use gallery::{EXAMPLES, Example};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlElement, MediaQueryList};
use yew::prelude::*;

/// A document is saved with each edit. One with a larger source waits for a pause in the typing.
const SAVE_AT_ONCE_BYTES: usize = 20_000;
const SAVE_DELAY_MS: u32 = 250;
/// An answer that takes longer is shown to be on its way.
const SLOW_MS: u32 = 300;
/// Where the panes become tabs.
const NARROW: &str = "(max-width: 799px)";

/// What the person asks of the page as a whole.
#[derive(Clone)]
pub enum Command {
    OpenLink(String),
    /// Opens a link, ready to be typed in.
    Start(&'static str),
    OpenSaved(String),
    Remove(String),
    Restore(Box<Saved>),
    TryAgain,
    Reload,
    Dismiss,
}

pub enum Message {
    Act(Action),
    Command(Command),
    Engine(EngineEvent),
    AddressChanged,
    Save,
    Leaving,
    Slow,
}

pub struct App {
    model: Model,
    engine: Engine,
    library: Shared<RefCell<Library>>,
    notice: Option<Notice>,
    /// Runs while there are edits to save.
    save_timer: Option<Timeout>,
    is_saving_broken: bool,
    /// Set while an answer is awaited.
    slow_timer: Option<Timeout>,
    is_slow: bool,
    dispatch: Dispatch,
    on_command: Callback<Command>,
    _narrow: Option<MediaQueryList>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let scope = context.link();
        let engine = Engine::new(scope.callback(Message::Engine));
        let on = |target: &web_sys::EventTarget, event, message: fn() -> Message| {
            let scope = scope.clone();
            EventListener::new(target, event, move |_| scope.send_message(message()))
        };
        let mut listeners = vec![
            on(&window(), "hashchange", || Message::AddressChanged),
            on(&window(), "beforeunload", || Message::Save),
            on(&window(), "pagehide", || Message::Leaving),
            on(&document(), "visibilitychange", || Message::Save),
        ];
        let narrow = window().match_media(NARROW).ok().flatten();
        let set_narrow = || Message::Act(Action::SetNarrow(is_narrow()));
        listeners.extend(narrow.as_ref().map(|query| on(query, "change", set_narrow)));

        let link = Link::parse(&fragment());
        let mut app = App {
            model: Model::default(),
            engine,
            library: Shared::default(),
            notice: None,
            save_timer: None,
            is_saving_broken: false,
            slow_timer: None,
            is_slow: false,
            dispatch: Dispatch(scope.callback(Message::Act)),
            on_command: scope.callback(Message::Command),
            _narrow: narrow,
            _listeners: listeners,
        };
        app.model.layout.is_narrow = is_narrow();
        app.model.layout.is_embedded = link.is_embedded;
        // A widget on someone's course page leaves the visitor's own documents alone.
        if !link.is_embedded {
            app.library.replace(Library::in_browser());
            theme::restore();
        }
        let needs_document = link.opens.is_none();
        app.follow(link);
        if needs_document {
            app.resume();
        }
        app.engine.ask(&app.model);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(Action::Hover(target)) => {
                self.model.apply(Action::Hover(target));
                self.engine.ask(&self.model);
                // Nothing on the page changes until the engine has answered.
                return false;
            }
            Message::Act(action) => {
                let before = self.model.revision;
                self.model.apply(action);
                if self.model.revision != before {
                    let scope = context.link().clone();
                    let save = move || scope.send_message(Message::Save);
                    self.save_timer = Some(Timeout::new(SAVE_DELAY_MS, save));
                    self.notice.take_if(|notice| *notice == Notice::DocumentHeld);
                }
            }
            Message::Command(command) => self.obey(command),
            Message::Engine(event) => {
                if matches!(event, EngineEvent::Ready) {
                    self.notice.take_if(|notice| *notice == Notice::NoEngine);
                }
                self.notice = self.engine.handle(event, &mut self.model).or(self.notice.take());
            }
            Message::AddressChanged => self.obey(Command::OpenLink(fragment())),
            Message::Save => self.save(),
            Message::Slow => self.is_slow = true,
            Message::Leaving => {
                self.save();
                self.library.borrow_mut().survived();
            }
        }
        self.engine.ask(&self.model);
        if self.engine.is_working(&self.model) {
            let scope = context.link().clone();
            self.slow_timer.get_or_insert_with(|| {
                Timeout::new(SLOW_MS, move || scope.send_message(Message::Slow))
            });
        } else {
            (self.slow_timer, self.is_slow) = (None, false);
        }
        if self.model.document.source.len() <= SAVE_AT_ONCE_BYTES {
            self.save();
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if !self.engine.is_working(&self.model) {
            self.library.borrow_mut().survived();
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let layout = &self.model.layout;
        let class = classes!(
            "page",
            layout.is_narrow.then_some("is-narrow"),
            layout.is_embedded.then_some("is-embedded"),
        );
        html! {
            <ContextProvider<Dispatch> context={self.dispatch.clone()}>
                <div {class}>
                    if !layout.is_embedded {
                        <Header
                            example={self.model.example}
                            library={self.library.clone()}
                            on_command={self.on_command.clone()}
                        />
                    }
                    {workspace::view(&self.model, self.engine.is_working(&self.model), self.is_slow)}
                    // An `if` keeps its place when empty. A bare `Option` would shift its
                    // siblings, and Yew would then make the editors anew.
                    if let Some(notice) = &self.notice {
                        {notice.view(&self.on_command)}
                    }
                </div>
            </ContextProvider<Dispatch>>
        }
    }
}

impl App {
    fn resume(&mut self) {
        let resumed = self.library.borrow_mut().resume();
        let Some((saved, is_safe)) = resumed else {
            return self.model.open(EXAMPLES[0].document(), Some(&EXAMPLES[0]));
        };
        self.open_saved(saved);
        if !is_safe {
            self.engine.hold(&self.model);
            self.notice = Some(Notice::DocumentHeld);
        }
    }

    fn open_saved(&mut self, saved: Saved) {
        self.library.borrow_mut().switch_to(Some(&saved));
        self.model.open(saved.document, saved.example.as_deref().and_then(Example::named));
    }

    /// What is open is saved first, and what a link opens is saved only once it is edited.
    fn follow(&mut self, link: Link) {
        self.notice = link.fault.map(Notice::BadLink);
        self.save();
        self.model.layout.set_views(link.views);
        if let Some((document, example)) = link.opens {
            self.library.borrow_mut().switch_to(None);
            self.model.open(document, example);
        }
    }

    fn obey(&mut self, command: Command) {
        self.notice = None;
        match command {
            Command::OpenLink(link) => {
                let parsed = Link::parse(&link);
                let changes_mode = parsed.is_embedded != self.model.layout.is_embedded;
                self.follow(parsed);
                set_fragment(&link);
                if changes_mode {
                    self.obey(Command::Reload);
                }
            }
            Command::Start(link) => {
                self.obey(Command::OpenLink(link.to_owned()));
                let source = document().query_selector(".source [role=textbox]").ok().flatten();
                source.and_then(|source| source.unchecked_into::<HtmlElement>().focus().ok());
            }
            Command::OpenSaved(id) => {
                self.save();
                let found = self.library.borrow().find(&id);
                if let Some(saved) = found {
                    self.open_saved(saved);
                    set_fragment("");
                }
            }
            Command::Remove(id) => {
                let removed = self.library.borrow_mut().remove(&id);
                self.notice = removed.map(|saved| Notice::Removed(Box::new(saved)));
            }
            Command::Restore(saved) => {
                self.library.borrow_mut().keep(*saved);
            }
            Command::TryAgain => self.engine.try_again(),
            Command::Reload => {
                self.save();
                window().location().reload().ok();
            }
            Command::Dismiss => {}
        }
    }

    fn save(&mut self) {
        if self.save_timer.take().is_none() || self.model.layout.is_embedded {
            return;
        }
        let example = self.model.example.map(|example| example.name);
        let is_stored = self.library.borrow_mut().save(&self.model.document, example);
        // A reload must bring back the edited document, not the link that it came from.
        if is_stored && !fragment().is_empty() {
            set_fragment("");
        }
        if is_stored {
            self.notice.take_if(|notice| *notice == Notice::NotSaved);
        } else if !self.is_saving_broken {
            self.notice = Some(Notice::NotSaved);
        }
        self.is_saving_broken = !is_stored;
    }
}

fn is_narrow() -> bool {
    window().match_media(NARROW).ok().flatten().is_some_and(|query| query.matches())
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

fn set_fragment(fragment: &str) {
    let location = window().location();
    let address = match fragment {
        "" => location.pathname().unwrap_or_default() + &location.search().unwrap_or_default(),
        _ => format!("#{fragment}"),
    };
    if let Ok(history) = window().history() {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok();
    }
}
