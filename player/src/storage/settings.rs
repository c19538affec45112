//! `settings.json`: an object with a `version` and the player's fields, which any release can read and write.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::platform::files;

const FILE: &str = "settings.json";
const VERSION: u64 = 1;

pub type Fields = Map<String, Value>;

pub fn fields(settings: &impl Serialize) -> Fields {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => panic!("settings are a struct"),
    }
}

/// Fails only for a file that is there and cannot be read. One that is no JSON object holds nothing.
fn stored(folder: &Path) -> io::Result<Fields> {
    let bytes = match files::read(&folder.join(FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    Ok(serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).unwrap_or_default())
}

/// Tries the stored fields one at a time, so that a bad one costs only itself.
pub fn read<T: Default + Serialize + DeserializeOwned>(folder: &Path) -> T {
    let mut accepted = fields(&T::default());
    for field in stored(folder).unwrap_or_default() {
        let mut tried = accepted.clone();
        overlay(&mut tried, Fields::from_iter([field]));
        if let Ok(settings) = serde_json::from_value::<T>(tried.into()) {
            accepted = fields(&settings);
        }
    }
    serde_json::from_value(accepted.into()).unwrap_or_default()
}

/// `before` is what the settings were when they were last read or written.
pub fn write(folder: &Path, before: &Fields, mut settings: Fields) -> io::Result<()> {
    let mut all = stored(folder)?;
    let version = all.get("version").and_then(Value::as_u64).map_or(VERSION, |stored| stored.max(VERSION));
    if version > VERSION {
        // A value that could not be used here may be a good one there.
        drop_unchanged(&mut settings, before);
    }
    all.insert("version".into(), version.into());
    overlay(&mut all, settings);
    files::replace(&folder.join(FILE), format!("{:#}\n", Value::from(all)).as_bytes(), None)
}

fn drop_unchanged(fields: &mut Fields, before: &Fields) {
    fields.retain(|key, value| match (value, before.get(key)) {
        (Value::Object(fields), Some(Value::Object(before))) => {
            drop_unchanged(fields, before);
            !fields.is_empty()
        }
        (value, before) => before != Some(value),
    });
}

fn overlay(under: &mut Fields, over: Fields) {
    for (key, value) in over {
        match (under.entry(key).or_insert(Value::Null), value) {
            (Value::Object(under), Value::Object(over)) => overlay(under, over),
            (under, over) => *under = over,
        }
    }
}
