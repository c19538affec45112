//! The lines on screen, with the instructions that show them; and the document among them.

use wayfare_format::{Op, RoomId, StageOp, Story};

use super::{Fiber, ScriptState, Sequences, Spoken, Wait};

impl Sequences {
    /// The lines on screen. Those of the scripts pause with the scripts, during a foreground sequence.
    pub fn cued_lines<'a>(&'a self, story: &'a Story, room: RoomId) -> Vec<(&'a Spoken, Option<&'a StageOp>)> {
        let scripts = self.live_scripts(story, room).filter(|_| self.at_rest()).filter_map(ScriptState::fiber);
        let mut lines = Vec::new();
        for fiber in self.foreground.iter().chain(scripts) {
            fiber.each(|fiber: &Fiber| {
                if let Wait::Line(line) = &fiber.wait {
                    let cue = if let Some((Op::Stage(cue), _)) = fiber.awaited(story) { Some(cue) } else { None };
                    lines.push((line, cue));
                }
            });
        }
        lines
    }

    /// Lets the foreground's lines end without a tap, but for a document.
    pub fn release_speech(&mut self) {
        self.each_foreground_line(|line| line.held &= line.page.is_some());
    }

    pub fn hold_document(&mut self, held: bool) {
        self.each_foreground_line(|line| line.held = if line.page.is_some() { held } else { line.held });
    }

    pub fn turn_to_page(&mut self, page: u32) {
        self.each_foreground_line(|line| line.page = line.page.and(Some(page)));
    }

    fn each_foreground_line(&mut self, mut visit: impl FnMut(&mut Spoken)) {
        self.each_foreground_fiber(|fiber| {
            if let Wait::Line(line) = &mut fiber.wait {
                visit(line);
            }
        });
    }
}
