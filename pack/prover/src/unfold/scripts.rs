//! Background scripts: when each runs, rewinds and yields.
//!
//! The engine gives every script a turn after every action. At rest none of them can go on, so here only those get one
//! whose conditions read something that has changed since; an action then depends on nothing that it does not touch.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_engine::probe::{Context, Role, opening_event, polls, scripts_in};
use wayfare_format::{Cond, Flow, HeroId, Name, Op, RoomId, Script, Value};

use super::Task;
use super::run::Run;
use crate::facts::{ScriptKey, StateVar, number};
use crate::fiber::{Fiber, Frame, PendingStep, Wait};
use crate::graph::{
    Cell, Change, Input, Mark, REACTION_TIME, ScriptPosition, ScriptPositions, Test, When, first_fiber,
};

/// More scripts than this are not told apart as due, or there would be a graph for every combination.
const MOST_DUE: usize = 4;

/// Whether it may be able to go on without a timer or an event.
fn is_alert(fiber: &Fiber) -> bool {
    fiber
        .find(|fiber| matches!(fiber.wait, Wait::Until(_)) || (fiber.wait == Wait::Nothing && !fiber.is_done()))
        .is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pass {
    pub script: ScriptKey,
    /// It began in this instant.
    is_new: bool,
    /// It is new, loops without waiting, and has changed nothing yet.
    is_idle: bool,
    pub is_promoted: bool,
    has_interrupted: bool,
    /// It was stopped or started again while it ran.
    pub is_ousted: bool,
}

impl Pass {
    /// One that has had the foreground for a while.
    pub fn in_foreground(script: ScriptKey, is_ousted: bool) -> Self {
        Self { script, is_new: false, is_idle: false, is_promoted: true, has_interrupted: true, is_ousted }
    }
}

/// What the scripts of one room look at, with one hero in it.
#[derive(Default)]
pub(super) struct Watches {
    /// In the order that they run, each with the conditions that it waits on.
    scripts: Vec<(ScriptKey, Vec<When>)>,
    readers: FxHashMap<Cell, Vec<ScriptKey>>,
    /// Those that loop without waiting, and so may look at anything.
    pollers: Vec<ScriptKey>,
    /// What the travel screen stays open by.
    screen: FxHashSet<Cell>,
}

impl<'a> Run<'_, 'a> {
    fn watches(&mut self) -> Rc<Watches> {
        let (story, place) = (self.story, (self.now.hero, self.now.room));
        if let Some(known) = self.all.watches.get(&place) {
            return Rc::clone(known);
        }
        let mut watches = Watches::default();
        for (key, script) in scripts_in(story, place.1) {
            let blocks = story.routines.iter().map(|routine| routine.1).chain([script.block]);
            let untils = blocks
                .flat_map(|block| &story[block].ops)
                .filter_map(|op| if let Op::Flow(Flow::WaitUntil(cond)) = op { Some(cond) } else { None });
            let context = Context { room: key.room, this: None };
            let whens = untils.chain([&script.when]).map(|cond| self.when(cond, context)).collect::<Vec<_>>();
            for &when in &whens {
                self.all
                    .graph
                    .tests_in(when, &mut |_| false, &mut |cell, _| watches.readers.entry(cell).or_default().push(key));
            }
            watches.scripts.push((key, whens));
            watches.pollers.extend(polls(story, script).then_some(key));
        }
        let stays = self.screen_stays();
        self.all.graph.tests_in(stays, &mut |_| false, &mut |cell, _| _ = watches.screen.insert(cell));
        Rc::clone(self.all.watches.entry(place).or_insert(Rc::new(watches)))
    }

    fn make_due(&mut self, scripts: impl IntoIterator<Item = ScriptKey>) {
        let watches = self.watches();
        let live = || watches.scripts.iter().map(|script| script.0);
        let due = &mut self.now.due;
        due.extend(scripts.into_iter().chain(watches.pollers.iter().copied()));
        due.retain(|&script| live().any(|it| it == script));
        due.sort_unstable();
        due.dedup();
        if due.len() > MOST_DUE + watches.pollers.len() && self.now.pass.is_none() {
            *due = live().collect();
            due.sort_unstable();
        }
    }

    /// A cell has changed.
    pub fn wake_readers(&mut self, cell: Cell) {
        let watches = self.watches();
        self.now.checks_screen |= watches.screen.contains(&cell);
        self.make_due(watches.readers.get(&cell).into_iter().flatten().copied());
    }

    pub fn wake_all(&mut self) {
        let watches = self.watches();
        self.make_due(watches.scripts.iter().map(|script| script.0));
    }

    pub fn become_active(&mut self, hero: HeroId, room: RoomId) {
        let before = self.watches();
        if room != self.now.room {
            self.now.turn = None;
        }
        (self.now.hero, self.now.room) = (hero, room);
        let after = self.watches();
        self.make_due(after.scripts.iter().filter(|script| !before.scripts.contains(script)).map(|script| script.0));
    }

    pub fn is_idle(&self) -> bool {
        self.now.pass.is_some_and(|pass| pass.is_idle)
    }

    /// The story has done something.
    pub fn mark_progress(&mut self) {
        if let Some(pass) = &mut self.now.pass {
            pass.is_idle = false;
        }
    }

    fn script(&self, key: ScriptKey) -> &'a Script {
        key.script(self.story).expect("a key is made only of a script that exists")
    }

    /// The value for a place, which becomes one of the script's if it is new.
    pub fn place(&mut self, key: ScriptKey, stand: &ScriptPosition) -> Value {
        if !self.all.graph.scripts.contains_key(&key) {
            self.all.graph.scripts.insert(key, ScriptPositions::new(self.story, key, self.script(key)));
            self.place(key, &ScriptPosition::Ready);
        }
        let stands = self.all.graph.scripts.get_mut(&key).expect("it was just made");
        let stand = stands.plain(stand);
        let (index, is_new) = stands.places.insert_full(stand.clone());
        if is_new {
            let timers = stands.timers(self.story, index);
            if matches!(stand, ScriptPosition::Waiting(fiber) if fiber.wait != Wait::Timer(None)) {
                let lookouts = self.all.lookouts.remove(&key);
                self.all.open.extend(lookouts.into_iter().flatten());
            }
            let rooms =
                (0..self.story.rooms.len()).map(RoomId::new).filter(|&room| key.room.is_none_or(|own| own == room));
            let timer = |branch| Input::Timer { script: key, stand: index, branch };
            for room in rooms {
                for hero in (0..self.story.heroes.len()).map(HeroId::new) {
                    for branch in 0..timers.len() {
                        self.all.offer(hero, room, timer(branch));
                    }
                }
            }
            let brief = timers
                .iter()
                .enumerate()
                .filter_map(|(branch, ms)| Some((timer(branch), ms.filter(|&ms| ms <= REACTION_TIME)?)));
            self.all.graph.brief_timers.extend(brief);
        }
        number(index)
    }

    fn stands_at(&mut self, key: ScriptKey, stand: &ScriptPosition) -> When {
        let place = self.place(key, stand);
        self.equals(StateVar::Script(key), place)
    }

    fn put(&mut self, key: ScriptKey, stand: &ScriptPosition) {
        let place = self.place(key, stand);
        self.write(StateVar::Script(key), Change::Set(place));
    }

    fn opens_by_waiting(&mut self, key: ScriptKey) -> bool {
        self.place(key, &ScriptPosition::Ready);
        self.all.graph.scripts[&key].opening.is_some()
    }

    /// With no sequence running: starts the listeners, the arrival or the script whose time has come.
    pub fn begin_what_is_due(&mut self) {
        if self.now.checks_screen {
            return self.check_screen();
        }
        if !self.now.unheard.is_empty() {
            self.now.turn = None;
            return self.queue_unheard(0);
        }
        if let Some((id, room)) = self.now.arriving.and_then(|id| Some((id, self.story.destination(id)?.room?))) {
            return self.now.fiber = Fiber::of(Frame::Step(PendingStep::Leave(room, Some(id)), 0));
        }
        let watches = self.watches();
        let order = || watches.scripts.iter().map(|script| script.0);
        let from = order().position(|script| Some(script) == self.now.turn).map_or(0, |last| last + 1);
        self.now.turn = order().skip(from).chain(order()).find(|script| self.now.due.contains(script));
        match self.now.turn {
            Some(script) => self.give_turn(script),
            None => {
                for script in std::mem::take(&mut self.now.seen) {
                    self.mark_begun(script, false);
                }
            }
        }
    }

    fn mark_begun(&mut self, key: ScriptKey, begun: bool) {
        self.write(StateVar::Begun(key), Change::Set(Value::Bool(begun)));
    }

    /// Answers whether it is the script's first turn in this instant.
    fn see(&mut self, key: ScriptKey) -> bool {
        self.now.turn = Some(key);
        self.now.due.retain(|&script| script != key);
        let Err(at) = self.now.seen.binary_search(&key) else { return false };
        if !self.opens_by_waiting(key) {
            self.now.seen.insert(at, key);
            self.mark_begun(key, false);
        }
        true
    }

    fn give_turn(&mut self, key: ScriptKey) {
        let (script, is_first) = (self.script(key), self.see(key));
        let runs = self.when(&script.when, Context { room: key.room, this: None });
        if !self.holds(runs) {
            let stopped = self.stands_at(key, &ScriptPosition::Stopped);
            let rewinds = self.not(stopped);
            return self.only_if(rewinds, |run| run.put(key, &ScriptPosition::Ready));
        }
        if !self.opens_by_waiting(key) {
            // The pause of a script that polls is over before anything else can happen.
            let has_paused = if is_first && polls(self.story, script) {
                self.stands_at(key, &ScriptPosition::Paused)
            } else {
                When::NEVER
            };
            let is_ready = self.stands_at(key, &ScriptPosition::Ready);
            let begins = self.or([is_ready, has_paused]);
            if self.holds(begins) {
                let has_begun = if is_first { When::NEVER } else { self.is(StateVar::Begun(key), Test::True) };
                return if self.holds(has_begun) {
                    self.put(key, &ScriptPosition::Paused)
                } else {
                    self.begin_pass(key)
                };
            }
        }
        self.now.task = Task::Resume(key, 0);
    }

    fn begin_pass(&mut self, key: ScriptKey) {
        let script = self.script(key);
        self.now.fiber = first_fiber(self.story, key, script);
        self.now.pass = Some(Pass {
            script: key,
            is_new: true,
            is_idle: polls(self.story, script),
            is_promoted: false,
            has_interrupted: false,
            is_ousted: false,
        });
    }

    fn continue_pass(&mut self, script: ScriptKey, fiber: Fiber) {
        self.now.fiber = fiber;
        self.now.pass = Some(Pass {
            script,
            is_new: false,
            is_idle: false,
            is_promoted: false,
            has_interrupted: false,
            is_ousted: false,
        });
    }

    /// The first of a script's places, from `from` on, whose fiber passes `test`.
    fn next_place(
        &mut self,
        key: ScriptKey,
        from: usize,
        test: impl Fn(&Fiber) -> bool,
    ) -> Option<(usize, When, Fiber)> {
        self.place(key, &ScriptPosition::Ready);
        let found =
            self.all.graph.scripts[&key].places.iter().enumerate().skip(from).find_map(|(index, stand)| match stand {
                ScriptPosition::Waiting(fiber) if test(fiber) => Some((index, fiber.clone())),
                _ => None,
            });
        self.searched.extend(found.is_none().then_some(key));
        found.map(|(index, fiber)| (index, self.equals(StateVar::Script(key), number(index)), fiber))
    }

    pub fn resume_script(&mut self, key: ScriptKey, from: usize) {
        let Some((index, is_there, fiber)) = self.next_place(key, from, is_alert) else { return };
        if self.holds(is_there) {
            self.continue_pass(key, fiber);
        } else {
            self.now.task = Task::Resume(key, index + 1);
        }
    }

    pub fn fire_timer(&mut self, key: ScriptKey, stand: usize, branch: usize) {
        let runs = self.when(&self.script(key).when, Context { room: key.room, this: None });
        let is_there = self.equals(StateVar::Script(key), number(stand));
        let fires = self.and([runs, is_there]);
        if !self.holds(fires) {
            return;
        }
        self.see(key);
        let Some(mut fiber) = self.all.graph.scripts[&key].timed(stand).cloned() else { return self.begin_pass(key) };
        fiber.nth(fiber.timers()[branch].0).wait = Wait::Nothing;
        self.continue_pass(key, fiber);
    }

    /// The scripts that may be waiting for an event.
    pub fn hearers(&mut self, event: Name) -> Vec<ScriptKey> {
        let running = self.now.pass.map(|pass| pass.script);
        let can_hear = |script: &ScriptKey| self.outline.awaited.contains(&event) && Some(*script) != running;
        scripts_in(self.story, self.now.room).into_iter().map(|script| script.0).filter(can_hear).collect()
    }

    pub fn wake(&mut self, key: ScriptKey, event: Name, from: usize, depth: u32) {
        let awaits = |fiber: &Fiber| fiber.find(|fiber| fiber.wait == Wait::Event(event)).is_some();
        let Some((index, is_there, mut fiber)) = self.next_place(key, from, awaits) else {
            return self.wake_between_passes(key, event);
        };
        if !self.holds(is_there) {
            return self.fiber().frames.push(Frame::Step(PendingStep::Wake(key, event, index + 1), depth));
        }
        fiber.replace_waits(|wait| (*wait == Wait::Event(event)).then_some(Wait::Nothing));
        self.put(key, &ScriptPosition::Waiting(fiber));
        self.mark_progress();
        self.make_due([key]);
    }

    fn wake_between_passes(&mut self, key: ScriptKey, event: Name) {
        let script = self.script(key);
        if !script.loops || opening_event(self.story, script) != Some(event) {
            return;
        }
        let is_paused = self.stands_at(key, &ScriptPosition::Paused);
        if self.holds(is_paused) {
            let mut fiber = Fiber { wait: Wait::Timer(None), ..first_fiber(self.story, key, script) };
            fiber.jump(1);
            self.put(key, &ScriptPosition::Waiting(fiber));
            self.mark_progress();
        }
    }

    pub fn reset_script(&mut self, key: ScriptKey, stand: ScriptPosition) {
        if let Some(pass) = self.now.pass.as_mut().filter(|pass| pass.script == key) {
            (pass.is_ousted, pass.is_idle) = (true, false);
        }
        let place = self.place(key, &stand);
        self.set(StateVar::Script(key), place);
        // Or a script that polls would give itself another turn for ever.
        if !self.is_idle() {
            self.make_due((stand == ScriptPosition::Ready).then_some(key));
        }
    }

    pub fn needs_foreground(&self) -> bool {
        let left_its_room = self.now.pass.and_then(|pass| pass.script.room).is_some_and(|room| room != self.now.room);
        let is_ousted = self.now.pass.is_some_and(|pass| pass.is_ousted);
        let commanding = |frame: &Frame| match frame {
            Frame::Code(cursor) => cursor.role != Role::Plain || is_ousted && cursor.depth > 0,
            Frame::Step(step, _) => !matches!(step, PendingStep::Wake(..)),
        };
        let fiber = &self.now.fiber;
        !fiber.is_done()
            && fiber.find(|fiber| matches!(fiber.wait, Wait::Until(_) | Wait::Event(_))).is_none()
            && (left_its_room || fiber.find(|fiber| fiber.frames.iter().any(commanding)).is_some())
    }

    pub fn promote(&mut self) {
        if let Some(pass) = &mut self.now.pass {
            (pass.is_promoted, pass.is_idle) = (true, false);
        }
    }

    fn may_repeat(&self, key: ScriptKey) -> bool {
        let script = self.script(key);
        script.loops || script.when != Cond::Always || self.outline.restarted.contains(&key.id)
    }

    /// The player has to watch or to answer. The instant is over, so the scripts that began in it may begin again.
    pub fn interrupt(&mut self) {
        if self.now.pass.is_some_and(|pass| pass.has_interrupted) {
            return;
        }
        for script in self.now.seen.clone() {
            self.mark_begun(script, false);
        }
        let Some(pass) = &mut self.now.pass else { return };
        (pass.is_new, pass.has_interrupted) = (false, true);
        let key = pass.script;
        if self.may_repeat(key) {
            self.note(Mark::Interrupts(key));
        }
    }

    /// Whether a script's pass stops before its next instruction.
    pub fn must_yield(&mut self) -> bool {
        let Some(pass) = self.now.pass else { return false };
        if self.needs_foreground() {
            self.promote();
            return false;
        }
        let cursor = self.now.fiber.cursor().filter(|cursor| cursor.pc < cursor.end);
        let next = cursor.map(|cursor| &self.story[cursor.block].ops[cursor.pc as usize]);
        (pass.is_promoted || pass.is_ousted) && next.is_some_and(Op::is_yield_point)
    }

    /// The fiber is done, or is a script's and has to wait.
    pub fn shelve(&mut self) {
        let mut fiber = std::mem::take(&mut self.now.fiber);
        let Some(pass) = self.now.pass.take() else { return };
        let (key, loops) = (pass.script, self.script(pass.script).loops);
        if pass.is_new && !(pass.is_idle && fiber.is_done()) {
            self.mark_begun(key, true);
        }
        if pass.is_promoted {
            self.now.turn = None;
        }
        if pass.is_ousted {
            return;
        }
        if fiber.is_done() && !self.may_repeat(key) {
            self.now.due.retain(|&script| script != key);
        }
        fiber.replace_waits(|wait| match wait {
            Wait::Timer(_) => Some(Wait::Timer(None)),
            Wait::Until(_) => Some(Wait::Until(false)),
            _ => None,
        });
        let goes_on =
            if fiber.is_done() { loops && !pass.is_idle && !pass.is_promoted } else { fiber.wait == Wait::Nothing };
        self.put(
            key,
            &match fiber {
                fiber if !fiber.is_done() => ScriptPosition::Waiting(fiber),
                _ if !loops => ScriptPosition::Done,
                _ if pass.is_promoted => ScriptPosition::Paused,
                _ => ScriptPosition::Ready,
            },
        );
        if goes_on && (pass.is_promoted || !self.opens_by_waiting(key)) {
            self.make_due([key]);
        }
    }

    pub fn abandon_pass(&mut self) {
        if let Some(pass) = self.now.pass.take() {
            self.put(pass.script, &ScriptPosition::Stopped);
            self.now.turn = self.now.turn.filter(|_| !pass.is_promoted);
        }
    }
}
