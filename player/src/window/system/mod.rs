//! What the player asks of the system and winit has no call for.

#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod desktop;

use std::time::{Duration, Instant};

#[cfg(not(any(target_os = "android", target_os = "ios")))]
pub(super) use desktop::Desktop;

use crate::PlayerError;

/// The screen stays on this long after a scene, so that it does not go dark just as the player is to act.
pub(super) const AFTER_A_SCENE: Duration = Duration::from_secs(30);
/// Many desktops do not count a gamepad as use.
pub(super) const AFTER_A_GAMEPAD: Duration = Duration::from_secs(300);

/// Each phone's shell has one.
pub trait System {
    /// Keeps the screen from dimming and locking, or lets it again.
    fn keep_awake(&mut self, awake: bool);

    /// The game cannot go on. For a system whose event loop never returns the error.
    fn failed(&mut self, _error: &PlayerError) {}
}

/// For a system that is asked for nothing.
impl System for () {
    fn keep_awake(&mut self, _: bool) {}
}

/// Decides when the screen is kept on.
#[derive(Default)]
pub(super) struct Vigil {
    until: Option<Instant>,
    in_scene: bool,
    is_kept: bool,
}

impl Vigil {
    pub fn keep_until(&mut self, until: Instant) {
        self.until = self.until.max(Some(until));
    }

    /// Tells `system` of any change, and gives the moment at which to call this again.
    pub fn follow(&mut self, system: &mut dyn System, in_scene: bool, in_view: bool, now: Instant) -> Option<Instant> {
        if std::mem::replace(&mut self.in_scene, in_scene) && !in_scene {
            self.keep_until(now + AFTER_A_SCENE);
        }
        self.until.take_if(|until| *until <= now || !in_view);
        let keeps = in_view && (in_scene || self.until.is_some());
        if std::mem::replace(&mut self.is_kept, keeps) != keeps {
            system.keep_awake(keeps);
        }
        self.until
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl System for Vec<bool> {
        fn keep_awake(&mut self, awake: bool) {
            self.push(awake);
        }
    }

    #[test]
    fn the_screen_stays_on_through_a_scene_and_a_little_longer() {
        let (mut vigil, mut told, start) = (Vigil::default(), Vec::new(), Instant::now());
        assert_eq!(vigil.follow(&mut told, false, true, start), None);
        vigil.follow(&mut told, true, true, start);
        let end = start + Duration::from_secs(600);
        let again = vigil.follow(&mut told, false, true, end).unwrap();
        assert_eq!((again, &told[..]), (end + AFTER_A_SCENE, &[true][..]));
        assert_eq!(vigil.follow(&mut told, false, true, again), None);
        assert_eq!(told, [true, false]);
    }

    #[test]
    fn a_window_that_is_out_of_view_keeps_nothing_awake() {
        let (mut vigil, mut told, now) = (Vigil::default(), Vec::new(), Instant::now());
        vigil.keep_until(now + AFTER_A_GAMEPAD);
        vigil.follow(&mut told, false, true, now);
        assert_eq!(vigil.follow(&mut told, true, false, now), None);
        assert_eq!(told, [true, false]);
    }
}
