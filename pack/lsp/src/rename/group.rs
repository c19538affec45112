//! The mentions that have to be renamed together.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use wayfare_compiler::analyzer::Analysis;
use wayfare_compiler::diagnostics::{Mention, Role, VISITS, kind};

use super::migration::{RENAME_ID, field_of};
use crate::game::Language;
use crate::names::{self, Symbol};

/// What needs no migration, or is refused by `check --since` where it would. Any other kind has a meaning that no check
/// sees: the engine knows verbs by their ids, a flag may hold a state, and a save holds music and endings.
const WITHOUT_MIGRATION: [&str; 12] = [
    kind::BLOCKER,
    kind::CHARACTER,
    kind::CHECKPOINT,
    kind::DOCUMENT,
    kind::ENTRY,
    kind::EVENT,
    kind::OBJECTIVE,
    kind::OBJECT_TYPE,
    kind::REGION,
    kind::ROOM_TYPE,
    kind::SFX,
    kind::VOICE,
];

pub(super) struct Group<'a> {
    pub id: &'a str,
    /// The bytes of the word at the cursor.
    pub word: Range<usize>,
    /// A symbol without a room stands for every room's.
    pub symbols: BTreeSet<Symbol<'a>>,
    pub mentions: Vec<&'a Mention>,
}

impl<'a> Group<'a> {
    /// Begins with the name at the cursor, and takes in all else that any of its words may mean.
    pub fn at(analysis: &'a Analysis, file: &str, offset: usize) -> Option<Self> {
        let (mentions, word) = names::at(analysis, file, offset)?;
        let id = &*mentions.first()?.id;
        let mut all = names::namesakes(analysis, id);
        // A mention of no room in particular ties every room's together, and so does a migration that knows no rooms.
        let is_wide = |&(kind, home): &Symbol| home.is_none() || field_of(kind) == Some(RENAME_ID);
        let wide: HashSet<_> = all.iter().filter(|(symbol, _)| is_wide(symbol)).map(|((kind, _), _)| *kind).collect();
        for ((kind, home), _) in &mut all {
            *home = home.filter(|_| !wide.contains(kind));
        }
        let places: Vec<_> = all.iter().map(|(_, mention)| names::spellings(analysis, mention)).collect();
        let is_first = |mention: &Mention| mentions.iter().any(|first| std::ptr::eq(*first, mention));
        let mut symbols: BTreeSet<_> = all.iter().filter(|(_, it)| is_first(it)).map(|(symbol, _)| *symbol).collect();
        loop {
            let members = all.iter().zip(&places).filter(|((symbol, _), _)| symbols.contains(symbol));
            let taken: HashSet<_> = members.flat_map(|(_, places)| places).collect();
            let sharers = all.iter().zip(&places).filter(|(_, places)| places.iter().any(|it| taken.contains(it)));
            let count = symbols.len();
            symbols.extend(sharers.map(|((symbol, _), _)| *symbol));
            if symbols.len() == count {
                break;
            }
        }
        // An entry of `lint.ignore` follows, unless something else keeps the id.
        let stays = all.iter().any(|(symbol, _)| symbol.0 != kind::IGNORED && !symbols.contains(symbol));
        all.retain(|(symbol, _)| symbols.contains(symbol) || !stays);
        Some(Self { id, word, symbols, mentions: all.into_iter().map(|(_, mention)| mention).collect() })
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'a str> {
        self.symbols.iter().map(|&(kind, _)| kind)
    }

    /// Whether `mention` is of the flag that counts the visits to this node.
    pub fn counts_visits(&self, mention: &Mention) -> bool {
        &*mention.kind == kind::FLAG
            && mention.id.strip_prefix(VISITS) == Some(self.id)
            && self.kinds().any(|it| it == kind::NODE)
    }

    /// Whether a playscript has the id, and which of several things it means depends on where the hero then is.
    pub fn depends_on_play(&self, analysis: &Analysis) -> bool {
        let is_step = |it: &Mention| Language::of(analysis.files.source(it.span).0) == Some(Language::Playscript);
        let others = names::namesakes(analysis, self.id).into_iter().filter(|(_, mention)| !is_step(mention));
        self.mentions.iter().any(|it| is_step(it)) && others.map(|(symbol, _)| symbol).collect::<HashSet<_>>().len() > 1
    }

    /// Refuses what cannot be renamed, whatever the new name.
    pub fn check(&self, analysis: &Analysis) -> Result<(), String> {
        let id = self.id;
        for kind in self.kinds() {
            if kind == kind::NODE
                && let Some(jump) = analysis.mentions.iter().find(|it| &*it.kind == kind::COMPUTED_TITLE)
            {
                let (file, line) = analysis.files.locate(jump.span);
                return Err(format!("{file}:{line} works out a title in play, which may be \"{id}\""));
            }
            if field_of(kind).is_none() && !WITHOUT_MIGRATION.contains(&kind) {
                return Err(format!("the {kind} \"{id}\" cannot be renamed safely: no migration would carry it over"));
            }
            let makes_it = |it: &&Mention| &*it.kind == kind && matches!(it.role, Role::Declares | Role::Sets);
            let is_written =
                self.mentions.iter().copied().filter(makes_it).any(|it| !names::spellings(analysis, it).is_empty());
            if !is_written && kind != kind::FLAG {
                return Err(format!("the {kind} \"{id}\" is not declared in this game's JSON5 or Yarn"));
            }
        }
        Ok(())
    }

    /// Refuses a name that something of the same kind has.
    pub fn check_free(&self, analysis: &Analysis, new: &str) -> Result<(), String> {
        for ((kind, home), mention) in names::namesakes(analysis, new) {
            let meets = |own: &Symbol| own.0 == kind && (own.1.is_none() || home.is_none() || own.1 == home);
            if self.symbols.iter().any(meets) {
                let (file, line) = analysis.files.locate(mention.span);
                return Err(format!("the game already has the {kind} \"{new}\", at {file}:{line}"));
            }
        }
        Ok(())
    }
}
