//! Shortest walks, beside the `polyanya` crate on the same floors and queries when built with `--features polyanya`.
//!
//! `WAYFARE_WALKS` may list more floors, as `PATH` lists folders: JSON files of `{ walk, queries: [{ from, to, length }] }`,
//! or folders of them, each of which makes one row.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use wayfare_engine::Point;
use wayfare_format::{Floor, OpenFloor};
use wayfare_pack::Packer;

use crate::table::{Table, median, time, timed};

#[derive(Deserialize)]
struct Room {
    walk: Vec<Area>,
    queries: Vec<Query>,
}

#[derive(Serialize, Deserialize)]
struct Area {
    area: Vec<Point>,
    #[serde(default)]
    holes: Vec<Vec<Point>>,
}

#[derive(Deserialize)]
struct Query {
    from: Point,
    to: Point,
    /// The shortest walk; none where there is no way.
    length: Option<f64>,
}

/// Gives the length of the walk between two points.
type Finder = Box<dyn FnMut(Point, Point) -> Option<f64>>;

pub fn measure(table: &mut Table) {
    for (what, side, queries) in
        [("a room with 4 obstacles", 2, 2000), ("400 obstacles", 20, 500), ("9,801 obstacles", 99, 100)]
    {
        compare(table, what, vec![generated(side, queries)]);
    }
    for path in std::env::var_os("WAYFARE_WALKS").iter().flat_map(std::env::split_paths) {
        compare(table, &path.file_name().unwrap_or_default().to_string_lossy(), read(&path));
    }
    let largest = generated(99, 0);
    table.row("Pack a floor of 49,009 points", "", time(median(3, || timed(|| pack(&largest)))));
    for (what, floor) in [("24", pack(&generated(2, 0))), ("49,009", pack(&largest))] {
        let opening = median(11, || timed(|| OpenFloor::new(&floor, &[])));
        table.row(format!("Switch a gate on a floor of {what} points"), "", time(opening));
    }
}

fn read(path: &Path) -> Vec<Room> {
    let listed = std::fs::read_dir(path).map(|entries| entries.flatten().map(|entry| entry.path()).collect());
    let files = listed.unwrap_or_else(|_| vec![path.to_owned()]).into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "json"));
    let rooms = files.map(|file| serde_json::from_slice(&std::fs::read(file).expect("the file can be read")));
    // The peer takes one outline.
    rooms.map(|room| room.expect("the file is a floor")).filter(|room: &Room| room.walk.len() == 1).collect()
}

/// A square with `side` by `side` five-cornered obstacles, and walks between points in the lanes that part them.
fn generated(side: u32, queries: usize) -> Room {
    let mut random = fastrand::Rng::with_seed(side.into());
    let mut obstacle = |index: u32| {
        let (middle, turn) = ([index % side, index / side].map(|cell| f64::from(cell * 40 + 20)), random.f64());
        let corner = |corner: u32| {
            let ((sin, cos), reach) =
                (((f64::from(corner) + turn) / 5.0 * std::f64::consts::TAU).sin_cos(), 8.0 + 10.0 * random.f64());
            Point::new((middle[0] + cos * reach).round(), (middle[1] + sin * reach).round())
        };
        (0..5).map(corner).collect()
    };
    let (holes, size) = ((0..side * side).map(&mut obstacle).collect(), f64::from(side * 40));
    let area = [(0.0, 0.0), (size, 0.0), (size, size), (0.0, size)].map(|(x, y)| Point::new(x, y)).into();
    let mut point = || Point::new(f64::from(random.u32(..side) * 40) + 1.0, f64::from(random.u32(1..side * 160)) / 4.0);
    let queries = (0..queries).map(|_| Query { from: point(), to: point(), length: Some(f64::NAN) }).collect();
    Room { walk: vec![Area { area, holes }], queries }
}

fn pack(room: &Room) -> Floor {
    let folder = tempfile::tempdir().expect("a folder can be made");
    for (file, content) in [
        ("game.json", json!({ "id": "paths", "title": "Paths", "start": { "room": "room" } })),
        ("rooms/room.json", json!({ "name": "Room" })),
        ("layout/room.json", json!({ "walk": room.walk })),
    ] {
        let path = folder.path().join(file);
        let folder = path.parent().expect("it is in a folder");
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&path, content.to_string()))
            .expect("it can be written");
    }
    let packed = Packer::new(folder.path()).pack();
    let bundle = packed.bundle().unwrap_or_else(|| panic!("the floor is refused: {:?}", packed.diagnostics));
    bundle.ground(bundle.story().scenes[0].ground).expect("the floor can be read").floor
}

fn ours(room: &Room) -> Finder {
    let mut floor = OpenFloor::new(&pack(room), &[]);
    Box::new(move |from, to| {
        let path = floor.route(from, to);
        (path[path.len() - 1].distance(to) < 0.01).then(|| path.windows(2).map(|leg| leg[0].distance(leg[1])).sum())
    })
}

/// Prepared as its documentation advises for the quickest searches: merged as far as it goes, then baked.
#[cfg(feature = "polyanya")]
fn peer(room: &Room) -> Option<Finder> {
    let pair = |point: &Point| [point.x as f32, point.y as f32];
    let outline = |points: &Vec<Point>| points.iter().map(|point| glam::Vec2::from(pair(point))).collect::<Vec<_>>();
    let mut triangulation = polyanya::Triangulation::from_outer_edges(&outline(&room.walk[0].area));
    triangulation.add_obstacles(room.walk[0].holes.iter().map(outline));
    // It gives up on outlines that cross.
    let mut mesh = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| triangulation.as_navmesh())).ok()?;
    while mesh.merge_polygons() {}
    mesh.bake();
    let vector = move |point: Point| glam::Vec2::from(pair(&point));
    Some(Box::new(move |from, to| mesh.path(vector(from), vector(to)).map(|path| path.length.into())))
}

#[cfg(not(feature = "polyanya"))]
fn peer(_: &Room) -> Option<Finder> {
    None
}

/// Times the walks that both find, and sees that ours is right: as long as is known, and never longer than the peer's.
fn compare(table: &mut Table, what: &str, rooms: Vec<Room>) {
    let (mut totals, mut walks, mut wrong) = ([Duration::ZERO; 2], 0, 0);
    for room in &rooms {
        let (mut ours, mut peer) = (ours(room), peer(room));
        if cfg!(feature = "polyanya") && peer.is_none() {
            continue;
        }
        let mut shared = Vec::new();
        for &Query { from, to, length } in &room.queries {
            let (found, theirs) = (ours(from, to), peer.as_mut().map_or(Some(f64::INFINITY), |peer| peer(from, to)));
            let is_off = |(found, length): (f64, f64)| (found - length).abs() > 0.01 + length * 1e-5;
            let is_beaten = |(found, theirs): (f64, f64)| length.is_some_and(f64::is_nan) && found > theirs * 1.00001;
            let is_wrong = found.zip(length).is_some_and(is_off) || found.zip(theirs).is_some_and(is_beaten);
            wrong += usize::from(is_wrong || found.is_some() != length.is_some());
            shared.extend(found.and(theirs).map(|_| (from, to)));
        }
        for (total, finder) in totals.iter_mut().zip([Some(&mut ours), peer.as_mut()].into_iter().flatten()) {
            *total += median(3, || timed(|| shared.iter().filter_map(|&(from, to)| finder(from, to)).sum::<f64>()));
        }
        walks += shared.len() as u32;
    }
    let [ours, theirs] = totals.map(|total| total / walks.max(1));
    let row = table.row(
        format!("A walk: {what} (mean of {walks})"),
        "no slower than polyanya",
        format!("{}, {wrong} wrong", time(ours)),
    );
    match cfg!(feature = "polyanya") {
        true => row.peer(format!("polyanya {}", time(theirs))).met(wrong == 0 && ours <= theirs),
        false => row.peer("not run: needs --features polyanya"),
    };
}
