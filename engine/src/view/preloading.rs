//! Which pictures are needed now, and which may be soon.

use super::View;
use wayfare_format::{ArtId, Character, Clip, HeroId, Look, RoomId, ThingDef};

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

impl View<'_> {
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
        let ground = self.ground(room);
        let layers = scene.layers.iter().map(|layer| &layer.clip);
        art.extend(scene.decor.iter().chain(layers).chain(&ground.clips).flat_map(of_clip));
        let atmospheres = [&scene.atmosphere, &self.story.presentation.atmosphere];
        art.extend(atmospheres.into_iter().flat_map(|it| it.pictures()).flat_map(|(clip, _)| of_clip(clip)));
        for def in self.story.things_of(room) {
            self.art_of_thing(def, art);
        }
    }

    pub fn art_needed(&self) -> Vec<ArtId> {
        let mut art = Vec::new();
        self.art_of_room(self.here(), &mut art);
        let mut visitors: Vec<_> =
            self.stage.in_room().into_iter().map(|(_, thing)| (thing.def, thing.character)).collect();
        visitors.sort_unstable();
        visitors.dedup();
        for visitor in visitors {
            match visitor {
                (Some(def), _) => self.art_of_thing(&self.story[def], &mut art),
                (None, Some(character)) => of_character(&self.story[character], &mut art),
                (None, None) => {}
            }
        }
        art.extend(self.facts.bag(self.stage.active()).iter().filter_map(|slot| self.story[slot.item].icon));
        art.extend(self.portraits_needed());
        art.extend(self.story.heroes.iter().filter_map(|hero| self.story[hero.character].portrait));
        art.extend(self.story.presentation.interface.art());
        once_each(art)
    }

    pub fn art_ahead(&self) -> Vec<ArtId> {
        let exits = self.story[self.here()].passages.iter().map(|passage| passage.to);
        let landing = self.travel.trip().and_then(|trip| self.story.destination(trip.to)?.room);
        let heroes = (0..self.story.heroes.len()).map(|hero| self.stage.room_of(HeroId::new(hero)));
        let mut art = Vec::new();
        for room in exits.chain(landing).chain(heroes) {
            self.art_of_room(room, &mut art);
        }
        art.extend(self.story.panels.parts().flat_map(|part| part.face.images().chain(part.face.frame_art())));
        once_each(art)
    }
}
