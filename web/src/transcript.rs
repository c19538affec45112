//! Plays a playscript with the engine alone, and writes down all that comes of each step. A test compiles this file for
//! its own system too, and compares the two.
//!
//! `wayfare run` needs the compiler, which is not built for a browser. So `expect` is passed over, and `exec` and the
//! steps that name a file are refused.

use wayfare_engine::{Bundle, Frame, Game, Input, Point};

pub fn transcript(bundle: Vec<u8>, script: &str, seed: u32) -> Result<String, String> {
    let mut game = Game::new(Bundle::open(bundle).map_err(|error| error.to_string())?, seed.into());
    game.settle();
    let mut lines = vec![record(&mut game, "start")];
    let is_step = |line: &&str| !(line.is_empty() || line.starts_with('#') || line.starts_with("expect"));
    for step in script.lines().map(str::trim).filter(is_step) {
        make(&mut game, step).map_err(|why| format!("{step}: {why}"))?;
        lines.push(record(&mut game, step));
    }
    Ok(lines.join("\n"))
}

/// The events, the draw list and the bytes of a save.
fn record(game: &mut Game, step: &str) -> String {
    let mut frame = Frame::default();
    game.draw(&mut frame);
    format!("{step}\n{:?}\n{frame:?}\n{}", game.take_events(), game.save().escape_ascii())
}

fn make(game: &mut Game, step: &str) -> Result<(), String> {
    let held_back = step.strip_suffix(" &");
    let words: Vec<_> = held_back.unwrap_or(step).split_whitespace().collect();
    let number = |text: &str| text.parse::<f64>().map_err(|error| error.to_string());
    let input = match words[..] {
        ["wait", seconds] => {
            game.advance((number(seconds)? * 1000.0).round() as u32);
            return Ok(());
        }
        ["travel", id, ref free @ ..] => {
            // A refusal is in the events.
            _ = game.travel().travel(id, !free.is_empty());
            None
        }
        ["checkpoint", id] => game.start_at(id).map(|()| None).map_err(|refusal| refusal.to_string())?,
        ["do", verb, a, ref b @ ..] => Some(Input::act(verb, a, b.first().copied())),
        ["tap", x, y] => Some(Input::Tap(Point::new(number(x)?, number(y)?))),
        ["tap", id] => Some(Input::TapTarget(id.into())),
        ["doubletap", id] => Some(Input::DoubleTapTarget(id.into())),
        ["rightclick", id] => Some(Input::RightClickTarget(id.into())),
        ["verb", id] => Some(Input::Verb(id.into())),
        ["item", id] => Some(Input::Item(id.into())),
        ["choose", option] => Some(Input::Choose((number(option)? - 1.0) as usize)),
        ["type", ref answer @ ..] => Some(Input::Type(answer.join(" "))),
        ["press", id] => Some(Input::Press(id.into())),
        ["switch", id] => Some(Input::Switch(id.into())),
        ["go", id] => Some(Input::Go(id.into())),
        ["skip"] => Some(Input::Skip),
        _ => return Err("the engine alone cannot make this step".into()),
    };
    if let Some(input) = input {
        game.input(input).map_err(|refusal| refusal.to_string())?;
    }
    if held_back.is_none() {
        game.settle();
    }
    Ok(())
}
