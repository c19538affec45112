//! What things are, and which of them a reference can mean.

use wayfare_format::{BlockId, CharacterId, HeroId, Logic, Name, Placement, Ref, RoomId, Story, ThingDef, ThingDefId};

use super::Context;

/// A thing's identity, by the author's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ThingId {
    /// The room that declares it, or that a `here.` object belongs to.
    pub room: Option<RoomId>,
    pub name: Name,
}

impl ThingId {
    pub fn of(room: RoomId, name: Name) -> Self {
        Self { room: Some(room), name }
    }

    /// A hero, or a loose object with a game-wide id.
    pub fn anywhere(name: Name) -> Self {
        Self { room: None, name }
    }

    pub fn of_hero(story: &Story, hero: HeroId) -> Self {
        Self::anywhere(story[story[hero].character].id)
    }

    /// The id that playscripts and hosts know it by.
    pub fn spell(self, story: &Story) -> String {
        match self.room.filter(|&room| story.things_of(room).all(|def| def.id != self.name)) {
            Some(room) => format!("{}.{}", &story[story[room].id], &story[self.name]),
            None => story[self.name].to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A room's own.
    Declared,
    /// A spawned object or a placed shuttle.
    Loose,
    Hero(HeroId),
}

/// Every entity of the engine's is one: a hero, an actor, a prop, a hotspot, an exit, a shuttle or a loose object.
/// [`Game::id_of`](crate::Game::id_of) gives its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    #[doc(hidden)]
    pub id: ThingId,
    /// None for a hero and for a placed shuttle.
    #[doc(hidden)]
    pub def: Option<ThingDefId>,
    #[doc(hidden)]
    pub character: Option<CharacterId>,
    #[doc(hidden)]
    pub sort: Sort,
}

#[doc(hidden)]
impl Thing {
    pub fn hero(story: &Story, hero: HeroId) -> Self {
        let character = Some(story[hero].character);
        Self { id: ThingId::of_hero(story, hero), def: None, character, sort: Sort::Hero(hero) }
    }

    pub fn declared(story: &Story, room: RoomId, def: ThingDefId) -> Self {
        let id = ThingId::of(room, story[def].id);
        Self { id, def: Some(def), character: story[def].character(), sort: Sort::Declared }
    }

    pub fn loose(story: &Story, id: ThingId, def: Option<ThingDefId>) -> Self {
        Self { id, def, character: def.and_then(|def| story[def].character()), sort: Sort::Loose }
    }

    /// The hero or the room's own thing that has this id. These exist whatever the story does.
    pub fn fixed(story: &Story, id: ThingId) -> Option<Self> {
        match id.room {
            Some(room) => {
                let def = story.scene(room).things.iter().find(|&&def| story[def].id == id.name)?;
                Some(Self::declared(story, room, *def))
            }
            None => (0..story.heroes.len()).map(|hero| Self::hero(story, HeroId::new(hero))).find(|it| it.id == id),
        }
    }

    pub fn definition(self, story: &Story) -> Option<&ThingDef> {
        self.def.map(|def| &story[def])
    }

    /// The logic of its object type.
    pub fn logic(self, story: &Story) -> Option<&Logic> {
        Some(&story[story[self.definition(story)?.object_type?].logic])
    }

    /// Whether it stands somewhere, and so is no zone of the backdrop.
    pub fn has_figure(self, story: &Story) -> bool {
        self.sort == Sort::Loose
            || self.definition(story).is_none_or(|def| matches!(def.placement, Placement::Standing { .. }))
    }

    pub fn has_state(self, story: &Story, state: Name) -> bool {
        self.definition(story).is_some_and(|def| def.has_state(state))
    }

    pub fn is_shuttle(self, story: &Story) -> bool {
        self.definition(story).map_or(self.sort == Sort::Loose, |def| def.shuttle.is_some())
    }

    /// Its conversation in `room`.
    pub fn conversation(self, story: &Story, room: RoomId) -> Option<(BlockId, Context)> {
        super::kept_for(story, room, super::Object::Thing(self), |logic| &logic.talks)
    }
}

/// The actors that `room` has of a character, in written order.
pub fn actors_of(story: &Story, who: CharacterId, room: RoomId) -> impl Iterator<Item = ThingId> {
    let actors = story.things_of(room).filter(move |def| def.character() == Some(who));
    actors.map(move |def| ThingId::of(room, def.id))
}

/// The ids that a reference may mean, in the order that they are tried. `character` finds one by their id.
pub fn candidates(
    story: &Story,
    reference: Ref,
    context: Context,
    (hero, current): (HeroId, RoomId),
    character: impl FnOnce(Name) -> Option<CharacterId>,
) -> impl Iterator<Item = ThingId> {
    let room = context.location(current);
    let (first, bare) = match reference {
        Ref::Hero => (Some(ThingId::of_hero(story, hero)), None),
        Ref::This => (context.this, None),
        Ref::Here(name) => (Some(ThingId::of(room, name)), None),
        Ref::In(room, name) => (Some(ThingId::of(room, name)), None),
        Ref::Named(name) => (Some(ThingId::of(room, name)), Some(name)),
    };
    let actor = std::iter::once_with(move || {
        let who = character(bare?)?;
        actors_of(story, who, room).next().or_else(|| actors_of(story, who, current).next())
    });
    first.into_iter().chain(bare.map(ThingId::anywhere)).chain(actor.flatten())
}

/// The id that a `spawn` gives; none if a hero or a room's own thing has it.
pub fn loose_id(story: &Story, id: Ref, context: Context, current: RoomId) -> Option<ThingId> {
    let id = match id {
        Ref::Named(name) => ThingId::anywhere(name),
        Ref::Here(name) => ThingId::of(context.location(current), name),
        Ref::In(room, name) => ThingId::of(room, name),
        Ref::This => context.this?,
        Ref::Hero => return None,
    };
    Thing::fixed(story, id).is_none().then_some(id)
}

/// The layer of a room's scene that a reference names.
pub fn layer_id(story: &Story, layer: Ref, context: Context, current: RoomId) -> Option<ThingId> {
    let (room, name) = match layer {
        Ref::Named(name) | Ref::Here(name) => (context.location(current), name),
        Ref::In(room, name) => (room, name),
        Ref::Hero | Ref::This => return None,
    };
    story.scene(room).layers.iter().any(|layer| layer.id == name).then_some(ThingId::of(room, name))
}
