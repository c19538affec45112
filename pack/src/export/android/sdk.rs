//! Finds Android's tools: Google's SDK and NDK where they are installed, else Debian's packages.

use std::fs;
use std::path::{Path, PathBuf};

use crate::export::{ExportError, Result, tool};

const DEBIAN_RESOURCES: &str = "/usr/share/android-framework-res/framework-res.apk";
const DEBIAN_API: u32 = 29;
/// The first API level whose resources have every attribute of our manifest.
const OLDEST_USABLE_API: u32 = 28;

pub struct Sdk {
    pub aapt2: PathBuf,
    pub apksigner: PathBuf,
    /// The system's own resources, which a manifest is checked against, and their API level.
    pub platform: (PathBuf, u32),
    /// The NDK's compiler, which links.
    pub ndk: Option<PathBuf>,
}

impl Sdk {
    /// The error names all that is missing.
    pub fn find() -> Result<Self> {
        let root = root();
        let within = |folder: &str| root.iter().flat_map(|root| newest_first(&root.join(folder))).collect::<Vec<_>>();
        let how = |component: &str, package: &str| {
            format!("install the Android SDK's {component} and set ANDROID_HOME, or run `apt install {package}`")
        };
        let build_tools = || within("build-tools").into_iter().map(|(_, folder)| folder);
        let aapt2 = tool::find("aapt2", build_tools(), &how("build tools", "aapt"));
        let apksigner = tool::find("apksigner", build_tools(), &how("build tools", "apksigner"));
        let platforms =
            within("platforms").into_iter().map(|(version, folder)| (folder.join("android.jar"), version[0]));
        let platform = (platforms.chain([(DEBIAN_RESOURCES.into(), DEBIAN_API)]))
            .find(|(file, api)| *api >= OLDEST_USABLE_API && file.is_file())
            .ok_or_else(|| {
                ExportError(format!("android.jar is not installed: {}", how("platform 36", "android-framework-res")))
            });
        let named_ndks = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().filter_map(tool::path_in);
        let ndk = named_ndks.chain(within("ndk").into_iter().map(|(_, folder)| folder)).find_map(|ndk| clang(&ndk));
        match (aapt2, apksigner, platform) {
            (Ok(aapt2), Ok(apksigner), Ok(platform)) => Ok(Self { aapt2, apksigner, platform, ndk }),
            (aapt2, apksigner, platform) => {
                let missing = [aapt2.err(), apksigner.err(), platform.err()].into_iter().flatten();
                Err(ExportError(missing.map(|error| error.0).collect::<Vec<_>>().join("\n")))
            }
        }
    }
}

/// Where the environment says, else where Android Studio puts it.
fn root() -> Option<PathBuf> {
    let usual = match std::env::consts::OS {
        "windows" => dirs::data_local_dir().map(|folder| folder.join("Android/Sdk")),
        "macos" => dirs::home_dir().map(|folder| folder.join("Library/Android/sdk")),
        _ => dirs::home_dir().map(|folder| folder.join("Android/Sdk")),
    };
    let root = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().find_map(tool::path_in).or(usual)?;
    std::path::absolute(root).ok()
}

/// The children of `folder` that have numbers in their names, with those numbers.
fn newest_first(folder: &Path) -> Vec<(Vec<u32>, PathBuf)> {
    let numbers = |name: &str| name.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect();
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut versions: Vec<(Vec<u32>, _)> =
        children.map(|child| (numbers(&child.file_name().to_string_lossy()), child.path())).collect();
    versions.retain(|(numbers, _)| !numbers.is_empty());
    versions.sort_by(|a, b| b.cmp(a));
    versions
}

fn clang(ndk: &Path) -> Option<PathBuf> {
    let hosts = fs::read_dir(ndk.join("toolchains/llvm/prebuilt")).ok()?.flatten();
    let file = format!("bin/clang{}", std::env::consts::EXE_SUFFIX);
    std::path::absolute(hosts.map(|host| host.path().join(&file)).find(|clang| clang.is_file())?).ok()
}
