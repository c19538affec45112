//! Targets that no pointer can hit: what `check` says of them, and that no proof rests on one.

use wayfare_pack::{Prover, Verdict};

use crate::{FLOOR, Hall};

const LEVER: &str = "[300, 250, 20, 20]";
const WARDROBE: &str = "props: { wardrobe: { x: 310, y: 320, h: 200 } }";
const LONG_FLOOR: &str = "width: 1920, walk: { area: [[0, 300], [1920, 300], [1920, 400], [0, 400]] }";

/// A hall in which the `lever` at `rect` ends the game, and the `bell` at 100, 100 runs `commands`.
pub fn lever(rect: &str, commands: &str, room: &str, layout: &str) -> Hall {
    let room = format!(
        "hotspots: {{ lever: {{ name: 'lever' }}, bell: {{ name: 'bell' }} }},
        on: [{{ verb: 'use', a: 'lever', do: [{{ end: true }}] }}, {{ verb: 'use', a: 'bell', do: [{commands}] }}], {room}"
    );
    let layout = format!("hotspots: {{ lever: {{ rect: {rect} }}, bell: {{ rect: [100, 100, 40, 40] }} }}, {layout}");
    Hall::new("characters: { troll: { name: 'Troll' } }", &room, &layout)
}

#[track_caller]
fn assert_unknown(hall: &Hall, reason: &str) {
    let proof = Prover::of(&hall.pack()).unwrap().prove();
    assert_eq!(proof.verdict, Verdict::Unknown);
    let cause = &proof.findings[0].cause;
    assert!(cause.contains("\"lever\" in hall") && cause.contains(reason), "{cause}");
}

#[track_caller]
pub fn assert_hidden(hall: &Hall, reason: &str) {
    let found = hall.warnings("untappable");
    assert!(found.iter().any(|it| it.contains("\"lever\" cannot be tapped") && it.contains(reason)), "{found:?}");
    assert_unknown(hall, reason);
}

/// Answers the walkthrough.
#[track_caller]
pub fn assert_fine(hall: &Hall) -> Vec<String> {
    assert_eq!(hall.warnings("untappable"), [""; 0]);
    let proof = Prover::of(&hall.pack()).unwrap().prove();
    assert_eq!(proof.verdict, Verdict::Proved, "{:?}", proof.findings);
    proof.walkthrough.unwrap().steps
}

#[test]
fn under_a_prop_an_actor_or_an_equal_zone() {
    assert_hidden(&lever(LEVER, "", "props: { wardrobe: { name: 'wardrobe' } }", WARDROBE), "under \"wardrobe\"");
    let troll = lever(LEVER, "", "actors: { troll: { char: 'troll' } }", "actors: { troll: { x: 310, y: 320 } }");
    assert_hidden(&troll, "under \"troll\"");
    let room = "hotspots: { lever: { name: 'lever' }, wall: { name: 'wall' } }, on: [{ verb: 'use', a: 'lever', do: [{ end: true }] }]";
    let layout = format!("hotspots: {{ lever: {{ rect: {LEVER} }}, wall: {{ rect: {LEVER} }} }}");
    assert_hidden(&Hall::new("", room, &layout), "under \"wall\"");
}

#[test]
fn two_props_hide_it_only_if_they_meet() {
    let room = "props: { a: { name: 'a' }, b: { name: 'b' }, c: { name: 'c' } }";
    let layout = |x| {
        format!("props: {{ a: {{ x: 285, y: 280 }}, b: {{ x: {x}, y: 280 }}, c: {{ x: 300, y: 255, h: 8, z: 300 }} }}")
    };
    assert_hidden(&lever(LEVER, "", room, &layout(325)), "under \"a\" and \"b\"");
    assert_fine(&lever(LEVER, "", room, &layout(327)));
}

#[test]
fn scenery_and_clear_pixels_hide_nothing() {
    assert_fine(&lever(LEVER, "", "props: { wardrobe: {} }", WARDROBE));
    let painted = || lever(LEVER, "", "props: { wardrobe: { name: 'wardrobe', img: 'wood' } }", WARDROBE);
    assert_fine(&painted().art("wood", [100, 200], |x, _| !(50..58).contains(&x)));
    assert_hidden(&painted().art("wood", [100, 200], |x, _| !(70..78).contains(&x)), "under \"wardrobe\"");
}

#[test]
fn a_cover_that_the_story_takes_away_is_no_fault_and_the_walkthrough_takes_it_away() {
    for (prop, commands) in [
        ("", "{ hide: 'wardrobe' }"),
        ("visible: '!moved'", "{ set: 'moved' }"),
        ("states: { shut: 'wood', open: 'frame' }", "{ prop: ['wardrobe', 'open'] }"),
    ] {
        let hall = lever(LEVER, commands, &format!("props: {{ wardrobe: {{ name: 'wardrobe', {prop} }} }}"), WARDROBE);
        let hall = hall.block("wood", [100, 200]).art("frame", [100, 200], |x, _| x < 10);
        assert_eq!(assert_fine(&hall), ["do use bell", "do use lever"]);
    }
    let troll = ("actors: { troll: { char: 'troll' } }", "actors: { troll: { x: 310, y: 320 } }");
    assert_fine(&lever(LEVER, "{ walk: [500, 320], who: 'troll' }", troll.0, troll.1));
}

#[test]
fn a_cover_that_never_goes_or_comes_for_good_stops_the_proof() {
    for (visible, commands) in
        [("'!moved'", "{ if: 'moved', then: [{ set: 'moved' }] }"), ("'fallen'", "{ set: 'fallen' }")]
    {
        let hall =
            lever(LEVER, commands, &format!("props: {{ wardrobe: {{ name: 'it', visible: {visible} }} }}"), WARDROBE);
        assert_unknown(&hall, "under \"wardrobe\"");
    }
}

#[test]
fn a_cover_that_only_the_target_itself_can_move_stays() {
    let room = "hotspots: { lever: { name: 'lever' } }, actors: { troll: { char: 'troll' } },
        on: [{ verb: 'use', a: 'lever', do: [{ walk: [500, 320], who: 'troll' }, { end: true }] }]";
    let layout = format!("hotspots: {{ lever: {{ rect: {LEVER} }} }}, actors: {{ troll: {{ x: 310, y: 320 }} }}");
    assert_hidden(&Hall::new("characters: { troll: { name: 'Troll' } }", room, &layout), "under \"troll\"");
}

#[test]
fn a_gate_has_to_open_before_what_lies_far_behind_it_is_seen() {
    let layout = format!("{LONG_FLOOR}, blockers: {{ fence: [[700, 0], [720, 0], [720, 400], [700, 400]] }}");
    let fenced = |commands| lever("[1500, 250, 20, 20]", commands, "blockers: { fence: '!open' }", &layout);
    assert_eq!(assert_fine(&fenced("{ set: 'open' }")), ["do use bell", "do use lever"]);
    assert_unknown(&fenced(""), "\"fence\" can keep the hero too far away");
}

#[test]
fn a_hidden_target_that_the_win_does_without_is_only_a_warning() {
    let hall = lever("[0, 0, 0, 0]", "{ end: true }", "", "");
    assert_eq!(hall.warnings("untappable").len(), 1);
    assert_eq!(Prover::of(&hall.pack()).unwrap().prove().walkthrough.unwrap().steps, ["do use bell"]);
}

#[test]
fn of_no_size_or_outside_the_room() {
    assert_hidden(&lever("[300, 250, 0, 20]", "", "", ""), "no size");
    assert_hidden(&lever("[640, 250, 20, 20]", "", "", ""), "outside the room");
    assert_hidden(&lever("[300, -250, 20, 20]", "", "", ""), "outside the room");
    assert_fine(&lever("[630, 250, 200, 20]", "", "", ""));
}

#[test]
fn never_scrolled_into_view() {
    let (far, wide) = ("[1500, 250, 20, 20]", format!("width: 1920, {FLOOR}"));
    assert_hidden(&lever(far, "", "", &wide), "never scrolls");
    assert_hidden(&lever(far, "", "hero: false", LONG_FLOOR), "never scrolls");
    assert_hidden(&lever("[300, 900, 20, 20]", "", "", &format!("height: 1200, {FLOOR}")), "never scrolls");
    let islands = "width: 1920, walk: [{ area: [[0, 300], [600, 300], [0, 400]] }, { area: [[1400, 300], [1900, 300], [1900, 400]] }]";
    assert_hidden(&lever(far, "", "", islands), "never scrolls");
    assert_fine(&lever(far, "{ place: ['hero', [1800, 320]] }", "", islands));
    assert_fine(&lever(far, "", "", LONG_FLOOR));
    assert_fine(&lever("[940, 250, 20, 20]", "", "", &wide));
}

#[test]
fn lost_to_a_camera_that_is_never_handed_back() {
    let (away, back) = ("{ camera: { pan: 1600 } }", "{ camera: 'follow' }");
    for commands in [
        away.to_owned(),
        format!("{back}, {away}"),
        format!("{away}, {{ choice: [{{ text: 'Yes', do: [{back}] }}, {{ text: 'No' }}] }}"),
    ] {
        assert_hidden(&lever(LEVER, &commands, "", LONG_FLOOR), "rule hall.on[1]");
    }
    assert_hidden(&lever(LEVER, "", &format!("onEnter: [{away}]"), LONG_FLOOR), "nothing is sure to hand it back");
    assert_hidden(
        &lever("[1500, 250, 20, 20]", "{ camera: { to: 'hero' } }", "", LONG_FLOOR),
        "nothing is sure to hand it back",
    );
    for commands in [
        format!("{away}, {back}"),
        format!("{away}, {{ end: true }}"),
        format!("{away}, {{ goto: 'hall' }}"),
        format!("{away}, {{ choice: [{{ text: 'Yes', do: [{back}] }}] }}"),
        format!("{{ if: 'x', then: [{away}] }}, 'Look.', {{ if: 'x', then: [{back}] }}, {{ set: 'x' }}"),
    ] {
        assert_fine(&lever(LEVER, &commands, "", LONG_FLOOR));
    }
    let script = format!("scripts: [{{ id: 'back', loop: true, do: [{{ wait: 3000 }}, {back}] }}]");
    assert_fine(&lever(LEVER, away, &script, LONG_FLOOR));
    for guarded in [format!("while: 'peeks', do: [{back}]"), format!("do: [{{ waitUntil: 'peeks' }}, {back}]")] {
        let script = format!("scripts: [{{ id: 'back', {guarded} }}]");
        assert_hidden(&lever(LEVER, away, &script, LONG_FLOOR), "nothing is sure to hand it back");
        assert_fine(&lever(LEVER, &format!("{away}, {{ set: 'peeks' }}"), &script, LONG_FLOOR));
    }
}

#[test]
fn a_close_up_may_scroll_by_its_own_buttons() {
    let room = "hero: false, hotspots: { left: { name: 'left' }, right: { name: 'right' }, lever: { name: 'lever' } },
        on: [{ verb: 'use', a: 'lever', do: [{ end: true }] }, { verb: 'use', a: 'right', do: [{ camera: { pan: 960 } }] },
            { verb: 'use', a: 'left', do: [{ camera: { pan: 320 } }] }]";
    let layout = "width: 1280, hotspots: { right: { rect: [600, 0, 40, 40] }, left: { rect: [640, 0, 40, 40] },
        lever: { rect: [1000, 200, 40, 40] } }";
    assert_fine(&Hall::new("", room, layout));
}
