//! Puts files into the `wayfare` command, so that an installed one needs no checkout: the games that `new` starts from,
//! and the sources of the runtime for `export`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Files and folders of the checkout. `engine` holds the format crate too.
const RUNTIME: [&str; 6] = ["Cargo.toml", "Cargo.lock", "android", "engine", "ios", "player"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let in_checkout = RUNTIME.iter().all(|name| package().join("..").join(name).exists());
    let with_runtime = env::var_os("CARGO_FEATURE_CLI").is_some() && in_checkout;
    embed("..", if with_runtime { &RUNTIME } else { &[] }, "sources.rs")?;
    embed("templates", &["new", "classic", "pixel", "storybook"], "templates.rs")
}

fn package() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it").into()
}

/// Writes a table of the paths and bytes of all the files under `names`, which lie in the package's folder `root`.
fn embed(root: &str, names: &[&str], out: &str) -> io::Result<()> {
    let mut table = String::new();
    for name in names {
        println!("cargo::rerun-if-changed={root}/{name}");
        list(root, name, &mut table)?;
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join(out), format!("&[{table}]"))
}

fn list(root: &str, name: &str, table: &mut String) -> io::Result<()> {
    let file = package().join(root).join(name);
    if file.is_file() {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{root}/\", {name:?})");
        return writeln!(table, "({name:?}, include_bytes!({path})),").map_err(io::Error::other);
    }
    let entries = fs::read_dir(file)?.collect::<io::Result<Vec<_>>>()?;
    let mut children: Vec<String> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    children.retain(|child| !child.starts_with('.') && child != "target");
    children.sort();
    children.iter().try_for_each(|child| list(root, &format!("{name}/{child}"), table))
}
