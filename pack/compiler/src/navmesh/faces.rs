//! Cuts the plane along lines, in one pass on a fine grid, so that outlines drawn to touch still touch after rounding.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::IntOverlayOptions;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::overlay::StringOverlay;
use i_overlay::string::rule::StringRule;
use wayfare_engine::Point;
use wayfare_format::Mesh;

use super::GroundError;

/// Lines that cross more often than this are a scribble, whose pieces would fill the memory.
const MOST_CROSSINGS: f64 = 200_000.0;

/// A point in grid steps.
pub(super) type Corner = [i32; 2];

/// An outline, then its holes. Where two faces meet they have the same corners.
pub(super) type Face = Vec<Vec<Corner>>;

/// A decimal grid, so that the points that people write lie on it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub steps_per_unit: f64,
}

impl Grid {
    /// The finest grid that reaches all of `lines`.
    pub fn covering(lines: &[[Point; 2]]) -> Result<Self, GroundError> {
        let reaches = |steps: &f64| {
            lines.iter().flatten().flat_map(|point| [point.x, point.y]).all(|units| units.abs() * steps <= 8e6)
        };
        let finest = [1000.0, 100.0, 10.0, 1.0].into_iter().find(reaches);
        let refusal = || GroundError::new("a point of the floor is more than 8,000,000 units from the room's corner");
        finest.map(|steps_per_unit| Self { steps_per_unit }).ok_or_else(refusal)
    }

    fn snap(self, point: Point) -> Corner {
        [point.x, point.y].map(|units| (units * self.steps_per_unit).round() as i32)
    }
}

/// Twice the area of a triangle: positive if `c` is to the left of the line from `a` to `b`.
pub(super) fn area(a: Corner, b: Corner, c: Corner) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

pub(super) fn edges(ring: &[Corner]) -> impl Iterator<Item = [Corner; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// Every piece that `lines` enclose, and the one around them all.
pub(super) fn cut(lines: &[[Point; 2]], grid: Grid) -> Result<Vec<Face>, GroundError> {
    let lines: Vec<[Corner; 2]> = lines.iter().map(|line| line.map(|end| grid.snap(end))).collect();
    if crossings(&lines) > MOST_CROSSINGS {
        return Err(GroundError::new(
            "the floor's outlines cross so often that they make far over 50,000 floor points",
        ));
    }
    let point = |[x, y]: Corner| IntPoint::new(x, y);
    let mut overlay = StringOverlay::<i32>::new(lines.len() + 4);
    overlay.add_shape_contour(
        &[[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|signs| point(signs.map(|sign| sign * Mesh::REACH))),
    );
    for line in lines.into_iter().filter(|[a, b]| a != b) {
        overlay.add_string_line(line.map(point));
    }
    let Some(graph) = overlay.build_graph_view(FillRule::NonZero) else { return Ok(Vec::new()) };
    let shapes = graph.extract_shapes_custom(StringRule::Slice, IntOverlayOptions::keep_all_points());
    let ring = |ring: &Vec<IntPoint<i32>>| ring.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>();
    let faces = shapes.iter().map(|shape| shape.iter().map(ring).collect::<Face>());
    Ok(faces.filter(|face| face.first().is_some_and(|outline| outline.len() >= 3)).collect())
}

/// About how often `lines` cross, from a fixed sample of pairs; 0 if they are too few to matter.
fn crossings(lines: &[[Corner; 2]]) -> f64 {
    let pairs = (lines.len() as f64).powi(2) / 2.0;
    if pairs <= MOST_CROSSINGS {
        return 0.0;
    }
    let parts = |[a, b]: [Corner; 2], [c, d]: [Corner; 2]| area(a, b, c).signum() * area(a, b, d).signum() < 0;
    let (mut random, samples) = (fastrand::Rng::with_seed(0), 4 * lines.len());
    let mut pick = || lines[random.u32(..lines.len() as u32) as usize];
    let crossed = (0..samples).map(|_| (pick(), pick())).filter(|&(one, two)| parts(one, two) && parts(two, one));
    pairs * crossed.count() as f64 / samples as f64
}

/// A point well inside `face`: the middle of its widest stretch, at the height furthest from any corner.
pub(super) fn inner_point(face: &Face, grid: Grid) -> Point {
    let middle_of_widest = |mut marks: Vec<f64>, stride: usize| {
        marks.sort_unstable_by(f64::total_cmp);
        let widest = marks.windows(2).step_by(stride).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        widest.map_or(0.0, |gap| (gap[0] + gap[1]) / 2.0)
    };
    let y = middle_of_widest(face.iter().flatten().map(|corner| f64::from(corner[1])).collect(), 1);
    let lines = face.iter().flat_map(|ring| edges(ring)).map(|line| line.map(|end| end.map(f64::from)));
    let level = lines.filter(|[a, b]| (a[1] < y) != (b[1] < y));
    let x = middle_of_widest(level.map(|[a, b]| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).collect(), 2);
    Point::new(x / grid.steps_per_unit, y / grid.steps_per_unit)
}
