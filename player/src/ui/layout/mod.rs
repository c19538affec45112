//! Shares the window between the scene and its controls.
//!
//! The layout never depends on what is in the bag: nothing moves as items come and go.

mod beside;
mod classic;
mod over;
#[cfg(test)]
mod tests;

pub(crate) use over::{Overlay, ToolsPlace};
use wayfare_format::Places;

use super::Insets;
use crate::paint::{Area, Mirror};

/// The controls grow with a window that is larger than this.
const USUAL_WINDOW: [f32; 2] = [1280.0, 720.0];
/// A new window holds no larger a scene than this.
const LARGEST_AT_FIRST: [f32; 2] = [1280.0, 800.0];
/// The least side of a control for a finger, in density-independent pixels.
const FINGER: f32 = 48.0;
/// The menus are laid out for lines of text that are this many units high, and for a window at least this many.
const LINE: f32 = 24.0;
const LEAST_WINDOW: f32 = 340.0;
/// On the grid, a smooth font has lines of about this many art pixels.
const SMOOTH_LINE: f32 = 8.0;
/// The least height of a pixel font's line, in density-independent pixels.
const LEAST_LINE: f32 = 13.0;

/// What a game asks of the layout. Lengths are in room units.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub view: [f32; 2],
    pub pixel_art: bool,
    pub on_grid: bool,
    pub verbs: usize,
    pub tools: usize,
    pub text_size: f32,
    pub panel: Option<Panel>,
    pub overlay: Option<Overlay>,
    pub places: Places,
    /// Of the frame behind the verbs and the bag: top, right, bottom and left.
    pub padding: [f32; 4],
    /// On the grid: the sides that a place in the bag and a tool need for their icons.
    pub slot: f32,
    pub tool: f32,
    /// On the grid, with a pixel font: the width of the widest verb, and some room around it.
    pub verb: f32,
    /// On the grid: the height of a line, if the font is a pixel font.
    pub line: Option<f32>,
}

/// The classic style's verb panel.
#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub height: f32,
    pub columns: usize,
}

impl Needs {
    /// The scene, with the classic panel if that stands beside it.
    pub fn screen(&self) -> [f32; 2] {
        let panel = self.panel.filter(|_| self.overlay.is_none());
        [self.view[0], self.view[1] + panel.map_or(0.0, |panel| panel.height)]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Pixels to one of the interface's units.
    pub dp: f32,
    /// The same, before it grows to suit a pixel font.
    base: f32,
    density: f32,
    /// Pixels to one unit of the theme's art.
    pub unit: f32,
    /// The same, when the interface is on the art's grid.
    pub grid: Option<f32>,
    /// The whole scale that the scene is to have.
    scale: Option<f32>,
    /// The height of a pixel font's line, or 0.
    line: f32,
    pub window: Area,
    pub safe: Area,
    pub scene: Area,
    /// None when the sentence lies over the scene, wherever it is wanted.
    pub sentence: Option<Area>,
    pub verbs: Vec<Area>,
    pub bag: Vec<Area>,
    /// The bag has two rows and scrolls by one, with these to go back and on. Otherwise its arrows take slots.
    pub arrows: Vec<Area>,
    pub tools: Vec<Area>,
    /// Choices stand at the bottom of this.
    pub talk: Area,
    /// The controls are at the sides, and the sentence may lie over the scene.
    pub rails: bool,
    /// The classic style's verb panel.
    pub panel: Option<Area>,
    /// What slides in over the scene, where it is now.
    pub drawer: Option<Area>,
    /// The mouse slides the drawer in by coming here.
    pub threshold: Option<Area>,
}

impl Layout {
    pub fn new(size: [u32; 2], density: f32, insets: Insets, needs: Needs) -> Self {
        let window = Area::new(0.0, 0.0, size[0] as f32, size[1] as f32);
        let mut safe = window;
        safe.cut_left(insets.left.max(0.0));
        safe.cut_top(insets.top.max(0.0));
        safe.cut_right(insets.right.max(0.0));
        safe.cut_bottom(insets.bottom.max(0.0));
        let dp = (window.w / USUAL_WINDOW[0]).min(window.h / USUAL_WINDOW[1]).max(density);
        let largest = safe.fit(needs.screen()).w / needs.view[0];
        let empty = Self { dp, base: dp, density, unit: largest, window, safe, ..Self::default() };
        if !needs.on_grid {
            return empty.arranged(needs);
        }
        // The controls grow with the scale, so each is tried, from the largest down.
        let mut scale = (largest + 1e-3).floor().max(1.0);
        loop {
            let layout = empty.clone().at_scale(scale, needs).arranged(needs);
            if scale == 1.0 || layout.scene.w + 0.5 >= scale * needs.view[0] {
                return layout;
            }
            scale -= 1.0;
        }
    }

    fn at_scale(mut self, scale: f32, needs: Needs) -> Self {
        let least = needs.line.map_or(self.density, |line| LEAST_LINE * self.density / line);
        let step = scale.max(least.round());
        self.line = needs.line.map_or(0.0, |line| line * step);
        self.dp = (needs.line.unwrap_or(SMOOTH_LINE) * step / LINE)
            .min(self.safe.w.min(self.safe.h) / LEAST_WINDOW)
            .max(self.base);
        Self { scale: Some(scale), grid: Some(step), unit: step, ..self }
    }

    fn arranged(self, needs: Needs) -> Self {
        match (needs.overlay, needs.panel) {
            (Some(overlay), _) => self.over_scene(overlay, needs),
            (None, Some(panel)) => self.with_panel(panel, needs),
            (None, None) => self.beside_scene(needs),
        }
    }

    /// The size of a new window, in density-independent pixels.
    pub fn natural_size(needs: Needs) -> [u32; 2] {
        let screen = needs.screen();
        let room = Area::new(0.0, 0.0, LARGEST_AT_FIRST[0], LARGEST_AT_FIRST[1]).fit(screen);
        let scale = (room.w / screen[0] + 1e-3).floor();
        let mut layout = Self { dp: 1.0, base: 1.0, density: 1.0, safe: room, ..Self::default() };
        if needs.on_grid && scale >= 1.0 {
            layout = layout.at_scale(scale, needs);
        }
        let scene = layout.whole(room, screen, needs);
        let size = match (needs.overlay, needs.panel) {
            (None, None) => layout.window_around(scene, needs),
            _ => [scene.w, scene.h],
        };
        size.map(|side| (side.round() as u32).max(1))
    }

    /// `fitted` has the proportions of `size`. Pixel art is made smaller, so that every art pixel is the same size;
    /// but off the grid, where that would waste over a fifth of the width, the shader's hard edges do.
    fn whole(&self, fitted: Area, [w, h]: [f32; 2], needs: Needs) -> Area {
        let most = (fitted.w / w + 1e-3).floor();
        let scale = match self.scale {
            Some(scale) if most >= 1.0 => scale.min(most),
            None if needs.pixel_art && most * w >= fitted.w * 0.8 => most,
            _ => return fitted,
        };
        let centred = Area::around(fitted.centre(), w * scale, h * scale);
        Area { x: centred.x.round(), y: centred.y.round(), ..centred }
    }

    /// On the grid, the longest whole number of art pixels within `length`.
    fn down(&self, length: f32) -> f32 {
        self.grid.map_or(length, |step| (length / step + 1e-3).floor() * step)
    }

    /// On the grid, the shortest whole number of art pixels that covers `length`.
    fn up(&self, length: f32) -> f32 {
        self.grid.map_or(length, |step| (length / step - 1e-3).ceil() * step)
    }

    /// The height of a menu's button, which off the grid is `usual`.
    pub fn row(&self, usual: f32) -> f32 {
        if self.grid.is_some() { self.up((FINGER * self.base).max(self.line * 1.7)) } else { usual * self.dp }
    }

    /// How many items a page of the bag shows, and how many it turns by.
    pub fn bag_page(&self, items: usize) -> (usize, usize) {
        let slots = self.bag.len();
        if !self.arrows.is_empty() {
            return (slots, (slots / 2).max(1));
        }
        let arrows = if items <= slots { 0 } else { 1 + usize::from(slots >= 8) };
        (slots.saturating_sub(arrows).max(1), slots.saturating_sub(arrows).max(1))
    }

    /// The first page that shows the item at this position.
    pub fn page_of(&self, at: usize, items: usize) -> usize {
        let (shown, turn) = self.bag_page(items);
        (at + 1).saturating_sub(shown).div_ceil(turn)
    }

    pub fn bag_pages(&self, items: usize) -> usize {
        self.page_of(items.saturating_sub(1), items) + 1
    }

    pub fn mirrored(mut self, mirror: Mirror) -> Self {
        let cells = self.verbs.iter_mut().chain(&mut self.bag).chain(&mut self.arrows).chain(&mut self.tools);
        let parts = [&mut self.sentence, &mut self.panel, &mut self.drawer, &mut self.threshold].into_iter().flatten();
        for area in cells.chain(parts).chain([&mut self.safe, &mut self.scene, &mut self.talk]) {
            *area = mirror.area(*area);
        }
        self
    }

    /// Takes each group of controls to the other side of `within`, keeping the order inside it.
    fn swap_sides(&mut self, within: Area, across: bool, with_scene: bool) {
        let mut groups = vec![&mut self.verbs[..], &mut self.bag[..], &mut self.arrows[..], &mut self.tools[..]];
        if with_scene {
            groups.extend([self.sentence.as_mut_slice(), self.panel.as_mut_slice()]);
            groups.extend([&mut self.scene, &mut self.talk].map(std::slice::from_mut));
        }
        for group in groups {
            let Some(whole) = Area::bounding(group.iter().copied()) else { continue };
            let [x, y] = [0, 1].map(|axis| (2.0 * (within.centre()[axis] - whole.centre()[axis])).round());
            for area in group {
                *area = if across { area.moved(x, 0.0) } else { area.moved(0.0, y) };
            }
        }
    }
}

/// `count` cells in rows of `columns`, from the top left of `within`.
fn grid(within: Area, [w, h]: [f32; 2], columns: usize, count: usize) -> Vec<Area> {
    let cell = |at: usize| Area::new(within.x + (at % columns) as f32 * w, within.y + (at / columns) as f32 * h, w, h);
    (0..count).map(cell).collect()
}
