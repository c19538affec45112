//! Reading on: completes a line that is appearing, and turns, scrolls and closes a document.

use wayfare_engine::Input;
use wayfare_format::InterludeKind;

use super::Shell;
use crate::bindings::Action;
use crate::ui::{self, Command};

/// How far an arrow scrolls, and how far reading on does, as shares of what is in sight.
const STEP: f32 = 0.25;
const SCREENFUL: f32 = 0.85;

impl Shell {
    /// The open page of the document on screen, and how many it has.
    fn document(&self) -> Option<(usize, usize)> {
        let open = self.game.interlude().filter(|open| self.running() && open.def.kind == InterludeKind::Document)?;
        Some((open.page, open.def.texts.len()))
    }

    /// Does what comes before ending a line, and says whether there was any such thing.
    pub(super) fn read_on(&mut self) -> bool {
        if ui::is_appearing(&self.game, &self.view) {
            self.view.hurried = self.game.speech().iter().map(|line| line.started).collect();
            return true;
        }
        if self.document().is_some() {
            return self.scroll_by(SCREENFUL) || self.turn_page(true);
        }
        // The taps that hurried the last lines must not throw the credits away.
        self.game.interlude().is_some_and(|open| open.def.kind == InterludeKind::Credits)
    }

    /// Says whether there was further to go.
    fn scroll_by(&mut self, share: f32) -> bool {
        let Some(page) = self.composed.scroller else { return false };
        let before = self.view.scroll;
        self.view.scroll = (before + page.area.h * share).clamp(0.0, page.reach);
        (self.view.scroll - before).abs() >= 1.0
    }

    /// Says whether there was such a page.
    pub(super) fn turn_page(&mut self, forward: bool) -> bool {
        let Some((page, pages)) = self.document() else { return false };
        let Some(next) = page.checked_add_signed(if forward { 1 } else { -1 }).filter(|&next| next < pages) else {
            return false;
        };
        self.game.turn_to_page(next as u32);
        self.view.scroll = 0.0;
        true
    }

    /// Says whether one was open.
    pub(super) fn close_document(&mut self) -> bool {
        let is_open = self.document().is_some();
        if is_open {
            (self.view.scroll, self.view.focus) = (0.0, None);
            self.give(Input::NextLine);
        }
        is_open
    }

    /// Lets an open document take the arrows, and a press on one of its buttons. Says whether it took the action.
    pub(super) fn document_takes(&mut self, action: &Action) -> bool {
        if self.document().is_none() {
            return false;
        }
        let is_mirrored = self.composed.mirror.is_on();
        let focused = self.focused().filter(|_| self.view.steering).map(|control| control.command.clone());
        match (action, focused) {
            (Action::Up, _) => _ = self.scroll_by(-STEP),
            (Action::Down, _) => _ = self.scroll_by(STEP),
            (Action::Left, _) => _ = self.turn_page(is_mirrored),
            (Action::Right, _) => _ = self.turn_page(!is_mirrored),
            (Action::Confirm, Some(button @ (Command::Page { .. } | Command::Back))) => self.perform(button),
            _ => return false,
        }
        true
    }
}
