//! Tiled maps as Tiled has saved them over the years, with real pictures.

use image::{Rgba, RgbaImage};
use serde_json::json;
use wayfare_engine::{Bundle, Draw, Frame, Game};
use wayfare_format::Flip;

use crate::files::*;
use crate::project::*;

const WHITE: [u8; 4] = [255; 4];
const TILESET: &str =
    r#"<tileset firstgid="1" name="tiles" tilewidth="10" tileheight="10"><image source="tiles.png"/></tileset>"#;

/// A room with this map, beside a sheet of four tiles of 10 × 10: red and green, over blue and white.
fn mapped(name: &str, map: impl ToString) -> Project {
    let sheet = RgbaImage::from_fn(20, 20, |x, y| Rgba([RED, GREEN, BLUE, WHITE][(x / 10 + y / 10 * 2) as usize]));
    let project = Project::new(json!({ "tilemap": "map", "hero": false }));
    project.put("maps/tiles.png", png(&sheet)).put(&format!("maps/{name}"), map.to_string());
    project
}

fn tmx(body: &str) -> Project {
    let head = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">"#;
    mapped("map.tmx", format!("{head}{body}</map>"))
}

fn layer(csv: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="1"><data encoding="csv">{csv}</data></layer>"#)
}

/// What is drawn, from back to front: each picture, its place and its flips.
fn drawn(bundle: &Bundle) -> Vec<(RgbaImage, [f64; 4], Flip)> {
    let art = |draw: Draw| match draw {
        Draw::Art { art, rect, flip, .. } => {
            Some((wayfare_compiler::assets::picture(bundle, art).unwrap(), [rect.x, rect.y, rect.w, rect.h], flip))
        }
        _ => None,
    };
    let mut frame = Frame::default();
    Game::new(bundle.clone(), 0).draw(&mut frame);
    frame.draws.into_iter().filter_map(art).collect()
}

fn colors(project: &Project) -> Vec<([u8; 4], [f64; 4])> {
    drawn(&project.pack()).into_iter().map(|(picture, rect, _)| (picture[(0, 0)].0, rect)).collect()
}

#[test]
fn a_tileset_goes_by_its_image_and_not_by_what_it_remembers_or_omits() {
    let stale =
        TILESET.replace("name=", r#"tilecount="1" columns="1" name="#).replace("/>", r#" width="10" height="10"/>"#);
    let old_wang_set = r##"<wangsets><wangset name="paths" tile="-1"><wangcornercolor name="" color="#ff0000" tile="-1"/>
        <wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>
        <properties><property name="tint" type="color" value=""/></properties></tileset>"##;
    for tileset in [TILESET, &stale, &TILESET.replace("</tileset>", old_wang_set)] {
        let wanted = [(GREEN, [0.0, 0.0, 10.0, 10.0]), (BLUE, [10.0, 0.0, 10.0, 10.0])];
        assert_eq!(colors(&tmx(&(tileset.to_owned() + &layer("2,3")))), wanted, "{tileset}");
    }
}

#[test]
fn an_image_layer_has_the_size_of_its_picture() {
    let project = tmx(r#"<imagelayer x="3" y="4"><image source="tiles.png" width="300" height="5"/></imagelayer>"#);
    assert_eq!(colors(&project), [(RED, [3.0, 4.0, 20.0, 20.0])]);
}

#[test]
fn tile_objects_are_drawn_from_the_top_down_unless_they_are_hidden_or_a_guide() {
    let objects = r#"<objectgroup offsetx="100">
        <object id="1" gid="1" x="5" y="60" width="30" height="20"/><object id="2" gid="2" x="0" y="40"/>
        <object id="3" gid="3" x="0" y="50" visible="0"/><object id="4" gid="4" x="0" y="50" type="entry" name="door"/>
        </objectgroup>"#;
    let (green, red) = ((GREEN, [100.0, 30.0, 10.0, 10.0]), (RED, [105.0, 40.0, 30.0, 20.0]));
    assert_eq!(colors(&tmx(&format!("{TILESET}{objects}"))), [green, red]);
    assert_eq!(
        colors(&tmx(&format!("{TILESET}{}", objects.replace("offsetx", r#"draworder="index" offsetx"#)))),
        [red, green]
    );
}

#[test]
fn a_tile_object_turns_about_its_corner() {
    let turned = |degrees| {
        let whole = r#"<tileset firstgid="1" name="whole"><tile id="0"><image source="tiles.png"/></tile></tileset>"#;
        let object = format!(r#"<object gid="1" x="100" y="100" width="40" height="20" rotation="{degrees}"/>"#);
        drawn(&tmx(&format!("{whole}<objectgroup>{object}</objectgroup>")).pack()).remove(0)
    };
    let (_, rect, flip) = turned(-270);
    assert_eq!((rect, flip), ([100.0, 100.0, 20.0, 40.0], Flip { diagonal: true, horizontal: true, vertical: false }));

    let (picture, [left, top, ..], _) = turned(45);
    let color_at = |x: f64, y: f64| {
        let [x, y] = [x - y, x + y].map(|along| 100.0 + along * std::f64::consts::FRAC_1_SQRT_2);
        picture[((x - left) as u32, (y - top) as u32)].0
    };
    assert_eq!(
        [(10.0, -15.0), (30.0, -15.0), (10.0, -5.0), (30.0, -5.0)].map(|(x, y)| color_at(x, y)),
        [RED, GREEN, BLUE, WHITE]
    );
    assert_eq!(picture[(0, 0)][3], 0);
}

#[test]
fn what_only_tiled_shows_gets_a_warning() {
    let objects = |object: &str| format!("<objectgroup>{object}</objectgroup>");
    for (body, cause) in [
        (objects(r#"<object id="7" x="0" y="0"><text>Keep out</text></object>"#), "id 7 is not drawn: it is a text"),
        (TILESET.replace("tiles.png", "gone.png") + &objects(r#"<object gid="1"/>"#), "gone.png is no picture"),
        (TILESET.replace("name=", r#"tilecount="6" name="#) + &layer("1,6"), "column 1, row 0 lies past the edge"),
        (TILESET.to_owned() + &layer("1,1").replace("name=", r#"mode="multiply" name="#), "blend mode"),
    ] {
        let warnings = tmx(&body).warnings("not-read");
        assert!(matches!(&warnings[..], [one] if one.message.contains(cause)), "{cause}: {warnings:?}");
    }
}

#[test]
fn the_json_form_packs_as_the_xml_form_does() {
    let xml = tmx(&(TILESET.replace(
        "</tileset>",
        r#"<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties>
           <animation><frame tileid="1" duration="50"/><frame tileid="0" duration="70"/></animation></tile></tileset>"#,
    ) + &format!(r#"<group opacity="0.5">{}</group>"#, layer("2147483649,2"))
        + r#"<objectgroup><object id="1" gid="3" x="1.5" y="20" width="10" height="10"/>
             <object id="2" type="hole" x="1" y="1"><polygon points="0,0 3,0 0,3"/></object>
             <object id="3" type="entry" name="a &amp; b" x="8" y="8"><point/></object></objectgroup>"#));

    let animation = json!([{ "tileid": 1, "duration": 50 }, { "tileid": 0, "duration": 70 }]);
    let tiles = json!([{ "id": 1, "properties": [{ "name": "solid", "type": "bool", "value": true }], "animation": animation }]);
    let tileset =
        json!({ "name": "tiles", "tilewidth": 10, "tileheight": 10, "image": "../tiles.png", "tiles": tiles });
    let mut early_tileset = tileset.clone();
    early_tileset["tiles"] = json!({ "1": { "animation": animation } });
    early_tileset["tileproperties"] = json!({ "1": { "solid": "true" } });
    let template = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "sets/tiles.tsj" },
        "object": { "gid": 3, "width": 10, "height": 10, "visible": true },
    });
    let listed = json!({ "type": "tilelayer", "width": 2, "height": 1, "data": [2147483649_u32, 2] });
    let packed = json!({ "type": "tilelayer", "width": 2, "height": 1, "encoding": "base64", "compression": "", "data": "AQAAgAIAAAA=" });
    for (name, tileset, layer) in [("map.tmj", tileset, listed), ("map.json", early_tileset, packed)] {
        let corners = json!([{ "x": 0, "y": 0 }, { "x": 3, "y": 0 }, { "x": 0, "y": 3 }]);
        let objects = json!([
            { "id": 1, "template": "blue.tj", "x": 1.5, "y": 20 },
            { "id": 2, "class": "hole", "x": 1, "y": 1, "polygon": corners },
            { "id": 3, "type": "entry", "name": "a & b", "x": 8, "y": 8, "point": true },
        ]);
        let map = json!({
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "infinite": false,
            "layers": [{ "type": "group", "opacity": 0.5, "layers": [layer] }, { "type": "objectgroup", "objects": objects }],
            "tilesets": [{ "firstgid": 1, "source": "sets/tiles.tsj" }],
        });
        let project = mapped(name, map);
        project.put("maps/sets/tiles.tsj", tileset.to_string()).put("maps/blue.tj", template.to_string());
        assert!(bytes(&project.pack()) == bytes(&xml.pack()), "{name}");
    }
}
