//! Saves and loads what commands have done to the picture as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wayfare_format::{MOST_PARTICLES, Millis, Point, Transition, TransitionKind};

use super::document::SavedId;
use super::reading::Reader;
use crate::run::Snapshot;
use crate::stage::{Burst, MOST_BURSTS, Ramp, Scenery, Zoom};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SavedScenery {
    fade: Option<SavedRamp<[f64; 4]>>,
    faded_by: Option<SavedId>,
    zoom: Option<SavedZoom>,
    bars: Option<SavedRamp<[f64; 1]>>,
    /// By room.
    ambient: BTreeMap<String, SavedRamp<[f64; 3]>>,
    bursts: Vec<SavedBurst>,
    next_transition: Option<SavedTransition>,
    transition: Option<SavedTransition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedRamp<T> {
    from: T,
    to: T,
    since: u64,
    ms: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedZoom {
    share: SavedRamp<[f64; 1]>,
    centres: [Option<Point>; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedBurst {
    of: String,
    at: Point,
    count: Option<u32>,
    color: Option<[u8; 3]>,
    since: u64,
    until: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTransition {
    kind: String,
    ms: Millis,
    color: [u8; 3],
}

/// What a save calls each kind.
const KINDS: [(TransitionKind, &str); 8] = [
    (TransitionKind::Cut, "cut"),
    (TransitionKind::Fade, "fade"),
    (TransitionKind::CrossFade, "crossFade"),
    (TransitionKind::Iris, "iris"),
    (TransitionKind::WipeRight, "wipeRight"),
    (TransitionKind::WipeLeft, "wipeLeft"),
    (TransitionKind::WipeUp, "wipeUp"),
    (TransitionKind::WipeDown, "wipeDown"),
];

impl<const N: usize> From<Ramp<N>> for SavedRamp<[f64; N]> {
    fn from(Ramp { from, to, since, ms }: Ramp<N>) -> Self {
        Self { from, to, since, ms }
    }
}

impl<const N: usize> SavedRamp<[f64; N]> {
    fn within(self, least: f64, most: f64) -> Ramp<N> {
        let [from, to] = [self.from, self.to].map(|values| values.map(|value| value.clamp(least, most)));
        Ramp { from, to, since: self.since, ms: self.ms }
    }
}

impl SavedTransition {
    fn of(Transition { kind, ms, color }: Transition) -> Option<Self> {
        KINDS.iter().find(|known| known.0 == kind).map(|known| Self { kind: known.1.into(), ms, color })
    }

    fn live(&self) -> Option<Transition> {
        let kind = KINDS.iter().find(|known| known.1 == self.kind)?.0;
        Some(Transition { kind, ms: self.ms.min(Transition::LONGEST), color: self.color })
    }
}

impl Snapshot {
    pub(super) fn saved_scenery(&self) -> SavedScenery {
        let (story, stage) = (&*self.story, &self.stage);
        let scenery = stage.scenery.lasting(stage.clock, stage.camera.entered);
        let burst = |&Burst { of, at, count, color, since, until }: &Burst| SavedBurst {
            of: story[of].to_owned(),
            at,
            count,
            color,
            since,
            until,
        };
        SavedScenery {
            fade: scenery.fade.map(Into::into),
            faded_by: scenery.faded_by.map(|script| self.script_id(script)),
            zoom: scenery.zoom.map(|zoom| SavedZoom { share: zoom.share.into(), centres: zoom.centres }),
            bars: scenery.bars.map(Into::into),
            ambient: scenery.ambient.iter().map(|(&room, &ramp)| (story[story[room].id].into(), ramp.into())).collect(),
            bursts: scenery.bursts.iter().map(burst).collect(),
            next_transition: scenery.next_transition.and_then(SavedTransition::of),
            transition: scenery.transition.and_then(SavedTransition::of),
        }
    }
}

impl Reader<'_> {
    pub(super) fn scenery(&mut self, saved: &SavedScenery) {
        let mut scenery = Scenery {
            fade: saved.fade.map(|fade| fade.within(0.0, 255.0)),
            faded_by: saved.faded_by.as_ref().and_then(|script| self.script(script)),
            zoom: saved.zoom.map(|SavedZoom { share, centres }| Zoom { share: share.within(0.1, 1.0), centres }),
            bars: saved.bars.map(|bars| bars.within(0.0, 0.5)),
            next_transition: saved.next_transition.as_ref().and_then(SavedTransition::live),
            transition: saved.transition.as_ref().and_then(SavedTransition::live),
            ..Scenery::default()
        };
        for (room, ramp) in &saved.ambient {
            if let Some(room) = self.room(room) {
                scenery.ambient.insert_mut(room, ramp.within(0.0, 255.0));
            }
        }
        for &SavedBurst { ref of, at, count, color, since, until } in saved.bursts.iter().take(MOST_BURSTS) {
            let (of, count) = (self.content.intern(of), count.map(|count| count.min(MOST_PARTICLES)));
            scenery.bursts.push(Burst { of, at, count, color, since, until });
        }
        let is_stray = saved.faded_by.is_some() && scenery.faded_by.is_none();
        self.parts.stage.restore_scenery(scenery);
        if is_stray {
            self.parts.stage.lift_fade();
        }
    }
}
