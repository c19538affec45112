//! `achievements.json`: the ids of the achievements that the player has won, in any save and any release.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::platform::files;

const FILE: &str = "achievements.json";

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    won: BTreeSet<String>,
    /// What a later release has added.
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// None if the file is damaged.
fn stored(folder: &Path) -> io::Result<Option<Stored>> {
    match files::read(&folder.join(FILE)) {
        Ok(bytes) => Ok(serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).ok()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Some(Stored::default())),
        Err(error) => Err(error),
    }
}

pub fn read(folder: &Path) -> BTreeSet<String> {
    stored(folder).ok().flatten().unwrap_or_default().won
}

/// Adds to those that are there. A damaged file is set aside, and one that cannot be read is left alone.
pub fn add(folder: &Path, ids: Vec<String>) -> io::Result<()> {
    let found = stored(folder)?;
    let kept_as = found.is_none().then(|| folder.join("achievements.damaged"));
    let mut all = found.unwrap_or_default();
    all.won.extend(ids);
    files::replace(&folder.join(FILE), &serde_json::to_vec_pretty(&all)?, kept_as.as_deref())
}
