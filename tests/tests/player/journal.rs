//! The journal and the achievements, as a player sees them.

use wayfare_engine::Bundle;
use wayfare_player::{Command, Screen};

use crate::games::Files;
use crate::rig::{Rig, assert_looks_like};

fn manor() -> Bundle {
    let game = "{
        id: 'manor', title: 'The Manor', start: { room: 'hall' },
        objectives: {
            search: { title: 'Search the hall', done: { noted: 'knife' } },
            arrest: { title: 'Arrest the butler', done: 'arrested', visible: { noted: 'knife' } },
        },
        notes: {
            mud: 'There is mud on the stairs, though it has not rained for a week.',
            knife: { title: 'The knife', text: 'Someone has polished it, the way that only a butler would.' },
        },
        achievements: {
            sharp: { title: 'Sharp eyes', description: 'Find the knife.' },
            closed: { title: 'Case closed', description: 'Make an arrest.' },
            fell: { title: 'Mind the step', description: 'Fall down the stairs.', hidden: true },
        },
    }";
    let hall = "{
        name: 'Hall', hotspots: { rug: { name: 'rug' }, stairs: { name: 'stairs' } },
        on: [
            { verb: 'use', a: 'rug', do: [{ note: 'mud' }, { note: 'knife' }, { achieve: 'sharp' }] },
            { verb: 'take', a: 'rug', do: [{ achieve: 'closed' }, { end: true }] },
            { verb: 'use', a: 'stairs', do: [{ achieve: 'fell' }, { retry: true }] },
        ],
    }";
    let layout = "{ hotspots: { rug: { rect: [200, 220, 150, 70] }, stairs: { rect: [420, 160, 90, 130] } } }";
    Files::new().with("game.json5", game).with("rooms/hall.json5", hall).with("layout/hall.json5", layout).pack()
}

fn open_achievements(rig: &mut Rig) {
    rig.press(Command::Open(Screen::Pause));
    rig.press(Command::Open(Screen::Achievements));
}

#[test]
fn the_journal_gives_nothing_away_and_tells_what_is_new() {
    let mut rig = Rig::start(&manor()).sized([800, 600]).idle();
    rig.press(Command::Open(Screen::Journal));
    assert!(rig.shows("Search the hall") && !rig.shows("butler"));
    rig.press(Command::Back);
    rig.act("use", "rug");
    assert!(rig.shows("New objective: Arrest the butler") && rig.shows("Achievement: Sharp eyes"), "{:?}", rig.words());
    rig.advance(20_000);
    rig.press(Command::Open(Screen::Journal));
    assert!(rig.shows("Arrest the butler") && rig.shows("mud on the stairs"));
    assert_looks_like("journal", &rig.picture().unwrap());
}

#[test]
fn achievements_outlive_a_retry_and_the_process_and_are_announced_once() {
    let mut rig = Rig::start(&manor()).sized([800, 600]).idle();
    rig.act("use", "rug");
    rig.advance(20_000);
    open_achievements(&mut rig);
    assert!(rig.shows("1 of 3 won") && rig.shows("Hidden achievement") && !rig.shows("Fall down"));
    assert_looks_like("achievements", &rig.picture().unwrap());
    rig.press(Command::Back);
    rig.press(Command::Resume);
    rig.act("use", "stairs");
    assert!(rig.game().notebook().is_empty());
    rig.flush();

    let mut next = rig.successor().idle();
    next.act("use", "rug");
    assert!(next.shows("Added to the journal") && !next.shows("Achievement"));
    open_achievements(&mut next);
    assert!(next.shows("2 of 3 won") && next.shows("Fall down the stairs."));
}

#[test]
fn an_achievement_that_is_won_at_the_end_is_announced_over_the_ending() {
    let mut rig = Rig::start(&manor()).idle();
    rig.act("take", "rug");
    assert!(rig.screen() == Some(Screen::Ending) && rig.shows("Achievement: Case closed"), "{:?}", rig.words());
}
