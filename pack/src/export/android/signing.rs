//! Signs with apksigner. Passwords reach it through the environment or the terminal, never a command line.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::sdk::Sdk;
use crate::export::{ExportError, Result, failed, tool};

const STORE_PASSWORD: &str = "WAYFARE_KEYSTORE_PASSWORD";
const KEY_PASSWORD: &str = "WAYFARE_KEY_PASSWORD";
/// The alias and password that all of Android's tools use for a debug key.
const DEBUG_KEY: (&str, &str) = ("androiddebugkey", "android");

#[derive(Clone)]
pub struct Keystore {
    pub file: PathBuf,
    /// Needed where the file holds several keys.
    pub alias: Option<String>,
}

pub struct Signer<'a> {
    apksigner: &'a Path,
    keystore: Keystore,
    debug: bool,
}

impl<'a> Signer<'a> {
    /// Without a keystore, takes the debug key that Android Studio uses too, making it if need be. It is kept, since a
    /// phone takes an update only under the same key.
    pub fn prepare(sdk: &'a Sdk, keystore: Option<&Keystore>) -> Result<Self> {
        let debug = keystore.is_none();
        let keystore = keystore.cloned().map_or_else(debug_keystore, Ok)?;
        if !keystore.file.is_file() {
            return Err(ExportError(format!("there is no keystore at {}", keystore.file.display())));
        }
        if !debug && std::env::var_os(STORE_PASSWORD).is_none() && !std::io::stdin().is_terminal() {
            return Err(ExportError(format!("set {STORE_PASSWORD} to the keystore's password")));
        }
        Ok(Self { apksigner: &sdk.apksigner, keystore, debug })
    }

    /// Signs `apk` in place. A JAR signature would move its entries and no supported phone needs one, so there is none.
    pub fn sign(&self, apk: &Path) -> Result<()> {
        let mut command = Command::new(self.apksigner);
        command.args(["sign", "--v1-signing-enabled", "false", "--ks"]).arg(&self.keystore.file);
        command.args(self.keystore.alias.iter().flat_map(|alias| ["--ks-key-alias", alias]));
        let is_set = |variable| std::env::var_os(variable).is_some();
        if self.debug {
            command.env(STORE_PASSWORD, DEBUG_KEY.1);
        } else if is_set(KEY_PASSWORD) {
            command.args(["--key-pass", &format!("env:{KEY_PASSWORD}")]);
        }
        if !self.debug && !is_set(STORE_PASSWORD) {
            return tool::attended(command.arg(apk));
        }
        let signed = tool::output(command.args(["--ks-pass", &format!("env:{STORE_PASSWORD}")]).arg(apk));
        signed.map(drop).map_err(|ExportError(said)| {
            let without_java_frames = said.lines().filter(|line| !line.starts_with('\t'));
            ExportError(without_java_frames.collect::<Vec<_>>().join("\n"))
        })
    }
}

fn debug_keystore() -> Result<Keystore> {
    let folder = tool::path_in("ANDROID_USER_HOME").or_else(|| Some(dirs::home_dir()?.join(".android")));
    let folder =
        folder.ok_or_else(|| ExportError("there is no home folder for a debug key: pass --keystore".into()))?;
    let file = folder.join("debug.keystore");
    if !file.exists() {
        let java = tool::path_in("JAVA_HOME").map(|java| java.join("bin"));
        let keytool = tool::find("keytool", java, "install Java, as with `apt install default-jre-headless`")?;
        let work = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
        let work = work.map_err(failed(format_args!("write to {}", folder.display())))?;
        let made = work.path().join("debug.keystore");
        let mut command = Command::new(keytool);
        command.args([
            "-genkeypair",
            "-keyalg",
            "RSA",
            "-keysize",
            "2048",
            "-validity",
            "10950",
            "-alias",
            DEBUG_KEY.0,
        ]);
        command.args(["-dname", "CN=Android Debug,O=Android,C=US", "-storepass:env", STORE_PASSWORD]);
        command.args(["-keypass:env", STORE_PASSWORD, "-keystore"]).arg(&made).env(STORE_PASSWORD, DEBUG_KEY.1);
        tool::output(&mut command)?;
        std::fs::rename(made, &file).map_err(failed(format_args!("write {}", file.display())))?;
    }
    Ok(Keystore { file, alias: Some(DEBUG_KEY.0.into()) })
}
