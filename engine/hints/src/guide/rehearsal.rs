//! Turns a move into something that a player can do, and tries it on a copy of the game first.
//!
//! The model knows neither how long a walk takes nor where exactly anyone stands. The copy does.

use wayfare_engine::probe::{Operand, Probe, Thing, is_two_click};
use wayfare_engine::{Game, Input as Tap, Snapshot};
use wayfare_format::{Flow, OnTap, Op, Point, VerbId, Wanted};

use super::steps::{Step, pass_time, stop};
use crate::guidebook::{Guidebook, Input, Site};
use crate::model::{ActionId, Fork, Kind, Move, Position, REST, Role, STOPS, VariableId, WON};
use crate::plan::{Planner, pause};

/// How many changes are waited through for a moment at which an action goes right.
pub(super) const MOST_WAITS: usize = 16;
/// How many taps on the floor are tried for one purpose.
const MOST_TAPS: usize = 8;
/// Mixes the bits of a point, so that the first few of a region's taps lie all over it.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
/// How many menus are looked through for the way out of one.
const MOST_MENUS: usize = 64;

/// What a move is meant to bring about.
struct Aim {
    step: usize,
    /// The variables that it changes, and that neither time nor the walk to it would.
    changes: Vec<(VariableId, u32)>,
}

/// What came of trying a move.
pub(super) enum Outcome {
    Works(Step),
    /// No way was found to make this action come out as planned. The step is the plain one, if there is any.
    Fails(ActionId, Option<Step>),
}

pub(super) struct Rehearsal<'a> {
    pub book: &'a Guidebook,
    pub planner: &'a Planner,
    /// At `now`, except during a trial.
    pub game: &'a mut Game,
    pub now: &'a Snapshot,
    pub at: &'a Position,
}

impl Rehearsal<'_> {
    /// The step towards the first of `moves`.
    pub async fn step(&mut self, moves: &[Move]) -> Option<Outcome> {
        let outcome = match *moves.first().filter(|_| self.game.at_rest()).unwrap_or(&Move::Way(REST, 0)) {
            Move::Action(action) => Some(self.act(action, moves).await),
            Move::Way(..) => self.answer(moves).await.map(Outcome::Works),
        };
        self.game.restore(self.now);
        outcome
    }

    /// Whether steps, made from a snapshot, bring about the aim.
    async fn achieves(&mut self, from: &Snapshot, steps: &[Step], aim: &Aim) -> bool {
        pause().await;
        self.game.restore(from);
        self.game.take_events();
        if !steps.iter().all(|step| step.make(self.game)) {
            return false;
        }
        // The copy knows how the dice will fall, and a hint must not tell.
        if matches!(self.book.model.fork(aim.step), Some(Fork::Dice | Fork::Unsure)) {
            return true;
        }
        if let Some(stop) = stop(self.game) {
            return stop == aim.step;
        }
        // A menu that does not matter may stand before the changes.
        !self.game.at_rest()
            || aim.step == REST
                && self.book.state(self.game).is_none_or(|state| aim.changes.iter().all(|&(it, new)| state[it] == new))
    }

    fn aim(&self, moves: &[Move], floor_counts: bool) -> Option<Aim> {
        let model = &self.book.model;
        let after = moves.iter().try_fold(self.at.clone(), |at, &by| model.after(&at, by))?;
        let counts = |variable: VariableId| match model.variables[variable].role {
            Role::Floor => floor_counts,
            Role::Bookkeeping => false,
            Role::Story | Role::Whereabouts | Role::Bag(_) => !self.planner.is_timed(variable),
        };
        let changes =
            after.state.iter().copied().enumerate().filter(|&(it, new)| self.at.state[it] != new && counts(it));
        Some(Aim { step: after.step, changes: changes.collect() })
    }

    /// The step that makes an action from where the hero stands. A wait and a stroll have none of their own.
    pub fn plain_step(&self, action: ActionId) -> Option<Step> {
        let story = self.game.story();
        Some(match self.book.inputs[self.book.model.actions[action].input] {
            Input::Wait | Input::Stroll(_) => return None,
            Input::Act { verb, a, b } => Step::Input(self.taps_for(verb, a, b)),
            Input::Switch(hero) => Step::Input(Tap::Switch(story[story[story[hero].character].id].into())),
            Input::Go(place) => Step::Input(Tap::Go(story[story.places()[place.index()].id].into())),
            Input::Press(button) => Step::Input(Tap::Press(story[story.panels[button].id].into())),
            Input::Travel(destination) => Step::Travel(story[destination].into()),
            Input::CloseScreen => Step::CloseTravel,
        })
    }

    async fn act(&mut self, action: ActionId, moves: &[Move]) -> Outcome {
        let step = match (self.book.inputs[self.book.model.actions[action].input], self.plain_step(action)) {
            (Input::Stroll(region), _) => return self.stroll(action, region, moves).await,
            (_, None) => return self.wait(action).await,
            (_, Some(step @ Step::Input(Tap::Verb(_) | Tap::Item(_)))) => return Outcome::Works(step),
            (_, Some(step)) => step,
        };
        let (now, Some(aim)) = (self.now, self.aim(&moves[..1], false)) else { return Outcome::Works(step) };
        let approaches = self.approaches(action);
        if self.achieves(now, std::slice::from_ref(&step), &aim).await {
            return Outcome::Works(step);
        }
        for approach in &approaches {
            if self.achieves(now, &[approach.clone(), step.clone()], &aim).await {
                return Outcome::Works(approach.clone());
            }
        }
        // It may be a matter of timing: from here, or else from beside the target.
        let beside = approaches.into_iter().find(|step| matches!(step, Step::Input(Tap::TapTarget(_))));
        for approach in [None].into_iter().chain(beside.map(Some)) {
            self.game.restore(now);
            let mut first = approach.filter(|approach| approach.make(self.game));
            for _ in 0..MOST_WAITS {
                let Some(ms) = pass_time(self.book, self.game).await.filter(|_| stop(self.game).is_none()) else {
                    break;
                };
                let (later, first) = (self.game.snapshot(), first.get_or_insert(Step::Wait(ms)));
                if self.achieves(&later, std::slice::from_ref(&step), &aim).await {
                    return Outcome::Works(first.clone());
                }
                self.game.restore(&later);
            }
        }
        Outcome::Fails(action, Some(step))
    }

    /// The whole action; or the next tap towards it, where a target has the id of its item and would be taken for it.
    fn taps_for(&self, verb: VerbId, a: Operand, b: Option<Operand>) -> Tap {
        let (game, story) = (&*self.game, self.game.story());
        let id = |operand| match operand {
            Operand::Item(item) => story[story[item].id].to_owned(),
            Operand::Thing(id) => id.spell(story),
        };
        let (word, first, last) = (&story[story[verb].id], id(a), id(b.unwrap_or(a)));
        if b.unwrap_or(a).thing().is_some() || game.target_name(&last).is_none() {
            return Tap::act(word, &first, b.map(|_| &last[..]));
        }
        let held = game.bag().into_iter().find(|item| item.held).map(|item| item.id);
        let is_picked = game.verbs().iter().any(|it| it.picked && it.id == word);
        match held {
            Some(held) if is_picked && held == first => Tap::Item(last),
            None if is_picked => Tap::Item(first),
            _ => Tap::Verb(word.into()),
        }
    }

    /// The taps that take the hero to another place to set out from.
    fn approaches(&mut self, action: ActionId) -> Vec<Step> {
        let Input::Act { a, b, .. } = self.book.inputs[self.book.model.actions[action].input] else {
            return Vec::new();
        };
        let (game, story) = (&*self.game, self.game.story());
        let only_walks = |id| {
            let exit = Thing::fixed(story, id).and_then(|thing| thing.definition(story)?.exit);
            exit != Some(OnTap::Go) && !is_two_click(story) && !game.close_up()
        };
        let is_unarmed = !game.verbs().iter().any(|verb| verb.picked) && !game.bag().iter().any(|item| item.held);
        let target = b.unwrap_or(a).thing().filter(|&id| is_unarmed && only_walks(id)).map(|id| id.spell(story));
        let beside = target.filter(|id| game.why_hidden(id).is_none()).map(|id| Step::Input(Tap::TapTarget(id)));
        self.own_taps().into_iter().chain(beside).collect()
    }

    /// Some taps spread over the region that the hero is in. None of them leads out of it, as one does whose walk a
    /// trigger cuts short: the next hint would only lead back.
    fn own_taps(&mut self) -> Vec<Step> {
        let Some(floor) = self.book.floor(self.game.room_index()) else { return Vec::new() };
        self.game.restore(self.now);
        let own = floor.region_at(self.game.position(), self.game);
        let taps = own.map_or(&[][..], |it| &floor.regions[it].taps);
        let free = taps.iter().filter(|&&tap| self.game.target_at(tap).is_none());
        let spread = free.step_by(taps.len().div_ceil(2 * MOST_TAPS).max(1));
        let mut steps: Vec<_> = spread.map(|&tap| Step::Input(Tap::Tap(tap))).collect();
        steps.retain(|step| {
            let stays = step.make(self.game) && floor.region_at(self.game.position(), self.game) == own;
            self.game.restore(self.now);
            stays
        });
        steps
    }

    async fn stroll(&mut self, action: ActionId, region: usize, moves: &[Move]) -> Outcome {
        let (book, now, hero) = (self.book, self.now, self.game.position());
        let Some((floor, region)) =
            book.floor(self.game.room_index()).and_then(|it| Some((it, it.regions.get(region)?)))
        else {
            return Outcome::Fails(action, None);
        };
        let own = floor.region_at(hero, self.game);
        let elsewhere = floor.regions.iter().enumerate().filter(|(index, _)| Some(*index) != own);
        let taps = elsewhere.flat_map(|(_, it)| &it.taps).filter(|&&tap| self.game.target_at(tap).is_none());
        let mut taps: Vec<_> =
            taps.map(|&tap| (region.distance(tap).to_bits(), tap.distance(hero).to_bits(), tap)).collect();
        taps.sort_by_key(|tap| (tap.0, tap.1));
        let steps =
            |taps: &[(u64, u64, Point)]| taps.iter().take(MOST_TAPS).map(|it| Step::Input(Tap::Tap(it.2))).collect();
        let mut nearest: Vec<_> = steps(&taps);
        // A tap that is to follow another must still be on the list once the hero has moved, or hints would go to and fro.
        taps.sort_by_key(|tap| (tap.0, (tap.2.x.to_bits() ^ tap.2.y.to_bits().rotate_left(17)).wrapping_mul(SCATTER)));
        let anywhere: Vec<_> = steps(&taps);
        nearest.extend(anywhere.iter().cloned());
        // A region that targets cover can only be walked through, so there the next stroll is made too.
        let is_stroll = |by: &Move| matches!(*by, Move::Action(it) if book.model.actions[it].kind == Kind::Stroll);
        let is_hope = |by: &&Move| matches!(**by, Move::Way(fork, _) if book.model.fork(fork) == Some(Fork::Unsure));
        let hoped = &moves[..1 + moves[1..].iter().take_while(is_hope).count()];
        let mut aims = Vec::from_iter(self.aim(hoped, true));
        aims.extend(moves.get(..2).filter(|two| is_stroll(&two[1])).and_then(|two| self.aim(two, true)));
        aims.extend(self.aim(hoped, false).filter(|aim| aim.step != REST || !aim.changes.is_empty()));
        for approach in [None].into_iter().chain(self.own_taps().into_iter().map(Some)) {
            let taps = if approach.is_some() { &anywhere } else { &nearest };
            for (aim, tap) in aims.iter().flat_map(|aim| taps.iter().map(move |tap| (aim, tap))) {
                let steps: Vec<_> = approach.iter().chain([tap]).cloned().collect();
                if self.achieves(now, &steps, aim).await {
                    return Outcome::Works(steps[0].clone());
                }
            }
        }
        Outcome::Fails(action, nearest.into_iter().next())
    }

    async fn wait(&mut self, action: ActionId) -> Outcome {
        let meant = self.aim(&[Move::Action(action)], false).map_or(REST, |aim| aim.step);
        let shortest = self.game.next_wake().map(|wake| Step::Wait(wake.into()));
        self.game.take_events();
        match (pass_time(self.book, self.game).await, stop(self.game)) {
            (Some(ms), Some(stop)) if stop != meant && stop != WON && meant < STOPS => {
                Outcome::Fails(action, Some(Step::Wait(ms)))
            }
            (Some(ms), _) => Outcome::Works(Step::Wait(ms)),
            (None, _) => Outcome::Fails(action, shortest),
        }
    }

    async fn answer(&mut self, moves: &[Move]) -> Option<Step> {
        let (menu, (_, _, open)) = (self.book.menu(self.game, moves)?, Probe(self.game).menu()?);
        match moves.first() {
            Some(&Move::Way(fork, way)) if menu.matters => {
                let number = self.book.model.ways(fork)[way].number;
                match self.typed(menu.site) {
                    Some(answers) => answers.into_iter().nth(number as usize),
                    None => Some(Step::Input(Tap::Choose(open.iter().position(|&it| it == number)?))),
                }
            }
            _ => self.way_out().await,
        }
    }

    /// The answers that stand for all that can be typed at a question, in the player's language.
    fn typed(&self, (block, pc): Site) -> Option<Vec<Step>> {
        let (story, (_, answers)) = (self.game.story(), self.book.answers.iter().find(|it| it.0 == (block, pc))?);
        let Op::Flow(Flow::Ask(ask)) = story[block].ops.get(pc as usize)? else { return None };
        let translated = |answer: &String| {
            let Wanted::Text { ref known, max_length, .. } = ask.wants else { return None };
            let text = self.game.text(known.iter().find(|word| story[word.0] == **answer)?.1);
            (text.chars().count() <= max_length as usize).then(|| text.to_owned())
        };
        Some(answers.iter().map(|it| Step::Input(Tap::Type(translated(it).unwrap_or_else(|| it.clone())))).collect())
    }

    /// The first of the fewest answers that leave a menu which does not matter.
    async fn way_out(&mut self) -> Option<Step> {
        let (mut seen, mut open, mut fallback) = (Vec::new(), vec![(self.now.clone(), None)], None);
        for next in 0..MOST_MENUS {
            let Some((from, first)) = open.get(next).cloned() else { break };
            self.game.restore(&from);
            let Some((block, pc, offers)) = Probe(self.game).menu() else { continue };
            let options = (0..offers.len()).rev().map(|index| Step::Input(Tap::Choose(index)));
            for answer in self.typed((block, pc)).unwrap_or_else(|| options.collect()) {
                let first = first.clone().unwrap_or_else(|| answer.clone());
                fallback.get_or_insert_with(|| first.clone());
                self.game.restore(&from);
                pause().await;
                if !answer.make(self.game) {
                    continue;
                }
                if self.book.menu(self.game, &[]).is_none_or(|menu| menu.matters) {
                    return Some(first);
                }
                let menu = Probe(self.game).menu();
                if !seen.contains(&menu) {
                    seen.push(menu);
                    open.push((self.game.snapshot(), Some(first)));
                }
            }
        }
        fallback
    }
}
