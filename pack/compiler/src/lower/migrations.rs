//! The steps that bring an older save up to date.

use wayfare_format::*;

use crate::commands::{BlockCommand, Command, Commands};
use crate::content::{self, Game};
use crate::diagnostics::{Code, Span};
use crate::symbols::{Draft, Lowering, Origin};
use crate::syntax::{Either, Table, Word};
use wayfare_engine::probe::Renames;

/// What the later steps make of a name; none if they drop it.
type Today<'a> = &'a dyn Fn(&str) -> Option<String>;

const ONLY_CHANGES: &str = "a migration can hold \"if\", and commands that only change flags, bags, props, places and \
                            scripts. It has no dice, and a count must be a plain number";

/// Whether a load can run the instruction by itself, with the same outcome each time.
fn fits_a_migration(op: &Op) -> bool {
    match op {
        Op::Effect(Effect::Assign(_, expr)) => expr.throws() == 1,
        Op::Effect(effect) => !matches!(effect.writes(), Write::Spawn(..) | Write::Tally(_)),
        Op::Flow(Flow::Unless(cond, _)) => cond.throws() == 1,
        Op::Flow(flow) => matches!(flow, Flow::Jump(_)),
        Op::Stage(_) | Op::Computed(_) => false,
    }
}

/// The first line, or command with a block of its own other than `if`.
fn first_misfit(commands: &Commands) -> Option<Span> {
    commands.steps.iter().find_map(|step| {
        let Either::Right(command) = &step.value else { return Some(step.span) };
        let Command::Block(command) = &**command else { return None };
        match command {
            BlockCommand::If { then, otherwise, .. } => std::iter::once(then).chain(otherwise).find_map(first_misfit),
            other => (!matches!(other, BlockCommand::Unread)).then_some(step.span),
        }
    })
}

impl Lowering<'_, '_> {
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
            let commands = step.commands.as_ref().and_then(|commands| self.migration_commands(from, commands));
            self.story.migrations.push(Migration {
                from,
                commands,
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
    }

    fn migration_commands(&mut self, from: u32, commands: &Commands) -> Option<BlockId> {
        if let Some(span) = first_misfit(commands) {
            self.invalid(span, "a migration cannot hold this").hint(ONLY_CHANGES);
            return None;
        }
        let mut draft = Draft::default();
        self.commands(&mut draft, commands);
        if let Some(op) = draft.ops.iter().find(|op| !fits_a_migration(op)) {
            self.invalid(commands.span, format!("a migration cannot hold this \"{}\"", op.wording()))
                .hint(ONLY_CHANGES);
            return None;
        }
        let label = format!("the migration from version {from}");
        Some(self.block(Origin { owner: &label, label: &label, span: commands.span }, 0, draft))
    }

    /// To be called once every name of the game is known.
    pub(super) fn check_migrations(&mut self, game: &Game) {
        for step in &game.migrations {
            self.check_new_names(game, step);
        }
    }

    /// Warns of a rename to something that the game does not have, which would lose what it is meant to keep.
    fn check_new_names(&mut self, game: &Game, step: &content::Migration) {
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
