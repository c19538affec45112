//! Joins triangles into convex cells, which a search crosses in fewer steps, and orders them for the bundle.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use wayfare_format::{Mesh, Side, Surface};

use super::faces::{Corner, area};
use super::triangles::Soup;

/// A side of a cell, in the ring of that cell's sides.
#[derive(Clone, Copy)]
struct Link {
    ends: [u32; 2],
    next: usize,
    previous: usize,
    surface: u32,
    gone: bool,
}

struct Cell {
    /// Each side's two points.
    sides: Vec<[u32; 2]>,
    surface: u32,
    middle: [i64; 2],
}

pub(super) fn join(soup: Soup, surfaces: Vec<Surface>, steps_per_unit: f64) -> Mesh {
    let points: Vec<Corner> = soup.points.into_iter().collect();
    let mut cells = rings(merge(&soup.triangles, &points), &points);
    group(&mut cells);
    let ends = || cells.iter().flat_map(|cell| &cell.sides);
    let indexes: FxHashMap<_, u32> = ends().zip(0..).collect();
    let sides = ends().map(|&[from, to]| Side { from, twin: indexes.get(&[to, from]).copied() }).collect();
    let cells = cells.iter().map(|cell| (cell.sides.len() as u32, cell.surface)).collect();
    Mesh { steps_per_unit, points, cells, sides, surfaces }
}

/// Takes out every side, longest first, whose two cells are of one surface and together strictly convex.
fn merge(triangles: &[([u32; 3], u32)], points: &[Corner]) -> Vec<Link> {
    let mut links = Vec::with_capacity(3 * triangles.len());
    for &(corners, surface) in triangles {
        let first = links.len();
        links.extend([(0, 1, 2), (1, 2, 0), (2, 0, 1)].map(|(this, next, previous)| {
            let ends = [corners[this], corners[next]];
            Link { ends, next: first + next, previous: first + previous, surface, gone: false }
        }));
    }
    let indexes: FxHashMap<_, usize> = links.iter().map(|link| link.ends).zip(0..).collect();
    let twins = links.iter().enumerate().filter_map(|(index, &Link { ends: [a, b], surface, .. })| {
        let twin = *indexes.get(&[b, a]).filter(|&&twin| index < twin && links[twin].surface == surface)?;
        let length = [0, 1].map(|axis| i64::from(points[a as usize][axis] - points[b as usize][axis]).pow(2));
        Some((Reverse(length[0] + length[1]), index, twin))
    });
    let mut twins: Vec<_> = twins.collect();
    twins.sort_unstable();
    for (_, one, two) in twins {
        let joints = [(links[one].previous, links[two].next), (links[two].previous, links[one].next)];
        let is_convex = |&(before, after): &(usize, usize)| {
            let ([a, b], [_, c]) = (links[before].ends, links[after].ends);
            area(points[a as usize], points[b as usize], points[c as usize]) > 0
        };
        if joints.iter().all(is_convex) {
            for (before, after) in joints {
                (links[before].next, links[after].previous) = (after, before);
            }
            (links[one].gone, links[two].gone) = (true, true);
        }
    }
    links
}

fn rings(mut links: Vec<Link>, points: &[Corner]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for first in 0..links.len() {
        let (mut index, mut sides) = (first, Vec::new());
        while !std::mem::replace(&mut links[index].gone, true) {
            sides.push(links[index].ends);
            index = links[index].next;
        }
        if !sides.is_empty() {
            let sum = |axis: usize| sides.iter().map(|&[from, _]| i64::from(points[from as usize][axis])).sum::<i64>();
            let middle = [0, 1].map(|axis| sum(axis) / sides.len() as i64);
            cells.push(Cell { sides, surface: links[index].surface, middle });
        }
    }
    cells
}

/// Orders `cells` so that each half, and each half of a half, lies close together.
fn group(cells: &mut [Cell]) {
    if cells.len() > 2 {
        let spread = |&axis: &usize| {
            let along = cells.iter().map(|cell| cell.middle[axis]);
            along.clone().max().zip(along.min()).map(|(most, least)| most - least)
        };
        let axis = [0, 1].into_iter().max_by_key(spread).unwrap_or(0);
        cells.sort_by_key(|cell| cell.middle[axis]);
        let (low, high) = cells.split_at_mut(cells.len() / 2);
        group(low);
        group(high);
    }
}
