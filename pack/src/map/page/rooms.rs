//! The world's map.

use std::collections::{BTreeMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use wayfare_engine::Rect;
use wayfare_format::{Name, Placement, RoomId, Story};

use super::Sheet;
use super::markup::{Node, Text, box_key, card, key, link, list, small};
use crate::map::layout::{Link, on_grid};
use crate::map::words;
use crate::map::world::{self, Stop, Way, WayKind, World};
use wayfare_compiler::source_map::SourceMap;

const BOX: [f64; 2] = [124.0, 48.0];
const CELL: [f64; 2] = [172.0, 92.0];

/// A screen that leads to more rooms than this is left out of the layout, and its lines are faint until it is selected.
const BUSY: usize = 10;

struct Chart<'a> {
    story: &'a Story,
    world: &'a World,
    stops: IndexMap<Stop, Vec<&'a Way>>,
    cells: Vec<[i32; 2]>,
}

pub(super) fn sheet(story: &Story, world: &World, source: Option<&SourceMap>) -> Sheet {
    let rooms = world::starts(story).chain((0..story.rooms.len()).map(RoomId::new));
    let mut stops: IndexMap<_, Vec<_>> = rooms.map(|room| (Stop::Room(room), Vec::new())).collect();
    for way in &world.ways {
        for stop in [way.from, way.to] {
            stops.entry(stop).or_default().push(way);
        }
    }
    let mut chart = Chart { story, world, stops, cells: Vec::new() };
    let links = world.ways.iter().filter(|way| !chart.is_faint(way));
    let links: Vec<_> = links.map(|way| Link { ends: chart.ends(way), heading: heading(story, way) }).collect();
    chart.cells = on_grid(chart.stops.len(), &links);
    let worlds = chart.worlds();
    let size = [0, 1]
        .map(|axis| f64::from(chart.cells.iter().map(|cell| cell[axis]).max().unwrap_or(0) + 1) * CELL[axis] + 40.0);
    let nodes = (0..chart.stops.len()).map(|index| chart.node(index, &worlds));
    let cards = (0..chart.stops.len()).map(|index| chart.card(index, source)).collect();
    Sheet { size, drawing: chart.lines() + &nodes.collect::<String>(), summary: chart.summary(&worlds), cards }
}

/// The side of its room that an exit is on, or the way that the next room lies on the plane.
fn heading(story: &Story, way: &Way) -> [i32; 2] {
    let (Stop::Room(from), Stop::Room(to), WayKind::Exit { id, .. }) = (way.from, way.to, way.kind) else {
        return [0; 2];
    };
    let scene = story.scene(from);
    let sign = |share: f64| if share.abs() > 0.36 { share.signum() as i32 } else { 0 };
    if let Some((from, to)) = story[from].pos.zip(story[to].pos) {
        return [(to.x - from.x) / scene.width, (to.y - from.y) / scene.height].map(sign);
    }
    match story.things_of(from).find(|thing| thing.id == id).map(|thing| &thing.placement) {
        Some(Placement::Zone(zone)) => [sign(Rect::around(zone).centre().x / scene.width - 0.5), 0],
        _ => [0; 2],
    }
}

impl Chart<'_> {
    fn index(&self, stop: Stop) -> usize {
        self.stops.get_index_of(&stop).expect("every end of a way is a stop")
    }

    fn ends(&self, way: &Way) -> [usize; 2] {
        [way.from, way.to].map(|stop| self.index(stop))
    }

    fn is_faint(&self, way: &Way) -> bool {
        let is_busy = |stop: &Stop| {
            let others =
                || self.stops[stop].iter().flat_map(|way| [way.from, way.to]).collect::<HashSet<_>>().len() - 1;
            !matches!(stop, Stop::Room(_)) && (self.stops[stop].len() > 8 * BUSY || others() > BUSY)
        };
        [way.from, way.to].iter().any(is_busy)
    }

    fn name(&self, stop: Stop) -> &str {
        match stop {
            Stop::Room(room) => words::room(self.story, room),
            Stop::Shuttle => "Travel screen",
            Stop::Anywhere => "From anywhere",
            Stop::Savepoint => "Last savepoint",
        }
    }

    fn link(&self, stop: Stop) -> String {
        link(&format!("r{}", self.index(stop)), self.name(stop))
    }

    fn middle(&self, index: usize) -> [f64; 2] {
        [0, 1].map(|axis| (f64::from(self.cells[index][axis]) + 0.5) * CELL[axis] + 20.0)
    }

    /// The world of each room that has one of its own, or that exits join to one.
    fn worlds(&self) -> (IndexSet<Name>, IndexMap<Stop, Name>) {
        let declared =
            self.story.rooms.iter().enumerate().filter_map(|(index, room)| Some((RoomId::new(index), room.world?)));
        let sites = self.story.travel.destinations.iter().filter_map(|place| Some((place.room?, place.world)));
        let mut of: IndexMap<_, _> = declared.chain(sites).map(|(room, world)| (Stop::Room(room), world)).collect();
        let mut done = 0;
        while let Some((stop, &world)) = of.get_index(done) {
            let ways = self.stops[stop].iter().filter(|way| matches!(way.kind, WayKind::Exit { .. } | WayKind::Goto));
            for way in ways {
                _ = of.entry(way.to).or_insert(world);
            }
            done += 1;
        }
        (of.values().copied().collect(), of)
    }

    fn node(&self, index: usize, (worlds, of): &(IndexSet<Name>, IndexMap<Stop, Name>)) -> String {
        let stop = self.stops.keys()[index];
        let (class, note) = match stop {
            Stop::Room(room) => {
                let id = &self.story[self.story[room].id];
                match world::starts(self.story).any(|start| start == room) {
                    true => ("start", format!("start · {id}")),
                    false if !self.world.is_reached(room) => ("fault", format!("unreachable · {id}")),
                    false => ("", id.into()),
                }
            }
            _ => ("screen", String::new()),
        };
        let tint = of.get(&stop).and_then(|world| worlds.get_index_of(world));
        let classes = tint.map_or(class.into(), |tint| format!("{class} tint{}", tint % 6));
        Node {
            id: format!("r{index}"),
            classes,
            middle: self.middle(index),
            size: BOX,
            label: self.name(stop),
            note: &note,
        }
        .to_string()
    }

    /// One line for all the ways between two stops.
    fn lines(&self) -> String {
        let mut pairs = BTreeMap::<_, Vec<&Way>>::new();
        for way in &self.world.ways {
            let [a, b] = self.ends(way);
            pairs.entry([a.min(b), a.max(b)]).or_default().push(way);
        }
        let taken: HashSet<_> = self.cells.iter().copied().collect();
        pairs.into_iter().map(|(ends, ways)| self.line(ends, &ways, &taken)).collect()
    }

    fn line(&self, ends: [usize; 2], ways: &[&Way], taken: &HashSet<[i32; 2]>) -> String {
        let has = |test: fn(&Way) -> bool| ways.iter().any(|way| test(way));
        let class = match () {
            () if has(|way| way.no_way_back) => "fault",
            () if has(|way| matches!(way.kind, WayKind::Exit { .. })) => "exit",
            () if has(|way| way.kind == WayKind::Trip) => "trip",
            () => "goto",
        };
        let towards = ends.map(|end| ways.iter().filter(|way| self.index(way.to) == end).collect::<Vec<_>>());
        let is_locked = towards.iter().any(|ways| !ways.is_empty() && ways.iter().all(|way| way.lock.is_some()));
        let ([a, b], faint) = (ends.map(|end| self.middle(end)), if self.is_faint(ways[0]) { " faint" } else { "" });
        let bend = self.bend(ends, taken);
        let [from, to] = [a, b].map(|end| {
            let share = [0, 1].map(|axis| (BOX[axis] / 2.0 + 2.0) / (bend[axis] - end[axis]).abs());
            [0, 1].map(|axis| end[axis] + (bend[axis] - end[axis]) * share[0].min(share[1]).min(1.0))
        });
        let arrow = match (towards[0].is_empty(), towards[1].is_empty()) {
            (true, _) => " forth",
            (_, true) => " back",
            _ => "",
        };
        let [x, y] = [0, 1].map(|axis| (from[axis] + 2.0 * bend[axis] + to[axis]) / 4.0);
        let lock = if is_locked { format!(r##"<use href="#lock" x="{x:.0}" y="{y:.0}"/>"##) } else { String::new() };
        let tip = ways.iter().map(|way| {
            Text(&format!("{} → {}: {}", self.name(way.from), self.name(way.to), describe(way))).to_string()
        });
        format!(
            "<g class=\"line {class}{arrow}{faint}\" data-from=\"r{}\" data-to=\"r{}\"><title>{}</title>\
             <path d=\"M{:.0} {:.0}Q{:.0} {:.0} {:.0} {:.0}\"/>{lock}</g>\n",
            ends[0],
            ends[1],
            tip.collect::<Vec<_>>().join("\n"),
            from[0],
            from[1],
            bend[0],
            bend[1],
            to[0],
            to[1],
        )
    }

    /// The control point of the straightest curve that passes under the fewest boxes.
    fn bend(&self, ends: [usize; 2], taken: &HashSet<[i32; 2]>) -> [f64; 2] {
        let [a, b] = ends.map(|end| self.middle(end));
        let length = (b[0] - a[0]).hypot(b[1] - a[1]);
        let control = |aside: f64| {
            [(a[0] + b[0]) / 2.0 + aside * (b[1] - a[1]) / length, (a[1] + b[1]) / 2.0 - aside * (b[0] - a[0]) / length]
        };
        let hidden = |bend: &[f64; 2]| {
            let is_hidden = |&step: &u32| {
                let t = f64::from(step) / 48.0;
                let at = [0, 1].map(|axis| {
                    (1.0 - t) * (1.0 - t) * a[axis] + 2.0 * t * (1.0 - t) * bend[axis] + t * t * b[axis] - 20.0
                });
                let cell = [0, 1].map(|axis| (at[axis] / CELL[axis]).floor() as i32);
                let is_inside = (0..2)
                    .all(|axis| (at[axis] - (f64::from(cell[axis]) + 0.5) * CELL[axis]).abs() < BOX[axis] / 2.0 + 5.0);
                is_inside && taken.contains(&cell) && ends.iter().all(|&end| self.cells[end] != cell)
            };
            (1..48).filter(is_hidden).count()
        };
        [0.0, 40.0, -40.0, 90.0, -90.0, 165.0, -165.0].map(control).into_iter().min_by_key(hidden).unwrap_or(a)
    }

    fn card(&self, index: usize, source: Option<&SourceMap>) -> String {
        let (stop, ways) = (self.stops.keys()[index], &self.stops[index]);
        let entry = |other: Stop, way: &Way| self.link(other) + &small(&describe(way));
        let out = list("Leads to", ways.iter().filter(|way| way.from == stop).map(|way| entry(way.to, way)));
        let into = list("Reached from", ways.iter().filter(|way| way.to == stop).map(|way| entry(way.from, way)));
        let (written, warning) = match stop {
            Stop::Room(room) => (
                source.and_then(|source| Some(source.locate(*source.rooms.get(room.index())?))),
                if self.world.is_reached(room) { "" } else { r#"<p class="fault">No hero can get here.</p>"# },
            ),
            _ => (None, ""),
        };
        card(&format!("r{index}"), self.name(stop), written, &format!("{warning}{out}{into}"))
    }

    fn summary(&self, (worlds, _): &(IndexSet<Name>, IndexMap<Stop, Name>)) -> String {
        let rooms = (0..self.story.rooms.len()).map(RoomId::new);
        let lost = list(
            "Unreachable rooms",
            rooms.filter(|&room| !self.world.is_reached(room)).map(|room| self.link(Stop::Room(room))),
        );
        let traps = self.world.ways.iter().filter(|way| way.no_way_back);
        let traps = list(
            "No way back",
            traps.map(|way| format!("{} → {}{}", self.link(way.from), self.link(way.to), small(&way.label))),
        );
        let faults = match lost + &traps {
            none if none.is_empty() => "<p>Every room can be reached, and no way back is missing.</p>".into(),
            some => format!(r#"<div class="fault">{some}</div>"#),
        };
        let line =
            |classes: &str, meaning| key(&format!(r#"<g class="line {classes}"><path d="M2 9H42"/></g>"#), meaning);
        let legend = [
            line("exit", "Exits, both ways"),
            line("exit forth", "One way"),
            line("fault forth", "No way back"),
            line("goto", "A goto, or a map place"),
            line("trip", "Trip"),
            key(r##"<use href="#lock" x="22" y="9"/>"##, "Has a condition or a cost"),
            box_key("start", "A hero starts here"),
            box_key("fault", "Unreachable"),
        ];
        let worlds =
            worlds.iter().enumerate().map(|(index, &world)| box_key(&format!("tint{}", index % 6), &self.story[world]));
        format!(
            "<h2>Rooms: {}</h2>{faults}{}{}",
            self.story.rooms.len(),
            list("Worlds", worlds),
            list("Legend", legend)
        )
    }
}

fn describe(way: &Way) -> String {
    let kind = match way.kind {
        WayKind::Exit { .. } if way.no_way_back => "exit with no way back",
        WayKind::Exit { one_way: true, .. } => "one-way exit",
        WayKind::Exit { .. } => "exit",
        WayKind::Goto => "goto",
        WayKind::Return => "return",
        WayKind::Place => "place on the map",
        WayKind::Trip => "trip",
    };
    format!("{} ({kind}){}", way.label, way.lock.as_ref().map_or(String::new(), |lock| format!(", if {lock}")))
}
