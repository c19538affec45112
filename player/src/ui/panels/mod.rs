//! The author's own panels: how large each is, and where it stands.

mod arranging;
mod drawing;
mod spacing;

use arranging::Placed;
use drawing::Drawing;
use spacing::Spacing;
use wayfare_engine::ShownPanel;

use super::widgets::Ui;
use super::{Command, Role, Screen, Stage};
use crate::paint::{Area, Color, Icon, Mirror};

/// In the interface's units: a window whose shorter side is under this is a small screen, on which a modal panel grows
/// until its buttons and letters have these sizes.
const SMALL_SCREEN: f32 = 500.0;
const LEAST_BUTTON: f32 = 48.0;
const LEAST_LETTERS: f32 = 15.0;

/// A panel at its place on the screen.
struct Standing<'p> {
    root: Placed<'p>,
    /// Pixels to a room unit.
    unit: f32,
    /// The root's top left corner.
    corner: [f32; 2],
    /// All that it covers.
    whole: Area,
    /// Where it may stand.
    room: Area,
}

/// The plain panels. They lie under the markers of the targets.
pub(super) fn plain(ui: &mut Ui, stage: &Stage, panels: &[ShownPanel]) {
    let mut spacing = Spacing::clear_of(&ui.layout.tools);
    for panel in panels.iter().filter(|panel| !panel.def.is_modal) {
        let standing = stand(ui, stage, panel);
        if !(ui.view.revealing && ui.game.at_rest() && hides_something(ui, stage, standing.whole)) {
            draw(ui, panel, &standing, &mut spacing);
        }
    }
}

/// Whether a player may need to tap in `area`: on a target, or to steer among triggers.
fn hides_something(ui: &Ui, stage: &Stage, area: Area) -> bool {
    let game = ui.game;
    !game.story().triggers(game.room_index()).is_empty()
        || game.targets().iter().any(|target| stage.screen_area(target.bounds).overlap(area).is_some())
}

/// The modal panels. Of the controls under them only the menu's button answers.
pub(super) fn modal(ui: &mut Ui, stage: &Stage, panels: &[ShownPanel]) {
    for panel in panels.iter().filter(|panel| panel.def.is_modal) {
        ui.controls.retain(|control| control.command == Command::Open(Screen::Pause));
        ui.announcements.clear();
        (ui.first_reachable, ui.scroller) = (0, None);
        ui.heading.clone_from(&panel.root.name);
        ui.canvas.fill(ui.layout.window, Color::BLACK.alpha(panel.def.dim));
        let (standing, menu) = (stand(ui, stage, panel), ui.controls.first().map(|menu| menu.area));
        draw(ui, panel, &standing, &mut Spacing::default());
        if let Some(menu) = menu.filter(|menu| menu.overlap(standing.whole).is_some()) {
            ui.canvas.disc(menu.centre(), 18.0 * ui.dp, ui.theme.panel.alpha(0.8));
            ui.canvas.icon(Icon::Menu, menu.centre(), 22.0 * ui.dp, ui.theme.text);
        }
        // While a button's commands run there is none, and the focus waits on that button.
        let mut buttons = ui.controls.iter().filter(|it| it.enabled && matches!(it.command, Command::Press(_)));
        ui.likely = buttons.next().map(|button| button.command.clone());
    }
}

fn draw(ui: &mut Ui, panel: &ShownPanel, standing: &Standing, spacing: &mut Spacing) {
    let Standing { ref root, unit, corner, whole, room } = *standing;
    if panel.def.is_modal || drawing::has_face(root.part.def) {
        ui.control(Command::Panel, "", whole, Role::Panel, false);
    }
    // Exact places are on art, which is never turned over.
    let is_upright = panel.def.root.with_descendants().iter().skip(1).any(|part| part.at.is_some());
    let flip = if is_upright { ui.canvas.mirror.undone_within(whole) } else { Mirror::default() };
    let has_input = ui.game.at_rest() && !ui.game.ended() && ui.game.modal_panel().is_none_or(|id| id == panel.id);
    let ink = ui.theme.text;
    Drawing { unit, flip, room, has_input, is_modal: panel.def.is_modal, spacing }.part(ui, root, corner, ink, false);
}

fn stand<'p>(ui: &mut Ui, stage: &Stage, panel: &'p ShownPanel) -> Standing<'p> {
    let (def, presentation) = (panel.def, &ui.game.story().presentation);
    let (view_width, view) = (presentation.size[0] as f32, stage.area.overlap(ui.layout.safe).unwrap_or(stage.area));
    let room = if def.is_modal { ui.layout.safe } else { view };
    let own_unit = if def.root.at.is_some() { stage.area.w / view_width } else { ui.layout.unit }.max(0.01);
    let widest = (view_width - def.root.at.map_or(2.0 * def.margin[0], |at| at[0].max(0.0))).max(1.0);
    let mut root = arranging::arrange(ui, &panel.root, own_unit, widest);

    let extent = root.extent();
    let wanted = if def.root.at.is_some() { own_unit } else { own_unit * zoom(ui, &root, own_unit, def.is_modal) };
    let mut unit = wanted.min(room.w / extent.w).min(room.h / extent.h).max(0.01);
    if presentation.pixel_art && unit >= 1.0 {
        let step = if unit + 1e-3 >= own_unit { own_unit } else { 1.0 };
        unit = (unit / step + 1e-3).floor() * step;
    }
    if unit != own_unit {
        root = arranging::arrange(ui, &panel.root, unit, widest);
    }

    let extent = root.extent();
    let size = [extent.w * unit, extent.h * unit];
    let mut whole = match def.root.at {
        Some([x, y]) => {
            let at = [x + extent.x, y + extent.y].map(|axis| axis * own_unit);
            let area = Area::new(stage.area.x + at[0], stage.area.y + at[1], size[0], size[1]);
            ui.canvas.mirror.undone_within(stage.area).area(area)
        }
        None => view.inset(def.margin[0] * own_unit, def.margin[1] * own_unit).placed(size, def.anchor),
    };
    if def.root.at.is_none() && !def.is_modal {
        whole = beside_tools(whole, &ui.layout.tools, view);
    }
    whole = whole.kept_in(room);
    let step = if presentation.pixel_art { own_unit.min(unit) } else { 1.0 };
    let on_grid = |at: f32, origin: f32| origin + ((at - origin) / step).round() * step;
    (whole.x, whole.y) = (on_grid(whole.x, stage.area.x), on_grid(whole.y, stage.area.y));
    Standing { root, unit, corner: [whole.x - extent.x * unit, whole.y - extent.y * unit], whole, room }
}

/// How much larger than the scene's scale a panel would like to be.
fn zoom(ui: &Ui, root: &Placed, unit: f32, is_modal: bool) -> f32 {
    let (for_reading, safe) = (ui.view.settings.text_size.max(1.0), ui.layout.safe);
    if !is_modal || safe.w.min(safe.h) >= SMALL_SCREEN * ui.dp {
        return for_reading;
    }
    let needs = root.with_descendants().into_iter().flat_map(|placed| {
        let button = placed.part.button.map(|_| LEAST_BUTTON / placed.area.w.min(placed.area.h).max(1.0));
        button.into_iter().chain(placed.part.text.as_ref().map(|_| LEAST_LETTERS / placed.part.def.lettering.size))
    });
    let zoom = needs.fold(1.0, |most: f32, need| most.max(need * ui.dp / unit)).min(3.0) * for_reading;
    if ui.game.story().presentation.pixel_art { zoom.round() } else { zoom }
}

/// Moves a panel up or down, out from under tools that stand over the scene.
fn beside_tools(mut whole: Area, tools: &[Area], view: Area) -> Area {
    for tool in tools {
        if tool.overlap(whole).is_some() {
            whole.y = if tool.centre()[1] < view.centre()[1] { tool.bottom() } else { tool.y - whole.h };
        }
    }
    whole
}
