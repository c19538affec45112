//! Commands that change flags, and the state of what is in a room.

use wayfare_format::*;

use crate::diagnostics::Code;
use crate::symbols::Lowering;
use crate::syntax::declaring::*;

forms! {
    /// A command that sets a flag or a state.
    FlagCommand "command" {
        Set {
            /// Sets a flag to true, or with `[flag, value]` to that value.
            set: Either<Word, (Word, FlagValue)>,
        }
        Unset {
            /// Clears a flag. A room variable becomes 0.
            unset: Word,
        }
        Inc {
            /// Adds to a flag.
            inc: Word,
            /// How much; it may be negative. Default 1.
            by: Option<i64>,
            /// `[least, most]`: past one end the count goes on from the other.
            wrap: Option<Located<(i64, i64)>>,
        }
        Prop {
            /// `[prop, state]`: puts a prop or loose object in that state. Another room's is `'room.id'`.
            prop: (Word, Token),
        }
        Show {
            /// Shows a thing or a layer, whatever its `visible` says.
            show: Word,
        }
        Hide {
            /// Hides a thing or a layer, whatever its `visible` says.
            hide: Word,
        }
        Paste {
            /// Stamps one of the room's `brushes` over its tilemap, for good.
            paste: Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn flag_command(&mut self, command: &FlagCommand) -> Option<Op> {
        Some(match command {
            FlagCommand::Unread => return None,
            FlagCommand::Set { set: Either::Left(flag) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, Value::Bool(true)))
            }
            FlagCommand::Set { set: Either::Right((flag, value)) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, self.value(value)))
            }
            FlagCommand::Unset { unset } => match self.flag_to_unset(unset)? {
                variable @ (Flag::Here(_) | Flag::Of(..)) => Op::Effect(Effect::Set(variable, Value::Int(0))),
                flag => Op::Effect(Effect::Unset(flag)),
            },
            FlagCommand::Inc { inc, by, wrap } => {
                if let Some(wrap) = wrap.filter(|wrap| wrap.value.0 > wrap.value.1) {
                    self.invalid(wrap.span, "\"wrap\" is [least, most], and this least is more than its most");
                }
                Op::Effect(Effect::Inc {
                    flag: self.flag_to_set(inc)?,
                    by: by.unwrap_or(1),
                    wrap: wrap.map(|wrap| wrap.value),
                })
            }
            FlagCommand::Prop { prop: (prop, state) } => {
                let (span, (prop, state)) = (prop.span, self.state(prop, state)?);
                self.usage.states_set.push((prop, self.site.owner, span));
                Op::Effect(Effect::SetState { prop, state })
            }
            FlagCommand::Show { show } => Op::Effect(Effect::Show { thing: self.thing_or_layer(show)?, shown: true }),
            FlagCommand::Hide { hide } => Op::Effect(Effect::Show { thing: self.thing_or_layer(hide)?, shown: false }),
            FlagCommand::Paste { paste } => {
                let (room, brush) = self.local(Code::UnknownBrush, "brush", paste, |contents| &contents.brushes)?;
                Op::Effect(Effect::Paste { room, brush })
            }
        })
    }
}
