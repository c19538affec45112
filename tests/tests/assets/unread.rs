//! A file of a kind that is not read is named, with what to convert it to.

use serde_json::json;

use crate::files::*;
use crate::project::*;

#[test]
fn named_art_sound_and_fonts_are_not_called_absent() {
    let music = |name| json!({ "audio": { "music": { "song": name } } });
    for (game, hall, file, advice) in [
        (json!({}), json!({ "decor": "wall" }), "art/wall.GIF", "PNG"),
        (json!({}), json!({ "decor": "wall.psd" }), "art/wall.psd", "PNG"),
        (json!({}), json!({ "decor": "wall.png" }), "art/wall.bmp", "PNG"),
        (json!({}), json!({ "decor": "wall.odd" }), "art/wall.odd", "PNG"),
        (music("song"), json!({ "music": "song" }), "audio/song.opus", "Ogg Vorbis"),
        (music("song.m4a"), json!({ "music": "song" }), "audio/song.m4a", "Ogg Vorbis"),
        (json!({ "skin": { "fonts": { "default": "Serif" } } }), json!({}), "fonts/Serif.woff2", "TrueType"),
    ] {
        let error = Project::new(hall).game(game).put(file, "...").error();
        assert!(error.contains(&format!("{file} is there")) && error.contains(advice), "{error}");
    }
}

#[test]
fn a_renamed_picture_is_told_by_its_content() {
    let error = Project::showing(&["wall"]).put("art/wall.png", b"GIF89a\x01\0\x01\0").error();
    assert!(error.contains("but GIF"), "{error}");
}

#[test]
fn fonts_and_recordings_that_nothing_names_get_a_warning_unless_they_were_converted() {
    let project = Project::new(json!({}));
    for name in ["fonts/Lone.woff", "fonts/Twin.woff", "fonts/OFL.txt", "audio/voices/en/hello.m4a"] {
        project.put(name, "...");
    }
    let mut files: Vec<_> = project
        .put("fonts/Twin.ttf", font('a', 'z'))
        .warnings("not-read")
        .into_iter()
        .map(|found| found.file)
        .collect();
    files.sort();
    assert_eq!(files, ["audio/voices/en/hello.m4a", "fonts/Lone.woff"]);
}
