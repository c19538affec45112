//! The game's notes and achievements, and the flags that outlive a retry.

use wayfare_format::*;

use crate::content::Game;
use crate::symbols::Lowering;
use crate::syntax::Either;

impl Lowering<'_, '_> {
    /// To be called before any command or condition is lowered, since those look their ids up in the story.
    pub(super) fn notes_and_achievements(&mut self, game: &Game) {
        for (id, note) in game.notes.iter() {
            let (title, text) = match note {
                Either::Left(text) => (None, text),
                Either::Right(note) => (note.title.as_ref(), &note.text),
            };
            let title = title.map(|title| self.text(title, "note"));
            let note = NoteDef { id: self.name(id), title, text: self.text(text, "note") };
            self.story.notes.push(note);
        }
        for (id, achievement) in game.achievements.iter() {
            let achievement = AchievementDef {
                id: self.name(id),
                title: self.text(&achievement.title, "achievement"),
                description: achievement.description.as_ref().map(|text| self.text(text, "achievement")),
                hidden: achievement.hidden == Some(true),
            };
            self.story.achievements.push(achievement);
        }
    }

    pub(super) fn kept_flags(&mut self, game: &Game) {
        for word in game.keep_on_retry.iter() {
            match self.flag_to_read(word) {
                Some(Flag::Scoped(_) | Flag::Travel(_)) => {
                    self.invalid(
                        word.span,
                        format!("the flag \"{word}\" belongs to travel, and cannot outlive a retry"),
                    )
                    .hint("keep a game-wide flag or a room variable");
                }
                flag => self.story.keep_on_retry.extend(flag),
            }
        }
    }
}
