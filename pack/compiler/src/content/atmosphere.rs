//! Light, shadows, particles and transitions as written.

use wayfare_engine::Point;

use crate::commands::{Condition, ParticleCount};
use crate::syntax::declaring::*;

keywords! {
    BlendMode { Normal "normal", Add "add", Multiply "multiply" }
    ParticleKind { Rain "rain", Snow "snow", Dust "dust", Smoke "smoke", Sparks "sparks" }
}

records! {
    /// A light. It has `on` or `at`.
    Light "a light" {
        /// The hero, actor, prop or hotspot that carries it. It is out while they are not there.
        on: Option<Word>,
        /// A point, an entry or a marker.
        at: Option<Position>,
        /// `[x, y]` from there, or from the carrier's middle. It is mirrored when they turn.
        offset: Option<Point>,
        /// How far it reaches, or `[across, down]`. Default a third of the view's height.
        radius: Option<Either<Positive, (Positive, Positive)>>,
        /// Default white.
        color: Option<Color>,
        /// From 0, which is steady and the default, to 1.
        flicker: Option<Number<0, 1>>,
        /// The strength of its halo over the scene. Default 0.15.
        glow: Option<Number<0, 1>>,
        /// It shines only while this holds.
        when "if": Option<Condition>,
    }

    /// Shadows under the characters' feet.
    Shadows "shadows" {
        /// Default 0.35.
        opacity: Option<Number<0, 1>>,
        /// Props that have one too.
        under: Several<Word>,
        /// Characters and actors who have none.
        except: Several<Word>,
    }

    /// Rain, smoke or the like. What is left out is as its kind has it.
    Particles "particles" {
        /// What they begin from.
        kind: ParticleKind,
        /// The hero, actor, prop or hotspot at whose top they start. They are gone while it is not there.
        on: Option<Word>,
        /// A point, an entry or a marker at which they start.
        at: Option<Position>,
        /// `[x, y]` from `on` or `at`.
        offset: Option<Point>,
        /// `[x, y, width, height]` of the room, which they fill. With no place at all, weather fills the view.
        area: Option<Located<[Coordinate; 4]>>,
        /// In the game's `particles`: true shows them only by the `burst` command.
        burst: Option<Located<bool>>,
        /// How many there are at once.
        count: Option<ParticleCount>,
        /// Their colour, which multiplies an `image`.
        color: Option<Color>,
        /// From 0 to 1.
        opacity: Option<Number<0, 1>>,
        /// Their height in room units.
        size: Option<Number<0, 4096>>,
        /// Art in place of the kind's shape.
        image: Option<Word>,
        /// In room units a second.
        speed: Option<Number<0, 100_000>>,
        /// In degrees clockwise from up.
        direction: Option<Number<-360, 360>>,
        /// How many degrees they fan out over.
        spread: Option<Number<0, 360>>,
        /// In room units a second, to the right.
        wind: Option<Number<-100_000, 100_000>>,
        /// In room units a second squared, downwards.
        gravity: Option<Number<-100_000, 100_000>>,
        /// How long each lasts, in milliseconds.
        life: Option<Number<1, 600_000>>,
        /// How they are laid on.
        blend: Option<BlendMode>,
        /// A depth line among the things that stand. Default just before their thing, else over everything.
        z: Option<Coordinate>,
        /// They show only while this holds.
        when "if": Option<Condition>,
    }
}
