//! Controls over the scene: a strip of tools, and a drawer that slides in with the bag and any verbs.

use wayfare_format::BagEdge;

use super::{FINGER, Layout, Needs, grid};
use crate::paint::Area;

/// In density-independent pixels.
const SLOT: f32 = 68.0;
const TOOL: f32 = 54.0;
const VERB: [f32; 2] = [72.0, 56.0];
const MARGIN: f32 = 4.0;
const THRESHOLD: f32 = 10.0;
const LEAST_SLOTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ToolsPlace {
    /// With these shares of the spare room to their left and above them.
    At([f32; 2]),
    /// Outside the scene, which shrinks to clear them.
    Beside,
}

#[derive(Clone, Copy)]
pub(crate) struct Overlay {
    /// How far the drawer is in, from 0 to 1.
    pub slide: f32,
    pub tools: ToolsPlace,
}

impl Layout {
    pub(super) fn over_scene(mut self, overlay: Overlay, needs: Needs) -> Self {
        let edge = needs.places.bag.unwrap_or(BagEdge::Bottom);
        let side = if self.grid.is_some() {
            self.up((FINGER * self.base).max(needs.tool * self.unit))
        } else {
            TOOL * self.base
        };
        let mut room = self.safe;
        let place = match overlay.tools {
            ToolsPlace::At(place) => place,
            ToolsPlace::Beside => {
                let height = self.strip([0.5, 0.0], side, needs.tools, self.safe).h + 2.0 * MARGIN * self.base;
                _ = if edge == BagEdge::Top { room.cut_bottom(height) } else { room.cut_top(height) };
                [0.5, if edge == BagEdge::Top { 1.0 } else { 0.0 }]
            }
        };
        self.scene = self.whole(room.fit(needs.view), needs.view, needs).rounded();
        self.talk = self.scene.shrunk(8.0 * self.dp);
        let (mut free, mut strip) = (self.safe, self.strip(place, side, needs.tools, self.safe));
        let drawer = self.fill_drawer(edge, overlay.slide, strip, needs);

        // Where the drawer would cover the tools, it pushes them ahead of it.
        if strip.overlap(drawer).is_some() {
            _ = match edge {
                BagEdge::Top => free.cut_top(drawer.bottom() - free.y),
                BagEdge::Bottom => free.cut_bottom(free.bottom() - drawer.y),
                BagEdge::Left => free.cut_left(drawer.right() - free.x),
                BagEdge::Right => free.cut_right(free.right() - drawer.x),
            };
            strip = strip.kept_in(free);
        }
        self.tools = grid(strip, [side; 2], ((strip.w / side).round() as usize).max(1), needs.tools);
        self
    }

    /// Where the tools would stand at a place, with the drawer out.
    pub fn tools_at(&self, place: [f32; 2]) -> Area {
        self.strip(place, self.tools.first().map_or(0.0, |tool| tool.w), self.tools.len(), self.safe)
    }

    /// A row; but a column in the middle of a side, or where that keeps it off the scene.
    fn strip(&self, place: [f32; 2], side: f32, count: usize, within: Area) -> Area {
        let within = within.shrunk(MARGIN * self.base);
        let at_a_side = place[0] == 0.0 || place[0] == 1.0;
        let has_margin = self.scene.x - self.safe.x >= side * 0.8;
        let upright = at_a_side && (place[1] == 0.5 || has_margin) && count as f32 * side <= within.h;
        let columns = if upright { 1 } else { count.min((within.w / side) as usize).max(1) };
        within.placed([columns as f32 * side, count.div_ceil(columns) as f32 * side], place)
    }

    /// Gives the drawer's place as it is now.
    fn fill_drawer(&mut self, edge: BagEdge, slide: f32, tools: Area, needs: Needs) -> Area {
        let (safe, window, reach) = (self.safe, self.window, THRESHOLD * self.base);
        let place = match edge {
            BagEdge::Top => [0.5, 0.0],
            BagEdge::Bottom => [0.5, 1.0],
            BagEdge::Left => [0.0, 0.5],
            BagEdge::Right => [1.0, 0.5],
        };
        let open = match needs.panel.map(|panel| self.plan_panel(self.scene.w, panel, needs)) {
            Some(plan) => {
                let (area, talk) = (safe.placed(plan.size, place), self.talk);
                self.fill_panel(area, plan, needs);
                self.talk = talk;
                area
            }
            None => self.fill_cells(edge, place, tools, needs),
        };
        let (out, threshold) = match edge {
            BagEdge::Top => ([0.0, -open.bottom()], Area { h: open.y + reach, y: 0.0, ..open }),
            BagEdge::Bottom => ([0.0, window.h - open.y], Area { y: open.bottom() - reach, h: window.h, ..open }),
            BagEdge::Left => ([-open.right(), 0.0], Area { w: open.x + reach, x: 0.0, ..open }),
            BagEdge::Right => ([window.w - open.x, 0.0], Area { x: open.right() - reach, w: window.w, ..open }),
        };
        let [x, y] = out.map(|distance| self.up(distance.abs() * (1.0 - slide)).copysign(distance));
        (self.drawer, self.threshold) = (Some(open), Some(threshold));
        let cells = self.verbs.iter_mut().chain(&mut self.bag).chain(&mut self.arrows);
        for area in cells.chain([&mut self.sentence, &mut self.panel, &mut self.drawer].into_iter().flatten()) {
            *area = area.moved(x, y);
        }
        open.moved(x, y)
    }

    /// Verbs and slots are cells of one size, in as few lines along the edge as hold them. Gives their frame.
    fn fill_cells(&mut self, edge: BagEdge, place: [f32; 2], tools: Area, needs: Needs) -> Area {
        let slot =
            if self.grid.is_some() { (FINGER * self.base).max(needs.slot * self.unit) } else { SLOT * self.base };
        let verb = [(VERB[0] * self.dp).max(needs.verb * self.unit), VERB[1] * self.dp];
        let cell = verb.map(|verb| self.up(if needs.verbs > 0 { slot.max(verb) } else { slot }));
        let least = self.up(MARGIN * self.base);
        let padding @ [top, right, bottom, left] = needs.padding.map(|side| (side * self.unit).max(least));
        let upright = matches!(edge, BagEdge::Left | BagEdge::Right);
        let room = if self.safe.w > self.safe.h && !upright { self.scene } else { self.safe }.padded(padding);
        let along = (if upright { room.h / cell[1] } else { room.w / cell[0] } + 1e-3).max(1.0) as usize;
        let lines = (needs.verbs + LEAST_SLOTS).div_ceil(along);
        let (mut columns, rows) = if upright { (lines, along) } else { (along, lines) };
        let size = |columns| [columns as f32 * cell[0] + left + right, rows as f32 * cell[1] + top + bottom];
        let mut area = self.safe.placed(size(columns), place);

        // A drawer with verbs stays in, so it shares its edge with the tools if there is room for both.
        if needs.verbs > 0 && !upright && area.overlap(tools).is_some() {
            let mut rest = self.safe.shrunk(least);
            let is_at_right = tools.centre()[0] > rest.centre()[0];
            _ = if is_at_right {
                rest.cut_right(rest.right() - tools.x)
            } else {
                rest.cut_left(tools.right() - rest.x)
            };
            let fewer = ((rest.w - left - right) / cell[0]) as usize;
            if fewer >= needs.verbs + LEAST_SLOTS {
                let w = size(fewer)[0];
                (columns, area) = (fewer, Area { x: if is_at_right { rest.x } else { rest.right() - w }, w, ..area });
            }
        }
        self.bag = grid(area.padded(padding), cell, columns, columns * rows);
        let first = if needs.places.verbs_at_right { self.bag.len() - needs.verbs } else { 0 };
        self.verbs = self.bag.drain(first..first + needs.verbs).collect();
        area
    }
}
