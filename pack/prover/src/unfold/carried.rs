//! Ways into a story other than its start: from a save, or from a checkpoint.

use std::collections::BTreeMap;

use wayfare_compiler::lint::Hidden;
use wayfare_engine::probe::{self as rules, Context, Datum, Role, Store};
use wayfare_format::{BlockId, Flag, Flow, HeroId, ItemId, Name, Op, Pc, RoomId, Value};

use super::run::Run;
use super::scripts::Pass;
use super::trails::Entrances;
use super::{Control, LooseKinds, Task, Unfolding};
use crate::facts::{ScriptKey, StateVar};
use crate::fiber::{Fiber, Frame, PendingStep};
use crate::graph::{Interned, NodeId, ScriptPosition};

/// What saves may hold that play from the start might never come to. The unfolding allows for all of it.
#[derive(Default)]
pub(crate) struct Carried {
    pub entries: Interned<Entry>,
    pub loose: LooseKinds,
    pub entrances: Entrances,
    /// The items that may be greyed.
    pub worn: Vec<ItemId>,
    pub has_followers: bool,
    pub scripts: Vec<(ScriptKey, ScriptPosition)>,
    /// By [`Flag::family`].
    pub values: Vec<(Flag, Datum)>,
    /// The flags whose every value is to be told apart.
    pub listed: Vec<StateVar>,
    /// Further answers to try at the questions for a flag.
    pub typed: BTreeMap<Flag, Vec<String>>,
    /// The placings that these depend on are followed, though the targets can be acted on.
    pub watched: Vec<Hidden>,
    /// The commands of the migrations that [`Entry::Migrate`] runs.
    pub migrations: Vec<BlockId>,
    /// Whether [`Entry::Resume`] checks the guess at each room's worlds, since no [`Entry::Migrate`] comes before it.
    pub checks_worlds: bool,
    /// Whether to find where a save can be made.
    pub finds_pauses: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    /// What a load does once the cells hold the save. It ends with no script having had a turn.
    Migrate(HeroId, Option<RoomId>),
    Resume(Moment),
    /// By index.
    Checkpoint(usize),
}

/// What a save holds besides its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Moment {
    pub hero: HeroId,
    /// None: wherever the cells have the hero.
    pub room: Option<RoomId>,
    /// The foreground sequence. An instruction that it waits at is run again.
    pub fiber: Fiber,
    /// The script that the fiber is a pass of, and whether that was stopped or started again meanwhile.
    pub script: Option<(ScriptKey, bool)>,
    /// The trip whose time is up.
    pub arriving: Option<Name>,
    /// A script that begins again.
    pub restarted: Option<ScriptKey>,
}

impl Unfolding<'_> {
    /// Gives the node of each entry.
    pub(super) fn admit_carried(&mut self) -> Vec<NodeId> {
        let carried = self.carried;
        let mut run = Run::looking(self, HeroId::default(), RoomId::default());
        for (script, position) in &carried.scripts {
            run.place(*script, position);
        }
        for &var in &carried.listed {
            let cell = run.cell(var);
            run.all.list(cell);
        }
        (0..carried.entries.len())
            .map(|it| self.node(Control { task: Task::Enter(it), ..Control::default() }))
            .collect()
    }
}

impl Run<'_, '_> {
    pub(super) fn come_in(&mut self, entry: usize) {
        let carried = self.all.carried;
        match &carried.entries[entry] {
            &Entry::Migrate(hero, room) => {
                self.stand(hero, room);
                self.open_room();
                self.check_worlds();
                self.migrate_from(0, 0);
            }
            Entry::Resume(moment) => self.resume(moment),
            &Entry::Checkpoint(index) => self.start_at(index),
        }
    }

    fn stand(&mut self, hero: HeroId, room: Option<RoomId>) {
        (self.now.hero, self.now.room) = (hero, room.unwrap_or_else(|| self.room_of(hero)));
    }

    /// Gives the unfolding up where a hero is in a world that is not guessed for their room.
    pub(super) fn check_worlds(&mut self) {
        let Some(guesses) = &self.outline.room_worlds else { return };
        let mut strays = Vec::new();
        for hero in (0..self.story.heroes.len()).map(HeroId::new) {
            for (room, guessed) in guesses.iter().enumerate() {
                let others = self.outline.worlds.iter().filter(|world| !guessed.contains(world));
                let parts = [
                    self.hero_is_in(hero, RoomId::new(room)),
                    self.any_of(others, |run, &world| run.equals(StateVar::World(hero), Value::Text(world))),
                ];
                strays.push(self.and(parts));
            }
        }
        let has_strayed = self.or(strays);
        if self.holds(has_strayed) {
            self.stop = Some(NodeId::TOO_DEEP);
        }
    }

    /// Forgets whatever the last command woke, and goes on at this instruction of the migrations.
    fn migrate_from(&mut self, step: usize, pc: Pc) {
        let task = if step < self.all.carried.migrations.len() { Task::Migrate(step, pc) } else { Task::GoOn };
        self.now = Control { hero: self.now.hero, room: self.now.room, task, ..Control::default() };
    }

    /// Follows the engine's `migrate` for one instruction.
    pub(super) fn migrate(&mut self, step: usize, pc: Pc) {
        let Some(op) = self.story[self.all.carried.migrations[step]].ops.get(pc as usize) else {
            return self.migrate_from(step + 1, 0);
        };
        let mut next = pc + 1;
        if let Op::Effect(effect) = op {
            self.shift(op, Context::GAME);
            rules::apply(self, effect, Context::GAME);
        } else if let Op::Flow(Flow::Jump(to)) = *op {
            next = next.max(to);
        } else if let Op::Flow(Flow::Unless(ref cond, to)) = *op {
            let when = self.when(cond, Context::GAME);
            if !self.holds(when) {
                next = next.max(to);
            }
        }
        self.migrate_from(step, next);
    }

    /// Every script gets a turn, since an update may have changed what any of them waits for.
    fn resume(&mut self, moment: &Moment) {
        self.stand(moment.hero, moment.room);
        if self.all.carried.checks_worlds {
            self.check_worlds();
        }
        if let Some(script) = moment.restarted {
            self.reset_script(script, ScriptPosition::Ready);
        }
        self.wake_all();
        let mut fiber = moment.fiber.clone();
        fiber.each(&mut |fiber| {
            fiber.frames.retain(|frame| match frame {
                Frame::Step(PendingStep::Walk(walk), _) => self.is_followed(walk.room, walk.who),
                Frame::Step(..) | Frame::Code(_) => true,
            });
        });
        self.now.fiber = fiber;
        self.now.pass = moment.script.map(|(script, is_ousted)| Pass::in_foreground(script, is_ousted));
        (self.now.arriving, self.now.checks_screen) = (moment.arriving, self.outline.has_shuttles);
    }

    fn start_at(&mut self, checkpoint: usize) {
        let start = &self.story.checkpoints[checkpoint].1;
        self.now.room = start.room;
        self.place_heroes(start.room);
        let setup = Frame::of(self.story, Role::Plain, start.setup, Context::GAME, 0);
        self.now.fiber.frames.extend([Frame::Step(PendingStep::BeginAt(checkpoint), 0), setup]);
        self.wake_all();
    }
}
