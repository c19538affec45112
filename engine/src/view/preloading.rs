//! Which pictures are needed now, and which may be soon.

use crate::game::Game;
use wayfare_format::{ArtId, Character, Clip, Look, RoomId, ThingDef};

fn of_clip(clip: &Clip) -> impl Iterator<Item = ArtId> {
    clip.frames.iter().map(|frame| frame.0)
}

fn of_character(character: &Character, art: &mut Vec<ArtId>) {
    let poses = character.costumes.iter().flat_map(|costume| &costume.1);
    let clips = poses.flat_map(|pose| [&pose.left, &pose.front, &pose.back].into_iter().flatten().chain([&pose.right]));
    art.extend(clips.flat_map(of_clip).chain(character.portrait));
}

fn once_each(mut art: Vec<ArtId>) -> Vec<ArtId> {
    art.sort_unstable();
    art.dedup();
    art
}

impl Game {
    fn art_of_thing(&self, def: &ThingDef, art: &mut Vec<ArtId>) {
        match &def.look {
            Look::Unseen => {}
            Look::Prop(look) => {
                let states = look.states.iter().filter_map(|state| state.1.as_ref());
                art.extend(states.chain(look.anims.iter().map(|anim| &anim.1)).flat_map(of_clip));
            }
            Look::Character { character, .. } => of_character(&self.story[*character], art),
        }
    }

    fn art_of_room(&self, room: RoomId, art: &mut Vec<ArtId>) {
        let scene = self.story.scene(room);
        let ground = self.read_ground(scene.ground).unwrap_or_default();
        let layers = scene.layers.iter().map(|layer| &layer.clip);
        art.extend(scene.decor.iter().chain(layers).chain(&ground.clips).flat_map(of_clip));
        self.story.things_of(room).for_each(|def| self.art_of_thing(def, art));
    }

    /// The pictures of this room, of those in it, and of the bag.
    pub fn art_needed(&self) -> Vec<ArtId> {
        let mut art = Vec::new();
        self.art_of_room(self.here(), &mut art);
        let mut visitors: Vec<_> = self.in_room().into_iter().map(|(_, thing)| (thing.def, thing.character)).collect();
        visitors.sort_unstable();
        visitors.dedup();
        for visitor in visitors {
            match visitor {
                (Some(def), _) => self.art_of_thing(&self.story[def], &mut art),
                (None, character) => character.into_iter().for_each(|it| of_character(&self.story[it], &mut art)),
            }
        }
        art.extend(self.state.facts.bag(self.state.active).iter().filter_map(|slot| self.story[slot.item].icon));
        art.extend(self.story.heroes.iter().filter_map(|hero| self.story[hero.character].portrait));
        once_each(art)
    }

    /// The pictures of the rooms that an exit, the trip or a switch leads to.
    pub fn art_ahead(&self) -> Vec<ArtId> {
        let exits = self.story[self.here()].passages.iter().map(|passage| passage.to);
        let landing = self.state.trip.and_then(|trip| self.destination(trip.to)?.room);
        let mut art = Vec::new();
        for room in exits.chain(landing).chain(self.heroes.iter().map(|&hero| self.stance(hero).room)) {
            self.art_of_room(room, &mut art);
        }
        once_each(art)
    }
}
