//! Commands that are only seen and heard, with the sounds, props and files that they name.

use serde_json::{Value, json};

use super::commands::Writer;

const DOT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z"/></svg>"#;
const DASH: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 3h8v2H0z"/></svg>"#;
const PATCH: &str = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="dot" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="../art/dot.svg" width="8" height="8"/>
 </tileset>
 <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
</map>"#;

/// The files that a game with [`audio`] and [`dress`]ed rooms names.
pub(super) const FILES: [(&str, &[u8]); 4] = [
    ("art/dash.svg", DASH.as_bytes()),
    ("art/dot.svg", DOT.as_bytes()),
    ("maps/patch.tmx", PATCH.as_bytes()),
    ("audio/tone.ogg", include_bytes!("../../sounds/tone.ogg")),
];

pub(super) fn audio() -> Value {
    json!({ "sfx": { "bell": "tone.ogg" }, "music": { "waltz": "tone.ogg", "jig": "tone.ogg" }, "voices": { "hum": "tone.ogg" }, "captions": { "bell": "A bell", "jig": "A jig" } })
}

/// Gives a room a prop to animate and a brush to paste.
pub(super) fn dress(room: &mut Value) {
    let anim = |loops| json!({ "frames": ["dot", "dot"], "fps": 5, "loop": loops });
    let glow = json!({ "frames": ["dot", "dash"], "fps": 3 });
    room["props"]["lamp"] = json!({ "img": glow, "anims": { "flash": anim(false), "flicker": anim(true) } });
    room["lights"] = json!({ "lamp": { "on": "lamp", "flicker": 0.5 } });
    room["particles"] = json!({ "smoke": { "kind": "smoke", "on": "lamp" } });
    room["stage"] = json!({ "transition": "iris" });
    room["brushes"] = json!({ "patch": { "map": "patch.tmx", "at": [40, 42] } });
}

impl Writer {
    /// One command that holds no others, and that no condition can tell has run. Some take time.
    pub(super) fn stage_command(&mut self) -> Value {
        if self.chance(0.35) {
            return self.motion_command();
        }
        let (lamp, point) = (self.prop("lamp"), [self.dice.u32(260..380), 340]);
        let camera = [json!("follow"), json!({ "pan": 300 }), json!({ "to": point, "ms": 400 })];
        let music = [json!("waltz"), json!({ "push": "jig" }), json!({ "pop": true }), json!({ "stop": true })];
        // What holds the view is undone at once, since a proof would otherwise be `unknown`.
        let undone = |first: Value, second: Value| json!({ "if": true, "then": [first, second] });
        let scenic = [
            undone(json!({ "fade": "out", "color": "#fff", "ms": 300 }), json!({ "fade": "in", "noWait": true })),
            undone(json!({ "zoom": 2, "on": lamp, "ms": 200 }), json!({ "zoom": 1, "noWait": true })),
            json!({ "letterbox": true, "ms": 100 }),
            json!({ "ambientLight": "#468", "noWait": true }),
            json!({ "burst": "sparks", "at": lamp }),
        ];
        let options = [
            self.pick(&scenic),
            self.pick(&scenic),
            json!({ "say": ["hero", "Well."], "voice": "hum" }),
            json!({ "narrate": "Time [i]passed.[/i][pause=300/]" }),
            json!({ "card": "Later", "ms": 300 }),
            json!({ "read": "letter" }),
            json!({ "credits": true, "ms": 500 }),
            json!({ "toast": "Oh." }),
            json!({ "hint": true }),
            json!({ "face": self.pick(&[json!("left"), json!(point)]) }),
            json!({ "pose": ["hero", "idle"] }),
            json!({ "anim": ["hero", "idle"], "ms": 200 }),
            json!({ "place": ["hero", point] }),
            json!({ "play": [lamp, self.pick(&["flash", "flicker"])] }),
            json!({ "stopAnim": lamp }),
            json!({ "paste": self.prop("patch") }),
            json!({ "camera": self.pick(&camera) }),
            json!({ "shake": 300 }),
            json!({ "sfx": "bell", "caption": "A bell rings." }),
            json!({ "music": self.pick(&music) }),
            json!({ "custom": "sparkle", "args": [1, "two"] }),
        ];
        self.pick(&options)
    }
}
