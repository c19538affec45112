//! Commands that move and animate characters and props.

use super::numbers::{ComputedPosition, OrExpr};
use crate::diagnostics::Code;
use wayfare_format::*;

use crate::symbols::{Draft, Lowering, costume_flag, facing};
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
            /// In place of `ms`: waits only up to this one of its `frameEvents`, and lets the rest play on.
            until: Option<Word>,
        }
        Place {
            /// `[who, point]`: puts someone or something there at once.
            place: (Word, ComputedPosition),
        }
        Play {
            /// `[prop, anim]`: plays one of a prop's `anims`, and waits unless it loops.
            play: (Word, Word),
            /// Waits only up to this one of its `events`, and lets the rest play on.
            until: Option<Word>,
        }
        StopAnim {
            /// Stops this prop's animation.
            stop_anim "stopAnim": Word,
        }
        WaitAnim {
            /// Waits for the rest of this character's or prop's animation.
            wait_anim "waitAnim": Word,
        }
        Costume {
            /// `[character, id]`: has them wear that one of their `variants`, or with null none.
            costume: (Word, OrNull<Word>),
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
            MotionCommand::Anim { anim: (who, pose), ms, until: Some(event) } => {
                if ms.is_some() {
                    self.invalid(event.span, "an \"anim\" has \"ms\" or \"until\", and not both");
                }
                let posed = self.posed(who, pose)?;
                self.play_until(posed, event)
            }
            MotionCommand::Play { play: (prop, anim), until: Some(event) } => {
                let played = self.anim(prop, anim)?;
                self.play_until(played, event)
            }
            MotionCommand::WaitAnim { wait_anim } => {
                Op::Stage(StageOp::Move(self.thing(wait_anim)?, Motion::WaitForAnim))
            }
            MotionCommand::Costume { costume: (who, OrNull(costume)) } => Op::Effect(self.wear(who, costume.as_ref())?),
            MotionCommand::Anim { anim: (who, pose), ms, until: None } => {
                let ms = ms.as_ref().map(|ms| self.millis(draft, ms));
                self.posed(who, pose).map(|(who, pose)| Op::Stage(StageOp::Anim { who, pose, ms }))?
            }
            MotionCommand::Place { place: (who, at) } => {
                let at = self.position(draft, at);
                let (who, at) = (self.thing(who), self.spot(&at, false, entered));
                Op::Stage(StageOp::Place { who: who?, at: at? })
            }
            MotionCommand::Play { play: (prop, anim), until: None } => {
                self.anim(prop, anim).map(|(prop, anim)| Op::Stage(StageOp::Play { prop, anim }))?
            }
            MotionCommand::StopAnim { stop_anim } => Op::Stage(StageOp::StopAnim(self.thing(stop_anim)?)),
        })
    }

    fn play_until(&mut self, (who, anim): (Ref, Name), word: &Word) -> Op {
        let event = self.name(word);
        self.usage.frames_awaited.push((anim, event, word.span));
        Op::Stage(StageOp::Move(who, Motion::PlayUntil { anim, event }))
    }

    /// A costume is a flag, which the variant's condition tests.
    fn wear(&mut self, who: &Word, costume: Option<&Word>) -> Option<Effect> {
        let character = match self.peek(Some(who), |symbols| &symbols.characters) {
            None if &**who == "hero" && self.symbols.heroes.len() == 1 => {
                self.symbols.characters[&self.symbols.first_hero]
            }
            _ => self.character(who)?,
        };
        let word = costume_flag(&self.story[self.story[character].id], who.span);
        let Some(costume) = costume else { return Some(Effect::Unset(self.flag_to_unset(&word)?)) };
        let (flag, id, mut known) = (self.flag_to_set(&word)?, self.name(costume), Vec::new());
        for (when, _) in &self.story[character].costumes {
            let first = if let Cond::All(parts) = when { parts.first() } else { Some(when) };
            if let Some(&Cond::Equals(tested, Value::Text(id))) = first {
                known.extend((tested == flag).then_some(id));
            }
        }
        if !known.contains(&id) {
            self.unknown_among(Code::UnknownState, &format!("costume of \"{who}\""), costume, known);
        }
        Some(Effect::Set(flag, Value::Text(id)))
    }
}
