//! Finds or builds the WebAssembly module, and the script through which a page calls it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::digest;
use crate::export::package::Package;
use crate::export::runtime::{Build, read};
use crate::export::{Builder, ExportError, Result, failed, tool};

pub(super) const MODULE: &str = "wayfare_bg.wasm";
pub(super) const GLUE: &str = "wayfare.js";
const TARGET: &str = "wasm32-unknown-unknown";

pub struct Runtime {
    pub(super) module: Vec<u8>,
    pub(super) glue: Vec<u8>,
}

impl Runtime {
    /// `ready` is a folder with the two files. Without it, that is a `wayfare-web` beside this program, or else they
    /// are built.
    pub fn find(ready: Option<&Path>, builder: &Builder) -> Result<Self> {
        let beside = std::env::current_exe().map(|wayfare| wayfare.with_file_name("wayfare-web"));
        match ready.or(beside.as_deref().ok().filter(|folder| folder.is_dir())) {
            Some(folder) => Self::read(folder),
            None => Self::build(builder),
        }
    }

    fn read(folder: &Path) -> Result<Self> {
        let unfit = || {
            ExportError(format!(
                "{} is not a runtime for the web, which is a folder with {MODULE} and {GLUE}, such as the \
                 runtime-… folder of an earlier export",
                folder.display()
            ))
        };
        if !folder.join(MODULE).is_file() {
            return Err(unfit());
        }
        let runtime = Self { module: read(&folder.join(MODULE))?, glue: read(&folder.join(GLUE))? };
        if runtime.module.starts_with(b"\0asm") { Ok(runtime) } else { Err(unfit()) }
    }

    fn build(builder: &Builder) -> Result<Self> {
        // The binder runs once, so optimising it would take longer than it saves.
        let binder = {
            let quick = Builder { debug: true, announce: builder.announce };
            let (toolchain, name) = (quick.toolchain()?, "wayfare-web-binder");
            let selection = &["--package", "wayfare-web", "--bin", name, "--features", "binder"];
            let file = &format!("{name}{EXE_SUFFIX}");
            toolchain.build(Build { target: &toolchain.host, selection, rustc_arguments: Vec::new(), file })?
        };
        let toolchain = builder.toolchain()?;
        let unbound = toolchain.build(Build {
            target: TARGET,
            selection: &["--package", "wayfare-web", "--lib", "--crate-type", "cdylib"],
            rustc_arguments: ["-Cstrip=symbols", "-Clink-arg=-zstack-size=4194304"].map(Into::into).into(),
            file: "wayfare_web.wasm",
        })?;

        let folder = toolchain.cache.join(if builder.debug { "web-debug" } else { "web" });
        let (stamp, source) = (folder.join("made-from"), format!("{:016x}", digest(&unbound)));
        if !fs::read_to_string(&stamp).is_ok_and(|present| present == source) {
            let (program, module) = (format!("binder{EXE_SUFFIX}"), "unbound.wasm");
            let mut package = Package::default();
            package.add("made-from", "");
            package.add_program(&program, binder);
            package.add(module, unbound);
            package.write_folder(&folder)?;
            tool::output(Command::new(folder.join(program)).arg(folder.join(module)).arg(&folder))?;
            fs::write(&stamp, source).map_err(failed(format_args!("write {}", stamp.display())))?;
        }
        Self::read(&folder)
    }
}
