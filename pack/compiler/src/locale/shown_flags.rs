//! What the flags that texts show can hold: words, which are translated, and numbers, which choose plural forms.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;
use wayfare_format::text::{Subject, placeholders};
use wayfare_format::{Effect, Name, Op, Story, Term, Value, Write};

/// What translators are told that such a word is.
pub const WORD_ROLE: &str = "word in a flag";

#[derive(Default)]
struct Held {
    words: IndexSet<Name>,
    is_set: bool,
    has_numbers: bool,
}

pub struct ShownFlags<'a> {
    story: &'a Story,
    rooms: FxHashSet<&'a str>,
    /// The name in each `{flag:name}`.
    shown: IndexSet<&'a str>,
    /// By [`Self::key`].
    held: IndexMap<String, Held>,
}

impl<'a> ShownFlags<'a> {
    pub fn of(story: &'a Story) -> Self {
        let all = story.texts.iter().flat_map(|text| placeholders(&text.source)).filter(|it| !it.has_forms());
        let shown = all.filter_map(|it| if let Subject::Flag(name) = it.subject { Some(name) } else { None });
        let rooms = story.rooms.iter().map(|room| &story[room.id]).collect();
        let mut flags = Self { story, rooms, shown: shown.collect(), held: IndexMap::new() };
        flags.held = flags.shown.iter().map(|name| (flags.key(name), Held::default())).collect();
        if !flags.held.is_empty() {
            flags.note_values();
            flags.follow_copies();
        }
        flags
    }

    /// The variables of one name count as one, since `here` may be any room.
    fn key(&self, name: &str) -> String {
        match name.split_once('.') {
            Some((room, variable)) if self.rooms.contains(room) => format!("here.{variable}"),
            _ => name.to_owned(),
        }
    }

    fn note_values(&mut self) {
        let story = self.story;
        for write in story.ops().filter_map(Op::writes) {
            if let Write::Flag(flag, value) = write {
                self.note(&story.spell_flag(flag), value);
            } else if let Write::Counter(flag) = write {
                self.note(&story.spell_flag(flag), Value::Int(0));
            }
        }
        for &(name, value) in story.rooms.iter().flat_map(|room| &room.vars) {
            self.note(&format!("here.{}", &story[name]), value);
        }
        for destination in &story.travel.destinations {
            self.note("travel.world", Value::Text(destination.world));
            self.note("travel.trip", Value::Text(destination.id));
        }
        self.note("travel.open", Value::Bool(false));
    }

    /// Gives a flag the words of each flag that is copied into it.
    fn follow_copies(&mut self) {
        let story = self.story;
        let mut copies = Vec::new();
        for op in story.ops() {
            if let Op::Effect(Effect::Assign(to, expr)) = op
                && let [Term::Flag(from)] = expr.terms[..]
            {
                copies.push((self.key(&story.spell_flag(from)), self.key(&story.spell_flag(*to))));
            }
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (from, to) in &copies {
                for word in self.held.get(from).map(|held| held.words.clone()).unwrap_or_default() {
                    has_grown |= self.held.entry(to.clone()).or_default().words.insert(word);
                }
            }
        }
    }

    fn note(&mut self, name: &str, value: Value) {
        let held = self.held.entry(self.key(name)).or_default();
        held.is_set = true;
        match value {
            Value::Text(word) if self.story[word].contains(char::is_alphabetic) => _ = held.words.insert(word),
            Value::Int(_) | Value::Fraction(_) => held.has_numbers = true,
            Value::Text(_) | Value::Bool(_) => {}
        }
    }

    /// Each word that the content gives to a flag which a text shows, with the flag's name as the text has it.
    pub fn words(&self) -> impl Iterator<Item = (&'a str, Name)> {
        self.shown.iter().flat_map(|&name| self.held[&self.key(name)].words.iter().map(move |&word| (name, word)))
    }

    /// A flag that the content gives no value may get a number from a host.
    fn may_be_number(&self, name: &str) -> bool {
        self.held.get(&self.key(name)).is_none_or(|held| held.has_numbers || !held.is_set)
    }

    /// What chooses among the plural forms of a text's translation: the first number that has forms in the text itself,
    /// or else its first count of items, or else its first number.
    pub fn counted<'t>(&self, source: &'t str) -> Option<Subject<'t>> {
        // Such a tag has its own forms, which the translator lists.
        if ["[plural ", "[ordinal ", "[select "].iter().any(|tag| source.contains(tag)) {
            return None;
        }
        let ranked = placeholders(source).filter_map(|placeholder| {
            let rank = match placeholder.subject {
                Subject::Word(word) if !is_number(word) => return None,
                _ if placeholder.has_forms() => 0,
                Subject::Count(_) | Subject::Word(_) => 1,
                Subject::Flag(name) => self.may_be_number(name).then_some(2)?,
                Subject::Expr(_) => 2,
            };
            Some((rank, placeholder.subject))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, subject)| subject)
    }
}

/// Whether the menus fill this word with a number.
pub fn is_number(word: &str) -> bool {
    matches!(word, "count" | "number")
}
