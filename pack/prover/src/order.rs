//! Chooses the order of the variables, on which the size of every diagram depends.
//!
//! A diagram is as wide at a level as there are things to remember across it. So variables that the same event touches
//! are put near each other: rooms are laid out along their passages, and each puzzle sits by its rooms.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, Spent};
use super::facts::StateVar;
use super::graph::{Fork, Graph, Interned};
use super::levels::zones;
use super::machine::{Guard, GuardId, Machine, Step, StepId};

/// How many variables of one conversation are kept together. Each may have a partner elsewhere, such as the flag that
/// its topic sets, and every such pair that is parted doubles a diagram's width.
const SMALL_TALK: usize = 8;

/// Groups of variables that one event touches, and how much it counts that they be close.
struct Tie {
    groups: Vec<usize>,
    weight: f64,
}

/// The variables from top to bottom.
pub(crate) fn choose(machine: &Machine, graph: &Graph, budget: &Budget) -> Spent<Vec<usize>> {
    // Every hero's presence in one room stays together, as does their hold on one item. Rooms come first.
    let mut keys = (0..graph.rooms).map(|room| graph.cells[1 + room].group()).collect::<Interned<StateVar>>();
    let facts = || machine.variables.iter().map(|variable| graph.cells[variable.cell.index()]);
    let zone_of = zones(machine);
    let groups = facts().map(|fact| keys.insert_full(fact.group()).0);
    let mut group_of = groups.map(|group| zone_of.get(group).copied().unwrap_or(group)).collect::<Vec<_>>();
    join_small_talk(machine, &mut group_of, graph.rooms);
    let mut ties = ties(machine, &group_of, &zone_of);

    // What nearly everything touches goes to the bottom, where it keeps no event from being applied early.
    let mut uses = vec![0; keys.len()];
    for &group in ties.iter().flat_map(|tie| &tie.groups) {
        uses[group] += 1;
    }
    let is_hub = |group: usize| group >= graph.rooms && uses[group] > 16.max(ties.len() / 3);
    let hubs = (0..keys.len()).map(|group| keys[group] == StateVar::Active || is_hub(group)).collect::<Vec<_>>();
    let has_zones = zone_of.iter().enumerate().any(|(room, &zone)| room != zone);
    let mut merged = BTreeMap::<Vec<usize>, f64>::new();
    for mut tie in ties.drain(..) {
        tie.groups.retain(|&group| !hubs[group]);
        // However much happens in a zone, there is one thing to remember of it.
        if let [zone, other, ..] = tie.groups[..]
            && zone < graph.rooms
            && other >= graph.rooms
            && has_zones
        {
            tie.weight /= uses[zone] as f64;
        }
        if tie.groups.len() > 1 && tie.weight > 0.002 {
            *merged.entry(tie.groups).or_default() += tie.weight;
        }
    }
    let ties = merged.into_iter().map(|(groups, weight)| Tie { groups, weight }).collect();

    let layout = Layout::new(ties, keys.len());
    let first_room = machine.events.first().map_or(0, |event| zone_of[event.room.index()]);
    let mut best = (f64::INFINITY, Vec::new());
    // Where zones stand for the rooms, going from room to room says too little by itself.
    let starts = [(first_room, 30), (layout.farthest(first_room), 8), (first_room, 0)];
    for (start, rounds) in starts.into_iter().take(if has_zones { 2 } else { 3 }) {
        let mut order = layout.walk(start, graph.rooms);
        for _ in 0..rounds {
            layout.pull(&mut order);
        }
        layout.polish(&mut order, budget)?;
        let cost = layout.cost(&order);
        if cost < best.0 {
            best = (cost, order);
        }
    }
    let mut place = places(&best.1);
    // Saturation works upwards, and does best when it starts where the game does.
    if place[first_room] * 2 < place.len() {
        for place in place.iter_mut() {
            *place = keys.len() - *place;
        }
    }
    let mut order = (0..group_of.len()).collect::<Vec<_>>();
    order.sort_by_key(|&variable| {
        (hubs[group_of[variable]], keys[group_of[variable]] == StateVar::Active, place[group_of[variable]])
    });
    Ok(order)
}

fn places(order: &[usize]) -> Vec<usize> {
    let mut place = vec![0; order.len()];
    for (at, &group) in order.iter().enumerate() {
        place[group] = at;
    }
    place
}

/// Makes one group of the variables that a single conversation keeps to itself. It is one move, so its relation would
/// have to carry each of them across whatever lay between.
fn join_small_talk(machine: &Machine, group_of: &mut [usize], rooms: usize) {
    let roots: Interned<_> = machine.events.iter().map(|event| event.next).collect();
    if !machine.steps.iter().any(|step| matches!(step, Step::Fork(Fork::Menu(_), _))) {
        return;
    }
    let mut users = FxHashMap::<usize, Vec<Rc<BTreeSet<usize>>>>::default();
    for root in roots {
        let parts = parts(machine, root, group_of);
        let has_menu = parts.len() > 1;
        let touched = parts.into_iter().flat_map(|(read, written)| [read, written].concat()).filter(|&it| it >= rooms);
        let touched = Rc::new(touched.collect::<BTreeSet<_>>());
        let user = if has_menu { Rc::clone(&touched) } else { Rc::default() };
        for &group in touched.iter() {
            let known = users.entry(group).or_default();
            known.extend((known.len() < 2 && !known.contains(&user)).then(|| Rc::clone(&user)));
        }
    }
    let mut talks = FxHashMap::<_, Vec<usize>>::default();
    for (variable, group) in group_of.iter().enumerate() {
        if let Some([only]) = users.get(group).map(Vec::as_slice).filter(|users| !users[0].is_empty()) {
            talks.entry(only).or_default().push(variable);
        }
    }
    for variables in talks.into_values().filter(|variables| variables.len() <= SMALL_TALK) {
        let first = group_of[variables[0]];
        for variable in variables {
            group_of[variable] = first;
        }
    }
}

/// One tie for each event and each answer of a menu.
fn ties(machine: &Machine, group_of: &[usize], zone_of: &[usize]) -> Vec<Tie> {
    let rooms = zone_of.len();
    let mut touched = FxHashMap::<StepId, Vec<(Vec<usize>, Vec<usize>)>>::default();
    // What can be done alike in many rooms says little about any of them.
    let mut rooms_of = BTreeMap::<(Vec<usize>, Vec<usize>), FxHashSet<usize>>::new();
    for event in &machine.events {
        let room = zone_of[event.room.index()];
        for (read, written) in touched.entry(event.next).or_insert_with(|| parts(machine, event.next, group_of)).iter()
        {
            let elsewhere =
                |groups: &[usize]| groups.iter().copied().filter(|&group| group != room).collect::<Vec<_>>();
            rooms_of.entry((elsewhere(read), elsewhere(written))).or_default().insert(room);
        }
    }
    let mut ties = Vec::new();
    for ((read, written), places) in rooms_of {
        let groups = read.iter().chain(&written).copied().collect::<BTreeSet<_>>();
        let is_passage = written.iter().any(|&group| group < rooms) && places.len() <= 8;
        let weight = 1.0 / (groups.len() as f64).sqrt().max(1.0);
        let share = if is_passage { 1.0 } else { (places.len() as f64).powi(-2) };
        ties.push(Tie { groups: groups.iter().copied().collect(), weight: if is_passage { 0.0 } else { weight } });
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        for room in places.into_iter().filter(|_| share > 0.002) {
            let mut groups = groups.clone();
            groups.insert(room);
            ties.push(Tie { groups: groups.into_iter().collect(), weight: weight * share });
        }
    }
    ties
}

/// The groups read and written up to the first menu, and then by each answer up to the next.
fn parts(machine: &Machine, root: StepId, group_of: &[usize]) -> Vec<(Vec<usize>, Vec<usize>)> {
    fn reads(machine: &Machine, guard: GuardId, visit: &mut impl FnMut(usize)) {
        match &machine.guards[guard.index()] {
            Guard::Among(variable, _) => visit(*variable),
            Guard::All(parts) | Guard::Any(parts) => {
                for &part in parts.iter() {
                    reads(machine, part, visit);
                }
            }
        }
    }
    let (mut parts, mut starts, mut menus) = (Vec::new(), vec![(GuardId::ALWAYS, root)], FxHashSet::default());
    while let Some((guard, start)) = starts.pop() {
        let (mut read, mut written, mut seen, mut open) = (Vec::new(), Vec::new(), FxHashSet::default(), vec![start]);
        reads(machine, guard, &mut |variable| read.push(group_of[variable]));
        while let Some(step) = open.pop() {
            match &machine.steps[step.index()] {
                Step::Fork(Fork::Menu(_), ways) => {
                    if menus.insert(step) {
                        starts.extend(ways.iter().map(|way| (way.guard, way.next)));
                    }
                    continue;
                }
                Step::Fork(_, ways) => {
                    for way in ways.iter() {
                        reads(machine, way.guard, &mut |variable| read.push(group_of[variable]));
                    }
                }
                Step::Write(variable, ..) => written.push(group_of[*variable]),
                Step::Stop | Step::Note(..) => {}
            }
            open.extend(machine.steps[step.index()].successors().filter(|&next| seen.insert(next)));
        }
        for groups in [&mut read, &mut written] {
            groups.sort_unstable();
            groups.dedup();
        }
        parts.push((read, written));
    }
    parts
}

struct Layout {
    ties: Vec<Tie>,
    ties_of: Vec<Vec<usize>>,
}

impl Layout {
    fn new(ties: Vec<Tie>, groups: usize) -> Self {
        let mut ties_of = vec![Vec::new(); groups];
        for (index, tie) in ties.iter().enumerate() {
            for &group in &tie.groups {
                ties_of[group].push(index);
            }
        }
        Self { ties, ties_of }
    }

    /// The groups that strong ties join to this one.
    fn neighbours(&self, group: usize) -> impl Iterator<Item = usize> {
        let ties = self.ties_of[group].iter().map(|&tie| &self.ties[tie]);
        ties.filter(|tie| tie.weight > 0.2).flat_map(|tie| tie.groups.iter().copied())
    }

    fn farthest(&self, from: usize) -> usize {
        let mut found = Interned::from_iter([from]);
        let mut next = 0;
        while let Some(&group) = found.get_index(next) {
            found.extend(self.neighbours(group));
            next += 1;
        }
        found[next - 1]
    }

    /// Depth first from room to room, with all else placed after the first group that is tied to it.
    fn walk(&self, start: usize, rooms: usize) -> Vec<usize> {
        let mut order = Interned::default();
        let mut open = (0..self.ties_of.len()).rev().chain([start]).collect::<Vec<_>>();
        while let Some(group) = open.pop() {
            if !order.insert(group) {
                continue;
            }
            let is_local = |&other: &usize| other >= rooms && group < rooms;
            order.extend(self.neighbours(group).filter(is_local));
            open.extend(self.neighbours(group).filter(|&other| other < rooms));
        }
        order.into_iter().collect()
    }

    /// Moves each group to the middle of its ties.
    fn pull(&self, order: &mut [usize]) {
        let place = places(order);
        let middle =
            |tie: &Tie| tie.groups.iter().map(|&group| place[group] as f64).sum::<f64>() / tie.groups.len() as f64;
        let middles = self.ties.iter().map(middle).collect::<Vec<_>>();
        let wish = |(group, ties): (usize, &Vec<usize>)| {
            let sum = ties.iter().map(|&tie| middles[tie] * self.ties[tie].weight).sum::<f64>();
            (sum + place[group] as f64 * 1e-6) / (ties.iter().map(|&tie| self.ties[tie].weight).sum::<f64>() + 1e-6)
        };
        let wishes = self.ties_of.iter().enumerate().map(wish).collect::<Vec<_>>();
        order.sort_by(|&a, &b| wishes[a].total_cmp(&wishes[b]));
    }

    /// How many ties cross each gap between two groups.
    fn widths(&self, place: &[usize]) -> Vec<f64> {
        let mut widths = vec![0.0; place.len() + 1];
        for tie in &self.ties {
            let places = || tie.groups.iter().map(|&group| place[group]);
            widths[places().min().unwrap_or(0) + 1] += tie.weight;
            widths[places().max().unwrap_or(0) + 1] -= tie.weight;
        }
        for gap in 1..widths.len() {
            widths[gap] += widths[gap - 1];
        }
        widths
    }

    fn cost(&self, order: &[usize]) -> f64 {
        self.widths(&places(order)).iter().map(|width| width * width).sum()
    }

    /// Moves one group at a time to where the ties are shortest in all.
    fn polish(&self, order: &mut [usize], budget: &Budget) -> Spent<()> {
        let place = places(order);
        let mut row = Row { widths: self.widths(&place), place, order };
        for _ in 0..8 {
            let mut moved = false;
            for group in 0..row.place.len() {
                if group % 512 == 0 {
                    budget.check(0)?;
                }
                moved |= self.settle(group, &mut row);
            }
            if !moved {
                break;
            }
        }
        Ok(())
    }

    /// Looks among the gaps between the groups that it is tied to. Places and gaps are counted with the group left out.
    fn settle(&self, group: usize, row: &mut Row) -> bool {
        let from = row.place[group];
        let span = |&tie: &usize| {
            let others = self.ties[tie].groups.iter().filter(|&&other| other != group).map(|&other| row.place[other]);
            let others = others.map(|at| at - usize::from(at > from));
            let (first, last) = others.fold((usize::MAX, 0), |(first, last), at| (first.min(at), last.max(at)));
            (first, last, self.ties[tie].weight)
        };
        let spans: Vec<_> = self.ties_of[group].iter().map(span).collect();
        let low = spans.iter().map(|span| span.0).fold(from, usize::min);
        let high = spans.iter().map(|span| span.1 + 1).fold(from, usize::max);
        // By gap: the weight of its own ties that have a group before the gap, and of those that have one after it.
        let (mut before, mut after) = (vec![0.0; high - low + 1], vec![0.0; high - low + 1]);
        for (first, last, weight) in spans {
            before[first + 1 - low] += weight;
            after[0] += weight;
            after[last + 1 - low] -= weight;
        }
        for gap in 1..before.len() {
            before[gap] += before[gap - 1];
            after[gap] += after[gap - 1];
        }
        // Put in a gap, the group lengthens every other tie across it by one, and its own by how far it lies outside them.
        let (mut own, mut across, mut costs) = (0.0, Vec::new(), Vec::new());
        for gap in low..=high {
            let at = gap - low;
            across.push(if gap <= from { row.widths[gap] - before[at] } else { row.widths[gap + 1] - after[at] });
            costs.push(across[at] + own);
            own += before.get(at + 1).unwrap_or(&0.0) - after[at];
        }
        let to = low + (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(from - low);
        if costs[to - low] >= costs[from - low] - 1e-6 {
            return false;
        }
        let moved = from.min(to)..=from.max(to);
        if to > from {
            row.order[moved.clone()].rotate_left(1)
        } else {
            row.order[moved.clone()].rotate_right(1)
        }
        for gap in moved {
            row.place[row.order[gap]] = gap;
            if gap <= to {
                row.widths[gap] = across[gap - low] + before[gap - low];
            }
            if gap >= to {
                row.widths[gap + 1] = across[gap - low] + after[gap - low];
            }
        }
        true
    }
}

/// An order that is being polished.
struct Row<'a> {
    order: &'a mut [usize],
    /// By group.
    place: Vec<usize>,
    /// As [`Layout::widths`] gives them.
    widths: Vec<f64>,
}
