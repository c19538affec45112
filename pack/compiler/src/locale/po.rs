//! Gettext PO files, read with their line numbers and written back with all that a translator put in them.

use std::fmt::Write;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The translator's own: `#`.
    pub comments: Vec<String>,
    /// For the translator: `#.`.
    pub notes: Vec<String>,
    /// `#:`.
    pub references: Vec<String>,
    /// `#,`, less `fuzzy`.
    pub flags: Vec<String>,
    pub fuzzy: bool,
    /// The wording that a fuzzy translation was made from: `#| msgid`.
    pub previous: Option<String>,
    /// Kept for its translation, though the game no longer has the text: `#~`.
    pub obsolete: bool,
    pub context: String,
    pub source: String,
    /// Of a plural entry, the first form.
    pub translation: String,
    /// Of `msgstr`, from 1.
    pub line: u32,
}

impl Entry {
    pub fn is_header(&self) -> bool {
        self.source.is_empty() && self.context.is_empty() && !self.obsolete
    }

    /// A field of the header.
    pub fn field(&self, name: &str) -> Option<&str> {
        let mut fields = self.translation.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: u32,
    pub cause: String,
}

/// The part of an entry that was read last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Comments,
    Context,
    Source,
    PluralSource,
    Translation,
    OtherForms,
}

struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    part: Part,
    in_previous: bool,
}

pub fn parse(text: &str) -> Result<Vec<Entry>, SyntaxError> {
    let mut reader = Reader { entries: Vec::new(), entry: Entry::default(), part: Part::Comments, in_previous: false };
    let mut last = 1;
    // A carriage return ends a line too, unless a line feed follows.
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..) {
        if !line.is_empty() {
            reader.read(line, number).map_err(|cause| SyntaxError { line: number, cause })?;
            last = number;
        }
    }
    reader.end_entry();
    match reader.part {
        Part::Comments => Ok(reader.entries),
        _ => Err(SyntaxError { line: last, cause: "the last entry has no msgstr".into() }),
    }
}

impl Reader {
    fn end_entry(&mut self) {
        if self.part >= Part::Translation {
            self.entries.push(std::mem::take(&mut self.entry));
            self.part = Part::Comments;
        }
    }

    fn read(&mut self, line: &str, number: u32) -> Result<(), String> {
        let obsolete = line.strip_prefix("#~").map(str::trim_start);
        if let Some(previous) = line.strip_prefix("#|").or(obsolete.and_then(|rest| rest.strip_prefix('|'))) {
            self.end_entry();
            let (keyword, quoted) = split(previous.trim_start());
            self.in_previous = keyword == "msgid" || (keyword.is_empty() && self.in_previous);
            // It is only a comment, so nothing in it is an error.
            if self.in_previous {
                let _ = unquote(quoted, self.entry.previous.get_or_insert_default());
            }
        } else if let Some(rest) = obsolete.filter(|rest| rest.starts_with("msg") || rest.starts_with('"')) {
            self.statement(rest, number)?;
            self.entry.obsolete = true;
        } else if let Some(comment) = line.strip_prefix('#') {
            self.end_entry();
            let (entry, rest) = (&mut self.entry, comment.get(1..).unwrap_or_default().trim());
            match comment.chars().next() {
                Some('.') => entry.notes.push(rest.to_owned()),
                Some(':') => entry.references.push(rest.to_owned()),
                Some(',') => rest.split(',').map(str::trim).for_each(|flag| match flag {
                    "fuzzy" => entry.fuzzy = true,
                    "" => {}
                    _ => entry.flags.push(flag.to_owned()),
                }),
                _ => entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned()),
            }
        } else {
            self.statement(line, number)?;
        }
        Ok(())
    }

    fn statement(&mut self, line: &str, number: u32) -> Result<(), String> {
        let (keyword, quoted) = split(line);
        if matches!(keyword, "msgctxt" | "msgid") {
            self.end_entry();
        }
        self.part = match (keyword, self.part) {
            ("", Part::Comments) => return Err("this text follows no msgid or msgstr".into()),
            ("", part) => part,
            ("msgctxt", Part::Comments) => Part::Context,
            ("msgid", Part::Comments | Part::Context) => Part::Source,
            ("msgid_plural", Part::Source) => Part::PluralSource,
            ("msgstr" | "msgstr[0]", Part::Source | Part::PluralSource) => {
                self.entry.line = number;
                Part::Translation
            }
            (_, Part::Translation | Part::OtherForms) if keyword.starts_with("msgstr[") => Part::OtherForms,
            (_, Part::Source | Part::PluralSource) => return Err("expected msgstr and a text in double quotes".into()),
            _ => return Err("expected msgid and a text in double quotes".into()),
        };
        match self.part {
            Part::Context => unquote(quoted, &mut self.entry.context),
            Part::Source => unquote(quoted, &mut self.entry.source),
            Part::Translation => unquote(quoted, &mut self.entry.translation),
            _ => unquote(quoted, &mut String::new()),
        }
    }
}

/// The keyword, if any, and what follows it.
fn split(line: &str) -> (&str, &str) {
    let (keyword, rest) =
        line.split_at(line.find(|letter: char| letter == '"' || letter.is_whitespace()).unwrap_or(line.len()));
    (keyword, rest.trim_start())
}

/// Appends what the strings of a line say.
fn unquote(mut line: &str, to: &mut String) -> Result<(), String> {
    while !line.is_empty() && !line.starts_with('#') {
        line =
            line.strip_prefix('"').ok_or("a text goes in straight double quotes, and one inside it is written \\\"")?;
        loop {
            let at =
                line.bytes().position(|byte| byte == b'"' || byte == b'\\').ok_or("the text has no closing quote")?;
            to.push_str(&line[..at]);
            let mut rest = line[at..].chars();
            if rest.next() == Some('"') {
                line = rest.as_str().trim_start();
                break;
            }
            to.push(match rest.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some('a') => '\x07',
                Some('b') => '\x08',
                Some('f') => '\x0c',
                Some('v') => '\x0b',
                Some(letter @ ('"' | '\\' | '\'' | '?')) => letter,
                _ => return Err("a backslash in a text is written \\\\".into()),
            });
            line = rest.as_str();
        }
    }
    Ok(())
}

pub fn write(entries: &[Entry]) -> String {
    let mut out = String::new();
    for entry in entries {
        if !out.is_empty() {
            out.push('\n');
        }
        let flags: Vec<&str> =
            entry.fuzzy.then_some("fuzzy").into_iter().chain(entry.flags.iter().map(|flag| &**flag)).collect();
        let flags = if flags.is_empty() { Vec::new() } else { vec![flags.join(", ")] };
        for (mark, comments) in
            [("#", &entry.comments), ("#.", &entry.notes), ("#:", &entry.references), ("#,", &flags)]
        {
            for line in comments.iter().flat_map(|comment| comment.split(['\n', '\r'])) {
                let _ = writeln!(out, "{}", format!("{mark} {line}").trim_end());
            }
        }
        if let Some(previous) = &entry.previous {
            write_text(&mut out, if entry.obsolete { "#~| " } else { "#| " }, "msgid", previous);
        }
        let mark = if entry.obsolete { "#~ " } else { "" };
        if !entry.context.is_empty() {
            write_text(&mut out, mark, "msgctxt", &entry.context);
        }
        write_text(&mut out, mark, "msgid", &entry.source);
        write_text(&mut out, mark, "msgstr", &entry.translation);
    }
    out
}

/// A text of several lines takes a line for each.
fn write_text(out: &mut String, mark: &str, keyword: &str, text: &str) {
    let _ = write!(out, "{mark}{keyword} \"");
    let several = text.trim_end_matches('\n').contains('\n');
    for line in text.split_inclusive('\n') {
        if several {
            let _ = write!(out, "\"\n{mark}\"");
        }
        for letter in line.chars() {
            match letter {
                '"' | '\\' | '\n' | '\r' | '\t' => out.extend(letter.escape_default()),
                _ => out.push(letter),
            }
        }
    }
    out.push_str("\"\n");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scrap(rng: &mut fastrand::Rng) -> String {
        let scraps = [
            "a", " ", "\"", "\\", "\n", "\r", "\t", "é", "世", "#", "#~", "#|", "msgid ", "msgstr ", "\\n", "\u{2028}",
        ];
        (0..rng.usize(..9)).map(|_| scraps[rng.usize(..scraps.len())]).collect()
    }

    #[test]
    fn what_is_written_reads_back() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let entry = |_| Entry {
                comments: vec!["  mind the pun".into(); rng.usize(..2)],
                flags: vec!["no-wrap".into(); rng.usize(..2)],
                fuzzy: rng.bool(),
                obsolete: rng.bool(),
                previous: rng.bool().then(|| scrap(rng)),
                context: scrap(rng),
                source: scrap(rng),
                translation: scrap(rng),
                ..Entry::default()
            };
            let entries: Vec<_> = (0..3).map(entry).collect();
            let read = parse(&write(&entries)).unwrap().into_iter().map(|entry| Entry { line: 0, ..entry });
            assert_eq!(read.collect::<Vec<_>>(), entries);
        }
    }

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines() {
        let rng = &mut fastrand::Rng::with_seed(2);
        for text in (0..20_000).map(|_| scrap(rng) + &scrap(rng)) {
            let lines = 1..=text.split(['\n', '\r']).count() as u32;
            assert!(parse(&text).err().is_none_or(|error| lines.contains(&error.line)), "{text:?}");
        }
    }
}
