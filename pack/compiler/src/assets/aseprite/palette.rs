//! The colours of an indexed sprite, which any frame may change.

use std::sync::Arc;

use super::chunks::{after_text, double_word, word};

const OLD: u16 = 0x0004;
const OLD_SIX_BIT: u16 = 0x0011;
const NEW: u16 = 0x2019;

#[derive(Clone)]
pub struct Palette {
    /// An index past the palette's end is clear.
    pub colors: Arc<[[u8; 4]; 256]>,
    /// A file that has the new kind of chunk may repeat it in the old kind, without alpha.
    is_new: bool,
}

impl Default for Palette {
    fn default() -> Self {
        Self { colors: Arc::new([[0; 4]; 256]), is_new: false }
    }
}

impl Palette {
    /// Applies a chunk, if it is a palette's. `None` if it is damaged.
    pub fn update(&mut self, kind: u16, data: &[u8]) -> Option<()> {
        match kind {
            NEW => self.read_new(data),
            OLD if !self.is_new => self.read_old(data, |level| level),
            OLD_SIX_BIT if !self.is_new => self.read_old(data, |level| level << 2 | level >> 4),
            _ => Some(()),
        }
    }

    fn read_new(&mut self, data: &[u8]) -> Option<()> {
        let mut rest = data.get(20..)?;
        for index in double_word(data, 4)?..=double_word(data, 8)?.min(255) {
            Arc::make_mut(&mut self.colors)[index as usize] = *rest.get(2..)?.first_chunk()?;
            let is_named = word(rest, 0)? & 1 != 0;
            rest = if is_named { after_text(rest, 6)? } else { &rest[6..] };
        }
        self.is_new = true;
        Some(())
    }

    fn read_old(&mut self, data: &[u8], widen: fn(u8) -> u8) -> Option<()> {
        let (mut rest, mut index) = (data.get(2..)?, 0);
        for _ in 0..word(data, 0)? {
            let [skip, count] = [*rest.split_off_first()?, *rest.split_off_first()?].map(usize::from);
            index += skip;
            for &[red, green, blue] in rest.split_off(..3 * if count == 0 { 256 } else { count })?.as_chunks().0 {
                *Arc::make_mut(&mut self.colors).get_mut(index)? = [widen(red), widen(green), widen(blue), 255];
                index += 1;
            }
        }
        Some(())
    }
}
