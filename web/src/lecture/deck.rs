//! The prepared documents: a lesson's steps, a topic of the gallery, or one of the lecturer's own.

use super::Panes;
use crate::layout::OTHER_VIEWS;
use crate::link;
use crate::model::Model;
use base::words::{list, quoted};
use gallery::Example;
use lesson::{Fault, Lesson, Name, Setup};
use protocol::Topic;
use sharing::{Snapshot, View};

pub struct Deck {
    /// At least one.
    pub scenes: Vec<Scene>,
    /// With what a link says after `lesson=`, unless it is too long for one.
    pub lesson: Option<(Lesson, Option<String>)>,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub title: String,
    pub snapshot: Snapshot,
    pub example: Option<&'static Example>,
    pub panes: Option<Panes>,
    pub covered: Panes,
}

pub fn is_lesson_file(name: &str) -> bool {
    let is_markdown = |part: &str| ["md", "markdown"].contains(&&*part.to_ascii_lowercase());
    name.split('.').skip(1).any(is_markdown)
}

impl Deck {
    /// Takes what follows `lesson=`: a name, or a lesson's packed text.
    pub fn from_link(value: &str) -> Result<Deck, String> {
        if let Some((name, text)) = lesson::BUILT_IN.iter().find(|it| it.0 == value) {
            return Deck::read(text, Some((*name).to_owned()));
        }
        if value.starts_with(|first: char| first.is_ascii_digit()) {
            return Deck::from_file(&sharing::link::read_text(value)?);
        }
        let known = list(&lesson::BUILT_IN.map(|it| quoted(it.0)), "and");
        Err(format!("This link asks for the lesson {}. There are {known}.", quoted(value)))
    }

    pub fn from_file(text: &str) -> Result<Deck, String> {
        Deck::read(text, sharing::link::pack(text))
    }

    fn read(text: &str, key: Option<String>) -> Result<Deck, String> {
        let read = || {
            let lesson = lesson::read(text)?;
            let scenes = lesson.steps.iter().map(|step| Scene::of_step(&step.title, &step.setup));
            Ok(Deck { scenes: scenes.collect::<Result<_, _>>()?, lesson: Some((lesson, key)) })
        };
        read().map_err(|fault: Fault| fault.to_string())
    }

    /// The open document, in the place of its example among those of that topic; and that place.
    pub fn around(model: &Model) -> (Deck, usize) {
        let is_own = |example: &Example| model.example.is_some_and(|own| own.name == example.name);
        let topic = gallery::topics().find(|topic| topic.iter().any(is_own)).unwrap_or_default();
        let index = topic.iter().position(is_own).unwrap_or_default();
        let mut scenes = Vec::from_iter(topic.iter().map(Scene::of_example));
        if scenes.is_empty() {
            scenes.push(Scene { title: "Your document".to_owned(), ..Scene::default() });
        }
        scenes[index].snapshot = model.snapshot();
        (Deck { scenes, lesson: None }, index)
    }

    /// Empty if it is too long for a link.
    pub fn address(&self, index: usize) -> String {
        match &self.lesson {
            Some((_, Some(key))) => format!("lesson={key}&step={}", index + 1),
            _ => self.scenes[index].address(),
        }
    }
}

impl Scene {
    fn of_example(example: &'static Example) -> Scene {
        let stages = Vec::from_iter((!example.stage.is_empty()).then(|| example.stage.to_owned()));
        let view = View { stages, ..View::default() };
        Scene {
            title: example.title.to_owned(),
            snapshot: Snapshot { document: example.document(), view },
            example: Some(example),
            ..Scene::default()
        }
    }

    fn of_step(title: &str, setup: &Setup) -> Result<Scene, Fault> {
        let is_regular = setup.document.is_regular();
        let known = match is_regular {
            true => {
                Vec::from_iter(link::TOPICS.iter().filter(|it| it.1 != Topic::Tree).map(|it| it.0))
            }
            false => Vec::from_iter(OTHER_VIEWS.iter().map(|view| view.name)),
        };
        let is_view = |name: &&Name| known.contains(&name.text.as_str());
        if let Some(name) = setup.view.as_ref().filter(|name| !is_view(name)) {
            return Err(Fault::unknown("view", name, &known));
        }
        // To name a view among the panes is to ask for it.
        let listed = setup.panes.iter().filter(|it| it.text != "language").rfind(is_view);
        let view = setup.view.as_ref().or(listed).or(setup.panes.iter().rfind(is_view));
        let view = view.map(|name| name.text.as_str());
        let panes = Panes::named(&setup.panes, view, is_regular)?;
        let stepper = match view {
            // These have no stepper but the test string's.
            None | Some("automaton" | "code") if is_regular => "run",
            _ => view.unwrap_or("table"),
        };
        let covered = Panes::named(&setup.covered, view, is_regular)?;
        let view = View {
            stages: Vec::from_iter(view.map(str::to_owned)),
            selection: setup.selection.map(|span| (span.start, span.end)),
            step: setup.step.map(|step| (stepper.to_owned(), step)),
            ..View::default()
        };
        Ok(Scene {
            title: title.to_owned(),
            snapshot: Snapshot { document: setup.document.clone(), view },
            example: None,
            panes: (!panes.is_empty()).then_some(panes),
            covered,
        })
    }

    /// Of its document alone.
    pub fn address(&self) -> String {
        let Snapshot { document, view } = &self.snapshot;
        let stage = view.stages.last().map_or("", String::as_str);
        match self.example.filter(|example| example.document() == *document) {
            Some(example) if example.stage == stage => format!("example={}", example.name),
            _ => sharing::link::write(&self.snapshot).unwrap_or_default(),
        }
    }
}
