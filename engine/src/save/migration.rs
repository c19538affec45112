//! What a save's ids are called after the migrations that it has missed.

use super::document::SavedId;
use wayfare_format::{Migration, Story};

/// The steps from a save's version to the game's, in order.
pub struct Renames<'a>(pub Vec<&'a Migration>);

fn renamed<'a>(pairs: &'a [(String, String)], old: &'a str) -> &'a str {
    pairs.iter().find(|pair| pair.0 == old).map_or(old, |pair| &pair.1)
}

/// Renames `room.name` by a list that may give the room's old id, its new one, or `here` for any.
fn qualified(step: &Migration, pairs: &[(String, String)], room: &str, name: &str) -> Option<String> {
    let spellings = [room, renamed(&step.rename_room, room), "here"].map(|room| format!("{room}.{name}"));
    let new = &spellings.iter().find_map(|old| pairs.iter().find(|pair| pair.0 == *old))?.1;
    Some(new.strip_prefix("here.").map_or_else(|| new.clone(), |name| format!("{room}.{name}")))
}

impl<'a> Renames<'a> {
    /// For a save of this version.
    pub fn since(version: u32, story: &'a Story) -> Self {
        let mut steps: Vec<_> = story.migrations.iter().filter(|step| step.from >= version).collect();
        steps.sort_by_key(|step| step.from);
        Self(steps)
    }

    fn chain(&self, old: &str, pairs: fn(&Migration) -> &[(String, String)]) -> String {
        self.0.iter().fold(old, |name, step| renamed(pairs(step), name)).to_owned()
    }

    /// A room's id.
    pub fn room(&self, id: &str) -> String {
        self.chain(id, |step| &step.rename_room)
    }

    /// A destination's id.
    pub fn destination(&self, id: &str) -> String {
        self.chain(id, |step| &step.rename_destination)
    }

    /// The id of a topic, a choice, a block, a script or a listener.
    pub fn id(&self, id: &str) -> String {
        self.chain(id, |step| &step.rename_id)
    }

    /// The keys that a tally may have now. Its owner is always written with the names from before any migration. The
    /// second is for one that was known by a hash and has been given an id, after which only a topic keeps an owner.
    pub fn tally(&self, key: &str) -> [String; 2] {
        let (whole, id) = key.rsplit_once(':').map_or(("", key.to_owned()), |(whole, id)| (whole, self.tally_id(id)));
        let (kind, owner) = whole.split_once(':').unwrap_or_default();
        let kind = kind.trim_start_matches("type-");
        let actor = owner.split('/').next().filter(|_| kind == "topic");
        [format!("{whole}:{id}"), format!("{kind}:{}:{id}", actor.unwrap_or_default())]
    }

    /// A migration names one that has no twin by its content alone.
    fn tally_id(&self, id: &str) -> String {
        let Some((content, traits)) = id.split_once('=') else { return self.id(id) };
        let new = self.id(content);
        if new.starts_with('#') && !new.contains('-') { format!("{new}={traits}") } else { new }
    }

    /// The keys that a reworded block or tally may have now, the latest first. Each room that had it may have reworded
    /// it in its own way.
    pub fn reworded<'k>(&'k self, key: &'k str) -> Vec<&'k str> {
        let mut keys = vec![key];
        for step in &self.0 {
            let new: Vec<_> =
                step.reworded.iter().filter(|pair| keys.contains(&&*pair.0)).map(|pair| &*pair.1).collect();
            keys.splice(0..0, new);
        }
        keys.pop();
        keys
    }

    /// None if it was dropped.
    pub fn item(&self, id: &str) -> Option<String> {
        let kept = |id: &&str, step: &Migration| !step.drop_item.iter().any(|dropped| dropped == id);
        self.0
            .iter()
            .try_fold(id, |id, step| kept(&id, step).then(|| renamed(&step.rename_item, id)))
            .map(str::to_owned)
    }

    /// A flag, or a room's variable as `room.name`. None if it was dropped.
    pub fn flag(&self, room: Option<&str>, name: &str) -> Option<String> {
        let mut flag = room.map_or(name.to_owned(), |room| format!("{room}.{name}"));
        let mut is_variable = room.is_some();
        for step in &self.0 {
            let parts = flag.split_once('.').filter(|_| is_variable);
            let everywhere = parts.map(|(_, name)| format!("here.{name}"));
            if step.drop_flag.iter().any(|dropped| *dropped == flag || Some(dropped) == everywhere.as_ref()) {
                return None;
            }
            let new = match parts {
                Some((room, name)) => qualified(step, &step.rename_flag, room, name),
                None => step.rename_flag.iter().find(|pair| pair.0 == flag).map(|pair| pair.1.clone()),
            };
            is_variable |= new.is_some();
            flag = new.unwrap_or(flag);
            if let Some((room, name)) = flag.split_once('.').filter(|_| is_variable) {
                flag = format!("{}.{name}", renamed(&step.rename_room, room));
            }
        }
        Some(flag)
    }

    /// The room and the id of a room's thing.
    pub fn prop(&self, room: &str, id: &str) -> (String, String) {
        let new = self.thing(&SavedId { room: Some(room.to_owned()), id: id.to_owned() });
        (new.room.unwrap_or_default(), new.id)
    }

    pub(super) fn thing(&self, id: &SavedId) -> SavedId {
        self.0.iter().fold(id.clone(), |id, step| {
            let own = id.room.as_ref().and_then(|room| qualified(step, &step.rename_prop, room, &id.id));
            let new = own.unwrap_or_else(|| renamed(&step.rename_prop, &id.id).to_owned());
            let (room, name) =
                new.split_once('.').map_or((id.room.as_deref(), &*new), |(room, name)| (Some(room), name));
            SavedId { room: room.map(|room| renamed(&step.rename_room, room).to_owned()), id: name.to_owned() }
        })
    }
}
