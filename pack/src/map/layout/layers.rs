//! Steps in rows, each below all that it waits on: Sugiyama's method, with barycentres.

/// The width of a line that passes through a row, as a share of a box's.
const LANE: f64 = 0.1;

pub(in crate::map) struct Layers {
    /// Each node's middle, in box widths, and its row.
    pub nodes: Vec<(f64, usize)>,
    /// For each link, where it passes the rows between its ends.
    pub lanes: Vec<Vec<(f64, usize)>>,
}

#[derive(Clone, Default)]
struct Slot {
    row: usize,
    x: f64,
    width: f64,
    /// Those in the row above, and those in the row below.
    joined: [Vec<usize>; 2],
}

/// Each link leads from a lower number to a higher, and they are sorted by the higher.
pub(in crate::map) fn in_layers(count: usize, links: &[(usize, usize)]) -> Layers {
    let mut slots = vec![Slot { width: 1.0, ..Slot::default() }; count];
    for &(before, after) in links {
        slots[after].row = slots[after].row.max(slots[before].row + 1);
    }
    // A step that is possible early but needed late sits just above its first use.
    let mut lowest = vec![usize::MAX; count];
    let mut later = links.iter().rev().peekable();
    for node in (0..count).rev() {
        slots[node].row = if lowest[node] == usize::MAX { slots[node].row } else { lowest[node] };
        while let Some(&(before, _)) = later.next_if(|link| link.1 == node) {
            lowest[before] = lowest[before].min(slots[node].row - 1);
        }
    }
    let mut lanes = Vec::new();
    for &(before, after) in links {
        let first = slots.len();
        slots.extend((slots[before].row + 1..slots[after].row).map(|row| Slot { row, width: LANE, ..Slot::default() }));
        let chain: Vec<_> = [before].into_iter().chain(first..slots.len()).chain([after]).collect();
        for pair in chain.windows(2) {
            slots[pair[0]].joined[1].push(pair[1]);
            slots[pair[1]].joined[0].push(pair[0]);
        }
        lanes.push(first..slots.len());
    }
    let mut rows = vec![Vec::new(); slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0)];
    for (index, slot) in slots.iter().enumerate() {
        rows[slot.row].push(index);
    }
    for sweep in 0..24 {
        let sides = if sweep < 12 { 1 - sweep % 2..2 - sweep % 2 } else { 0..2 };
        rows.reverse();
        for row in rows.iter_mut() {
            settle(row, &mut slots, sides.clone());
        }
    }
    let left = slots.iter().map(|slot| slot.x - slot.width / 2.0).fold(f64::MAX, f64::min);
    let place = |index: usize| (slots[index].x - left, slots[index].row);
    Layers {
        nodes: (0..count).map(place).collect(),
        lanes: lanes.into_iter().map(|lane| lane.map(place).collect()).collect(),
    }
}

/// Puts each slot of a row as near as it can get to the middle of those that it is joined to on `sides`.
fn settle(row: &mut [usize], slots: &mut [Slot], sides: std::ops::Range<usize>) {
    for &index in row.iter() {
        let joined: Vec<_> = slots[index].joined[sides.clone()].iter().flatten().map(|&other| slots[other].x).collect();
        if !joined.is_empty() {
            slots[index].x = joined.iter().sum::<f64>() / joined.len() as f64;
        }
    }
    row.sort_by(|&a, &b| slots[a].x.total_cmp(&slots[b].x));
    // Neighbours that would overlap are pooled, and a pool sits at the mean of their wanted positions.
    let (mut pools, mut edge) = (Vec::<(f64, usize)>::new(), 0.0);
    for &index in row.iter() {
        let slot = &mut slots[index];
        let offset = edge + slot.width / 2.0;
        let mut pool = (slot.x - offset, 1);
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 as f64 >= pool.0 / pool.1 as f64) {
            pool = (pool.0 + last.0, pool.1 + last.1);
        }
        pools.push(pool);
        (slot.x, edge) = (offset, edge + slot.width);
    }
    let shifts = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for (&index, shift) in row.iter().zip(shifts) {
        slots[index].x += shift;
    }
}
