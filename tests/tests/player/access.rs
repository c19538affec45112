//! What a screen reader is told, and what it can do.

use accesskit::{Action, ActionRequest, Live, Node, NodeId, Role, Toggled, TreeId};

use crate::games::INN;
use crate::rig::Rig;

pub fn find(rig: &Rig, text: &str) -> (NodeId, Node) {
    let mut nodes = rig.accessibility_tree().nodes.into_iter();
    nodes.find(|(_, node)| node.label().or(node.value()) == Some(text)).unwrap_or_else(|| panic!("no node is {text}"))
}

pub fn ask(rig: &mut Rig, action: Action, text: &str) {
    let target_node = find(rig, text).0;
    rig.accessibility_action(&ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None });
}

#[test]
fn targets_are_buttons_and_lines_are_announced() {
    let mut rig = Rig::start(&INN).idle();
    rig.set_screen_reader(true);
    assert_eq!(find(&rig, "Hall").1.live(), Some(Live::Polite));
    ask(&mut rig, Action::Click, "Talk to");
    assert_eq!(find(&rig, "Talk to").1.toggled(), Some(Toggled::True));
    ask(&mut rig, Action::Click, "Host");
    rig.settle();
    assert_eq!(rig.accessibility_tree().focus, find(&rig, "Any rooms?").0);
    ask(&mut rig, Action::Click, "Any rooms?");
    assert_eq!(find(&rig, "Ada: Any rooms?").1.live(), Some(Live::Polite));
}

#[test]
fn menus_are_worked_through_their_roles() {
    let mut rig = Rig::start(&INN).idle();
    rig.set_screen_reader(true);
    for button in ["Menu", "Settings", "Text"] {
        ask(&mut rig, Action::Click, button);
    }
    ask(&mut rig, Action::Increment, "Text size");
    let (_, slider) = find(&rig, "Text size");
    assert_eq!((slider.role(), slider.numeric_value()), (Role::Slider, Some(110.0)));
    assert!(
        rig.accessibility_tree().nodes.iter().all(|(_, node)| node.label() != Some("door")),
        "the room is out of reach"
    );
}
