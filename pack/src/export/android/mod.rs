//! A signed APK, and a Gradle project that builds the AAB for Google Play. Both come from `android/project`.

mod apk;
mod library;
mod sdk;
mod signing;

use std::path::{Path, PathBuf};

pub use library::Abi;
use sdk::Sdk;
pub use signing::Keystore;

use super::package::{Package, remove_stale};
use super::{App, BUNDLE_FILE, Builder, NOTICES, NOTICES_FILE, Result, Written, sources, template};

/// The first API level with AAudio, which cpal needs.
const MIN_API: u32 = 26;
/// The target API level that Google Play requires.
const PLAY_API: u32 = 36;
/// Google Play takes a base of 200 MB. A larger bundle than this goes into an asset pack.
const LARGEST_BUNDLE_IN_BASE: u64 = 150_000_000;
const LIBRARY: &str = "libwayfare_android.so";
const MAIN: &str = "app/src/main";
/// From API 36 on, the Back key reaches only an app that has this.
const KEEP_BACK_KEY: &str = r#" android:enableOnBackInvokedCallback="false""#;

/// Changes of configuration that only newer tools can name, each with the API level that brought its name. `assetsPaths`
/// is a new wallpaper or theme.
const NEWER_CHANGES: [(&str, u32); 3] = [("fontWeightAdjustment", 31), ("grammaticalGender", 34), ("assetsPaths", 36)];

pub struct Options {
    /// Ready libraries. With none, one is built for each of `abis`.
    pub players: Vec<PathBuf>,
    pub abis: Vec<Abi>,
    /// With none, the machine's debug key signs.
    pub keystore: Option<Keystore>,
}

pub fn export(app: &App, options: &Options, builder: &Builder, out: &Path) -> Result<Vec<Written>> {
    // All tools are looked for before the long build.
    let sdk = Sdk::find()?;
    let signer = signing::Signer::prepare(&sdk, options.keystore.as_ref())?;
    let libraries = if options.players.is_empty() {
        library::build_all(&options.abis, sdk.ndk.as_deref(), builder)?
    } else {
        library::read_all(&options.players)?
    };
    let (file, folder) = (out.join(format!("{}.apk", app.slug)), out.join(format!("{}-gradle", app.slug)));
    apk::write(app, &libraries, &sdk, &signer, &file)?;

    let mut gradle = project(app, PLAY_API, "", KEEP_BACK_KEY)?;
    let mut homes = [MAIN, "content/src/main"].map(|module| format!("{module}/assets/{BUNDLE_FILE}"));
    if app.bundle.source().size() > LARGEST_BUNDLE_IN_BASE {
        homes.reverse();
    }
    gradle.add_bundle(&homes[0], &app.bundle);
    remove_stale(&folder.join(&homes[1]))?;
    gradle.add(format!("{MAIN}/assets/{NOTICES_FILE}"), NOTICES);
    for abi in Abi::ALL {
        let path = format!("{MAIN}/jniLibs/{}/{LIBRARY}", abi.name());
        match libraries.get(&abi) {
            Some(library) => gradle.add(path, library.clone()),
            None => remove_stale(&folder.join(path))?,
        }
    }
    gradle.write_folder(&folder)?;
    let purpose = if options.keystore.is_some() { "signed with your key" } else { "signed with a debug key" };
    Ok(vec![
        Written { path: file, purpose },
        Written { path: folder, purpose: "`gradle bundleRelease` here makes the AAB for Google Play" },
    ])
}

/// The Gradle scripts, the manifest and the resources. `api` is that of the platform which they are compiled
/// against. It and the given attributes differ between the APK and the Gradle build.
fn project(app: &App, api: u32, manifest_attributes: &str, application_attributes: &str) -> Result<Package> {
    let [red, green, blue] = app.icon.backing;
    let known = NEWER_CHANGES.iter().filter(|(_, since)| api >= *since);
    let newer_changes: String = known.flat_map(|(name, _)| ["|", name]).collect();
    let values = [
        ("title", &*template::android(&app.title)),
        ("version", &template::android(&app.version)),
        ("build", &app.build.to_string()),
        ("id", &app.android_id()),
        ("slug", &app.slug),
        ("backing", &format!("#{red:02x}{green:02x}{blue:02x}")),
        ("min_api", &MIN_API.to_string()),
        ("play_api", &PLAY_API.to_string()),
        ("newer_changes", &newer_changes),
        ("manifest_attributes", manifest_attributes),
        ("application_attributes", application_attributes),
    ];
    let mut package = sources::project("android/project/", &values)?;
    package.add(format!("{MAIN}/res/mipmap-xxxhdpi/picture.png"), app.icon.android_png());
    Ok(package)
}
