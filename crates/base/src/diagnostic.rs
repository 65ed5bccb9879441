use crate::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
    /// The job is past a stated limit, so there is no verdict on the text.
    Limit,
}

/// A message about a place in a text. In `message` and `hint`, backquotes enclose literal text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    pub fix: Option<Box<Fix>>,
}

/// An edit that settles a diagnostic: `text` replaces `span`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            span,
            message: message.into(),
            hint: None,
            fix: None,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    pub fn limit(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Limit, ..Diagnostic::error(span, message) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    pub fn with_fix(
        self,
        label: impl Into<String>,
        span: Span,
        text: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            fix: Some(Box::new(Fix { label: label.into(), span, text: text.into() })),
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
