//! A game's folder, with a cache of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::{Map, Value, json};
use tempfile::TempDir;
use wayfare_engine::Bundle;
use wayfare_format::{ArtId, Clip, Look};
use wayfare_pack::{Diagnostic, Packer, Severity};

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A game of one room, `hall`, which has these fields.
    pub fn new(hall: Value) -> Self {
        let project = Self::empty();
        project.game(json!({})).room("hall", hall);
        project
    }

    /// A hall with a prop for each art id: `p0`, `p1` and so on.
    pub fn showing(art: &[impl AsRef<str>]) -> Self {
        Self::new(json!({ "props": props(art) }))
    }

    /// The game's folder, or a path in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.beside("le jeu d'été").join(name)
    }

    /// A path outside the game.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn game(&self, mut fields: Value) -> &Self {
        (fields["id"], fields["title"], fields["start"]) = (json!("test"), json!("Test"), json!({ "room": "hall" }));
        self.put("game.json5", format!("{fields:#}"))
    }

    pub fn room(&self, id: &str, mut fields: Value) -> &Self {
        fields["name"] = id.into();
        self.put(&format!("rooms/{id}.json5"), format!("{fields:#}"))
    }

    pub fn packer(&self) -> Packer {
        Packer::new(self.path("")).cache(self.beside("cache"))
    }

    #[track_caller]
    pub fn pack(&self) -> Bundle {
        bundle(&mut self.packer())
    }

    pub fn command(&self, name: &str, arguments: &[&str]) -> Output {
        wayfare(self).arg(name).arg(self.path("")).args(arguments).output().unwrap()
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn run(&self, name: &str, arguments: &[&str]) -> String {
        let output = self.command(name, arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.packer().pack().diagnostics.into_iter().filter(|found| found.severity == Severity::Error).collect()
    }

    /// The only error, as it is printed.
    #[track_caller]
    pub fn error(&self) -> String {
        let errors = self.errors();
        let [error] = &errors[..] else { panic!("expected one error: {errors:#?}") };
        format!("{}:{}: {} {}", error.file, error.line, error.message, error.hint.as_deref().unwrap_or_default())
    }

    pub fn warnings(&self, code: &str) -> Vec<Diagnostic> {
        let packed = self.packer().pack();
        assert!(packed.bundle().is_some(), "{:#?}", packed.diagnostics);
        packed.diagnostics.into_iter().filter(|found| found.code.name() == code).collect()
    }
}

pub fn wayfare(project: &Project) -> Command {
    let mut command = Command::new(wayfare_tests::program("wayfare"));
    command.env("WAYFARE_CACHE", project.beside("cache"));
    command
}

pub fn props(art: &[impl AsRef<str>]) -> Value {
    art.iter()
        .enumerate()
        .map(|(at, id)| (format!("p{at}"), json!({ "img": id.as_ref() })))
        .collect::<Map<_, _>>()
        .into()
}

#[track_caller]
pub fn bundle(packer: &mut Packer) -> Bundle {
    let packed = packer.pack();
    packed.bundle().unwrap_or_else(|| panic!("{:#?}", packed.diagnostics)).clone()
}

pub fn bytes(bundle: &Bundle) -> Vec<u8> {
    let mut bytes = vec![0; bundle.source().size() as usize];
    bundle.source().read_at(0, &mut bytes).unwrap();
    bytes
}

/// What the prop `p<index>` of the first room that has one shows.
pub fn clip(bundle: &Bundle, index: usize) -> &Clip {
    let story = bundle.story();
    let prop = story.things.iter().find(|thing| story[thing.id] == format!("p{index}")).unwrap();
    let Look::Prop(look) = &prop.look else { panic!("it is no prop") };
    look.states[0].1.as_ref().unwrap()
}

pub fn art(bundle: &Bundle, index: usize) -> ArtId {
    clip(bundle, index).frames[0].0
}

pub fn shown(bundle: &Bundle, index: usize) -> RgbaImage {
    wayfare_compiler::assets::picture(bundle, art(bundle, index)).unwrap()
}

/// The colour of a clear pixel does not count.
#[track_caller]
pub fn assert_same(found: &RgbaImage, wanted: &RgbaImage, what: &str) {
    assert_eq!(found.dimensions(), wanted.dimensions(), "{what}");
    if found.as_raw() != wanted.as_raw() {
        let differs =
            found.enumerate_pixels().zip(wanted.pixels()).find(|((.., a), b)| a != b && (a[3] > 0 || b[3] > 0));
        assert_eq!(differs, None, "{what}");
    }
}
