//! What happens along a walk: the triggers that it crosses, and the footsteps that it makes.

use hecs::Entity;
use wayfare_format::{BlockId, Crossing, Millis, Point};

use super::Run;
use super::interpreter::Turn;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{Context, ThingId};
use crate::sequences::{Fiber, Frame, Step, Wait};
use crate::stage::Freedom;

impl Run<'_> {
    /// Takes one walker over an edge that they have come to, or ends a walk that has no edge left. Says whether it did.
    pub(super) fn take_crossing(&mut self) -> bool {
        if self.story.triggers(self.here()).is_empty() {
            return false;
        }
        let freedom = self.query().freedom();
        for entity in self.stage.walkers_by_id(self.story) {
            let Some((id, goal, _)) = self.stage.errand(entity) else { continue };
            if self.stage.end_walk_if_over(entity) {
                return true;
            }
            let due =
                self.stage.walking(entity).filter(|walk| walk.is_moving(&freedom, id)).and_then(|walk| walk.due());
            let Some(crossing) = due else { continue };
            let blocks = self.blocks_for(id, crossing);
            if blocks.is_empty() {
                self.stage.cross(entity);
            } else if freedom.at_rest {
                self.cross_at_rest(entity, &blocks);
            } else {
                self.stage.cross(entity);
                self.break_into_walk(Step::Walk { who: id, goal, from: crossing.at }, id, &blocks);
            }
            return true;
        }
        false
    }

    fn blocks_for(&self, walker: ThingId, Crossing { from, to, .. }: Crossing) -> Vec<BlockId> {
        let (game, context) = (self.query(), Context::room(self.here()));
        let mut blocks = from.blocks_towards(to, self.story.triggers(self.here()));
        blocks.retain(|(trigger, _)| trigger.who.iter().any(|&who| game.performer(who, context) == Some(walker)));
        blocks.into_iter().map(|(_, block)| block).collect()
    }

    /// The blocks become the foreground sequence only if they take time, and only then is the player's walk stopped.
    fn cross_at_rest(&mut self, walker: Entity, blocks: &[BlockId]) {
        let (earlier, room) = (self.snapshot(), self.here());
        self.stage.cross(walker);
        let frames = blocks.iter().rev().map(|&block| Frame::of(self.story, block, Context::room(room), 0));
        let mut fiber = Fiber { frames: frames.collect(), ..Fiber::default() };
        let mut turn = Turn::default();
        self.history.set_before(Some(earlier));
        if let Err(runaway) = self.resume_foreground(&mut fiber, &mut turn) {
            self.abandon(&mut fiber, runaway);
        }
        // A retry may have gone back into a script, which has to be taken out of the foreground in the usual way.
        if fiber.is_done() && turn.script.is_none() {
            self.sequences.come_to_rest();
            self.history.set_before(None);
            if self.here() != room {
                self.outbox.tell(Event::Rested);
            }
            return;
        }
        let hero = self.stage.hero_id();
        self.controls.take_pending();
        if self.stage.hero_is_walking() && !fiber.any(&mut |it| matches!(it.wait, Wait::Walk(who) if who == hero)) {
            self.stage.stop_walk(hero);
            self.lead_followers(self.stage.position());
        }
        self.sequences.set_foreground(fiber);
    }

    /// The branch of the foreground sequence that waits for `walker` runs the blocks, and then `resume`.
    fn break_into_walk(&mut self, resume: Step, walker: ThingId, blocks: &[BlockId]) {
        let (story, context, mut resume) = (self.story, Context::room(self.here()), Some(resume));
        self.stage.stop_walk(walker);
        self.sequences.each_foreground_fiber(|fiber| {
            if let Some(step) = resume.take_if(|_| matches!(fiber.wait, Wait::Walk(who) if who == walker)) {
                let depth = fiber.frames.last().map_or(0, Frame::depth);
                fiber.wait = Wait::Nothing;
                fiber.frames.push(Frame::Step { step, depth });
                fiber.frames.extend(blocks.iter().rev().map(|&block| Frame::of(story, block, context, depth + 1)));
            }
        });
    }

    /// Goes on with a walk that a trigger broke into, unless its commands have moved the walker.
    pub(super) fn resume_walk(&mut self, who: ThingId, goal: Point, from: Point, fiber: &mut Fiber) {
        let stance = self.stage.stance_of(self.story, who);
        if stance.is_some_and(|it| (it.room, it.at) == (self.here(), from)) && self.walk(who, goal, false) {
            fiber.wait = Wait::Walk(who);
        }
    }

    /// Sounds the steps that the hero takes in the next `ms`, within which no edge is crossed.
    pub(super) fn sound_footsteps(&mut self, ms: Millis, freedom: &Freedom) {
        let room = self.here();
        if self.story.scene(room).footsteps.is_empty() && self.story.triggers(room).is_empty() {
            return;
        }
        let walk = self.stage.walking(self.stage.hero_entity());
        let Some(walk) = walk.filter(|walk| walk.is_moving(freedom, self.stage.hero_id())) else { return };
        let sounds = self.query().footsteps_at(self.stage.position()).to_vec();
        if sounds.is_empty() || self.outbox.is_skipping() || self.has_marked_steps() {
            return;
        }
        for step in walk.footsteps(ms) {
            let sound = sounds[step % sounds.len()];
            self.outbox.tell(Event::Sfx { id: self.content.sound_id(sound), sound, caption: None });
        }
    }
}
