//! Content at and past the stated limits.

use crate::draft::Draft;

fn hall(fields: &str) -> Draft {
    let mut game = Draft::new("--- game.json5\n{ id: 'a', title: 'A', start: { room: 'hall' } }");
    game.files.insert("rooms/hall.json5".into(), format!("{{ name: 'Hall', {fields} }}"));
    game
}

#[track_caller]
fn refused(game: &Draft, cause: &str) {
    let packed = game.pack();
    assert!(
        packed.bundle().is_none() && packed.diagnostics[0].message.contains(cause),
        "{:?}",
        packed.diagnostics.first()
    );
}

#[test]
fn commands_and_conditions_may_nest_128_levels_and_no_more() {
    for (open, core, close) in [("{ once: ", "'Deep.'", "}"), ("{ if: true, then: ", "'Deep.'", "}")] {
        let nested =
            |levels: usize| hall(&format!("onEnter: {}{core}{}", open.repeat(levels - 1), close.repeat(levels - 1)));
        nested(128).bundle();
        refused(&nested(129), "128 levels");
    }
    hall(&format!("onEnter: {{ then: [], if: {}true{} }}", "{ not: ".repeat(126), "}".repeat(126))).bundle();
    refused(&hall(&format!("onEnter: {}", "[".repeat(200_000))), "128 levels");
}

#[test]
fn a_file_may_have_16_mib_and_no_more() {
    let mut game = hall("");
    let file = game.files.get_mut("rooms/hall.json5").unwrap();
    *file += &format!("/*{}*/", " ".repeat((16 << 20) - file.len() - 4));
    game.bundle();
    game.files.get_mut("rooms/hall.json5").unwrap().push(' ');
    refused(&game, "16 MiB");
}

#[test]
fn a_floor_of_more_than_50_000_points_is_refused() {
    let points: String = (0..50_001).map(|n| format!("[{n},{}],", n % 2)).collect();
    refused(&hall("").with(&format!("--- layout/hall.json5\n{{ walk: {{ area: [{points}] }} }}")), "50");
}

#[test]
fn a_file_full_of_faults_is_not_reported_to_its_end() {
    for entry in ["0,", "{},", "{ verb: 'use', a: 'hero', if: true, do: [], to: 0 },"] {
        let packed = hall(&format!("on: [{}0]", entry.repeat(20_000))).pack();
        assert!(packed.bundle().is_none() && packed.diagnostics.len() < 2010, "{entry}");
    }
}
