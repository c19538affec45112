//! Keeps one button from hiding another, so that a pointer can press whatever a proof does.

use crate::paint::Area;

/// A button is tried at this many points across, and as many down.
const SAMPLES: u8 = 5;

#[derive(Default)]
pub(super) struct Spacing {
    /// The controls that will be drawn over the buttons.
    above: Vec<Area>,
    /// Each button so far, with those of its points that nothing lies over.
    below: Vec<(Area, Vec<[f32; 2]>)>,
}

impl Spacing {
    pub fn clear_of(above: &[Area]) -> Self {
        Self { above: above.to_vec(), below: Vec::new() }
    }

    /// Where the next button goes: at `wanted`, or else at the nearest place in `room` where it neither hides nor is hidden.
    pub fn place(&mut self, wanted: Area, room: Area) -> Area {
        let moves = (1..=self.below.len() + self.above.len()).flat_map(|steps| {
            let (across, down) = (steps as f32 * wanted.w, steps as f32 * wanted.h);
            [[0.0, down], [across, 0.0], [0.0, -down], [-across, 0.0]]
        });
        let mut places = std::iter::once(wanted).chain(moves.map(|[x, y]| wanted.moved(x, y).kept_in(room)));
        let area = places.find(|&area| !self.hides(area) && self.open_points(area).next().is_some()).unwrap_or(wanted);
        for (_, points) in self.below.iter_mut().filter(|(other, _)| other.overlap(area).is_some()) {
            points.retain(|&point| !area.contains(point));
        }
        self.below.push((area, self.open_points(area).collect()));
        area
    }

    fn hides(&self, area: Area) -> bool {
        let mut under = self.below.iter().filter(|(other, _)| other.overlap(area).is_some());
        under.any(|(_, points)| points.iter().all(|&point| area.contains(point)))
    }

    fn open_points(&self, area: Area) -> impl Iterator<Item = [f32; 2]> {
        let shares = || (0..SAMPLES).map(|nth| (f32::from(nth) + 0.5) / f32::from(SAMPLES));
        let points = shares().flat_map(move |x| shares().map(move |y| [area.x + area.w * x, area.y + area.h * y]));
        points.filter(|&point| !self.above.iter().any(|control| control.contains(point)))
    }
}
