//! The sample game, played from its bundle.

use std::sync::LazyLock;

use wayfare_engine::{Bundle, Event};
use wayfare_pack::{Packer, Play};
use wayfare_tests::in_checkout;

use crate::properties::skipping_equals_watching;
use crate::session::Session;

pub fn bundle() -> &'static Bundle {
    static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
        let (packed, folder) = (Packer::new(in_checkout("examples/sample")).pack(), tempfile::tempdir().unwrap());
        assert!(packed.diagnostics.is_empty(), "{:#?}", packed.diagnostics);
        packed.write(folder.path().join("sample.wfb")).unwrap();
        Bundle::open(std::fs::read(folder.path().join("sample.wfb")).unwrap()).unwrap()
    });
    &BUNDLE
}

fn steps(name: &str) -> Vec<String> {
    let script = std::fs::read_to_string(in_checkout("examples/sample/tests").join(name)).unwrap();
    script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn every_playscript_passes_also_with_a_save_and_a_load_after_each_step() {
    for entry in std::fs::read_dir(in_checkout("examples/sample/tests")).unwrap() {
        let (name, mut play) = (entry.unwrap().file_name().into_string().unwrap(), Session::new(bundle().clone(), 0));
        for step in steps(&name).iter() {
            assert_eq!(play.attempt(step).error, None, "{name}: {step}");
        }
        assert_eq!(play.game().ended(), name == "walkthrough.play");
    }
}

#[test]
fn each_scene_of_the_walkthrough_can_be_skipped_at_any_moment() {
    let (mut play, mut cutscenes) = (Play::start(bundle().clone(), 0), 0);
    for step in steps("walkthrough.play").iter().filter(|step| !step.starts_with("expect")) {
        assert_eq!(play.step(&format!("{step} &")).error, None, "{step}");
        let mut settled = wayfare_engine::Game::new(bundle().clone(), 0);
        settled.restore(&play.game().snapshot());
        settled.settle();
        while play.game().clock() < settled.clock() {
            if !play.game().at_rest() {
                cutscenes += usize::from(play.game().in_cutscene());
                skipping_equals_watching(play.game(), step);
            }
            let left = settled.clock() - play.game().clock();
            play.game_mut().advance(left.min(3700) as u32);
        }
    }
    assert!(play.game().ended() && cutscenes > 3);
}

#[test]
fn saves_of_the_first_release_load_with_nothing_lost_and_are_played_to_the_end() {
    // Each save, the steps that bring it back to today's walkthrough, and the step at which it joins.
    let saves: [(&str, &[&str], &str); 8] = [
        ("warden", &[], "do give returned_ticket warden"),
        ("trip", &[], "wait 15"),
        ("fed", &["do use bud", "do use east"], "do take acorn"),
        ("dew", &["do use dew"], "do use gold_vine"),
        ("awake", &["do use north", "do take acorn", "do use south"], "do use cup trees"),
        ("hollow", &[], "do take low_puff"),
        ("ascent", &[], "do use moored"),
        ("dial", &["do use wheel2"], "do use wheel3"),
    ];
    let walkthrough = steps("walkthrough.play");
    for (name, detour, joins_at) in saves {
        let save = std::fs::read(in_checkout(&format!("tests/frozen/late-post/{name}.save"))).unwrap();
        let mut play = Play::start(bundle().clone(), 0);
        // Two were made in the middle of scenes that have been staged anew.
        let rewinds = usize::from(["warden", "ascent"].contains(&name));
        let notices = play.game_mut().load(&save).unwrap();
        assert!(notices.len() == rewinds && notices.iter().all(|it| it.contains("just before")), "{name}: {notices:?}");
        let rest = walkthrough.iter().map(String::as_str).skip_while(|&step| step != joins_at);
        for step in detour.iter().copied().chain(rest) {
            assert_eq!(play.step(step).error, None, "{name}: {step}");
        }
        assert!(play.game().ended(), "{name}");
    }
}

#[test]
fn the_handbook_gives_no_hint_unasked() {
    let (mut play, mut said) = (Play::start(bundle().clone(), 0), Vec::new());
    for step in steps("walkthrough.play") {
        for event in &play.step(&step).events {
            if let Event::Say { who, text, .. } = event
                && who == "guide"
            {
                said.push(text.clone());
            }
        }
    }
    let directions = ["Murmur", "Vesper", "liftwort", "flasks"];
    assert!(!said.is_empty() && !said.iter().any(|line| directions.iter().any(|it| line.contains(it))), "{said:#?}");
}

#[test]
fn every_sound_but_the_footsteps_has_a_caption() {
    let captions = &bundle().story().presentation.captions;
    for (index, sound) in bundle().media().sounds.iter().enumerate() {
        let has_caption = captions.iter().any(|(captioned, _)| captioned.index() == index);
        assert_eq!(has_caption, !sound.id.starts_with("step_"), "{}", sound.id);
    }
}
