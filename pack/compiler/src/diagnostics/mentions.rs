//! Every name that lowering declares or resolves, with its place. Only a run for an editor keeps them.

use std::collections::HashSet;
use std::sync::Arc;

use super::Span;

/// The word that an editor puts at its cursor, to learn which names could stand there.
pub const PROBE: &str = "wayfare_probe";

/// What stands before a Yarn node's title in the flag that counts its visits.
pub const VISITS: &str = "visits-";

/// What a name can be. A lookup's kind is the word that its errors use, so there are more than these.
pub mod kind {
    pub const ANIMATION: &str = "animation";
    pub const BLOCKER: &str = "blocker";
    pub const BUTTON: &str = "button";
    pub const CHARACTER: &str = "character";
    pub const CHECKPOINT: &str = "checkpoint";
    /// A jump in Yarn whose title is worked out in play, and so may be any. It has no id.
    pub const COMPUTED_TITLE: &str = "computed title";
    pub const DESTINATION: &str = "destination";
    pub const DOCUMENT: &str = "document";
    pub const ENDING: &str = "ending";
    pub const ENTRY: &str = "entry or marker";
    pub const EVENT: &str = "event";
    pub const FLAG: &str = "flag";
    /// What an entry of `lint.ignore` is about, which may be a name of any kind.
    pub const IGNORED: &str = "ignored name";
    pub const ITEM: &str = "item";
    pub const NODE: &str = "node";
    pub const NOTE: &str = "note";
    pub const OBJECTIVE: &str = "objective";
    pub const OBJECT_TYPE: &str = "object type";
    pub const PANEL: &str = "panel";
    pub const PICTURE: &str = "picture";
    pub const REGION: &str = "region";
    pub const ROOM: &str = "room";
    pub const ROOM_TYPE: &str = "room type";
    pub const ROUTINE: &str = "routine";
    pub const SCRIPT: &str = "script";
    pub const SFX: &str = "sfx";
    pub const SMART_VARIABLE: &str = "smart variable";
    pub const STATE: &str = "state";
    /// A hotspot, exit, prop, actor, layer or loose object.
    pub const THING: &str = "thing";
    pub const TOPIC: &str = "topic";
    pub const TRIGGER: &str = "trigger";
    pub const VARIABLE: &str = "variable";
    pub const VERB: &str = "verb";
    pub const VOICE: &str = "voice";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declares,
    /// Gives it a place in a layout.
    Places,
    /// Gives a flag a value, or emits an event.
    Sets,
    Uses,
    /// Stands before the dot of `room.id`.
    Qualifies,
}

/// One name in the source. A word that names two things at once, such as an item and a prop, is mentioned twice.
#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: Arc<str>,
    pub id: Box<str>,
    /// The room or room type that has it; for a state or an animation, the thing. Without one, it is every one of that id.
    pub home: Option<Box<str>>,
    pub role: Role,
    /// It may hold more than the name: quotes, a room, or a whole line. It is empty if the name is its file's.
    pub span: Span,
}

#[derive(Clone, Default)]
pub(crate) struct Mentions {
    pub all: Vec<Mention>,
    kinds: Vec<Arc<str>>,
    /// By `RoomId`.
    pub rooms: Vec<Box<str>>,
    /// The titles of Yarn nodes, which `seen` takes for topics.
    pub nodes: HashSet<Box<str>>,
    /// The file that holds the [`PROBE`], in a run that looks for nothing else.
    pub probed: Option<String>,
    /// The names that could stand in the probe's place, each with what it is.
    pub expected: Vec<(String, String)>,
}

impl Mentions {
    pub fn probing(file: Option<&str>) -> Self {
        Self { probed: file.map(str::to_owned), ..Self::default() }
    }

    pub fn add(&mut self, kind: &str, id: &str, home: Option<&str>, role: Role, span: Span) {
        if span == Span::default() {
            return;
        }
        let kind = match kind {
            "hero" => kind::CHARACTER,
            "world" => kind::DESTINATION,
            kind::TOPIC if self.nodes.contains(id) => kind::NODE,
            other => other,
        };
        // The copy of a template has its arguments after its name.
        let is_pattern = kind == kind::ROUTINE || kind == kind::OBJECT_TYPE;
        let id = id.split_once('(').filter(|_| is_pattern).map_or(id, |(own, _)| own);
        let known = self.kinds.iter().find(|known| ***known == *kind).cloned();
        let kind = known.unwrap_or_else(|| self.kinds.push_mut(kind.into()).clone());
        self.all.push(Mention { kind, id: id.into(), home: home.map(Box::from), role, span });
    }

    pub fn is_probe(&self, word: &str) -> bool {
        self.probed.is_some() && word.contains(PROBE)
    }

    pub fn expect<'a>(&mut self, what: &str, names: impl IntoIterator<Item = &'a str>) {
        self.expected.extend(names.into_iter().map(|name| (name.to_owned(), what.to_owned())));
    }
}
