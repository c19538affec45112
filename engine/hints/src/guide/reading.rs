//! Reads a running game into a position of the model.

use wayfare_engine::Game;
use wayfare_engine::probe::{self, Loose, Probe, ScriptKey, ScriptState, Test, ThingId};
use wayfare_format::{HeroId, Point, RoomId, Value, Zones};

use crate::guidebook::{Class, Floor, Frame, Guidebook, Menu, Reading, Region, Source, Stand, Wait};
use crate::model::{Move, Position, REST};

/// The floor's corners lie on a grid, so a point this near to a region may really be in it.
const SLACK: f64 = 0.005;

fn number(index: usize) -> Value {
    Value::Int(index as i64)
}

impl Guidebook {
    /// None while a sequence runs, and for a state that the model does not have. `plan` is the one being followed.
    pub(super) fn position(&self, game: &Game, plan: &[Move]) -> Option<Position> {
        let step = if game.at_rest() { REST } else { self.menu(game, plan)?.step };
        let mut state = self.state(game)?;
        Some(Position { step: self.model.run(step, &mut state, &[]), state })
    }

    pub(super) fn state(&self, game: &Game) -> Option<Box<[u32]>> {
        let rooms = (0..self.model.heroes).map(|hero| Some(Probe(game).room_of(HeroId::new(hero)).0));
        let others = self.readings.iter().map(|reading| reading.class_of(&self.value(&reading.source, game)?));
        [Some(Probe(game).active().0)].into_iter().chain(rooms).chain(others).collect()
    }

    /// The choice or question that is open: of those at its instruction, the one whose sequence is most like the game's.
    /// Where that does not tell, it is the one that `plan` comes to first.
    pub(super) fn menu(&self, game: &Game, plan: &[Move]) -> Option<&Menu> {
        let ((block, pc, _), hero) = (Probe(game).menu()?, Probe(game).active());
        let frames = Frame::all_of(Probe(game).foreground()?);
        let differences = |menu: &&Menu| {
            let pairs = menu.frames.iter().zip(&frames);
            let differ =
                pairs.flat_map(|(a, b)| [a.block != b.block, a.pc != b.pc, a.this != b.this, a.role != b.role]);
            differ.filter(|&differs| differs).count() + 4 * menu.frames.len().abs_diff(frames.len())
        };
        let here = self.menus.iter().filter(|it| (it.site, it.hero, it.room) == ((block, pc), hero, game.room_index()));
        let comes_to = |menu: &Menu| plan.iter().position(|by| matches!(by, Move::Way(fork, _) if *fork == menu.step));
        here.min_by_key(|menu| (differences(menu), comes_to(menu).unwrap_or(usize::MAX)))
    }

    fn value(&self, source: &Source, game: &Game) -> Option<Class> {
        let (story, probe) = (game.story(), Probe(game));
        let loose = |id, part: fn(Loose) -> Value| probe.loose(id).map_or(Value::Int(0), part);
        let room = |room: Option<RoomId>| number(room.map_or(0, |room| room.index() + 1));
        let is_beside = |it: Loose| it.follows && it.world == probe.site_of(probe.active()).0;
        Some(Class::Value(match *source {
            Source::Fact(fact) if let Some(text) = probe.made_text(fact) => match story.names.find(text) {
                Some(name) => Value::Text(name),
                None => return Some(Class::Made(text.into())),
            },
            Source::Fact(fact) => probe.fact(fact).unwrap_or_else(|| fact.initial(story)),
            Source::Count(hero, item) => Value::Int(probe.holding(hero, item).0.into()),
            Source::Used(hero, item) => Value::Bool(probe.holding(hero, item).1),
            Source::World(hero) => Value::Text(probe.site_of(hero).0),
            Source::Destination(hero) => Value::Text(probe.site_of(hero).1.unwrap_or_default()),
            Source::Previous(hero) => room(probe.trail(hero).previous),
            Source::Opener(hero, depth) => room(probe.trail(hero).openers.get(depth).copied()),
            Source::Kind(id) => loose(id, |loose| number(loose.def.map_or(1, |def| 2 + def.index()))),
            Source::Place(id) if probe.loose(id).is_some_and(is_beside) => Value::Int(-1),
            Source::Place(id) => room(probe.loose(id).map(|loose| loose.room)),
            Source::Within(id) => loose(id, |loose| Value::Text(loose.world)),
            Source::Follows(id) => loose(id, |loose| Value::Bool(loose.follows)),
            Source::Region(id, start) => number(self.region_of(id, game)?.unwrap_or(start)),
            Source::Script(key) => Value::Int(self.stand_of(key, game)?),
            Source::Trip => Value::Text(probe.trip().unwrap_or_default().0),
            Source::TripLeft => Value::Int(probe.trip().unwrap_or_default().1.div_ceil(1000).into()),
            Source::Screen(ref shuttles) => match probe.shuttle() {
                Some(open) => number(shuttles.iter().position(|&id| id == open)? + 1),
                None => number(0),
            },
            Source::Nothing => number(0),
        }))
    }

    /// The inner none is for someone who has never been in the room.
    fn region_of(&self, id: ThingId, game: &Game) -> Option<Option<usize>> {
        let floor = self.floor(id.room?)?;
        let Some(at) = Probe(game).position(floor.room, id.name) else { return Some(None) };
        floor.region_at(at, game).map(Some)
    }

    fn stand_of(&self, key: ScriptKey, game: &Game) -> Option<i64> {
        let stand = match Probe(game).script(key) {
            // One that runs has the foreground, and is given its next place before anything asks for it.
            None | Some(ScriptState::Running) => Stand::Ready,
            Some(ScriptState::Pausing(_)) => Stand::Paused,
            Some(ScriptState::Done) => Stand::Done,
            Some(ScriptState::Stopped) => Stand::Stopped,
            Some(ScriptState::Waiting(fiber)) => Stand::Waiting(waits(fiber)),
        };
        let (_, places) = self.scripts.iter().find(|script| script.0 == key)?;
        let value = |stand: &Stand| places.iter().find(|place| place.0 == *stand).map(|place| place.1);
        value(&stand).or_else(|| value(&Stand::Ready).filter(|_| stand == Stand::Paused))
    }
}

fn waits(fiber: &probe::Fiber) -> Vec<(Vec<Frame>, Wait)> {
    let (wait, branches) = match &fiber.wait {
        probe::Wait::Nothing | probe::Wait::Choice => (Wait::Nothing, &[][..]),
        probe::Wait::Timer(_) | probe::Wait::Line(_) | probe::Wait::Walk(_) => (Wait::Timer, &[][..]),
        probe::Wait::Branches(branches) => (Wait::Branches, &branches[..]),
        probe::Wait::Until => (Wait::Until, &[][..]),
        probe::Wait::Event(event) => (Wait::Event(*event), &[][..]),
    };
    [(Frame::all_of(fiber), wait)].into_iter().chain(branches.iter().flat_map(waits)).collect()
}

impl Class {
    fn value(&self) -> Value {
        if let Self::Value(value) = self { *value } else { Value::MADE_TEXT }
    }
}

impl Reading {
    fn class_of(&self, found: &Class) -> Option<u32> {
        let (value, classes) = (found.value(), (0..).zip(&self.classes));
        if let Some((index, _)) = classes.clone().find(|(_, class)| *class == found) {
            return Some(index);
        }
        let is_alike = |class: &Class| match &self.tests {
            Some(tests) => tests.iter().all(|&test: &Test| test.passes(class.value()) == test.passes(value)),
            None => class.value().equals(value) || class.value() == value,
        };
        // A range is known by its number nearest to 0, so the right one is the last on the way out to the value.
        let remoteness = |class: &Class| match (class.value().number(), value.number()) {
            (Some(example), Some(real)) => (example.unsigned_abs() > real.unsigned_abs(), example.abs_diff(real)),
            _ => (true, u64::MAX),
        };
        classes.filter(|(_, class)| is_alike(class)).min_by_key(|(_, class)| remoteness(class)).map(|(index, _)| index)
    }
}

impl Region {
    pub(super) fn distance(&self, point: Point) -> f64 {
        let to_edge = |(a, b): (&Point, &Point)| {
            let along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
            a.towards(*b, (along / (a.distance(*b) * a.distance(*b))).clamp(0.0, 1.0)).distance(point)
        };
        let to_cell = |cell: &Vec<Point>| match point.inside(cell) {
            true => 0.0,
            false => cell.iter().zip(cell.iter().cycle().skip(1)).map(to_edge).fold(f64::MAX, f64::min),
        };
        self.cells.iter().map(to_cell).fold(f64::MAX, f64::min)
    }
}

impl Floor {
    /// The nearest region in the same triggers as a point. On a gate's edge, it is the one that is open.
    pub(super) fn region_at(&self, point: Point, game: &Game) -> Option<usize> {
        let zones = Zones::at(game.story().triggers(self.room), point).and(self.felt);
        let gates = (game.room_index() == self.room).then(|| game.gates());
        let setting = gates.map(|gates| gates.iter().rev().fold(0, |bits, &is_on| bits * 2 + u32::from(is_on)));
        let is_shut = |region: &Region| setting.is_some_and(|bit| region.open.wrapping_shr(bit) & 1 == 0);
        let alike = self.regions.iter().enumerate().filter(|(_, region)| region.zones == zones);
        let near: Vec<_> = alike.map(|(index, region)| (index, region, region.distance(point))).collect();
        let least = near.iter().map(|it| it.2).fold(f64::MAX, f64::min);
        let nearest = near.into_iter().filter(|it| it.2 <= least + SLACK);
        nearest.min_by_key(|&(_, region, distance)| (is_shut(region), region.gates, distance.to_bits())).map(|it| it.0)
    }
}
