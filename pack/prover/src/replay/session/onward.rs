//! Makes a few more moves in a game that is under way, with no plan to mend.

use wayfare_engine::Game;

use super::ReplaySession;
use crate::position::{Move, Position};
use crate::replay::Replay;

impl Replay<'_, '_> {
    /// The steps that make `moves`; none if the engine refuses one. Menus that they leave open are left in any way.
    pub fn steps_for(&self, game: Game, moves: &[Move]) -> Option<Vec<String>> {
        let mut session = ReplaySession { game, ..ReplaySession::new(self, 0) };
        for turn in moves.chunk_by(|_, next| matches!(next, Move::Way(..))) {
            let event = if let Move::Event(event) = turn[0] { Some(event) } else { None };
            let from = session.position().unwrap_or_else(|| Position::start(self.machine));
            session.take_turn(event, turn, &from, &[]).ok()?;
        }
        Some(session.steps)
    }
}
