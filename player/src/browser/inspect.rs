//! Says where things are on the screen, so that a script can play the game by real clicks.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wayfare_engine::Point;

use super::Player;
use crate::ui::{interface, uses_coin};
use crate::{Area, Command};

/// How many points along each side of a target are tried.
const TRIES: u8 = 24;

fn sides(area: Area) -> [f32; 4] {
    [area.x, area.y, area.w, area.h]
}

#[wasm_bindgen]
impl Player {
    /// The state of play as JSON. Places are in the screen's own pixels.
    pub fn inspect(&self) -> String {
        let (shell, game, stage) = (&self.shell, self.shell.game(), self.shell.stage());
        let controls = shell.controls().iter().filter(|control| control.enabled).map(|control| {
            (
                format!("{:?}", control.command),
                json!({ "box": sides(control.area), "visible": control.visible.map(sides) }),
            )
        });
        let targets = game.targets().into_iter().map(|target| (target.id, json!(stage.screen_point(target.anchor))));
        let state = json!({
            "frames": shell.stats().frames,
            "isWaiting": self.is_waiting,
            "screen": shell.screen().map(|screen| format!("{screen:?}")),
            "room": game.room(),
            "hero": game.hero(),
            "at": [game.position().x, game.position().y],
            "clock": game.clock(),
            "atRest": game.at_rest(),
            "isSettled": game.is_settled(),
            "storyWake": game.next_wake(),
            "ended": game.ended(),
            "asks": !game.choices().is_empty() || game.question().is_some(),
            "bag": game.bag().into_iter().map(|item| (item.id, json!(item.count))).collect::<Value>(),
            "held": game.bag().into_iter().find(|item| item.held).map(|item| item.id),
            "style": if uses_coin(game, shell.settings()) { "Coin".into() } else { format!("{:?}", interface(game).style) },
            "controls": controls.collect::<Value>(),
            "targets": targets.collect::<Value>(),
            "stage": sides(stage.area),
        });
        state.to_string()
    }

    /// Where a point of the room is on the screen.
    #[wasm_bindgen(js_name = screenPoint)]
    pub fn screen_point(&self, x: f64, y: f64) -> Vec<f32> {
        self.shell.stage().screen_point(Point::new(x, y)).into()
    }

    /// The point nearest to a target's anchor at which a click reaches it, if any is in sight.
    #[wasm_bindgen(js_name = pointOn)]
    pub fn point_on(&self, id: &str) -> Option<Vec<f32>> {
        let (game, stage) = (self.shell.game(), self.shell.stage());
        let target = game.targets().into_iter().find(|target| target.id == id)?;
        let area = stage.screen_area(target.bounds).overlap(stage.area)?;
        self.nearest_hit(area, stage.screen_point(target.anchor), Some(id))
    }

    /// The point nearest to this one at which a click only walks.
    #[wasm_bindgen(js_name = floorNear)]
    pub fn floor_near(&self, x: f32, y: f32) -> Option<Vec<f32>> {
        self.nearest_hit(self.shell.stage().area, [x, y], None)
    }
}

impl Player {
    fn nearest_hit(&self, area: Area, near: [f32; 2], target: Option<&str>) -> Option<Vec<f32>> {
        let (game, stage) = (self.shell.game(), self.shell.stage());
        let share = |step: u8| (f32::from(step) + 0.5) / f32::from(TRIES);
        let row =
            |y: u8| (0..TRIES).map(move |x| [area.x + area.w * share(x), area.y + area.h * share(y)].map(f32::round));
        let in_the_way = || self.shell.controls().iter().filter(|it| !matches!(it.command, Command::Target(_)));
        let hits = |at: &[f32; 2]| {
            game.target_at(stage.room_point(*at)).as_deref() == target
                && !in_the_way().any(|control| control.visible.is_some_and(|area| area.contains(*at)))
        };
        let away = |at: &[f32; 2]| (at[0] - near[0]).hypot(at[1] - near[1]);
        let mut points: Vec<_> = (0..TRIES).flat_map(row).collect();
        points.sort_by(|a, b| away(a).total_cmp(&away(b)));
        points.into_iter().find(hits).map(Vec::from)
    }
}
