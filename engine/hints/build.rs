//! Tells `pack/build.rs` where this crate's sources are. Cargo passes that on only for a crate that has a `links` key.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=folder={}", env!("CARGO_MANIFEST_DIR"));
}
