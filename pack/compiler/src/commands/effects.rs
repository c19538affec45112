//! Commands for the camera, pauses, sound and the host program.

use super::numbers::OrExpr;
use wayfare_format::*;

use super::Mentions;
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

keywords! {
    CameraFollows { Follow "follow" }
}

records! {
    /// A move of the camera. It has `pan` or `to`.
    CameraMove "a camera move" {
        /// Puts the middle of the view at this x.
        pan: Option<OrExpr<Coordinate>>,
        /// Puts the middle of the view on a target or a point.
        to: Option<Position>,
        /// How long the move takes. Default 0.
        ms: Option<OrExpr<Duration>>,
    }
}

forms! {
    /// A change to the stack of music, whose top is what plays.
    MusicChange "music change" {
        Push {
            /// Plays this music over the present one, which `pop` brings back.
            push: Word,
        }
        Pop {
            /// Goes back to the music before the last `push`.
            pop: Yes,
        }
        Stop {
            /// Stops all music.
            stop: Yes,
        }
    }
}

forms! {
    /// A command that is only seen or heard.
    EffectCommand "command" {
        Camera {
            /// Moves the camera, or with `'follow'` hands it back to the hero.
            camera: Either<CameraFollows, CameraMove>,
        }
        Shake {
            /// Shakes the view for this many milliseconds.
            shake: OrExpr<Duration>,
        }
        Wait {
            /// Waits this many milliseconds.
            wait: OrExpr<Duration>,
        }
        Sfx {
            /// Plays a sound from `audio.sfx`, and goes on at once.
            sfx: Word,
            /// What players who turn on captions read.
            caption: Option<Line>,
        }
        Music {
            /// Plays music from `audio.music` in place of the present one, or changes the stack.
            music: Either<Word, MusicChange>,
        }
        Custom {
            /// Tells the host program this name. The story is not changed.
            custom: Word,
            /// Any value, handed over as JSON.
            args: Option<Anything>,
        }
    }
}

impl EffectCommand {
    pub(super) fn mention<'s>(&'s self, mentions: &mut Mentions<'s>) {
        match self {
            Self::Sfx { sfx, .. } => mentions.sounds.push((SoundKind::Sfx, sfx)),
            Self::Music { music: Either::Left(id) | Either::Right(MusicChange::Push { push: id }) } => {
                mentions.sounds.push((SoundKind::Music, id));
            }
            _ => {}
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn effect_command(&mut self, draft: &mut Draft, command: &EffectCommand) -> Option<Op> {
        Some(match command {
            EffectCommand::Unread => return None,
            EffectCommand::Camera { camera: Either::Left(_) } => {
                Op::Stage(StageOp::Camera(wayfare_format::CameraMove::Follow))
            }
            EffectCommand::Camera { camera: Either::Right(change) } => {
                Op::Stage(StageOp::Camera(self.camera(draft, change)?))
            }
            EffectCommand::Shake { shake } => Op::Stage(StageOp::Shake(self.millis(draft, shake))),
            EffectCommand::Wait { wait } => Op::Stage(StageOp::Wait(self.millis(draft, wait))),
            EffectCommand::Sfx { sfx, caption } => Op::Stage(StageOp::Sfx {
                caption: caption.as_ref().map(|caption| self.text(caption, "caption")),
                sound: self.sound(SoundKind::Sfx, sfx)?,
            }),
            EffectCommand::Music { music } => Op::Stage(StageOp::Music(match music {
                Either::Left(id) => wayfare_format::MusicChange::Play(self.sound(SoundKind::Music, id)?),
                Either::Right(MusicChange::Push { push }) => {
                    wayfare_format::MusicChange::Push(self.sound(SoundKind::Music, push)?)
                }
                Either::Right(MusicChange::Pop { pop: Yes }) => wayfare_format::MusicChange::Pop,
                Either::Right(MusicChange::Stop { stop: Yes }) => wayfare_format::MusicChange::Stop,
                Either::Right(MusicChange::Unread) => return None,
            })),
            EffectCommand::Custom { custom, args } => {
                Op::Stage(StageOp::Custom { name: self.name(custom), args: args.as_ref().map(|args| args.0.clone()) })
            }
        })
    }

    fn camera(&mut self, draft: &mut Draft, change: &CameraMove) -> Option<wayfare_format::CameraMove> {
        let ms = change.ms.as_ref().map_or(0, |ms| self.millis(draft, ms));
        match (&change.pan, &change.to) {
            (Some(x), None) => {
                Some(wayfare_format::CameraMove::Pan(self.computed(draft, x, Quantity::X, Number(0.0)).0, ms))
            }
            (None, Some(to)) => Some(wayfare_format::CameraMove::To(self.spot(to, true, draft.entered)?, ms)),
            _ => {
                self.one_of(change.span, "a camera move", ["pan", "to"]);
                None
            }
        }
    }
}
