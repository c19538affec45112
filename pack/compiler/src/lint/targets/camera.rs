//! Sequences that end with the camera held or zoomed, and whether the player can get it back.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

use super::lens::Lens;
use super::pieces::Piece;
use crate::lint::ops_of;

/// As deep as the engine lets sequences nest.
const DEEPEST: u32 = 64;

/// A way for a sequence to end with the camera held.
struct Hold {
    /// All that may be in view then.
    views: Vec<Rect>,
    /// The block that the sequence began with.
    block: BlockId,
    /// It happens each time that the room is entered.
    is_certain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Camera {
    AsItWas,
    Follows,
    /// It follows because a room has been entered.
    Entered,
    /// By the move at this position.
    Held(BlockId, Pc),
}

type State = (RoomId, Camera);

/// Something that a player can set off in a room.
struct Action {
    block: BlockId,
    /// The room's things, of which one has to be tapped; empty if an item or a button serves.
    on: Vec<Name>,
    /// It has no condition, and is no one-way exit.
    is_way_out: bool,
    when: Cond,
}

pub(super) struct Holds<'a> {
    story: &'a Story,
    lens: Lens<'a>,
    has_moves: bool,
    by_room: FxHashMap<RoomId, Vec<Hold>>,
}

impl<'a> Holds<'a> {
    pub fn of(story: &'a Story, lens: Lens<'a>) -> Self {
        let has_moves = story.ops().any(|op| lens.holds(op).is_some());
        let mut holds = Self { story, lens, has_moves, by_room: FxHashMap::default() };
        if !has_moves {
            return holds;
        }
        let mut runner = Runner { story, lens, given: FxHashMap::default(), known: FxHashMap::default() };
        for room in (0..story.rooms.len()).map(RoomId::new) {
            let entry = story.scene(room).default_entry(&story.names, story.presentation.size, || None);
            // The room's own `onEnter` runs after its type's.
            let on_enter: Vec<_> = story.logics_of(room).rev().filter_map(|logic| logic.on_enter).collect();
            let ends = runner.run_all(on_enter.iter().copied(), (room, Camera::Entered), 0);
            let is_certain = ends.iter().all(|end| matches!(end.1, Camera::Held(..)));
            if let Some(&block) = on_enter.last() {
                holds.add(block, &ends, Some(entry), is_certain);
            }
            let intro = story.intro.filter(|_| room == story.start.room).map(|block| (block, Some(entry)));
            let scripts = story.logics_of(room).flat_map(|logic| &logic.scripts).map(|script| (script.block, None));
            let triggers = story.logics_of(room).flat_map(|logic| &logic.triggers).flat_map(Trigger::blocks);
            let scripts = scripts.chain(triggers.filter(|_| !matches!(lens, Lens::Pan)).map(|block| (block, None)));
            let actions = actions(story, room).into_iter().map(|action| (action.block, action.stand(story, room)));
            for (block, hero) in intro.into_iter().chain(scripts).chain(actions) {
                holds.add(block, &runner.run(block, (room, Camera::AsItWas), 0), hero, false);
            }
        }
        if !matches!(lens, Lens::Pan) {
            holds.add_from_anywhere(&mut runner);
        }
        holds
    }

    /// The sequences that no room's own actions lead to, such as a panel's, may run in any room.
    fn add_from_anywhere(&mut self, runner: &mut Runner) {
        let (story, lens) = (self.story, self.lens);
        let mut followed: FxHashSet<_> = runner.known.keys().map(|key| key.0).collect();
        followed.extend(story.routines.iter().map(|routine| routine.1));
        followed.extend(story.logics.iter().filter_map(|logic| logic.on_exit));
        for block in (0..story.blocks.len()).map(BlockId::new).filter(|block| !followed.contains(block)) {
            if ops_of(story, [block].into_iter()).any(|op| lens.holds(op) == Some(true)) {
                for room in (0..story.rooms.len()).map(RoomId::new) {
                    self.add(block, &runner.run(block, (room, Camera::AsItWas), 0), None, false);
                }
            }
        }
    }

    /// `hero` is about where the hero stands meanwhile, if that is known.
    fn add(&mut self, block: BlockId, ends: &[State], hero: Option<Point>, is_certain: bool) {
        let story = self.story;
        let is_moved =
            |op: &Op| matches!(op.writes(), Some(Write::Stance(Ref::Hero) | Write::Room(_) | Write::EarlierRoom));
        for &(room, camera) in ends {
            let Camera::Held(at, pc) = camera else { continue };
            let hero = hero.filter(|_| !ops_of(story, [block].into_iter()).any(is_moved));
            let views = self.lens.views(story, room, &story[at].ops[pc as usize], hero);
            self.by_room.entry(room).or_default().push(Hold { views, block, is_certain });
        }
    }

    /// What moves of the camera can show while the player is free to tap.
    pub fn views(&self, room: RoomId) -> impl Iterator<Item = Rect> {
        let scripted = self.scripted(room, None).into_iter().filter(|op| self.lens.holds(op) == Some(true));
        let scripted = scripted.flat_map(move |op| self.lens.views(self.story, room, op, None));
        self.in_room(room).iter().flat_map(|hold| hold.views.iter().copied()).chain(scripted)
    }

    /// The moves of scripts and listeners, which need no tap. A script that has `finished` makes no more.
    fn scripted(&self, room: RoomId, finished: Option<BlockId>) -> Vec<&'a Op> {
        let blocks =
            self.story.logics_of(room).chain([&self.story.logic]).filter(|_| self.has_moves).flat_map(|logic| {
                let scripts = logic.scripts.iter().filter(move |script| script.loops || Some(script.block) != finished);
                let blocks = scripts.map(|script| script.block).chain(logic.triggers.iter().flat_map(Trigger::blocks));
                // A listener that undoes a zoom counts only where a sequence is seen to emit its event.
                let listeners = logic.listeners.iter().filter(|_| matches!(self.lens, Lens::Pan));
                blocks.chain(listeners.map(|listener| listener.block))
            });
        ops_of(self.story, blocks).filter(|op| self.lens.holds(op).is_some()).collect()
    }

    fn in_room(&self, room: RoomId) -> &[Hold] {
        self.by_room.get(&room).map_or(&[], Vec::as_slice)
    }

    /// The holds of `room` that the player cannot get out of: each one's block, and all that can still be seen.
    pub fn lasting(&self, room: RoomId, pieces: &[Piece]) -> Vec<(BlockId, Vec<Rect>)> {
        let holds = self.in_room(room).iter();
        holds.filter_map(|hold| Some((hold.block, self.views_after(room, hold, pieces)?))).collect()
    }

    /// None if the camera is sure to be able to follow the hero again.
    fn views_after(&self, room: RoomId, hold: &Hold, pieces: &[Piece]) -> Option<Vec<Rect>> {
        let story = self.story;
        let is_on_map = story.places().iter().any(|place| place.room == room);
        if !hold.is_certain && is_on_map && story.map.as_ref().is_some_and(|map| map.when == Cond::Always) {
            return None;
        }
        let mut views = hold.views.clone();
        for op in self.scripted(room, Some(hold.block)).into_iter().filter(|op| self.lens.holds(op) == Some(true)) {
            views.extend(self.lens.views(story, room, op, None));
        }
        let mut runner = Runner::after(story, self.lens, hold.block);
        let mut unasked = Vec::new();
        for logic in story.logics_of(room).chain([&story.logic]) {
            let scripts =
                logic.scripts.iter().filter(|it| (it.loops || it.block != hold.block) && runner.is_sure(&it.when));
            unasked.extend(scripts.map(|script| script.block).chain(logic.triggers.iter().flat_map(Trigger::blocks)));
        }
        if unasked.into_iter().any(|block| runner.hands_back(block, room)) {
            return None;
        }
        let mut left = actions(story, room);
        while let Some(index) = left.iter().position(|action| action.can_be_made(pieces, &views)) {
            let action = left.swap_remove(index);
            if runner.is_sure(&action.when) && runner.hands_back(action.block, room) {
                return None;
            }
            for (end, camera) in runner.run(action.block, (room, Camera::AsItWas), 0) {
                match camera {
                    Camera::Entered if action.is_way_out && !hold.is_certain => return None,
                    Camera::Held(..) if end == room => {
                        let holds = self.in_room(room).iter().filter(|it| it.block == action.block);
                        views.extend(holds.flat_map(|it| &it.views));
                    }
                    Camera::AsItWas | Camera::Follows | Camera::Entered | Camera::Held(..) => {}
                }
            }
        }
        Some(views)
    }
}

impl Action {
    /// About where the hero stands to make it.
    fn stand(&self, story: &Story, room: RoomId) -> Option<Point> {
        let thing = story.things_of(room).find(|def| self.on == [def.id])?;
        thing.approach.or(thing.placement.position())
    }

    fn can_be_made(&self, pieces: &[Piece], views: &[Rect]) -> bool {
        // What is no piece can move, perhaps into view.
        let is_in_view = |id: &Name| {
            pieces
                .iter()
                .find(|it| it.def.id == *id && it.waits_for.is_none())
                .is_none_or(|it| it.can_be_hit(views, &[]))
        };
        self.on.is_empty() || self.on.iter().any(is_in_view)
    }
}

fn actions(story: &Story, room: RoomId) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut add = |rules: &[Rule], talks: &[(Ref, BlockId)], this: Option<Name>| {
        let rules = rules.iter().map(|it| (if it.b.is_empty() { &it.a[..] } else { &it.b }, &it.when, it.block));
        let talks = talks.iter().map(|(with, block)| (std::slice::from_ref(with), &Cond::Always, *block));
        for (tapped, when, block) in rules.chain(talks) {
            let mut on: Vec<_> =
                tapped.iter().filter_map(|it| if *it == Ref::This { this } else { it.name() }).collect();
            let takes_item = story.items.iter().any(|item| on.contains(&item.id));
            on.retain(|&id| !takes_item && story.things_of(room).any(|def| def.id == id));
            let is_one_way = story[room].passages.iter().any(|way| way.one_way && on.contains(&way.exit));
            if takes_item || !on.is_empty() {
                actions.push(Action {
                    block,
                    on,
                    is_way_out: *when == Cond::Always && !is_one_way,
                    when: when.clone(),
                });
            }
        }
    };
    for logic in story.logics_of(room).chain([&story.logic]) {
        add(&logic.rules, &logic.talks, None);
    }
    for (id, kind) in story.things_of(room).filter_map(|def| Some((def.id, def.object_type?))) {
        let logic = &story[story[kind].logic];
        add(&logic.rules, &logic.talks, Some(id));
    }
    add(&story[room].exit_rules, &[], None);
    actions.extend(story.panels.blocks().map(|block| Action {
        block,
        on: Vec::new(),
        is_way_out: false,
        when: Cond::Always,
    }));
    actions
}

/// Follows every path through a sequence, knowing only the room and the camera.
struct Runner<'a> {
    story: &'a Story,
    lens: Lens<'a>,
    /// What flags are known to hold. Any other condition may go either way.
    given: FxHashMap<Flag, Value>,
    known: FxHashMap<(BlockId, State), Vec<State>>,
}

impl<'a> Runner<'a> {
    /// It knows the flags to which `block` gives just one value.
    fn after(story: &'a Story, lens: Lens<'a>, block: BlockId) -> Self {
        let mut values = FxHashMap::<Flag, Option<Value>>::default();
        for write in ops_of(story, [block].into_iter()).filter_map(Op::writes) {
            let (flag, value) = match write {
                Write::Flag(flag, value) => (flag, Some(value)),
                Write::Unset(flag) | Write::Counter(flag) => (flag, None),
                _ => continue,
            };
            values.entry(flag).and_modify(|known| *known = known.filter(|_| *known == value)).or_insert(value);
        }
        let given = values.into_iter().filter_map(|(flag, value)| Some((flag, value?))).collect();
        Self { story, lens, given, known: FxHashMap::default() }
    }

    fn is_sure(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Always => true,
            Cond::True(flag) => self.given.get(flag).is_some_and(|value| value.is_true()),
            Cond::Equals(flag, value) => self.given.get(flag) == Some(value),
            Cond::All(parts) => parts.iter().all(|part| self.is_sure(part)),
            Cond::Any(parts) => parts.iter().any(|part| self.is_sure(part)),
            _ => false,
        }
    }

    /// Whether `block` hands the camera back on every path, or on one that no condition guards.
    fn hands_back(&mut self, block: BlockId, room: RoomId) -> bool {
        let (ends, story) = (self.run(block, (room, Camera::AsItWas), 0), self.story);
        let follows = |end: &State| end.1 == Camera::Follows;
        let is_unsure = |op: &&Op| op.reads().any(|cond| !self.is_sure(cond));
        let unsure: Vec<_> = ops_of(story, [block].into_iter()).filter(is_unsure).collect();
        let may_wait_for_ever = unsure.iter().any(|op| matches!(op, Op::Flow(Flow::WaitUntil(_))));
        ends.iter().any(follows) && (unsure.is_empty() || ends.iter().all(follows) && !may_wait_for_ever)
    }

    fn run_all(&mut self, blocks: impl Iterator<Item = BlockId>, from: State, depth: u32) -> Vec<State> {
        blocks.fold(vec![from], |states, block| {
            let ends = states.into_iter().flat_map(|state| self.run(block, state, depth));
            ends.collect::<indexmap::IndexSet<_>>().into_iter().collect()
        })
    }

    /// The states in which `block` can end, short of ending the game.
    fn run(&mut self, block: BlockId, from: State, depth: u32) -> Vec<State> {
        if let Some(known) = self.known.get(&(block, from)) {
            return known.clone();
        }
        // A block that runs itself adds no end of its own.
        self.known.insert((block, from), Vec::new());
        let (story, mut ends, mut seen) = (self.story, Vec::new(), FxHashSet::default());
        let mut open = if depth < DEEPEST { vec![(0, from)] } else { Vec::new() };
        while let Some((pc, state)) = open.pop() {
            if !seen.insert((pc, state)) {
                continue;
            }
            let Some(op) = story[block].ops.get(pc as usize) else {
                ends.push(state);
                continue;
            };
            let has_offer = op.offers().iter().any(|offer| offer.when == Cond::Always);
            for state in self.step(op, (block, pc), state, depth) {
                ends.extend((op.writes() == Some(Write::Everything)).then_some(state));
                let may_take = |way: &Successor| match way.guard {
                    Guard::Open => !has_offer,
                    Guard::Unless(cond) => !self.was_true(cond, state.1) && !self.is_sure(cond),
                    Guard::If(_) | Guard::Offer(_) => true,
                };
                open.extend(op.successors(pc).into_iter().filter(may_take).map(|way| (way.to, state)));
            }
        }
        self.known.insert((block, from), ends.clone());
        ends
    }

    fn step(&mut self, op: &Op, (block, pc): (BlockId, Pc), state: State, depth: u32) -> Vec<State> {
        let (story, room) = (self.story, state.0);
        let logics = || story.logics_of(room).chain([&story.logic]);
        if let Some(holds) = self.lens.holds(op) {
            return vec![(room, if holds { Camera::Held(block, pc) } else { Camera::Follows })];
        }
        match (op, op.writes()) {
            _ if let Some(routine) = op.routine() => self.run(story.routines[routine.index()].1, state, depth + 1),
            (Op::Flow(Flow::Talk(with)), _) => {
                let talks = logics().flat_map(|logic| &logic.talks).filter(|talk| talk.0.name() == with.name());
                self.run_all(talks.map(|talk| talk.1).take(1), state, depth + 1)
            }
            (_, Some(Write::Event(event))) => {
                let listeners = logics().flat_map(|logic| &logic.listeners).filter(|it| it.event == event);
                self.run_all(listeners.map(|listener| listener.block), state, depth + 1)
            }
            (_, Some(Write::Room(to))) => vec![(to, Camera::Entered)],
            (_, Some(Write::ActiveHero | Write::Trip(_) | Write::EarlierRoom)) => vec![(room, Camera::Entered)],
            (_, Some(Write::End(_))) => Vec::new(),
            (_, _) => vec![state],
        }
    }

    /// Whether the camera was moved under an `if` of this condition, which is then taken to hold still.
    fn was_true(&self, cond: &Cond, camera: Camera) -> bool {
        let Camera::Held(block, pc) = camera else { return false };
        let mut before = self.story[block].ops[..pc as usize].iter();
        before.any(|op| matches!(op, Op::Flow(Flow::Unless(other, to)) if other == cond && *to > pc))
    }
}
