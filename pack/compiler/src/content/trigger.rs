//! Triggers as written.

use wayfare_engine::Point;

use crate::commands::{Commands, Condition};
use crate::syntax::declaring::*;

records! {
    /// A zone of the floor that reacts to feet. Its outline is in the layout.
    Trigger "a trigger" {
        /// Runs when someone of `who` walks in.
        on_enter "onEnter": Option<Commands>,
        /// Runs when someone of `who` walks out.
        on_leave "onLeave": Option<Commands>,
        /// Whose steps run the commands: an actor, a character or a loose object, or a list of them. Default `hero`.
        who: Option<Several<Word, 1>>,
        /// Its commands, `speed`, `tint` and `footsteps` apply only while this holds.
        when "if": Option<Condition>,
        /// Multiplies the speed of everyone who walks in it: 0.5 is half as fast.
        speed: Option<Positive>,
        /// Colours each character who stands in it.
        tint: Option<Color>,
        /// Sounds from `audio.sfx` for the hero's steps in it, in place of the room's. An empty list is silence.
        footsteps: Option<Several<Word>>,
    }

    /// Where a trigger is. It has `rect` or `poly`.
    TriggerZone "a trigger's zone" {
        /// `[x, y, width, height]`. With a width or a height of 0 it is a line.
        rect: Option<Located<[Coordinate; 4]>>,
        /// An outline of three or more points.
        poly: Option<Located<Vec<Point>>>,
    }
}
