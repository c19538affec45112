//! Where the view is: a function of the hero's position and of time.

use serde::{Deserialize, Serialize};

use crate::game::Game;
use wayfare_format::Millis;
use wayfare_format::{Point, Rect};

const FADE: u64 = 350;

/// Times are by the game's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Camera {
    /// Without one it follows the hero.
    pub pan: Option<Pan>,
    pub shakes_until: u64,
    pub entered: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pan {
    pub from: f64,
    pub to: f64,
    pub since: u64,
    pub ms: Millis,
}

impl Game {
    pub(crate) fn view_centre(&self) -> Point {
        let (scene, [width, height]) = (self.story.scene(self.here()), self.story.presentation.size);
        let mut centre = self.position();
        if let Some(pan) = self.state.camera.pan {
            let age = self.state.clock.saturating_sub(pan.since) as f64;
            let share = if age < f64::from(pan.ms) { age / f64::from(pan.ms) } else { 1.0 };
            centre.x = pan.from + (pan.to - pan.from) * share * share * (3.0 - 2.0 * share);
        }
        Rect::new(width / 2.0, height / 2.0, scene.width - width, scene.height - height).nearest(centre)
    }

    /// The part of the room that is in view, shake aside.
    pub(crate) fn view(&self) -> Rect {
        let (centre, [width, height]) = (self.view_centre(), self.story.presentation.size);
        Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub(crate) fn shake(&self) -> Point {
        let left = self.state.camera.shakes_until.saturating_sub(self.state.clock) as f64;
        let reach = self.story.presentation.size[1] / 100.0 * (left / 150.0).min(1.0);
        Point::new(libm::sin(left * 0.09) * reach, libm::sin(left * 0.13) * reach * 0.6)
    }

    /// From 1, which is black, down to 0.
    pub(crate) fn fade(&self) -> f32 {
        let left = FADE.saturating_sub(self.state.clock.saturating_sub(self.state.camera.entered));
        if self.story.scene(self.here()).fades && !self.state.ended { left as f32 / FADE as f32 } else { 0.0 }
    }

    pub(crate) fn camera_is_moving(&self) -> bool {
        let (camera, now) = (&self.state.camera, self.state.clock);
        now < camera.shakes_until
            || self.fade() > 0.0
            || camera.pan.is_some_and(|pan| now.saturating_sub(pan.since) < u64::from(pan.ms))
    }
}
