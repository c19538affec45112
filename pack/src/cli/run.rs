//! `wayfare run`

use std::io::Read;
use std::path::{Path, PathBuf};

use wayfare_engine::{Bundle, Game};

use super::output::offer;
use super::{Exit, GameArgs, note, open};
use crate::Play;
use wayfare_compiler::playscript::steps_of;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The playscript; standard input by default
    script: Option<PathBuf>,
    #[command(flatten)]
    headless: Headless,
}

#[derive(clap::Args)]
pub(super) struct Headless {
    /// Decides every `random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The language of the texts; by default the one that the game is written in
    #[arg(long, value_name = "L")]
    lang: Option<String>,
}

impl Headless {
    pub fn start(&self, bundle: &Bundle) -> Result<Play, Exit> {
        let mut game = Game::new(bundle.clone(), self.seed);
        if let Some(lang) = &self.lang {
            game.set_language(lang).map_err(Exit::usage)?;
            game.take_events();
            game.restart();
        }
        let mut play = Play::of(game);
        play.on_shot(shoot);
        Ok(play)
    }
}

fn shoot(game: &Game, path: &Path) -> Result<(), String> {
    let picture = wayfare_player::screenshot(game, None).map_err(|error| error.to_string())?;
    let write = |out: &mut dyn std::io::Write| {
        picture.write_with_encoder(image::codecs::png::PngEncoder::new(out)).map_err(std::io::Error::other)
    };
    wayfare_compiler::packer::write_atomically(path, write)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let file = args.script.filter(|path| path != Path::new("-"));
    let (name, script): (_, Box<dyn Read>) = match &file {
        None => ("standard input".to_owned(), Box::new(std::io::stdin())),
        Some(path) => {
            let unreadable = |error| Exit::fault(format_args!("cannot read {}: {error}", path.display()));
            (path.display().to_string(), Box::new(std::fs::File::open(path).map_err(unreadable)?))
        }
    };
    let mut play = args.headless.start(&open(&args.game)?.bundle)?;
    let mut outcome = Ok(());
    let mut report = |play: &Play, line: usize| {
        let step = play.last();
        step.notices.iter().for_each(|notice| note(format_args!("notice: {notice}")));
        if let Some(error) = &step.error {
            outcome = Err(Exit::fault(format_args!("{name}, line {line}: {}: {error}", step.text)));
        }
        offer(play.report())
    };
    report(&play, 0)?;
    for step in steps_of(script) {
        let (line, text) = step.map_err(|error| Exit::fault(format_args!("{name}: {error}")))?;
        play.step(&text);
        // Standard input may never end.
        if !report(&play, line)? && file.is_none() {
            break;
        }
    }
    outcome
}
