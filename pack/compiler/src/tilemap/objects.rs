//! Objects that were placed in Tiled, as layout.

use tiled::{LayerType, Object, ObjectAlignment, ObjectShape, PropertyValue};
use wayfare_engine::{Point, Rect};

use super::GroundError;
use super::tilesets::frames;
use super::{Sheet, TileMap, decimal, shifted};

/// Points on the outline of an ellipse.
const ROUND: u32 = 32;

/// A layout entry that was placed in Tiled.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub id: String,
    pub placed: Placed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Placed {
    Entry(Point),
    Marker(Point),
    Hotspot { zone: Vec<Point>, approach: Option<Point>, face: Option<String> },
    Blocker(Vec<Point>),
    Trigger(Vec<Point>),
    Prop(Standing),
    Actor(Standing),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub at: Point,
    pub height: Option<f64>,
    pub z: Option<f64>,
    pub flip: bool,
    pub approach: Option<Point>,
}

impl TileMap {
    pub(super) fn read_objects(&mut self, sheet: Sheet) -> Result<(), GroundError> {
        let LayerType::Objects(layer) = sheet.layer.layer_type() else { return Ok(()) };
        let origin = shifted(self.corner([0, 0]), sheet.look.offset.into());
        for object in layer.objects() {
            let class = class(&object);
            let read = self.read_object(&class, &object, outline(&object, origin));
            read.map_err(|what| {
                self.fault(format!("the {class} object \"{}\" (id {}) {what}", object.name, object.id()))
            })?;
        }
        Ok(())
    }

    fn read_object(&mut self, class: &str, object: &Object, outline: Vec<Point>) -> Result<(), &'static str> {
        let bounds = Rect::around(&outline);
        let is_finite = outline.iter().all(|point| point.x.is_finite() && point.y.is_finite());
        let has_area = outline.len() >= 3 && bounds.w > 0.0 && bounds.h > 0.0;
        let zone = || has_area.then_some(outline).ok_or("has no area: draw it as a rectangle, an ellipse or a polygon");
        let standing = || -> Result<Standing, &str> {
            let flipped = object.tile_data().is_some_and(|tile| tile.flip_h);
            Ok(Standing {
                at: Point::new(bounds.centre().x, bounds.y + bounds.h),
                height: number(object, "h")?.or(has_area.then_some(bounds.h)),
                z: number(object, "z")?,
                flip: flipped || word(object, "flip").is_some_and(|word| word == "true"),
                approach: self.approach(object)?,
            })
        };
        let placed = match class {
            "walk" => return zone().map(|zone| self.walks.push(zone)),
            "hole" => return zone().map(|zone| self.holes.push(zone)),
            "entry" => Placed::Entry(bounds.centre()),
            "marker" => Placed::Marker(bounds.centre()),
            "hotspot" => {
                Placed::Hotspot { zone: zone()?, approach: self.approach(object)?, face: word(object, "face") }
            }
            "blocker" => Placed::Blocker(zone()?),
            "trigger" => Placed::Trigger(zone()?),
            "prop" => Placed::Prop(standing()?),
            "actor" => Placed::Actor(standing()?),
            _ => return Ok(()),
        };
        match object.name.trim() {
            "" => return Err("has no name: name it after its id in the room"),
            _ if !is_finite => return Err("has a position that is no number"),
            id => self.objects.push(MapObject { id: id.into(), placed }),
        }
        Ok(())
    }

    /// The property `approach`: `x, y` as Tiled shows them, or a link to another object.
    fn approach(&self, object: &Object) -> Result<Option<Point>, &'static str> {
        let origin = self.corner([0, 0]);
        let point = match object.properties.get("approach") {
            None | Some(PropertyValue::ObjectValue(0)) => return Ok(None),
            Some(&PropertyValue::ObjectValue(id)) => super::sheets(&self.map).into_iter().find_map(|sheet| {
                let linked = sheet.layer.as_object_layer()?.objects().find(|other| other.id() == id)?;
                Some(Rect::around(&outline(&linked, shifted(origin, sheet.look.offset.into()))).centre())
            }),
            Some(PropertyValue::StringValue(written)) => {
                let pair = written.trim().trim_matches(['[', ']']).split_once(',');
                pair.and_then(|(x, y)| Some(shifted(origin, [x.trim().parse().ok()?, y.trim().parse().ok()?])))
            }
            Some(_) => None,
        };
        let point = point.filter(|point| point.x.is_finite() && point.y.is_finite());
        point.map(Some).ok_or("has an `approach` that is neither \"x, y\" nor a link to an object")
    }
}

/// Its own, or else its tile's.
pub(super) fn class(object: &Object) -> String {
    let of_tile = object.get_tile().and_then(|tile| tile.get_tile()).map(|tile| tile.user_type.clone());
    of_tile.filter(|_| object.user_type.is_empty()).unwrap_or_else(|| object.user_type.clone())
}

/// Of a rectangle, a text or a tile. A tile that states none, as in early maps, has its picture's.
pub(super) fn size(object: &Object) -> [f64; 2] {
    let (ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. }) = object.shape else {
        return [0.0; 2];
    };
    let own = || object.get_tile().and_then(|tile| Some(frames(tile.get_tileset(), tile.id()).ok()?[0].size()));
    let stated = [width, height].map(decimal);
    [0, 1].map(|axis| if stated[axis] == 0.0 { own().unwrap_or_default()[axis] } else { stated[axis] })
}

/// A property of any type but a link, as text.
fn word(object: &Object, name: &str) -> Option<String> {
    let PropertyValue::StringValue(word) = object.properties.get(name)? else { return None };
    Some(word.trim().into())
}

fn number(object: &Object, name: &str) -> Result<Option<f64>, &'static str> {
    let parse = |word: String| word.parse().ok().filter(|number: &f64| number.is_finite());
    word(object, name).map(|word| parse(word).ok_or("has an `h` or a `z` that is no number")).transpose()
}

/// The object's shape in the room; one point if it has no extent.
fn outline(object: &Object, origin: Point) -> Vec<Point> {
    let own: Vec<[f64; 2]> = match object.shape {
        ObjectShape::Rect { .. } | ObjectShape::Text { .. } => {
            let ([width, height], [left, top]) = (size(object), anchor(object));
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| [(x - left) * width, (y - top) * height])
                .into()
        }
        ObjectShape::Ellipse { width, height } => rounded([width, height], [width / 2.0, height / 2.0]),
        ObjectShape::Capsule { width, height } => rounded([width, height], [width.min(height) / 2.0; 2]),
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            points.iter().map(|&(x, y)| [x, y].map(decimal)).collect()
        }
        ObjectShape::Point(..) => vec![[0.0; 2]],
    };
    let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
    let origin = shifted(origin, [object.x, object.y].map(decimal));
    let tidy = |units: f64| (units * 1000.0).round() / 1000.0;
    let place = |[x, y]: [f64; 2]| Point::new(tidy(origin.x + x * cos - y * sin), tidy(origin.y + x * sin + y * cos));
    own.into_iter().map(place).collect()
}

/// How far across and down its rectangle an object's position is, from 0 to 1.
pub(super) fn anchor(object: &Object) -> [f64; 2] {
    match object.get_tile().map(|tile| tile.get_tileset().object_alignment) {
        None | Some(ObjectAlignment::TopLeft) => [0.0, 0.0],
        Some(ObjectAlignment::Top) => [0.5, 0.0],
        Some(ObjectAlignment::TopRight) => [1.0, 0.0],
        Some(ObjectAlignment::Left) => [0.0, 0.5],
        Some(ObjectAlignment::Center) => [0.5, 0.5],
        Some(ObjectAlignment::Right) => [1.0, 0.5],
        Some(ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft) => [0.0, 1.0],
        Some(ObjectAlignment::Bottom) => [0.5, 1.0],
        Some(ObjectAlignment::BottomRight) => [1.0, 1.0],
    }
}

/// A rectangle with its corners rounded by `radius`.
fn rounded(size: [f32; 2], radius: [f32; 2]) -> Vec<[f64; 2]> {
    let (size, radius) = (size.map(decimal), radius.map(decimal));
    let steps = (0..4).flat_map(|quarter| (0..=ROUND / 4).map(move |step| (quarter, quarter * ROUND / 4 + step)));
    let point = |(quarter, step): (u32, u32)| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(step) / f64::from(ROUND));
        let is_far = [quarter % 3 == 0, quarter < 2];
        let centre = [0, 1].map(|axis| if is_far[axis] { size[axis] - radius[axis] } else { radius[axis] });
        [centre[0] + cos * radius[0], centre[1] + sin * radius[1]]
    };
    steps.map(point).collect()
}
