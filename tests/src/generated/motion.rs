//! Tweens, attachments, frame events, habits and costumes, and rooms that scroll up and down.

use serde_json::{Value, json};

use super::Documents;
use super::commands::{Theme, Writer};

impl Writer {
    /// Gives the hero art and habits, and makes some rooms taller than the view.
    pub(super) fn add_motion(&mut self, documents: &mut Documents) {
        for (_, layout) in documents.0.iter_mut().filter(|(name, _)| name.starts_with("layout/")) {
            if self.chance(0.2) {
                layout["height"] = json!(self.pick(&[420, 900]));
            }
            if let Some(lamp) = layout["props"].get_mut("lamp").filter(|_| self.chance(0.5)) {
                (lamp["angle"], lamp["anchor"], lamp["opacity"]) = (json!(20), json!([0.5, 0.5]), json!(0.5));
            }
        }
        if self.has(Theme::Staging) {
            let hero = &mut documents.0.get_mut("game").expect("a game has its file")["characters"]["hero"];
            let four = json!(["dot", "dot", "dot", "dot"]);
            hero["sprites"] =
                json!({ "idle": "dot", "idle_front": "dot", "walk": four, "reach": four, "mouth_c": four });
            hero["frameEvents"] =
                json!({ "walk": { "frame": [1, 3], "sfx": "bell" }, "reach": { "frame": 3, "name": "grab" } });
            hero["variants"] = json!([{ "id": "diver", "sprites": { "idle": "dot" } }]);
            (hero["fidgets"], hero["turnMs"], hero["height"]) =
                (json!({ "poses": "reach", "after": 900 }), json!(60), json!(100));
        }
    }

    /// One command that moves or animates the `lamp` or the hero.
    pub(super) fn motion_command(&mut self) -> Value {
        let (lamp, point) = (self.prop("lamp"), [self.dice.u32(260..380), 340]);
        let mut tween = self.pick(&[
            json!({ "tween": lamp, "to": { "x": point[0], "scale": 2, "tint": "#80ff00" } }),
            json!({ "tween": lamp, "by": { "y": -30, "angle": 90 } }),
            json!({ "tween": lamp, "path": [[100, 100], [300, 50]], "to": point, "curve": true }),
            json!({ "tween": "hero", "to": { "lift": 20, "opacity": 0.5 } }),
        ]);
        (tween["ms"], tween["ease"]) = (json!(self.pick(&[100, 700])), json!(self.pick(&["linear", "back", "bounce"])));
        (tween["yoyo"], tween["noWait"]) = (json!(self.chance(0.3)), json!(self.chance(0.5)));
        tween["repeat"] = self.pick(&[json!(1), json!(1), json!(2), json!("forever")]);
        let others = [
            json!({ "tween": "hero", "to": point, "ms": 300 }),
            json!({ "waitTween": lamp }),
            json!({ "stopTween": lamp, "finish": self.chance(0.5) }),
            json!({ "depth": lamp, "z": 390 }),
            json!({ "attach": lamp, "to": "hero", "offset": [10, -30] }),
            json!({ "detach": lamp }),
            json!({ "anim": ["hero", "reach"], "until": "grab" }),
            json!({ "waitAnim": "hero" }),
            json!({ "costume": ["hero", self.pick(&[json!("diver"), Value::Null])] }),
        ];
        if self.chance(0.4) { tween } else { self.pick(&others) }
    }
}
