//! Puts the story, its floors and all that they name together into a bundle.

use std::borrow::Borrow;
use std::sync::Arc;

use rayon::prelude::*;
use wayfare_engine::Bundle;
use wayfare_format::text::LanguageTag;
use wayfare_format::*;

use super::cache::{Facts, Known, Purpose, read_known};
use super::fonts::{self, Glyphs};
use super::han::HanFaces;
use super::sections::{Bytes, Section, Stitched};
use super::{Assets, FONT, bmfont, pixel_fonts, sound, usage};
use crate::files::{Fault, FaultKind, File};
use crate::locale::{self, Translation};

pub struct Finished {
    pub faults: Vec<Fault>,
    /// There is one unless a fault is more than a warning.
    pub bundle: Option<Bundle>,
}

struct ReadFont {
    /// An OpenType file.
    face: Vec<u8>,
    pixels: Option<PixelFont>,
    bitmap: Option<BitmapFont>,
}

impl Assets<'_> {
    /// Decodes what was asked for, reads the translations of a story written in `language`, and makes the bundle.
    pub fn finish(mut self, story: &Story, grounds: &[impl Borrow<Ground> + Sync], language: &str) -> Finished {
        let (mut media, mut faults) = (Media::default(), Vec::new());
        let named: Vec<_> = self.sounds.iter().map(|((_, id), file)| (id.as_str(), file.as_ref())).collect();
        let (translations, mut sections) = rayon::join(
            || locale::translations(self.folder, story, language, &named, &mut faults),
            || {
                let floors = grounds.par_iter().enumerate();
                let floors = floors.map(|(at, ground)| Section::of(SectionKind::GROUND, at, encode(ground.borrow())));
                (story.sections().into_iter().map(|(kind, bytes)| Section::of(kind, 0, bytes)))
                    .chain(floors.collect::<Vec<_>>())
                    .collect::<Vec<_>>()
            },
        );
        let fonts = self.all_fonts(&mut faults);
        let (font_sections, han) = self.font_sections(&fonts, story, &translations, &mut media, &mut faults);
        sections.extend(font_sections);
        sections.extend(self.locales(story, translations, &han, &mut media));

        let mut demands = self.demands();
        usage::each_use(story, grounds, |art, user, shown| {
            if let Some(&Some((sheet, _))) = self.art.get_index(art.index()) {
                demands[sheet].note(user, shown);
            }
        });
        sections.extend(self.pages(demands, story.presentation.size[1] as f32, &fonts, &mut media, &mut faults));
        sections.extend(self.sound_sections(story, &mut media, &mut faults));
        sections.insert(1, Section::of(SectionKind::MEDIA, 0, encode(&media)));
        sections.push(Section::of(SectionKind::ORIGINS, 0, encode(&self.origins())));
        self.cache.end();

        if !faults.iter().all(Fault::is_warning) {
            return Finished { faults, bundle: None };
        }
        let too_large =
            |error| faults.push(Fault::new(FaultKind::Limit, format!("the game is too large to open: {error}")));
        let bundle = Bundle::open(Stitched::new(sections)).map_err(too_large).ok();
        Finished { faults, bundle }
    }

    fn origins(&self) -> Origins {
        let mut art: Vec<_> = self.sheets.values().map(|sheet| (sheet.file.name.clone(), Vec::new())).collect();
        for (index, cut) in self.art.iter().enumerate() {
            for &(sheet, _) in cut.iter() {
                art[sheet].1.push(ArtId::new(index));
            }
        }
        Origins { art, sounds: self.sounds.values().map(|file| file.as_ref().map(|file| file.name.clone())).collect() }
    }

    /// By [`FontId`]: those preferred, then the rest of fonts/.
    fn all_fonts(&mut self, faults: &mut Vec<Fault>) -> Vec<(File, Arc<Known>)> {
        let mut directories = vec!["fonts".to_owned()];
        directories.extend(self.folder.directories("fonts").iter().map(|name| format!("fonts/{name}")));
        for found in directories.iter().flat_map(|directory| self.folder.list(directory, FONT)) {
            match found {
                Ok(file) => drop(self.fonts.insert(file.name.clone(), file)),
                Err(fault) => faults.push(fault),
            }
        }
        let know = |file: &File| {
            let known = self.cache.know(self.folder, file, Purpose::Bytes, || Ok(Facts::Bytes));
            Some((file.clone(), known.map_err(|fault| faults.push(fault)).ok()?))
        };
        self.fonts.values().filter_map(know).collect()
    }

    fn font_sections(
        &self,
        fonts: &[(File, Arc<Known>)],
        story: &Story,
        translations: &[Translation],
        media: &mut Media,
        faults: &mut Vec<Fault>,
    ) -> (Vec<Section>, HanFaces) {
        let read =
            |(file, known): &(File, Arc<Known>)| self.read_font(file, known).map_err(|fault| faults.push(fault)).ok();
        let contents: Vec<_> = fonts.iter().map(read).collect();
        let (mut glyphs, mut han) = (Glyphs::built_in(), HanFaces::default());
        for ((file, _), font) in fonts.iter().zip(&contents) {
            let Some(ReadFont { face, pixels, .. }) = font else { continue };
            faults.extend(glyphs.add(file, face).err());
            han.add(FontId::new(media.fonts.len()), file, face);
            media.fonts.push(Font { file: file.name.clone(), pixels: *pixels });
        }
        faults.extend(glyphs.check(story, translations));
        let sections = contents.into_iter().flatten().map(|font| font.bitmap.map_or(font.face, |font| encode(&font)));
        (sections.enumerate().map(|(at, bytes)| Section::of(SectionKind::FONT, at, bytes)).collect(), han)
    }

    fn read_font(&self, file: &File, known: &Known) -> Result<ReadFont, Fault> {
        let bytes = read_known(self.folder, file, known)?;
        if file.has_extension(&[bmfont::EXTENSION]) {
            let (font, pixels) = bmfont::read(self.folder, file, &bytes)?;
            return Ok(ReadFont { face: font.metrics.clone(), pixels: Some(pixels), bitmap: Some(font) });
        }
        let size = self.fonts.get_index_of(&file.name).and_then(|at| self.pixel_fonts.get(&FontId::new(at)));
        let pixels = size.map_or(Ok(None), |&size| pixel_fonts::measure(file, &bytes, size))?;
        Ok(ReadFont { face: bytes, pixels, bitmap: None })
    }

    fn locales(
        &mut self,
        story: &Story,
        translations: Vec<Translation>,
        han: &HanFaces,
        media: &mut Media,
    ) -> Vec<Section> {
        let (mut sections, flag_words) = (Vec::new(), locale::flag_words(story));
        for Translation { code, name, rule, texts, plurals, voices, stale_voices, .. } in translations {
            let mut voice =
                |file: File| SoundId::new(self.sounds.insert_full((SoundKind::Voice, file.name.clone()), Some(file)).0);
            let voices = voices.into_iter().map(|(text, file)| (text, voice(file))).collect();
            let (plurals, flag_words) = (plurals.into_iter().collect(), flag_words.clone());
            let locale = Locale { texts, voices, plurals, flag_words, stale_voices };
            sections.push(Section::of(SectionKind::LOCALE, media.languages.len(), encode(&locale)));
            let tag = LanguageTag::parse(&code);
            let (mut fonts, chosen) = fonts::preferred(&self.preferred_fonts, &tag);
            let han_face = han.choose(&tag, &mut fonts, chosen);
            media.languages.push(Language { code, name, fonts, han_face, plural_rule: rule });
        }
        sections
    }

    fn sound_sections(&self, story: &Story, media: &mut Media, faults: &mut Vec<Fault>) -> Vec<Section> {
        let voices = self.sounds.iter().filter(|((kind, _), _)| *kind == SoundKind::Voice).flat_map(|sound| sound.1);
        let cues = (self.lip_sync && sound::has_mouths(story)).then(|| sound::CueFiles::beside(self.folder, voices));
        let know = |at: usize| {
            let ((kind, _), Some(file)) = self.sounds.get_index(at)? else { return None };
            let found = match cues.as_ref().filter(|_| *kind == SoundKind::Voice) {
                Some(cues) => cues.know(self.folder, self.cache, file),
                None => sound::know(self.folder, self.cache, file).map(|known| (known, LipSync::default(), None)),
            };
            Some(found.map(|found| (file, found)))
        };
        let found: Vec<_> = (0..self.sounds.len()).into_par_iter().map(know).collect();
        let mut sections = Vec::new();
        for (at, ((kind, id), found)) in self.sounds.keys().zip(found).enumerate() {
            let mut sound =
                Sound { id: id.clone(), kind: *kind, duration: 0, parts: Vec::new(), lip_sync: LipSync::default() };
            match found.and_then(|found| found.map_err(|fault| faults.push(fault)).ok()) {
                Some((file, (known, lip_sync, cue_warning))) => {
                    let recording = known.recording();
                    for warning in recording.warning(file).into_iter().chain(cue_warning) {
                        if !faults.contains(&warning) {
                            faults.push(warning);
                        }
                    }
                    sound = Sound { duration: recording.duration, parts: recording.parts.clone(), lip_sync, ..sound };
                    sections.push(Section::new(
                        SectionKind::SOUND,
                        at,
                        known.len,
                        known.crc,
                        Bytes::of_file(&file.path),
                    ));
                }
                None => sections.push(Section::of(SectionKind::SOUND, at, Vec::new())),
            }
            media.sounds.push(sound);
        }
        sections
    }
}
