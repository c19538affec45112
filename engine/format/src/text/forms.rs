//! The tags that choose a form of a word, as in Yarn Spinner: `[select value=… a="…"/]`, `[plural …/]` and `[ordinal …/]`.

use std::borrow::Cow;

use super::markup::{Piece, Tag, pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormKind {
    Select,
    Plural,
    Ordinal,
}

impl<'a> Tag<'a> {
    pub(super) fn form_kind(&self) -> Option<FormKind> {
        match self.name {
            "select" => Some(FormKind::Select),
            "plural" => Some(FormKind::Plural),
            "ordinal" => Some(FormKind::Ordinal),
            _ => None,
        }
    }

    pub(super) fn property(&self, key: &str) -> Option<&'a str> {
        let named = |is_it: fn(&str, &str) -> bool| self.properties.iter().find(|property| is_it(property.0, key));
        named(|a, b| a == b).or_else(|| named(str::eq_ignore_ascii_case)).map(|property| property.1)
    }

    /// The form under `key`, or else `other`, or else the bare value. `%` in it stands for the value.
    pub(super) fn form(&self, key: &str) -> String {
        let form = self.property(key).filter(|_| key != "value").or_else(|| self.property("other")).unwrap_or("%");
        let parts = form.split("\\%").map(|part| part.replace('%', self.property("value").unwrap_or_default()));
        parts.collect::<Vec<_>>().join("%").replace("\\\"", "\"")
    }
}

/// `wording` with each such tag replaced by its form. `key` is given the tag's value as it is written.
pub fn with_forms_chosen(wording: &str, key: impl Fn(FormKind, &str) -> String) -> Cow<'_, str> {
    if !wording.contains('[') {
        return wording.into();
    }
    let chosen = |piece: Piece| match &piece {
        Piece::Tag(tag) if let Some((kind, value)) = tag.form_kind().zip(tag.property("value")) => {
            tag.form(&key(kind, value))
        }
        _ => piece.written().to_owned(),
    };
    pieces(wording).map(chosen).collect::<String>().into()
}
