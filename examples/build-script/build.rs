//! Packs `game/` into `OUT_DIR`. The game's errors and warnings become the build's.

use std::path::PathBuf;

use wayfare_pack::{Packer, Severity};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    let packed = Packer::new("game").cache(out.join("cache")).pack();
    println!("cargo::rerun-if-changed=game");
    for diagnostic in &packed.diagnostics {
        let level = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
        // A line break in a message would end the instruction to Cargo.
        println!("cargo::{level}=game/{}", diagnostic.to_string().replace(['\n', '\r'], " "));
    }
    if packed.bundle().is_some() { packed.write(out.join("game.wfb")) } else { Ok(()) }
}
