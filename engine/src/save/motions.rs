//! Tweens, attachments and habits in a save.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wayfare_format::{Ease, Millis, Point, Property, Tempo};

use super::document::{SavedId, is_default, saved, sorted};
use super::reading::Reader;
use super::terms::{SavedFacing, copy_of};
use crate::rules::ThingId;
use crate::run::Snapshot;
use crate::stage::{Attachment, Changed, Motions, Poise, Reading, Track};

copy_of!(Property as #[derive(Copy, Default)] #[serde(rename_all = "camelCase")] SavedProperty {
    #[default]
    X,
    Y,
    Lift,
    ScaleX,
    ScaleY,
    Angle,
    AnchorX,
    AnchorY,
    Opacity,
    Red,
    Green,
    Blue,
});

copy_of!(Ease as #[derive(Copy, Default)] #[serde(rename_all = "camelCase")] SavedEase {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    Back,
    Elastic,
    Bounce,
});

saved! {
    /// Of a thing or a layer that has been tweened or attached.
    SavedMotion {
        id: SavedId,
        values: Vec<(SavedProperty, f64)>,
        depth: Option<f64>,
        tweens: Vec<SavedTrack>,
        attachment: Option<SavedAttachment>,
    }

    SavedTrack {
        property: SavedProperty,
        keys: Vec<(f64, f64)>,
        lag: f64,
        since: u64,
        ms: Millis,
        ease: SavedEase,
        yoyo: bool,
        /// None is for ever.
        times: Option<u32>,
    }

    SavedAttachment {
        carrier: SavedId,
        offset: Point,
        behind: bool,
        size: [f64; 2],
        angle: f64,
        mirrored: bool,
        perspective: f64,
    }

    SavedPoise {
        id: SavedId,
        facing: SavedFacing,
        turned: Option<(SavedFacing, u64)>,
        idle_since: Option<u64>,
    }
}

impl From<&Track> for SavedTrack {
    fn from(&Track { property, ref keys, lag, since, tempo: Tempo { ms, ease, yoyo, times } }: &Track) -> Self {
        Self { property: property.into(), keys: keys.to_vec(), lag, since, ms, ease: ease.into(), yoyo, times }
    }
}

impl From<&SavedTrack> for Track {
    fn from(&SavedTrack { property, ref keys, lag, since, ms, ease, yoyo, times }: &SavedTrack) -> Self {
        let tempo = Tempo { ms, ease: ease.into(), yoyo, times };
        Self { property: property.into(), keys: keys.as_slice().into(), lag, since, tempo }
    }
}

impl Snapshot {
    pub(super) fn saved_motions(&self) -> Vec<SavedMotion> {
        let Motions { changed, tracks, attachments, .. } = &self.stage.motions;
        let motion = |(id, changed): (&ThingId, &Changed)| SavedMotion {
            id: self.id(*id),
            values: changed.values.iter().map(|&(property, value)| (property.into(), value)).collect(),
            depth: changed.depth,
            tweens: tracks.get(id).iter().flat_map(|tracks| tracks.iter()).map(SavedTrack::from).collect(),
            attachment: attachments.get(id).map(|it| SavedAttachment {
                carrier: self.id(it.carrier),
                offset: it.offset,
                behind: it.is_behind,
                size: it.size,
                angle: it.angle,
                mirrored: it.mirrored,
                perspective: it.perspective,
            }),
        };
        sorted(changed.iter().map(motion), |it| it.id.key())
    }

    pub(super) fn saved_poises(&self) -> Vec<SavedPoise> {
        let poises = self.stage.motions.poises.iter().map(|(&id, poise)| SavedPoise {
            id: self.id(id),
            facing: poise.facing.into(),
            turned: poise.turned.map(|(from, since)| (from.into(), since)),
            idle_since: poise.idle_since,
        });
        sorted(poises, |it| it.id.key())
    }
}

impl Reader<'_> {
    /// What is gone from the game is dropped, and what it carried stays where it was.
    pub(super) fn motions(&mut self, saved: &[SavedMotion], poises: &[SavedPoise]) {
        let mut motions = Motions::default();
        for motion in saved {
            let Some(id) = self.drawn_id(&motion.id) else { continue };
            let mut values: Vec<_> =
                motion.values.iter().map(|&(property, it)| (Property::from(property), it)).collect();
            values.sort_by_key(|value| value.0);
            motions.changed.insert_mut(id, Changed { values, depth: motion.depth });
            let mut seen = BTreeSet::new();
            let tracks: Vec<_> = motion.tweens.iter().map(Track::from).filter(|it| seen.insert(it.property)).collect();
            if !tracks.is_empty() {
                motions.tracks.insert_mut(id, tracks.into());
            }
            if let Some(SavedAttachment { ref carrier, offset, behind, size, angle, mirrored, perspective }) =
                motion.attachment
                && let Some(carrier) = self.drawn_id(carrier)
            {
                let attachment = Attachment { carrier, offset, is_behind: behind, size, angle, mirrored, perspective };
                motions.attachments.insert_mut(id, attachment);
            }
        }
        for &SavedPoise { ref id, facing, turned, idle_since } in poises {
            if let Some(id) = self.drawn_id(id) {
                let turned = turned.map(|(from, since)| (from.into(), since));
                motions.poises.insert_mut(id, Poise { facing: facing.into(), turned, idle_since });
            }
        }
        self.parts.stage.restore_motions(motions);
    }

    /// None unless the game has a figure or a layer of this id.
    fn drawn_id(&mut self, saved: &SavedId) -> Option<ThingId> {
        let id = self.id(saved)?;
        self.parts.stage.transform(self.content.story(), id, Reading::Now).map(|_| id)
    }
}
