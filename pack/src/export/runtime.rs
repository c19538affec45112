//! Builds a runtime with cargo. It holds nothing of the game, so it is built once and kept in the user's cache.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{ExportError, Result, failed, sources, tool};

const GET_RUST: &str = "the runtime is built with Rust, from https://rustup.rs; or pass a ready one with --player";

/// How runtimes are built.
pub struct Builder<'a> {
    /// Unoptimised: quicker to build, but large and slow.
    pub debug: bool,
    /// Told when a long step begins.
    pub announce: &'a dyn Fn(&str),
}

/// One crate, for one target.
pub(super) struct Build<'a> {
    pub target: &'a str,
    /// What `cargo rustc` is to build.
    pub selection: &'a [&'a str],
    /// For the last crate only, so that changing them rebuilds no dependency.
    pub rustc_arguments: Vec<OsString>,
    pub file: &'a str,
}

/// The Rust toolchain and the build cache. The cache is locked against other exports until this is dropped.
pub(super) struct Toolchain<'a> {
    builder: &'a Builder<'a>,
    cargo: PathBuf,
    sysroot: PathBuf,
    pub host: String,
    pub cache: PathBuf,
    _lock: File,
}

impl Builder<'_> {
    pub(super) fn toolchain(&self) -> Result<Toolchain<'_>> {
        let (cargo, rustc) = (tool::find("cargo", [], GET_RUST)?, tool::find("rustc", [], GET_RUST)?);
        let cache = tool::path_in("WAYFARE_CACHE").or_else(|| Some(dirs::cache_dir()?.join("wayfare")));
        let cache = cache.ok_or_else(|| ExportError("there is no cache folder: set WAYFARE_CACHE to one".into()))?;
        let cache = std::path::absolute(cache.join("runtime")).map_err(failed("find the cache"))?;
        let lock = fs::create_dir_all(&cache).and_then(|()| File::create(cache.join("lock")));
        let lock = lock.map_err(failed(format_args!("write to {}", cache.display())))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            (self.announce)("Waiting for another export to finish its build");
            lock.lock().map_err(failed("lock the cache"))?;
        }
        // Run it in the cache, because rustup picks a toolchain by the working folder.
        let ask = |what: &str| tool::output(Command::new(&rustc).args(["--print", what]).current_dir(&cache));
        Ok(Toolchain {
            builder: self,
            cargo,
            sysroot: ask("sysroot")?.into(),
            host: ask("host-tuple")?,
            cache,
            _lock: lock,
        })
    }
}

impl Toolchain<'_> {
    /// The linker that comes with Rust.
    pub fn lld(&self) -> Result<PathBuf> {
        let folder = self.sysroot.join("lib/rustlib").join(&self.host).join("bin");
        tool::find("rust-lld", [folder], "install Rust from https://rustup.rs, or the Android NDK")
    }

    /// The bytes of the built file.
    pub fn build(&self, build: Build) -> Result<Vec<u8>> {
        let Build { target, selection, rustc_arguments, file } = build;
        let (source, built) = (self.cache.join("source"), self.cache.join("target"));
        let for_a_phone = target.contains("android") || target.contains("ios");
        let (profile, folder) = match (self.builder.debug, for_a_phone) {
            (true, _) => ("dev", "debug"),
            (false, true) => ("release", "release"),
            (false, false) if target.starts_with("wasm") => ("web", "web"),
            (false, false) => ("ship", "ship"),
        };
        let mut cargo = Command::new(&self.cargo);
        cargo.current_dir(&source).arg("rustc").args(selection).args(["--target", target, "--profile", profile]);
        // Unwinding would cross into the phone's own code, and on Android needs a library of the NDK's.
        if for_a_phone {
            cargo.env(format!("CARGO_PROFILE_{}_PANIC", profile.to_uppercase()), "abort");
        }
        if target.ends_with("windows-msvc") {
            // Link the C runtime statically, so that players do not need Visual C++'s redistributable.
            cargo.args(["--config", &format!("target.{target}.rustflags=['-Ctarget-feature=+crt-static']")]);
        }
        let libraries = self.sysroot.join("lib/rustlib");
        if !libraries.join(target).join("lib").is_dir() {
            if !libraries.join("src/rust/library").is_dir() {
                return Err(ExportError(format!(
                    "Rust cannot build for {target} yet: run `rustup target add {target}`"
                )));
            }
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort");
        }
        sources::unpack(&source)?;
        (self.builder.announce)(&format!("Building the runtime for {target}; the first time takes several minutes"));
        tool::attended(cargo.arg("--target-dir").arg(&built).arg("--").args(rustc_arguments))?;
        read(&built.join(target).join(folder).join(file))
    }
}

pub(super) fn read(runtime: &Path) -> Result<Vec<u8>> {
    fs::read(runtime).map_err(failed(format_args!("read the runtime {}", runtime.display())))
}
