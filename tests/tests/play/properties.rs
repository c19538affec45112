//! What holds of every game at every moment. `WAYFARE_SEEDS=2000` tries more games than the usual few dozen.

use fastrand::Rng;
use serde_json::{Value, json};
use wayfare_engine::{Bundle, Frame, Game, Input};
use wayfare_format::{Entry, SectionKind, header};
use wayfare_pack::Play;
use wayfare_tests::generated::{small, styled, trodden};

use crate::session::{Session, draft, is_sound, pack, saved};
use crate::{monkey, sample};

fn count(usual: u64) -> u64 {
    std::env::var("WAYFARE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// Each game with a seed: generated ones, and the sample game from each checkpoint in turn.
fn games(usual: u64) -> impl Iterator<Item = (u64, Bundle, String)> {
    (0..count(usual)).map(|seed| match seed % 8 {
        0 => {
            let story = sample::bundle().story();
            let (checkpoint, _) = story.checkpoints[seed as usize / 8 % story.checkpoints.len()];
            (seed, sample::bundle().clone(), format!("checkpoint {}", &story[checkpoint]))
        }
        1 | 5 => (seed, trodden(seed).pack(), "wait 0".into()),
        3 => (seed, styled(seed / 8).pack(), "wait 0".into()),
        _ => (seed, small(seed).pack(), "wait 0".into()),
    })
}

/// Calls `visit` at each moment of a monkey's play.
fn at_random_moments(usual: u64, mut visit: impl FnMut(&Game, &mut Rng, u64)) {
    for (seed, bundle, first) in games(usual) {
        let (mut play, mut dice) = (Play::start(bundle, seed), Rng::with_seed(seed));
        play.step(&first);
        for _ in 0..40 {
            play.step(&monkey::step(play.game(), &mut dice));
            visit(play.game(), &mut dice, seed);
        }
    }
}

fn fork(game: &Game) -> Game {
    let mut fork = Game::new(game.bundle().clone(), 99);
    fork.restore(&game.snapshot());
    fork.take_events();
    fork
}

#[test]
fn saving_and_loading_at_any_moment_equals_never_stopping() {
    for (seed, bundle, first) in games(32) {
        let (mut play, mut dice) = (Session::new(bundle, seed), Rng::with_seed(seed));
        println!("seed {seed}");
        play.attempt(&first);
        for _ in 0..40 {
            play.attempt(&monkey::step(play.game(), &mut dice));
        }
    }
}

#[test]
fn the_result_never_depends_on_how_time_is_cut_into_frames() {
    at_random_moments(16, |game, dice, seed| {
        let (mut whole, mut cut) = (fork(game), fork(game));
        let frames: Vec<u32> = (0..12).map(|_| dice.u32(..400)).collect();
        whole.advance(frames.iter().sum());
        for &ms in frames.iter() {
            cut.advance(ms);
        }
        assert_eq!((saved(&cut), cut.take_events()), (saved(&whole), whole.take_events()), "seed {seed}");
    });
}

/// Skips a cutscene or a line of one copy, watches the other for as long, and compares them.
pub fn skipping_equals_watching(game: &Game, label: &str) {
    let (mut skipped, mut watched) = (fork(game), fork(game));
    skipped.input(Input::Skip).unwrap();
    let span = (skipped.clock() - game.clock()) as u32;
    watched.advance(span);
    assert_eq!(saved(&skipped), saved(&watched), "{label}");
    // All that may sound is what watching begins in the instant that the skip ends.
    let mut last_instant = fork(game);
    last_instant.advance(span.saturating_sub(1));
    last_instant.take_events();
    last_instant.advance(span.min(1));
    let (allowed, heard) = (last_instant.take_events(), skipped.take_events());
    let is_stray = |event: &&wayfare_engine::Event| is_sound(event) && game.in_cutscene() && !allowed.contains(event);
    assert_eq!(heard.iter().find(is_stray), None, "{label}");
}

/// Commands that take time, make sound or leave a mark.
fn scene(dice: &mut Rng, depth: u32, in_parallel: bool) -> Value {
    let command = |_| {
        let (who, at) = (dice.choice(["hero", "ida"]), [dice.u32(..640), dice.u32(280..400)]);
        match dice.u8(..if depth == 0 { 10 } else { 13 }) {
            0 | 1 => json!({ "say": [who, "Word. ".repeat(dice.usize(1..9))] }),
            2 | 3 => json!({ "walk": at, "who": who }),
            4 => json!({ "wait": dice.u32(..2000) }),
            5 => json!({ "sfx": "bang" }),
            6 => json!({ "music": dice.choice([json!("calm"), json!({ "push": "chase" }), json!({ "pop": true })]) }),
            7 => json!({ "random": [[{ "set": ["last", dice.u8(..)] }], [{ "inc": "last" }]] }),
            8 if !in_parallel => json!({ "goto": dice.choice(["hall", "yard"]) }),
            8 | 9 => json!({ "place": [who, at] }),
            10 if !in_parallel => json!({ "choice": [{ "text": "Yes", "do": scene(dice, 0, false) }] }),
            10 | 11 => json!({ "parallel": [scene(dice, depth - 1, true), scene(dice, depth - 1, true)] }),
            _ => json!({ "cutscene": scene(dice, depth - 1, in_parallel) }),
        }
    };
    (0..4).map(command).collect()
}

#[test]
fn skipping_at_any_moment_equals_watching() {
    let audio = json!({ "sfx": { "bang": "tone.ogg" }, "music": { "calm": "tone.ogg", "chase": "tone.ogg" } });
    let rooms =
        json!({ "hall": { "actors": { "ida": { "char": "ida" } } }, "yard": { "music": "calm", "onEnter": ["Out."] } });
    let bundle = pack(&draft(json!({ "audio": audio, "characters": { "ida": { "name": "Ida" } } }), rooms));
    for seed in 0..count(60) {
        let (mut play, mut dice) = (Play::start(bundle.clone(), seed), Rng::with_seed(seed));
        let commands = json!([{ "cutscene": scene(&mut dice, 2, false) }, scene(&mut dice, 0, false)[0], "After."]);
        assert_eq!(play.step(&format!("exec {commands} &")).error, None);
        while !play.game().at_rest() {
            skipping_equals_watching(play.game(), &format!("seed {seed}"));
            let wait = format!("wait {}", f64::from(dice.u32(..3000)) / 1000.0);
            play.step(if play.game().choices().is_empty() { &wait } else { "choose 1 &" });
        }
    }
    at_random_moments(16, |game, _, seed| {
        if !game.at_rest() {
            skipping_equals_watching(game, &format!("seed {seed}"));
        }
    });
}

#[test]
fn any_input_returns_and_the_game_can_always_be_drawn() {
    at_random_moments(40, |game, _, seed| {
        let mut frame = Frame::default();
        game.draw(&mut frame);
        assert!(!frame.draws.is_empty() && frame.camera.x.is_finite(), "seed {seed}");
        let mut game = fork(game);
        game.settle();
        assert!(game.at_rest() || !game.choices().is_empty() || game.question().is_some(), "seed {seed}");
    });
}

/// Replaces one value somewhere in `json`.
fn garble(json: &mut Value, dice: &mut Rng, odd: &[Value]) {
    let mut parts: Vec<&mut Value> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && dice.u8(..8) > 0 {
        return garble(parts.swap_remove(dice.usize(..parts.len())), dice, odd);
    }
    let alike = odd.iter().filter(|it| std::mem::discriminant(*it) == std::mem::discriminant(json)).collect::<Vec<_>>();
    *json = dice.choice(alike).cloned().unwrap_or_default();
}

#[test]
fn a_save_that_passes_its_checksum_but_holds_nonsense_never_panics() {
    let odd = json!([0, 1, -1, 4294967295_u32, u64::MAX, 1e300, "", "hero", "nowhere", "a.b", true, false, [], {}]);
    let mut loaded = 0;
    at_random_moments(16, |game, dice, _| {
        let mut document: Value = serde_json::from_str(saved(game).split_once('\n').unwrap().1).unwrap();
        garble(&mut document["now"], dice, odd.as_array().unwrap());
        let body = document.to_string();
        let mut play = Play::of(fork(game));
        let save = format!("wayfare-save 1 {:08x}\n{body}", crc32fast::hash(body.as_bytes()));
        loaded += usize::from(play.game_mut().load(save.as_bytes()).is_ok());
        for _ in 0..3 {
            play.step(&monkey::step(play.game(), dice));
            play.game().draw(&mut Frame::default());
            play.game().save();
        }
    });
    assert!(loaded > 100, "only {loaded} were loaded");
}

#[test]
fn a_bundle_that_passes_its_checksums_but_holds_nonsense_never_panics() {
    let mut played = 0;
    for seed in 0..count(16) {
        let (bundle, mut dice) = (small(seed).pack(), Rng::with_seed(seed));
        for _ in 0..40 {
            let mut sections: Vec<_> =
                bundle.entries().map(|it| (*it, bundle.section(it.kind, it.number).unwrap())).collect();
            let garbled = dice.choice([SectionKind::OF_STORY, &[SectionKind::GROUND]].concat()).unwrap();
            let (entry, bytes) = sections.iter_mut().find(|(entry, _)| entry.kind == garbled).unwrap();
            let at = dice.usize(..bytes.len());
            bytes[at] = dice.choice([0, 1, 2, 9, 127, 250]).unwrap();
            *entry = Entry::of(entry.kind, entry.number, bytes);
            let (entries, bodies): (Vec<_>, Vec<_>) = sections.into_iter().unzip();
            let Ok(bundle) = Bundle::open([header(&entries), bodies.concat()].concat()) else { continue };
            let mut play = Play::start(bundle, seed);
            for _ in 0..8 {
                play.step(&monkey::step(play.game(), &mut dice));
                play.game().draw(&mut Frame::default());
            }
            played += 1;
        }
    }
    assert!(played > 100, "only {played} were played");
}

#[test]
fn a_garbled_step_is_refused_or_made_and_never_panics() {
    let extras = [
        "exec { wait: 5 }",
        "exec [{ set: ['a', 1] }, 'Hi {flag:a}']",
        "expect { has: 'key' }",
        "expect said x",
        "wait 1e3",
    ];
    let mut refused = 0;
    at_random_moments(8, |game, dice, _| {
        let step = if dice.bool() { monkey::step(game, dice) } else { dice.choice(extras).unwrap().into() };
        let mut letters: Vec<char> = step.chars().collect();
        let at = dice.usize(..letters.len());
        letters.splice(at..at + dice.usize(..2), dice.choice(Vec::from_iter(" &-'{}[]\\é世\0.e".chars())));
        refused += usize::from(!Play::of(fork(game)).step(&String::from_iter(letters)).ok());
    });
    assert!(refused > 100, "only {refused} were refused");
}
