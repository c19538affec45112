//! Commands that move and animate characters and props.

use super::numbers::{ComputedPosition, OrExpr};
use wayfare_format::*;

use crate::symbols::{Draft, Lowering, facing};
use crate::syntax::declaring::*;

forms! {
    /// A command that moves or animates.
    MotionCommand "command" {
        Walk {
            /// Walks to a target, an entry, a marker or a point.
            walk: ComputedPosition,
            /// Who walks. Default the hero.
            who: Option<Word>,
        }
        Face {
            /// Turns `'left'`, `'right'`, `'front'`, `'back'`, or towards a target or a point.
            face: Position,
            /// Who turns. Default the hero.
            who: Option<Word>,
        }
        Pose {
            /// `[who, pose]`: shows a pose until another is asked for.
            pose: (Word, Word),
        }
        Anim {
            /// `[who, pose]`: shows a pose for a time, and waits.
            anim: (Word, Word),
            /// For how long. Default one round of its frames.
            ms: Option<OrExpr<Duration>>,
        }
        Place {
            /// `[who, point]`: puts someone or something there at once.
            place: (Word, ComputedPosition),
        }
        Play {
            /// `[prop, anim]`: plays one of a prop's `anims`, and waits unless it loops.
            play: (Word, Word),
        }
        StopAnim {
            /// Stops this prop's animation.
            stop_anim "stopAnim": Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn motion_command(&mut self, draft: &mut Draft, command: &MotionCommand) -> Option<Op> {
        let entered = draft.entered;
        Some(match command {
            MotionCommand::Unread => return None,
            MotionCommand::Walk { walk, who } => {
                let walk = self.position(draft, walk);
                let (who, to) = (self.who(who.as_ref()), self.spot(&walk, true, entered));
                Op::Stage(StageOp::Walk { who: who?, to: to? })
            }
            MotionCommand::Face { face, who } => {
                let who = self.who(who.as_ref()).unwrap_or(Ref::Hero);
                match if let Either::Left(word) = face { facing(word) } else { None } {
                    Some(facing) => Op::Stage(StageOp::Face { who, facing }),
                    None => Op::Stage(StageOp::FaceTowards { who, spot: self.spot(face, true, entered)? }),
                }
            }
            MotionCommand::Pose { pose: (who, pose) } => {
                self.posed(who, pose).map(|(who, pose)| Op::Stage(StageOp::Pose { who, pose }))?
            }
            MotionCommand::Anim { anim: (who, pose), ms } => {
                let ms = ms.as_ref().map(|ms| self.millis(draft, ms));
                self.posed(who, pose).map(|(who, pose)| Op::Stage(StageOp::Anim { who, pose, ms }))?
            }
            MotionCommand::Place { place: (who, at) } => {
                let at = self.position(draft, at);
                let (who, at) = (self.thing(who), self.spot(&at, false, entered));
                Op::Stage(StageOp::Place { who: who?, at: at? })
            }
            MotionCommand::Play { play: (prop, anim) } => {
                self.anim(prop, anim).map(|(prop, anim)| Op::Stage(StageOp::Play { prop, anim }))?
            }
            MotionCommand::StopAnim { stop_anim } => Op::Stage(StageOp::StopAnim(self.thing(stop_anim)?)),
        })
    }
}
