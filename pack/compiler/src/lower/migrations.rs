//! The steps that bring an older save up to date.

use wayfare_format::*;

use crate::content::Game;
use crate::diagnostics::Code;
use crate::symbols::Lowering;
use crate::syntax::{self, Table, Word};
use wayfare_engine::probe::Renames;

/// What the later steps make of a name; none if they drop it.
type Today<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Lowering<'_, '_> {
    /// To be called once every name of the game is known.
    pub(super) fn migrations(&mut self, game: &Game) {
        let version = game.save_version.map_or(1, |version| version.value.0);
        self.story.save_version = version;
        let renames = |table: &Table<Word>| table.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect();
        let drops = |words: &[Word]| words.iter().map(Word::to_string).collect();
        for step in &game.migrations {
            let from = step.from.0;
            if from >= version && !self.suppressed.has_lost_part_of(game.span) {
                self.invalid(
                    step.span,
                    format!("this step leads from version {from}, and \"saveVersion\" is {version}"),
                )
                .hint(format!("set saveVersion: {}", u64::from(from) + 1));
            }
            self.story.migrations.push(Migration {
                from,
                rename_flag: renames(&step.rename_flag),
                rename_item: renames(&step.rename_item),
                rename_room: renames(&step.rename_room),
                rename_prop: renames(&step.rename_prop),
                rename_destination: renames(&step.rename_destination),
                rename_id: renames(&step.rename_id),
                reworded: step.reworded.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect(),
                drop_flag: drops(&step.drop_flag),
                drop_item: drops(&step.drop_item),
            });
        }
        self.story.migrations.sort_by_key(|step| step.from);
        for step in &game.migrations {
            self.check_new_names(game, step);
        }
    }

    /// Warns of a rename to something that the game does not have, which would lose what it is meant to keep.
    fn check_new_names(&mut self, game: &Game, step: &syntax::Migration) {
        let (story, symbols) = (&*self.story, &self.symbols);
        let later = Renames(story.migrations.iter().filter(|later| later.from > step.from.0).collect());
        let spelt = |names: &mut dyn Iterator<Item = &Name>| names.map(|&name| &story[name]).collect::<Vec<_>>();
        let things =
            &mut symbols.anywhere.things.keys().chain(symbols.anywhere.layers.keys()).chain(symbols.loose.keys());
        let kinds: [(_, _, _, Today); 5] = [
            (&step.rename_item, "item", spelt(&mut symbols.items.keys()), &|id| later.item(id)),
            (&step.rename_room, "room", spelt(&mut symbols.rooms.keys()), &|id| Some(later.room(id))),
            (&step.rename_destination, "destination", spelt(&mut symbols.destinations.keys()), &|id| {
                Some(later.destination(id))
            }),
            (&step.rename_flag, "flag", spelt(&mut story.flags.iter().chain(symbols.anywhere.vars.keys())), &|id| {
                later.flag(None, id)
            }),
            (&step.rename_prop, "thing", spelt(things), &|id| {
                let (room, id) = id.split_once('.').unwrap_or(("", id));
                Some(later.prop(room, id).1)
            }),
        ];
        for (table, what, known, today) in kinds {
            for (old, new) in table.iter().filter(|_| !self.suppressed.has_lost_part_of(game.span)) {
                let Some(id) = today(new) else { continue };
                let own = id.split_once('.').map_or(&*id, |(_, own)| own);
                if !known.contains(&&*id) && !known.contains(&own) {
                    let message = format!("a save would lose \"{old}\": the game has no {what} \"{id}\"");
                    self.report
                        .warning(Code::SaveLoses, new.span, message)
                        .suggest(own, known.iter().copied())
                        .about(&id);
                }
            }
        }
    }
}
