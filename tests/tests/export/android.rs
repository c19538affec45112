use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;

use super::*;

const LIBRARY: &str = "libwayfare_android.so";

fn stand_in_library(machine: u8) -> Vec<u8> {
    [&b"\x7fELF"[..], &[0; 14], &[machine, 0], b"\0wayfare_on_create\0"].concat()
}

/// An entry that is stored as it is, read by its offset as a phone reads it.
fn stored(author: &Author, apk: &str, name: &str) -> (u64, Vec<u8>) {
    let bytes = author.read(apk);
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap();
    let entry = archive.by_name(name).unwrap();
    assert_eq!(entry.compression(), zip::CompressionMethod::Stored, "{name}");
    let start = entry.data_start().unwrap();
    (start, bytes[start as usize..][..entry.size() as usize].to_vec())
}

/// Checks the signature, the layout and the manifest. Returns the signer's name and what a store would show.
fn check_apk(author: &Author, apk: &str, abis: &[&str]) -> (String, String) {
    let signature = succeeds(author.command("apksigner").args(["verify", "--verbose", "--print-certs", apk]));
    assert!(signature.contains("(APK Signature Scheme v2): true"), "{signature}");
    succeeds(author.command("zipalign").args(["-c", "4", apk]));
    for abi in abis {
        assert_eq!(stored(author, apk, &format!("lib/{abi}/{LIBRARY}")).0 % 16384, 0);
    }
    stored(author, apk, "resources.arsc");
    assert_notices(succeeds(author.command("unzip").args(["-p", apk, "assets/THIRD-PARTY-NOTICES.txt"])).as_bytes());

    let manifest = succeeds(author.command("aapt").args(["dump", "xmltree", apk, "AndroidManifest.xml"]));
    for words in [
        r#"="wayfare_android""#,
        r#"="wayfare_on_create""#,
        "hasCode(0x0101000c)=(type 0x12)0x0\n",
        "extractNativeLibs(0x010104ea)=(type 0x12)0x0\n",
        "screenOrientation(0x0101001e)=(type 0x10)0x6\n",
        "stateNotNeeded(0x01010016)=(type 0x12)0xffffffff\n",
    ] {
        assert!(manifest.contains(words), "{words} in {manifest}");
    }
    let badging = succeeds(author.command("aapt").args(["dump", "badging", apk]));
    let native = format!("native-code: '{}'", abis.join("' '"));
    for words in ["sdkVersion:'26'", "launchable-activity: name='android.app.NativeActivity'", &native] {
        assert!(badging.contains(words), "{words} in {badging}");
    }
    let has_back_key = badging.contains("targetSdkVersion:'35'") || manifest.contains("enableOnBackInvokedCallback");
    assert!(has_back_key && !badging.contains("uses-permission") && !badging.contains("debuggable"), "{badging}");
    (signature.lines().find(|line| line.contains("certificate DN")).unwrap().into(), badging)
}

/// As aapt prints it.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('"', "\\\""))
}

#[test]
fn the_apk_is_signed_and_aligned_and_its_title_is_text() {
    let author = Author::new();
    author.write("arm.so", stand_in_library(183));
    author.write("intel.so", stand_in_library(62));
    succeeds(&mut author.export("--to android --player arm.so --player intel.so"));
    let (signer, badging) = check_apk(&author, "out/moth.apk", &["arm64-v8a", "x86_64"]);
    assert!(signer.contains("CN=Android Debug"));
    let package = format!("name='com.example.moth_light_2' versionCode='2005001' versionName={}", quoted(VERSION));
    assert!(
        badging.contains(&package) && badging.contains(&format!("application-label:{}\n", quoted(TITLE))),
        "{badging}"
    );
    assert_eq!(stored(&author, "out/moth.apk", "assets/game.wfb").1, author.bundle());
    assert_eq!(red_square(&stored(&author, "out/moth.apk", "res/mipmap-xxxhdpi-v4/picture.png").1), 432);

    let gradle = |name: &str| author.read(&format!("out/moth-gradle/app/{name}"));
    let [script, manifest] =
        ["build.gradle.kts", "src/main/AndroidManifest.xml"].map(|name| String::from_utf8(gradle(name)).unwrap());
    assert!(script.contains("applicationId = \"com.example.moth_light_2\"") && script.contains("targetSdk = 36"));
    assert!(manifest.contains("enableOnBackInvokedCallback=\"false\"") && !manifest.contains("${"), "{manifest}");
    assert!(manifest.contains("|assetsPaths\""), "a new wallpaper would remake the activity: {manifest}");
    assert_eq!(gradle("src/main/assets/game.wfb"), author.bundle());

    let key = author.read("home/.android/debug.keystore");
    succeeds(&mut author.export("--to android --player intel.so"));
    assert_eq!(key, author.read("home/.android/debug.keystore"), "an update needs the same key");
    assert_eq!(gradle(&format!("src/main/jniLibs/x86_64/{LIBRARY}")), stand_in_library(62));
    assert!(!author.path(&format!("out/moth-gradle/app/src/main/jniLibs/arm64-v8a/{LIBRARY}")).exists());
}

#[test]
fn the_authors_key_signs_through_the_newest_sdk_and_its_password_is_on_no_command_line() {
    let (author, password) = (Author::new(), "pass word $1");
    author.write("arm.so", stand_in_library(183));
    let mut keytool = author.command("keytool");
    keytool.args("-genkeypair -keyalg EC -alias upload -dname CN=Eve -keystore my.p12 -storepass:env WORD".split(' '));
    succeeds(keytool.env("WORD", password));
    for (version, script) in [("9.0.0", "exit 1"), ("35.0.0", "echo \"$@\" >> \"$RECORD\"; exec apksigner \"$@\"")] {
        let name = format!("sdk/build-tools/{version}/apksigner");
        author.write(&name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(author.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let export = || {
        let mut export = author.export("--to android --player arm.so --keystore my.p12 --key-alias upload");
        export.env("ANDROID_HOME", "sdk").env("RECORD", author.path("record")).env_remove("WAYFARE_KEYSTORE_PASSWORD");
        export
    };
    assert!(fails(&mut export(), 1).contains("WAYFARE_KEYSTORE_PASSWORD"));
    succeeds(export().env("WAYFARE_KEYSTORE_PASSWORD", password));
    assert!(check_apk(&author, "out/moth.apk", &["arm64-v8a"]).0.contains("CN=Eve"));
    let record = String::from_utf8(author.read("record")).unwrap();
    assert!(record.contains("my.p12") && !record.contains(password), "{record}");

    let good = author.read("out/moth.apk");
    assert!(fails(export().env("WAYFARE_KEYSTORE_PASSWORD", "wrong"), 1).contains("password was incorrect"));
    assert!(good == author.read("out/moth.apk"), "a failed export replaced the APK");
    assert_eq!(fs::read_dir(author.path("out")).unwrap().count(), 2);
}

#[test]
#[ignore = "builds a runtime"]
fn the_samples_apk_holds_a_library_that_android_can_load_and_a_game_that_ends() {
    let author = Author::of_the_sample();
    let abi = std::env::var("EXPORT_ABI").unwrap_or("arm64-v8a".into());
    succeeds(&mut author.export(&real(&format!("--to android --abi {abi}"))));
    let apk = author.exported(".apk");
    check_apk(&author, &apk, &[&abi]);
    author.plays_to_the_end(&stored(&author, &apk, "assets/game.wfb").1);

    author.write(LIBRARY, stored(&author, &apk, &format!("lib/{abi}/{LIBRARY}")).1);
    let table = |option: &str| -> Vec<Vec<String>> {
        let text = succeeds(author.command("readelf").args(["--wide", option, LIBRARY]));
        text.lines()
            .map(|line| line.split_whitespace().map(String::from).collect())
            .filter(|row: &Vec<_>| row.len() > 2)
            .collect()
    };
    let segments = table("--segments");
    let loads: Vec<_> = segments.iter().filter(|row| row[0] == "LOAD").collect();
    assert!(!loads.is_empty() && loads.iter().all(|row| row.last().unwrap() == "0x4000"), "{loads:?}");
    assert!(segments.iter().all(|row| row[0] != "TLS"), "Android has ELF TLS only from API 29");

    let lists = wayfare_tests::in_checkout("android/imports");
    let dynamic = table("--dynamic");
    assert!(!dynamic.concat().concat().contains("TEXTREL"));
    let needed = dynamic.iter().filter(|row| row[1] == "(NEEDED)").map(|row| row[4].trim_matches(['[', ']']));
    let lists: String =
        needed.map(|name| fs::read_to_string(lists.join(name).with_extension("txt")).expect(name)).collect();
    let allowed: BTreeSet<&str> =
        lists.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
    let symbols = table("--dyn-syms");
    let symbols = || symbols.iter().filter(|row| row.len() > 7 && row[4] == "GLOBAL");
    let imports: Vec<&str> =
        symbols().filter(|row| row[6] == "UND").map(|row| row[7].split('@').next().unwrap()).collect();
    let unlisted: Vec<_> = imports.iter().filter(|name| !allowed.contains(*name)).collect();
    assert!(imports.len() > 100 && unlisted.is_empty(), "not in android/imports: {unlisted:?}");
    for entry in ["wayfare_on_create", "ANativeActivity_onCreate", "android_main"] {
        assert!(symbols().any(|row| row[7] == entry && row[6] != "UND"), "{entry} is not exported");
    }
}
