//! The rooms, rules, topics, choices, buttons and lines of Yarn that no player can get to.
//!
//! The verdict ignores whatever cannot bear on the end, so this takes a second, wider pass. Where that is too much work,
//! a quick estimate lists what is surely unreached, and may miss some.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_format::{BlockId, Flow, Op, RoomId, Story};

use super::budget::{Budget, Spent};
use super::diagram::Set;
use super::graph::{Graph, Mark, Site, passages};
use super::machine::{Machine, StepId};
use super::party::Party;
use super::proof::Unreached;
use super::prover::Prover;
use super::relaxed::Relaxed;
use super::search::Position;
use super::slice::Slice;
use super::symbolic::{Symbolic, Trust};
use super::words::Words;

pub(crate) struct Coverage {
    pub unreached: Vec<Unreached>,
    /// Whether the list may lack some.
    pub is_partial: bool,
}

pub(crate) fn list(prover: Prover, graph: &Graph, width: u32, budget: &Budget) -> Coverage {
    let (words, memory) = (Words::of(prover), prover.memory);
    let is_content = |mark| matches!(mark, Mark::Rule(_) | Mark::Offer(..) | Mark::Room(_) | Mark::Line(_));
    let Ok(machine) =
        Slice::new(graph, is_content, budget).and_then(|slice| Machine::new(graph, &slice, width, budget))
    else {
        return Coverage { unreached: Vec::new(), is_partial: true };
    };
    let mut steps_of = machine.marks();
    let mut relaxed = Relaxed::new(&machine);
    relaxed.spread(&Position { step: machine.start, state: vec![0; machine.variables.len()].into() }, &[]);
    if relaxed.time(relaxed.step(StepId::TOO_DEEP)).is_none() {
        steps_of.retain(|_, steps| steps.iter().any(|&step| relaxed.time(relaxed.step(step)).is_some()));
    }
    let mut reached = steps_of.keys().copied().collect::<BTreeSet<_>>();
    let sift = || sift(&machine, (graph, words.story), &steps_of, &mut reached, memory, budget);
    let is_partial = budget.optional(prover.share(), sift) != Some(true);
    // A hero who starts in a room has reached it.
    reached.extend(words.story.heroes.iter().map(|hero| Mark::Room(hero.room)));
    let unreached = marks(words.story).into_iter().filter(|mark| !reached.contains(mark));
    Coverage { unreached: unreached.filter_map(|mark| describe(mark, words)).collect(), is_partial }
}

/// Takes out of `reached` what is not. Answers false if it cannot tell.
fn sift(
    machine: &Machine,
    (graph, story): (&Graph, &Story),
    steps_of: &BTreeMap<Mark, Vec<StepId>>,
    reached: &mut BTreeSet<Mark>,
    memory: usize,
    budget: &Budget,
) -> Spent<bool> {
    let party = Party::of(machine, graph, budget)?;
    let (mut symbolic, reach) = Symbolic::explore(machine, party, (memory, budget), |_| {})?;
    if symbolic.gets_to(&[StepId::TOO_DEEP], &reach)? || symbolic.kept_flag(graph, story, &reach)?.is_some() {
        return Ok(false);
    }
    let frontiers = symbolic.diagrams.frontiers(reach.states, Set::ALL)?;
    for (mark, steps) in steps_of {
        let outcomes = symbolic.towards(steps, Trust::Possible)?;
        if !symbolic.comes_to(&outcomes, &frontiers, &reach)? {
            reached.remove(mark);
        }
    }
    Ok(symbolic.levels.party.unknown().next().is_none())
}

fn marks(story: &Story) -> BTreeSet<Mark> {
    let written = story.logics.iter().chain([&story.logic]).flat_map(|logic| &logic.rules);
    // That an exit is never found locked is no loss.
    let exits = story.rooms.iter().flat_map(|room| &room.exit_rules).filter(|rule| story[rule.id].ends_with(".go"));
    let mut marks = written.chain(exits).map(|rule| Mark::Rule(rule.block)).collect::<BTreeSet<_>>();
    marks.extend(story.panels.blocks().map(Mark::Rule));
    marks.extend((0..story.rooms.len()).map(|room| Mark::Room(RoomId::new(room))));
    marks.extend(passages(story).map(Mark::Line));
    for (index, block) in story.blocks.iter().enumerate() {
        for (pc, op) in (0..).zip(&block.ops) {
            let count = match op {
                Op::Flow(Flow::Choose { offers, .. }) => offers.len(),
                // The last is Bye or Back.
                Op::Flow(Flow::Topics { offers }) => offers.len().saturating_sub(1),
                _ => 0,
            };
            marks.extend((0..count as u32).map(|number| Mark::Offer(Site { block: BlockId::new(index), pc }, number)));
        }
    }
    marks
}

fn describe(mark: Mark, words: Words) -> Option<Unreached> {
    let story = words.story;
    Some(match mark {
        Mark::Ending(_)
        | Mark::Undone(_)
        | Mark::Interrupts(_)
        | Mark::Unfollowed(..)
        | Mark::Limit(_)
        | Mark::Jumps(_)
        | Mark::Saved(_)
        | Mark::Savepoint(_) => return None,
        Mark::Room(room) => {
            Unreached { kind: "room", name: story[story[room].id].into(), written: words.room_place(room) }
        }
        Mark::Rule(block) if let Some(button) = story.panels.buttons.iter().find(|it| it.block == block) => {
            Unreached { kind: "button", name: story[button.id].into(), written: words.block_place(block) }
        }
        Mark::Line(site) => {
            let text = story[site.block].ops[site.pc as usize].speech()?.text;
            Unreached { kind: "line", name: story.plain_source(text).into(), written: words.site_place(site) }
        }
        Mark::Rule(block) => Unreached { kind: "rule", name: words.rule(block), written: words.block_place(block) },
        Mark::Offer(site, number) => Unreached {
            kind: if matches!(story[site.block].ops[site.pc as usize], Op::Flow(Flow::Topics { .. })) {
                "topic"
            } else {
                "choice"
            },
            name: words.offer(site, number).into(),
            written: words.offer_place(site, number),
        },
    })
}
