//! Turns the game's events into sound, toasts, history and autosaves.

use wayfare_engine::{Event, Snapshot};
use wayfare_format::{ControlStyle, HINT_EVENT, SoundId};

use super::journal::KnownGoals;
use super::{Shell, peril};
use crate::audio::Sounding;
use crate::paint::Icon;
use crate::ui::{Command, Said, Screen, Toast, filled, interface, uses_coin};

const HISTORY: usize = 200;
const MOST_TOASTS: usize = 3;
/// How long a new item stands out in the bag.
const GAINED: u64 = 1800;

/// The story as the shell last saw it, to tell what is new.
#[derive(Default)]
pub(super) struct Seen {
    bag: Vec<(String, u32)>,
    pub goals: KnownGoals,
    travel_open: bool,
    /// The music and the ambience that have had their captions.
    loops: Vec<SoundId>,
    /// The story has asked for the map, which can be used only once it is at rest.
    owes_map: bool,
    /// Something has happened that the autosave does not have.
    pub unsaved: bool,
    /// The art to keep loaded must be chosen again.
    pub art_stale: bool,
    /// A first-time player has yet to be told how to play.
    pub owes_hint: bool,
    /// Where a second try begins after a loss: at the last autosave, or else where this play began.
    pub second_try: Option<Snapshot>,
}

impl Shell {
    /// Marks the game's present state as seen, so that none of it is announced.
    pub(super) fn see_afresh(&mut self) {
        self.seen = Seen {
            bag: self.bag_counts(),
            goals: KnownGoals::of(&self.game.journal()),
            art_stale: true,
            second_try: peril::has_losses(&self.game).then(|| self.game.snapshot()),
            ..Seen::default()
        };
    }

    pub(super) fn follow_story(&mut self) {
        if !self.view.playing {
            return;
        }
        let events = self.game.take_events();
        let eventful = !events.is_empty();
        for event in events {
            if let Some(hook) = &mut self.hook {
                hook.heard(&event);
            }
            self.follow_event(event);
        }
        self.follow_bag();
        self.follow_travel();
        self.follow_question();
        let at_rest = self.game.at_rest();
        if !at_rest || self.game.modal_panel().is_some() {
            self.view.coin = None;
        }
        if self.game.ended() {
            if self.view.screens.is_empty() && self.game.speech().is_empty() {
                self.open(Screen::Ending);
            }
        } else if at_rest {
            if eventful || self.seen.unsaved {
                self.follow_journal();
            }
            if std::mem::take(&mut self.seen.owes_map)
                && let Some(map) = self.game.map()
            {
                self.open(Screen::Map(map.region));
            }
            if std::mem::take(&mut self.seen.owes_hint) {
                let key = match interface(&self.game).style {
                    ControlStyle::Verbs if uses_coin(&self.game, &self.view.settings) => "howToPlayCoin",
                    ControlStyle::Verbs => "howToPlay",
                    ControlStyle::TwoClick => "howToPlayTwoClick",
                    ControlStyle::Classic => "howToPlayClassic",
                };
                self.toast(filled(&self.game, key, &[]), Some(Icon::Hand));
            }
            if self.seen.unsaved {
                self.seen.art_stale = true;
                self.autosave_if_safe();
            }
        }
    }

    fn follow_event(&mut self, event: Event) {
        match event {
            Event::Say { who, name, text, color, .. } => {
                if who == "document" {
                    self.view.scroll = 0.0;
                }
                if self.view.history.len() == HISTORY {
                    self.view.history.pop_front();
                }
                self.view.history.push_back(Said { name, text, color });
            }
            Event::Toast { text } => self.toast(text, None),
            Event::Sfx { sound, caption, .. } => {
                self.mixer.effect(sound);
                self.caption(sound, caption);
            }
            Event::Note { .. } => self.announce_note(),
            Event::Achievement { title, .. } => self.announce_achievement(&title),
            Event::Room { .. } | Event::Retry => {
                if event == Event::Retry {
                    self.seen.goals = KnownGoals::of(&self.game.journal());
                    self.see_other_bag();
                }
                (self.seen.art_stale, self.seen.unsaved, self.drawing.frugal) = (true, true, false);
                (self.view.revealing, self.view.ripple, self.view.coin) = (false, None, None);
                self.pointing.leave_room();
                self.shut_drawer();
                self.view.drawer.tools = None;
                self.scene_focus = None;
                self.view.focus.take_if(|focus| matches!(focus, Command::Target(_)));
            }
            Event::Custom { id, .. } if id == HINT_EVENT && self.view.screens.is_empty() => self.open(Screen::Hint),
            Event::OpenMap => self.seen.owes_map = true,
            Event::Travel(_) => self.seen.art_stale = true,
            Event::Rested => self.seen.unsaved = true,
            Event::Fault { message } => self.toast(message, Some(Icon::Warning)),
            _ => {}
        }
    }

    fn bag_counts(&self) -> Vec<(String, u32)> {
        self.game.bag().into_iter().map(|item| (item.id, item.count)).collect()
    }

    /// Turns the bag to the page of a newly gained item.
    fn follow_bag(&mut self) {
        let bag = self.bag_counts();
        if bag == self.seen.bag {
            return;
        }
        let had = |id: &str| self.seen.bag.iter().find(|(held, _)| held == id).map_or(0, |&(_, count)| count);
        if let Some(at) = bag.iter().rposition(|(id, count)| *count > had(id)) {
            self.view.bag_page = self.composed.layout.page_of(at, bag.len());
            self.view.gained = Some((bag[at].0.clone(), self.view.clock + GAINED));
        }
        self.seen.bag = bag;
    }

    /// Marks another hero's items as seen, so that they do not show as gains.
    pub(super) fn see_other_bag(&mut self) {
        (self.seen.bag, self.view.bag_page) = (self.bag_counts(), 0);
    }

    fn follow_travel(&mut self) {
        let open = self.game.travel_open();
        if open && !self.seen.travel_open {
            let stage = self.composed.stage;
            self.view.travel_at_left = stage.screen_point(self.game.position())[0] > stage.area.centre()[0];
            self.view.scroll = 0.0;
        }
        self.seen.travel_open = open;
    }

    /// Shows the caption that a command gave a sound, or else the sound's own.
    fn caption(&mut self, sound: SoundId, given: Option<String>) {
        if !self.view.settings.captions {
            return;
        }
        let own = self.game.story().presentation.captions.iter().find(|&&(captioned, _)| captioned == sound);
        if let Some(text) = given.or_else(|| own.map(|&(_, text)| self.game.filled(text, &[]))) {
            self.toast(text, Some(Icon::Speaker));
        }
    }

    /// Captions the music and the ambience that have begun, or were playing when captions were turned on.
    fn caption_loops(&mut self) {
        if !self.view.playing || !self.view.settings.captions {
            return self.seen.loops.clear();
        }
        if self.view.screen().is_some() {
            return;
        }
        let ambience = self.game.ambience().into_iter().filter(|&(_, volume)| volume > 0.0);
        let loops: Vec<_> = self.game.music().into_iter().chain(ambience.map(|(sound, _)| sound)).collect();
        let before = std::mem::replace(&mut self.seen.loops, loops.clone());
        for sound in loops.into_iter().filter(|sound| !before.contains(sound)) {
            self.caption(sound, None);
        }
    }

    pub(super) fn follow_sound(&mut self) {
        self.caption_loops();
        let game = &self.game;
        let sounding = if self.view.playing {
            let voices = game.speech().iter().filter_map(|line| Some((line.voice?, line.started))).collect();
            Sounding { music: game.music(), ambience: game.ambience(), voices }
        } else {
            let music = game.story().presentation.title_screen.as_ref().and_then(|title| title.music);
            Sounding { music, ..Sounding::default() }
        };
        // After a load or an interruption, a recording begins where the mouth has got to.
        self.mixer.follow_from(sounding, || {
            let lines = game.styled_lines().into_iter();
            lines.filter_map(|said| Some(((said.line.voice?, said.line.started), said.lips.position?))).collect()
        });
        self.mixer.set_paused(self.view.playing && self.view.screen().is_some_and(|screen| screen != Screen::Ending));
    }

    /// Shows a toast for as long as it takes to read at the player's text speed.
    pub(super) fn toast(&mut self, text: String, icon: Option<Icon>) {
        let reading =
            (2000.0 + 55.0 * text.chars().count() as f32).min(15_000.0) / self.view.settings.text_speed.min(1.5);
        let toasts = &mut self.view.toasts;
        toasts.retain(|toast| toast.text != text);
        if toasts.len() == MOST_TOASTS {
            // An urgent one is the last to be pushed out.
            toasts.remove(toasts.iter().position(|toast| !toast.is_urgent()).unwrap_or_default());
        }
        toasts.push(Toast { text, icon, until: self.view.clock + reading as u64 });
    }
}
