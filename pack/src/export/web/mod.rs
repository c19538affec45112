//! A folder for any file host, and the same as an archive for itch.io.
//!
//! Only `index.html` keeps its name from one export to the next. Every other name follows from the file's bytes, so a
//! browser's cache can never mix two uploads.

mod runtime;
mod server;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

pub use runtime::Runtime;
use serde_json::json;
pub use server::Server;
use wayfare_engine::Game;
use wayfare_player::{site, storage};

use super::package::{Package, remove_stale};
use super::template::{fill, xml};
use super::{App, NOTICES, NOTICES_FILE, Result, Written, failed, sources};

const PAGE: &str = "index.html";
const DATA: &str = "data/";
const RUNTIME: &str = "runtime-";

/// Files by their paths, which use `/`.
pub type Site = BTreeMap<String, Vec<u8>>;

pub fn export(app: &App, runtime: &Runtime, out: &Path) -> Result<Vec<Written>> {
    let name = format!("{}-web", app.slug);
    let (folder, archive) = (out.join(&name), out.join(format!("{name}.zip")));
    let site = site(app, runtime, None)?;
    let stale = left_by_earlier_exports(&folder, &site);
    // The page goes last, so that a folder that is being served is whole at every instant.
    let (page, others): (Vec<_>, Vec<_>) = site.into_iter().partition(|(path, _)| path == PAGE);
    let mut package = Package::default();
    for (path, bytes) in others.into_iter().chain(page) {
        package.add(path, bytes);
    }
    package.write_folder(&folder)?;
    for path in stale {
        let path = folder.join(path);
        remove_stale(&path)?;
        // This fails until the folder is empty.
        path.parent().map(std::fs::remove_dir);
    }
    package.write_archive(&archive, "")?;
    Ok(vec![
        Written { path: folder, purpose: "the game, for any web server" },
        Written { path: archive, purpose: "the same, to upload to itch.io" },
    ])
}

/// With a `checkpoint`, the game starts there.
pub fn site(app: &App, runtime: &Runtime, checkpoint: Option<&str>) -> Result<Site> {
    let mut scripts: BTreeMap<_, _> = sources::under("web/page/")?.into_iter().collect();
    let template = String::from_utf8_lossy(scripts.remove(PAGE).unwrap_or_default());
    scripts.retain(|name, _| !name.ends_with(".d.ts"));
    let icon = app.icon.png(192);
    scripts.extend([(runtime::MODULE, &runtime.module[..]), (runtime::GLUE, &runtime.glue), ("icon.png", &icon)]);
    let folder = format!("{RUNTIME}{:016x}", digest(&scripts));

    let cut = site::cut(&app.bundle).map_err(failed("read the game"))?;
    let game = Game::new(app.bundle.clone(), 0);
    let words = site::words(&game);
    let config = json!({
        "id": storage::safe_name(app.bundle.id()),
        "head": { "name": cut.head, "size": cut.files[&cut.head].len() },
        "moduleSize": runtime.module.len(),
        "checkpoint": checkpoint,
        "words": words,
    });
    // Without these, the browser would learn of each script only from the one that imports it.
    let modules = scripts.keys().filter(|name| name.ends_with(".js") && **name != "start.js");
    let preloads: Vec<_> =
        modules.map(|name| format!(r#"    <link rel="modulepreload" href="{folder}/{name}">"#)).collect();
    let [red, green, blue] = app.icon.backing;
    let values = [
        ("language", &*xml(&game.language().replace('_', "-"))),
        ("title", &xml(&app.title)),
        ("runtime", &folder),
        ("preloads", &preloads.join("\n")),
        ("backing", &format!("#{red:02x}{green:02x}{blue:02x}")),
        ("config", &xml(&config.to_string())),
        ("unfit", &xml(words["unfitBrowser"].as_str().unwrap_or_default())),
    ];

    let mut site = Site::from([(PAGE.into(), fill(&template, &values).into()), (NOTICES_FILE.into(), NOTICES.into())]);
    site.extend(scripts.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes.to_vec())));
    site.extend(cut.files.into_iter().map(|(name, bytes)| (format!("{DATA}{name}"), bytes)));
    Ok(site)
}

fn digest(content: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}

/// The files in `folder` that have names of our making, and that `site` does not have.
fn left_by_earlier_exports(folder: &Path, site: &Site) -> Vec<String> {
    let is_digest = |text: &str| text.len() == 16 && text.chars().all(|digit| digit.is_ascii_hexdigit());
    let is_ours = |parent: &str, name: &str| match parent.strip_prefix(RUNTIME) {
        Some(digest) => is_digest(digest),
        None => format!("{parent}/") == DATA && name.strip_suffix(".bin").is_some_and(is_digest),
    };
    let files = walkdir::WalkDir::new(folder).min_depth(2).max_depth(2).into_iter().flatten();
    let ours = files.filter(|file| file.file_type().is_file()).filter_map(|file| {
        let (parent, name) = (file.path().parent()?.file_name()?.to_str()?, file.file_name().to_str()?);
        is_ours(parent, name).then(|| format!("{parent}/{name}"))
    });
    ours.filter(|path| !site.contains_key(path)).collect()
}
