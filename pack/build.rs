//! Puts files into the `wayfare` command, so that an installed one needs no checkout: the games that `new` starts from,
//! and the sources of the runtimes for `export`.
//!
//! Built from packages, it finds each runtime crate where that crate's own build script says. The workspace's manifest
//! and lock file then come from `workspace/`, whose links `cargo package` has replaced with copies.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The runtimes' crates, by their folders in the checkout.
const RUNTIME: &[&str] = &["android", "engine", "engine/format", "engine/hints", "ios", "player", "web"];
const TEMPLATES: &[&str] = &["new", "classic", "pixel", "storybook"];
/// Where `cargo package` keeps a manifest as it was written.
const WRITTEN_MANIFEST: &str = "Cargo.toml.orig";

/// Each file's name in the table, and its path: absolute, or from this package.
type Files = Vec<(String, PathBuf)>;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut templates = Files::new();
    for name in TEMPLATES {
        add(name, &Path::new("templates").join(name), &mut templates)?;
    }
    write_table(&templates, "templates.rs")?;
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        write_table(&runtime_sources()?, "sources.rs")?;
    }
    Ok(())
}

fn runtime_sources() -> io::Result<Files> {
    let is_packaged = Path::new(WRITTEN_MANIFEST).exists();
    let mut files = Files::new();
    for (name, copy) in [("Cargo.toml", "workspace/manifest.toml"), ("Cargo.lock", "workspace/lock.toml")] {
        add(name, &if is_packaged { copy.into() } else { Path::new("..").join(name) }, &mut files)?;
    }
    for name in RUNTIME {
        // A checkout's paths stay relative, so that it can be moved together with its build.
        let folder = if is_packaged { packaged_folder(name) } else { Path::new("..").join(name) };
        let manifest = if folder.join(WRITTEN_MANIFEST).exists() { WRITTEN_MANIFEST } else { "Cargo.toml" };
        add(&format!("{name}/Cargo.toml"), &folder.join(manifest), &mut files)?;
        for child in children(&folder)? {
            let is_another_crate = folder.join(&child).join("Cargo.toml").exists();
            if !child.starts_with("Cargo.") && !is_another_crate {
                add(&format!("{name}/{child}"), &folder.join(&child), &mut files)?;
            }
        }
    }
    Ok(files)
}

fn packaged_folder(name: &str) -> PathBuf {
    let variable = format!("DEP_WAYFARE_{}_FOLDER", name.rsplit('/').next().unwrap_or(name).to_uppercase());
    env::var_os(&variable).unwrap_or_else(|| panic!("{name}/build.rs has not set {variable}")).into()
}

/// Adds a file, or all the files in a folder.
fn add(name: &str, path: &Path, files: &mut Files) -> io::Result<()> {
    println!("cargo::rerun-if-changed={}", path.display());
    if path.is_file() {
        files.push((name.into(), path.into()));
        return Ok(());
    }
    children(path)?.iter().try_for_each(|child| add(&format!("{name}/{child}"), &path.join(child), files))
}

/// In order, without hidden files and what tools have built or fetched.
fn children(folder: &Path) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    let mut names: Vec<String> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.') && name != "target" && name != "node_modules");
    names.sort();
    Ok(names)
}

/// Writes the Rust source of a slice of names and bytes.
fn write_table(files: &Files, out: &str) -> io::Result<()> {
    let row = |(name, path): &(String, PathBuf)| {
        let from = if path.is_absolute() { "" } else { r#"env!("CARGO_MANIFEST_DIR"), "/", "# };
        format!("({name:?}, include_bytes!(concat!({from}{:?}))),\n", path.to_string_lossy())
    };
    let table: String = files.iter().map(row).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join(out), format!("&[{table}]"))
}
