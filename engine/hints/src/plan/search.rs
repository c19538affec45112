//! Best first by the number of errands in the relaxed plan, and from each position as far along them as they really go.
//!
//! Where that is not enough, ever more moves are tried: see [`Breadth`]. The widest has them all, so the search is
//! complete.

use std::collections::{BTreeMap, VecDeque};

use super::relaxed::Errand;
use super::routes::Course;
use super::{Planner, Tree};
use crate::model::{ActionId, Kind, Move, Position, REST, VariableId};

/// How many times the relaxed plan is made again for one position, without the errands that failed.
const REPLANS: usize = 3;

/// Which moves are tried. A position that is no nearer to the goal than any before keeps the breadth that it was found
/// at, so a puzzle's own states are not lost among those of the rest of the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Breadth {
    /// Those of the relaxed plan.
    Planned,
    /// The actions that change what the planned ones read or write.
    Related,
    /// Every action but walks, switches and gifts, wherever it is.
    Deeds,
    /// Every move that can be made at once.
    All,
}

/// Whose turn it is. None: the longest neglected, however far from the goal.
const TURNS: [Option<Breadth>; 12] = {
    use Breadth::{All, Deeds, Planned, Related};
    let (planned, related) = (Some(Planned), Some(Related));
    [planned, related, planned, related, Some(Deeds), None, planned, related, related, Some(Deeds), Some(All), None]
};

enum Job {
    /// Look at a position that is in the tree.
    Visit,
    /// Make these moves from it.
    Try(Vec<Move>),
    /// List the moves of the job's breadth from it. It has the variables that make an action related.
    Widen(Vec<VariableId>),
}

/// The jobs, each with its position, by breadth and distance; and how many of each kind have been taken.
#[derive(Default)]
struct Agenda(BTreeMap<(Breadth, usize), (Jobs, usize)>);

type Jobs = VecDeque<(usize, Job)>;

impl Agenda {
    fn list(&mut self, breadth: Breadth, distance: usize) -> &mut Jobs {
        &mut self.0.entry((breadth, distance)).or_default().0
    }

    fn take(&mut self, turn: Option<Breadth>) -> Option<(Breadth, usize, usize, Job)> {
        let waiting = self.0.iter_mut().filter(|(_, list)| !list.0.is_empty());
        let (&(breadth, distance), list) = waiting.min_by_key(|((breadth, distance), list)| match turn {
            Some(turn) => (usize::from(*breadth > turn), *distance, usize::from(*breadth != turn)),
            None => (list.1, *distance, 0),
        })?;
        list.1 += 1;
        list.0.pop_front().map(|(node, job)| (breadth, distance, node, job))
    }
}

impl Planner {
    /// A plan with the fewest moves, if there is one within about `most` positions.
    pub(super) async fn shortest(&self, from: &Position, most: usize) -> Option<Vec<Move>> {
        let (mut tree, mut next) = (Tree::new(from.clone()), 0);
        let until = self.work.get() + most as u64 * 200;
        while let Some(at) = tree.positions.get_index(next).cloned() {
            for by in self.open_moves(&at) {
                let Some(after) = self.after(&at, by) else { continue };
                if self.arrives(&after) {
                    return Some([tree.path(next), vec![by]].concat());
                }
                tree.add(after, next, vec![by]);
            }
            if tree.positions.len() > most || self.work.get() > until {
                break;
            }
            self.pause().await;
            next += 1;
        }
        None
    }

    fn open_moves(&self, at: &Position) -> Vec<Move> {
        if at.step != REST {
            return self.ways(at).collect();
        }
        self.spend(self.model.actions.len() / 2);
        (0..self.model.actions.len()).map(Move::Action).filter(|&by| self.model.opening(at, by).is_some()).collect()
    }

    pub(super) async fn search(&self, from: &Position, until: u64) -> Option<Vec<Move>> {
        let (mut tree, mut agenda) = (Tree::new(from.clone()), Agenda::default());
        agenda.list(Breadth::Planned, usize::MAX).push_back((0, Job::Visit));
        let (mut best, mut turn) = (usize::MAX, 0);
        while self.work.get() < until && tree.bytes() < self.memory {
            self.pause().await;
            let (mut breadth, distance, mut node, job) = agenda.take(TURNS[turn % TURNS.len()])?;
            turn += 1;
            match job {
                Job::Visit => {}
                Job::Widen(related) => {
                    let moves = self.moves_of(breadth, &tree.positions[node], &related);
                    agenda.list(breadth, distance).extend(moves.into_iter().map(|by| (node, Job::Try(vec![by]))));
                    continue;
                }
                Job::Try(mut moves) => {
                    let mut course = Course::new(tree.positions[node].clone());
                    let made =
                        moves.iter().take_while(|&&by| !self.arrives(&course.at) && self.perform(&mut course, by));
                    let made = made.count();
                    moves.truncate(made);
                    let Some(added) = tree.add(course.at, node, moves) else { continue };
                    node = added;
                }
            }
            let at = tree.positions[node].clone();
            if self.arrives(&at) {
                return Some(tree.path(node));
            }
            let Some(mut errands) = self.errands(&at) else { continue };
            let distance = errands.len();
            if distance < best {
                (best, breadth) = (distance, Breadth::Planned);
            }
            let mut ahead = self.look_ahead(&at, &errands).await;
            for _ in 0..REPLANS {
                if !ahead.plan.is_empty() || distance > best || !self.has_discouraged.take() {
                    break;
                }
                errands = self.errands(&at).unwrap_or_default();
                ahead = self.look_ahead(&at, &errands).await;
            }
            if self.arrives(&ahead.at) {
                return Some([tree.path(node), ahead.plan].concat());
            }
            self.branch(&mut agenda, (node, &at), &errands, breadth, distance);
            if let Some(added) = tree.add(ahead.at, node, ahead.plan) {
                agenda.list(breadth, distance.saturating_sub(1)).push_front((added, Job::Visit));
                if distance <= best && breadth == Breadth::Planned {
                    turn = 0;
                }
            }
        }
        None
    }

    fn errands(&self, at: &Position) -> Option<Vec<Errand>> {
        let goal = self.spread(at)?;
        Some(self.relaxed.borrow().errands(&self.model, &self.survey, goal))
    }

    /// Puts all the other moves from a position on the agenda.
    fn branch(
        &self,
        agenda: &mut Agenda,
        (node, at): (usize, &Position),
        errands: &[Errand],
        breadth: Breadth,
        distance: usize,
    ) {
        let (model, mut related) = (&*self.model, Vec::new());
        for errand in errands {
            let Move::Action(action) = errand.moves[0].0 else { continue };
            if self.is_possible(action, at) {
                let moves = errand.moves.iter().map(|it| it.0).collect();
                agenda.list(breadth, distance).push_back((node, Job::Try(moves)));
                related.extend(&self.survey.writes[action]);
                let guards = errand.moves.iter().flat_map(|it| &it.1).chain(&model.actions[action].needs);
                for &guard in guards {
                    model.reads(guard, &mut |variable| related.push(variable));
                }
            }
        }
        related.retain(|&variable| variable > model.heroes);
        related.sort_unstable();
        related.dedup();
        if at.step != REST {
            return agenda.list(breadth, distance).extend(self.ways(at).map(|by| (node, Job::Try(vec![by]))));
        }
        for wider in [Breadth::Related, Breadth::Deeds, Breadth::All].into_iter().filter(|&wider| wider >= breadth) {
            agenda.list(wider, distance).push_back((node, Job::Widen(related.clone())));
        }
    }

    fn is_possible(&self, action: ActionId, at: &Position) -> bool {
        let action = &self.model.actions[action];
        self.cost_of(&action.needs, &at.state, Some(action.hero)).is_some()
    }

    fn moves_of(&self, breadth: Breadth, at: &Position, related: &[VariableId]) -> Vec<Move> {
        let (model, survey) = (&*self.model, &self.survey);
        let mut actions: Vec<_> = match breadth {
            Breadth::All => return self.open_moves(at),
            Breadth::Deeds => (0..model.actions.len()).collect(),
            Breadth::Planned | Breadth::Related => {
                related.iter().flat_map(|&it| &survey.writers[it]).copied().collect()
            }
        };
        actions.sort_unstable();
        actions.dedup();
        self.spend(actions.len() * 4 + model.rooms * model.heroes);
        let routes: Vec<_> = (0..model.heroes).map(|hero| self.routes(&at.state, hero, None, &[])).collect();
        let is_ready = |id: ActionId| {
            let action = &model.actions[id];
            model.all_hold(&action.needs, &at.state) && routes[action.hero].nearest(model.rooms_of(id)).is_some()
        };
        actions.retain(|&id| {
            let is_routine =
                survey.is_routine(model, id) || survey.is_plain[id] && model.actions[id].kind == Kind::Give;
            // One hero is enough for what several can do alike.
            !is_routine
                && self.is_possible(id, at)
                && routes[model.actions[id].hero].nearest(model.rooms_of(id)).is_some()
                && !survey.twins(id).any(|twin| twin < id && is_ready(twin))
        });
        actions.into_iter().map(Move::Action).collect()
    }
}
