//! When a target is hidden from the pointer, as a formula.

use wayfare_compiler::lint::{Cause, Cover, Hidden};
use wayfare_engine::probe::{Context, Operand, is_present};
use wayfare_format::{Cond, Ref};

use super::run::Run;
use crate::facts::{StateVar, StoryFact, ThingId};
use crate::graph::{Test, When};

impl Run<'_, '_> {
    pub fn is_hidden(&mut self, operand: Operand) -> bool {
        let (room, hidden) = (self.now.room, self.all.hidden);
        let of_room = hidden[hidden.partition_point(|it| it.room < room)..].iter().take_while(|it| it.room == room);
        let mut ways = Vec::new();
        let id = |it: &Hidden| {
            if let Cause::Moved(moved) = &it.cause { moved.target.id } else { ThingId::of(room, it.thing) }
        };
        for found in of_room.filter(|it| operand == Operand::Thing(id(it))) {
            ways.push(match &found.cause {
                Cause::While(covers) => {
                    let parts: Vec<_> = covers.iter().map(|&cover| self.is_in_place(cover)).collect();
                    self.and(parts)
                }
                Cause::Moved(moved) => self.is_moved_away(moved),
                &Cause::Gated { gate, is_on } => self.gate_is(gate, is_on),
                Cause::NoSize
                | Cause::OutsideRoom
                | Cause::NeverInView
                | Cause::CameraHeld(_)
                | Cause::Zoomed(_)
                | Cause::Under(_) => When::ALWAYS,
            });
        }
        let when = self.or(ways);
        self.holds(when)
    }

    /// That the room's gate of this index is on, or off.
    pub fn gate_is(&mut self, gate: usize, is_on: bool) -> When {
        let (room, gate) = (self.now.room, &self.story.scene(self.now.room).gates[gate]);
        let on = match &gate.when {
            Some(cond) => self.when(cond, Context::room(room)),
            None => self.is(StateVar::Story(StoryFact::Pasted(room, gate.id)), Test::True),
        };
        if is_on { on } else { self.not(on) }
    }

    fn is_in_place(&mut self, Cover { thing, state }: Cover) -> When {
        let room = self.now.room;
        let cases = self.things(ThingId::of(room, thing));
        let state = state.map_or(Cond::Always, |state| Cond::State(Ref::In(room, thing), state));
        let parts = [self.some(cases, is_present), self.when(&state, Context::room(room))];
        self.and(parts)
    }
}
