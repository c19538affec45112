//! A path as legs that each take a known time, and the instants at which it crosses the edges of triggers.

use wayfare_format::{Crossing, DepthScale, Millis, Point, Trigger, Zones, crossings, scale_at};

/// A straight stretch along which the scale changes evenly, and no edge is crossed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub from: Point,
    pub to: Point,
    /// The scale at its end, over that at its start.
    growth: f64,
    /// What the zones that it is in multiply the speed by.
    pub pace: f64,
    pub ms: f64,
}

impl Leg {
    /// Speed follows the scale, so the share covered grows exponentially with time.
    pub fn after(&self, ms: f64) -> Point {
        let (time, even) = (ms / self.ms, (self.growth - 1.0).abs() < 1e-9);
        self.from.towards(self.to, if even { time } else { (libm::pow(self.growth, time) - 1.0) / (self.growth - 1.0) })
    }
}

/// The edge of a trigger, as a walk comes to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The first whole millisecond at which it has been reached.
    pub due: Millis,
    pub crossing: Crossing,
}

/// What the time of a walk depends on.
pub(super) struct Going<'a> {
    pub speed: f64,
    pub scale: DepthScale,
    pub triggers: &'a [Trigger],
    /// The triggers whose speed counts.
    pub pacing: Zones,
}

impl Going<'_> {
    pub fn along(&self, path: &[Point]) -> (Vec<Leg>, Vec<Edge>) {
        let (mut legs, mut edges, mut ms) = (Vec::with_capacity(path.len()), Vec::new(), 0.0);
        let mut ahead = crossings(self.triggers, path).into_iter().peekable();
        for (segment, pair) in path.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            let share = |(y, _): (f64, f64)| Some((y - from.y) / (to.y - from.y)).filter(|it| *it > 0.0 && *it < 1.0);
            let mut cuts: Vec<_> = self.scale.into_iter().flatten().filter_map(share).map(|it| (it, None)).collect();
            cuts.extend(
                std::iter::from_fn(|| ahead.next_if(|it| it.segment == segment)).map(|it| (it.share, Some(it))),
            );
            cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut start = from;
            for (cut, crossing) in cuts.into_iter().chain([(1.0, None)]) {
                let leg = self.leg(start, if cut < 1.0 { from.towards(to, cut) } else { to });
                (start, ms) = (leg.to, ms + leg.ms);
                legs.push(leg);
                // An edge that falls on a whole millisecond is not put off to the next by rounding.
                edges.extend(crossing.map(|crossing| Edge { due: ((ms - 1e-3).ceil() as Millis).max(1), crossing }));
            }
        }
        (legs, edges)
    }

    fn leg(&self, from: Point, to: Point) -> Leg {
        let (first, last) = (scale_at(self.scale, from.y), scale_at(self.scale, to.y));
        let growth = last / first;
        let mean = if (growth - 1.0).abs() < 1e-9 { first } else { (last - first) / libm::log(growth) };
        let zones = Zones::at(self.triggers, from.towards(to, 0.5)).and(self.pacing);
        let pace: f64 = zones.pick(self.triggers).map(|trigger| trigger.speed).product();
        Leg { from, to, growth, pace, ms: from.distance(to) * 1000.0 / (self.speed * pace * mean) }
    }
}
