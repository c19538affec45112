//! Everything that content can name.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayfare_engine::Point;
use wayfare_format::*;

use super::Site;

pub(crate) type Known<T> = FxHashMap<Name, T>;

/// The states, animations and characters that a thing declares.
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub states: Vec<Name>,
    pub anims: Vec<Name>,
    /// Who it may look like.
    pub characters: Vec<CharacterId>,
}

impl Declared {
    /// Adds to `this` all that `other` declares.
    pub fn widen(this: &mut Rc<Self>, other: &Self) {
        fn add<T: Copy + PartialEq>(own: &mut Vec<T>, more: &[T]) {
            let new: Vec<T> = more.iter().copied().filter(|entry| !own.contains(entry)).collect();
            own.extend(new);
        }
        if !(other.states.is_empty() && other.anims.is_empty() && other.characters.is_empty()) {
            let this = Rc::make_mut(this);
            add(&mut this.states, &other.states);
            add(&mut this.anims, &other.anims);
            add(&mut this.characters, &other.characters);
        }
    }
}

/// What a room or a room type declares. A location's includes the ids that it removed from its type.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub things: Known<Rc<Declared>>,
    pub points: Known<Point>,
    pub first_entry: Option<Point>,
    pub layers: Known<()>,
    pub vars: Known<()>,
    pub scripts: Known<()>,
    pub brushes: Known<()>,
    pub triggers: Known<()>,
}

#[derive(Default)]
pub(crate) struct Symbols {
    pub rooms: Known<RoomId>,
    /// By [`RoomId`].
    pub contents: Vec<Rc<Contents>>,
    /// What any room has.
    pub anywhere: Rc<Contents>,
    pub items: Known<ItemId>,
    /// By [`ItemId`].
    pub stacks: Vec<u32>,
    pub verbs: Known<VerbId>,
    pub characters: Known<CharacterId>,
    pub heroes: Known<HeroId>,
    pub first_hero: Name,
    pub places: Known<PlaceId>,
    pub endings: Known<EndingId>,
    pub routines: Known<RoutineId>,
    /// Yarn nodes, by title.
    pub nodes: Known<RoutineId>,
    pub object_types: Known<ObjectTypeId>,
    /// By [`ObjectTypeId`].
    pub instances: Vec<Rc<Declared>>,
    /// Without any `here.`.
    pub loose: Known<Rc<Declared>>,
    pub game_scripts: Known<()>,
    pub topics: Known<()>,
    /// Each destination's world.
    pub destinations: Known<Name>,
    pub worlds: Known<Name>,
    /// For a typed command: the room that it begins in, and the loose objects that the running game has.
    pub typed_at: Option<(RoomId, Known<()>)>,
}

impl Symbols {
    pub fn game_site(&self) -> Site {
        let contents = self.anywhere.clone();
        Site { owner: None, scope: Scope::Game, contents, this: None, own_topics: Rc::default(), in_mod: false }
    }

    pub fn add_room(&mut self, contents: Rc<Contents>) {
        let anywhere = Rc::make_mut(&mut self.anywhere);
        for (&id, thing) in &contents.things {
            anywhere.things.entry(id).and_modify(|all| Declared::widen(all, thing)).or_insert_with(|| thing.clone());
        }
        anywhere.points.extend(&contents.points);
        anywhere.layers.extend(&contents.layers);
        anywhere.vars.extend(&contents.vars);
        anywhere.scripts.extend(&contents.scripts);
        anywhere.brushes.extend(&contents.brushes);
        anywhere.triggers.extend(&contents.triggers);
        self.contents.push(contents);
    }

    /// Whether it is an item, a loose object or a hero.
    pub fn can_be_anywhere(&self, id: Name) -> bool {
        self.items.contains_key(&id) || self.loose.contains_key(&id) || self.heroes.contains_key(&id)
    }

    pub fn add_destination(&mut self, id: Name, world: Name) {
        self.destinations.insert(id, world);
        self.worlds.insert(world, world);
    }

    /// What `self` may be in a routine.
    pub fn any_instance(&self) -> Rc<Declared> {
        let mut any = Rc::default();
        for instance in &self.instances {
            Declared::widen(&mut any, instance);
        }
        any
    }
}

/// Each of `ids` by its position.
pub(crate) fn numbered<T>(ids: impl IntoIterator<Item = Name>, id: fn(usize) -> T) -> Known<T> {
    ids.into_iter().enumerate().map(|(index, name)| (name, id(index))).collect()
}

pub(crate) fn set(names: impl IntoIterator<Item = Name>) -> Known<()> {
    names.into_iter().map(|name| (name, ())).collect()
}
