//! The WebAssembly module that the page in `web/page` runs. On any other system this crate is empty.
#![cfg(target_family = "wasm")]

#[cfg(debug_assertions)]
mod transcript;

// The player's `browser` module has the exports.
use wayfare_player as _;

/// Only an unoptimised runtime has this, for the tests.
#[cfg(debug_assertions)]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn transcript(bundle: Vec<u8>, script: &str, seed: u32) -> Result<String, String> {
    transcript::transcript(bundle, script, seed)
}
