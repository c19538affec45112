//! Draws the room's geometry over it: the floor as the game has it, walks, and the layout's shapes with their handles.

use wayfare_engine::{Event, Game, Point, Rect};
use wayfare_format::{OpenFloor, Placement};
use wayfare_player::Overlay;

use super::colors::{self, Rgba};
use super::layout::{Kind, corners};
use super::placing::{Gesture, Grip, Placing};

#[derive(Default)]
pub(super) struct Sketch {
    /// The room, and the states of its gates, for which `triangles` and `walls` were computed.
    floor: Option<(String, Vec<bool>)>,
    triangles: Vec<[Point; 3]>,
    walls: Vec<[Point; 2]>,
    /// The last path of each character who has walked in this room.
    walks: Vec<(String, Vec<Point>)>,
}

struct Pen<'a, 'b, 'c>(&'a mut Overlay<'b, 'c>);

impl Sketch {
    pub fn forget_floor(&mut self) {
        self.floor = None;
    }

    pub fn heard(&mut self, event: &Event) {
        match event {
            Event::Room { .. } => self.walks.clear(),
            Event::Walk { who, path } => {
                self.walks.retain(|(other, _)| other != who);
                self.walks.push((who.clone(), path.clone()));
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, game: &Game, overlay: &mut Overlay, placing: &Placing, with_handles: bool) {
        let floor = (game.room().to_owned(), game.gates());
        if self.floor.as_ref() != Some(&floor) {
            let open = OpenFloor::new(&game.ground().floor, &floor.1);
            (self.triangles, self.walls, self.floor) = (open.triangles(), open.walls(), Some(floor));
        }
        let (stage, green) = (overlay.stage, colors::of(Kind::Floor));
        for corners in &self.triangles {
            overlay.polygon(&corners.map(|corner| stage.screen_point(corner)), colors::faded(green, 45))
        }
        let mut pen = Pen(overlay);
        for wall in &self.walls {
            pen.path(wall, 1.0, green);
        }
        for (_, path) in &self.walks {
            pen.path(path, 2.0, colors::TEXT);
            for &corner in path.iter() {
                pen.dot(corner, 2.5, colors::TEXT);
            }
        }
        pen.placed_elsewhere(game, placing);
        pen.shapes(game, placing, with_handles);
        if let Some(Gesture::Draw { kind, points, is_pressed, .. }) = &placing.gesture {
            let so_far = [&points[..], &[placing.pointer]].concat();
            let is_rectangle = *is_pressed && points.len() == 1;
            pen.outline(
                &if is_rectangle { corners(Rect::around(&so_far)) } else { so_far.clone() },
                2.0,
                colors::of(*kind),
            );
            for &point in so_far.iter() {
                pen.dot(point, 4.0, colors::of(*kind));
            }
        }
    }
}

impl Pen<'_, '_, '_> {
    /// Draws, without handles, the shapes that no layout file holds, such as Tiled's objects.
    fn placed_elsewhere(&mut self, game: &Game, placing: &Placing) {
        let (story, room) = (game.story(), game.room_index());
        let is_written = |id: &str| placing.files.shapes().any(|(_, shape)| shape.id == id);
        let points = story.scene(room).points.iter().map(|&(id, at)| (id, Kind::Marker, vec![at]));
        let things = story.things_of(room).filter_map(|thing| match &thing.placement {
            Placement::Nowhere => None,
            Placement::Zone(zone) => Some((thing.id, Kind::Zone, zone.clone())),
            Placement::Standing { at, .. } => Some((thing.id, Kind::Prop, vec![*at])),
        });
        let triggers = story.triggers(room).iter().map(|trigger| (trigger.id, Kind::Trigger, trigger.outline.clone()));
        for (id, kind, points) in points.chain(things).chain(triggers).filter(|&(id, ..)| !is_written(&story[id])) {
            self.outline(&points, 1.0, colors::of(kind));
            if let Some(&point) = points.first() {
                self.dot(point, 2.0, colors::of(kind));
            }
            self.label(&story[id], &points, colors::of(kind));
        }
    }

    fn shapes(&mut self, game: &Game, placing: &Placing, with_handles: bool) {
        let dragged = placing.dragged();
        for (id, shape) in placing.files.shapes() {
            let grip = placing.selected.filter(|&(selected, _)| selected == id).map(|(_, grip)| grip);
            let (points, color) =
                (dragged.as_ref().filter(|_| grip.is_some()).unwrap_or(&shape.points), colors::of(shape.kind));
            self.outline(points, if grip.is_some() { 2.5 } else { 1.5 }, color);
            match shape.kind {
                Kind::Approach => {
                    let owners = placing.files.shapes().map(|(_, other)| other);
                    for owner in owners.filter(|other| {
                        other.id == shape.id && matches!(other.kind, Kind::Zone | Kind::Prop | Kind::Actor)
                    }) {
                        self.path(&[points[0], Rect::around(&owner.points).centre()], 1.0, colors::faded(color, 110));
                    }
                }
                _ => self.label(&shape.id, points, color),
            }
            let is_picked_thing = grip.is_some() && matches!(shape.kind, Kind::Prop | Kind::Actor);
            if let Some(bounds) = is_picked_thing.then(|| game.bounds_of(&shape.id)).flatten() {
                let (x, y) = (bounds.x + points[0].x - shape.points[0].x, bounds.y + points[0].y - shape.points[0].y);
                self.outline(&corners(Rect { x, y, ..bounds }), 1.5, color);
            }
            for (index, &point) in points.iter().enumerate().filter(|_| with_handles || !shape.kind.is_outline()) {
                let radius = if shape.kind == Kind::Approach { 3.0 } else { 4.0 };
                self.dot(point, if grip == Some(Grip::Point(index)) { 6.5 } else { radius }, color);
            }
        }
    }

    /// Over a dark line, so that it shows on any art.
    fn path(&mut self, points: &[Point], width: f32, color: Rgba) {
        let (stage, unit) = (self.0.stage, self.0.unit);
        for (width, color) in [(width + 1.5, colors::faded(colors::SHADE, color[3] / 2)), (width, color)] {
            for leg in points.windows(2) {
                self.0.line(stage.screen_point(leg[0]), stage.screen_point(leg[1]), width * unit, color);
            }
        }
    }

    fn outline(&mut self, points: &[Point], width: f32, color: Rgba) {
        if points.len() > 1 {
            self.path(&[points, &points[..1]].concat(), width, color);
        }
    }

    fn dot(&mut self, at: Point, radius: f32, color: Rgba) {
        let (at, unit) = (self.0.stage.screen_point(at), self.0.unit);
        self.0.disc(at, (radius + 1.5) * unit, colors::SHADE);
        self.0.disc(at, radius * unit, color);
    }

    /// In the top left corner of an outline, or beside a point.
    fn label(&mut self, text: &str, points: &[Point], color: Rgba) {
        let (area, unit) = (self.0.stage.screen_area(Rect::around(points)), self.0.unit);
        let at = [area.x + 7.0 * unit, area.y + if points.len() > 1 { 3.0 } else { -16.0 } * unit];
        self.0.text(text, at, 12.0 * unit, 1e5, color);
    }
}
