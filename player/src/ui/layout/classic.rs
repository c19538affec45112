//! The classic panel: a sentence line over a grid of verbs, the bag in two rows with its arrows, and the tools.

use wayfare_format::BagEdge;

use super::{FINGER, Layout, Needs, Panel, grid};
use crate::paint::Area;
use crate::platform::ON_A_PHONE;

/// Of the panel as the author sized it: the shares of its height for the sentence, and of its width for the verbs.
const SENTENCE_SHARE: f32 = 0.18;
const VERB_SHARE: f32 = 0.45;
/// In density-independent pixels. On a touch screen, a panel with lower rows than this is spread out.
const LEAST_ROW: f32 = 40.0;
const SPREAD_SENTENCE: f32 = 22.0;
const SPREAD_VERB: f32 = 80.0;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    AsDrawn,
    /// Two rows over the whole width.
    Spread,
    /// The verbs above the bag.
    Stacked,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub size: [f32; 2],
    shape: Shape,
    sentence: f32,
    columns: usize,
}

impl Layout {
    pub(super) fn with_panel(mut self, panel: Panel, needs: Needs) -> Self {
        let screen = self.whole(self.safe.fit(needs.screen()), needs.screen(), needs).rounded();
        let plan = self.plan_panel(screen.w, panel, needs);
        let mut above = self.safe;
        above.cut_bottom(plan.size[1]);
        let scene = match plan.shape {
            Shape::AsDrawn => Area { h: screen.h - plan.size[1], ..screen },
            Shape::Spread | Shape::Stacked => self.whole(above.fit(needs.view), needs.view, needs),
        };
        self.scene = scene.rounded();
        let x = self.scene.x - self.down((plan.size[0] - self.scene.w) / 2.0);
        self.fill_panel(Area::new(x, self.scene.bottom(), plan.size[0], plan.size[1]), plan, needs);
        if needs.places.bag == Some(BagEdge::Top) {
            self.swap_sides(Area { h: self.scene.h + plan.size[1], ..self.scene }, false, true);
        }
        self
    }

    /// For a scene that is `width` pixels wide.
    pub(super) fn plan_panel(&self, width: f32, panel: Panel, needs: Needs) -> Plan {
        let height = (panel.height * width / needs.view[0]).round();
        let padding = (needs.padding[0] + needs.padding[2]) * self.unit;
        let sentence = self.down(height * SENTENCE_SHARE).max(self.line);
        let columns = panel.columns.min(needs.verbs).max(1);
        let row = (height - sentence - padding) / needs.verbs.div_ceil(columns).max(3) as f32;
        if row >= LEAST_ROW * self.density || !(ON_A_PHONE || self.density > 1.0) {
            return Plan { size: [width, height], shape: Shape::AsDrawn, sentence, columns };
        }
        let sentence = self.up(SPREAD_SENTENCE * self.density).max(self.line);
        let spare = self.safe.w - width;
        let width = width + 2.0 * self.down(spare / 2.0);
        let (shape, columns, rows) = if self.safe.w > self.safe.h {
            (Shape::Spread, needs.verbs.div_ceil(2).max(1), 2)
        } else {
            let columns = columns.min((width / (SPREAD_VERB * self.density)) as usize).max(1);
            (Shape::Stacked, columns, needs.verbs.div_ceil(columns) + 2)
        };
        Plan {
            size: [width, sentence + padding + rows as f32 * self.up(FINGER * self.density)],
            shape,
            sentence,
            columns,
        }
    }

    pub(super) fn fill_panel(&mut self, area: Area, plan: Plan, needs: Needs) {
        let mut below = area;
        self.sentence = Some(below.cut_top(plan.sentence));
        self.panel = Some(below);
        let inside = below.padded(needs.padding.map(|side| side * self.unit));
        let (mut rest, finger) = (inside, self.up(FINGER * self.density));
        let (as_drawn, rows) = (plan.shape == Shape::AsDrawn, needs.verbs.div_ceil(plan.columns).max(1));
        let verbs = match plan.shape {
            Shape::AsDrawn => rest.cut_left(self.down(rest.w * VERB_SHARE)),
            Shape::Spread => rest.cut_left((plan.columns as f32 * SPREAD_VERB * self.density).min(rest.w * 0.52)),
            Shape::Stacked => rest.cut_top(rows as f32 * finger),
        };
        let cell = [self.down(verbs.w / plan.columns as f32), self.down(verbs.h / rows as f32)];
        self.verbs = grid(verbs, cell, plan.columns, needs.verbs);

        // The tools fill columns from the top right, where the menu is.
        let (tools, tool_rows) = (if needs.overlay.is_some() { 0 } else { needs.tools }, if as_drawn { 3 } else { 2 });
        let side = self.down(rest.h / tool_rows as f32);
        let strip = rest.cut_right(tools.div_ceil(tool_rows) as f32 * side);
        let place =
            |at: usize| [strip.right() - (at / tool_rows + 1) as f32 * side, strip.y + (at % tool_rows) as f32 * side];
        self.tools = (0..tools).rev().map(place).map(|[x, y]| Area::new(x, y, side, side)).collect();

        let height = self.down(rest.h / 2.0);
        let arrow = if as_drawn { self.down(height * 0.6) } else { finger };
        self.arrows = grid(rest.cut_left(arrow), [arrow, height], 1, 2);
        let columns = ((rest.w / (height * if as_drawn { 1.3 } else { 1.0 })) as usize).clamp(1, 16);
        self.bag = grid(rest, [self.down(rest.w / columns as f32), height], columns, 2 * columns);
        self.talk = inside;
        if needs.places.verbs_at_right && plan.shape != Shape::Stacked {
            self.swap_sides(inside, true, false);
        }
        // Choices take the sentence's place too, and leave the menu its own.
        match self.tools.last().filter(|_| plan.shape != Shape::Stacked) {
            Some(menu) if menu.x < inside.centre()[0] => _ = self.talk.cut_left(menu.right() - inside.x),
            Some(menu) => _ = self.talk.cut_right(inside.right() - menu.x),
            None if tools > 0 => _ = self.talk.cut_bottom(2.0 * side),
            None => {}
        }
        if needs.padding[0] == 0.0 && needs.places.bag != Some(BagEdge::Top) {
            self.talk = Area { y: area.y, h: self.talk.bottom() - area.y, ..self.talk };
        }
    }
}
