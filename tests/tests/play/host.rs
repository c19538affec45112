//! A host program's components, services, hooks and destinations.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wayfare_engine::{Game, NewDestination, Parked, Point, ScopedService, Shuttle};

use crate::travel::solar_system;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Paint(String);

fn game() -> Game {
    Game::new(solar_system(json!({}), json!({})), 0)
}

fn paint(game: &Game, id: &str) -> Option<String> {
    game.world().get::<&Paint>(game.entity(id)?).ok().map(|paint| paint.0.clone())
}

#[test]
fn a_hosts_component_is_parked_saved_and_found_again() {
    let mut first = game();
    first.register_component::<Paint>("paint");
    let id = first.travel().place_shuttle(Point::new(100.0, 350.0), Some(180.0), Some("Skiff"));
    let skiff = first.entity(&id).unwrap();
    first.world_mut().insert_one(skiff, Paint("red".into())).unwrap();
    first.travel().travel("past", false).unwrap();
    assert!(first.world().satisfies::<(&Parked, &Shuttle, &Paint)>(skiff));

    // A program that knows nothing of paint must not lose it.
    let mut plain = game();
    plain.load(&first.save()).unwrap();
    let mut last = game();
    last.load(&plain.save()).unwrap();
    last.register_component::<Paint>("paint");
    last.travel().travel("earth", false).unwrap();
    assert_eq!((paint(&last, &id), last.sentence(Some(&id))), (Some("red".into()), "Board Skiff".into()));
}

#[test]
fn a_change_to_a_parked_entity_is_in_the_next_save() {
    let mut game = game();
    game.register_component::<Paint>("paint");
    game.travel().travel("past", false).unwrap();
    let (unpainted, parked) = (game.snapshot(), game.entity("box").unwrap());
    game.world_mut().insert_one(parked, Paint("blue".into())).unwrap();
    let painted = game.save();
    game.restore(&unpainted);
    assert_eq!(paint(&game, "box"), None);
    game.load(&painted).unwrap();
    assert_eq!(paint(&game, "box"), Some("blue".into()));
}

#[test]
fn a_tag_given_by_the_host_makes_a_thing_travel() {
    let mut game = game();
    game.tag("box", "companion").unwrap();
    game.load(&game.save()).unwrap();
    game.travel().travel("past", false).unwrap();
    assert!(game.parked().is_empty());
}

struct Log(&'static str, Arc<Mutex<Vec<String>>>);

impl ScopedService for Log {
    fn set_world(&mut self, world: &str) {
        self.1.lock().unwrap().push(format!("{} {world}", self.0));
    }

    fn save(&self) -> Value {
        Value::Null
    }

    fn load(&mut self, _: Value) {}
}

#[test]
fn services_are_told_the_world_in_the_order_of_the_list() {
    let (mut game, log) = (game(), Arc::default());
    game.register_service("resource.nodes", Log("nodes", Arc::clone(&log))).unwrap();
    game.register_service("world.biomes", Log("biomes", Arc::clone(&log))).unwrap();
    assert!(game.register_service("weather", Log("weather", Arc::clone(&log))).is_err());
    game.travel().travel("past", false).unwrap();
    assert_eq!(*log.lock().unwrap(), ["nodes earth", "biomes earth", "biomes past", "nodes past"]);
}

#[test]
fn closures_change_and_cancel_as_hooks_do() {
    let mut game = game();
    let mut travel = game.travel();
    travel.on_open(|shuttle| shuttle.map(drop).ok_or("on foot".into()));
    travel.on_unlock(|unlocking| unlocking.by_condition);
    travel.on_depart(|trip| if trip.to == "past" { Err("paradox".into()) } else { Ok(()) });
    travel.on_depart(|trip| {
        trip.seconds *= 2.0;
        Ok(())
    });
    assert_eq!(
        (travel.open(None), travel.open(Some("ship")), travel.shuttle()),
        (Err("on foot".into()), Ok(()), Some("ship".into()))
    );
    assert!(!travel.unlock("mars"));
    assert_eq!(travel.travel("past", false).unwrap_err().reason, "paradox");
    travel.travel("moon", false).unwrap();
    assert_eq!((travel.trip().unwrap().total, travel.is_open(), travel.visited("pole")), (10.0, false, true));
}

#[test]
fn a_hosts_destination_is_flown_to_unless_its_scene_is_missing() {
    let mut game = game();
    let mut travel = game.travel();
    travel.add_destination(&NewDestination::new("io", "Io", "volcano")).unwrap();
    assert_eq!(travel.travel("io", false).unwrap_err().reason, "scene");
    travel.add_destination(&NewDestination::new("io", "Io", "cave")).unwrap();
    travel.travel("io", false).unwrap();
    assert_eq!((travel.current(), travel.world()), (Some("io".into()), "io".into()));
}
