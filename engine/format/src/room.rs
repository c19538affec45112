//! Rooms: what stands in them and what they answer.

use serde::{Deserialize, Serialize};

use crate::expr::*;
use crate::floor::{Floor, OpenFloor};
use crate::geometry::{Point, Rect};
use crate::ids::*;
use crate::media::Clip;
use crate::refs::*;
use crate::transform::{Overrides, Transform};
use crate::travel::Field;
use crate::trigger::Trigger;

/// One location. What locations share is stored once, in the pools that it points into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub id: Name,
    pub name: TextId,
    pub room_type: Option<Name>,
    pub tint: Option<[u8; 3]>,
    pub pos: Option<Point>,
    /// The world that it declares.
    pub world: Option<Name>,
    pub close_up: bool,
    /// Variables, with this location's defaults.
    pub vars: Vec<(Name, Value)>,
    pub scene: SceneId,
    /// The room's own, then its type's, then one with the triggers of both. `on_enter` and `on_exit` run from last to
    /// first; all else is tried in order.
    pub logic: Vec<LogicId>,
    pub exit_rules: Vec<Rule>,
    /// Where the exits lead, for maps and for loading ahead. Play goes by `exit_rules`.
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub exit: Name,
    pub to: RoomId,
    pub when: Cond,
    pub one_way: bool,
}

/// What is seen and heard in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The room's size, at least that of the view.
    pub width: f64,
    pub height: f64,
    /// How far above the hero's feet the camera aims.
    pub headroom: f64,
    /// Stretched over the room.
    pub decor: Option<Clip>,
    pub layers: Vec<Layer>,
    pub occluders: Vec<Occluder>,
    pub signs: Vec<crate::words::Sign>,
    /// Fades in when entered.
    pub fades: bool,
    pub atmosphere: crate::Atmosphere,
    pub music: Option<SoundId>,
    pub ambience: Vec<Ambience>,
    /// For the hero's steps, in turn.
    pub footsteps: Vec<SoundId>,
    pub ground: GroundId,
    /// In the order of the ground's gates.
    pub gates: Vec<Gate>,
    pub scale: DepthScale,
    /// Entries and markers.
    pub points: Vec<(Name, Point)>,
    /// In written order.
    pub things: Vec<ThingDefId>,
}

/// A room's `[(back y, scale), (front y, scale)]`. The scale is constant beyond them.
pub type DepthScale = Option<[(f64, f64); 2]>;

/// How large, and how fast, someone is at `y`.
pub fn scale_at(scale: DepthScale, y: f64) -> f64 {
    let Some([(back, far), (front, near)]) = scale else { return 1.0 };
    let share = if front == back { f64::from(u8::from(y >= front)) } else { (y - back) / (front - back) };
    (far + (near - far) * share.clamp(0.0, 1.0)).max(0.01)
}

impl Scene {
    pub fn rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// Whether it is larger than a view of this size.
    pub fn scrolls(&self, [width, height]: [f64; 2]) -> bool {
        self.width > width || self.height > height
    }

    /// What a view of this size shows, with its middle as near to `centre` as the room's edges allow.
    pub fn view(&self, [width, height]: [f64; 2], centre: Point) -> Rect {
        let corners = Rect::new(0.0, 0.0, self.width - width, self.height - height);
        let corner = corners.nearest(Point::new(centre.x - width / 2.0, centre.y - height / 2.0));
        Rect::new(corner.x, corner.y, width, height)
    }

    /// Where the camera aims to show whatever stands at `feet`.
    pub fn aim(&self, feet: Point) -> Point {
        Point::new(feet.x, feet.y - self.headroom)
    }

    /// What a view of this size shows while it follows a hero who stands at `feet`.
    pub fn view_following(&self, size: [f64; 2], feet: Point) -> Rect {
        self.view(size, self.aim(feet))
    }

    /// An entry or a marker.
    pub fn point(&self, name: Name) -> Option<Point> {
        self.points.iter().find(|point| point.0 == name).map(|point| point.1)
    }

    /// Where a hero first appears: at the entry `default`, else on the floor near the front of a view of this size.
    pub fn default_entry(
        &self,
        names: &Names,
        [width, height]: [f64; 2],
        floor: impl FnOnce() -> Option<Floor>,
    ) -> Point {
        const USUAL: Point = Point::new(320.0, 360.0);
        names.find("default").and_then(|name| self.point(name)).unwrap_or_else(|| {
            // The usual spot serves any view that shows all of a hero who stands there, a quarter of its height tall.
            let serves = width >= USUAL.x * 1.25 && USUAL.y < height && height / 4.0 <= USUAL.y;
            let wanted = if serves { USUAL } else { Point::new(width / 2.0, height * 0.9) };
            floor().map_or(wanted, |floor| OpenFloor::narrowest(&floor, self.gates.len()).nearest(wanted))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub clip: Clip,
    /// Where its anchor is, and its own size.
    pub rect: Rect,
    pub overrides: Overrides,
    pub depth: LayerDepth,
    /// 1 moves with the room; 0 stays on the screen.
    pub parallax: f64,
    pub visible: Cond,
    /// `show` and `hide` may name it.
    pub id: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LayerDepth {
    /// Over the decor and tiles, under all that stands; sorted by this.
    Backdrop(f64),
    /// Among the things that stand, at this depth line.
    Scenery(f64),
    /// Over everything; sorted by this.
    Foreground(f64),
}

/// A part of the decor drawn again over whoever stands behind `z`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occluder {
    pub triangles: Vec<[Point; 3]>,
    pub z: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ambience {
    pub sound: SoundId,
    pub when: Cond,
    pub volume: f32,
}

/// A blocker or a brush: a part of the ground that the story switches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub id: Name,
    /// It is on while this holds; without one, once pasted.
    pub when: Option<Cond>,
}

/// A hotspot, exit, prop or actor; also the pattern of an object type. An instance has its type's fields merged in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ThingDef {
    pub id: Name,
    pub name: Option<TextId>,
    /// False for scenery and for `interactive: false`.
    pub interactive: bool,
    /// An actor's include the character's.
    pub kinds: Vec<Name>,
    pub visible: Cond,
    /// `defaultVerb`, or an exit's first verb.
    pub default_verb: Option<VerbId>,
    pub exit: Option<OnTap>,
    pub shuttle: Option<ShuttleDef>,
    pub object_type: Option<ObjectTypeId>,
    pub look: Look,
    pub placement: Placement,
    /// How the layout scales, turns and colours it.
    pub overrides: Overrides,
    /// By default the nearest floor, or beside a character.
    pub approach: Option<Point>,
    /// How the hero faces on arrival; by default towards it.
    pub face: Option<Facing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnTap {
    Walk,
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShuttleDef {
    pub label: Option<TextId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Look {
    /// A hotspot or exit: part of the backdrop.
    #[default]
    Unseen,
    Prop(PropLook),
    Character {
        character: CharacterId,
        pose: Option<Name>,
        facing: Facing,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PropLook {
    /// A plain `img` is one state with the empty name. With no art in any state it is drawn as a grey shape.
    pub states: Vec<(Name, Option<Clip>)>,
    pub initial: Name,
    /// The state is this flag's value written as text (`0` while unset), or `initial` if no state has that name.
    pub state_from: Option<Flag>,
    pub anims: Vec<(Name, Clip)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Placement {
    /// Not in the layout: neither drawn nor a target.
    #[default]
    Nowhere,
    Zone(Vec<Point>),
    /// `at` is its anchor, by default the middle of its bottom edge. A prop with a height ignores the depth scale.
    Standing {
        at: Point,
        height: Option<f64>,
        z: Option<f64>,
        flip: bool,
    },
}

impl Placement {
    /// The feet, or the middle of a zone.
    pub fn position(&self) -> Option<Point> {
        match self {
            Self::Nowhere => None,
            Self::Zone(outline) => Some(Rect::around(outline).centre()),
            Self::Standing { at, .. } => Some(*at),
        }
    }
}

/// What a room, a room type, an object type or the game does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logic {
    pub rules: Vec<Rule>,
    /// What looking at a target says. An object type's is for [`Ref::This`].
    pub looks: Vec<(Ref, BlockId)>,
    /// Conversations, in the same way.
    pub talks: Vec<(Ref, BlockId)>,
    pub hints: Vec<Hint>,
    pub on_enter: Option<BlockId>,
    pub on_exit: Option<BlockId>,
    /// A room's script hides its type's of the same id.
    pub scripts: Vec<Script>,
    pub listeners: Vec<Listener>,
    pub triggers: Vec<Trigger>,
}

impl Logic {
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        let lines = self.looks.iter().chain(&self.talks).map(|&(_, block)| block);
        (self.rules.iter().map(|rule| rule.block).chain(lines))
            .chain(self.hints.iter().map(|hint| hint.block))
            .chain(self.on_enter.into_iter().chain(self.on_exit))
            .chain(self.scripts.iter().map(|script| script.block))
            .chain(self.listeners.iter().map(|listener| listener.block))
            .chain(self.triggers.iter().flat_map(Trigger::blocks))
    }
}

impl Transform {
    /// Of a thing that stands at `at`, and is otherwise as the layout has it.
    pub fn of_thing(def: Option<&ThingDef>, at: Point) -> Self {
        Self::plain(at, [0.5, 1.0]).with(def.map_or(&[][..], |def| &def.overrides))
    }

    pub fn of_layer(layer: &Layer) -> Self {
        Self::plain(Point::new(layer.rect.x, layer.rect.y), [0.0; 2]).with(&layer.overrides)
    }
}

impl ThingDef {
    pub fn has_state(&self, state: Name) -> bool {
        matches!(&self.look, Look::Prop(look) if look.states.iter().any(|it| it.0 == state))
    }

    pub fn anim(&self, anim: Name) -> Option<&Clip> {
        let Look::Prop(look) = &self.look else { return None };
        look.anims.iter().find(|(name, _)| *name == anim).map(|(_, clip)| clip)
    }

    pub fn character(&self) -> Option<CharacterId> {
        if let Look::Character { character, .. } = self.look { Some(character) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The author's, or one made up that says where it is written.
    pub id: Name,
    pub verbs: Vec<VerbId>,
    pub a: Vec<Ref>,
    /// Empty: it matches only actions without a `b`.
    pub b: Vec<Ref>,
    pub when: Cond,
    pub approach: bool,
    pub block: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub until: Cond,
    /// Has the hint voice say the next line.
    pub block: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub id: Name,
    pub when: Cond,
    pub loops: bool,
    pub block: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub event: Name,
    pub matches: Vec<(String, Field)>,
    /// Begins by testing `if` and `once`.
    pub block: BlockId,
}
