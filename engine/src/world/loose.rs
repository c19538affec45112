//! Spawned objects and placed shuttles.

use hecs::{Entity, With, Without};

use super::{Follower, InWorld, Loose, Parked, Shuttle, Stance, Tags, Thing, ThingId, Walking};
use crate::game::Game;
use crate::story::{Context, Fact, Owner};
use wayfare_format::Point;
use wayfare_format::{Facing, ObjectTypeId, Ref, Spot, TextId};

impl Game {
    /// The id that a `spawn` gives; none if something that is not loose has it.
    pub(crate) fn loose_id(&self, id: Ref, context: Context) -> Option<ThingId> {
        let id = match id {
            Ref::Named(name) => ThingId::anywhere(name),
            Ref::Here(name) => ThingId::of(self.location(context), name),
            Ref::In(room, name) => ThingId::of(room, name),
            Ref::This => context.this?,
            Ref::Hero => return None,
        };
        (self.loose(id).is_some() || self.thing(id).is_none()).then_some(id)
    }

    pub(crate) fn loose(&self, id: ThingId) -> Option<Entity> {
        self.entities.get(&id).copied().filter(|&entity| self.world.satisfies::<&Loose>(entity))
    }

    /// Where an object spawned at `spot` stands: at a target, where one would stand to use it.
    pub(crate) fn point_for_loose(&mut self, spot: Spot, context: Context) -> Point {
        let hero = self.position();
        let point = match self.thing_at(spot, context) {
            Some(id) if id == self.hero_id() => None,
            Some(id) => self.approach(id, hero),
            None => self.point_of(spot, context),
        };
        point.unwrap_or(hero)
    }

    pub(crate) fn spawn_object(&mut self, of: ObjectTypeId, id: ThingId, at: Point) -> Entity {
        let story = self.story.clone();
        let (def, pattern) = (story[of].thing, &story[story[of].thing]);
        let stance = Stance { at, ..Self::laid_out(self.here(), pattern) };
        let shuttle = pattern.shuttle.map(|shuttle| Shuttle { label: shuttle.label });
        self.put_loose(Thing::from_def(id, def, pattern), stance, Tags(story[of].tags.as_slice().into()), shuttle)
    }

    pub(crate) fn spawn_shuttle(&mut self, id: ThingId, at: Point, yaw: f64, label: Option<TextId>) -> Entity {
        let mut stance = Stance::at(self.here(), at);
        stance.turn(if (90.0..=270.0).contains(&yaw.rem_euclid(360.0)) { Facing::Left } else { Facing::Right });
        let entity = self.put_loose(Thing { id, def: None, character: None }, stance, Tags::default(), None);
        _ = self.world.insert(entity, (stance, Shuttle { label }));
        entity
    }

    /// Spawns a loose entity in the live world, or moves the one that there is, even from a park.
    fn put_loose(&mut self, thing: Thing, stance: Stance, tags: Tags, shuttle: Option<Shuttle>) -> Entity {
        self.changes += 1;
        let within = InWorld(self.live_world());
        if let Some(entity) = self.loose(thing.id).filter(|&entity| self.component(entity) == Some(thing)) {
            self.stop_walk(thing.id);
            self.change_stance(thing.id, |old| (old.room, old.at) = (stance.room, stance.at));
            _ = self.world.remove_one::<Parked>(entity);
            _ = self.world.insert_one(entity, within);
            return entity;
        }
        self.despawn(thing.id);
        let entity = self.world.spawn((thing, stance, within, tags, Loose));
        shuttle.into_iter().for_each(|shuttle| _ = self.world.insert_one(entity, shuttle));
        self.entities.insert(thing.id, entity);
        entity
    }

    /// Takes a loose entity away, with all that the story knew of it.
    pub(crate) fn despawn(&mut self, id: ThingId) {
        let Some(entity) = self.loose(id) else { return };
        if self.world.satisfies::<&Parked>(entity) {
            self.parked_records.forget();
        }
        _ = self.world.despawn(entity);
        self.entities.remove(&id);
        self.changes += 1;
        let tallies =
            self.state.facts.values.keys().filter(|fact| matches!(fact, Fact::Tally(Owner::Thing(of), _) if *of == id));
        for fact in tallies.copied().chain([Fact::State(id), Fact::Shown(id)]).collect::<Vec<_>>() {
            self.record(fact, None);
        }
    }

    pub(crate) fn set_following(&mut self, id: ThingId, follows: bool) {
        let Some(entity) = self.loose(id).filter(|&it| self.world.satisfies::<&Follower>(it) != follows) else {
            return;
        };
        self.changes += 1;
        self.parked_records.forget();
        if follows {
            _ = self.world.insert_one(entity, Follower);
            self.gather_followers();
            self.lead_followers(self.position());
        } else {
            _ = self.world.remove_one::<Follower>(entity);
            self.stop_walk(id);
        }
    }

    /// Those who follow the hero in the live world, by id.
    pub(crate) fn followers(&self) -> Vec<Entity> {
        let live = self.live_world();
        let mut query = self.world.query::<Without<With<(Entity, &InWorld), &Follower>, &Parked>>();
        self.by_id(query.iter().filter(|(_, within)| within.0 == live).map(|found| found.0).collect())
    }

    pub(crate) fn by_id(&self, mut entities: Vec<Entity>) -> Vec<Entity> {
        entities.sort_by_cached_key(|&entity| self.id_of(entity));
        entities
    }

    /// Brings the followers who are in other rooms to the hero.
    pub(crate) fn gather_followers(&mut self) {
        let room = self.here();
        let mut absent = self.followers();
        absent.retain(|&entity| self.stance(entity).room != room);
        self.bring_beside_hero(&absent);
    }

    pub(crate) fn bring_beside_hero(&mut self, entities: &[Entity]) {
        let hero = self.stance(self.hero_entity());
        for (rank, &entity) in entities.iter().enumerate() {
            _ = self.world.remove_one::<Walking>(entity);
            let at = self.beside(hero.at, if hero.mirrored { 1.0 } else { -1.0 }, rank);
            if let Ok(stance) = self.world.query_one_mut::<&mut Stance>(entity) {
                (stance.room, stance.at) = (hero.room, at);
                stance.turn_towards(hero.at);
            }
        }
    }
}
