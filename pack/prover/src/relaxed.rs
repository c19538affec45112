//! A quick guess at the way to a goal, made by pretending that whatever becomes true stays true.
//!
//! What cannot be reached even so cannot be reached at all.

use std::collections::VecDeque;

use super::graph::Fork;
use super::machine::{Guard, GuardId, Machine, Step, StepId};
use super::position::{Move, Position};

/// Something that comes about: a variable's value, a guard holding, a step being got to, or a link between them.
#[derive(Clone, Default)]
struct Point {
    /// None: it comes about with the first point that feeds it.
    needs: Option<[u32; 2]>,
    feeds: Vec<u32>,
    takes_time: bool,
    /// What the player does to get from its first need to it.
    by: Option<Move>,
}

pub(crate) struct Relaxed {
    points: Vec<Point>,
    first_value: Vec<u32>,
    first_step: u32,
    /// From the last spread: when each point came about, and what brought it.
    time: Vec<u32>,
    cause: Vec<u32>,
}

const NEVER: u32 = u32::MAX;

impl Relaxed {
    pub fn new(machine: &Machine) -> Self {
        let mut count = machine.guards.len() as u32;
        let mut reserve = |size| {
            count += size;
            count - size
        };
        let first_value = machine.sizes().into_iter().map(&mut reserve).collect::<Vec<_>>();
        let first_step = reserve(machine.steps.len() as u32);
        let points = vec![Point::default(); count as usize];
        let mut relaxed = Self { points, first_value, first_step, time: Vec::new(), cause: Vec::new() };
        for (point, guard) in (0..).zip(&machine.guards) {
            match guard {
                Guard::Among(variable, passes) => {
                    for (value, _) in (0..).zip(passes).filter(|(_, passes)| **passes) {
                        relaxed.feed(relaxed.value(*variable, value), point);
                    }
                }
                Guard::Any(parts) => {
                    for part in parts.iter() {
                        relaxed.feed(part.0, point);
                    }
                }
                Guard::All(parts) => {
                    if let Some(all) = parts.iter().map(|part| part.0).reduce(|a, b| relaxed.link([a, b], None, false))
                    {
                        relaxed.feed(all, point);
                    }
                }
            }
        }
        for (index, step) in machine.steps.iter().enumerate() {
            relaxed.add_step(StepId::new(index), step);
        }
        let mut place = None;
        for (index, event) in machine.events.iter().enumerate() {
            let needs = [machine.active[event.hero.index()].0, machine.at[event.hero.index()][event.room.index()].0.0];
            let there = match place {
                Some((same, there)) if same == needs => there,
                _ => relaxed.link(needs, None, false),
            };
            place = Some((needs, there));
            let link = relaxed.link([there, there], Some(Move::Event(index)), true);
            relaxed.feed(link, relaxed.step(event.next));
        }
        relaxed
    }

    fn add_step(&mut self, id: StepId, step: &Step) {
        let point = self.step(id);
        match step {
            Step::Stop => {}
            Step::Note(_, next) => self.feed(point, self.step(*next)),
            Step::Write(variable, table, next) => {
                self.feed(point, self.step(*next));
                if table.iter().all(|&new| new == table[0]) {
                    return self.feed(point, self.value(*variable, table[0]));
                }
                for (old, &new) in (0..).zip(table.iter()).filter(|&(old, &new)| old != new) {
                    let link = self.link([point, self.value(*variable, old)], None, true);
                    self.feed(link, self.value(*variable, new));
                }
            }
            Step::Fork(fork, ways) => {
                for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.next != StepId::REST) {
                    let by = (*fork != Fork::Test).then_some(Move::Way(id, index));
                    let link = self.link([point, way.guard.0], by, by.is_some());
                    self.feed(link, self.step(way.next));
                }
            }
        }
    }

    pub fn value(&self, variable: usize, value: u32) -> u32 {
        self.first_value[variable] + value
    }

    pub fn step(&self, step: StepId) -> u32 {
        self.first_step + step.0
    }

    fn feed(&mut self, from: u32, to: u32) {
        self.points[from as usize].feeds.push(to);
    }

    fn link(&mut self, needs: [u32; 2], by: Option<Move>, takes_time: bool) -> u32 {
        let link = self.points.len() as u32;
        self.points.push(Point { needs: Some(needs), feeds: Vec::new(), takes_time, by });
        self.feed(needs[0], link);
        if needs[0] != needs[1] {
            self.feed(needs[1], link);
        }
        link
    }

    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// Finds what can come about from a position, as far as the last of `goals`; with none, everything.
    pub fn spread(&mut self, from: &Position, goals: &[u32]) {
        self.time.clear();
        self.time.resize(self.points.len(), NEVER);
        self.cause.resize(self.points.len(), 0);
        let given = from.state.iter().enumerate().map(|(variable, &value)| self.value(variable, value));
        let mut now =
            given.chain([GuardId::ALWAYS.0, self.step(from.step)]).map(|point| (point, point)).collect::<VecDeque<_>>();
        let (mut later, mut time, mut missing) = (VecDeque::new(), 0, goals);
        while !now.is_empty() {
            while let Some((point, cause)) = now.pop_front() {
                if self.time[point as usize] != NEVER {
                    continue;
                }
                (self.time[point as usize], self.cause[point as usize]) = (time, cause);
                for &fed in &self.points[point as usize].feeds {
                    let Point { needs, takes_time, .. } = self.points[fed as usize];
                    if needs.is_none_or(|needs| needs.iter().all(|&need| self.time[need as usize] != NEVER)) {
                        (if takes_time { &mut later } else { &mut now }).push_back((fed, point));
                    }
                }
            }
            missing = &missing[missing.iter().take_while(|&&goal| self.time(goal).is_some()).count()..];
            if missing.is_empty() && !goals.is_empty() {
                return;
            }
            std::mem::swap(&mut now, &mut later);
            time += 1;
        }
    }

    /// How many moves it took the last spread to bring the point about.
    pub fn time(&self, point: u32) -> Option<u32> {
        Some(self.time[point as usize]).filter(|&time| time != NEVER)
    }

    /// The moves that the last spread used for those of `goals` that it reached, each after what it needs.
    pub fn plan(&self, goals: &[u32]) -> Vec<Move> {
        let (mut plan, mut seen) = (Vec::new(), vec![false; self.points.len()]);
        let mut open =
            goals.iter().filter(|&&goal| self.time(goal).is_some()).map(|&goal| (goal, false)).collect::<Vec<_>>();
        open.sort_by_key(|goal| std::cmp::Reverse(self.time(goal.0)));
        while let Some((point, is_done)) = open.pop() {
            let Point { needs, by, takes_time, .. } = self.points[point as usize];
            if is_done {
                // Each step of a count takes the move that counts once more.
                plan.extend(by.or_else(|| needs.filter(|_| takes_time).and_then(|needs| self.move_to(needs[0]))));
            } else if !std::mem::replace(&mut seen[point as usize], true) {
                open.push((point, true));
                match needs {
                    Some(needs) => open.extend(needs.map(|need| (need, false))),
                    None => open.push((self.cause[point as usize], false)),
                }
            }
        }
        plan
    }

    fn move_to(&self, mut point: u32) -> Option<Move> {
        loop {
            let Point { needs, by, .. } = self.points[point as usize];
            let earlier = needs.map_or(self.cause[point as usize], |needs| needs[0]);
            if by.is_some() || earlier == point {
                return by;
            }
            point = earlier;
        }
    }
}
