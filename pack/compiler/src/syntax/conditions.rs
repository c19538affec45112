//! Conditions as written.

use super::declaring::*;
use super::fingerprint::Renamed;

#[derive(Default)]
pub(crate) struct Condition {
    pub span: Span,
    pub fingerprint: u64,
    pub form: Either<bool, Either<Word, Box<Test>>>,
}

impl Shape for Condition {
    fn expected() -> String {
        "a condition, such as 'flag', '!flag' or { has: 'key' }".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::Bool(_) | Json::Text(_) | Json::Object(_))
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let fingerprint = reader.former.fingerprint(node, Some(Renamed::Flag));
        Some(Self { span: node.span, fingerprint, form: reader.read(node)? })
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        define("Condition", definitions, Either::<bool, Either<Word, Test>>::schema)
    }
}

keywords! {
    TravelTest { StageReached "stage_reached", InWorld "in_world", WorldVisited "world_visited" }
}

forms! {
    /// A condition written as an object. As a text, `'lit'` holds while that flag is true and `'!lit'` while it is not.
    Test "condition" {
        Flag {
            /// Tests a flag: alone, that it is not false, 0, `''` or unset. With several comparisons, all must hold.
            flag: Word,
            /// The flag equals this. An unset flag equals 0 and false.
            eq: Option<FlagValue>,
            /// The flag is this number or more.
            gte: Option<i64>,
            /// The flag is less than this number.
            lt: Option<i64>,
        }
        Has {
            /// The active hero holds this item, used or not.
            has: Word,
            /// At least this many. Default 1.
            count: Option<Located<Count<0>>>,
        }
        Not {
            /// This condition does not hold.
            not: Condition,
        }
        All {
            /// Each of these conditions holds.
            all: Several<Condition>,
        }
        Any {
            /// At least one of these conditions holds.
            any: Several<Condition>,
        }
        Room {
            /// The active hero is in this room.
            room: Word,
        }
        Visited {
            /// This room has been entered.
            visited: Word,
        }
        Prop {
            /// `[prop, state]`: a prop or loose object is in that state. Another room's is `'room.id'`.
            prop: (Word, Token),
        }
        Unlocked {
            /// This place on the map is unlocked.
            unlocked: Word,
        }
        Seen {
            /// The topic or choice with this `id` has been picked. A type's own topic is tested per location or instance.
            seen: Word,
        }
        ActorIn {
            /// `[character, room]`: the character is in that room.
            actor_in "actorIn": (Word, Word),
        }
        ObjectIn {
            /// `[loose id, room]`: the loose object is in that room.
            object_in "objectIn": (Word, Word),
        }
        Player {
            /// This hero is the active one.
            player: Word,
        }
        InWorld {
            /// The world of this destination is the live one.
            in_world: Word,
        }
        WorldVisited {
            /// There has been an arrival in the world of this destination.
            world_visited: Word,
        }
        StageReached {
            /// `reach_stage` has run with this name, in the live world.
            stage_reached: Word,
        }
        Travel {
            /// Another spelling of the three travel conditions.
            test "type": TravelTest,
            /// The stage, for `stage_reached`.
            stage: Option<Word>,
            /// The destination, for `in_world` and `world_visited`.
            destination: Option<Word>,
        }
    }
}
