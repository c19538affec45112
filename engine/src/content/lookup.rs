//! Finds a table's entry by the author's id.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{
    CharacterId, Flag, HeroId, ItemId, Look, Name, Point, RoomId, Story, ThingDefId, TravelFlag, VerbId,
};

use super::Content;
use crate::rules::Thing;

pub(crate) struct Lookup {
    pub rooms: FxHashMap<Name, RoomId>,
    pub items: FxHashMap<Name, ItemId>,
    pub characters: FxHashMap<Name, CharacterId>,
    /// The flags that the bundle names.
    pub flags: FxHashSet<Name>,
    /// How many names the bundle has; later ones were typed in or came from a host.
    pub packed_names: usize,
    /// Those with an animation in which a frame sounds.
    sounding_characters: FxHashSet<CharacterId>,
    sounding_props: FxHashSet<ThingDefId>,
    /// Whether any character turns or fidgets.
    pub has_habits: bool,
}

impl Lookup {
    pub fn of(story: &Story) -> Self {
        let characters = (0..story.characters.len()).map(CharacterId::new);
        let sounds = |&def: &ThingDefId| matches!(&story[def].look, Look::Prop(look) if look.has_frame_sounds());
        Self {
            rooms: story.rooms.iter().enumerate().map(|(at, room)| (room.id, RoomId::new(at))).collect(),
            items: story.items.iter().enumerate().map(|(at, item)| (item.id, ItemId::new(at))).collect(),
            characters: story.characters.iter().enumerate().map(|(at, who)| (who.id, CharacterId::new(at))).collect(),
            flags: story.flags.iter().copied().collect(),
            packed_names: story.names.count(),
            sounding_characters: characters.filter(|&who| story[who].has_frame_sounds()).collect(),
            sounding_props: (0..story.things.len()).map(ThingDefId::new).filter(sounds).collect(),
            has_habits: story.characters.iter().any(|who| !who.habits.is_empty()),
        }
    }

    pub fn has_frame_sounds(&self) -> bool {
        !self.sounding_characters.is_empty() || !self.sounding_props.is_empty()
    }

    pub fn may_sound(&self, thing: Thing) -> bool {
        match thing.character {
            Some(who) => self.sounding_characters.contains(&who),
            None => thing.def.is_some_and(|def| self.sounding_props.contains(&def)),
        }
    }
}

impl Content {
    pub fn find_room(&self, id: &str) -> Option<RoomId> {
        self.lookup.rooms.get(&self.story.names.find(id)?).copied()
    }

    pub fn find_item(&self, id: &str) -> Option<ItemId> {
        self.item(self.story.names.find(id)?)
    }

    pub fn item(&self, id: Name) -> Option<ItemId> {
        self.lookup.items.get(&id).copied()
    }

    pub fn find_character(&self, id: &str) -> Option<CharacterId> {
        self.character(self.story.names.find(id)?)
    }

    pub fn character(&self, id: Name) -> Option<CharacterId> {
        self.lookup.characters.get(&id).copied()
    }

    pub fn find_verb(&self, id: &str) -> Option<VerbId> {
        let name = self.story.names.find(id)?;
        self.story.verbs.iter().position(|verb| verb.id == name).map(VerbId::new)
    }

    pub fn find_hero(&self, id: &str) -> Option<HeroId> {
        self.story.hero_playing(self.find_character(id)?)
    }

    /// The flag that an author means by `name`; none if nothing can have set it.
    pub fn find_flag(&self, name: &str) -> Option<Flag> {
        let find = |word| self.story.names.find(word);
        let variable = |(room, var)| {
            let (room, var) = (self.find_room(room)?, find(var)?);
            self.story[room].vars.iter().any(|declared| declared.0 == var).then_some(Flag::Of(room, var))
        };
        match name.split_once('.') {
            Some(("travel", "world")) => Some(Flag::Travel(TravelFlag::World)),
            Some(("travel", "trip")) => Some(Flag::Travel(TravelFlag::Trip)),
            Some(("travel", "left")) => Some(Flag::Travel(TravelFlag::Left)),
            Some(("travel", "open")) => Some(Flag::Travel(TravelFlag::Open)),
            Some(("here", var)) => find(var).map(Flag::Here),
            parts => parts.and_then(variable).or_else(|| {
                find(name).map(if self.story.travel.is_scoped(name) { Flag::Scoped } else { Flag::Global })
            }),
        }
    }

    /// An entry or marker of a room.
    pub fn marker(&self, room: RoomId, name: Name) -> Option<Point> {
        self.story.scene(room).point(name)
    }

    pub fn default_entry(&self, room: RoomId) -> Point {
        let scene = self.story.scene(room);
        // A ground that cannot be read is reported at the first walk.
        let floor = || Some(self.ground(scene.ground).ok()?.floor.clone());
        scene.default_entry(&self.story.names, self.story.presentation.size, floor)
    }
}
