//! The screen as a screen reader meets it: controls, targets and lines, through AccessKit.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use accesskit::{Action, ActionData, ActionRequest, Live, Node, NodeId, Rect, TreeId, TreeInfo, TreeUpdate};

use super::Shell;
use crate::ui::{Command, Control, Role};

const ROOT: NodeId = NodeId(0);

/// An id that is stable from frame to frame, so that a screen reader keeps its place.
fn id_of(what: impl Hash) -> NodeId {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    NodeId(hasher.finish() | 1)
}

fn node_of(control: &Control) -> Node {
    use accesskit::Role as Kind;
    let mut node = Node::new(match control.role {
        Role::Button | Role::Toggle(_) => Kind::Button,
        Role::Switch(_) => Kind::Switch,
        Role::Tab(_) => Kind::Tab,
        Role::Slider { .. } => Kind::Slider,
        Role::Stepper { .. } => Kind::SpinButton,
        Role::Field { .. } => Kind::TextInput,
        Role::Text | Role::Panel => Kind::ListItem,
    });
    match &control.role {
        Role::Toggle(on) | Role::Switch(on) => node.set_toggled((*on).into()),
        Role::Tab(open) => node.set_selected(*open),
        Role::Slider { percent, .. } => node.set_numeric_value((*percent).into()),
        Role::Stepper { value, .. } | Role::Field { value, .. } => node.set_value(value.as_str()),
        _ => {}
    }
    let area = control.area;
    node.set_label(control.label.as_str());
    node.set_bounds(Rect::new(area.x.into(), area.y.into(), area.right().into(), area.bottom().into()));
    node.add_action(Action::Focus);
    if control.enabled && matches!(control.command, Command::Target(_) | Command::Item(_)) {
        node.add_action(Action::ShowContextMenu);
    }
    match control.role {
        _ if !control.enabled => node.set_disabled(),
        Role::Slider { .. } | Role::Stepper { .. } => {
            for a in [Action::Increment, Action::Decrement] {
                node.add_action(a);
            }
        }
        Role::Field { .. } => node.add_action(Action::SetValue),
        Role::Text | Role::Panel => {}
        _ => node.add_action(Action::Click),
    }
    node
}

impl Shell {
    /// Says whether a screen reader is listening. The room's targets are controls while one is.
    #[doc(hidden)]
    pub fn set_screen_reader(&mut self, listening: bool) {
        self.view.screen_reader = listening;
        self.refresh();
    }

    /// All that a screen reader should know of the screen. Lines, toasts and the place are announced as they appear.
    #[doc(hidden)]
    pub fn accessibility_tree(&self) -> TreeUpdate {
        let place = self.composed.heading.clone().or_else(|| self.view.playing.then(|| self.game.room_name()));
        let spoken = place.iter().chain(&self.composed.announcements).map(|text| {
            let mut node = Node::new(accesskit::Role::Label);
            node.set_value(text.as_str());
            node.set_live(Live::Polite);
            (id_of(text), node)
        });
        let controls = self.controls().iter().filter(|control| control.role != Role::Panel);
        let mut seen = HashSet::new();
        let mut nodes: Vec<_> =
            spoken.chain(controls.map(|control| (id_of(&control.command), node_of(control)))).collect();
        nodes.retain(|(id, _)| seen.insert(*id));

        let mut root = Node::new(accesskit::Role::Window);
        root.set_label(self.game.text(self.game.story().presentation.title));
        root.set_children(nodes.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        nodes.push((ROOT, root));
        let focus = self.view.focus.as_ref().map(id_of).filter(|id| seen.contains(id)).unwrap_or(ROOT);
        TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT)), tree_id: TreeId::ROOT, focus }
    }

    /// Does what a screen reader asks.
    #[doc(hidden)]
    pub fn accessibility_action(&mut self, request: &ActionRequest) {
        let asked = self.controls().iter().find(|control| id_of(&control.command) == request.target_node);
        let Some((command, enabled)) = asked.map(|control| (control.command.clone(), control.enabled)) else { return };
        match (request.action, command) {
            (Action::Focus | Action::ScrollIntoView, command) => {
                self.view.steering = true;
                self.focus_on(Some(command));
            }
            (Action::Click, command) if enabled => self.perform(command),
            (Action::ShowContextMenu, command) if enabled => {
                let at = self.controls().iter().find(|control| control.command == command).map(|it| it.area.centre());
                self.open_coin(command, at.unwrap_or_default());
            }
            (Action::SetValue, Command::Field) => {
                if let Some(ActionData::Value(text)) = &request.data {
                    self.view.answer.typed.clear();
                    self.insert(text);
                }
            }
            (Action::Increment, Command::Change(setting)) => self.step_setting(setting, true),
            (Action::Decrement, Command::Change(setting)) => self.step_setting(setting, false),
            _ => {}
        }
        self.update();
    }
}
