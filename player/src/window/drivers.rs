//! Which graphics driver to try next.
//!
//! A bad driver may crash the process, and a phone's owner cannot choose another. So a file such as `vulkan.failed` lies
//! among the saves from when a driver is opened until it has drawn a frame. One whose file is still there is tried last.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use wgpu::Backend;

use crate::PlayerError;
use crate::render::Gpu;

/// A device that fails after this long is not blamed on its driver: sleep and driver updates lose devices too.
const STEADY: Duration = Duration::from_secs(10);
/// How many times in a row a failed device is replaced before giving up.
const REVIVALS: u32 = 3;

pub(super) struct Drivers {
    choices: Vec<Backend>,
    /// Those that have failed, the latest last.
    suspects: Vec<Backend>,
    folder: Option<PathBuf>,
    in_use: Option<(Backend, Instant)>,
    has_drawn: bool,
    failures: u32,
}

impl Drivers {
    pub fn new(choices: Vec<Backend>, folder: Option<PathBuf>) -> Self {
        let mut drivers = Self { choices, suspects: Vec::new(), folder, in_use: None, has_drawn: false, failures: 0 };
        let failed_at = |driver: Backend| fs::metadata(drivers.marker(driver)?).and_then(|file| file.modified()).ok();
        let mut suspects: Vec<_> = drivers.choices.iter().copied().filter(|&it| failed_at(it).is_some()).collect();
        suspects.sort_by_key(|&driver| failed_at(driver));
        drivers.suspects = suspects;
        drivers
    }

    /// Opens the first driver that has a GPU, else the first that draws in software, else one that has failed before.
    pub fn open<T>(
        &mut self,
        mut open: impl FnMut(Backend) -> Result<T, String>,
        is_software: impl Fn(&T) -> bool,
    ) -> Result<T, PlayerError> {
        let trusted = self.choices.iter().filter(|driver| !self.suspects.contains(driver));
        let (mut best, mut causes) = (None, Vec::new());
        for &driver in trusted.chain(&self.suspects) {
            if best.is_some() && self.suspects.contains(&driver) {
                break;
            }
            self.mark(driver);
            let outcome = open(driver);
            self.unmark(driver);
            match outcome {
                Ok(opened) if is_software(&opened) => best = best.or(Some((driver, opened))),
                Ok(opened) => {
                    best = Some((driver, opened));
                    break;
                }
                Err(cause) => causes.push((driver, cause)),
            }
        }
        let (driver, opened) = best.ok_or_else(|| Gpu::none_of(&causes))?;
        self.mark(driver);
        (self.in_use, self.has_drawn) = (Some((driver, Instant::now())), false);
        Ok(opened)
    }

    pub fn drew_a_frame(&mut self) {
        if let Some((driver, _)) = self.in_use.filter(|_| !self.has_drawn) {
            (self.has_drawn, self.failures) = (true, 0);
            self.suspects.retain(|&suspect| suspect != driver);
            self.unmark(driver);
        }
    }

    /// The process may now be ended before the first frame, through no fault of the driver's.
    pub fn excuse(&self) {
        if let Some((driver, _)) = self.in_use.filter(|_| !self.has_drawn) {
            self.unmark(driver);
        }
    }

    /// The device in use has failed. Says whether to open another.
    pub fn failed(&mut self, now: Instant) -> bool {
        if let Some((driver, opened)) = self.in_use.take()
            && (!self.has_drawn || now < opened + STEADY)
        {
            self.suspects.retain(|&suspect| suspect != driver);
            self.suspects.push(driver);
            self.mark(driver);
        }
        self.failures += 1;
        self.failures <= REVIVALS
    }

    fn marker(&self, driver: Backend) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{driver}.failed")))
    }

    /// Where nothing can be written, the game still starts.
    fn mark(&self, driver: Backend) {
        if let (Some(folder), Some(marker)) = (&self.folder, self.marker(driver)) {
            let note = "This graphics driver failed, so the game tries it last. Delete this file to try it first.\n";
            fs::create_dir_all(folder).and_then(|()| fs::write(marker, note)).ok();
        }
    }

    fn unmark(&self, driver: Backend) {
        if let Some(marker) = self.marker(driver).filter(|_| !self.suspects.contains(&driver)) {
            fs::remove_file(marker).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use Backend::{Gl, Vulkan};

    use super::*;

    fn launch(folder: &tempfile::TempDir) -> Drivers {
        Drivers::new(vec![Vulkan, Gl], Some(folder.path().join("game")))
    }

    fn open(drivers: &mut Drivers) -> Backend {
        drivers.open(Ok, |_| false).unwrap()
    }

    #[test]
    fn a_driver_that_never_drew_is_passed_over_from_then_on() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(open(&mut launch(&folder)), Vulkan);
        for _ in 0..2 {
            let mut drivers = launch(&folder);
            assert_eq!(open(&mut drivers), Gl);
            drivers.drew_a_frame();
        }
    }

    #[test]
    fn a_suspect_is_used_when_there_is_no_other_and_is_cleared_by_drawing() {
        let folder = tempfile::tempdir().unwrap();
        open(&mut launch(&folder));
        let mut drivers = launch(&folder);
        let only_vulkan = |driver| if driver == Vulkan { Ok(driver) } else { Err("absent".into()) };
        assert_eq!(drivers.open(only_vulkan, |_| false).unwrap(), Vulkan);
        drivers.drew_a_frame();
        assert_eq!(fs::read_dir(folder.path().join("game")).unwrap().count(), 0);
    }

    #[test]
    fn leaving_before_the_first_frame_blames_no_driver() {
        let folder = tempfile::tempdir().unwrap();
        let mut drivers = launch(&folder);
        open(&mut drivers);
        drivers.excuse();
        assert_eq!(open(&mut launch(&folder)), Vulkan);
    }

    #[test]
    fn failing_drivers_take_turns_and_then_it_gives_up() {
        let mut drivers = Drivers::new(vec![Vulkan, Gl], None);
        let turns = [(); 4].map(|()| (open(&mut drivers), drivers.failed(Instant::now())));
        assert_eq!(turns, [(Vulkan, true), (Gl, true), (Vulkan, true), (Gl, false)]);
    }

    #[test]
    fn a_device_that_is_lost_after_long_play_is_opened_again() {
        let mut drivers = Drivers::new(vec![Vulkan, Gl], None);
        open(&mut drivers);
        drivers.drew_a_frame();
        assert!(drivers.failed(Instant::now() + STEADY));
        assert_eq!(open(&mut drivers), Vulkan);
    }

    #[test]
    fn a_gpu_comes_before_software() {
        let mut drivers = Drivers::new(vec![Vulkan, Gl], None);
        assert_eq!(drivers.open(Ok, |&driver| driver == Vulkan).unwrap(), Gl);
        assert_eq!(drivers.open(Ok, |_| true).unwrap(), Vulkan);
    }
}
