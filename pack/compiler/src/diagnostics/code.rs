//! The stable name of each kind of diagnostic.

use std::fmt;

macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $name:literal,)*) => {
        /// What kind of fault a diagnostic reports. Its name never changes, so tools and `lint.ignore` can rely on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),*];

            /// The name that is printed, such as `unknown-room`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }
        }
    };
}

// Each has a row in docs/diagnostics.md.
codes! {
    Syntax = "syntax",
    NoHints = "no-hints",
    InvalidValue = "invalid-value",
    UnreadableFile = "unreadable-file",
    MissingAsset = "missing-asset",
    UnknownRoom = "unknown-room",
    UnknownEntry = "unknown-entry",
    UnknownVerb = "unknown-verb",
    UnknownSfx = "unknown-sfx",
    UnknownItem = "unknown-item",
    UnknownMusic = "unknown-music",
    UnknownVoice = "unknown-voice",
    UnknownTarget = "unknown-target",
    UnknownCharacter = "unknown-character",
    UnknownType = "unknown-type",
    UnknownVariable = "unknown-variable",
    UnknownState = "unknown-state",
    UnknownAnim = "unknown-anim",
    UnknownRoutine = "unknown-routine",
    UnknownScript = "unknown-script",
    UnknownTopic = "unknown-topic",
    UnknownPlace = "unknown-place",
    UnknownBrush = "unknown-brush",
    UnknownParticles = "unknown-particles",
    UnknownBlocker = "unknown-blocker",
    UnknownTrigger = "unknown-trigger",
    UnknownObjective = "unknown-objective",
    UnknownEnding = "unknown-ending",
    UnknownNote = "unknown-note",
    UnknownAchievement = "unknown-achievement",
    UnknownDestination = "unknown-destination",
    UnknownDocument = "unknown-document",
    BadOnTap = "bad-on-tap",
    CostOverStack = "cost-over-stack",
    ExitHotspotClash = "exit-hotspot-clash",
    DuplicateId = "duplicate-id",
    UnknownNode = "unknown-node",
    UnknownFunction = "unknown-function",
    WrongType = "wrong-type",

    ExitToSelf = "exit-to-self",
    RoomUnreachable = "room-unreachable",
    NoWayBack = "no-way-back",
    ItemNeverGained = "item-never-gained",
    ItemRedHerring = "item-red-herring",
    UnknownField = "unknown-field",
    NoZone = "no-zone",
    UnreachableOnFoot = "unreachable-on-foot",
    Untappable = "untappable",
    NeverFadesIn = "never-fades-in",
    Unclickable = "unclickable",
    BackdropSqueezed = "backdrop-squeezed",
    UnknownPose = "unknown-pose",
    UnusedLayout = "unused-layout",
    FlagNeverSet = "flag-never-set",
    EventNeverEmitted = "event-never-emitted",
    FlagNeverRead = "flag-never-read",
    RuleNeverAnswers = "rule-never-answers",
    NoPos = "no-pos",
    UnknownCode = "unknown-code",
    Translation = "translation",
    MissingGlyph = "missing-glyph",
    NotRead = "not-read",
    CountOverStack = "count-over-stack",
    SaveLoses = "save-loses",
    NoEffect = "no-effect",
    HeroTwice = "hero-twice",
    Placeholder = "placeholder",
    Markup = "markup",
    UnknownMood = "unknown-mood",
    Recording = "recording",
    FlagAsText = "flag-as-text",
    AndAfterOr = "and-after-or",
    UnknownSpeaker = "unknown-speaker",
    UnknownCommand = "unknown-command",
    UnknownVisit = "unknown-visit",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
