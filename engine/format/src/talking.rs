//! Which of a speaker's pictures shows the shape of their mouth. Sprites and portraits both ask here.

use crate::lip_sync::{Lips, Mouth};
use crate::media::Clip;

/// What an author has drawn of one speaker, as poses or as clips.
pub struct TalkingArt<T> {
    pub shapes: Vec<(Mouth, T)>,
    /// The plain talk animation.
    pub talk: Option<T>,
    /// The speaker in silence, and how long that animation has played.
    pub idle: Option<(T, u64)>,
}

/// The shapes that can show `mouth`, the best first.
fn stand_ins(mouth: Mouth) -> &'static [Mouth] {
    use Mouth::*;
    match mouth {
        A => &[A, X],
        B => &[B, C, D],
        C => &[C, B, D],
        D => &[D, C, B],
        E => &[E, C, F, B, D],
        F => &[F, E, B, C, D],
        G => &[G, B, C, D],
        H => &[H, C, D, B],
        X => &[X, A],
    }
}

impl<T: Copy> TalkingArt<T> {
    fn first_drawn(&self, wanted: &[Mouth]) -> Option<T> {
        wanted.iter().find_map(|&mouth| Some(self.shapes.iter().find(|drawn| drawn.0 == mouth)?.1))
    }

    /// The picture for `lips`, and how long it has played. None if the lips make no difference: the speaker has no open
    /// mouth, or has a talk animation and no recording.
    pub fn show<'a>(&self, lips: Lips, clip: impl Fn(T) -> &'a Clip) -> Option<(T, u64)> {
        if lips.position.is_none() && self.talk.is_some() {
            return None;
        }
        let open = self.talk.or_else(|| self.first_drawn(&Mouth::OPEN))?;
        if let Some(picture) = self.first_drawn(stand_ins(lips.mouth)) {
            return Some((picture, lips.age));
        }
        if !lips.mouth.is_open() {
            // With nothing else to show, the animation stands just past its start, where no frame event lies.
            return Some(self.idle.unwrap_or((open, 1)));
        }
        // The animation starts at its first frame that is not the closed mouth, so that a short word shows too.
        let closed = self.first_drawn(stand_ins(Mouth::X)).or(self.idle.map(|idle| idle.0));
        let closed = closed.map(|closed| clip(closed).at(0).0);
        let passed = clip(open).frames.iter().take_while(|frame| Some(frame.0) == closed);
        Some((open, lips.open_for + passed.map(|frame| u64::from(frame.1)).sum::<u64>()))
    }
}
