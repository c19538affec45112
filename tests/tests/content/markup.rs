//! What translators and actors are handed of texts with markup.

use std::fs;

use crate::command::wayfare;
use crate::draft::Draft;

const GAME: &str = "
--- game.json5
{ id: 'words', title: 'Words', start: { room: 'hall' }, speech: { markup: true } }
--- rooms/hall.json5
{ name: 'Hall', onEnter: [{ narrate: 'Night [i]fell[/i].' }, 'Oh[pause=300/] [b]no[/b].'] }
";

fn script_of(draft: &Draft, speaker: &str) -> String {
    let written = draft.write();
    let done = wayfare(&written.path(""), &["text", ".", "script", "-o", "scripts"]);
    assert_eq!(done.status, 0, "{}", done.err);
    fs::read_to_string(written.path(&format!("scripts/{speaker}.csv"))).unwrap()
}

#[test]
fn actors_get_plain_lines_whose_file_names_outlive_a_change_of_markup() {
    let game = Draft::new(GAME);
    assert!(script_of(&game, "narrator").contains("\"Night fell.\""));
    let script = script_of(&game, "hero");
    assert!(script.contains("\"Oh no.\"") && !script.contains('['), "{script}");
    assert_eq!(script_of(&game.edit("[b]no[/b]", "no"), "hero"), script);
}

#[test]
fn the_pseudo_language_keeps_the_tags_whole() {
    let written = Draft::new(GAME).write();
    assert_eq!(wayfare(&written.path(""), &["text", ".", "pseudo"]).status, 0);
    assert!(fs::read_to_string(written.path("locales/qps.po")).unwrap().contains("[b]ñö[/b]"));
    let checked = wayfare(&written.path(""), &["check", "."]);
    assert!(!(checked.out + &checked.err).contains("markup"));
}

#[test]
fn a_game_that_has_not_asked_for_markup_is_told_of_its_tags() {
    let found = Draft::new(GAME).edit("markup: true", "").pack().diagnostics;
    assert_eq!(found.iter().filter(|it| it.to_string().contains("speech: { markup: true }")).count(), 2);
}
