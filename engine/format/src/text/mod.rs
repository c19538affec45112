//! What the compiler, the engine and the player must agree on about texts: placeholders, plurals and language codes.

mod language;
mod placeholders;
mod plural;

pub use language::{HanForms, LanguageTag, closest_language};
pub use placeholders::{Filling, Placeholder, Segment, Subject, fill, placeholders, segments, unclosed};
pub use plural::{Operator, PluralForms, PluralRule, RuleStep};
