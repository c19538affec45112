//! The plainest shortest path: Dijkstra's over every pair of corners that see each other. It knows only the walls.

use std::f64::consts::TAU;

use wayfare_engine::Point;

type Corner = [i64; 2];

/// A point, and the directions in which floor lies from it: `span` radians on from `first`.
#[derive(Clone, Copy)]
struct Wedge {
    at: Corner,
    first: f64,
    span: f64,
}

fn side(a: Corner, b: Corner, c: Corner) -> i64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

fn is_between(a: Corner, b: Corner, point: Corner) -> bool {
    side(a, b, point) == 0 && a.min(b) < point && point < a.max(b)
}

fn angle(from: Corner, to: Corner) -> f64 {
    ((to[1] - from[1]) as f64).atan2((to[0] - from[0]) as f64)
}

impl Wedge {
    fn faces(self, other: Corner) -> bool {
        (angle(self.at, other) - self.first + 1e-13).rem_euclid(TAU) <= self.span + 2e-13
    }
}

/// `None` if there is no way, or an end is where the floor touches itself and so is on neither side.
pub fn shortest(walls: &[[Point; 2]], from: Point, to: Point) -> Option<f64> {
    let corner = |point: Point| [point.x, point.y].map(|units| (units * 1000.0).round() as i64);
    let (mut walls, ends) = (walls.iter().map(|wall| wall.map(corner)).collect::<Vec<_>>(), [from, to].map(corner));
    for end in ends {
        if let Some(index) = walls.iter().position(|&[a, b]| is_between(a, b, end)) {
            let far = std::mem::replace(&mut walls[index][1], end);
            walls.push([end, far]);
        }
    }
    let wedge = |&[at, next]: &[Corner; 2]| {
        let first = angle(at, next);
        let spans = walls.iter().filter(|wall| wall[1] == at).map(|wall| (angle(at, wall[0]) - first).rem_euclid(TAU));
        Wedge { at, first, span: spans.fold(TAU, f64::min) }
    };
    let mut wedges: Vec<_> = walls.iter().map(wedge).collect();
    for end in ends {
        match wedges.iter().filter(|wedge| wedge.at == end).count() {
            0 => wedges.push(Wedge { at: end, first: 0.0, span: TAU }),
            1 => {}
            _ => return None,
        }
    }
    let sees = |one: Wedge, two: Wedge| {
        let (a, b) = (one.at, two.at);
        let stops = |&[c, d]: &[Corner; 2]| {
            is_between(a, b, c) || (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0)
        };
        a != b && one.faces(b) && two.faces(a) && !walls.iter().any(stops)
    };
    let mut open: Vec<_> =
        wedges.iter().map(|&wedge| (wedge, if wedge.at == ends[0] { 0.0 } else { f64::INFINITY })).collect();
    loop {
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1))?;
        let (here, walked) = open.swap_remove(nearest);
        if here.at == ends[1] || walked.is_infinite() {
            return walked.is_finite().then_some(walked / 1000.0);
        }
        for (there, best) in &mut open {
            let length = walked + ((there.at[0] - here.at[0]) as f64).hypot((there.at[1] - here.at[1]) as f64);
            if length < *best && sees(here, *there) {
                *best = length;
            }
        }
    }
}
