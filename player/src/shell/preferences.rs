//! Changes settings, and makes them take effect.

use wayfare_engine::{Game, Pacing};

use super::Shell;
use crate::settings::WindowPlace;
use crate::ui::uses_coin;
use crate::{Setting, Settings};

/// The player's choice; else the first of `preferred` that the game has, `fr-CA` finding `fr` too. With none of them,
/// the game stays in the language that it was written in.
pub(super) fn choose_language(game: &mut Game, settings: &Settings, preferred: &[String]) {
    for wanted in settings.language.iter().chain(preferred) {
        if game.set_language(wanted).is_ok() {
            return;
        }
    }
}

impl Shell {
    pub(super) fn apply_settings(&mut self) {
        let settings = &self.view.settings;
        self.game.set_pacing(Pacing { speed: settings.text_speed, wait_for_tap: settings.wait_for_tap, voices: true });
        self.game.hold_documents(true);
        self.game.set_reduced_motion(settings.reduced_motion);
        self.mixer.set_volumes(settings.volumes);
    }

    pub(crate) fn keep_window(&mut self, place: WindowPlace) {
        self.change_settings(|settings| settings.window = Some(place));
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.view.settings.clone();
        change(&mut self.view.settings);
        if self.view.settings != before {
            self.apply_settings();
            self.saving.keep_settings(&self.view.settings);
        }
    }

    /// Flips a switch, or moves a slider or a list of values by one.
    pub(super) fn step_setting(&mut self, setting: Setting, forward: bool) {
        let coin = uses_coin(&self.game, &self.view.settings);
        match setting {
            Setting::Language => self.step_language(forward),
            Setting::VerbStyle => self.change_settings(|settings| settings.verb_coin = Some(!coin)),
            _ => self.change_settings(|settings| {
                if let Some(on) = settings.switch(setting) {
                    *on = !*on;
                } else if let Some((value, scale)) = settings.slider(setting) {
                    *value = scale.snap(*value + if forward { scale.step } else { -scale.step });
                }
            }),
        }
    }

    /// `share` is from 0 at the slider's low end to 1 at its high end.
    pub(super) fn slide_setting(&mut self, setting: Setting, share: f32) {
        self.change_settings(|settings| {
            if let Some((value, scale)) = settings.slider(setting) {
                *value = scale.snap(scale.least + (scale.most - scale.least) * share);
            }
        });
    }

    fn step_language(&mut self, forward: bool) {
        let languages = &self.game.bundle().media().languages;
        let Some(at) = languages.iter().position(|language| language.code == self.game.language()) else { return };
        let code = languages[(at + if forward { 1 } else { languages.len() - 1 }) % languages.len()].code.clone();
        match self.game.set_language(&code) {
            Ok(()) => {
                self.change_settings(|settings| settings.language = Some(code));
                self.view.toasts.clear();
                self.repaint();
            }
            Err(refusal) => self.toast(refusal.to_string(), Some(crate::paint::Icon::Warning)),
        }
    }
}
