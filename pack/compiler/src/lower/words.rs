//! The looks of speech, portraits, documents and signs.

use wayfare_format::text::{TAGS, is_tag_name};
use wayfare_format::*;

use super::setting::Setting;
use crate::content::{self, Alignment, ChoiceStyle, Game, LineEdge, LineStyle, PortraitSide};
use crate::diagnostics::Code;
use crate::symbols::Lowering;
use crate::syntax::Either;

/// How long a document takes the story, however long the player reads it.
const DOCUMENT_TIME: Millis = 1500;
const USUAL_MARGIN: f32 = 0.1;

/// The look that `$own`, which is either record with the fields of one, makes of `$usual`.
macro_rules! look {
    ($lowering:ident, $own:expr, $usual:expr) => {{
        let (own, usual): (_, SpeechLook) = ($own, $usual);
        let Lettering { font, size, color } = $lowering.lettering(&own.font, own.size, own.color);
        SpeechLook {
            style: own.style.map_or(usual.style, |style| match style {
                LineStyle::Bubble => SpeechStyle::Bubble,
                LineStyle::Overhead => SpeechStyle::Overhead,
                LineStyle::Portrait => SpeechStyle::Portrait,
            }),
            lettering: Lettering {
                font: font.or(usual.lettering.font),
                size: size.or(usual.lettering.size),
                color: color.or(usual.lettering.color),
            },
            frame: own.frame.as_ref().map(|frame| $lowering.nine_slice(frame)).or(usual.frame),
            tail: $lowering.still(&own.tail).or(usual.tail),
            at_top: own.edge.map(|edge| edge == LineEdge::Top).or(usual.at_top),
            portrait_at_end: own.side.map_or(usual.portrait_at_end, |side| side == PortraitSide::End),
            letters_per_second: own.letters_per_second.map_or(usual.letters_per_second, |rate| rate.0 as f32),
        }
    }};
}

impl Lowering<'_, '_> {
    /// Comes before every text that may have markup, and every command that may name a mood or a document.
    pub(super) fn speech_and_documents(&mut self, game: &Game) {
        if let Some(speech) = &game.speech {
            self.speech_settings(speech);
        }
        for (id, character) in game.characters.iter().filter(|(_, it)| it.speech.is_some() || it.portraits.is_some()) {
            let (id, look) = (self.name(id), self.speaker_look(character));
            self.story.words.speakers.insert(id, look);
        }
        self.story.words.credit_lines = game.credits.len() as u32;
        for (id, document) in game.documents.iter() {
            let lowered = (self.name(id), self.document(document));
            self.story.words.documents.push(lowered);
        }
    }

    fn speech_settings(&mut self, speech: &content::SpeechSettings) {
        let look = look!(self, speech, SpeechLook::default());
        // The game's colour is for text on a frame, and overhead the narrator has none behind it.
        let color = look
            .lettering
            .color
            .filter(|_| speech.narrator.as_ref().and_then(|it| it.style).or(speech.style) != Some(LineStyle::Overhead));
        let usual = SpeechLook { lettering: Lettering { color, ..look.lettering }, ..look };
        let narrator = speech.narrator.as_ref().map_or(usual, |own| look!(self, own, usual));
        for name in speech.colors.ids().filter(|name| !is_tag_name(name) || TAGS.contains(&&*name.text)) {
            self.invalid(name.span, format!("\"{name}\" cannot be the name of a colour's tag"))
                .hint("use letters, digits, _ and -, and no built-in tag's name");
        }
        self.story.words = Words {
            reads_markup: speech.markup == Some(true),
            palette: speech.colors.iter().map(|(name, color)| (name.to_string(), color.0)).collect(),
            look,
            narrator,
            lists_choices: speech.choices == Some(ChoiceStyle::List),
            ..Words::default()
        };
    }

    fn speaker_look(&mut self, character: &content::Character) -> SpeakerLook {
        let usual = self.story.words.look;
        let look = character.speech.as_ref().map_or(usual, |own| look!(self, own, usual));
        let portraits = match &character.portraits {
            None => Vec::new(),
            Some(Either::Left(file)) => self.tagged_clips(file),
            Some(Either::Right(moods)) => moods
                .iter()
                .map(|(mood, frames)| (mood.to_string(), self.frames(frames, character.fps, true)))
                .collect(),
        };
        SpeakerLook { look, portraits }
    }

    /// The still picture that stands for a character who has moods: the first of `idle`, or else of any.
    pub(super) fn first_portrait(&self, character: Name) -> Option<ArtId> {
        let speaker = self.story.words.speakers.get(&character)?;
        speaker.faces(None).into_iter().flatten().next().map(|clip| clip.at(0).0).or_else(|| speaker.art().next())
    }

    fn document(&mut self, document: &content::Readable) -> Interlude {
        let margin = document.margin.map_or([USUAL_MARGIN; 4], |it| it.value.map(|side| side.0 as f32 / 100.0));
        let [top, right, bottom, left] = margin;
        if let Some(given) = document.margin.filter(|_| (top + bottom).max(left + right) > 0.901) {
            self.invalid(given.span, "these margins leave less than a tenth of the paper to write on");
        }
        Interlude {
            kind: InterludeKind::Document,
            title: document.title.as_ref().map(|title| self.text(title, "document")),
            texts: document.pages.iter().map(|page| self.text(page, "document")).collect(),
            art: document.paper.iter().filter_map(|paper| self.still(&Some(paper.clone()))).collect(),
            lettering: self.lettering(&document.font, document.size, document.color),
            centred: document.align == Some(Alignment::Centre),
            margin,
            ms: DOCUMENT_TIME,
            ..Interlude::default()
        }
    }

    pub(super) fn check_documents_are_read(&mut self, game: &Game) {
        for id in game.documents.ids().filter(|id| !self.usage.documents.contains(&*id.text)) {
            if !self.suppressed.broken {
                self.report
                    .warning(Code::NoEffect, id.span, format!("no command reads the document \"{id}\""))
                    .hint(format!("open it with {{ read: '{id}' }}"))
                    .about(id);
            }
        }
    }

    pub(super) fn signs(&mut self, setting: &Setting) -> Vec<Sign> {
        let signs = setting.entries("signs", |room| &room.signs);
        signs.into_iter().map(|(_, sign, site)| self.at(site.clone(), |this| this.sign(sign))).collect()
    }

    fn sign(&mut self, sign: &content::Sign) -> Sign {
        Sign {
            text: self.text(&sign.text, "sign"),
            layout: SignLayout {
                at: sign.at,
                centred: sign.align != Some(Alignment::Start),
                width: sign.width.map(|width| width.0),
                height: sign.height.map(|height| height.0),
                lettering: self.lettering(&sign.font, sign.size, sign.color),
                outline: sign.outline == Some(true),
            },
            z: sign.z.map(|z| z.0),
            visible: self.when(&sign.visible),
        }
    }
}
