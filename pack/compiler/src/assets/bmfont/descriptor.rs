//! A BMFont's descriptor, in its text, XML or binary form. Fields that are not needed are passed over, since each tool
//! adds its own.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Document;

#[derive(Default)]
pub(super) struct Descriptor {
    pub line_height: u16,
    /// From the top of a line down to its baseline.
    pub base: u16,
    pub is_packed: bool,
    pub pages: BTreeMap<u16, String>,
    pub glyphs: BTreeMap<char, Glyph>,
    pub kerning: BTreeMap<(char, char), i16>,
    /// Characters are numbered as in Windows-1252.
    is_ansi: bool,
}

#[derive(Default)]
pub(super) struct Glyph {
    pub page: u16,
    pub channels: u8,
    pub corner: [u16; 2],
    pub size: [u16; 2],
    /// From the pen, at the top of the line.
    pub offset: [i16; 2],
    pub advance: i16,
}

const NOT_UNICODE: &str = "its characters are numbered by a code page; export it as Unicode";
const CODE_PAGES: &str = "ARABIC BALTIC CHINESEBIG5 EASTEUROPE GB2312 GREEK HANGUL HEBREW JOHAB MAC OEM RUSSIAN SHIFTJIS \
                          SYMBOL THAI TURKISH VIETNAMESE";

pub(super) fn parse(bytes: &[u8]) -> Result<Descriptor, String> {
    let mut font = Descriptor::default();
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if let Some(blocks) = bytes.strip_prefix(b"BMF") {
        font.read_binary(blocks)?;
    } else if text.trim_start().starts_with('<') {
        for node in Document::parse(text.trim_start()).map_err(|error| error.to_string())?.descendants() {
            let fields = node.attributes().map(|field| (field.name(), field.value())).collect();
            font.read_record(&Record { tag: node.tag_name().name(), fields })?;
        }
    } else {
        for line in text.split(['\n', '\r']) {
            font.read_record(&Record::of_line(line))?;
        }
    }
    if font.line_height == 0 || font.glyphs.is_empty() {
        return Err("it has no line height or no characters; export it as text, XML or binary".into());
    }
    let space = Glyph { advance: (font.line_height / 3).max(1) as i16, ..Glyph::default() };
    font.glyphs.entry(' ').or_insert(space);
    Ok(font)
}

/// A line of the text form, or an element of the XML form.
struct Record<'a> {
    tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    fn of_line(line: &'a str) -> Self {
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut fields = Vec::new();
        while let Some((before, after)) = rest.split_once('=') {
            let (value, tail) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            fields.push((before.split_whitespace().last().unwrap_or_default(), value));
            rest = tail;
        }
        Self { tag, fields }
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    /// Some tools write fractions, which are rounded.
    fn optional<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>, String> {
        let read = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            let number = number.and_then(|number| T::try_from(number.round() as i64).ok());
            number.ok_or_else(|| format!("the {key} of a `{}` cannot be \"{text}\"", self.tag))
        };
        self.text(key).map(read).transpose()
    }

    fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("a `{}` has no {key}", self.tag))
    }
}

impl Descriptor {
    /// None for the ids, such as -1, that stand for no character.
    fn letter(&self, id: i64) -> Option<char> {
        match u8::try_from(id) {
            Ok(byte) if self.is_ansi => encoding_rs::WINDOWS_1252.decode(&[byte]).0.chars().next(),
            _ => char::from_u32(id.try_into().ok()?),
        }
    }

    fn add_glyph(&mut self, id: i64, glyph: Glyph) {
        self.glyphs.extend(self.letter(id).map(|letter| (letter, glyph)));
    }

    fn add_kerning(&mut self, first: i64, second: i64, amount: i16) {
        self.kerning.extend(self.letter(first).zip(self.letter(second)).map(|pair| (pair, amount)));
    }

    fn read_record(&mut self, record: &Record) -> Result<(), String> {
        match record.tag {
            "info" if record.text("unicode") == Some("0") => {
                let charset = record.text("charset").unwrap_or_default();
                if CODE_PAGES.split_whitespace().any(|page| page == charset) {
                    return Err(NOT_UNICODE.into());
                }
                self.is_ansi = charset == "ANSI";
            }
            "common" => {
                self.line_height = record.number("lineHeight")?;
                self.base = record.optional("base")?.unwrap_or(self.line_height);
                self.is_packed = record.text("packed") == Some("1");
            }
            "page" => {
                let file = record.text("file").ok_or("a `page` has no file")?;
                self.pages.insert(record.optional("id")?.unwrap_or(0), file.into());
            }
            "char" => {
                let glyph = Glyph {
                    page: record.optional("page")?.unwrap_or(0),
                    channels: record.optional("chnl")?.unwrap_or(0),
                    corner: [record.number("x")?, record.number("y")?],
                    size: [record.number("width")?, record.number("height")?],
                    offset: [record.number("xoffset")?, record.number("yoffset")?],
                    advance: record.number("xadvance")?,
                };
                self.add_glyph(record.number("id")?, glyph);
            }
            "kerning" => self.add_kerning(record.number("first")?, record.number("second")?, record.number("amount")?),
            _ => {}
        }
        Ok(())
    }

    fn read_binary(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Some((3, mut rest)) = bytes.split_first() else {
            return Err("only version 3 of the binary form is read".into());
        };
        while !rest.is_empty() {
            let (&[kind, a, b, c, d], after) = rest.split_first_chunk().ok_or("it is cut short")?;
            let (block, after) =
                after.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize).ok_or("it is cut short")?;
            self.read_block(kind, block)?;
            rest = after;
        }
        Ok(())
    }

    fn read_block(&mut self, kind: u8, block: &[u8]) -> Result<(), String> {
        let word = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let id = |bytes: &[u8], at: usize| i64::from(word(bytes, at)) | i64::from(word(bytes, at + 2)) << 16;
        // Tools disagree on which end of a byte its bits are counted from, so both are taken.
        match (kind, block) {
            (1, &[_, _, bits, charset, ..]) => {
                self.is_ansi = bits & 0b0100_0010 == 0;
                if self.is_ansi && charset != 0 {
                    return Err(NOT_UNICODE.into());
                }
            }
            (2, &[_, _, _, _, _, _, _, _, _, _, bits, ..]) => {
                (self.line_height, self.base, self.is_packed) =
                    (word(block, 0), word(block, 2), bits & 0b1000_0001 != 0);
            }
            (3, names) => {
                let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                self.pages = (0..=u16::MAX).zip(names.map(|name| String::from_utf8_lossy(name).into_owned())).collect();
            }
            (4, glyphs) => {
                for it in glyphs.as_chunks::<20>().0 {
                    let [x, y, w, h, left, top, advance] = [4, 6, 8, 10, 12, 14, 16].map(|at| word(it, at));
                    let (offset, advance) = ([left as i16, top as i16], advance as i16);
                    let (page, channels) = (it[18].into(), it[19]);
                    self.add_glyph(id(it, 0), Glyph { page, channels, corner: [x, y], size: [w, h], offset, advance });
                }
            }
            (5, pairs) => {
                for it in pairs.as_chunks::<10>().0 {
                    self.add_kerning(id(it, 0), id(it, 4), word(it, 8) as i16);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
