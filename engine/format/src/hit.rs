//! Which target a point of the room means. Play and `check` both ask here.

use std::cmp::Ordering;

use crate::figure::{Figure, Picture};
use crate::geometry::{Point, Rect};
use crate::mask::Mask;
use crate::media::Media;
use crate::story::Story;
use crate::transform::Turn;

/// A picture that shows no more than this share of the view's height, both ways, takes taps in its gaps too.
const SMALL: f64 = 1.0 / 12.0;
/// No pointer finds a strip that is narrower than this, in room units.
const NARROWEST: f64 = 0.1;
/// These bound a search: how many rows or columns it tries, and how many rivals it considers.
const MOST_LINES: usize = 1024;
pub const MOST_RIVALS: usize = 64;
/// A turned picture is searched along so many rows and columns, and not at its exact edges.
const TURNED_LINES: u32 = 48;

#[derive(Clone, Copy, Debug)]
enum Shape<'a> {
    Zone(&'a [Point]),
    Solid,
    /// A figure of which nothing shows. It takes taps in its box, but never from something smaller.
    Unseen,
    Masked {
        mask: &'a Mask,
        rect: Rect,
        mirrored: bool,
    },
}

/// Where one target takes taps.
#[derive(Clone, Copy, Debug)]
pub struct HitArea<'a> {
    pub id: &'a str,
    /// Without a picture's clear margins.
    pub bounds: Rect,
    pub is_exit: bool,
    pub is_follower: bool,
    shape: Shape<'a>,
    /// The shape lies within `upright`, and is then turned.
    upright: Rect,
    turn: Turn,
    /// None for a zone.
    depth: Option<f64>,
}

impl<'a> HitArea<'a> {
    pub fn of_zone(id: &'a str, outline: &'a [Point], is_exit: bool) -> Self {
        Self { is_exit, shape: Shape::Zone(outline), depth: None, ..Self::of_box(id, Rect::around(outline), 0.0) }
    }

    /// Of a figure that fills `bounds`.
    pub fn of_box(id: &'a str, bounds: Rect, depth: f64) -> Self {
        let (shape, turn) = (Shape::Solid, Turn::default());
        Self { id, bounds, is_exit: false, is_follower: false, shape, upright: bounds, turn, depth: Some(depth) }
    }

    pub fn of_figure(id: &'a str, figure: &Figure, story: &Story, media: &'a Media) -> Self {
        let (Figure { rect, picture, mirrored, depth, .. }, turn) = (*figure, figure.transform.turn());
        let mask = if let Picture::Art(art) = picture { media.art[art.index()].mask.as_ref() } else { None };
        let (bounds, shape) = match mask {
            Some(mask) if mask.is_clear() => (rect, Shape::Unseen),
            Some(mask) => {
                let bounds = place(mask.bounds(), rect, mirrored);
                let is_small = bounds.w.max(bounds.h) <= story.presentation.size[1] * SMALL;
                (bounds, if is_small { Shape::Solid } else { Shape::Masked { mask, rect, mirrored } })
            }
            None => (rect, if picture == Picture::Nothing { Shape::Unseen } else { Shape::Solid }),
        };
        Self { bounds: turn.bounds(bounds), shape, turn, ..Self::of_box(id, bounds, depth) }
    }

    /// Whether it is a figure that has been scaled to nothing.
    fn has_vanished(&self) -> bool {
        self.depth.is_some() && self.upright.w.min(self.upright.h) <= 0.0
    }

    pub fn contains(&self, point: Point) -> bool {
        let point = self.turn.reversed().point(point);
        self.upright.contains(point)
            && !self.has_vanished()
            && match self.shape {
                Shape::Zone(outline) => point.inside(outline),
                Shape::Solid | Shape::Unseen => true,
                Shape::Masked { mask, rect, mirrored } => {
                    let across = (point.x - rect.x) / rect.w;
                    mask.contains(Point::new(if mirrored { 1.0 - across } else { across }, (point.y - rect.y) / rect.h))
                }
            }
    }

    /// How far `point`, which lies outside it, is from its edge.
    pub fn distance(&self, point: Point) -> f64 {
        let point = self.turn.reversed().point(point);
        let to_rect = |rect: Rect| rect.nearest(point).distance(point);
        let to_edge = |(&a, &b): (&Point, &Point)| {
            let along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
            let square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
            a.towards(b, if square > 0.0 { (along / square).clamp(0.0, 1.0) } else { 0.0 }).distance(point)
        };
        match self.shape {
            _ if self.has_vanished() => f64::INFINITY,
            Shape::Zone(outline) => edges(outline).map(to_edge).fold(f64::INFINITY, f64::min),
            Shape::Solid | Shape::Unseen => to_rect(self.upright),
            Shape::Masked { mask, rect, mirrored } => {
                mask.runs().map(|run| to_rect(place(run, rect, mirrored))).fold(f64::INFINITY, f64::min)
            }
        }
    }

    /// `Greater` if it takes a tap that both contain: a figure before a zone, then the foremost figure or the smallest
    /// zone. [`hit`] has the exceptions.
    pub fn precedence(&self, other: &Self) -> Ordering {
        let rank = |area: &Self| area.depth.unwrap_or(-area.size());
        (self.depth.is_some().cmp(&other.depth.is_some()))
            .then(rank(self).total_cmp(&rank(other)))
            .then_with(|| self.id.cmp(other.id))
    }

    fn size(&self) -> f64 {
        self.bounds.w * self.bounds.h
    }

    /// A point of it, `within` a rectangle and near its middle, that is `wanted`. The answer of `wanted` may change only at
    /// the edges of `rivals`: one point between each two edges is tried.
    pub fn find_point(&self, within: Rect, rivals: &[&Self], wanted: impl Fn(Point) -> bool) -> Option<Point> {
        let search = Search::of(self, within, rivals, wanted)?;
        let centre = search.part.centre();
        if search.serves(centre) {
            return Some(centre);
        }
        let mut best: Option<Point> = None;
        for y in search.rows() {
            if best.is_some_and(|best| best.distance(centre) <= (y - centre.y).abs()) {
                break;
            }
            let found = best.into_iter().chain(search.in_row(y));
            best = found.min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        }
        best
    }

    /// Whether [`Self::find_point`] finds any.
    pub fn has_point(&self, within: Rect, rivals: &[&Self], wanted: impl Fn(Point) -> bool) -> bool {
        // What covers the middle is likeliest to leave the rim free.
        Search::of(self, within, rivals, wanted).is_some_and(|search| {
            search.serves(search.part.centre()) || search.rows().into_iter().rev().any(|y| search.in_row(y).is_some())
        })
    }

    fn add_row_edges(&self, cuts: &mut Vec<f64>) {
        match self.shape {
            _ if !self.turn.is_upright() => cuts.extend(even_cuts(self.bounds.y, self.bounds.h)),
            Shape::Zone(outline) => cuts.extend(outline.iter().map(|corner| corner.y)),
            Shape::Solid | Shape::Unseen => cuts.extend([self.bounds.y, self.bounds.y + self.bounds.h]),
            Shape::Masked { mask, rect, .. } => {
                cuts.extend((0..=mask.rows()).map(|row| rect.y + rect.h * f64::from(row) / f64::from(mask.rows())));
            }
        }
    }

    fn add_edges_at(&self, y: f64, cuts: &mut Vec<f64>) {
        let sides = |rect: Rect| [rect.x, rect.x + rect.w];
        match self.shape {
            _ if !(self.bounds.y..=self.bounds.y + self.bounds.h).contains(&y) => {}
            _ if !self.turn.is_upright() => {
                let sides: Vec<_> = crossings(&self.turn.corners(self.upright), y).collect();
                if let [from, to] = sides[..] {
                    cuts.extend(even_cuts(from, to - from));
                }
            }
            Shape::Zone(outline) => cuts.extend(crossings(outline, y)),
            Shape::Solid | Shape::Unseen => cuts.extend(sides(self.bounds)),
            Shape::Masked { mask, rect, mirrored } => {
                cuts.extend(mask.runs_at((y - rect.y) / rect.h).flat_map(|run| sides(place(run, rect, mirrored))));
            }
        }
    }
}

/// A search through a part of an area for a point that is wanted.
struct Search<'s, 'a, F> {
    own: &'s HitArea<'a>,
    part: Rect,
    rivals: &'s [&'s HitArea<'a>],
    wanted: F,
}

impl<'s, 'a, F: Fn(Point) -> bool> Search<'s, 'a, F> {
    fn of(own: &'s HitArea<'a>, within: Rect, rivals: &'s [&'s HitArea<'a>], wanted: F) -> Option<Self> {
        let part = own.bounds.intersection(within).filter(|part| part.w.min(part.h) >= NARROWEST)?;
        Some(Self { own, part, rivals, wanted })
    }

    fn serves(&self, point: Point) -> bool {
        self.own.contains(point) && (self.wanted)(point)
    }

    fn areas(&self) -> impl Iterator<Item = &HitArea<'a>> {
        self.rivals.iter().copied().chain([self.own])
    }

    /// From the middle outwards.
    fn rows(&self) -> Vec<f64> {
        let Rect { y, h, .. } = self.part;
        // Slanting edges cross between their corners, so a few rows are tried wherever the corners are.
        let mut cuts: Vec<_> = (1..12).map(|step| y + h * f64::from(step) / 12.0).collect();
        for area in self.areas() {
            area.add_row_edges(&mut cuts);
        }
        middles(cuts, y, h)
    }

    /// The point nearest to the middle.
    fn in_row(&self, y: f64) -> Option<Point> {
        let mut cuts = Vec::new();
        for area in self.areas() {
            area.add_edges_at(y, &mut cuts);
        }
        middles(cuts, self.part.x, self.part.w).into_iter().map(|x| Point::new(x, y)).find(|&point| self.serves(point))
    }
}

/// Which of `areas` takes a tap at `point`. A follower never hides an exit.
pub fn hit(areas: &[HitArea], point: Point) -> Option<usize> {
    let mut under: Vec<_> = areas.iter().enumerate().filter(|(_, area)| area.contains(point)).collect();
    if under.iter().any(|(_, area)| area.is_exit) {
        under.retain(|(_, area)| !area.is_follower);
    }
    let least = under.iter().map(|(_, area)| area.size()).fold(f64::INFINITY, f64::min);
    under.retain(|(_, area)| !matches!(area.shape, Shape::Unseen) || area.size() <= least);
    under.into_iter().max_by(|a, b| a.1.precedence(b.1)).map(|(index, _)| index)
}

/// A point `within` a rectangle at which `areas[index]` takes a tap. Only the first [`MOST_RIVALS`] areas that overlap it
/// count, so put the foremost first.
pub fn aim(areas: &[HitArea], index: usize, within: Rect) -> Option<Point> {
    let own = areas[index];
    let others = areas.iter().enumerate().filter(|&(at, area)| at != index && area.bounds.overlaps(own.bounds));
    let near: Vec<_> = [own].into_iter().chain(others.map(|(_, area)| *area).take(MOST_RIVALS)).collect();
    own.find_point(within, &near[1..].iter().collect::<Vec<_>>(), |point| hit(&near, point) == Some(0))
}

fn edges(outline: &[Point]) -> impl Iterator<Item = (&Point, &Point)> {
    outline.iter().zip(outline.iter().cycle().skip(1))
}

/// Each x at which an outline crosses the row at `y`.
fn crossings(outline: &[Point], y: f64) -> impl Iterator<Item = f64> {
    let crossed = edges(outline).filter(move |(a, b)| (a.y <= y) != (b.y <= y));
    crossed.map(move |(a, b)| a.towards(*b, (y - a.y) / (b.y - a.y)).x)
}

fn even_cuts(start: f64, length: f64) -> impl Iterator<Item = f64> {
    (0..=TURNED_LINES).map(move |line| start + length * f64::from(line) / f64::from(TURNED_LINES))
}

/// Where a part of a picture, given from 0 to 1, lies when the picture is drawn over `rect`.
fn place(part: Rect, rect: Rect, mirrored: bool) -> Rect {
    let left = if mirrored { 1.0 - part.x - part.w } else { part.x };
    Rect::new(rect.x + left * rect.w, rect.y + part.y * rect.h, part.w * rect.w, part.h * rect.h)
}

/// The middle of each strip that `cuts` divide a stretch into, nearest to the stretch's own middle first.
fn middles(mut cuts: Vec<f64>, start: f64, length: f64) -> Vec<f64> {
    cuts.retain(|&cut| start < cut && cut < start + length);
    cuts.extend([start, start + length]);
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|next, kept| *next - *kept < NARROWEST);
    if cuts.len() > MOST_LINES {
        cuts.dedup_by(|next, kept| *next - *kept < length / MOST_LINES as f64);
    }
    let mut middles: Vec<_> = cuts.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let off_centre = |at: &f64| (at - start - length / 2.0).abs();
    middles.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
    middles
}
