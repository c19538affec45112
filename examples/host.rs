//! A host program with a component and a scoped service of its own. It places a shuttle, flies off, saves, loads into a
//! new game, flies back, and finds both as they were.
//!
//! `cargo run --example host`

use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};
use wayfare_engine::{Bundle, Game, Parked, ScopedService};
use wayfare_pack::Packer;

/// The host's component.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hull {
    dents: u32,
}

/// The host's service: how much ore has been mined, on each world.
#[derive(Default)]
struct Mines {
    live: String,
    ore: BTreeMap<String, u32>,
}

impl Mines {
    fn here(&mut self) -> &mut u32 {
        self.ore.entry(self.live.clone()).or_default()
    }
}

impl ScopedService for Mines {
    fn set_world(&mut self, world: &str) {
        self.live = world.to_owned();
    }

    fn save(&self) -> serde_json::Value {
        serde_json::json!(self.ore)
    }

    fn load(&mut self, saved: serde_json::Value) {
        self.ore = serde_json::from_value(saved).unwrap_or_default();
    }
}

fn start(bundle: &Bundle) -> Result<Game, Box<dyn Error>> {
    let mut game = Game::new(bundle.clone(), 0);
    game.register_component::<Hull>("hull");
    game.register_service("resource.nodes", Mines::default())?;
    game.settle();
    Ok(game)
}

fn ore(game: &mut Game) -> &mut u32 {
    game.service::<Mines>("resource.nodes").expect("it was registered").here()
}

fn fly(game: &mut Game, destination: &str) -> Result<(), Box<dyn Error>> {
    game.travel().unlock(destination);
    game.travel().travel(destination, true)?;
    while game.trip().is_some() && game.choices().is_empty() {
        game.advance(1000);
    }
    game.settle();
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let packed = Packer::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/sample")).pack();
    let bundle = packed.bundle().ok_or("the game has errors: see `wayfare check`")?;
    let mut game = start(bundle)?;
    game.start_at("repaired")?;
    game.settle();
    let home = game.travel().current().ok_or("the game starts at no destination")?;

    let at = game.position();
    let skiff = game.travel().place_shuttle(at, None, Some("Skiff"));
    let entity = game.entity(&skiff).ok_or("no shuttle")?;
    game.world_mut().insert_one(entity, Hull { dents: 3 })?;
    *ore(&mut game) += 7;

    fly(&mut game, "murmur")?;
    assert!(game.world().satisfies::<&Parked>(entity));
    assert_eq!(*ore(&mut game), 0);
    println!("On {}, {skiff} is parked and no ore has been mined.", game.live_world_name());

    let save = game.save();
    let mut game = start(bundle)?;
    game.load(&save)?;
    fly(&mut game, &home)?;

    let entity = game.entity(&skiff).ok_or("the shuttle is lost")?;
    assert_eq!(*game.world().get::<&Hull>(entity)?, Hull { dents: 3 });
    assert_eq!(*ore(&mut game), 7);
    println!("Back on {}, after a save and a load: 3 dents and 7 ore.", game.live_world_name());
    Ok(())
}

#[test]
fn the_host_finds_its_component_and_its_service_as_they_were() -> Result<(), Box<dyn Error>> {
    main()
}
