//! Sound files of a given size.

use fastrand::Rng;

const RATE: u32 = 22_050;
const HEADER: usize = 44;

/// A mono WAV of about `bytes`: a quiet tone with some hiss.
pub fn wav(rng: &mut Rng, bytes: usize) -> Vec<u8> {
    let (samples, period) = ((bytes - HEADER) / 2, rng.usize(40..160));
    let len = samples as u32 * 2;
    let format = [16, 0x0001_0001, RATE, RATE * 2, 0x0010_0002].map(u32::to_le_bytes);
    let mut file =
        [b"RIFF", &(len + 36).to_le_bytes()[..], b"WAVEfmt ", format.as_flattened(), b"data", &len.to_le_bytes()]
            .concat();
    for at in 0..samples {
        let wave = (at % period * 4000 / period).abs_diff(2000) as i16 - 1000;
        file.extend((wave + rng.i16(-60..60)).to_le_bytes());
    }
    file
}
