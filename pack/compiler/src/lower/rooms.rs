//! Rooms and locations. What several of them have in common is stored once.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use wayfare_engine::Rect;
use wayfare_format::*;

use super::exits::{Departure, Plane};
use super::floors::Floors;
use super::logic::RoomLogic;
use super::setting::Setting;
use super::things::place;
use crate::content::{self, Game, LayerRole};
use crate::diagnostics::Code;
use crate::symbols::Lowering;
use crate::syntax::Word;

/// What has been stored, by its encoding.
#[derive(Default)]
struct Pools<'s> {
    things: FxHashMap<Vec<u8>, ThingDefId>,
    scenes: FxHashMap<Vec<u8>, SceneId>,
    /// A type's logic less what a location has removed, and the triggers of a room.
    variants: FxHashMap<Vec<u8>, LogicId>,
    types: FxHashMap<&'s str, (RoomLogic<'s>, LogicId)>,
    floors: Floors,
}

impl Lowering<'_, '_> {
    pub(super) fn rooms<'s>(&mut self, settings: &[Setting<'s>], game: &Game) -> Vec<Ground> {
        let (mut pools, plane) = (Pools::default(), Plane::of(settings));
        let exit_on_tap = game.input.as_ref().is_some_and(crate::content::Input::exits_on_tap);
        self.story.rooms.resize_with(settings.len(), Room::default);
        for id in self.rooms_to_lower(settings) {
            let setting = &settings[id.index()];
            self.story.rooms[id.index()] = self.at(setting.site.clone(), |this| {
                let mut room = this.room_fields(setting);
                let mut from = Departure { id, setting, room: &mut room, rooms: settings, plane: &plane, exit_on_tap };
                let things = this.things(&mut pools, &mut from);
                room.scene = this.scene(&mut pools, setting, things);
                room.logic = this.logics(&mut pools, setting, game);
                this.usage.backdrops.extend(setting.field("decor", |room| Some((id, room.decor.as_ref()?.span()))));
                this.usage.entries.insert(id, setting.geometry.entries().collect());
                room
            });
        }
        let grounds = self.build_grounds(pools.floors);
        if self.report.probed().is_none() {
            self.check_triggers(settings, &grounds);
        }
        grounds
    }

    /// All of them; but an editor that asks about one file needs only a room that is written there, or else any.
    fn rooms_to_lower(&self, settings: &[Setting]) -> IndexSet<RoomId> {
        if self.report.probed().is_none() {
            return self.story_order(settings);
        }
        let is_there = |setting: &Setting| !self.report.passes_over(setting.id().span);
        let found = settings.iter().position(|room| is_there(room) || room.base.as_deref().is_some_and(is_there));
        found.or((!settings.is_empty()).then_some(0)).map(RoomId::new).into_iter().collect()
    }

    /// The rooms in the order in which exits lead to them, so that translators meet the texts as players do.
    fn story_order(&self, settings: &[Setting]) -> IndexSet<RoomId> {
        let mut order = IndexSet::new();
        let first = (self.story.start.room.index() < settings.len()).then_some(self.story.start.room);
        for seed in first.into_iter().chain((0..settings.len()).map(RoomId::new)) {
            let mut next = order.len();
            order.insert(seed);
            while let Some(room) = order.get_index(next) {
                let exits = settings[room.index()].entries("exits", |room| &room.exits);
                order.extend(
                    exits.iter().filter_map(|(_, exit, _)| self.peek(exit.to.as_ref(), |symbols| &symbols.rooms)),
                );
                next += 1;
            }
        }
        order
    }

    fn room_fields(&mut self, setting: &Setting) -> Room {
        let (id, own) = (setting.id(), setting.own());
        let name = setting.field("name", |room| room.name.as_ref());
        let is_unread = |setting: &Setting| !setting.document.lost.is_empty();
        let is_excused = is_unread(setting) || own.room_type.is_some() && setting.base.as_deref().is_none_or(is_unread);
        if name.is_none() && !is_excused {
            self.invalid(own.span, "missing field: a room needs \"name\"");
        }
        let world = setting.field("world", |room| room.world.as_ref());
        Room {
            id: self.name(id),
            name: self.text_or(name, id, "room"),
            room_type: setting.base.as_ref().map(|base| self.name(base.id())),
            tint: setting.field("tint", |room| room.tint).map(|tint| tint.0),
            pos: setting.field("pos", |room| room.pos),
            world: world
                .and_then(|world| self.find(Code::UnknownDestination, "world", world, |symbols| &symbols.worlds)),
            close_up: setting.field("hero", |room| room.hero) == Some(false),
            vars: self.vars(setting),
            ..Room::default()
        }
    }

    fn vars(&mut self, setting: &Setting) -> Vec<(Name, Value)> {
        let (own, declared) = (&setting.own().vars, &setting.base.as_deref().unwrap_or(setting).own().vars);
        for id in own.ids().filter(|id| setting.base.is_some() && declared.find(id).is_none()) {
            self.unknown(Code::UnknownVariable, "variable of the room's type", id, declared.ids().map(|id| &**id));
        }
        let values =
            declared.given().map(|(id, value)| (id, own.find(id).and_then(|own| own.0.as_ref()).unwrap_or(value)));
        values.map(|(id, value)| (self.name(id), self.value(value))).collect()
    }

    /// Hotspots, exits, props and actors.
    fn things(&mut self, pools: &mut Pools, from: &mut Departure) -> Vec<ThingDefId> {
        let (setting, geometry) = (from.setting, &*from.setting.geometry);
        let (zones, props, actors) = (&geometry.zones, &geometry.props, &geometry.actors);
        let mut things = Vec::new();
        for (id, hotspot, site) in setting.entries("hotspots", |room| &room.hotspots) {
            let thing = self.at(site.clone(), |this| this.hotspot(id, hotspot));
            things.push((id, "a hotspot", Some(thing), zones.get(&**id)));
        }
        for (id, exit, site) in setting.entries("exits", |room| &room.exits) {
            things.push((id, "an exit", self.at(site.clone(), |this| this.exit(from, id, exit)), zones.get(&**id)));
        }
        for (id, prop, site) in setting.entries("props", |room| &room.props) {
            let thing = self.at(site.clone(), |this| this.prop(id, prop));
            let placing = [props, actors, zones].into_iter().find_map(|table| table.get(&**id));
            things.push((id, "a prop", Some(thing), placing));
        }
        for (id, actor, site) in setting.entries("actors", |room| &room.actors) {
            let thing = self.at(site.clone(), |this| this.actor(id, actor));
            things.push((id, "an actor", Some(thing), actors.get(&**id).or(props.get(&**id))));
        }

        let (mut stored, mut seen) = (Vec::new(), FxHashMap::<&str, &str>::default());
        for (id, what, thing, placing) in things {
            if let Some(other) = seen.insert(id, what) {
                let is_clash = (other, what) == ("a hotspot", "an exit");
                let code = if is_clash { Code::ExitHotspotClash } else { Code::DuplicateId };
                self.report.error(code, id.span, format!("\"{id}\" is both {what} and {other}")).hint(if is_clash {
                    "an exit is a hotspot already: remove the hotspot"
                } else {
                    "give each an id of its own"
                });
                continue;
            }
            let Some(mut thing) = thing else { continue };
            place(&mut thing, placing);
            let has_art = matches!(&thing.look, Look::Prop(look) if look.states.iter().any(|(_, art)| art.is_some()));
            if placing.is_none() && (thing.interactive || has_art) && !geometry.incomplete {
                self.no_zone(setting, id, what);
            }
            self.usage.things.insert((from.id, thing.id), id.span);
            stored.push(*pools.things.entry(encode(&thing)).or_insert_with(|| {
                self.story.things.push(thing);
                ThingDefId::new(self.story.things.len() - 1)
            }));
        }
        stored
    }

    fn no_zone(&mut self, setting: &Setting, id: &Word, what: &str) {
        let table = match what {
            "a prop" => "props",
            "an actor" => "actors",
            _ => "hotspots",
        };
        let is_inherited = |base: &&Setting| base.own().span.holds(id.span);
        let owner = setting.base.as_deref().filter(is_inherited).unwrap_or(setting).id();
        self.report
            .warning(
                Code::NoZone,
                id.span,
                format!("\"{id}\" has no place in the layout, so it is neither drawn nor a target"),
            )
            .hint(format!("add it to \"{table}\" in layout/{owner}.json5"))
            .about(setting.id())
            .about(id);
    }

    fn scene(&mut self, pools: &mut Pools, setting: &Setting, things: Vec<ThingDefId>) -> SceneId {
        let geometry = &*setting.geometry;
        let (ground, gates) = self.ground(&mut pools.floors, setting);
        let ambience = setting.sited("ambience", |room| room.ambience.as_deref());
        let footsteps = setting.field("footsteps", |room| room.footsteps.as_ref());
        let layers = setting.layers().into_iter();
        let scene = Scene {
            width: geometry.size[0],
            height: geometry.size[1],
            // A tilemap is seen from above. Any other room is seen from the side, and has little to show under its floor.
            headroom: if geometry.tilemap.is_some() { 0.0 } else { (self.story.presentation.size[1] / 6.0).round() },
            decor: setting.field("decor", |room| room.decor.as_ref()).map(|decor| self.picture_clip(decor)),
            layers: layers.map(|(layer, site)| self.at(site.clone(), |this| this.layer(setting, layer))).collect(),
            signs: self.signs(setting),
            occluders: geometry.occluders.values().cloned().collect(),
            fades: super::atmosphere::fades_in(setting),
            atmosphere: self.room_atmosphere(setting),
            music: setting.field("music", |room| room.music.as_ref()).and_then(|id| self.sound(SoundKind::Music, id)),
            ambience: ambience
                .map_or_else(Vec::new, |(sounds, site)| self.at(site.clone(), |this| this.ambience(sounds))),
            footsteps: footsteps.map_or_else(Vec::new, |sounds| self.footsteps(sounds)),
            ground,
            gates,
            scale: geometry.scale,
            points: geometry.points.iter().map(|(id, point)| (self.name(id), point.at)).collect(),
            things,
        };
        *pools.scenes.entry(encode(&scene)).or_insert_with(|| {
            self.story.scenes.push(scene);
            SceneId::new(self.story.scenes.len() - 1)
        })
    }

    fn ambience(&mut self, sounds: &[content::Ambience]) -> Vec<Ambience> {
        let lower = |ambience: &content::Ambience| {
            let (when, volume) = (self.when(&ambience.when), ambience.volume.map_or(1.0, |volume| volume.0 as f32));
            Some(Ambience { sound: self.sound(SoundKind::Sfx, &ambience.sfx)?, when, volume })
        };
        sounds.iter().filter_map(lower).collect()
    }

    fn layer(&mut self, setting: &Setting, layer: &content::Layer) -> Layer {
        let clip = self.picture_clip(&layer.image);
        let (x, y, z, parallax, overrides) =
            setting.geometry.layers.get(&*layer.id).cloned().unwrap_or((0.0, 0.0, None, 1.0, Vec::new()));
        // A stand-in is small, so that it does not cover the room.
        let [width, height] = self.size_of(&clip).unwrap_or([48.0, 48.0]);
        let given = |wanted, usual| overrides.iter().find(|given| given.0 == wanted).map_or(usual, |given| given.1);
        let bottom = y + height * given(Property::ScaleY, 1.0) * (1.0 - given(Property::AnchorY, 0.0));
        let depth = match layer.role {
            LayerRole::Backdrop => LayerDepth::Backdrop(z.unwrap_or(0.0)),
            LayerRole::Scenery => LayerDepth::Scenery(z.unwrap_or(bottom)),
            LayerRole::Foreground => LayerDepth::Foreground(z.unwrap_or(0.0)),
        };
        let (visible, id) = (self.when(&layer.visible), self.name(&layer.id));
        Layer { clip, rect: Rect::new(x, y, width, height), overrides, depth, parallax, visible, id }
    }

    /// The room's own logic, if it has any, then its type's, then the triggers of both.
    fn logics<'s>(&mut self, pools: &mut Pools<'s>, setting: &Setting<'s>, game: &Game) -> Vec<LogicId> {
        let inherited = setting.base.as_ref().map(|base| {
            let (whole, id) = pools.types.entry(base.id()).or_insert_with(|| {
                let whole = self.at(base.site.clone(), |this| this.room_logic(game, base.id(), base.own()));
                let id = self.add_logic(whole.logic.clone());
                (whole, id)
            });
            match whole.under(setting.own(), &self.story.names) {
                Some(left) => *pools.variants.entry(encode(&left)).or_insert_with(|| self.add_logic(left)),
                None => *id,
            }
        });
        let own = self.room_logic(game, setting.id(), setting.own()).logic;
        let own = (own != Logic::default()).then(|| self.add_logic(own));
        let zones = Some(Logic { triggers: self.triggers(setting), ..Logic::default() });
        let zones = zones.filter(|it| !it.triggers.is_empty());
        let zones = zones.map(|it| *pools.variants.entry(encode(&it)).or_insert_with(|| self.add_logic(it)));
        own.into_iter().chain(inherited).chain(zones).collect()
    }
}
