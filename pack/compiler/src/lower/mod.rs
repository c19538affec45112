//! Turns content into a story: every name is resolved and checked, and commands become instructions.
//!
//! All that can be named is declared first, so order in the source never matters. A fault is reported where it is and
//! lowering goes on without the part at fault.

mod art;
mod blocks;
mod calls;
mod cast;
mod commands;
mod conditions;
mod conversations;
mod declare;
mod exits;
mod flags;
mod floors;
mod game;
mod geometry;
mod logic;
mod migrations;
mod presentation;
mod references;
mod rooms;
mod setting;
pub(crate) mod snippet;
mod symbols;
mod tallies;
mod texts;
mod things;
mod travel;
mod used;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

use self::art::Library;
use self::symbols::{Contents, Declared, Symbols};
pub(crate) use self::travel::TRAVEL_EVENTS;
use self::used::Used;
use crate::assets::Assets;
use crate::diagnostics::{Report, Span};
use crate::files::Folder;
use crate::lint::Usage;
use crate::source_map::SourceMap;
use crate::syntax::{Content, FormerNames, SuppressedErrors};

pub(crate) struct Lowered {
    pub story: Story,
    pub grounds: Vec<Ground>,
    pub map: SourceMap,
    pub usage: Usage,
}

/// Where the content that is being lowered is written.
#[derive(Clone)]
struct Site {
    /// The room, room type or object type.
    owner: Option<Name>,
    scope: Scope,
    /// What a bare id may name. Outside a room, that is what any room has.
    contents: Rc<Contents>,
    /// What `self` is.
    this: Option<Rc<Declared>>,
    /// The topics that `seen` tests per location or instance.
    own_topics: Rc<[(Name, Tally)]>,
    in_mod: bool,
}

struct Lowering<'a, 'f> {
    story: &'a mut Story,
    report: &'a mut Report,
    library: Library<'a, 'f>,
    former: &'a FormerNames,
    symbols: Symbols,
    site: Site,
    suppressed: SuppressedErrors,
    map: SourceMap,
    usage: Usage,
    /// By the span of what it counts: a tally's key.
    tallies: FxHashMap<Span, String>,
    texts: FxHashMap<Text, TextId>,
    flags: FxHashSet<Name>,
    /// By key: the first block that has it.
    block_keys: FxHashMap<u64, BlockId>,
    calls: calls::Calls,
}

impl<'a, 'f> Lowering<'a, 'f> {
    fn new(story: &'a mut Story, report: &'a mut Report, library: Library<'a, 'f>, former: &'a FormerNames) -> Self {
        let symbols = Symbols::default();
        Self {
            flags: story.flags.iter().copied().collect(),
            site: symbols.game_site(),
            story,
            report,
            library,
            former,
            symbols,
            suppressed: SuppressedErrors::default(),
            map: SourceMap::default(),
            usage: Usage::default(),
            tallies: FxHashMap::default(),
            texts: FxHashMap::default(),
            block_keys: FxHashMap::default(),
            calls: calls::Calls::default(),
        }
    }

    fn name(&mut self, word: &str) -> Name {
        self.story.names.intern(word)
    }

    fn names(&mut self, words: &[crate::syntax::Word]) -> Vec<Name> {
        words.iter().map(|word| self.name(word)).collect()
    }

    /// Lowers something that is written at `site`.
    fn at<T>(&mut self, site: Site, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site, site);
        let lowered = lower(self);
        self.site = outer;
        lowered
    }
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
    let library = Library::of(content, folder, assets, placeholders);
    let mut lowering = Lowering::new(&mut story, report, library, &content.former);
    lowering.suppressed = suppressed;
    lowering.map.left_out = used.left_out(content);
    let mut grounds = Vec::new();
    // Without the game's own file, nearly every reference would be reported.
    if !content.game.broken {
        let game = &content.game.body;
        let settings = lowering.declare(content, &used);
        lowering.site = lowering.symbols.game_site();
        lowering.count_game_tallies(game);
        lowering.title(game);
        lowering.characters(game);
        lowering.verb_defs(game);
        lowering.shuttle_texts(content);
        lowering.beginning(game);
        lowering.items(game);
        lowering.object_types(game, &used);
        grounds = lowering.rooms(&settings, game);
        lowering.game_logic(game);
        lowering.travel(content);
        lowering.presentation(game);
        lowering.remaining_sounds(&used);
        lowering.migrations(game);
        lowering.check_calls();
    }
    let Lowering { map, mut usage, suppressed, .. } = lowering;
    usage.suppressed = suppressed;
    Lowered { story, grounds, map, usage }
}
