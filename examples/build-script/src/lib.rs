//! A game that is packed when this crate is built, and carried inside it.

use wayfare_engine::{Bundle, BundleError};

/// The game in `game/`.
pub fn bundle() -> Result<Bundle, BundleError> {
    Bundle::open(include_bytes!(concat!(env!("OUT_DIR"), "/game.wfb")).to_vec())
}

#[cfg(test)]
mod tests {
    use wayfare_pack::Play;

    #[test]
    fn the_bell_rings_once_it_has_its_clapper() {
        let mut play = Play::start(super::bundle().unwrap(), 0);
        assert_eq!(play.step("do use bell").said(), ["Not a sound."]);
        play.run("do use clapper bell\ndo use bell").unwrap();
        assert!(play.game().ended());
    }
}
