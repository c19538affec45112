//! A room's geometry: its tilemap's objects, then its type's layout, then its own.

use std::sync::Arc;

use indexmap::IndexMap;
use wayfare_engine::Point;
use wayfare_format::{Facing, Occluder, Overrides, Placement};

use crate::assets::Assets;
use crate::commands::{Scale, overrides};
use crate::content::*;
use crate::diagnostics::{Code, Span};
use crate::files::Folder;
use crate::files::{Fault, FaultKind};
use crate::navmesh::{self, MAX_FLOOR_POINTS};
use crate::symbols::{Lowering, facing};
use crate::syntax::*;
use crate::tilemap::{GroundError, MapFiles, Placed, Standing, TileMap};

/// The most bytes in a Tiled map or tileset.
const MAP_LIMIT: u64 = 64 << 20;
const MAP: &[&str] = &["tmx", "tmj", "json"];

type ById<T> = IndexMap<Box<str>, T, rustc_hash::FxBuildHasher>;

pub(super) struct NamedPoint {
    pub at: Point,
    is_entry: bool,
}

/// Where a thing is.
#[derive(Clone, Default)]
pub(super) struct Placing {
    pub placement: Placement,
    pub overrides: Overrides,
    pub approach: Option<Point>,
    pub face: Option<Facing>,
}

#[derive(Default)]
pub(super) struct Geometry {
    /// At least the view's.
    pub size: [f64; 2],
    /// With its name.
    pub tilemap: Option<(Word, Arc<TileMap>)>,
    pub walk: Vec<navmesh::WalkArea>,
    /// Where the floor is written.
    pub walk_span: Option<Span>,
    pub scale: Option<[(f64, f64); 2]>,
    pub points: ById<NamedPoint>,
    pub zones: ById<Placing>,
    pub props: ById<Placing>,
    pub actors: ById<Placing>,
    /// One that a location has removed has no points.
    pub blockers: ById<Vec<Point>>,
    pub triggers: ById<Vec<Point>>,
    /// x, y, z, parallax and the rest.
    pub layers: ById<(f64, f64, Option<f64>, f64, Overrides)>,
    pub occluders: ById<Occluder>,
    /// A part of it could not be read, so what it lacks is not reported.
    pub incomplete: bool,
}

impl Geometry {
    /// In written order.
    pub fn entries(&self) -> impl Iterator<Item = Point> {
        self.points.values().filter(|point| point.is_entry).map(|point| point.at)
    }

    fn add_objects(&mut self, map: &TileMap) {
        let standing = |stand: &Standing| Placing {
            placement: Placement::Standing { at: stand.at, height: stand.height, z: stand.z, flip: stand.flip },
            approach: stand.approach,
            ..Placing::default()
        };
        for object in &map.objects {
            let id = Word::new(&object.id, Span::default()).text;
            match &object.placed {
                &Placed::Entry(at) => _ = self.points.insert(id, NamedPoint { at, is_entry: true }),
                &Placed::Marker(at) => _ = self.points.insert(id, NamedPoint { at, is_entry: false }),
                Placed::Hotspot { zone, approach, face } => {
                    let face = face.as_deref().and_then(facing);
                    self.zones.insert(
                        id,
                        Placing {
                            placement: Placement::Zone(zone.clone()),
                            approach: *approach,
                            face,
                            ..Placing::default()
                        },
                    );
                }
                Placed::Blocker(outline) => _ = self.blockers.insert(id, outline.clone()),
                Placed::Trigger(outline) => _ = self.triggers.insert(id, outline.clone()),
                Placed::Prop(stand) => _ = self.props.insert(id, standing(stand)),
                Placed::Actor(stand) => _ = self.actors.insert(id, standing(stand)),
            }
        }
    }
}

/// Adds, replaces and removes entries.
fn lay_over<T, U>(table: &mut ById<U>, cleared: bool, entries: &Entries<T>, mut convert: impl FnMut(&T) -> U) {
    if cleared {
        table.clear();
    }
    for (id, OrNull(entry)) in entries.iter() {
        match entry {
            Some(entry) => table.insert(id.text.clone(), convert(entry)),
            None => table.shift_remove(&**id),
        };
    }
}

fn both_ways(scale: &Option<Either<Scale, (Scale, Scale)>>) -> Option<[f64; 2]> {
    Some(match scale.as_ref()? {
        Either::Left(both) => [both.0; 2],
        Either::Right((across, down)) => [across.0, down.0],
    })
}

impl From<Direction> for Facing {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
            Direction::Front => Self::Front,
            Direction::Back => Self::Back,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn geometry<'s>(
        &mut self,
        tilemap: Option<&Word>,
        layouts: impl Iterator<Item = &'s Document<Layout>>,
    ) -> Geometry {
        let view = self.story.presentation.size;
        let mut geometry = Geometry { size: view, ..Geometry::default() };
        if let Some(name) = tilemap {
            match self.tilemap(name) {
                Some(map) => {
                    geometry.size = [map.size[0].max(view[0]), map.size[1].max(view[1])];
                    geometry.add_objects(&map);
                    geometry.tilemap = Some((name.clone(), map));
                }
                None => geometry.incomplete = true,
            }
        }
        for layout in layouts {
            geometry.incomplete |= !layout.lost.is_empty();
            self.lay_out(&mut geometry, &layout.body);
        }
        geometry
    }

    fn lay_out(&mut self, geometry: &mut Geometry, layout: &Layout) {
        let clears = |key| layout.nulls.contains(&key);
        for (axis, side) in [layout.width, layout.height].into_iter().enumerate() {
            if let Some(side) = side {
                geometry.size[axis] = side.0.max(self.story.presentation.size[axis]);
            }
        }
        if !layout.walk.is_empty() || clears("walk") {
            let area = |walk: &WalkArea| navmesh::WalkArea { area: walk.area.to_vec(), holes: walk.holes.clone() };
            geometry.walk = layout.walk.iter().map(area).collect();
            geometry.walk_span = layout.walk.first().map(|walk| walk.span);
        }
        let scale = layout.scale.map(|(back, front)| [(back.0.0, back.1.0), (front.0.0, front.1.0)]);
        geometry.scale = scale.or(geometry.scale.filter(|_| !clears("scale")));

        self.distinct(layout.entries.given().chain(layout.markers.given()).map(|(id, _)| id), "entry or marker");
        geometry.points.retain(|_, point| !clears(if point.is_entry { "entries" } else { "markers" }));
        lay_over(&mut geometry.points, false, &layout.markers, |&at| NamedPoint { at, is_entry: false });
        lay_over(&mut geometry.points, false, &layout.entries, |&at| NamedPoint { at, is_entry: true });
        let points = &geometry.points;
        lay_over(&mut geometry.zones, clears("hotspots"), &layout.hotspots, |zone| Placing {
            placement: self.zone(zone),
            approach: self.approach(&zone.approach, points),
            face: zone.face.map(Facing::from),
            ..Placing::default()
        });
        for (table, key, entries) in
            [(&mut geometry.props, "props", &layout.props), (&mut geometry.actors, "actors", &layout.actors)]
        {
            lay_over(table, clears(key), entries, |stand| Placing {
                placement: Placement::Standing {
                    at: Point::new(stand.x.0, stand.y.0),
                    height: stand.h.map(|height| height.0),
                    z: stand.z.map(|z| z.0),
                    flip: stand.flip == Some(true),
                },
                approach: self.approach(&stand.approach, points),
                face: stand.face.map(Facing::from),
                overrides: overrides(
                    [stand.lift.map(|it| it.0), stand.angle.map(|it| it.0), stand.opacity.map(|it| it.0)],
                    both_ways(&stand.scale),
                    stand.anchor,
                    stand.tint,
                ),
            });
        }
        if clears("blockers") {
            for outline in geometry.blockers.values_mut() {
                outline.clear();
            }
        }
        geometry.blockers.extend(
            layout.blockers.iter().map(|(id, outline)| (id.text.clone(), outline.0.clone().unwrap_or_default())),
        );
        lay_over(&mut geometry.triggers, clears("triggers"), &layout.triggers, |zone| self.trigger_outline(zone));
        lay_over(&mut geometry.layers, clears("layers"), &layout.layers, |layer| {
            let [x, y] = [layer.x, layer.y].map(|side| side.map_or(0.0, |side| side.0));
            let numbers = [layer.lift.map(|it| it.0), layer.angle.map(|it| it.0), layer.opacity.map(|it| it.0)];
            let rest = overrides(numbers, both_ways(&layer.scale), layer.anchor, layer.tint);
            (x, y, layer.z.map(|z| z.0), layer.parallax.map_or(1.0, |parallax| parallax.0), rest)
        });
        lay_over(&mut geometry.occluders, clears("occluders"), &layout.occluders, |occluder| {
            let fits = occluder.polygon.len() <= MAX_FLOOR_POINTS;
            if !fits {
                self.invalid(occluder.span, "an outline may have at most 50,000 points");
            }
            Occluder {
                triangles: if fits { navmesh::triangulate(&occluder.polygon) } else { Vec::new() },
                z: occluder.z.0,
            }
        });
    }

    fn approach(&mut self, approach: &Option<Position>, points: &ById<NamedPoint>) -> Option<Point> {
        match approach.as_ref()? {
            Either::Right(point) => Some(*point),
            Either::Left(name) => points.get(&**name).map(|point| point.at).or_else(|| {
                self.unknown(Code::UnknownEntry, "entry", name, points.keys().map(|id| &**id));
                None
            }),
        }
    }

    fn zone(&mut self, zone: &Zone) -> Placement {
        match (&zone.rect, &zone.poly) {
            (Some(rect), None) => {
                let [x, y, w, h] = rect.value.map(|side| side.0);
                if w < 0.0 || h < 0.0 {
                    self.invalid(rect.span, "a rect is [x, y, width, height], and this size is negative");
                }
                Placement::Zone([[x, y], [x + w, y], [x + w, y + h], [x, y + h]].map(Point::from).into())
            }
            (None, Some(poly)) if poly.value.len() >= 3 => Placement::Zone(poly.value.clone()),
            (None, Some(poly)) => {
                if !self.suppressed.has_lost_part_of(poly.span) {
                    self.invalid(poly.span, "an outline needs three or more points");
                }
                Placement::Nowhere
            }
            _ => {
                self.one_of(zone.span, "a zone", ["rect", "poly"]);
                Placement::Nowhere
            }
        }
    }

    /// A Tiled map under `maps/`, which is read once.
    pub(super) fn tilemap(&mut self, name: &Word) -> Option<Arc<TileMap>> {
        let files = self.library.files();
        if let Some(known) = files.maps.get(&**name) {
            return known.clone();
        }
        let mut source = MapSource { folder: files.folder, assets: files.assets, cause: None };
        let read = files.folder.find("maps", name, MAP).map(|file| TileMap::read(&file.name, &mut source));
        let map =
            read.and_then(|read| read.map_err(|error| source.cause.unwrap_or_else(|| error.into()))).map(Arc::new);
        match &map {
            Ok(map) => {
                for omission in map.omissions() {
                    self.file_fault(&Fault::new(FaultKind::NotRead, omission), name.span);
                }
            }
            Err(_) if name.is_lost() => {}
            Err(fault) => self.file_fault(fault, name.span),
        }
        self.library.files().maps.entry(name.text.clone()).or_insert(map.ok()).clone()
    }

    /// Warns of layouts, and of entries in them, that belong to nothing.
    pub(super) fn check_layouts(&mut self, content: &Content) {
        let mut users = rustc_hash::FxHashMap::<&str, Vec<&Room>>::default();
        for (id, Document { body: room, .. }) in &content.rooms {
            let base = room.room_type.as_deref().and_then(|of| content.room_types.get_key_value(of));
            users.entry(id).or_default().extend([room].into_iter().chain(base.map(|(_, of)| &of.body)));
            if let Some((id, of)) = base {
                users.entry(id).or_insert_with(|| vec![&of.body]).push(room);
            }
        }
        for (id, Document { id: file, body: layout, .. }) in &content.layouts {
            if self.report.passes_over(file.span) {
                continue;
            }
            let Some(rooms) = users.get(&**id) else {
                if !content.room_types.contains_key(id) {
                    self.report
                        .warning(Code::UnusedLayout, file.span, format!("there is no room or room type \"{id}\""))
                        .suggest(id, content.rooms.keys().chain(content.room_types.keys()).map(|id| &**id));
                }
                continue;
            };
            let declared = rooms.iter().flat_map(|room| {
                let layers = room.stage.iter().flat_map(|stage| &stage.layers).map(|layer| &layer.id);
                let zones = room.hotspots.ids().chain(room.exits.ids()).chain(room.triggers.ids());
                zones.chain(room.props.ids()).chain(room.actors.ids()).chain(room.blockers.ids()).chain(layers)
            });
            let declared: rustc_hash::FxHashSet<&str> = declared.map(|id| &**id).collect();
            let stands = layout.props.ids().chain(layout.actors.ids()).chain(layout.triggers.ids());
            for placed in layout.hotspots.ids().chain(stands).chain(layout.blockers.ids()).chain(layout.layers.ids()) {
                if let Some(mentions) = self.report.mentions.as_mut().filter(|it| it.is_probe(placed)) {
                    mentions.expect("part of the room", declared.iter().copied());
                } else if !declared.contains(&**placed) && !self.suppressed.broken && !self.suppressed.mention(placed) {
                    self.report
                        .warning(Code::UnusedLayout, placed.span, format!("\"{id}\" has no \"{placed}\" to put here"))
                        .suggest(placed, declared.iter().copied());
                }
            }
        }
    }
}

/// The files that a map names.
struct MapSource<'a> {
    folder: &'a Folder,
    assets: &'a Assets<'a>,
    /// Why a text could not be read.
    cause: Option<Fault>,
}

impl MapFiles for MapSource<'_> {
    fn text(&mut self, file: &str) -> Result<String, GroundError> {
        self.folder.find("", file, &[]).and_then(|file| self.folder.text(&file, MAP_LIMIT)).map_err(|fault| {
            let error = GroundError { message: fault.message.clone(), missing: fault.kind == FaultKind::Missing };
            self.cause = Some(fault);
            error
        })
    }

    fn image_size(&mut self, file: &str) -> Option<[u32; 2]> {
        let size = self.assets.image_size(&self.folder.find("", file, &[]).ok()?).ok()?;
        Some(size.map(|side| side as u32))
    }
}

impl From<GroundError> for Fault {
    fn from(error: GroundError) -> Self {
        Self::new(if error.missing { FaultKind::Missing } else { FaultKind::Limit }, error.message)
    }
}
