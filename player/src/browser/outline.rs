//! The screen as text and controls, which the page keeps as elements for screen readers.

use accesskit::{Action, ActionData, ActionRequest, Node, NodeId, Role, Toggled, TreeId};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Player;

fn control(id: NodeId, node: &Node) -> Value {
    let role = match node.role() {
        Role::Switch => "switch",
        Role::Tab => "tab",
        Role::Slider => "slider",
        Role::SpinButton => "spinbutton",
        Role::TextInput => "textbox",
        Role::ListItem => "note",
        _ => "button",
    };
    json!({
        "id": id.0.to_string(),
        "role": role,
        "label": node.label(),
        "isOn": node.toggled().map(|toggled| toggled == Toggled::True).or(node.is_selected()),
        "isDisabled": node.is_disabled(),
        "text": node.value(),
        "number": node.numeric_value(),
        "box": node.bounds().map(|it| [it.x0, it.y0, it.width(), it.height()].map(|side| side as i32)),
    })
}

#[wasm_bindgen]
impl Player {
    /// An `Outline` of `web/page/types.d.ts` as JSON, if it has changed.
    #[wasm_bindgen(js_name = takeOutline)]
    pub fn take_outline(&mut self) -> Option<String> {
        let tree = self.shell.accessibility_tree();
        let (mut spoken, mut controls) = (Vec::new(), Vec::new());
        for (id, node) in &tree.nodes {
            match node.role() {
                Role::Window => {}
                Role::Label => spoken.extend(node.value().map(str::to_owned)),
                _ => controls.push(control(*id, node)),
            }
        }
        // A page cannot tell that a screen reader is listening, and until it knows, no focus moves to the choices.
        let view = self.shell.view();
        let follows_focus = view.screen_reader || view.steering;
        if !view.screen_reader && view.screen().is_none() {
            spoken.extend((1..).zip(self.shell.game().choices()).map(|(number, text)| format!("{number}. {text}")));
        }
        let focus = follows_focus.then(|| tree.focus.0.to_string());
        let outline = json!({ "spoken": spoken, "controls": controls, "focus": focus }).to_string();
        (outline != self.outline).then(|| {
            self.outline.clone_from(&outline);
            outline
        })
    }

    /// Does what was done to a control's element. Only a screen reader can reach any but the field of a question.
    pub fn act(&mut self, id: &str, action: &str, text: Option<String>) {
        let Ok(id) = id.parse() else { return };
        let action = match action {
            "click" => Action::Click,
            "contextmenu" => Action::ShowContextMenu,
            "input" => Action::SetValue,
            _ => Action::Focus,
        };
        self.advance();
        if action != Action::SetValue {
            self.shell.set_screen_reader(true);
        }
        let data = text.map(|text| ActionData::Value(text.into()));
        self.shell.accessibility_action(&ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: NodeId(id),
            data,
        });
    }
}
