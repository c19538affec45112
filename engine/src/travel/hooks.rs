//! The closures that a host adds to the three travel hooks. They are asked in order, after the game's own hooks.

/// A trip that has passed every check but its cost. A hook may change `seconds` and `free`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Departure {
    /// The current destination.
    pub from: Option<String>,
    /// The destination asked for.
    pub to: String,
    /// How long the trip takes.
    pub seconds: f64,
    /// Nothing is taken from the bag.
    pub free: bool,
}

/// A destination that is about to open.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unlocking {
    /// Its id.
    pub destination: String,
    /// Its `opensWhen` holds; otherwise it was asked for.
    pub by_condition: bool,
}

type DepartHook = dyn FnMut(&mut Departure) -> Result<(), String> + Send;
type UnlockHook = dyn FnMut(&Unlocking) -> bool + Send;
type OpenHook = dyn FnMut(Option<&str>) -> Result<(), String> + Send;

#[derive(Default)]
pub(crate) struct Hooks {
    depart: Vec<Box<DepartHook>>,
    unlock: Vec<Box<UnlockHook>>,
    open: Vec<Box<OpenHook>>,
}

impl Hooks {
    pub fn on_depart(&mut self, hook: Box<DepartHook>) {
        self.depart.push(hook);
    }

    pub fn on_unlock(&mut self, hook: Box<UnlockHook>) {
        self.unlock.push(hook);
    }

    pub fn on_open(&mut self, hook: Box<OpenHook>) {
        self.open.push(hook);
    }

    /// The error is the reason of the first hook that cancels the trip.
    pub fn ask_depart(&mut self, departure: &mut Departure) -> Result<(), String> {
        self.depart.iter_mut().try_for_each(|hook| hook(departure))
    }

    pub fn allow_unlock(&mut self, unlocking: &Unlocking) -> bool {
        self.unlock.iter_mut().all(|hook| hook(unlocking))
    }

    /// The error is the reason of the first hook that keeps the screen shut.
    pub fn ask_open(&mut self, shuttle: Option<&str>) -> Result<(), String> {
        self.open.iter_mut().try_for_each(|hook| hook(shuttle))
    }
}
