//! The first pass: gives an id to everything that content can name, and checks the ids themselves.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

use super::cast::{DEFAULT_VERBS, hero_ids};
use super::geometry::Geometry;
use super::setting::Setting;
use super::travel::destinations;
use super::used::Used;
use crate::content::{Content, Game, ObjectType, Prop, Room};
use crate::diagnostics::Code;
use crate::symbols::{Contents, Declared, Known, Lowering, Site, numbered, set};
use crate::syntax::{Document, Word};

const RESERVED_ROOMS: &[&str] = &["here", "self", "travel", "world"];

impl Lowering<'_, '_> {
    /// Returns the rooms, by [`RoomId`].
    pub(super) fn declare<'s>(&mut self, content: &'s Content, used: &Used<'s>) -> Vec<Setting<'s>> {
        let game = &content.game.body;
        self.story.id = game.id.to_string();
        self.story.presentation.size = game.size.map_or([640.0, 400.0], |size| size.map(|side| side.0));
        self.declare_cast(game);
        self.declare_travel(content);
        self.symbols.items = self.number(game.items.ids(), "item", ItemId::new);
        self.symbols.stacks = game.items.iter().map(|(_, item)| item.stack.map_or(1, |stack| stack.0)).collect();
        self.symbols.places = self.number(game.map.iter().flat_map(|map| map.places.ids()), "place", PlaceId::new);
        self.symbols.endings = numbered(game.endings.ids().map(|id| self.name(id)), EndingId::new);
        self.symbols.routines = numbered(game.routines.ids().map(|id| self.name(id)), RoutineId::new);
        self.symbols.game_scripts = set(game.scripts.iter().map(|script| self.name(&script.id)));
        self.symbols.topics = set(used.mentions.topics.iter().map(|id| self.name(id)));
        self.symbols.object_types = numbered(used.object_types.iter().map(|(id, _)| self.name(id)), ObjectTypeId::new);
        self.symbols.instances = used.object_types.iter().map(|(_, object)| self.declare_instance(object)).collect();
        self.declare_loose(&used.mentions.loose);

        self.symbols.rooms = numbered(content.rooms.keys().map(|id| self.name(id)), RoomId::new);
        let mut types = FxHashMap::default();
        for &document in &used.room_types {
            if let Some(of) = &document.body.room_type {
                self.invalid(of.span, "a room type cannot have a type of its own");
            }
            types.insert(&*document.id, Rc::new(self.setting(content, document, None)));
        }
        let declare_room = |document: &'s Document<Room>| {
            let id = &document.id;
            if RESERVED_ROOMS.contains(&&**id) {
                self.invalid(id.span, format!("a room cannot be called \"{id}\""))
                    .hint("rename its file: the word has a meaning of its own in flags and ids");
            }
            let base = document.body.room_type.as_ref().and_then(|of| {
                let base = types.get(&**of).cloned();
                if base.is_none() {
                    self.unknown(Code::UnknownType, "room type", of, content.room_types.keys().map(|id| &**id));
                    self.suppressed.open_rooms.push(id.span);
                    self.suppressed.broken = true;
                }
                base
            });
            let setting = self.setting(content, document, base);
            self.symbols.add_room(setting.site.contents.clone());
            self.map.rooms.push(id.span);
            setting
        };
        let settings = content.rooms.values().map(declare_room).collect();
        self.check_layouts(content);
        settings
    }

    /// Numbers ids that a playscript may name.
    fn number<'w, T>(&mut self, ids: impl Iterator<Item = &'w Word>, what: &str, id: fn(usize) -> T) -> Known<T> {
        let names = ids.map(|id| {
            if !id.is_lost() && (id.is_empty() || id.contains(char::is_whitespace)) {
                self.invalid(id.span, format!("\"{id}\" cannot be the id of this {what}: an id is one word"));
            }
            self.name(id)
        });
        numbered(names, id)
    }

    /// Reports each of `ids` that comes a second time.
    pub(super) fn distinct<'w>(&mut self, ids: impl IntoIterator<Item = &'w Word>, what: &str) {
        let mut seen = FxHashSet::default();
        for id in ids.into_iter().filter(|id| !id.is_lost() && !seen.insert(&*id.text)) {
            self.report.error(Code::DuplicateId, id.span, format!("another {what} has the id \"{id}\""));
        }
    }

    fn declare_cast(&mut self, game: &Game) {
        let heroes = hero_ids(game);
        let unlisted = heroes.iter().filter(|id| game.characters.find(id).is_none());
        self.symbols.characters = self.number(game.characters.ids().chain(unlisted), "character", CharacterId::new);
        self.symbols.heroes = numbered(heroes.iter().map(|id| self.name(id)), HeroId::new);
        self.symbols.first_hero = self.name(&heroes[0]);
        self.symbols.verbs = match &game.verbs {
            Some(verbs) => self.number(verbs.value.iter().map(|verb| &verb.id), "verb", VerbId::new),
            None => numbered(DEFAULT_VERBS.iter().map(|(id, _)| self.name(id)), VerbId::new),
        };
    }

    fn declare_travel(&mut self, content: &Content) {
        const SCOPED: [&str; 4] = ["world.stages", "world.biomes", "life.ecosystem", "resource.nodes"];
        self.story.travel.scoped = match content.game.body.travel.as_ref().and_then(|travel| travel.scoped.as_ref()) {
            Some(scoped) => scoped.iter().map(Word::to_string).collect(),
            None => SCOPED.map(String::from).into(),
        };
        for to in destinations(content) {
            let (id, world) = (self.name(&to.id), self.name(to.world.as_ref().unwrap_or(&to.id)));
            self.symbols.add_destination(id, world);
        }
    }

    fn declare_instance(&mut self, object: &ObjectType) -> Rc<Declared> {
        Rc::new(Declared {
            states: object.states.ids().map(|id| self.name(id)).collect(),
            anims: object.anims.ids().map(|id| self.name(id)).collect(),
            characters: self.peek(object.character.as_ref(), |symbols| &symbols.characters).into_iter().collect(),
        })
    }

    pub(super) fn declare_loose(&mut self, loose: &[(&Word, Option<&Word>)]) {
        for &(id, of) in loose {
            let name = self.name(id.split_once('.').map_or(id, |(_, own)| own));
            let of = self.peek(of, |symbols| &symbols.object_types);
            let declared = self.symbols.loose.entry(name).or_default();
            if let Some(of) = of {
                Declared::widen(declared, &self.symbols.instances[of.index()]);
            }
        }
    }

    fn declare_prop(&mut self, prop: &Prop) -> Rc<Declared> {
        let of = self.peek(prop.object_type.as_ref(), |symbols| &symbols.object_types);
        let mut declared = of.map_or_else(Declared::default, |of| (*self.symbols.instances[of.index()]).clone());
        if prop.img.is_some() || !prop.states.is_empty() {
            declared.states = prop.states.ids().map(|id| self.name(id)).collect();
        }
        declared.anims.extend(prop.anims.ids().map(|id| self.name(id)));
        Rc::new(declared)
    }

    fn setting<'s>(
        &mut self,
        content: &'s Content,
        document: &'s Document<Room>,
        base: Option<Rc<Setting<'s>>>,
    ) -> Setting<'s> {
        let (id, room) = (&document.id, &document.body);
        self.check_id(id, id);
        if let Some(own) = room.id.as_ref().filter(|own| own.text != id.text) {
            self.invalid(own.span, format!("the id \"{own}\" is not the file's name, \"{id}\""))
                .hint("remove it, or rename the file");
        }
        // A location that shares its type's id shares its layout too.
        let layout = content.layouts.get(&**id).filter(|_| base.as_ref().is_none_or(|base| base.id().text != id.text));
        let keeps_map = room.tilemap.is_none() && !room.nulls.contains(&"tilemap");
        let geometry = match &base {
            Some(base) if layout.is_none() && keeps_map => base.geometry.clone(),
            _ => {
                let tilemap = &base.as_ref().filter(|_| keeps_map).map_or(room, |base| base.own()).tilemap;
                let inherited = base.as_ref().and_then(|base| content.layouts.get(&*base.id().text));
                Rc::new(self.geometry(tilemap.as_ref(), inherited.into_iter().chain(layout)))
            }
        };
        let contents = Rc::new(self.contents(room, base.as_deref(), &geometry));
        let own_topics = base.as_ref().map(|base| base.site.own_topics.clone());
        let is_type = content.room_types.get(&**id).is_some_and(|of| std::ptr::eq(of, document));
        if !self.report.passes_over(id.span) {
            self.count_room_tallies(room, is_type);
        }
        let talks = room.talk.given().filter(|_| is_type).map(|(_, talk)| talk.topics());
        let site = Site {
            owner: Some(self.name(id)),
            scope: Scope::Location,
            contents,
            this: None,
            own_topics: own_topics.unwrap_or_else(|| self.own_topics(talks, Scope::Location)),
            in_mod: document.layer > 0,
        };
        Setting { document, base, geometry, site }
    }

    fn contents(&mut self, room: &Room, base: Option<&Setting>, geometry: &Geometry) -> Contents {
        let mut contents = base.map_or_else(Contents::default, |base| (*base.site.contents).clone());
        let plain = Rc::<Declared>::default();
        let declared = |of: &Option<Word>| match self.peek(of.as_ref(), |symbols| &symbols.object_types) {
            Some(of) => self.symbols.instances[of.index()].clone(),
            None => plain.clone(),
        };
        let mut things: Vec<_> = room.hotspots.given().map(|(id, it)| (id, declared(&it.object_type))).collect();
        things.extend(room.exits.given().map(|(id, _)| (id, plain.clone())));
        things.extend(room.props.given().map(|(id, prop)| (id, self.declare_prop(prop))));
        things.extend(room.actors.given().map(|(id, actor)| {
            let characters = self.peek(Some(&actor.character), |symbols| &symbols.characters).into_iter().collect();
            (id, Rc::new(Declared { characters, ..Declared::default() }))
        }));
        for (id, declared) in things {
            self.check_id(id, id);
            contents.things.insert(self.name(id), declared);
        }
        contents.points = geometry.points.iter().map(|(id, point)| (self.name(id), point.at)).collect();
        contents.first_entry = geometry.entries().next();
        let layers = room.stage.iter().flat_map(|stage| &stage.layers).map(|layer| &layer.id);
        self.distinct(layers.clone(), "layer");
        contents.layers.extend(layers.map(|id| (self.name(id), ())));
        contents.scripts.extend(room.scripts.iter().map(|script| (self.name(&script.id), ())));
        contents.triggers.extend(room.triggers.given().map(|(id, _)| (self.name(id), ())));
        contents.brushes.extend(room.brushes.given().map(|(id, _)| (self.name(id), ())));
        if base.is_none() {
            contents.vars.extend(room.vars.given().map(|(id, _)| (self.name(id), ())));
        }
        contents
    }
}
