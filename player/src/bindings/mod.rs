//! Which key and which button does what: the defaults, and what the player has changed.

mod devices;

use std::collections::BTreeMap;

pub use devices::{Device, Key, PadButton};
pub(crate) use devices::{Stroke, is_latin};
use wayfare_format::Story;

/// By [`Action::id`], the name of its key or button. An empty name is none at all, and no name is the default.
pub(crate) type Changes = BTreeMap<String, Option<String>>;

/// What a key or a button can be bound to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Cancel,
    Next,
    Previous,
    Menu,
    Coin,
    Reveal,
    Bag,
    Journal,
    Hint,
    Map,
    NextHero,
    NextLine,
    Save,
    Load,
    Fullscreen,
    Verb(String),
    /// Presses the button of a panel that the game gives this key.
    Shortcut(char),
}

/// Each action with its id, which is also the key of its menu text, and its default key and button.
const BUILT_IN: &[(Action, &str, Option<Key>, Option<PadButton>)] = &[
    (Action::Up, "up", Some(Key::Up), Some(PadButton::Up)),
    (Action::Down, "down", Some(Key::Down), Some(PadButton::Down)),
    (Action::Left, "left", Some(Key::Left), Some(PadButton::Left)),
    (Action::Right, "right", Some(Key::Right), Some(PadButton::Right)),
    (Action::Confirm, "confirm", Some(Key::Enter), Some(PadButton::South)),
    (Action::Cancel, "cancel", Some(Key::Backspace), Some(PadButton::East)),
    (Action::Next, "next", Some(Key::Tab), Some(PadButton::RightShoulder)),
    (Action::Previous, "previous", Some(Key::ShiftTab), Some(PadButton::LeftShoulder)),
    (Action::Menu, "menu", None, None),
    (Action::Coin, "otherClick", Some(Key::Char('c')), Some(PadButton::West)),
    (Action::Reveal, "reveal", Some(Key::Char('h')), Some(PadButton::North)),
    (Action::Bag, "bag", Some(Key::Char('i')), None),
    (Action::Journal, "journal", Some(Key::Char('j')), Some(PadButton::Select)),
    (Action::Hint, "hint", Some(Key::Char('?')), None),
    (Action::Map, "map", Some(Key::Char('m')), None),
    (Action::NextHero, "nextHero", Some(Key::Char('x')), None),
    (Action::NextLine, "nextLine", Some(Key::Char('.')), None),
    (Action::Save, "save", Some(Key::Function(5)), None),
    (Action::Load, "load", Some(Key::Function(9)), None),
    (Action::Fullscreen, "fullscreen", Some(Key::Function(11)), None),
];

impl Action {
    pub(crate) fn id(&self) -> String {
        match self {
            Self::Verb(verb) => format!("verb.{verb}"),
            Self::Shortcut(letter) => format!("panel.{letter}"),
            _ => BUILT_IN.iter().find(|known| known.0 == *self).map_or("", |known| known.1).into(),
        }
    }

    /// Whether it goes on for as long as its key is held.
    pub(crate) fn repeats(&self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::Next | Self::Previous)
    }

    /// Whether the menus are worked with it. Such an action is never without a key and a button.
    pub(crate) fn navigates(&self) -> bool {
        self.repeats() || matches!(self, Self::Confirm | Self::Cancel)
    }
}

/// What binding a key did to the action that had it, or why it was not done.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rebound {
    NoConflict,
    /// That action has the other's old key now, or none if there was none.
    Swapped(Action, Option<Stroke>),
    /// Refused: that action would be left with none, and the menus need it.
    Needed(Action),
    /// Refused: it is one of those that [keep their meaning](Stroke::is_fixed).
    Fixed,
}

/// A game's actions, each with its key or button on one device. No two have the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings(Vec<(Action, Option<Stroke>)>);

fn default_of(device: Device, key: Option<Key>, button: Option<PadButton>) -> Option<Stroke> {
    if device == Device::Keyboard { key.map(Stroke::Key) } else { button.map(Stroke::Pad) }
}

impl Bindings {
    /// The player's choice comes before the game's, and that before the built-in one. Changes that would leave the
    /// menus without a key can only come from an edited file, and are all ignored.
    pub fn new(story: &Story, device: Device, changes: &Changes) -> Self {
        let has = |action: &Action| match action {
            Action::Map => story.map.is_some(),
            Action::Journal => !story.objectives.is_empty() || !story.notes.is_empty(),
            Action::Hint => story.has_auto_hints(),
            Action::NextHero => story.heroes.len() > 1,
            _ => true,
        };
        let built_in = BUILT_IN.iter().filter(|known| has(&known.0));
        let mut defaults: Vec<_> = built_in.map(|it| (it.0.clone(), default_of(device, it.2, it.3))).collect();
        let first_own = defaults.len();
        let letter = |letter: Option<char>| default_of(device, letter.map(Key::Char), None);
        // With two clicks no verb is picked, and only that of the right-click has a use for a key.
        let picks_verbs = story.presentation.interface.style != wayfare_format::ControlStyle::TwoClick;
        for verb in story.verbs.iter().filter(|verb| picks_verbs || story[verb.id] == *"look") {
            let key = verb.key.as_ref().and_then(|key| key.to_lowercase().parse().ok());
            defaults.push((Action::Verb(story[verb.id].into()), letter(key)));
        }
        for key in story.panels.shortcuts().filter_map(|button| button.key) {
            if defaults.iter().all(|known| known.0 != Action::Shortcut(key)) {
                defaults.push((Action::Shortcut(key), letter(Some(key))));
            }
        }

        let chosen = |action: &Action| match changes.get(&action.id())?.as_deref()? {
            "" => Some(None),
            name => Stroke::named(device, name).filter(|stroke| !stroke.is_fixed()).map(Some),
        };
        let chosen: Vec<_> = defaults.iter().map(|(action, _)| chosen(action)).collect();
        let mut order: Vec<_> = (0..defaults.len()).collect();
        order.sort_by_key(|&at| (chosen[at].is_none(), at < first_own));
        let mut bindings = Self(defaults.iter().map(|(action, _)| (action.clone(), None)).collect());
        for at in order {
            bindings.0[at].1 = chosen[at].unwrap_or(defaults[at].1).filter(|&stroke| bindings.action(stroke).is_none());
        }
        let is_whole = bindings.0.iter().all(|(action, stroke)| stroke.is_some() || !action.navigates());
        if is_whole { bindings } else { Self::new(story, device, &Changes::new()) }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.0.iter().map(|(action, _)| action)
    }

    pub fn stroke(&self, action: &Action) -> Option<Stroke> {
        self.0.iter().find(|bound| bound.0 == *action)?.1
    }

    fn action(&self, stroke: Stroke) -> Option<&Action> {
        self.0.iter().find(|bound| bound.1 == Some(stroke)).map(|bound| &bound.0)
    }

    /// What a key or a button does. In a menu the built-in ones still navigate, unless they do so in another way.
    pub fn meaning(&self, stroke: Stroke, in_menu: bool) -> Option<Action> {
        let bound = self.action(stroke);
        let built_in = || BUILT_IN.iter().find(|it| default_of(stroke.device(), it.2, it.3) == Some(stroke));
        Some(match stroke {
            Stroke::Key(Key::Escape) | Stroke::Pad(PadButton::Start) => Action::Menu,
            Stroke::Key(Key::AltEnter) => Action::Fullscreen,
            Stroke::Pad(PadButton::StickUp) => Action::Up,
            Stroke::Pad(PadButton::StickDown) => Action::Down,
            Stroke::Pad(PadButton::StickLeft) => Action::Left,
            Stroke::Pad(PadButton::StickRight) => Action::Right,
            _ if in_menu && !bound.is_some_and(Action::navigates) => {
                built_in().map(|it| &it.0).filter(|action| action.navigates()).or(bound)?.clone()
            }
            _ => bound?.clone(),
        })
    }

    /// Notes in `changes` that `action` has `stroke` from now on.
    pub fn rebind(&self, action: &Action, stroke: Stroke, changes: &mut Changes) -> Rebound {
        let (old, other) = (self.stroke(action), self.action(stroke).filter(|&other| other != action));
        // A game may give a verb a digit, which no other action can take over.
        let old = old.filter(|old| !old.is_fixed());
        if stroke.is_fixed() {
            return Rebound::Fixed;
        } else if let Some(other) = other.filter(|other| other.navigates() && old.is_none()) {
            return Rebound::Needed(other.clone());
        }
        changes.insert(action.id(), Some(stroke.name()));
        let Some(other) = other else { return Rebound::NoConflict };
        changes.insert(other.id(), Some(old.map(Stroke::name).unwrap_or_default()));
        Rebound::Swapped(other.clone(), old)
    }
}
