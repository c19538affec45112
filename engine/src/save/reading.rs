//! From a document's names to a game. What the game no longer has is dropped, with a notice.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_format::{EndingId, HeroId, ItemId, Name, ObjectTypeId, Point, RoomId, SoundId, SoundKind, TextId};

use super::document::*;
use super::migration::Renames;
use super::rewording::name_now;
use crate::content::Content;
use crate::controls::{Action, Controls, Pick};
use crate::facts::Random;
use crate::query::Query;
use crate::rules::{Operand, Spawned, ThingId};
use crate::run::Parts;
use crate::stage::{Acting, Stance, Walking};
use crate::travel::{Screen, Travel, Underway};

/// Fills a game from one moment of a save.
pub(super) struct Reader<'a> {
    pub content: &'a mut Content,
    pub parts: &'a mut Parts,
    pub renames: &'a Renames<'a>,
    pub twins: &'a BTreeMap<String, Vec<String>>,
    /// The save was made with other rules or texts, or does not say.
    pub is_update: bool,
    pub notices: BTreeSet<String>,
}

impl Reader<'_> {
    /// Says whether the moment could be resumed; if not, its foreground sequence has been edited.
    pub fn read(&mut self, moment: &Moment) -> bool {
        self.parts.reset(self.content.story(), Random(moment.random), moment.clock.min(u64::MAX / 2));
        if moment.ended {
            let story = self.content.story();
            let ending = story.endings.iter().position(|it| Some(&story[it.id]) == moment.ending.as_deref());
            self.parts.facts.end(ending.map(EndingId::new));
        }
        for event in &moment.unheard {
            self.parts.sequences.queue(event.clone().into());
        }
        self.parts.stage.restore_camera(moment.camera.into());
        self.scenery(&moment.scenery);
        self.heroes(moment);
        for entity in moment.entities.iter().filter(|entity| entity.hero.is_none()) {
            self.loose(entity);
        }
        // What is parked follows from the worlds that things are in, and from the game's settings as they are now.
        self.parts.stage.park_other_worlds(self.content.story());
        self.facts(moment);
        self.notebook(moment);
        self.trails(moment);
        for (id, stance) in &moment.stances {
            self.remembered(id, stance);
        }
        self.parts.stage.spawn_room_things(self.content.story());
        self.motions(&moment.motions, &moment.poises);
        for walk in &moment.walks {
            self.walk(walk);
        }
        self.controls(moment);
        self.music(moment);
        self.travel(moment);
        self.parts.run(self.content).finish_restoring(moment.services.clone());
        let goes_on = self.sequences(moment);
        if self.is_update {
            self.update();
        }
        goes_on
    }

    pub fn query(&self) -> Query<'_> {
        self.parts.query(self.content)
    }

    pub fn dropped<T>(&mut self, found: Option<T>, what: &str, id: impl std::fmt::Display) -> Option<T> {
        if found.is_none() {
            self.notices.insert(format!("the game no longer has the {what} \"{id}\""));
        }
        found
    }

    pub fn room(&mut self, id: &str) -> Option<RoomId> {
        self.dropped(self.content.find_room(&self.renames.room(id)), "room", id)
    }

    pub fn item(&mut self, id: &str) -> Option<ItemId> {
        self.dropped(self.content.find_item(&self.renames.item(id)?), "item", id)
    }

    pub fn destination(&mut self, id: &str) -> Option<Name> {
        let name = self.content.story().names.find(&self.renames.destination(id));
        self.dropped(name.filter(|&name| self.content.story().destination(name).is_some()), "destination", id)
    }

    /// A world that was named after a destination is renamed with it.
    pub fn world(&mut self, name: &str) -> Name {
        let story = self.content.story();
        let stands = story.travel.destinations.iter().any(|destination| story[destination.world] == *name);
        let renamed =
            story.names.find(&self.renames.destination(name)).and_then(|id| self.content.story().destination(id));
        renamed.filter(|_| !stands).map(|destination| destination.world).unwrap_or_else(|| self.content.intern(name))
    }

    pub fn id(&mut self, saved: &SavedId) -> Option<ThingId> {
        let new = self.renames.thing(saved);
        let room = match &new.room {
            Some(room) => Some(self.dropped(self.content.find_room(room), "room", room)?),
            None => None,
        };
        Some(ThingId { room, name: self.content.intern(&new.id) })
    }

    pub fn sound(&self, id: &str, kind: SoundKind) -> Option<SoundId> {
        self.content.media().sounds.iter().position(|sound| sound.id == id && sound.kind == kind).map(SoundId::new)
    }

    /// The keys that the twins of this skeleton had, of which `key` was one.
    pub fn twins_then<'k>(&'k self, skeleton: &str, key: &'k str) -> Vec<&'k str> {
        self.twins.get(skeleton).map_or_else(|| vec![key], |keys| keys.iter().map(String::as_str).collect())
    }

    /// A name that the game no longer has gives way to what its bearer is called now.
    pub fn text(&mut self, saved: &Wording) -> TextId {
        let story = self.content.story();
        let bearer = saved.name_of.as_ref().filter(|_| story.texts.iter().all(|text| text.source != saved.text));
        let mended = bearer.and_then(|bearer| name_now(story, self.parts.stage.room(), bearer));
        mended.unwrap_or_else(|| self.content.intern_text(&saved.text, &saved.context))
    }

    fn stance(&mut self, saved: &SavedStance) -> Option<Stance> {
        Some(Stance {
            room: self.room(&saved.room)?,
            at: saved.at.unwrap_or_default(),
            facing: saved.facing.into(),
            mirrored: saved.mirrored,
            pose: saved.pose.as_ref().map(|pose| self.content.intern(pose)),
            acting: saved.acting.as_ref().map(|it| Acting {
                name: self.content.intern(&it.0),
                since: it.1,
                until: it.2,
            }),
        })
    }

    fn remembered(&mut self, id: &SavedId, saved: &SavedStance) -> Option<()> {
        let (id, stance) = (self.id(id)?, self.stance(saved)?);
        let at = saved.at.or_else(|| Some(self.parts.stage.stance_of(self.content.story(), id)?.at))?;
        self.parts.stage.remember(id, Stance { room: id.room.unwrap_or(stance.room), at, ..stance });
        Some(())
    }

    /// A hero that the save lacks, or whose room is gone, is at their start.
    fn heroes(&mut self, moment: &Moment) {
        let story = self.content.story().clone();
        self.parts.stage.spawn_heroes(self.content, story.start.room);
        let saved: Vec<_> = moment.entities.iter().filter_map(|entity| Some((entity, entity.hero.as_ref()?))).collect();
        let active = self.content.find_hero(&moment.hero);
        let only = (saved.len() == 1 && active.is_none()).then_some(HeroId(0));
        self.parts.stage.set_active(active.unwrap_or_default());
        let (mut newcomers, mut outfits): (Vec<_>, _) =
            ((0..story.heroes.len()).map(HeroId::new).collect(), Vec::new());
        if story.shared_bag {
            self.parts.facts.empty_bag(HeroId(0));
        }
        for (record, hero) in saved {
            let Some(id) = self.dropped(self.content.find_hero(&record.id.id).or(only), "hero", &record.id) else {
                continue;
            };
            if let Some(stance) = self.stance(&record.stance) {
                let destination = hero.destination.as_ref().and_then(|id| self.destination(id));
                let world = self.world(&record.world);
                self.parts.stage.set_hero_stance(id, stance);
                self.parts.stage.put_in_world(id, (world, destination));
                newcomers.retain(|&other| other != id);
            }
            self.components(self.parts.stage.entity_of_hero(id), record);
            self.bag(id, &hero.bag);
            outfits.push((id, &hero.outfit));
        }
        for (hero, given) in outfits {
            self.outfit(hero, given);
        }
        for hero in newcomers {
            self.parts.stage.start_in_world(&story, hero);
        }
    }

    fn bag(&mut self, hero: HeroId, saved: &[SavedSlot]) {
        if !self.content.story().shared_bag {
            self.parts.facts.empty_bag(hero);
        }
        for slot in saved {
            if let Some(item) = self.item(&slot.item) {
                self.parts.facts.add_items(self.content.story(), hero, item, slot.count.into());
                self.parts.facts.set_used(hero, item, slot.used);
            }
        }
    }

    /// Gives a hero the starting items that an update has added. `given` are those that the save started with.
    fn outfit(&mut self, hero: HeroId, given: &[String]) {
        let story = self.content.story();
        let given: Vec<_> = given.iter().filter_map(|id| self.content.find_item(&self.renames.item(id)?)).collect();
        for (item, count) in story.outfit(hero).filter(|(item, _)| !given.contains(item)) {
            if !self.parts.facts.anyone_holds(item) {
                self.parts.facts.add_items(story, hero, item, count.into());
            }
        }
    }

    fn components(&mut self, entity: hecs::Entity, saved: &SavedEntity) {
        let mut builder = hecs::EntityBuilder::new();
        self.parts.host.load_components(&mut builder, saved.components.clone());
        _ = self.parts.stage.world_mut().insert(entity, builder.build());
    }

    fn loose(&mut self, saved: &SavedEntity) -> Option<()> {
        let (id, stance) = (self.id(&saved.id)?, self.stance(&saved.stance)?);
        let id = self.dropped(Some(id).filter(|&id| self.query().thing(id).is_none()), "loose object", &saved.id)?;
        let mut tags: Vec<Name> = saved.tags.iter().map(|tag| self.content.intern(tag)).collect();
        let what = match &saved.object_type {
            Some(name) => {
                let story = self.content.story();
                let of = story.object_types.iter().position(|of| story[story[of.thing].id] == **name);
                let of = ObjectTypeId::new(self.dropped(of, "object type", name)?);
                tags.splice(0..0, self.content.story()[of].tags.iter().copied());
                Spawned::Object(of)
            }
            None => {
                let label = saved.label.as_ref().map(|label| self.text(label));
                Spawned::Shuttle { label, yaw: 0.0 }
            }
        };
        let world = self.world(&saved.world);
        let entity = self.parts.stage.spawn(self.content.story(), id, what, Point::default());
        self.parts.stage.restore_loose(entity, stance, world, tags);
        self.parts.stage.set_following(id, saved.follows);
        self.components(entity, saved);
        Some(())
    }

    fn walk(&mut self, saved: &SavedWalk) -> Option<()> {
        let (id, pacing) = (self.id(&saved.who)?, self.query().pacing_zones());
        let (story, stage) = (self.content.story(), &mut self.parts.stage);
        let (entity, who) = (stage.entity(id)?, stage.thing(story, id)?);
        if stage.stance(entity).room == stage.room() && saved.path.len() > 1 {
            let mut walking = Walking::plan(
                story,
                (stage.room(), pacing),
                who,
                saved.path.as_slice().into(),
                saved.goal,
                saved.by_script,
            );
            walking.resume_at(saved.elapsed, saved.uncrossed);
            walking.faces = saved.faces;
            stage.start_walk(entity, walking);
        }
        Some(())
    }

    /// The room's music replaces what the room had when the save was made, and what is gone.
    fn music(&mut self, moment: &Moment) {
        let of_room = self.content.story().scene(self.parts.stage.room()).music;
        let is_new = of_room.map(|sound| self.content.sound_id(sound)) != moment.room_music;
        let mut music: Vec<_> = moment.music.iter().map(|id| self.sound(id, SoundKind::Music)).collect();
        match music.first_mut() {
            Some(base) if base.is_none() || is_new && moment.music.first() == moment.room_music.as_ref() => {
                *base = of_room
            }
            None if moment.room_music.is_none() => music.push(of_room),
            _ => {}
        }
        self.parts.stage.restore_music(music.into_iter().flatten().collect());
    }

    /// What the player was in the middle of.
    fn controls(&mut self, moment: &Moment) {
        let pending = moment.waiting.as_ref().and_then(|saved| {
            let operand = |operand: &SavedOperand| match operand {
                SavedOperand::Item(item) => self.item(item).map(Operand::Item),
                SavedOperand::Thing(id) => self.id(id).map(Operand::Thing),
            };
            let operands = saved.operands.iter().map(operand).collect::<Option<Vec<_>>>()?;
            Some(Action {
                verb: self.content.find_verb(&saved.verb)?,
                a: *operands.first()?,
                b: operands.get(1).copied(),
            })
        });
        let held = moment.held.as_ref().and_then(|item| self.item(item));
        let pick = Pick {
            verb: moment.verb.as_ref().and_then(|verb| self.content.find_verb(verb)),
            held,
            tapped: held.and(moment.tapped.as_ref()).and_then(|(id, left)| Some((self.id(id)?, *left))),
        };
        self.parts.controls = Controls::new(pick, pending);
        let replying = moment.replying.each_ref().map(|name| name.as_ref().map(|it| self.text(it)));
        self.parts.sequences.set_replying(replying);
    }

    fn travel(&mut self, moment: &Moment) {
        let trip = moment.trip.as_ref().and_then(|trip| {
            let to = self
                .destination(&trip.to)
                .filter(|&to| self.content.story().destination(to).is_some_and(|it| it.room.is_some()))?;
            Some(Underway { to, left: trip.left, total: trip.total })
        });
        let screen = moment.screen.as_ref().map(|screen| Screen {
            shuttle: screen.shuttle.as_ref().and_then(|id| self.id(id)),
            opened_at: screen.opened_at,
        });
        self.parts.travel = Travel::new(trip, screen);
    }
}
