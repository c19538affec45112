//! `check --since`: what a save of an earlier release would lose.

use wayfare_engine::Bundle;
use wayfare_pack::{Code, Play, Severity};
use wayfare_tests::in_checkout;

use crate::draft::{Draft, everything};

fn losses(new: &Draft) -> Vec<String> {
    losses_since(everything().bundle(), new)
}

fn losses_since(release: Bundle, new: &Draft) -> Vec<String> {
    let mut written = new.write();
    written.packer = written.packer.since(release);
    let found = written.packer.pack().diagnostics.into_iter();
    found
        .filter(|found| found.code == Code::SaveLoses || found.severity == Severity::Error)
        .map(|found| found.message)
        .collect()
}

/// Follows what the messages advise.
fn migrated(new: &Draft, losses: &[String]) -> Draft {
    let advice = losses.iter().filter_map(|loss| Some(&loss[loss.find("rename")?..loss.find(" would keep")?]));
    let steps: String = advice.map(|rename| format!("{{ from: 2, {rename} }}, ")).collect();
    new.edit("saveVersion: 2, migrations: [", &format!("saveVersion: 3, migrations: [{steps}"))
}

#[test]
fn added_content_loses_nothing() {
    assert_eq!(losses(&everything()), [""; 0]);
    let more = everything()
        .with("--- rooms/attic.json5\n{ name: 'Attic' }")
        .edit("{ once: ['Once.'] }", "'New.', { once: ['Once.'] }");
    assert_eq!(losses(&more), [""; 0]);
}

#[test]
fn a_renamed_note_has_a_migration_and_a_renamed_achievement_has_none() {
    let game = everything().edit("clue", "lead");
    assert_eq!(losses(&migrated(&game, &losses(&game))), [""; 0]);
    assert!(losses(&game)[0].contains(r#"the note "clue": renameId: { "clue": "lead" }"#));
    assert_eq!(losses(&everything().edit("ringer", "chimer")), [r#"a player would lose the achievement "ringer""#]);
}

#[test]
fn each_rename_is_named_with_the_migration_that_keeps_it() {
    let renames = [
        ("yard", "court", r#"the room "yard": renameRoom: { "yard": "court" }"#),
        ("book", "guide", r#"the item "book": renameItem: { "book": "guide" } would keep it; dropItem: ["book"]"#),
        ("mood", "temper", r#"the flag "mood": renameFlag: { "mood": "temper" }"#),
        ("visits", "calls", r#"renameFlag: { "hall.visits": "hall.calls" }"#),
        ("lamp", "lantern", r#"renameProp: { "hall.lamp": "hall.lantern" }"#),
        ("weather", "climate", r#"the topic "weather" in hall: renameId: { "weather": "climate" }"#),
        ("{ once: ['Once.'] }", "{ once: ['Edited.'], id: 'first' }", r#"": "first" } would keep it"#),
        ("{ topic: 'Leave.',", "{ id: 'go', topic: 'Go.',", r#"the topic ("Leave.") of "ida" in hall"#),
        ("pace", "stroll", r#"the script "hall.pace": renameId"#),
        ("'earth'", "'terra'", r#"renameDestination: { "earth": "terra" }"#),
        (
            "['Once.']",
            "['Once.', { wait: 9 }]",
            r##"the once block ("Once.") of "take,use lever" in hall: renameId: { "#"##,
        ),
    ];
    for (old, new, advice) in renames {
        let game = everything().edit(old, new);
        let lost = losses(&game);
        assert!(lost.len() == 1 && lost[0].contains(advice), "{old}: {lost:?}");
        assert_eq!(losses(&migrated(&game, &lost)), [""; 0], "{old}");
    }
}

#[test]
fn rewording_loses_nothing() {
    let with_line = everything().edit("{ wait: 500 }", "'Teh end.'");
    let mut game = with_line.edit("Teh end.", "The end.");
    for text in ["Once.", "Tick.", "Leave.", "More.", "Creak.", "New here.", "Hello.", "Ding."] {
        game = game.edit(text, &text.to_uppercase());
    }
    assert_eq!(losses_since(with_line.bundle(), &game), [""; 0]);
}

#[test]
fn a_script_that_would_begin_again_is_named() {
    let lost = |old, new| losses(&everything().edit(old, new));
    assert_eq!(
        lost("{ wait: 500 }", "{ wait: 600 }"),
        [r#"a save would lose its place in the script "hall.pace": the logic of script "pace" has changed"#]
    );
    assert_eq!(
        lost("{ wait: 100 }", "{ wait: 100 }, 'Late.'"),
        [r#"a save would lose its place in the script "clock": the logic of routine "dawdle" has changed"#]
    );
}

/// Its saves hold no skeletons.
#[test]
fn a_version_1_bundle_is_given_the_migration_that_keeps_what_was_reworded() {
    let frozen = |name: &str| std::fs::read(in_checkout("tests/frozen/1").join(name)).unwrap();
    let released = || Bundle::open(frozen("game.wfb")).unwrap();
    let mut game = Draft::default();
    for name in everything().files.into_keys() {
        let text = std::fs::read_to_string(in_checkout("tests/frozen/1/game").join(&name));
        game.files.extend(text.ok().or(name.ends_with(".ogg").then(String::new)).map(|text| (name, text)));
    }
    assert_eq!(losses_since(released(), &game), [""; 0]);
    let load = |game: &Draft| {
        let mut play = Play::start(game.bundle(), 0);
        let notices = play.game_mut().load(&frozen("mid-line.save")).unwrap();
        (play, notices)
    };

    let reworded = game.edit("'Once.'", "{ say: 'Just once.', id: 'once' }").edit("Leave.", "Go away.");
    assert!(load(&reworded).1[0].contains("just before"));
    let [loss] = &losses_since(released(), &reworded)[..] else { panic!("not one loss") };
    let step = &loss[loss.rfind("reworded:").unwrap()..loss.find(" would keep").unwrap()];
    let steps = format!("saveVersion: 3, migrations: [{{ from: 2, {step} }}, ");
    let kept = reworded.edit("saveVersion: 2, migrations: [", &steps);
    assert_eq!(losses_since(released(), &kept), [""; 0]);
    let (mut play, notices) = load(&kept);
    assert_eq!((notices, &*play.game().speech()[0].text), (vec![], "Just once."));
    play.run("wait 20\nchoose 1").unwrap();
    assert_eq!(play.step("do use lever").said()[0], "Later.");

    let changed = losses_since(released(), &game.edit("{ wait: 500 }", "{ wait: 600 }"));
    assert!(matches!(&changed[..], [only] if only.contains("the logic of script")), "{changed:?}");
}

#[test]
fn what_no_migration_keeps_is_named_too() {
    assert_eq!(losses(&everything().edit("square", "plaza")), [r#"a save would lose the place on the map "square""#]);
    assert_eq!(
        losses(&everything().edit("'on'", "'lit'").edit("on: 'dot'", "lit: 'dot'")),
        [r#"a save would lose the state "on" of "hall.lamp""#]
    );
}

#[test]
fn what_is_dropped_on_purpose_is_no_loss() {
    let game = everything()
        .edit("mood", "temper")
        .edit("saveVersion: 2, migrations: [", "saveVersion: 3, migrations: [{ from: 2, dropFlag: 'mood' }, ");
    assert_eq!(losses(&game), [""; 0]);
}

#[test]
fn a_migration_of_an_earlier_version_does_not_help() {
    let game = everything().edit("mood", "temper").edit("bright: 'lit'", "mood: 'temper'");
    assert_eq!(losses(&game).len(), 1);
}

#[test]
fn another_id_or_a_lower_version_refuses_every_save() {
    let older = everything()
        .edit("saveVersion: 2, migrations: [{ from: 1, renameFlag: { bright: 'lit' }, dropItem: ['rock'] }],", "");
    for game in [everything().edit("id: 'all'", "id: 'other'"), older] {
        assert!(matches!(&losses(&game)[..], [only] if only.starts_with("every save would be refused")));
    }
}

#[test]
fn a_save_loads_with_no_loss_after_the_advised_migration() {
    let mut play = Play::start(everything().bundle(), 0);
    play.run("exec { set: 'lit' }\ndo use lever\nexpect said Once.\nchoose 1").unwrap();
    let game = everything().edit("{ once: ['Once.'] }", "{ once: ['Edited.'], id: 'first' }").edit("hall", "lobby");
    // What a lost room holds is reported once the room is kept.
    let game = migrated(&game, &losses(&game));
    let game = migrated(&game.edit("saveVersion: 3", "saveVersion: 2"), &losses(&game));
    let mut later = Play::start(game.bundle(), 0);
    assert_eq!(later.game_mut().load(&play.game().save()).unwrap(), [""; 0]);
    assert_eq!(later.step("do use lever").said()[0], "Later.");
}
