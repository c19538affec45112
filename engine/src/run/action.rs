//! What the player asks for: an action, through the walk to its target, to its answer; a choice; a switch; the map.

use wayfare_format::{PlaceId, crossings};

use super::Run;
use crate::controls::Action;
use crate::event::Event;
use crate::query::{Reaction, Readable};
use crate::refusal::Refusal;
use crate::rules::{Fact, ThingId};
use crate::sequences::{Fiber, Frame, Step, Wait};

impl Run<'_> {
    /// Sends the hero off to make an action, in place of any other.
    pub fn act(&mut self, action: Action) {
        self.controls.send(action);
        let target = action.target().thing().filter(|_| self.query().reaction(action).approaches());
        match target.and_then(|target| self.approach(target, self.stage.position())) {
            Some(goal) => _ = self.walk(self.stage.hero_id(), goal, false),
            None => self.stage.stop_walk(self.stage.hero_id()),
        }
    }

    /// The hero has got as near as they can: the action is answered, if it can still be made.
    pub(super) fn answer(&mut self, action: Action) {
        let game = self.query();
        let Some(action) = game.as_clicked_now(action).and_then(|action| game.possible(action).ok()) else { return };
        let target = action.target().thing();
        if let Some(target) = target {
            self.face(target);
        }
        let (story, reaction) = (self.story, self.query().reaction(action));
        let frame = match reaction {
            Reaction::Rule { id, block, context, .. } => {
                self.outbox.tell(Event::Rule { id: story[id].to_owned() });
                Frame::of(story, block, context, 0)
            }
            Reaction::Block(role, block, context) => Frame::in_role(role, story, block, context, 0),
            // A hook's refusal has been told as `travel.failed`.
            Reaction::Board(shuttle) => return self.open_screen(Some(shuttle)).unwrap_or_default(),
            Reaction::HandOver(item, to) => {
                self.facts.hand_over(story, item, self.stage.active(), to);
                return self.outbox.tell(Event::Rested);
            }
        };
        self.begin_sequence(Fiber::of(frame));
        let names = [Some(action.a), action.b].map(|operand| self.query().operand_name(operand?));
        self.sequences.set_replying(names);
        if let Some(target) = target.filter(|_| reaction.approaches()) {
            self.catch_up(target);
        }
    }

    /// A script may have moved the target since the hero set out. Scripts pause for the answer, so the hero can close
    /// the gap before it begins, unless a trigger's edge lies in it.
    fn catch_up(&mut self, target: ThingId) {
        if self.sequences.scripts().next().is_none() || self.stage.is_follower(target) {
            return;
        }
        let (hero, from) = (self.stage.hero_id(), self.stage.position());
        let Some(goal) = self.approach(target, from).filter(|goal| goal.distance(from) > 1.0) else { return };
        if !crossings(self.story.triggers(self.here()), &self.floor().route(from, goal)).is_empty() {
            return;
        }
        if self.walk(hero, goal, false) {
            self.sequences.hold_foreground(Wait::Walk(hero));
            self.stage.face_on_arrival(self.stage.stance_of(self.story, target).map_or(goal, |stance| stance.at));
        }
    }

    fn face(&mut self, target: ThingId) {
        let story = self.story;
        let (Some(thing), Some(there)) = (self.query().thing(target), self.stage.stance_of(story, target)) else {
            return;
        };
        let given = thing.definition(story).and_then(|def| def.face);
        self.stage.change_stance(story, self.stage.hero_id(), |stance| match given {
            Some(facing) => stance.turn(facing),
            None => stance.turn_towards(there.at),
        });
    }

    /// Takes one of the choices on offer, counted from 0.
    pub fn choose(&mut self, index: usize) -> Result<(), Refusal> {
        Refusal::unless(self.query().asked().is_none(), "a question is waiting")?;
        let choosing = self.sequences.choosing().ok_or_else(|| Refusal::new("no choice is waiting"))?;
        let offers = self.query().offers(choosing);
        let to = offers.get(index).ok_or_else(|| Refusal::new(format!("there are only {} options", offers.len())))?.to;
        self.sequences.choose(to);
        Ok(())
    }

    pub fn switch(&mut self, id: &str) -> Result<(), Refusal> {
        let hero = self.content.find_hero(id).ok_or_else(|| Refusal::unknown("hero", id))?;
        if hero != self.stage.active() {
            self.query().may_switch_to(hero)?;
            self.switch_to(hero);
            self.outbox.tell(Event::Rested);
        }
        Ok(())
    }

    /// Goes to a place of the map.
    pub fn go(&mut self, id: &str) -> Result<(), Refusal> {
        let (story, places) = (self.story, self.story.places());
        let at = places.iter().position(|place| story[place.id] == *id).ok_or_else(|| Refusal::unknown("place", id))?;
        self.query().may_use_map()?;
        Refusal::unless(self.facts.is(Fact::Unlocked(PlaceId::new(at))), "that place is locked")?;
        let step = Step::Leave { room: places[at].room, at: None, trip: None };
        self.begin_sequence(Fiber::of(Frame::Step { step, depth: 0 }));
        Ok(())
    }
}
