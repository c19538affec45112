//! What sequences are waiting for, and when the story next changes by itself.

use wayfare_format::{Flow, Millis, Offer, Op};

use super::Query;
use crate::sequences::{Fiber, Wait};
use crate::stage::{Freedom, Stage};

/// How often a walking hero is checked for being out of a shuttle's reach.
const REACH_CHECK: Millis = 50;

impl<'a> Query<'a> {
    /// Whether the condition of a fiber's `waitUntil` holds.
    pub fn awaited_holds(&self, fiber: &Fiber) -> bool {
        let Some((Op::Flow(Flow::WaitUntil(cond)), context)) = fiber.awaited(self.story) else { return true };
        self.test(cond, context)
    }

    /// What a fiber that waits for a choice offers.
    pub fn offers(&self, fiber: &Fiber) -> Vec<&'a Offer> {
        let Some((op, context)) = fiber.awaited(self.story) else { return Vec::new() };
        op.offers().iter().filter(|offer| self.test(&offer.when, context)).collect()
    }

    /// Whether a fiber that waits for the player has neither an option nor a question for them.
    pub fn has_nothing_to_ask(&self, fiber: &Fiber) -> bool {
        self.offers(fiber).is_empty() && !matches!(fiber.awaited(self.story), Some((Op::Flow(Flow::Ask(_)), _)))
    }

    /// Whether a fiber plainly cannot go on yet.
    pub fn is_asleep(&self, fiber: &Fiber) -> bool {
        match &fiber.wait {
            Wait::Timer(left) => *left > 0,
            Wait::Line(line) => line.left > 0,
            Wait::Walk(who) => self.stage.is_walking(*who),
            Wait::Until => !self.awaited_holds(fiber),
            Wait::Event(_) => true,
            Wait::Nothing | Wait::Choice | Wait::Branches(_) => false,
        }
    }

    /// Whether the game is at rest with the hero standing still, or waits for the player.
    pub fn is_settled(&self) -> bool {
        let mut is_held = |fiber: &Fiber| matches!(&fiber.wait, Wait::Line(line) if line.held && line.left == 0);
        match self.sequences.foreground() {
            Some(fiber) => fiber.choosing().is_some() || fiber.any(&mut is_held),
            None => {
                self.controls.next_wake().is_none()
                    && self.controls.pending().is_none()
                    && !self.stage.hero_is_walking()
            }
        }
    }

    pub fn freedom(&self) -> Freedom {
        let mut awaited = Vec::new();
        if let Some(foreground) = self.sequences.foreground() {
            foreground.each(|fiber| {
                if let Wait::Walk(who) = fiber.wait {
                    awaited.push(who);
                }
            });
        }
        Freedom { at_rest: self.sequences.at_rest(), awaited }
    }

    pub fn next_wake(&self) -> Option<Millis> {
        if self.facts.has_ended() {
            return None;
        }
        let at_rest = self.sequences.at_rest();
        let walk = self.travel.screen().and_then(|_| self.stage.walking(self.stage.hero_entity()));
        let wakes = [
            self.sequences.next_wake(self.story, self.here()),
            self.controls.next_wake().filter(|_| at_rest),
            self.travel.next_wake(),
            walk.filter(|walk| at_rest || !walk.by_script).map(|walk| REACH_CHECK - walk.elapsed % REACH_CHECK),
            self.stage.next_in_walks(&self.freedom()),
            // A script may be waiting for someone to stand in a trigger.
            Some(self.stage).filter(|_| !self.story.triggers(self.here()).is_empty()).and_then(Stage::next_landing),
        ];
        wakes.into_iter().flatten().min().map(|ms| ms.max(1))
    }
}
