//! `wayfare run`

use std::io::Read;
use std::path::{Path, PathBuf};

use wayfare_engine::{Bundle, Game};

use super::output::offer;
use super::{Exit, GameArgs, note, open};
use crate::Play;
use wayfare_compiler::output::{Output, SHOT_MARK};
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
    /// The window that `shot` draws, such as 844x390 for a phone; by default a new window's
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = window_size)]
    size: Option<[u32; 2]>,
}

fn window_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("write a width and a height in pixels, such as 1280x720")
}

impl Headless {
    /// `sources` are the files that the game was packed from.
    pub fn start(&self, bundle: &Bundle, sources: &[PathBuf]) -> Result<Play, Exit> {
        let mut game = Game::new(bundle.clone(), self.seed);
        if let Some(lang) = &self.lang {
            game.set_language(lang).map_err(Exit::usage)?;
            game.take_events();
            game.restart();
        }
        let mut play = Play::of(game);
        let (sources, size) = (sources.to_vec(), self.size);
        play.on_shot(move |game, path| shoot(game, size, path, &sources));
        Ok(play)
    }
}

fn shoot(game: &Game, size: Option<[u32; 2]>, path: &Path, sources: &[PathBuf]) -> Result<(), String> {
    let cannot = |error| format!("cannot write {}: {error}", path.display());
    Output::Shot.check(path, sources).map_err(cannot)?;
    let picture = wayfare_player::screenshot(game, size).map_err(|error| error.to_string())?;
    let encode = |out: &mut dyn std::io::Write| {
        let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk("Software".into(), SHOT_MARK.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&picture)?;
        Ok(writer.finish()?)
    };
    Output::Shot.write(path, encode).map_err(cannot)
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
    let opened = open(&args.game)?;
    let mut play = args.headless.start(&opened.bundle, &opened.files)?;
    let mut outcome = Ok(());
    let mut report = |play: &Play, line: usize| {
        let step = play.last();
        for notice in &step.notices {
            note(format_args!("notice: {notice}"));
        }
        if let Some(error) = &step.error {
            outcome = Err(Exit::fault(format_args!("{name}, line {line}: {}: {error}", step.text)));
        }
        offer(play.report())
    };
    report(&play, 0)?;
    let mut steps = steps_of(script).peekable();
    // Empty standard input is the way to see only the start.
    if file.is_some() && steps.peek().is_none() {
        return Err(Exit::fault(format_args!("{name} has no steps")));
    }
    for step in steps {
        let (line, text) = step.map_err(|error| Exit::fault(format_args!("{name}: {error}")))?;
        play.step(&text);
        // Standard input may never end.
        if !report(&play, line)? && file.is_none() {
            break;
        }
    }
    outcome
}
