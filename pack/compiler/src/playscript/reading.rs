//! Splits a playscript into steps as it arrives, so that another program can drive a game through a pipe.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::files::JSON_LIMIT;

/// Each step with its line number. It ends after the first error.
pub fn steps_of(script: impl Read) -> impl Iterator<Item = Result<(usize, String), String>> {
    let mut text =
        Some(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(script)));
    let mut ready = Vec::new();
    let lines = (1..).map_while(move |number| {
        if let Some(step) = ready.pop() {
            return Some(Ok((number, step)));
        }
        let mut line = String::new();
        let fault = match text.as_mut()?.take(JSON_LIMIT).read_line(&mut line) {
            Ok(0) => return None,
            Ok(len) if len as u64 == JSON_LIMIT => format!("is longer than the limit of {} MiB", JSON_LIMIT >> 20),
            Ok(_) if !line.contains('\0') => {
                // A carriage return alone ends a line too.
                ready.extend(line.trim_end().rsplit('\r').map(|step| step.trim().to_owned()));
                return ready.pop().map(|step| Ok((number, step)));
            }
            Err(error) if error.kind() != ErrorKind::InvalidData => format!("cannot be read: {error}"),
            _ => "is not UTF-8 text: save the playscript as UTF-8".to_owned(),
        };
        text = None;
        Some(Err(format!("line {number} {fault}")))
    });
    lines.filter(|line| !matches!(line, Ok((_, step)) if step.is_empty() || step.starts_with('#')))
}

/// The first word, and the rest without the space around it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

/// Without the quotes that people put around a name with spaces in it.
pub(super) fn unquoted(text: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
