//! A layout file as shapes that can be dragged, each of which knows the bytes that it is written in.

use std::ops::Range;

use wayfare_engine::{Point, Rect};

use wayfare_compiler::diagnostics::Span;
use wayfare_compiler::syntax::json5::{self, Json, Member, Node};
use wayfare_compiler::syntax::splice::{self, Splice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Floor,
    Hole,
    Blocker,
    Trigger,
    Occluder,
    Zone,
    Prop,
    Actor,
    Entry,
    Marker,
    Approach,
}

/// The parts of a layout that are lists of named things.
const GROUPS: [(&str, Kind); 8] = [
    ("blockers", Kind::Blocker),
    ("triggers", Kind::Trigger),
    ("occluders", Kind::Occluder),
    ("hotspots", Kind::Zone),
    ("props", Kind::Prop),
    ("actors", Kind::Actor),
    ("entries", Kind::Entry),
    ("markers", Kind::Marker),
];

impl Kind {
    pub fn group(self) -> Option<&'static str> {
        GROUPS.iter().find(|&&(_, kind)| kind == self).map(|&(group, _)| group)
    }

    pub fn is_outline(self) -> bool {
        matches!(self, Self::Floor | Self::Hole | Self::Blocker | Self::Trigger | Self::Occluder | Self::Zone)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub kind: Kind,
    /// Empty for floors and holes.
    pub id: String,
    /// A rectangle's are its four corners, clockwise from the top left.
    pub points: Vec<Point>,
    /// Each number as it is written, and its bytes: x and y of each point, or a rectangle's four.
    numbers: Vec<(f64, Range<usize>)>,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Point,
    /// The bytes of each point.
    Outline(Vec<Range<usize>>),
    /// The bytes of its key and of its list.
    Rect(Range<usize>, Range<usize>),
}

pub(super) struct Layout {
    pub text: String,
    pub shapes: Vec<Shape>,
    root: Node,
    /// Keys are written in quotes.
    is_strict: bool,
}

fn items(node: &Node) -> &[Node] {
    if let Json::List(items) = &node.value { items } else { &[] }
}

fn numbers<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Option<Vec<(f64, Range<usize>)>> {
    let number = |node: &Node| match node.value {
        Json::Int(number) => Some((number as f64, node.span.bytes())),
        Json::Float(number) if number.is_finite() => Some((number, node.span.bytes())),
        _ => None,
    };
    nodes.into_iter().map(number).collect()
}

/// Rounds to three decimal places, the precision of a floor.
fn written(number: f64) -> String {
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

fn written_point(point: Point) -> String {
    format!("[{}, {}]", written(point.x), written(point.y))
}

fn written_outline(points: &[Point]) -> String {
    format!("[{}]", points.iter().copied().map(written_point).collect::<Vec<_>>().join(", "))
}

pub(super) fn corners(rect: Rect) -> Vec<Point> {
    [(0.0, 0.0), (rect.w, 0.0), (rect.w, rect.h), (0.0, rect.h)].map(|(x, y)| Point::new(rect.x + x, rect.y + y)).into()
}

impl Shape {
    fn new(kind: Kind, id: &str, numbers: Vec<(f64, Range<usize>)>, form: Form) -> Option<Self> {
        let points = match (&form, &numbers[..]) {
            (Form::Rect(..), [x, y, w, h]) => corners(Rect::new(x.0, y.0, w.0, h.0)),
            (Form::Point, [x, y]) => vec![Point::new(x.0, y.0)],
            (Form::Outline(points), [_, ..]) if numbers.len() == 2 * points.len() => {
                numbers.chunks(2).map(|pair| Point::new(pair[0].0, pair[1].0)).collect()
            }
            _ => return None,
        };
        Some(Self { kind, id: id.into(), points, numbers, form })
    }

    fn outline(kind: Kind, id: &str, list: &Node) -> Option<Self> {
        let form = Form::Outline(items(list).iter().map(|point| point.span.bytes()).collect());
        Self::new(kind, id, numbers(items(list).iter().flat_map(items))?, form)
    }

    fn point(kind: Kind, id: &str, pair: &Node) -> Option<Self> {
        Self::new(kind, id, numbers(items(pair))?, Form::Point)
    }

    fn named(kind: Kind, id: &str, node: &Node) -> Option<Self> {
        match kind {
            Kind::Occluder => Self::outline(kind, id, node.get("polygon")?),
            Kind::Zone | Kind::Trigger => match node.members().iter().find(|member| &*member.key == "rect") {
                Some(rect) => Self::new(
                    kind,
                    id,
                    numbers(items(&rect.node))?,
                    Form::Rect(rect.key_span.bytes(), rect.node.span.bytes()),
                ),
                None => Self::outline(kind, id, node.get("poly")?),
            },
            Kind::Prop | Kind::Actor => Self::new(kind, id, numbers([node.get("x")?, node.get("y")?])?, Form::Point),
            Kind::Blocker => Self::outline(kind, id, node),
            _ => Self::point(kind, id, node),
        }
    }

    /// Its points with one of them somewhere else. A rectangle stays one.
    pub fn with_point(&self, index: usize, at: Point) -> Vec<Point> {
        let mut points = self.points.clone();
        points[index] = at;
        if matches!(self.form, Form::Rect(..)) { corners(Rect::around(&[at, points[(index + 2) % 4]])) } else { points }
    }
}

impl Layout {
    /// `None` if `text` is no JSON5 object. What is not well formed within it is passed over: the packer reports that.
    pub fn parse(text: String, is_json: bool) -> Option<Self> {
        let root = json5::parse(&text, Span::default()).ok().filter(|root| matches!(root.value, Json::Object(_)))?;
        let mut shapes = Vec::new();
        for area in areas(&root) {
            shapes.extend(area.get("area").and_then(|list| Shape::outline(Kind::Floor, "", list)));
            shapes.extend(
                area.get("holes").into_iter().flat_map(items).filter_map(|list| Shape::outline(Kind::Hole, "", list)),
            );
        }
        for (group, kind) in GROUPS {
            for member in root.get(group).into_iter().flat_map(Node::members) {
                shapes.extend(Shape::named(kind, &member.key, &member.node));
                shapes.extend(
                    member.node.get("approach").and_then(|pair| Shape::point(Kind::Approach, &member.key, pair)),
                );
            }
        }
        let is_strict =
            is_json || root.members().first().is_some_and(|first| text[first.key_span.bytes()].starts_with('"'));
        Some(Self { text, shapes, root, is_strict })
    }

    /// Whether this file overrides `shape`, which is from the room's type.
    pub fn replaces(&self, shape: &Shape) -> bool {
        let has = |group: &str| self.root.get(group).is_some_and(|group| group.get(&shape.id).is_some());
        match shape.kind {
            Kind::Floor | Kind::Hole => self.root.get("walk").is_some(),
            Kind::Approach => ["hotspots", "props", "actors"].into_iter().any(has),
            kind => kind.group().is_some_and(has),
        }
    }

    /// The text with the points of `shape` somewhere else. Numbers that stay the same keep their spelling.
    pub fn moved(&self, shape: &Shape, points: &[Point]) -> String {
        let Rect { x, y, w, h } = Rect::around(points);
        let new = match shape.form {
            Form::Rect(..) => vec![x, y, w, h],
            _ => points.iter().flat_map(|point| [point.x, point.y]).collect(),
        };
        let changed = shape.numbers.iter().zip(new).filter(|((old, _), new)| written(*old) != written(*new));
        splice::apply(&self.text, changed.map(|((_, bytes), new)| (bytes.clone(), written(new))).collect())
    }

    /// The text with one more point after the one at `index`.
    pub fn with_point_after(&self, shape: &Shape, index: usize, point: Point) -> String {
        let splices = match &shape.form {
            Form::Outline(points) => splice::insert_after(&self.text, points[index].clone(), &written_point(point)),
            _ => self.as_polygon(shape, |points| points.insert(index + 1, point)),
        };
        splice::apply(&self.text, splices)
    }

    /// The text without this point. An entry or a marker is removed whole. `None` for any other single point, or if an
    /// outline would have under three.
    pub fn without_point(&self, shape: &Shape, index: usize) -> Option<String> {
        let splices = match &shape.form {
            Form::Point if matches!(shape.kind, Kind::Entry | Kind::Marker) => {
                let members = self.root.get(shape.kind.group()?)?.members();
                let entries: Vec<_> = members.iter().map(bytes_of).collect();
                splice::remove(&self.text, &entries, members.iter().position(|member| *member.key == shape.id)?)
            }
            _ if shape.points.len() <= 3 => return None,
            Form::Outline(points) => splice::remove(&self.text, points, index),
            _ => self.as_polygon(shape, |points| _ = points.remove(index)),
        };
        Some(splice::apply(&self.text, splices))
    }

    fn as_polygon(&self, shape: &Shape, change: impl FnOnce(&mut Vec<Point>)) -> Vec<Splice> {
        let Form::Rect(key, list) = &shape.form else { return Vec::new() };
        let mut points = shape.points.clone();
        change(&mut points);
        vec![(key.clone(), self.key("poly")), (list.clone(), written_outline(&points))]
    }

    /// The text with a new shape; two points span a rectangle. `None` if the place for it holds something that it cannot be added to.
    pub fn with_shape(&self, kind: Kind, id: &str, points: &[Point]) -> Option<String> {
        let outline =
            if points.len() == 2 { written_outline(&corners(Rect::around(points))) } else { written_outline(points) };
        let first = *points.first()?;
        let splices = match kind {
            Kind::Floor => self.add(&self.root, &["walk", "area"], &outline)?,
            Kind::Hole => {
                let outline_of = |area: &Node| Shape::outline(Kind::Floor, "", area.get("area")?);
                let is_around =
                    |area: &&Node| outline_of(area).is_some_and(|area| Rect::around(&area.points).contains(first));
                let area = areas(&self.root).iter().find(is_around).or(areas(&self.root).first())?;
                match area.get("holes").filter(|holes| matches!(holes.value, Json::List(_))) {
                    Some(holes) => {
                        splice::append(&self.text, holes, items(holes).iter().map(|hole| hole.span.bytes()), &outline)
                    }
                    None => self.add(area, &["holes"], &format!("[{outline}]"))?,
                }
            }
            Kind::Zone | Kind::Trigger => match *points {
                [_, _] => {
                    let Rect { x, y, w, h } = Rect::around(points);
                    self.add(
                        &self.root,
                        &["hotspots", id, "rect"],
                        &format!("[{}]", [x, y, w, h].map(written).join(", ")),
                    )?
                }
                _ => self.add(&self.root, &["hotspots", id, "poly"], &outline)?,
            },
            Kind::Prop | Kind::Actor => {
                let place =
                    format!("{{ {}: {}, {}: {} }}", self.key("x"), written(first.x), self.key("y"), written(first.y));
                self.add(&self.root, &[kind.group()?, id], &place)?
            }
            _ => self.add(&self.root, &[kind.group()?, id], &written_point(first))?,
        };
        Some(splice::apply(&self.text, splices))
    }

    /// Adds `value` at `path` under `object`, with whatever objects are missing on the way.
    fn add(&self, object: &Node, path: &[&str], value: &str) -> Option<Vec<Splice>> {
        let (key, deeper) = path.split_first().filter(|_| matches!(object.value, Json::Object(_)))?;
        if let Some(inner) = object.get(key) {
            return self.add(inner, deeper, value);
        }
        let value =
            deeper.iter().rev().fold(value.to_owned(), |value, key| format!("{{ {}: {value} }}", self.key(key)));
        let entries = object.members().iter().map(bytes_of);
        Some(splice::append(&self.text, object, entries, &format!("{}: {value}", self.key(key))))
    }

    fn key(&self, key: &str) -> String {
        splice::key(self.is_strict, key)
    }
}

fn bytes_of(member: &Member) -> Range<usize> {
    member.key_span.bytes().start..member.node.span.bytes().end
}

fn areas(root: &Node) -> &[Node] {
    root.get("walk")
        .map_or(&[], |walk| if walk.members().is_empty() { items(walk) } else { std::slice::from_ref(walk) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: Point = Point::new(7.0, 8.5);

    fn parsed(text: &str) -> (Layout, Shape) {
        let layout = Layout::parse(text.into(), false).unwrap();
        let first = layout.shapes[0].clone();
        (layout, first)
    }

    #[test]
    fn moving_a_point_changes_only_its_numbers() {
        let (layout, prop) = parsed("// Porch\n{ props: { 'jar': { y: 0x10 /* shelf */, h: 3, x: +2.50 } } }");
        assert_eq!(
            layout.moved(&prop, &[Point::new(2.5, 20.0)]),
            "// Porch\n{ props: { 'jar': { y: 20 /* shelf */, h: 3, x: +2.50 } } }"
        );
    }

    #[test]
    fn a_rectangle_stays_one_until_it_gains_a_point() {
        let (layout, zone) = parsed("{ hotspots: { door: { rect: [10, 10, 20, 20], face: 'back' } } }");
        assert_eq!(
            layout.moved(&zone, &zone.with_point(0, AT)),
            "{ hotspots: { door: { rect: [7, 8.5, 23, 21.5], face: 'back' } } }"
        );
        let polygon =
            "{ hotspots: { door: { poly: [[10, 10], [7, 8.5], [30, 10], [30, 30], [10, 30]], face: 'back' } } }";
        assert_eq!(layout.with_point_after(&zone, 0, AT), polygon);
    }

    #[test]
    fn points_come_and_go_on_lines_of_their_own_and_comments_stay() {
        let text = |points: &str| format!("{{ walk: {{ area: [\r\n  [0, 0], // door\r\n{points}] }} }}");
        let (layout, floor) = parsed(&text("  [9, 0],\r\n  [9, 9],\r\n  [0, 9]\r\n"));
        assert_eq!(
            layout.with_point_after(&floor, 0, AT),
            text("  [7, 8.5],\r\n  [9, 0],\r\n  [9, 9],\r\n  [0, 9]\r\n")
        );
        assert_eq!(
            layout.with_point_after(&floor, 3, AT),
            text("  [9, 0],\r\n  [9, 9],\r\n  [0, 9],\r\n  [7, 8.5]\r\n")
        );
        assert_eq!(layout.without_point(&floor, 3).unwrap(), text("  [9, 0],\r\n  [9, 9]\r\n"));
        assert!(layout.without_point(&floor, 0).unwrap().contains("[\r\n  // door\r\n  [9, 0]"));
    }

    #[test]
    fn an_entry_is_removed_whole() {
        let (layout, entry) = parsed("{ entries: { door: [1, 2], stairs: [3, 4] } }");
        assert_eq!(layout.without_point(&entry, 0).unwrap(), "{ entries: { stairs: [3, 4] } }");
    }

    #[test]
    fn a_new_shape_goes_last_in_the_style_of_the_file() {
        let add = |text: &str, kind| {
            Layout::parse(text.into(), false).unwrap().with_shape(kind, "back-door", &[AT, Point::new(9.0, 9.0)])
        };
        assert_eq!(add("{}", Kind::Zone).unwrap(), r#"{ hotspots: { "back-door": { rect: [7, 8.5, 2, 0.5] } } }"#);
        assert_eq!(
            add("{\n\t\"width\": 9 // wide\n}", Kind::Prop).unwrap(),
            "{\n\t\"width\": 9, // wide\n\t\"props\": { \"back-door\": { \"x\": 7, \"y\": 8.5 } }\n}"
        );
        assert_eq!(add("{ hotspots: { 'back-door': null } }", Kind::Zone), None);
    }

    #[test]
    fn any_edit_of_an_oddly_spaced_outline_gives_the_points_asked_for_and_keeps_every_comment() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..2000 {
            let mut gap = || ["", " ", "\n  ", "\r\n", " // a, ]\n", "/* b, */", "\t"][random.usize(..7)];
            let points: Vec<_> = (0..5).map(|index| format!("{}[{index},2]{}", gap(), gap())).collect();
            let text = format!("{{blockers:{{a:[{}{}]}}}}", points.join(","), ["", ",", ",\n"][random.usize(..3)]);
            let layout = parsed(&text).0;
            let (shape, index) = (&layout.shapes[0], random.usize(..5));
            let (mut more, mut fewer) = (shape.points.clone(), shape.points.clone());
            more.insert(index + 1, AT);
            fewer.remove(index);
            for (edited, points) in [
                (layout.with_point_after(shape, index, AT), more),
                (layout.without_point(shape, index).unwrap(), fewer),
            ] {
                assert_eq!(parsed(&edited).1.points, points, "{edited}");
                assert_eq!(edited.matches('/').count(), layout.text.matches('/').count(), "{edited}");
            }
        }
    }
}
