//! The messages between a widget and its host page, as `docs/embedding.md` states them.

use crate::examples;
use crate::model::Model;
use base::words::quoted;
use base::{Severity, limits};
use protocol::practice::{Grade, Standing};
use protocol::{Messages, Verdict};
use serde_json::{Map, Value, json};
use sharing::fields::DEFINITIONS;
use sharing::{Snapshot, View};

/// Each message has this key, whose value is the version.
pub const KEY: &str = "parsescope";
pub const VERSION: u32 = 1;

#[derive(Debug, PartialEq)]
pub enum Request {
    Get,
    Set(Box<Snapshot>),
    Follow(String),
}

impl Request {
    /// With the id that its answer is to have. A fault is a sentence or two.
    pub fn read(json: &str, current: &Snapshot) -> (Value, Result<Request, String>) {
        match serde_json::from_str::<Value>(json) {
            Ok(message) => (message["id"].clone(), request(&message, current)),
            Err(error) => (Value::Null, Err(format!("This message cannot be read: {error}."))),
        }
    }
}

fn request(message: &Value, current: &Snapshot) -> Result<Request, String> {
    if message[KEY] != VERSION {
        return Err(format!("This widget knows only messages with `{KEY}: {VERSION}`."));
    }
    match (message["type"].as_str(), &message["document"], &message["link"]) {
        (Some("get"), ..) => Ok(Request::Get),
        (Some("set"), Value::Object(given), Value::Null) => {
            Ok(Request::Set(Box::new(changed(current, given)?)))
        }
        (Some("set"), Value::Null, Value::String(link)) => {
            Ok(Request::Follow(link.split_once('#').map_or(&link[..], |it| it.1).to_owned()))
        }
        (Some("set"), ..) => Err("`set` needs a `document` object or a `link` string.".to_owned()),
        (kind, ..) => Err(format!(
            "There is no message of the type {}. There are `get` and `set`.",
            quoted(kind.unwrap_or_default())
        )),
    }
}

/// The fields that are not given stay, but for those that belong to an earlier text.
fn changed(current: &Snapshot, given: &Map<String, Value>) -> Result<Snapshot, String> {
    let view = View { step: None, selection: None, ..current.view.clone() };
    let mut fields = fields(&Snapshot { document: current.document.clone(), view });
    if DEFINITIONS.iter().any(|&key| given.contains_key(key)) {
        fields.retain(|key, _| key != "start" && !DEFINITIONS.contains(&key.as_str()));
    }
    fields.extend(given.clone());
    let mut new = sharing::fields::read(Value::Object(fields)).and_then(examples::checked)?;
    if new.document.source.len() > limits::SOURCE_BYTES {
        return Err(format!("A source has at most {} MB.", limits::SOURCE_BYTES >> 20));
    }
    if new.document.is_regular() != current.document.is_regular() && !given.contains_key("view") {
        new.view = View::default();
    }
    Ok(new)
}

pub fn fields(snapshot: &Snapshot) -> Map<String, Value> {
    let Value::Object(mut fields) = json!(sharing::fields::of(snapshot)) else { return Map::new() };
    fields.retain(|_, value| !value.is_null());
    // A host should not have to ask whether there is one.
    fields.entry("source").or_insert(json!(""));
    fields
}

/// What the engine made of the document.
pub fn result(model: &Model) -> Option<Value> {
    let (source, grammar) = (model.views.source.as_ref()?, &model.views.grammar);
    // The views of a broken definition are those of an earlier one, and are no result.
    let verdict = match if grammar.is_broken { Verdict::NoGrammar } else { source.verdict } {
        Verdict::Accepted => "accepted",
        Verdict::AcceptedInPart => "accepted-in-part",
        Verdict::Rejected => "rejected",
        Verdict::Scanned => "scanned",
        Verdict::Refused => "no-verdict",
        Verdict::NoGrammar => "bad-definition",
    };
    let mut messages = listed("definition", &grammar.messages);
    if !grammar.is_broken {
        messages.extend(listed("source", &source.messages));
    }
    Some(json!({ "verdict": verdict, "messages": messages, "exercise": model.grade().map(graded) }))
}

fn graded(Grade { standing, message }: &Grade) -> Value {
    let verdict = match standing {
        Standing::Correct => "correct",
        Standing::Unrefuted => "unrefuted",
        Standing::Wrong => "wrong",
        Standing::Incomplete => "incomplete",
        Standing::Unjudged => "unjudged",
    };
    json!({ "verdict": verdict, "text": message })
}

fn listed(part: &str, messages: &Messages) -> Vec<Value> {
    let message = |it: &protocol::Message| {
        let severity = match it.diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Limit => "limit",
        };
        json!({
            "part": part,
            "severity": severity,
            "line": it.position.line,
            "column": it.position.column,
            "text": it.diagnostic.message,
        })
    };
    messages.first.iter().map(message).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use protocol::{Definition, Document};

    fn set(document: Value) -> Result<Snapshot, String> {
        let current = Snapshot {
            document: Document {
                definition: Definition::BuiltIn("expr".to_owned()),
                start: Some("term".to_owned()),
                source: "1".to_owned(),
                ..Document::default()
            },
            view: View { panes: Some(vec!["ast".to_owned()]), ..View::default() },
        };
        let message = json!({ KEY: 1, "type": "set", "document": document });
        match Request::read(&message.to_string(), &current).1? {
            Request::Set(snapshot) => Ok(*snapshot),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn what_is_not_given_stays_unless_it_belongs_to_the_old_definition() {
        let typed = set(json!({ "source": "2" })).unwrap();
        assert_eq!(
            (&typed.document.source[..], typed.document.start.as_deref()),
            ("2", Some("term"))
        );
        let Snapshot { document, view } = set(json!({ "grammar": "S -> 1" })).unwrap();
        assert_eq!((&document.source[..], document.start, view), ("1", None, typed.view));
        assert_eq!(set(json!({ "regex": "a*" })).unwrap().view, View::default());
    }

    #[test]
    fn a_bad_document_is_refused_with_its_fault() {
        let fault = |document| set(document).unwrap_err();
        assert!(fault(json!({ "sorce": "2" })).contains("`sorce`"));
        assert!(fault(json!({ "source": 2 })).contains("expected a string"));
        assert!(fault(json!({ "language": "c" })).contains("`c`"));
        assert!(fault(json!({ "grammar": "", "regex": "" })).contains("just one"));
        assert!(fault(json!("text")).contains("`document` object"));
    }

    #[test]
    fn deep_nesting_is_an_ordinary_fault() {
        assert!(Request::read(&"[".repeat(100_000), &Snapshot::default()).1.is_err());
    }
}
