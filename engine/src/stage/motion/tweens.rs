//! Starts and stops tweens.

use wayfare_format::{Millis, Point, Property, Story, Tween};

use super::Reading;
use super::track::{Keys, Track, path_keys};
use crate::rules::ThingId;
use crate::stage::Stage;

impl Stage {
    /// `path` has the points of the tween's own. Each property takes over from the tween that it had.
    pub fn start_tween(&mut self, story: &Story, id: ThingId, tween: &Tween, path: &[Point]) -> Option<()> {
        if tween.moves() {
            self.stop_walk(id);
            self.detach(story, id);
        }
        let (now, rest) = (self.transform(story, id, Reading::Now)?, self.transform(story, id, Reading::AtRest)?);
        // What plays more than once starts from where the old tween would have ended, so that it never drifts.
        let start = if tween.tempo.is_one_leg() { now } else { rest };
        let sums = tween.by.iter().map(|&(property, amount)| (property, rest[property] + amount));
        let goals = tween.to.iter().copied().chain(sums).filter(|goal| path.is_empty() || !goal.0.is_position());
        let mut keys: Vec<(Property, Keys)> =
            goals.map(|(property, goal)| (property, [(0.0, start[property]), (1.0, goal)].into())).collect();
        if let Some(&last) = path.last() {
            let end = rest.with(&[(Property::X, last.x), (Property::Y, last.y)]).with(&tween.to).position();
            let mut points = [&[start.position()], path, &[end]].concat();
            points.dedup();
            keys.extend([Property::X, Property::Y].into_iter().zip(path_keys(&points, tween.is_curved)));
        }

        let mut tracks = self.tracks(id).to_vec();
        for (property, keys) in keys {
            let (lag, tempo) = (now[property] - start[property], tween.tempo);
            let is_same = |old: &Track| (old.property, &old.keys, old.tempo) == (property, &keys, tempo);
            if tempo.times.is_some() || !tracks.iter().any(is_same) {
                tracks.retain(|old| old.property != property);
                tracks.push(Track { property, keys, lag, since: self.clock, tempo });
            }
        }
        self.change(id, |_| {});
        self.set_tracks(id, tracks);
        self.apply_motions(story);
        Some(())
    }

    fn set_tracks(&mut self, id: ThingId, tracks: Vec<Track>) {
        if tracks.is_empty() {
            self.motions.tracks.remove_mut(&id);
        } else {
            self.motions.tracks.insert_mut(id, tracks.into());
        }
    }

    /// Ends those of a thing's tweens that pass `test`, each at its value now or at rest.
    pub fn end_tracks(&mut self, story: &Story, id: ThingId, reading: Reading, test: impl Fn(&Track) -> bool) {
        if !self.tracks(id).iter().any(&test) {
            return;
        }
        let (ended, left): (Vec<_>, Vec<_>) = self.tracks(id).iter().cloned().partition(&test);
        self.set_tracks(id, left);
        for track in ended {
            let value = if reading == Reading::AtRest { track.rest() } else { track.at(self.clock) };
            self.fix(story, id, track.property, value);
        }
    }

    /// How long until the last of its tweens that end has ended.
    pub fn tweens_left(&self, id: ThingId) -> Millis {
        self.time_until(self.tracks(id).iter().filter_map(Track::end).max().unwrap_or_default())
    }

    /// How long until a tween has brought something in sight to its new position.
    pub fn next_landing(&self) -> Option<Millis> {
        let tracks = self.motions.tracks.iter().filter(|(id, _)| self.is_in_sight(**id)).flat_map(|(_, it)| it.iter());
        let ends = tracks.filter(|track| track.property.is_position()).filter_map(Track::end);
        ends.min().map(|end| self.time_until(end))
    }

    pub fn time_until(&self, instant: u64) -> Millis {
        Millis::try_from(instant.saturating_sub(self.clock)).unwrap_or(Millis::MAX)
    }
}
