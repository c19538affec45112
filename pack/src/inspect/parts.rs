//! The parts of a bundle, what each weighs, and which of them a room or a type is made of.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::*;

use wayfare_compiler::assets::usage::{self, User};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Part {
    Room(RoomId),
    Scene(SceneId),
    Thing(ThingDefId),
    Logic(LogicId),
    Block(BlockId),
    Text(TextId),
    Ground(GroundId),
    Art(ArtId),
    Sound(SoundId),
}

pub(super) type Parts = BTreeSet<Part>;

/// Bytes of the bundle.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Weight {
    pub bytes: u64,
    /// Definitions, rules and lines.
    pub story: u64,
    /// The floor and tiles.
    pub ground: u64,
    pub art: u64,
    pub sound: u64,
}

pub(super) struct Scales<'a> {
    bundle: &'a Bundle,
    story: &'a Story,
    sections: HashMap<(SectionKind, u32), u64>,
    /// By [`ArtId`]: its share, by area, of the pages that it is on.
    pub art: Vec<u64>,
    shown: BTreeMap<User, BTreeSet<ArtId>>,
}

impl<'a> Scales<'a> {
    pub fn new(bundle: &'a Bundle) -> Result<Self, BundleError> {
        let (story, media) = (&**bundle.story(), bundle.media());
        let grounds = bundle.entries().filter(|entry| entry.kind == SectionKind::GROUND).count();
        // Only each ground's pictures are kept, not its floor.
        let ground = |at| Ok(Ground { clips: bundle.ground(GroundId::new(at))?.clips, ..Ground::default() });
        let grounds = (0..grounds).map(ground).collect::<Result<Vec<_>, BundleError>>()?;
        let mut shown = BTreeMap::<_, BTreeSet<_>>::new();
        usage::each_use(story, &grounds, |art, user, _| shown.entry(user).or_default().extend([art]));

        let sections = bundle.entries().map(|entry| ((entry.kind, entry.number), entry.len)).collect();
        let mut scales = Self { bundle, story, sections, art: Vec::new(), shown };
        let area = |piece: &Piece| u64::from(piece.pixels[2]) * u64::from(piece.pixels[3]);
        let mut covered = HashMap::<PageId, u64>::new();
        for piece in media.art.iter().flat_map(|art| &art.pieces) {
            *covered.entry(piece.page).or_default() += area(piece);
        }
        let share =
            |piece: &Piece| scales.section(SectionKind::PAGE, piece.page.0) * area(piece) / covered[&piece.page].max(1);
        scales.art = media.art.iter().map(|art| art.pieces.iter().map(share).sum()).collect();
        Ok(scales)
    }

    pub fn section(&self, kind: SectionKind, number: u32) -> u64 {
        self.sections.get(&(kind, number)).copied().unwrap_or(0)
    }

    pub fn weigh<'p>(&self, parts: impl IntoIterator<Item = &'p Part>) -> Weight {
        let (story, mut weight) = (self.story, Weight::default());
        for &part in parts {
            let (total, bytes) = match part {
                Part::Room(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Scene(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Thing(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Logic(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Block(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Text(id) => (&mut weight.story, encode(&story[id]).len() as u64),
                Part::Ground(id) => (&mut weight.ground, self.section(SectionKind::GROUND, id.0)),
                Part::Art(id) => (&mut weight.art, self.art[id.index()]),
                Part::Sound(id) => (&mut weight.sound, self.section(SectionKind::SOUND, id.0)),
            };
            *total += bytes;
            weight.bytes += bytes;
        }
        weight
    }

    pub fn room(&self, id: RoomId) -> Parts {
        let (room, scene) = (&self.story[id], self.story.scene(id));
        let mut parts =
            Parts::from([Part::Room(id), Part::Text(room.name), Part::Scene(room.scene), Part::Ground(scene.ground)]);
        parts.extend(scene.things.iter().copied().map(Part::Thing));
        parts.extend(scene.music.into_iter().chain(scene.ambience.iter().map(|loops| loops.sound)).map(Part::Sound));
        parts.extend(self.shown_by(User::Scene(room.scene)).map(Part::Art));
        for &logic in &room.logic {
            self.add_logic(logic, &mut parts);
        }
        for rule in &room.exit_rules {
            self.add_block(rule.block, &mut parts);
        }
        parts
    }

    pub fn object_type(&self, id: ObjectTypeId) -> Parts {
        let mut parts = Parts::from([Part::Thing(self.story[id].thing)]);
        parts.extend(self.shown_by(User::ObjectType(id)).map(Part::Art));
        self.add_logic(self.story[id].logic, &mut parts);
        parts
    }

    /// The pages that a room's scenery and cast are on.
    pub fn pages(&self, room: RoomId) -> BTreeSet<PageId> {
        let cast = self.story.things_of(room).filter_map(|def| match def.look {
            Look::Character { character, .. } => Some(User::Character(character)),
            _ => None,
        });
        let art = cast.chain([User::Scene(self.story[room].scene)]).flat_map(|user| self.shown_by(user));
        art.flat_map(|art| &self.bundle.media().art[art.index()].pieces).map(|piece| piece.page).collect()
    }

    fn shown_by(&self, user: User) -> impl Iterator<Item = ArtId> {
        self.shown.get(&user).into_iter().flatten().copied()
    }

    pub fn add_logic(&self, id: LogicId, parts: &mut Parts) {
        let logic = &self.story[id];
        parts.insert(Part::Logic(id));
        let blocks = (logic.rules.iter().map(|rule| rule.block))
            .chain(logic.looks.iter().chain(&logic.talks).map(|(_, block)| *block))
            .chain(logic.hints.iter().map(|hint| hint.block))
            .chain(logic.scripts.iter().map(|script| script.block))
            .chain(logic.triggers.iter().flat_map(|trigger| trigger.blocks()))
            .chain(logic.listeners.iter().map(|listener| listener.block));
        for block in blocks.chain(logic.on_enter).chain(logic.on_exit) {
            self.add_block(block, parts);
        }
    }

    fn add_block(&self, id: BlockId, parts: &mut Parts) {
        parts.insert(Part::Block(id));
        parts.extend(self.story[id].ops.iter().flat_map(Op::uses).map(|used| match used {
            Use::Text(text) => Part::Text(text),
            Use::Sound(sound) => Part::Sound(sound),
        }));
    }
}
