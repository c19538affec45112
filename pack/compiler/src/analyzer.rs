//! Checks a game as it is being edited, and finds out what each of its names means.
//!
//! It stops before the art, sound and translations are packed, and reads each file once until it is told of a change.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use wayfare_format::Story;

use crate::assets::{ART, Assets, Cache};
use crate::content::Content;
use crate::diagnostics::{Diagnostic, Mention, Mentions, PROBE, Report, Span, kind};
use crate::files::{Folder, JSON_LIMIT, Unsaved};
use crate::lint;
use crate::lower::{lower, lower_more};
use crate::playscript::{Script, rooms_of_steps};
use crate::source_map::LeftOut;

pub struct Analyzer {
    dir: PathBuf,
    cache: Cache,
    folder: Option<Folder>,
    content: Option<Content>,
}

/// How much to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth<'a> {
    /// Only which names could stand where this file has the [`PROBE`]. Nearly all rooms are left out.
    Probe(&'a str),
    /// The mistakes and the names.
    Names,
    /// The story too.
    Story,
    /// Also which room each step of a playscript is made in. That takes a pack, and playing them.
    Played,
}

#[derive(Default)]
pub struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    /// Each room, with its type.
    pub rooms: BTreeMap<Box<str>, Option<Box<str>>>,
    pub left_out: Vec<LeftOut>,
    /// The names that could stand in the probe's place, each with what it is.
    pub expected: Vec<(String, String)>,
    pub story: Option<Story>,
    /// Knows the files that the spans point into.
    pub files: Report,
}

impl Analyzer {
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into(), cache: Cache::default(), folder: None, content: None }
    }

    /// To be called when a file has changed on the disk.
    pub fn forget_files(&mut self) {
        self.folder = None;
    }

    pub fn analyze(&mut self, unsaved: &Unsaved, depth: Depth) -> Analysis {
        let mut analysis = Analysis::default();
        let probed = if let Depth::Probe(file) = depth { Some(file) } else { None };
        analysis.files.mentions = Some(Box::new(Mentions::probing(probed)));
        let kept = self.folder.take().filter(|folder| folder.lists_the_same(unsaved));
        match kept.map_or_else(|| Folder::open(&self.dir, &[]), Ok) {
            Ok(mut folder) => {
                folder.remember(unsaved.clone());
                self.examine(&folder, unsaved, depth, &mut analysis);
                self.folder = Some(folder);
            }
            Err(fault) => analysis.files.fault(&fault, Span::default(), false),
        }
        let mentions = analysis.files.mentions.take().unwrap_or_default();
        (analysis.mentions, analysis.expected) = (mentions.all, mentions.expected);
        let is_at_probe = |mention: &Mention| &*mention.kind == kind::PICTURE && mention.id.contains(PROBE);
        if probed.is_none() {
            analysis.diagnostics = analysis.files.diagnostics();
        } else if let Some(folder) = self.folder.as_ref().filter(|_| analysis.mentions.iter().any(is_at_probe)) {
            analysis.expected.extend(pictures(folder).map(|id| (id, kind::PICTURE.to_owned())));
        }
        analysis
    }

    fn examine(&mut self, folder: &Folder, unsaved: &Unsaved, depth: Depth, analysis: &mut Analysis) {
        let report = &mut analysis.files;
        let Some(content) = Content::read(folder, self.content.take(), report) else { return };
        let game = &content.game.body;
        let mut assets = Assets::new(folder, &self.cache);
        let mut lowered = lower(&content, folder, &mut assets, false, report);
        if !matches!(depth, Depth::Probe(_)) {
            lint::lint(&lowered, report);
            lint::ignore(game.lint.as_ref().map_or(&[], |lint| &lint.ignore), report);
        }
        let bundle = (depth == Depth::Played && lowered.usage.has_start && !report.has_errors())
            .then(|| assets.finish(&lowered.story, &lowered.grounds, game.lang.as_deref().unwrap_or("en")).bundle)
            .flatten();
        analysis.story = matches!(depth, Depth::Story | Depth::Played).then(|| lowered.story.clone());
        analysis.left_out = std::mem::take(&mut lowered.map.left_out);
        let room_type = |id: &str| content.rooms[id].body.room_type.as_ref().map(|of| of.text.clone());
        analysis.rooms = content.rooms.keys().map(|id| (id.clone(), room_type(id))).collect();

        let mut scripts = playscripts(folder, unsaved, report);
        scripts.retain(|name, _| !content.game.broken && !matches!(depth, Depth::Probe(file) if file != name));
        let mut assets = Assets::new(folder, &self.cache);
        lower_more(&mut lowered, &content, folder, &mut assets, report, |lowering| {
            for (name, text) in scripts {
                let rooms = bundle.as_ref().map(|bundle| rooms_of_steps(bundle, &text)).unwrap_or_default();
                let file = lowering.report.file(name, text.clone());
                lowering.check_playscript(game, Script { text: &text, file }, &rooms);
            }
        });
        self.content = Some(content);
        let spent = (lowered.story, lowered.grounds);
        rayon::spawn(move || drop(spent));
    }
}

/// By name: those that `wayfare test` plays, and any other that is being edited.
fn playscripts(folder: &Folder, unsaved: &Unsaved, report: &mut Report) -> BTreeMap<String, Arc<str>> {
    let open = unsaved.iter().filter(|(name, _)| name.ends_with(".play"));
    let mut scripts: BTreeMap<_, _> = open.filter_map(|(name, text)| Some((name.clone(), text.clone()?))).collect();
    for file in folder.list("tests", &["play"]) {
        match file.and_then(|file| Ok((folder.text(&file, JSON_LIMIT)?, file.name))) {
            Ok((text, name)) => _ = scripts.insert(name, text.into()),
            Err(fault) => report.fault(&fault, Span::default(), false),
        }
    }
    scripts
}

/// The id of each file under `art/`.
fn pictures(folder: &Folder) -> impl Iterator<Item = String> {
    const MOST_DIRECTORIES: usize = 4096;
    let mut directories = vec!["art".to_owned()];
    for next in 0..MOST_DIRECTORIES {
        let Some(directory) = directories.get(next).cloned() else { break };
        directories.extend(folder.directories(&directory).iter().map(|name| format!("{directory}/{name}")));
    }
    let files = directories.into_iter().flat_map(|directory| folder.list(&directory, ART)).flatten();
    files.filter_map(|file| Some(file.name.strip_prefix("art/")?.rsplit_once('.')?.0.to_owned()))
}
