//! Slides the bag in and out, and keeps the tools off the targets, when the controls lie over the scene.

use super::Shell;
use crate::paint::Area;
use crate::ui::{Command, overlay};

/// How far the pointer may stray from the drawer before it shuts, in the interface's units.
const LEEWAY: f32 = 14.0;

impl Shell {
    fn slide_drawer(&mut self, open: bool) {
        let view = &mut self.view;
        view.drawer.set_open(open, view.clock, view.settings.reduced_motion);
        if !open {
            // The focus would slide it in again.
            view.focus.take_if(|focus| overlay::is_in_drawer(focus));
            self.scene_focus.take_if(|focus| overlay::is_in_drawer(focus));
        }
    }

    pub(super) fn toggle_drawer(&mut self) {
        let open = !overlay::is_open(&self.game, &self.view);
        self.slide_drawer(open);
        let first = self.reachable().map(|control| &control.command).find(|it| matches!(it, Command::Item(_))).cloned();
        if open && self.view.steering && first.is_some() {
            self.focus_on(first);
        }
    }

    /// Shuts a drawer that holds only the bag, and says whether it was open.
    pub(super) fn shut_drawer(&mut self) -> bool {
        let is_open = overlay::is_automatic(&self.game, &self.view) && overlay::is_open(&self.game, &self.view);
        if is_open {
            self.slide_drawer(false);
        }
        is_open
    }

    /// Follows the focus and the pointer, and says whether anything changed.
    pub(super) fn settle_drawer(&mut self) -> bool {
        if let Some(place) = overlay::clear_place(&self.game, &self.view, &self.composed) {
            self.view.drawer.tools = Some(place);
            return true;
        }
        let (Some(drawer), true) = (self.composed.layout.drawer, self.running()) else { return false };
        let is_open = overlay::is_open(&self.game, &self.view);
        let is_automatic = overlay::is_automatic(&self.game, &self.view);
        let wanted = match &self.view.focus {
            Some(focus) if self.view.steering && overlay::is_in_drawer(focus) => true,
            _ if !is_automatic => is_open,
            _ if self.game.in_cutscene() || !self.game.choices().is_empty() => false,
            Some(Command::Target(_)) if self.view.steering => false,
            _ if self.view.steering => is_open,
            _ => self.pointer_wants(drawer, is_open),
        };
        if wanted != is_open {
            self.slide_drawer(wanted);
        }
        wanted != is_open
    }

    /// Whether the mouse, or a finger that drags an item, wants the drawer open.
    fn pointer_wants(&mut self, drawer: Area, is_open: bool) -> bool {
        let Some(at) = self.view.mouse.or(self.pointing.dragged_item()) else { return is_open };
        let layout = &self.composed.layout;
        let at_threshold = layout.threshold.is_some_and(|threshold| threshold.contains(at));
        if !is_open {
            // A target or a tool at the edge keeps its clicks.
            return at_threshold && self.view.hover.is_none() && self.game.at_rest() && !self.game.travel_open();
        }
        let is_near = at_threshold || drawer.distance(at) <= LEEWAY * layout.dp;
        self.view.drawer.visited |= is_near;
        is_near || !self.view.drawer.visited || self.view.drawer.is_sliding(self.view.clock)
    }
}
