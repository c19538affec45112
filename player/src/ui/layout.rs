//! Shares the window between the scene and its controls, which lie beside it and so never hide a target.
//!
//! The layout depends on the window and the game, never on what is in the bag: nothing moves during play.

use super::Insets;
use crate::paint::{Area, Mirror};

/// Sizes in density-independent pixels. A cell is the part that takes a tap, and never under 48.
const CELL: f32 = 60.0;
const VERB_WIDTH: f32 = 80.0;
const RAIL_CELL: f32 = 52.0;
const RAIL_VERB_WIDTH: f32 = 68.0;
const SENTENCE: f32 = 32.0;
const MARGIN: f32 = 8.0;
const LEAST_SLOTS: usize = 4;
/// The controls grow with a window that is larger than this.
const USUAL_WINDOW: [f32; 2] = [1280.0, 720.0];

#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub view: [f32; 2],
    pub pixel_art: bool,
    pub on_grid: bool,
    pub verbs: usize,
    pub tools: usize,
    pub text_size: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Pixels to one of the interface's units.
    pub dp: f32,
    /// Pixels to one unit of the theme's art.
    pub unit: f32,
    /// The same, when the interface is on the art's grid.
    pub grid: Option<f32>,
    /// The classic style's verb panel.
    pub panel: Option<Area>,
    pub window: Area,
    pub safe: Area,
    pub scene: Area,
    pub sentence: Area,
    pub verbs: Vec<Area>,
    pub bag: Vec<Area>,
    pub tools: Vec<Area>,
    /// Choices stand at the bottom of this.
    pub talk: Area,
    /// The controls are at the sides, and the sentence may lie over the scene.
    pub rails: bool,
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
        let empty = Self { dp, window, safe, ..Self::default() };
        let (below, rails) = (empty.clone().with_bar(needs), empty.with_rails(needs));
        let mut best = if rails.scene.w > below.scene.w * 1.04 { rails } else { below };
        if needs.pixel_art {
            best.scene = at_a_whole_scale(best.scene, needs.view);
        }
        best.scene = best.scene.rounded();
        best.unit = best.scene.w / needs.view[0];
        best.grid = needs.on_grid.then(|| best.unit.floor().max(1.0));
        best.unit = best.grid.unwrap_or(best.unit);
        best
    }

    pub fn mirrored(mut self, mirror: Mirror) -> Self {
        let cells = self.verbs.iter_mut().chain(&mut self.bag).chain(&mut self.tools);
        for area in cells.chain([&mut self.safe, &mut self.scene, &mut self.sentence, &mut self.talk]) {
            *area = mirror.area(*area);
        }
        self
    }

    /// The size of a window, in density-independent pixels, that the scene fills from side to side.
    pub fn natural_size(needs: Needs) -> [u32; 2] {
        let room = Area::new(0.0, 0.0, USUAL_WINDOW[0], 800.0).fit(needs.view);
        let scene = if needs.pixel_art { at_a_whole_scale(room, needs.view) } else { room };
        let width = scene.w.max(800.0);
        let bar = Bar::plan(width - 2.0 * MARGIN, 1.0, needs).height;
        [width.round() as u32, (scene.h + bar).max(480.0).round() as u32]
    }

    fn with_bar(mut self, needs: Needs) -> Self {
        let dp = self.dp;
        let bar = Bar::plan(self.safe.w - 2.0 * MARGIN * dp, dp, needs);
        let mut above = self.safe;
        above.cut_bottom(bar.height);
        self.scene = above.fit(needs.view);
        // The bar is as wide as the scene where that costs it no row, so that their edges line up.
        let snug = Bar::plan(self.scene.w, dp, needs).height <= bar.height && self.scene.w > 900.0 * dp;
        let width = if snug { self.scene.w } else { self.safe.w }.min(self.safe.w - 2.0 * MARGIN * dp).max(0.0);
        let bar = Bar::plan(width, dp, needs);
        let mut rest = Area::new(self.safe.centre()[0] - width / 2.0, self.scene.bottom(), width, bar.height);
        let (cell, verb) = ([CELL * dp; 2], [bar.verb_width, CELL * dp]);
        self.sentence = rest.cut_top(bar.sentence);
        rest.cut_bottom(MARGIN * dp);
        self.talk = Area::new(rest.x, self.scene.y, rest.w, rest.bottom() - self.scene.y);
        if bar.verb_rows > 0 {
            let per_row = needs.verbs.div_ceil(bar.verb_rows);
            let rows = rest.cut_top(bar.verb_rows as f32 * cell[1]);
            self.verbs =
                grid(Area::around(rows.centre(), per_row as f32 * verb[0], rows.h), verb, per_row, needs.verbs);
        } else if needs.verbs > 0 {
            self.verbs = grid(rest.cut_left(needs.verbs as f32 * verb[0]), verb, needs.verbs, needs.verbs);
            rest.cut_left(MARGIN * dp);
        }
        let tool = [RAIL_CELL * dp, cell[1]];
        let mut tool_row = if bar.tools_apart { rest.cut_bottom(cell[1]) } else { rest };
        let tools = tool_row.cut_right(needs.tools as f32 * tool[0]);
        self.tools = grid(tools, tool, needs.tools, needs.tools);
        if bar.tools_apart {
            self.talk.cut_bottom(cell[1]);
        } else {
            rest.cut_right(tools.w + MARGIN * dp);
            self.talk.cut_right(tool[0] + MARGIN * dp / 2.0);
        }
        let slots = ((rest.w / cell[0] + 0.01) as usize).max(2);
        self.bag = grid(Area::around(rest.centre(), slots as f32 * cell[0], rest.h), cell, slots, slots);
        self
    }

    fn with_rails(mut self, needs: Needs) -> Self {
        let dp = self.dp;
        let rows = (self.safe.h / (48.5 * dp)) as usize;
        if rows < LEAST_SLOTS {
            return self;
        }
        let rows = rows.min(((self.safe.h / (CELL * dp)) as usize).max(7));
        let cell_height = (self.safe.h / rows as f32).min((CELL + 4.0) * dp);
        let cell = [cell_height.max(RAIL_CELL * dp), cell_height];
        let mut rest = self.safe.inset(2.0 * dp, 0.0);
        let (verb_columns, tool_columns) = (needs.verbs.div_ceil(rows), needs.tools.div_ceil(rows));
        let verb_width = (RAIL_VERB_WIDTH * dp).max(cell[0] * 1.25);
        let gap = 3.0 * dp;
        // With width to spare, the bag gets a second column and the rails stay close to the scene.
        let taken = verb_columns as f32 * verb_width + (tool_columns + 1) as f32 * cell[0] + 2.0 * gap;
        let spare = (rest.w - taken - rest.h * needs.view[0] / needs.view[1]).max(0.0);
        let bag_columns = if spare >= cell[0] { 2 } else { 1 };
        rest = rest.inset((spare - (bag_columns - 1) as f32 * cell[0]) / 2.0, 0.0);

        let column = |strip: Area, cell: [f32; 2], columns: usize, count: usize| {
            let height = count.div_ceil(columns.max(1)) as f32 * cell[1];
            grid(Area::around(strip.centre(), strip.w, height), cell, columns, count)
        };
        let verb_rows = needs.verbs.div_ceil(verb_columns.max(1)).max(1);
        let verb = [verb_width, (self.safe.h / verb_rows as f32).min(64.0 * dp)];
        self.verbs = column(rest.cut_left(verb_columns as f32 * verb[0]), verb, verb_columns, needs.verbs);
        let tool_width = tool_columns as f32 * cell[0];
        let tools = if needs.verbs == 0 { rest.cut_left(tool_width) } else { rest.cut_right(tool_width) };
        self.tools = column(tools, cell, tool_columns, needs.tools);
        // The menu is the last tool: at the right end of a bar, and at the top of a rail.
        self.tools.reverse();
        self.bag = column(rest.cut_right(bag_columns as f32 * cell[0]), cell, bag_columns, rows * bag_columns);
        let middle = rest.inset(gap, 0.0);
        let height = sentence_height(dp, needs);
        self.scene = middle.fit(needs.view);
        self.scene.y = (self.scene.y - height / 2.0).max(middle.y);
        self.talk = Area::new(self.scene.x, middle.y, self.scene.w, middle.h).shrunk(4.0 * dp);
        self.sentence = Area::new(self.scene.x, self.scene.bottom(), self.scene.w, height).kept_in(middle);
        self.rails = true;
        self
    }
}

struct Bar {
    height: f32,
    sentence: f32,
    verb_width: f32,
    /// 0 when the verbs share a row with the bag.
    verb_rows: usize,
    /// The tools have a row of their own.
    tools_apart: bool,
}

impl Bar {
    fn plan(width: f32, dp: f32, needs: Needs) -> Self {
        let bag_and_tools = (LEAST_SLOTS as f32 * CELL + needs.tools as f32 * RAIL_CELL + MARGIN) * dp;
        let beside = (width - bag_and_tools - MARGIN * dp) / needs.verbs.max(1) as f32;
        let (verb_width, verb_rows) = if needs.verbs == 0 || beside >= RAIL_VERB_WIDTH * dp {
            (beside.min(VERB_WIDTH * dp), 0)
        } else {
            let rows = needs.verbs.div_ceil(((width / (RAIL_VERB_WIDTH * dp)) as usize).max(1));
            ((width / needs.verbs.div_ceil(rows) as f32).min(1.5 * VERB_WIDTH * dp), rows)
        };
        let tools_apart = width < bag_and_tools;
        let sentence = sentence_height(dp, needs);
        let height = sentence + ((1 + verb_rows + usize::from(tools_apart)) as f32 * CELL + MARGIN) * dp;
        Self { height, sentence, verb_width, verb_rows, tools_apart }
    }
}

fn sentence_height(dp: f32, needs: Needs) -> f32 {
    SENTENCE * dp * needs.text_size.clamp(1.0, 1.5)
}

/// `count` cells in rows of `columns`, from the top left of `within`.
fn grid(within: Area, [w, h]: [f32; 2], columns: usize, count: usize) -> Vec<Area> {
    let cell = |at: usize| Area::new(within.x + (at % columns) as f32 * w, within.y + (at / columns) as f32 * h, w, h);
    (0..count).map(cell).collect()
}

/// Every art pixel is then the same size. Where that would waste over a fifth of the width, the shader's hard edges do.
fn at_a_whole_scale(room: Area, [w, h]: [f32; 2]) -> Area {
    let scale = (room.w / w + 1e-3).floor();
    if scale * w < room.w * 0.8 {
        return room;
    }
    let centred = Area::around(room.centre(), w * scale, h * scale);
    Area { x: centred.x.round(), y: centred.y.round(), ..centred }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_large_enough_inside_the_safe_area_and_clear_of_the_scene_and_each_other() {
        let (notch, none) = (Insets { left: 141.0, top: 0.0, right: 141.0, bottom: 63.0 }, Insets::default());
        let desktops = [[800, 600], [1024, 768], [1280, 720], [1920, 1080], [2560, 1080], [3440, 1440], [640, 400]];
        let phones = [([2532, 1170], 3.0, notch), ([1280, 720], 2.0, none), ([1170, 2532], 3.0, none)];
        for (size, density, insets) in desktops.map(|size| (size, 1.0, none)).into_iter().chain(phones) {
            for (view, verbs, tools) in [([800.0, 450.0], 5, 5), ([640.0, 400.0], 9, 2), ([320.0, 240.0], 0, 6)] {
                let needs = Needs { view, pixel_art: verbs == 0, on_grid: false, verbs, tools, text_size: 1.0 };
                let layout = Layout::new(size, density, insets, needs);
                assert_eq!((layout.verbs.len(), layout.tools.len()), (verbs, tools));
                let cells = [&layout.verbs[..], &layout.bag, &layout.tools].concat();
                for (at, cell) in cells.iter().enumerate() {
                    let case = format!("{cell:?} at {size:?} with {verbs} verbs");
                    assert!(cell.w.min(cell.h) >= 48.0 * density, "too small: {case}");
                    assert!(
                        [[cell.x, cell.y], [cell.right(), cell.bottom()]]
                            .iter()
                            .all(|&corner| layout.safe.distance(corner) < 0.5),
                        "unsafe: {case}"
                    );
                    let mut others = cells[..at].iter().chain([&layout.scene]);
                    assert!(others.all(|other| other.overlap(cell.shrunk(0.6)).is_none()), "overlaps: {case}");
                }
            }
        }
    }
}
