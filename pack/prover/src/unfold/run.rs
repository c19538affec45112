//! One step of the story, run for one set of answers to its questions.

use std::rc::Rc;

use wayfare_format::{HeroId, RoomId, Story, Value};

use super::outline::Outline;
use super::{Control, Task, Unfolding};
use crate::facts::{ScriptKey, StateVar};
use crate::fiber::Frame;
use crate::graph::{Cell, Change, Fork, Mark, Node, NodeId, OpenMenu, Test, When};

pub(super) struct Run<'u, 'a> {
    pub all: &'u mut Unfolding<'a>,
    pub story: &'a Story,
    pub outline: &'a Outline,
    pub now: Control,
    /// Where the story stops, if it does.
    pub stop: Option<NodeId>,
    /// Which of the fiber's branches is running.
    pub branch: usize,
    /// The scripts whose every place was looked through.
    pub searched: Vec<ScriptKey>,
    /// The ways to take at the first forks. Up to the last of them, the graph is already written.
    answers: Vec<usize>,
    asked: usize,
    /// The node to write next.
    tail: NodeId,
    /// The ways not taken, each with its node.
    others: Vec<(Vec<usize>, NodeId)>,
}

impl<'u, 'a> Run<'u, 'a> {
    fn new(all: &'u mut Unfolding<'a>, now: Control, answers: Vec<usize>, tail: NodeId) -> Self {
        let (story, outline) = (all.story, all.outline);
        Self {
            all,
            story,
            outline,
            now,
            stop: None,
            branch: 0,
            searched: Vec::new(),
            answers,
            asked: 0,
            tail,
            others: Vec::new(),
        }
    }

    /// For making formulas only.
    pub fn looking(all: &'u mut Unfolding<'a>, hero: HeroId, room: RoomId) -> Self {
        Self::new(all, Control { hero, room, ..Control::default() }, vec![0], NodeId::REST)
    }

    /// Writes at `node` what the next step of `control` does.
    pub fn all_ways(all: &'u mut Unfolding<'a>, node: NodeId, control: Rc<Control>) {
        let (mut ways, mut searched) = (vec![(Vec::new(), node)], Vec::new());
        while let Some((answers, tail)) = ways.pop() {
            let mut run = Run::new(all, Control::clone(&control), answers, tail);
            match std::mem::take(&mut run.now.task) {
                Task::GoOn => run.go_on(),
                Task::Start => run.start(),
                Task::Answer(input) => run.answer(input),
                Task::Resume(script, from) => run.resume_script(script, from),
                Task::Enter(entry) => run.come_in(entry),
                Task::Migrate(step, pc) => run.migrate(step, pc),
            }
            let is_at_rest = run.is_at_rest();
            let Run { now, stop, tail, others, searched: more, .. } = run;
            let next = stop.unwrap_or_else(|| if is_at_rest { NodeId::REST } else { all.node(now) });
            all.graph.nodes[tail.index()] = Node::Jump(next);
            ways.extend(others);
            searched.extend(more);
        }
        searched.sort_unstable();
        searched.dedup();
        for script in searched {
            all.lookouts.entry(script).or_default().push((node, Rc::clone(&control)));
        }
    }

    fn is_at_rest(&self) -> bool {
        self.now == Control { hero: self.now.hero, room: self.now.room, ..Control::default() }
    }

    fn emit(&mut self, node: impl FnOnce(NodeId) -> Node) {
        if self.asked >= self.answers.len() {
            let next = self.all.graph.add(Node::Rest);
            self.all.graph.nodes[std::mem::replace(&mut self.tail, next).index()] = node(next);
        }
    }

    /// Which of the ways this run takes.
    pub fn fork(&mut self, fork: Fork, ways: &[When]) -> usize {
        self.asked += 1;
        if let Some(&answer) = self.answers.get(self.asked - 1) {
            return answer;
        }
        let ways = ways.iter().map(|&when| (when, self.all.graph.add(Node::Rest))).collect::<Vec<_>>();
        for (answer, way) in ways.iter().enumerate().skip(1) {
            self.others.push(([&self.answers[..], &[answer]].concat(), way.1));
        }
        self.answers.push(0);
        if let Fork::Menu(site) = fork {
            let code = |frame: &Frame| if let Frame::Code(cursor) = *frame { Some(cursor) } else { None };
            let (hero, room) = (self.now.hero, self.now.room);
            let frames = self.now.fiber.frames.iter().filter_map(code).collect();
            self.all.graph.menus.push(OpenMenu { node: self.tail, site, hero, room, frames });
        }
        let tail = std::mem::replace(&mut self.tail, ways[0].1);
        self.all.graph.nodes[tail.index()] = Node::Fork(fork, ways);
        0
    }

    pub fn holds(&mut self, when: When) -> bool {
        if when == When::ALWAYS || when == When::NEVER {
            return when == When::ALWAYS;
        }
        let otherwise = self.not(when);
        self.fork(Fork::Test, &[when, otherwise]) == 0
    }

    /// The first of some cases that holds.
    pub fn first<T>(&mut self, cases: impl IntoIterator<Item = (When, T)>) -> Option<T> {
        cases.into_iter().find(|case| self.holds(case.0)).map(|case| case.1)
    }

    /// Which of all its possible `values` a fact has.
    pub fn which(&mut self, fact: StateVar, values: &[Value]) -> usize {
        let ways = values.iter().map(|&value| self.equals(fact, value)).collect::<Vec<_>>();
        if ways.len() == 1 { 0 } else { self.fork(Fork::Test, &ways) }
    }

    pub fn room_of(&mut self, hero: HeroId) -> RoomId {
        RoomId::new(self.fork(Fork::Room(hero), &vec![When::ALWAYS; self.story.rooms.len()]))
    }

    /// Makes changes only if `when` holds, without a run for each case. `changes` must not fork.
    pub fn only_if(&mut self, when: When, changes: impl FnOnce(&mut Self)) {
        if when == When::ALWAYS || when == When::NEVER || self.is_idle() {
            if self.holds(when) {
                changes(self);
            }
            return;
        }
        let (join, otherwise) = (self.all.graph.add(Node::Rest), self.not(when));
        self.emit(|next| Node::Fork(Fork::Test, vec![(when, next), (otherwise, join)]));
        changes(self);
        if self.asked >= self.answers.len() {
            self.all.graph.nodes[std::mem::replace(&mut self.tail, join).index()] = Node::Jump(join);
        }
    }

    /// Takes the one way that is open, without a run for each. `node` makes a way's node, given the one that comes after.
    pub fn branch_and_join<T>(&mut self, ways: Vec<(When, T)>, node: impl Fn(T, NodeId) -> Node) {
        if self.asked >= self.answers.len() {
            let graph = &mut self.all.graph;
            let join = graph.add(Node::Rest);
            let ways = ways.into_iter().map(|(when, way)| (graph.whole(when), graph.add(node(way, join)))).collect();
            graph.nodes[std::mem::replace(&mut self.tail, join).index()] = Node::Fork(Fork::Test, ways);
        }
    }

    pub fn note(&mut self, mark: Mark) {
        self.emit(|next| Node::Note(mark, next));
    }

    /// A change that no script reacts to.
    pub fn write(&mut self, fact: StateVar, change: Change) {
        let cell = self.cell(fact);
        self.emit(|next| Node::Write(cell, change, next));
    }

    pub fn change(&mut self, fact: StateVar, change: Change) {
        if self.is_idle() {
            let same = match change {
                Change::Set(value) => self.equals(fact, value),
                Change::Fill { by: 0.., most } => self.is(fact, Test::AtLeast(most)),
                Change::Fill { .. } => self.is(fact, Test::Below(1)),
                Change::Add(_) | Change::Wrap { .. } => When::NEVER,
            };
            if self.holds(same) {
                return;
            }
            self.mark_progress();
        }
        self.write(fact, change);
        let cell = self.cell(fact);
        self.wake_readers(cell);
    }

    pub fn set(&mut self, fact: StateVar, value: Value) {
        self.change(fact, Change::Set(value));
    }

    pub fn reset(&mut self, fact: StateVar) {
        self.set(fact, fact.initial(self.story));
    }

    pub fn cell(&mut self, fact: StateVar) -> Cell {
        self.all.graph.cell(fact, || fact.initial(self.story))
    }

    pub fn is(&mut self, fact: StateVar, test: Test) -> When {
        let cell = self.cell(fact);
        self.all.graph.is(cell, test)
    }

    pub fn equals(&mut self, fact: StateVar, value: Value) -> When {
        self.is(fact, Test::Equals(value))
    }

    pub fn not(&mut self, when: When) -> When {
        self.all.graph.not(when)
    }

    pub fn and(&mut self, parts: impl Into<Vec<When>>) -> When {
        self.all.graph.all(parts.into())
    }

    pub fn or(&mut self, parts: impl Into<Vec<When>>) -> When {
        self.all.graph.any(parts.into())
    }

    /// That for some case, its condition and what `then` makes of it both hold.
    pub fn some<T>(
        &mut self,
        cases: impl IntoIterator<Item = (When, T)>,
        mut then: impl FnMut(&mut Self, T) -> When,
    ) -> When {
        let both = |(when, case)| {
            let then = then(self, case);
            self.and([when, then])
        };
        let parts = cases.into_iter().map(both).collect::<Vec<_>>();
        self.or(parts)
    }
}
