//! A map, tileset or template as a tree that can be mended, whichever form it was saved in.

use std::fmt::Write;

use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

const DEEPEST: usize = 64;

/// An element of TMX.
#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// Where it begins in a file of XML, in bytes.
    pub start: Option<usize>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(own, _)| own == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.into(), value.to_string()));
    }

    pub fn set_default(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    pub fn from_xml(text: &str) -> Result<Self, String> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options).map_err(|error| format!("not XML: {error}"))?;
        Self::from_node(document.root_element(), 0)
    }

    /// Cells that are written as an element each become CSV, which is all that the `tiled` crate reads besides Base64.
    fn from_node(node: Node, depth: usize) -> Result<Self, String> {
        if depth >= DEEPEST {
            return Err(format!("nested over {DEEPEST} deep"));
        }
        let mut this = Self {
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            start: Some(node.range().start),
            ..Self::new(node.tag_name().name())
        };
        let holds_cells = matches!(&*this.name, "data" | "chunk");
        for child in node.children() {
            if child.is_text() {
                this.text += child.text().unwrap_or_default();
            } else if holds_cells && child.has_tag_name("tile") {
                this.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
            } else if child.is_element() {
                this.children.push(Self::from_node(child, depth + 1)?);
            }
        }
        Ok(this)
    }

    pub fn write_xml(&self, xml: &mut String) {
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        _ = write!(xml, "<{}", self.name);
        for (name, value) in &self.attributes {
            _ = write!(xml, " {name}=\"{}\"", escaped(value));
        }
        // The `tiled` crate would take the end tag of a link to a tileset for the end of the map.
        if self.children.is_empty() && self.text.trim().is_empty() {
            return xml.push_str("/>");
        }
        _ = write!(xml, ">{}", escaped(self.text.trim()));
        for child in &self.children {
            child.write_xml(xml);
        }
        _ = write!(xml, "</{}>", self.name);
    }
}
