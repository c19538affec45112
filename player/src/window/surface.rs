//! The window's surface: made, configured, lost and made again.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::drivers::Drivers;
use crate::render::Gpu;
use crate::{PlayerError, Shell};

pub(super) struct Surface {
    inner: wgpu::Surface<'static>,
    configured_for: Option<[u32; 2]>,
}

pub(super) enum Presented {
    Yes,
    /// Try again soon.
    NotNow,
    /// Make a new surface.
    Lost,
}

impl Surface {
    /// With the best driver that can draw to this window.
    pub fn with_gpu(
        window: &Arc<Window>,
        display: &OwnedDisplayHandle,
        drivers: &mut Drivers,
        texture_limit: Option<u32>,
    ) -> Result<(Self, Gpu), PlayerError> {
        let open = |driver| {
            let instance =
                Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone())), driver);
            let inner = instance.create_surface(window.clone()).map_err(|error| why_no_surface(&error))?;
            let gpu = Gpu::open(instance, Some(&inner), texture_limit)?;
            Ok((Self { inner, configured_for: None }, gpu))
        };
        drivers.open(open, |(_, gpu)| gpu.is_software)
    }

    /// With the device that is already open.
    pub fn new(window: &Arc<Window>, gpu: &Gpu) -> Result<Self, PlayerError> {
        let inner =
            gpu.instance.create_surface(window.clone()).map_err(|error| PlayerError::Graphics(error.to_string()))?;
        Ok(Self { inner, configured_for: None })
    }

    fn configure(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<(), PlayerError> {
        // Past the driver's limit, the picture is drawn smaller and the system stretches it.
        let [width, height] = size.map(|side| side.min(gpu.texture_limit()));
        let unusable = || PlayerError::Graphics("it cannot draw to this window".into());
        let mut config = self.inner.get_default_config(&gpu.adapter, width, height).ok_or_else(unusable)?;
        let offered = self.inner.get_capabilities(&gpu.adapter);
        if gpu.is_software {
            config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
        }
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = offered.formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        self.inner.configure(&gpu.device, &config);
        self.configured_for = Some(size);
        gpu.check()
    }

    pub fn present(&mut self, window: &Window, shell: &mut Shell) -> Result<Presented, PlayerError> {
        let Some(gpu) = shell.gpu() else { return Ok(Presented::NotNow) };
        if self.configured_for != Some(shell.view().size) {
            self.configure(gpu, shell.view().size)?;
        }
        let queue = gpu.queue.clone();
        let frame = match self.inner.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(Presented::NotNow),
            CurrentSurfaceTexture::Outdated => {
                self.configured_for = None;
                return Ok(Presented::NotNow);
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return gpu.check().map(|()| Presented::Lost);
            }
        };
        shell.draw_on(&frame.texture)?;
        window.pre_present_notify();
        queue.present(frame);
        Ok(Presented::Yes)
    }
}

/// wgpu lists the error of each driver that it loaded, so an empty list means that this one did not load.
fn why_no_surface(error: &wgpu::CreateSurfaceError) -> String {
    let message = error.to_string();
    if message.ends_with("{}") { "it is not installed, or cannot use this display".into() } else { message }
}

/// Holds the surface, and keeps it from being drawn on while the app is in the background.
pub(super) struct Holder<S> {
    pub surface: Option<S>,
    asleep: bool,
    /// Android takes the window away from a sleeping app. iOS does not, and never frees the layer of a surface that
    /// is dropped, so there a new one at each waking would leak a screenful of memory.
    drops_in_sleep: bool,
}

impl<S> Holder<S> {
    pub fn new(drops_in_sleep: bool) -> Self {
        Self { surface: None, asleep: true, drops_in_sleep }
    }

    pub fn sleep(&mut self) {
        self.asleep = true;
        self.surface.take_if(|_| self.drops_in_sleep);
    }

    /// Says whether a surface must be made.
    pub fn wake(&mut self) -> bool {
        self.asleep = false;
        self.surface.is_none()
    }

    pub fn drawable(&mut self) -> Option<&mut S> {
        self.surface.as_mut().filter(|_| !self.asleep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surface_is_made_again_only_where_sleep_takes_it_away() {
        let made_in_ten_wakings = |drops_in_sleep| {
            let (mut holder, mut made) = (Holder::new(drops_in_sleep), 0);
            for _ in 0..10 {
                if holder.wake() {
                    (holder.surface, made) = (Some(()), made + 1);
                }
                assert!(holder.drawable().is_some());
                holder.sleep();
                assert!(holder.drawable().is_none());
            }
            made
        };
        assert_eq!([true, false].map(made_in_ten_wakings), [10, 1]);
    }
}
