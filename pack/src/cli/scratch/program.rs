//! Runs the author's speech program for one line. No shell is involved.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use wayfare_compiler::assets::check_speech;

const TEXT: &str = "{text}";
const VOICE: &str = "{voice}";
const OUT: &str = "{out}";
/// What eSpeak is given if the author gives it nothing. `-b 1` says that the line is UTF-8.
const ESPEAK: [&str; 7] = ["-v", VOICE, "-b", "1", "--stdin", "-w", OUT];
const MOST_BYTES: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(2);

pub(super) struct Program {
    name: String,
    arguments: Vec<String>,
    timeout: Duration,
}

pub(super) struct Speech {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

pub(super) enum Failure {
    /// Another line may fare better.
    OfLine(String),
    OfProgram(String),
}

impl Program {
    /// `command` is the program and its arguments.
    pub fn new(command: &[String], timeout: Duration) -> Result<Self, String> {
        let (name, arguments) = command.split_first().ok_or("name a speech program after --")?;
        if let Some(argument) = arguments.iter().find(|argument| argument.contains(TEXT) && *argument != TEXT) {
            return Err(format!(
                "{TEXT} must be an argument of its own, and not a part of {argument:?}; the line is on standard input too"
            ));
        }
        let is_espeak = Path::new(name).file_stem().is_some_and(|stem| stem == "espeak-ng" || stem == "espeak");
        let arguments =
            if is_espeak && arguments.is_empty() { ESPEAK.map(String::from).into() } else { arguments.into() };
        Ok(Self { name: name.clone(), arguments, timeout })
    }

    pub fn takes_voice(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(VOICE))
    }

    pub fn speak(&self, words: &str, voice: &str) -> Result<Speech, Failure> {
        let cannot_run = |error| Failure::OfProgram(format!("cannot run {}: {error}", self.name));
        let folder = tempfile::TempDir::with_prefix("wayfare").map_err(cannot_run)?;
        let [line, out, stdout, stderr] =
            ["line.txt", "take.wav", "stdout", "stderr"].map(|name| folder.path().join(name));
        let mut child = self.start(words, voice, [&line, &out, &stdout, &stderr]).map_err(cannot_run)?;
        let ended = self.wait(&mut child, [&out, &stdout, &stderr]);
        if ended.is_err() {
            // It may have ended by itself meanwhile.
            let _ = child.kill().and_then(|()| child.wait());
        }
        let status = ended.map_err(|cause| Failure::OfProgram(format!("{} was stopped: {cause}", self.name)))?;

        let fail = |what: String| Failure::OfLine(format!("{} {what}{}", self.name, last_words(&stderr)));
        if !status.success() {
            return Err(fail(format!("failed ({status})")));
        }
        let (sound, place) = match self.arguments.iter().any(|argument| argument.contains(OUT)) {
            true => (&out, format!("in {OUT}")),
            false => (&stdout, format!("on standard output, and has no {OUT} among its arguments")),
        };
        let bytes = fs::read(sound).ok().filter(|bytes| !bytes.is_empty());
        let bytes = bytes.ok_or_else(|| fail(format!("wrote no sound {place}")))?;
        let extension = check_speech(&bytes).map_err(|cause| fail(format!("wrote no usable sound: {cause}")))?;
        Ok(Speech { bytes, extension })
    }

    /// Its streams are files and not pipes, so nothing waits for a program that does not read them or close them.
    fn start(&self, words: &str, voice: &str, [line, out, stdout, stderr]: [&Path; 4]) -> io::Result<Child> {
        fs::write(line, format!("{words}\n"))?;
        let fill = |argument: &String| match argument.as_str() {
            TEXT if words.starts_with(char::is_alphanumeric) => words.to_owned(),
            // After a space, no `-`, `/` or `@` is taken for an option or a file of options.
            TEXT => format!(" {words}"),
            _ => argument.replace(OUT, &out.to_string_lossy()).replace(VOICE, voice),
        };
        Command::new(&self.name)
            .args(self.arguments.iter().map(fill))
            .stdin(File::open(line)?)
            .stdout(File::create(stdout)?)
            .stderr(File::create(stderr)?)
            .spawn()
    }

    /// How it ended, or why it must be stopped.
    fn wait(&self, child: &mut Child, outputs: [&Path; 3]) -> Result<ExitStatus, String> {
        let started = Instant::now();
        loop {
            let status = child.try_wait().map_err(|error| error.to_string())?;
            if outputs.iter().any(|path| path.metadata().is_ok_and(|file| file.len() > MOST_BYTES)) {
                return Err(format!("it wrote more than {} MiB for one line", MOST_BYTES >> 20));
            }
            if let Some(status) = status {
                return Ok(status);
            }
            if started.elapsed() > self.timeout {
                return Err(format!(
                    "it had not finished after {} s, which --timeout can raise",
                    self.timeout.as_secs()
                ));
            }
            std::thread::sleep(POLL);
        }
    }
}

/// The end of what the program wrote to standard error, indented under a message.
fn last_words(stderr: &Path) -> String {
    let bytes = fs::read(stderr).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(600)..]);
    text.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| ["\n  ", line]).collect()
}
