//! Rooms, actions and conditions, as the author would say them.

use wayfare_format::*;

use super::actions::ActionSite;

pub(super) fn room(story: &Story, room: RoomId) -> &str {
    Some(story[story[room].name].source.trim()).filter(|name| !name.is_empty()).unwrap_or(&story[story[room].id])
}

/// The id that `target` names, and the room to look for it in. The hero has neither.
pub(super) fn resolve(site: ActionSite, target: Ref) -> Option<(Option<RoomId>, Name)> {
    match target {
        Ref::Hero => None,
        Ref::This => Some((site.room, site.this?)),
        Ref::Named(id) | Ref::Here(id) => Some((site.room, id)),
        Ref::In(room, id) => Some((Some(room), id)),
    }
}

pub(super) fn thing(story: &Story, site: ActionSite, target: Ref) -> &str {
    let Some((room, id)) = resolve(site, target) else { return "the hero" };
    let placed = room.and_then(|room| story.things_of(room).find(|thing| thing.id == id)?.name);
    let item = || story.items.iter().find(|item| item.id == id).map(|item| item.name);
    let character = || story.characters.iter().find(|character| character.id == id).map(|character| character.name);
    placed.or_else(item).or_else(character).map_or(&story[id], |name| &story[name].source)
}

pub(super) fn action(story: &Story, site: ActionSite, rule: &Rule) -> String {
    let Some(verb) = rule.verbs.first().map(|&verb| &story[verb]) else { return story[rule.id].into() };
    let either =
        |targets: &[Ref]| targets.iter().map(|&target| thing(story, site, target)).collect::<Vec<_>>().join(" or ");
    let first = format!("{} {}", story[verb.label].source, either(&rule.a));
    let join = verb.join.map_or("with", |join| &story[join].source);
    if rule.b.is_empty() { first } else { format!("{first} {join} {}", either(&rule.b)) }
}

pub(super) fn item(story: &Story, item: ItemId, count: u32) -> String {
    let name = &story[story[item].name].source;
    if count > 1 { format!("{count} × {name}") } else { name.clone() }
}

/// The author's id of a topic or a `once` block, if it has one.
pub(super) fn tally(story: &Story, key: Name) -> Option<String> {
    let id = story[key].rsplit(':').next().filter(|id| !id.contains('#'))?;
    Some(format!("{} {id}", if story[key].starts_with(NOTE_TALLY) { "noted" } else { "seen" }))
}

pub(super) fn condition(story: &Story, site: ActionSite, cond: &Cond) -> String {
    let inner = |cond: &Cond| match cond {
        Cond::All(parts) | Cond::Any(parts) if parts.len() > 1 => format!("({})", condition(story, site, cond)),
        _ => condition(story, site, cond),
    };
    let character = |id: CharacterId| &story[story[id].name].source;
    match cond {
        Cond::Always => "always".into(),
        Cond::Not(cond) => match &**cond {
            Cond::Not(cond) => condition(story, site, cond),
            cond => format!("not {}", inner(cond)),
        },
        Cond::All(parts) => parts.iter().map(inner).collect::<Vec<_>>().join(" and "),
        Cond::Any(parts) => parts.iter().map(inner).collect::<Vec<_>>().join(" or "),
        Cond::True(which) => story.spell_flag(*which),
        Cond::Expr(expr) => story[expr.source].into(),
        Cond::Equals(which, other) => format!("{} = {}", story.spell_flag(*which), story.spell_value(*other)),
        Cond::AtLeast(which, least) => format!("{} ≥ {least}", story.spell_flag(*which)),
        Cond::Below(which, limit) => format!("{} < {limit}", story.spell_flag(*which)),
        Cond::Has(which, count) => format!("holding {}", item(story, *which, *count)),
        Cond::InRoom(which) => format!("in {}", room(story, *which)),
        Cond::Visited(which) => format!("visited {}", room(story, *which)),
        Cond::State(prop, state) => format!("{} is {}", thing(story, site, *prop), &story[*state]),
        Cond::Unlocked(place) => format!("{} unlocked", story[story.places()[place.index()].name].source),
        Cond::Tallied(which) => tally(story, which.key).unwrap_or_else(|| "done before".into()),
        Cond::ActorIn(who, which) => format!("{} in {}", character(*who), room(story, *which)),
        Cond::ObjectIn(what, which) => format!("{} in {}", thing(story, site, *what), room(story, *which)),
        Cond::StandsIn(who, _, trigger) => format!("{} stands in {}", thing(story, site, *who), &story[*trigger]),
        Cond::Playing(hero) => format!("playing {}", character(story[*hero].character)),
        Cond::InWorld(world) => format!("in world {}", &story[*world]),
        Cond::WorldVisited(world) => format!("visited world {}", &story[*world]),
    }
}

/// All of `conds` as one phrase; `None` if they always hold.
pub(super) fn conditions<'a>(
    story: &Story,
    site: ActionSite,
    conds: impl IntoIterator<Item = &'a Cond>,
) -> Option<String> {
    let mut parts: Vec<_> = conds.into_iter().filter(|&cond| *cond != Cond::Always).cloned().collect();
    let all = if parts.len() > 1 { Cond::All(parts) } else { parts.pop()? };
    Some(condition(story, site, &all))
}
