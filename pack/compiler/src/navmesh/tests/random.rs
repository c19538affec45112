//! Seeded floors of every kind of mess.

use fastrand::Rng;
use wayfare_engine::Point;
use wayfare_format::OpenFloor;

use super::{WalkArea, at, floor_of, length, rect, reference};

struct Room {
    random: Rng,
    /// Every point is a multiple of this. A coarse grid makes outlines touch and line up.
    grain: f64,
    walk: Vec<WalkArea>,
    blockers: Vec<Vec<Point>>,
}

fn rooms() -> impl Iterator<Item = (u64, Room)> {
    let count = std::env::var("WAYFARE_FLOORS").map_or(160, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Room::new(seed)))
}

impl Room {
    fn new(seed: u64) -> Self {
        let grain = [40.0, 20.0, 1.0, 0.001][seed as usize % 4];
        let mut room = Self { random: Rng::with_seed(seed), grain, walk: Vec::new(), blockers: Vec::new() };
        for _ in 0..room.random.u32(1..3) {
            let area = if room.random.bool() { rect(40, 40, 560, 320) } else { room.outline(600.0) };
            let holes = (0..room.random.u32(0..9)).map(|_| room.outline(160.0)).collect();
            room.walk.push(WalkArea { area, holes });
        }
        room.blockers = (0..room.random.u32(0..4)).map(|_| room.outline(240.0)).collect();
        room
    }

    fn number(&mut self, most: f64) -> f64 {
        ((self.random.f64() * most / self.grain).round() * self.grain * 1000.0).round() / 1000.0
    }

    fn point(&mut self) -> Point {
        at(self.number(640.0), self.number(400.0))
    }

    fn outline(&mut self, size: f64) -> Vec<Point> {
        let corner = at(self.number(640.0 - size), self.number(400.0 - size / 2.0));
        if self.random.u32(..3) == 0 {
            return rect(corner.x, corner.y, self.number(size), self.number(size));
        }
        (0..self.random.u32(3..7)).map(|_| at(corner.x + self.number(size), corner.y + self.number(size))).collect()
    }

    fn gates(&mut self) -> Vec<bool> {
        (0..self.blockers.len()).map(|_| self.random.bool()).collect()
    }

    fn is_floor(&self, point: Point, gates: &[bool]) -> bool {
        let holds = |outline: &Vec<Point>| {
            let angle = |corner: &Point| (corner.y - point.y).atan2(corner.x - point.x);
            let turns = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| angle(b) - angle(a));
            turns.map(|turn| turn.sin().atan2(turn.cos())).sum::<f64>().abs() > 1.0
        };
        self.walk.iter().any(|walk| holds(&walk.area) && !walk.holes.iter().any(holds))
            && !self.blockers.iter().zip(gates).any(|(blocker, &on)| on && holds(blocker))
    }
}

fn gap(point: Point, walls: impl IntoIterator<Item = [Point; 2]>) -> f64 {
    let gap = |[a, b]: [Point; 2]| {
        let share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / a.distance(b).powi(2);
        point.distance(a.towards(b, share.clamp(0.0, 1.0)))
    };
    walls.into_iter().map(gap).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_floor_is_what_the_outlines_enclose() {
    for (seed, mut room) in rooms() {
        let gates = room.gates();
        let floor = OpenFloor::new(&floor_of(&room.walk, &room.blockers).unwrap(), &gates);
        let walls = floor.walls();
        for _ in 0..if walls.is_empty() { 0 } else { 100 } {
            let point = at(room.random.f64() * 700.0, room.random.f64() * 450.0);
            let (to_wall, to_floor) = (gap(point, walls.iter().copied()), floor.nearest(point).distance(point));
            let expected = if room.is_floor(point, &gates) { 0.0 } else { to_wall };
            assert!((to_floor - expected).abs() < 0.005, "seed {seed}: {point:?} is {to_floor} away, not {expected}");
        }
    }
}

#[test]
fn every_walk_is_as_short_as_the_visibility_graph_s() {
    let (mut bent, mut cut_off) = (0, 0);
    for (seed, mut room) in rooms() {
        let gates = room.gates();
        let mut floor = OpenFloor::new(&floor_of(&room.walk, &room.blockers).unwrap(), &gates);
        let walls = floor.walls();
        let is_pinch = |point: Point| walls.iter().filter(|wall| wall[0] == point).count() > 1;
        let mut ends: Vec<_> = (0..30).map(|_| room.point()).filter(|&point| floor.nearest(point) == point).collect();
        ends.extend((0..6).filter_map(|_| room.random.choice(&walls)).map(|wall| wall[0]));
        // The reference cannot place a point that is a hair outside.
        ends.retain(|&point| !is_pinch(point) && !(1e-10..1e-5).contains(&gap(point, walls.iter().copied())));
        room.random.shuffle(&mut ends);
        for pair in ends.windows(2).take(if walls.is_empty() { 0 } else { 8 }) {
            let path = floor.route(pair[0], pair[1]);
            if let Some(shortest) = reference::shortest(&walls, pair[0], pair[1]) {
                assert_eq!(path.last(), Some(&pair[1]), "seed {seed}: {path:?}");
                assert!((length(&path) - shortest).abs() < 1e-3, "seed {seed}: {path:?} is not {shortest} long");
                bent += usize::from(path.len() > 2);
            } else {
                assert_ne!(path.last(), Some(&pair[1]), "seed {seed}: {path:?} goes through a wall");
                cut_off += 1;
            }
        }
    }
    assert!(bent > 200 && cut_off > 50, "too easy: {bent} walks bent and {cut_off} were cut off");
}

#[test]
fn a_walk_interrupted_at_any_moment_leaves_the_hero_on_the_floor_and_able_to_go_on() {
    for (seed, mut room) in rooms() {
        let closed = floor_of(&room.walk, &room.blockers).unwrap();
        let (mut floor, mut hero) = (OpenFloor::new(&closed, &[]), room.point());
        for turn in 0..40 {
            if turn % 10 == 0 {
                floor = OpenFloor::new(&closed, &room.gates());
            }
            let goal = room.point();
            let whole = floor.route(hero, goal);
            assert_eq!(whole[0], hero);
            let on_floor = &whole[usize::from(floor.nearest(hero) != hero)..];
            if on_floor.len() < 2 {
                hero = on_floor[0];
                continue;
            }
            let leg = room.random.usize(1..on_floor.len());
            let share = [0.0, 1e-9, 0.5, 1.0 - 1e-9, 1.0, room.random.f64()][room.random.usize(..6)];
            hero = on_floor[leg - 1].towards(on_floor[leg], share);
            assert!(floor.nearest(hero).distance(hero) < 0.002, "seed {seed}: {hero:?} is off the floor, on {whole:?}");
            let (rest, end) = (floor.route(hero, on_floor[on_floor.len() - 1]), on_floor[on_floor.len() - 1]);
            let left = hero.distance(on_floor[leg]) + length(&on_floor[leg..]);
            assert!(rest[rest.len() - 1].distance(end) < 0.002, "seed {seed}: {rest:?} does not finish {whole:?}");
            assert!((length(&rest) - left).abs() < 0.02, "seed {seed}: {rest:?} is not the rest of {whole:?}");
        }
    }
}
