//! The window's surface: made, configured, lost and made again.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::render::Gpu;
use crate::{Graphics, PlayerError, Shell};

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
    /// With the first driver that can draw to this window.
    pub fn with_gpu(
        window: &Arc<Window>,
        display: &OwnedDisplayHandle,
        graphics: Graphics,
        texture_limit: Option<u32>,
    ) -> Result<(Self, Gpu), PlayerError> {
        Gpu::first_that_works(graphics, |backends| {
            let instance =
                Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone())), backends);
            let inner = instance.create_surface(window.clone()).map_err(|_| "none was found".to_owned())?;
            let gpu = Gpu::open(instance, Some(&inner), texture_limit)?;
            Ok((Self { inner, configured_for: None }, gpu))
        })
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
