//! Runs the story's instructions with the facts left open, and writes down each test and change as a graph.
//!
//! Conditions and effects are the engine's own rules; the steering follows its interpreter step for step.
//! What steers is known and kept in a [`Control`]: the hero, the room,
//! the frames of the sequence. Where the engine would look at a fact, the graph forks, and the step is run again for
//! each answer. Equal controls share a node, so the graph grows with the instructions, not with the paths through them.

mod actions;
mod bag;
mod carried;
mod expressions;
mod hidden;
mod interpreter;
mod lists;
mod loose;
mod nodes;
mod outline;
mod panels;
mod pauses;
mod room_worlds;
mod rooms;
mod run;
mod scripts;
mod store;
mod things;
mod trails;
mod travel;
mod tweens;
mod walking;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

pub(crate) use carried::{Carried, Entry, Moment};
use outline::Outline;
pub(crate) use pauses::{Pause, PauseKind};
use run::Run;
use rustc_hash::FxHashMap;
use trails::Entrances;
use wayfare_compiler::lint::Hidden;
use wayfare_engine::Bundle;
use wayfare_format::{BlockId, HeroId, ItemId, Name, Pc, RoomId, Story, ThingDefId, Value};

use super::answers::{Uses, strangers};
use super::budget::{Budget, Spent};
use super::facts::{ScriptKey, ThingId};
use super::fiber::Fiber;
use super::floors::{Floors, Tested};
use super::graph::{Event, Graph, Input, Node, NodeId, Site};
use super::ranges::Ranges;

/// How far sequences are followed into one another. Beyond it the graph has [`Node::TooDeep`].
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// How many times one block may be running at once.
    pub repeats: usize,
    pub nesting: u32,
    /// Whether each room is taken to be only in the worlds that are guessed for it.
    pub guesses_worlds: bool,
    /// How many values a flag that an expression reads may hold.
    pub values: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Control {
    hero: HeroId,
    room: RoomId,
    task: Task,
    fiber: Fiber,
    /// The script that the fiber is a pass of.
    pass: Option<scripts::Pass>,
    /// Travel events whose listeners have yet to run: each one's name, and the listeners that its fields match.
    unheard: Vec<(Name, Vec<BlockId>)>,
    /// The trip whose time is up.
    arriving: Option<Name>,
    /// The scripts that something has happened to since their last turn, and those that have had one. Both sorted.
    due: Vec<ScriptKey>,
    seen: Vec<ScriptKey>,
    /// The last script to have had its turn in this round.
    turn: Option<ScriptKey>,
    /// The open screen's shuttle may have gone.
    checks_screen: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Task {
    /// Runs the fiber; with none, whatever is due.
    #[default]
    GoOn,
    Start,
    Answer(Input),
    /// Looks for the place, from this one on, where a script stands and can go on.
    Resume(ScriptKey, usize),
    /// One of the [`Carried::entries`].
    Enter(usize),
    /// One of the [`Carried::migrations`], at this instruction.
    Migrate(usize, Pc),
}

/// The loose objects that can exist, each with what it can be: an object type's pattern, or a placed shuttle.
type LooseKinds = BTreeMap<ThingId, Vec<Option<ThingDefId>>>;

struct Unfolding<'a> {
    story: &'a Story,
    outline: &'a Outline,
    hidden: &'a [Hidden],
    carried: &'a Carried,
    depth: Depth,
    graph: Graph,
    nodes: FxHashMap<Rc<Control>, NodeId>,
    open: VecDeque<(NodeId, Rc<Control>)>,
    /// Controls that looked through all the places of a script, and must look again if it gets another.
    lookouts: FxHashMap<ScriptKey, Vec<(NodeId, Rc<Control>)>>,
    watches: FxHashMap<(HeroId, RoomId), Rc<scripts::Watches>>,
    loose: &'a LooseKinds,
    spawned: LooseKinds,
    tested: Tested,
    uses: &'a Uses,
    strangers: &'a [String],
    ranges: Option<Ranges>,
    answers: FxHashMap<Site, lists::Answers>,
    /// The constants of the expressions that have been worked out.
    words: BTreeSet<Value>,
    entrances: &'a Entrances,
    entered: Entrances,
}

/// A graph, and what was learnt of the story on the way to it.
pub(crate) struct Unfolded {
    pub graph: Graph,
    /// The node of each of the [`Carried::entries`].
    pub entries: Vec<NodeId>,
    pub pauses: Vec<Pause>,
    pub loose: LooseKinds,
    pub entrances: Entrances,
    /// The items that may be greyed.
    pub worn: Vec<ItemId>,
    pub has_followers: bool,
    pub worlds: Vec<Name>,
    /// Whether the seconds of a trip are followed.
    pub counts_down: bool,
    /// The constants of its expressions.
    pub words: BTreeSet<Value>,
}

pub(super) fn unfold(
    bundle: &Bundle,
    hidden: &[Hidden],
    depth: Depth,
    carried: &Carried,
    budget: &Budget,
) -> Spent<Unfolded> {
    let story = bundle.story();
    let mut outline = Outline::of(story, depth.guesses_worlds);
    outline.wearing.extend(&carried.worn);
    outline.has_followers |= carried.has_followers;
    outline.has_shuttles |= carried.loose.values().flatten().any(Option::is_none);
    let (mut loose, mut entrances) = (carried.loose.clone(), carried.entrances.clone());
    let (mut uses, strangers) = (Uses::trying(carried.typed.clone()), strangers(story));
    let mut tested = Tested::new();
    // Which objects can be spawned, which typed answers matter, where `back` can lead and whose place is tested is
    // known only afterwards. One object may spawn another.
    loop {
        let mut unfolding = Unfolding {
            story,
            outline: &outline,
            hidden,
            carried,
            depth,
            graph: Graph::new(story.heroes.len(), story.rooms.len()),
            nodes: FxHashMap::default(),
            open: VecDeque::new(),
            lookouts: FxHashMap::default(),
            watches: FxHashMap::default(),
            loose: &loose,
            spawned: loose.clone(),
            tested: tested.clone(),
            entrances: &entrances,
            entered: entrances.clone(),
            uses: &uses,
            strangers: &strangers,
            ranges: None,
            answers: FxHashMap::default(),
            words: BTreeSet::new(),
        };
        unfolding.graph.floors = Floors::of(bundle, &tested);
        unfolding.graph.placings = tweens::placings_of(hidden);
        unfolding.graph.placings.extend(tweens::placings_of(&carried.watched));
        let entries = unfolding.admit_carried();
        unfolding.unfold(budget)?;
        unfolding.list_fractional_counters();
        let mut learnt = uses.clone();
        learnt.learn(story, &unfolding.graph, unfolding.words.clone());
        if unfolding.tested == tested && unfolding.spawned == loose && learnt == uses && unfolding.entered == entrances
        {
            let pauses = if carried.finds_pauses { unfolding.pauses() } else { Vec::new() };
            unfolding.graph.is_cut |= unfolding.ranges.is_some_and(|ranges| ranges.is_cut);
            unfolding.graph.events.sort_by_key(|event| (event.hero, event.room));
            return Ok(Unfolded {
                graph: unfolding.graph,
                entries,
                pauses,
                loose: unfolding.spawned,
                entrances: unfolding.entered,
                worn: outline.wearing.iter().copied().collect(),
                has_followers: outline.has_followers,
                worlds: outline.worlds.clone(),
                counts_down: outline.counts_down,
                words: unfolding.words,
            });
        }
        (loose, uses, entrances, tested) = (unfolding.spawned, learnt, unfolding.entered, unfolding.tested);
    }
}

impl Unfolding<'_> {
    fn unfold(&mut self, budget: &Budget) -> Spent<()> {
        self.graph.start = self.node(Control { room: self.story.start.room, task: Task::Start, ..Control::default() });
        let mut invariants = vec![Vec::new(); self.story.invariants.len()];
        for hero in (0..self.story.heroes.len()).map(HeroId::new) {
            for room in (0..self.story.rooms.len()).map(RoomId::new) {
                budget.check(self.bytes())?;
                let mut run = Run::looking(self, hero, room);
                let inputs = run.inputs();
                for (places, when) in invariants.iter_mut().zip(run.invariants()) {
                    places.push((hero, room, when));
                }
                for input in inputs {
                    self.offer(hero, room, input);
                }
            }
        }
        self.graph.invariants = invariants.iter().map(|places| self.graph.somewhere(places)).collect();
        for count in 0_u64.. {
            let Some((node, control)) = self.open.pop_front() else { break };
            Run::all_ways(self, node, control);
            if count % 1024 == 0 {
                budget.check(self.bytes())?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, hero: HeroId, room: RoomId, input: Input) {
        let next = self.graph.add(Node::Rest);
        self.open.push_back((next, Rc::new(Control { hero, room, task: Task::Answer(input), ..Control::default() })));
        self.graph.events.push(Event { hero, room, input, next });
    }

    fn node(&mut self, control: Control) -> NodeId {
        *self.nodes.entry(Rc::new(control)).or_insert_with_key(|control| {
            let node = self.graph.add(Node::Rest);
            self.open.push_back((node, Rc::clone(control)));
            node
        })
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + self.nodes.len() * (400 + 40 * self.depth.nesting.min(64) as usize)
    }
}
