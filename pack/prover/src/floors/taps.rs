//! Which steps a player can be sure to make, and the taps that make them.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayfare_engine::Bundle;
use wayfare_format::figure::Subject;
use wayfare_format::{Placement, Point, Rect, RoomId, scale_at};

use super::regions::{Cell, Gates, RegionId, Regions};
use super::walks::Goal;

/// How many taps in a region are tried from one point.
const MOST_TRIES: usize = 12;
/// How far around a target a tap may still hit it.
const MARGIN: f64 = 1.0;

/// What the targets of a room take up where the layout has them, whether they show or not.
pub(super) struct Covers {
    zones: Vec<Vec<Point>>,
    figures: Vec<Rect>,
    room: Rect,
}

impl Covers {
    pub fn of(bundle: &Bundle, room: RoomId) -> Self {
        let (story, scene) = (bundle.story(), bundle.story().scene(room));
        let mut covers = Self { zones: Vec::new(), figures: Vec::new(), room: scene.rect() };
        for def in story.things_of(room).filter(|def| def.interactive) {
            match def.placement {
                Placement::Nowhere => {}
                Placement::Zone(ref outline) => covers.zones.push(outline.clone()),
                Placement::Standing { at, .. } => {
                    let (character, scale) = (def.character(), scale_at(scene.scale, at.y));
                    let (def, frame) = (Some(def), None);
                    let subject = Subject { def, character, is_loose: false, at, scale, frame, mirrored: false };
                    covers.figures.extend(subject.figure(story, bundle.media()).map(|figure| figure.bounds()));
                }
            }
        }
        covers
    }

    fn is_free(&self, point: Point) -> bool {
        self.room.contains(point)
            && !self.zones.iter().any(|zone| point.inside(zone))
            && self.figures.iter().all(|rect| rect.nearest(point).distance(point) > MARGIN)
    }

    /// Points spread over a cell that a tap would walk to, each with as few decimals as keeps it inside.
    pub fn taps_in(&self, cell: &Cell) -> Vec<Point> {
        let middle = cell.middle();
        let inner: Vec<_> = cell.corners.iter().map(|corner| corner.towards(middle, 0.02)).collect();
        let rim = cell.edges().flat_map(|(a, b)| [a.towards(b, 0.5), a]).map(|point| point.towards(middle, 0.1));
        let rounded = |point: Point| {
            let to = |scale: f64| Point::new((point.x * scale).round() / scale, (point.y * scale).round() / scale);
            [1.0, 10.0, 100.0, 1e3, 1e4].map(to).into_iter().find(|it| it.inside(&inner) && self.is_free(*it))
        };
        std::iter::once(middle).chain(rim).filter_map(rounded).collect()
    }
}

/// What the player is to do from within one region, with no other edge crossed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Errand {
    Enter(RegionId),
    Reach(Goal),
}

/// The taps of a region that lead to one another.
struct Hub {
    taps: Vec<Point>,
    /// Points of the cells that have none of those taps, each with whether one can be walked to from there.
    strays: Vec<(Point, bool)>,
}

/// What has been worked out so far.
#[derive(Default)]
pub(super) struct Taps {
    hubs: RefCell<FxHashMap<(Gates, RegionId), Rc<Hub>>>,
    sure: RefCell<FxHashMap<(Gates, RegionId, Errand), bool>>,
}

impl Regions {
    fn taps_of(&self, region: RegionId) -> impl Iterator<Item = Point> {
        self.cells_of(region).flat_map(|cell| cell.taps.iter().copied())
    }

    /// Whether targets cover all of it.
    pub fn is_covered(&self, region: RegionId) -> bool {
        self.taps_of(region).next().is_none()
    }

    /// The regions that one tap may take the hero from, to `to`: those that touch it, and those beyond a covered gate.
    pub fn sources(&self, to: RegionId) -> BTreeSet<RegionId> {
        let region = &self.regions[to];
        let mut sources = &region.neighbours | &region.diagonals;
        for &between in region.neighbours.iter().filter(|&&it| self.is_covered(it)) {
            let beyond = self.regions[between].neighbours.iter();
            sources.extend(beyond.filter(|&&from| from != to && self.zones(from) == self.zones(between)));
        }
        sources
    }

    fn is_clear(&self, gates: Gates, from: Point, to: Point) -> bool {
        let (crossings, end) = self.walk(gates, from, to);
        crossings.is_empty() && end == to
    }

    fn hub(&self, gates: Gates, region: RegionId) -> Rc<Hub> {
        let make = || {
            let mut others: Vec<_> = self.taps_of(region).collect();
            let (mut taps, mut next) = (Vec::from_iter(others.pop()), 0);
            while let Some(&tap) = taps.get(next) {
                let is_joined =
                    |other: &mut Point| self.is_clear(gates, tap, *other) && self.is_clear(gates, *other, tap);
                taps.extend(others.extract_if(.., is_joined));
                next += 1;
            }
            // A cell is convex, so from anywhere in it the walk to one of its own taps stays in it.
            let apart = self.cells_of(region).filter(|cell| cell.taps.iter().all(|tap| others.contains(tap)));
            let joins = |point| (point, taps.iter().any(|&tap| self.is_clear(gates, point, tap)));
            let strays = apart.flat_map(Cell::extremes).map(joins).collect();
            Rc::new(Hub { taps, strays })
        };
        self.taps.hubs.borrow_mut().entry((gates, region)).or_insert_with(make).clone()
    }

    /// Whether the player can do the errand from anywhere in the region.
    pub fn is_sure(&self, gates: Gates, region: RegionId, errand: Errand) -> bool {
        let works = |from: Point| self.last_tap(gates, (from, region), errand, &|_| true).is_some();
        let decide = || {
            let hub = self.hub(gates, region);
            match hub.taps.iter().any(|&tap| works(tap)) {
                true => hub.strays.iter().all(|&(point, joins)| joins || works(point)),
                false => hub.taps.is_empty() && hub.strays.iter().all(|&(point, _)| works(point)),
            }
        };
        *self.taps.sure.borrow_mut().entry((gates, region, errand)).or_insert_with(decide)
    }

    /// None unless the errand can be done straight from a point. Entering takes a tap; an action walks by itself.
    fn last_tap(
        &self,
        gates: Gates,
        (from, region): (Point, RegionId),
        errand: Errand,
        is_free: &dyn Fn(Point) -> bool,
    ) -> Option<Option<Point>> {
        let to = match errand {
            Errand::Enter(to) => to,
            Errand::Reach(goal) => {
                let (crossings, end) = self.walk(gates, from, self.with_floor(gates, |floor| goal.from(floor, from)));
                return (crossings.is_empty() && self.open_at(gates, end) == Some(region)).then_some(None);
            }
        };
        // A covered zone is entered on the way to what lies beyond it.
        let (is_covered, has_edge) = (self.is_covered(to), self.zones(to) != self.zones(region));
        let aims = if is_covered && has_edge { self.regions[to].neighbours.clone() } else { [to].into() };
        let works = |&tap: &Point| match self.walk(gates, from, tap) {
            (crossings, end) if !has_edge => crossings.is_empty() && end == tap,
            (crossings, end) => {
                (is_covered || crossings.len() == 1 && end == tap)
                    && crossings.first().is_some_and(|first| self.open_at(gates, first.at) == Some(to))
            }
        };
        let nearest = |mut taps: Vec<Point>| {
            taps.retain(|&tap| is_free(tap));
            taps.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
            taps.into_iter().take(MOST_TRIES)
        };
        // The middles of cells come first, since they leave the most room for a walk to end in.
        let tries = |aim| {
            let middles = self.cells_of(aim).filter_map(|cell| cell.taps.first().copied());
            nearest(middles.collect()).chain(nearest(self.taps_of(aim).collect()))
        };
        aims.into_iter().flat_map(tries).find(works).map(Some)
    }

    /// The fewest taps that do the errand from `from`, all on points that are free.
    pub fn taps_for(
        &self,
        gates: Gates,
        from: Point,
        errand: Errand,
        is_free: &dyn Fn(Point) -> bool,
    ) -> Option<Vec<Point>> {
        let region = self.open_at(gates, from)?;
        let mut others: Vec<_> = self.taps_of(region).filter(|&tap| is_free(tap)).collect();
        let mut open = VecDeque::from([(from, Vec::new())]);
        while let Some((at, mut taps)) = open.pop_front() {
            if let Some(last) = self.last_tap(gates, (at, region), errand, is_free) {
                taps.extend(last);
                return Some(taps);
            }
            let reached = others.extract_if(.., |tap| self.is_clear(gates, at, *tap));
            open.extend(reached.map(|tap| (tap, [&taps[..], &[tap]].concat())));
        }
        None
    }
}
