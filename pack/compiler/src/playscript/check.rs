//! Looks up the names in a playscript without playing it, for an editor.

use wayfare_engine::Bundle;

use super::Play;
use super::reading::{first_word, unquoted};
use super::steps::{FORMS, input, usage};
use crate::commands::{Commands, Condition};
use crate::content::Game;
use crate::diagnostics::{Code, PROBE, Role, Span, kind};
use crate::symbols::Lowering;
use crate::syntax::{Reader, Shape, Word, json5};

/// The steps whose form [`input`] checks.
const INPUTS: [&str; 11] =
    ["do", "tap", "doubletap", "rightclick", "verb", "item", "press", "choose", "skip", "switch", "go"];
/// What an `expect` may begin with, other than a condition.
const CLAIMS: [&str; 7] = ["said", "sign", "shown", "event", "ending", "journal", "panel"];

/// Each step of a script, as a part of its text.
fn steps(script: &str) -> impl Iterator<Item = &str> {
    script.split(['\n', '\r']).map(str::trim).filter(|step| !step.is_empty() && !step.starts_with('#'))
}

/// Plays a script without touching a file, and gives the room in which each step is made, as far as that is known.
pub(crate) fn rooms_of_steps(bundle: &Bundle, script: &str) -> Vec<String> {
    let (mut play, mut rooms) = (Play::start(bundle.clone(), 0), Vec::new());
    let mut saves = std::collections::HashMap::new();
    for step in steps(script) {
        rooms.push(play.game().room().to_owned());
        match first_word(step) {
            ("save", file) => _ = saves.insert(file, play.game().save()),
            ("load", file) => match saves.get(file).map(|save| play.game_mut().load(save)) {
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
            ("shot" | "expect" | "hint", _) => {}
            _ => _ = play.step(step),
        }
    }
    rooms
}

/// A playscript that a [`Report`](crate::diagnostics::Report) knows.
#[derive(Clone, Copy)]
pub(crate) struct Script<'a> {
    pub text: &'a str,
    pub file: Span,
}

impl Script<'_> {
    /// `part` is a slice of the text.
    fn span(self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.file.at(start..start + part.len())
    }

    fn word(self, part: &str) -> Word {
        Word::new(part, self.span(part))
    }
}

impl Lowering<'_, '_> {
    /// `rooms` are those of the first steps. Any other step may name what any room has.
    pub(crate) fn check_playscript(&mut self, game: &Game, script: Script, rooms: &[String]) {
        for (index, step) in steps(script.text).enumerate() {
            let site = self.site_of_step(rooms.get(index).map(String::as_str));
            self.at(site, |this| this.check_step(game, script, step));
        }
    }

    fn check_step(&mut self, game: &Game, script: Script, step: &str) {
        let held_back = step.strip_suffix('&').filter(|rest| rest.ends_with(char::is_whitespace));
        let (head, rest) = first_word(held_back.unwrap_or(step));
        let parts: Vec<_> = rest.split_whitespace().collect();
        let words: Vec<_> = parts.iter().map(|part| script.word(part)).collect();
        match (head, &words[..]) {
            ("do", [verb, targets @ ..]) => {
                self.verb(verb);
                for target in targets {
                    self.target(target);
                }
            }
            ("tap" | "doubletap", [target]) => _ = self.thing(target),
            ("rightclick", [target]) => _ = self.target(target),
            ("rightclick", [first, item]) if &**first == "item" => _ = self.item(item),
            ("verb", [verb]) => _ = self.verb(verb),
            ("item", [item]) => _ = self.item(item),
            ("switch", [hero]) => _ = self.hero(hero),
            ("go", [place]) => _ = self.place(place),
            ("travel", [to, ..]) => {
                // A trip to nowhere is refused, and the step does not fail.
                self.destination(to);
                self.report.retain(|span| span != to.span);
            }
            ("checkpoint", [id]) => self.check_among(kind::CHECKPOINT, id, game.checkpoints.ids().collect()),
            ("press", [_]) => self.check_button(game, script, rest),
            ("exec", [_, ..]) => {
                if let Some(commands) = self.read_part::<Commands>(script, rest) {
                    self.typed_commands(&commands);
                }
            }
            ("expect", [_, ..]) => self.check_claim(game, script, rest),
            _ => {}
        }
        let is_input = INPUTS.contains(&head);
        let form = FORMS.iter().map(|form| first_word(form)).find(|form| form.0 == head);
        let lacks_arguments = |(_, arguments): (&str, &str)| rest.is_empty() && !arguments.is_empty() && head != "type";
        if form.is_none_or(lacks_arguments) || (is_input && input(head, &parts).is_none()) {
            self.report.error(Code::Syntax, script.span(head), usage(head));
        }
        if let Some(mentions) = self.report.mentions.as_mut().filter(|it| it.is_probe(head)) {
            for form in FORMS {
                mentions.expect(form, [first_word(form).0]);
            }
        }
    }

    fn check_claim(&mut self, game: &Game, script: Script, claim: &str) {
        match first_word(claim) {
            ("panel", id) if !id.is_empty() => {
                self.check_among(kind::PANEL, &script.word(id.trim_start_matches('!')), game.panels.ids().collect());
            }
            ("ending", id) if !id.is_empty() => {
                self.check_among(kind::ENDING, &script.word(unquoted(id)), game.endings.ids().collect());
            }
            ("journal", ids) if !ids.is_empty() => {
                for id in ids.split(['[', ',', ']']).map(|id| unquoted(id.trim())).filter(|id| !id.is_empty()) {
                    let kind = if game.notes.find(id).is_some() { kind::NOTE } else { kind::OBJECTIVE };
                    self.check_among(kind, &script.word(id), game.objectives.ids().chain(game.notes.ids()).collect());
                }
            }
            // The other claims are about words and events, which only playing can tell.
            (head, rest) if head.chars().all(char::is_alphabetic) && !rest.is_empty() => {}
            _ if claim.chars().all(|letter| letter.is_alphanumeric() || "!_-.".contains(letter)) => {
                self.flag_to_read(&script.word(claim.strip_prefix('!').unwrap_or(claim)));
                if let Some(mentions) = self.report.mentions.as_mut().filter(|_| claim == PROBE) {
                    mentions.expect("claim", CLAIMS);
                }
            }
            _ => {
                if let Some(condition) = self.read_part::<Condition>(script, claim) {
                    self.condition(&condition);
                }
            }
        }
    }

    fn check_button(&mut self, game: &Game, script: Script, written: &str) {
        let (panel, button) = written.split_once('.').unzip();
        let panel = script.word(panel.unwrap_or(written));
        self.check_among(kind::PANEL, &panel, game.panels.ids().collect());
        if let (Some(button), Some(panel)) = (button, game.panels.find(&panel)) {
            let buttons = panel.with_descendants().into_iter().filter_map(|part| part.button.as_ref());
            self.check_among(kind::BUTTON, &script.word(button), buttons.collect());
        }
    }

    fn check_among(&mut self, kind: &str, word: &Word, known: Vec<&Word>) {
        self.record(kind, Role::Uses, word);
        if known.iter().all(|id| id.text != word.text) {
            self.unknown(Code::InvalidValue, kind, word, known.into_iter().map(|id| &**id));
        }
    }

    /// Reads the JSON5 in a part of a script.
    fn read_part<T: Shape>(&mut self, script: Script, part: &str) -> Option<T> {
        let node = json5::parse_part(script.text, script.span(part)).map_err(|error| {
            self.report.error(Code::Syntax, error.span, error.message);
        });
        let mut reader = Reader::new(self.former);
        let value = reader.read(&node.ok()?);
        self.report.absorb(&reader.report, |_| true);
        value
    }
}
