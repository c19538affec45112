//! Collects findings while a game is packed, and turns their byte offsets into lines and columns.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Code, Diagnostic, Fault, FaultKind, Mentions, Place, Severity};

/// How much of a long line is shown on each side of a fault, in bytes.
const EXCERPT_REACH: usize = 160;

/// Bytes of a file that a [`Report`] knows. The default is the start of the game's own file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    file: u32,
    /// Which copy of a template the bytes are read for, from 1; or else 0.
    copy: u32,
    start: u32,
    end: u32,
}

impl Span {
    /// These bytes of the same file.
    pub fn at(self, bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32, ..self }
    }

    pub(crate) fn in_copy(self, copy: u32) -> Self {
        Self { copy, ..self }
    }

    pub(crate) fn is_in_copy_of(self, other: Self) -> bool {
        self.copy == other.copy
    }

    pub fn is_in_file_of(self, other: Self) -> bool {
        self.file == other.file
    }

    pub fn holds(self, inner: Self) -> bool {
        (self.file, self.copy) == (inner.file, inner.copy) && self.start <= inner.start && inner.end <= self.end
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone)]
struct File {
    name: String,
    text: Arc<str>,
    /// Where the text is not at hand, the lines before the one that is meant.
    lines_before: u32,
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
        })
    }

    /// The bytes of a line, counted from 1, without its ending.
    fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let index = number.clamp(1, starts.len()) - 1;
        let text = &self.text[starts[index]..starts.get(index + 1).copied().unwrap_or(self.text.len())];
        starts[index]..starts[index] + text.trim_end_matches(['\r', '\n']).len()
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }
}

/// A diagnostic in the making.
#[derive(Clone)]
pub struct Finding {
    severity: Severity,
    code: Code,
    span: Span,
    message: String,
    hint: Option<String>,
    subjects: Vec<String>,
}

impl Finding {
    pub fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    /// Lets `lint.ignore` name it by `id`, as it can by its file's name.
    pub fn about(&mut self, id: &str) -> &mut Self {
        self.subjects.push(id.to_owned());
        self
    }

    /// Hints at the one of `known` that `word` is a slip for, if any is.
    pub fn suggest<'a>(&mut self, word: &str, known: impl IntoIterator<Item = &'a str>) -> &mut Self {
        match nearest(word, known) {
            Some(near) => self.hint(format!("did you mean \"{near}\"?")),
            None => self,
        }
    }
}

/// The one of `known` that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let most = (length / 3).clamp(1, 4);
    let alike = known.into_iter().filter(|near| length <= 80 && near.chars().count().abs_diff(length) <= most);
    let distances = alike.map(|near| (strsim::osa_distance(&word, &near.to_lowercase()), near));
    distances.filter(|&(distance, _)| distance <= most).min().map(|(_, near)| near)
}

/// All that one run has found. Checking goes on after an error.
#[derive(Clone)]
pub struct Report {
    files: Vec<File>,
    findings: Vec<Finding>,
    /// For each copy of a template: the command or thing, outside any copy, that led to it.
    calls: Vec<Span>,
    /// Only a run for an editor has them.
    pub(crate) mentions: Option<Box<Mentions>>,
}

impl Default for Report {
    fn default() -> Self {
        let mut report = Self { files: Vec::new(), findings: Vec::new(), calls: Vec::new(), mentions: None };
        report.file("game.json5", "");
        report
    }
}

impl Report {
    /// Makes a file known by its name within the game, and answers its start. A file that is no text has an empty `text`.
    pub fn file(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> Span {
        self.files.push(File { name: name.into(), text: text.into(), lines_before: 0, line_starts: OnceLock::new() });
        Span { file: self.files.len() as u32 - 1, ..Span::default() }
    }

    /// A new number for the spans of a copy that `call` asks for.
    pub(crate) fn copy_for(&mut self, call: Span) -> u32 {
        self.calls.push(self.call_of(call).unwrap_or(call));
        self.calls.len() as u32
    }

    fn call_of(&self, span: Span) -> Option<Span> {
        self.calls.get(span.copy.checked_sub(1)? as usize).copied()
    }

    /// What is wrong in a template may be so only for some arguments, so its hint says where those are.
    fn hint_of(&self, finding: &Finding) -> Option<String> {
        let Some(call) = self.call_of(finding.span).filter(|call| !call.holds(finding.span.in_copy(0))) else {
            return finding.hint.clone();
        };
        let ((file, line), own) = (self.locate(call), finding.hint.as_ref().map(|hint| format!("{hint}; ")));
        Some(format!("{}this is with the arguments at {file}:{line}", own.unwrap_or_default()))
    }

    /// The file's name and the line, from 1.
    pub fn locate(&self, span: Span) -> (&str, u32) {
        let file = &self.files[span.file as usize];
        (&file.name, file.line_of(span.start as usize) as u32)
    }

    pub(crate) fn first_message(&self) -> Option<&str> {
        self.findings.first().map(|finding| finding.message.as_str())
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Finding {
        self.add(Severity::Error, code, span, message)
    }

    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Finding {
        self.add(Severity::Warning, code, span, message)
    }

    pub fn add(&mut self, severity: Severity, code: Code, span: Span, message: impl Into<String>) -> &mut Finding {
        self.findings.push_mut(Finding {
            severity,
            code,
            span,
            message: message.into(),
            hint: None,
            subjects: Vec::new(),
        })
    }

    /// Reports what is wrong with a file that is named at `mention`. With `placeholders`, an absent one is a warning.
    pub fn fault(&mut self, fault: &Fault, mention: Span, placeholders: bool) {
        let span = match &fault.place {
            Place::Mention | Place::Text(_) => mention,
            Place::Line(name, line) => {
                let span = self.file(name, "");
                self.files[span.file as usize].lines_before = line.saturating_sub(1);
                span
            }
        };
        let code = match fault.kind {
            FaultKind::Missing => Code::MissingAsset,
            FaultKind::Encoding => Code::Syntax,
            FaultKind::Outside | FaultKind::Limit => Code::InvalidValue,
            FaultKind::Unreadable | FaultKind::Damaged => Code::UnreadableFile,
            FaultKind::Translation => Code::Translation,
            FaultKind::MissingGlyph => Code::MissingGlyph,
            FaultKind::NotRead => Code::NotRead,
            FaultKind::Markup => Code::Markup,
            FaultKind::Placeholder => Code::Placeholder,
            FaultKind::Recording => Code::Recording,
        };
        let warns = fault.is_warning() || (placeholders && code == Code::MissingAsset);
        self.add(if warns { Severity::Warning } else { Severity::Error }, code, span, &fault.message).hint =
            fault.hint.clone();
    }

    /// Takes over the findings of a report whose spans are of this one's files.
    pub fn absorb(&mut self, other: &Self, counts: impl Fn(Span) -> bool) {
        self.findings.extend(other.findings.iter().filter(|finding| counts(finding.span)).cloned());
    }

    pub fn retain(&mut self, counts: impl Fn(Span) -> bool) {
        self.findings.retain(|finding| counts(finding.span));
    }

    /// Drops the warnings of a code: all, or those about `subject`.
    pub fn ignore(&mut self, code: Code, subject: Option<&str>) {
        let is_about = |finding: &Finding, subject: &str| {
            let file = std::path::Path::new(&self.files[finding.span.file as usize].name);
            file.file_stem().is_some_and(|stem| stem == subject) || finding.subjects.iter().any(|id| id == subject)
        };
        self.findings.retain(|finding| {
            (finding.severity, finding.code) != (Severity::Warning, code)
                || subject.is_some_and(|id| !is_about(finding, id))
        });
    }

    pub fn count(&self) -> usize {
        self.findings.len()
    }

    /// The finding that was added when there were `count`.
    pub fn since(&mut self, count: usize) -> Option<&mut Finding> {
        self.findings.get_mut(count)
    }

    pub fn text(&self, span: Span) -> &str {
        self.files[span.file as usize].text.get(span.bytes()).unwrap_or_default()
    }

    /// The name and the whole text of the file that `span` is in.
    pub fn source(&self, span: Span) -> (&str, &str) {
        let file = &self.files[span.file as usize];
        (&file.name, &file.text)
    }

    /// The name and the text of each file that has been read.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().filter(|file| !file.text.is_empty()).map(|file| (&*file.name, &*file.text))
    }

    /// The file that an editor asks about, in a run that looks for nothing else.
    pub(crate) fn probed(&self) -> Option<&str> {
        self.mentions.as_ref()?.probed.as_deref()
    }

    /// Whether an editor asks about another file than that of `span`.
    pub(crate) fn passes_over(&self, span: Span) -> bool {
        self.probed().is_some_and(|file| file != self.source(span).0)
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Every finding once, by file and place.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut seen = HashSet::new();
        let place = |finding: &Finding| {
            let file = &self.files[finding.span.file as usize];
            (&file.name, file.lines_before, finding.span.start)
        };
        let mut findings: Vec<_> =
            self.findings.iter().filter(|f| seen.insert((f.code, place(f), &f.message))).collect();
        findings.sort_by_key(|finding| place(finding));
        // Columns are counted on from the finding before, so that a file of one long line costs one pass.
        let mut counted = (u32::MAX, 0, 0, 0);
        let placed = findings.into_iter().map(|finding| {
            let file = &self.files[finding.span.file as usize];
            let number = file.line_of(finding.span.start as usize);
            let line = file.line(number);
            let inside = |offset: usize| file.text.floor_char_boundary(offset.clamp(line.start, line.end));
            let start = inside(finding.span.start as usize);
            let end = inside((finding.span.end as usize).clamp(start, start + EXCERPT_REACH));
            let shown = inside(start.saturating_sub(EXCERPT_REACH))..inside(end + EXCERPT_REACH);
            if (counted.0, counted.1) != (finding.span.file, number) {
                counted = (finding.span.file, number, line.start, 1);
            }
            counted = (counted.0, number, start, counted.3 + file.text[counted.2..start].chars().count());
            Diagnostic {
                severity: finding.severity,
                code: finding.code,
                message: finding.message.clone(),
                hint: self.hint_of(finding),
                file: file.name.clone(),
                line: file.lines_before + number as u32,
                column: counted.3 as u32,
                excerpt: (!line.is_empty())
                    .then(|| (file.text[shown.clone()].to_owned(), start - shown.start..end - shown.start)),
            }
        });
        placed.collect()
    }
}
