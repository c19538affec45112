//! Frame events and fidgets as written.

use crate::syntax::declaring::*;

/// By pose: what happens on its frames.
pub(crate) type FrameEvents = Table<Several<FrameEvent>>;

records! {
    /// Something that happens as a frame shows. It has `name`, `sfx` or `footstep`.
    FrameEvent "a frame event" {
        /// The frame, counted from 1, or a list of them.
        frame: Several<Located<Count<1>>, 1>,
        /// What an `until` calls it.
        name: Option<Word>,
        /// A sound from `audio.sfx`.
        sfx: Option<Word>,
        /// Sounds the floor's `footsteps`.
        footstep: Option<bool>,
    }

    /// What a character does now and then while idle.
    Fidgets "fidgets" {
        /// The poses to choose among. Each plays once.
        poses: Several<Word, 1>,
        /// The least idle time before each, in milliseconds. Default 8000.
        after: Option<Duration>,
    }
}
