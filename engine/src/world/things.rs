//! Finds things by the author's ids, and says what they are.

use hecs::{Entity, Without};

use super::{InWorld, Parked, Shuttle, Stance, Thing, ThingId};
use crate::game::Game;
use crate::story::{Context, Fact};
use wayfare_format::{CharacterId, Logic, Look, Name, Placement, Ref, RoomId, Spot, TextId, ThingDef, ThingDefId};
use wayfare_format::{Point, Rect};

impl Thing {
    pub(crate) fn from_def(id: ThingId, def: ThingDefId, pattern: &ThingDef) -> Self {
        Self { id, def: Some(def), character: pattern.character() }
    }
}

impl Game {
    /// A copy of one of the engine's own components. A host that despawned the entity gets the default.
    pub(crate) fn component<T: hecs::Component + Copy>(&self, entity: Entity) -> Option<T> {
        self.world.get::<&T>(entity).ok().map(|component| *component)
    }

    pub(crate) fn stance(&self, entity: Entity) -> Stance {
        self.component(entity).unwrap_or(Stance::at(self.story.start.room, Point::default()))
    }

    pub(crate) fn world_of(&self, entity: Entity) -> Name {
        self.component::<InWorld>(entity).map_or(Name::default(), |within| within.0)
    }

    pub(crate) fn hero_entity(&self) -> Entity {
        self.heroes[self.state.active.index()]
    }

    pub(crate) fn hero_id(&self) -> ThingId {
        ThingId::anywhere(self.story[self.story[self.state.active].character].id)
    }

    fn site_of_hero(&self) -> (RoomId, Name) {
        (self.stance(self.hero_entity()).room, self.world_of(self.hero_entity()))
    }

    /// To be called whenever the active hero, their room or their world has changed.
    pub(crate) fn follow_hero(&mut self) {
        self.live = self.site_of_hero();
    }

    /// The current room.
    pub(crate) fn here(&self) -> RoomId {
        self.live.0
    }

    pub(crate) fn live_world(&self) -> Name {
        self.live.1
    }

    pub(crate) fn is_following_hero(&self) -> bool {
        self.live == self.site_of_hero()
    }

    pub(crate) fn location(&self, context: Context) -> RoomId {
        context.room.unwrap_or_else(|| self.here())
    }

    pub(crate) fn declared(&self, id: ThingId) -> Option<ThingDefId> {
        self.story.scene(id.room?).things.iter().copied().find(|&def| self.story[def].id == id.name)
    }

    /// The thing, whether it is an entity now or only declared by another room.
    pub(crate) fn thing(&self, id: ThingId) -> Option<Thing> {
        match self.entities.get(&id) {
            Some(&entity) => self.component(entity),
            None => self.declared(id).map(|def| Thing::from_def(id, def, &self.story[def])),
        }
    }

    /// What a reference means now, if anything.
    pub(crate) fn resolve(&self, reference: Ref, context: Context) -> Option<ThingId> {
        let existing = |id| self.thing(id).map(|_| id);
        match reference {
            Ref::Hero => Some(self.hero_id()),
            Ref::This => existing(context.this?),
            Ref::Here(name) => existing(ThingId::of(self.location(context), name)),
            Ref::In(room, name) => existing(ThingId::of(room, name)),
            Ref::Named(name) => {
                let room = self.location(context);
                existing(ThingId::of(room, name)).or_else(|| existing(ThingId::anywhere(name))).or_else(|| {
                    let character = *self.lookup.characters.get(&name)?;
                    self.actor_of(character, room).or_else(|| self.actor_of(character, self.here()))
                })
            }
        }
    }

    pub(crate) fn actor_of(&self, who: CharacterId, room: RoomId) -> Option<ThingId> {
        self.actors_of(who, room).next()
    }

    fn actors_of(&self, who: CharacterId, room: RoomId) -> impl Iterator<Item = ThingId> {
        let actors = self.story.things_of(room).filter(move |def| def.character() == Some(who));
        actors.map(move |def| ThingId::of(room, def.id))
    }

    /// Who acts on a reference. Of several actors of the character that it names, that is the one who shows.
    pub(crate) fn performer(&self, reference: Ref, context: Context) -> Option<ThingId> {
        let found = self.resolve(reference, context)?;
        let shown = match reference {
            Ref::Named(name) if name != found.name => self.shown_actor(name),
            _ => None,
        };
        shown.or(Some(found))
    }

    pub(crate) fn shown_actor(&self, character: Name) -> Option<ThingId> {
        self.actors_of(*self.lookup.characters.get(&character)?, self.here()).find(|&id| self.shows(id))
    }

    pub(crate) fn shows(&self, id: ThingId) -> bool {
        self.entities.get(&id).is_some_and(|&entity| self.is_present(entity))
    }

    pub(crate) fn has_state(&self, id: ThingId, state: Name) -> bool {
        self.thing(id).and_then(|thing| thing.def).is_some_and(|def| self.story[def].has_state(state))
    }

    pub(crate) fn def_of(&self, thing: &Thing) -> Option<&ThingDef> {
        thing.def.map(|def| &self.story[def])
    }

    pub(crate) fn type_logic(&self, thing: &Thing) -> Option<&Logic> {
        Some(&self.story[self.story[self.def_of(thing)?.object_type?].logic])
    }

    pub(crate) fn shuttle_of(&self, id: ThingId) -> Option<Shuttle> {
        self.component(*self.entities.get(&id)?)
    }

    pub(crate) fn name_of(&self, id: ThingId) -> Option<TextId> {
        let thing = self.thing(id)?;
        let shuttle = || self.shuttle_of(id).map(|shuttle| shuttle.label.unwrap_or(self.story.travel.shuttle_name));
        self.def_of(&thing).and_then(|def| def.name).or(thing.character.map(|it| self.story[it].name)).or_else(shuttle)
    }

    /// The id that playscripts and hosts know a thing by.
    pub(crate) fn spell_id(&self, id: ThingId) -> String {
        crate::probe::spell_id(&self.story, id)
    }

    /// The entity that `id`, `here.id` or `room.id` names.
    pub(crate) fn find_thing(&self, id: &str) -> Option<ThingId> {
        let (room, name) = match id.split_once('.') {
            Some(("here", name)) => (self.here(), name),
            Some((room, name)) => (self.find_room(room)?, name),
            None if id == "hero" => return Some(self.hero_id()),
            None => (self.here(), id),
        };
        let name = self.story.names.find(name)?;
        let anywhere = (!id.contains('.')).then_some(ThingId::anywhere(name));
        [Some(ThingId::of(room, name)), anywhere].into_iter().flatten().find(|id| self.entities.contains_key(id))
    }

    /// Whether an entity is in the room on screen, and shows.
    pub(crate) fn is_present(&self, entity: Entity) -> bool {
        let Ok(found) = self.world.entity(entity) else { return false };
        let (Some(thing), Some(stance), false) = (found.get::<&Thing>(), found.get::<&Stance>(), found.has::<Parked>())
        else {
            return false;
        };
        let (room, is_hero) = (self.here(), found.has::<super::Hero>());
        let elsewhere =
            |within: hecs::Ref<InWorld>| within.0 != self.live_world() && (is_hero || self.story.travel.park);
        let def = self.def_of(&thing);
        let is_declared = !found.has::<InWorld>();
        let away = |character| is_declared && self.whereabouts(character).is_some_and(|known| known != room);
        stance.room == room
            && !found.get::<&InWorld>().is_some_and(elsewhere)
            && !(self.story[room].close_up && (is_hero || found.has::<super::Follower>()))
            && !(is_declared && def.is_some_and(|def| def.placement == Placement::Nowhere))
            && !thing.character.is_some_and(|character| away(character) || self.story[character].offscreen)
            && match self.state.facts.get(Fact::Shown(thing.id)) {
                Some(shown) => shown.is_true(),
                None => def.is_none_or(|def| self.test(&def.visible, Context::instance(room, thing.id))),
            }
    }

    /// Whether the player can act on it.
    pub(crate) fn is_target(&self, entity: Entity) -> bool {
        let interactive = |thing: Thing| self.def_of(&thing).is_none_or(|def| def.interactive);
        entity != self.hero_entity() && self.component(entity).is_some_and(interactive) && self.is_present(entity)
    }

    /// The live entities of the current room, in no particular order.
    pub(crate) fn in_room(&self) -> Vec<(Entity, Thing)> {
        let room = self.here();
        let mut live = self.world.query::<Without<(Entity, &Thing, &Stance), &Parked>>();
        live.iter().filter(|found| found.2.room == room).map(|(entity, thing, _)| (entity, *thing)).collect()
    }

    pub(crate) fn present_targets(&self) -> Vec<(Entity, Thing)> {
        let mut found = self.in_room();
        found.retain(|&(entity, _)| self.is_target(entity));
        found
    }

    pub(crate) fn marker(&self, room: RoomId, name: Name) -> Option<Point> {
        self.story.scene(room).points.iter().find(|point| point.0 == name).map(|point| point.1)
    }

    /// The thing that a spot means, unless it means a plain point.
    pub(crate) fn thing_at(&self, spot: Spot, context: Context) -> Option<ThingId> {
        match spot {
            Spot::Point(_) => None,
            Spot::Marker(name) if self.marker(self.location(context), name).is_some() => None,
            Spot::Marker(name) => self.performer(Ref::Named(name), context),
            Spot::Thing(thing) => self.performer(thing, context),
        }
    }

    /// Where a spot is: for a thing, its feet or the middle of its zone.
    pub(crate) fn point_of(&self, spot: Spot, context: Context) -> Option<Point> {
        match (self.thing_at(spot, context), spot) {
            (Some(id), _) => self.stance_of(id).map(|stance| stance.at),
            (_, Spot::Point(point)) => Some(point),
            (_, Spot::Marker(name) | Spot::Thing(Ref::Named(name) | Ref::Here(name))) => {
                self.marker(self.location(context), name).or_else(|| self.marker(self.here(), name))
            }
            (_, Spot::Thing(_)) => None,
        }
    }

    /// How a declared thing stands until the story moves it.
    pub(crate) fn laid_out(room: RoomId, def: &ThingDef) -> Stance {
        let (at, flip) = match def.placement {
            Placement::Nowhere => (Point::default(), false),
            Placement::Zone(ref outline) => (Rect::around(outline).centre(), false),
            Placement::Standing { at, flip, .. } => (at, flip),
        };
        let mut stance = Stance::at(room, at);
        if let Look::Character { pose, facing, .. } = def.look {
            stance.pose = pose;
            stance.turn(facing);
        }
        if flip {
            stance.turn(wayfare_format::Facing::Left);
        }
        stance
    }

    pub(crate) fn stance_of(&self, id: ThingId) -> Option<Stance> {
        if let Some(&entity) = self.entities.get(&id) {
            return self.component(entity);
        }
        let def = &self.story[self.declared(id)?];
        self.state.remembered.get(&id).copied().or(Some(Self::laid_out(id.room?, def)))
    }

    /// Changes how a thing stands, in whichever room it is.
    pub(crate) fn change_stance(&mut self, id: ThingId, change: impl FnOnce(&mut Stance)) {
        if let Some(&entity) = self.entities.get(&id) {
            if let Ok((stance, parked)) = self.world.query_one_mut::<(&mut Stance, Option<&Parked>)>(entity) {
                change(stance);
                parked.inspect(|_| self.parked_records.forget());
            }
        } else if let Some(mut stance) = self.stance_of(id) {
            change(&mut stance);
            self.state.remembered.insert_mut(id, stance);
        }
    }
}
