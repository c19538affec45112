//! An Xcode project around the runtime's static library.

use std::path::Path;

use super::package::remove_stale;
use super::runtime::{self, Build};
use super::template::xml;
use super::{App, BUNDLE_FILE, Builder, ExportError, NOTICES, NOTICES_FILE, Result, Written, sources};

const LIBRARY: &str = "libwayfare_ios.a";

/// `player` is a ready library for devices. With `simulator`, one is also built for the simulator of an Arm Mac.
pub fn export(
    app: &App,
    player: Option<&Path>,
    simulator: bool,
    builder: &Builder,
    out: &Path,
) -> Result<Vec<Written>> {
    let build = |target: &str| {
        let selection = &["--package", "wayfare-ios", "--lib", "--crate-type", "staticlib"];
        builder.toolchain()?.build(Build { target, selection, rustc_arguments: Vec::new(), file: LIBRARY })
    };
    let device = player.map_or_else(|| build("aarch64-apple-ios"), ready_library)?;
    let simulator = simulator.then(|| build("aarch64-apple-ios-sim")).transpose()?;

    let languages = app.bundle.media().languages.iter().map(|language| xml(&language.code.replace('_', "-")));
    let languages: Vec<String> = languages.map(|code| format!("<string>{code}</string>")).collect();
    let [red, green, blue] = app.icon.backing.map(|channel| format!("0x{channel:02X}"));
    let values = [
        ("title", &*xml(&app.title)),
        ("id", &app.apple_id()),
        ("version", &app.apple_version()),
        ("build", &app.build.to_string()),
        ("language", languages.first().map_or("<string>en</string>", String::as_str)),
        ("languages", &languages.concat()),
        ("red", &red),
        ("green", &green),
        ("blue", &blue),
    ];
    let mut package = sources::project("ios/project/", &values)?;
    package.add("Game/Assets.xcassets/AppIcon.appiconset/icon.png", app.icon.opaque_png());
    package.add_bundle(format!("Game/{BUNDLE_FILE}"), &app.bundle);
    package.add(format!("Game/{NOTICES_FILE}"), NOTICES);
    package.add(format!("lib/iphoneos/{LIBRARY}"), device);
    let (folder, for_simulator) = (out.join(format!("{}-ios", app.slug)), format!("lib/iphonesimulator/{LIBRARY}"));
    match simulator {
        Some(library) => package.add(for_simulator, library),
        None => remove_stale(&folder.join(for_simulator))?,
    }
    package.write_folder(&folder)?;
    Ok(vec![Written { path: folder.join("Game.xcodeproj"), purpose: "open it in Xcode to sign, run and archive" }])
}

fn ready_library(path: &Path) -> Result<Vec<u8>> {
    let library = Some(runtime::read(path)?).filter(|library| library.starts_with(b"!<arch>\n"));
    library.ok_or_else(|| ExportError(format!("{} is not a static library such as {LIBRARY}", path.display())))
}
