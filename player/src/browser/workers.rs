//! What the page's two workers call, each in a copy of this module of its own.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wayfare_engine::BundleError;
use wayfare_format::{PageId, SoundId};

use crate::audio::relay;
use crate::render::page_for_the_gpu;
use crate::site::Pieces;

/// The width and the pixels of an atlas page; or 0, and the text of its fault.
#[wasm_bindgen(js_name = decodePage, unchecked_return_type = "[number, Uint8Array]")]
pub fn decode_page(page: u32, file: Vec<u8>) -> Array {
    let (width, bytes) = match page_for_the_gpu(file, PageId(page)) {
        Ok(pixels) => (pixels.width(), pixels.into_raw()),
        Err(BundleError::Damaged(fault)) => (0, fault.into_bytes()),
        Err(other) => (0, other.to_string().into_bytes()),
    };
    Array::of2(&width.into(), &Uint8Array::from(&bytes[..]))
}

/// See [`relay::Receiver`].
#[wasm_bindgen]
pub struct Mixer(relay::Receiver);

#[wasm_bindgen]
impl Mixer {
    #[wasm_bindgen(constructor)]
    pub fn new(head: &[u8]) -> Result<Mixer, JsError> {
        Ok(Self(relay::Receiver::new(Pieces::open(head)?)?))
    }

    pub fn allow(&mut self) {
        self.0.allow();
    }

    pub fn hold(&mut self, sound: u32, bytes: Vec<u8>) {
        self.0.hold(SoundId(sound), bytes);
    }

    pub fn take(&mut self, cues: &[u8]) {
        self.0.take(cues);
    }

    /// Gives the milliseconds until it should be called again, if it should.
    pub fn tend(&mut self) -> Option<u32> {
        self.0.tend().as_millis().try_into().ok()
    }

    #[wasm_bindgen(js_name = isSounding)]
    pub fn is_sounding(&self) -> bool {
        self.0.is_sounding()
    }

    pub fn render(&self, frames: usize, rate: u32) -> Vec<f32> {
        self.0.render(frames, rate)
    }
}
