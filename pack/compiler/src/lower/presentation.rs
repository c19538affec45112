//! How the game shows itself: its title, skin, credits and menus.

use wayfare_format::*;

use crate::content::{self, Game, VerbStyle};
use crate::diagnostics::Code;
use crate::symbols::{Lowering, built_in_line};
use crate::syntax::{Either, Token, Word};

impl Lowering<'_, '_> {
    pub(super) fn title(&mut self, game: &Game) {
        if game.id.is_empty() && !game.id.is_lost() {
            self.invalid(game.id.span, "the game's id cannot be empty");
        }
        self.story.presentation.title = self.text(&game.title, "title");
    }

    pub(super) fn presentation(&mut self, game: &Game) {
        self.story.sentences = Sentences {
            walk: self.text_or(None, "Walk to {a}", "sentence"),
            single: self.text_or(None, "{verb} {a}", "sentence"),
            double: self.text_or(None, "{verb} {a} {join} {b}", "sentence"),
        };
        self.story.presentation = Presentation {
            version: game.version.as_ref().map(|Token(version)| version.to_string()),
            pixel_art: game.pixel_art == Some(true),
            verb_coin: game.input.as_ref().is_some_and(|input| input.style == Some(VerbStyle::Coin)),
            title_screen: game.title_screen.as_ref().map(|screen| TitleScreen {
                image: self.still(&screen.image),
                logo: self.still(&screen.logo),
                music: screen.music.as_ref().and_then(|music| self.sound(SoundKind::Music, music)),
            }),
            credits: game.credits.iter().map(|line| self.text(line, "credits")).collect(),
            skin: game.skin.as_ref().map_or_else(Skin::default, |skin| self.skin(skin)),
            menu_texts: self.menu_texts(game),
            icon: self.still(&game.icon),
            app_id: game.app_id.as_ref().map(Word::to_string),
            ..self.story.presentation.clone()
        };
        let interface = self.interface(game);
        if interface.cursors.is_none() {
            self.system_cursors(game);
        }
        self.story.presentation.interface = interface;
    }

    fn menu_texts(&mut self, game: &Game) -> Vec<(String, TextId)> {
        for key in game.ui.ids().filter(|key| all_menu_texts().all(|(known, _)| **known != *key.text)) {
            self.report
                .warning(Code::UnknownField, key.span, format!("the menus have no text \"{key}\""))
                .suggest(key, all_menu_texts().map(|&(known, _)| known));
        }
        let hints = if game.has_auto_hints() { HINT_TEXTS } else { &[] };
        let text = |&(key, english): &(&str, &str)| {
            let english = built_in_line(english);
            (key.to_owned(), self.text_of(game.ui.find(key).unwrap_or(&english), &format!("ui.{key}"), None, "menu"))
        };
        MENU_TEXTS.iter().chain(hints).map(text).collect()
    }

    fn skin(&mut self, skin: &content::Skin) -> Skin {
        self.fonts(skin);
        let colors = skin.colors.as_ref();
        let [panel, text, accent] =
            colors.map_or([None; 3], |of| [of.panel, of.text, of.accent].map(|color| Some(color?.0)));
        Skin { panel, text, accent, ..Skin::default() }
    }

    fn system_cursors(&mut self, game: &Game) {
        let Some(cursors) = game.skin.as_ref().and_then(|skin| skin.cursors.as_ref()) else { return };
        let lowered = [&cursors.pointer, &cursors.target, &cursors.exit].map(|cursor| self.cursor(cursor));
        let skin = &mut self.story.presentation.skin;
        [skin.pointer, skin.over_target, skin.over_exit] = lowered;
    }

    fn cursor(&mut self, cursor: &Option<Either<Word, content::Cursor>>) -> Option<Cursor> {
        let (image, hot) = match cursor.as_ref()? {
            Either::Left(image) => (image, None),
            Either::Right(cursor) => (cursor.image.first()?, cursor.hot),
        };
        let hot = hot.map_or([0.0; 2], |hot| [hot.x as f32, hot.y as f32]);
        Some(Cursor { art: self.still(&Some(image.clone()))?, hot })
    }
}
