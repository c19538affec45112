//! Finds a graphics driver.

use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{Backend, Backends};

use crate::PlayerError;

/// Which graphics driver to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Graphics {
    /// The system's own (Vulkan, Metal or Direct3D), else OpenGL. The variable `WGPU_BACKEND` overrides this.
    #[default]
    Best,
    /// Vulkan only.
    Vulkan,
    /// OpenGL only.
    Gl,
}

impl Graphics {
    /// In order of preference. They are opened one at a time, because loading a driver takes time and memory.
    pub(crate) fn choices(self) -> Vec<Backend> {
        let allowed = match self {
            Self::Best => Backends::from_env().unwrap_or(Backends::all()),
            Self::Vulkan => Backends::VULKAN,
            Self::Gl => Backends::GL,
        };
        let usable = allowed & wgpu::Instance::enabled_backend_features();
        let all = [Backend::Metal, Backend::Vulkan, Backend::Dx12, Backend::Gl];
        all.into_iter().filter(|&driver| usable.contains(driver.into())).collect()
    }
}

pub(crate) struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The driver draws on the CPU.
    pub is_software: bool,
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub fn offscreen(graphics: Graphics, texture_limit: Option<u32>) -> Result<Self, PlayerError> {
        let mut causes = Vec::new();
        for driver in graphics.choices() {
            let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            match Self::open(Self::instance(descriptor, driver), None, texture_limit) {
                Ok(gpu) => return Ok(gpu),
                Err(cause) => causes.push((driver, cause)),
            }
        }
        Err(Self::none_of(&causes))
    }

    /// The error for when each of these drivers could not be opened.
    pub fn none_of(causes: &[(Backend, String)]) -> PlayerError {
        if causes.is_empty() {
            return PlayerError::NoGraphics("this system has none of that kind".into());
        }
        let causes: Vec<_> = causes.iter().map(|(driver, cause)| format!("{driver}: {cause}")).collect();
        PlayerError::NoGraphics(causes.join("; "))
    }

    pub fn instance(descriptor: wgpu::InstanceDescriptor, driver: Backend) -> wgpu::Instance {
        let flags = wgpu::InstanceFlags::empty().with_env();
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends: driver.into(), flags, ..descriptor })
    }

    pub fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        texture_limit: Option<u32>,
    ) -> Result<Self, String> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(|error| why_no_adapter(&error))?;
        // Ask for no more than the weakest phone has, but for textures as large as the window may be.
        let mut limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        limits.max_texture_dimension_2d = limits.max_texture_dimension_2d.min(texture_limit.unwrap_or(u32::MAX));
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|e| e.to_string())?;

        let failure = Arc::new(Mutex::new(None));
        let record = |failure: &Mutex<Option<String>>, cause: String| {
            failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause);
        };
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| record(&on_error, error.to_string())));
        device.set_device_lost_callback(move |_, cause| record(&on_loss, format!("the device was lost: {cause}")));
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self { instance, adapter, device, queue, is_software, failure })
    }

    /// Fails once the device has had an error or has been lost.
    pub fn check(&self) -> Result<(), PlayerError> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        failure.clone().map_or(Ok(()), |cause| Err(PlayerError::Graphics(cause)))
    }

    pub fn texture_limit(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn texture(&self, size: [u32; 2], usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.texture_of(wgpu::TextureFormat::Rgba8Unorm, size, usage)
    }

    pub fn texture_of(
        &self,
        format: wgpu::TextureFormat,
        [width, height]: [u32; 2],
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// A texture to draw from.
    pub fn source(&self, size: [u32; 2]) -> wgpu::Texture {
        self.texture(size, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST)
    }

    pub fn write(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], pixels: &image::RgbaImage) {
        let (width, height) = pixels.dimensions();
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            pixels,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }
}

/// wgpu's message has a clause for every driver, also for those that were not asked for.
fn why_no_adapter(error: &wgpu::RequestAdapterError) -> String {
    let message = error.to_string();
    let clauses = message.split([';', ',']).skip(1).filter(|clause| !clause.ends_with("not requested"));
    let cause = clauses.filter_map(|clause| clause.trim().split_once(' ')).map(|(_, cause)| cause).next();
    cause.unwrap_or(&message).to_owned()
}
