//! A character's costumes and poses, the events on frames, fidgets and turns.

use indexmap::{IndexMap, IndexSet};
use wayfare_format::*;

use crate::content::{self, FrameEvents, Sprites};
use crate::diagnostics::Code;
use crate::symbols::{Lowering, costume_flag};
use crate::syntax::{Either, Positive, Word};

const FACINGS: [&str; 4] = ["_right", "_front", "_left", "_back"];
const USUAL_PATIENCE: Millis = 8000;

/// A pose's id without its direction.
fn undirected(id: &str) -> &str {
    FACINGS.iter().find_map(|facing| id.strip_suffix(facing)).unwrap_or(id)
}

impl Lowering<'_, '_> {
    /// The variants, then the plain sprites.
    pub(super) fn costumes(&mut self, id: &Word, character: &content::Character) -> Vec<(Cond, Vec<Pose>)> {
        self.distinct(character.variants.iter().filter_map(|variant| variant.id.as_ref()), "costume");
        let mut costumes = Vec::new();
        for variant in &character.variants {
            let worn = variant.id.as_ref().and_then(|costume| {
                Some(Cond::Equals(self.flag_to_read(&costume_flag(id, costume.span))?, Value::Text(self.name(costume))))
            });
            let when = match (worn, variant.when.as_ref().map(|when| self.condition(when))) {
                (Some(worn), Some(when)) => Cond::All(vec![worn, when]),
                (Some(only), None) | (None, Some(only)) => only,
                (None, None) => {
                    self.one_of(variant.span, "a variant", ["if", "id"]);
                    Cond::Always
                }
            };
            let events = [&variant.frame_events, &character.frame_events];
            let mut poses = self.poses(&variant.sprites, variant.fps.or(character.fps), &events);
            let idle = poses.iter().find(|pose| variant.id.is_some() && &self.story[pose.id] == "idle").cloned();
            for (idle, id) in idle.iter().flat_map(|idle| [(idle, "walk"), (idle, "talk")]) {
                let id = self.name(id);
                if poses.iter().all(|pose| pose.id != id) {
                    poses.push(Pose { id, ..idle.clone() });
                }
            }
            costumes.push((when, poses));
        }
        if let Some(sprites) = &character.sprites {
            costumes.push((Cond::Always, self.poses(sprites, character.fps, &[&character.frame_events])));
        }
        let marked = character.variants.iter().map(|variant| &variant.frame_events).chain([&character.frame_events]);
        for pose in marked.flat_map(FrameEvents::ids) {
            self.own_pose(id, pose);
        }
        costumes
    }

    /// A pose that the character `id` should have.
    fn own_pose(&mut self, id: &Word, pose: &Word) -> Name {
        let character = self.peek(Some(id), |symbols| &symbols.characters);
        self.pose(character.into_iter().collect(), pose)
    }

    /// The first of `events` that speaks of a pose, with or without its direction, marks its frames.
    fn poses(&mut self, sprites: &Sprites, fps: Option<Positive>, events: &[&FrameEvents]) -> Vec<Pose> {
        let marks = |pose: &str| {
            let found = events.iter().find_map(|table| table.find(pose).or_else(|| table.find(undirected(pose))));
            found.map_or(&[][..], |marks| marks)
        };
        let mut clips = IndexMap::<String, Clip>::new();
        match sprites {
            Either::Left(file) => {
                for (pose, clip) in self.tagged_clips(file) {
                    let events = self.frame_events(&pose, &clip.frames, marks(&pose));
                    clips.insert(pose, Clip { events, ..clip });
                }
            }
            Either::Right(poses) => {
                for (pose, frames) in poses.iter() {
                    clips.insert(pose.to_string(), self.marked_clip(pose, frames, fps, true, marks(pose)));
                }
            }
        }
        let ids: IndexSet<&str> =
            clips.keys().map(String::as_str).chain(clips.keys().map(|id| undirected(id))).collect();
        let pose = |id: &str| {
            let [right, front, left, back] = FACINGS.map(|facing| clips.get(&format!("{id}{facing}")).cloned());
            let right =
                clips.get(id).or(right.as_ref()).or(front.as_ref()).or(left.as_ref()).or(back.as_ref())?.clone();
            Some(Pose { id: self.name(id), right, left, front, back })
        };
        ids.into_iter().filter_map(pose).collect()
    }

    pub(super) fn marked_clip(
        &mut self,
        id: &str,
        art: &[Word],
        fps: Option<Positive>,
        loops: bool,
        marks: &[content::FrameEvent],
    ) -> Clip {
        let frames = self.each_frame(art, fps);
        Clip { events: self.frame_events(id, &frames, marks), ..Clip::of(frames, loops) }
    }

    fn frame_events(&mut self, id: &str, frames: &[(ArtId, Millis)], marks: &[content::FrameEvent]) -> Vec<FrameEvent> {
        let mut events = Vec::new();
        for mark in marks {
            if mark.name.is_none()
                && mark.sfx.is_none()
                && mark.footstep.is_none()
                && !self.suppressed.has_lost_part_of(mark.span)
            {
                self.invalid(mark.span, "a frame event needs \"name\", \"sfx\" or \"footstep\"");
            }
            let kinds = [
                mark.name.as_ref().map(|name| FrameEventKind::Named(self.name(name))),
                mark.sfx.as_ref().and_then(|sfx| self.sound(SoundKind::Sfx, sfx)).map(FrameEventKind::Sound),
                (mark.footstep == Some(true)).then_some(FrameEventKind::Footstep),
            ];
            for frame in mark.frame.iter() {
                let number = frame.value.0 as usize;
                if number > frames.len() {
                    let message = format!("\"{id}\" has no frame {number}: its last is {}", frames.len());
                    self.report.warning(Code::NoEffect, frame.span, message).about(id);
                    continue;
                }
                let at = frames[..number - 1].iter().fold(0, |at: Millis, frame| at.saturating_add(frame.1));
                events.extend(kinds.into_iter().flatten().map(|kind| FrameEvent { at, kind }));
            }
        }
        events.sort_by_key(|event| event.at);
        events
    }

    pub(super) fn habits(&mut self, id: &Word, character: &content::Character) -> Habits {
        let turn = character.turn_ms.map_or(0, |ms| ms.0.round() as Millis);
        let Some(fidgets) = &character.fidgets else { return Habits { turn, ..Habits::default() } };
        Habits {
            fidgets: fidgets.poses.iter().map(|pose| self.own_pose(id, pose)).collect(),
            patience: fidgets.after.map_or(USUAL_PATIENCE, |ms| ms.millis()),
            turn,
        }
    }
}
