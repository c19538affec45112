//! Masks and the search for a point that hits, against plain scans.

use fastrand::Rng;
use wayfare_format::hit::{HitArea, aim, hit};
use wayfare_format::{Mask, Point, Rect};

#[test]
fn a_mask_has_the_cells_that_it_was_given() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let [columns, rows] = if seed == 0 { [255; 2] } else { [rng.u8(1..20), rng.u8(1..20)] };
        let share = rng.f64();
        let cells: Vec<Vec<_>> = (0..rows).map(|_| (0..columns).map(|_| rng.f64() < share).collect()).collect();
        let mask = Mask::new(columns, rows, |column, row| cells[row][column]);
        for (row, line) in cells.iter().enumerate() {
            for (column, &solid) in line.iter().enumerate() {
                let at = Point::new((column as f64 + 0.5) / f64::from(columns), (row as f64 + 0.5) / f64::from(rows));
                assert_eq!(
                    (mask.contains(at), mask.runs_at(at.y).any(|run| run.contains(at))),
                    (solid, solid),
                    "{seed}"
                );
                assert!(!solid || mask.bounds().contains(at), "{seed}");
            }
        }
    }
}

#[test]
fn a_zone_is_aimed_at_exactly_when_some_point_hits_it() {
    let (room, mut hidden) = (Rect::new(0.0, 0.0, 12.0, 12.0), 0);
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let mut outline = || {
            let [x, y, w, h] = [rng.i32(-2..10), rng.i32(-2..10), rng.i32(0..8), rng.i32(0..8)].map(f64::from);
            [[x, y], [x + w, y], [x + w, y + h], [x, y + h]].map(Point::from)
        };
        let outlines: Vec<_> = (0..10).map(|index| (index.to_string(), outline())).collect();
        let areas: Vec<_> = outlines.iter().map(|(id, outline)| HitArea::of_zone(id, outline, false)).collect();
        let cells = (0..144).map(|cell| Point::new(f64::from(cell % 12) + 0.5, f64::from(cell / 12) + 0.5));
        let reached: Vec<_> = cells.filter_map(|point| hit(&areas, point)).collect();
        for index in 0..areas.len() {
            let found = aim(&areas, index, room).and_then(|point| hit(&areas, point));
            assert_eq!(found, reached.contains(&index).then_some(index), "seed {seed}");
            hidden += usize::from(found.is_none());
        }
    }
    assert!(hidden > 100);
}
