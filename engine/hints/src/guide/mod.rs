//! Gives the hint for a game as it stands.

mod laps;
mod reading;
mod rehearsal;
mod route;
mod steps;
mod wording;

use std::pin::{Pin, pin};

use wayfare_engine::probe::{Probe, Puppet, TICK};
use wayfare_engine::{Bundle, Game, Pacing, Snapshot};
use wayfare_format::{BundleError, SectionKind};

use self::rehearsal::{MOST_WAITS, Outcome, Rehearsal};
use self::route::{Route, first_turn};
use self::steps::{Step, pass_time, stop};
use self::wording::Wording;
use crate::guidebook::Guidebook;
use crate::model::{Action, Fork, Kind, LOST, Move, Position, RETRY, WON};
use crate::plan::{Planner, advance, pause};

/// How many actions may turn out not to play, for one hint.
const MOST_FAILURES: usize = 4;
/// How many pauses of its scripts a game is given to come to a state that the model has.
const MOST_TICKS: usize = 4;

/// How many steps are followed ahead while a timer runs that may lose the game.
const FORESIGHT: usize = 12;

/// What a stuck player is told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    /// The lines of the author's own hint for this room, which come first.
    pub own: Vec<String>,
    /// Where to look, with what, and what to do. Where no way was found, one line that says so.
    pub lines: Vec<String>,
    /// The next step on a way to the end, as a playscript has it.
    pub step: Option<String>,
    /// The way rests on dice that may lose the game, and they are about to fall.
    pub is_gamble: bool,
}

/// Finds hints. It keeps what it has read of a bundle, so that later ones are quicker.
#[derive(Default)]
pub struct Guide(Option<Box<Loaded>>);

struct Loaded {
    checksum: u32,
    book: Guidebook,
    planner: Planner,
    /// The copy of the game that steps are tried on.
    game: Game,
}

/// A hint and the plan that the game is to keep.
type Found = Result<(Hint, Vec<u8>), BundleError>;

/// A hint that is being worked out.
pub struct Asking(Pin<Box<dyn Future<Output = (Guide, Found)>>>);

impl Asking {
    /// Does about a millisecond of the work. The last gives the hint, and the guide back.
    pub fn advance(&mut self, game: &mut Game) -> Option<(Guide, Result<Hint, BundleError>)> {
        advance(self.0.as_mut()).map(|(guide, found)| (guide, hand_over(found, game)))
    }
}

fn hand_over(found: Found, game: &mut Game) -> Result<Hint, BundleError> {
    let (hint, plan) = found?;
    game.keep_hint_plan(plan);
    Ok(hint)
}

impl Guide {
    /// The hint, however long it takes. It fails if the bundle's hints cannot be read.
    pub fn hint(&mut self, game: &mut Game) -> Result<Hint, BundleError> {
        let mut task = pin!(self.find(game.bundle().clone(), game.snapshot(), game.language().to_owned()));
        loop {
            if let Some(found) = advance(task.as_mut()) {
                return hand_over(found, game);
            }
        }
    }

    /// Begins on the hint for the game as it is now.
    pub fn ask(mut self, game: &Game) -> Asking {
        let (bundle, now, language) = (game.bundle().clone(), game.snapshot(), game.language().to_owned());
        Asking(Box::pin(async move {
            let found = self.find(bundle, now, language).await;
            (self, found)
        }))
    }

    async fn find(&mut self, bundle: Bundle, now: Snapshot, language: String) -> Found {
        let is_current = |loaded: &Loaded| std::sync::Arc::ptr_eq(loaded.game.bundle().story(), bundle.story());
        let loaded = match self.0.take().filter(|loaded| is_current(loaded)) {
            Some(loaded) => self.0.insert(loaded),
            None => self.0.insert(Box::new(Loaded::new(bundle).await?)),
        };
        if loaded.game.language() != language {
            _ = loaded.game.set_language(&language);
        }
        Ok(loaded.hint(&now).await)
    }
}

impl Loaded {
    async fn new(bundle: Bundle) -> Result<Self, BundleError> {
        let book: Guidebook = bundle.decoded(SectionKind::HINTS)?;
        if !book.is_sound(bundle.story()) {
            return Err(BundleError::Damaged("its hints do not fit its story".into()));
        }
        pause().await;
        let planner = Planner::new(book.model.clone()).await;
        pause().await;
        let checksum = bundle.entries().find(|entry| entry.kind == SectionKind::HINTS).map_or(0, |entry| entry.crc);
        Ok(Self { checksum, book, planner, game: Game::new(bundle, 0) })
    }

    fn kept(&self) -> Option<Route> {
        Route::recall(&self.game, self.checksum, &self.book.model)
    }

    /// Runs the copy on until the player can act. Gives the position there, if the model has it.
    fn settle(&mut self) -> Option<Position> {
        self.game.set_pacing(Pacing::default());
        self.game.hold_documents(false);
        self.game.settle();
        let plan = self.kept().map(|route| route.plan).unwrap_or_default();
        for _ in 0..MOST_TICKS {
            if let Some(position) = self.book.position(&self.game, &plan).filter(|_| !self.game.ended()) {
                return Some(position);
            }
            self.game.advance(self.game.next_wake()?.min(TICK));
            self.game.settle();
        }
        None
    }

    async fn hint(&mut self, asked_at: &Snapshot) -> (Hint, Vec<u8>) {
        self.game.restore(asked_at);
        let (own, since, is_settled) = (self.game.own_hints(), self.game.clock(), self.game.is_settled());
        let position = self.settle();
        let (now, delay) = (self.game.snapshot(), self.game.clock() - since);
        let wait = (delay > 0 || !is_settled).then(|| Step::Wait(delay).spelling());
        let mut found = if let Some(at) = &position { self.lead_on(at, &now).await } else { None };
        if let (Some(at), Some((route, _, step))) = (&position, &mut found)
            && let Some(ms) = self.better_moment(at, &now, route, step).await
        {
            *step = Step::Wait(ms);
        }
        self.game.restore(&now);
        self.game.take_events();
        let (Some(at), Some((route, moves, step))) = (position, found) else {
            // What has been set going may end the game by itself.
            let step = wait.filter(|_| self.game.ended());
            let lines = vec![self.game.filled_menu_text(if step.is_some() { "hintWait" } else { "hintNone" }, &[])];
            return (Hint { own, lines, step, is_gamble: false }, Vec::new());
        };
        let mut lines = Wording { book: &self.book, game: &self.game }.levels(&self.planner, &at, &moves, &step);
        let is_gamble = moves.iter().any(|by| matches!(by, Move::Way(fork, _) if route.gambles.contains(fork)));
        if is_gamble {
            lines[2] = self.game.filled_menu_text("hintGamble", &[("action", &lines[2])]);
        }
        let step = Some(wait.unwrap_or_else(|| step.spelling()));
        (Hint { own, lines: lines.into(), step, is_gamble }, route.bytes(self.checksum))
    }

    /// The route, its moves up to the first that matters, and the step towards those.
    async fn lead_on(&mut self, at: &Position, now: &Snapshot) -> Option<(Route, Vec<Move>, Step)> {
        let laps = self.kept().map(|kept| kept.laps).unwrap_or_default();
        let mut route = match self.kept().filter(|kept| !self.mistakes_menu(kept, at)) {
            Some(kept) => kept.resume(&mut self.planner, at).await,
            None => None,
        };
        if route.is_none() {
            route = Route::find(&mut self.planner, at, &[], false).await;
        }
        if route.is_none() {
            route = self.way_back(at).await;
        }
        let mut doubtful = None;
        for _ in 0..MOST_FAILURES {
            let Some(mut current) = route else { break };
            self.game.restore(now);
            current.instruct(&mut self.planner);
            let moves = self.planner.spell_out(at, self.opening_of(&current.plan)).await;
            let Self { book, planner, game, .. } = self;
            let mut rehearsal = Rehearsal { book, planner, game, now, at };
            let mut outcome = rehearsal.step(&moves).await;
            current.laps.clone_from(&laps);
            if let (Some(&Move::Action(action)), Some(Outcome::Works(step))) = (moves.first(), &outcome)
                && current.laps.note(action, book.model.actions[action].kind, &at.state, step)
            {
                outcome = Some(Outcome::Fails(action, rehearsal.plain_step(action).or_else(|| Some(step.clone()))));
            }
            match outcome {
                None => break,
                Some(Outcome::Works(step)) => return Some((current, moves, step)),
                Some(Outcome::Fails(action, step)) => {
                    let shunned = [&current.caution.shunned[..], &[action]].concat();
                    route = Route::find(&mut self.planner, at, &shunned, current.retries).await;
                    doubtful = doubtful.or(step.map(|step| (current, moves, step)));
                }
            }
        }
        // A step that fails from here may still change what the next hint finds, as when it leaves the hero nearer.
        doubtful
    }

    /// Whether a plan is about to answer the menu that is open, but has it at another fork. It would leave the menu
    /// and come back for ever.
    fn mistakes_menu(&self, kept: &Route, at: &Position) -> bool {
        let site = |step| self.book.menus.iter().find(|menu| menu.step == step && menu.matters).map(|menu| menu.site);
        let mut forks =
            first_turn(&kept.plan).iter().filter_map(|by| if let Move::Way(fork, _) = *by { Some(fork) } else { None });
        site(at.step)
            .is_some_and(|open| forks.clone().all(|fork| fork != at.step) && forks.any(|fork| site(fork) == Some(open)))
    }

    /// How long to wait first, if following hints from now on would soon lose the game to a timer, and later would not.
    async fn better_moment(&mut self, at: &Position, now: &Snapshot, route: &Route, step: &Step) -> Option<u64> {
        let model = &self.book.model;
        let is_ticking = |(id, action): (usize, &Action)| {
            matches!(action.kind, Kind::Wait(_)) && model.opening(at, Move::Action(id)).is_some()
        };
        let may_lose = || {
            model
                .steps
                .iter()
                .flat_map(|step| step.successors())
                .chain(model.actions.iter().map(|it| it.body))
                .any(|next| [LOST, RETRY].contains(&next))
        };
        if route.retries
            || matches!(step, Step::Wait(_))
            || !model.actions.iter().enumerate().any(is_ticking)
            || !may_lose()
        {
            return None;
        }
        self.game.restore(now);
        self.game.keep_hint_plan(route.bytes(self.checksum));
        let (mut moment, mut first) = (self.game.snapshot(), None);
        for _ in 0..MOST_WAITS {
            self.game.take_events();
            if self.survives().await {
                return first;
            }
            self.game.restore(&moment);
            self.game.take_events();
            let ms = pass_time(&self.book, &mut self.game).await.filter(|_| stop(&mut self.game).is_none())?;
            (moment, first) = (self.game.snapshot(), first.or(Some(ms)));
        }
        None
    }

    /// Follows hints on the copy for a while, or until dice fall. Answers whether the game can still be won then.
    async fn survives(&mut self) -> bool {
        for _ in 0..FORESIGHT {
            let Some(at) = self.settle() else { return true };
            let now = self.game.snapshot();
            let Some((route, moves, step)) = self.lead_on(&at, &now).await.filter(|found| !found.0.retries) else {
                return false;
            };
            if moves
                .iter()
                .any(|by| matches!(*by, Move::Way(fork, _) if self.book.model.fork(fork) == Some(Fork::Dice)))
            {
                break;
            }
            self.game.restore(&now);
            self.game.take_events();
            self.game.keep_hint_plan(route.bytes(self.checksum));
            step.make(&mut self.game);
            if let Some(stop) = stop(&mut self.game) {
                return stop == WON;
            }
        }
        true
    }

    /// A plan up to the first turn that is more than a walk or a switch.
    fn opening_of<'p>(&self, plan: &'p [Move]) -> &'p [Move] {
        let routine =
            plan.iter().take_while(|by| matches!(by, Move::Action(it) if self.planner.is_routine(*it))).count();
        &plan[..routine + first_turn(&plan[routine..]).len()]
    }

    /// A route to a retry, if the game can be won from where that goes on.
    async fn way_back(&mut self, at: &Position) -> Option<Route> {
        let route = Route::find(&mut self.planner, at, &[], true).await?;
        match Probe(&self.game).savepoint().cloned() {
            Some(savepoint) => self.game.restore(&savepoint),
            None => self.game.restart(),
        }
        Puppet(&mut self.game).go_on();
        let saved = self.settle()?;
        Route::find(&mut self.planner, &saved, &[], false).await.map(|_| route)
    }
}
