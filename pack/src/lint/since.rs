//! What a save of an earlier release would lose in this one, and the migration that would keep it.
//!
//! Which line of a `look` list, hint or fallback comes next is not worth a migration, and is not reported.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_engine::format::*;

use super::{blocks_of, ops_of};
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
    story.rooms.iter().for_each(|room| named(Kind::Room, "room", room.id));
    story.items.iter().for_each(|item| named(Kind::Item, "item", item.id));
    let flags = story.flags.iter().filter(|flag| !only_changed || changed.flags.contains(flag));
    flags.for_each(|&flag| named(Kind::Flag, "flag", flag));
    story.logic.scripts.iter().for_each(|script| named(Kind::Script, "script", script.id));
    story.heroes.iter().for_each(|hero| named(Kind::Hero, "hero", story[hero.character].id));
    let movers = story.characters.iter().enumerate();
    for (_, mover) in movers.filter(|&(at, _)| !only_changed || changed.characters.contains(&CharacterId::new(at))) {
        named(Kind::Character, "whereabouts of", mover.id);
    }
    story.places().iter().for_each(|place| named(Kind::Place, "place on the map", place.id));
    story.object_types.iter().for_each(|of| named(Kind::ObjectType, "objects of the type", story[of.thing].id));
    for to in &story.travel.destinations {
        named(Kind::Destination, "destination", to.id);
        // A world that is named after its destination goes where that does.
        if !only_changed || to.world != to.id {
            named(Kind::World, "world", to.world);
        }
    }

    let game_blocks = blocks_of(&story.logic).chain(story.intro).chain(story.routines.iter().map(|&(_, block)| block));
    let mut homes = vec![(String::new(), game_blocks.collect::<Vec<_>>())];
    homes.extend(
        story
            .object_types
            .iter()
            .map(|of| (format!("{} objects", &story[story[of.thing].id]), blocks_of(&story[of.logic]).collect())),
    );
    for (index, room) in story.rooms.iter().enumerate() {
        let (id, home) = (RoomId::new(index), &story[room.id]);
        let mut local =
            |kind, what: &str, id: Name| add(kind, home, "", &story[id], format!("{what} \"{home}.{}\"", &story[id]));
        room.vars.iter().for_each(|&(var, _)| local(Kind::Variable, "the variable", var));
        story
            .logics_of(id)
            .flat_map(|logic| &logic.scripts)
            .for_each(|script| local(Kind::Script, "the script", script.id));
        let brushes = story.scene(id).gates.iter().filter(|gate| !only_changed || gate.when.is_none());
        brushes.for_each(|brush| local(Kind::Brush, "the pasted brush", brush.id));
        let things =
            story.things_of(id).map(|thing| thing.id).chain(story.scene(id).layers.iter().map(|layer| layer.id));
        let is_changed = |thing: &Name| !only_changed || changed.things.contains(thing);
        let instances = story.things_of(id).filter(|thing| thing.object_type.is_some()).map(|thing| thing.id);
        things.filter(is_changed).chain(instances).for_each(|thing| local(Kind::Thing, "the state of", thing));
        for thing in story.things_of(id).filter(|thing| is_changed(&thing.id) || thing.object_type.is_some()) {
            let Look::Prop(look) = &thing.look else { continue };
            for &(state, _) in look.states.iter().filter(|(state, _)| !only_changed || changed.states.contains(state)) {
                let (thing, state) = (&story[thing.id], &story[state]);
                add(Kind::State, home, thing, state, format!("the state \"{state}\" of \"{home}.{thing}\""));
            }
        }
        homes.push((home.into(), story.logics_of(id).flat_map(blocks_of).collect()));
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

/// Each tally that is counted, with the instructions from there on.
fn tallies(ops: &[Op]) -> impl Iterator<Item = (Tally, &[Op])> {
    ops.iter().enumerate().filter_map(|(at, op)| match op {
        Op::Mark(tally) | Op::Next { tally, .. } => Some((*tally, &ops[at..])),
        _ => None,
    })
}

fn tally_words(story: &Story, home: &str, owner: &str, id: &str, after: &[Op]) -> Option<String> {
    let (kind, owner) = owner.split_once(':')?;
    let what = match kind {
        "topic" | "choice" | "listener" => kind.to_owned(),
        "once" | "nth" | "cycle" => format!("{kind} block"),
        // The topic or choice itself is reported, unless nothing else counts it.
        "seen" if owner.is_empty() => "mark for \"seen\" of".to_owned(),
        _ => return None,
    };
    let place = if home.is_empty() || kind == "seen" { String::new() } else { format!(" in {home}") };
    if !id.starts_with('#') {
        return Some(format!("the {what} \"{id}\"{place}"));
    }
    let line = after
        .iter()
        .take(4)
        .find_map(|op| if let Op::Say { text, .. } = op { Some(&story[*text].source) } else { None });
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
}

impl Changed {
    fn of(story: &Story) -> Self {
        let mut changed = Self::default();
        let id = |thing: Ref| if let Ref::Named(id) | Ref::Here(id) | Ref::In(_, id) = thing { Some(id) } else { None };
        for op in ops_of(story, (0..story.blocks.len()).map(BlockId::new)) {
            match *op {
                Op::Set(Flag::Global(flag) | Flag::Scoped(flag), _)
                | Op::Inc { flag: Flag::Global(flag) | Flag::Scoped(flag), .. } => _ = changed.flags.insert(flag),
                Op::SetState { prop, state } => {
                    changed.things.extend(id(prop));
                    changed.states.insert(state);
                }
                Op::Show { thing, .. }
                | Op::Place { who: thing, .. }
                | Op::Walk { who: thing, .. }
                | Op::Pose { who: thing, .. } => {
                    changed.things.extend(id(thing));
                }
                Op::MoveActor { character, .. } => _ = changed.characters.insert(character),
                _ => {}
            }
        }
        changed
    }
}

impl Saved {
    /// What it is called after `step`; nothing if that drops it.
    fn after(mut self, step: &Migration) -> Option<Self> {
        let new = |table: &[(String, String)], old: &str| {
            table.iter().find(|(from, _)| from == old).map(|(_, to)| to.clone())
        };
        let rename =
            |table: &[(String, String)], name: &mut String| *name = new(table, name).unwrap_or(std::mem::take(name));
        let rename_thing = |home: &str, id: &mut String| {
            let to = new(&step.rename_prop, &format!("{home}.{id}")).or_else(|| new(&step.rename_prop, id));
            *id = to.map_or(std::mem::take(id), |to| to.rsplit('.').next().unwrap_or_default().into());
        };
        let whole = format!("{}.{}", self.home, self.id);
        match self.kind {
            Kind::Item if step.drop_item.contains(&self.id) => return None,
            Kind::Flag if step.drop_flag.contains(&self.id) => return None,
            Kind::Variable if step.drop_flag.contains(&whole) => return None,
            Kind::Room => rename(&step.rename_room, &mut self.id),
            Kind::Item => rename(&step.rename_item, &mut self.id),
            Kind::Flag => rename(&step.rename_flag, &mut self.id),
            Kind::Variable => {
                if let Some(id) = new(&step.rename_flag, &whole) {
                    return Some(Self { kind: Kind::Flag, home: String::new(), owner: String::new(), id });
                }
            }
            Kind::Thing => rename_thing(&self.home, &mut self.id),
            Kind::State => rename_thing(&self.home, &mut self.owner),
            Kind::Script | Kind::Tally => rename(&step.rename_id, &mut self.id),
            Kind::Destination | Kind::World => rename(&step.rename_destination, &mut self.id),
            Kind::Brush | Kind::Hero | Kind::Character | Kind::Place | Kind::ObjectType => {}
        }
        rename(&step.rename_room, &mut self.home);
        Some(self)
    }

    fn is_in(&self, all: &BTreeMap<Self, String>) -> bool {
        // A flag may have been renamed to a room's variable.
        let as_variable = |(home, id): (&str, &str)| Self {
            kind: Kind::Variable,
            home: home.into(),
            owner: String::new(),
            id: id.into(),
        };
        all.contains_key(self)
            || (self.kind == Kind::Flag && self.id.split_once('.').is_some_and(|at| all.contains_key(&as_variable(at))))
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
        let quoted = |id: &str| serde_json::Value::from(format!("{room}{id}"));
        let (old, new) = (quoted(&self.id), quoted(new_id.unwrap_or("<its new id>")));
        let forget = forget.map_or_else(String::new, |field| format!("; {field}: [{old}] lets it go"));
        Some(format!("{rename}: {{ {old}: {new} }} would keep it{forget}"))
    }
}

/// `span` is where the findings are placed: the migrations, or else the game's file.
pub(crate) fn since(old: &Story, new: &Story, span: Span, report: &mut Report) {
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
    let steps: Vec<_> = new.migrations.iter().filter(|step| step.from >= version).collect();
    let (before, now) = (saved(old, true), saved(new, false));
    let migrated = |saved: &Saved| steps.iter().try_fold(saved.clone(), |saved, step| saved.after(step));
    let lost = before.iter().filter_map(|(saved, words)| Some((migrated(saved)?, words)));
    let lost: BTreeMap<_, _> = lost.filter(|(saved, _)| !saved.is_in(&now)).collect();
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
        let is_like =
            |other: &&Saved| (other.kind, &other.home, &other.owner) == (saved.kind, &saved.home, &saved.owner);
        let new_id = (lost.len() <= MOST_GUESSES).then(|| {
            let new_ids: Vec<_> = added.iter().copied().filter(is_like).map(|other| other.id.as_str()).collect();
            let is_only = new_ids.len() == 1 && lost.keys().filter(is_like).count() == 1;
            if is_only { Some(new_ids[0]) } else { nearest(&saved.id, new_ids) }
        });
        match saved.remedy(new_id.flatten()) {
            Some(remedy) => {
                report.warning(Code::SaveLoses, span, format!("a save would lose {words}: {remedy}")).hint(&hint)
            }
            None => report
                .warning(Code::SaveLoses, span, format!("a save would lose {words}"))
                .hint("no migration renames this: keep its old id"),
        }
        .about(&saved.id);
    }
}
