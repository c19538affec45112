//! What names mean: the symbol tables, and the [`Lowering`] that resolves ids, flags, texts, art and sound against them.

mod art;
mod blocks;
mod calls;
mod expressions;
mod flags;
mod markup;
mod mentions;
mod references;
mod tables;
mod texts;
mod types;
mod usage;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::*;

pub(crate) use self::art::Library;
pub(crate) use self::blocks::{Draft, Gap, Origin, Voice};
pub(crate) use self::calls::Caller;
pub(crate) use self::flags::{costume_flag, stage_flag};
pub(crate) use self::references::facing;
pub(crate) use self::tables::{Contents, Declared, Known, Symbols, numbered, set};
pub(crate) use self::texts::built_in_line;
pub(crate) use self::types::Types;
pub(crate) use self::usage::{Usage, Way};
use crate::diagnostics::{Report, Span};
use crate::source_map::SourceMap;
use crate::syntax::{FormerNames, SuppressedErrors, Word};

/// Where the content that is being lowered is written.
#[derive(Clone)]
pub(crate) struct Site {
    /// The room, room type or object type.
    pub owner: Option<Name>,
    pub scope: Scope,
    /// What a bare id may name. Outside a room, that is what any room has.
    pub contents: Rc<Contents>,
    /// What `self` is.
    pub this: Option<Rc<Declared>>,
    /// The topics that `seen` tests per location or instance.
    pub own_topics: Rc<[(Name, Tally)]>,
    pub in_mod: bool,
}

/// The story that is being built, and the state that lowering needs. `commands` and `lower` add methods to it.
pub(crate) struct Lowering<'a, 'f> {
    pub story: &'a mut Story,
    pub report: &'a mut Report,
    pub library: Library<'a, 'f>,
    pub former: &'a FormerNames,
    pub symbols: Symbols,
    pub site: Site,
    pub suppressed: SuppressedErrors,
    pub map: SourceMap,
    pub usage: Usage,
    /// Each tally's key, by the span of what it counts. One without an id also has its skeleton, until the story does.
    pub tallies: FxHashMap<Span, (String, Option<Skeleton>)>,
    pub texts: FxHashMap<Text, TextId>,
    pub flags: FxHashSet<Name>,
    /// Where each text value of a flag is first written.
    pub words: FxHashMap<Name, Span>,
    /// By key: the first block that has it.
    pub block_keys: FxHashMap<u64, BlockId>,
    pub calls: calls::Calls,
    pub expressions: types::Expressions,
    /// Conditions are declared in `commands`, which comes after this module.
    pub asker: expressions::Asker,
}

impl<'a, 'f> Lowering<'a, 'f> {
    pub fn new(
        story: &'a mut Story,
        report: &'a mut Report,
        library: Library<'a, 'f>,
        former: &'a FormerNames,
        asker: expressions::Asker,
    ) -> Self {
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
            words: FxHashMap::default(),
            block_keys: FxHashMap::default(),
            calls: calls::Calls::default(),
            expressions: types::Expressions::default(),
            asker,
        }
    }

    pub fn name(&mut self, word: &str) -> Name {
        self.story.names.intern(word)
    }

    pub fn names(&mut self, words: &[Word]) -> Vec<Name> {
        words.iter().map(|word| self.name(word)).collect()
    }

    /// Lowers something that is written at `site`.
    pub fn at<T>(&mut self, site: Site, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site, site);
        let lowered = lower(self);
        self.site = outer;
        lowered
    }
}
