//! Tells the player what is new in the journal, and keeps their achievements.

use wayfare_engine::Goal;

use super::Shell;
use crate::paint::Icon;
use crate::ui::filled;

/// The objectives that the player has been told of.
#[derive(Default)]
pub(super) struct KnownGoals {
    shown: Vec<String>,
    done: Vec<String>,
}

impl KnownGoals {
    pub fn of(goals: &[Goal]) -> Self {
        let id = |goal: &Goal| goal.id.clone();
        Self { shown: goals.iter().map(id).collect(), done: goals.iter().filter(|goal| goal.done).map(id).collect() }
    }
}

impl Shell {
    pub(super) fn follow_journal(&mut self) {
        for goal in self.game.journal() {
            let known = &mut self.seen.goals;
            let is_new = !known.shown.contains(&goal.id);
            known.shown.extend(is_new.then(|| goal.id.clone()));
            let key = if goal.done && !known.done.contains(&goal.id) {
                known.done.push(goal.id);
                "journalUpdated"
            } else if is_new {
                "newObjective"
            } else {
                continue;
            };
            self.toast(filled(&self.game, key, &[("name", &goal.title)]), Some(Icon::Book));
        }
    }

    pub(super) fn announce_note(&mut self) {
        self.toast(filled(&self.game, "noteAdded", &[]), Some(Icon::Book));
    }

    /// All that are won are written, which makes up for any earlier write that failed.
    pub(super) fn announce_achievement(&mut self, title: &str) {
        self.toast(filled(&self.game, "achievementWon", &[("name", title)]), Some(Icon::Star));
        let won = self.game.achievements().into_iter().filter(|achievement| achievement.won);
        self.saving.keep_achievements(won.map(|achievement| achievement.id).collect());
    }
}
