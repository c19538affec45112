//! The plural category of a number, by Unicode's rules for a language.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;
use wayfare_format::text::FormKind;

/// The key of the form that a `select`, `plural` or `ordinal` tag takes for a value.
pub(super) fn form_key(kind: FormKind, value: String, language: &str) -> String {
    match kind {
        FormKind::Select => value,
        FormKind::Plural => category(PluralRuleType::CARDINAL, &value, language).unwrap_or("other").into(),
        FormKind::Ordinal => category(PluralRuleType::ORDINAL, &value, language).unwrap_or("other").into(),
    }
}

fn category(of: PluralRuleType, number: &str, language: &str) -> Option<&'static str> {
    let whole: LanguageIdentifier = language.split('@').next()?.parse().ok()?;
    let bare = LanguageIdentifier::from_parts(whole.language, None, None, &[]);
    let rules = PluralRules::create(whole, of).or_else(|_| PluralRules::create(bare, of)).ok()?;
    Some(match rules.select(number).ok()? {
        PluralCategory::ZERO => "zero",
        PluralCategory::ONE => "one",
        PluralCategory::TWO => "two",
        PluralCategory::FEW => "few",
        PluralCategory::MANY => "many",
        PluralCategory::OTHER => "other",
    })
}
