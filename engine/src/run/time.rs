//! Time. It jumps from one wake-up to the next, and the story acts only at those, so frames never matter.

use wayfare_format::Millis;

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::sequences::{Fiber, Frame, Wait};

/// How many sequences may follow one another in one instant.
const ROUND_LIMIT: u32 = 10_000;
/// How many times one sequence may wait before it is taken to be endless.
const WAKE_LIMIT: u32 = 200_000;

impl Run<'_> {
    pub fn advance(&mut self, ms: Millis) {
        let mut left = ms;
        while let Some(wake) = self.query().next_wake().filter(|&wake| wake <= left && left > 0) {
            self.wake_after(wake);
            left -= wake;
        }
        self.elapse(left);
    }

    pub fn settle(&mut self) {
        self.run_while(|run| !run.query().is_settled());
    }

    fn run_while(&mut self, goes_on: impl Fn(&Self) -> bool) {
        for _ in 0..WAKE_LIMIT {
            let Some(wake) = goes_on(self).then(|| self.query().next_wake()).flatten() else { return };
            self.wake_after(wake);
        }
        self.abandon_foreground();
    }

    fn wake_after(&mut self, ms: Millis) {
        self.elapse(ms);
        self.run_round();
    }

    /// Lets time pass, with the sounds of the frames that begin in it. No wake-up lies within `ms`.
    fn elapse(&mut self, mut ms: Millis) {
        while ms > 0 {
            let step = self.until_frame_sound(ms);
            self.move_clocks(step);
            self.sound_frames(None);
            ms -= step;
        }
    }

    fn move_clocks(&mut self, ms: Millis) {
        let freedom = self.query().freedom();
        self.sound_footsteps(ms, &freedom);
        self.stage.elapse(ms, &freedom);
        self.stage.apply_motions(self.story);
        self.travel.elapse(ms);
        self.sequences.elapse(self.story, self.stage.room(), ms);
        if freedom.at_rest {
            self.controls.elapse(ms);
        }
    }

    /// Does all that is due in this instant.
    pub fn run_round(&mut self) {
        let mut begun = Vec::new();
        for _ in 0..ROUND_LIMIT {
            self.close_screen_if_out_of_reach();
            let retries = self.history.retries();
            self.run_foreground();
            // What began before a retry has been undone.
            if self.history.retries() != retries {
                begun.clear();
            }
            self.close_screen_if_out_of_reach();
            let room = self.here();
            let may_change = !self.story.scene(room).gates.is_empty() || !self.story.triggers(room).is_empty();
            if may_change && self.stage.has_walkers() {
                self.reroute();
            }
            let is_over = match self.sequences.foreground() {
                Some(fiber) => !self.awaits_ended_walk(fiber),
                None => self.facts.has_ended() || !(self.begin_what_is_due() || self.run_scripts(&mut begun)),
            };
            // Each crossing waits for what the one before it has set off.
            if is_over && !self.take_crossing() {
                self.note_motions();
                self.forget_retries_if_free();
                self.lift_stray_fade();
                return self.outbox.tell_faults();
            }
        }
        self.abandon_foreground();
        self.outbox.tell(Event::Fault { message: "stopped scripts and trips that set each other off for ever".into() });
    }

    /// Whether a fiber waits for a walk that a closing gate has just ended.
    fn awaits_ended_walk(&self, fiber: &Fiber) -> bool {
        fiber.any(&mut |fiber| matches!(fiber.wait, Wait::Walk(who) if !self.stage.is_walking(who)))
    }

    /// At rest: begins the listeners, the arrival or the action whose time has come, and says whether there was one.
    fn begin_what_is_due(&mut self) -> bool {
        let mut listeners = Fiber::default();
        self.queue_unheard(&mut listeners, 0);
        if !listeners.is_done() {
            self.begin_sequence(listeners);
            return true;
        }
        if let Some(step) = self.travel.due_arrival(self.story) {
            self.begin_sequence(Fiber::of(Frame::Step { step, depth: 0 }));
            return true;
        }
        self.yield_to_modal_panel();
        self.update_pick();
        let Some(action) = self.controls.pending().filter(|_| !self.stage.hero_is_walking()) else { return false };
        self.controls.take_pending();
        self.answer(action);
        true
    }

    /// Plays the rest of the cutscene at once and in silence, which is why it ends as watching does.
    pub fn skip_cutscene(&mut self) {
        self.outbox.start_skipping();
        self.run_round();
        self.run_while(|run| {
            run.outbox.is_skipping() && run.sequences.in_cutscene() && run.sequences.choosing().is_none()
        });
        self.outbox.stop_skipping();
        self.announce_music();
    }

    pub fn skip_line(&mut self) {
        if self.sequences.at_rest() {
            return self.sequences.end_script_lines(self.story, self.stage.room());
        }
        // What goes on beside the line gets its time too, in silence, so that it ends as it would have.
        if let Some(left) = self.sequences.release_lines().filter(|&left| left > 0) {
            let heard = self.outbox.waiting();
            self.advance(left - 1);
            self.outbox.silence_after(heard);
            self.advance(1);
        }
    }
}
