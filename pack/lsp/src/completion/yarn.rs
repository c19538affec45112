//! Completion in Yarn. The probe stands in a statement of a node of its own, so that nothing unfinished can hide it.

use lsp_types::{CompletionItemKind, Documentation};
use serde_json::Map;
use wayfare_compiler::diagnostics::PROBE;

use super::Completion;
use crate::schema::Shapes;
use crate::text::is_in_id;

/// The title of the node that holds the probe.
pub(super) const NODE: &str = "Being_completed";
const KEYWORDS: &str = "if elseif else endif once endonce set declare enum case endenum jump detour return stop";

/// What follows the `<<` that is open at the end of `before`.
pub(crate) fn open_command(before: &str) -> Option<&str> {
    before.rsplit_once("<<").map(|(_, command)| command.trim_start()).filter(|command| !command.contains(">>"))
}

/// The call that is open at the end of `before`, from its function's name on.
fn open_call(before: &str) -> Option<&str> {
    let (start, _) = before.rsplit_once('(').filter(|(_, arguments)| !arguments.contains(')'))?;
    Some(&before[start.trim_end_matches(is_in_id).len()..])
}

impl Completion<'_> {
    pub(super) fn yarn(&mut self) {
        let (text, line) = (self.source(), self.file.document.text.line_at(self.word.start));
        let before = &text[line.start..self.word.start];
        for statement in self.statements(before) {
            let node = format!("title: {NODE}\n---\n{statement}\n===\n");
            if self.names(&[&node, &text[..line.start], &text[line.end..]].concat()) {
                break;
            }
        }
    }

    /// Adds the commands or fields that could follow `before`. Gives the statements to try the probe in, in order: the
    /// later ones have a word more, which a command or a function may need.
    fn statements(&mut self, before: &str) -> Vec<String> {
        let unqualified = before.trim_end_matches(|letter| is_in_id(letter) || letter == '.');
        let command = open_command(before);
        let is_in_braces = before.rfind('{') > before.rfind('}');
        let is_code = command.is_some() || is_in_braces || before.trim_start().starts_with("when:");
        match (command, open_call(before).filter(|_| is_code)) {
            _ if is_code && unqualified.ends_with('$') => {
                vec![format!("<<set ${}{PROBE} = true>>", &before[unqualified.len()..])]
            }
            (_, Some(call)) => {
                let quote = if call.matches('"').count() % 2 == 1 { "\"" } else { "" };
                ["", ", \"x\""].map(|more| format!("<<call {call}{PROBE}{quote}{more})>>")).into()
            }
            (Some(""), None) => {
                for keyword in KEYWORDS.split(' ') {
                    self.add(keyword, CompletionItemKind::KEYWORD);
                }
                self.add_fields(&Map::new(), "");
                Vec::new()
            }
            (Some(command), None) if !is_in_braces => {
                let (head, words) = command.split_once(' ').unwrap_or((command, ""));
                let is_ours = !KEYWORDS.split(' ').any(|keyword| keyword == head);
                let members = Map::from_iter([(head.to_owned(), true.into())]);
                let is_known = Shapes::named("Commands").about(&members, head).is_some();
                if is_ours && is_known && !words.trim().is_empty() && words.ends_with(' ') {
                    self.add_fields(&members, ":");
                }
                ["", " x"].map(|more| format!("<<{command}{PROBE}{more}>>")).into()
            }
            _ if matches!(before.trim(), "" | "=>") && self.is_in_a_body() => vec![format!("{PROBE}: x")],
            _ => Vec::new(),
        }
    }

    fn is_in_a_body(&self) -> bool {
        let mut lines = self.source()[..self.word.start].lines().rev().map(str::trim);
        lines.find(|&line| line == "---" || line == "===") == Some("---")
    }

    fn add_fields(&mut self, members: &Map<String, serde_json::Value>, end: &str) {
        for field in Shapes::named("Commands").fields(members) {
            let label = format!("{}{end}", field.key);
            if self.items.iter().all(|item| item.label != label) {
                self.add(&label, CompletionItemKind::FUNCTION).documentation =
                    Some(Documentation::String(field.about.to_owned()));
            }
        }
    }
}
