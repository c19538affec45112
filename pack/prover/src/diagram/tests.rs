use std::collections::BTreeSet;

use super::*;

const SIZES: [u32; 5] = [2, 3, 1, 4, 2];

/// For some levels, the value needed and the value left.
type Step = Vec<(usize, u32, u32)>;

fn apply(step: &Step, state: &[u32]) -> Option<Vec<u32>> {
    let mut next = state.to_vec();
    for &(level, old, new) in step {
        (next[level] == old).then(|| next[level] = new)?;
    }
    Some(next)
}

fn listed(from: &[u32], next: impl Fn(&[u32]) -> Vec<Vec<u32>>) -> BTreeSet<Vec<u32>> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from.to_vec()]);
    while let Some(state) = open.pop() {
        if seen.insert(state.clone()) {
            open.extend(next(&state));
        }
    }
    seen
}

#[test]
fn closures_hold_exactly_the_states_that_a_plain_search_finds() -> Spent<()> {
    for seed in 0..300 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut quiet = |_| {};
        let budget = Budget::new(None, usize::MAX, &mut quiet);
        let mut diagrams = Diagrams::new(SIZES.to_vec(), 1 << 20, &budget);
        let (mut steps, mut relations) = (Vec::<Step>::new(), Vec::new());
        for _ in 0..dice.usize(5..30) {
            let levels = (0..dice.usize(1..4)).map(|_| dice.usize(..SIZES.len())).collect::<Vec<_>>();
            let step = levels.iter().map(|&at| (at, dice.u32(..SIZES[at]), dice.u32(..SIZES[at]))).collect::<Step>();
            let mut whole = Relation::SAME;
            for &(level, old, new) in &step {
                let part = diagrams.relation(level, vec![(old, new, Relation::SAME)])?;
                whole = diagrams.then(whole, part)?;
            }
            steps.push(step);
            relations.push(whole);
        }
        let next = |state: &[u32]| steps.iter().filter_map(|step| apply(step, state)).collect();
        let expected = listed(&[0; 5], next);
        let (start, moves) = (
            diagrams.single(&[0; 5])?,
            diagrams.moves(relations.chunks(1 + seed as usize % 9).map(<[_]>::to_vec).collect())?,
        );
        let reached = diagrams.closure(start, &moves, Set::ALL)?;
        assert_eq!(diagrams.count(reached), expected.len() as f64, "seed {seed}");
        assert!(expected.iter().all(|state| diagrams.contains(reached, state.clone())), "seed {seed}");

        let goal = expected.iter().nth(dice.usize(..expected.len())).unwrap();
        let (end, back) = (diagrams.single(goal)?, diagrams.backwards(&moves)?);
        let winning = diagrams.closure(end, &back, reached)?;
        for state in &expected {
            assert_eq!(diagrams.contains(winning, state.clone()), listed(state, next).contains(goal), "seed {seed}");
        }
    }
    Ok(())
}
