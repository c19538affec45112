//! The panel at the right of the window: tabs over a scrolling list of texts and buttons.

use wayfare_player::{Area, Insets, Overlay, Phase, ShellEvent};

use super::colors::{self, Rgba};
use super::layout::Kind;

/// In the interface's units.
const WIDTH: f32 = 300.0;
const TEXT: f32 = 13.0;
const BUTTON: f32 = 26.0;
const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Place,
    Story,
    Go,
    Record,
}

impl Page {
    /// In the order of their function keys.
    pub const ALL: [Self; 4] = [Self::Place, Self::Story, Self::Go, Self::Record];

    pub fn title(self) -> &'static str {
        ["F1 Place", "F2 Story", "F3 Go to", "F4 Rec"][self as usize]
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Action {
    Open(Page),
    Draw(Kind, String),
    Undo,
    Redo,
    /// A command, in JSON5.
    Run(String),
    /// A new game, or a checkpoint.
    Begin(Option<String>),
    Record(Option<String>),
    RecordFromHere,
    StopRecording,
}

pub(super) enum Row {
    Heading(&'static str),
    Text(String, Rgba),
    /// Side by side, and equally wide.
    Buttons(Vec<(String, Action)>),
}

#[derive(Default)]
pub(super) struct Panel {
    unit: f32,
    is_resized: bool,
    area: Area,
    buttons: Vec<(Area, Action)>,
    pointer: [f32; 2],
    scroll: f32,
}

impl Panel {
    /// Room for the panel, and a rim in which to grab points on the very edge of the room.
    pub fn insets(&self) -> Insets {
        let rim = (MARGIN * self.unit).round();
        Insets { left: rim, top: rim, right: rim + (WIDTH * self.unit).round(), bottom: 0.0 }
    }

    pub fn measure(&mut self, overlay: &Overlay) {
        self.is_resized |= std::mem::replace(&mut self.unit, overlay.unit) != overlay.unit;
    }

    pub fn was_resized(&mut self) -> bool {
        std::mem::take(&mut self.is_resized)
    }

    pub fn rewind(&mut self) {
        self.scroll = 0.0;
    }

    /// `Some` if the event is the panel's, with the action of any button that it pressed.
    pub fn take(&mut self, event: &ShellEvent) -> Option<Option<Action>> {
        match *event {
            ShellEvent::Pointer(_, phase, at) => {
                self.pointer = at;
                let button = self.buttons.iter().find(|(area, _)| area.contains(at));
                (phase == Phase::Down && self.area.contains(at)).then(|| button.map(|(_, action)| action.clone()))
            }
            ShellEvent::Scroll(by) if self.area.contains(self.pointer) => {
                self.scroll = (self.scroll + by).max(0.0);
                Some(None)
            }
            _ => None,
        }
    }

    pub fn draw(&mut self, overlay: &mut Overlay, open: Page, rows: Vec<Row>) {
        let (Insets { left: rim, right, .. }, unit) = (self.insets(), self.unit);
        self.area = Area::new(overlay.safe.right() + rim, 0.0, right - rim, overlay.safe.bottom());
        self.buttons.clear();
        overlay.rectangle(self.area, 0.0, colors::PANEL);
        let (left, width, size) = (self.area.x + MARGIN * unit, self.area.w - 2.0 * MARGIN * unit, TEXT * unit);
        let tabs = Page::ALL.map(|page| (page.title().into(), Action::Open(page))).into();
        self.draw_buttons(overlay, Area::new(left, MARGIN * unit, width, BUTTON * unit), self.area, tabs, open);
        let header = (2.0 * MARGIN + BUTTON) * unit;
        let list = Area { y: header, h: self.area.h - header, ..self.area };
        let height = |row: &Row| match row {
            Row::Heading(_) => BUTTON * unit,
            Row::Text(text, _) => overlay.measure(text, size, width)[1] + 3.0 * unit,
            Row::Buttons(_) => (BUTTON + 4.0) * unit,
        };
        let heights: Vec<_> = rows.iter().map(height).collect();
        self.scroll = self.scroll.min((heights.iter().sum::<f32>() + MARGIN * unit - list.h).max(0.0));
        overlay.clip(list);
        let mut top = list.y - self.scroll;
        for (row, height) in rows.into_iter().zip(heights) {
            match row {
                _ if top + height < list.y || top > list.bottom() => {}
                Row::Heading(text) => _ = overlay.text(text, [left, top + 6.0 * unit], size, width, colors::ACCENT),
                Row::Text(text, color) => _ = overlay.text(&text, [left, top], size, width, color),
                Row::Buttons(buttons) => {
                    self.draw_buttons(overlay, Area::new(left, top, width, BUTTON * unit), list, buttons, open)
                }
            }
            top += height;
        }
        overlay.clip(overlay.safe);
    }

    fn draw_buttons(
        &mut self,
        overlay: &mut Overlay,
        row: Area,
        within: Area,
        buttons: Vec<(String, Action)>,
        open: Page,
    ) {
        let (gap, size) = (4.0 * self.unit, TEXT * self.unit);
        let pitch = (row.w + gap) / buttons.len() as f32;
        for (index, (label, action)) in buttons.into_iter().enumerate() {
            let area = Area { x: row.x + index as f32 * pitch, w: pitch - gap, ..row };
            let is_open = action == Action::Open(open);
            overlay.rectangle(
                area,
                gap,
                if is_open || area.contains(self.pointer) { colors::HOVER } else { colors::BUTTON },
            );
            let [width, height] = overlay.measure(&label, size, 1e5);
            let indent = if area.w < row.w { ((area.w - width) / 2.0).max(0.0) } else { 2.0 * gap };
            overlay.text(
                &label,
                [area.x + indent, area.y + (area.h - height) / 2.0],
                size,
                1e5,
                if is_open { colors::ACCENT } else { colors::TEXT },
            );
            self.buttons.extend(area.overlap(within).map(|area| (area, action)));
        }
    }
}
