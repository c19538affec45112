//! `wayfare inspect`

use serde_json::{Value, json};

use crate::files::*;
use crate::project::*;

fn woods() -> Project {
    let project = Project::new(json!({ "type": "wood", "props": { "well": { "img": "well" } }, "music": "birds" }));
    project.game(json!({ "audio": { "music": { "birds": "birds.wav" } } })).room("glade", json!({ "type": "wood" }));
    project
        .put("room-types/wood.json5", "{ name: 'Wood', decor: 'trees' }")
        .put("room-types/cave.json5", "{ name: 'Cave', decor: 'rock' }");
    project
        .put("art/trees.png", png(&noise(1, 100, 100)))
        .put("art/well.png", png(&noise(2, 30, 30)))
        .put("art/rock.png", flat(RED));
    project.put("audio/birds.wav", wav(8_000, 1, 8, 1000));
    project
}

fn row<'a>(table: &'a Value, key: &str, value: &str) -> &'a Value {
    table.as_array().unwrap().iter().find(|row| row[key] == value).unwrap_or_else(|| panic!("no {value} in {table}"))
}

#[test]
fn a_type_weighs_what_its_locations_share_and_each_only_its_own() {
    let project = woods();
    let found: Value = serde_json::from_str(&project.run("inspect", &["--json"])).unwrap();
    let sections = found["sections"].as_array().unwrap().iter().map(|section| section["bytes"].as_u64().unwrap());
    assert_eq!(sections.sum::<u64>(), project.pack().source().size());
    let [trees, well] =
        ["art/trees.png", "art/well.png"].map(|file| row(&found["assets"], "file", file)["bytes"].as_u64().unwrap());
    assert!((30_000..41_000).contains(&trees) && (2_700..4_400).contains(&well), "{trees}, {well}");
    let [hall, glade] = ["hall", "glade"].map(|id| row(&found["rooms"], "id", id));
    assert_eq!([&row(&found["types"], "id", "wood")["art"], &hall["art"], &glade["art"]], [trees, well, 0]);
    assert_eq!([&hall["sound"], &glade["sound"], &hall["pages"], &glade["pages"]], [8044, 0, 2, 1]);
    assert_eq!(
        found["leftOut"],
        json!([{ "kind": "room type", "id": "cave" }, { "kind": "art", "id": "art/rock.png" }])
    );
}

#[test]
fn a_bundle_names_its_files_too() {
    let project = woods();
    project.packer().pack().write(project.beside("woods.wfb")).unwrap();
    let printed = wayfare(&project).arg("inspect").arg(project.beside("woods.wfb")).output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    assert!(["art/trees.png", "audio/birds.wav", "glade"].iter().all(|name| printed.contains(name)), "{printed}");
}
