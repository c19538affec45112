//! The step in `migrations` that carries a rename over to old saves.
//!
//! Each rename gets a save version of its own, since nothing tells whether the present one has been released.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_compiler::diagnostics::{Span, VISITS, kind};
use wayfare_compiler::syntax::json5::{self, Json, Node};
use wayfare_compiler::syntax::splice;

use super::edits::{Edits, key};
use super::group::Group;
use crate::game::Snapshot;

pub(super) const RENAME_ID: &str = "renameId";

/// The field of a step that renames this kind.
pub(super) fn field_of(kind: &str) -> Option<&'static str> {
    Some(match kind {
        kind::FLAG | kind::VARIABLE => "renameFlag",
        kind::ITEM => "renameItem",
        kind::ROOM => "renameRoom",
        kind::THING => "renameProp",
        kind::DESTINATION => "renameDestination",
        kind::TOPIC | kind::SCRIPT | kind::NOTE | kind::TRIGGER | kind::ROUTINE | kind::NODE | kind::SMART_VARIABLE => {
            RENAME_ID
        }
        _ => return None,
    })
}

/// By field: what comes before the id in each of its entries.
fn entries(snapshot: &Snapshot, group: &Group) -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut fields = BTreeMap::<_, BTreeSet<_>>::new();
    for &(kind, home) in &group.symbols {
        let Some(field) = field_of(kind) else { continue };
        let rooms = snapshot.analysis.rooms.iter();
        let rooms = rooms.filter(|(room, of)| Some(&***room) == home || of.as_deref() == home);
        let prefixes = match home {
            Some(_) => rooms.map(|(room, _)| format!("{room}.")).collect(),
            None => vec![if kind == kind::VARIABLE { "here." } else { "" }.to_owned()],
        };
        for prefix in prefixes {
            fields.entry(field).or_default().insert(prefix);
        }
    }
    if snapshot.analysis.mentions.iter().any(|mention| group.counts_visits(mention)) {
        fields.entry("renameFlag").or_default().insert(VISITS.to_owned());
    }
    fields
}

/// The file with this name before its extension, and its value.
fn read(snapshot: &Snapshot, stem: &str) -> Option<(String, Node)> {
    let (file, text) =
        snapshot.analysis.files.sources().find(|(file, _)| file.rsplit_once('.').is_some_and(|it| it.0 == stem))?;
    Some((file.to_owned(), json5::parse(text, Span::default()).ok()?))
}

fn is_strict(file: &str) -> bool {
    file.to_ascii_lowercase().ends_with(".json")
}

pub(super) fn add(snapshot: &Snapshot, group: &Group, new: &str, edits: &mut Edits) -> Result<(), String> {
    let fields = entries(snapshot, group);
    if fields.is_empty() {
        return Ok(());
    }
    let (game_file, game) = read(snapshot, "game").ok_or("the game's own file cannot be read")?;
    let from = snapshot.analysis.story.as_ref().map_or(1, |story| story.save_version);
    let version = from.checked_add(1).ok_or("saveVersion cannot be raised any further")?;
    let field = |name: &str| read(snapshot, name).or_else(|| Some((game_file.clone(), game.get(name)?.clone())));
    let step = |file: &str| {
        let is_strict = is_strict(file);
        let entry = |prefix: &String| {
            let new = splice::text(is_strict, &format!("{prefix}{new}"));
            format!("{}: {new}", key(is_strict, &format!("{prefix}{}", group.id)))
        };
        let tables = fields.iter().map(|(field, prefixes)| {
            format!(", {}: {{ {} }}", key(is_strict, field), Vec::from_iter(prefixes.iter().map(entry)).join(", "))
        });
        format!("{{ {}: {from}{} }}", key(is_strict, "from"), tables.collect::<String>())
    };

    let mut absent = Vec::new();
    match field("saveVersion") {
        Some((file, node)) => edits.add(&file, snapshot.text(&file), [(node.span.bytes(), version.to_string())]),
        None => absent.push(format!("{}: {version}", key(is_strict(&game_file), "saveVersion"))),
    }
    match field("migrations") {
        Some((file, node)) => {
            let text = snapshot.text(&file);
            let splices = match &node.value {
                Json::List(steps) => {
                    splice::append(&text.source, &node, steps.iter().map(|it| it.span.bytes()), &step(&file))
                }
                _ => vec![(node.span.bytes(), format!("[{}]", step(&file)))],
            };
            edits.add(&file, text, splices);
        }
        None => absent.push(format!("{}: [{}]", key(is_strict(&game_file), "migrations"), step(&game_file))),
    }
    if let Some(last) = game.members().last().filter(|_| !absent.is_empty()) {
        let (text, last) = (snapshot.text(&game_file), last.key_span.bytes().start..last.node.span.bytes().end);
        let between = splice::indent(&text.source, last.start)
            .map_or_else(|| ", ".to_owned(), |indent| format!(",{}{indent}", splice::line_end(&text.source)));
        edits.add(&game_file, text.clone(), splice::insert_after(&text.source, last, &absent.join(&between)));
    }
    Ok(())
}
