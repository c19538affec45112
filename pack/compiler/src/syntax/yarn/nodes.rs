//! A file's nodes, and their headers.

use super::{Guard, Node, Parser, split_name, without_comment};

/// A file with more mistakes than this is not Yarn, and is not read further.
pub(super) const MOST_MISTAKES: usize = 200;

/// Whether it can be the title of a node.
pub(super) fn is_title(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && !text.contains('.') && split_name(text).0 == text
}

impl<'a> Parser<'a> {
    pub(super) fn nodes(&mut self) {
        let mut lines = self.text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
        let (mut node, mut first_header) = (Node::default(), None);
        while let Some(line) = lines.next().filter(|_| self.script.lost.len() < MOST_MISTAKES) {
            let line = line.trim();
            if line.is_empty() || line.starts_with("//") || line.starts_with('#') {
                continue;
            } else if !line.starts_with("---") {
                first_header.get_or_insert(line);
                if self.header(line, &mut node).is_none() {
                    self.script.lost.push(self.span(line));
                }
                continue;
            }
            let mut is_closed = false;
            let is_inside = |line: &&str| {
                is_closed = line.trim_start().starts_with("===");
                !is_closed
            };
            let body: Vec<_> = lines.by_ref().take_while(is_inside).collect();
            node.body = self.body(&body);
            if !is_closed {
                self.mistake(line, "this node never ends").hint("end it with a line of ===");
            }
            let (node, start) = (std::mem::take(&mut node), first_header.take().unwrap_or(line));
            if !node.title.is_lost() {
                self.script.nodes.push(node);
            } else if self.script.lost.last().is_none_or(|lost| lost.bytes().start < self.offset(start)) {
                self.mistake(start, "this node has no title")
                    .hint("give it a line such as title: Start, above the ---");
                self.script.lost.push(self.span(start));
            }
        }
        if let Some(header) = first_header.filter(|_| self.script.lost.is_empty()) {
            self.mistake(header, "this node has no body").hint("begin it with a line of ---, and end it with ===");
        }
    }

    /// Headers that mean nothing here, such as an editor's `position`, are passed over.
    fn header(&mut self, line: &'a str, node: &mut Node) -> Option<()> {
        let Some((key, value)) = line.split_once(':').filter(|(key, _)| key.split_whitespace().count() == 1) else {
            self.mistake(line, "expected a header, such as title: Start")
                .hint("a node's lines stand between --- and ===");
            return None;
        };
        let (key, value) = (key.trim(), without_comment(value));
        match key {
            "title" | "subtitle" if !is_title(value) => {
                return self.refuse(line, format!("a {key} has only letters, digits and _, and begins with no digit"));
            }
            "title" if !node.title.is_lost() => return self.refuse(line, "this node has a title already"),
            "title" => node.title = self.word(value),
            "subtitle" => node.subtitle = Some(self.word(value)),
            "tracking" => node.is_untracked = value == "never",
            "when" => {
                // A node whose condition is at fault is still one of its group.
                let when = self.when(line, value);
                let is_read = when.is_some();
                node.whens.push(when.unwrap_or_default());
                is_read.then_some(())?;
            }
            _ => {}
        }
        Some(())
    }

    fn when(&mut self, line: &str, value: &'a str) -> Option<Guard> {
        match split_name(value) {
            _ if value.is_empty() => self.refuse(line, "\"when\" needs always, once or a condition"),
            ("always", "") => Some(Guard { span: self.span(value), ..Guard::default() }),
            ("once", _) => self.guard(value),
            _ => Some(Guard { span: self.span(value), once: false, test: Some(self.expression(value)?) }),
        }
    }
}
