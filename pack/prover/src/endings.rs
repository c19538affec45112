//! Which endings are wins, and which can be reached.

use wayfare_format::{EndingId, Flow, Objective, Op, Story};

use super::budget::Spent;
use super::graph::Mark;
use super::proof::Ending;
use super::search::Search;

pub(crate) fn is_loss(story: &Story, ending: Option<EndingId>) -> bool {
    ending.is_some_and(|ending| story[ending].is_loss)
}

/// The game's named endings, and then `{ end: true }` if it has that too.
pub(crate) fn list(search: &mut Search, story: &Story) -> Spent<Vec<Ending>> {
    if story.endings.is_empty() {
        return Ok(Vec::new());
    }
    let marks = search.symbolic.machine.marks();
    let unnamed = story.ops().any(|op| *op == Op::Flow(Flow::End(None))).then_some(None);
    let describe = |ending: Option<EndingId>| {
        let steps = marks.get(&Mark::Ending(ending)).map_or(&[][..], Vec::as_slice);
        Ok(Ending {
            id: ending.map(|ending| story[story[ending].id].to_owned()),
            loss: is_loss(story, ending),
            reached: search.symbolic.gets_to(steps, &search.reach)?,
        })
    };
    (0..story.endings.len()).map(|index| Some(EndingId::new(index))).chain(unnamed).map(describe).collect()
}

/// The objectives that a win needs, with their indexes: those that are neither optional nor a part of one that is.
pub(crate) fn required_objectives(story: &Story) -> impl Iterator<Item = (usize, &Objective)> {
    let parent = |part: &&Objective| story.objectives.get(part.parent? as usize);
    story.objectives.iter().enumerate().filter(move |(_, objective)| {
        std::iter::successors(Some(*objective), parent).take(story.objectives.len()).all(|it| !it.optional)
    })
}
