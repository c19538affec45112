//! The story: all of a game's rules and texts, read whole when a bundle opens.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::expr::*;
use crate::geometry::Point;
use crate::habits::Habits;
use crate::ids::*;
use crate::journal::{AchievementDef, NoteDef};
use crate::media::Clip;
use crate::ops::*;
use crate::panel::Panels;
use crate::presentation::Presentation;
use crate::refs::*;
use crate::room::*;
use crate::skeletons::Skeletons;
use crate::travel::{DestinationDef, Travel};
use crate::trigger::{Trigger, Zones};

/// A running game may append to the tables (a command typed in a playscript, a host's destination); nothing moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub id: String,
    pub presentation: Presentation,
    pub words: crate::words::Words,
    pub names: Names,
    /// In story order.
    pub texts: Vec<Text>,
    pub blocks: Vec<Block>,
    pub skeletons: Skeletons,
    /// Every game-wide or scoped flag that the content names. A save's other flags are dropped.
    pub flags: Vec<Name>,
    pub routines: Vec<(Name, BlockId)>,
    /// The expressions that texts show. A text names one by its source.
    pub shown: Vec<Expr>,

    pub rooms: Vec<Room>,
    pub scenes: Vec<Scene>,
    pub things: Vec<ThingDef>,
    pub logics: Vec<Logic>,
    /// `rules.on`, `scripts` and `events`.
    pub logic: Logic,
    pub object_types: Vec<ObjectType>,

    /// Every hero has an entry.
    pub characters: Vec<Character>,
    /// At least one. The first is active at the start.
    pub heroes: Vec<Hero>,
    pub shared_bag: bool,
    pub items: Vec<Item>,
    pub hint_item: Option<ItemId>,
    pub verbs: Vec<Verb>,
    pub kinds: Vec<KindReply>,
    /// The `use2` fallback.
    pub use_with_fallback: BlockId,
    /// The `talk` fallback, for when no hint is left.
    pub no_hint: BlockId,
    pub sentences: Sentences,
    pub panels: Panels,

    pub start: Start,
    pub intro: Option<BlockId>,
    pub checkpoints: Vec<(Name, Start)>,
    pub map: Option<Map>,
    pub objectives: Vec<Objective>,
    pub endings: Vec<Ending>,
    pub notes: Vec<NoteDef>,
    pub achievements: Vec<AchievementDef>,
    /// The flags that a retry does not roll back. None is scoped.
    pub keep_on_retry: Vec<Flag>,
    /// Whether any block has a `back`. Only then does it matter where the heroes came from.
    pub has_back: bool,
    pub invariants: Vec<Cond>,
    pub travel: Travel,
    pub save_version: u32,
    pub migrations: Vec<Migration>,
}

/// A text is known to translators by its wording and its context.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text {
    pub source: String,
    pub context: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub room: RoomId,
    /// Fills the first hero's bag and sets flags, places and props, before the room is entered. It takes no time. A
    /// checkpoint's also sets the start's flags and places, and its bag if it has none of its own.
    pub setup: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectType {
    /// What a spawned instance is. Its id is the type's; a `Standing` placement gives the height.
    pub thing: ThingDefId,
    pub tags: Vec<Name>,
    pub logic: LogicId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: Name,
    pub name: TextId,
    pub color: [u8; 3],
    pub height: f64,
    /// Room units a second, above 0.
    pub speed: f64,
    pub kinds: Vec<Name>,
    pub portrait: Option<ArtId>,
    /// Where a character who moves between rooms begins.
    pub room: Option<RoomId>,
    pub offscreen: bool,
    /// Has [`Ref::This`] reply.
    pub refuse: Option<BlockId>,
    /// The variants, then the plain sprites under `Always`. A pose comes from the first that holds and has it.
    pub costumes: Vec<(Cond, Vec<Pose>)>,
    pub habits: Habits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub id: Name,
    /// Mirrored where there is no `left`. A pose drawn only for other facings has one of those here.
    pub right: Clip,
    pub left: Option<Clip>,
    pub front: Option<Clip>,
    pub back: Option<Clip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub character: CharacterId,
    /// The first hero's is [`Start::room`].
    pub room: RoomId,
    /// The first hero's `start.inventory` is in [`Start::setup`].
    pub bag: Vec<(ItemId, u32)>,
    /// When the player may switch to them.
    pub when: Cond,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: Name,
    pub name: TextId,
    pub icon: Option<ArtId>,
    pub look: Option<BlockId>,
    pub kinds: Vec<Name>,
    /// At least 1.
    pub stack: u32,
}

/// The ids `look`, `talk`, `use` and `give` have their built-in meanings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verb {
    pub id: Name,
    pub label: TextId,
    /// `use` and `give` always have one.
    pub join: Option<TextId>,
    pub key: Option<String>,
    pub color: Option<[u8; 3]>,
    /// Replies with the next fallback line.
    pub fallback: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KindReply {
    pub verbs: Vec<VerbId>,
    pub about: About,
    /// Empty: any `a`.
    pub items: Vec<ItemId>,
    pub block: BlockId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum About {
    Targets(Vec<Ref>),
    Kinds(Vec<Name>),
}

/// Patterns of the sentence line, so that a language can order the words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentences {
    /// `Walk to {a}`
    pub walk: TextId,
    /// `{verb} {a}`
    pub single: TextId,
    /// `{verb} {a} {join} {b}`
    pub double: TextId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub regions: Vec<Region>,
    /// An index into `regions`.
    pub start: u32,
    pub places: Vec<Place>,
    pub when: Cond,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub id: Name,
    pub name: TextId,
    pub image: Option<ArtId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub id: Name,
    pub name: TextId,
    pub room: RoomId,
    pub region: u32,
    /// In percent of the region's picture.
    pub pos: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub id: Name,
    pub title: TextId,
    pub done: Cond,
    /// Until it is done, the journal shows it only while this holds.
    pub visible: Cond,
    pub optional: bool,
    /// An index into the objectives.
    pub parent: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub id: Name,
    pub title: Option<TextId>,
    pub is_loss: bool,
}

/// One step, from save version `from` to the next. Renames are `(old, new)`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Migration {
    pub from: u32,
    /// A room variable is `room.name`.
    pub rename_flag: Vec<(String, String)>,
    pub rename_item: Vec<(String, String)>,
    pub rename_room: Vec<(String, String)>,
    /// `id` in every room, or `room.id`.
    pub rename_prop: Vec<(String, String)>,
    pub rename_destination: Vec<(String, String)>,
    pub rename_id: Vec<(String, String)>,
    /// The keys of blocks and tallies that were reworded, for saves that hold no skeletons.
    pub reworded: Vec<(String, String)>,
    pub drop_flag: Vec<String>,
    pub drop_item: Vec<String>,
    /// Effects, and the jumps of `if`s. It runs after the renames of all steps.
    pub commands: Option<BlockId>,
}

macro_rules! tables {
    ($($id:ty => $table:ident: $entry:ty),* $(,)?) => {$(
        impl Index<$id> for Story {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.index()]
            }
        }
    )*};
}

tables! {
    TextId => texts: Text,
    BlockId => blocks: Block,
    RoomId => rooms: Room,
    SceneId => scenes: Scene,
    ThingDefId => things: ThingDef,
    LogicId => logics: Logic,
    ObjectTypeId => object_types: ObjectType,
    CharacterId => characters: Character,
    HeroId => heroes: Hero,
    ItemId => items: Item,
    VerbId => verbs: Verb,
    EndingId => endings: Ending,
}

impl Index<Name> for Story {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.names[name]
    }
}

impl Story {
    /// Each node's title and routine.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, RoutineId, BlockId)> {
        let routines = self.routines.iter().enumerate();
        routines.filter_map(|(at, &(id, block))| {
            Some((self[id].strip_prefix(crate::ops::NODE_ROUTINE)?, RoutineId::new(at), block))
        })
    }

    /// A room's triggers, in written order. They are all in the last of its logics.
    #[inline]
    pub fn triggers(&self, room: RoomId) -> &[Trigger] {
        let all = self[room].logic.last().map_or(&[][..], |&logic| &self[logic].triggers);
        &all[..all.len().min(Zones::MOST)]
    }

    #[inline]
    pub fn scene(&self, room: RoomId) -> &Scene {
        &self[self[room].scene]
    }

    /// What `room` declares, in written order.
    pub fn things_of(&self, room: RoomId) -> impl Iterator<Item = &ThingDef> {
        self.scene(room).things.iter().map(|&def| &self[def])
    }

    /// The room's own logic, then its type's.
    pub fn logics_of(&self, room: RoomId) -> impl DoubleEndedIterator<Item = &Logic> {
        self[room].logic.iter().map(|&logic| &self[logic])
    }

    /// The blocks that belong to no room and no object type.
    pub fn game_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.logic
            .blocks()
            .chain(self.panels.blocks())
            .chain(self.intro)
            .chain(self.routines.iter().map(|&(_, block)| block))
    }

    /// What a hero starts with.
    pub fn outfit(&self, hero: HeroId) -> impl Iterator<Item = (ItemId, u32)> {
        let setup = self[self.start.setup].ops.iter().filter(move |_| hero.index() == 0);
        let gained = setup
            .filter_map(|op| if let Op::Effect(Effect::Gain(item, count)) = *op { Some((item, count)) } else { None });
        self[hero].bag.iter().copied().chain(gained)
    }

    pub fn hero_playing(&self, character: CharacterId) -> Option<HeroId> {
        self.heroes.iter().position(|hero| hero.character == character).map(HeroId::new)
    }

    pub fn destination(&self, id: Name) -> Option<&DestinationDef> {
        self.travel.destinations.iter().find(|destination| destination.id == id)
    }

    /// Every instruction of every block.
    pub fn ops(&self) -> impl Iterator<Item = &Op> + Clone {
        self.blocks.iter().flat_map(|block| &block.ops)
    }

    /// The room that an instruction puts a hero in, other than by a trip.
    pub fn leads_to(&self, op: &Op) -> Option<RoomId> {
        match op.writes()? {
            Write::Room(room) => Some(room),
            Write::Whereabouts(character, room) => self.hero_playing(character).map(|_| room),
            _ => None,
        }
    }

    /// Each value that the content gives a flag outright, with the flag's [`Flag::family`].
    pub fn given_values(&self) -> Vec<(Flag, Value)> {
        let declared = self.rooms.iter().flat_map(|room| &room.vars).map(|&(name, value)| (Flag::Here(name), value));
        let set = self
            .ops()
            .filter_map(|op| if let Write::Flag(flag, value) = op.writes()? { Some((flag, value)) } else { None });
        declared.chain(set).map(|(flag, value)| (flag.family(), value)).collect()
    }

    /// A flag as content names it.
    pub fn spell_flag(&self, flag: Flag) -> String {
        match flag {
            Flag::Global(name) | Flag::Scoped(name) => self[name].into(),
            Flag::Here(name) => format!("here.{}", &self[name]),
            Flag::Of(room, name) => format!("{}.{}", &self[self[room].id], &self[name]),
            Flag::Travel(which) => format!("travel.{which:?}").to_lowercase(),
        }
    }

    /// A value as a text shows it.
    pub fn spell_value(&self, value: Value) -> String {
        match value {
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::MADE_TEXT => String::new(),
            Value::Text(text) => self[text].into(),
            Value::Fraction(bits) => {
                let decimals = format!("{:.6}", f64::from_bits(bits));
                Some(decimals.trim_end_matches('0').trim_end_matches('.'))
                    .filter(|&it| it != "-0")
                    .unwrap_or("0")
                    .into()
            }
        }
    }

    pub fn places(&self) -> &[Place] {
        self.map.as_ref().map_or(&[], |map| &map.places)
    }
}
