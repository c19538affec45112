//! Walks the hero among triggers with taps, as a player would.

use wayfare_engine::probe::{Operand, Probe, Thing};
use wayfare_engine::{Input as Tap, Point};

use super::ReplaySession;
use crate::floors::{Errand, RegionId, Regions};

/// How many taps one errand may take.
const MOST_TAPS: usize = 32;

impl ReplaySession<'_, '_> {
    /// Goes to where the walk to a target crosses nothing, if there is such a place in the hero's region.
    pub(super) fn line_up(&mut self, target: Operand) -> Result<(), String> {
        let (story, floors) = (self.replay.words.story, &self.replay.graph.floors);
        let (hero, room) = (Probe(&self.game).active(), self.game.room_index());
        let thing = target.thing().and_then(|id| Thing::fixed(story, id));
        let goal = thing.and_then(|thing| floors.goal_of(story, hero, room, thing));
        goal.map_or(Ok(()), |goal| self.steer(Errand::Reach(goal)))
    }

    /// Where no taps do the errand, nothing happens, and the plan is mended.
    pub(super) fn steer(&mut self, errand: Errand) -> Result<(), String> {
        let room = self.game.room_index();
        let Some(regions) = self.replay.graph.floors.regions(room) else { return Ok(()) };
        for _ in 0..MOST_TAPS {
            if !self.game.at_rest() || self.game.close_up() || self.game.room_index() != room {
                break;
            }
            // Others move about, so what is free is looked at anew for each tap.
            let (gates, is_free) = (self.game.gates().into_iter().collect(), |at| self.game.target_at(at).is_none());
            let taps = regions.taps_for(gates, self.game.position(), errand, &is_free).unwrap_or_default();
            let Some(&tap) = taps.first() else { break };
            match errand {
                Errand::Enter(to) if taps.len() == 1 && regions.is_covered(to) => self.pass_into(&regions, to, tap)?,
                Errand::Enter(_) | Errand::Reach(_) => self.input(Tap::Tap(tap), tap_step(tap))?,
            }
            if taps.len() == 1 {
                break;
            }
        }
        Ok(())
    }

    /// Taps beyond a region that no tap can end in, and lets time pass only until the hero is in it.
    fn pass_into(&mut self, regions: &Regions, region: RegionId, tap: Point) -> Result<(), String> {
        let since = self.game.clock();
        self.game.input(Tap::Tap(tap)).map_err(|refusal| refusal.to_string())?;
        while let Some(wake) = self.game.next_wake().filter(|_| self.game.at_rest() && !self.game.is_settled()) {
            if regions.at(self.game.position()) == Some(region) {
                self.waited = self.game.clock() - since;
                self.steps.extend([format!("{} &", tap_step(tap)), format!("wait {}", self.waited as f64 / 1000.0)]);
                return Ok(());
            }
            self.game.advance(wake);
        }
        self.step(tap_step(tap));
        Ok(())
    }
}

fn tap_step(Point { x, y }: Point) -> String {
    format!("tap {x} {y}")
}
