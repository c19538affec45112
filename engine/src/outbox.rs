//! The events that the host has yet to take, and whether a skip is keeping the game quiet.

use std::cell::RefCell;

use wayfare_format::SoundId;

use crate::content::Content;
use crate::event::Event;

#[derive(Default)]
pub(crate) struct Outbox {
    events: Vec<Event>,
    /// Lines, sounds and walks are not announced.
    skipping: bool,
    /// The music that the last event spoke of.
    announced_music: Option<SoundId>,
    /// The faults of this instant's expressions, each once. A condition is tested with the game only borrowed to be read.
    faults: RefCell<Vec<String>>,
    changes: u64,
}

impl Outbox {
    pub fn tell(&mut self, event: Event) {
        self.changes += 1;
        self.events.push(event);
    }

    pub fn note_fault(&self, message: String) {
        let mut faults = self.faults.borrow_mut();
        if !faults.contains(&message) {
            faults.push(message);
        }
    }

    /// Tells the faults that have been noted. They do not count as changes, so they keep no script awake.
    pub fn tell_faults(&mut self) {
        self.events.extend(self.faults.get_mut().drain(..).map(|message| Event::Fault { message }));
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// How many events have ever been told.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// How many events wait to be taken.
    pub fn waiting(&self) -> usize {
        self.events.len()
    }

    /// Takes back the sound effects that were told after the first `kept` events.
    pub fn silence_after(&mut self, kept: usize) {
        let mut later = self.events.split_off(kept);
        later.retain(|event| !matches!(event, Event::Sfx { .. }));
        self.events.append(&mut later);
    }

    pub fn is_skipping(&self) -> bool {
        self.skipping
    }

    pub fn start_skipping(&mut self) {
        self.skipping = true;
    }

    pub fn stop_skipping(&mut self) {
        self.skipping = false;
    }

    /// Tells of the music if it has changed. Of the changes that a skip passes over, only the last is told.
    pub fn announce_music(&mut self, content: &Content, music: Option<SoundId>) {
        if !self.skipping && music != self.announced_music {
            self.announced_music = music;
            self.tell(Event::Music { id: music.map(|sound| content.sound_id(sound)) });
        }
    }

    /// The music that the host last heard of.
    pub fn announced_music(&self) -> Option<SoundId> {
        self.announced_music
    }

    /// Takes back the waiting events that fail `keep`.
    pub fn retain(&mut self, keep: impl FnMut(&Event) -> bool) {
        self.events.retain(keep);
    }

    /// Takes the host to know of this music, as it does after a load.
    pub fn assume_music(&mut self, music: Option<SoundId>) {
        self.announced_music = music;
    }
}
