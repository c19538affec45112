use std::collections::BTreeSet;

use super::*;

/// Checks all of the project that can be checked without Xcode, and returns its `Info.plist`.
fn check_project(author: &Author, folder: &str) -> Value {
    let read = |name: &str| author.read(&format!("{folder}/{name}"));
    let text = |name: &str| String::from_utf8(read(name)).unwrap();
    let source = text("Game.xcodeproj/project.pbxproj");
    let project: Value = plist::from_reader_ascii(source.as_bytes()).unwrap();
    let objects = project["objects"].as_object().unwrap();

    let is_id = |word: &&str| word.len() == 24 && word.bytes().all(|c| c.is_ascii_hexdigit());
    let ids: Vec<&str> = source.split(|c: char| !c.is_ascii_alphanumeric()).filter(is_id).collect();
    assert_eq!(BTreeSet::from_iter(ids.iter().copied()), objects.keys().map(String::as_str).collect());
    assert!(objects.keys().all(|id| ids.iter().filter(|used| *used == id).count() > 1), "an object is never used");

    let object = |id: &Value| &objects[id.as_str().unwrap()];
    let mut groups = vec![(object(&object(&project["rootObject"])["mainGroup"]), author.path(folder))];
    let mut files = 0;
    while let Some((entry, parent)) = groups.pop() {
        let path = parent.join(entry["path"].as_str().unwrap_or_default());
        groups.extend(entry["children"].as_array().into_iter().flatten().map(|child| (object(child), path.clone())));
        assert!(path.exists() || entry["sourceTree"] == "BUILT_PRODUCTS_DIR", "{}", path.display());
        files += usize::from(entry["isa"] == "PBXFileReference");
    }
    assert_eq!(files, objects.values().filter(|entry| entry["isa"] == "PBXFileReference").count());
    let phase = |isa: &str| -> Vec<&Value> {
        let files = objects.values().find(|entry| entry["isa"] == isa).unwrap()["files"].as_array().unwrap();
        files.iter().map(|file| &object(&object(file)["fileRef"])["path"]).collect()
    };
    assert_eq!(phase("PBXSourcesBuildPhase"), ["main.m", "SceneDelegate.m"]);
    let resources = ["Assets.xcassets", "PrivacyInfo.xcprivacy", "game.wfb", "THIRD-PARTY-NOTICES.txt"];
    assert_eq!(phase("PBXResourcesBuildPhase"), resources);

    let settings = text("Game.xcconfig");
    let setting = |name: &str| settings.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = ")).unwrap();
    let info = plist(&read(setting("INFOPLIST_FILE")));
    assert_eq!(info["CFBundleIdentifier"], setting("PRODUCT_BUNDLE_IDENTIFIER"));
    assert_eq!(info["CFBundleExecutable"], setting("PRODUCT_NAME"));
    assert_eq!(setting("INFOPLIST_EXPAND_BUILD_SETTINGS"), "NO");
    assert!(read("lib/iphoneos/libwayfare_ios.a").starts_with(b"!<arch>\n"));

    let scene = &info["UIApplicationSceneManifest"]["UISceneConfigurations"]["UIWindowSceneSessionRoleApplication"][0];
    let delegate = format!("@implementation {}\n", scene["UISceneDelegateClassName"].as_str().unwrap());
    assert!(text("Game/SceneDelegate.m").contains(&delegate));
    let privacy = plist(&read("Game/PrivacyInfo.xcprivacy"));
    assert_eq!(privacy["NSPrivacyAccessedAPITypes"][0]["NSPrivacyAccessedAPITypeReasons"][0], "C617.1");

    let catalogue = |set: &str| -> Value { serde_json::from_slice(&read(&format!("{set}/Contents.json"))).unwrap() };
    let launch = format!("Game/Assets.xcassets/{}.colorset", info["UILaunchScreen"]["UIColorName"].as_str().unwrap());
    assert!(catalogue(&launch)["colors"][0]["color"]["components"]["red"].as_str().unwrap().starts_with("0x"));
    let icons = format!("Game/Assets.xcassets/{}.appiconset", setting("ASSETCATALOG_COMPILER_APPICON_NAME"));
    let icon = read(&format!("{icons}/{}", catalogue(&icons)["images"][0]["filename"].as_str().unwrap()));
    let icon = image::load_from_memory(&icon).unwrap();
    assert_eq!((icon.width(), icon.height(), icon.color().has_alpha()), (1024, 1024, false));
    assert_notices(&read("Game/THIRD-PARTY-NOTICES.txt"));
    info
}

#[test]
fn every_reference_of_the_xcode_project_resolves_and_the_title_is_text() {
    let author = Author::new();
    author.write("ready.a", "!<arch>\n");
    author.write("out/moth-ios/Signing.xcconfig", "DEVELOPMENT_TEAM = ABCDE12345");
    succeeds(&mut author.export("--to ios --player ready.a --build-number 7"));
    let info = check_project(&author, "out/moth-ios");
    assert_eq!(info["CFBundleDisplayName"], TITLE);
    assert_eq!([&info["CFBundleShortVersionString"], &info["CFBundleVersion"]], ["2.5.1", "7"]);
    assert_eq!(author.read("out/moth-ios/Game/game.wfb"), author.bundle());
    assert_eq!(author.read("out/moth-ios/Signing.xcconfig"), b"DEVELOPMENT_TEAM = ABCDE12345");
}

#[test]
#[ignore = "builds a runtime"]
fn the_samples_ios_library_has_all_that_the_shell_calls() {
    let author = Author::of_the_sample();
    succeeds(&mut author.export(&real("--to ios")));
    let folder = author.exported("-ios");
    check_project(&author, &folder);
    author.plays_to_the_end(&author.read(&format!("{folder}/Game/game.wfb")));

    let library = author.read(&format!("{folder}/lib/iphoneos/libwayfare_ios.a"));
    // An archive's first member lists the names that it defines.
    let (header, members) = library.split_at(68);
    let length: usize = std::str::from_utf8(&header[56..66]).unwrap().trim().parse().unwrap();
    // It has its own name in 12 bytes, the size of an index, the index, the size of the names, and the names.
    let index = u32::from_le_bytes(members[12..16].try_into().unwrap()) as usize;
    let defined: BTreeSet<&[u8]> = members[20 + index..length].split(|&byte| byte == 0).collect();
    let shell = String::from_utf8(author.read(&format!("{folder}/Game/main.m"))).unwrap();
    let words = shell.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let called: BTreeSet<&str> = words.filter(|word| word.starts_with("wayfare_")).collect();
    assert!(called.contains("wayfare_main"));
    for name in called.iter() {
        assert!(defined.contains(format!("_{name}").as_bytes()), "{name}");
    }
}
