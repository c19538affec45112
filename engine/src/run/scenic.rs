//! What the instructions do that change the picture as a whole.

use wayfare_format::{Point, Scenic, ScenicChange, Spot};

use super::Run;
use crate::query::Readable;
use crate::rules::{Context, scripts_in};
use crate::sequences::{ScriptState, Wait};
use crate::stage::Burst;

impl Run<'_> {
    pub(super) fn change_scenery(&mut self, scenic: &Scenic, context: Context, background: bool) -> Wait {
        let (story, ms) = (self.story, scenic.ms);
        match scenic.change {
            ScenicChange::FadeOut(color) => {
                let running = self.sequences.scripts().find(|(_, state)| matches!(state, ScriptState::Running));
                self.stage.fade_out(color, ms, running.map(|(script, _)| script));
            }
            ScenicChange::FadeIn => self.stage.fade_in(ms),
            ScenicChange::Zoom { factor, on } => {
                let on = on.and_then(|spot| self.middle_of(spot, context));
                self.stage.zoom_to(story, factor, on, ms);
            }
            // The player has control beside a script.
            ScenicChange::Letterbox(_) if background => {}
            ScenicChange::Letterbox(share) => self.stage.slide_bars(share, ms),
            ScenicChange::Ambient(color) => self.stage.change_ambient(story, color, ms),
            ScenicChange::Burst { of, at, count, color } => {
                let particles = story.presentation.atmosphere.burst(&story.names, of, story.presentation.size[1]);
                if let Some((particles, at)) = particles.zip(self.middle_of(at, context)) {
                    let since = self.stage.clock();
                    self.stage.add_burst(Burst {
                        of,
                        at,
                        count,
                        color,
                        since,
                        until: since + u64::from(particles.life),
                    });
                }
            }
            ScenicChange::Transition(transition) => self.stage.set_next_transition(transition),
        }
        if scenic.waits { Wait::Timer(ms) } else { Wait::Nothing }
    }

    fn middle_of(&self, spot: Spot, context: Context) -> Option<Point> {
        let game = self.query();
        let thing = game.thing_at(spot, context).and_then(|id| game.middle_of(id));
        thing.or_else(|| game.point_of(spot, context))
    }

    /// Lifts the fade of a script that was stopped, rewound or left behind in its room before it could fade in.
    pub(super) fn lift_stray_fade(&mut self) {
        let Some(script) = self.stage.scenery().faded_by else { return };
        let is_live = scripts_in(self.story, self.here()).iter().any(|(key, _)| *key == script);
        let is_stray = match self.sequences.script(script) {
            Some(ScriptState::Waiting(_) | ScriptState::Running) => !is_live,
            Some(ScriptState::Done | ScriptState::Pausing(_)) => false,
            Some(ScriptState::Stopped) | None => true,
        };
        if is_stray && self.sequences.at_rest() && !self.facts.has_ended() {
            self.stage.lift_fade();
        }
    }
}
