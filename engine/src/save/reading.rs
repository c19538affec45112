//! From a document's names to a game. What the game no longer has is dropped, with a notice.

use std::collections::BTreeSet;

use super::document::*;
use super::migration::Renames;
use crate::game::{Game, State};
use crate::play::{Action, Operand, Pick};
use crate::story::{Facts, Random, Slot};
use crate::travel::{Screen, Underway};
use crate::world::{Acting, Follower, Hero, InWorld, Stance, Tags, Thing, ThingId, parking};
use wayfare_format::Point;
use wayfare_format::{HeroId, ItemId, Name, ObjectTypeId, RoomId, SoundId, SoundKind};

/// Fills a game from one moment of a save.
pub(super) struct Reader<'a> {
    pub game: &'a mut Game,
    pub renames: &'a Renames<'a>,
    pub notices: BTreeSet<String>,
}

impl Reader<'_> {
    /// Says whether the moment could be resumed; if not, its foreground sequence has been edited.
    pub fn read(&mut self, moment: &Moment) -> bool {
        let story = self.game.story.clone();
        self.game.clear_world();
        self.game.state = State {
            facts: Facts::new(&story),
            clock: moment.clock.min(u64::MAX / 2),
            random: Random(moment.random),
            ended: moment.ended,
            unheard: moment.unheard.clone(),
            camera: moment.camera,
            ..State::default()
        };
        self.heroes(moment);
        moment.entities.iter().filter(|entity| entity.hero.is_none()).for_each(|entity| _ = self.loose(entity));
        self.park();
        self.facts(moment);
        moment.stances.iter().for_each(|(id, stance)| _ = self.remembered(id, stance));
        self.game.furnish(self.game.here());
        moment.walks.iter().for_each(|walk| _ = self.walk(walk));
        self.game.floors.planned_for = self.game.gates();
        self.errands(moment);
        self.game.host.load_services(moment.services.clone());
        let world = self.game.live_world_name().to_owned();
        self.game.host.tell_world(&story.travel.scoped, &world);
        self.sequences(moment)
    }

    pub fn dropped<T>(&mut self, found: Option<T>, what: &str, id: impl std::fmt::Display) -> Option<T> {
        if found.is_none() {
            self.notices.insert(format!("the game no longer has the {what} \"{id}\""));
        }
        found
    }

    pub fn room(&mut self, id: &str) -> Option<RoomId> {
        self.dropped(self.game.find_room(&self.renames.room(id)), "room", id)
    }

    fn item(&mut self, id: &str) -> Option<ItemId> {
        self.dropped(self.game.find_item(&self.renames.item(id)?), "item", id)
    }

    pub fn destination(&mut self, id: &str) -> Option<Name> {
        let name = self.game.story.names.find(&self.renames.destination(id));
        self.dropped(name.filter(|&name| self.game.destination(name).is_some()), "destination", id)
    }

    /// A world that was named after a destination is renamed with it.
    pub fn world(&mut self, name: &str) -> Name {
        let story = &self.game.story;
        let stands = story.travel.destinations.iter().any(|destination| story[destination.world] == *name);
        let renamed = story.names.find(&self.renames.destination(name)).and_then(|id| self.game.destination(id));
        renamed.filter(|_| !stands).map(|destination| destination.world).unwrap_or_else(|| self.game.intern(name))
    }

    pub fn id(&mut self, saved: &SavedId) -> Option<ThingId> {
        let new = self.renames.thing(saved);
        let room = match &new.room {
            Some(room) => Some(self.dropped(self.game.find_room(room), "room", room)?),
            None => None,
        };
        Some(ThingId { room, name: self.game.intern(&new.id) })
    }

    pub fn sound(&self, id: &str, kind: SoundKind) -> Option<SoundId> {
        self.game.bundle.media().sounds.iter().position(|sound| sound.id == id && sound.kind == kind).map(SoundId::new)
    }

    fn stance(&mut self, saved: &SavedStance) -> Option<Stance> {
        Some(Stance {
            room: self.room(&saved.room)?,
            at: saved.at.unwrap_or_default(),
            facing: saved.facing,
            mirrored: saved.mirrored,
            pose: saved.pose.as_ref().map(|pose| self.game.intern(pose)),
            acting: saved.acting.as_ref().map(|it| Acting { name: self.game.intern(&it.0), since: it.1, until: it.2 }),
        })
    }

    fn remembered(&mut self, id: &SavedId, saved: &SavedStance) -> Option<()> {
        let (id, stance) = (self.id(id)?, self.stance(saved)?);
        let at = saved.at.or_else(|| Some(self.game.stance_of(id)?.at))?;
        self.game.state.remembered.insert_mut(id, Stance { room: id.room.unwrap_or(stance.room), at, ..stance });
        Some(())
    }

    /// A hero that the save lacks, or whose room is gone, is at their start.
    fn heroes(&mut self, moment: &Moment) {
        self.game.spawn_heroes(self.game.story.start.room);
        let saved: Vec<_> = moment.entities.iter().filter_map(|entity| Some((entity, entity.hero.as_ref()?))).collect();
        let only = (saved.len() == 1 && self.game.find_hero(&moment.hero).is_none()).then_some(HeroId(0));
        self.game.state.active = self.game.find_hero(&moment.hero).unwrap_or_default();
        let (mut newcomers, mut outfits) = (self.game.heroes.clone(), Vec::new());
        if self.game.story.shared_bag {
            self.game.state.facts.bag_mut(HeroId(0)).clear();
        }
        for (record, hero) in saved {
            let Some(id) = self.dropped(self.game.find_hero(&record.id.id).or(only), "hero", &record.id) else {
                continue;
            };
            let entity = self.game.heroes[id.index()];
            if let Some(stance) = self.stance(&record.stance) {
                let destination = hero.destination.as_ref().and_then(|id| self.destination(id));
                let within = InWorld(self.world(&record.world));
                _ = self.game.world.insert(entity, (stance, within, Hero { id, destination }));
                newcomers.retain(|&other| other != entity);
            }
            self.components(entity, record);
            self.bag(id, &hero.bag);
            outfits.push((id, &hero.outfit));
        }
        outfits.into_iter().for_each(|(hero, given)| self.outfit(hero, given));
        self.game.follow_hero();
        newcomers.into_iter().for_each(|hero| self.game.start_in_world(hero));
    }

    fn bag(&mut self, hero: HeroId, saved: &[SavedSlot]) {
        if !self.game.story.shared_bag {
            self.game.state.facts.bag_mut(hero).clear();
        }
        for slot in saved {
            let Some(item) = self.item(&slot.item) else { continue };
            let facts = &mut self.game.state.facts;
            facts.gain(hero, item, slot.count, self.game.story[item].stack);
            facts
                .bag_mut(hero)
                .iter_mut()
                .filter(|it| it.item == item)
                .for_each(|it| *it = Slot { used: slot.used, ..*it });
        }
    }

    fn outfit(&mut self, hero: HeroId, given: &[String]) {
        let story = self.game.story.clone();
        let given: Vec<_> = given.iter().filter_map(|id| self.game.find_item(&self.renames.item(id)?)).collect();
        for (item, count) in story.outfit(hero).filter(|(item, _)| !given.contains(item)) {
            if self.game.state.facts.bags.iter().flatten().all(|slot| slot.item != item) {
                self.game.state.facts.gain(hero, item, count, story[item].stack);
            }
        }
    }

    fn components(&mut self, entity: hecs::Entity, saved: &SavedEntity) {
        let mut builder = hecs::EntityBuilder::new();
        self.game.host.load_components(&mut builder, saved.components.clone());
        saved.follows.then(|| builder.add(Follower));
        _ = self.game.world.insert(entity, builder.build());
    }

    fn loose(&mut self, saved: &SavedEntity) -> Option<()> {
        let (id, stance, story) = (self.id(&saved.id)?, self.stance(&saved.stance)?, self.game.story.clone());
        let id = self.dropped(Some(id).filter(|&id| self.game.thing(id).is_none()), "loose object", &saved.id)?;
        let mut tags: Vec<Name> = saved.tags.iter().map(|tag| self.game.intern(tag)).collect();
        let entity = match &saved.object_type {
            Some(name) => {
                let of = story.object_types.iter().position(|of| story[story[of.thing].id] == **name);
                let of = ObjectTypeId::new(self.dropped(of, "object type", name)?);
                tags.splice(0..0, story[of].tags.iter().copied());
                self.game.spawn_object(of, id, Point::default())
            }
            None => {
                let label = saved.label.as_ref().map(|label| self.game.intern_text(&label.text, &label.context));
                self.game.spawn_shuttle(id, Point::default(), 0.0, label)
            }
        };
        let within = InWorld(self.world(&saved.world));
        _ = self.game.world.insert(entity, (stance, within, Tags(tags.into())));
        self.components(entity, saved);
        Some(())
    }

    /// What is parked follows from the worlds that things are in, and from the game's settings as they are now.
    fn park(&mut self) {
        let (live, travel) = (self.game.live_world(), &self.game.story.travel);
        let worlds: BTreeSet<Name> =
            self.game.world.query_mut::<&InWorld>().into_iter().map(|within| within.0).collect();
        for world in worlds.into_iter().filter(|&world| world != live && travel.park) {
            parking::park(&mut self.game.world, world, &travel.carry);
        }
    }

    fn walk(&mut self, saved: &SavedWalk) -> Option<()> {
        let id = self.id(&saved.who)?;
        let entity = *self.game.entities.get(&id)?;
        let on_its_way = self.game.stance(entity).room == self.game.here() && saved.path.len() > 1;
        let thing: Thing = self.game.component(entity).filter(|_| on_its_way)?;
        let mut walking = self.game.plan_walk(&thing, saved.path.as_slice().into(), saved.goal, saved.by_script);
        (walking.elapsed, walking.faces) = (saved.elapsed, saved.faces);
        self.game.world.insert_one(entity, walking).ok()
    }

    /// The room's music replaces what the room had when the save was made, and what is gone.
    fn music(&mut self, moment: &Moment) {
        let of_room = self.game.story.scene(self.game.here()).music;
        let is_new = of_room.map(|sound| self.game.sound_id(sound)) != moment.room_music;
        let mut music: Vec<_> = moment.music.iter().map(|id| self.sound(id, SoundKind::Music)).collect();
        match music.first_mut() {
            Some(base) if base.is_none() || is_new && moment.music.first() == moment.room_music.as_ref() => {
                *base = of_room
            }
            None if moment.room_music.is_none() => music.push(of_room),
            _ => {}
        }
        self.game.state.music = music.into_iter().flatten().collect();
        self.game.announced_music = self.game.music();
    }

    /// What the player was in the middle of.
    fn errands(&mut self, moment: &Moment) {
        self.game.state.waiting = moment.waiting.as_ref().and_then(|saved| {
            let operand = |operand: &SavedOperand| match operand {
                SavedOperand::Item(item) => self.item(item).map(Operand::Item),
                SavedOperand::Thing(id) => self.id(id).map(Operand::Thing),
            };
            let operands = saved.operands.iter().map(operand).collect::<Option<Vec<_>>>()?;
            Some(Action { verb: self.game.find_verb(&saved.verb)?, a: *operands.first()?, b: operands.get(1).copied() })
        });
        let held = moment.held.as_ref().and_then(|item| self.item(item));
        self.game.state.pick = Pick {
            verb: moment.verb.as_ref().and_then(|verb| self.game.find_verb(verb)),
            held,
            tapped: held.and(moment.tapped.as_ref()).and_then(|(id, left)| Some((self.id(id)?, *left))),
        };
        self.game.state.replying =
            moment.replying.each_ref().map(|name| name.as_ref().map(|it| self.game.intern_text(&it.text, &it.context)));
        self.music(moment);
        self.game.state.trip = moment.trip.as_ref().and_then(|trip| {
            let to = self
                .destination(&trip.to)
                .filter(|&to| self.game.destination(to).is_some_and(|it| it.room.is_some()))?;
            Some(Underway { to, left: trip.left, total: trip.total })
        });
        self.game.state.screen = moment.screen.as_ref().map(|screen| Screen {
            shuttle: screen.shuttle.as_ref().and_then(|id| self.id(id)),
            opened_at: screen.opened_at,
        });
    }
}
