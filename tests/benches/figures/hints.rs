//! The time of a hint in games shaped like commercial ones: the first, which reads the section and finds a whole plan,
//! and the slowest of those on the way from there to the end.

use std::time::Duration;

use serde_json::json;
use wayfare_format::SectionKind;
use wayfare_pack::Play;
use wayfare_tests::generated::Adventure;

use crate::table::{Table, megabytes, time, timed};

const TARGET: Duration = Duration::from_millis(100);

pub fn measure(table: &mut Table) {
    for (rooms, heroes) in [(80, 2), (80, 3), (120, 5)] {
        let adventure = Adventure { seed: 1, rooms, heroes, trap: true, wanderers: 1, ..Adventure::default() };
        let mut documents = adventure.documents();
        documents.0.insert("autoHints".into(), json!(true));
        let bundle = documents.pack();
        let bytes = bundle.entries().find(|entry| entry.kind == SectionKind::HINTS).expect("it has hints").len;
        let (mut play, mut times) = (Play::start(bundle, 0), Vec::new());
        while !play.game().ended() {
            times.push(timed(|| play.step("hint").ok()));
            let step = play.last().hint.as_ref().and_then(|hint| hint.step.clone()).expect("there is a way");
            assert!(play.step(&step).ok() && times.len() < 10_000, "{step} leads towards the end");
        }
        let (first, later) = (times[0], times[1..].iter().copied().max().unwrap_or_default());
        let what =
            format!("Hint, {rooms} rooms and {heroes} heroes: the first; the slowest of the other {}", times.len() - 1);
        let measured = format!("{}; {} ({} in the bundle)", time(first), time(later), megabytes(bytes));
        if rooms == 80 {
            table.row(what, time(TARGET), measured).met(first.max(later) < TARGET);
        } else {
            table.row(what, "", measured);
        }
    }
}
