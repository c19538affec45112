//! Pieces of the page. Every word of the game's goes in through [`Text`].

use std::fmt::{self, Display, Write};

/// Shown as it is, whatever it holds: safe between tags and in quoted attributes.
pub(super) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(out, "&#{};", u32::from(letter)),
            _ if letter.is_control() => out.write_char(' '),
            _ => out.write_char(letter),
        })
    }
}

/// A box of a chart, which selects the card of the same `id`.
pub(super) struct Node<'a> {
    pub id: String,
    pub classes: String,
    pub middle: [f64; 2],
    pub size: [f64; 2],
    pub label: &'a str,
    /// A small line under the label.
    pub note: &'a str,
}

impl Display for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, classes, middle: [x, y], size: [width, height], label, note } = self;
        write!(out, r#"<g id="{id}" class="node {classes}" tabindex="0" transform="translate({x:.0} {y:.0})">"#)?;
        write!(out, "<title>{}\n{}</title>", Text(label), Text(note))?;
        write!(out, r#"<rect x="{}" y="{}" width="{width}" height="{height}" rx="7"/>"#, -width / 2.0, -height / 2.0)?;
        let lines = wrap(label, (width / 7.4) as usize, ((height - 18.0) / 15.0) as usize);
        let top = 4.5 - 7.5 * (lines.len() as f64 - 1.0) - if note.is_empty() { 0.0 } else { 6.5 };
        for (row, line) in (0..).zip(&lines) {
            write!(out, r#"<text y="{}">{}</text>"#, top + 15.0 * f64::from(row), Text(line))?;
        }
        for line in wrap(note, (width / 5.8) as usize, 1) {
            write!(out, r#"<text class="note" y="{}">{}</text>"#, top + 15.0 * lines.len() as f64 - 2.0, Text(&line))?;
        }
        writeln!(out, "</g>")
    }
}

/// At most `most` lines of about `width` Latin letters; what does not fit ends in an ellipsis.
pub(super) fn wrap(text: &str, width: usize, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() && lines.len() < most {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(_, letter)| {
            used += if letter >= '\u{2e80}' { 2 } else { 1 };
            used > width
        });
        let (line, more) = match overflow {
            None => (rest.into(), ""),
            Some((end, _)) if lines.len() + 1 == most => (format!("{}…", rest[..end].trim_end()), ""),
            Some((end, letter)) => {
                let end = rest[..end + letter.len_utf8()].rfind(' ').unwrap_or(end);
                (rest[..end].into(), rest[end..].trim_start())
            }
        };
        lines.push(line);
        rest = more;
    }
    lines
}

pub(super) fn link(id: &str, label: &str) -> String {
    format!(r##"<a href="#{id}">{}</a>"##, Text(label))
}

/// A heading and its entries, which are markup; nothing if there are none.
pub(super) fn list(heading: &str, entries: impl IntoIterator<Item = String>) -> String {
    let entries: String = entries.into_iter().map(|entry| format!("<li>{entry}</li>")).collect();
    if entries.is_empty() { entries } else { format!("<h3>{heading}</h3><ul>{entries}</ul>") }
}

/// `body` is markup.
pub(super) fn card(id: &str, title: &str, written: Option<(&str, u32)>, body: &str) -> String {
    let written = written.filter(|(file, _)| !file.is_empty());
    let written = written.map_or(String::new(), |(file, line)| format!("<p><code>{}:{line}</code></p>", Text(file)));
    format!("<div data-card=\"{id}\" hidden><h2>{}</h2>{written}{body}</div>\n", Text(title))
}

pub(super) fn small(words: &str) -> String {
    format!("<small>{}</small>", Text(words))
}

/// One entry of a legend: `sample` is SVG, 44 by 18.
pub(super) fn key(sample: &str, meaning: &str) -> String {
    format!(r#"<svg class="key" width="44" height="18">{sample}</svg> {}"#, Text(meaning))
}

pub(super) fn box_key(classes: &str, meaning: &str) -> String {
    key(&format!(r#"<g class="node {classes}"><rect x="6" y="2" width="32" height="14" rx="4"/></g>"#), meaning)
}
