//! Reads a game's folder: each JSON5 file is parsed and given its shape, in parallel.

use super::migration::Migration;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::dialogue::{Dialogue, read_dialogue};
use super::game::Game;
use super::layout::Layout;
use super::room::Room;
use super::travel::Mod;
use crate::diagnostics::{Code, Report, Span, nearest};
use crate::files::{FaultKind, File, Folder, JSON, JSON_LIMIT, Place};
use crate::syntax::Document;
use crate::syntax::FormerNames;
use crate::syntax::Word;
use crate::syntax::json5::{self, Json, Member, Node};
use crate::syntax::{Reader, Shape};

/// One file's content. A file that cannot be parsed is still there, empty.
pub(crate) struct Content {
    pub game: Document<Game>,
    pub mods: Vec<Document<Mod>>,
    pub rooms: BTreeMap<Box<str>, Document<Room>>,
    pub room_types: BTreeMap<Box<str>, Document<Room>>,
    pub layouts: BTreeMap<Box<str>, Document<Layout>>,
    pub dialogue: Vec<Document<Dialogue>>,
    pub former: FormerNames,
}

fn parse(text: &str, file: Span, report: &mut Report) -> Option<Node> {
    let report_it = |error: json5::SyntaxError| {
        let finding = report.error(Code::Syntax, error.span, error.message);
        if let Some(hint) = error.hint {
            finding.hint(hint);
        }
    };
    json5::parse(text, file).map_err(report_it).ok()
}

/// A file that has been read. Its span is all of it.
struct Text {
    file: File,
    text: Option<Arc<str>>,
    span: Span,
}

impl Text {
    fn load(folder: &Folder, files: Vec<File>, report: &mut Report) -> Vec<Self> {
        let texts: Vec<_> = files.par_iter().map(|file| folder.shared_text(file, JSON_LIMIT)).collect();
        let known = files.into_iter().zip(texts).map(|(file, text)| {
            let text = text.map_err(|fault| report.fault(&fault, Span::default(), false)).ok();
            let length = text.as_ref().map_or(0, |text| text.len());
            Self { span: report.file(&file.label, text.clone().unwrap_or_default()).at(0..length), file, text }
        });
        known.collect()
    }

    fn parse(&self, syntax: &mut Report) -> Option<Node> {
        parse(self.text.as_ref()?, self.span, syntax)
    }

    fn shape<T: Shape>(&self, node: Option<&Node>, former: &FormerNames) -> Document<T> {
        let mut reader = Reader::new(former);
        let body = node.and_then(|node| reader.read(node)).filter(|_| !reader.has_given_up());
        Document {
            id: Word::new(self.file.stem(), self.span.at(0..0)),
            text: self.text.clone(),
            layer: self.file.layer,
            broken: body.is_none(),
            lacks_a_file: false,
            lost: if body.is_some() { reader.lost } else { vec![self.span] },
            body: body.unwrap_or_default(),
            faults: reader.report,
            applications: reader.applications,
        }
    }
}

impl Content {
    /// Reports files that cannot be read or parsed. Without a game file there is no content. Rooms, layouts and Yarn
    /// whose text is as it was are taken from `earlier`.
    pub fn read(folder: &Folder, earlier: Option<Self>, report: &mut Report) -> Option<Self> {
        let (game, former) = read_game(folder, report)?;
        check_top_files(folder, report);
        let mods = (1..folder.roots().count()).filter_map(|layer| read_mod(folder, layer, &former, report)).collect();
        let earlier = earlier.filter(|earlier| earlier.former == former);
        let (rooms, room_types, layouts, dialogue) =
            earlier.map(|of| (of.rooms, of.room_types, of.layouts, of.dialogue)).unwrap_or_default();
        let rooms = read_all(folder, "rooms", rooms, &former, report);
        let room_types = read_all(folder, "room-types", room_types, &former, report);
        let layouts = read_all(folder, "layout", layouts, &former, report);
        let dialogue = read_dialogue(folder, dialogue, &former, report);
        let mut content = Self { game, mods, rooms, room_types, layouts, dialogue, former };
        content.make_copies(report);
        Some(content)
    }
}

fn read_all<T: Shape + Send>(
    folder: &Folder,
    directory: &str,
    mut earlier: BTreeMap<Box<str>, Document<T>>,
    former: &FormerNames,
    report: &mut Report,
) -> BTreeMap<Box<str>, Document<T>> {
    let listed = folder.list(directory, JSON).into_iter();
    let files = listed.filter_map(|file| file.map_err(|fault| report.fault(&fault, Span::default(), false)).ok());
    let texts = Text::load(folder, files.collect(), report);
    let read = |(text, earlier): (&Text, Option<Document<T>>)| {
        let mut syntax = Report::default();
        // Spans hold the file's number, which changes when another file comes or goes.
        let is_same = |old: &Document<T>| {
            !old.broken && old.text == text.text && old.id.span.is_in_file_of(text.span) && old.layer == text.file.layer
        };
        let shape = || {
            let own = (directory == "rooms").then(|| former.within(text.file.stem()));
            text.shape(text.parse(&mut syntax).as_ref(), own.as_ref().unwrap_or(former))
        };
        (earlier.filter(is_same).unwrap_or_else(shape), syntax)
    };
    let pairs: Vec<_> = texts.iter().map(|text| (text, earlier.remove(text.file.stem()))).collect();
    let documents: Vec<_> = pairs.into_par_iter().map(read).collect();
    let by_id = documents.into_iter().map(|(document, syntax)| {
        report.absorb(&syntax, |_| true);
        (document.id.text.clone(), document)
    });
    by_id.collect()
}

/// Reads the file `name` of the game (layer 0) or a mod, and merges in the files beside it that hold one of its `keys`.
/// Also returns which of those cannot be parsed.
fn read_with_keys(
    folder: &Folder,
    layer: usize,
    name: &str,
    keys: &[&str],
    report: &mut Report,
) -> Option<(Text, Option<Node>, Vec<Span>)> {
    let mut files = match folder.find_in(layer, "", name, JSON) {
        Ok(file) => vec![file],
        Err(fault) if fault.kind == FaultKind::Missing => {
            let root = folder.roots().nth(layer)?.display();
            let span = report.file(format!("{name}.json5"), "");
            let finding = report.error(Code::UnreadableFile, span, format!("{root} is no {name}: {fault}"));
            (layer == 0).then(|| finding.hint("`wayfare new DIR` starts one"));
            return None;
        }
        Err(fault) => {
            report.fault(&fault, Span::default(), false);
            return None;
        }
    };
    for key in keys {
        match folder.find_in(layer, "", key, JSON) {
            Ok(file) => files.push(file),
            Err(fault) if fault.kind == FaultKind::Missing => {}
            Err(fault) => report.fault(&fault, Span::default(), false),
        }
    }
    let mut texts = Text::load(folder, files, report).into_iter();
    let main = texts.next()?;
    let (mut node, mut lost) = (main.parse(report), Vec::new());
    for text in texts {
        let key = text.file.stem();
        let Some(value) = text.parse(report) else {
            lost.push(text.span);
            continue;
        };
        let Some(Node { value: Json::Object(members), .. }) = &mut node else { continue };
        if let Some(twice) = members.iter().find(|member| &*member.key == key) {
            let message = format!("\"{key}\" is given twice: here and as {}", text.file.label);
            report.error(Code::InvalidValue, twice.key_span, message).hint("keep one of them");
            lost.push(text.span);
            continue;
        }
        let member = Member { key: key.into(), key_span: text.span.at(0..0), node: value };
        *members = std::mem::take(members).into_iter().chain([member]).collect();
    }
    Some((main, node, lost))
}

/// Reports a file that exists both as JSON5 and as JSON, and one whose name looks like a misspelt field.
fn check_top_files(folder: &Folder, report: &mut Report) {
    let is_read = |stem: &str| Game::KEYS.contains(&stem) || ["game", "mod"].contains(&stem);
    for found in folder.list("", JSON) {
        match found {
            Ok(file) if file.layer == 0 && !is_read(file.stem()) => {
                if let Some(key) = nearest(file.stem(), Game::KEYS.iter().copied().filter(|key| key.len() > 4)) {
                    let span = report.file(&file.label, "");
                    let message = format!("{} is ignored: did you mean {key}.json5?", file.label);
                    report.warning(Code::UnknownField, span, message);
                }
            }
            Err(fault) if matches!(&fault.place, Place::Line(name, _) if name.split('.').next().is_some_and(is_read)) =>
            {
                report.fault(&fault, Span::default(), false);
            }
            _ => {}
        }
    }
}

fn read_game(folder: &Folder, report: &mut Report) -> Option<(Document<Game>, FormerNames)> {
    let (text, node, lost) = read_with_keys(folder, 0, "game", Game::KEYS, report)?;
    let steps = node.as_ref().and_then(|node| node.get("migrations"));
    let former = Migration::former_names(&Reader::new(&FormerNames::default()).field::<Vec<Migration>>(steps));
    let mut game: Document<Game> = text.shape(node.as_ref(), &former);
    game.lacks_a_file = !lost.is_empty();
    game.lost.extend(lost);
    Some((game, former))
}

fn read_mod(folder: &Folder, layer: usize, former: &FormerNames, report: &mut Report) -> Option<Document<Mod>> {
    const TRAVEL: &[&str] = &["shuttleLabel", "shuttleName", "reach", "carry", "destinations", "hooks"];
    let (text, node, lost) = read_with_keys(folder, layer, "mod", Game::KEYS, report)?;
    let mut refused = Vec::new();
    for (settings, allowed) in [(node.as_ref(), Mod::KEYS), (node.as_ref().and_then(|node| node.get("travel")), TRAVEL)]
    {
        let members = settings.map_or(&[][..], Node::members).iter();
        for member in members.filter(|member| &*member.key != "$schema" && !allowed.contains(&&*member.key)) {
            report
                .error(Code::InvalidValue, member.key_span, format!("a mod cannot set \"{}\"", member.key))
                .hint(format!("here it may set {}", allowed.join(", ")));
            refused.push(member.key_span);
        }
    }
    let mut document: Document<Mod> = text.shape(node.as_ref(), former);
    document.faults.retain(|span| !refused.contains(&span));
    document.lost.extend(lost);
    Some(document)
}

/// Reads a command or a condition that is typed in a playscript.
pub(crate) fn read_snippet<T: Shape>(text: &str, report: &mut Report) -> Option<T> {
    let span = report.file("", text);
    let node = parse(text, span, report)?;
    let former = FormerNames::default();
    let mut reader = Reader::new(&former);
    let value = reader.read(&node);
    report.absorb(&reader.report, |_| true);
    value
}
