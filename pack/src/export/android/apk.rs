//! The APK: aapt2 compiles the manifest and resources, we lay out the archive, and apksigner signs it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use zip::{ZipArchive, ZipWriter};

use super::library::Libraries;
use super::sdk::Sdk;
use super::signing::Signer;
use super::{KEEP_BACK_KEY, LIBRARY, MAIN, MIN_API, PLAY_API, project};
use crate::export::package::Package;
use crate::export::{App, BUNDLE_FILE, ExportError, NOTICES, NOTICES_FILE, Result, failed, tool};

/// The largest memory page that Android uses. A library is mapped straight from the APK.
const PAGE: u16 = 16 << 10;
/// The first API level whose resources have the attribute of [`KEEP_BACK_KEY`].
const PREDICTIVE_BACK_API: u32 = 33;
/// An APK cannot use zip's 64-bit sizes.
const LARGEST_BUNDLE: u64 = 2_000_000_000;

pub fn write(app: &App, libraries: &Libraries, sdk: &Sdk, signer: &Signer, path: &Path) -> Result<()> {
    if app.bundle.source().size() > LARGEST_BUNDLE {
        return Err(ExportError("the bundle is over 2 GB, more than an APK holds: see `wayfare inspect`".into()));
    }
    let writing = || failed::<io::Error>(format!("write {}", path.display()));
    let out = path.parent().unwrap_or(Path::new("."));
    let work = fs::create_dir_all(out).and_then(|()| tempfile::Builder::new().prefix(".wayfare").tempdir_in(out));
    let work = work.map_err(writing())?;

    let mut package = compile_resources(app, sdk, work.path())?;
    package.add(format!("assets/{NOTICES_FILE}"), NOTICES);
    package.add_bundle(format!("assets/{BUNDLE_FILE}"), &app.bundle);
    for (abi, library) in libraries {
        package.add(format!("lib/{}/{LIBRARY}", abi.name()), library.clone());
    }
    let apk = std::path::absolute(work.path().join("game.apk")).map_err(writing())?;
    let lay_out = || -> io::Result<()> {
        let mut zip = ZipWriter::new(File::create(&apk)?);
        package.zip(&mut zip, "", |name| match name.rsplit('.').next() {
            Some("so") => Some(PAGE),
            Some("arsc" | "png" | "wfb") => Some(4),
            _ => None,
        })?;
        zip.finish()?.sync_all()
    };
    lay_out().map_err(writing())?;
    signer.sign(&apk)?;
    fs::rename(apk, path).map_err(writing())
}

fn compile_resources(app: &App, sdk: &Sdk, work: &Path) -> Result<Package> {
    let (platform, api) = &sdk.platform;
    // Where the manifest cannot ask for the Back key, target the last API that sends it unasked.
    let (target_api, back) = if *api >= PREDICTIVE_BACK_API { (PLAY_API, KEEP_BACK_KEY) } else { (PLAY_API - 1, "") };
    let on_manifest = format!(r#" package="{}""#, app.android_id());
    project(app, *api, &on_manifest, &format!(r#" android:extractNativeLibs="false"{back}"#))?.write_folder(work)?;

    let main = work.join(MAIN);
    tool::output(Command::new(&sdk.aapt2).current_dir(&main).args(["compile", "--dir", "res", "-o", "compiled.zip"]))?;
    let mut link = Command::new(&sdk.aapt2);
    link.current_dir(&main).args(["link", "--manifest", "AndroidManifest.xml", "-o", "linked.zip", "-I"]).arg(platform);
    link.args(["--min-sdk-version", &MIN_API.to_string(), "--target-sdk-version", &target_api.to_string()]);
    tool::output(link.arg("compiled.zip"))?;
    unzip(&main.join("linked.zip")).map_err(failed("read what aapt2 wrote"))
}

fn unzip(path: &Path) -> io::Result<Package> {
    let (mut archive, mut package) = (ZipArchive::new(File::open(path)?)?, Package::default());
    for index in 0..archive.len() {
        let (mut file, mut bytes) = (archive.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        package.add(file.name()?, bytes);
    }
    Ok(package)
}
