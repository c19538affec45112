//! Turns content into a story: every name is resolved and checked, and commands become instructions.
//!
//! All that can be named is declared first, so order in the source never matters. A fault is reported where it is and
//! lowering goes on without the part at fault.

mod atmosphere;
mod captions;
mod cast;
mod conversations;
mod declarations;
mod declare;
mod exits;
mod floors;
mod fonts;
mod frames;
mod game;
mod geometry;
mod habits;
mod interface;
mod logic;
mod migrations;
mod panels;
mod presentation;
mod progress;
mod rooms;
mod setting;
pub(crate) mod snippet;
mod tallies;
mod things;
mod travel;
mod triggers;
mod used;
mod words;
mod yarn;

use wayfare_format::*;

pub(crate) use self::travel::TRAVEL_EVENTS;
use self::used::Used;
use crate::assets::Assets;
use crate::commands::condition_of_call;
use crate::content::Content;
use crate::diagnostics::Report;
use crate::files::Folder;
use crate::source_map::SourceMap;
use crate::symbols::{Library, Lowering, Symbols, Usage};

pub(crate) struct Lowered {
    pub story: Story,
    pub grounds: Vec<Ground>,
    pub map: SourceMap,
    pub usage: Usage,
    symbols: Symbols,
}

/// With `placeholders`, absent art and sound is a warning.
pub(crate) fn lower<'f>(
    content: &Content,
    folder: &'f Folder,
    assets: &mut Assets<'f>,
    placeholders: bool,
    report: &mut Report,
) -> Lowered {
    let used = Used::of(content);
    let suppressed = used.admit_faults(content, report);
    let mut story = Story::default();
    let library = library(content, folder, assets, placeholders);
    let mut lowering = Lowering::new(&mut story, report, library, &content.former, condition_of_call);
    lowering.suppressed = suppressed;
    lowering.map.left_out = used.left_out(content);
    let mut grounds = Vec::new();
    // Without the game's own file, nearly every reference would be reported.
    if !content.game.broken {
        let game = &content.game.body;
        lowering.record_declarations(content, &used);
        let settings = lowering.declare(content, &used);
        let nodes = lowering.declare_nodes(&content.dialogue);
        lowering.site = lowering.symbols.game_site();
        lowering.count_game_tallies(game);
        lowering.title(game);
        lowering.notes_and_achievements(game);
        lowering.speech_and_documents(game);
        lowering.characters(game);
        lowering.game_atmosphere(game);
        lowering.verb_defs(game);
        lowering.shuttle_texts(content);
        lowering.beginning(game);
        lowering.items(game);
        lowering.object_types(game, &used);
        grounds = lowering.rooms(&settings, game);
        lowering.game_logic(game);
        lowering.kept_flags(game);
        lowering.panels(game);
        lowering.travel(content);
        lowering.presentation(game);
        lowering.captions(content);
        lowering.nodes(&nodes, game);
        lowering.migrations(game);
        lowering.flag_words();
        lowering.finish_expressions();
        lowering.remaining_sounds(&used.unused.sounds);
        lowering.check_migrations(game);
        lowering.check_calls();
        lowering.check_documents_are_read(game);
        lowering.story.skeletons.sort();
    }
    let Lowering { map, mut usage, suppressed, symbols, .. } = lowering;
    usage.suppressed = suppressed;
    Lowered { story, grounds, map, usage, symbols }
}

/// Has `more` lower what is written outside the game, against its names. After that the story is fit for nothing.
pub(crate) fn lower_more<'f>(
    lowered: &mut Lowered,
    content: &Content,
    folder: &'f Folder,
    assets: &mut Assets<'f>,
    report: &mut Report,
    more: impl FnOnce(&mut Lowering),
) {
    let library = library(content, folder, assets, false);
    let mut lowering = Lowering::new(&mut lowered.story, report, library, &content.former, condition_of_call);
    lowering.symbols = std::mem::take(&mut lowered.symbols);
    lowering.map = std::mem::take(&mut lowered.map);
    lowering.suppressed = std::mem::take(&mut lowered.usage.suppressed);
    more(&mut lowering);
}

fn library<'a, 'f>(
    content: &'a Content,
    folder: &'f Folder,
    assets: &'a mut Assets<'f>,
    placeholders: bool,
) -> Library<'a, 'f> {
    let audio = content.game.body.audio.iter().chain(content.mods.iter().flat_map(|of| &of.body.audio));
    assets.lip_sync = audio.clone().filter_map(|audio| audio.lip_sync).next_back().unwrap_or(true);
    let tables = audio.flat_map(|audio| {
        [(SoundKind::Sfx, &audio.sfx), (SoundKind::Music, &audio.music), (SoundKind::Voice, &audio.voices)]
    });
    Library::of(tables, folder, assets, placeholders)
}
