//! What every platform wants to know of a game.

use wayfare_compiler::locale::scratch;
use wayfare_engine::Bundle;
use wayfare_player::default_app_id;

use super::icon::Icon;
use super::{ExportError, Result};

/// The largest `versionCode` that Google Play takes.
const LARGEST_BUILD: u64 = 2_100_000_000;

pub struct App {
    pub(super) bundle: Bundle,
    /// One line of any text.
    pub(super) title: String,
    /// For file names: lower-case letters, digits, `-` and `_`.
    pub(super) slug: String,
    /// One line of any text.
    pub(super) version: String,
    /// The first three numbers in `version`.
    pub(super) numbers: [u16; 3],
    pub(super) build: u32,
    pub(super) icon: Icon,
    /// Words of letters, digits, `-` and `_`, joined by dots.
    pub(super) id: String,
    /// What the author should mend before a release.
    pub warnings: Vec<String>,
}

impl App {
    /// Without `build`, the build number comes from the version: 1.2.3 is 1002003.
    pub fn of(bundle: Bundle, build: Option<u32>) -> Result<Self> {
        let presentation = &bundle.story().presentation;
        let mut warnings = Vec::new();
        let slug = slug(bundle.id());
        let app_id = match &presentation.app_id {
            Some(id) => checked_app_id(id)?,
            None => {
                let id = default_app_id(bundle.id());
                warnings.push(format!("game.json5 has no appId, so the app is {id}; a store never lets it change"));
                id
            }
        };
        if presentation.icon.is_none() {
            warnings.push("game.json5 has no icon, so one is made from the game's other art".into());
        }
        let takes = bundle.media().sounds.iter().filter(|sound| scratch::is_take(&sound.id)).count();
        if takes > 0 {
            warnings.push(format!("the game ships with scratch takes, {takes} in all: record their lines, or delete audio/voices/*/scratch"));
        }
        let version = one_line(presentation.version.as_deref().unwrap_or_default()).unwrap_or("1.0.0".into());
        let numbers = numbers(&version);
        let from_version = numbers.iter().fold(0, |code, &number| code * 1000 + u64::from(number));
        let fits = numbers[1..].iter().all(|&number| number < 1000) && from_version <= LARGEST_BUILD;
        if build.is_none() && !fits {
            warnings.push(format!("version {version} is too large to order builds by: pass --build-number"));
        }
        let build = build.unwrap_or(from_version.clamp(1, LARGEST_BUILD) as u32);
        let title = one_line(bundle.title()).unwrap_or(slug.clone());
        Ok(Self { icon: Icon::of(&bundle)?, bundle, title, slug, version, numbers, build, id: app_id, warnings })
    }

    /// Android allows `_` and not `-`.
    pub(super) fn android_id(&self) -> String {
        self.id.replace('-', "_")
    }

    /// Apple allows `-` and not `_`.
    pub(super) fn apple_id(&self) -> String {
        self.id.replace('_', "-")
    }

    /// Apple takes only numbers.
    pub(super) fn apple_version(&self) -> String {
        self.numbers.map(|number| number.to_string()).join(".")
    }
}

/// XML cannot hold most control characters, even escaped.
fn one_line(text: &str) -> Option<String> {
    let apart = |c: char| c.is_control() || matches!(c, ' ' | '\u{fffe}' | '\u{ffff}');
    Some(text.split(apart).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
}

fn slug(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    wayfare_player::storage::safe_name(if slug.is_empty() { "game" } else { &slug })
}

fn checked_app_id(id: &str) -> Result<String> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
    };
    if id.contains('.') && id.split('.').all(is_word) && id.len() <= 150 {
        return Ok(id.into());
    }
    Err(ExportError(format!(
        "the appId {id:?} in game.json5 is not one that phones accept: write two or more words joined by dots, such as \
         com.example.mygame, each of letters, digits, _ and -, and beginning with a letter"
    )))
}

/// `v1.2-beta.3` is 1, 2, 0.
fn numbers(version: &str) -> [u16; 3] {
    let from_first_digit = version.trim_start_matches(|c: char| !c.is_ascii_digit());
    let dotted = from_first_digit.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
    let mut parts = dotted.split('.').filter(|part| !part.is_empty()).map(|part| part.parse().unwrap_or(u16::MAX));
    [(); 3].map(|()| parts.next().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_gives_its_leading_numbers() {
        let versions = ["1.2.3", "v1.2-beta.3", "2", "demo", "1.2.3.4", "99999999999.1"];
        assert_eq!(versions.map(numbers), [[1, 2, 3], [1, 2, 0], [2, 0, 0], [0, 0, 0], [1, 2, 3], [u16::MAX, 1, 0]]);
    }

    #[test]
    fn any_game_id_gives_a_file_name_and_an_app_id() {
        for id in ["moth", "The Moth!", "../..", "2048", "蛾", "con", "", "_", "-x", &"x".repeat(500)] {
            assert!(checked_app_id(&default_app_id(id)).is_ok(), "{id}");
            assert!(slug(id).chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)), "{id}");
        }
        assert_eq!(["The Moth!", "../.."].map(slug), ["the-moth", "game"]);
    }
}
