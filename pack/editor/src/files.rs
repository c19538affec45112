//! The layout files of the room on screen. Every edit is written at once, and can be undone.

use std::path::{Path, PathBuf};

use super::layout::{Kind, Layout, Shape};
use wayfare_compiler::diagnostics::Span;
use wayfare_compiler::files::{FaultKind, Folder, JSON, JSON_LIMIT};
use wayfare_compiler::output::write_atomically;
use wayfare_compiler::syntax::json5;

/// What a layout file that does not exist yet is taken to hold.
const EMPTY: &str = "{}\n";

pub(super) struct LayoutFile {
    /// As messages name it.
    pub label: String,
    pub layout: Layout,
    path: PathBuf,
    /// The file's bytes when it was read; `None` if there is no such file.
    bytes: Option<Vec<u8>>,
}

/// A room's own layout, then its type's; neither if one cannot be read or parsed.
#[derive(Default)]
pub(super) struct RoomFiles {
    pub files: Vec<LayoutFile>,
    /// The ids that the room's own file declares, as against its type's.
    own_ids: Vec<String>,
}

/// The index of a shape's file, and of the shape in that file.
pub(super) type ShapeId = (usize, usize);

impl RoomFiles {
    pub fn read(game: &Path, mods: &[PathBuf], room: &str, room_type: Option<&str>) -> Self {
        let Ok(folder) = Folder::open(game, mods) else { return Self::default() };
        let read = |id: &str| match folder.find("layout", id, JSON) {
            Ok(file) => {
                let bytes = Some(folder.bytes(&file, JSON_LIMIT).ok()?);
                let layout = Layout::parse(folder.text(&file, JSON_LIMIT).ok()?, file.has_extension(&["json"]))?;
                Some(LayoutFile { label: file.label, layout, path: file.path, bytes })
            }
            Err(fault) if fault.kind == FaultKind::Missing => {
                let label = format!("layout/{id}.json5");
                Some(LayoutFile {
                    path: game.join(&label),
                    label,
                    layout: Layout::parse(EMPTY.into(), false)?,
                    bytes: None,
                })
            }
            Err(_) => None,
        };
        let text = folder.find("rooms", room, JSON).and_then(|file| folder.text(&file, JSON_LIMIT)).unwrap_or_default();
        let own = json5::parse(&text, Span::default()).ok();
        let groups =
            own.iter().flat_map(|own| ["hotspots", "exits", "props", "actors"].map(|group| own.get(group))).flatten();
        let own_ids = groups.flat_map(|group| group.members()).map(|member| member.key.to_string()).collect();
        let files: Option<Vec<_>> = [room].into_iter().chain(room_type).map(read).collect();
        Self { files: files.unwrap_or_default(), own_ids }
    }

    /// The shapes that are in use: the room's, and those of its type that it does not replace.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, &Shape)> {
        let all = self.files.iter().enumerate().flat_map(|(file, LayoutFile { layout, .. })| {
            layout.shapes.iter().enumerate().map(move |(index, shape)| ((file, index), shape))
        });
        all.filter(|&((file, _), shape)| file == 0 || !self.files[0].layout.replaces(shape))
    }

    pub fn shape(&self, (file, index): ShapeId) -> (&LayoutFile, &Shape) {
        (&self.files[file], &self.files[file].layout.shapes[index])
    }

    /// The file for a new shape: for a hole, the one with the floor; for a thing, the one that declares it.
    pub fn home_of(&self, kind: Kind, id: &str) -> Option<usize> {
        let last = self.files.len().checked_sub(1)?;
        match kind {
            Kind::Hole => self.shapes().find(|(_, shape)| shape.kind == Kind::Floor).map(|((file, _), _)| file),
            Kind::Entry | Kind::Marker => Some(0),
            _ => Some(if self.own_ids.iter().any(|own| own == id) { 0 } else { last }),
        }
    }
}

struct Change {
    label: String,
    path: PathBuf,
    from: Option<Vec<u8>>,
    to: Option<Vec<u8>>,
}

impl Change {
    /// Refuses if the file is not as the change expects, so that nothing typed in an editor is written over.
    fn make(&self) -> Result<(), String> {
        if std::fs::read(&self.path).ok() != self.from {
            return Err(format!("{} was changed elsewhere; it is left as it is", self.label));
        }
        let written = match &self.to {
            Some(bytes) => write_atomically(&self.path, |file| file.write_all(bytes)),
            None => std::fs::remove_file(&self.path),
        };
        written.map_err(|error| format!("Cannot write {}: {error}", self.label))
    }

    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Undo and redo. Each method returns a message for the author.
#[derive(Default)]
pub(super) struct History {
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl History {
    pub fn save(&mut self, file: &LayoutFile, text: &str) -> Result<String, String> {
        let to = Some(encoded_like(file.bytes.as_deref().unwrap_or_default(), text));
        let change = Change { label: file.label.clone(), path: file.path.clone(), from: file.bytes.clone(), to };
        if change.from != change.to {
            change.make()?;
            self.undo.push(change.reversed());
            self.redo.clear();
        }
        Ok(format!("Saved {}", file.label))
    }

    pub fn undo(&mut self) -> Result<String, String> {
        step(&mut self.undo, &mut self.redo, "Undone").unwrap_or_else(|| Err("Nothing to undo".into()))
    }

    pub fn redo(&mut self) -> Result<String, String> {
        step(&mut self.redo, &mut self.undo, "Redone").unwrap_or_else(|| Err("Nothing to redo".into()))
    }
}

fn step(from: &mut Vec<Change>, to: &mut Vec<Change>, done: &str) -> Option<Result<String, String>> {
    let answer = from.last()?.make().map(|()| format!("{done} in {}", from[from.len() - 1].label));
    to.extend(from.pop_if(|_| answer.is_ok()).map(Change::reversed));
    Some(answer)
}

/// `text` with the byte order mark and encoding of `old`.
fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match old {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into(),
        _ => text.into(),
    }
}
