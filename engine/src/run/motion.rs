//! Runs tweens and attachments, and sounds the events on animation frames.

use hecs::Entity;
use wayfare_format::{CharacterId, FrameEventKind, Millis, Motion, Name, Pose, Ref, SoundId, Tween};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{self, Context, Thing, ThingId};
use crate::sequences::Wait;
use crate::stage::Reading;

/// Of a longer time that passes at once, only so much is heard.
const MOST_HEARD: Millis = 60_000;

impl Run<'_> {
    /// Does something to a thing or a layer. The time that it takes does not depend on whether that is there.
    pub(super) fn move_thing(&mut self, what: Ref, motion: &Motion, context: Context) -> Wait {
        let story = self.story;
        let found =
            self.query().performer(what, context).or_else(|| rules::layer_id(story, what, context, self.here()));
        match (motion, found) {
            (Motion::Tween(tween), _) => {
                if let Some(id) = found {
                    self.tween(id, tween, context);
                }
                return tween.wait().map_or(Wait::Nothing, Wait::Timer);
            }
            (Motion::PlayUntil { .. } | Motion::WaitForTweens | Motion::WaitForAnim, None) => return Wait::Timer(1),
            (&Motion::PlayUntil { anim, event }, Some(id)) => {
                return Wait::Timer(self.play_until(what, id, anim, event, context).max(1));
            }
            (Motion::WaitForTweens, Some(id)) => return Wait::Timer(self.stage.tweens_left(id).max(1)),
            (Motion::WaitForAnim, Some(id)) => return Wait::Timer(self.acting_left(id).max(1)),
            (Motion::Stop { .. } | Motion::Depth(_) | Motion::Attach { .. } | Motion::Detach, None) => {}
            (&Motion::Stop { finishes }, Some(id)) => {
                self.stage.end_tracks(story, id, if finishes { Reading::AtRest } else { Reading::Now }, |_| true);
            }
            (&Motion::Depth(depth), Some(id)) => self.stage.set_depth(story, id, depth),
            (&Motion::Attach { carrier, offset, is_behind }, Some(id)) => {
                match self.query().performer(carrier, context) {
                    Some(to) if self.stage.would_tangle(id, to) => {
                        let [id, to] = [id, to].map(|it| it.spell(story));
                        let message = format!(
                            "\"{id}\" cannot be attached to \"{to}\": it would carry itself, or hang from over 32 others"
                        );
                        self.outbox.note_fault(message);
                    }
                    Some(to) => {
                        self.take_from_player(id);
                        self.stage.attach(story, id, to, offset, is_behind);
                    }
                    None => {}
                }
            }
            (Motion::Detach, Some(id)) => self.stage.detach(story, id),
        }
        Wait::Nothing
    }

    /// When the story moves the hero, what the player had sent them to do is dropped.
    pub(super) fn take_from_player(&mut self, id: ThingId) {
        if id == self.stage.hero_id() {
            self.controls.take_pending();
        }
    }

    /// A path that leads to something which is not there is not taken.
    fn tween(&mut self, id: ThingId, tween: &Tween, context: Context) -> Option<()> {
        let path: Vec<_> =
            tween.path.iter().map(|&spot| self.query().point_of(spot, context)).collect::<Option<_>>()?;
        if tween.moves() {
            self.take_from_player(id);
        }
        self.stage.start_tween(self.story, id, tween, &path)
    }

    fn acting_left(&self, id: ThingId) -> Millis {
        let until = self.stage.stance_of(self.story, id).and_then(|stance| stance.acting?.until);
        until.map_or(0, |until| self.stage.time_until(until))
    }

    /// Starts an animation, and says how long it is until `event`; in art that lacks it, until the end.
    fn play_until(&mut self, what: Ref, id: ThingId, anim: Name, event: Name, context: Context) -> Millis {
        let story = self.story;
        let (Some(thing), Some(stance)) = (self.query().thing(id), self.stage.stance_of(story, id)) else { return 0 };
        let clip = match thing.character {
            Some(who) => {
                self.animate(what, anim, None, context);
                self.query().costume_pose(&story[who], anim).map(|pose| pose.seen(stance.facing, stance.mirrored).0)
            }
            None => {
                self.play(what, anim, context);
                thing.definition(story).and_then(|def| def.anim(anim))
            }
        };
        clip.and_then(|clip| clip.time_of(event)).unwrap_or_else(|| self.acting_left(id))
    }

    /// Someone who sets out drops the rest of an animation that a sequence may have stopped waiting for.
    pub(super) fn cut_acting_short(&mut self, id: ThingId) {
        let story = self.story;
        let acted = self.stage.stance_of(story, id).and_then(|stance| stance.acting);
        let pose = acted.and_then(|it| self.query().costume_pose(&story[self.query().thing(id)?.character?], it.name));
        if pose.is_some_and(|pose| pose.right.events.iter().any(|event| !event.kind.is_heard())) {
            self.stage.change_stance(story, id, |stance| stance.acting = None);
        }
    }

    /// Brings tweens, attachments and habits into line with what the story has done in this instant.
    pub(super) fn note_motions(&mut self) {
        self.stage.apply_motions(self.story);
        if self.content.lookup().has_habits {
            let (speakers, at_rest) = (self.query().speakers(), self.sequences.at_rest());
            self.stage.note_poises(self.story, |id| !at_rest || speakers.contains(&id));
        }
    }

    fn hears_frames(&self) -> bool {
        self.content.lookup().has_frame_sounds() && !self.outbox.is_skipping()
    }

    /// What shows in the room, and has an animation in which a frame sounds.
    fn audible(&self) -> Vec<(Entity, Thing)> {
        let mut found = self.stage.in_room();
        found.retain(|&(_, thing)| self.content.lookup().may_sound(thing) && self.query().is_present(thing));
        found
    }

    /// How much of `ms` can pass before a frame may have to sound.
    pub(super) fn until_frame_sound(&self, ms: Millis) -> Millis {
        if !self.hears_frames() {
            return ms;
        } else if ms > MOST_HEARD {
            return ms - MOST_HEARD;
        }
        let (game, mut soonest) = (self.query(), u64::from(ms));
        let speakers = game.speakers();
        for (entity, thing) in self.audible() {
            let (showing, ends) = game.animation(entity, &thing, speakers.contains(&thing.id));
            // A walk may turn a corner meanwhile, and show the clip of another direction.
            let walk = thing.character.filter(|_| game.is_stepping(entity)).and_then(|who| self.walk_pose(who));
            let of_walk = walk.into_iter().flat_map(Pose::clips).map(|clip| clip.next_sound(self.stage.clock()));
            let times = [showing.and_then(|it| it.clip.next_sound(it.age)), ends].into_iter().chain(of_walk);
            soonest = times.flatten().fold(soonest, u64::min);
        }
        (soonest as Millis).max(1)
    }

    /// Sounds the frames that begin in this instant: those of `only`, or else of everything in the room.
    pub(super) fn sound_frames(&mut self, only: Option<ThingId>) {
        if !self.hears_frames() {
            return;
        }
        let (game, mut sounds): (_, Vec<SoundId>) = (self.query(), Vec::new());
        let speakers = game.speakers();
        for (entity, thing) in self.audible().into_iter().filter(|(_, thing)| only.is_none_or(|id| id == thing.id)) {
            let (Some(showing), _) = game.animation(entity, &thing, speakers.contains(&thing.id)) else { continue };
            let ((round, time), events) = (showing.clip.round_at(showing.age), &showing.clip.events);
            let steps_in =
                |count| events[..count].iter().filter(|it| it.kind == FrameEventKind::Footstep).count() as u64;
            for (index, event) in events.iter().enumerate().filter(|(_, event)| u64::from(event.at) == time) {
                match event.kind {
                    FrameEventKind::Named(_) => {}
                    FrameEventKind::Sound(sound) => sounds.push(sound),
                    FrameEventKind::Footstep => {
                        let floor = game.footsteps_at(self.stage.stance(entity).at);
                        let step = round.wrapping_mul(steps_in(events.len())).wrapping_add(steps_in(index));
                        sounds.extend(step.checked_rem(floor.len() as u64).map(|turn| floor[turn as usize]));
                    }
                }
            }
        }
        sounds.sort_unstable();
        sounds.dedup();
        for sound in sounds {
            self.outbox.tell(Event::Sfx { id: self.content.sound_id(sound), sound, caption: None });
        }
    }

    fn walk_pose(&self, who: CharacterId) -> Option<&Pose> {
        self.query().costume_pose(&self.story[who], self.story.names.find("walk")?)
    }

    /// Whether the hero's walk has frames that are marked as footsteps.
    pub(super) fn has_marked_steps(&self) -> bool {
        self.walk_pose(self.story[self.stage.active()].character).is_some_and(|pose| pose.right.has_footsteps())
    }
}
