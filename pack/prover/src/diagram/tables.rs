//! Where diagram nodes and remembered results are kept.

fn mix(hash: u64, word: u32) -> u64 {
    (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

/// Runs of words, each stored once and known by where it starts. 0 and 1 are left for the terminals.
pub(super) struct Nodes {
    pub words: Vec<u32>,
    /// The hash in the upper half and the start in the lower; 0 is free.
    slots: Vec<u64>,
    count: usize,
}

impl Nodes {
    /// A terminal reads as a node below every level.
    pub fn new() -> Self {
        Self { words: vec![u32::MAX; 2], slots: vec![0; 1 << 8], count: 0 }
    }

    /// The first words of a run must settle its length.
    pub fn intern(&mut self, run: &[u32]) -> u32 {
        let hash = run.iter().fold(1, |hash, &word| mix(hash, word)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32;
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at] != 0 {
            let start = self.slots[at] as u32 as usize;
            if self.slots[at] >> 32 == hash && self.words[start..].starts_with(run) {
                return start as u32;
            }
            at = (at + 1) & mask;
        }
        let start = self.words.len() as u32;
        self.words.extend_from_slice(run);
        self.slots[at] = hash << 32 | u64::from(start);
        self.count += 1;
        if self.count * 4 > self.slots.len() * 3 {
            self.grow();
        }
        start
    }

    fn grow(&mut self) {
        let mut slots = vec![0; self.slots.len() * 2];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = (slot >> 32) as usize & mask;
            while slots[at] != 0 {
                at = (at + 1) & mask;
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 4 + self.slots.len() * 8
    }

    /// The bytes of the next table of slots, once it is nearly due.
    pub fn growth(&self) -> usize {
        if self.count * 10 > self.slots.len() * 7 { self.slots.len() * 16 } else { 0 }
    }

    /// Whether starts are about to outgrow their 32 bits.
    pub fn is_full(&self) -> bool {
        self.words.len() > 0xf000_0000
    }
}

/// Results by their three operands. A new one may push out an old one. The first operand is never 0.
pub(super) struct Memo {
    entries: Vec<[u32; 4]>,
    added: usize,
    most: usize,
}

impl Memo {
    pub fn new(most_bytes: usize) -> Self {
        Self { entries: vec![[0; 4]; 1 << 8], added: 0, most: most_bytes / 16 }
    }

    fn slot(&self, [a, b, c]: [u32; 3]) -> usize {
        (mix(mix(mix(1, a), b), c).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize & (self.entries.len() - 1)
    }

    pub fn get(&self, key: [u32; 3]) -> Option<u32> {
        let [a, b, c, result] = self.entries[self.slot(key)];
        (a == key[0] && b == key[1] && c == key[2]).then_some(result)
    }

    pub fn put(&mut self, key: [u32; 3], result: u32) -> u32 {
        self.added += 1;
        if self.added * 2 > self.entries.len() && self.entries.len() * 2 <= self.most {
            let larger = vec![[0; 4]; self.entries.len() * 2];
            for entry in std::mem::replace(&mut self.entries, larger).into_iter().filter(|entry| entry[0] != 0) {
                let slot = self.slot([entry[0], entry[1], entry[2]]);
                self.entries[slot] = entry;
            }
        }
        let slot = self.slot(key);
        self.entries[slot] = [key[0], key[1], key[2], result];
        result
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.most * 16);
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * 16
    }
}
