//! What each step does.

use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use wayfare_engine::{Game, Input, Loose, Point, Thing};

use super::reading::{first_word, unquoted};
use super::{Play, Step};
use crate::lower::snippet;
use crate::output::Output;

/// How each step is written.
pub(super) const FORMS: &[&str] = &[
    "do VERB A [B]",
    "tap X Y, or tap ID",
    "doubletap X Y, or doubletap ID",
    "rightclick X Y, rightclick ID, or rightclick item ID",
    "verb VERB",
    "item ID",
    "choose N, from 1",
    "type ANSWER",
    "press PANEL.BUTTON",
    "wait SECONDS",
    "skip",
    "hint",
    "switch HERO",
    "go PLACE",
    "travel ID [free]",
    "travel-open",
    "travel-close",
    "exec COMMAND",
    "checkpoint ID",
    "save FILE",
    "load FILE",
    "expect CONDITION",
    "shot FILE.png",
];

/// How often the story may wake during one `wait`.
const WAKE_LIMIT: u32 = 1_000_000;
const SAVE_LIMIT: u64 = 256 << 20;

pub(super) fn usage(word: &str) -> String {
    let name = |form: &&'static str| first_word(form).0;
    match FORMS.iter().find(|form| name(form) == word) {
        Some(form) => format!("this step is written: {form}"),
        None => {
            let nearest = FORMS.iter().map(name).min_by_key(|known| strsim::damerau_levenshtein(known, word));
            format!("unknown step \"{word}\" (did you mean \"{}\"?)", nearest.unwrap_or_default())
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= 1e9)
}

pub(super) fn input(word: &str, words: &[&str]) -> Option<Input> {
    let point = |x, y| Some(Point::new(number(x)?, number(y)?));
    Some(match (word, words) {
        ("do", [verb, a]) => Input::act(verb, a, None),
        ("do", [verb, a, b]) => Input::act(verb, a, Some(b)),
        ("tap", [x, y]) => Input::Tap(point(x, y)?),
        ("tap", &[id]) => Input::TapTarget(id.into()),
        ("doubletap", [x, y]) => Input::DoubleTap(point(x, y)?),
        ("doubletap", &[id]) => Input::DoubleTapTarget(id.into()),
        ("rightclick", &["item", id]) => Input::RightClickItem(id.into()),
        ("rightclick", [x, y]) => Input::RightClick(point(x, y)?),
        ("rightclick", &[id]) => Input::RightClickTarget(id.into()),
        ("verb", &[id]) => Input::Verb(id.into()),
        ("item", &[id]) => Input::Item(id.into()),
        ("choose", [option]) => Input::Choose(option.parse::<usize>().ok()?.checked_sub(1)?),
        ("press", &[id]) => Input::Press(id.into()),
        ("skip", []) => Input::Skip,
        ("switch", &[id]) => Input::Switch(id.into()),
        ("go", &[id]) => Input::Go(id.into()),
        _ => return None,
    })
}

impl Play {
    /// Makes any step but `expect`, and runs on where the step does.
    pub(super) fn make(&mut self, text: &str, step: &mut Step) -> Result<(), String> {
        let held_back = text.strip_suffix('&').filter(|rest| rest.ends_with(char::is_whitespace));
        let (word, rest) = first_word(held_back.unwrap_or(text));
        let (words, file): (Vec<_>, _) = (rest.split_whitespace().collect(), Path::new(unquoted(rest)));
        let game = &mut self.game;
        match (word, &words[..]) {
            ("wait", [seconds]) => {
                return wait(game, number(seconds).filter(|&it| it >= 0.0).ok_or_else(|| usage(word))?);
            }
            ("save", [_, ..]) => {
                let written = Output::Save.write(file, |out| out.write_all(&game.save()));
                return written.map_err(|error| format!("cannot write {}: {error}", file.display()));
            }
            ("load", [_, ..]) => return load(game, file).map(|notices| step.notices = notices),
            ("shot", [_, ..]) => {
                return self.camera.as_mut().ok_or("there is no renderer here to take a shot")?(game, file);
            }
            ("travel" | "travel-open", _) if game.ended() => return Err("the game has ended".into()),
            ("travel" | "travel-open", _) if let Some(panel) = game.modal_panel() => {
                return Err(format!("the panel \"{panel}\" is in the way"));
            }
            ("travel", [id] | [id, "free"]) => step.result = Some(game.travel().travel(id, words.len() == 2)),
            // A hook that keeps the screen shut is the game's answer, and shows as `travel.failed`.
            ("travel-open", []) => _ = game.travel().open(None),
            ("travel-close", []) => game.travel().close(),
            ("checkpoint", [id]) => game.start_at(id).map_err(|refusal| refusal.to_string())?,
            ("type", _) => {
                game.input(Input::Type(unquoted(rest).nfc().collect())).map_err(|refusal| refusal.to_string())?
            }
            ("exec", [_, ..]) => exec(game, rest)?,
            ("tap" | "doubletap" | "rightclick", [id]) if game.at_rest() && game.why_hidden(id).is_some() => {
                return Err(format!("\"{id}\" cannot be tapped: {}", game.why_hidden(id).unwrap_or_default()));
            }
            ("rightclick", &[id]) if game.target_name(id).is_none() && game.bag().iter().any(|item| item.id == id) => {
                game.input(Input::RightClickItem(id.into())).map_err(|refusal| refusal.to_string())?
            }
            _ => game.input(input(word, &words).ok_or_else(|| usage(word))?).map_err(|refusal| refusal.to_string())?,
        }
        if held_back.is_none() {
            game.settle();
        }
        Ok(())
    }
}

/// Appends `commands`, which are JSON5, to the game's story.
pub fn compile(game: &mut Game, commands: &str) -> Result<wayfare_format::BlockId, String> {
    let (room, bundle) = (game.room_index(), game.bundle().clone());
    let loose = game.world().query::<(&Thing, &Loose)>().iter().map(|(thing, _)| thing.id.name).collect();
    snippet::commands(game.story_mut(), bundle.media(), room, Some(loose), commands)
}

/// Begins `commands`, which are JSON5, as a foreground sequence.
pub fn exec(game: &mut Game, commands: &str) -> Result<(), String> {
    let block = compile(game, commands)?;
    game.exec(block, commands).map_err(|refusal| refusal.to_string())
}

fn wait(game: &mut Game, seconds: f64) -> Result<(), String> {
    let mut left = (seconds * 1000.0).round() as u64;
    for _ in 0..WAKE_LIMIT {
        let ms = left.min(game.next_wake().unwrap_or(u32::MAX).into());
        game.advance(ms as u32);
        left -= ms;
        if left == 0 {
            return Ok(());
        }
    }
    Err(format!("stopped waiting: the game's scripts woke more than {WAKE_LIMIT} times"))
}

fn load(game: &mut Game, file: &Path) -> Result<Vec<String>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(file).and_then(|opened| opened.take(SAVE_LIMIT).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    if let Some((room, source)) = Game::typed_sequence(&bytes) {
        let (story, bundle) = (game.story(), game.bundle().clone());
        if let Some(room) = story.rooms.iter().position(|known| story[known.id] == *room) {
            // If it no longer lowers, it counts as edited and the save loads to just before it.
            _ = snippet::commands(game.story_mut(), bundle.media(), wayfare_format::RoomId::new(room), None, &source);
        }
    }
    game.load(&bytes).map_err(|error| format!("{}: {error}", file.display()))
}
