//! Where the tests find the programs and the checkout.

use std::path::{Path, PathBuf};

/// A file or folder of the checkout, such as `examples/sample`.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The `wayfare` or `wayfare-player` that was built in the same profile as the running test.
pub fn program(name: &str) -> PathBuf {
    let test = std::env::current_exe().expect("the test has a path");
    let profile = test.ancestors().nth(2).expect("tests run from the target folder");
    let path = profile.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.is_file(), "{} is not built: run `cargo build --workspace` first", path.display());
    path
}
