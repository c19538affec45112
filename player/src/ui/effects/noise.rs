//! Numbers that look random, and depend only on what they are asked with.

/// Four numbers from 0 to 1. Two rounds of multiplying and folding spread each bit of the keys over all of them.
pub(super) fn dice(seed: u64, index: u64, round: u64) -> [f32; 4] {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let first = fold(seed ^ index.rotate_left(32) ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
    let bits = fold(first ^ round, first.rotate_left(29) ^ 0x1319_8a2e_0370_7345);
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
}

/// From 0 to 1, passing smoothly through a new value every `period` milliseconds.
pub(super) fn wander(seed: u64, clock: u64, period: u64) -> f32 {
    let [from, to] = [0, 1].map(|next| dice(seed, period, clock / period + next)[0]);
    from + (to - from) * (clock % period) as f32 / period as f32
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_keys_fill_a_square_evenly() {
        for key in [|n| super::dice(3, n, 0), |n| super::dice(3, 7, n)] {
            let mut cells = [0; 16];
            for [x, y, ..] in (0..1600).map(key) {
                cells[(x * 4.0) as usize * 4 + (y * 4.0) as usize] += 1;
            }
            assert!(cells.iter().all(|count| (65..135).contains(count)), "{cells:?}");
        }
    }
}
