//! One language's PO files, checked against the game's texts.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::text::{Placeholder, PluralForms, PluralRule, RichText, Subject, placeholders, unclosed};
use wayfare_format::{Story, TextId};

use super::po::Entry;
use super::shown_flags::{ShownFlags, is_number};
use super::{NAME_FIELD, catalog, comparable, names, plural, read_entries};
use crate::files::{Fault, FaultKind, File, Folder};

/// One language of a game.
#[derive(Default)]
pub struct Translation {
    pub code: String,
    pub name: String,
    pub rule: PluralRule,
    /// What messages call its PO files.
    pub files: Vec<String>,
    /// By [`TextId`], and empty without a file. Of plural forms, the first.
    pub texts: Vec<Option<String>>,
    pub plurals: BTreeMap<TextId, PluralForms>,
    /// Which of the files each of `texts` is in, and its line.
    pub places: Vec<(usize, u32)>,
    /// The texts whose only translation is fuzzy, or is of an earlier wording.
    pub outdated: BTreeSet<TextId>,
    pub voices: BTreeMap<TextId, File>,
    /// The texts whose recording was made for other words.
    pub stale_voices: Vec<TextId>,
}

impl Translation {
    /// `file` is the last mod's or the game's. A mod's adds to those under it, and wins where both translate a text.
    pub(super) fn read(
        folder: &Folder,
        story: &Story,
        flags: &ShownFlags,
        code: String,
        file: Option<File>,
    ) -> (Self, Vec<Fault>) {
        let mut language = Self { name: names::of(&code), rule: plural::usual_rule(&code), code, ..Self::default() };
        let (mut faults, mut layers) = (Vec::new(), Vec::new());
        let Some(top) = file else { return (language, faults) };
        for file in (0..=top.layer).filter_map(|layer| folder.find_in(layer, "locales", top.stem(), &["po"]).ok()) {
            let Ok(entries) = read_entries(folder, &file).map_err(|fault| faults.push(fault)) else { continue };
            let header = entries.iter().find(|entry| entry.is_header());
            if let Some(name) = header.and_then(|header| header.field(NAME_FIELD)).filter(|name| !name.is_empty()) {
                language.name = name.to_owned();
            }
            let stated = header.and_then(|header| {
                let warn = |cause| {
                    let message =
                        format!("the language's usual plural rule is used, and not {}: {cause}", plural::FIELD);
                    faults.push(Fault::new(FaultKind::Translation, message).at(&file, header.line));
                };
                plural::parse(plural::header_of(header)?).map_err(warn).ok()
            });
            let rule = stated.unwrap_or_else(|| language.rule.clone());
            if layers.is_empty() {
                language.rule = rule.clone();
            }
            layers.push((file, entries, rule));
        }
        (language.texts, language.places) = (vec![None; story.texts.len()], vec![(0, 1); story.texts.len()]);
        for (file, entries, rule) in layers.into_iter().rev() {
            let mut warn = |line, message| faults.push(Fault::new(FaultKind::Translation, message).at(&file, line));
            language.add(story, flags, &entries, &rule, &mut warn);
            for (line, message) in language.markup_faults(story) {
                faults.push(Fault::new(FaultKind::Markup, message).at(&file, line));
            }
            language.files.push(file.label);
        }
        (language, faults)
    }

    /// What is wrong with the tags of the file that was added last, by line.
    fn markup_faults(&self, story: &Story) -> BTreeSet<(u32, String)> {
        let read = |wording: &str| RichText::read(wording, &story.words.palette, str::to_owned);
        let moods = |rich: RichText| rich.moods.into_iter().map(|mood| mood.1).collect::<BTreeSet<_>>();
        let mut found = BTreeSet::new();
        for &text in &story.words.marked {
            let (file, line) = self.places[text.index()];
            let Some(first) = self.texts[text.index()].as_ref().filter(|_| file == self.files.len()) else { continue };
            let (source, own_faults) = read(&story[text].source);
            let wanted = moods(source);
            for form in self.plurals.get(&text).map_or(std::slice::from_ref(first), |plural| &plural.forms) {
                let (rich, faults) = read(form);
                found.extend(faults.into_iter().filter(|it| !own_faults.contains(it)).map(|fault| (line, fault)));
                for mood in moods(rich).symmetric_difference(&wanted) {
                    found.insert((line, format!("[mood={mood}/] is in only one of the translation and its source")));
                }
            }
        }
        found
    }

    /// Takes the translations of one file for the texts that have none yet.
    fn add(
        &mut self,
        story: &Story,
        flags: &ShownFlags,
        entries: &[Entry],
        rule: &PluralRule,
        warn: &mut impl FnMut(u32, String),
    ) {
        let live = || entries.iter().filter(|entry| entry.is_translated() && !entry.obsolete && !entry.is_header());
        let mut usable = FxHashMap::default();
        for entry in live().filter(|entry| !entry.fuzzy) {
            let first = *usable.entry(catalog::key(entry)).or_insert(entry);
            if first.forms().ne(entry.forms()) {
                warn(entry.line, format!("this text is already translated on line {}, and that is used", first.line));
            }
        }
        for (key, entry) in live().filter(|it| !it.fuzzy).filter_map(|it| Some((catalog::plural_key(it)?, it))) {
            usable.entry(key).or_insert(entry);
        }
        let fuzzy: FxHashSet<_> = live().filter(|entry| entry.fuzzy).map(catalog::key).collect();
        let ids: FxHashSet<_> = live().map(|entry| &*entry.context).filter(|id| !id.is_empty()).collect();
        for (at, text) in story.texts.iter().enumerate() {
            if self.texts[at].is_some() {
                continue;
            }
            let (id, key) = (TextId::new(at), (comparable(&story[text.context]), comparable(&text.source)));
            let Some(entry) = usable.get(&key) else {
                if fuzzy.contains(&key) || ids.contains(&story[text.context]) {
                    self.outdated.insert(id);
                }
                continue;
            };
            let mut warn = |message| warn(entry.line, message);
            let counted = entry.plural.as_ref().and_then(|_| flags.counted(&text.source));
            let forms = forms(entry, counted.is_some().then_some(rule), &mut warn);
            let mut findings = BTreeSet::new();
            for form in &forms {
                findings.extend(compare(&text.source, form, counted, &self.rule));
            }
            if let Some(Finding::Unusable(cause)) = findings.first() {
                warn(format!("the translation is not used: {cause}"));
                continue;
            }
            for Finding::Unusable(message) | Finding::Flawed(message) in findings {
                warn(message);
            }
            (self.texts[at], self.places[at]) = (forms.first().cloned(), (self.files.len(), entry.line));
            self.outdated.remove(&id);
            if let Some(counted) = counted {
                self.plurals.insert(id, PluralForms { counted: counted.to_string(), rule: rule.clone(), forms });
            }
        }
    }
}

/// The wordings of a translated entry: one for each form of `rule`, or one alone. An empty form takes its neighbour's.
fn forms(entry: &Entry, rule: Option<&PluralRule>, warn: &mut impl FnMut(String)) -> Vec<String> {
    let written: Vec<_> = entry.forms().collect();
    let mut last = entry.forms().find(|form| !form.is_empty()).unwrap_or_default();
    let Some(rule) = rule else {
        if written.iter().any(|form| !form.is_empty() && *form != last) {
            warn("only the first plural form is used: the text has no number to choose by".into());
        }
        return vec![last.to_owned()];
    };
    let (needed, given) = (usize::from(rule.forms), written.iter().filter(|form| !form.is_empty()).count());
    let form = |at: usize| written.get(at).copied().filter(|form| !form.is_empty());
    if let Some(at) = (0..needed).find(|&at| form(at).is_none()) {
        warn(format!("the translation lacks msgstr[{at}]: {}", form_count(rule)));
    } else if given > needed {
        warn(format!("the translation has {given} plural forms, but {}", form_count(rule)));
    }
    let or_last = |at| {
        last = form(at).unwrap_or(last);
        last.to_owned()
    };
    (0..needed).map(or_last).collect()
}

fn form_count(rule: &PluralRule) -> String {
    format!("the language has {} plural form{}", rule.forms, if rule.forms == 1 { "" } else { "s" })
}

/// Says what is wrong if a placeholder lists more or fewer forms than the language has.
pub(super) fn miscounted(placeholder: &Placeholder, rule: &PluralRule) -> Option<String> {
    let given = placeholder.forms().len();
    (given > 0 && given != usize::from(rule.forms))
        .then(|| format!("{} lists {given}, but {}", placeholder.written, form_count(rule)))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Unusable(String),
    Flawed(String),
}

/// What is wrong with the placeholders of one wording of a translation. A plural form may spell `counted` out.
fn compare(source: &str, translation: &str, counted: Option<Subject>, rule: &PluralRule) -> Vec<Finding> {
    // Several words in braces are an aside, which is translated like the rest.
    let is_aside = |it: &Placeholder| matches!(it.subject, Subject::Word(word) if word.trim().contains(' ') && !word.contains([':', '：']));
    let (asides, given): (Vec<_>, Vec<_>) = placeholders(translation).partition(is_aside);
    let (own_asides, wanted): (Vec<_>, Vec<_>) = placeholders(source).partition(is_aside);
    let has = |all: &[Placeholder], subject: Subject| all.iter().any(|it| it.subject == subject);
    let mut findings = Vec::new();
    for placeholder in &given {
        if !has(&wanted, placeholder.subject) {
            findings.push(Finding::Unusable(format!("it has {}, and its source does not", placeholder.written)));
        } else if placeholder.has_forms() && matches!(placeholder.subject, Subject::Word(word) if !is_number(word)) {
            findings.push(Finding::Unusable(format!("{} has no number to choose by", placeholder.written)));
        }
        findings.extend(miscounted(placeholder, rule).map(Finding::Flawed));
    }
    // A language may do without the word that joins two things.
    let optional = [Some(Subject::Word("join")), counted];
    let mut needed = wanted.iter().filter(|it| !it.has_forms() && !optional.contains(&Some(it.subject)));
    if let Some(open) = unclosed(translation, |word| has(&wanted, Subject::Word(word))).next() {
        findings.push(Finding::Flawed(format!("{open} has no closing brace, and shows as it is written")));
    } else if let Some(aside) = asides.first().filter(|_| own_asides.is_empty()) {
        findings.push(Finding::Flawed(format!("nothing fills {}, which shows as it is written", aside.written)));
    } else if let Some(dropped) = needed.find(|it| !has(&given, it.subject)) {
        findings.push(Finding::Flawed(format!("the translation lacks the {} of its source", dropped.written)));
    }
    findings
}
