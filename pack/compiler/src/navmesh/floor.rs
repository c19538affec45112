//! From outlines and tiles to a floor: cut the plane along every line, then ask of each piece what covers it.

use indexmap::IndexSet;
use wayfare_engine::{Point, Rect};
use wayfare_format::{Floor, Surface};

use super::faces::{self, Grid};
use super::{GroundError, GroundPlan, MAX_FLOOR_POINTS, cells, triangles};
use crate::tilemap::TileFloor;

pub(super) fn build(plan: &GroundPlan) -> Result<Floor, GroundError> {
    let [width, height] = plan.size;
    let room = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| Point::new(x, y));
    let parts = Parts::new(plan, &room);
    let lines = parts.lines();
    if lines.len() > MAX_FLOOR_POINTS + if parts.is_whole_room { room.len() } else { 0 } {
        let count = lines.len();
        return Err(GroundError::new(format!("the floor has {count} points; a room may have 50,000 floor points")));
    }
    let grid = Grid::covering(&lines)?;
    let (mut surfaces, mut soup) = (IndexSet::new(), triangles::Soup::default());
    for face in faces::cut(&lines, grid)? {
        let surface = parts.surface_at(faces::inner_point(&face, grid));
        if surface.can_open() {
            soup.fill(&face, surfaces.insert_full(surface).0 as u32);
        }
    }
    let mesh = cells::join(soup, surfaces.into_iter().collect(), grid.steps_per_unit);
    Floor::try_from(mesh).map_err(GroundError::new)
}

struct Parts<'a> {
    /// Each area with its own holes.
    areas: Vec<(Outline<'a>, Vec<Outline<'a>>)>,
    is_whole_room: bool,
    tiles: Option<TileFloor>,
    /// Cut out of the areas and the tiles alike.
    holes: Vec<Outline<'a>>,
    brushes: Vec<(u32, TileFloor)>,
    blockers: Vec<Outline<'a>>,
    triggers: Vec<(u32, Outline<'a>)>,
}

impl<'a> Parts<'a> {
    fn new(plan: &GroundPlan<'a>, room: &'a [Point]) -> Self {
        let outlines = |list: &'a [Vec<Point>]| list.iter().map(|points| Outline::new(points)).collect::<Vec<_>>();
        let mut areas: Vec<_> =
            plan.walk.iter().map(|walk| (Outline::new(&walk.area), outlines(&walk.holes))).collect();
        let drawn = plan.tilemap.map_or(&[][..], |map| &map.walks);
        areas.extend(outlines(drawn).into_iter().map(|area| (area, Vec::new())));
        let tiles = plan.tilemap.filter(|_| areas.is_empty()).map(|map| TileFloor::new(map, map.corner([0, 0])));
        let tiles = tiles.filter(|tiles| !tiles.is_empty());
        let is_whole_room = areas.is_empty() && tiles.is_none();
        if is_whole_room {
            areas.push((Outline::new(room), Vec::new()));
        }
        let brushes =
            plan.maps().filter_map(|(gate, map, origin)| Some((gate?, TileFloor::new(map, origin)))).collect();
        let holes = outlines(plan.tilemap.map_or(&[], |map| &map.holes));
        let triggers = ((plan.blockers.len() + plan.brushes.len()) as u32..).zip(outlines(plan.triggers)).collect();
        Self { areas, is_whole_room, tiles, holes, brushes, blockers: outlines(plan.blockers), triggers }
    }

    fn lines(&self) -> Vec<[Point; 2]> {
        let areas = self.areas.iter().flat_map(|(area, holes)| std::iter::once(area).chain(holes));
        let triggers = self.triggers.iter().map(|(_, outline)| outline);
        let outlines = areas.chain(&self.holes).chain(&self.blockers).chain(triggers).flat_map(Outline::lines);
        let tiles = self.tiles.iter().chain(self.brushes.iter().map(|(_, tiles)| tiles));
        outlines.chain(tiles.flat_map(TileFloor::lines)).collect()
    }

    fn surface_at(&self, point: Point) -> Surface {
        let in_any = |outlines: &[Outline]| outlines.iter().any(|outline| outline.holds(point));
        let open = match &self.tiles {
            Some(tiles) => tiles.is_open(point) == Some(true),
            None => self.areas.iter().any(|(area, holes)| !in_any(holes) && area.holds(point)),
        };
        let brushes = self.brushes.iter().filter_map(|(gate, tiles)| Some((*gate, tiles.is_open(point)?)));
        let blockers = (0..).zip(&self.blockers).filter(|(_, outline)| outline.holds(point));
        let triggers = self.triggers.iter().filter(|(_, outline)| outline.holds(point)).map(|&(gate, _)| (gate, false));
        let gates = brushes.chain(blockers.map(|(gate, _)| (gate, false))).chain(triggers).collect();
        Surface { open: open && !in_any(&self.holes), gates }
    }
}

struct Outline<'a> {
    points: &'a [Point],
    bounds: Rect,
}

impl<'a> Outline<'a> {
    fn new(points: &'a [Point]) -> Self {
        Self { points, bounds: Rect::around(points) }
    }

    fn lines(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.iter().zip(self.points.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    }

    /// By the non-zero rule.
    fn holds(&self, point: Point) -> bool {
        self.bounds.contains(point) && point.inside(self.points)
    }
}
