//! Which file a name means.

use std::fs;

use serde_json::json;

use crate::files::*;
use crate::project::*;

#[test]
fn an_extension_matches_in_any_case_and_a_name_in_any_normal_form() {
    let project = Project::showing(&["wall", "caf\u{e9}/cr\u{e8}me", "ne\u{301}", "v1.2", "wall.png"]);
    project.put("art/wall.PNG", flat(RED)).put("art/cafe\u{301}/cre\u{300}me.png", flat(GREEN));
    project.put("art/n\u{e9}.png", flat(BLUE)).put("art/v1.2.Png", flat(GREEN));
    let bundle = project.pack();
    assert_eq!([0, 1, 2, 3, 4].map(|prop| shown(&bundle, prop)[(0, 0)].0), [RED, GREEN, BLUE, GREEN, RED]);
}

#[test]
fn a_missing_file_names_the_near_one() {
    for near in ["art/Rooms/cellar.png", "art/rooms/Cellar.png", "art/rooms/celar.png", "art/rooms/cellar.gif"] {
        let project = Project::showing(&["rooms/cellar"]);
        let error = project.put(near, flat(RED)).error();
        assert!(error.starts_with("rooms/hall.json5:") && error.contains(near), "{error}");
    }
}

#[test]
fn a_folder_in_the_wrong_case_is_not_passed_over_in_silence() {
    let error = Project::new(json!({})).put("Locales/fr.po", "").error();
    assert!(error.contains("Locales differs from it in case"), "{error}");
}

#[test]
fn litter_changes_nothing() {
    let project = Project::showing(&["wall"]);
    let clean = bytes(&project.put("art/wall.png", flat(RED)).pack());
    for litter in [
        "rooms/._hall.json5",
        "rooms/hall.json5~",
        "rooms/hall.bak.json5",
        "rooms/#hall.json5#",
        "rooms/notes.txt",
        "art/Thumbs.db",
        "art/wall.psd",
        "fonts/OFL.txt",
        "fonts/._a.ttf",
        "locales/fr.mo",
        "locales/game.pot",
    ] {
        project.put(litter, b"\0\xff\x07");
    }
    assert!(bytes(&project.pack()) == clean);
}

#[test]
fn text_is_utf8_or_marked_utf16_and_anything_else_is_named() {
    let (project, room) = (Project::new(json!({})), "{\r\n  name: 'Café',\r\n}");
    let clean = bytes(&project.put("rooms/hall.json5", room).pack());
    let marked = format!("\u{feff}{room}");
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for file in [marked.clone().into_bytes(), wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes)] {
        assert!(bytes(&project.put("rooms/hall.json5", file).pack()) == clean);
    }
    let latin: Vec<u8> = room.chars().map(|letter| letter as u8).collect();
    for (file, line) in [(latin, 2), (wide("{ name: 'x' }", u16::to_le_bytes), 1)] {
        let errors = project.put("rooms/hall.json5", file).errors();
        assert!(errors.iter().any(|error| error.message.contains("UTF-8") && error.line == line), "{errors:#?}");
    }
}

#[test]
fn a_path_may_not_leave_the_game() {
    let project = Project::new(json!({}));
    fs::write(project.beside("private.png"), flat(RED)).unwrap();
    for id in ["../../private", "..\\..\\private", "C:\\private", project.beside("private").to_str().unwrap()] {
        let error = project.room("hall", json!({ "decor": id })).error();
        assert!(error.contains("outside the game's folder"), "{error}");
        assert!(project.packer().placeholders(true).pack().bundle().is_none());
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_game() {
    use std::os::unix::fs::symlink;
    let project = Project::showing(&["inner"]);
    project.put("art/real.png", flat(RED));
    fs::write(project.beside("private.png"), flat(BLUE)).unwrap();
    symlink("real.png", project.path("art/inner.png")).unwrap();
    symlink(project.beside("private.png"), project.path("art/outer.png")).unwrap();
    symlink(project.beside(""), project.path("art/up")).unwrap();
    symlink("circle.png", project.path("art/circle.png")).unwrap();
    assert_eq!(shown(&project.pack(), 0)[(0, 0)].0, RED);
    for id in ["outer", "up/private"] {
        assert!(project.room("hall", json!({ "decor": id })).error().contains("link that leads outside"));
    }
}

#[test]
fn a_huge_json5_file_is_refused_unread() {
    let project = Project::new(json!({}));
    fs::File::create(project.path("rooms/big.json5")).unwrap().set_len(40 << 30).unwrap();
    assert!(project.error().contains("16 MiB"));
}

#[test]
fn a_mod_s_file_replaces_the_game_s() {
    let project = Project::showing(&["a", "b"]);
    project.put("art/a.png", flat(RED)).put("art/b.png", flat(RED));
    project
        .put("../mod/mod.json5", "{ id: 'paint' }")
        .put("../mod/art/b.svg", svg(8, 8, "<rect width='8' height='8' fill='blue'/>"));
    let bundle = bundle(&mut project.packer().with_mod(project.beside("mod")));
    assert_eq!([0, 1].map(|prop| shown(&bundle, prop)[(2, 2)].0), [RED, BLUE]);
}
