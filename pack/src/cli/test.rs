//! `wayfare test`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::game::{Opened, spare};
use super::run::Headless;
use super::{Exit, GameArgs, note, open, print};
use crate::Play;
use wayfare_compiler::files::{Fault, File, Folder, JSON_LIMIT};
use wayfare_compiler::output::Output;
use wayfare_compiler::playscript::steps_of;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    headless: Headless,
}

struct Outcome {
    name: String,
    time: Duration,
    failure: Option<String>,
}

pub(super) fn run(args: Args) -> Result<(), Exit> {
    let Opened { bundle, files, .. } = open(&args.game)?;
    if let Some(path) = &args.junit {
        spare(&files, Output::TestReport, path)?;
    }
    // A bundle's playscripts are in a tests folder beside it.
    let root = if args.game.game.is_dir() {
        args.game.game.clone()
    } else {
        Path::new(".").join(args.game.game.with_file_name(""))
    };
    let folder = Folder::open(&root, &args.game.mods).map_err(|fault| Exit::fault(fault.message))?;
    let mut outcomes = Vec::new();
    for file in folder.list("tests", &["play"]) {
        let (began, name) = (Instant::now(), file.as_ref().map_or("tests", |file| &file.label).to_owned());
        let failure = play(args.headless.start(&bundle, &files)?, &folder, file).err();
        print(format_args!("{} {name}", if failure.is_some() { "FAIL" } else { "ok  " }))?;
        if let Some(failure) = &failure {
            print(format_args!("     {}", failure.replace('\n', "\n     ")))?;
        }
        outcomes.push(Outcome { name, time: began.elapsed(), failure });
    }
    let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    if outcomes.is_empty() {
        note(format_args!("warning: nothing was tested: there is no .play file in {}", root.join("tests").display()));
    }
    if let Some(path) = &args.junit {
        let written = Output::TestReport.write(path, |out| junit(bundle.id(), &outcomes, failed, out));
        written.map_err(|error| Exit::fault(format_args!("cannot write {}: {error}", path.display())))?;
    }
    print(format_args!("{} passed, {failed} failed", outcomes.len() - failed))?;
    if failed == 0 { Ok(()) } else { Err(Exit::Fault) }
}

/// Stops at the first step that fails, since those after it were written for another state.
fn play(mut play: Play, folder: &Folder, file: Result<File, Fault>) -> Result<(), String> {
    let file = file.map_err(|fault| fault.message)?;
    let script = folder.text(&file, JSON_LIMIT).map_err(|fault| fault.message)?;
    if let Some(error) = &play.last().error {
        return Err(format!("at the start: {error}"));
    }
    if steps_of(script.as_bytes()).next().is_none() {
        return Err(format!("{} has no steps, so it tests nothing", file.label));
    }
    for step in steps_of(script.as_bytes()) {
        let (line, text) = step?;
        if let Some(error) = &play.step(&text).error {
            return Err(format!("{}:{line}: {text}\n{error}", file.label));
        }
    }
    Ok(())
}

/// XML 1.0 cannot hold most control characters, even escaped.
fn legal(text: &str) -> String {
    text.replace(
        |it: char| it.is_control() && !"\t\n".contains(it) || matches!(it, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

fn junit(game: &str, outcomes: &[Outcome], failed: usize, out: &mut dyn std::io::Write) -> std::io::Result<()> {
    let (game, tests, failures) = (legal(game), outcomes.len().to_string(), failed.to_string());
    let totals = [("name", &*game), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    let case = |xml: &mut Writer<_>, outcome: &Outcome| {
        let (name, time) = (legal(&outcome.name), format!("{:.3}", outcome.time.as_secs_f64()));
        let case =
            xml.create_element("testcase").with_attributes([("classname", &*game), ("name", &name), ("time", &time)]);
        match outcome.failure.as_deref().map(legal) {
            None => case.write_empty(),
            Some(failure) => case.write_inner_content(|xml| {
                let element = xml.create_element("failure").with_attribute(("message", &*failure.replace('\n', ": ")));
                element.write_text_content(BytesText::new(&failure)).map(drop)
            }),
        }
        .map(drop)
    };
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite.write_inner_content(|xml| outcomes.iter().try_for_each(|outcome| case(xml, outcome))).map(drop)
    })?;
    Ok(())
}
