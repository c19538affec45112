//! The runtime's sources and the platforms' project files, as `build.rs` put them into this program.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use super::package::Package;
use super::{ExportError, Result, failed, template};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Each file under `folder`, by its path from there.
pub fn under(folder: &str) -> Result<Vec<(&'static str, &'static [u8])>> {
    if FILES.is_empty() {
        return Err(ExportError(
            "this wayfare was built without the runtime's sources: install it from a whole checkout, with \
             `cargo install --path pack`"
                .into(),
        ));
    }
    Ok(FILES.iter().filter_map(|&(path, bytes)| Some((path.strip_prefix(folder)?, bytes))).collect())
}

/// The text files under `folder`, filled in.
pub fn project(folder: &str, values: &[(&str, &str)]) -> Result<Package> {
    let mut package = Package::default();
    for (path, bytes) in under(folder)? {
        package.add(path, template::fill(&String::from_utf8_lossy(bytes), values));
    }
    Ok(package)
}

/// Makes `folder` a workspace of the runtime's crates. Files that are already right are not touched, so cargo builds
/// only what has changed.
pub fn unpack(folder: &Path) -> Result<()> {
    let files: BTreeMap<_, _> = under("")?.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for entry in walkdir::WalkDir::new(folder) {
            let entry = entry?;
            if entry.file_type().is_file() && !files.contains_key(entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        for (path, bytes) in &files {
            let manifest = path.ends_with("Cargo.toml").then(|| runtime_only(&String::from_utf8_lossy(bytes)));
            let bytes = manifest.as_ref().map_or(*bytes, String::as_bytes);
            if !fs::read(path).is_ok_and(|present| present == bytes) {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, bytes)?;
            }
        }
        Ok(())
    };
    write().map_err(failed(format_args!("write to {}", folder.display())))
}

/// A manifest without its mentions of the crates that were left behind.
fn runtime_only(manifest: &str) -> String {
    let mut for_development = false;
    let mut kept = String::new();
    for line in manifest.lines() {
        if line.starts_with('[') {
            for_development = line.contains("dev-dependencies") || line.starts_with("[profile.dev.package");
        }
        if line.starts_with("members = ") {
            kept += "members = [\"android\", \"engine\", \"ios\", \"player\"]\n";
        } else if !for_development && !line.starts_with("default-members = ") {
            kept.extend([line, "\n"]);
        }
    }
    kept
}
