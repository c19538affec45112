//! The commands of a migration.

use wayfare_format::{BlockId, Flow, Op};

use super::Run;
use crate::query::Readable;
use crate::rules::{self, Context};
use crate::sequences::ScriptState;

impl Run<'_> {
    /// Runs a block of effects and `if`s on a game that has just been loaded. No listener hears of it, and a script
    /// that holds the foreground keeps it.
    pub fn migrate(&mut self, block: BlockId) {
        let (story, unheard) = (self.story, self.sequences.unheard().to_vec());
        let running = self.sequences.foreground().and_then(|fiber| fiber.script);
        let running = running.filter(|&key| matches!(self.sequences.script(key), Some(ScriptState::Running)));
        let mut pc = 0;
        while let Some(op) = story[block].ops.get(pc as usize) {
            pc += 1;
            if let Op::Effect(effect) = op {
                rules::apply(self, effect, Context::GAME);
            } else if let Op::Flow(Flow::Jump(to)) = *op {
                pc = pc.max(to);
            } else if let Op::Flow(Flow::Unless(ref cond, to)) = *op
                && !self.query().test(cond, Context::GAME)
            {
                pc = pc.max(to);
            }
        }
        self.sequences.drop_unheard();
        for event in unheard {
            self.sequences.queue(event);
        }
        if let Some(key) = running {
            self.sequences.set_script(key, Some(ScriptState::Running));
        }
    }
}
