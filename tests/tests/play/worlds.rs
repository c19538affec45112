//! Over any spawns, trips, exits, switches, saves and loads, each loose entity exists once and is live in the right world.

use std::collections::BTreeMap;

use fastrand::Rng;
use hecs::Entity;
use serde_json::json;
use wayfare_engine::{Game, InWorld, Loose, Parked};
use wayfare_pack::Play;

use crate::travel::solar_system;

/// Each loose id with its world.
type Ledger = BTreeMap<String, String>;

fn is_robot(id: &str) -> bool {
    id.starts_with("bot")
}

fn check(game: &Game, ledger: &Ledger, park: bool, seed: u64) {
    let mut query = game.world().query::<(Entity, &InWorld, &Loose, Option<&Parked>)>();
    let found = query.iter().map(|(entity, within, _, parked)| {
        (game.id_of(entity).unwrap(), game.world_name(within).to_owned(), parked.is_some())
    });
    let mut found: Vec<_> = found.collect();
    found.sort();
    let is_parked = |id: &str, world: &str| park && !is_robot(id) && world != game.live_world_name();
    let expected: Vec<_> = ledger.iter().map(|(id, world)| (id.clone(), world.clone(), is_parked(id, world))).collect();
    assert_eq!(found, expected, "seed {seed}");
    let strays = game
        .targets()
        .into_iter()
        .filter(|it| park && ledger.get(&it.id).is_some_and(|world| world != game.live_world_name()));
    assert_eq!(strays.count(), 0, "seed {seed}");
}

#[test]
fn no_entity_is_lost_or_doubled() {
    let heroes = json!({
        "hero": "ann", "characters": { "ann": { "name": "Ann" }, "bo": { "name": "Bo" } },
        "players": { "ids": ["ann", "bo"], "start": { "bo": { "room": "moon" } } },
    });
    let bundles = [true, false].map(|park| (park, solar_system(json!({ "park": park }), heroes.clone())));
    for seed in 0..40 {
        let (mut dice, (park, bundle)) = (Rng::with_seed(seed), &bundles[usize::from(seed % 4 == 0)]);
        let mut play = Play::start(bundle.clone(), seed);
        let mut ledger: Ledger = ["box", "bot"].map(|id| (id.into(), "earth".into())).into();
        let mut slot = (play.game().save(), ledger.clone());
        for _ in 0..60 {
            let (hero, left) = (play.game().hero().to_owned(), play.game().live_world_name().to_owned());
            let id = dice.choice(["box", "box2", "bot", "bot2", "skiff"]).unwrap();
            let step = match dice.u8(..9) {
                0 | 1 => {
                    ledger.insert(id.into(), left.clone());
                    match id {
                        "skiff" => "exec { placeShuttle: [100, 350], id: 'skiff' }".to_owned(),
                        _ => format!(
                            "exec {{ spawn: '{}', id: '{id}', at: 'hero' }}",
                            if is_robot(id) { "robot" } else { "crate" }
                        ),
                    }
                }
                2 if ledger.remove(id).is_some() => format!("exec {{ despawn: '{id}' }}"),
                2 | 3 => format!("travel {} free", dice.choice(["earth", "moon", "pole", "past"]).unwrap()),
                4 => {
                    format!("exec {{ goto: '{}' }}", dice.choice(["earth", "moon", "cave", "crater", "pole"]).unwrap())
                }
                5 if play.game().trip().is_none() => format!("switch {}", dice.choice(["ann", "bo"]).unwrap()),
                5 | 6 => "wait 3".into(),
                7 => {
                    slot = (play.game().save(), ledger.clone());
                    continue;
                }
                _ => {
                    play.game_mut().load(&slot.0).unwrap();
                    ledger.clone_from(&slot.1);
                    check(play.game(), &ledger, *park, seed);
                    continue;
                }
            };
            assert_eq!(play.step(&step).error, None, "seed {seed}: {step}");
            let carried =
                ledger.iter_mut().filter(|(id, world)| is_robot(id) && **world == left && play.game().hero() == hero);
            for (_, world) in carried {
                *world = play.game().live_world_name().to_owned();
            }
            check(play.game(), &ledger, *park, seed);
        }
    }
}
