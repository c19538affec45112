//! No proof rests on a target that a tween has hidden, and an ordinary tween stops none.

use fastrand::Rng;
use wayfare_pack::{Proof, Prover, Verdict};

use crate::{FLOOR, Hall, at};

const PROPS: &str = "lever: { x: 300, y: 250, h: 20 }, crate: { x: 500, y: 320, h: 120 }";

/// The `bell` runs `commands` once, and only then does the `lever` end the game.
fn hall(commands: &str, room: &str, layout: &str) -> Hall {
    let room = format!(
        "hotspots: {{ bell: {{ name: 'bell' }} }}, props: {{ lever: {{ name: 'lever' }}, crate: {{ name: 'crate' }} }},
        on: [{{ verb: 'use', a: 'lever', if: 'rung', do: [{{ end: true }}] }},
             {{ verb: 'use', a: 'bell', if: '!rung', do: [{{ set: 'rung' }}, {commands}] }}], {room}"
    );
    let game = "objectTypes: { box: { name: 'box', h: 100 } }";
    Hall::new(game, &room, &format!("hotspots: {{ bell: {{ rect: [20, 20, 40, 40] }} }}, {layout}"))
}

fn plain(commands: &str) -> Hall {
    hall(commands, "", &format!("{FLOOR}, props: {{ {PROPS} }}"))
}

fn prove(hall: &Hall) -> Proof {
    Prover::of(&hall.pack()).unwrap().prove()
}

#[track_caller]
fn assert_proved(hall: &Hall) -> Vec<String> {
    let proof = prove(hall);
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
    proof.walkthrough.unwrap().steps
}

#[track_caller]
fn assert_unknown(hall: &Hall, reason: &str) {
    let proof = prove(hall);
    assert_eq!(proof.verdict, Verdict::Unknown);
    assert!(proof.findings.iter().any(|it| it.cause.contains(reason)), "{:?}", proof.findings);
}

#[test]
fn a_turned_picture_takes_taps_only_where_it_shows() {
    let layout = "props: { hook: { x: 300, y: 200, anchor: [0.5, 0.5], angle: 90, scale: 2 } }";
    let hall = Hall::new("", "props: { hook: { name: 'hook', img: 'hook' } }", layout);
    let mut play = hall.art("hook", [100, 100], |x, y| x < 20 || y < 20).play();
    assert_eq!([at(&play, 300, 110), at(&play, 390, 200), at(&play, 210, 200)], ["hook", "hook", "floor"]);
    assert!(play.step("exec { tween: 'hook', to: { angle: 225 } }").ok());
    assert_eq!([at(&play, 300, 330), at(&play, 300, 70)], ["hook", "floor"]);
    assert_eq!(play.game().target_at(play.game().targets()[0].anchor).as_deref(), Some("hook"));
}

#[test]
fn ordinary_tweens_are_proved() {
    for commands in [
        "{ tween: 'crate', to: { x: 100 } }",
        "{ tween: 'crate', by: { x: -50 } }",
        "{ tween: 'crate', to: { x: 2000 } }",
        "{ tween: 'lever', to: { opacity: 0, tint: '#f00' } }",
        "{ tween: 'lever', by: { angle: 90 } }",
        "{ inc: 'turns' }, { tween: 'lever', to: { angle: { expr: 'turns * 30' } } }",
        "{ tween: 'lever', by: { lift: 10 }, yoyo: true, repeat: 'forever' }, { wait: 300 }, { stopTween: 'lever' }",
        "{ tween: 'crate', to: { x: 300 }, yoyo: true, repeat: 'forever' }",
        "{ tween: 'lever', to: { scale: 0 } }, { tween: 'lever', to: { scale: 1 } }",
        "{ tween: 'crate', to: { x: 300 } }, { depth: 'lever', z: 399 }",
        "{ tween: 'crate', to: { x: 300 } }, { hide: 'crate' }",
        "{ tween: 'hero', to: [50, -200] }",
        "{ attach: 'crate', to: 'hero', offset: [0, -20] }",
    ] {
        eprintln!("{commands}");
        assert_proved(&plain(commands));
    }
}

#[test]
fn a_target_that_is_tweened_away_or_covered_stops_the_proof() {
    for (commands, reason) in [
        ("{ tween: 'lever', to: { x: 900 } }", "out of view"),
        ("{ tween: 'lever', by: { lift: 900 }, noWait: true }", "out of view"),
        ("{ tween: 'lever', to: { scale: [1, 0] } }", "no size"),
        ("{ tween: 'lever', to: { x: { expr: '450 * 2' } } }", "out of view"),
        (
            "{ tween: 'lever', to: { x: 9000 }, yoyo: true, noWait: true }, { wait: 400 }, { stopTween: 'lever' }",
            "out of view",
        ),
        ("{ attach: 'lever', to: 'crate' }, { tween: 'crate', to: { x: 2000 } }", "out of view"),
        ("{ tween: 'lever', to: [500, 280] }", "\"lever\""),
        ("{ tween: 'crate', to: { x: 300 } }", "under \"crate\""),
        ("{ tween: 'crate', to: { scale: 5 } }", "under \"crate\""),
        ("{ parallel: [[{ tween: 'crate', to: { x: 300 } }], ['Look out!']] }", "under \"crate\""),
        ("{ spawn: 'box', id: 'box', at: 'hero' }, { tween: 'box', to: [300, 300] }", "under \"box\""),
    ] {
        eprintln!("{commands}");
        assert_unknown(&plain(commands), reason);
    }
}

#[test]
fn the_walkthrough_slides_a_cover_away_first() {
    let room = "props: { lever: { name: 'lever' }, crate: { name: 'crate' } }, on: [
        { verb: 'use', a: 'lever', do: [{ end: true }] }, { verb: 'use', a: 'crate', do: [{ tween: 'crate', to: { x: GOAL } }] }]";
    let layout = format!("props: {{ {} }}", PROPS.replace("500", "300"));
    assert_eq!(assert_proved(&Hall::new("", &room.replace("GOAL", "500"), &layout)), ["do use crate", "do use lever"]);
    assert_unknown(&Hall::new("", &room.replace("GOAL", "310"), &layout), "under \"crate\"");
}

#[test]
fn a_target_may_fly_off_once_it_has_served() {
    let room = "props: { bird: { name: 'bird' }, lever: { name: 'lever' } }, onEnter: [{ tween: 'bird', to: [200, 100] }], on: [
        { verb: 'use', a: 'bird', do: [{ set: 'told' }, { tween: 'bird', to: [-200, 0] }] },
        { verb: 'use', a: 'lever', if: 'told', do: [{ end: true }] }]";
    let layout = "props: { bird: { x: 900, y: 0 }, lever: { x: 300, y: 250 } }";
    assert_proved(&Hall::new("", room, layout));
    let scared = room.replace("on: [", "on: [{ verb: 'take', a: 'bird', do: [{ tween: 'bird', to: [-200, 0] }] },");
    assert_unknown(&Hall::new("", &scared, layout), "\"bird\"");
}

#[test]
fn a_hero_who_is_thrown_over_a_gap_may_never_see_the_target_again() {
    let floors = "width: 2400, entries: { default: [100, 350] }, walk: [
        { area: [[0, 300], [600, 300], [600, 400], [0, 400]] }, { area: [[1600, 300], [2400, 300], [2400, 400], [1600, 400]] }]";
    let leap = |lever: &str, goal: &str| {
        hall(
            &format!("{{ tween: 'hero', to: {goal} }}"),
            "",
            &format!("{floors}, props: {{ {} }}", PROPS.replace("300", lever)),
        )
    };
    assert_unknown(&leap("300", "[2000, 350]"), "too far away");
    assert_proved(&leap("300", "[500, 350]"));
    assert_proved(&leap("2100", "[2000, 350]"));
}

#[test]
fn a_tween_takes_the_hero_over_a_trigger_without_setting_it_off() {
    let with = |commands: &str, on_enter: &str| {
        let layout = format!(
            "{FLOOR}, entries: {{ default: [50, 350] }}, triggers: {{ wire: {{ rect: [150, 290, 20, 110] }} }}, props: {{ {PROPS} }}"
        );
        hall(commands, &format!("triggers: {{ wire: {{ onEnter: [{on_enter}] }} }}"), &layout)
    };
    let pushed_back = "'A wire.', { walk: [100, 350] }";
    assert_eq!(
        prove(&with("{ tween: 'hero', to: { lift: 30 }, yoyo: true }", pushed_back)).verdict,
        Verdict::Unwinnable
    );
    assert_proved(&with(
        "{ tween: 'hero', to: [250, 350] }",
        "{ if: '!rung', then: ['A wire.', { walk: [100, 350] }] }",
    ));
    assert_unknown(&with("{ tween: 'hero', by: { x: 200 } }", pushed_back), "steps matter");
    assert_unknown(&with("{ tween: 'hero', to: [250, 350], noWait: true }", pushed_back), "steps matter");
}

fn any_motion(dice: &mut Rng) -> String {
    let (what, other) = if dice.bool() { ("lever", "crate") } else { ("crate", "lever") };
    let mut pick = |options: &[&'static str]| options[dice.usize(..options.len())];
    let change = pick(&[
        "to: { x: 300 }",
        "to: { x: 500 }",
        "to: [380, 330]",
        "to: { y: 900 }",
        "by: { x: -200 }",
        "by: { x: 200 }",
        "by: { lift: 200 }",
        "to: { scale: 0 }",
        "to: { scale: 4 }",
        "to: { scale: 1 }",
        "by: { angle: -90 }",
        "to: { anchor: [2, 1] }",
        "path: [[0, 0], [500, 290]], curve: true",
    ]);
    let tempo =
        pick(&["", "", "", "noWait: true", "yoyo: true, noWait: true", "ease: 'elastic', noWait: true", "repeat: 2"]);
    match dice.u8(..12) {
        0 => format!("{{ wait: {} }}, {{ stopTween: '{what}', finish: {} }}", dice.u32(..600), dice.bool()),
        1 => format!("{{ depth: '{what}', z: {} }}", dice.u32(200..400)),
        2 if what == "lever" => {
            format!("{{ attach: '{what}', to: '{other}', offset: [0, -50], behind: {} }}", dice.bool())
        }
        3 => format!("{{ detach: '{what}' }}"),
        _ => format!("{{ tween: '{what}', {change}, {tempo} }}"),
    }
}

#[test]
fn whatever_is_proved_can_be_tapped_in_play() {
    let (count, mut proved, mut hidden) = (std::env::var("WAYFARE_SEEDS").map_or(120, |it| it.parse().unwrap()), 0, 0);
    for seed in 0..count {
        let mut dice = Rng::with_seed(seed);
        let commands = (0..dice.usize(1..5)).map(|_| any_motion(&mut dice)).collect::<Vec<_>>().join(", ");
        let hall = plain(&commands);
        let mut play = hall.play();
        assert!(play.step("do use bell").ok() && play.step("wait 5").ok(), "{commands}");
        let (is_proved, why) = (prove(&hall).verdict == Verdict::Proved, play.game().why_hidden("lever"));
        assert!(!is_proved || why.is_none(), "{commands}: {why:?}");
        (proved, hidden) = (proved + u64::from(is_proved), hidden + u64::from(why.is_some()));
    }
    assert!(hidden * 8 > count && proved * 10 > (count - hidden) * 8, "{proved} proved and {hidden} hidden of {count}");
}
