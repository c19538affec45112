//! Tiled's JSON form of a map, tileset or template, as the elements that its XML form has.

use serde_json::{Map, Value};

use super::element::Element;

type Object = Map<String, Value>;

/// The plain values whose names differ in XML, or that are no attributes there.
const NO_ATTRIBUTES: &[&str] = &["image", "imagewidth", "imageheight", "transparentcolor", "data", "type", "x", "y"];

pub(super) fn read(text: &str) -> Result<Element, String> {
    let root: Object = serde_json::from_str(text).map_err(|error| format!("not JSON: {error}"))?;
    if root.contains_key("layers") {
        let mut map = element("map", &root);
        map.children.extend(list(&root, "tilesets").map(tileset));
        map.children.extend(list(&root, "layers").map(layer).collect::<Result<Vec<_>, _>>()?);
        Ok(map)
    } else if let Some(Value::Object(pattern)) = root.get("object") {
        let mut template = Element::new("template");
        template.children.extend(root.get("tileset").and_then(Value::as_object).map(tileset));
        template.children.push(object(pattern));
        Ok(template)
    } else if root.contains_key("tilewidth") {
        Ok(tileset(&root))
    } else {
        Err("this JSON is no map, tileset or template of Tiled's".into())
    }
}

fn list<'a>(json: &'a Object, key: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
    json.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_object)
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        // As a float, since some tools write whole numbers as `16.0`.
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

/// With its plain values as attributes, and its properties.
fn element(name: &str, json: &Object) -> Element {
    let mut element = Element::new(name);
    for (key, value) in json {
        if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()) && !NO_ATTRIBUTES.contains(&&**key) {
            copy(&mut element, key, Some(value));
        }
    }
    element.children.extend(json.get("properties").map(properties));
    element
}

/// [`element`], for those whose `type`, `x` and `y` are attributes too.
fn placed(name: &str, json: &Object) -> Element {
    let mut element = element(name, json);
    for key in ["type", "x", "y"] {
        copy(&mut element, key, json.get(key));
    }
    element
}

fn copy(element: &mut Element, name: &str, value: Option<&Value>) {
    if let Some(value) = value.and_then(plain).filter(|value| !value.is_empty()) {
        element.set(name, value);
    }
}

/// A list, or before Tiled 1.2 a table of values.
fn properties(json: &Value) -> Element {
    let property = |name: &str, value: &Value, kind: Option<&Value>| {
        let mut property = Element::new("property");
        property.set("name", name);
        property.set("value", value.as_bool().map(|flag| flag.to_string()).or(plain(value)).unwrap_or_default());
        copy(&mut property, "type", kind);
        property
    };
    let listed = json.as_array().into_iter().flatten();
    let listed = listed.filter_map(|entry| Some(property(entry["name"].as_str()?, &entry["value"], entry.get("type"))));
    let tabled = json.as_object().into_iter().flatten().map(|(name, value)| property(name, value, None));
    let mut properties = Element::new("properties");
    properties.children.extend(listed.chain(tabled));
    properties
}

fn image(json: &Object) -> Option<Element> {
    let mut image = Element::new("image");
    image.set("source", json.get("image")?.as_str()?);
    for (name, key) in [("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")] {
        copy(&mut image, name, json.get(key));
    }
    Some(image)
}

fn tileset(json: &Object) -> Element {
    let mut tileset = element("tileset", json);
    tileset.children.extend(json.get("tileoffset").and_then(Value::as_object).map(|it| placed("tileoffset", it)));
    tileset.children.extend(image(json));
    tileset.children.extend(list(json, "tiles").map(tile));

    // Before Tiled 1.2, tiles and their properties were two tables by id.
    let mut tabled = json.get("tiles").and_then(Value::as_object).cloned().unwrap_or_default();
    for (id, own) in json.get("tileproperties").and_then(Value::as_object).into_iter().flatten() {
        if let Value::Object(fields) = tabled.entry(id).or_insert(Object::new().into()) {
            fields.insert("properties".into(), own.clone());
        }
    }
    for (id, fields) in &tabled {
        tileset.children.extend(fields.as_object().map(tile).map(|mut tile| {
            tile.set("id", id);
            tile
        }));
    }
    tileset
}

fn tile(json: &Object) -> Element {
    let (mut tile, mut animation) = (placed("tile", json), Element::new("animation"));
    animation.children.extend(list(json, "animation").map(|frame| element("frame", frame)));
    tile.children.extend(image(json).into_iter().chain([animation]));
    tile
}

fn layer(json: &Object) -> Result<Element, String> {
    let kind = json.get("type").and_then(Value::as_str).unwrap_or_default();
    let mut layer = placed(if kind == "tilelayer" { "layer" } else { kind }, json);
    layer.take("type");
    match kind {
        "tilelayer" => {
            let mut data = cells(Element::new("data"), json);
            for key in ["encoding", "compression"] {
                copy(&mut data, key, json.get(key));
            }
            data.children.extend(list(json, "chunks").map(|chunk| cells(placed("chunk", chunk), chunk)));
            layer.children.push(data);
        }
        "objectgroup" => layer.children.extend(list(json, "objects").map(object)),
        "imagelayer" => layer.children.extend(image(json)),
        "group" => layer.children.extend(list(json, "layers").map(self::layer).collect::<Result<Vec<_>, _>>()?),
        _ => return Err(format!("a layer has the unknown type \"{kind}\"")),
    }
    Ok(layer)
}

fn cells(mut block: Element, json: &Object) -> Element {
    match json.get("data") {
        Some(Value::String(base64)) => block.text.clone_from(base64),
        Some(Value::Array(gids)) => block.text = gids.iter().map(|gid| plain(gid).unwrap_or_default() + ",").collect(),
        _ => {}
    }
    block
}

fn object(json: &Object) -> Element {
    let mut object = placed("object", json);
    for shape in ["ellipse", "capsule", "point"] {
        if object.take(shape).is_some_and(|flag| flag == "1") {
            object.children.push(Element::new(shape));
        }
    }
    for shape in ["polygon", "polyline"].into_iter().filter(|&shape| json.contains_key(shape)) {
        let along = |point: &Object, axis| point.get(axis).and_then(plain).unwrap_or_default();
        let points: Vec<_> = list(json, shape).map(|it| format!("{},{}", along(it, "x"), along(it, "y"))).collect();
        let mut outline = Element::new(shape);
        outline.set("points", points.join(" "));
        object.children.push(outline);
    }
    object.children.extend(json.contains_key("text").then(|| Element::new("text")));
    object
}
