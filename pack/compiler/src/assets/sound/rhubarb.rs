//! Reads the mouth cues that Rhubarb Lip Sync exports: TSV, JSON, XML and Moho's DAT.
//!
//! The format is known by the content, because Rhubarb's choice of it does not follow the file's name.

use resvg::usvg::roxmltree;
use serde::{Deserialize, Serialize};
use wayfare_format::{LipSync, Millis, Mouth};

const DAT_HEADER: &str = "MohoSwitch1";
/// What `--datUsePrestonBlair` calls the shapes.
const PRESTON_BLAIR: [(&str, Mouth); 9] = [
    ("MBP", Mouth::A),
    ("etc", Mouth::B),
    ("E", Mouth::C),
    ("AI", Mouth::D),
    ("O", Mouth::E),
    ("U", Mouth::F),
    ("FV", Mouth::G),
    ("L", Mouth::H),
    ("rest", Mouth::X),
];
/// The likeliest first: 24 is Rhubarb's default.
const FRAME_RATES: [f32; 5] = [24.0, 25.0, 30.0, 60.0, 12.0];
/// In seconds: an encoder's padding can make a recording so much longer than the master that Rhubarb heard.
const SLACK: f32 = 0.25;

/// A line from 1, and what is wrong there.
type Flaw = (u32, String);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::assets) struct Cues {
    /// When each shape begins, in order. The last is the recording's end.
    marks: Vec<(f32, Mouth)>,
    /// The times count frames, at a rate that the file does not state. Otherwise they are seconds.
    in_frames: bool,
}

fn rows(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|row| !row.1.is_empty())
}

/// A time and a shape's name. A spreadsheet may have saved the time with a decimal comma.
fn columns(row: &str) -> Option<(f32, &str)> {
    let (time, shape) = row.split_once(char::is_whitespace)?;
    Some((time.replace(',', ".").parse().ok()?, shape.trim()))
}

fn letter(name: &str, line: u32) -> Result<Mouth, Flaw> {
    Mouth::of_letter(name.trim())
        .ok_or_else(|| (line, format!("{name:?} is not a mouth shape: they are A to H, and X")))
}

/// Whether a text file holds cues, and not the line's words or other notes.
pub(super) fn looks_like_cues(text: &str) -> bool {
    let is_cue = |row| columns(row).is_some_and(|(_, shape)| Mouth::of_letter(shape).is_some());
    text.contains("mouthCues") || rows(text).next().is_some_and(|(_, row)| row == DAT_HEADER || is_cue(row))
}

impl Cues {
    pub(super) fn parse(text: &str) -> Result<Self, Flaw> {
        let cues = match text.trim_start() {
            start if start.starts_with('{') => Self::of_json(text),
            start if start.starts_with('<') => Self::of_xml(text),
            start => Self::of_rows(text, start.starts_with(DAT_HEADER)),
        }?;
        if cues.marks.is_empty() { Err((1, "it has no mouth cues".into())) } else { Ok(cues) }
    }

    fn mark(&mut self, time: f32, mouth: Mouth, line: u32) -> Result<(), Flaw> {
        if !time.is_finite() || time < 0.0 {
            return Err((line, format!("{time} is not a time in the recording")));
        }
        if let Some((before, _)) = self.marks.last().filter(|last| time < last.0) {
            return Err((line, format!("its times go back from {before} to {time}")));
        }
        self.marks.pop_if(|last| last.0 == time);
        self.marks.push((time, mouth));
        Ok(())
    }

    fn span(&mut self, [start, end]: [f32; 2], shape: &str, line: u32) -> Result<(), Flaw> {
        self.mark(start, letter(shape, line)?, line)?;
        self.mark(end, Mouth::X, line)
    }

    fn of_rows(text: &str, is_dat: bool) -> Result<Self, Flaw> {
        let cells = |(line, row): (u32, _)| match columns(row) {
            Some((time, name)) => Ok((line, time, name)),
            None => Err((line, "this line is not a time and a mouth shape".to_owned())),
        };
        let table = rows(text).skip(usize::from(is_dat)).map(cells).collect::<Result<Vec<_>, _>>()?;
        // "E" is in both sets of names, for different shapes. The last shape is a closed one, whose names differ.
        let is_blair = is_dat && table.last().is_some_and(|last| last.2.len() > 1);
        let mut cues = Self { in_frames: is_dat, ..Self::default() };
        for (line, time, name) in table {
            let blair = PRESTON_BLAIR.iter().find(|known| is_blair && known.0.eq_ignore_ascii_case(name));
            cues.mark(time, blair.map_or_else(|| letter(name, line), |known| Ok(known.1))?, line)?;
        }
        Ok(cues)
    }

    fn of_json(text: &str) -> Result<Self, Flaw> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Export {
            mouth_cues: Vec<Cue>,
        }
        #[derive(Deserialize)]
        struct Cue {
            start: f32,
            end: f32,
            value: String,
        }
        let export: Export = serde_json::from_str(text).map_err(|error| (error.line() as u32, error.to_string()))?;
        // Rhubarb writes a cue a line.
        let mut lines = rows(text).filter(|row| row.1.contains("\"value\"")).map(|row| row.0);
        let mut cues = Self::default();
        for Cue { start, end, value } in export.mouth_cues {
            cues.span([start, end], &value, lines.next().unwrap_or(1))?;
        }
        Ok(cues)
    }

    fn of_xml(text: &str) -> Result<Self, Flaw> {
        let document = roxmltree::Document::parse(text).map_err(|error| (error.pos().row, error.to_string()))?;
        let (mut cues, mut line, mut counted) = (Self::default(), 1, 0);
        for cue in document.descendants().filter(|node| node.has_tag_name("mouthCue")) {
            line += text[counted..cue.range().start].matches('\n').count() as u32;
            counted = cue.range().start;
            let time = |name: &str| {
                let seconds = cue.attribute(name).and_then(|time| time.trim().parse::<f32>().ok());
                seconds.ok_or_else(|| (line, format!("this cue has no {name} in seconds")))
            };
            cues.span([time("start")?, time("end")?], cue.text().unwrap_or_default(), line)?;
        }
        Ok(cues)
    }

    /// The shapes for a recording of this length, or why the cues cannot be of that recording.
    pub(super) fn fit(&self, duration: Millis) -> Result<LipSync, String> {
        let (length, end) = (duration as f32 / 1000.0, self.marks.last().map_or(0.0, |last| last.0));
        let (first, rate) = if self.in_frames { (1.0, frame_rate(end, length)) } else { (0.0, 1.0) };
        let seconds = |time: f32| (time - first).max(0.0) / rate;
        if (seconds(end) - length).abs() > SLACK {
            return Err(format!("its cues end at {:.2} s, but the recording lasts {length:.2} s", seconds(end)));
        }
        let (mut lip_sync, mut shape, mut since) = (LipSync::default(), Mouth::X, 0);
        for &(time, mouth) in &self.marks {
            let at = ((seconds(time) * 1000.0).round() as Millis).min(duration);
            lip_sync.push(shape, at - since);
            (shape, since) = (mouth, at);
        }
        lip_sync.push(Mouth::X, duration - since);
        Ok(lip_sync)
    }
}

/// The rate, among those that Rhubarb allows, at which a recording of `length` seconds ends in the frame `last`.
fn frame_rate(last: f32, length: f32) -> f32 {
    let fits = |rate: &f32| ((rate * length).floor() + 1.0 - last).abs() <= 1.0;
    FRAME_RATES.into_iter().find(fits).unwrap_or(((last - 0.5) / length).clamp(10.0, 100.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_cues_are_refused_or_end_with_their_recording() {
        let exports = [
            "0.00\tX\n0.10\tD\n0.50\tB\n1.00\tX\n",
            "MohoSwitch1\n1 rest\n4 AI\n13 E\n25 rest\n",
            r#"{"mouthCues":[{"start":0,"end":0.4,"value":"C"},{"start":0.4,"end":1.0,"value":"F"}]}"#,
            "<r><mouthCues>\n<mouthCue start=\"0\" end=\"1.0\">C</mouthCue>\n</mouthCues></r>",
        ];
        let mut rng = fastrand::Rng::with_seed(7);
        for export in exports {
            assert!(Cues::parse(export).unwrap().fit(1000).unwrap().at(300).mouth.is_open(), "{export}");
            for _ in 0..500 {
                let mut damaged = export.to_owned();
                let at = rng.usize(..export.len());
                damaged.replace_range(at..=at, ["", "9", "-", "e38", "NaN", "\n", "é", "<"][rng.usize(..8)]);
                if let Some(lip_sync) = Cues::parse(&damaged).ok().and_then(|cues| cues.fit(1000).ok()) {
                    assert!(lip_sync.at(999).changes_in == Some(1) && lip_sync.at(1000).changes_in.is_none());
                }
            }
        }
    }
}
