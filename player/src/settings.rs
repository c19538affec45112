//! What the player has chosen in the settings screen.

use serde::{Deserialize, Serialize};
use wayfare_format::Story;

use crate::audio::Volumes;
use crate::bindings::{Bindings, Changes, Device};

/// The player's preferences, as `settings.json` keeps them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    /// A language's code; none for the one that the game is written in.
    pub language: Option<String>,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Whether verbs are chosen from the coin alone; none leaves it to the game.
    pub verb_coin: Option<bool>,
    /// Leaves out shaking and the interface's animations.
    pub reduced_motion: bool,
    /// 1 is the usual size.
    pub text_size: f32,
    /// 2 shows a line for half as long.
    pub text_speed: f32,
    /// A line stays until it is dismissed.
    pub wait_for_tap: bool,
    /// A line shows at once, though the game would have it appear bit by bit.
    pub whole_lines: bool,
    /// Lines stand on a panel, not straight on the art.
    pub subtitle_backing: bool,
    /// Shows the captions of sounds.
    pub captions: bool,
    /// Each from 0 to 1.
    pub volumes: Volumes,
    pub(crate) keys: Changes,
    pub(crate) buttons: Changes,
    /// None until there has been a window.
    pub(crate) window: Option<WindowPlace>,
}

/// The window as the player left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WindowPlace {
    /// Of its inside while it is not maximised, in density-independent pixels.
    pub size: [u32; 2],
    /// Of its frame's top left corner, in the pixels of the desktop.
    pub position: Option<[i32; 2]>,
    #[serde(default)]
    pub maximized: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            fullscreen: false,
            verb_coin: None,
            reduced_motion: false,
            text_size: 1.0,
            text_speed: 1.0,
            wait_for_tap: false,
            whole_lines: false,
            subtitle_backing: true,
            captions: false,
            volumes: Volumes::default(),
            keys: Changes::new(),
            buttons: Changes::new(),
            window: None,
        }
    }
}

/// A row of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Setting {
    Language,
    Fullscreen,
    VerbStyle,
    ReducedMotion,
    TextSize,
    TextSpeed,
    WaitForTap,
    SubtitleBacking,
    Captions,
    MasterVolume,
    MusicVolume,
    EffectsVolume,
    VoiceVolume,
    WholeLines,
}

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub least: f32,
    pub most: f32,
    pub step: f32,
}

impl Scale {
    /// The step that is nearest to `value`.
    pub fn snap(self, value: f32) -> f32 {
        let snapped = (value / self.step).round() * self.step;
        ((snapped * 100.0).round() / 100.0).max(self.least).min(self.most)
    }

    pub fn share(self, value: f32) -> f32 {
        (value - self.least) / (self.most - self.least)
    }
}

impl Settings {
    pub(crate) fn bindings(&self, story: &Story, device: Device) -> Bindings {
        Bindings::new(story, device, if device == Device::Keyboard { &self.keys } else { &self.buttons })
    }

    pub(crate) fn changes(&mut self, device: Device) -> &mut Changes {
        if device == Device::Keyboard { &mut self.keys } else { &mut self.buttons }
    }

    pub(crate) fn switch(&mut self, setting: Setting) -> Option<&mut bool> {
        Some(match setting {
            Setting::Fullscreen => &mut self.fullscreen,
            Setting::ReducedMotion => &mut self.reduced_motion,
            Setting::WaitForTap => &mut self.wait_for_tap,
            Setting::SubtitleBacking => &mut self.subtitle_backing,
            Setting::WholeLines => &mut self.whole_lines,
            Setting::Captions => &mut self.captions,
            _ => return None,
        })
    }

    pub(crate) fn slider(&mut self, setting: Setting) -> Option<(&mut f32, Scale)> {
        let volume = Scale { least: 0.0, most: 1.0, step: 0.05 };
        Some(match setting {
            Setting::TextSize => (&mut self.text_size, Scale { least: 0.8, most: 2.0, step: 0.1 }),
            Setting::TextSpeed => (&mut self.text_speed, Scale { least: 0.25, most: 2.5, step: 0.25 }),
            Setting::MasterVolume => (&mut self.volumes.master, volume),
            Setting::MusicVolume => (&mut self.volumes.music, volume),
            Setting::EffectsVolume => (&mut self.volumes.effects, volume),
            Setting::VoiceVolume => (&mut self.volumes.voices, volume),
            _ => return None,
        })
    }

    /// Brings numbers that were edited in the file back to what the screen can show.
    pub(crate) fn within_limits(mut self) -> Self {
        use Setting::*;
        for setting in [TextSize, TextSpeed, MasterVolume, MusicVolume, EffectsVolume, VoiceVolume] {
            if let Some((value, scale)) = self.slider(setting) {
                *value = value.max(scale.least).min(scale.most);
            }
        }
        self
    }
}
