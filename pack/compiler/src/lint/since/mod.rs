//! What a save of an earlier release would lose in this one, and the migration that would keep it.
//!
//! Which line of a `look` list, hint or fallback comes next is not worth a migration, and is not reported.

mod rewording;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};

use wayfare_engine::probe::{Renames, matching_key};
use wayfare_format::*;

use self::rewording::{Rewording, Unmatched};
use crate::diagnostics::{Code, Report, Span, nearest};

/// With more losses than this, no time is spent on guessing new names.
const MOST_GUESSES: usize = 300;

/// A kind of thing that a save knows by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Room,
    Item,
    Flag,
    Variable,
    Thing,
    State,
    Script,
    Tally,
    Brush,
    Destination,
    World,
    Hero,
    Character,
    Place,
    ObjectType,
    Achievement,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Saved {
    kind: Kind,
    /// The room or object type that it belongs to, if any.
    home: String,
    /// A state's thing; a tally's key up to its id.
    owner: String,
    id: String,
}

/// Everything of a story that a save can name, each with the words that tell an author which it is.
fn saved(story: &Story, only_changed: bool) -> BTreeMap<Saved, String> {
    let mut found = BTreeMap::new();
    let mut add = |kind, home: &str, owner: &str, id: &str, words: String| {
        found.entry(Saved { kind, home: home.into(), owner: owner.into(), id: id.into() }).or_insert(words);
    };
    let changed = Changed::of(story);
    let mut named =
        |kind, what: &str, id: Name| add(kind, "", "", &story[id], format!("the {what} \"{}\"", &story[id]));
    for room in &story.rooms {
        named(Kind::Room, "room", room.id);
    }
    for item in &story.items {
        named(Kind::Item, "item", item.id);
    }
    let flags = story.flags.iter().filter(|flag| !only_changed || changed.flags.contains(flag));
    for &flag in flags {
        named(Kind::Flag, "flag", flag);
    }
    for script in &story.logic.scripts {
        named(Kind::Script, "script", script.id);
    }
    for hero in &story.heroes {
        named(Kind::Hero, "hero", story[hero.character].id);
    }
    let movers = story.characters.iter().enumerate();
    for (_, mover) in movers.filter(|&(at, _)| !only_changed || changed.characters.contains(&CharacterId::new(at))) {
        named(Kind::Character, "whereabouts of", mover.id);
    }
    for place in story.places() {
        named(Kind::Place, "place on the map", place.id);
    }
    for (index, of) in story.object_types.iter().enumerate() {
        // A save names only the type of a loose object. A host may spawn any, but hardly a copy that is made for a prop.
        let id = story[of.thing].id;
        if !only_changed || template_of(&story[id]) == &story[id] || changed.spawned.contains(&ObjectTypeId::new(index))
        {
            named(Kind::ObjectType, "objects of the type", id);
        }
    }
    for achievement in &story.achievements {
        named(Kind::Achievement, "achievement", achievement.id);
    }
    for to in &story.travel.destinations {
        named(Kind::Destination, "destination", to.id);
        // A world that is named after its destination goes where that does.
        if !only_changed || to.world != to.id {
            named(Kind::World, "world", to.world);
        }
    }

    let mut homes = vec![(String::new(), story.game_blocks().collect::<Vec<_>>())];
    homes.extend(story.object_types.iter().map(|of| {
        (format!("{} objects", template_of(&story[story[of.thing].id])), story[of.logic].blocks().collect())
    }));
    for (index, room) in story.rooms.iter().enumerate() {
        let (id, home) = (RoomId::new(index), &story[room.id]);
        let mut local =
            |kind, what: &str, id: Name| add(kind, home, "", &story[id], format!("{what} \"{home}.{}\"", &story[id]));
        for &(var, _) in &room.vars {
            local(Kind::Variable, "the variable", var);
        }
        for script in story.logics_of(id).flat_map(|logic| &logic.scripts) {
            local(Kind::Script, "the script", script.id);
        }
        let brushes = story.scene(id).gates.iter().filter(|gate| !only_changed || gate.when.is_none());
        for brush in brushes {
            local(Kind::Brush, "the pasted brush", brush.id);
        }
        let things =
            story.things_of(id).map(|thing| thing.id).chain(story.scene(id).layers.iter().map(|layer| layer.id));
        let is_changed = |thing: &Name| !only_changed || changed.things.contains(thing);
        let instances = story.things_of(id).filter(|thing| thing.object_type.is_some()).map(|thing| thing.id);
        for thing in things.filter(is_changed).chain(instances) {
            local(Kind::Thing, "the state of", thing);
        }
        for thing in story.things_of(id).filter(|thing| is_changed(&thing.id) || thing.object_type.is_some()) {
            let Look::Prop(look) = &thing.look else { continue };
            for &(state, _) in look.states.iter().filter(|(state, _)| !only_changed || changed.states.contains(state)) {
                let (thing, state) = (&story[thing.id], &story[state]);
                add(Kind::State, home, thing, state, format!("the state \"{state}\" of \"{home}.{thing}\""));
            }
        }
        homes.push((home.into(), story.logics_of(id).flat_map(Logic::blocks).collect()));
    }
    for (home, blocks) in homes {
        for (tally, after) in blocks.into_iter().flat_map(|block| tallies(&story[block].ops)) {
            let Some((owner, id)) = story[tally.key].rsplit_once(':') else { continue };
            let Some(words) = tally_words(story, &home, owner, id, after) else { continue };
            add(Kind::Tally, if tally.scope == Scope::Game { "" } else { &home }, owner, id, words);
        }
    }
    found
}

/// An object type's name without its arguments.
fn template_of(name: &str) -> &str {
    name.split_once('(').map_or(name, |(own, _)| own)
}

/// Each tally that is counted, with the instructions from there on.
fn tallies(ops: &[Op]) -> impl Iterator<Item = (Tally, &[Op])> {
    ops.iter().enumerate().filter_map(|(at, op)| Some((op.tally()?, &ops[at..])))
}

fn tally_words(story: &Story, home: &str, owner: &str, id: &str, after: &[Op]) -> Option<String> {
    let (kind, owner) = owner.trim_start_matches("type-").split_once(':')?;
    let what = match kind {
        "topic" | "choice" | "listener" | "note" => kind.to_owned(),
        "once" | "nth" | "cycle" => format!("{kind} block"),
        // The topic or choice itself is reported, unless nothing else counts it.
        "seen" if owner.is_empty() => "mark for \"seen\" of".to_owned(),
        _ => return None,
    };
    let place = if home.is_empty() || kind == "seen" || kind == "note" { String::new() } else { format!(" in {home}") };
    if !id.starts_with('#') {
        return Some(format!("the {what} \"{id}\"{place}"));
    }
    let line = after.iter().take(4).find_map(Op::speech).map(|line| story.plain_source(line.text));
    let line = line.map_or_else(String::new, |line| format!(" (\"{line}\")"));
    Some(format!("the {what}{line} of \"{}\"{place}", owner.split('/').next().unwrap_or(owner)))
}

/// What some instruction changes: only that can differ from its default in a save.
#[derive(Default)]
struct Changed {
    flags: BTreeSet<Name>,
    things: BTreeSet<Name>,
    states: BTreeSet<Name>,
    characters: BTreeSet<CharacterId>,
    spawned: BTreeSet<ObjectTypeId>,
}

impl Changed {
    fn of(story: &Story) -> Self {
        let mut changed = Self::default();
        for write in story.ops().filter_map(Op::writes) {
            match write {
                Write::Flag(flag, _) | Write::Counter(flag) => {
                    if let Flag::Global(name) | Flag::Scoped(name) = flag {
                        changed.flags.insert(name);
                    }
                }
                Write::State(prop, state) => {
                    changed.things.extend(prop.name());
                    changed.states.insert(state);
                }
                Write::Shown(thing, _) | Write::Stance(thing) => changed.things.extend(thing.name()),
                Write::Whereabouts(character, _) => _ = changed.characters.insert(character),
                Write::Spawn(_, of) => changed.spawned.extend(of),
                // These take a value away, or change what a save may hold whatever the instructions are.
                Write::Unset(_)
                | Write::Tally(_)
                | Write::Loose(_)
                | Write::Brush(_)
                | Write::Gain(_)
                | Write::Bag(_)
                | Write::Place(_)
                | Write::Destination(_)
                | Write::Room(_)
                | Write::Trip(_)
                | Write::EarlierRoom
                | Write::Savepoint
                | Write::Everything
                | Write::Notebook
                | Write::ActiveHero
                | Write::Script
                | Write::Event(_)
                | Write::End(_) => {}
            }
        }
        changed
    }
}

impl Saved {
    /// What a load would take it for, given what there is `now`; nothing if it is dropped on purpose.
    fn after(&self, renames: &Renames, rewording: &Rewording, now: &BTreeMap<Self, String>) -> Option<Self> {
        let mut new = Self { home: renames.room(&self.home), ..self.clone() };
        match self.kind {
            Kind::Room => new.id = renames.room(&self.id),
            Kind::Item => new.id = renames.item(&self.id)?,
            Kind::Flag | Kind::Variable => {
                let id = renames.flag((self.kind == Kind::Variable).then_some(&self.home), &self.id)?;
                let (home, own) = id.split_once('.').unwrap_or_default();
                let variable = Self { kind: Kind::Variable, home: home.into(), id: own.into(), ..new.clone() };
                let flag = Self { kind: Kind::Flag, home: String::new(), id, ..new };
                let is_variable =
                    now.contains_key(&variable) || (self.kind == Kind::Variable && !now.contains_key(&flag));
                new = if is_variable { variable } else { flag };
            }
            Kind::Thing => (new.home, new.id) = renames.prop(&self.home, &self.id),
            Kind::State => (new.home, new.owner) = renames.prop(&self.home, &self.owner),
            Kind::Script => new.id = renames.id(&self.id),
            Kind::Tally => {
                let key = format!("{}:{}", self.owner, self.id);
                let of_key = |key: String| {
                    let (owner, id) = key.rsplit_once(':').unwrap_or_default();
                    Self { owner: owner.into(), id: id.into(), ..new.clone() }
                };
                let [same, named] = renames.tally(&key).map(of_key);
                let is_renamed = same.id != self.id;
                let reworded = if is_renamed { Vec::new() } else { rewording.tally(&self.homes(rewording.old), &key) };
                let kept =
                    reworded.into_iter().map(of_key).chain([same.clone(), named]).find(|it| now.contains_key(it));
                new = kept.or_else(|| same.matching_key(now)).unwrap_or(same);
            }
            Kind::Destination | Kind::World => new.id = renames.destination(&self.id),
            Kind::Brush | Kind::Hero | Kind::Character | Kind::Place | Kind::ObjectType | Kind::Achievement => {}
        }
        Some(new)
    }

    /// The ids of where it may be written: a room and its type, an object type, or the empty name of the game.
    fn homes(&self, story: &Story) -> Vec<Name> {
        let id = story.names.find(self.home.trim_end_matches(" objects"));
        let room = story.rooms.iter().find(|room| Some(room.id) == id);
        let types = story.object_types.iter().map(|of| story[of.thing].id);
        let copies =
            types.filter(|&of| Some(of) != id && self.home.strip_suffix(" objects") == Some(template_of(&story[of])));
        id.into_iter().chain(room.and_then(|room| room.room_type)).chain(copies).collect()
    }

    fn matching_key(&self, now: &BTreeMap<Self, String>) -> Option<Self> {
        let key = |tally: &Self| format!("{}:{}", tally.owner, tally.id);
        let from = Self { owner: String::new(), id: String::new(), ..self.clone() };
        let kin =
            now.range(from..).map(|entry| entry.0).take_while(|it| (it.kind, &it.home) == (self.kind, &self.home));
        let kin: BTreeMap<_, _> = kin.map(|it| (key(it), it)).collect();
        matching_key(&key(self), kin.keys().map(String::as_str)).map(|key| kin[key].clone())
    }

    /// Whether `other` could be its new name.
    fn is_like(&self, other: &Self) -> bool {
        let kind_of = |tally: &Self| tally.owner.trim_start_matches("type-").split(':').next().map(str::to_owned);
        let got_an_id = self.id.starts_with('#') && !other.id.starts_with('#') && kind_of(self) == kind_of(other);
        (other.kind, &other.home) == (self.kind, &self.home) && (other.owner == self.owner || got_an_id)
    }

    /// Whether it is lost only because what it belongs to is, which is reported by itself.
    fn goes_with(&self, lost: &BTreeMap<Self, &String>) -> bool {
        let is_lost = |kind, home: &str, id: &str| {
            lost.contains_key(&Self { kind, home: home.into(), owner: String::new(), id: id.into() })
        };
        let is_twin = |other: &Self| other.kind == Kind::Tally && other.id == self.id && other.owner != self.owner;
        is_lost(Kind::Room, "", &self.home)
            || self.home.strip_suffix(" objects").is_some_and(|of| is_lost(Kind::ObjectType, "", of))
            || (self.kind == Kind::State && is_lost(Kind::Thing, &self.home, &self.owner))
            || (self.kind == Kind::Character && is_lost(Kind::Hero, "", &self.id))
            || (self.owner == "seen:" && lost.keys().any(is_twin))
    }

    /// The fields of a migration that would keep it, and that would forget it on purpose.
    fn remedy(&self, new_id: Option<&str>) -> Option<String> {
        let (rename, forget) = match self.kind {
            Kind::Room => ("renameRoom", None),
            Kind::Item => ("renameItem", Some("dropItem")),
            Kind::Flag | Kind::Variable => ("renameFlag", Some("dropFlag")),
            Kind::Thing => ("renameProp", None),
            Kind::Script | Kind::Tally => ("renameId", None),
            Kind::Destination => ("renameDestination", None),
            _ => return None,
        };
        let room =
            if matches!(self.kind, Kind::Variable | Kind::Thing) { format!("{}.", self.home) } else { String::new() };
        let quoted = |id: &str| serde_json::Value::from(format!("{room}{}", id.split('=').next().unwrap_or(id)));
        let (old, new) = (quoted(&self.id), quoted(new_id.unwrap_or("<its new id>")));
        let forget = forget.map_or_else(String::new, |field| format!("; {field}: [{old}] lets it go"));
        Some(format!("{rename}: {{ {old}: {new} }} would keep it{forget}"))
    }
}

/// `span` is where the findings are placed: the migrations, or else the game's file.
pub fn since(old: &Story, new: &Story, span: Span, report: &mut Report) {
    if old.id != new.id {
        let message = format!("every save would be refused: the game's id was \"{}\", and is \"{}\"", old.id, new.id);
        report.error(Code::SaveLoses, span, message).hint("put the old id back");
        return;
    }
    let version = old.save_version;
    if version > new.save_version {
        let message = format!("every save would be refused: saveVersion was {version}, and is {}", new.save_version);
        report.error(Code::SaveLoses, span, message).hint(format!("set saveVersion to {version} or more"));
        return;
    }
    let renames = Renames(new.migrations.iter().filter(|step| step.from >= version).collect());
    let (before, now) = (saved(old, true), saved(new, false));
    let rewording = Rewording::new(old, new, &renames);
    let unmatched = rewording.unmatched();
    let unmatched_keys: BTreeSet<_> = unmatched.iter().map(|it| &*it.keys[0]).collect();
    let migrated = |saved: &Saved| saved.after(&renames, &rewording, &now);
    let lost = before.iter().filter(|(saved, _)| !unmatched_keys.contains(&*format!("{}:{}", saved.owner, saved.id)));
    let lost = lost.filter_map(|(saved, words)| Some((migrated(saved)?, words)));
    let lost: BTreeMap<_, _> = lost.filter(|(saved, _)| !now.contains_key(saved)).collect();
    let kept: BTreeSet<_> = saved(old, false).keys().filter_map(migrated).collect();
    let added: Vec<_> = now.keys().filter(|saved| !kept.contains(saved)).collect();
    let hint = match new.save_version - version {
        0 => format!(
            "set saveVersion: {}, and put it in migrations: [{{ from: {version}, ... }}]",
            u64::from(version) + 1
        ),
        _ => format!("put it in the step of \"migrations\" that has from: {}", new.save_version - 1),
    };
    for (saved, words) in lost.iter().filter(|(saved, _)| !saved.goes_with(&lost)) {
        let is_like = |other: &&Saved| saved.is_like(other);
        let new_id = (lost.len() <= MOST_GUESSES).then(|| {
            let new_ids: Vec<_> = added.iter().copied().filter(is_like).map(|other| other.id.as_str()).collect();
            let is_only = new_ids.len() == 1 && lost.keys().filter(is_like).count() == 1;
            if is_only { Some(new_ids[0]) } else { nearest(&saved.id, new_ids) }
        });
        let loser = if saved.kind == Kind::Achievement { "a player" } else { "a save" };
        match saved.remedy(new_id.flatten()) {
            Some(remedy) => {
                report.warning(Code::SaveLoses, span, format!("a save would lose {words}: {remedy}")).hint(&hint)
            }
            None => report
                .warning(Code::SaveLoses, span, format!("{loser} would lose {words}"))
                .hint("no migration renames this: keep its old id"),
        }
        .about(&saved.id);
    }
    if !unmatched.is_empty() {
        report.warning(Code::SaveLoses, span, unmatched_message(old, &unmatched)).hint(&hint);
    }
    let is_reported = |block: BlockId| unmatched_keys.contains(&*format!("{:016x}", old[block].key));
    for restart in scripts::restarts(old, |block| rewording.resumes(block) || is_reported(block)) {
        let (home, id) = (restart.room.map_or("", |room| &old[old[room].id]), &old[restart.script]);
        let script = Saved { kind: Kind::Script, home: home.into(), owner: String::new(), id: id.into() };
        // One that is gone has been reported.
        if migrated(&script).is_some_and(|script| now.contains_key(&script)) {
            let (script, changed) = (&before[&script], &old[old[restart.block].label]);
            let message = format!("a save would lose its place in {script}: the logic of {changed} has changed");
            report
                .warning(Code::SaveLoses, span, message)
                .hint("a script that was part-way through begins again: see that it may do so, or change only its wording")
                .about(id);
        }
    }
}

fn unmatched_message(old: &Story, unmatched: &[Unmatched]) -> String {
    const MOST_NAMED: usize = 5;
    // Those that hold a tally come first, since losing that lasts.
    let blocks = unmatched.iter().filter(|it| it.is_tally).chain(unmatched).map(|it| &old[old[it.block].label]);
    let mut labels: Vec<_> = blocks.collect::<indexmap::IndexSet<_>>().into_iter().collect();
    if labels.len() > MOST_NAMED {
        labels.splice(MOST_NAMED.., ["more"]);
    }
    let pairs: Vec<_> = unmatched.iter().map(|it| &it.keys).collect();
    format!(
        "a save of a version 1 bundle would lose its place, or what was heard, in what has been reworded ({}): \
         reworded: {} would keep it",
        labels.join(", "),
        serde_json::json!(pairs)
    )
}
