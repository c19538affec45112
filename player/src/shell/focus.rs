//! Moves the focus that keys, a gamepad and a screen reader act on.

use super::Shell;
use crate::paint::Area;
use crate::ui::{Command, Control, Role};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The distance from `from` to `to` in this direction, with sideways distance counting more. `None` if `to` lies in
    /// another direction.
    fn cost(self, from: Area, to: Area) -> Option<f32> {
        let turned = |area: Area| match self {
            Self::Right => [area.x, area.right(), area.y, area.bottom()],
            Self::Left => [-area.right(), -area.x, area.y, area.bottom()],
            Self::Down => [area.y, area.bottom(), area.x, area.right()],
            Self::Up => [-area.bottom(), -area.y, area.x, area.right()],
        };
        let ([start, end, low, high], [to_start, to_end, to_low, to_high]) = (turned(from), turned(to));
        let aside = (to_low - high + 1.0).max(low - to_high + 1.0).max(0.0);
        let off_centre = (to_low + to_high - low - high).abs();
        let ahead = to_start > start + 1.0 && to_end > end + 1.0;
        ahead
            .then(|| (to_start - end).max(0.0) + 2.0 * aside + if aside > 0.0 { 60.0 } else { 0.0 } + off_centre / 50.0)
    }
}

impl Shell {
    /// What the focus may rest on. A destination that cannot be chosen can still be read.
    pub(super) fn reachable(&self) -> impl DoubleEndedIterator<Item = &Control> + Clone {
        let controls = &self.composed.controls[self.composed.first_reachable..];
        controls
            .iter()
            .filter(|control| control.enabled || control.scrolls || matches!(control.command, Command::Travel(_)))
    }

    /// Moves the focus to a control if it is on none, and says whether it moved.
    pub(super) fn settle_focus(&mut self) -> bool {
        if !(self.view.steering || self.view.screen_reader) {
            return false;
        }
        let in_scene = self.composed.likely.is_none() && self.running();
        if in_scene && !self.game.at_rest() {
            return false;
        }
        if self.focused().is_some() {
            if in_scene {
                self.scene_focus.clone_from(&self.view.focus);
            }
            return false;
        }
        let exists = |command: &&Command| self.reachable().any(|control| control.command == **command);
        let wanted = if in_scene { &self.scene_focus } else { &self.composed.likely };
        let focus = wanted.as_ref().filter(exists).cloned().or_else(|| {
            let hero = self.composed.stage.screen_point(self.game.position());
            let targets = self.reachable().filter(|control| matches!(control.command, Command::Target(_)));
            let nearest = targets.min_by(|a, b| a.area.distance(hero).total_cmp(&b.area.distance(hero)));
            nearest.or_else(|| self.reachable().next()).map(|control| control.command.clone())
        });
        self.focus_on(focus);
        true
    }

    /// Moves the focus to a control, and scrolls that into sight.
    pub(super) fn focus_on(&mut self, command: Option<Command>) {
        self.view.focus = command;
        if let (Some(control), Some(list)) = (self.focused().filter(|control| control.scrolls), self.composed.scroller)
        {
            let (above, below) = (control.area.y - list.area.y, control.area.bottom() - list.area.bottom());
            self.view.scroll += below.max(0.0).min(above);
        }
    }

    pub(super) fn cycle_focus(&mut self, forward: bool) {
        let all: Vec<_> = self.reachable().map(|control| &control.command).collect();
        let at = all.iter().position(|&command| Some(command) == self.view.focus.as_ref());
        let next = at.map_or(0, |at| (at + if forward { 1 } else { all.len() - 1 }) % all.len());
        self.focus_on(all.get(next).map(|&command| command.clone()));
    }

    pub(super) fn move_focus(&mut self, direction: Direction) {
        let Some(from) = self.focused() else { return self.cycle_focus(true) };
        let (across, forward) =
            (matches!(direction, Direction::Left | Direction::Right), direction == Direction::Right);
        if let (&Command::Change(setting), Role::Slider { .. } | Role::Stepper { .. }, true) =
            (&from.command, &from.role, across)
        {
            // Only a slider turns round: a key that steps to a mirrored language must not step back from it.
            let turned = self.composed.mirror.is_on() && matches!(from.role, Role::Slider { .. });
            return self.step_setting(setting, forward != turned);
        }
        let others = || self.reachable().filter(|control| control.command != from.command);
        // Left and right go through a room's targets in turn, so that none can be missed.
        let targets: Vec<_> =
            self.reachable().filter(|control| matches!(control.command, Command::Target(_))).collect();
        let at = targets.iter().position(|target| target.command == from.command).filter(|_| across);
        let in_turn = at.and_then(|at| targets.get(if forward { at + 1 } else { at.checked_sub(1)? }).copied());
        let nearest = |in_list: bool| {
            let among = others().filter(|to| if in_list { to.scrolls } else { to.visible.is_some() });
            let costs = among.filter_map(|to| Some((direction.cost(from.area, to.area)?, to)));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| to)
        };
        let next = in_turn.or_else(|| from.scrolls.then(|| nearest(true)).flatten()).or_else(|| nearest(false));
        if let Some(command) = next.map(|control| control.command.clone()) {
            self.focus_on(Some(command));
        }
    }
}
