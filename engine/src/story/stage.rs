//! The instructions that move people, props and the camera.

use super::{Context, Wait};
use crate::game::Game;
use crate::world::{Acting, Pan, ThingId};
use wayfare_format::{CameraMove, Clip, Look, Millis, Name, Op, Ref, Spot, StageOp};

/// How long `anim` takes without `ms`, for a pose that is a still or not drawn yet.
const STILL_POSE: Millis = 600;

impl Game {
    pub(super) fn stage(&mut self, op: &Op, context: Context, background: bool) -> Wait {
        self.changes += 1;
        let now = self.state.clock;
        match *op {
            Op::Stage(StageOp::Walk { who, to }) => {
                let goal = self.performer(who, context).and_then(|id| Some((id, self.goal_for(id, to, context)?)));
                if let Some((id, goal)) = goal {
                    self.take_over(id);
                    if self.walk(id, goal, background) {
                        return Wait::Walk(id);
                    }
                }
            }
            Op::Stage(StageOp::Place { who, at }) => {
                let goal = self.performer(who, context).and_then(|id| Some((id, self.goal_for(id, at, context)?)));
                if let Some((id, goal)) = goal {
                    self.take_over(id);
                    self.stop_walk(id);
                    self.change_stance(id, |stance| stance.at = goal);
                    if id == self.hero_id() {
                        self.bring_beside_hero(&self.followers());
                    }
                }
            }
            Op::Stage(StageOp::Face { who, facing }) => self.restance(who, context, |stance| stance.turn(facing)),
            Op::Stage(StageOp::FaceTowards { who, spot }) => {
                if let Some(point) = self.point_of(spot, context) {
                    self.restance(who, context, |stance| stance.turn_towards(point));
                }
            }
            Op::Stage(StageOp::Pose { who, pose }) => {
                let pose = Some(pose).filter(|&pose| &self.story[pose] != "idle");
                self.restance(who, context, |stance| stance.pose = pose);
            }
            Op::Stage(StageOp::Anim { who, pose, ms }) => {
                let Some(id) = self.performer(who, context) else { return Wait::Nothing };
                let round = self.pose_of(id, pose).map(|pose| &pose.right).filter(|clip| clip.frames.len() > 1);
                let ms = ms.or(round.map(length)).unwrap_or(STILL_POSE);
                let acting = Acting { name: pose, since: now, until: Some(now + u64::from(ms)) };
                self.change_stance(id, |stance| stance.acting = Some(acting));
                return Wait::Timer(ms);
            }
            Op::Stage(StageOp::Play { prop, anim }) => {
                let found = self.resolve(prop, context).and_then(|id| Some((id, self.prop_anim(id, anim)?)));
                let Some((id, clip)) = found else { return Wait::Nothing };
                let ms = (!clip.loops).then(|| length(clip));
                let acting = Acting { name: anim, since: now, until: ms.map(|ms| now + u64::from(ms)) };
                self.change_stance(id, |stance| stance.acting = Some(acting));
                return Wait::Timer(ms.unwrap_or(0));
            }
            Op::Stage(StageOp::StopAnim(prop)) => self.restance(prop, context, |stance| stance.acting = None),
            Op::Stage(StageOp::Camera(CameraMove::Follow)) => self.state.camera.pan = None,
            Op::Stage(StageOp::Camera(CameraMove::Pan(x, ms))) => return self.pan_to(x, ms),
            Op::Stage(StageOp::Camera(CameraMove::To(spot, ms))) => {
                if let Some(point) = self.point_of(spot, context) {
                    return self.pan_to(point.x, ms);
                }
            }
            Op::Stage(StageOp::Shake(ms)) => {
                self.state.camera.shakes_until = now + u64::from(ms);
                return Wait::Timer(ms);
            }
            Op::Stage(StageOp::Wait(ms)) => return Wait::Timer(ms),
            _ => {}
        }
        Wait::Nothing
    }

    fn restance(&mut self, who: Ref, context: Context, change: impl FnOnce(&mut crate::world::Stance)) {
        if let Some(id) = self.performer(who, context) {
            self.change_stance(id, change);
        }
    }

    /// When the story moves the hero, what the player had sent them to do is dropped.
    fn take_over(&mut self, id: ThingId) {
        if id == self.hero_id() {
            self.state.waiting = None;
        }
    }

    /// Where `who` should stand to be at `spot`.
    fn goal_for(&mut self, who: ThingId, spot: Spot, context: Context) -> Option<wayfare_format::Point> {
        let from = self.stance_of(who)?.at;
        match self.thing_at(spot, context) {
            Some(target) if target == who => Some(from),
            Some(target) => self.approach(target, from),
            None => self.point_of(spot, context),
        }
    }

    fn pan_to(&mut self, x: f64, ms: Millis) -> Wait {
        self.state.camera.pan = Some(Pan { from: self.view_centre().x, to: x, since: self.state.clock, ms });
        Wait::Timer(ms)
    }

    pub(crate) fn prop_anim(&self, id: ThingId, anim: Name) -> Option<&Clip> {
        let Look::Prop(look) = &self.story[self.thing(id)?.def?].look else { return None };
        look.anims.iter().find(|(name, _)| *name == anim).map(|(_, clip)| clip)
    }
}

fn length(clip: &Clip) -> Millis {
    Millis::try_from(clip.duration()).unwrap_or(Millis::MAX)
}
