//! Why a game would not do what it was asked.

/// Why something could not be done. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }

    pub(crate) fn unknown(what: &str, id: &str) -> Self {
        Self(format!("unknown {what}: \"{id}\""))
    }

    pub(crate) fn unless(allowed: bool, why: &str) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(Self::new(why)) }
    }
}
