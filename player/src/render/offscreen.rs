//! Draws a picture to memory.

use std::sync::mpsc;
use std::time::Duration;

use image::RgbaImage;

use super::Renderer;
use crate::{PlayerError, platform};

/// A picture on its way back from the GPU.
pub(crate) struct Readback {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    size: [u32; 2],
    mapped: mpsc::Receiver<bool>,
}

impl Readback {
    /// Waits for about half a second at most, on any thread, without holding the device meanwhile.
    pub fn wait(self) -> Option<RgbaImage> {
        let outcome = (0..125).find_map(|_| {
            self.device.poll(wgpu::PollType::Poll).ok();
            platform::wait_for(&self.mapped, Duration::from_millis(4))
        });
        outcome?.then(|| self.pixels())?
    }

    fn pixels(&self) -> Option<RgbaImage> {
        let [width, height] = self.size;
        let padded = self.buffer.get_mapped_range(..).ok()?;
        let rows: Vec<_> = padded.chunks(stride(width) as usize).map(|row| &row[..4 * width as usize]).collect();
        RgbaImage::from_raw(width, height, rows.concat())
    }
}

fn stride(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Renderer {
    pub fn target(&self, size: [u32; 2]) -> Result<wgpu::Texture, PlayerError> {
        let limit = self.gpu.texture_limit();
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(PlayerError::Size { size, limit });
        }
        let copies = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        Ok(self.gpu.texture(size, wgpu::TextureUsages::RENDER_ATTACHMENT | copies))
    }

    pub fn read_back(&self, target: &wgpu::Texture) -> Readback {
        let size = [target.width(), target.height()];
        let buffer = self.gpu.buffer(u64::from(stride(size[0])) * u64::from(size[1]), wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride(size[0])), rows_per_image: None };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        let (tell, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = tell.send(outcome.is_ok()));
        Readback { device: self.gpu.device.clone(), buffer, size, mapped }
    }

    /// Waits until the GPU has done all that it was given.
    pub fn finish(&self) -> Result<(), PlayerError> {
        let waited = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        self.gpu.check()?;
        waited.map(drop).map_err(|error| PlayerError::Graphics(error.to_string()))
    }

    pub fn pixels_of(&self, target: &wgpu::Texture) -> Result<RgbaImage, PlayerError> {
        let readback = self.read_back(target);
        self.finish()?;
        readback.wait().ok_or_else(|| PlayerError::Graphics("the picture cannot be read back".into()))
    }
}
