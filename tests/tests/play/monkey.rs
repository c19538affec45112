//! A player who does anything at any moment.

use fastrand::Rng;
use wayfare_engine::Game;
use wayfare_tests::generated::ANSWERS;

/// A step that is usually possible.
pub fn step(game: &Game, dice: &mut Rng) -> String {
    let mut pick = |ids: Vec<String>| dice.choice(ids).unwrap_or("nothing".into());
    let target = pick(game.targets().into_iter().map(|target| target.id).collect());
    let item = pick(game.bag().into_iter().map(|item| item.id).collect());
    let verb = pick(game.verbs().into_iter().map(|verb| verb.id).collect());
    let hero = pick(game.heroes().into_iter().map(|hero| hero.id).collect());
    let destination = pick(game.destinations().into_iter().map(|to| to.id).collect());
    let place =
        pick(game.map().into_iter().flat_map(|map| map.regions).flat_map(|it| it.places).map(|it| it.id).collect());
    let options = game.choices().len();
    let buttons = &game.story().panels.buttons;
    let buttons: Vec<_> = buttons.iter().map(|it| &game.story()[it.id]).filter(|id| game.can_press(id)).collect();
    let step = match dice.u8(..20) {
        0..15 if options > 0 => format!("choose {}", dice.usize(1..=options)),
        0..15 if game.question().is_some() => format!("type {}", dice.choice(ANSWERS).unwrap()),
        0..8 if !game.at_rest() => dice.choice(["skip", "wait 3"]).unwrap().into(),
        0..8 if !buttons.is_empty() && dice.bool() => format!("press {}", dice.choice(buttons).unwrap()),
        0..4 => format!("do use {target}"),
        4..7 => format!("do {verb} {target}"),
        7 => format!("do {} {item} {target}", dice.choice(["use", "give"]).unwrap()),
        8 => format!("tap {} {}", dice.i32(-50..900), dice.i32(-50..500)),
        9 => format!("{} {target}", dice.choice(["tap", "doubletap", "rightclick"]).unwrap()),
        10 => format!("item {item}"),
        11 => format!("verb {verb}"),
        12 => format!("switch {hero}"),
        13 => format!("travel {destination} free"),
        14 => format!("go {place}"),
        15 => "skip".into(),
        _ => format!("wait {}", f64::from(dice.u32(..2500)) / 1000.0),
    };
    if dice.bool() { step + " &" } else { step }
}
