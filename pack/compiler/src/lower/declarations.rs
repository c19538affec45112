//! Records, for an editor, where each name is declared, and the names that are matched without a lookup.

use super::used::Used;
use crate::content::*;
use crate::diagnostics::{Role, kind};
use crate::symbols::Lowering;
use crate::syntax::{Either, Word};

impl Lowering<'_, '_> {
    /// To be called before any name is looked up.
    pub(super) fn record_declarations(&mut self, content: &Content, used: &Used) {
        let Some(mentions) = &mut self.report.mentions else { return };
        mentions.rooms = content.rooms.keys().cloned().collect();
        let titles = || content.dialogue.iter().flat_map(|file| &file.body.script.nodes).map(|node| &node.title);
        mentions.nodes = titles().map(|title| title.text.clone()).collect();
        self.declares(None, kind::NODE, titles());
        self.record_game(content, used);
        // What a room declares is offered by the lookups themselves.
        if self.report.probed().is_some() {
            return;
        }
        for (kind, rooms) in [(kind::ROOM, &content.rooms), (kind::ROOM_TYPE, &content.room_types)] {
            for room in rooms.values() {
                self.record(kind, Role::Declares, &room.id);
                self.record_all(None, kind, Role::Uses, &room.body.id);
                self.record_room(&room.id, &room.body, &content.game.body);
            }
        }
        for (id, layout) in &content.layouts {
            // A location that shares its type's id shares its layout too.
            let is_own = content.rooms.get(id).is_some_and(|room| room.body.room_type.as_deref() != Some(&**id));
            self.record(if is_own { kind::ROOM } else { kind::ROOM_TYPE }, Role::Places, &layout.id);
            self.record_layout(id, &layout.body);
        }
    }

    fn record_all<'w>(&mut self, home: Option<&str>, kind: &str, role: Role, ids: impl IntoIterator<Item = &'w Word>) {
        for id in ids {
            self.record_in(home, kind, role, id);
        }
    }

    fn declares<'w>(&mut self, home: Option<&str>, kind: &str, ids: impl IntoIterator<Item = &'w Word>) {
        self.record_all(home, kind, Role::Declares, ids);
    }

    fn record_game(&mut self, content: &Content, used: &Used) {
        let game = &content.game.body;
        self.declares(None, kind::ITEM, game.items.ids());
        self.declares(None, kind::CHARACTER, game.characters.ids());
        self.declares(None, kind::VERB, game.verbs.iter().flat_map(|verbs| &verbs.value).map(|verb| &verb.id));
        self.declares(None, "place on the map", game.map.iter().flat_map(|map| map.places.ids()));
        self.declares(None, kind::REGION, game.map.iter().flat_map(|map| map.regions.ids()));
        self.declares(None, kind::ENDING, game.endings.ids());
        self.declares(None, kind::CHECKPOINT, game.checkpoints.ids());
        self.declares(None, kind::OBJECTIVE, game.objectives.ids());
        self.declares(None, kind::NOTE, game.notes.ids());
        self.declares(None, kind::DOCUMENT, game.documents.ids());
        for (id, panel) in game.panels.iter() {
            self.record(kind::PANEL, Role::Declares, id);
            self.declares(
                Some(id),
                kind::BUTTON,
                panel.with_descendants().into_iter().filter_map(|part| part.button.as_ref()),
            );
        }
        self.declares(None, "achievement", game.achievements.ids());
        self.declares(None, kind::SCRIPT, game.scripts.iter().map(|script| &script.id));
        self.declares(None, kind::TOPIC, used.mentions.topics.iter().copied());
        let templates = game.routines.templates.iter().map(|(id, _)| id);
        self.declares(None, kind::ROUTINE, game.routines.ids().chain(templates));
        let templates = game.object_types.templates.iter().map(|(id, _)| id);
        self.declares(None, kind::OBJECT_TYPE, game.object_types.ids().chain(templates));
        for (id, object) in game.object_types.iter() {
            self.record_parts(id, object);
        }
        for &(id, of) in used.mentions.loose.iter().filter(|(id, _)| &*id.text != "self") {
            let id = Word::new(id.split_once('.').map_or(id, |(_, own)| own), id.span);
            self.record(kind::THING, Role::Declares, &id);
            if let Some(object) = of.and_then(|of| game.object_types.find(of)) {
                self.record_parts(&id, object);
            }
        }
        if let Some(audio) = &game.audio {
            for (kind, table) in [(kind::SFX, &audio.sfx), ("music", &audio.music), (kind::VOICE, &audio.voices)] {
                self.declares(None, kind, table.ids());
            }
        }
        for destination in super::travel::destinations(content) {
            self.declares(None, kind::DESTINATION, [&destination.id].into_iter().chain(&destination.world));
        }
        let heroes = game.hero.iter().chain(game.players.iter().flat_map(|players| players.ids.iter()));
        self.record_all(None, kind::CHARACTER, Role::Uses, heroes);
        for entry in game.lint.iter().flat_map(|lint| lint.ignore.iter()) {
            if let Some((_, subject)) = entry.split_once(':') {
                self.record(kind::IGNORED, Role::Uses, &Word::new(subject.trim(), entry.span));
            }
        }
    }

    /// The states and animations that `thing` has from its type.
    fn record_parts(&mut self, thing: &str, object: &ObjectType) {
        self.declares(Some(thing), kind::STATE, object.states.ids());
        self.declares(Some(thing), kind::ANIMATION, object.anims.ids());
    }

    fn record_room(&mut self, id: &str, room: &Room, game: &Game) {
        let home = Some(id);
        self.record_all(None, kind::ROOM_TYPE, Role::Uses, &room.room_type);
        let layers = room.stage.iter().flat_map(|stage| &stage.layers).map(|layer| &layer.id);
        let things = room.hotspots.ids().chain(room.exits.ids()).chain(room.props.ids()).chain(room.actors.ids());
        self.declares(home, kind::THING, things.chain(layers));
        self.declares(home, kind::VARIABLE, room.vars.ids());
        self.declares(home, kind::SCRIPT, room.scripts.iter().map(|script| &script.id));
        self.declares(home, kind::TRIGGER, room.triggers.ids());
        self.declares(home, kind::BLOCKER, room.blockers.ids());
        self.declares(home, "brush", room.brushes.ids());
        for (id, prop) in room.props.given() {
            self.declares(Some(id), kind::STATE, prop.states.ids());
            self.declares(Some(id), kind::ANIMATION, prop.anims.ids());
            if let Some(object) = prop.object_type.as_ref().and_then(|of| game.object_types.find(of)) {
                self.record_parts(id, object);
            }
        }
        // What a location removes from its type is not lowered.
        let looks = room.look.ids().filter(|id| room.look.removes(id));
        for target in looks.chain(room.talk.ids().filter(|id| room.talk.removes(id))) {
            let is_item = game.items.find(target).is_some();
            self.record_in(
                home.filter(|_| !is_item),
                if is_item { kind::ITEM } else { kind::THING },
                Role::Uses,
                target,
            );
        }
    }

    fn record_layout(&mut self, id: &str, layout: &Layout) {
        let home = Some(id);
        self.declares(home, kind::ENTRY, layout.entries.ids().chain(layout.markers.ids()));
        let things = layout.hotspots.ids().chain(layout.props.ids()).chain(layout.actors.ids());
        self.record_all(home, kind::THING, Role::Places, things.chain(layout.layers.ids()));
        self.record_all(home, kind::TRIGGER, Role::Places, layout.triggers.ids());
        self.record_all(home, kind::BLOCKER, Role::Places, layout.blockers.ids());
        let stands = layout.props.given().chain(layout.actors.given()).map(|(_, stand)| &stand.approach);
        for approach in layout.hotspots.given().map(|(_, zone)| &zone.approach).chain(stands) {
            if let Some(Either::Left(entry)) = approach {
                self.record_in(home, kind::ENTRY, Role::Uses, entry);
            }
        }
    }
}
