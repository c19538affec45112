//! Commands that lead to other rooms and worlds, or open the way to them.

use wayfare_format::*;

use crate::symbols::{Draft, Lowering, stage_flag};
use crate::syntax::declaring::*;

forms! {
    /// A command that leads elsewhere.
    TravelCommand "command" {
        Goto {
            /// Takes the active hero to a room. The commands after it still run, and their ids still mean the first room.
            goto: Word,
            /// An entry or marker of that room, or a point. Default where the hero last stood there, else the entry
            /// `default`.
            at: Option<Position>,
            /// How the room comes into view. Default its own.
            transition: Option<super::RoomTransition>,
        }
        Back {
            /// Takes the active hero to the room and spot that they came from, as `goto` would. Close-ups nest.
            back: Yes,
        }
        MoveActor {
            /// `[character, room]`: moves a character to another room.
            move_actor "moveActor": (Word, Word),
            /// An entry or marker of that room, or a point.
            at: Option<Position>,
        }
        Unlock {
            /// Unlocks a place on the map.
            unlock: Word,
        }
        Map {
            /// Opens the map.
            map: Yes,
        }
        TravelTo {
            /// Starts a trip to this destination, with no shuttle and no cost. Locks, hooks and its time apply.
            travel_to: Word,
        }
        UnlockDestination {
            /// Unlocks this destination.
            unlock_destination: Word,
        }
        ReachStage {
            /// Sets the flag `world.stages.<name>`.
            reach_stage: Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn travel_command(&mut self, draft: &mut Draft, command: &TravelCommand, span: Span) -> Option<Op> {
        Some(match command {
            TravelCommand::Unread => return None,
            TravelCommand::Goto { goto, at, transition } => {
                self.not_in_parallel(draft, "goto", span);
                let room = *draft.entered.insert(self.room(goto)?);
                draft.ops.extend(super::transition_op(transition));
                Op::Flow(Flow::Goto { room, at: at.as_ref().and_then(|at| self.point_in(room, at)).map(Landing::At) })
            }
            TravelCommand::Back { back: Yes } => {
                self.not_in_parallel(draft, "back", span);
                self.story.has_back = true;
                Op::Flow(Flow::Back)
            }
            TravelCommand::MoveActor { move_actor: (who, room), at } => {
                let (character, room) = ((&**who != "hero").then(|| self.character(who)), self.room(room)?);
                let at = at.as_ref().and_then(|at| self.point_in(room, at));
                let Some(character) = character else {
                    self.not_in_parallel(draft, "goto", span);
                    return Some(Op::Flow(Flow::Goto { room, at: at.map(Landing::At) }));
                };
                Op::Flow(Flow::MoveActor { character: character?, room, at })
            }
            TravelCommand::Unlock { unlock } => Op::Effect(Effect::Unlock(self.place(unlock)?)),
            TravelCommand::Map { map: Yes } => Op::Stage(StageOp::OpenMap),
            TravelCommand::TravelTo { travel_to } => {
                self.not_in_parallel(draft, "travel_to", span);
                Op::Flow(Flow::TravelTo(self.destination(travel_to)?))
            }
            TravelCommand::UnlockDestination { unlock_destination } => {
                Op::Effect(Effect::UnlockDestination(self.destination(unlock_destination)?))
            }
            TravelCommand::ReachStage { reach_stage } => {
                Op::Effect(Effect::Set(self.flag_to_set(&stage_flag(reach_stage))?, Value::Bool(true)))
            }
        })
    }
}
