//! The games that `wayfare new --style` starts from.

use std::fs;

use tempfile::TempDir;

use crate::command::wayfare;

/// Makes the game, and holds it to what an author's first commands should find.
fn starts_clean(style: &str, own_file: &str) {
    let parent = TempDir::new().unwrap();
    let run = |arguments: &[&str]| {
        let done = wayfare(parent.path(), arguments);
        assert_eq!(done.status, 0, "{arguments:?}: {}{}", done.out, done.err);
        done.out + &done.err
    };
    run(&["new", "--style", style, "ida's tale"]);
    let game = parent.path().join("ida's tale");
    assert!(game.join(own_file).is_file());
    assert!(fs::read_to_string(game.join("game.json5")).unwrap().contains(r"title: 'Ida\'s Tale'"));
    run(&["check", "ida's tale", "--deny-warnings"]);
    run(&["test", "ida's tale"]);
    let verdict = run(&["prove", "ida's tale"]);
    assert!(verdict.contains("proved"), "{verdict}");
}

#[test]
fn the_classic_game_checks_plays_to_its_end_and_proves() {
    starts_clean("classic", "fonts/chunky.fnt");
}

#[test]
fn the_pixel_game_checks_plays_to_its_end_and_proves() {
    starts_clean("pixel", "panels.json5");
}

#[test]
fn the_storybook_checks_plays_to_its_end_and_proves() {
    starts_clean("storybook", "art/mouse/idle.svg");
}

#[test]
fn an_unknown_style_lists_the_three_and_makes_nothing() {
    let parent = TempDir::new().unwrap();
    let done = wayfare(parent.path(), &["new", "--style", "noir", "game"]);
    assert_eq!(done.status, 2);
    assert!(done.err.contains("classic, pixel, storybook"), "{}", done.err);
    assert!(!parent.path().join("game").exists());
}
