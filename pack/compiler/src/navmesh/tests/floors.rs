use wayfare_engine::Point;
use wayfare_format::{ArtId, Floor, Mesh, OpenFloor};

use super::{GroundPlan, WalkArea, at, floor_of, length, rect};
use crate::navmesh::{ReachableFloor, triangulate};

fn hall(holes: Vec<Vec<Point>>) -> [WalkArea; 1] {
    [WalkArea { area: rect(0, 300, 640, 100), holes }]
}

fn open(walk: &[WalkArea]) -> OpenFloor {
    OpenFloor::new(&floor_of(walk, &[]).unwrap(), &[])
}

fn area(triangles: &[[Point; 3]]) -> f64 {
    triangles.iter().map(|[a, b, c]| ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2.0).sum()
}

#[test]
fn without_a_walk_the_floor_is_the_whole_room() {
    assert_eq!(open(&[]).route(at(10, 10), at(900, 123.4)), [at(10, 10), at(640, 123.4)]);
}

#[test]
fn a_walk_turns_at_the_very_points_that_were_written() {
    let mut floor = open(&hall(vec![rect(300.1, 290, 20.2, 90.3)]));
    assert_eq!(floor.route(at(0, 310), at(640, 310)), [at(0, 310), at(300.1, 380.3), at(320.3, 380.3), at(640, 310)]);
}

#[test]
fn a_blocker_closes_the_floor_only_while_it_is_on() {
    let floor = floor_of(&hall(vec![]), &[rect(400, 290, 20, 110)]).unwrap();
    assert_eq!(OpenFloor::new(&floor, &[true]).route(at(9, 350), at(600, 350)), [at(9, 350), at(400, 350)]);
    assert_eq!(OpenFloor::new(&floor, &[false]).route(at(9, 350), at(600, 350)), [at(9, 350), at(600, 350)]);
    assert_eq!(area(&OpenFloor::new(&floor, &[true]).triangles()), 62_000.0);
}

#[test]
fn whoever_a_blocker_closes_on_steps_out_by_the_nearest_side() {
    let mut floor = OpenFloor::new(&floor_of(&hall(vec![]), &[rect(400, 290, 20, 110)]).unwrap(), &[true]);
    assert_eq!(floor.route(at(405, 350), at(9, 310)), [at(405, 350), at(400, 350), at(9, 310)]);
}

#[test]
fn two_walks_do_not_pass_a_point_where_two_walls_meet() {
    let mut floor = open(&hall(vec![
        vec![at(200, 290), at(400, 290), at(300, 350)],
        vec![at(200, 410), at(400, 410), at(300, 350)],
    ]));
    for (start, goal) in [(at(0, 350), at(640, 350)), (at(640, 350), at(0, 350))] {
        let stop = *floor.route(start, goal).last().unwrap();
        assert!(stop.distance(at(300, 350)) < 0.001);
        assert!(length(&floor.route(stop, goal)) < 0.001);
        assert_eq!(floor.route(stop, start), [stop, start]);
    }
}

#[test]
fn areas_that_share_a_slanted_edge_stay_joined_when_a_hole_crosses_it() {
    let left =
        WalkArea { area: vec![at(0, 0), at(100, 0), at(170, 300), at(0, 300)], holes: vec![rect(90, 101, 99, 30)] };
    let right = WalkArea { area: vec![at(107, 30), at(400, 0), at(400, 300), at(163, 270)], holes: vec![] };
    assert_eq!(open(&[left, right]).route(at(10, 200), at(390, 200)), [at(10, 200), at(390, 200)]);
}

#[test]
fn with_no_floor_or_no_goal_the_hero_stays() {
    assert_eq!(open(&hall(vec![rect(0, 0, 640, 400)])).route(at(1, 2), at(3, 4)), [at(1, 2)]);
    assert_eq!(open(&[]).route(at(1, 2), at(f64::NAN, 4)), [at(1, 2)]);
    assert_eq!(open(&[]).route(at(1, 2), at(f64::INFINITY, 2)).len(), 2);
}

fn comb(teeth: u32) -> [WalkArea; 1] {
    let tooth = |x: f64| [at(x, 10), at(x + 0.1, 300), at(x + 0.3, 300), at(x + 0.4, 10)];
    let mut area: Vec<_> = (0..teeth).flat_map(|index| tooth(f64::from(index) / 2.0)).collect();
    area.extend([at(f64::from(teeth) / 2.0, 0), at(0, 0)]);
    [WalkArea { area, holes: vec![] }]
}

#[test]
fn a_floor_just_under_the_limit_can_be_walked_and_one_over_it_is_refused() {
    assert_eq!(open(&comb(12_499)).route(at(0.2, 290), at(6000.2, 290)).len(), 4);
    assert!(floor_of(&comb(12_500), &[]).unwrap_err().message.contains("50,000"));
}

#[test]
fn a_scribble_and_a_point_far_away_are_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let area = (0..40_000).map(|_| at(random.f64() * 640.0, random.f64() * 400.0)).collect();
    assert!(floor_of(&[WalkArea { area, holes: vec![] }], &[]).unwrap_err().message.contains("cross"));
    assert!(floor_of(&hall(vec![rect(0, 0, 1e300, 5)]), &[]).unwrap_err().message.contains("8,000,000"));
}

#[test]
fn a_damaged_mesh_is_refused_or_still_safe_to_walk() {
    let floor = floor_of(&hall(vec![rect(100, 320, 50, 50), rect(300, 290, 50, 50)]), &[]).unwrap();
    let mesh: Mesh = serde_json::from_value(serde_json::to_value(&floor).unwrap()).unwrap();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..2000 {
        let (mut mesh, index, number) = (mesh.clone(), random.usize(..), random.u32(..40));
        let [points, cells, sides] = [mesh.points.len(), mesh.cells.len(), mesh.sides.len()].map(|count| index % count);
        match random.u32(..5) {
            0 => mesh.points[points][0] = random.i32(..) >> random.u32(..16),
            1 => mesh.cells[cells].0 = number,
            2 => mesh.cells[cells].1 = number,
            3 => mesh.sides[sides].from = number,
            _ => mesh.sides[sides].twin = Some(number),
        }
        match Floor::try_from(mesh) {
            Ok(floor) => assert_eq!(OpenFloor::new(&floor, &[]).route(at(0, 350), at(640, 330))[0], at(0, 350)),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
}

#[test]
fn reach_passes_blockers_but_not_gaps() {
    let (walk, blockers) = (hall(vec![rect(500, 290, 20, 120)]), [rect(200, 290, 20, 120)]);
    let plan = GroundPlan { walk: &walk, blockers: &blockers, ..GroundPlan::default() };
    let reach = ReachableFloor::new(&plan.build(&mut |_| ArtId::default()).unwrap(), &[at(10, 350)]);
    assert!(reach.includes(at(400, 100)) && !reach.includes(at(600, 350)));
}

#[test]
fn an_outline_that_crosses_itself_is_filled_on_both_sides() {
    assert_eq!(area(&triangulate(&[at(0, 0), at(20, 10), at(20, 0), at(0, 10)])), 100.0);
}
