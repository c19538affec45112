//! Which room types and object types a game uses. The others are scratch pads, of which nothing is checked or packed.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::SoundKind;

use crate::commands::Mentions;
use crate::content::*;
use crate::diagnostics::{Report, Span};
use crate::source_map::LeftOut;
use crate::syntax::*;

impl<'s> Mentions<'s> {
    fn topics(&mut self, topics: &'s [Topic]) {
        for topic in topics {
            self.topics.extend(&topic.id);
            self.commands(&topic.commands);
            self.topics(&topic.topics);
        }
    }

    fn logic(&mut self, rules: &'s [Rule], scripts: &'s [Script], listeners: &'s [Listener]) {
        self.commands(rules.iter().map(|rule| &rule.commands));
        self.commands(scripts.iter().map(|script| &script.commands));
        self.commands(listeners.iter().map(|listener| &listener.commands));
    }

    fn room(&mut self, room: &'s Room) {
        self.logic(&room.on, &room.scripts, &room.events);
        self.commands(room.on_enter.iter().chain(&room.on_exit));
        let triggers = || room.triggers.given().map(|(_, trigger)| trigger);
        self.commands(triggers().flat_map(|trigger| trigger.on_enter.iter().chain(&trigger.on_leave)));
        let footsteps = triggers().flat_map(|trigger| &trigger.footsteps).chain(&room.footsteps);
        self.sounds.extend(footsteps.flat_map(|sounds| sounds.iter()).map(|id| (SoundKind::Sfx, id)));
        for (_, talk) in room.talk.given() {
            self.topics(talk.topics());
        }
        self.object_types.extend(room.props.given().flat_map(|(_, prop)| &prop.object_type));
        self.object_types.extend(room.hotspots.given().flat_map(|(_, hotspot)| &hotspot.object_type));
        let exit_sounds = room.exits.given().flat_map(|(_, exit)| &exit.sfx);
        let effects = room.ambience.iter().flatten().map(|ambience| &ambience.sfx).chain(exit_sounds);
        self.sounds.extend(effects.map(|id| (SoundKind::Sfx, id)));
        self.sounds.extend(room.music.iter().map(|id| (SoundKind::Music, id)));
    }

    fn object_type(&mut self, object: &'s ObjectType) {
        self.logic(&object.on, &[], &[]);
        self.topics(object.talk.as_ref().map_or(&[], Conversation::topics));
    }
}

pub(super) struct Used<'s> {
    pub room_types: Vec<&'s Document<Room>>,
    /// In written order.
    pub object_types: Vec<(&'s Word, &'s ObjectType)>,
    pub mentions: Mentions<'s>,
    /// What the unused types name.
    pub unused: Mentions<'s>,
}

impl<'s> Used<'s> {
    pub fn of(content: &'s Content) -> Self {
        let (game, mut mentions, mut unused) = (&content.game.body, Mentions::default(), Mentions::default());
        mentions.logic(game.rules.as_ref().map_or(&[], |rules| &rules.on), &game.scripts, &game.events);
        mentions.commands(game.routines.iter().map(|(_, commands)| commands).chain(&game.start.intro));
        mentions.commands(button_commands(&game.panels).map(|(_, commands)| commands));
        mentions.commands(content.dialogue.iter().flat_map(|file| file.body.ours()));
        for room in content.rooms.values() {
            mentions.room(&room.body);
        }

        let named: FxHashSet<_> = content.rooms.values().filter_map(|room| room.body.room_type.as_deref()).collect();
        let (room_types, pads): (Vec<_>, Vec<_>) = content.room_types.values().partition(|of| named.contains(&*of.id));
        for of in room_types.iter() {
            mentions.room(&of.body);
        }
        for pad in pads.iter() {
            unused.room(&pad.body);
        }

        // An object type may spawn another, so the list grows while it is gone through.
        let (mut placed, mut next) = (FxHashSet::<&str>::default(), 0);
        while let Some(&id) = mentions.object_types.get(next) {
            next += 1;
            if placed.insert(id)
                && let Some(object) = game.object_types.find(id)
            {
                mentions.object_type(object);
            }
        }
        let all = game.object_types.iter().map(|(id, object)| (id, object));
        let (object_types, pads): (Vec<_>, Vec<_>) = all.partition(|(id, _)| placed.contains(&*id.text));
        for (_, pad) in pads.iter() {
            unused.object_type(pad);
        }
        Self { room_types, object_types, mentions, unused }
    }

    /// What the story calls each object type. A save finds the type of a loose object by that name, so where one is
    /// spawned, copies that differ only in wording keep their whole names.
    pub fn object_type_names(&self, game: &Game) -> Vec<Word> {
        let spawned: FxHashSet<_> = self.mentions.loose.iter().filter_map(|&(_, of)| Some(&**of?)).collect();
        let mut alike = FxHashMap::<String, Vec<&str>>::default();
        for (id, _) in &self.object_types {
            alike.entry(game.object_types.lasting(id)).or_default().push(id);
        }
        let name = |&(id, _): &(&Word, _)| {
            let lasting = game.object_types.lasting(id);
            let clashes = alike[&lasting].len() > 1 && alike[&lasting].iter().any(|id| spawned.contains(id));
            if clashes { id.clone() } else { Word::new(&lasting, id.span) }
        };
        self.object_types.iter().map(name).collect()
    }

    fn has_room_type(&self, id: &str) -> bool {
        self.room_types.iter().any(|of| &*of.id == id)
    }

    fn has_object_type(&self, id: &str) -> bool {
        self.object_types.iter().any(|(used, _)| &*used.text == id)
    }

    /// Reports what is wrong with the shape of each part that is used.
    pub fn admit_faults(&self, content: &Content, report: &mut Report) -> SuppressedErrors {
        let mut suppressed = SuppressedErrors::default();
        let pads = content.game.body.object_types.iter().filter(|(id, _)| !self.has_object_type(id));
        let pads: Vec<Span> = pads.filter_map(|(id, pad)| content.game.place_of(id, pad.span)).collect();
        suppressed.admit(&content.game, true, |span| !pads.iter().any(|pad| pad.holds(span)), report);
        for document in &content.dialogue {
            suppressed.admit(document, false, |_| true, report);
        }
        for document in &content.mods {
            suppressed.admit(document, true, |_| true, report);
        }
        for document in content.rooms.values().chain(self.room_types.iter().copied()) {
            suppressed.admit(document, false, |_| true, report);
        }
        for (id, layout) in &content.layouts {
            if content.rooms.contains_key(id) || self.has_room_type(id) {
                suppressed.admit(layout, false, |_| true, report);
            }
        }
        suppressed
    }

    pub fn left_out(&self, content: &Content) -> Vec<LeftOut> {
        let rooms = content.room_types.keys().filter(|id| !self.has_room_type(id));
        let objects = content.game.body.object_types.iter().filter(|(id, _)| !self.has_object_type(id));
        let rooms = rooms.map(|id| LeftOut { kind: "room type", id: id.to_string() });
        let Game { object_types, routines, .. } = &content.game.body;
        let objects = objects.map(|(id, _)| id).chain(object_types.unused());
        let objects = objects.map(|id| LeftOut { kind: "object type", id: id.to_string() });
        let routines = routines.unused().map(|id| LeftOut { kind: "routine", id: id.to_string() });
        rooms.chain(objects).chain(routines).collect()
    }
}
