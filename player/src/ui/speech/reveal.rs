//! How much of a line shows at an instant, and with which portrait. The story's timing never depends on it.

use wayfare_engine::StyledLine;
use wayfare_format::{ArtId, Clip, Lips, TalkingArt};

use crate::ui::View;

/// The letters take at most this share of the time that the pauses leave.
const LETTERS_SHARE: f64 = 0.75;
/// The pauses take at most this share of the line, though a recording or a translation may not agree with them.
const PAUSES_SHARE: f64 = 0.9;

pub(crate) struct Reveal {
    /// How many bytes of the text show.
    pub shown: usize,
    pub portrait: Option<ArtId>,
    /// Milliseconds until either changes.
    pub changes_in: Option<u32>,
}

/// Where the speaker has got to.
struct Place {
    /// In bytes.
    at: usize,
    in_pause: bool,
    moves_in: Option<f64>,
}

impl Place {
    fn of(said: &StyledLine, speed: f64) -> Self {
        let (rich, age) = (&said.rich, said.progress.age as f64);
        let whole = age + f64::from(said.progress.left);
        let written = f64::from(rich.pause_time());
        let pauses = (written / speed).min(whole * PAUSES_SHARE);
        let slowest = (whole - pauses) * LETTERS_SHARE / rich.text.chars().count().max(1) as f64;
        let step = (1000.0 / f64::from(said.look.letters_per_second) / speed).min(slowest);

        let (mut time, mut ahead) = (0.0, rich.pauses.iter().peekable());
        let ends = rich.text.char_indices().map(|(at, letter)| at + letter.len_utf8());
        for at in std::iter::once(0).chain(ends) {
            time += if at > 0 { step } else { 0.0 };
            if age < time {
                return Self { at, in_pause: false, moves_in: Some(time - age) };
            }
            while let Some(&(_, ms)) = ahead.next_if(|pause| pause.0 <= at) {
                time += f64::from(ms) * pauses / written.max(1.0);
            }
            if age < time {
                return Self { at, in_pause: true, moves_in: Some(time - age) };
            }
        }
        Self::end(said)
    }

    fn end(said: &StyledLine) -> Self {
        Self { at: said.rich.text.len(), in_pause: false, moves_in: None }
    }
}

impl Reveal {
    pub fn of(said: &StyledLine, view: &View) -> Self {
        let (rich, settings, by_letter) = (&said.rich, &view.settings, said.look.letters_per_second > 0.0);
        let is_staged = by_letter || !rich.pauses.is_empty() || !rich.moods.is_empty();
        let is_hurried = said.line.foreground && view.hurried.contains(&said.line.started);
        let place = match is_staged && !is_hurried && said.progress.left > 0 {
            true => Place::of(said, settings.text_speed.into()),
            false => Place::end(said),
        };
        let shown = if settings.reduced_motion || settings.whole_lines {
            rich.text.len()
        } else if by_letter {
            place.at
        } else {
            rich.pauses.iter().map(|pause| pause.0).find(|&at| at >= place.at).unwrap_or(rich.text.len())
        };

        let is_reached = |at: usize| at < place.at || at == 0 || place.moves_in.is_none();
        let mood = rich.moods.iter().rfind(|mood| is_reached(mood.0)).map(|mood| mood.1.as_str()).or(said.mood);
        let [resting, talking] = said.speaker.map_or([None; 2], |speaker| speaker.faces(mood));
        let has_finished = by_letter && said.line.voice.is_none() && place.moves_in.is_none();
        let talks = said.progress.left > 0 && !place.in_pause && !has_finished;
        let held = resting.or(talking.filter(|_| mood.is_some())).map(|clip| clip.at(0).0);
        let still = held.or(said.line.portrait).map(Clip::still);
        let art = TalkingArt {
            shapes: said.speaker.map(|speaker| speaker.mouths(mood)).unwrap_or_default(),
            talk: talking,
            idle: resting.or(still.as_ref()).map(|clip| (clip, said.progress.age)),
        };
        // A recording has pauses of its own.
        let lips = if talks || said.lips.position.is_some() { said.lips } else { Lips::resting() };
        let frame = match (art.show(lips, |clip| clip), talking.filter(|_| talks).or(resting)) {
            (Some((clip, age)), _) if !settings.reduced_motion => {
                let (art, changes_in) = clip.at(age);
                Some((art, changes_in.into_iter().chain(lips.changes_in).min()))
            }
            (None, Some(clip)) if !settings.reduced_motion => Some(clip.at(said.progress.age)),
            _ => held.map(|art| (art, None)),
        };
        let next_frame = frame.and_then(|frame| frame.1).map(|ms| u32::try_from(ms).unwrap_or(u32::MAX));
        Self {
            shown,
            portrait: frame.map(|frame| frame.0).or(said.line.portrait),
            changes_in: place.moves_in.map(|ms| ms.ceil() as u32).into_iter().chain(next_frame).min(),
        }
    }

    pub fn is_whole(&self, said: &StyledLine) -> bool {
        said.rich.text[self.shown..].trim().is_empty()
    }
}
