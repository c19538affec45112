//! Verbs, bag and tools outside the scene, where they never hide a target: on a bar, or on rails at its sides.

use wayfare_format::BagEdge;

use super::{Layout, Needs, grid};
use crate::paint::Area;

/// Sizes in density-independent pixels. A cell is the part that takes a tap, and never under 48.
const CELL: f32 = 60.0;
const VERB_WIDTH: f32 = 80.0;
const RAIL_CELL: f32 = 52.0;
const RAIL_VERB_WIDTH: f32 = 68.0;
const SENTENCE: f32 = 32.0;
const MARGIN: f32 = 8.0;
const LEAST_SLOTS: usize = 4;

impl Layout {
    /// The size of a window that the scene fills from side to side.
    pub(super) fn window_around(&self, scene: Area, needs: Needs) -> [f32; 2] {
        let width = scene.w.max(800.0);
        [width, (scene.h + Bar::plan(width - 2.0 * MARGIN * self.dp, self, needs).height).max(480.0)]
    }

    pub(super) fn beside_scene(self, needs: Needs) -> Self {
        let (below, rails) = (self.clone().with_bar(needs), self.with_rails(needs));
        let has_rails = match needs.places.bag {
            None => rails.scene.w > below.scene.w * 1.04,
            Some(BagEdge::Top | BagEdge::Bottom) => false,
            // On an upright phone they would leave the scene next to nothing.
            Some(BagEdge::Left | BagEdge::Right) => rails.scene.w > below.scene.w * 0.7,
        };
        let mut best = if has_rails { rails } else { below };
        best.scene = best.whole(best.scene, needs.view, needs).rounded();
        best.unit = best.grid.unwrap_or(best.scene.w / needs.view[0]);
        if needs.places.bag == Some(BagEdge::Top) {
            best.swap_sides(best.safe, false, true);
        }
        if needs.places.verbs_at_right || has_rails && needs.places.bag == Some(BagEdge::Left) {
            best.swap_sides(best.safe, true, true);
        }
        best
    }

    fn with_bar(mut self, needs: Needs) -> Self {
        let dp = self.dp;
        let bar = Bar::plan(self.safe.w - 2.0 * MARGIN * dp, &self, needs);
        let mut above = self.safe;
        above.cut_bottom(bar.height);
        self.scene = above.fit(needs.view);
        // The bar is as wide as the scene where that costs it no row, so that their edges line up.
        let snug = Bar::plan(self.scene.w, &self, needs).height <= bar.height && self.scene.w > 900.0 * dp;
        let width = if snug { self.scene.w } else { self.safe.w }.min(self.safe.w - 2.0 * MARGIN * dp).max(0.0);
        let bar = Bar::plan(width, &self, needs);
        let mut rest = Area::new(self.safe.centre()[0] - width / 2.0, self.scene.bottom(), width, bar.height);
        let (cell, verb) = ([CELL * dp; 2], [bar.verb_width, CELL * dp]);
        self.sentence = Some(rest.cut_top(bar.sentence));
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
        let verb_width = (RAIL_VERB_WIDTH * dp).max(cell[0] * 1.25).max(needs.verb * self.unit);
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
        self.sentence = Some(Area::new(self.scene.x, self.scene.bottom(), self.scene.w, height).kept_in(middle));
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
    fn plan(width: f32, layout: &Layout, needs: Needs) -> Self {
        let dp = layout.dp;
        let [least, most] = [RAIL_VERB_WIDTH, VERB_WIDTH].map(|width| (width * dp).max(needs.verb * layout.unit));
        let bag_and_tools = (LEAST_SLOTS as f32 * CELL + needs.tools as f32 * RAIL_CELL + MARGIN) * dp;
        let beside = (width - bag_and_tools - MARGIN * dp) / needs.verbs.max(1) as f32;
        let (verb_width, verb_rows) = if needs.verbs == 0 || beside >= least {
            (beside.min(most), 0)
        } else {
            let rows = needs.verbs.div_ceil(((width / least) as usize).max(1));
            ((width / needs.verbs.div_ceil(rows) as f32).min(1.5 * most), rows)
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
