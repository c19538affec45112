//! The runtime's sources and the platforms' project files, as `build.rs` put them into this program.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use toml_edit::{DocumentMut, Item};

use super::package::Package;
use super::{ExportError, Result, failed, template};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Each file under `folder`, by its path from there.
pub fn under(folder: &str) -> Result<Vec<(&'static str, &'static [u8])>> {
    let files: Vec<_> = FILES.iter().filter_map(|&(path, bytes)| Some((path.strip_prefix(folder)?, bytes))).collect();
    if files.is_empty() {
        return Err(ExportError(format!("this wayfare was built without its files in {folder}: install it again")));
    }
    Ok(files)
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
    let mut files = BTreeMap::new();
    for (name, bytes) in under("")? {
        let bytes = if name.ends_with("Cargo.toml") { runtime_only(name, bytes)?.into_bytes() } else { bytes.to_vec() };
        files.insert(folder.join(name), bytes);
    }
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for entry in walkdir::WalkDir::new(folder) {
            let entry = entry?;
            if entry.file_type().is_file() && !files.contains_key(entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        for (path, bytes) in &files {
            if !fs::read(path).is_ok_and(|present| present == *bytes) {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, bytes)?;
            }
        }
        Ok(())
    };
    write().map_err(failed(format_args!("write to {}", folder.display())))
}

/// Whether the crate in this folder of the checkout is among the sources.
fn is_embedded(folder: &str) -> bool {
    FILES.iter().any(|(path, _)| path.strip_suffix("/Cargo.toml") == Some(folder))
}

/// A manifest without what only development needs, and without the crates that are not embedded.
fn runtime_only(name: &str, manifest: &[u8]) -> Result<String> {
    let mut manifest: DocumentMut = String::from_utf8_lossy(manifest)
        .parse()
        .map_err(|error| ExportError(format!("cannot read {name}: {error}")))?;
    manifest.remove("dev-dependencies");
    if let Some(profiles) = manifest.get_mut("profile").and_then(Item::as_table_mut)
        && let Some(dev) = profiles.get_mut("dev").and_then(Item::as_table_mut)
    {
        // It names crates that only the compiler uses.
        dev.remove("package");
    }
    if let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_mut) {
        workspace.remove("default-members");
        if let Some(members) = workspace.get_mut("members").and_then(Item::as_array_mut) {
            members.retain(|member| member.as_str().is_some_and(is_embedded));
        }
        if let Some(dependencies) = workspace.get_mut("dependencies").and_then(Item::as_table_mut) {
            dependencies.retain(|_, dependency| dependency.get("path").and_then(Item::as_str).is_none_or(is_embedded));
        }
    }
    Ok(manifest.to_string())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_unpacked_sources_are_a_workspace_of_the_runtime_alone() {
        let folder = tempfile::tempdir().unwrap();
        unpack(folder.path()).unwrap();
        let cargo = |arguments: &str| {
            let output = Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(&folder).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        };
        let listed = cargo("tree --offline --workspace --depth 0 --prefix none");
        let members: Vec<_> = listed.split_whitespace().filter_map(|word| word.strip_prefix("wayfare-")).collect();
        assert_eq!(members, ["android", "engine", "format", "hints", "ios", "player", "web"]);

        // Cargo drops the crates that were left behind from the lock file, and must pick no other version.
        let locked = String::from_utf8_lossy(under("Cargo.lock").unwrap()[0].1);
        let resolved = fs::read_to_string(folder.path().join("Cargo.lock")).unwrap();
        assert!(resolved.lines().filter(|line| line.starts_with("checksum")).all(|line| locked.contains(line)));
    }
}
