//! A picture of a game as its window would show it.

use image::RgbaImage;
use wayfare_engine::Game;

use crate::render::{Gpu, Renderer};
use crate::ui::{Painter, View, overlay};
use crate::{Graphics, PlayerError};

/// Draws the scene and its controls with no window. `size` is in pixels; by default it is that of a new window.
pub fn screenshot(game: &Game, size: Option<[u32; 2]>) -> Result<RgbaImage, PlayerError> {
    let mut view = View { density: 1.0, playing: true, is_lone_picture: true, ..View::default() };
    let mut painter = Painter::new(game);
    view.size = size.unwrap_or_else(|| painter.natural_size(game, &view.settings));
    let mut renderer = Renderer::new(Gpu::offscreen(Graphics::Best, None)?, game.bundle().clone());
    let target = renderer.target(view.size)?;
    let mut composed = painter.compose(game, &view, |_, _, _| {});
    if let Some(place) = overlay::clear_place(game, &view, &composed) {
        view.drawer.tools = Some(place);
        composed = painter.compose(game, &view, |_, _, _| {});
    }
    renderer.draw(&composed.picture, &mut painter.sheet, &target);
    renderer.pages.faults.pop().map_or_else(|| renderer.pixels_of(&target), |fault| Err(fault.into()))
}
