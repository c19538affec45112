//! The shortest walk between two grid points: A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A cone is bounded by directions between grid points, never by computed crossings, so what it sees is decided exactly;
//! rounding only touches the lengths that order the queue. The shadow behind a corner is opened once, as a whole, and
//! dead ends that do not hold the goal are never entered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::{Cells, Edge, NONE, Spot};
use super::links::Links;
use super::vector::Vector;

/// Bounds the cells that one search crosses. The largest floors that can be packed stay far below it.
const MOST_STEPS: u32 = 200_000_000;

/// Memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct Search {
    /// Tells this search's marks from older ones.
    round: u32,
    marks: Vec<Mark>,
    /// For each point, the shortest way to it so far, as an index into `roots`. Older searches' entries are told by
    /// their not being that point's.
    best: Vec<u32>,
    roots: Vec<Root>,
    leads: Vec<Lead>,
    /// The least length of a walk through each lead, as bits (which order as the numbers do), and the newest lead first.
    queue: BinaryHeap<(Reverse<u64>, u32)>,
    fresh: Vec<Cone>,
    around: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    holds_goal: u32,
    leads_to_goal: u32,
    visited: u32,
}

/// The start, or a corner that a walk turns at.
#[derive(Clone, Copy)]
struct Root {
    at: Vector,
    walked: f64,
    parent: u32,
    point: u32,
    /// The edge that begins at this corner, in the cell where its shadow begins.
    edge: u32,
    /// A shorter way to the same corner has been found.
    beaten: bool,
}

/// What a root sees through an edge.
#[derive(Clone, Copy)]
struct Cone {
    right: Vector,
    left: Vector,
    root: u32,
    /// As an edge of the cell that it enters: it runs from left to right.
    edge: u32,
}

#[derive(Clone, Copy)]
enum Lead {
    Look(Cone),
    TurnRight(u32),
    TurnLeft(u32),
}

struct Walk<'a> {
    cells: &'a Cells,
    links: &'a Links,
    memory: &'a mut Search,
    goal: Vector,
    /// The length and last root of the shortest walk so far.
    shortest: (f64, u32),
    steps: u32,
}

impl Search {
    /// The corners between `start` and `goal`, which are grid points on one island.
    pub fn corners(&mut self, cells: &Cells, links: &Links, start: Spot, goal: Spot) -> Option<Vec<Vector>> {
        self.round = self.round.wrapping_add(1);
        if self.round <= 1 {
            self.round = 1;
            self.marks = vec![Mark::default(); cells.count() as usize];
            self.best = vec![NONE; cells.mesh.points.len()];
        }
        self.roots.clear();
        self.leads.clear();
        self.queue.clear();
        self.fresh.clear();
        let mut walk = Walk { cells, links, memory: self, goal: goal.at, shortest: (f64::INFINITY, NONE), steps: 0 };
        walk.mark_goal(goal);
        walk.set_out(start);
        let mut root = *walk.finish()?;
        let mut corners = Vec::new();
        while root.parent != NONE {
            corners.push(root.at);
            root = self.roots[root.parent as usize];
        }
        corners.reverse();
        Some(corners)
    }
}

impl Walk<'_> {
    /// The cells that hold `spot`: several if it is on an edge. `mark` picks the mark that tells which were seen.
    fn cells_around(&mut self, spot: Spot, mark: fn(&mut Mark) -> &mut u32) -> Vec<u32> {
        let Search { round, marks, around, .. } = &mut *self.memory;
        let mut around = std::mem::take(around);
        around.clear();
        around.push(spot.cell);
        *mark(&mut marks[spot.cell as usize]) = *round;
        let mut done = 0;
        while let Some(&cell) = around.get(done) {
            done += 1;
            for edge in self.cells.span(cell) {
                let twin = self.links.door(edge).twin;
                if twin != NONE && self.cells.side(self.cells.edge(edge), spot.at) == 0.0 {
                    let beyond = self.cells.edge(twin).cell;
                    if std::mem::replace(mark(&mut marks[beyond as usize]), *round) != *round {
                        around.push(beyond);
                    }
                }
            }
        }
        around
    }

    fn mark_goal(&mut self, goal: Spot) {
        let around = self.cells_around(goal, |mark| &mut mark.holds_goal);
        let Search { round, marks, .. } = &mut *self.memory;
        for &cell in &around {
            for cell in std::iter::successors(Some(cell), |&cell| self.links.way_out(cell)) {
                if std::mem::replace(&mut marks[cell as usize].leads_to_goal, *round) == *round {
                    break;
                }
            }
        }
        self.memory.around = around;
    }

    fn set_out(&mut self, start: Spot) {
        let root = Root { at: start.at, walked: 0.0, parent: NONE, point: NONE, edge: NONE, beaten: false };
        self.memory.roots.push(root);
        let around = self.cells_around(start, |mark| &mut mark.visited);
        for &cell in &around {
            self.look_around(0, cell, |cone| cone);
        }
        self.memory.around = around;
    }

    /// Follows the most promising lead until none can beat the shortest walk, whose last root it gives.
    fn finish(&mut self) -> Option<&Root> {
        loop {
            while let Some(cone) = self.memory.fresh.pop() {
                self.enqueue(self.least_length(&cone), Lead::Look(cone));
            }
            let Some((Reverse(least), lead)) = self.memory.queue.pop() else { break };
            if f64::from_bits(least) >= self.shortest.0 || self.steps > MOST_STEPS {
                break;
            }
            match self.memory.leads[lead as usize] {
                Lead::Look(Cone { root, .. }) | Lead::TurnRight(root) | Lead::TurnLeft(root)
                    if self.memory.roots[root as usize].beaten => {}
                Lead::Look(cone) => self.look(cone),
                Lead::TurnRight(root) => self.turn(root, true),
                Lead::TurnLeft(root) => self.turn(root, false),
            }
            // A lone cone is followed at once: that costs less than the queue.
            while self.memory.fresh.len() == 1 && self.steps <= MOST_STEPS {
                let cone = self.memory.fresh.swap_remove(0);
                self.look(cone);
            }
        }
        self.memory.roots.get(self.shortest.1 as usize)
    }

    fn enqueue(&mut self, least: f64, lead: Lead) {
        if least < self.shortest.0 {
            self.memory.queue.push((Reverse(least.to_bits()), self.memory.leads.len() as u32));
            self.memory.leads.push(lead);
        }
    }

    /// No walk to the goal through `cone` is shorter than this.
    fn least_length(&self, cone: &Cone) -> f64 {
        let (root, edge) = (&self.memory.roots[cone.root as usize], self.cells.edge(cone.edge));
        let (end, along) = (edge.from - root.at, self.cells.edge(edge.next).from - edge.from);
        let mut goal = self.goal - root.at;
        let beyond = along.cross(goal - end);
        if beyond < 0.0 {
            // A goal on this side of the edge is as far, by way of the edge, as its mirror image.
            goal = goal + Vector { x: along.y, y: -along.x } * (2.0 * beyond / along.dot(along));
        }
        let limit = match (cone.right.cross(goal) < 0.0, goal.cross(cone.left) < 0.0) {
            (false, false) => return root.walked + goal.length(),
            (true, _) => cone.right,
            (false, true) => cone.left,
        };
        let crossing = limit * (along.cross(end) / along.cross(limit));
        root.walked + crossing.length() + crossing.distance(goal)
    }

    /// The other side of `edge`, unless there is no sense in crossing it.
    #[inline(always)]
    fn through(&self, edge: u32) -> Option<u32> {
        let door = self.links.door(edge);
        let leads_on = |cell: u32| self.memory.marks[cell as usize].leads_to_goal == self.memory.round;
        (door.twin != NONE && (door.dead_end == NONE || leads_on(door.dead_end))).then_some(door.twin)
    }

    #[inline(always)]
    fn holds_goal(&self, cell: u32) -> bool {
        self.memory.marks[cell as usize].holds_goal == self.memory.round
    }

    fn arrive(&mut self, root: u32) {
        let Root { at, walked, .. } = self.memory.roots[root as usize];
        let length = walked + at.distance(self.goal);
        if length < self.shortest.0 {
            self.shortest = (length, root);
        }
    }

    /// Carries a cone across one cell.
    fn look(&mut self, cone: Cone) {
        self.steps += 1;
        let (cells, eye) = (self.cells, self.memory.roots[cone.root as usize].at);
        let entrance = cells.edge(cone.edge);
        if self.holds_goal(entrance.cell) {
            let goal = self.goal - eye;
            if cone.right.cross(goal) >= 0.0 && goal.cross(cone.left) >= 0.0 {
                return self.arrive(cone.root);
            }
        }
        let first = cells.edge(entrance.next);
        if cone.right == first.from - eye && cone.right.cross(cells.edge(first.next).from - eye) <= 0.0 {
            self.reach_corner(cone.root, entrance.next, Lead::TurnRight);
        }
        if cone.left == entrance.from - eye && (cells.edge(entrance.previous).from - eye).cross(cone.left) <= 0.0 {
            self.reach_corner(cone.root, cone.edge, Lead::TurnLeft);
        }
        // Every direction here lies in one half-plane, so cross products put them in order.
        let (mut index, mut edge, mut right) = (entrance.next, first, cone.right);
        while index != cone.edge {
            let next = cells.edge(edge.next);
            let end = next.from - eye;
            let ahead = right.cross(end);
            if ahead > 0.0 {
                let room = end.cross(cone.left);
                if let Some(twin) = self.through(index) {
                    let left = if room >= 0.0 { end } else { cone.left };
                    self.memory.fresh.push(Cone { right, left, root: cone.root, edge: twin });
                }
                if room <= 0.0 {
                    break;
                }
            }
            if ahead >= 0.0 {
                right = end;
            }
            (index, edge) = (edge.next, next);
        }
    }

    /// Notes a way from `parent` to the point where `edge` begins, if that is a corner and no way to it is as short.
    fn reach_corner(&mut self, parent: u32, edge: u32, lead: fn(u32) -> Lead) {
        let &Edge { from: at, point, .. } = self.cells.edge(edge);
        if !self.links.touches_wall(point) {
            return;
        }
        let Search { roots, best, .. } = &mut *self.memory;
        let walked = roots[parent as usize].walked + roots[parent as usize].at.distance(at);
        if let Some(rival) = roots.get_mut(best[point as usize] as usize).filter(|rival| rival.point == point) {
            if rival.walked <= walked {
                return;
            }
            rival.beaten = true;
        }
        let root = roots.len() as u32;
        best[point as usize] = root;
        roots.push(Root { at, walked, parent, point, edge, beaten: false });
        self.enqueue(walked + at.distance(self.goal), lead(root));
    }

    /// Looks from a corner into all that it hid from the root before it.
    fn turn(&mut self, root: u32, to_the_right: bool) {
        let Root { at, parent, mut edge, .. } = self.memory.roots[root as usize];
        let ahead = at - self.memory.roots[parent as usize].at;
        self.look_around(root, self.cells.edge(edge).cell, |cone| match to_the_right {
            true if cone.left.cross(ahead) < 0.0 => Cone { left: ahead, ..cone },
            false if ahead.cross(cone.right) < 0.0 => Cone { right: ahead, ..cone },
            _ => cone,
        });
        while self.steps <= MOST_STEPS {
            let door = if to_the_right { edge } else { self.cells.edge(edge).previous };
            let Some(twin) = self.through(door) else { break };
            edge = if to_the_right { self.cells.edge(twin).next } else { twin };
            self.look_around(root, self.cells.edge(edge).cell, |cone| cone);
        }
    }

    /// Looks out of a cell that holds `root`, through each of its doors.
    fn look_around(&mut self, root: u32, cell: u32, narrow: impl Fn(Cone) -> Cone) {
        self.steps += 1;
        if self.holds_goal(cell) {
            return self.arrive(root);
        }
        let eye = self.memory.roots[root as usize].at;
        for index in self.cells.span(cell) {
            let Some(twin) = self.through(index) else { continue };
            let (right, left) = (self.cells.edge(index).from - eye, self.cells.edge(twin).from - eye);
            if right.cross(left) > 0.0 {
                let cone = narrow(Cone { right, left, root, edge: twin });
                if cone.right.cross(cone.left) > 0.0 {
                    self.memory.fresh.push(cone);
                }
            }
        }
    }
}
