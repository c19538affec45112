//! Saves as files that the player carries from one system to another.

use super::Shell;
use crate::ui::Command;

impl Shell {
    /// Plays on from the bytes of a save file, or tells the player why they do not load. Says whether they did.
    #[doc(hidden)]
    pub fn open_save(&mut self, bytes: &[u8]) -> bool {
        self.follow_story();
        self.game.take_events();
        let outcome = self.game.load(bytes);
        match &outcome {
            Ok(notices) => {
                self.begin_play();
                self.seen.unsaved = true;
                if !notices.is_empty() {
                    self.warn("saveChanged", &notices.join("; "));
                }
            }
            Err(error) => self.warn("loadFailed", &error.to_string()),
        }
        self.update();
        outcome.is_ok()
    }

    /// [`Command::DownloadSave`] or [`Command::OpenSave`], once after it is pressed. Only the page can carry them out.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    pub(crate) fn take_file_request(&mut self) -> Option<Command> {
        self.saving.file_request.take()
    }
}
