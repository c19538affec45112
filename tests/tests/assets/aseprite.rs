//! Aseprite files: tags are poses, and frames keep their times.

use serde_json::json;
use wayfare_engine::Bundle;
use wayfare_format::Clip;

use crate::project::*;

/// A name, the first and last frames, the direction (forward, reverse, ping-pong, reversed ping-pong) and the repeats.
type Tag = (&'static str, u16, u16, u16, u16);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A sprite of 2 × 2 pixels, with a colour profile and a reference layer. Frame `n` has the red `n` and lasts `100 + n` ms.
pub fn file(frames: u16, tags: &[Tag]) -> Vec<u8> {
    let chunk = |kind: u16, data: Vec<u8>| [words(&[data.len() as u16 + 6, 0, kind]), data].concat();
    let layer = |flags| chunk(0x2004, words(&[flags, 0, 0, 0, 0, 0, 255, 0, 0]));
    let cel = |layer, color: [u8; 4]| {
        chunk(
            0x2005,
            [words(&[layer, 0, 0]), vec![255], words(&[0, 0, 0, 0]), vec![0], words(&[2, 2]), color.repeat(4)].concat(),
        )
    };
    let tag = |&(name, first, last, direction, repeats): &Tag| {
        [words(&[first, last]), vec![direction as u8], words(&[repeats, 0, 0, 0, 0, 0, name.len() as u16]), name.into()]
            .concat()
    };
    let mut file = words(&[0, 0, 0xA5E0, frames, 2, 2, 32, 1, 0, 100]);
    file.resize(128, 0);
    for frame in 0..frames {
        let mut chunks = Vec::new();
        if frame == 0 {
            let profile = chunk(0x2007, words(&[2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0]));
            let tags = [words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()].concat();
            chunks = vec![profile, layer(1), layer(1 | 64), chunk(0x2018, tags)];
        }
        chunks.extend([cel(0, [frame as u8, 0, 0, 255]), cel(1, [255; 4])]);
        let (count, chunks) = (chunks.len() as u16, chunks.concat());
        file.extend(words(&[chunks.len() as u16 + 16, 0, 0xF1FA, count, 100 + frame, 0, count, 0]));
        file.extend(chunks);
    }
    file
}

/// Which frames a clip shows.
fn frames(bundle: &Bundle, clip: &Clip) -> Vec<u8> {
    let frame = |&(art, ms)| {
        let red = wayfare_compiler::assets::picture(bundle, art).unwrap()[(0, 0)][0];
        assert_eq!(ms, 100 + u32::from(red));
        red
    };
    clip.frames.iter().map(frame).collect()
}

#[test]
fn tags_play_in_their_direction_and_as_often_as_they_say() {
    let tags = [
        ("on", 1, 3, 0, 0),
        ("back", 1, 3, 1, 0),
        ("swing", 0, 3, 2, 0),
        ("sway", 0, 2, 3, 0),
        ("twice", 0, 1, 0, 2),
        ("bow", 0, 2, 2, 2),
    ];
    let ids: Vec<_> = tags.iter().map(|tag| format!("flag#{}", tag.0)).chain(["flag".into()]).collect();
    let bundle = Project::showing(&ids).put("art/flag.aseprite", file(4, &tags)).pack();
    let played: Vec<_> = (0..ids.len()).map(|prop| frames(&bundle, clip(&bundle, prop))).collect();
    let wanted: [&[u8]; 7] =
        [&[1, 2, 3], &[3, 2, 1], &[0, 1, 2, 3, 2, 1], &[2, 1, 0, 1], &[0, 1, 0, 1], &[0, 1, 2, 1, 0], &[0, 1, 2, 3]];
    assert_eq!(played, wanted);
    assert_eq!([0, 4].map(|prop| clip(&bundle, prop).loops), [true, false]);
}

#[test]
fn a_character_s_poses_are_the_tags_even_beside_an_exported_sheet() {
    let project = Project::new(json!({}));
    project.game(json!({ "characters": { "hero": { "name": "Ida", "sprites": "ida" } } }));
    project.put("art/ida.ase", file(5, &[("idle", 0, 0, 0, 0), ("walk", 1, 2, 0, 0), ("walk_front", 3, 4, 0, 0)]));
    let bundle = project.put("art/ida.png", crate::files::flat(crate::files::RED)).pack();
    let story = bundle.story();
    let walk = story.characters[0].costumes[0].1.iter().find(|pose| &story[pose.id] == "walk").unwrap();
    assert_eq!([&walk.right, walk.front.as_ref().unwrap()].map(|clip| frames(&bundle, clip)), [[1, 2], [3, 4]]);
}

#[test]
fn an_unknown_tag_lists_those_there_are() {
    let error = Project::showing(&["flag#wave"]).put("art/flag.ase", file(1, &[("droop", 0, 0, 0, 0)])).error();
    assert!(error.contains("no tag \"wave\"") && error.contains("droop"), "{error}");
}
