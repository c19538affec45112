//! What tweens, `depth` and `attach` have done to things and layers, in whichever room or world they are.
//!
//! A thing's position stays in its [`Stance`](super::Stance), which [`Stage::apply_motions`] keeps up with the clock.

mod carrying;
mod poise;
mod track;
mod tweens;

use std::sync::Arc;

pub(crate) use carrying::Attachment;
pub(crate) use poise::Poise;
pub(crate) use track::Track;
use wayfare_format::{Layer, Overrides, Property, Story, Transform};

use super::{Parked, Stage};
use crate::facts::Map;
use crate::rules::ThingId;

/// What the story has left a thing or a layer with, in place of the layout's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Changed {
    /// Sorted. Only a layer has x and y here.
    pub values: Overrides,
    pub depth: Option<f64>,
}

#[derive(Clone, Default)]
pub(crate) struct Motions {
    /// All that has ever been tweened or attached has an entry.
    pub changed: Map<ThingId, Changed>,
    /// Never empty, and at most one for each property.
    pub tracks: Map<ThingId, Arc<[Track]>>,
    pub attachments: Map<ThingId, Attachment>,
    /// Of the characters in the room who have habits.
    pub poises: Map<ThingId, Poise>,
}

/// Which of a running tween's values is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Now,
    /// As now, but for reduced motion.
    Shown,
    /// Where it will end.
    AtRest,
}

impl Stage {
    pub fn restore_motions(&mut self, motions: Motions) {
        self.motions = motions;
    }

    /// Whether the player has asked for reduced motion. It changes what is drawn and tapped, and nothing else.
    pub fn is_calm(&self) -> bool {
        self.is_calm
    }

    pub fn set_calm(&mut self, is_calm: bool) {
        self.is_calm = is_calm;
    }

    /// Whether it has ever been tweened or attached.
    pub fn was_tweened(&self, id: ThingId) -> bool {
        self.motions.changed.contains_key(&id)
    }

    pub fn given_depth(&self, id: ThingId) -> Option<f64> {
        self.motions.changed.get(&id)?.depth
    }

    pub fn set_depth(&mut self, story: &Story, id: ThingId, depth: Option<f64>) {
        if self.transform(story, id, Reading::Now).is_some() {
            self.change(id, |changed| changed.depth = depth);
        }
    }

    fn change(&mut self, id: ThingId, change: impl FnOnce(&mut Changed)) {
        let mut changed = self.motions.changed.get(&id).cloned().unwrap_or_default();
        change(&mut changed);
        self.motions.changed.insert_mut(id, changed);
    }

    fn tracks(&self, id: ThingId) -> &[Track] {
        self.motions.tracks.get(&id).map_or(&[][..], |tracks| tracks)
    }

    /// Whether a tween of its own is changing its picture now.
    fn is_seen_changing(&self, id: ThingId) -> bool {
        self.tracks(id).iter().any(|track| !self.is_calm || track.is_gentle())
    }

    /// The transform of a thing or a layer by itself, whatever carries it. None for a hotspot or an exit.
    pub fn transform(&self, story: &Story, id: ThingId, reading: Reading) -> Option<Transform> {
        let laid_out = match self.thing(story, id) {
            Some(thing) if !thing.has_figure(story) => return None,
            Some(thing) => Transform::of_thing(thing.definition(story), self.stance_of(story, id)?.at),
            None => Transform::of_layer(story.scene(id.room?).layers.iter().find(|layer| layer.id == id.name)?),
        };
        Some(self.tweened(id, laid_out, reading))
    }

    fn tweened(&self, id: ThingId, laid_out: Transform, reading: Reading) -> Transform {
        let Some(changed) = self.motions.changed.get(&id) else { return laid_out };
        let mut transform = laid_out.with(&changed.values);
        for track in self.tracks(id) {
            let is_cut = reading == Reading::AtRest || reading == Reading::Shown && self.is_calm && !track.is_gentle();
            transform[track.property] = if is_cut { track.rest() } else { track.at(self.clock) };
        }
        transform
    }

    /// How a layer of the current room is drawn, any depth that it was given, and whether it is changing. A thing that
    /// has the same id takes all commands.
    pub fn drawn_layer(&self, layer: &Layer) -> (Transform, Option<f64>, bool) {
        let (id, laid_out) = (ThingId::of(self.room(), layer.id), Transform::of_layer(layer));
        if self.entity(id).is_some() {
            return (laid_out, None, false);
        }
        (self.tweened(id, laid_out, Reading::Shown), self.given_depth(id), self.is_seen_changing(id))
    }

    fn is_in_sight(&self, id: ThingId) -> bool {
        self.entity(id).is_some_and(|entity| self.stance(entity).room == self.room() && !self.has::<Parked>(entity))
    }

    /// Gives a property a value to keep.
    fn fix(&mut self, story: &Story, id: ThingId, property: Property, value: f64) {
        if property.is_position() && self.thing(story, id).is_some() {
            return self.change_stance(story, id, |stance| {
                *(if property == Property::X { &mut stance.at.x } else { &mut stance.at.y }) = value;
            });
        }
        self.change(id, |changed| match changed.values.binary_search_by_key(&property, |known| known.0) {
            Ok(at) => changed.values[at].1 = value,
            Err(at) => changed.values.insert(at, (property, value)),
        });
    }

    /// Ends the tweens that are over, and puts what is in sight where its tweens and its carrier have it.
    pub fn apply_motions(&mut self, story: &Story) {
        if self.motions.tracks.is_empty() && self.motions.attachments.is_empty() {
            return;
        }
        let now = self.clock;
        for (&id, tracks) in self.motions.tracks.clone().iter() {
            self.end_tracks(story, id, Reading::AtRest, |track| track.is_over(now));
            if self.is_in_sight(id) {
                for track in tracks.iter().filter(|track| track.property.is_position()) {
                    self.fix(story, id, track.property, track.at(now));
                }
            }
        }
        for &id in self.motions.attachments.clone().keys() {
            if self.is_in_sight(id) {
                self.keep_with_carrier(story, id);
            }
        }
    }

    /// Whether a tween or a carrier decides where it is, so that it cannot walk.
    pub fn is_held(&self, id: ThingId) -> bool {
        self.motions.attachments.contains_key(&id) || self.tracks(id).iter().any(|track| track.property.is_position())
    }

    /// Frees its position from tweens and carriers, as that is now or would be at rest.
    pub fn release(&mut self, story: &Story, id: ThingId, reading: Reading) {
        self.end_tracks(story, id, reading, |track| track.property.is_position());
        self.detach(story, id);
    }

    /// Forgets a loose object that is gone, and lets go of what it carried.
    pub(super) fn forget_motions(&mut self, id: ThingId) {
        let Motions { changed, tracks, attachments, poises } = &mut self.motions;
        changed.remove_mut(&id);
        tracks.remove_mut(&id);
        poises.remove_mut(&id);
        for (rider, attachment) in attachments.clone().iter() {
            if *rider == id || attachment.carrier == id {
                attachments.remove_mut(rider);
            }
        }
    }
}
