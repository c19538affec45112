//! Story facts: flags, tallies, bags, the notebook, trails and the dice. Plain data, cloned in constant time.

mod bags;
mod map;
mod random;
mod trail;

use std::sync::Arc;

pub(crate) use bags::Slot;
pub(crate) use map::Map;
pub use random::Random;
pub use trail::Trail;
use wayfare_format::{EndingId, HeroId, Name, Story, Value};

use crate::rules::{Datum, Fact, Owner, ThingId};

#[derive(Clone, Default)]
pub(crate) struct Facts {
    values: Map<Fact, Value>,
    /// The words of each fact whose value is [`Value::MADE_TEXT`].
    made_texts: Map<Fact, Arc<str>>,
    /// One for each hero, or one for all; in the order that the items were gained.
    bags: Arc<Vec<Vec<Slot>>>,
    /// The ids of the notes, in the order that they were added.
    notebook: Arc<Vec<Name>>,
    /// By hero.
    trails: Arc<Vec<Trail>>,
    dice: Random,
    ended: bool,
    ending: Option<EndingId>,
    changes: u64,
}

impl Facts {
    /// Nothing has a value, and each hero holds what the story gives them before its setup runs.
    pub fn new(story: &Story, dice: Random) -> Self {
        let bags = Arc::new(vec![Vec::new(); if story.shared_bag { 1 } else { story.heroes.len() }]);
        let trails = Arc::new(vec![Trail::default(); story.heroes.len()]);
        let mut facts = Self { bags, trails, dice, ..Self::default() };
        for (index, hero) in story.heroes.iter().enumerate() {
            for &(item, count) in &hero.bag {
                facts.add_items(story, HeroId::new(index), item, count.into());
            }
        }
        facts
    }

    /// Grows with each change.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn get(&self, fact: Fact) -> Option<Value> {
        self.values.get(&fact).copied()
    }

    pub fn is(&self, fact: Fact) -> bool {
        self.get(fact).is_some_and(Value::is_true)
    }

    /// The facts that have a value, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Fact, Value)> {
        self.values.iter().map(|(&fact, &value)| (fact, value))
    }

    /// Gives a fact a value, or with none takes it back.
    pub fn set(&mut self, fact: Fact, value: Option<Value>) {
        let old = self.get(fact);
        if old == value {
            return;
        } else if old == Some(Value::MADE_TEXT) {
            self.made_texts.remove_mut(&fact);
        }
        self.changes += 1;
        match value {
            Some(value) => self.values.insert_mut(fact, value),
            None => _ = self.values.remove_mut(&fact),
        }
    }

    pub fn made_text(&self, fact: Fact) -> Option<&Arc<str>> {
        self.made_texts.get(&fact)
    }

    /// What a fact holds, with the words of a text that was made in play.
    pub fn datum(&self, fact: Fact) -> Option<Datum> {
        self.get(fact).map(|value| self.with_words(fact, value))
    }

    /// `value` is the fact's own.
    pub fn with_words(&self, fact: Fact, value: Value) -> Datum {
        let words = (value == Value::MADE_TEXT).then(|| self.made_text(fact)).flatten();
        words.cloned().map_or(Datum::Value(value), Datum::Made)
    }

    pub fn hold(&mut self, fact: Fact, datum: Datum) {
        match datum {
            Datum::Value(value) => self.set(fact, Some(value)),
            Datum::Made(text) if self.made_text(fact) == Some(&text) => {}
            Datum::Made(text) => {
                self.changes += 1;
                self.values.insert_mut(fact, Value::MADE_TEXT);
                self.made_texts.insert_mut(fact, text);
            }
        }
    }

    pub fn mark(&mut self, fact: Fact) {
        self.set(fact, Some(Value::Bool(true)));
    }

    /// Takes back all that is known of a thing.
    pub fn forget(&mut self, id: ThingId) {
        let tallies = self.values.keys().filter(|fact| matches!(fact, Fact::Tally(Owner::Thing(of), _) if *of == id));
        for fact in tallies.copied().chain([Fact::State(id), Fact::Shown(id)]).collect::<Vec<_>>() {
            self.set(fact, None);
        }
    }

    pub fn notebook(&self) -> &[Name] {
        &self.notebook
    }

    /// Says whether the note is new.
    pub fn add_note(&mut self, id: Name) -> bool {
        let is_new = !self.notebook.contains(&id);
        if is_new {
            Arc::make_mut(&mut self.notebook).push(id);
        }
        is_new
    }

    pub fn trail(&self, hero: HeroId) -> &Trail {
        &self.trails[hero.index()]
    }

    pub fn trail_mut(&mut self, hero: HeroId) -> &mut Trail {
        &mut Arc::make_mut(&mut self.trails)[hero.index()]
    }

    /// A number below `count`, from the story's dice.
    pub fn roll(&mut self, count: usize) -> usize {
        self.changes += 1;
        self.dice.below(count)
    }

    pub fn dice(&self) -> Random {
        self.dice
    }

    pub fn dice_mut(&mut self) -> &mut Random {
        &mut self.dice
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The named ending that the game came to.
    pub fn ending(&self) -> Option<EndingId> {
        self.ending
    }

    pub fn end(&mut self, ending: Option<EndingId>) {
        self.changes += 1;
        (self.ended, self.ending) = (true, ending);
    }
}
