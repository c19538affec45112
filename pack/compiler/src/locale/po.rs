//! Gettext PO files, read with their line numbers and written back with all that a translator put in them.

use std::fmt::Write;

use super::plural::MOST_FORMS;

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
    /// `msgid_plural`, which makes it a plural entry.
    pub plural: Option<String>,
    /// Of a plural entry, the first form.
    pub translation: String,
    /// From `msgstr[1]` on.
    pub other_forms: Vec<String>,
    /// Of `msgstr`, from 1.
    pub line: u32,
}

impl Entry {
    pub fn is_header(&self) -> bool {
        self.source.is_empty() && self.context.is_empty() && !self.obsolete
    }

    /// The translation, or each of its plural forms.
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        [&self.translation].into_iter().chain(&self.other_forms).map(String::as_str)
    }

    pub fn is_translated(&self) -> bool {
        self.forms().any(|form| !form.is_empty())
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
    /// By its index in `other_forms`.
    OtherForm(usize),
}

struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    part: Part,
    in_previous: bool,
    /// The first bytes of a letter that is written in escapes, and goes on in the next string.
    partial: Vec<u8>,
}

const NOT_UTF8: &str = "the escapes in this text are not UTF-8: write the letter itself";

pub fn parse(text: &str) -> Result<Vec<Entry>, SyntaxError> {
    let mut reader = Reader {
        entries: Vec::new(),
        entry: Entry::default(),
        part: Part::Comments,
        in_previous: false,
        partial: Vec::new(),
    };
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
        _ if !reader.partial.is_empty() => Err(SyntaxError { line: last, cause: NOT_UTF8.into() }),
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
                let mut bytes = Vec::new();
                let _ = unquote(quoted, &mut bytes);
                self.entry.previous.get_or_insert_default().push_str(&String::from_utf8_lossy(&bytes));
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
                Some(',') => {
                    for flag in rest.split(',').map(str::trim) {
                        match flag {
                            "fuzzy" => entry.fuzzy = true,
                            "" => {}
                            _ => entry.flags.push(flag.to_owned()),
                        }
                    }
                }
                _ => entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned()),
            }
        } else {
            self.statement(line, number)?;
        }
        Ok(())
    }

    fn statement(&mut self, line: &str, number: u32) -> Result<(), String> {
        let (keyword, quoted) = split(line);
        if !keyword.is_empty() && !self.partial.is_empty() {
            return Err("the text before this ends in escapes that are not UTF-8: write the letter itself".into());
        }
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
            (_, Part::Translation | Part::OtherForm(_)) if keyword.starts_with("msgstr[") => {
                self.other_form(keyword)?
            }
            (_, Part::Source | Part::PluralSource) => return Err("expected msgstr and a text in double quotes".into()),
            _ => return Err("expected msgid and a text in double quotes".into()),
        };
        let text = match self.part {
            Part::Comments | Part::Context => &mut self.entry.context,
            Part::Source => &mut self.entry.source,
            Part::PluralSource => self.entry.plural.get_or_insert_default(),
            Part::Translation => &mut self.entry.translation,
            Part::OtherForm(at) => &mut self.entry.other_forms[at],
        };
        unquote(quoted, &mut self.partial)?;
        let whole = match str::from_utf8(&self.partial) {
            Ok(whole) => whole.len(),
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            Err(_) => return Err(NOT_UTF8.into()),
        };
        text.push_str(&String::from_utf8_lossy(self.partial.drain(..whole).as_slice()));
        Ok(())
    }

    /// Makes room for the form that `msgstr[N]` begins. Of two with one number, the later stays.
    fn other_form(&mut self, keyword: &str) -> Result<Part, String> {
        let number = keyword.strip_prefix("msgstr[").and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
        let number = number.filter(|number| (1..MOST_FORMS.into()).contains(number));
        let number = number.ok_or(format!("expected a form from msgstr[1] to msgstr[{}]", MOST_FORMS - 1))?;
        let Entry { source, plural, other_forms, .. } = &mut self.entry;
        plural.get_or_insert_with(|| source.clone());
        other_forms.resize(other_forms.len().max(number), String::new());
        other_forms[number - 1].clear();
        Ok(Part::OtherForm(number - 1))
    }
}

/// The keyword, if any, and what follows it.
fn split(line: &str) -> (&str, &str) {
    let (keyword, rest) =
        line.split_at(line.find(|letter: char| letter == '"' || letter.is_whitespace()).unwrap_or(line.len()));
    (keyword, rest.trim_start())
}

/// Appends the bytes that the strings of a line stand for.
fn unquote(mut line: &str, to: &mut Vec<u8>) -> Result<(), String> {
    while !line.is_empty() && !line.starts_with('#') {
        line =
            line.strip_prefix('"').ok_or("a text goes in straight double quotes, and one inside it is written \\\"")?;
        loop {
            let at =
                line.bytes().position(|byte| byte == b'"' || byte == b'\\').ok_or("the text has no closing quote")?;
            to.extend(&line.as_bytes()[..at]);
            let rest = &line[at + 1..];
            if line[at..].starts_with('"') {
                line = rest.trim_start();
                break;
            }
            let (byte, length) = escape(rest)?;
            to.push(byte);
            line = &rest[length..];
        }
    }
    Ok(())
}

/// The byte that the escape after a backslash stands for, and the escape's length.
fn escape(rest: &str) -> Result<(u8, usize), String> {
    let number = |start: usize, radix: u32, most: usize| {
        let end = start + rest[start..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let byte = u8::from_str_radix(&rest[start..end], radix).ok().filter(|&byte| byte != 0);
        byte.map(|byte| (byte, end)).ok_or_else(|| format!("the escape \\{} is not a character", &rest[..end]))
    };
    let byte = match rest.bytes().next() {
        Some(b'0'..=b'7') => return number(0, 8, 3),
        Some(b'x') => return number(1, 16, 2),
        Some(b'n') => b'\n',
        Some(b't') => b'\t',
        Some(b'r') => b'\r',
        Some(b'a') => 0x07,
        Some(b'b') => 0x08,
        Some(b'f') => 0x0c,
        Some(b'v') => 0x0b,
        Some(byte @ (b'"' | b'\\' | b'\'' | b'?')) => byte,
        _ => return Err("a backslash in a text is written \\\\".into()),
    };
    Ok((byte, 1))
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
        match &entry.plural {
            None => write_text(&mut out, mark, "msgstr", &entry.translation),
            Some(plural) => {
                write_text(&mut out, mark, "msgid_plural", plural);
                for (at, form) in entry.forms().enumerate() {
                    write_text(&mut out, mark, &format!("msgstr[{at}]"), form);
                }
            }
        }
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
            "a",
            " ",
            "\"",
            "\\",
            "\n",
            "\r",
            "\t",
            "é",
            "世",
            "#",
            "#~",
            "#|",
            "msgid ",
            "msgstr ",
            "\\n",
            "\u{2028}",
            "\\303",
            "\\x",
            "msgstr[1] ",
            "msgid_plural ",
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
            let mut entries: Vec<_> = (0..3).map(entry).collect();
            entries[1].plural = Some(scrap(rng));
            entries[1].other_forms = (0..rng.usize(..4)).map(|_| scrap(rng)).collect();
            let read = parse(&write(&entries)).unwrap().into_iter().map(|entry| Entry { line: 0, ..entry });
            assert_eq!(read.collect::<Vec<_>>(), entries);
        }
    }

    #[test]
    fn a_text_means_the_same_in_octal_and_hex_escapes_wherever_its_lines_break() {
        let rng = &mut fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let text = scrap(rng);
            let escape = |byte: u8| {
                let escaped = if rng.bool() { format!("\\{byte:o}") } else { format!("\\x{byte:X}") };
                escaped + ["", "", "\"\n\""][rng.usize(..3)]
            };
            let file = format!("msgid \"a\"\nmsgstr \"{}\"", text.bytes().map(escape).collect::<String>());
            assert_eq!(parse(&file).unwrap()[0].translation, text, "{file}");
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
