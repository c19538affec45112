//! What brings a save of one version of a game up to the next.

use crate::commands::Commands;
use crate::syntax::FormerNames;
use crate::syntax::declaring::*;

records! {
    /// One step in bringing a save up to date. Each rename is `{ old: 'new' }`.
    Migration "a migration" {
        /// The save version that it leads from, to the next.
        from: Count<1>,
        /// Flags. A room variable is `room.name`.
        rename_flag "renameFlag": Table<Word>,
        /// Items.
        rename_item "renameItem": Table<Word>,
        /// Rooms.
        rename_room "renameRoom": Table<Word>,
        /// Things in rooms: `id` in every room, or `room.id`.
        rename_prop "renameProp": Table<Word>,
        /// Destinations.
        rename_destination "renameDestination": Table<Word>,
        /// The ids of topics, choices, blocks, scripts, listeners and notes.
        rename_id "renameId": Table<Word>,
        /// For saves of a version 1 bundle: `[old, new]` keys of what was reworded, as `check --since` gives them.
        reworded: Vec<(Word, Word)>,
        /// Flags to forget, with no notice.
        drop_flag "dropFlag": Several<Word>,
        /// Items to forget, with no notice.
        drop_item "dropItem": Several<Word>,
        /// Commands to run once on such a save, after all renames: `if`, and those that only change the story's state.
        commands "do": Option<Commands>,
    }
}

impl Migration {
    pub(super) fn former_names(migrations: &[Self]) -> FormerNames {
        let mut steps: Vec<_> = migrations.iter().collect();
        steps.sort_by_key(|step| step.from.0);
        FormerNames::of(steps.into_iter().map(|it| {
            [&it.rename_flag, &it.rename_item, &it.rename_room, &it.rename_prop, &it.rename_destination, &it.rename_id]
        }))
    }
}
