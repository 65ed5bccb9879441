//! What the app does as a widget.

use super::{App, Command, Message};
use crate::layout::PaneId;
use crate::link::{self, Fields, Link};
use crate::model::Action;
use crate::notice::Notice;
use crate::ui::window;
use crate::widget::{Event, Host, Options, READ_ONLY, Request, Widget, first_view};
use crate::{files, theme};
use protocol::practice::{Form, Task};
use sharing::{Snapshot, View};
use wasm_bindgen::JsValue;
use yew::Context;

impl App {
    /// To be called once the link in the address bar has been followed.
    pub(super) fn become_widget(&mut self, context: &Context<App>, fragment: &str) {
        let fields = Fields::parse(fragment);
        let (options, fault) = Options::parse(&fields);
        self.notice = self.notice.take().or(fault.map(Notice::Told));
        self.model.layout.locks = options.locks;
        theme::apply(options.theme.unwrap_or(theme::SYSTEM));
        let new = || Box::new(Widget::new(context.link().callback(Message::Widget)));
        self.widget.get_or_insert_with(new);
        self.start_widget_here(names_panes(fragment));
    }

    /// The host page may change just the theme, say. The visitor's edits then stay.
    pub(super) fn follow_as_widget(&mut self, context: &Context<App>, fragment: &str) {
        let original = |app: &App| app.widget.as_ref().map(|widget| widget.original.clone());
        let (before, edited) = (original(self), self.model.snapshot());
        self.follow(Link::parse(fragment));
        self.become_widget(context, fragment);
        if original(self) == before {
            self.show(edited);
        }
    }

    /// What is on screen becomes what Reset goes back to.
    fn start_widget_here(&mut self, has_panes: bool) {
        let mut original = self.model.snapshot();
        if !has_panes {
            original.view.panes = Some(vec![first_view(&self.model).to_owned()]);
            original.view.filling = None;
        }
        // The grammar is where that exercise is answered.
        if original.document.task() == Some(Task::Write(Form::Grammar)) {
            let grammar = PaneId::Grammar.name().to_owned();
            original.view.panes.iter_mut().for_each(|panes| panes.push(grammar.clone()));
        }
        self.model.arrange(&original.view);
        if let Some(widget) = &mut *self.widget {
            (widget.original, widget.before_reset, widget.blocked) = (original, None, None);
        }
    }

    /// After an operation or a dropped file, which may be of the other workspace.
    pub(super) fn keep_widget_panes(&mut self) {
        let Some(Widget { original, .. }) = self.widget.as_deref() else { return };
        let view = match original.document.is_regular() == self.model.document.is_regular() {
            true => original.view.clone(),
            false => {
                View { panes: Some(vec![first_view(&self.model).to_owned()]), ..View::default() }
            }
        };
        self.model.arrange(&view);
    }

    pub(super) fn obey_as_widget(&mut self, event: Event) {
        let Some(widget) = &mut *self.widget else { return };
        match event {
            Event::Reset => {
                if self.model.document != widget.original.document {
                    widget.before_reset = Some(self.model.snapshot());
                }
                let original = widget.original.clone();
                (self.notice, widget.blocked) = (None, None);
                self.show(original);
            }
            Event::UndoReset => {
                widget.before_reset.take().into_iter().for_each(|it| self.show(it));
                self.wants_focus = Some(".widget-bar .reset".to_owned());
            }
            Event::OpenFullPage => self.open_full_page(),
            Event::Resized => {}
            Event::Heard(json) => {
                let (id, request) = Request::read(&json, &self.model.snapshot());
                let outcome = request.and_then(|request| self.grant(request));
                Host::answer(id, outcome.map(|()| self.model.snapshot()));
            }
        }
    }

    fn grant(&mut self, request: Request) -> Result<(), String> {
        let has_panes = match request {
            Request::Get => return Ok(()),
            Request::Set(snapshot) => {
                let has_panes = snapshot.view.panes.is_some()
                    || snapshot.document.is_regular() == self.model.document.is_regular();
                self.show(*snapshot);
                has_panes
            }
            Request::Follow(fragment) => {
                let mut link = Link::parse(&fragment);
                if let Some(fault) = link.fault.take() {
                    return Err(fault);
                }
                link.opens.as_ref().ok_or("This link names no document.")?;
                self.follow(link);
                names_panes(&fragment)
            }
        };
        self.notice = None;
        self.start_widget_here(has_panes);
        Ok(())
    }

    fn open_full_page(&mut self) {
        let Snapshot { document, view } = self.model.snapshot();
        let snapshot = Snapshot { document, view: View { panes: None, filling: None, ..view } };
        let Some(address) = sharing::link::write(&snapshot).map(link::address) else {
            let name = format!("document.{}", sharing::file::EXTENSION);
            files::download(&name, &sharing::file::write(&snapshot));
            let words = "This document is too large for a link, so it is offered as a file. \
                         Drop that on the full page.";
            return self.notice = Some(Notice::Told(words.to_owned()));
        };
        let tab = window().open_with_url_and_target(&address, "_blank").ok().flatten();
        match &tab {
            Some(tab) => drop(tab.set_opener(&JsValue::NULL)),
            None => self.wants_focus = Some(".widget-bar input".to_owned()),
        }
        if let Some(widget) = &mut *self.widget {
            widget.blocked = tab.is_none().then_some(address);
        }
    }

    /// Whether the message would change a read-only part by other means than a board's effects.
    /// If so, the person is told.
    pub(super) fn refuses(&mut self, message: &Message) -> bool {
        let locks = self.model.layout.locks;
        let is_refused = match message {
            Message::Act(Action::SetStart(_) | Action::ShowTwin) => locks.definition,
            Message::Command(Command::OpenFiles(given, true))
                if !given.iter().any(|it| files::is_document(&it.0)) =>
            {
                locks.other
            }
            Message::Command(Command::OpenFiles(..)) => locks.hold_any(),
            _ => false,
        };
        if is_refused {
            self.notice = Some(Notice::Told(READ_ONLY.to_owned()));
        }
        is_refused
    }
}

fn names_panes(fragment: &str) -> bool {
    Fields::parse(fragment).get("views").is_some()
        || Link::parse(fragment).view.is_some_and(|view| view.panes.is_some())
}
