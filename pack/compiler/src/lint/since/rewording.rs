//! Which blocks and tallies of an earlier release a load finds again, though they have been reworded.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use wayfare_engine::probe::{Renames, align, reworded_block, reworded_tally};
use wayfare_format::*;

pub(super) struct Rewording<'a> {
    pub old: &'a Story,
    pub new: &'a Story,
    renames: &'a Renames<'a>,
    new_keys: FxHashSet<u64>,
}

/// A block or a tally of a version 1 bundle that has another key now, for its wording alone.
pub(super) struct Unmatched {
    /// The block, or the one that holds the tally.
    pub block: BlockId,
    pub is_tally: bool,
    pub keys: [String; 2],
}

fn hex(block: &Block) -> String {
    format!("{:016x}", block.key)
}

impl<'a> Rewording<'a> {
    pub fn new(old: &'a Story, new: &'a Story, renames: &'a Renames<'a>) -> Self {
        Self { old, new, renames, new_keys: new.blocks.iter().map(|block| block.key).collect() }
    }

    /// Whether a save that is part-way through this block of the old story goes on.
    pub fn resumes(&self, block: BlockId) -> bool {
        let (old, key) = (self.old, hex(&self.old[block]));
        let is_known = |key: &str| u64::from_str_radix(key, 16).is_ok_and(|key| self.new_keys.contains(&key));
        let Some(skeleton) = old.skeletons.of(block) else {
            return is_known(&key) || self.renames.reworded(&key).into_iter().any(is_known);
        };
        let twins = old.skeletons.blocks(skeleton);
        let then: Vec<_> = twins.iter().map(|&twin| old[twin].key).collect();
        is_known(&key)
            || reworded_block(self.new, skeleton, &then, twins.partition_point(|&twin| twin < block)).is_some()
    }

    /// The keys that a load tries first for the tally `key`, which is written in one of `homes`.
    pub fn tally(&self, homes: &[Name], key: &str) -> Vec<String> {
        let (old, name) = (self.old, self.old.names.find(key));
        for &home in homes {
            let Some(tallies) = old.skeletons.tallies.get(&home) else { continue };
            let Some(&(_, skeleton)) = tallies.iter().find(|tally| Some(tally.0) == name) else { continue };
            let then: Vec<_> = tallies.iter().filter(|tally| tally.1 == skeleton).map(|tally| &old[tally.0]).collect();
            let homes = [&*self.renames.room(&old[home]), &old[home]].map(|home| self.new.names.find(home));
            let found =
                homes.into_iter().flatten().find_map(|home| reworded_tally(self.new, home, skeleton, &then, key));
            return found.into_iter().map(str::to_owned).collect();
        }
        self.renames.reworded(key).into_iter().map(str::to_owned).collect()
    }

    /// What the saves of a version 1 bundle need a migration for, since they hold no skeletons. The two stories'
    /// instructions are compared instead.
    pub fn unmatched(&self) -> Vec<Unmatched> {
        let (old, new) = (self.old, self.new);
        if old.skeletons != Skeletons::default() {
            return Vec::new();
        }
        let mut alike = BTreeMap::<String, [Vec<BlockId>; 2]>::new();
        for (side, story) in [old, new].into_iter().enumerate() {
            for (at, block) in story.blocks.iter().enumerate() {
                alike.entry(without_wording(story, block)).or_default()[side].push(BlockId::new(at));
            }
        }
        let mut found = Vec::new();
        for [then, now] in alike.values() {
            let keys = [(old, then), (new, now)]
                .map(|(story, blocks)| Vec::from_iter(blocks.iter().map(|&it| hex(&story[it]))));
            let [old_keys, new_keys] = keys.each_ref().map(|keys| Vec::from_iter(keys.iter().map(String::as_str)));
            for (from, to) in pairs(&old_keys, &new_keys) {
                let block = then[from];
                found.push(Unmatched { block, is_tally: false, keys: [old_keys[from].into(), new_keys[to].into()] });
                let (old_keys, new_keys) = (tally_keys(old, block), tally_keys(new, now[to]));
                for (from, to) in pairs(&old_keys, &new_keys) {
                    found.push(Unmatched { block, is_tally: true, keys: [old_keys[from].into(), new_keys[to].into()] });
                }
            }
        }
        let mut seen = BTreeSet::new();
        found.retain(|Unmatched { keys, .. }| {
            keys[0] != keys[1] && !self.renames.reworded(&keys[0]).contains(&&*keys[1]) && seen.insert(keys.clone())
        });
        found
    }
}

fn pairs(old: &[&str], new: &[&str]) -> impl Iterator<Item = (usize, usize)> + use<> {
    align(old, new).into_iter().enumerate().filter_map(|(from, to)| Some((from, to?)))
}

/// Those of the block's tallies that have no id.
fn tally_keys(story: &Story, block: BlockId) -> Vec<&str> {
    story[block]
        .ops
        .iter()
        .filter_map(Op::tally)
        .map(|tally| &story[tally.key])
        .filter(|key| key.contains(":#"))
        .collect()
}

/// A text that is the same for blocks of two stories if they differ only in their words and sounds.
///
/// It is made from the instructions' debug form, so that it needs no list of them, with an id in place of each index.
fn without_wording(story: &Story, block: &Block) -> String {
    // A rule without an id is labelled by its position.
    let mut text = story[block.label].split('[').next().unwrap_or_default().to_owned();
    for op in &block.ops {
        let debug = if op.speech().is_some() { "Say".into() } else { format!("{op:?}") };
        for piece in debug.split_inclusive(')') {
            text += &with_id(story, piece).unwrap_or_else(|| piece.into());
        }
    }
    text.replace("Some(TextId)", "None")
}

/// Spells out the index at the end of a piece such as `Gain(ItemId(3)`.
fn with_id(story: &Story, piece: &str) -> Option<String> {
    let (head, index) = piece.strip_suffix(')')?.rsplit_once('(')?;
    let at: usize = index.parse().ok()?;
    let id = match head.rsplit(|letter: char| !letter.is_alphanumeric()).next()? {
        "TextId" | "SoundId" => return Some(head.into()),
        "Name" if at < story.names.count() => Name::new(at),
        "RoomId" => story.rooms.get(at)?.id,
        "ItemId" => story.items.get(at)?.id,
        "CharacterId" => story.characters.get(at)?.id,
        "HeroId" => story[story.heroes.get(at)?.character].id,
        "PlaceId" => story.places().get(at)?.id,
        "ObjectTypeId" => story[story.object_types.get(at)?.thing].id,
        "RoutineId" => story.routines.get(at)?.0,
        _ => return None,
    };
    // Of a tally without an id, only the kind is free of wording.
    let id = &story[id];
    Some(format!("{head} {:?}", if id.contains(":#") { id.split(':').next()? } else { id }))
}
