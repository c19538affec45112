//! Carries out what a control asks for, however it was pressed.

use wayfare_engine::Input;
use wayfare_format::ControlStyle;

use super::Shell;
use crate::paint::Icon;
use crate::ui::{Answer, Coin, Command, Screen, Toast, filled, interface};

impl Shell {
    /// Does what the player means by an input, and says whether it was accepted.
    pub(super) fn play(&mut self, input: Input) -> bool {
        input == Input::NextLine && self.read_on() || self.give(input)
    }

    /// Gives the game an input as it is.
    pub(super) fn give(&mut self, input: Input) -> bool {
        let taken = self.game.input(input.clone()).is_ok();
        if taken && let Some(hook) = &mut self.hook {
            hook.played(&input, &self.game);
        }
        taken
    }

    /// Whether a verb is picked or an item held, so that a tap on a target is an action.
    pub(super) fn armed(&self) -> bool {
        self.holding() || self.game.verbs().iter().any(|verb| verb.picked)
    }

    pub(super) fn holding(&self) -> bool {
        self.game.bag().iter().any(|item| item.held)
    }

    pub(super) fn perform(&mut self, command: Command) {
        self.heard.pressed |= !matches!(command, Command::Target(_) | Command::Read(_) | Command::Panel);
        match command {
            // With two clicks no verb is picked, so of the verbs' keys only that of `look` does anything.
            Command::Verb(verb) if interface(&self.game).style == ControlStyle::TwoClick => {
                if let Some(about) = self.view.attention().filter(|_| verb == "look").cloned() {
                    self.other_click(about);
                }
            }
            Command::Verb(verb) => {
                let again = self.game.verbs().iter().any(|known| known.picked && known.id == verb);
                self.play(if again { Input::Cancel } else { Input::Verb(verb) });
            }
            Command::Item(item) => _ = self.play(Input::Item(item)),
            Command::Target(id) => {
                _ = self.play(if self.armed() { Input::TapTarget(id) } else { Input::DoubleTapTarget(id) })
            }
            Command::CoinVerb(verb) => self.use_coin(verb),
            Command::Choose(option) => {
                self.play(Input::Choose(option));
                (self.view.focus, self.view.scroll) = (None, 0.0);
            }
            Command::Field => self.touch_field(),
            Command::Letter(letter) => self.insert(&letter.to_string()),
            Command::Erase => self.erase(),
            Command::Shift => self.shift(),
            Command::Keys => self.view.answer.keys_shown ^= true,
            Command::Submit => self.submit(),
            Command::Switch(hero) => {
                self.seen.unsaved |= self.play(Input::Switch(hero));
                self.see_other_bag();
            }
            Command::Go(place) => {
                self.close_screen();
                let places = self.game.map().into_iter().flat_map(|map| map.regions).flat_map(|region| region.places);
                if !places.filter(|known| known.current).any(|known| known.id == place) {
                    self.play(Input::Go(place));
                }
            }
            Command::Travel(destination) => self.travel(&destination),
            Command::TurnBag { forward } => self.turn_bag(forward),
            Command::Page { forward } => _ = self.turn_page(forward),
            Command::Bag => self.toggle_drawer(),
            Command::Reveal => self.view.revealing = !self.view.revealing,
            Command::Skip => _ = self.play(Input::Skip),
            Command::Open(screen) => self.open(screen),
            Command::TurnTo(screen) => {
                self.view.screens.pop();
                self.view.screens.push(screen);
                (self.view.scroll, self.view.rebinding) = Default::default();
            }
            Command::Back | Command::Resume => _ = self.back(),
            Command::TellMore => self.tell_more(),
            Command::Continue => _ = self.load(None),
            Command::TryAgain => self.try_again(),
            Command::NewGame => {
                self.new_game();
                self.seen.unsaved = true;
            }
            Command::ToTitle => {
                self.autosave_if_safe();
                self.show_title();
            }
            Command::Quit => self.quit(),
            Command::Save(slot) => {
                self.save(slot);
                self.close_screens();
            }
            Command::Load(slot) => _ = self.load(slot),
            Command::DownloadSave | Command::OpenSave => self.saving.file_request = Some(command),
            Command::Change(setting) => self.step_setting(setting, true),
            Command::Press(button) => _ = self.play(Input::Press(button)),
            Command::Rebind(device, action) => self.await_binding(device, action),
            Command::ResetBindings => self.reset_bindings(),
            Command::Read(_) | Command::Panel => {}
        }
    }

    fn use_coin(&mut self, verb: String) {
        let Some(coin) = self.view.coin.take() else { return };
        self.play(Input::Cancel);
        self.play(Input::Verb(verb));
        let taken = match coin.about {
            Command::Target(id) => self.play(Input::TapTarget(id)),
            Command::Item(id) => self.play(Input::Item(id)),
            _ => false,
        };
        if !taken {
            self.play(Input::Cancel);
        }
    }

    /// Whether a right-click opens the verb coin. Otherwise it acts.
    pub(super) fn has_coin(&self) -> bool {
        interface(&self.game).style == ControlStyle::Verbs
    }

    /// A right-click in a style with no coin. Says whether it was on a target or an item.
    fn other_click(&mut self, about: Command) -> bool {
        let input = match about {
            _ if !self.running() || !self.game.at_rest() => return false,
            Command::Target(id) => Input::RightClickTarget(id),
            Command::Item(id) => Input::RightClickItem(id),
            _ => return false,
        };
        self.play(input);
        true
    }

    /// Opens the verb coin, or does what the style has in its place. Says whether there was a target for it.
    pub(super) fn open_coin(&mut self, about: Command, at: [f32; 2]) -> bool {
        if !self.has_coin() {
            return self.other_click(about);
        }
        let name = match &about {
            _ if !self.running() || !self.game.at_rest() => None,
            Command::Target(id) => self.game.targets().into_iter().find(|target| target.id == *id).map(|t| t.name),
            Command::Item(id) => self.game.bag().into_iter().find(|item| item.id == *id).map(|item| item.name),
            _ => None,
        };
        self.view.coin = name.map(|name| Coin { at, about, name });
        self.view.coin.is_some()
    }

    pub(super) fn turn_bag(&mut self, forward: bool) {
        let layout = &self.composed.layout;
        let pages = layout.bag_pages(self.game.bag().len());
        let page = self.view.bag_page.min(pages - 1);
        self.view.bag_page = match (layout.arrows.is_empty(), forward) {
            (true, true) => (page + 1) % pages,
            (true, false) => (page + pages - 1) % pages,
            (false, true) => (page + 1).min(pages - 1),
            (false, false) => page.saturating_sub(1),
        };
    }

    fn travel(&mut self, destination: &str) {
        let refusal = match self.game.travel().travel(destination, false) {
            Ok(()) => {
                self.seen.unsaved = true;
                if let Some(hook) = &mut self.hook {
                    hook.travelled(destination);
                }
                return;
            }
            Err(refusal) => refusal,
        };
        let game = &self.game;
        let counted =
            |name: &str, count: u32| filled(game, "itemCount", &[("name", name), ("count", &count.to_string())]);
        let lacking: Vec<_> = refusal.missing.iter().map(|cost| counted(&cost.name, cost.count)).collect();
        let text = match lacking.is_empty() {
            true => filled(game, "tripRefused", &[]),
            false => filled(game, "missing", &[("name", &lacking.join(", "))]),
        };
        // If a listener has begun to speak, it explains the refusal, so no toast is shown.
        if game.at_rest() {
            self.toast(text, Some(Icon::Warning));
        }
    }

    pub(super) fn open(&mut self, screen: Screen) {
        if matches!(screen, Screen::Save | Screen::Load) {
            self.view.slots = self.saving.list();
        }
        if screen == Screen::Hint {
            self.ask_for_hint();
        }
        self.view.screens.push(screen);
        self.screen_changed();
        if screen == Screen::History {
            self.view.scroll = f32::MAX;
        }
    }

    pub(super) fn close_screen(&mut self) {
        let closed = self.view.screens.pop();
        self.screen_changed();
        if !self.view.screens.is_empty() {
            // Return the focus to the button that opened the screen.
            let opener = |screen| {
                if matches!(screen, Screen::Settings(_)) { Screen::Settings(crate::Tab::General) } else { screen }
            };
            self.view.focus = closed.map(opener).map(Command::Open);
        }
    }

    pub(super) fn close_screens(&mut self) {
        self.view.screens.clear();
        self.screen_changed();
    }

    fn screen_changed(&mut self) {
        (self.view.focus, self.view.coin, self.view.scroll) = (None, None, 0.0);
        self.view.rebinding = Default::default();
        self.let_go();
    }

    /// Closes whatever is on top, and says whether anything was.
    pub(super) fn back(&mut self) -> bool {
        match self.view.screen() {
            Some(Screen::Title | Screen::Ending) => return false,
            Some(_) => self.close_screen(),
            None if self.view.coin.is_some() => self.view.coin = None,
            None if self.game.modal_panel().is_some() => return self.press_back(),
            None if self.game.travel_open() => self.game.travel().close(),
            None => return self.close_document() || self.shut_drawer(),
        }
        true
    }

    /// Escape: one step out, or into the menu.
    pub(super) fn escape(&mut self) {
        if !self.back() && self.view.screens.is_empty() {
            self.open(Screen::Pause);
        }
    }

    /// As on any phone, Back leaves from the first screen.
    pub(super) fn system_back(&mut self) {
        if self.view.screen() == Some(Screen::Title) { self.quit() } else { self.escape() }
    }

    pub(super) fn show_title(&mut self) {
        self.view.playing = false;
        self.view.slots = self.saving.list();
        self.view.can_continue = self.view.slots.iter().any(|save| save.slot == crate::storage::Slot::Auto);
        self.view.screens.clear();
        self.view.toasts.clear();
        self.seen.art_stale = true;
        self.open(Screen::Title);
    }

    pub(super) fn new_game(&mut self) {
        let first_time = !self.view.playing && !self.view.can_continue;
        self.game.take_events();
        self.game.restart();
        self.begin_play();
        self.seen.owes_hint = first_time;
    }

    fn try_again(&mut self) {
        let Some(snapshot) = self.seen.second_try.take() else { return self.new_game() };
        self.game.take_events();
        self.game.rewind(&snapshot);
        self.begin_play();
    }

    /// Shows the game as it now is: new, loaded or at a checkpoint.
    pub(super) fn begin_play(&mut self) {
        let view = &mut self.view;
        (view.playing, view.revealing, view.bag_page, view.gained, view.ripple) = (true, false, 0, None, None);
        view.answer = Answer::default();
        view.hurried.clear();
        view.drawer = Default::default();
        view.history.clear();
        view.toasts.retain(Toast::is_warning);
        self.scene_focus = None;
        self.close_screens();
        self.painter.forget_frames();
        // A save from before the game had two clicks may hold a picked verb, which nothing would show.
        if interface(&self.game).style == ControlStyle::TwoClick && self.game.verbs().iter().any(|verb| verb.picked) {
            _ = self.game.input(Input::Cancel);
        }
        self.see_afresh();
    }
}
