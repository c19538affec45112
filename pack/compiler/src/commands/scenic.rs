//! Commands that change the picture as a whole, and the transitions of `goto`, exits and rooms.

use wayfare_format::*;

use super::numbers::OrExpr;
use crate::diagnostics::Code;
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

const USUAL_BAR: f64 = 0.125;
const TALLEST_BAR: f64 = 0.4;

pub(crate) type ParticleCount = Number<1, { MOST_PARTICLES as i64 }>;
/// A kind, or one with its details.
pub(crate) type RoomTransition = Either<TransitionName, TransitionDetails>;

keywords! {
    FadeWay { Out "out", In "in" }
    TransitionName { Cut "cut", Fade "fade", CrossFade "crossFade", Iris "iris", Wipe "wipe" }
    WipeWay { Right "right", Left "left", Top "top", Bottom "bottom" }
}

records! {
    /// How a room comes into view.
    TransitionDetails "a transition" {
        /// What it looks like.
        kind: TransitionName,
        /// How long it takes, out and in together.
        ms: Option<Number<0, { Transition::LONGEST as i64 }>>,
        /// The colour of a fade or an iris. Default black.
        color: Option<Color>,
        /// The side that a wipe moves to. Default `right`.
        towards: Option<WipeWay>,
    }
}

forms! {
    /// A command that changes the picture as a whole.
    ScenicCommand "command" {
        Fade {
            /// `'out'` covers the scene and the controls with a colour, until `'in'`.
            fade: FadeWay,
            /// The colour to fade out to. Default black.
            color: Option<Located<Color>>,
            /// How long it takes. Default 500.
            ms: Option<OrExpr<Duration>>,
            /// True goes on at once.
            no_wait "noWait": Option<bool>,
        }
        Zoom {
            /// Magnifies the view so many times, until `zoom: 1` or a change of room.
            zoom: Number<1, 8>,
            /// A target or a point to centre on. Default the hero, whom it then follows.
            on: Option<Position>,
            /// How long it takes. Default 500.
            ms: Option<OrExpr<Duration>>,
            /// True goes on at once.
            no_wait "noWait": Option<bool>,
        }
        Letterbox {
            /// Slides black bars in, or with false out. A number is each bar's share of the view's height.
            letterbox: Located<Either<bool, Number<0, 1>>>,
            /// How long it takes. Default 400.
            ms: Option<OrExpr<Duration>>,
            /// True goes on at once.
            no_wait "noWait": Option<bool>,
        }
        AmbientLight {
            /// Changes the ambient light of the current room, which keeps it.
            ambient_light "ambientLight": Color,
            /// How long it takes. Default 500.
            ms: Option<OrExpr<Duration>>,
            /// True goes on at once.
            no_wait "noWait": Option<bool>,
        }
        Burst {
            /// Throws particles once, and goes on at once: a ready-made kind, or an entry of the game's `particles`.
            burst: Word,
            /// A target or a point. Default the hero.
            at: Option<Position>,
            /// How many.
            count: Option<ParticleCount>,
            /// Their colour.
            color: Option<Color>,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn scenic_command(&mut self, draft: &mut Draft, command: &ScenicCommand) -> Option<Op> {
        let (change, usual, ms, no_wait) = match command {
            ScenicCommand::Unread => return None,
            ScenicCommand::Fade { fade: FadeWay::Out, color, ms, no_wait } => {
                (ScenicChange::FadeOut(color.map_or([0; 3], |color| color.value.0)), 500, ms, no_wait)
            }
            ScenicCommand::Fade { fade: FadeWay::In, color, ms, no_wait } => {
                if let Some(color) = color {
                    self.invalid(
                        color.span,
                        "a fade in has no \"color\": it starts from the one that was faded out to",
                    )
                    .hint("put { fade: 'out', color: ..., ms: 0 } before it");
                }
                (ScenicChange::FadeIn, 500, ms, no_wait)
            }
            ScenicCommand::Zoom { zoom, on, ms, no_wait } => {
                let on = on.as_ref().and_then(|on| self.spot(on, true, draft.entered));
                (ScenicChange::Zoom { factor: zoom.0.max(1.0), on }, 500, ms, no_wait)
            }
            ScenicCommand::Letterbox { letterbox, ms, no_wait } => {
                let share = match letterbox.value {
                    Either::Left(is_on) => USUAL_BAR * f64::from(is_on),
                    Either::Right(share) => share.0,
                };
                if share > TALLEST_BAR {
                    self.invalid(letterbox.span, format!("a bar takes at most {TALLEST_BAR} of the view's height"));
                }
                (ScenicChange::Letterbox(share), 400, ms, no_wait)
            }
            ScenicCommand::AmbientLight { ambient_light, ms, no_wait } => {
                (ScenicChange::Ambient(ambient_light.0), 500, ms, no_wait)
            }
            ScenicCommand::Burst { burst, at, count, color } => {
                let at = at.as_ref().map_or(Some(Spot::Thing(Ref::Hero)), |at| self.spot(at, true, draft.entered));
                let (count, color) = (count.map(|count| count.0 as u32), color.map(|color| color.0));
                let change = ScenicChange::Burst { of: self.burst_name(burst)?, at: at?, count, color };
                return Some(Scenic::at_once(change).into());
            }
        };
        let waits = *no_wait != Some(true);
        let ms = match ms {
            Some(Either::Right(expression)) if !waits => {
                self.invalid(expression.span, "with \"noWait\", \"ms\" must be a plain number");
                usual
            }
            Some(ms) => self.millis(draft, ms),
            None => usual,
        };
        Some(Scenic { change, ms, waits }.into())
    }

    fn burst_name(&mut self, word: &Word) -> Option<Name> {
        let own = self.story.presentation.atmosphere.emitters.iter().map(|emitter| &self.story[emitter.id]);
        let known: Vec<String> = own.chain(ParticleKind::NAMED.map(|kind| kind.0)).map(String::from).collect();
        if !known.iter().any(|name| **name == **word) {
            self.unknown(Code::UnknownParticles, "particles", word, known.iter().map(String::as_str));
            return None;
        }
        Some(self.name(word))
    }
}

pub(crate) fn transition(written: &RoomTransition) -> Transition {
    let (name, details) = match written {
        Either::Left(name) => (*name, None),
        Either::Right(details) => (details.kind, Some(details)),
    };
    let (kind, usual) = match (name, details.and_then(|details| details.towards).unwrap_or_default()) {
        (TransitionName::Cut, _) => return Transition { kind: TransitionKind::Cut, ms: 0, color: [0; 3] },
        (TransitionName::Fade, _) => (TransitionKind::Fade, 700),
        (TransitionName::CrossFade, _) => (TransitionKind::CrossFade, 500),
        (TransitionName::Iris, _) => (TransitionKind::Iris, 1000),
        (TransitionName::Wipe, WipeWay::Right) => (TransitionKind::WipeRight, 600),
        (TransitionName::Wipe, WipeWay::Left) => (TransitionKind::WipeLeft, 600),
        (TransitionName::Wipe, WipeWay::Top) => (TransitionKind::WipeUp, 600),
        (TransitionName::Wipe, WipeWay::Bottom) => (TransitionKind::WipeDown, 600),
    };
    Transition {
        kind,
        ms: details.and_then(|details| details.ms).map_or(usual, |ms| ms.0.round() as Millis),
        color: details.and_then(|details| details.color).map_or([0; 3], |color| color.0),
    }
}

/// The instruction that goes just before a change of room which has a transition of its own.
pub(crate) fn transition_op(written: &Option<RoomTransition>) -> Option<Op> {
    written.as_ref().map(|written| Scenic::at_once(ScenicChange::Transition(transition(written))).into())
}
