//! Where the view is: a function of the hero's position and of time.

use wayfare_format::{Millis, Point, Rect, Story, Transition};

use super::Stage;

const FADE: u64 = 350;

/// Times are by the game's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Camera {
    /// Without one it follows the hero.
    pub pan: Option<Pan>,
    pub shakes_until: u64,
    pub entered: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pan {
    /// The x of the view's middle, before and after.
    pub from: f64,
    pub to: f64,
    /// The same for y. Without it, the view still follows the hero up and down.
    pub y: Option<[f64; 2]>,
    pub since: u64,
    pub ms: Millis,
}

impl Stage {
    /// The camera follows the hero in a room that was entered now.
    pub fn reset_camera(&mut self) {
        self.camera = Camera { entered: self.clock, ..Camera::default() };
        self.scenery.enter_room();
    }

    pub fn restore_camera(&mut self, camera: Camera) {
        self.camera = camera;
    }

    pub fn follow_with_camera(&mut self) {
        self.camera.pan = None;
    }

    /// With no `y`, a view that is held at some height stays there.
    pub fn pan_to(&mut self, story: &Story, x: f64, y: Option<f64>, ms: Millis) {
        let from = self.view(story).centre();
        let is_tall = story.scene(self.room()).height > story.presentation.size[1];
        let y = y.or(self.camera.pan.and_then(|pan| Some(pan.y?[1]))).filter(|_| is_tall).map(|y| [from.y, y]);
        self.camera.pan = Some(Pan { from: from.x, to: x, y, since: self.clock, ms });
    }

    pub fn shake_for(&mut self, ms: Millis) {
        self.camera.shakes_until = self.clock + u64::from(ms);
    }

    /// The part of the room that is in view, shake aside.
    pub fn view(&self, story: &Story) -> Rect {
        let scene = story.scene(self.room());
        scene.view(story.presentation.size, self.aim(scene.aim(self.shown_position(story))))
    }

    /// Where the camera looks, if it would follow the hero at `hero`.
    fn aim(&self, hero: Point) -> Point {
        let Some(pan) = self.camera.pan else { return hero };
        let age = self.clock.saturating_sub(pan.since) as f64;
        let share = if age < f64::from(pan.ms) { age / f64::from(pan.ms) } else { 1.0 };
        let ease = |[from, to]: [f64; 2]| from + (to - from) * share * share * (3.0 - 2.0 * share);
        Point::new(ease([pan.from, pan.to]), pan.y.map_or(hero.y, ease))
    }

    /// What a zoom or an iris centres on: the hero's middle, unless the camera has been moved. A close-up has no hero.
    pub fn focus(&self, story: &Story) -> Point {
        if story[self.room()].close_up {
            return self.view(story).centre();
        }
        self.aim(story.waist(story.heroes[self.active.index()].character, self.room(), self.shown_position(story)))
    }

    pub fn entered(&self) -> u64 {
        self.camera.entered
    }

    /// How the room came into view, unless that was by its own plain fade.
    pub fn transition(&self, story: &Story) -> Option<Transition> {
        let scene = story.scene(self.room());
        let game = story.presentation.atmosphere.transition.filter(|_| !scene.fades);
        self.scenery.transition.or(scene.atmosphere.transition).or(game)
    }

    pub fn shake(&self, story: &Story) -> Point {
        let left = self.camera.shakes_until.saturating_sub(self.clock) as f64;
        let reach = story.presentation.size[1] / 100.0 * (left / 150.0).min(1.0);
        Point::new(libm::sin(left * 0.09) * reach, libm::sin(left * 0.13) * reach * 0.6)
    }

    /// The fade into the room, from 1, which is black, down to 0.
    pub fn fade(&self, story: &Story) -> f32 {
        let left = FADE.saturating_sub(self.clock.saturating_sub(self.camera.entered));
        if story.scene(self.room()).fades && self.scenery.transition.is_none() {
            left as f32 / FADE as f32
        } else {
            0.0
        }
    }

    /// Whether it pans or shakes.
    pub fn camera_is_moving(&self) -> bool {
        let (camera, now) = (&self.camera, self.clock);
        now < camera.shakes_until || camera.pan.is_some_and(|pan| now.saturating_sub(pan.since) < u64::from(pan.ms))
    }
}
