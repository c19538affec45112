//! A folder and an archive for Linux, Windows or macOS: whichever the runtime is for.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use editpe::{VersionInfo, VersionStringTable};

use super::package::Package;
use super::runtime::{self, Build};
use super::template::{fill, xml};
use super::{App, BUNDLE_FILE, Builder, ExportError, NOTICES, NOTICES_FILE, Result, Written, failed, tool};

const LINUX_ENTRY: &str = include_str!("linux.desktop");
const ADD_TO_MENU: &str = include_str!("add-to-menu.sh");
/// The Windows target that other systems can link, with MinGW.
const MINGW_TARGET: &str = "x86_64-pc-windows-gnu";
const GET_MINGW: &str = "run `apt install gcc-mingw-w64-x86-64-win32` or `brew install mingw-w64`; or pass a ready \
                         wayfare-player.exe with --player";

/// For the system that `player` runs on. Without one, for this system.
pub fn export(app: &App, player: Option<&Path>, builder: &Builder, out: &Path) -> Result<Vec<Written>> {
    let runtime = player.map_or_else(|| own_runtime(builder, false), runtime::read)?;
    write(app, runtime, player, out)
}

/// For Windows, from any system.
pub fn export_windows(app: &App, player: Option<&Path>, builder: &Builder, out: &Path) -> Result<Vec<Written>> {
    let runtime = player.map_or_else(|| own_runtime(builder, !cfg!(windows)), runtime::read)?;
    if !runtime.starts_with(b"MZ") {
        let name = player.unwrap_or(Path::new("wayfare-player.exe")).display();
        return Err(ExportError(format!("{name} is not a program for Windows")));
    }
    write(app, runtime, player, out)
}

fn write(app: &App, runtime: Vec<u8>, player: Option<&Path>, out: &Path) -> Result<Vec<Written>> {
    let (system, mut package) = match runtime[..] {
        [0x7f, b'E', b'L', b'F', ..] => ("linux", linux(app, runtime)),
        [b'M', b'Z', ..] => ("windows", windows(app, &runtime)?),
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => ("macos", macos(app, runtime)),
        _ => {
            let name = player.unwrap_or(Path::new("wayfare-player")).display();
            return Err(ExportError(format!("{name} is not a program for Linux, Windows or macOS")));
        }
    };
    package.add(NOTICES_FILE, NOTICES);
    let name = format!("{}-{system}", app.slug);
    let (folder, archive) = (out.join(&name), out.join(format!("{name}.zip")));
    package.write_folder(&folder)?;
    package.write_archive(&archive, &name)?;
    Ok(vec![
        Written { path: folder, purpose: "the game, ready to run" },
        Written { path: archive, purpose: "the same, to hand to players" },
    ])
}

/// The `wayfare-player` beside this program, or else one that is built.
fn own_runtime(builder: &Builder, with_mingw: bool) -> Result<Vec<u8>> {
    let file = format!("wayfare-player{}", if with_mingw { ".exe" } else { EXE_SUFFIX });
    let beside = std::env::current_exe().map(|wayfare| wayfare.with_file_name(&file));
    if let Some(beside) = beside.ok().filter(|beside| beside.is_file()) {
        return runtime::read(&beside);
    }
    if with_mingw {
        tool::find("x86_64-w64-mingw32-gcc", [], GET_MINGW)?;
    }
    let toolchain = builder.toolchain()?;
    let target = if with_mingw { MINGW_TARGET } else { &toolchain.host };
    let selection = &["--package", "wayfare-player", "--bin", "wayfare-player"];
    toolchain.build(Build { target, selection, rustc_arguments: Vec::new(), file: &file })
}

fn linux(app: &App, runtime: Vec<u8>) -> Package {
    let mut package = Package::default();
    package.add_program(&app.slug, runtime);
    package.add_bundle(BUNDLE_FILE, &app.bundle);
    package.add("icon.png", app.icon.png(512));
    let values = [("title", &*app.title.replace('\\', "\\\\")), ("program", &app.slug), ("id", &app.id)];
    package.add(format!("{}.desktop", app.id), fill(LINUX_ENTRY, &values));
    package.add_program("add-to-menu.sh", fill(ADD_TO_MENU, &values).into_bytes());
    package
}

fn windows(app: &App, runtime: &[u8]) -> Result<Package> {
    let (mut package, icon) = (Package::default(), app.icon.ico());
    let program = with_resources(app, runtime, &icon).map_err(failed("put the icon into the Windows runtime"))?;
    package.add_program(format!("{}.exe", app.slug), program);
    package.add_bundle(BUNDLE_FILE, &app.bundle);
    package.add("icon.ico", icon);
    Ok(package)
}

/// Explorer and the task bar take a program's icon and name from inside it.
fn with_resources(app: &App, runtime: &[u8], icon: &[u8]) -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = editpe::Image::parse(runtime)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(icon)?;
    let names = [("ProductName", &app.title), ("FileDescription", &app.title), ("ProductVersion", &app.version)];
    let strings = names.into_iter().map(|(key, value)| (key.to_owned(), value.clone())).collect();
    // US English in UTF-16, the table that Windows falls back on.
    let mut details = VersionInfo::default();
    details.strings.push(VersionStringTable { key: "040904B0".into(), strings });
    details.vars.push(editpe::types::VersionU16 { major: 0x0409, minor: 0x04b0 });
    let [major, minor, patch] = app.numbers.map(u32::from);
    details.info.file_version = editpe::types::VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    details.info.product_version = details.info.file_version;
    resources.set_version_info(&details)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

fn macos(app: &App, runtime: Vec<u8>) -> Package {
    // Finder shows the folder's name, so that is the title, less what some file system would refuse.
    let name: String = app.title.chars().filter(|c| !r#"/\:*?"<>|"#.contains(*c)).take(60).collect();
    let name = Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or(&app.slug);
    let within = |path: &str| format!("{name}.app/Contents/{path}");
    let values = [
        ("title", &*xml(&app.title)),
        ("program", &app.slug),
        ("id", &app.apple_id()),
        ("version", &app.apple_version()),
        ("build", &app.build.to_string()),
    ];
    let mut package = Package::default();
    package.add(within("Info.plist"), fill(include_str!("macos.plist"), &values));
    package.add_program(within(&format!("MacOS/{}", app.slug)), runtime);
    package.add_bundle(within(&format!("Resources/{BUNDLE_FILE}")), &app.bundle);
    package.add(within("Resources/icon.icns"), app.icon.icns());
    package.add(within(&format!("Resources/{NOTICES_FILE}")), NOTICES);
    package
}
