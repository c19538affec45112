//! Rooms on a grid, neighbours close together and on the side where their exit is.
//!
//! Each connected group is laid out by stress majorization, folded if it is long, snapped to cells and then improved by
//! moves and swaps. The groups are packed in rows.

use std::collections::HashMap;

use indexmap::IndexMap;

type Cell = [i32; 2];

/// Past this many rooms in a group, all-pairs distances cost too much, and the group is laid out in the order of a walk.
const MOST_FOR_STRESS: usize = 1200;

#[derive(Clone, Copy)]
pub(in crate::map) struct Link {
    pub ends: [usize; 2],
    /// The direction from the first end to the second, as far as the game says: each of -1, 0 and 1.
    pub heading: [i32; 2],
}

/// The column and row of each of `count` nodes.
pub(in crate::map) fn on_grid(count: usize, links: &[Link]) -> Vec<Cell> {
    let mut neighbours = vec![IndexMap::<usize, Cell>::new(); count];
    for &Link { ends: [a, b], heading } in links {
        for (from, to, sign) in [(a, b, 1), (b, a, -1)] {
            let known = neighbours[from].entry(to).or_default();
            *known = [0, 1].map(|axis| (known[axis] + sign * heading[axis]).signum());
        }
    }
    let columns = ((count as f64).sqrt() * 0.9).ceil().max(6.0) as i32;
    let (mut cells, mut done) = (vec![[0; 2]; count], vec![false; count]);
    let (mut corner, mut bottom) = ([0, 0], 0);
    let mut groups = Vec::new();
    for first in 0..count {
        if !done[first] {
            let members = steps_from(first, |node| neighbours[node].keys().copied());
            for &node in members.keys() {
                done[node] = true;
            }
            groups.push(members);
        }
    }
    groups.sort_by_key(|members| members.len() == 1);
    for members in groups {
        let local = |node: &usize| {
            neighbours[*node].iter().filter_map(|(to, &heading)| Some((members.get_index_of(to)?, heading))).collect()
        };
        let placed = Group { neighbours: members.keys().map(local).collect() }.place(columns);
        let [least, most] = bounds(&placed);
        if corner[0] > 0 && corner[0] + most[0] - least[0] >= columns {
            corner = [0, bottom];
        }
        for (&node, cell) in members.keys().zip(placed) {
            cells[node] = [0, 1].map(|axis| cell[axis] - least[axis] + corner[axis]);
        }
        bottom = bottom.max(corner[1] + most[1] - least[1] + 1);
        corner[0] += most[0] - least[0] + 1;
    }
    cells
}

/// How many links away each node is that `first` leads to, nearest first.
fn steps_from<I: Iterator<Item = usize>>(first: usize, onward: impl Fn(usize) -> I) -> IndexMap<usize, u32> {
    let (mut steps, mut done) = (IndexMap::from([(first, 0)]), 0);
    while let Some((&node, &far)) = steps.get_index(done) {
        for next in onward(node) {
            _ = steps.entry(next).or_insert(far + 1);
        }
        done += 1;
    }
    steps
}

fn bounds(cells: &[Cell]) -> [Cell; 2] {
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    [[0, 1].map(|axis| along(axis).min().unwrap_or(0)), [0, 1].map(|axis| along(axis).max().unwrap_or(0))]
}

/// Connected nodes, numbered outwards from the first.
struct Group {
    neighbours: Vec<Vec<(usize, Cell)>>,
}

impl Group {
    fn place(&self, columns: i32) -> Vec<Cell> {
        if let Some(cells) = self.by_headings().filter(|cells| bounds(cells)[1][0] - bounds(cells)[0][0] < 2 * columns)
        {
            return cells;
        }
        let count = self.neighbours.len();
        let ideal =
            if count > MOST_FOR_STRESS { (0..count).map(|node| [node as f64, 0.0]).collect() } else { self.stressed() };
        let (mut cells, mut taken) = (Vec::new(), HashMap::new());
        for (node, [x, y]) in folded(ideal, columns).into_iter().enumerate() {
            let gap = |cell: &Cell| (f64::from(cell[0]) - x).hypot(f64::from(cell[1]) - y);
            let free =
                |radius| around([x.round() as i32, y.round() as i32], radius).filter(|cell| !taken.contains_key(cell));
            let cell =
                (1..).find_map(|radius| free(radius).min_by(|a, b| gap(a).total_cmp(&gap(b)))).unwrap_or_default();
            taken.insert(cell, node);
            cells.push(cell);
        }
        if count <= MOST_FOR_STRESS {
            self.improve(&mut cells, &mut taken);
        }
        cells
    }

    /// Each room one cell from the last, the way that its exit points; `None` unless all exits agree.
    fn by_headings(&self) -> Option<Vec<Cell>> {
        let mut cells = vec![None; self.neighbours.len()];
        cells[0] = Some([0, 0]);
        for (node, neighbours) in self.neighbours.iter().enumerate() {
            for &(next, heading) in neighbours {
                let cell = cells[node].map(|[x, y]: Cell| [x + heading[0], y + heading[1]])?;
                (*cells[next].get_or_insert(cell) == cell).then_some(())?;
            }
        }
        let distinct: indexmap::IndexSet<Cell> = cells.iter().flatten().copied().collect();
        (distinct.len() == cells.len()).then(|| distinct.into_iter().collect())
    }

    /// Positions whose distances are close to the number of links between them, with their long axis level.
    fn stressed(&self) -> Vec<[f64; 2]> {
        let count = self.neighbours.len();
        let far = |first| {
            let mut row = vec![0.0; count];
            let steps = steps_from(first, |node| self.neighbours[node].iter().map(|&(next, _)| next));
            for (node, far) in steps {
                row[node] = f64::from(far);
            }
            row
        };
        let far: Vec<Vec<f64>> = (0..count).map(far).collect();
        // Begin from two pairs of distant nodes, which leaves few crossings to undo.
        let mut poles = vec![count - 1];
        for _ in 0..3 {
            let nearest = |node: usize| poles.iter().map(|&pole| far[pole][node]).fold(f64::MAX, f64::min);
            poles.extend((0..count).max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))));
        }
        let nudge = |node: usize| (node * 7919 % 101) as f64 / 500.0;
        let guess = |node: usize| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|pole| far[poles[pole]][node]);
            let off_the_axis = (a + b - far[poles[0]][poles[1]]) / 2.0;
            [(b - a) / 2.0 + nudge(node), off_the_axis * (d - c + 0.5).signum() + nudge(node * node)]
        };
        let mut at: Vec<[f64; 2]> = (0..count).map(guess).collect();
        for _ in 0..(4_000_000 / (count * count)).clamp(8, 80) {
            for node in 0..count {
                let (mut sum, mut weights) = ([0.0; 2], 0.0);
                for (other, &wanted) in at.iter().zip(&far[node]).filter(|&(_, &wanted)| wanted > 0.0) {
                    let (x, y, weight) = (at[node][0] - other[0], at[node][1] - other[1], 1.0 / (wanted * wanted));
                    let stretch = wanted / (x * x + y * y).sqrt().max(1e-6);
                    sum = [sum[0] + weight * (other[0] + x * stretch), sum[1] + weight * (other[1] + y * stretch)];
                    weights += weight;
                }
                if weights > 0.0 {
                    at[node] = sum.map(|sum| sum / weights);
                }
            }
        }
        // Turned so that as many links as can be are level or upright, and then to be wider than tall.
        let links =
            self.neighbours.iter().enumerate().flat_map(|(node, all)| all.iter().map(move |&(next, _)| (node, next)));
        let angles = links.map(|(a, b)| 4.0 * (at[b][1] - at[a][1]).atan2(at[b][0] - at[a][0]));
        let (sin, cos) = angles.fold((0.0, 0.0), |(sin, cos), angle| (sin + angle.sin(), cos + angle.cos()));
        let (sin, cos) = (f64::atan2(sin, cos) / 4.0).sin_cos();
        let [x0, y0] = at[0];
        at.into_iter().map(|[x, y]| [(x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin]).collect()
    }

    /// Moves each node, or swaps it with another, while that makes the picture tidier.
    fn improve(&self, cells: &mut [Cell], taken: &mut HashMap<Cell, usize>) {
        for _ in 0..6 {
            let mut improved = false;
            for node in 0..cells.len() {
                let near: Vec<_> = self.near(node, cells);
                for to in around(cells[node], 2) {
                    let (from, other) = (cells[node], taken.get(&to).copied());
                    let mess = |cells: &[Cell]| {
                        [node].into_iter().chain(other).map(|node| self.mess(node, cells, &near)).sum::<i32>()
                    };
                    let put = |cells: &mut [Cell], mine, theirs| {
                        other.inspect(|&other| cells[other] = theirs);
                        cells[node] = mine;
                    };
                    let before = mess(cells);
                    put(cells, to, from);
                    if mess(cells) < before {
                        taken.remove(&from);
                        taken.extend(other.map(|other| (from, other)).into_iter().chain([(to, node)]));
                        improved = true;
                    } else {
                        put(cells, from, to);
                    }
                }
            }
            if !improved {
                break;
            }
        }
    }

    /// The links that have an end close to `node`.
    fn near(&self, node: usize, cells: &[Cell]) -> Vec<[usize; 2]> {
        let is_close = |other: usize| (0..2).all(|axis| (cells[other][axis] - cells[node][axis]).abs() <= 3);
        let links = self.neighbours.iter().enumerate().flat_map(|(a, all)| all.iter().map(move |&(b, _)| [a, b]));
        links.filter(|&[a, b]| a < b && (is_close(a) || is_close(b))).take(80).collect()
    }

    /// How bad the place of `node` is: long links, links that point the wrong way, cross, or run under a box.
    fn mess(&self, node: usize, cells: &[Cell], near: &[[usize; 2]]) -> i32 {
        let side = |a: Cell, b: Cell, c: Cell| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        let covers = |cell: Cell, a: Cell, b: Cell| {
            let is_between =
                cell != a && cell != b && (0..2).all(|axis| (a[axis] - cell[axis]) * (b[axis] - cell[axis]) <= 0);
            is_between && 3 * side(a, b, cell).abs() <= (b[0] - a[0]).abs() + (b[1] - a[1]).abs()
        };
        let here = cells[node];
        let mut mess = 12 * near.iter().filter(|&&[a, b]| covers(here, cells[a], cells[b])).count() as i32;
        for &(next, heading) in &self.neighbours[node] {
            let there = cells[next];
            let offset = [there[0] - here[0], there[1] - here[1]];
            mess += 2 * (offset[0].pow(2) + offset[1].pow(2))
                + (0..2).filter(|&axis| heading[axis] != 0 && heading[axis] * offset[axis] <= 0).count() as i32;
            for [a, b] in near.iter().map(|link| link.map(|end| cells[end])) {
                let crosses = side(here, there, a).signum() * side(here, there, b).signum() < 0
                    && side(a, b, here).signum() * side(a, b, there).signum() < 0;
                mess += 10 * i32::from(crosses)
                    + 6 * i32::from(covers(a, here, there))
                    + 6 * i32::from(covers(b, here, there));
            }
        }
        mess
    }
}

fn around([x, y]: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |down| (-radius..=radius).map(move |across| [x + across, y + down]))
}

/// Folds a long, thin layout into bands that run in alternate directions.
fn folded(mut at: Vec<[f64; 2]>, columns: i32) -> Vec<[f64; 2]> {
    let span = |at: &[[f64; 2]], axis: usize| {
        let (least, most) =
            at.iter().fold((f64::MAX, f64::MIN), |(least, most), at| (least.min(at[axis]), most.max(at[axis])));
        (least, most - least + 1.0)
    };
    if span(&at, 1).1 > span(&at, 0).1 {
        for at in at.iter_mut() {
            at.reverse();
        }
    }
    if span(&at, 0).1 > f64::from(2 * columns) {
        // Bends would make every band as tall as the whole.
        let level = |&[x, y]: &[f64; 2]| {
            let near = at.iter().filter(|other| (other[0] - x).abs() < 4.0);
            [x, y - near.clone().map(|other| other[1]).sum::<f64>() / near.count() as f64]
        };
        at = at.iter().map(level).collect();
    }
    let ((left, width), (top, height)) = (span(&at, 0), span(&at, 1));
    let band_width = f64::from(columns).max((0.8 * (width * height).sqrt()).round());
    if width < 1.3 * band_width {
        return at;
    }
    let fold = |[x, y]: [f64; 2]| {
        let band = ((x - left + 0.5) / band_width).floor();
        let (x, y, height) = (x - left - band * band_width, y - top, height.round());
        if band % 2.0 == 0.0 { [x, band * height + y] } else { [band_width - 1.0 - x, (band + 1.0) * height - 1.0 - y] }
    };
    at.into_iter().map(fold).collect()
}
