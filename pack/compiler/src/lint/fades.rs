//! Fades that the player may be left behind. It reads only the story, so that the prover can ask too.
//!
//! Every branch is taken to be possible, so a game in which none is found has none.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use wayfare_format::*;

use super::ops_of;
use crate::diagnostics::{Code, Report};
use crate::lower::Lowered;

/// As deep as the engine lets sequences nest.
const DEEPEST: u32 = 64;

/// The room, unless it may be any; and the block that faded out, while that holds.
type State = (Option<RoomId>, Option<BlockId>);
type States = IndexSet<State, FxBuildHasher>;

/// The blocks that fade out where the player may get control back before anything fades in, each with the room.
pub fn lasting_fades(story: &Story) -> Vec<(BlockId, Option<RoomId>)> {
    if !story.ops().any(|op| matches!(op.scenic(), Some(ScenicChange::FadeOut(_)))) {
        return Vec::new();
    }
    let mut runner = Runner {
        story,
        known: FxHashMap::default(),
        stuck: States::default(),
        has_grown: true,
        done: FxHashSet::default(),
    };
    // A block that runs itself first meets the ends found so far, so this goes round until there are no more.
    while std::mem::take(&mut runner.has_grown) {
        runner.done.clear();
        runner.run_everything();
    }
    runner.stuck.into_iter().filter_map(|(room, faded)| Some((faded?, room))).collect()
}

pub(super) fn check(Lowered { story, map, .. }: &Lowered, report: &mut Report) {
    let mut warned = FxHashSet::default();
    for (block, room) in lasting_fades(story) {
        // A script needs no tap, and may well be what fades in.
        let logics = room.into_iter().flat_map(|room| story.logics_of(room)).chain([&story.logic]);
        let scripts = logics.flat_map(|logic| &logic.scripts).map(|script| script.block).filter(|&it| it != block);
        if ops_of(story, scripts).any(|op| op.scenic() == Some(ScenicChange::FadeIn)) || !warned.insert(block) {
            continue;
        }
        let Some(&span) = map.blocks.get(block.index()) else { continue };
        let label = &story[story[block].label];
        let warning = report
            .warning(Code::NeverFadesIn, span, format!("{label} fades out, and the player may be left unable to see"))
            .hint("add { fade: 'in' } after it or to the next room's onEnter, outside any \"if\"");
        if let Some(room) = room {
            warning.about(&story[story[room].id]);
        }
    }
}

/// Follows every path through the sequences, knowing only the room and the fade.
struct Runner<'a> {
    story: &'a Story,
    known: FxHashMap<(BlockId, State), States>,
    /// Those of `known` that this round has begun.
    done: FxHashSet<(BlockId, State)>,
    has_grown: bool,
    /// The states in which the player has control.
    stuck: States,
}

impl Runner<'_> {
    fn run_everything(&mut self) {
        let story = self.story;
        let mut ends = self.enter(story.start.room, None, 0);
        ends = self.run_all(story.intro, ends, 0);
        for room in story.places().iter().map(|place| place.room) {
            ends.extend(self.go((None, None), Some(room), 0));
        }
        for room in story.travel.destinations.iter().filter_map(|destination| destination.room) {
            ends.extend(self.go((None, None), Some(room), 0));
        }

        // Whatever is not known to run only inside another sequence may begin one.
        let mut inner: FxHashSet<_> = story.routines.iter().map(|routine| routine.1).chain(story.intro).collect();
        let emitted: FxHashSet<_> = story
            .ops()
            .filter_map(|op| if let Some(Write::Event(event)) = op.writes() { Some(event) } else { None })
            .collect();
        for logic in story.logics.iter().chain([&story.logic]) {
            let listeners =
                logic.listeners.iter().filter(|it| emitted.contains(&it.event) && !story[it.event].contains('.'));
            inner.extend(listeners.map(|it| it.block).chain(logic.on_enter).chain(logic.on_exit));
        }
        let mut placed = FxHashSet::default();
        for room in (0..story.rooms.len()).map(RoomId::new) {
            let exits = story[room].exit_rules.iter().map(|rule| rule.block);
            for block in story.logics_of(room).flat_map(Logic::blocks).chain(exits).filter(|it| !inner.contains(it)) {
                placed.insert(block);
                ends.extend(self.run(block, (Some(room), None), 0));
            }
        }
        for block in (0..story.blocks.len()).map(BlockId::new).filter(|it| !inner.contains(it) && !placed.contains(it))
        {
            ends.extend(self.run(block, (None, None), 0));
        }
        self.stuck.extend(ends);
    }

    fn run_all(&mut self, blocks: impl IntoIterator<Item = BlockId>, mut states: States, depth: u32) -> States {
        for block in blocks {
            states = states.into_iter().flat_map(|state| self.run(block, state, depth + 1)).collect();
        }
        states
    }

    /// The states in which `block` can end, short of ending the game.
    fn run(&mut self, block: BlockId, from: State, depth: u32) -> States {
        if depth > DEEPEST {
            return States::from_iter([from]);
        }
        if self.done.insert((block, from)) {
            let ends = self.run_part(block, 0..self.story[block].ops.len() as Pc, from, depth);
            let known = self.known.entry((block, from)).or_default();
            let before = known.len();
            known.extend(ends);
            self.has_grown |= known.len() > before;
        }
        self.known.get(&(block, from)).cloned().unwrap_or_default()
    }

    fn run_part(&mut self, block: BlockId, part: std::ops::Range<Pc>, from: State, depth: u32) -> States {
        let (story, mut ends) = (self.story, States::default());
        let (mut open, mut seen) = (vec![(part.start, from)], FxHashSet::default());
        while let Some((pc, state)) = open.pop() {
            if !part.contains(&pc) {
                ends.insert(state);
                continue;
            }
            if !seen.insert((pc, state)) {
                continue;
            }
            let op = &story[block].ops[pc as usize];
            if let Some(Flow::Parallel { ends: branches }) = op.flow() {
                let after = branches.last().copied().unwrap_or(pc + 1);
                open.extend(self.run_branches(block, pc, branches, state, depth).into_iter().map(|end| (after, end)));
                continue;
            }
            // A conversation returns from its block at a menu once it has been ended.
            ends.extend(matches!(op.flow(), Some(Flow::Topics { .. })).then_some(state));
            let has_offer = op.offers().iter().any(|offer| offer.when == Cond::Always);
            let ways: Vec<_> =
                op.successors(pc).into_iter().filter(|way| !has_offer || way.guard != Guard::Open).collect();
            for state in self.step(op, block, state, depth) {
                open.extend(ways.iter().map(|way| (way.to, state)));
            }
        }
        ends
    }

    /// Any branch that changes the fade may be the last to do so.
    fn run_branches(&mut self, block: BlockId, pc: Pc, branches: &[Pc], from: State, depth: u32) -> States {
        let (mut changed, mut may_stay) = (States::default(), true);
        for (start, &end) in std::iter::once(pc + 1).chain(branches.iter().copied()).zip(branches) {
            let ends = self.run_part(block, start..end, from, depth);
            // One that fades out again may do so after another has faded in.
            let from_clear = self.run_part(block, start..end, (from.0, None), depth);
            may_stay &= ends.contains(&from);
            changed.extend(ends.into_iter().filter(|end| *end != from));
            changed.extend(from_clear.into_iter().filter(|end| end.1.is_some()));
        }
        changed.extend(may_stay.then_some(from));
        changed
    }

    fn step(&mut self, op: &Op, block: BlockId, state: State, depth: u32) -> States {
        let (story, (room, faded)) = (self.story, state);
        let only = |state| States::from_iter([state]);
        match (op.scenic(), op.flow(), op.writes()) {
            (Some(ScenicChange::FadeOut(_)), ..) => only((room, Some(block))),
            (Some(ScenicChange::FadeIn), ..) => only((room, None)),
            _ if let Some(routine) = op.routine() => self.run(story.routines[routine.index()].1, state, depth + 1),
            // A script may wait there for ever.
            (_, Some(Flow::WaitUntil(_) | Flow::WaitEvent(_)), _) => {
                self.stuck.insert(state);
                only(state)
            }
            (_, Some(Flow::Talk(with)), _) => {
                let talks = story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.talks);
                let may_be = |about: Ref| about.name().zip(with.name()).is_none_or(|(own, wanted)| own == wanted);
                let ends = talks.filter(|talk| may_be(talk.0)).flat_map(|talk| self.run(talk.1, state, depth + 1));
                ends.chain([state]).collect()
            }
            (.., Some(Write::Event(event))) => {
                let hear = |room| {
                    let listeners = story.logics_of(room).chain([&story.logic]).flat_map(|logic| &logic.listeners);
                    let mut states = only((Some(room), faded));
                    for listener in listeners.filter(|it| it.event == event) {
                        let heard = self.run_all([listener.block], states.clone(), depth);
                        states = heard
                            .into_iter()
                            .chain(states.into_iter().filter(|_| !listener.matches.is_empty()))
                            .collect();
                    }
                    states
                };
                rooms(story, room).flat_map(hear).collect()
            }
            (.., Some(Write::Room(to))) => self.go(state, Some(to), depth),
            (.., Some(Write::Whereabouts(who, to))) if story.hero_playing(who).is_some() => {
                let stays = (story.heroes.len() > 1).then_some(state);
                self.go(state, Some(to), depth).into_iter().chain(stays).collect()
            }
            (.., Some(Write::EarlierRoom)) => self.go(state, None, depth).into_iter().chain([state]).collect(),
            // A trip may be refused, and the player has control during one.
            (.., Some(Write::Trip(to))) => {
                let to = story.destination(to).and_then(|destination| destination.room);
                self.go(state, to, depth).into_iter().chain([state]).collect()
            }
            (.., Some(Write::ActiveHero)) => only((None, faded)),
            // A retry goes on from a state that has been followed already.
            (.., Some(Write::End(_) | Write::Everything)) => States::default(),
            _ => only(state),
        }
    }

    /// Leaves the room for `to`, or for any.
    fn go(&mut self, (from, faded): State, to: Option<RoomId>, depth: u32) -> States {
        let (story, mut left) = (self.story, IndexSet::<_, FxBuildHasher>::default());
        for room in rooms(story, from) {
            let on_exit: Vec<_> = story.logics_of(room).rev().filter_map(|logic| logic.on_exit).collect();
            left.extend(
                self.run_all(on_exit, States::from_iter([(Some(room), faded)]), depth).into_iter().map(|end| end.1),
            );
        }
        let arrivals = rooms(story, to).flat_map(|room| left.iter().map(move |&faded| (room, faded)));
        arrivals.flat_map(|(room, faded)| self.enter(room, faded, depth)).collect()
    }

    fn enter(&mut self, room: RoomId, faded: Option<BlockId>, depth: u32) -> States {
        let on_enter: Vec<_> = self.story.logics_of(room).rev().filter_map(|logic| logic.on_enter).collect();
        self.run_all(on_enter, States::from_iter([(Some(room), faded)]), depth)
    }
}

/// That room, or else every one.
fn rooms(story: &Story, room: Option<RoomId>) -> impl Iterator<Item = RoomId> + use<> {
    room.map_or(0..story.rooms.len(), |room| room.index()..room.index() + 1).map(RoomId::new)
}
