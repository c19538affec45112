//! Fades, zooms and the like: that they save at any instant, and that nobody is left behind one unawares.

use wayfare_engine::Game;
use wayfare_pack::{Packer, Play, Prover, Verdict};

use crate::hidden::{assert_fine, assert_hidden, lever};
use crate::{FLOOR, Hall, frame};

const FAR_CORNER: &str = "[580, 20, 30, 30]";
const OUT: &str = "{ fade: 'out' }";
const IN: &str = "{ fade: 'in' }";

/// The bell runs `commands`. A yard that runs `on_enter` leads back to the hall.
fn with_yard(commands: &str, room: &str, on_enter: &str) -> Hall {
    lever(FAR_CORNER, commands, room, "")
        .with(
            "rooms/yard",
            &format!("name: 'Yard', exits: {{ back: {{ name: 'back', to: 'hall' }} }}, onEnter: [{on_enter}]"),
        )
        .with("layout/yard", "hotspots: { back: { rect: [10, 10, 50, 50] } }")
}

#[track_caller]
fn assert_stuck(hall: &Hall) {
    assert_eq!(hall.warnings("never-fades-in").len(), 1);
    let proof = Prover::of(&hall.pack()).unwrap().prove();
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.findings[0].cause.contains("fades out"), "{:?}", proof.findings);
}

#[track_caller]
fn assert_free(hall: &Hall) {
    assert_eq!(hall.warnings("never-fades-in"), [""; 0]);
    assert_fine(hall);
}

#[track_caller]
fn steps(play: &mut Play, steps: &[&str]) {
    for step in steps {
        assert_eq!(play.step(step).error, None, "{step}");
    }
}

#[test]
fn a_fade_that_may_outlast_its_sequence_is_reported_and_never_proved() {
    for commands in [
        OUT.to_owned(),
        "{ fade: 'out', ms: { expr: '200 + 100' } }".to_owned(),
        format!("{OUT}, {{ if: {{ visited: 'yard' }}, then: [{IN}] }}"),
        format!("{OUT}, {{ goto: 'yard' }}"),
        format!("{{ parallel: [[{{ wait: 900 }}, {OUT}], [{IN}]] }}"),
        format!("{OUT}, {{ choice: [{{ text: 'Wake', do: [{IN}] }}, {{ text: 'Sleep', do: ['Zzz.'] }}] }}"),
    ] {
        assert_stuck(&with_yard(&commands, "", ""));
    }
    assert_stuck(&with_yard("{ goto: 'yard' }", &format!("onExit: [{OUT}]"), ""));
    assert_stuck(&with_yard("", &format!("scripts: [{{ id: 'dusk', do: [{{ wait: 900 }}, {OUT}] }}]"), ""));
}

#[test]
fn a_fade_that_is_always_undone_costs_a_proof_nothing() {
    assert_free(&with_yard(&format!("{OUT}, 'Later.', {IN}"), "", ""));
    assert_free(&with_yard(&format!("{OUT}, {{ end: true }}"), "", ""));
    assert_free(&with_yard(&format!("{OUT}, {{ goto: 'yard' }}"), "", IN));
    assert_free(&with_yard("{ goto: 'yard' }", &format!("onExit: [{OUT}]"), IN));
    assert_free(&with_yard(&format!("{OUT}, {{ parallel: [[{IN}], ['Morning.']] }}"), "", ""));
    assert_free(&with_yard(
        &format!("{OUT}, {{ emit: 'dawn' }}"),
        &format!("events: [{{ on: 'dawn', do: [{IN}] }}]"),
        "",
    ));
    let lightning = format!("scripts: [{{ id: 'storm', loop: true, do: [{{ wait: 900 }}, {OUT}, {IN}] }}]");
    assert_free(&with_yard("", &lightning, ""));
}

#[test]
fn the_fade_of_a_script_that_is_cut_short_lifts_by_itself() {
    let script = format!("scripts: [{{ id: 'storm', while: '!calm', do: [{OUT}, {{ wait: 60000 }}, {IN}] }}]");
    for command in ["{ set: 'calm' }", "{ stopScript: 'storm' }", "{ goto: 'yard' }"] {
        let mut play = with_yard("", &script, "").play();
        steps(&mut play, &["wait 2"]);
        assert_eq!(frame(play.game()).effects.cover[3], 255);
        steps(&mut play, &[&format!("exec {command}"), "wait 1"]);
        assert_eq!(frame(play.game()).effects.cover[3], 0, "{command}");
    }
}

#[test]
fn a_script_that_is_begun_again_does_not_leave_its_fade_behind() {
    let once = format!("{{ if: '!struck', then: [{{ set: 'struck' }}, {OUT}, {{ wait: 60000 }}, {IN}] }}");
    let mut play = with_yard("", &format!("scripts: [{{ id: 'storm', do: [{once}] }}]"), "").play();
    steps(&mut play, &["wait 2", "exec { startScript: 'storm' }", "wait 1"]);
    assert_eq!(frame(play.game()).effects.cover[3], 0);
}

#[test]
fn a_zoom_that_is_never_undone_hides_what_it_leaves_out() {
    for zoom in ["{ zoom: 3, on: 'bell' }", "{ zoom: 3 }", "{ zoom: 3, on: 'bell', ms: { expr: '1 + 1' } }"] {
        assert_hidden(&lever(FAR_CORNER, zoom, "", FLOOR), "nothing zooms out");
    }
    assert_fine(&lever(FAR_CORNER, "{ zoom: 3, on: 'bell' }, 'Brass.', { zoom: 1 }", "", FLOOR));
    let held = "{ camera: { to: 'bell' } }, { zoom: 2 }";
    assert_hidden(&lever("[580, 320, 30, 30]", held, "", FLOOR), "nothing zooms out");
    let following = lever("[580, 320, 30, 30]", "{ zoom: 2 }", "", FLOOR);
    assert_eq!(Prover::of(&following.pack()).unwrap().prove().verdict, Verdict::Proved);
    assert_fine(&lever("[150, 100, 30, 30]", "{ zoom: 3, on: 'bell' }", "", FLOOR));
    assert_fine(&lever("[580, 320, 30, 30]", "", "onEnter: [{ zoom: 1.1 }]", FLOOR));
}

#[test]
fn every_effect_comes_back_the_same_from_a_save_at_any_instant() {
    let commands = "{ letterbox: true }, { ambientLight: '#234', ms: 3000, noWait: true }, { zoom: 2, on: 'bell' },
        { burst: 'sparks', count: 9 }, { zoom: 3, ms: 300, noWait: true }, { fade: 'out', color: '#f00' },
        { goto: 'yard', transition: { kind: 'wipe', towards: 'top' } }, { fade: 'in' }";
    let room =
        "particles: { rain: { kind: 'rain' } }, lights: { torch: { on: 'hero', flicker: 1 } }, onExit: [{ wait: 200 }]";
    let hall = with_yard(commands, room, "");
    let (mut play, mut looks) = (hall.play(), Vec::new());
    steps(&mut play, &["do use bell &"]);
    for _ in 0..90 {
        let mut loaded = Game::new(play.game().bundle().clone(), 5);
        loaded.load(&play.game().snapshot().encode()).unwrap();
        assert_eq!(frame(&loaded), frame(play.game()));
        looks.push(frame(&loaded).effects);
        steps(&mut play, &["wait 0.07"]);
    }
    assert!(looks.iter().any(|it| it.zoom.is_some() && it.sprays.len() == 2 && it.cover[3] > 0 && it.bars[0] > 0.0));
    assert!(looks.iter().any(|it| it.transition.is_some()));
    steps(&mut play, &["wait 3", "do use back", "wait 1"]);
    let back = frame(play.game()).effects;
    assert_eq!((back.ambient, back.zoom, back.bars, back.cover), (Some([0x22, 0x33, 0x44]), None, [0.0; 2], [0; 4]));
}

#[test]
fn a_save_says_version_2_only_while_it_holds_an_effect() {
    let mut play = with_yard("", "particles: { snow: { kind: 'snow' } }", "").play();
    let is_first = |play: &Play| play.game().snapshot().encode().starts_with(b"wayfare-save 1 ");
    assert!(is_first(&play));
    steps(&mut play, &[&format!("exec {OUT}")]);
    assert!(!is_first(&play));
    steps(&mut play, &[&format!("exec {IN}")]);
    assert!(is_first(&play));
}

#[test]
fn mistakes_are_named() {
    for (room, message) in [
        ("lights: { a: { radius: 9 } }", "a light needs either \"on\" or \"at\""),
        ("lights: { a: { on: 'bel' } }", "did you mean \"bell\""),
        ("particles: { a: { kind: 'smoke' } }", "need a place"),
        ("particles: { a: { kind: 'rain', area: [0, 0, 0, 9] } }", "no size"),
        ("particles: { a: { kind: 'rain', count: 5001 } }", "from 1 to 5000"),
        ("particles: { a: { kind: 'rain', image: 'leaf' } }", "leaf"),
        ("onEnter: [{ burst: 'sparx' }]", "unknown particles"),
        ("onEnter: [{ letterbox: 0.5 }]", "at most 0.4"),
        ("onEnter: [{ zoom: 0.5 }]", "from 1 to 8"),
    ] {
        let hall = lever(FAR_CORNER, "", room, "");
        let found = Packer::new(hall.0.path().join("game")).pack().diagnostics;
        assert!(found.iter().any(|it| it.render(false).contains(message)), "{room}: {found:#?}");
    }
}
