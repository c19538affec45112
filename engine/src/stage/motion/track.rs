//! One property's tween, as a function of the clock.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use wayfare_format::{Ease, Point, Property, Tempo};

/// How many straight pieces stand for each stretch of a curved path.
const PIECES: u32 = 12;

/// Shares of the way, rising from 0 to 1, each with the value there.
pub(super) type Keys = Arc<[(f64, f64)]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub property: Property,
    pub keys: Keys,
    /// How far the property was from the first key when this took over. The first leg makes that up.
    pub lag: f64,
    pub since: u64,
    pub tempo: Tempo,
}

impl Track {
    /// None if it is endless.
    pub fn end(&self) -> Option<u64> {
        Some(self.since.saturating_add(self.tempo.duration()?))
    }

    pub fn is_over(&self, now: u64) -> bool {
        self.end().is_some_and(|end| end <= now)
    }

    /// The value that it ends at; for an endless one, the value that it keeps coming back to.
    pub fn rest(&self) -> f64 {
        let key = if self.tempo.returns() { self.keys.first() } else { self.keys.last() };
        key.map_or(0.0, |&(_, value)| value)
    }

    /// Whether a player who asks for reduced motion sees it play.
    pub fn is_gentle(&self) -> bool {
        !self.property.is_geometric() && self.tempo.is_one_leg()
    }

    pub fn at(&self, now: u64) -> f64 {
        if self.is_over(now) {
            return self.rest();
        }
        let (age, ms) = (now.saturating_sub(self.since), u64::from(self.tempo.ms.max(1)));
        let (leg, time) = (age / ms, (age % ms) as f64 / ms as f64);
        let share = eased(self.tempo.ease, if self.tempo.yoyo && leg % 2 == 1 { 1.0 - time } else { time });
        self.property.limit(self.along(share) + if leg == 0 { self.lag * (1.0 - share) } else { 0.0 })
    }

    /// Past either end it goes straight on, for the easings that overshoot.
    fn along(&self, share: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.0 <= share).min(self.keys.len().saturating_sub(1)).max(1);
        match self.keys.get(next - 1..=next) {
            Some(&[(start, from), (end, to)]) if start < end => from + (to - from) * (share - start) / (end - start),
            _ => self.rest(),
        }
    }
}

/// The share of the way that is covered in a share of the time.
fn eased(ease: Ease, time: f64) -> f64 {
    let left = 1.0 - time;
    match ease {
        Ease::Linear => time,
        Ease::In => time * time,
        Ease::Out => 1.0 - left * left,
        Ease::InOut => (1.0 - libm::cos(PI * time)) / 2.0,
        Ease::Back => 1.0 - left * left * (2.7 * left - 1.7),
        Ease::Elastic => 1.0 - left * libm::exp(-5.0 * time) * libm::cos(3.25 * TAU * time),
        Ease::Bounce => 1.0 - bounce_height(time),
    }
}

/// A ball that is dropped from a height of 1, and leaves the ground three times, each at half the speed.
fn bounce_height(time: f64) -> f64 {
    // In units of the first fall's time, from the top of each arc.
    let (mut from_top, mut speed) = (time * 2.75, 1.0);
    for _ in 0..3 {
        if from_top > speed {
            (from_top, speed) = (from_top - 1.5 * speed, speed / 2.0);
        }
    }
    speed * speed - from_top * from_top
}

/// The keys of x and of y that go through `points` at an even speed.
pub(super) fn path_keys(points: &[Point], is_curved: bool) -> [Keys; 2] {
    let mut points = if is_curved { rounded(points) } else { points.to_vec() };
    points.dedup();
    if let [only] = points[..] {
        return [only.x, only.y].map(|value| [(0.0, value), (1.0, value)].into());
    }
    let mut distances = vec![0.0];
    for pair in points.windows(2) {
        distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
    }
    let length = distances[distances.len() - 1].max(f64::MIN_POSITIVE);
    let keys =
        |axis: usize| distances.iter().zip(&points).map(move |(at, &it)| (at / length, <[f64; 2]>::from(it)[axis]));
    [0, 1].map(|axis| keys(axis).collect())
}

/// A Catmull-Rom spline through `points`. One that ends where it began has no corner there either.
fn rounded(points: &[Point]) -> Vec<Point> {
    let last = points.len() - 1;
    let is_closed = last > 1 && points[0] == points[last];
    let mut curve = Vec::new();
    for at in 0..last {
        let before = if at == 0 && is_closed { last - 1 } else { at.saturating_sub(1) };
        let after = if at + 1 == last && is_closed { 1 } else { last.min(at + 2) };
        let around = [before, at, at + 1, after].map(|index| points[index]);
        for piece in 0..PIECES {
            let share = f64::from(piece) / f64::from(PIECES);
            let cubic = |[a, b, c, d]: [f64; 4]| {
                let (square, cube) = (2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a);
                b + share * (c - a + share * (square + share * cube)) / 2.0
            };
            curve.push(Point::new(cubic(around.map(|it| it.x)), cubic(around.map(|it| it.y))));
        }
    }
    curve.push(points[last]);
    curve
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easing_goes_from_0_to_1_without_a_jump() {
        use Ease::*;
        for ease in [Linear, In, Out, InOut, Back, Elastic, Bounce] {
            let shares: Vec<_> = (0..=1000).map(|step| eased(ease, f64::from(step) / 1000.0)).collect();
            assert!(shares[0].abs() < 1e-9 && (shares[1000] - 1.0).abs() < 1e-9, "{ease:?}");
            assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
            // Proofs count on this bound for a tween that is stopped midway.
            assert!(shares.iter().all(|share| (-1e-9..1.5).contains(share)), "{ease:?}");
        }
    }
}
