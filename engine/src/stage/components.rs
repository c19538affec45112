//! The engine's components. A host may query them; only the engine changes them.

use std::sync::Arc;

use wayfare_format::{Facing, HeroId, Look, Name, Placement, Point, Rect, RoomId, TextId, ThingDef};

/// Where and how something stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub(crate) room: RoomId,
    pub(crate) at: Point,
    pub(crate) facing: Facing,
    /// It last faced left, which shows while it faces front or back and has no art for that.
    pub(crate) mirrored: bool,
    pub(crate) pose: Option<Name>,
    pub(crate) acting: Option<Acting>,
}

/// A character's `anim` or a prop's `play`, with times by the game's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acting {
    pub name: Name,
    pub since: u64,
    pub until: Option<u64>,
}

impl Stance {
    pub(crate) fn at(room: RoomId, at: Point) -> Self {
        Self { room, at, facing: Facing::Right, mirrored: false, pose: None, acting: None }
    }

    /// How a declared thing stands until the story moves it.
    pub(crate) fn laid_out(room: RoomId, def: &ThingDef) -> Self {
        let (at, flip) = match def.placement {
            Placement::Nowhere => (Point::default(), false),
            Placement::Zone(ref outline) => (Rect::around(outline).centre(), false),
            Placement::Standing { at, flip, .. } => (at, flip),
        };
        let mut stance = Self::at(room, at);
        if let Look::Character { pose, facing, .. } = def.look {
            stance.pose = pose;
            stance.turn(facing);
        }
        if flip {
            stance.turn(Facing::Left);
        }
        stance
    }

    /// Where its feet are, in its room.
    pub fn position(&self) -> Point {
        self.at
    }

    pub(crate) fn turn(&mut self, facing: Facing) {
        self.facing = facing;
        self.mirrored = facing == Facing::Left || (self.mirrored && facing != Facing::Right);
    }

    pub(crate) fn turn_towards(&mut self, point: Point) {
        let (dx, dy) = (point.x - self.at.x, point.y - self.at.y);
        if dx.abs() > 0.5 {
            self.turn(if dx < 0.0 { Facing::Left } else { Facing::Right });
        }
        if dy.abs() > 2.0 * dx.abs() + 0.5 {
            self.turn(if dy < 0.0 { Facing::Back } else { Facing::Front });
        }
    }
}

/// A character whom the player can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub(crate) id: HeroId,
    /// Where they last arrived.
    pub(crate) destination: Option<Name>,
}

/// A spawned object or a placed shuttle: it stays where it was left, in its own world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Loose;

/// The world that a hero or a loose entity is in. [`Game::world_name`](crate::Game::world_name) gives its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InWorld(pub(crate) Name);

/// On a loose entity while its world is not live: it is not drawn, not a target and not simulated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parked;

/// A loose entity's tags. One with a tag in `travel.carry` travels with the hero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(pub(crate) Arc<[Name]>);

/// Using it opens the travel screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shuttle {
    pub(crate) label: Option<TextId>,
}

/// It walks after the active hero.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Follower;
