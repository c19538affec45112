//! What commands have done to the picture as a whole: the fade, the zoom, the bars, ambient light and bursts.

use wayfare_format::{Millis, Name, Point, Rect, RoomId, Story, Transition};

use super::Stage;
use crate::facts::Map;
use crate::rules::ScriptKey;

/// How long bars, or a fade, take to go when nothing has told them to.
const RETREAT: Millis = 400;
/// A script that bursts on every pass must not grow the save for ever.
pub(crate) const MOST_BURSTS: usize = 32;

/// Numbers that ease from one value to another, by the game's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp<const N: usize> {
    pub from: [f64; N],
    pub to: [f64; N],
    pub since: u64,
    pub ms: Millis,
}

impl<const N: usize> Ramp<N> {
    pub fn is_running(&self, now: u64) -> bool {
        now.saturating_sub(self.since) < u64::from(self.ms)
    }

    /// From 0 to 1, eased.
    pub fn progress(&self, now: u64) -> f64 {
        let share = if self.is_running(now) { now.saturating_sub(self.since) as f64 / f64::from(self.ms) } else { 1.0 };
        share * share * (3.0 - 2.0 * share)
    }

    pub fn at(&self, now: u64) -> [f64; N] {
        let share = self.progress(now);
        std::array::from_fn(|index| self.from[index] * (1.0 - share) + self.to[index] * share)
    }

    /// From wherever `running` has got to, or else from `otherwise`.
    fn after(running: Option<Self>, otherwise: [f64; N], to: [f64; N], now: u64, ms: Millis) -> Self {
        Self { from: running.map_or(otherwise, |ramp| ramp.at(now)), to, since: now, ms }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zoom {
    /// The share of the view's width and height that shows.
    pub share: Ramp<1>,
    /// Its middle before and after. With none it keeps to what the camera looks at.
    pub centres: [Option<Point>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Burst {
    pub of: Name,
    pub at: Point,
    pub count: Option<u32>,
    pub color: Option<[u8; 3]>,
    pub since: u64,
    pub until: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Scenery {
    /// The colour over everything, from 0 to 255, and how opaque it is, from 0 to 1.
    pub fade: Option<Ramp<4>>,
    /// The script that faded out, if one did.
    pub faded_by: Option<ScriptKey>,
    pub zoom: Option<Zoom>,
    /// Each bar's share of the view's height.
    pub bars: Option<Ramp<1>>,
    /// For the rooms whose light a command has changed.
    pub ambient: Map<RoomId, Ramp<3>>,
    pub bursts: Vec<Burst>,
    /// What a `goto` or an exit has asked for: for the room to come, and for this one.
    pub next_transition: Option<Transition>,
    pub transition: Option<Transition>,
}

impl Scenery {
    /// Leaves out all that has run its course, and so shows nothing.
    pub fn lasting(&self, now: u64, entered: u64) -> Self {
        Self {
            fade: self.fade.filter(|fade| fade.is_running(now) || fade.to[3] > 0.0),
            zoom: self.zoom.filter(|zoom| zoom.share.is_running(now) || zoom.share.to[0] < 1.0),
            bars: self.bars.filter(|bars| bars.is_running(now) || bars.to[0] > 0.0),
            bursts: self.bursts.iter().copied().filter(|burst| now < burst.until).collect(),
            ambient: self.ambient.clone(),
            // A cut stands in for the room's own transition, however long that is.
            transition: self.transition.filter(|_| now.saturating_sub(entered) < Transition::LONGEST.into()),
            ..*self
        }
    }

    /// Drops what belonged to the room that was left.
    pub(super) fn enter_room(&mut self) {
        (self.zoom, self.transition) = (None, self.next_transition.take());
        self.bursts.clear();
    }
}

impl Stage {
    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    pub fn restore_scenery(&mut self, scenery: Scenery) {
        self.scenery = scenery;
    }

    pub fn fade_out(&mut self, color: [u8; 3], ms: Millis, by: Option<ScriptKey>) {
        let [r, g, b] = color.map(f64::from);
        let showing = self.scenery.fade.filter(|fade| fade.at(self.clock)[3] > 0.0);
        self.scenery.fade = Some(Ramp::after(showing, [r, g, b, 0.0], [r, g, b, 1.0], self.clock, ms));
        self.scenery.faded_by = by;
    }

    pub fn fade_in(&mut self, ms: Millis) {
        self.scenery.faded_by = None;
        let showing = self.scenery.fade.map(|fade| fade.at(self.clock)).filter(|color| color[3] > 0.0);
        self.scenery.fade = showing.map(|from @ [r, g, b, _]| Ramp { from, to: [r, g, b, 0.0], since: self.clock, ms });
    }

    /// For a fade whose script will never undo it.
    pub fn lift_fade(&mut self) {
        self.fade_in(RETREAT);
    }

    pub fn zoom_to(&mut self, story: &Story, factor: f64, on: Option<Point>, ms: Millis) {
        let view = self.view(story);
        let now = self.zoomed(story).map_or(view, |[now, _]| now);
        let share = Ramp { from: [now.w / view.w], to: [1.0 / factor], since: self.clock, ms };
        self.scenery.zoom = Some(Zoom { share, centres: [Some(now.centre()), on] });
    }

    /// The part of [`Self::view`] that is magnified: now, and once the zoom is over.
    pub fn zoomed(&self, story: &Story) -> Option<[Rect; 2]> {
        let (Zoom { share, centres }, view) = (self.scenery.zoom?, self.view(story));
        let part =
            |[share]: [f64; 1], centre: Option<Point>| view.part(share, centre.unwrap_or_else(|| self.focus(story)));
        let (from, to, progress) =
            (part(share.from, centres[0]), part(share.to, centres[1]), share.progress(self.clock));
        let between = |from: f64, to: f64| from * (1.0 - progress) + to * progress;
        Some([
            Rect::new(between(from.x, to.x), between(from.y, to.y), between(from.w, to.w), between(from.h, to.h)),
            to,
        ])
    }

    pub fn slide_bars(&mut self, share: f64, ms: Millis) {
        self.scenery.bars = Some(Ramp::after(self.scenery.bars, [0.0], [share], self.clock, ms));
    }

    /// Bars would hide targets from a player who has control.
    pub fn lift_bars(&mut self) {
        if self.scenery.bars.is_some_and(|bars| bars.to[0] > 0.0) {
            self.slide_bars(0.0, RETREAT);
        }
    }

    pub fn change_ambient(&mut self, story: &Story, color: [u8; 3], ms: Millis) {
        let (room, ambient) = (self.room(), &mut self.scenery.ambient);
        let own = story.scene(room).atmosphere.ambient.unwrap_or([255; 3]).map(f64::from);
        let ramp = Ramp::after(ambient.get(&room).copied(), own, color.map(f64::from), self.clock, ms);
        ambient.insert_mut(room, ramp);
    }

    pub fn add_burst(&mut self, burst: Burst) {
        let bursts = &mut self.scenery.bursts;
        bursts.retain(|other| burst.since < other.until);
        if bursts.len() == MOST_BURSTS {
            bursts.remove(0);
        }
        bursts.push(burst);
    }

    pub fn set_next_transition(&mut self, transition: Transition) {
        self.scenery.next_transition = Some(transition);
    }
}
