//! Cards, documents and credits. To a sequence each is one line with no speaker.

use wayfare_format::{Interlude, InterludeKind};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::Context;
use crate::sequences::{Speaker, Spoken, Wait};

impl Run<'_> {
    pub(super) fn interlude(&mut self, interlude: &Interlude, context: Context) -> Wait {
        let story = self.story;
        let (who, held) = match interlude.kind {
            InterludeKind::Card => ("card", self.content.pacing().wait_for_tap),
            InterludeKind::Document => ("document", self.content.holds_documents()),
            InterludeKind::Credits => ("credits", false),
        };
        let texts = || interlude.title.iter().chain(interlude.body(story)).copied();
        if !self.outbox.is_skipping() {
            for text in texts() {
                let text = self.query().shown(text, context);
                if !text.trim().is_empty() {
                    self.outbox.tell(Event::Say {
                        who: who.into(),
                        name: String::new(),
                        text,
                        color: [255; 3],
                        voice: None,
                    });
                }
            }
        }
        Wait::Line(Spoken {
            speaker: Speaker::default(),
            text: texts().next().unwrap_or(story.presentation.title),
            context,
            names: [None; 2],
            voice: None,
            started: self.stage.clock(),
            left: if interlude.is_paced { self.content.paced(interlude.ms) } else { interlude.ms },
            held,
            page: (interlude.kind == InterludeKind::Document).then_some(0),
        })
    }
}
