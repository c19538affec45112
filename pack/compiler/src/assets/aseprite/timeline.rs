//! The frames' times, and the tags that name runs of them.

use serde::{Deserialize, Serialize};
use wayfare_format::Millis;

use super::chunks::word;

/// A frame's number, and how long it shows.
pub type Frame = (u16, Millis);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timeline {
    /// Never empty.
    pub(super) times: Vec<Millis>,
    pub tags: Vec<Tag>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    first: u16,
    last: u16,
    reversed: bool,
    ping_pong: bool,
    /// 0 is for ever.
    passes: u16,
}

impl Tag {
    pub fn loops(&self) -> bool {
        self.passes == 0
    }
}

impl Timeline {
    pub fn still() -> Self {
        Self { times: vec![1], tags: Vec::new() }
    }

    pub fn frames(&self) -> Vec<Frame> {
        (0..=u16::MAX).zip(self.times.iter().copied()).collect()
    }

    /// One round of a tag that loops, or all of one that does not. A ping-pong shows the frame where it turns once.
    pub fn play(&self, tag: &Tag) -> Vec<Frame> {
        const MOST_FRAMES: usize = 1 << 12;
        let mut pass: Vec<u16> = (tag.first..=tag.last).collect();
        if tag.reversed {
            pass.reverse();
        }
        let mut frames = pass.clone();
        let turns = tag.ping_pong && pass.len() > 1;
        let passes = if tag.loops() { 1 + usize::from(turns) } else { usize::from(tag.passes) };
        for _ in 1..passes.min((MOST_FRAMES / pass.len()).max(2)) {
            if turns {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(turns)..]);
        }
        if turns && tag.loops() {
            frames.pop();
        }
        frames.into_iter().map(|frame| (frame, self.times[usize::from(frame)])).collect()
    }
}

/// The tags of a tags chunk, in a file of that many `frames`.
pub(super) fn tags(data: &[u8], frames: u16) -> Option<Vec<Tag>> {
    let mut rest = data.get(10..)?;
    let tag = |_| {
        let (fixed, name) = rest.split_at_checked(19)?;
        let (name, after) = name.split_at_checked(word(fixed, 17)?.into())?;
        rest = after;
        let last = word(fixed, 2)?.min(frames - 1);
        Some(Tag {
            name: String::from_utf8_lossy(name).trim().to_owned(),
            first: word(fixed, 0)?.min(last),
            last,
            reversed: fixed[4] & 1 != 0,
            ping_pong: fixed[4] & 2 != 0,
            passes: word(fixed, 5)?,
        })
    };
    (0..word(data, 0)?).map(tag).collect()
}
