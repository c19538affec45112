//! The mouths of those who speak.

use wayfare_format::{Character, Facing, Lips, Mouth, Pose, TalkingArt};

use super::Query;
use crate::rules::{Context, ThingId};
use crate::sequences::Spoken;
use crate::stage::Stance;

/// A pose that shows the shape of a mouth.
#[derive(Clone, Copy)]
pub(super) struct Mouthing<'a> {
    pub pose: &'a Pose,
    pub age: u64,
    /// Sideways, if no picture that talks is drawn for the way that the speaker faces.
    pub facing: Facing,
    pub changes_in: Option<u64>,
}

fn is_drawn(pose: &Pose, facing: Facing) -> bool {
    match facing {
        Facing::Front => pose.front.is_some(),
        Facing::Back => pose.back.is_some(),
        Facing::Left | Facing::Right => true,
    }
}

impl<'a> Query<'a> {
    pub fn lips(&self, line: &Spoken) -> Lips {
        let age = self.stage.clock().saturating_sub(line.started);
        let recorded = line.voice.map(|voice| &self.content.media().sounds[voice.index()].lip_sync);
        match (recorded.filter(|lip_sync| !lip_sync.is_empty()), line.left) {
            (Some(lip_sync), 0) => lip_sync.at(age),
            // A script's line stands still while a sequence has the foreground, though the clock goes on.
            (Some(lip_sync), left) => {
                lip_sync.at(age.min(self.content.line_time(line.text, line.voice).saturating_sub(left).into()))
            }
            (None, 0) => Lips::resting(),
            (None, _) => Lips::babbling(age),
        }
    }

    /// None for someone whose plain `talk` or `idle` pose is all that there is to show.
    pub(super) fn mouthing(&self, id: ThingId, who: &'a Character, stance: &Stance) -> Option<Mouthing<'a>> {
        let story = self.story;
        let lines = self.sequences.spoken(story, self.here()).into_iter();
        let lips = self.lips(lines.filter(|line| line.speaker.thing == Some(id)).max_by_key(|line| line.started)?);

        // All come from one costume, so that the clothes do not change with the mouth.
        let talks = |pose: &Pose| &story[pose.id] == "talk" || Mouth::of_picture(&story[pose.id]).is_some();
        let mut worn = who.costumes.iter().filter(|(when, _)| self.test(when, Context::GAME));
        let (_, poses) = worn.find(|(_, poses)| poses.iter().any(talks))?;
        let idle = story.names.find("idle").and_then(|idle| self.costume_pose(who, idle));
        let moves = |talk: &&Pose| idle.is_none_or(|idle| idle.right != talk.right);
        let talk = poses.iter().find(|pose| &story[pose.id] == "talk").filter(moves);
        let shapes = poses.iter().filter_map(|pose| Some((Mouth::of_picture(&story[pose.id])?, pose)));

        let mut facing = stance.facing;
        if !shapes.clone().map(|shape| shape.1).chain(talk).any(|pose| is_drawn(pose, facing)) {
            if talk.is_none() && idle.is_some_and(|idle| is_drawn(idle, facing)) {
                return None;
            }
            facing = if stance.mirrored { Facing::Left } else { Facing::Right };
        }
        let art = TalkingArt {
            shapes: shapes.filter(|shape| is_drawn(shape.1, facing)).collect(),
            talk: talk.filter(|talk| is_drawn(talk, facing)),
            idle: idle.filter(|idle| is_drawn(idle, facing)).map(|idle| (idle, self.stage.clock())),
        };
        let (pose, age) = art.show(lips, |pose: &'a Pose| pose.seen(facing, stance.mirrored).0)?;
        Some(Mouthing { pose, age, facing, changes_in: lips.changes_in })
    }
}
