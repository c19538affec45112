//! Commands that change what heroes hold, and who is played.

use super::numbers::OrExpr;
use wayfare_format::*;

use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

forms! {
    /// A command on bags or heroes.
    ItemCommand "command" {
        Gain {
            /// Puts an item in the active hero's bag, and makes it unused.
            gain: Word,
            /// How many, up to the item's `stack`. Default 1.
            count: Option<OrExpr<Located<Count<0>>>>,
        }
        Lose {
            /// Takes an item out of the active hero's bag.
            lose: Word,
            /// How many. Default all.
            count: Option<OrExpr<Count<0>>>,
        }
        Used {
            /// Greys an item, or a list of them: still held, but of use only where a rule names it.
            used: Several<Word>,
        }
        Transfer {
            /// `[item, hero]`: moves an item to that hero's bag.
            transfer: (Word, Word),
        }
        SwitchPlayer {
            /// Makes this hero the active one.
            switch_player "switchPlayer": Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn item_command(&mut self, draft: &mut Draft, command: &ItemCommand) -> Option<Op> {
        Some(match command {
            ItemCommand::Unread => return None,
            ItemCommand::Gain { gain, count } => {
                let one = Located { value: Count(1), span: gain.span };
                let count = count.as_ref().map(|count| self.computed(draft, count, Quantity::Count, one));
                let (item, count) = self.amount(gain, count).filter(|&(_, count)| count > 0)?;
                Op::Effect(Effect::Gain(item, count))
            }
            ItemCommand::Lose { lose, count } => {
                let count = count.as_ref().map(|count| self.computed(draft, count, Quantity::Count, Count(1)).0);
                Op::Effect(Effect::Lose(self.item(lose)?, count))
            }
            ItemCommand::Used { used } => {
                draft.ops.extend(used.iter().filter_map(|item| self.item(item)).map(Effect::Used).map(Op::from));
                return None;
            }
            ItemCommand::Transfer { transfer: (item, hero) } => {
                let (item, hero) = (self.item(item), (&**hero != "hero").then(|| self.hero(hero)).flatten());
                Op::Effect(Effect::Transfer(item?, hero))
            }
            ItemCommand::SwitchPlayer { switch_player } if self.means_active_hero(switch_player) => return None,
            ItemCommand::SwitchPlayer { switch_player } => Op::Flow(Flow::Switch(self.hero(switch_player)?)),
        })
    }
}
