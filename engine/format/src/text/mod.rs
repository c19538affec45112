//! What the compiler, the engine and the player must agree on about texts: placeholders, markup, plurals and language codes.

mod forms;
mod language;
mod markup;
mod placeholders;
mod plural;

pub use forms::{FormKind, with_forms_chosen};
pub use language::{HanForms, LanguageTag, closest_language};
pub use markup::{Emphasis, Palette, Piece, RichText, TAGS, Tag, TagKind, hex_color, is_tag_name, pieces};
pub use placeholders::{Filling, Placeholder, Segment, Subject, fill, placeholders, segments, unclosed};
pub use plural::{Operator, PluralForms, PluralRule, RuleStep};
