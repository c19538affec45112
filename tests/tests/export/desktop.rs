use std::time::{Duration, Instant};

use wayfare_tests::display::{Display, Running};

use super::*;

/// The least that is a 64-bit Windows program: headers and one section.
fn windows_program() -> Vec<u8> {
    let mut file = vec![0; 0x600];
    let mut put = |at: usize, words: &[u32]| {
        file.splice(at..at + 4 * words.len(), words.iter().flat_map(|word| word.to_le_bytes()));
    };
    put(0, &[u32::from_le_bytes(*b"MZ\0\0")]);
    put(0x3c, &[0x40, u32::from_le_bytes(*b"PE\0\0"), 0x1_8664, 0, 0, 0, 0x22_00f0]);
    put(0x58, &[0x20b, 0x200, 0, 0, 0x1000, 0x1000, 0x4000_0000, 1, 0x1000, 0x200, 6, 0, 6, 0, 0x2000, 0x400, 0, 2]);
    put(0x58 + 108, &[16]);
    put(0x148, &[u32::from_le_bytes(*b".tex"), b't'.into(), 1, 0x1000, 0x200, 0x400, 0, 0, 0, 0x6000_0020]);
    file
}

/// Unzips the archive, and starts the game in it from another folder, with an empty home. Returns its window's title.
fn double_click(author: &Author) -> String {
    let archive = author.exported("-linux.zip");
    succeeds(author.command("unzip").args([&archive, "-d", "downloads"]));
    let name = archive.trim_start_matches("out/").trim_end_matches("-linux.zip");
    let display = Display::start().expect("this test needs Xvfb");
    let xdotool = |words: &str| run(display.command("xdotool").args(words.split(' '))).0.stdout;
    let name_of_display =
        display.command("").get_envs().find(|(name, _)| *name == "DISPLAY").unwrap().1.unwrap().to_owned();
    let mut game = Command::new(author.path(&format!("downloads/{name}-linux/{name}")));
    game.current_dir("/").env_clear().env("HOME", author.path("home")).env("DISPLAY", name_of_display);
    let mut game = Running(game.spawn().unwrap());
    let (began, save) = (Instant::now(), author.path(&format!("home/.local/share/wayfare/{name}/autosave.save")));
    let mut title = Vec::new();
    // Enter starts a game from its title screen, and losing the focus saves it.
    while title.is_empty() || !save.exists() {
        assert_eq!(game.0.try_wait().unwrap(), None, "the game ended");
        assert!(began.elapsed().as_secs() < 120, "the game never saved");
        std::thread::sleep(Duration::from_millis(300));
        let window = format!("search --all --onlyvisible --pid {} --name .", game.0.id());
        title = xdotool(&format!("{window} getwindowname"));
        xdotool(&format!("{window} windowfocus"));
        xdotool("sleep 0.2 key Return sleep 0.2 search --maxdepth 0 --name .* windowfocus");
    }
    String::from_utf8_lossy(&title).trim().into()
}

#[test]
fn the_linux_archive_runs_outside_the_checkout_with_an_empty_home() {
    let author = Author::with(json!({ "title": "Moth & Lamp" }));
    author.install("wayfare-player");
    author.write("out/moth-linux/README.txt", "the author's own");
    succeeds(author.export("--to desktop").env("PATH", ""));
    assert_eq!(author.read("out/moth-linux/game.wfb"), author.bundle());
    assert_eq!(red_square(&author.read("out/moth-linux/icon.png")), 512);
    assert_notices(&author.read("out/moth-linux/THIRD-PARTY-NOTICES.txt"));
    assert_eq!(author.read("out/moth-linux/README.txt"), b"the author's own");
    assert_eq!(double_click(&author), "Moth & Lamp");
}

#[test]
fn the_menu_entry_keeps_the_title_as_text_and_names_the_folder() {
    let author = Author::new();
    author.write("player", b"\x7fELF and so on");
    succeeds(&mut author.export("--to desktop --player player"));
    let entry = String::from_utf8(author.read("out/moth-linux/com.example.moth-light_2.desktop")).unwrap();
    assert!(entry.contains(&format!("\nName={}\nExec=moth\n", TITLE.replace('\\', r"\\"))), "{entry}");

    fs::rename(author.path("out/moth-linux"), author.path("a \"$5\" game")).unwrap();
    succeeds(author.command("sh").arg("a \"$5\" game/add-to-menu.sh").env("XDG_DATA_HOME", author.path("data")));
    let entry = String::from_utf8(author.read("data/applications/com.example.moth-light_2.desktop")).unwrap();
    let start = format!("\nPath={}\nExec=env ./moth\n", author.path("a \"$5\" game").display());
    assert!(entry.contains(&start) && entry.matches("Exec=").count() == 1, "{entry}");
}

#[test]
#[ignore = "builds a runtime"]
fn an_installed_wayfare_builds_the_desktop_runtime_and_the_sample_runs() {
    let author = Author::of_the_sample();
    succeeds(&mut author.export(&real("--to desktop")));
    author.plays_to_the_end(&author.read(&format!("{}/game.wfb", author.exported("-linux"))));
    assert!(!double_click(&author).is_empty());
}

#[test]
fn a_windows_runtime_gets_the_games_icon_and_name_and_the_same_archive_each_time() {
    let author = Author::new();
    author.write("player.exe", windows_program());
    succeeds(&mut author.export("--to desktop --player player.exe"));
    let (program, archive) = (author.read("out/moth-windows/moth.exe"), author.read("out/moth-windows.zip"));
    let image = editpe::Image::parse(&program[..]).unwrap();
    let resources = image.resource_directory().unwrap();
    assert_eq!(red_square(resources.get_main_icon().unwrap().unwrap()), 256);
    assert_eq!(resources.get_version_info().unwrap().unwrap().strings[0].strings["ProductName"], TITLE);

    author.write("bin/wayfare-player.exe", windows_program());
    succeeds(author.export("--to windows").env("PATH", ""));
    assert!(archive == author.read("out/moth-windows.zip"));
}

#[test]
fn a_macos_runtime_becomes_an_app_whose_title_is_text() {
    let author = Author::new();
    author.write("player", b"\xcf\xfa\xed\xfe and so on");
    succeeds(&mut author.export("--to desktop --player player"));
    let names = fs::read_dir(author.path("out/moth-macos")).unwrap().map(|entry| entry.unwrap().path());
    let contents =
        names.into_iter().find(|path| path.extension().is_some_and(|end| end == "app")).unwrap().join("Contents");
    let read = |name: String| fs::read(contents.join(name)).unwrap();
    let info = plist(&read("Info.plist".into()));
    assert_eq!(info["CFBundleDisplayName"], TITLE);
    assert_eq!(info["CFBundleIdentifier"], "com.example.moth-light-2");
    assert_eq!([&info["CFBundleShortVersionString"], &info["CFBundleVersion"]], ["2.5.1", "2005001"]);
    assert_eq!(read(format!("MacOS/{}", info["CFBundleExecutable"].as_str().unwrap())), author.read("player"));
    assert_eq!(read("Resources/game.wfb".into()), author.bundle());

    let icns = read(format!("Resources/{}", info["CFBundleIconFile"].as_str().unwrap()));
    let length = |at: usize| u32::from_be_bytes(icns[at + 4..at + 8].try_into().unwrap()) as usize;
    assert_eq!((&icns[..4], length(0)), (&b"icns"[..], icns.len()));
    let chunks = std::iter::successors(Some(8), |&at| Some(at + length(at)).filter(|&next| next < icns.len()));
    let sides: Vec<u32> = chunks.map(|at| red_square(&icns[at + 8..at + length(at)])).collect();
    assert_eq!(sides, [32, 64, 128, 256, 512, 1024]);
}

#[test]
fn a_game_with_no_icon_id_or_version_exports_with_warnings_and_stays_in_its_folder() {
    let author = Author::with(json!({ "id": "2048", "title": "../..", "icon": null, "appId": null, "version": null }));
    author.write("player", b"\xcf\xfa\xed\xfe and so on");
    let (output, said) = run(&mut author.export("--to desktop --player player"));
    assert!(output.status.success() && said.contains("no icon") && said.contains("no appId"), "{said}");
    let info = plist(&author.read("out/2048-macos/2048.app/Contents/Info.plist"));
    assert_eq!([&info["CFBundleIdentifier"], &info["CFBundleShortVersionString"]], ["wayfare.games.g2048", "1.0.0"]);
}
