//! `wayfare text`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::json;
use wayfare_engine::Bundle;
use wayfare_format::Locale;

use super::{Exit, GameArgs, note, open, print, scratch};
use wayfare_compiler::files::{Fault, FaultKind, Folder};
use wayfare_compiler::locale::lines::{Line, lines};
use wayfare_compiler::locale::{self, NAME_FIELD, catalog, comparable, ledger, plural, po, recording};
use wayfare_compiler::output::Output;
use wayfare_compiler::output::write_atomically;

#[derive(clap::Args)]
#[command(disable_help_subcommand = true, override_usage = "wayfare text <GAME> [OPTIONS] [COMMAND]")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// What to do; `status` if nothing is given
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Count what each language has translated and recorded
    Status(Status),
    /// Start locales/LANG.po, or bring it up to date; without LANG, every file there
    Update {
        #[arg(value_name = "LANG", value_parser = language_code)]
        languages: Vec<String>,
    },
    /// Print every text as a PO template
    Template {
        /// Write it to this file instead
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write a recording script for each character, as CSV
    Script {
        /// The folder to write them to
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// The language to record; by default the one that the game is written in
        #[arg(long, value_name = "LANG")]
        lang: Option<String>,
    },
    /// Have a speech program make a scratch take of each line that has no recording
    Scratch(scratch::Args),
    /// Write locales/qps.po, a made-up language that shows texts which are cut off or not translatable
    Pseudo,
    /// Give a #line: id to each line of the Yarn files that has none
    Tag,
}

#[derive(clap::Args, Default)]
struct Status {
    /// List each text that is missing or fuzzy
    #[arg(long)]
    missing: bool,
    /// Exit with status 1 if any text is missing or fuzzy
    #[arg(long)]
    deny_missing: bool,
    /// Print one JSON object for each language
    #[arg(long)]
    json: bool,
}

fn language_code(code: &str) -> Result<String, &'static str> {
    if locale::is_code(code) { Ok(code.into()) } else { Err(locale::CODES) }
}

struct Texts<'a> {
    bundle: &'a Bundle,
    lines: Vec<Line<'a>>,
    /// A bundle has none.
    folder: Option<Folder>,
}

pub(super) fn run(mut args: Args) -> Result<(), Exit> {
    // Translation need not wait for the art.
    args.game.placeholders = true;
    let opened = open(&args.game)?;
    let folder = opened.source_map.as_ref().map(|_| Folder::open(&args.game.game, &args.game.mods));
    let texts = Texts {
        bundle: &opened.bundle,
        lines: lines(opened.bundle.story(), opened.source_map.as_ref()),
        folder: folder.transpose().map_err(Exit::fault)?,
    };
    match args.task.unwrap_or(Task::Status(Status::default())) {
        Task::Status(options) => texts.status(&options),
        Task::Update { languages } => texts.update(languages),
        Task::Template { output } => {
            let header = catalog::header(texts.bundle.title(), None, plural::UNSET);
            let template = po::write(&[vec![header], catalog::template(&texts.lines)].concat());
            let Some(path) = output else { return print(template.trim_end()) };
            super::game::spare(&opened.files, Output::Template, &path)?;
            write(&path, template.as_bytes(), format_args!("{} texts", texts.lines.len()))
        }
        Task::Script { output, lang } => texts.scripts(&output, lang.as_deref()),
        Task::Scratch(options) => {
            let folder = texts.folder.as_ref().ok_or_else(|| Exit::usage("scratch takes need the game's folder"))?;
            let (language, (layer, home)) = (texts.language(options.lang.as_deref())?, texts.home()?);
            scratch::Studio { bundle: texts.bundle, lines: &texts.lines, language, folder, home: (layer, &home) }
                .record(&options)
        }
        Task::Pseudo => texts.pseudo(),
        Task::Tag => tag(texts.folder.as_ref()),
    }
}

fn tag(folder: Option<&Folder>) -> Result<(), Exit> {
    let folder = folder.ok_or_else(|| Exit::fault("a bundle has no Yarn files: name the game's folder"))?;
    let tagged = wayfare_compiler::content::with_line_ids(folder).map_err(Exit::fault)?;
    if tagged.is_empty() {
        note("Every line has an id.");
    }
    for one in tagged {
        write(&one.file.path, &one.bytes, format_args!("{} new ids", one.added))?;
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8], summary: impl std::fmt::Display) -> Result<(), Exit> {
    let written = write_atomically(path, |file| file.write_all(bytes));
    written.map_err(|error| Exit::fault(format_args!("cannot write {}: {error}", path.display())))?;
    note(format_args!("Wrote {} ({summary})", path.display()));
    Ok(())
}

impl Texts<'_> {
    fn locale(&self, language: usize) -> Result<Locale, Exit> {
        self.bundle.locale(language).map_err(Exit::fault)
    }

    /// The PO file of `code` in the game (0) or a mod, if there is one.
    fn catalog(&self, layer: usize, code: &str) -> Result<Option<(PathBuf, Vec<po::Entry>)>, Exit> {
        let Some(folder) = &self.folder else { return Ok(None) };
        match folder.find_in(layer, "locales", code, &["po"]) {
            Ok(file) => Ok(Some((file.path.clone(), locale::read_entries(folder, &file).map_err(Exit::fault)?))),
            // Where names ignore case, writing this one would replace that one.
            Err(Fault { kind: FaultKind::Missing, .. }) => {
                let mut codes = self.bundle.media().languages.iter().map(|language| &language.code);
                let twin = codes.find(|known| {
                    *known != code && known.replace('_', "-").eq_ignore_ascii_case(&code.replace('_', "-"))
                });
                twin.map_or(Ok(None), |twin| {
                    Err(Exit::usage(format_args!("the game spells the language {code} as {twin}")))
                })
            }
            Err(fault) => Err(Exit::fault(fault)),
        }
    }

    /// The layer and folder that new files go to: the last mod's, or else the game's.
    fn home(&self) -> Result<(usize, PathBuf), Exit> {
        let last = self.folder.iter().flat_map(Folder::roots).enumerate().last();
        let (layer, root) =
            last.ok_or_else(|| Exit::usage("this needs the game's folder: a bundle holds no PO files"))?;
        Ok((layer, root.to_owned()))
    }

    /// The plural rule that the game's own PO file of a language states, or else the language's usual one.
    fn plural_forms(&self, code: &str) -> Result<String, Exit> {
        let entries = self.catalog(0, code)?.unwrap_or_default().1;
        let stated = entries.iter().find(|entry| entry.is_header()).and_then(plural::header_of);
        Ok(stated.filter(|rule| plural::parse(rule).is_ok()).unwrap_or(plural::usual_header(code)).to_owned())
    }

    /// Notes which words a language's recordings say. The command has done its own work, so a failure is only told.
    fn keep_ledger(&self, language: usize, scripted: bool) {
        let (Some(folder), Ok((_, home))) = (&self.folder, self.home()) else { return };
        let path = home.join(ledger::path(&self.bundle.media().languages[language].code));
        let kept = recording::ledger(folder, self.bundle, &self.lines, language, scripted).and_then(|changed| {
            let Some(ledger) = changed else { return Ok(()) };
            write_atomically(&path, |file| file.write_all(ledger.to_json().as_bytes()))?;
            note(format_args!("Wrote {} (the words of each recording)", path.display()));
            Ok(())
        });
        if let Err(error) = kept {
            note(format_args!("warning: stale recordings may go unnoticed: cannot write {}: {error}", path.display()));
        }
    }

    fn update(&self, mut codes: Vec<String>) -> Result<(), Exit> {
        let (layer, home) = self.home()?;
        if codes.is_empty() {
            let files = self.folder.iter().flat_map(|folder| folder.list("locales", &["po"])).flatten();
            codes = files.map(|file| file.stem().to_owned()).filter(|stem| locale::is_code(stem)).collect();
        }
        if codes.is_empty() {
            return Err(Exit::usage("the game has no translation yet: name a language, as in `update fr`"));
        }
        for code in codes {
            let (path, old) =
                self.catalog(layer, &code)?.unwrap_or((home.join("locales").join(format!("{code}.po")), Vec::new()));
            let mut template = catalog::template(&self.lines);
            // A mod's file has only the texts that the files under it lack, and those that it already rewords.
            let own: HashSet<_> = old.iter().map(catalog::key).collect();
            for below in 0..layer {
                let entries = self.catalog(below, &code)?.unwrap_or_default().1;
                let known: HashSet<_> = entries.iter().filter(|entry| !entry.obsolete).map(catalog::key).collect();
                template.retain(|entry| own.contains(&catalog::key(entry)) || !known.contains(&catalog::key(entry)));
            }
            let header = catalog::header(self.bundle.title(), Some(&code), &self.plural_forms(&code)?);
            let merged = catalog::merge(template, old, header);
            let live = || merged.iter().skip(1).filter(|entry| !entry.obsolete);
            let missing = live().filter(|entry| !entry.is_translated()).count();
            let fuzzy = live().filter(|entry| entry.fuzzy && entry.is_translated()).count();
            let summary = format_args!("{} texts, {fuzzy} fuzzy, {missing} missing", live().count());
            write(&path, po::write(&merged).as_bytes(), summary)?;
        }
        for language in 0..self.bundle.media().languages.len() {
            self.keep_ledger(language, false);
        }
        Ok(())
    }

    fn pseudo(&self) -> Result<(), Exit> {
        let mut entries = catalog::template(&self.lines);
        let marked = self.lines.iter().filter(|line| self.bundle.story().words.marked.contains(&line.id));
        let marked: std::collections::HashSet<_> = marked.map(|line| (line.context, line.source)).collect();
        for entry in &mut entries {
            let changed = catalog::pseudo(&entry.source, marked.contains(&(&*entry.context, &*entry.source)));
            (entry.translation, entry.plural, entry.other_forms) = (changed, None, Vec::new());
        }
        let rule = self.plural_forms(self.bundle.media().languages.first().map_or("en", |source| &source.code))?;
        let mut header = catalog::header(self.bundle.title(), Some("qps"), &rule);
        header.translation =
            header.translation.replace(&format!("{NAME_FIELD}: qps"), &format!("{NAME_FIELD}: [Þšéûðö]"));
        entries.insert(0, header);
        write(
            &self.home()?.1.join("locales").join("qps.po"),
            po::write(&entries).as_bytes(),
            format_args!("{} texts", self.lines.len()),
        )
    }

    /// The index of the language that `--lang` names, or else of the source.
    fn language(&self, code: Option<&str>) -> Result<usize, Exit> {
        let Some(code) = code else { return Ok(0) };
        let codes: Vec<_> = self.bundle.media().languages.iter().map(|language| &*language.code).collect();
        let language = codes.iter().position(|known| *known == code);
        language
            .ok_or_else(|| Exit::usage(format_args!("the game has no language {code}: it has {}", codes.join(", "))))
    }

    fn scripts(&self, folder: &Path, code: Option<&str>) -> Result<(), Exit> {
        let language = self.language(code)?;
        let mut taken = HashSet::new();
        for (speaker, (csv, count)) in recording::scripts(self.bundle, &self.lines, language, &self.locale(language)?) {
            let mut name = speaker.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            write(&folder.join(format!("{name}.csv")), &csv, format_args!("{count} lines"))?;
        }
        self.keep_ledger(language, true);
        Ok(())
    }

    fn status(&self, options: &Status) -> Result<(), Exit> {
        let spoken = || self.lines.iter().filter(|line| line.is_spoken());
        let mut complete = true;
        for (index, language) in self.bundle.media().languages.iter().enumerate() {
            let (locale, mut entries) = (self.locale(index)?, Vec::new());
            for layer in 0..self.folder.iter().flat_map(Folder::roots).count() {
                entries.extend(self.catalog(layer, &language.code)?.unwrap_or_default().1);
            }
            let doubtful = entries.iter().filter(|entry| entry.fuzzy && !entry.obsolete && entry.is_translated());
            let doubtful: HashSet<_> = doubtful.map(catalog::key).collect();
            let is_fuzzy = |line: &Line| doubtful.contains(&(comparable(line.context), comparable(line.source)));
            let lacks = |line: &&Line| index > 0 && locale.texts.get(line.id.index()).is_none_or(Option::is_none);
            let lacking: Vec<_> = self.lines.iter().filter(lacks).map(|line| (line, is_fuzzy(line))).collect();
            let (texts, fuzzy) = (self.lines.len(), lacking.iter().filter(|(_, fuzzy)| *fuzzy).count());
            let (translated, missing) = (texts - lacking.len(), lacking.len() - fuzzy);
            let recorded = recording::recorded(self.bundle, index, &locale);
            let (lines, recorded) = (spoken().count(), spoken().filter(|line| recorded.contains(&line.id)).count());
            let (stale, scratch) = (locale.stale_voices.len(), recording::scratched(self.bundle, index, &locale).len());
            complete &= lacking.is_empty();

            let listed = lacking.iter().map(|&(line, fuzzy)| {
                (line, if fuzzy { "fuzzy" } else { "missing" }, line.uses.iter().find_map(|used| used.place))
            });
            if options.json {
                let untranslated = listed.map(|(line, state, place)| {
                    let (file, number) = place.unzip();
                    json!({ "state": state, "source": line.source, "context": line.context, "file": file, "line": number })
                });
                print(json!({
                    "language": language.code, "name": language.name, "source": index == 0, "texts": texts,
                    "translated": translated, "fuzzy": fuzzy, "missing": missing, "lines": lines, "recorded": recorded, "stale": stale,
                    "scratch": scratch, "untranslated": untranslated.collect::<Vec<_>>(),
                }))?;
                continue;
            }
            let state = match index {
                0 => format!("the source, {texts} texts"),
                _ => format!("{translated} of {texts} translated, {fuzzy} fuzzy, {missing} missing"),
            };
            let stale = if stale > 0 { format!(", {stale} stale") } else { String::new() };
            let scratch = if scratch > 0 { format!(", {scratch} with a scratch take") } else { String::new() };
            print(format_args!(
                "{} ({}): {state}; {recorded} of {lines} lines recorded{stale}{scratch}",
                language.code, language.name
            ))?;
            for (line, state, place) in listed.filter(|_| options.missing || options.deny_missing) {
                let place = place.map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
                print(format_args!("  {state:7}  {place}{:?}", line.source))?;
            }
        }
        if options.deny_missing && !complete { Err(Exit::fault("some texts are not translated")) } else { Ok(()) }
    }
}
