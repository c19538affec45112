//! The overlay's colours.

use super::layout::Kind;

pub(super) type Rgba = [u8; 4];

pub(super) const TEXT: Rgba = [236, 238, 242, 255];
pub(super) const SOFT: Rgba = [160, 168, 182, 255];
pub(super) const FAULT: Rgba = [255, 138, 128, 255];
pub(super) const ACCENT: Rgba = [255, 214, 102, 255];
pub(super) const PANEL: Rgba = [24, 27, 33, 255];
pub(super) const BUTTON: Rgba = [47, 53, 65, 255];
pub(super) const HOVER: Rgba = [68, 77, 95, 255];
pub(super) const SHADE: Rgba = [0, 0, 0, 170];

pub(super) fn of(kind: Kind) -> Rgba {
    match kind {
        Kind::Floor | Kind::Hole => [74, 222, 128, 255],
        Kind::Blocker => [248, 113, 113, 255],
        Kind::Trigger => [45, 212, 191, 255],
        Kind::Occluder => [192, 132, 252, 255],
        Kind::Zone => [96, 190, 255, 255],
        Kind::Prop | Kind::Actor => [251, 160, 70, 255],
        Kind::Entry => [250, 230, 80, 255],
        Kind::Marker => [244, 130, 200, 255],
        Kind::Approach => [225, 232, 240, 255],
    }
}

pub(super) fn faded([red, green, blue, _]: Rgba, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}
