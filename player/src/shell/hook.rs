//! How a host program, or the author's overlay, takes part in a running game.

use std::task::Waker;

use wayfare_engine::{Event, Game, Input};

use super::{Shell, ShellEvent};
use crate::paint::{Area, Canvas, Color, TextStyle};
use crate::ui::Stage;

/// Watches and steers a [`Shell`]. Every method does nothing by default.
#[allow(unused_variables)]
pub trait Hook {
    /// Called once. Waking `waker`, from any thread, brings a call of [`Self::update`].
    fn start(&mut self, waker: Waker) {}

    /// Called after each event and each passing of time.
    fn update(&mut self, shell: &mut Shell) {}

    /// Sees each event first, and keeps it from the game by answering true.
    #[doc(hidden)]
    fn intercept(&mut self, event: &ShellEvent, shell: &mut Shell) -> bool {
        false
    }

    /// The game has accepted this from the player.
    fn played(&mut self, input: &Input, game: &Game) {}

    /// The player has started a trip from the travel screen.
    fn travelled(&mut self, destination: &str) {}

    /// The game has told of this.
    fn heard(&mut self, event: &Event) {}

    /// Paints over everything else.
    #[doc(hidden)]
    fn draw(&mut self, game: &Game, overlay: &mut Overlay) {}
}

/// What a [`Hook`] paints with. Positions are in pixels; colours are sRGB with straight alpha.
pub struct Overlay<'a, 'b> {
    pub(crate) canvas: &'a mut Canvas<'b>,
    /// Where the room is. It is empty on the title screen.
    pub stage: Stage,
    /// The part of the surface that nothing hides.
    pub safe: Area,
    /// Pixels to one of the interface's units.
    pub unit: f32,
}

impl Overlay<'_, '_> {
    /// Keeps what follows inside `area`.
    pub fn clip(&mut self, area: Area) {
        self.canvas.clip = area;
    }

    /// Fills a rectangle with rounded corners.
    pub fn rectangle(&mut self, area: Area, radius: f32, color: [u8; 4]) {
        self.canvas.rounded(area, radius, Color(color));
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: [f32; 2], radius: f32, color: [u8; 4]) {
        self.canvas.disc(centre, radius, Color(color));
    }

    /// Fills a convex outline.
    pub fn polygon(&mut self, outline: &[[f32; 2]], color: [u8; 4]) {
        self.canvas.convex(outline, Color(color));
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, color: [u8; 4]) {
        self.canvas.line(from, to, width, Color(color));
    }

    /// The width and height of `text` when it is `size` pixels tall and wrapped at `width`.
    pub fn measure(&mut self, text: &str, size: f32, width: f32) -> [f32; 2] {
        let block = self.canvas.typesetter.set(text, TextStyle::new(size).width(width));
        [block.w, block.h]
    }

    /// Draws outlined text from its top left corner, and gives what [`Self::measure`] would.
    pub fn text(&mut self, text: &str, at: [f32; 2], size: f32, width: f32, color: [u8; 4]) -> [f32; 2] {
        let block = self.canvas.typesetter.set(text, TextStyle::new(size).width(width));
        self.canvas.outlined_text(&block, at, Color(color));
        [block.w, block.h]
    }
}
