//! Which format version a save says, decided from its document.
//!
//! [`DOCUMENT`] is all that a player of version 1 understands. A document that holds any other field, variant or kind
//! of value says version 2, so that such a player leaves it alone. A new field therefore needs nothing here, as long as
//! it is left out or null while it is unused. List one, as [`IGNORED`], only if a game plays the same without it.

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The latest version that can be read.
pub const LATEST: u32 = 2;

pub fn of(document: &[u8]) -> u32 {
    if DOCUMENT.deserialize(&mut serde_json::Deserializer::from_slice(document)).is_ok() { 1 } else { LATEST }
}

/// What a value may be, apart from null.
enum Form {
    Any,
    /// A text, a whole number or a boolean.
    Plain,
    Number,
    List(&'static Form),
    Tuple(&'static [&'static Form]),
    Object(Fields),
    /// One of these texts, or an object of these fields.
    Enum(&'static [&'static str], Fields),
}

/// Names, with the form that they share.
type Fields = &'static [(&'static [&'static str], &'static Form)];

use Form::*;

/// A field that came after version 1, and that its players pass over without harm.
static IGNORED: Form = Any;

static DOCUMENT: Form = Object(&[
    (&["game", "saveVersion"], &Plain),
    (&["now", "before"], &MOMENT),
    (&["typed"], &List(&Plain)),
    (&["release", "twins", "hintPlan"], &IGNORED),
]);

static MOMENT: Form = Object(&[
    (&["clock", "random", "ended", "hero", "verb", "held", "roomMusic"], &Plain),
    (&["facts"], &List(&FACT)),
    (&["entities"], &List(&ENTITY)),
    (&["stances"], &List(&Tuple(&[&ID, &STANCE]))),
    (&["walks"], &List(&WALK)),
    (&["scripts"], &List(&Object(&[(&["id"], &ID), (&["state"], &SCRIPT_STATE)]))),
    (&["foreground"], &FIBER),
    (&["unheard"], &List(&TRAVEL_EVENT)),
    (&["waiting"], &Object(&[(&["verb"], &Plain), (&["operands"], &List(&OPERAND))])),
    (&["tapped"], &Tuple(&[&ID, &Plain])),
    (&["replying"], &Tuple(&[&WORDING, &WORDING])),
    (&["music"], &List(&Plain)),
    (&["camera"], &Object(&[(&["shakesUntil", "entered"], &Plain), (&["pan"], &PAN)])),
    (&["trip"], &Object(&[(&["to", "left", "total"], &Plain)])),
    (&["screen"], &Object(&[(&["shuttle"], &ID), (&["openedAt"], &POINT)])),
    (&["services"], &Any),
]);

static ID: Form = Object(&[(&["room", "id"], &Plain)]);
static POINT: Form = Tuple(&[&Number, &Number]);
static WORDING: Form = Object(&[(&["text", "context"], &Plain), (&["nameOf"], &IGNORED)]);
static CONTEXT: Form = Object(&[(&["room"], &Plain), (&["this"], &ID)]);
static OPERAND: Form = Object(&[(&["item"], &Plain), (&["thing"], &ID)]);
static PAN: Form = Object(&[(&["from", "to"], &Number), (&["since", "ms"], &Plain)]);

static FACT: Form = Object(&[
    (&["name", "value", "room", "world", "extra"], &Plain),
    (&["kind"], &FACT_KIND),
    (&["thing"], &ID),
    (&["skeleton"], &IGNORED),
]);

static FACT_KIND: Form = Enum(
    &["tally", "state", "shown", "visited", "unlocked", "pasted", "whereabouts", "destinationOpen", "worldVisited"],
    &[],
);

static STANCE: Form = Object(&[
    (&["room", "mirrored", "pose"], &Plain),
    (&["at"], &POINT),
    (&["facing"], &Enum(&["left", "right", "front", "back"], &[])),
    (&["acting"], &Tuple(&[&Plain, &Plain, &Plain])),
]);

static ENTITY: Form = Object(&[
    (&["id"], &ID),
    (&["stance"], &STANCE),
    (&["world", "objectType", "follows"], &Plain),
    (&["hero"], &HERO),
    (&["tags"], &List(&Plain)),
    (&["label"], &WORDING),
    (&["components"], &Any),
]);

static HERO: Form = Object(&[
    (&["destination"], &Plain),
    (&["bag"], &List(&Object(&[(&["item", "count", "used"], &Plain)]))),
    (&["outfit"], &List(&Plain)),
]);

static WALK: Form = Object(&[
    (&["who"], &ID),
    (&["path"], &List(&POINT)),
    (&["goal", "faces"], &POINT),
    (&["elapsed", "byScript"], &Plain),
]);

static SCRIPT_STATE: Form = Enum(&["running", "done", "stopped"], &[(&["waiting"], &FIBER), (&["pausing"], &Plain)]);

static FIBER: Form = Object(&[
    (&["frames"], &List(&Enum(&["begin"], &[(&["code"], &CURSOR), (&["leave", "enter"], &PASSAGE)]))),
    (&["wait"], &WAIT),
    (&["script"], &ID),
]);

static CURSOR: Form = Object(&[
    (&["block", "pc", "end", "depth"], &Plain),
    (&["role"], &Enum(&["plain", "cutscene", "talk", "closingTalk", "threshold", "choice"], &[])),
    (&["context"], &CONTEXT),
    (&["skeleton", "twin"], &IGNORED),
]);

static PASSAGE: Form =
    Object(&[(&["room", "trip", "depth"], &Plain), (&["at"], &Object(&[(&["At", "FloorNear"], &POINT)]))]);

static WAIT: Form = Enum(
    &["choice", "until"],
    &[(&["timer", "event"], &Plain), (&["line"], &LINE), (&["walk"], &ID), (&["branches"], &List(&FIBER))],
);

static LINE: Form = Object(&[
    (&["character", "voice", "started", "left", "held"], &Plain),
    (&["thing"], &ID),
    (&["wording"], &WORDING),
    (&["context"], &CONTEXT),
    (&["names"], &Tuple(&[&WORDING, &WORDING])),
]);

static TRAVEL_EVENT: Form = Object(&[
    (&["event"], &Enum(&["departed", "arrived", "failed", "unlocked", "opened", "closed"], &[])),
    (&["from", "to", "first", "reason", "destination", "shuttle"], &Plain),
    (&["seconds"], &Number),
]);

/// The form of an unknown field: only null, which says nothing.
static UNKNOWN: Form = Enum(&[], &[]);

fn require<E: Error>(fits: bool) -> Result<(), E> {
    if fits { Ok(()) } else { Err(E::custom("not in version 1")) }
}

/// Reads a value, and fails if it is not of this form.
impl<'de> DeserializeSeed<'de> for &Form {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        if let Any = self { from.deserialize_ignored_any(IgnoredAny).map(drop) } else { from.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for &Form {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a value of version 1")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        require(matches!(self, Plain))
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        require(matches!(self, Plain | Number))
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        require(matches!(self, Plain | Number))
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        require(matches!(self, Number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        require(matches!(self, Plain) || matches!(self, Enum(words, _) if words.contains(&text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        match *self {
            List(form) => while items.next_element_seed(form)?.is_some() {},
            // The reader of JSON refuses any that are left over.
            Tuple(forms) => {
                for &form in forms {
                    require::<A::Error>(items.next_element_seed(form)?.is_some())?;
                }
            }
            Any | Plain | Number | Object(_) | Enum(..) => return require(false),
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let (Object(fields) | Enum(_, fields @ [_, ..])) = *self else { return require(false) };
        while let Some(name) = members.next_key::<&str>()? {
            match fields.iter().find(|(names, _)| names.contains(&name)) {
                Some(&(_, form)) => members.next_value_seed(form)?,
                None if matches!(self, Object(_)) => members.next_value_seed(&UNKNOWN)?,
                None => return require(false),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    fn version(moment: &str) -> u32 {
        super::of(format!(r#"{{ "game": "inn", "release": "00", "now": {moment} }}"#).as_bytes())
    }

    #[test]
    fn what_the_first_players_read_or_may_ignore_is_version_1() {
        for moment in [
            r#"{ "facts": [{ "name": "n", "value": -3 }, { "kind": "tally", "name": "a\"b", "skeleton": "0" }] }"#,
            r#"{ "camera": { "pan": { "from": 0.5, "to": 9, "ms": 5 }, "tilt": null } }"#,
            r#"{ "services": { "weather": { "rain": 0.5 } }, "foreground": { "wait": "choice" } }"#,
        ] {
            assert_eq!(version(moment), 1, "{moment}");
        }
    }

    #[test]
    fn any_other_field_variant_or_kind_of_value_is_version_2() {
        for moment in [
            r#"{ "ending": "drowned" }"#,
            r#"{ "label": "a name that is known elsewhere" }"#,
            r#"{ "savepoint": {} }"#,
            r#"{ "facts": [{ "name": "n", "value": 0.5 }] }"#,
            r#"{ "facts": [{ "kind": "light" }] }"#,
            r#"{ "camera": { "pan": { "from": 0.5, "toY": 9.0 } } }"#,
            r#"{ "screen": { "openedAt": [1.0, 2.0, 3.0] } }"#,
            r#"{ "foreground": { "wait": "answer" } }"#,
            r#"{ "foreground": { "wait": { "branches": [{ "wait": { "answer": null } }] } } }"#,
        ] {
            assert_eq!(version(moment), 2, "{moment}");
        }
    }
}
