//! A map whose clones share what they have in common.

use rustc_hash::FxBuildHasher;

#[derive(Clone)]
pub(crate) struct Map<K: Eq + std::hash::Hash, V>(rpds::HashTrieMapSync<K, V, FxBuildHasher>);

impl<K: Eq + std::hash::Hash, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(rpds::HashTrieMap::new_with_hasher_and_ptr_kind(FxBuildHasher))
    }
}

impl<K: Eq + std::hash::Hash, V> std::ops::Deref for Map<K, V> {
    type Target = rpds::HashTrieMapSync<K, V, FxBuildHasher>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Eq + std::hash::Hash, V> std::ops::DerefMut for Map<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
