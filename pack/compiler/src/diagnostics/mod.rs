//! An author's mistakes: each has a place, a fact and, where it helps, a next step.

mod code;
mod fault;
mod mentions;
mod report;

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
pub use code::Code;
pub use fault::{Fault, FaultKind, Place};
pub(crate) use mentions::Mentions;
pub use mentions::{Mention, PROBE, Role, VISITS, kind};
pub use report::{Finding, Report, Span, nearest};

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// No bundle is made.
    Error,
    /// The bundle is made all the same.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// One finding about a game. `Display` gives it on one line, and [`Self::render`] with its source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// Relative to the game's folder, with `/` between its parts.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The source line, or the part of a long one around the place, and the bytes of it that are at fault.
    excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    /// The message, the source line with a caret under the fault, and the hint; with `color`, in ANSI styles.
    pub fn render(&self, color: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let place = Origin::path(&self.file).line(self.line as usize).char_column(self.column as usize);
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.name()));
        group = match &self.excerpt {
            Some((text, marked)) => {
                let snippet = Snippet::source(text).line_start(self.line as usize);
                let snippet = snippet.annotation(AnnotationKind::Primary.span(marked.clone()));
                // A snippet works out its own column, which is wrong for a part of a line.
                if text[..marked.start].chars().count() + 1 == self.column as usize {
                    group.element(snippet.path(&self.file))
                } else {
                    group.element(place).element(snippet)
                }
            }
            None if self.line > 1 => group.element(place),
            None => group.element(Origin::path(&self.file)),
        };
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(annotate_snippets::normalize_untrusted_str(hint)));
        }
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    /// The source that is at fault, as far as it is on the first line.
    #[doc(hidden)]
    pub fn marked(&self) -> &str {
        self.excerpt.as_ref().map_or("", |(text, marked)| &text[marked.clone()])
    }

    /// The line that `wayfare check --json` prints.
    pub fn to_json(&self) -> String {
        let mut line = serde_json::json!({
            "severity": self.severity.to_string(),
            "code": self.code.name(),
            "message": self.message,
            "file": self.file,
            "line": self.line,
            "column": self.column,
        });
        if let Some(hint) = &self.hint {
            line["suggestion"] = hint.as_str().into();
        }
        line.to_string()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, severity, code, message, .. } = self;
        write!(f, "{file}:{line}:{column}: {severity}[{code}]: {message}")?;
        match &self.hint {
            Some(hint) => write!(f, " ({hint})"),
            None => Ok(()),
        }
    }
}
