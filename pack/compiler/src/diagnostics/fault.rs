//! What can be wrong with a file, as a plain value for the packer to report.

use wayfare_format::TextId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// Named but absent.
    Missing,
    /// A path or link that leaves the game's folder.
    Outside,
    /// The system would not hand it over.
    Unreadable,
    /// Text that is neither UTF-8 nor marked UTF-16.
    Encoding,
    /// Past a stated limit.
    Limit,
    /// Not the picture, sound, font or PO file that its name promises; or one of two files with one id.
    Damaged,
    /// A warning: a translation that is not used, or has lost a placeholder.
    Translation,
    /// A warning: a character that no font can draw.
    MissingGlyph,
    /// A warning: a file, or a part of one, that the game goes without.
    NotRead,
    /// A warning: a placeholder of the source that will not show as it was meant to.
    Placeholder,
    /// A warning: a tag of a translation that will not do what it was meant to.
    Markup,
    /// A warning: a recording that is stale or misnamed, or that no line plays.
    Recording,
}

/// Where to point the author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// At whatever named the file.
    Mention,
    /// A file by its label, and a line from 1.
    Line(String, u32),
    /// Where this text is written.
    Text(TextId),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub hint: Option<String>,
    pub place: Place,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, place: Place::Mention }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn is_warning(&self) -> bool {
        matches!(
            self.kind,
            FaultKind::Translation
                | FaultKind::MissingGlyph
                | FaultKind::NotRead
                | FaultKind::Placeholder
                | FaultKind::Markup
                | FaultKind::Recording
        )
    }
}
