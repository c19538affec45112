//! Which endings are wins.

use wayfare_format::{Objective, Story};

/// The objectives that a win needs, with their indexes: those that are neither optional nor a part of one that is.
pub(crate) fn required_objectives(story: &Story) -> impl Iterator<Item = (usize, &Objective)> {
    let parent = |part: &&Objective| story.objectives.get(part.parent? as usize);
    story.objectives.iter().enumerate().filter(move |(_, objective)| {
        std::iter::successors(Some(*objective), parent).take(story.objectives.len()).all(|it| !it.optional)
    })
}
