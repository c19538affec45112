//! Who says a line, and for how long.

use super::{Context, Wait};
use crate::event::Event;
use crate::game::Game;
use crate::world::ThingId;
use wayfare_format::{CharacterId, Millis, Ref, SoundId, TextId};

const MS_PER_CHARACTER: u32 = 50;
const SHORTEST_LINE: Millis = 1500;
/// The breath after a recorded line.
const AFTER_VOICE: Millis = 250;

/// How long a line of this source text lasts at the default pace.
pub fn reading_time(source: &str) -> Millis {
    (source.chars().count() as u32).saturating_mul(MS_PER_CHARACTER).max(SHORTEST_LINE)
}

/// How long lines last. The default is the headless rule: 50 ms a character of the source text, and at least 1.5 s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    /// At 2, lines last half as long.
    pub speed: f32,
    /// A foreground line stays until [`Input::NextLine`](crate::Input::NextLine).
    pub wait_for_tap: bool,
    /// A line with a recording lasts as long as that does.
    pub voices: bool,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { speed: 1.0, wait_for_tap: false, voices: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Speaker {
    /// None for a voice.
    pub thing: Option<ThingId>,
    pub character: Option<CharacterId>,
}

/// A line that is being said.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Spoken {
    pub speaker: Speaker,
    pub text: TextId,
    pub context: Context,
    /// For a reply, the names of the action's `a` and `b`.
    pub names: [Option<TextId>; 2],
    pub voice: Option<SoundId>,
    pub started: u64,
    pub left: Millis,
    /// It stays after its time, until a tap.
    pub held: bool,
}

impl Game {
    /// Sets how long the lines that begin from now on last.
    pub fn set_pacing(&mut self, pacing: Pacing) {
        self.words.pacing = pacing;
        if let Some(fiber) = self.state.foreground.as_mut().filter(|_| !pacing.wait_for_tap) {
            fiber.each_mut(&mut |fiber| {
                if let Wait::Line(line) = &mut fiber.wait {
                    line.held = false;
                }
            });
        }
    }

    pub(super) fn say(
        &mut self,
        who: Ref,
        text: TextId,
        voice: Option<SoundId>,
        is_reply: bool,
        context: Context,
        background: bool,
    ) -> Wait {
        let Some(speaker) = self.speaker(who, context) else { return Wait::Nothing };
        let pacing = self.words.pacing;
        let voice = self.words.voice(text).or(voice);
        let recorded = voice.filter(|_| pacing.voices).map(|voice| self.bundle.media().sounds[voice.index()].duration);
        let read = reading_time(&self.story[text].source);
        let line = Spoken {
            speaker,
            text,
            context,
            names: if is_reply { self.replying() } else { [None; 2] },
            voice,
            started: self.state.clock,
            left: match recorded.filter(|&ms| ms > 0) {
                Some(ms) => ms.saturating_add(AFTER_VOICE),
                None => (f64::from(read) / f64::from(pacing.speed.max(0.01))).ceil() as Millis,
            },
            held: pacing.wait_for_tap && !background,
        };
        self.changes += 1;
        if !self.skipping {
            let (who, name, color) = self.describe(speaker);
            self.tell(Event::Say { who, name, text: self.wording(&line), color, voice });
        }
        Wait::Line(line)
    }

    /// With no action to answer, a reply is a `hint` that has run out: it is about the hint item, or else the hero.
    fn replying(&self) -> [Option<TextId>; 2] {
        let [a, b] = self.state.replying;
        let hint_item = self.story.hint_item.map(|item| self.story[item].name);
        [a.or(hint_item).or_else(|| self.name_of(self.hero_id())), b]
    }

    /// None for a thing that is no longer there.
    fn speaker(&self, who: Ref, context: Context) -> Option<Speaker> {
        let thing = self.resolve(who, context).map(|id| match who {
            Ref::Named(name) if !self.shows(id) => self.shown_actor(name).unwrap_or(id),
            _ => id,
        });
        let character = match (thing, who) {
            (Some(id), _) => self.thing(id).and_then(|thing| thing.character),
            (None, Ref::Named(name)) => self.lookup.characters.get(&name).copied(),
            (None, _) => None,
        };
        (thing.is_some() || character.is_some()).then_some(Speaker { thing, character })
    }

    /// A speaker's id, name and colour.
    pub(crate) fn describe(&self, speaker: Speaker) -> (String, String, [u8; 3]) {
        let character = speaker.character.map(|character| &self.story[character]);
        let id = character.map(|it| self.story[it.id].to_owned()).or(speaker.thing.map(|id| self.spell_id(id)));
        let name = speaker.thing.and_then(|id| self.name_of(id)).or(character.map(|it| it.name));
        let name = name.map(|name| self.shown(name, Context::GAME));
        (id.unwrap_or_default(), name.unwrap_or_default(), character.map_or([255; 3], |it| it.color))
    }
}
