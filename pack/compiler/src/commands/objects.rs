//! Commands that make, remove and lead loose objects.

use super::numbers::ComputedPosition;
use wayfare_format::*;

use super::Mentions;
use crate::diagnostics::Code;
use crate::symbols::{Draft, Lowering};
use crate::syntax::Arguments;
use crate::syntax::declaring::*;

forms! {
    /// A command on a loose object.
    ObjectCommand "command" {
        Spawn {
            /// Makes a loose object of this object type in the current room.
            spawn: Word,
            /// Its id, which is game-wide: spawning one that exists moves it. `'here.id'` is one per location.
            id: Word,
            /// A point, a target or `'hero'`, which is the default.
            at: Option<ComputedPosition>,
            /// The arguments of its type.
            _with "with": Arguments,
        }
        Despawn {
            /// Removes this loose object.
            despawn: Word,
        }
        Follow {
            /// Has this loose object walk after the active hero, from room to room of one world.
            follow: Word,
        }
        StopFollow {
            /// Leaves this loose object where it stands.
            stop_follow "stopFollow": Word,
        }
        PlaceShuttle {
            /// Puts a loose shuttle at this point.
            place_shuttle "placeShuttle": Position,
            /// Its loose id.
            id: Word,
            /// Its name. Default `travel.shuttleName`.
            label: Option<Line>,
            /// Its heading in degrees: from 90 to 270 it faces left.
            yaw: Option<Coordinate>,
        }
    }
}

impl ObjectCommand {
    pub(super) fn mention<'s>(&'s self, mentions: &mut Mentions<'s>) {
        match self {
            Self::Spawn { spawn, id, .. } => {
                mentions.object_types.push(spawn);
                mentions.loose.push((id, Some(spawn)));
            }
            Self::PlaceShuttle { id, .. } => mentions.loose.push((id, None)),
            _ => {}
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn object_command(&mut self, draft: &mut Draft, command: &ObjectCommand) -> Option<Op> {
        let entered = draft.entered;
        Some(match command {
            ObjectCommand::Unread => return None,
            ObjectCommand::Spawn { spawn, id, at, .. } => {
                let of = self.find(Code::UnknownType, "object type", spawn, |symbols| &symbols.object_types);
                let at = at.as_ref().map(|at| self.position(draft, at));
                let at = at.map_or(Some(Spot::Thing(Ref::Hero)), |at| self.spot(&at, false, entered));
                Op::Effect(Effect::Spawn { id: self.new_loose(id)?, of: of?, at: at? })
            }
            ObjectCommand::Despawn { despawn } => Op::Effect(Effect::Despawn(self.loose(despawn)?)),
            ObjectCommand::Follow { follow } => {
                Op::Effect(Effect::Follow { thing: self.loose(follow)?, follows: true })
            }
            ObjectCommand::StopFollow { stop_follow } => {
                Op::Effect(Effect::Follow { thing: self.loose(stop_follow)?, follows: false })
            }
            ObjectCommand::PlaceShuttle { place_shuttle, id, label, yaw } => {
                let (at, id) = (self.spot(place_shuttle, false, entered), self.new_loose(id));
                let label = label.as_ref().map(|label| self.text(label, "name"));
                Op::Effect(Effect::PlaceShuttle {
                    id: id?,
                    at: at?,
                    label,
                    yaw: yaw.map_or(0.0, |yaw| yaw.0.rem_euclid(360.0)),
                })
            }
        })
    }

    /// The id of what `spawn` or `placeShuttle` makes.
    fn new_loose(&mut self, word: &Word) -> Option<Ref> {
        if &**word == "self" {
            return self.thing(word);
        }
        self.record_thing(word);
        let (room, contents, id) = self.split(word);
        self.check_id(id, word);
        let name = self.name(id);
        let things = if id.len() == word.len() { &self.symbols.anywhere.things } else { &contents.things };
        if things.contains_key(&name) || self.symbols.heroes.contains_key(&name) || id == "hero" {
            self.report
                .error(Code::DuplicateId, word.span, format!("the loose id \"{id}\" is already a thing's or a hero's"))
                .hint("give the loose object an id of its own");
        }
        Some(Self::reference(word, room, name))
    }
}
