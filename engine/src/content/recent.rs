//! A small cache that drops what was used longest ago.

const KEPT: usize = 16;

/// The entry that was used last is last.
pub(crate) struct Recent<K, V>(Vec<(K, V)>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// The value for `key`, made now if it is not kept. A failure is not kept.
    pub fn get_or_try<E>(&mut self, key: K, make: impl FnOnce(&K) -> Result<V, E>) -> Result<&mut V, E> {
        match self.0.iter().rposition(|entry| entry.0 == key) {
            Some(at) => self.0[at..].rotate_left(1),
            None => {
                let value = make(&key)?;
                if self.0.len() == KEPT {
                    self.0.remove(0);
                }
                self.0.push((key, value));
            }
        }
        let last = self.0.len() - 1;
        Ok(&mut self.0[last].1)
    }
}
