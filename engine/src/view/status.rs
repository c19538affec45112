//! All that the controls and menus show. Texts are translated and filled.
#![allow(missing_docs)]

use crate::game::Game;
use crate::story::{Context, Fact, Fiber, ScriptState, Spoken, Wait};
use wayfare_format::Point;
use wayfare_format::{ArtId, HeroId, PlaceId, SoundId, VerbId};

/// An item in the active hero's bag.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BagItem {
    pub id: String,
    pub name: String,
    pub icon: Option<ArtId>,
    pub count: u32,
    pub used: bool,
    /// Used, and wanted by no rule here.
    pub greyed: bool,
    /// Picked, and waiting for a target.
    pub held: bool,
}

/// A verb of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VerbView {
    pub id: String,
    pub label: String,
    pub key: Option<String>,
    pub color: Option<[u8; 3]>,
    pub picked: bool,
}

/// A line that is being said.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    pub who: String,
    pub name: String,
    pub text: String,
    pub color: [u8; 3],
    pub portrait: Option<ArtId>,
    /// The top of the speaker's head; none for a voice.
    pub anchor: Option<Point>,
    pub voice: Option<SoundId>,
    /// When it began, by [`Game::clock`].
    pub started: u64,
    /// Not a background script's.
    pub foreground: bool,
}

/// A character whom the player can be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeroView {
    pub id: String,
    pub name: String,
    pub portrait: Option<ArtId>,
    pub active: bool,
    /// At rest, the player may switch to them.
    pub available: bool,
}

/// An objective in the journal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    pub id: String,
    pub title: String,
    pub done: bool,
    pub optional: bool,
    /// How many parents it has.
    pub depth: usize,
}

/// The map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapView {
    /// At rest, the player may go to a place.
    pub usable: bool,
    /// The region to show first.
    pub region: usize,
    pub regions: Vec<RegionView>,
}

/// A page of the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RegionView {
    pub id: String,
    pub name: String,
    pub image: Option<ArtId>,
    /// The unlocked ones.
    pub places: Vec<PlaceView>,
}

/// A place on the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaceView {
    pub id: String,
    pub name: String,
    /// In percent of the region's picture.
    pub pos: Point,
    pub current: bool,
}

impl Game {
    /// The id of the current room.
    pub fn room(&self) -> &str {
        &self.story[self.story[self.here()].id]
    }

    /// The name of the current room.
    pub fn room_name(&self) -> String {
        self.shown(self.story[self.here()].name, Context::GAME)
    }

    /// The id of the active hero.
    pub fn hero(&self) -> &str {
        &self.story[self.hero_id().name]
    }

    /// Where the active hero stands.
    pub fn position(&self) -> Point {
        self.stance(self.hero_entity()).at
    }

    /// How many milliseconds have been played.
    pub fn clock(&self) -> u64 {
        self.state.clock
    }

    /// Whether no foreground sequence runs.
    pub fn at_rest(&self) -> bool {
        self.state.foreground.is_none()
    }

    /// Whether a cutscene runs.
    pub fn in_cutscene(&self) -> bool {
        self.state.foreground.as_ref().is_some_and(Fiber::in_cutscene)
    }

    /// Whether the game is over.
    pub fn ended(&self) -> bool {
        self.state.ended
    }

    /// Whether the current room is a close-up.
    pub fn close_up(&self) -> bool {
        self.story[self.here()].close_up
    }

    /// The options on offer; empty unless a choice waits.
    pub fn choices(&self) -> Vec<String> {
        let Some(fiber) = self.state.foreground.as_ref().and_then(Fiber::choosing) else { return Vec::new() };
        let context = fiber.cursor().map_or(Context::GAME, |cursor| cursor.context);
        self.offers(fiber).iter().map(|offer| self.shown(offer.text, context)).collect()
    }

    /// The active hero's bag, in the order that it was filled.
    pub fn bag(&self) -> Vec<BagItem> {
        let slots = self.state.facts.bag(self.state.active).iter().map(|&slot| (slot, &self.story[slot.item]));
        slots
            .map(|(slot, item)| BagItem {
                id: self.story[item.id].to_owned(),
                name: self.shown(item.name, Context::GAME),
                icon: item.icon,
                count: slot.count,
                used: slot.used,
                greyed: self.is_greyed(slot),
                held: self.state.pick.held == Some(slot.item),
            })
            .collect()
    }

    /// The game's verbs.
    pub fn verbs(&self) -> Vec<VerbView> {
        let verbs = self.story.verbs.iter().enumerate();
        verbs
            .map(|(index, verb)| VerbView {
                id: self.story[verb.id].to_owned(),
                label: self.shown(verb.label, Context::GAME),
                key: verb.key.clone(),
                color: verb.color,
                picked: self.state.pick.verb == Some(VerbId::new(index)),
            })
            .collect()
    }

    /// The lines on screen, and whether each is the foreground's. Those of scripts pause with the scripts.
    pub(super) fn spoken(&self) -> Vec<(&Spoken, bool)> {
        let scripts = self.live_scripts().filter(|_| self.at_rest() && !self.state.ended);
        let scripts =
            scripts.filter_map(|script| if let ScriptState::Waiting(fiber) = script { Some(fiber) } else { None });
        let mut lines = Vec::new();
        for fiber in self.state.foreground.iter().chain(scripts) {
            fiber.each(|fiber| {
                lines.extend(if let Wait::Line(line) = &fiber.wait { Some((line, !self.at_rest())) } else { None })
            });
        }
        lines
    }

    /// The lines that are being said.
    pub fn speech(&self) -> Vec<Line> {
        let line = |(line, foreground): (&Spoken, bool)| {
            let (who, name, color) = self.describe(line.speaker);
            let entity =
                line.speaker.thing.and_then(|id| self.entities.get(&id).copied()).filter(|&it| self.is_present(it));
            let bounds = entity.and_then(|entity| Some(self.bounds(entity, &self.component(entity)?)));
            Line {
                who,
                name,
                text: self.wording(line),
                color,
                portrait: line.speaker.character.and_then(|character| self.story[character].portrait),
                anchor: bounds.map(|bounds| Point::new(bounds.centre().x, bounds.y)),
                voice: line.voice,
                started: line.started,
                foreground,
            }
        };
        self.spoken().into_iter().map(line).collect()
    }

    /// Every hero.
    pub fn heroes(&self) -> Vec<HeroView> {
        let heroes = (0..self.heroes.len()).map(HeroId::new).map(|id| (id, &self.story[self.story[id].character]));
        heroes
            .map(|(id, character)| HeroView {
                id: self.story[character.id].to_owned(),
                name: self.shown(character.name, Context::GAME),
                portrait: character.portrait,
                active: id == self.state.active,
                available: self.may_switch_to(id).is_ok(),
            })
            .collect()
    }

    /// The objectives, each after its parent.
    pub fn journal(&self) -> Vec<Goal> {
        let objectives = &self.story.objectives;
        let under = |parent, depth| {
            let children = objectives.iter().enumerate().filter(move |(_, objective)| objective.parent == parent);
            children.rev().map(move |(index, objective)| (index as u32, objective, depth))
        };
        let (mut goals, mut next): (_, Vec<_>) = (Vec::new(), under(None, 0).collect());
        while let Some((index, objective, depth)) = next.pop() {
            goals.push(Goal {
                id: self.story[objective.id].to_owned(),
                title: self.shown(objective.title, Context::GAME),
                done: self.test(&objective.done, Context::GAME),
                optional: objective.optional,
                depth,
            });
            next.extend(under(Some(index), depth + 1));
        }
        goals
    }

    /// The map, if the game has one.
    pub fn map(&self) -> Option<MapView> {
        let (map, room) = (self.story.map.as_ref()?, self.here());
        let places = |region: usize| {
            let known =
                map.places.iter().enumerate().filter(|&(at, _)| self.state.facts.is(Fact::Unlocked(PlaceId::new(at))));
            let places = known.map(|(_, place)| place).filter(|place| place.region as usize == region);
            places
                .map(|place| PlaceView {
                    id: self.story[place.id].to_owned(),
                    name: self.shown(place.name, Context::GAME),
                    pos: place.pos,
                    current: place.room == room,
                })
                .collect()
        };
        let regions = map.regions.iter().enumerate().map(|(index, region)| RegionView {
            id: self.story[region.id].to_owned(),
            name: self.shown(region.name, Context::GAME),
            image: region.image,
            places: places(index),
        });
        let region = map.places.iter().find(|place| place.room == room).map_or(map.start, |place| place.region);
        Some(MapView { usable: self.may_use_map().is_ok(), region: region as usize, regions: regions.collect() })
    }

    /// The music that should be playing.
    pub fn music(&self) -> Option<SoundId> {
        self.state.music.last().copied()
    }

    /// The sounds that should be looping, with their volumes.
    pub fn ambience(&self) -> Vec<(SoundId, f32)> {
        let heard = self.story.scene(self.here()).ambience.iter().filter(|it| self.test(&it.when, Context::GAME));
        heard.map(|ambience| (ambience.sound, ambience.volume)).collect()
    }
}
