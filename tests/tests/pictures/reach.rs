//! Targets that the hero cannot walk to.

use crate::Hall;

const STRIPS: &str = "entries: { default: [100, 350] }, actors: { guard: { x: 300, y: 210 } },
    walk: [{ area: [[0, 300], [640, 300], [640, 400], [0, 400]] }, { area: [[0, 200], [640, 200], [640, 220], [0, 220]] }]";
const AFAR: &str = "{ verb: ['look', 'talk'], a: 'guard', approach: false, do: ['Not so loud.'] }";

fn is_reported(room: &str) -> bool {
    let game = "characters: { guard: { name: 'Guard' } }, items: { coin: { name: 'coin' } }";
    let hall = Hall::new(game, &format!("actors: {{ guard: {{ char: 'guard' }} }}, {room}"), STRIPS);
    !hall.warnings("unreachable-on-foot").is_empty()
}

#[test]
fn a_target_that_is_only_used_from_afar_may_stand_off_the_floor() {
    assert!(!is_reported(&format!("on: [{AFAR}]")));
    assert!(!is_reported("on: [{ verb: 'give', a: 'coin', b: 'guard', approach: false, do: ['Catch!'] }]"));
}

#[test]
fn any_answer_that_walks_there_is_reported() {
    assert!(is_reported(""));
    assert!(is_reported(&format!("on: [{AFAR}, {{ verb: 'give', a: 'coin', b: 'guard', do: ['Here.'] }}]")));
    let wave = "on: [{ verb: 'use', a: 'guard', approach: false, do: ['Yoo-hoo!'] }]";
    assert!(is_reported(&format!("{wave}, look: {{ guard: 'A guard.' }}")));
    assert!(is_reported(&format!("{wave}, talk: {{ guard: [{{ topic: 'Hello.' }}] }}")));
}
