//! How a save finds a block or a tally again after its wording has changed.
//!
//! A key is a hash of source, words included. A skeleton is a hash of the same source without its words, and of where
//! that is written, so rewording leaves it as it was. Things that have the same skeleton are twins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ids::{BlockId, Name};

pub type Skeleton = u64;

/// A version 1 bundle has none, and neither has a block that was typed in or holds no words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skeletons {
    of_blocks: Vec<Option<Skeleton>>,
    /// The blocks that have one, sorted by it and then in written order.
    sorted: Vec<BlockId>,
    /// The keys of the tallies without an id, in written order, by the id of their room, room type or object type. The
    /// game's own are under the empty name.
    pub tallies: BTreeMap<Name, Vec<(Name, Skeleton)>>,
}

impl Skeletons {
    /// [`Self::sort`] has to follow the last call.
    pub fn set(&mut self, block: BlockId, skeleton: Skeleton) {
        self.of_blocks.resize(self.of_blocks.len().max(block.index() + 1), None);
        self.of_blocks[block.index()] = Some(skeleton);
    }

    pub fn sort(&mut self) {
        let blocks = (0..self.of_blocks.len()).map(BlockId::new);
        self.sorted = blocks.filter(|&block| self.of(block).is_some()).collect();
        self.sorted.sort_by_key(|block| self.of_blocks[block.index()]);
    }

    pub fn of(&self, block: BlockId) -> Option<Skeleton> {
        *self.of_blocks.get(block.index())?
    }

    /// The blocks that have this skeleton, in written order.
    pub fn blocks(&self, skeleton: Skeleton) -> &[BlockId] {
        let rest = &self.sorted[self.sorted.partition_point(|&block| self.of(block) < Some(skeleton))..];
        &rest[..rest.partition_point(|&block| self.of(block) == Some(skeleton))]
    }
}
