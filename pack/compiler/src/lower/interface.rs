//! The style of control, and the theme: frames, icons, cursors, sounds and places.

use wayfare_format::*;

use crate::content::{self, Game, VerbStyle};
use crate::diagnostics::Code;
use crate::symbols::Lowering;
use crate::syntax::{Either, Word};

/// The classic panel's usual height, as a share of the width: 56 of 320.
const PANEL_SHARE: f64 = 7.0 / 40.0;

type Cursor = Either<Word, content::Cursor>;

/// Whether only the player can draw these, and not the system.
fn need_drawing(cursors: &content::Cursors) -> bool {
    let moves = |cursor: &Cursor| matches!(cursor, Either::Right(it) if it.image.len() > 1 || it.fps.is_some());
    [&cursors.pointer, &cursors.target, &cursors.exit].into_iter().flatten().any(moves)
        || cursors.busy.is_some()
        || !cursors.verbs.is_empty()
        || cursors.item == Some(true)
}

impl Lowering<'_, '_> {
    pub(super) fn interface(&mut self, game: &Game) -> Interface {
        let (no_input, no_skin) = (content::Input::default(), content::Skin::default());
        let (input, skin) = (game.input.as_ref().unwrap_or(&no_input), game.skin.as_ref().unwrap_or(&no_skin));
        let style = match input.style.unwrap_or_default() {
            VerbStyle::Bar | VerbStyle::Coin => ControlStyle::Verbs,
            VerbStyle::TwoClick => ControlStyle::TwoClick,
            VerbStyle::Classic => ControlStyle::Classic,
        };
        let over_scene = input.over_scene.unwrap_or(style == ControlStyle::TwoClick);
        let mut interface = Interface {
            style,
            over_scene,
            hides_controls: input.hide_controls.unwrap_or(over_scene || style != ControlStyle::Verbs),
            frames: skin.frames.as_ref().map_or_else(Frames::default, |frames| self.theme_frames(frames)),
            ground_color: skin.colors.as_ref().and_then(|colors| Some(colors.ground?.0)),
            sentence_color: skin.colors.as_ref().and_then(|colors| Some(colors.sentence?.0)),
            sounds: skin.sounds.as_ref().map_or_else(InterfaceSounds::default, |sounds| self.interface_sounds(sounds)),
            ..Interface::default()
        };
        self.classic_panel(input, &mut interface);
        if let Some(icons) = &skin.icons {
            self.icons(icons, &mut interface);
        }
        if let Some(places) = &skin.places {
            interface.places = self.interface_places(places, &interface);
        }
        let none = content::Cursors::default();
        let cursors = skin.cursors.as_ref().unwrap_or(&none);
        if interface.is_authors_own() || need_drawing(cursors) {
            interface.cursors = Some(self.drawn_cursors(cursors, style));
        }
        interface
    }

    fn classic_panel(&mut self, input: &content::Input, interface: &mut Interface) {
        if interface.style == ControlStyle::Classic {
            let usual = (self.story.presentation.size[0] * PANEL_SHARE).round().max(1.0);
            interface.panel_height = input.panel_height.map_or(usual, |height| height.value.0) as f32;
            let columns = self.story.verbs.len().div_ceil(3).max(1) as u32;
            interface.verb_columns = input.verb_columns.map_or(columns, |columns| columns.value.0);
            return;
        }
        let written = [input.panel_height.map(|it| it.span), input.verb_columns.map(|it| it.span)];
        for span in written.into_iter().flatten() {
            self.report.warning(Code::NoEffect, span, "only the style 'classic' has a verb panel".to_owned());
        }
    }

    fn theme_frames(&mut self, frames: &content::Frames) -> Frames {
        let content::Frames { panel, bar, sentence, button, title_button, verb, slot, tool, .. } = frames;
        let [panel, bar, sentence] = [panel, bar, sentence].map(|frame| Some(self.nine_slice(frame.as_ref()?)));
        let [button, title_button, verb, slot, tool] =
            [button, title_button, verb, slot, tool].map(|button| Some(self.button_faces(button.as_ref()?)));
        Frames { panel, bar, sentence, button, title_button, verb, slot, tool }
    }

    fn icons(&mut self, icons: &content::Icons, interface: &mut Interface) {
        for (verb, image) in icons.verbs.iter() {
            interface.verb_icons.extend(self.verb(verb).zip(self.still(&Some(image.clone()))));
        }
        if let Some(content::ToolIcons { bag, menu, reveal, journal, map, previous, next, skip, close, .. }) =
            &icons.tools
        {
            let [bag, menu, reveal, journal, map, previous, next, skip, close] =
                [bag, menu, reveal, journal, map, previous, next, skip, close].map(|image| self.still(image));
            interface.tool_icons = ToolIcons { bag, menu, reveal, journal, map, previous, next, skip, close };
        }
    }

    fn interface_sounds(&mut self, sounds: &content::InterfaceSounds) -> InterfaceSounds {
        let content::InterfaceSounds { hover, press, open, close, pick, gain, .. } = sounds;
        let [hover, press, open, close, pick, gain] =
            [hover, press, open, close, pick, gain].map(|id| self.sound(SoundKind::Sfx, id.as_ref()?));
        InterfaceSounds { hover, press, open, close, pick, gain }
    }

    fn interface_places(&mut self, places: &content::Places, interface: &Interface) -> Places {
        let bag = places.bag.map(|edge| match edge.value {
            content::BagEdge::Top => BagEdge::Top,
            content::BagEdge::Bottom => BagEdge::Bottom,
            content::BagEdge::Left => BagEdge::Left,
            content::BagEdge::Right => BagEdge::Right,
        });
        if let (Some(BagEdge::Left | BagEdge::Right), Some(written)) = (bag, places.bag)
            && interface.style == ControlStyle::Classic
        {
            self.invalid(written.span, "the classic panel stands at the 'top' or the 'bottom'");
        }
        if let Some(tools) = places.tools.as_ref().filter(|_| !interface.over_scene) {
            let message = "the tools stand with the bag, unless \"input.overScene\" is true".to_owned();
            self.report.warning(Code::NoEffect, tools.span, message);
        }
        let [sentence, menus, title_menu, title_logo] =
            [&places.sentence, &places.menus, &places.title_menu, &places.title_logo]
                .map(|spot| spot.as_ref().map(content::Spot::shares));
        let verbs_at_right = places.verbs == Some(content::VerbSide::Right);
        let tools = places.tools.as_ref().map(|spot| spot.value.shares());
        Places { bag, verbs_at_right, tools, sentence, menus, title_menu, title_logo }
    }

    fn drawn_cursors(&mut self, cursors: &content::Cursors, style: ControlStyle) -> DrawnCursors {
        let [pointer, target, exit, busy] = [&cursors.pointer, &cursors.target, &cursors.exit, &cursors.busy]
            .map(|cursor| Some(self.drawn_cursor(cursor.as_ref()?)));
        let verbs = cursors.verbs.iter().filter_map(|(verb, it)| Some((self.verb(verb)?, self.drawn_cursor(it))));
        let item = cursors.item.unwrap_or(style == ControlStyle::TwoClick);
        DrawnCursors { pointer, target, exit, busy, verbs: verbs.collect(), item }
    }

    fn drawn_cursor(&mut self, cursor: &Cursor) -> DrawnCursor {
        let (images, fps, hot) = match cursor {
            Either::Left(image) => (std::slice::from_ref(image), None, None),
            Either::Right(cursor) => (&cursor.image[..], cursor.fps, cursor.hot),
        };
        let hot = hot.map_or([0.0; 2], |hot| [hot.x as f32, hot.y as f32]);
        DrawnCursor { clip: self.frames(images, fps, true), hot }
    }
}
