//! Puts the sources of the runtime into the `wayfare` command, so that an installed one can export with no checkout.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Files and folders of the checkout. `engine` holds the format crate too.
const RUNTIME: [&str; 6] = ["Cargo.toml", "Cargo.lock", "android", "engine", "ios", "player"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("..");
    let mut table = String::new();
    if env::var_os("CARGO_FEATURE_CLI").is_some() && RUNTIME.iter().all(|name| root.join(name).exists()) {
        for name in RUNTIME {
            println!("cargo::rerun-if-changed=../{name}");
            list(&root, name, &mut table)?;
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("sources.rs"), format!("&[{table}]"))
}

fn list(root: &Path, name: &str, table: &mut String) -> io::Result<()> {
    if root.join(name).is_file() {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../\", {name:?})");
        return writeln!(table, "({name:?}, include_bytes!({path})),").map_err(io::Error::other);
    }
    let entries = fs::read_dir(root.join(name))?.collect::<io::Result<Vec<_>>>()?;
    let mut children: Vec<String> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    children.retain(|child| !child.starts_with('.') && child != "target");
    children.sort();
    children.iter().try_for_each(|child| list(root, &format!("{name}/{child}"), table))
}
