//! What a bundle holds, and what it weighs. The fields are those of `wayfare inspect --json`.

mod parts;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

pub use parts::Weight;
use parts::{Part, Parts, Scales};
use serde::Serialize;
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::*;

use wayfare_compiler::assets;
use wayfare_compiler::files::{Folder, SOUND};
use wayfare_compiler::source_map::SourceMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    pub id: String,
    pub title: String,
    pub bytes: u64,
    /// With the index, these add up to `bytes`.
    pub sections: Vec<Sections>,
    pub rooms: Vec<RoomWeight>,
    pub types: Vec<TypeWeight>,
    pub assets: Vec<Asset>,
    /// Known only when a folder is inspected, not a bundle.
    pub left_out: Option<Vec<LeftOut>>,
}

#[derive(Serialize)]
pub struct Sections {
    pub kind: &'static str,
    pub count: usize,
    pub bytes: u64,
}

/// What a room has beyond its type. What it shares with other rooms counts in each.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomWeight {
    pub id: String,
    #[serde(rename = "type")]
    pub room_type: Option<String>,
    #[serde(flatten)]
    pub weight: Weight,
    /// How many atlas pages it needs, with those of its type and its actors, and their unpacked size.
    pub pages: usize,
    pub texture_bytes: u64,
}

#[derive(Serialize)]
pub struct TypeWeight {
    pub id: String,
    pub kind: &'static str,
    /// Locations, or placed instances.
    pub uses: usize,
    #[serde(flatten)]
    pub weight: Weight,
}

#[derive(Serialize)]
pub struct Asset {
    pub file: String,
    pub kind: &'static str,
    pub bytes: u64,
}

#[derive(Serialize)]
pub struct LeftOut {
    pub kind: &'static str,
    /// A type's id, or a file's name.
    pub id: String,
}

/// Every list is sorted, the heaviest first.
pub fn contents(bundle: &Bundle) -> Result<Contents, BundleError> {
    let (story, scales) = (bundle.story(), Scales::new(bundle)?);
    let mut sections = BTreeMap::new();
    for entry in bundle.entries() {
        // The story's several sections are shown as one.
        let kind = if SectionKind::OF_STORY.contains(&entry.kind) { SectionKind::STORY } else { entry.kind };
        let of_kind = sections.entry(kind).or_insert(Sections { kind: kind.name(), count: 0, bytes: 0 });
        of_kind.count += usize::from(kind == entry.kind);
        of_kind.bytes += entry.len;
    }
    let bytes = bundle.source().size();
    let index =
        Sections { kind: "index", count: 1, bytes: bytes - bundle.entries().map(|entry| entry.len).sum::<u64>() };
    let mut sections: Vec<_> = sections.into_values().chain([index]).collect();

    let mut by_type = BTreeMap::<Option<Name>, Vec<(RoomId, Parts)>>::new();
    for room in (0..story.rooms.len()).map(RoomId::new) {
        by_type.entry(story[room].room_type).or_default().push((room, scales.room(room)));
    }
    let (mut rooms, mut types) = (Vec::new(), Vec::new());
    for (room_type, locations) in by_type {
        let shared = if room_type.is_some() { shared(story, &scales, &locations) } else { Parts::new() };
        let room_type = room_type.map(|name| story[name].to_owned());
        let weight = scales.weigh(&shared);
        types.extend(room_type.clone().map(|id| TypeWeight { id, kind: "room type", uses: locations.len(), weight }));
        for (room, parts) in locations {
            let pages = scales.pages(room);
            let unpacked =
                |page: &PageId| bundle.media().pages[page.index()].size.map(u64::from).iter().product::<u64>() * 4;
            rooms.push(RoomWeight {
                id: story[story[room].id].to_owned(),
                room_type: room_type.clone(),
                weight: scales.weigh(parts.difference(&shared)),
                pages: pages.len(),
                texture_bytes: pages.iter().map(unpacked).sum(),
            });
        }
    }
    let mut placed = HashMap::<ObjectTypeId, usize>::new();
    let things = (0..story.rooms.len()).flat_map(|room| story.things_of(RoomId::new(room)));
    for kind in things.filter_map(|def| def.object_type) {
        *placed.entry(kind).or_default() += 1;
    }
    for kind in (0..story.object_types.len()).map(ObjectTypeId::new) {
        let (id, uses) = (story[story[story[kind].thing].id].to_owned(), placed.get(&kind).copied().unwrap_or(0));
        types.push(TypeWeight { id, kind: "object type", uses, weight: scales.weigh(&scales.object_type(kind)) });
    }

    let mut assets = assets(bundle, &scales)?;
    sections.sort_by_key(|sections| Reverse(sections.bytes));
    rooms.sort_by_key(|room| Reverse(room.weight.bytes));
    types.sort_by_key(|kind| Reverse(kind.weight.bytes));
    assets.sort_by_key(|asset| Reverse(asset.bytes));
    Ok(Contents {
        id: bundle.id().into(),
        title: bundle.title().into(),
        bytes,
        sections,
        rooms,
        types,
        assets,
        left_out: None,
    })
}

/// A room type's parts: its logic, and whatever two of its locations have in common.
fn shared(story: &Story, scales: &Scales, locations: &[(RoomId, Parts)]) -> Parts {
    let mut seen = HashSet::<Part>::new();
    let mut shared: Parts =
        locations.iter().flat_map(|(_, parts)| parts).copied().filter(|&part| !seen.insert(part)).collect();
    if let Some(&of_type) = story[locations[0].0].logic.get(1) {
        scales.add_logic(of_type, &mut shared);
    }
    shared
}

fn assets(bundle: &Bundle, scales: &Scales) -> Result<Vec<Asset>, BundleError> {
    let origins = bundle.origins()?;
    let mut weights = BTreeMap::<(String, &'static str), u64>::new();
    let mut add = |file: &str, kind, bytes| *weights.entry((file.to_owned(), kind)).or_default() += bytes;
    for (file, pictures) in &origins.art {
        add(file, "art", pictures.iter().filter_map(|art| scales.art.get(art.index())).sum::<u64>());
    }
    let media = bundle.media();
    for ((file, sound), number) in origins.sounds.iter().zip(&media.sounds).zip(0..) {
        let kind = match sound.kind {
            SoundKind::Sfx => "sfx",
            SoundKind::Music => "music",
            SoundKind::Voice => "voice",
        };
        if let Some(file) = file {
            add(file, kind, scales.section(SectionKind::SOUND, number));
        }
    }
    for (font, number) in media.fonts.iter().zip(0..) {
        add(&font.file, "font", scales.section(SectionKind::FONT, number));
    }
    for (language, number) in media.languages.iter().zip(0..).skip(1) {
        add(&format!("locales/{}.po", language.code), "locale", scales.section(SectionKind::LOCALE, number));
    }
    Ok(weights.into_iter().map(|((file, kind), bytes)| Asset { file, kind, bytes }).collect())
}

/// The types that nothing uses, and the art and sound that is not among the files `read`.
pub fn left_out(source: &SourceMap, folder: &Folder, read: &[PathBuf]) -> Vec<LeftOut> {
    let read: HashSet<_> = read.iter().collect();
    let mut left: Vec<_> =
        source.left_out.iter().map(|left| LeftOut { kind: left.kind, id: left.id.clone() }).collect();
    for (kind, top, extensions) in
        [("art", "art", assets::ART), ("art", "maps", assets::ART), ("sound", "audio", SOUND)]
    {
        let (mut directories, mut seen) = (vec![top.to_owned()], HashSet::new());
        while let Some(directory) = directories.pop() {
            // A symbolic link may lead to a folder that was already listed.
            if seen.insert(folder.roots().map(|root| root.join(&directory).canonicalize().ok()).collect::<Vec<_>>()) {
                // One extension at a time, since two files may share a stem.
                let files = extensions.iter().flat_map(|extension| folder.list(&directory, &[extension])).flatten();
                left.extend(
                    files.filter(|file| !read.contains(&file.path)).map(|file| LeftOut { kind, id: file.label }),
                );
                directories
                    .extend(folder.directories(&directory).iter().rev().map(|name| format!("{directory}/{name}")));
            }
        }
    }
    left
}
