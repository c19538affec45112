//! Hashes of source, by which saves know what has no id.
//!
//! They are part of the save format: the same source must give the same number in every release. Spacing, comments,
//! quotes and the order of keys do not count, and what a migration has renamed counts under its first name.

use super::expression::is_in_name;
use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use wayfare_format::text::{Placeholder, Segment, Subject, segments};

use super::json5::{Json, Member, Node};
use super::{Table, Word};
use crate::diagnostics::Span;

/// FNV-1a.
pub(crate) fn hash_text(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The hash of `hash` followed by `next`, with SplitMix64's finisher.
pub(crate) fn mix(hash: u64, next: u64) -> u64 {
    let mut bits = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(next);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// What a migration can rename.
#[derive(Clone, Copy)]
pub(crate) enum Renamed {
    Flag,
    Item,
    Room,
    Prop,
    Destination,
    Id,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct FormerNames {
    /// For each kind of [`Renamed`], a map from today's name to the original one.
    tables: [BTreeMap<String, String>; 6],
    /// What `here` means, in a room's own file.
    room: Option<String>,
}

impl FormerNames {
    /// Each step, the oldest first, has a table of renames for each kind of [`Renamed`].
    pub fn of<'a>(steps: impl Iterator<Item = [&'a Table<Word>; 6]>) -> Self {
        let mut former = Self::default();
        for tables in steps {
            for (kind, (first_names, table)) in former.tables.iter_mut().zip(tables).enumerate() {
                let is_prop = kind == Renamed::Prop as usize;
                let bare = |name: &str| name.split_once('.').filter(|_| is_prop).map_or(name, |(_, id)| id).to_owned();
                let first = |old: String| first_names.get(&old).cloned().unwrap_or(old);
                let renames: Vec<_> = table.iter().map(|(old, new)| (bare(new), first(bare(old)))).collect();
                first_names.extend(renames);
            }
        }
        former
    }

    pub fn within(&self, room: &str) -> Self {
        Self { room: Some(room.to_owned()), ..self.clone() }
    }

    /// The name that `name` had before any migration. It may begin with `!` or with a room.
    pub fn first<'a>(&'a self, kind: Renamed, name: &'a str) -> Cow<'a, str> {
        if self.tables.iter().all(BTreeMap::is_empty) {
            return name.into();
        }
        match (kind, name.strip_prefix('!'), name.split_once('.'), self.tables[kind as usize].get(name)) {
            (.., Some(first)) => first.into(),
            (Renamed::Flag, Some(flag), ..) if !flag.starts_with('!') => format!("!{}", self.first(kind, flag)).into(),
            (Renamed::Flag, _, Some((room, id)), _) => {
                format!("{}.{}", self.first(Renamed::Room, room), self.first_variable(room, id).unwrap_or(id)).into()
            }
            (Renamed::Prop, _, Some((room, id)), _) => {
                let id = self.tables[Renamed::Prop as usize].get(id).map_or(id, |id| id);
                format!("{}.{id}", self.first(Renamed::Room, room)).into()
            }
            _ => name.into(),
        }
    }

    /// In a room type or the game's own logic, `here` is any room.
    fn first_variable(&self, room: &str, id: &str) -> Option<&str> {
        let room = if room == "here" { self.room.as_deref() } else { Some(room) };
        let is_it =
            |of: &str| of == "here" || room.is_none_or(|room| of == room || of == self.first(Renamed::Room, room));
        let mut flags = self.tables[Renamed::Flag as usize].iter();
        let (_, first) = flags.find(|(new, _)| new.split_once('.').is_some_and(|(of, new)| new == id && is_it(of)))?;
        Some(first.split_once('.')?.1)
    }

    /// The hash of a text, with the first name of each flag and item that it shows.
    pub fn hash_wording(&self, text: &str) -> u64 {
        if !text.contains('{') {
            return hash_text(text);
        }
        let first = |segment: Segment| {
            let Segment::Placeholder(Placeholder { written, subject, .. }) = segment else {
                return segment.written().to_owned();
            };
            let first = match subject {
                Subject::Flag(name) => Subject::Flag(&self.first(Renamed::Flag, name)).to_string(),
                Subject::Count(item) => Subject::Count(&self.first(Renamed::Item, item)).to_string(),
                Subject::Expr(source) => format!("expr:{}", self.hash_expression(source)),
                Subject::Word(word) => word.to_owned(),
            };
            written.replacen(&subject.to_string(), &first, 1)
        };
        hash_text(&segments(text).map(first).collect::<String>())
    }

    /// The hash of an expression without its spaces, and with the first name of whatever each of its words may name.
    pub fn hash_expression(&self, expr: &str) -> u64 {
        use Renamed::*;
        let first = |word: &str| {
            let mut names = [Flag, Item, Room, Prop, Destination, Id].into_iter().map(|kind| self.first(kind, word));
            hash_text(&names.find(|first| first != word).unwrap_or(word.into()))
        };
        let signs = expr.chars().filter(|&letter| !is_in_name(letter) && !letter.is_whitespace()).collect::<String>();
        expr.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty()).map(first).fold(hash_text(&signs), mix)
    }

    /// The hash of a command, a list of them or a condition; `kind` is what a text at its top would name.
    pub fn fingerprint(&self, node: &Node, kind: Option<Renamed>) -> u64 {
        match &node.value {
            Json::Null => 0,
            Json::Bool(value) => mix(1, u64::from(*value)),
            Json::Int(value) => mix(2, (*value as f64).to_bits()),
            Json::Float(value) => mix(2, value.to_bits()),
            Json::Text(text) => self.hash_wording(&kind.map_or(Cow::from(&**text), |kind| self.first(kind, text))),
            Json::List(nodes) => nodes.iter().fold(3, |hash, node| mix(hash, self.fingerprint(node, kind))),
            Json::Object(members) => members
                .iter()
                .fold(4, |hash, member| hash.wrapping_add(mix(hash_text(&member.key), self.field(node, member)))),
        }
    }

    /// The hash of the value of one `member` of the object `node`.
    fn field(&self, node: &Node, member: &Member) -> u64 {
        let names_a_loose_object = &*member.key == "id" && node.get("spawn").or(node.get("placeShuttle")).is_some();
        match (&*member.key, &member.node.value) {
            ("objectIn", Json::List(pair)) => (pair.iter().zip([Renamed::Prop, Renamed::Room]))
                .fold(3, |hash, (node, kind)| mix(hash, self.fingerprint(node, Some(kind)))),
            ("expr", Json::Text(expr)) => self.hash_expression(expr),
            _ if names_a_loose_object => self.fingerprint(&member.node, Some(Renamed::Prop)),
            (key, _) => self.fingerprint(&member.node, named_by(key)),
        }
    }

    /// The hash of commands without their wording: the texts at `lines`, whether there is a caption or a label, and who
    /// says a line under which id and in which voice.
    pub fn skeleton(&self, node: &Node, lines: &FxHashSet<Span>) -> u64 {
        const WORDS: u64 = 5;
        match &node.value {
            Json::Text(_) | Json::Object(_) if lines.contains(&node.span) => WORDS,
            Json::Object(_) if node.get("say").or(node.get("narrate")).is_some() => WORDS,
            Json::List(nodes) => nodes.iter().fold(3, |hash, node| mix(hash, self.skeleton(node, lines))),
            Json::Object(members) => members.iter().fold(4, |hash, member| {
                let value = match &*member.key {
                    "caption" | "label" => return hash,
                    _ if matches!(member.node.value, Json::Null) => return hash,
                    _ if holds_wording(&member.node, lines) => self.skeleton(&member.node, lines),
                    _ => self.field(node, member),
                };
                hash.wrapping_add(mix(hash_text(&member.key), value))
            }),
            Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_) => self.fingerprint(node, None),
        }
    }
}

/// Whether it has a text at one of `lines`, or a command that may be given one.
fn holds_wording(node: &Node, lines: &FxHashSet<Span>) -> bool {
    match &node.value {
        Json::Text(_) | Json::Object(_) if lines.contains(&node.span) => true,
        Json::List(nodes) => nodes.iter().any(|node| holds_wording(node, lines)),
        Json::Object(members) => members
            .iter()
            .any(|member| matches!(&*member.key, "sfx" | "placeShuttle") || holds_wording(&member.node, lines)),
        Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_) => false,
    }
}

fn named_by(key: &str) -> Option<Renamed> {
    Some(match key {
        "set" | "unset" | "inc" | "ask" | "flag" | "if" | "not" | "all" | "any" | "waitUntil" => Renamed::Flag,
        "gain" | "lose" | "used" | "has" | "transfer" => Renamed::Item,
        "goto" | "room" | "visited" | "moveActor" | "actorIn" => Renamed::Room,
        "prop" | "show" | "hide" | "play" | "stopAnim" | "walk" | "face" | "talk" => Renamed::Prop,
        "say" | "who" | "pose" | "anim" | "place" | "at" | "to" | "despawn" | "follow" | "stopFollow" => Renamed::Prop,
        "tween" | "waitTween" | "stopTween" | "depth" | "attach" | "detach" | "waitAnim" | "path" => Renamed::Prop,
        "travel_to" | "unlock_destination" | "in_world" | "world_visited" | "destination" => Renamed::Destination,
        "id" | "yarn" | "seen" | "standsIn" | "note" | "noted" | "startScript" | "stopScript" => Renamed::Id,
        _ => return None,
    })
}
