//! The canvas that the game is drawn on, through WebGL2.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

use super::Player;
use crate::render::Gpu;

pub(super) struct Canvas {
    surface: wgpu::Surface<'static>,
    configured_for: Option<[u32; 2]>,
}

impl Canvas {
    fn configure(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<(), JsError> {
        // Past the driver's limit, the picture is drawn smaller and the browser stretches it.
        let [width, height] = size.map(|side| side.min(gpu.texture_limit()));
        let config = self.surface.get_default_config(&gpu.adapter, width, height);
        let config = config.ok_or_else(|| JsError::new("the graphics driver cannot draw to this page"))?;
        let plain = wgpu::SurfaceConfiguration { format: wgpu::TextureFormat::Rgba8Unorm, ..config };
        self.surface.configure(&gpu.device, &plain);
        self.configured_for = Some(size);
        Ok(gpu.check()?)
    }
}

#[wasm_bindgen]
impl Player {
    /// Draws on this canvas from now on.
    pub fn attach(&mut self, canvas: HtmlCanvasElement) -> Result<(), JsError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // WebGL signals no fence until the page's task has ended, and a save reads its thumbnail back before that.
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        let instance = Gpu::instance(descriptor, wgpu::Backend::Gl);
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        self.shell.use_gpu(Gpu::open(instance, Some(&surface), None).map_err(|cause| JsError::new(&cause))?);
        self.canvas = Some(Canvas { surface, configured_for: None });
        Ok(())
    }

    /// The canvas has lost its context. The story waits for another.
    pub fn detach(&mut self) {
        self.canvas = None;
        self.shell.lose_gpu();
    }

    /// Draws a frame if one is needed and its art is here. Says whether it did.
    pub fn draw(&mut self) -> Result<bool, JsError> {
        let is_due = self.can_draw() && self.shell.needs_frame();
        let (true, Some(canvas), Some(gpu)) = (is_due, &mut self.canvas, self.shell.gpu()) else { return Ok(false) };
        if canvas.configured_for != Some(self.shell.view().size) {
            canvas.configure(gpu, self.shell.view().size)?;
        }
        let queue = gpu.queue.clone();
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            canvas.surface.get_current_texture()
        else {
            return Err(JsError::new("the canvas gives nothing to draw on"));
        };
        self.shell.draw_on(&frame.texture)?;
        queue.present(frame);
        Ok(true)
    }
}
