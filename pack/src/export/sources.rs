//! The runtime's sources and the platforms' project files, as `build.rs` put them into this program.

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

/// Makes `folder` a workspace of the runtime's crates. One that is already so is not touched, which spares a rebuild.
pub fn unpack(folder: &Path) -> Result<()> {
    let files = under("")?;
    let mut hash = blake3::Hasher::new();
    for (path, bytes) in &files {
        hash.update(path.as_bytes()).update(bytes);
    }
    let (stamp, hash) = (folder.join("unpacked"), hash.finalize().to_hex());
    if fs::read(&stamp).is_ok_and(|stamped| stamped == hash.as_bytes()) {
        return Ok(());
    }
    let write = || -> io::Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        for (name, bytes) in files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            if name.ends_with("Cargo.toml") {
                fs::write(path, runtime_only(&String::from_utf8_lossy(bytes)))?;
            } else {
                fs::write(path, bytes)?;
            }
        }
        fs::write(&stamp, hash.as_bytes())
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
