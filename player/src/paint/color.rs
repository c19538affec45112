//! Colours, in sRGB with straight alpha.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self::rgb([0; 3]);
    pub const WHITE: Self = Self::rgb([255; 3]);

    pub const fn rgb([r, g, b]: [u8; 3]) -> Self {
        Self([r, g, b, 255])
    }

    pub fn alpha(self, share: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * share).round() as u8])
    }

    /// `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share).round() as u8
        }))
    }

    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| (u16::from(self.0[at]) * u16::from(other.0[at]) / 255) as u8))
    }

    fn luminance(self) -> f32 {
        let [r, g, b, _] = self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }

    /// The ratio by which accessibility guidelines judge text: from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        (a / b).max(b / a)
    }

    /// Black or white, whichever stands out more against this.
    pub fn opposite(self) -> Self {
        if self.contrast(Self::BLACK) > self.contrast(Self::WHITE) { Self::BLACK } else { Self::WHITE }
    }

    /// This colour, made lighter or darker by as little as lets it be read on `ground`.
    pub fn legible_on(self, ground: Self) -> Self {
        let far = ground.opposite();
        (0..10u8).map(|step| self.mix(far, f32::from(step) / 10.0)).find(|c| c.contrast(ground) >= 4.5).unwrap_or(far)
    }
}
