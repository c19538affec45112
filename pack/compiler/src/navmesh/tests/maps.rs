use std::io::Write;

use base64::Engine;
use wayfare_format::{ArtId, Flip, Ground, OpenFloor};

use super::{at, rect};
use crate::navmesh::{Brush, GroundPlan};
use crate::tilemap::{GroundError, MapFiles, Picture, Placed, Standing, TileMap};

/// Tile 1 is grass, 2 is solid, and 3 flickers between 3 and 4.
const TILES: &str = r#"<tileset name="tiles" tilewidth="10" tileheight="10" margin="1" spacing="2" tilecount="4" columns="2">
 <image source="../art/tiles.png" trans="ff00ff" width="24" height="24"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
</tileset>"#;

fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10" infinite="0">
 <tileset firstgid="1" source="tiles.tsx"/>
 {body}
</map>"#
    )
}

fn layer(width: u32, height: u32, attributes: &str, csv: &str) -> String {
    format!(
        r#"<layer name="ground" width="{width}" height="{height}" {attributes}><data encoding="csv">{csv}</data></layer>"#
    )
}

/// A game with this map, in which no picture can be read.
struct Game<'a>(&'a str);

impl MapFiles for Game<'_> {
    fn text(&mut self, file: &str) -> Result<String, GroundError> {
        match file {
            "maps/map.tmx" => Ok(self.0.into()),
            "maps/tiles.tsx" => Ok(TILES.into()),
            "maps/loop.tx" => Ok(r#"<template><object template="../maps/loop.tx"/></template>"#.into()),
            _ => Err(GroundError { message: format!("no {file}"), missing: true }),
        }
    }

    fn image_size(&mut self, _: &str) -> Option<[u32; 2]> {
        None
    }
}

fn read(map: &str) -> Result<TileMap, GroundError> {
    TileMap::read("maps/map.tmx", &mut Game(map))
}

fn build(map: &TileMap, brushes: &[Brush]) -> (Ground, Vec<Picture>) {
    let mut pictures = Vec::new();
    let plan = GroundPlan { size: map.size, tilemap: Some(map), brushes, ..GroundPlan::default() };
    let ground = plan.build(&mut |picture| {
        pictures.push(picture.clone());
        ArtId::new(pictures.len() - 1)
    });
    (ground.unwrap(), pictures)
}

fn ground(map: &str) -> Ground {
    build(&read(map).unwrap(), &[]).0
}

fn refusal(map: &str) -> String {
    read(map).unwrap_err().message
}

#[test]
fn every_layer_encoding_gives_the_same_tiles() {
    let bytes: Vec<u8> = [1_u32, 2, 0, 4].iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let packed = [
        (r#"compression="zlib""#, zlib.finish().unwrap()),
        (r#"compression="gzip""#, gzip.finish().unwrap()),
        (r#"compression="zstd""#, zstd::encode_all(&bytes[..], 1).unwrap()),
        ("", bytes),
    ];
    let base64 = packed.map(|(how, bytes)| {
        format!("<data encoding=\"base64\" {how}>\r\n  {}\r\n</data>", base64::prelude::BASE64_STANDARD.encode(bytes))
    });
    let expected = ground(&tmx(2, 2, &layer(2, 2, "", "\r\n1,2,\r\n0,4\r\n"))).chunks;
    assert_eq!(expected[0].tiles.len(), 3);
    for data in base64
        .iter()
        .map(String::as_str)
        .chain([r#"<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="4"/></data>"#])
    {
        assert_eq!(
            ground(&tmx(2, 2, &format!(r#"<layer width="2" height="2">{data}</layer>"#))).chunks,
            expected,
            "{data}"
        );
    }
}

#[test]
fn tiles_are_cut_by_margin_and_spacing_and_keep_their_flips_and_frames() {
    let (ground, pictures) =
        build(&read(&tmx(2, 1, &layer(2, 1, "", &format!("{},3", 0xA000_0002_u32)))).unwrap(), &[]);
    let regions: Vec<_> = pictures.iter().map(|picture| picture.region.unwrap()).collect();
    assert_eq!(regions, [[13, 1, 10, 10], [1, 13, 10, 10], [13, 13, 10, 10]]);
    assert_eq!((pictures[0].file.as_str(), pictures[0].clear), ("art/tiles.png", Some([255, 0, 255])));
    assert_eq!(ground.chunks[0].tiles[0].flip, Flip { diagonal: true, horizontal: true, vertical: false });
    assert_eq!(ground.clips[1].frames, [(ArtId(1), 100), (ArtId(2), 50)]);
}

#[test]
fn a_tall_tile_of_an_image_collection_stands_on_its_cell() {
    let trees = r#"<tileset firstgid="5" name="trees" tilewidth="20" tileheight="30" tilecount="1" columns="0">
        <tileoffset x="-5" y="0"/><tile id="7"><image source="tree.png" width="20" height="30"/></tile></tileset>"#;
    let ground = ground(&tmx(2, 1, &(trees.to_owned() + &layer(2, 1, "", "0,12"))));
    assert_eq!(ground.chunks[0].tiles[0].rect, [5.0, -20.0, 20.0, 30.0]);
}

#[test]
fn a_group_passes_on_its_offset_opacity_and_tint() {
    let inner = layer(1, 1, r#"offsetx="2" opacity="0.5""#, "1");
    let ground = ground(&tmx(
        1,
        1,
        &format!(r##"<group offsetx="3" offsety="4" opacity="0.5" tintcolor="#ff0000">{inner}</group>"##),
    ));
    assert_eq!((ground.chunks[0].tiles[0].rect, ground.chunks[0].color), ([5.0, 4.0, 10.0, 10.0], [255, 0, 0, 64]));
    assert_eq!(OpenFloor::new(&ground.floor, &[]).nearest(at(0, 0)), at(5, 4));
}

#[test]
fn an_image_layer_repeats_across_the_room() {
    let sky = r#"<imagelayer offsetx="5" repeatx="1"><image source="sky.png" width="20" height="8"/></imagelayer>
        <imagelayer><image source=""/></imagelayer>"#;
    let lefts: Vec<_> = ground(&tmx(4, 2, sky)).chunks[0].tiles.iter().map(|tile| tile.rect[0]).collect();
    assert_eq!(lefts, [-15.0, 5.0, 25.0]);
}

#[test]
fn an_infinite_map_is_moved_into_the_room_with_its_objects() {
    let body = r#"<layer width="9" height="9"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,1</chunk>
        <chunk x="0" y="0" width="2" height="1">1,0</chunk></data></layer>
        <objectgroup><object name="door" type="entry" x="-15" y="5"><point/></object></objectgroup>"#;
    let map = read(&tmx(9, 9, body).replace(r#"infinite="0""#, r#"infinite="1""#)).unwrap();
    assert_eq!((map.size, &map.objects[0].placed), ([30.0, 10.0], &Placed::Entry(at(5, 5))));
    assert_eq!(OpenFloor::new(&build(&map, &[]).0.floor, &[]).route(at(5, 5), at(99, 5)), [at(5, 5), at(30, 5)]);
}

#[test]
fn a_hidden_layer_blocks_without_being_drawn_and_solid_tiles_touching_at_a_corner_are_a_wall() {
    let ground = ground(&tmx(2, 2, &(layer(2, 2, "", "1,1,1,1") + &layer(2, 2, r#"visible="0""#, "0,2,2,0"))));
    assert_eq!(ground.chunks.len(), 1);
    assert!(OpenFloor::new(&ground.floor, &[]).route(at(5, 5), at(15, 15)).last().unwrap().x < 10.0);
}

#[test]
fn a_brush_changes_picture_and_floor_and_the_later_one_wins() {
    let [map, gap, wall] =
        [(3, "1,2,1"), (2, "0,1"), (1, "2")].map(|(w, csv)| read(&tmx(w, 1, &layer(w, 1, "", csv))).unwrap());
    let (ground, _) = build(&map, &[Brush { map: &gap, at: [0, 0] }, Brush { map: &wall, at: [1, 0] }]);
    let reach = |gates: [bool; 2]| OpenFloor::new(&ground.floor, &gates).route(at(5, 5), at(25, 5))[1].x;
    assert_eq!([[false, false], [true, false], [true, true]].map(reach), [10.0, 25.0, 10.0]);
    let stamps: Vec<_> = ground.chunks.iter().map(|chunk| (chunk.gate, chunk.bounds.x)).collect();
    assert_eq!(stamps, [(None, 0.0), (Some(0), 10.0), (Some(1), 10.0)]);
}

#[test]
fn objects_of_the_known_classes_add_to_the_layout() {
    let body = r#"<objectgroup offsetx="100">
        <object id="1" type="walk" x="0" y="0" width="50" height="50"/>
        <object id="2" class="hole" x="20" y="20"><polygon points="0,0 10,0 10,10 0,10"/></object>
        <object id="3" name="sign" type="hotspot" x="10" y="0" width="4" height="2" rotation="90">
          <properties><property name="approach" type="object" value="5"/><property name="face" value="back"/></properties></object>
        <object id="4" name="crate" type="prop" gid="2147483649" x="10" y="40" width="10" height="20"/>
        <object id="5" name="note" x="1.1" y="2"><point/></object></objectgroup>"#;
    let map = read(&tmx(20, 5, body)).unwrap();
    let placed: Vec<_> = map.objects.iter().map(|object| object.placed.clone()).collect();
    let zone = [1, 2, 3, 0].map(|corner| rect(108, 0, 2, 4)[corner]).into();
    let crate_ = Standing { at: at(115, 40), height: Some(20.0), z: None, flip: true, approach: None };
    assert_eq!(
        placed,
        [Placed::Hotspot { zone, approach: Some(at(101.1, 2)), face: Some("back".into()) }, Placed::Prop(crate_)]
    );
    let floor = OpenFloor::new(&build(&map, &[]).0.floor, &[]);
    assert_eq!([at(0, 9), at(121, 25)].map(|point| floor.nearest(point)), [at(100, 9), at(120, 25)]);
}

#[test]
fn a_faulty_map_is_refused_with_the_cause() {
    let good = tmx(2, 1, &layer(2, 1, "", "1,1"));
    let object = |attributes: &str| tmx(1, 1, &format!("<objectgroup><object {attributes}/></objectgroup>"));
    for (map, cause) in [
        (good.replace("orthogonal", "isometric"), "isometric; only orthogonal"),
        (good.replace("1,1", "1"), "line 4: the layer's data has fewer than the 2 cells"),
        (good.replace("1,1", "1,9"), "column 1, row 0"),
        (good.replace("tiles.tsx", "../../tiles.tsx"), "outside the game's folder"),
        (good.replace("tiles.tsx", "gone.tsx"), "no maps/gone.tsx"),
        (good.replace("</map>", ""), "not XML"),
        (tmx(2, 1, &layer(90_000, 90_000, "", "1")), "4,000,000 cells"),
        (tmx(1, 1, &("<group>".repeat(100) + &"</group>".repeat(100))), "nested"),
        (object(r#"template="loop.tx""#), "refers to itself"),
        (object(r#"type="entry""#), "has no name"),
        (object(r#"type="hotspot" name="dot""#), "has no area"),
        ("{ \"layers\": [".into(), "not JSON"),
        ("{ \"levels\": [] }".into(), "no map, tileset or template"),
    ] {
        assert!(refusal(&map).contains(cause), "{} does not say {cause}", refusal(&map));
    }
}
