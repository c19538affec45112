//! `wayfare prove`

mod origin;

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use wayfare_engine::{Bundle, Game};
use wayfare_player::{Hook, Options, Shell};

use self::origin::Origin;
use super::{Exit, GameArgs, note, open, print, progress};
use crate::{Finding, Play, Playthrough, Proof, Prover, Verdict};
use wayfare_compiler::output::{Output, WALKTHROUGH_MARK};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Also prove that every save of this earlier release can still be won
    #[arg(long, value_name = "OLD.wfb", conflicts_with = "from")]
    since: Option<PathBuf>,
    /// Prove only what can follow from a checkpoint, or from a player's save file
    #[arg(long, value_name = "CHECKPOINT|SAVE")]
    from: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    time: Duration,
    /// Give up before using much more memory than this
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Take as long as it needs to list every cause, and all that is never reached
    #[arg(long)]
    thorough: bool,
    /// Save the walkthrough or the trace as a playscript
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Open the game in a window, where the trace leaves it
    #[arg(long)]
    play: bool,
    /// Which cause's trace to save or open, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    cause: u32,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().map_err(|error| error.to_string())?;
    Duration::try_from_secs_f64(seconds).map_err(|_| "it must be a number of seconds, from 0 up".into())
}

pub(crate) fn run(args: Args) -> Result<(), Exit> {
    let opened = open(&args.game)?;
    if let Some(path) = &args.save {
        super::game::spare(&opened.files, Output::Walkthrough, path)?;
    }
    let origin = Origin::of(&opened.bundle, args.since.as_deref(), args.from.as_deref())?;
    let prover = origin
        .applied_to(Prover::new(&opened.bundle))
        .with_source_map(opened.source_map.as_ref())
        .time(args.time)
        .memory((args.memory as usize).saturating_mul(1 << 20))
        .measured_by(|| memory_stats::memory_stats().map_or(0, |used| used.physical_mem))
        .thorough(args.thorough);
    let spinner = progress("Proving");
    let mut shown = ("", 0);
    let mut proof = prover.prove_with(|now| {
        let now = (now.stage, now.bytes >> 20);
        if std::mem::replace(&mut shown, now) != now {
            spinner.set_message(format!("Proving: {} ({} MB)", now.0, now.1));
        }
    });
    drop(spinner);
    origin.complete_steps(&mut proof);
    if args.json { print(to_json(&proof)) } else { print(to_text(&proof, &origin).trim_end()) }?;

    if let Some(path) = &args.save
        && let Some((about, playthrough)) = chosen(&proof, args.cause)?
    {
        let about = &if origin.old_release(&proof).is_some() {
            format!("Run it on the old release.\n{about}")
        } else {
            about.into()
        };
        Output::Walkthrough
            .write(path, |file| file.write_all(playscript(about, playthrough).as_bytes()))
            .map_err(|error| Exit::fault(format_args!("cannot write {}: {error}", path.display())))?;
    }
    if args.play
        && let Some((_, playthrough)) = chosen(&proof, args.cause)?
    {
        open_after(&opened.bundle, origin.old_release(&proof), playthrough)?;
    }
    match proof.verdict {
        Verdict::Proved => Ok(()),
        Verdict::Unknown => Err(Exit::NoVerdict),
        _ => Err(Exit::Fault),
    }
}

fn chosen(proof: &Proof, cause: u32) -> Result<Option<(&str, &Playthrough)>, Exit> {
    if proof.playthrough().is_none() {
        note("this verdict has no walkthrough or trace");
    }
    if let Some(walkthrough) = &proof.walkthrough {
        return Ok(Some(("A walkthrough.", walkthrough)));
    }
    let too_high = || Exit::usage(format_args!("there is no cause {cause}: the last is {}", proof.findings.len()));
    let finding = proof.findings.get(cause as usize - 1).ok_or_else(too_high)?;
    Ok(finding.trace.as_ref().map(|trace| (finding.cause.as_str(), trace)))
}

/// Hands the window a game that is already under way.
struct Takeover(Option<Game>);

impl Hook for Takeover {
    fn update(&mut self, shell: &mut Shell) {
        if let Some(game) = self.0.take() {
            shell.play_instead(game);
        }
    }
}

/// With an `old` release, the steps are played on that, and the game is then loaded in the new one.
fn open_after(bundle: &Bundle, old: Option<&Bundle>, playthrough: &Playthrough) -> Result<(), Exit> {
    let mut play = Play::start(old.unwrap_or(bundle).clone(), playthrough.seed);
    for step in &playthrough.steps {
        _ = play.step(step);
    }
    if old.is_some() {
        play.game_mut().reload(bundle.clone()).map_err(Exit::fault)?;
    }
    let game = std::mem::replace(play.game_mut(), Game::new(bundle.clone(), 0));
    // A lost game must not replace the author's own autosave.
    let saves =
        tempfile::tempdir().map_err(|error| Exit::fault(format_args!("cannot make a folder for saves: {error}")))?;
    let mut options = Options::default();
    options.data_dir = Some(saves.path().into());
    options.hook = Some(Box::new(Takeover(Some(game))));
    wayfare_player::run(bundle.clone(), options).map_err(Exit::fault)
}

fn playscript(about: &str, playthrough: &Playthrough) -> String {
    let heading = [WALKTHROUGH_MARK.to_owned()].into_iter().chain(about.lines().map(|line| format!("# {line}")));
    let seed = (playthrough.seed != 0).then(|| format!("# Run it with --seed {}.", playthrough.seed));
    heading.chain(seed).chain(playthrough.steps.iter().cloned()).map(|line| line + "\n").collect()
}

fn finding_json(finding: &Finding) -> Value {
    let mut json = json!({ "cause": finding.cause });
    if let Some(written) = &finding.written {
        (json["file"], json["line"]) = (json!(written.file), json!(written.line));
    }
    if let Some(trace) = &finding.trace {
        (json["trace"], json["seed"]) = (json!(trace.steps), json!(trace.seed));
    }
    json
}

fn to_json(proof: &Proof) -> Value {
    let mut json = json!({ "verdict": proof.verdict });
    if let Some(walkthrough) = &proof.walkthrough {
        (json["walkthrough"], json["seed"]) = (json!(walkthrough.steps), json!(walkthrough.seed));
    }
    if let Some(first) = proof.findings.first() {
        for (key, value) in finding_json(first).as_object().into_iter().flatten() {
            json[key] = value.clone();
        }
        if let Some(written) = &first.written {
            json["cause"] = json!(format!("{} ({written})", first.cause));
        }
    }
    if proof.findings.len() > 1 {
        json["causes"] = proof.findings.iter().map(finding_json).collect();
    }
    if proof.is_of_old_saves {
        json["oldSaves"] = json!(true);
    }
    if let Some(mend) = &proof.mend {
        (json["migration"], json["saveVersion"]) = (json!(mend.step), json!(mend.save_version));
    }
    if !proof.endings.is_empty() {
        json["endings"] = json!(proof.endings);
    }
    if !proof.unreached.is_empty() {
        json["unreached"] = json!(proof.unreached);
    }
    json
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

fn to_text(proof: &Proof, origin: &Origin) -> String {
    let states =
        if proof.states < 1e9 { count(proof.states as usize, "state") } else { format!("{:.1e} states", proof.states) };
    let more = if proof.has_more_findings { "at least " } else { "" };
    let (is_old, origin_words) = (proof.is_of_old_saves, origin.words());
    let mut text = match proof.verdict {
        Verdict::Proved if is_old => {
            format!("proved: the game can be won from every state, and from every save of {origin_words} ({states})\n")
        }
        Verdict::DeadEnd if is_old => format!("dead-end: some saves of {origin_words} are stranded\n"),
        Verdict::Invariant if is_old => format!("invariant: some saves of {origin_words} break an invariant\n"),
        Verdict::Proved if origin.is_midway() => {
            format!("proved: the game can be won from every state after {origin_words} ({states})\n")
        }
        Verdict::Unwinnable if origin.is_midway() => {
            format!("unwinnable: the game cannot be won from {origin_words}\n")
        }
        Verdict::Proved => format!("proved: the game can be won from every state ({states})\n"),
        Verdict::DeadEnd => {
            format!("dead-end: {more}{} to lose the game for good\n", count(proof.findings.len(), "way"))
        }
        Verdict::Unwinnable => "unwinnable: the game cannot be won\n".into(),
        Verdict::Invariant => format!("invariant: {more}{} broken\n", count(proof.findings.len(), "invariant")),
        _ => "unknown: the proof was not finished\n".into(),
    };
    let steps = |text: &mut String, title: &str, playthrough: &Playthrough| {
        let seed = if playthrough.seed == 0 { String::new() } else { format!(", with --seed {}", playthrough.seed) };
        let _ = writeln!(text, "{title} ({}{seed}):", count(playthrough.steps.len(), "step"));
        text.extend(playthrough.steps.iter().map(|step| format!("     {step}\n")));
    };
    if let Some(walkthrough) = &proof.walkthrough {
        steps(&mut text, "\nwalkthrough", walkthrough);
    }
    for (number, finding) in (1..).zip(&proof.findings) {
        let _ = writeln!(text, "\n{number}. {}", finding.cause);
        text.extend(finding.written.iter().map(|written| format!("   --> {written}\n")));
        if let Some(trace) = &finding.trace {
            steps(&mut text, if is_old { "   trace on the old release" } else { "   trace" }, trace);
        }
    }
    if let Some(mend) = &proof.mend {
        let _ = writeln!(
            text,
            "\nThe game is proved with saveVersion: {}, and this at the end of \"migrations\":\n",
            mend.save_version
        );
        text.extend(mend.step.lines().map(|line| format!("   {line}\n")));
    } else if is_old && proof.has_more_findings {
        return text + "\nNo migration was found that mends them all, and there may be more causes.";
    }
    if is_old && proof.verdict != Verdict::Proved {
        return text;
    }
    if !proof.endings.is_empty() {
        text += "\nendings:\n";
    }
    for ending in &proof.endings {
        let name = ending.id.as_deref().unwrap_or("{ end: true }");
        let kind = if ending.loss { "a loss" } else { "a win" };
        let _ =
            writeln!(text, "   {name}: {kind}, {}", if ending.reached { "can be reached" } else { "never reached" });
    }
    if !proof.unreached.is_empty() {
        text += "\nnever reached:\n";
    }
    for unreached in &proof.unreached {
        let place = unreached.written.as_ref().map_or(String::new(), |written| format!(" ({written})"));
        let _ = writeln!(text, "   {} \"{}\"{place}", unreached.kind, unreached.name);
    }
    if proof.verdict != Verdict::Unknown && (proof.has_more_findings || proof.has_more_unreached) {
        let what = if proof.has_more_findings { "causes" } else { "rules, topics and rooms that are never reached" };
        let _ = writeln!(text, "\nThere may be more {what}: --thorough looks further.");
    }
    text
}
