//! What each stage instruction shows and sounds.

use wayfare_format::{CameraMove, Clip, Millis, Name, Point, Ref, SoundId, Spot, StageOp, TextId};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{Context, ThingId};
use crate::sequences::{Spoken, Wait};
use crate::stage::{Acting, Reading, Stance};

/// How long `anim` takes without `ms`, for a pose that is a still or not drawn yet.
const STILL_POSE: Millis = 600;

impl Run<'_> {
    /// Runs a stage instruction, and says what the sequence then waits for.
    pub(super) fn cue(&mut self, cue: &StageOp, context: Context, background: bool) -> Wait {
        let story = self.story;
        self.stage.apply_motions(story);
        // A line counts as a change only if there is someone to say it.
        if cue.speech().is_none() {
            self.stage.count_cue();
        }
        match *cue {
            StageOp::Interlude(ref interlude) => return self.interlude(interlude, context),
            StageOp::Say { who, text, voice, .. } => return self.say(who, text, voice, [None; 2], context, background),
            StageOp::Reply { who, text } => {
                return self.say(who, text, None, self.query().replying(), context, background);
            }
            StageOp::Toast(_) | StageOp::Sfx { .. } if self.outbox.is_skipping() => {}
            StageOp::Toast(text) => self.outbox.tell(Event::Toast { text: self.query().shown(text, context) }),
            StageOp::Sfx { sound, caption } => {
                let caption = caption.map(|text| self.query().shown(text, context));
                self.outbox.tell(Event::Sfx { id: self.content.sound_id(sound), sound, caption });
            }
            StageOp::Music(change) => {
                self.stage.change_music(change);
                self.announce_music();
            }
            StageOp::Note(id) => self.add_note(id),
            StageOp::Achieve(id) => self.achieve(id),
            StageOp::OpenMap => self.outbox.tell(Event::OpenMap),
            StageOp::CustomWords(ref words) => self.tell_words(words, context),
            StageOp::Custom { name, ref args } => {
                let args = args.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
                self.outbox.tell(Event::Custom { id: story[name].to_owned(), args });
            }

            StageOp::Walk { who, to } => {
                if let Some((id, goal)) = self.direct(who, to, context)
                    && self.walk(id, goal, background)
                {
                    return Wait::Walk(id);
                }
            }
            StageOp::Place { who, at } => {
                if let Some((id, goal)) = self.direct(who, at, context) {
                    self.place(id, goal);
                    if id == self.stage.hero_id() {
                        self.bring_beside_hero(&self.stage.followers(story));
                    }
                }
            }
            StageOp::Face { who, facing } => self.restance(who, context, |stance| stance.turn(facing)),
            StageOp::FaceTowards { who, spot } => {
                if let Some(point) = self.query().point_of(spot, context) {
                    self.restance(who, context, |stance| stance.turn_towards(point));
                }
            }
            StageOp::Pose { who, pose } => {
                self.restance(who, context, |stance| stance.pose = Some(pose).filter(|&pose| &story[pose] != "idle"));
            }
            StageOp::Anim { who, pose, ms } => return self.animate(who, pose, ms, context),
            StageOp::Play { prop, anim } => return self.play(prop, anim, context),
            StageOp::StopAnim(prop) => self.restance(prop, context, |stance| stance.acting = None),
            StageOp::Move(what, ref motion) => return self.move_thing(what, motion, context),

            StageOp::Camera(CameraMove::Follow) => self.stage.follow_with_camera(),
            StageOp::Camera(CameraMove::Pan(x, ms)) => {
                self.stage.pan_to(story, x, None, ms);
                return Wait::Timer(ms);
            }
            StageOp::Camera(CameraMove::To(spot, ms)) => {
                if let Some(point) = self.query().point_of(spot, context) {
                    let thing = self.query().thing_at(spot, context).and_then(|id| self.query().thing(id));
                    let stands = thing.is_some_and(|thing| thing.has_figure(story));
                    let point = if stands { story.scene(self.here()).aim(point) } else { point };
                    self.stage.pan_to(story, point.x, Some(point.y), ms);
                    return Wait::Timer(ms);
                }
            }
            StageOp::Shake(ms) => {
                self.stage.shake_for(ms);
                return Wait::Timer(ms);
            }
            StageOp::Scenic(ref scenic) => return self.change_scenery(scenic, context, background),
            StageOp::Wait(ms) => return Wait::Timer(ms),
        }
        Wait::Nothing
    }

    pub(super) fn announce_music(&mut self) {
        self.outbox.announce_music(self.content, self.stage.music());
    }

    /// `names` are those of the `a` and `b` that a reply speaks of.
    fn say(
        &mut self,
        who: Ref,
        text: TextId,
        voice: Option<SoundId>,
        names: [Option<TextId>; 2],
        context: Context,
        background: bool,
    ) -> Wait {
        let Some(speaker) = self.query().speaker(who, context) else { return Wait::Nothing };
        let voice = self.content.voice(text).or(voice);
        let (left, held) = (self.content.line_time(text, voice), self.content.pacing().wait_for_tap && !background);
        let line = Spoken { speaker, text, context, names, voice, started: self.stage.clock(), left, held, page: None };
        self.stage.count_cue();
        if !self.outbox.is_skipping() {
            let ((who, name, color), text) = (self.query().describe(speaker), self.query().wording(&line));
            self.outbox.tell(Event::Say { who, name, text, color, voice });
        }
        Wait::Line(line)
    }

    fn restance(&mut self, who: Ref, context: Context, change: impl FnOnce(&mut Stance)) {
        if let Some(id) = self.query().performer(who, context) {
            self.stage.change_stance(self.story, id, change);
        }
    }

    /// Who is sent to `spot`, and where they should stand there.
    fn direct(&mut self, who: Ref, spot: Spot, context: Context) -> Option<(ThingId, Point)> {
        let id = self.query().performer(who, context)?;
        let from = self.stage.stance_of(self.story, id)?.at;
        let goal = match self.query().thing_at(spot, context) {
            Some(target) if target == id => from,
            Some(target) => self.approach(target, from)?,
            None => self.query().point_of(spot, context)?,
        };
        self.take_from_player(id);
        self.stage.release(self.story, id, Reading::Now);
        Some((id, goal))
    }

    pub(super) fn animate(&mut self, who: Ref, pose: Name, ms: Option<Millis>, context: Context) -> Wait {
        let game = self.query();
        let Some(id) = game.performer(who, context) else { return Wait::Nothing };
        let character = game.thing(id).and_then(|thing| thing.character);
        let clip = character.and_then(|it| game.costume_pose(&game.story[it], pose)).map(|pose| &pose.right);
        let ms = ms.or(clip.filter(|clip| clip.frames.len() > 1).map(Clip::length)).unwrap_or(STILL_POSE);
        self.start_acting(id, pose, Some(ms))
    }

    pub(super) fn play(&mut self, prop: Ref, anim: Name, context: Context) -> Wait {
        let Some(thing) = self.query().resolve(prop, context) else { return Wait::Nothing };
        let Some(clip) = thing.definition(self.story).and_then(|def| def.anim(anim)) else { return Wait::Nothing };
        self.start_acting(thing.id, anim, (!clip.loops).then(|| clip.length()))
    }

    /// With no `ms` it goes on until it is stopped, and is not waited for.
    fn start_acting(&mut self, id: ThingId, name: Name, ms: Option<Millis>) -> Wait {
        let since = self.stage.clock();
        let acting = Acting { name, since, until: ms.map(|ms| since + u64::from(ms)) };
        self.stage.change_stance(self.story, id, |stance| stance.acting = Some(acting));
        self.sound_frames(Some(id));
        Wait::Timer(ms.unwrap_or(0))
    }
}
