//! A game as a flow graph over cells: all that is left of the language once it is unfolded.
//!
//! Whatever can happen at rest is an [`Event`], which leads through tests and writes back to rest, or to the end.

mod opening;
mod passages;
mod scripts;

use super::floors::{Floors, Obstacle, RegionId};
use std::rc::Rc;
use std::sync::Arc;
use wayfare_compiler::lint::Placings;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wayfare_format::{
    BlockId, ButtonId, EndingId, HeroId, Millis, Name, Pc, PlaceId, RoomId, Story, Value, VerbId, Zones,
};

pub(crate) use wayfare_engine::probe::{Change, TICK, Test};
use wayfare_engine::probe::{Cursor, Datum, Operand};

pub(crate) use self::opening::Opening;
pub(crate) use self::passages::passages;
pub(crate) use self::scripts::{ScriptPosition, ScriptPositions, first_fiber, restarted_scripts};
use super::facts::{ScriptKey, StateVar, ThingId, number};

pub(crate) type Interned<T> = IndexSet<T, FxBuildHasher>;

/// A rest that is no longer than this gives a player no time to act.
pub(crate) const REACTION_TIME: Millis = 250;

macro_rules! indexes {
    ($($(#[$doc:meta])* $id:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub u32);

        impl $id {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use indexes;

indexes! {
    /// Holds one [`StateVar`].
    Cell,
    /// A [`Formula`].
    When,
    NodeId
}

impl When {
    pub const ALWAYS: Self = Self(0);
    pub const NEVER: Self = Self(1);

    pub fn of(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }
}

impl NodeId {
    pub const REST: Self = Self(0);
    pub const END: Self = Self(1);
    pub const TOO_DEEP: Self = Self(2);
    pub const LOST: Self = Self(3);
    pub const UNFINISHED: Self = Self(4);
    pub const RETRY: Self = Self(5);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Is(Cell, Test),
    /// For each value of a listed cell, whether it passes.
    Among(Cell, Rc<[bool]>),
    /// The cases of an expression. No one of them says anything to an author.
    Whole(When),
    Not(When),
    All(Vec<When>),
}

/// An instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub block: BlockId,
    pub pc: Pc,
}

/// What settles the way taken at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fork {
    /// The state: exactly one way is open.
    Test,
    /// The room that a hero is in. There is a way for each room, in order.
    Room(HeroId),
    /// The player. At least one way is open.
    Menu(Site),
    Random(Site),
    /// Nothing: there is one way. It marks where a script may take the foreground again and again with no rest between.
    Again(ScriptKey),
    /// Nothing: there is one way. It marks a jump by which Yarn nodes may go round for ever.
    Circles(Site),
    /// Nothing: there is one way. It marks where a savepoint is taken.
    Savepoint(Site),
    /// Something that the model does not know. Any way may be the real one, so a win must follow from all of them.
    Unsure(Uncertainty),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Uncertainty {
    /// Which branch of a `parallel` goes on first.
    Order(Site),
    /// Where exactly someone stands, among the triggers of this room.
    Floor(RoomId),
    /// A number too far out to be followed exactly.
    Count(Count),
    /// What comes first, where a timer of this script or another ends at about the same time as something else happens.
    Tie(ScriptKey),
}

/// A change to a counter whose value is known only by its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Count {
    pub cell: Cell,
    pub class: u32,
    /// What is added; 0 for any other change.
    pub by: i64,
    /// How many such changes are sure to take it out of the class, if that has two ends.
    pub repeats: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Limit {
    /// The cell gets a value that is not on its list.
    Values(Cell),
    /// The dice of an `if` can fall in too many ways.
    Dice(Site),
    /// The expression of this source has too many cases, or depends on just what was typed.
    Expression(Name),
    /// A timer of this script ends in the same instant as another, and what follows the two is interleaved.
    Tie(ScriptKey),
    /// A save holds something that the proof cannot follow into this release. It says what.
    Load(&'static str),
}

impl Limit {
    pub const LOST_WORLD: &str =
        "a hero or an object may be in a world that is gone, or that has another destination now";
    pub const LOST_OPENER: &str = "a hero may be in a close-up that has changed, or whose way back has";
}

/// Something that happens, and that an analysis may want to know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    /// A rule answers, or a button is pressed.
    Rule(BlockId),
    /// An offer of the menu there.
    Offer(Site, u32),
    Room(RoomId),
    /// The game is won or lost. Only a game that names its endings has these.
    Ending(Option<EndingId>),
    /// What the proof cannot follow. It leads to [`Node::TooDeep`].
    Limit(Limit),
    /// The game ends while the required objective of this index is not done.
    Undone(usize),
    /// A script that can run more than once begins to hold the foreground while time passes or a menu waits.
    Interrupts(ScriptKey),
    /// Someone walks in this room in a way that the model cannot follow.
    Unfollowed(RoomId, Obstacle),
    Savepoint(Site),
    /// The first of a run of lines in a Yarn node.
    Line(Site),
    /// A Yarn node jumps to another.
    Jumps(Site),
    /// An earlier release can be saved here. The index says how.
    Saved(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Rest,
    /// The game is won.
    End,
    /// An ending that the author has marked as a loss.
    Lost,
    /// Any other ending, with a required objective undone.
    Unfinished,
    /// The story goes back to its last savepoint, which is a state that has been reached already.
    Retry,
    /// Nested further than this unfolding went, or in a world that it did not guess.
    TooDeep,
    Jump(NodeId),
    Note(Mark, NodeId),
    Write(Cell, Change, NodeId),
    /// A new value for each of the cell's list. With none, the cell gets a value that the proof cannot follow.
    Map(Cell, Rc<[Value]>, NodeId),
    Fork(Fork, Vec<(When, NodeId)>),
}

impl Node {
    pub fn successors(&self) -> impl Iterator<Item = NodeId> {
        let (next, ways) = match self {
            Self::Rest | Self::End | Self::Lost | Self::Unfinished | Self::Retry | Self::TooDeep => (None, &[][..]),
            Self::Jump(next) | Self::Note(_, next) | Self::Write(_, _, next) | Self::Map(_, _, next) => {
                (Some(*next), &[][..])
            }
            Self::Fork(_, ways) => (None, &ways[..]),
        };
        next.into_iter().chain(ways.iter().map(|way| way.1))
    }
}

/// What the player does, or lets happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Input {
    Act {
        verb: VerbId,
        a: Operand,
        b: Option<Operand>,
    },
    Switch(HeroId),
    /// The hero walks into this region of the floor, which lies in these triggers.
    Stroll(RegionId, Zones),
    Go(PlaceId),
    Press(ButtonId),
    Travel(Name),
    CloseScreen,
    /// The timed command that a script waits on is over.
    Timer {
        script: ScriptKey,
        stand: usize,
        branch: usize,
    },
    /// The trip's time goes down, or is over.
    Trip,
}

impl Input {
    /// The `stand` of a timer that only lets the clocks of a race count.
    pub const NO_STAND: usize = usize::MAX;
}

/// Can happen while `hero` is the active one and in `room`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event<Next> {
    pub hero: HeroId,
    pub room: RoomId,
    pub input: Input,
    pub next: Next,
}

/// A menu's fork, with what a running game shows of it.
pub(crate) struct OpenMenu {
    pub node: NodeId,
    pub site: Site,
    pub hero: HeroId,
    pub room: RoomId,
    pub frames: Vec<Cursor>,
}

pub(crate) struct Graph {
    pub cells: Interned<StateVar>,
    pub initial: Vec<Value>,
    pub formulas: Interned<Formula>,
    pub nodes: Vec<Node>,
    pub start: NodeId,
    /// None: the start is that of a new game.
    pub opening: Option<Opening>,
    pub events: Vec<Event<NodeId>>,
    pub menus: Vec<OpenMenu>,
    pub invariants: Vec<When>,
    pub scripts: FxHashMap<ScriptKey, ScriptPositions>,
    /// The timers that last no longer than [`REACTION_TIME`], with how long.
    pub brief_timers: FxHashMap<Input, Millis>,
    /// What each [`StateVar::Clock`] counts, if it has any.
    pub clock_unit: Option<Millis>,
    pub shuttles: Interned<ThingId>,
    pub floors: Floors,
    /// Of each thing whose place bears on a hidden target.
    pub placings: FxHashMap<ThingId, Arc<Placings>>,
    /// The values of each cell that an expression reads, with its initial one first.
    pub lists: FxHashMap<Cell, Rc<[Value]>>,
    /// Some list, or some question's answers, had to be cut off.
    pub is_cut: bool,
    /// The texts that are made or typed in play. Their names follow the story's own.
    pub texts: Interned<Arc<str>>,
    /// What is typed for each way of a question's fork.
    pub answers: FxHashMap<Site, Vec<String>>,
    /// A condition could not be stated, so no verdict can be given.
    pub beyond: Option<Limit>,
    pub heroes: usize,
    pub rooms: usize,
}

impl Graph {
    /// Its first cells are `Active`, then `At` for each hero and room, with no hero anywhere yet.
    pub fn new(heroes: usize, rooms: usize) -> Self {
        let mut graph = Self {
            cells: Interned::default(),
            initial: Vec::new(),
            formulas: [Formula::All(Vec::new()), Formula::Not(When::ALWAYS)].into_iter().collect(),
            nodes: vec![Node::Rest, Node::End, Node::TooDeep, Node::Lost, Node::Unfinished, Node::Retry],
            start: NodeId::REST,
            opening: None,
            events: Vec::new(),
            menus: Vec::new(),
            invariants: Vec::new(),
            scripts: FxHashMap::default(),
            brief_timers: FxHashMap::default(),
            clock_unit: None,
            shuttles: Interned::default(),
            floors: Floors::default(),
            placings: FxHashMap::default(),
            lists: FxHashMap::default(),
            is_cut: false,
            texts: Interned::default(),
            answers: FxHashMap::default(),
            beyond: None,
            heroes,
            rooms,
        };
        graph.cell(StateVar::Active, || Value::Int(0));
        for hero in (0..heroes).map(HeroId::new) {
            for room in (0..rooms).map(RoomId::new) {
                graph.cell(StateVar::At(hero, room), || Value::Int(0));
            }
        }
        graph
    }

    pub const ACTIVE: Cell = Cell(0);

    pub fn at(&self, hero: HeroId, room: RoomId) -> Cell {
        Cell::new(1 + hero.index() * self.rooms + room.index())
    }

    pub fn cell(&mut self, fact: StateVar, initial: impl FnOnce() -> Value) -> Cell {
        let (index, is_new) = self.cells.insert_full(fact);
        if is_new {
            self.initial.push(initial());
        }
        Cell::new(index)
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId::new(self.nodes.len() - 1)
    }

    pub fn is(&mut self, cell: Cell, test: Test) -> When {
        When::new(self.formulas.insert_full(Formula::Is(cell, test)).0)
    }

    pub fn among(&mut self, cell: Cell, passes: Rc<[bool]>) -> When {
        When::new(self.formulas.insert_full(Formula::Among(cell, passes)).0)
    }

    pub fn whole(&mut self, cases: When) -> When {
        let is_settled = cases == When::ALWAYS || cases == When::NEVER;
        if is_settled { cases } else { When::new(self.formulas.insert_full(Formula::Whole(cases)).0) }
    }

    /// What a cell holds for a datum.
    pub fn value(&mut self, story: &Story, datum: Datum) -> Value {
        match (datum.value(story), datum) {
            (Value::MADE_TEXT, Datum::Made(text)) => {
                Value::Text(Name::new(story.names.count() + self.texts.insert_full(text).0))
            }
            (value, _) => value,
        }
    }

    /// Undoes [`Self::value`].
    pub fn datum(&self, story: &Story, value: Value) -> Datum {
        let made = if let Value::Text(name) = value { name.index().checked_sub(story.names.count()) } else { None };
        made.map_or(Datum::Value(value), |index| Datum::Made(self.texts[index].clone()))
    }

    pub fn not(&mut self, when: When) -> When {
        match self.formulas[when.index()] {
            Formula::Not(inner) => inner,
            _ => When::new(self.formulas.insert_full(Formula::Not(when)).0),
        }
    }

    pub fn all(&mut self, mut parts: Vec<When>) -> When {
        parts.retain(|&part| part != When::ALWAYS);
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [only] | [only @ When::NEVER, ..] => only,
            _ => When::new(self.formulas.insert_full(Formula::All(parts)).0),
        }
    }

    pub fn any(&mut self, parts: Vec<When>) -> When {
        let opposites = parts.into_iter().map(|part| self.not(part)).collect();
        let none = self.all(opposites);
        self.not(none)
    }

    /// That the formula of the active hero and their room holds. There is one for each.
    pub fn somewhere(&mut self, places: &[(HeroId, RoomId, When)]) -> When {
        let mut cases = Vec::new();
        for rooms in places.chunk_by(|a, b| a.0 == b.0) {
            let is_active = self.is(Self::ACTIVE, Test::Equals(number(rooms[0].0.index())));
            let is_alike = rooms.iter().all(|room| room.2 == rooms[0].2);
            for &(hero, room, when) in if is_alike { &rooms[..1] } else { rooms } {
                let is_there = if is_alike { When::ALWAYS } else { self.is(self.at(hero, room), Test::True) };
                cases.push(self.all(vec![is_active, is_there, when]));
            }
        }
        self.any(cases)
    }

    /// Visits the tests of a formula, but for the parts that `seen` already holds.
    pub fn tests_in(&self, when: When, seen: &mut impl FnMut(When) -> bool, visit: &mut impl FnMut(Cell, Test)) {
        if seen(when) {
            return;
        }
        match &self.formulas[when.index()] {
            Formula::Is(cell, test) => visit(*cell, *test),
            Formula::Among(cell, _) => visit(*cell, Test::True),
            Formula::Not(inner) | Formula::Whole(inner) => self.tests_in(*inner, seen, visit),
            Formula::All(parts) => {
                for &part in parts.iter() {
                    self.tests_in(part, seen, visit);
                }
            }
        }
    }

    /// Each value that a cell is compared with.
    pub fn tested_values(&self) -> Vec<(Cell, Value)> {
        let tested = |formula: &Formula| {
            let &Formula::Is(cell, test) = formula else { return None };
            Some(match test {
                Test::True => (cell, Value::Int(0)),
                Test::Equals(value) | Test::Exactly(value) => (cell, value),
                Test::AtLeast(number) | Test::Below(number) => (cell, Value::Int(number)),
            })
        };
        self.formulas.iter().filter_map(tested).collect()
    }

    /// The nodes that can be got to, each after its successors except in loops.
    pub fn post_order(&self) -> Vec<NodeId> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.nodes.len()]);
        let mut open = self.events.iter().map(|event| (event.next, false)).collect::<Vec<_>>();
        open.push((self.start, false));
        while let Some((node, is_done)) = open.pop() {
            if is_done {
                order.push(node);
            } else if !std::mem::replace(&mut seen[node.index()], true) {
                open.push((node, true));
                open.extend(self.nodes[node.index()].successors().map(|next| (next, false)));
            }
        }
        order
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * 64
            + self.formulas.len() * 64
            + self.events.len() * 40
            + self.lists.values().map(|list| list.len() * 64).sum::<usize>()
    }
}
