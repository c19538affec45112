//! The shape of a speaker's mouth at each instant of a recording.

use serde::{Deserialize, Serialize};

use crate::ids::Millis;

/// The shapes of Rhubarb Lip Sync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouth {
    /// Pressed shut, for M, B and P.
    A,
    /// Barely open.
    B,
    /// Open.
    C,
    /// Wide open.
    D,
    /// Rounded.
    E,
    /// Puckered.
    F,
    /// Teeth on the lip, for F and V.
    G,
    /// Tongue raised, for L.
    H,
    /// At rest.
    X,
}

impl Mouth {
    pub const OPEN: [Self; 7] = [Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// In either case.
    pub fn of_letter(letter: &str) -> Option<Self> {
        let [letter] = letter.as_bytes() else { return None };
        match letter.to_ascii_uppercase() {
            b'A' => Some(Self::A),
            open @ b'B'..=b'H' => Some(Self::OPEN[usize::from(open - b'B')]),
            b'X' => Some(Self::X),
            _ => None,
        }
    }

    /// The shape that a sprite or a portrait such as `mouth_a` is a picture of.
    pub fn of_picture(name: &str) -> Option<Self> {
        Self::of_letter(name.strip_prefix("mouth_")?)
    }

    pub fn is_open(self) -> bool {
        !matches!(self, Self::A | Self::X)
    }
}

/// Shapes one after another, each with its milliseconds. After the last, the mouth is at rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LipSync(Vec<(Mouth, u16)>);

/// A speaker's mouth at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lips {
    pub mouth: Mouth,
    /// How long it has had this shape.
    pub age: u64,
    /// How long it has been open, in whatever shapes.
    pub open_for: u64,
    pub changes_in: Option<u64>,
    /// How far the recording has got. None if the mouth follows no recording.
    pub position: Option<u64>,
}

impl LipSync {
    /// An empty one says nothing of the mouth. That of a silent recording is not empty.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, mouth: Mouth, ms: Millis) {
        let mut left = ms.saturating_add(self.0.pop_if(|last| last.0 == mouth).map_or(0, |last| last.1.into()));
        while left > 0 {
            let part = u16::try_from(left).unwrap_or(u16::MAX);
            self.0.push((mouth, part));
            left -= Millis::from(part);
        }
    }

    pub fn at(&self, position: u64) -> Lips {
        Lips { position: Some(position), ..Lips::among(&self.0, position) }
    }
}

impl Lips {
    /// A mouth that has been talking for `age` ms, with no recording to follow.
    pub fn babbling(age: u64) -> Self {
        use Mouth::*;
        const STEP: u16 = 110;
        const ROUND: [Mouth; 12] = [C, B, D, C, A, E, F, B, C, D, B, A];
        Self::among(&ROUND.map(|mouth| (mouth, STEP)), age % (u64::from(STEP) * ROUND.len() as u64))
    }

    /// A mouth that has finished talking.
    pub fn resting() -> Self {
        Self::among(&[], 0)
    }

    fn among(shapes: &[(Mouth, u16)], time: u64) -> Self {
        let (mut start, mut opened) = (0, 0);
        for &(mouth, ms) in shapes {
            let end = start + u64::from(ms);
            if time < end {
                let open_for = if mouth.is_open() { time - opened } else { 0 };
                return Self { mouth, age: time - start, open_for, changes_in: Some(end - time), position: None };
            }
            if !mouth.is_open() {
                opened = end;
            }
            start = end;
        }
        Self { mouth: Mouth::X, age: time - start, open_for: 0, changes_in: None, position: None }
    }
}
