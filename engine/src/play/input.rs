//! What a player can do, and why it may be refused.

use std::sync::Arc;

use crate::event::Event;
use crate::game::Game;
use crate::story::{Context, Fact, Fiber, Frame, Step, Wait};
use wayfare_format::Point;
use wayfare_format::{BlockId, PlaceId};

/// Something that a player does. Ids are the author's; points are in room units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A whole action: walk to the target, then act.
    Act {
        /// The verb.
        verb: String,
        /// A target or a held item; with `b`, a held item.
        a: String,
        /// What `a` is used with or given to.
        b: Option<String>,
    },
    /// A tap in the room.
    Tap(Point),
    /// A tap on a target.
    TapTarget(String),
    /// The second tap of a double tap in the room.
    DoubleTap(Point),
    /// A double tap on a target.
    DoubleTapTarget(String),
    /// A tap on a verb.
    Verb(String),
    /// A tap on an item in the bag.
    Item(String),
    /// Drops the picked verb and the held item.
    Cancel,
    /// Takes one of the choices on offer, counted from 0.
    Choose(usize),
    /// Skips the whole cutscene if one runs, else the line.
    Skip,
    /// Skips the line only.
    NextLine,
    /// Changes hero.
    Switch(String),
    /// Goes to a place of the map.
    Go(String),
}

impl Input {
    /// [`Input::Act`], from string slices.
    pub fn act(verb: &str, a: &str, b: Option<&str>) -> Self {
        Self::Act { verb: verb.into(), a: a.into(), b: b.map(Into::into) }
    }
}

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

impl Game {
    /// Does what the player asks, up to the first thing that takes time.
    pub fn input(&mut self, input: Input) -> Result<(), Refusal> {
        if !matches!(input, Input::Choose(_) | Input::Skip | Input::NextLine | Input::Cancel) {
            self.require_rest()?;
        }
        match input {
            Input::Act { verb, a, b } => self.act(self.action_named(&verb, &a, b.as_deref())?),
            Input::Tap(point) => self.tap(self.thing_under(point), point, false)?,
            Input::DoubleTap(point) => self.tap(self.thing_under(point), point, true)?,
            Input::TapTarget(id) => self.tap(Some(self.target_named(&id)?), Point::default(), false)?,
            Input::DoubleTapTarget(id) => self.tap(Some(self.target_named(&id)?), Point::default(), true)?,
            Input::Verb(id) => self.pick_verb(self.find_verb(&id).ok_or_else(|| Refusal::unknown("verb", &id))?),
            Input::Item(id) => self.tap_item(self.item_named(&id)?)?,
            Input::Cancel => self.state.pick = Default::default(),
            Input::Choose(index) => self.choose(index)?,
            Input::Skip if self.in_cutscene() => self.skip_cutscene(),
            Input::Skip | Input::NextLine => self.skip_line(),
            Input::Switch(id) => self.switch(&id)?,
            Input::Go(id) => self.go(&id)?,
        }
        self.run_round();
        Ok(())
    }

    fn require_rest(&self) -> Result<(), Refusal> {
        Refusal::unless(!self.state.ended, "the game has ended")?;
        match &self.state.foreground {
            Some(fiber) if fiber.choosing().is_some() => Err(Refusal::new("a choice is waiting")),
            Some(_) => Err(Refusal::new("a sequence is still running")),
            None => Ok(()),
        }
    }

    /// Makes `fiber` the foreground sequence. If it can be saved half-way, the game is kept as it is now, for a load that
    /// cannot resume it.
    pub(crate) fn begin_sequence(&mut self, fiber: Fiber) {
        let story = &self.story;
        let is_bare = |frame: &Frame| match *frame {
            Frame::Step { step: Step::Leave { room, .. }, .. } => {
                let mut logics = story.logics_of(self.here()).chain(story.logics_of(room)).chain([&story.logic]);
                logics.all(|logic| logic.on_exit.is_none() && logic.on_enter.is_none() && logic.listeners.is_empty())
            }
            _ => false,
        };
        self.state.before = (!fiber.frames.iter().all(is_bare)).then(|| Arc::new(self.snapshot()));
        self.state.foreground = Some(fiber);
    }

    /// Runs a block that was appended to the story from `source`, as a foreground sequence in the current room.
    #[doc(hidden)]
    pub fn exec(&mut self, block: BlockId, source: &str) -> Result<(), Refusal> {
        self.require_rest()?;
        self.begin_sequence(Fiber::of(Frame::of(&self.story, block, Context::room(self.here()), 0)));
        self.state.typed = Some(Arc::new((self.room().to_owned(), source.to_owned())));
        self.run_round();
        Ok(())
    }

    fn choose(&mut self, index: usize) -> Result<(), Refusal> {
        let choosing = self.state.foreground.as_ref().and_then(Fiber::choosing);
        let offers = self.offers(choosing.ok_or_else(|| Refusal::new("no choice is waiting"))?);
        let beyond = || Refusal::new(format!("there are only {} options", offers.len()));
        let mut to = Some(offers.get(index).ok_or_else(beyond)?.to);
        if let Some(foreground) = &mut self.state.foreground {
            foreground.each_mut(&mut |fiber| {
                if let Some(to) = to.take_if(|_| matches!(fiber.wait, Wait::Choice)) {
                    fiber.wait = Wait::Nothing;
                    fiber.jump(to);
                }
            });
        }
        Ok(())
    }

    /// Why the player cannot switch to this hero, if they cannot.
    pub(crate) fn may_switch_to(&self, hero: wayfare_format::HeroId) -> Result<(), Refusal> {
        Refusal::unless(!self.close_up(), "there is no switching in a close-up")?;
        Refusal::unless(self.state.trip.is_none(), "there is no switching during a trip")?;
        Refusal::unless(self.test(&self.story[hero].when, Context::GAME), "that hero cannot be played now")
    }

    fn switch(&mut self, id: &str) -> Result<(), Refusal> {
        let hero = self.find_hero(id).ok_or_else(|| Refusal::unknown("hero", id))?;
        if hero != self.state.active {
            self.may_switch_to(hero)?;
            self.switch_to(hero);
            self.tell(Event::Rested);
        }
        Ok(())
    }

    pub(crate) fn may_use_map(&self) -> Result<(), Refusal> {
        Refusal::unless(!self.close_up(), "the map cannot be used in a close-up")?;
        let usable = self.story.map.as_ref().is_some_and(|map| self.test(&map.when, Context::GAME));
        Refusal::unless(usable, "the map cannot be used now")
    }

    fn go(&mut self, id: &str) -> Result<(), Refusal> {
        let places = self.story.places();
        let at =
            places.iter().position(|place| self.story[place.id] == *id).ok_or_else(|| Refusal::unknown("place", id))?;
        self.may_use_map()?;
        Refusal::unless(self.state.facts.is(Fact::Unlocked(PlaceId::new(at))), "that place is locked")?;
        let step = Step::Leave { room: places[at].room, at: None, trip: None };
        self.begin_sequence(Fiber::of(Frame::Step { step, depth: 0 }));
        Ok(())
    }
}
