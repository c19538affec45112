//! Time. It jumps from one wake-up to the next, and the story acts only at those, so frames never matter.

use crate::event::Event;
use crate::game::Game;
use crate::story::{Fiber, Frame, ScriptState, Wait};
use crate::world::{Walking, walking};
use wayfare_format::Millis;

/// How often a walking hero is checked for being out of a shuttle's reach.
const REACH_CHECK: Millis = 50;
/// How many sequences may follow one another in one instant.
const ROUND_LIMIT: u32 = 10_000;
/// How many times one sequence may wait before it is taken to be endless.
const WAKE_LIMIT: u32 = 200_000;

impl Game {
    /// Lets `ms` milliseconds pass.
    pub fn advance(&mut self, ms: u32) {
        let mut left = ms;
        while let Some(wake) = self.next_wake().filter(|&wake| wake <= left && left > 0) {
            left -= self.wake_after(wake);
        }
        self.elapse(left);
    }

    /// Lets time pass until the game is at rest and the hero stands still, or it waits for the player. A trip or a
    /// background script does not hold it up.
    pub fn settle(&mut self) {
        self.run_while(|game| !game.is_settled());
    }

    /// Whether [`Self::settle`] would let no time pass.
    pub fn is_settled(&self) -> bool {
        match &self.state.foreground {
            Some(fiber) => fiber.choosing().is_some() || fiber.any(&mut is_held),
            None => self.state.pick.tapped.is_none() && self.state.waiting.is_none() && !self.hero_is_walking(),
        }
    }

    fn run_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        for _ in 0..WAKE_LIMIT {
            let Some(wake) = goes_on(self).then(|| self.next_wake()).flatten() else { return };
            self.wake_after(wake);
        }
        self.abandon_foreground();
    }

    fn wake_after(&mut self, ms: Millis) -> Millis {
        self.elapse(ms);
        self.run_round();
        ms
    }

    /// How many milliseconds until the story next changes by itself; none if only input can change it.
    pub fn next_wake(&self) -> Option<u32> {
        let (state, at_rest) = (&self.state, self.at_rest());
        if state.ended {
            return None;
        }
        let story = match &state.foreground {
            Some(fiber) => fiber.next_wake(),
            None => (self.live_scripts())
                .filter_map(|script| match script {
                    ScriptState::Waiting(fiber) => fiber.next_wake(),
                    ScriptState::Pausing(left) => Some(*left),
                    _ => None,
                })
                .chain(state.pick.tapped.map(|(_, left)| left))
                .min(),
        };
        // Each whole second, since content can read `travel.left`.
        let trip = state.trip.as_ref().filter(|trip| trip.left > 0).map(|trip| (trip.left - 1) % 1000 + 1);
        let walk = state.screen.as_ref().and_then(|_| self.world.get::<&Walking>(self.hero_entity()).ok());
        let reach = walk.filter(|walk| at_rest || !walk.by_script).map(|walk| REACH_CHECK - walk.elapsed % REACH_CHECK);
        [story, trip, reach, walking::next_arrival(&self.world, at_rest)]
            .into_iter()
            .flatten()
            .min()
            .map(|ms| ms.max(1))
    }

    /// Moves every clock on. No wake-up lies within `ms`.
    fn elapse(&mut self, ms: Millis) {
        if ms == 0 {
            return;
        }
        let at_rest = self.at_rest();
        self.state.clock = self.state.clock.saturating_add(ms.into());
        walking::advance(&mut self.world, ms, at_rest);
        self.state.trip.iter_mut().for_each(|trip| trip.left = trip.left.saturating_sub(ms));
        match &mut self.state.foreground {
            Some(fiber) => fiber.elapse(ms),
            None => {
                self.state.pick.tapped.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(ms));
                self.each_script_mut(|script| match script {
                    ScriptState::Waiting(fiber) => fiber.elapse(ms),
                    ScriptState::Pausing(left) => *left = left.saturating_sub(ms),
                    _ => {}
                });
            }
        }
    }

    /// Does all that is due in this instant.
    pub(crate) fn run_round(&mut self) {
        let mut begun = Vec::new();
        for _ in 0..ROUND_LIMIT {
            self.check_reach();
            self.run_foreground();
            self.check_reach();
            if !self.story.scene(self.here()).gates.is_empty() {
                self.reroute();
            }
            let is_over = match &self.state.foreground {
                Some(_) => !self.walk_wait_is_stale(),
                None => self.state.ended || !(self.begin_what_is_due() || self.run_scripts(&mut begun)),
            };
            if is_over {
                debug_assert!(self.is_following_hero());
                return;
            }
        }
        self.abandon_foreground();
        self.tell(Event::Fault { message: "stopped scripts and trips that set each other off for ever".into() });
    }

    /// Whether the foreground waits for a walk that a closing gate has just ended.
    fn walk_wait_is_stale(&self) -> bool {
        let mut is_stale = |fiber: &Fiber| matches!(fiber.wait, Wait::Walk(who) if !self.is_walking(who));
        self.state.foreground.iter().any(|fiber| fiber.any(&mut is_stale))
    }

    /// At rest: begins the listeners, the arrival or the action whose time has come, and says whether there was one.
    fn begin_what_is_due(&mut self) -> bool {
        let mut listeners = Fiber::default();
        self.queue_unheard(&mut listeners, 0);
        if !listeners.is_done() {
            self.begin_sequence(listeners);
            return true;
        }
        if let Some(step) = self.due_arrival() {
            self.begin_sequence(Fiber::of(Frame::Step { step, depth: 0 }));
            return true;
        }
        self.update_pick();
        let arrived = self.state.waiting.is_some() && !self.hero_is_walking();
        self.state.waiting.take_if(|_| arrived).map(|action| self.answer(action)).is_some()
    }

    fn hero_is_walking(&self) -> bool {
        self.world.get::<&Walking>(self.hero_entity()).is_ok_and(|walking| !walking.by_script)
    }

    /// Plays the rest of the cutscene at once and in silence, which is why it ends as watching does.
    pub(super) fn skip_cutscene(&mut self) {
        self.skipping = true;
        self.run_round();
        self.run_while(|game| game.skipping && game.in_cutscene() && game.choices().is_empty());
        self.skipping = false;
        self.announce_music();
    }

    pub(super) fn skip_line(&mut self) {
        let Some(foreground) = &mut self.state.foreground else {
            return self.each_script_mut(|script| {
                if let ScriptState::Waiting(Fiber { wait: Wait::Line(line), .. }) = script {
                    line.left = 0;
                }
            });
        };
        let mut soonest: Option<Millis> = None;
        foreground.each_mut(&mut |fiber| {
            if let Wait::Line(line) = &mut fiber.wait {
                line.held = false;
                soonest = Some(soonest.map_or(line.left, |left| left.min(line.left)));
            }
        });
        // What goes on beside the line gets its time too, in silence, so that it ends as it would have.
        if let Some(left) = soonest.filter(|&left| left > 0) {
            let heard = self.events.len();
            self.advance(left - 1);
            let unheard: Vec<_> =
                self.events.drain(heard..).filter(|event| !matches!(event, Event::Sfx { .. })).collect();
            self.events.extend(unheard);
            self.advance(1);
        }
    }
}

fn is_held(fiber: &Fiber) -> bool {
    matches!(&fiber.wait, Wait::Line(line) if line.held && line.left == 0)
}
