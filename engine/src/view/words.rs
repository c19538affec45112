//! Lines, choices, signs and interludes with their markup and their looks, for the player to set.
#![allow(missing_docs)]

use wayfare_format::text::RichText;
use wayfare_format::{ArtId, Interlude, Lips, Millis, SignLayout, SpeakerLook, SpeechLook, StageOp};

use super::{Line, View};
use crate::rules::Context;
use crate::sequences::{Speaker, Spoken};

/// How far a line has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Milliseconds since it began.
    pub age: u64,
    /// 0 for one that only waits for the player.
    pub left: Millis,
    pub waits_for_player: bool,
}

pub struct StyledLine<'a> {
    pub line: Line,
    pub rich: RichText,
    pub look: &'a SpeechLook,
    pub speaker: Option<&'a SpeakerLook>,
    pub mood: Option<&'a str>,
    pub is_narration: bool,
    pub lips: Lips,
    pub progress: Progress,
}

pub struct OpenInterlude<'a> {
    pub def: &'a Interlude,
    pub title: Option<RichText>,
    /// Of a document, only the open page.
    pub texts: Vec<RichText>,
    pub page: usize,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownSign {
    pub rich: RichText,
    pub layout: SignLayout,
    pub z: Option<f64>,
    /// In room units. The usual size of a sign follows from it.
    pub view_height: f64,
}

impl<'a> View<'a> {
    fn progress(&self, line: &Spoken) -> Progress {
        Progress { age: self.stage.clock().saturating_sub(line.started), left: line.left, waits_for_player: line.held }
    }

    fn cued_lines(&self) -> Vec<(&'a Spoken, Option<&'a StageOp>)> {
        if self.facts.has_ended() { Vec::new() } else { self.0.sequences.cued_lines(self.0.story, self.here()) }
    }

    /// The lines that are being said, without the interludes.
    pub fn styled_lines(&self) -> Vec<StyledLine<'a>> {
        let story = self.0.story;
        let lines = self.speech().into_iter().zip(self.cued_lines());
        let said = lines.filter(|(_, (_, cue))| !matches!(cue, Some(StageOp::Interlude(_))));
        said.map(|(line, (spoken, cue))| {
            let speaker = spoken.speaker.character.and_then(|character| story.words.speakers.get(&story[character].id));
            let is_narration = spoken.speaker == Speaker::default();
            let usual = if is_narration { &story.words.narrator } else { &story.words.look };
            StyledLine {
                line,
                rich: self.rich_wording(spoken),
                look: speaker.map_or(usual, |speaker| &speaker.look),
                speaker,
                mood: if let Some(&StageOp::Say { mood: Some(mood), .. }) = cue { Some(&story[mood]) } else { None },
                is_narration,
                lips: self.lips(spoken),
                progress: self.progress(spoken),
            }
        })
        .collect()
    }

    /// Of several that run side by side, the one that began last.
    pub fn interlude(&self) -> Option<OpenInterlude<'a>> {
        let interlude = |(line, cue): (&'a Spoken, Option<&'a StageOp>)| match cue {
            Some(StageOp::Interlude(def)) => Some((line, &**def)),
            _ => None,
        };
        let (line, def) = self.cued_lines().into_iter().filter_map(interlude).max_by_key(|(line, _)| line.started)?;
        let (body, rich) = (def.body(self.0.story), |&text: &_| self.rich(text, line.context));
        let page = (line.page.unwrap_or(0) as usize).min(body.len().saturating_sub(1));
        let shown = body.iter().skip(page).take(if line.page.is_some() { 1 } else { usize::MAX });
        let (title, texts) = (def.title.as_ref().map(rich), shown.map(rich).collect());
        Some(OpenInterlude { def, title, texts, page, progress: self.progress(line) })
    }

    pub fn rich_choices(&self) -> Vec<RichText> {
        let Some(fiber) = self.sequences.choosing() else { return Vec::new() };
        let context = fiber.cursor().map_or(Context::GAME, |cursor| cursor.context);
        self.offers(fiber).iter().map(|offer| self.rich(offer.text, context)).collect()
    }

    /// Every mood of the characters in the room.
    pub(super) fn portraits_needed(&self) -> Vec<ArtId> {
        let present = self.stage.in_room().into_iter().filter_map(|(_, thing)| thing.character);
        present.filter_map(|it| self.story.words.speakers.get(&self.story[it].id)).flat_map(SpeakerLook::art).collect()
    }

    /// Those of the room whose conditions hold.
    pub fn signs(&self) -> Vec<ShownSign> {
        let signs = self.story.scene(self.here()).signs.iter().filter(|sign| self.test(&sign.visible, Context::GAME));
        let view_height = self.story.presentation.size[1];
        signs
            .map(|it| ShownSign { rich: self.rich(it.text, Context::GAME), layout: it.layout, z: it.z, view_height })
            .collect()
    }
}
