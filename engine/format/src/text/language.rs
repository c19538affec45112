//! Language codes, as BCP 47 and POSIX spell them: `pt-BR`, `zh_TW.UTF-8`, `sr@latin`.

/// The parts of a code, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LanguageTag {
    pub language: String,
    /// The one that is named, or else the usual one of the language in its region. Empty for a language that is written
    /// from left to right, in one script only.
    pub script: String,
    pub region: String,
}

/// The ways of writing the characters that Chinese, Japanese and Korean share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HanForms {
    Japanese,
    Korean,
    Simplified,
    Taiwan,
    HongKong,
}

impl LanguageTag {
    pub fn parse(code: &str) -> Self {
        let code = code.to_ascii_lowercase();
        let (code, modifier) = code.split_once('@').unwrap_or((&code, ""));
        // A part of one letter begins the extensions, whose parts look like regions.
        let mut parts = code.split('.').next().unwrap_or_default().split(['-', '_']).take_while(|part| part.len() > 1);
        let named = parts.next().unwrap_or_default();
        let language = match named {
            "iw" => "he",
            "in" => "id",
            "ji" => "yi",
            "no" => "nb",
            "tl" => "fil",
            "cmn" => "zh",
            _ => named,
        };
        let (mut script, mut region) = (None, None);
        for part in parts.chain([modifier]) {
            match (part, part.len()) {
                ("chs", _) => script = Some("hans"),
                ("cht", _) => script = Some("hant"),
                ("latin", _) => script = Some("latn"),
                ("cyrillic", _) => script = Some("cyrl"),
                ("euro", _) => {}
                (_, 4) if part.bytes().all(|byte| byte.is_ascii_alphabetic()) => script = script.or(Some(part)),
                (_, 3) if part.bytes().all(|byte| byte.is_ascii_digit()) => region = region.or(Some(part)),
                (_, 2) => region = region.or(Some(part)),
                _ => {}
            }
        }
        let region = region.unwrap_or_default();
        let script = script.unwrap_or_else(|| usual_script(language, region));
        Self { language: language.into(), script: script.into(), region: region.into() }
    }

    pub fn right_to_left(&self) -> bool {
        matches!(&*self.script, "arab" | "aran" | "hebr" | "thaa" | "syrc" | "nkoo" | "adlm" | "rohg")
    }

    pub fn han_forms(&self) -> Option<HanForms> {
        Some(match (&*self.language, &*self.script, &*self.region) {
            ("ja", ..) => HanForms::Japanese,
            ("ko", ..) => HanForms::Korean,
            (_, "hans", _) => HanForms::Simplified,
            ("yue", ..) | (_, "hant", "hk" | "mo") => HanForms::HongKong,
            (_, "hant", _) => HanForms::Taiwan,
            _ => return None,
        })
    }

    /// How far a reader of `self` is from `other`, as a rank; none for another language.
    pub fn distance(&self, other: &Self) -> Option<u8> {
        let script = if self.script == other.script { 0 } else { 4 };
        let nearer_first = [self.region == other.region, self.variety() == other.variety(), other.region.is_empty()];
        let region = nearer_first.iter().take_while(|&&holds| !holds).count() as u8;
        (self.language == other.language).then_some(script + region)
    }

    /// A name for the regions that write the language alike.
    fn variety(&self) -> &str {
        match (&*self.language, &*self.region) {
            ("en", "" | "us" | "ph" | "pr") => "us",
            ("en", _) => "gb",
            ("es", "" | "es" | "gq") => "es",
            ("es", _) => "419",
            ("pt", "" | "br") => "br",
            ("pt", _) => "pt",
            ("zh", "hk" | "mo") => "hk",
            ("zh", "") if self.script == "hant" => "tw",
            ("zh", "") => "cn",
            (_, region) => region,
        }
    }
}

fn usual_script(language: &str, region: &str) -> &'static str {
    match (language, region) {
        ("zh", "tw" | "hk" | "mo") | ("yue", _) => "hant",
        ("zh", _) => "hans",
        ("sr", "me") => "latn",
        ("pa", "pk") | ("az" | "ku", "ir") | ("ku", "iq") | ("uz", "af") => "arab",
        ("ar" | "arz" | "ary" | "apc" | "fa" | "prs" | "ur" | "ps" | "sd" | "ug" | "ckb" | "ks" | "azb", _) => "arab",
        ("he" | "yi", _) => "hebr",
        ("dv", _) => "thaa",
        ("syr", _) => "syrc",
        ("nqo", _) => "nkoo",
        ("sr" | "kk" | "mn", _) => "cyrl",
        ("az" | "bs" | "ku" | "uz", _) => "latn",
        ("pa", _) => "guru",
        _ => "",
    }
}

/// The index of the code in `known` that suits a reader of `wanted` best: of the same language, then the same script,
/// then the nearest region.
pub fn closest_language<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    let (tag, plain) = (LanguageTag::parse(wanted), wanted.replace('_', "-"));
    let rank = |(at, code): (usize, &str)| {
        let spelt_otherwise = !code.replace('_', "-").eq_ignore_ascii_case(&plain);
        Some((tag.distance(&LanguageTag::parse(code))?, spelt_otherwise, at))
    };
    known.into_iter().enumerate().filter_map(rank).min().map(|(.., at)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_finds_its_language_by_script_and_then_by_region() {
        for (known, wanted, found) in [
            ("en zh-CN zh-TW", "zh-HK zh-MO zh-Hant zh-Hant-TW zh_TW.UTF-8 zh-Hant-CN zh-CHT", "zh-TW"),
            ("zh_TW zh_CN", "zh zh-SG zh-Hans zh-Hans-HK", "zh_CN"),
            ("zh zh-Hant", "zh-HK zh-TW", "zh-Hant"),
            ("zh-Hans zh-TW zh-HK", "zh-MO zh-Hant-HK", "zh-HK"),
            ("zh-HK zh-Hant", "zh-TW", "zh-Hant"),
            ("en zh", "zh-TW", "zh"),
            ("sr sr@latin", "sr-Latn-RS sr_RS@latin sr-ME", "sr@latin"),
            ("es es-419", "es-MX es-US", "es-419"),
            ("pt-BR pt-PT", "pt-AO pt_PT@euro", "pt-PT"),
            ("en en-GB", "en-AU", "en-GB"),
            ("fr-CA fr", "fr-BE fr-u-ca-gregory", "fr"),
            ("en he", "iw-IL", "he"),
            ("nb no", "no", "no"),
        ] {
            let known: Vec<_> = known.split(' ').collect();
            for wanted in wanted.split(' ') {
                assert_eq!(closest_language(wanted, known.clone()).map(|at| known[at]), Some(found), "{wanted}");
            }
        }
        assert_eq!(["de", "", "C"].map(|wanted| closest_language(wanted, ["en", "fr"])), [None; 3]);
    }

    #[test]
    fn direction_follows_the_script() {
        let from_the_right = |code| LanguageTag::parse(code).right_to_left();
        assert_eq!(["ar-EG", "iw", "fa_IR", "pa-PK", "az-Arab"].map(from_the_right), [true; 5]);
        assert_eq!(["en", "es-AR", "ar-Latn", "pa", "ku"].map(from_the_right), [false; 5]);
    }
}
