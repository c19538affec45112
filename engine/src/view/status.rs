//! All that the controls and menus show. Texts are translated and filled.
#![allow(missing_docs)]

use super::View;
use crate::rules::{Context, Fact};
use crate::sequences::Spoken;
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
    /// When it began, by [`Game::clock`](crate::Game::clock).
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

/// A named ending.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EndingView {
    pub id: String,
    pub title: Option<String>,
    pub loss: bool,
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

impl View<'_> {
    pub fn room_name(&self) -> String {
        self.shown(self.story[self.here()].name, Context::GAME)
    }

    pub fn choices(&self) -> Vec<String> {
        let Some(fiber) = self.sequences.choosing() else { return Vec::new() };
        let context = fiber.cursor().map_or(Context::GAME, |cursor| cursor.context);
        self.offers(fiber).iter().map(|offer| self.shown(offer.text, context)).collect()
    }

    pub fn bag(&self) -> Vec<BagItem> {
        let slots = self.facts.bag(self.stage.active()).iter().map(|&slot| (slot, &self.story[slot.item]));
        slots
            .map(|(slot, item)| BagItem {
                id: self.story[item.id].to_owned(),
                name: self.shown(item.name, Context::GAME),
                icon: item.icon,
                count: slot.count,
                used: slot.used,
                greyed: self.is_greyed(slot.item),
                held: self.controls.pick().held == Some(slot.item),
            })
            .collect()
    }

    pub fn verbs(&self) -> Vec<VerbView> {
        let verbs = self.story.verbs.iter().enumerate();
        verbs
            .map(|(index, verb)| VerbView {
                id: self.story[verb.id].to_owned(),
                label: self.shown(verb.label, Context::GAME),
                key: verb.key.clone(),
                color: verb.color,
                picked: self.controls.pick().verb == Some(VerbId::new(index)),
            })
            .collect()
    }

    /// The lines on screen.
    pub(super) fn spoken(&self) -> Vec<&Spoken> {
        if self.facts.has_ended() { Vec::new() } else { self.sequences.spoken(self.story, self.here()) }
    }

    pub fn speech(&self) -> Vec<Line> {
        let line = |line: &Spoken| {
            let (who, name, color) = self.describe(line.speaker);
            let bounds = line.speaker.thing.and_then(|id| self.bounds_of(id));
            Line {
                who,
                name,
                text: self.wording(line),
                color,
                portrait: line.speaker.character.and_then(|character| self.story[character].portrait),
                anchor: bounds.map(|bounds| Point::new(bounds.centre().x, bounds.y)),
                voice: line.voice,
                started: line.started,
                foreground: !self.sequences.at_rest(),
            }
        };
        self.spoken().into_iter().map(line).collect()
    }

    pub fn heroes(&self) -> Vec<HeroView> {
        let heroes =
            (0..self.story.heroes.len()).map(HeroId::new).map(|id| (id, &self.story[self.story[id].character]));
        heroes
            .map(|(id, character)| HeroView {
                id: self.story[character.id].to_owned(),
                name: self.shown(character.name, Context::GAME),
                portrait: character.portrait,
                active: id == self.stage.active(),
                available: self.may_switch_to(id).is_ok(),
            })
            .collect()
    }

    pub fn ending(&self) -> Option<EndingView> {
        let ending = &self.story[self.facts.ending()?];
        let title = ending.title.map(|title| self.shown(title, Context::GAME));
        Some(EndingView { id: self.story[ending.id].to_owned(), title, loss: ending.is_loss })
    }

    pub fn map(&self) -> Option<MapView> {
        let (map, room) = (self.story.map.as_ref()?, self.here());
        let places = |region: usize| {
            let known =
                map.places.iter().enumerate().filter(|&(at, _)| self.facts.is(Fact::Unlocked(PlaceId::new(at))));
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

    pub fn ambience(&self) -> Vec<(SoundId, f32)> {
        let heard = self.story.scene(self.here()).ambience.iter().filter(|it| self.test(&it.when, Context::GAME));
        heard.map(|ambience| (ambience.sound, ambience.volume)).collect()
    }
}
