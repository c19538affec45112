//! Fills faces with triangles that fit together exactly and are as plump as they can be.
//!
//! lyon tessellates. It works in `f32` and leaves slivers, so its answer is checked in integers and its diagonals are
//! flipped until they are Delaunay's. The rare face that fails the check, or that lyon would take long over, goes to
//! spade's exact triangulation.

use indexmap::IndexSet;
use lyon::math::point;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::faces::{Corner, Face, area, edges};

/// Flips allowed for each triangle; ordinary floors need two or three.
const FLIPS_EACH: usize = 24;

/// lyon passes over every edge at the height of each corner. This many passes take it about a tenth of a second.
const MOST_PASSES: usize = 10_000_000;

/// The triangles of a floor, each with a positive area.
#[derive(Default)]
pub(super) struct Soup {
    pub points: IndexSet<Corner, FxBuildHasher>,
    /// Indexes into `points`, and a surface.
    pub triangles: Vec<([u32; 3], u32)>,
    tessellator: FillTessellator,
}

/// For each side of a triangle, the corner that faces it.
type Apexes = FxHashMap<[Corner; 2], Corner>;

impl Soup {
    pub fn fill(&mut self, face: &Face, surface: u32) {
        let rim = rim(face);
        let swept = self.sweep(face).and_then(|triangles| fit(&triangles, &rim)).and_then(plump);
        let mut triangles = swept.unwrap_or_else(|| triangulate_exactly(&rim));
        triangles.sort_unstable();
        for triangle in triangles {
            self.triangles.push((triangle.map(|corner| self.points.insert_full(corner).0 as u32), surface));
        }
    }

    fn sweep(&mut self, face: &Face) -> Option<Vec<[Corner; 3]>> {
        let mut heights: Vec<_> = face.iter().flatten().map(|corner| corner[1]).collect();
        heights.sort_unstable();
        let rank = |corner: Corner| heights.partition_point(|&height| height < corner[1]);
        if face.iter().flat_map(|ring| edges(ring)).map(|[a, b]| rank(a).abs_diff(rank(b))).sum::<usize>() > MOST_PASSES
        {
            return None;
        }
        let mut path = Path::builder();
        for ring in face {
            let points: Vec<_> = ring.iter().map(|&[x, y]| point(x as f32, y as f32)).collect();
            path.add_polygon(Polygon { points: &points, closed: true });
        }
        let mut filled = VertexBuffers::<Corner, u32>::new();
        let corner = |vertex: FillVertex| vertex.position().to_array().map(|steps| steps as i32);
        let options = FillOptions::even_odd().with_tolerance(1e-3);
        self.tessellator
            .tessellate_path(&path.build(), &options, &mut BuffersBuilder::new(&mut filled, corner))
            .ok()?;
        // lyon winds its triangles the other way.
        let triangle = |&[a, b, c]: &[u32; 3]| [a, c, b].map(|index| filled.vertices[index as usize]);
        Some(filled.indices.as_chunks().0.iter().map(triangle).collect())
    }
}

/// The edges of `face`, each with the face on its left.
fn rim(face: &Face) -> Vec<[Corner; 2]> {
    let rings = face.iter().enumerate().flat_map(|(index, ring)| {
        let is_positive = edges(ring).map(|[a, b]| i128::from(area([0, 0], a, b))).sum::<i128>() > 0;
        edges(ring).map(move |[a, b]| if is_positive == (index == 0) { [a, b] } else { [b, a] })
    });
    rings.collect()
}

/// `None` unless `triangles` exactly cover what `rim` encloses, and meet side to side. Flat triangles are allowed.
fn fit(triangles: &[[Corner; 3]], rim: &[[Corner; 2]]) -> Option<Apexes> {
    let apexes: Apexes = triangles.iter().flat_map(|&[a, b, c]| [([a, b], c), ([b, c], a), ([c, a], b)]).collect();
    let is_outer = |&[a, b]: &[Corner; 2]| apexes.contains_key(&[a, b]) && !apexes.contains_key(&[b, a]);
    let fits = apexes.len() == 3 * triangles.len()
        && triangles.iter().all(|&[a, b, c]| area(a, b, c) >= 0)
        && rim.iter().all(is_outer)
        && apexes.keys().filter(|side| is_outer(side)).count() == rim.len();
    fits.then_some(apexes)
}

/// Flips diagonals until the triangulation is Delaunay. `None` if that takes too long or leaves a flat triangle.
fn plump(mut apexes: Apexes) -> Option<Vec<[Corner; 3]>> {
    let mut doubtful: Vec<[Corner; 2]> = apexes.keys().copied().filter(|[a, b]| a < b).collect();
    doubtful.sort_unstable();
    let mut flips_left = FLIPS_EACH * apexes.len() / 3;
    while let Some([a, b]) = doubtful.pop() {
        let (Some(&c), Some(&d)) = (apexes.get(&[a, b]), apexes.get(&[b, a])) else { continue };
        if area(a, d, c) > 0 && area(b, c, d) > 0 && is_in_circle([a, b, c], d) {
            flips_left = flips_left.checked_sub(1)?;
            apexes.remove(&[a, b]);
            apexes.remove(&[b, a]);
            apexes.extend([([a, d], c), ([d, c], a), ([c, a], d), ([b, c], d), ([c, d], b), ([d, b], c)]);
            doubtful.extend([[a, d], [d, b], [b, c], [c, a]]);
        }
    }
    let triangles = apexes.into_iter().map(|([a, b], c)| [a, b, c]).filter(|[a, b, c]| a < b && a < c);
    triangles.map(|[a, b, c]| (area(a, b, c) > 0).then_some([a, b, c])).collect()
}

fn is_in_circle([a, b, c]: [Corner; 3], point: Corner) -> bool {
    let term = |lifted: Corner, one: Corner, two: Corner| {
        let square: i128 = [0, 1].map(|axis| i128::from(lifted[axis] - point[axis]).pow(2)).iter().sum();
        square * i128::from(area(point, one, two))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

fn triangulate_exactly(rim: &[[Corner; 2]]) -> Vec<[Corner; 3]> {
    let mut corners = IndexSet::<Corner, FxBuildHasher>::default();
    let lines = rim.iter().map(|line| line.map(|end| corners.insert_full(end).0)).collect();
    let points = corners.iter().map(|&[x, y]| Point2::new(f64::from(x), f64::from(y))).collect();
    let Ok(all) = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, lines, |_| {}) else {
        return Vec::new();
    };
    let corner = |point: Point2<f64>| [point.x as i32, point.y as i32];
    let rim: FxHashSet<_> = rim.iter().collect();
    let mut waiting: Vec<_> = all.directed_edges().filter(|edge| rim.contains(&edge.positions().map(corner))).collect();
    let (mut seen, mut inside) = (FxHashSet::default(), Vec::new());
    while let Some(edge) = waiting.pop() {
        if let Some(triangle) = edge.face().as_inner().filter(|triangle| seen.insert(triangle.index())) {
            inside.push(triangle.positions().map(corner));
            let doors = triangle.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            waiting.extend(doors.map(|edge| edge.rev()));
        }
    }
    inside
}
