//! What conditions mean, and when a thing is there to be seen and acted on.

use wayfare_format::{
    CharacterId, Cond, Flag, ItemId, Look, Name, Placement, PropLook, Ref, RoomId, Rule, TravelFlag, Value,
};

use super::{Context, Fact, Sort, Store, Test, Thing, ThingId, Variable, actors_of, room_value};

pub fn holds<'s, S: Store<'s>>(store: &mut S, cond: &Cond, context: Context) -> S::Truth {
    match *cond {
        Cond::Always => S::known(true),
        Cond::Not(ref cond) => {
            let inner = holds(store, cond, context);
            store.negate(inner)
        }
        Cond::All(ref conds) => store.all_of(conds, |store, cond| holds(store, cond, context)),
        Cond::Any(ref conds) => store.any_of(conds, |store, cond| holds(store, cond, context)),
        Cond::True(flag) => flag_passes(store, flag, context, Test::True),
        Cond::Equals(flag, value) => flag_passes(store, flag, context, Test::Equals(value)),
        Cond::AtLeast(flag, least) => flag_passes(store, flag, context, Test::AtLeast(least)),
        Cond::Below(flag, limit) => flag_passes(store, flag, context, Test::Below(limit)),
        Cond::Has(item, count) => store.has_items(store.hero(), item, count),
        Cond::InRoom(room) => S::known(store.room() == room),
        Cond::Visited(room) => is_so(store, Fact::Visited(room)),
        Cond::State(prop, state) => store.referent_passes(prop, context, |store, it| is_in_state(store, it, state)),
        Cond::Unlocked(place) => is_so(store, Fact::Unlocked(place)),
        Cond::Tallied(tally) => is_so(store, Fact::of_tally(tally, context, store.room())),
        Cond::ActorIn(character, room) => character_is_in(store, character, room),
        Cond::ObjectIn(object, room) => store.referent_passes(object, context, |store, it| stands_in(store, it, room)),
        Cond::StandsIn(who, room, trigger) => {
            let room = room.unwrap_or(context.location(store.room()));
            store.referent_passes(who, context, |store, it| treads_on(store, it, room, trigger))
        }
        Cond::Playing(hero) => S::known(store.hero() == hero),
        Cond::InWorld(world) => store.passes(Variable::Travel(TravelFlag::World), Test::Equals(Value::Text(world))),
        Cond::WorldVisited(world) => is_so(store, Fact::WorldVisited(world)),
        Cond::Expr(ref expr) => store.works_out_true(expr, context),
    }
}

fn is_so<'s, S: Store<'s>>(store: &mut S, fact: Fact) -> S::Truth {
    store.passes(fact.into(), Test::True)
}

fn flag_passes<'s, S: Store<'s>>(store: &mut S, flag: Flag, context: Context, test: Test) -> S::Truth {
    store.passes(Variable::of(flag, context, store.room()), test)
}

/// A prop is in its initial state whenever the story has chosen no other.
fn is_in_state<'s, S: Store<'s>>(store: &mut S, thing: Thing, wanted: Name) -> S::Truth {
    let Some(Look::Prop(look)) = thing.definition(store.story()).map(|def| &def.look) else { return S::known(false) };
    let others = look.states.iter().map(|state| state.0).filter(|&state| state != look.initial);
    let asked = others.filter(|&state| wanted == look.initial || state == wanted);
    let chosen = store.any_of(asked, |store, state| is_chosen_state(store, thing.id, look, state));
    if wanted == look.initial { store.negate(chosen) } else { chosen }
}

/// That a `prop` command has chosen this state, or the prop's `stateFrom` flag spells its name.
pub fn is_chosen_state<'s, S: Store<'s>>(store: &mut S, prop: ThingId, look: &PropLook, state: Name) -> S::Truth {
    let Some(flag) = look.state_from else {
        return store.passes(Fact::State(prop).into(), Test::Equals(Value::Text(state)));
    };
    let word = &store.story()[state];
    let as_number = word.parse().ok().filter(|number: &i64| number.to_string() == word);
    let spellings = [Some(Value::Text(state)), as_number.map(Value::Int), word.parse().ok().map(Value::Bool)];
    let context = Context { room: prop.room, this: Some(prop) };
    store
        .any_of(spellings.into_iter().flatten(), |store, value| flag_passes(store, flag, context, Test::Exactly(value)))
}

fn character_is_in<'s, S: Store<'s>>(store: &mut S, character: CharacterId, room: RoomId) -> S::Truth {
    match store.story().hero_playing(character) {
        Some(hero) => store.hero_is_in(hero, room),
        None if actors_of(store.story(), character, room).next().is_some() => is_not_away(store, character, room),
        None => store.passes(Fact::Whereabouts(character).into(), Test::Equals(room_value(room))),
    }
}

/// That a character is in the room, or has never had a room of their own.
fn is_not_away<'s, S: Store<'s>>(store: &mut S, character: CharacterId, room: RoomId) -> S::Truth {
    let whereabouts = Fact::Whereabouts(character).into();
    store.any_of([Test::Equals(room_value(room)), Test::Below(0)], |store, test| store.passes(whereabouts, test))
}

fn stands_in<'s, S: Store<'s>>(store: &mut S, thing: Thing, room: RoomId) -> S::Truth {
    match thing.sort {
        Sort::Declared => S::known(thing.id.room == Some(room)),
        Sort::Loose => store.loose_is_in(thing.id, room),
        Sort::Hero(hero) => store.hero_is_in(hero, room),
    }
}

fn treads_on<'s, S: Store<'s>>(store: &mut S, thing: Thing, room: RoomId, trigger: Name) -> S::Truth {
    let Some(index) = store.story().triggers(room).iter().position(|it| it.id == trigger) else {
        return S::known(false);
    };
    let actor = thing.character.filter(|_| thing.sort == Sort::Declared);
    let is_in_room = stands_in(store, thing, room);
    let is_there = store.both(is_in_room, |store| store.all_of(actor, |store, who| is_not_away(store, who, room)));
    store.both(is_there, |store| store.is_in_trigger(thing.id, room, index))
}

/// That it is in the room on screen, and shows.
pub fn is_present<'s, S: Store<'s>>(store: &mut S, thing: Thing) -> S::Truth {
    let (story, room) = (store.story(), store.room());
    let is_in_room = stands_in(store, thing, room);
    let is_on_stage = store.both(is_in_room, |store| is_on_stage(store, thing));
    store.both(is_on_stage, |store| {
        let visible = thing.definition(story).map_or(&Cond::Always, |def| &def.visible);
        shows(store, thing.id, visible, Context::instance(room, thing.id))
    })
}

/// Of something that stands in the room on screen: that nothing but its visibility keeps it from being seen.
fn is_on_stage<'s, S: Store<'s>>(store: &mut S, thing: Thing) -> S::Truth {
    let (story, room) = (store.story(), store.room());
    if thing.character.is_some_and(|who| story[who].offscreen) {
        return S::known(false);
    }
    match thing.sort {
        Sort::Declared => {
            let is_laid_out = thing.definition(story).is_some_and(|def| def.placement != Placement::Nowhere);
            store.both(S::known(is_laid_out), |store| {
                store.all_of(thing.character, |it, who| is_not_away(it, who, room))
            })
        }
        Sort::Hero(hero) => store.both(S::known(!story[room].close_up), |store| store.hero_is_in_live_world(hero)),
        Sort::Loose => {
            let is_live = if story.travel.park { store.loose_is_in_live_world(thing.id) } else { S::known(true) };
            store.both(is_live, |store| {
                let is_left_out = if story[room].close_up { store.is_follower(thing.id) } else { S::known(false) };
                store.negate(is_left_out)
            })
        }
    }
}

/// A thing or a layer goes by its last `show` or `hide`, and until then by its `visible` condition.
pub fn shows<'s, S: Store<'s>>(store: &mut S, id: ThingId, visible: &Cond, context: Context) -> S::Truth {
    let shown = Fact::Shown(id).into();
    let is_visible = holds(store, visible, context);
    let may_show = store.either(is_visible, |store| store.passes(shown, Test::Equals(Value::Bool(true))));
    store.both(may_show, |store| store.passes(shown, Test::True))
}

/// That the player can act on it.
pub fn is_target<'s, S: Store<'s>>(store: &mut S, thing: Thing) -> S::Truth {
    let is_interactive = thing.definition(store.story()).is_none_or(|def| def.interactive);
    if is_interactive && thing.sort != Sort::Hero(store.hero()) { is_present(store, thing) } else { S::known(false) }
}

/// That the active hero's item is used, and that no rule which could answer here names it.
pub fn is_greyed<'s, S: Store<'s>>(store: &mut S, item: ItemId) -> S::Truth {
    let (story, room) = (store.story(), store.room());
    let named = Ref::Named(story[item].id);
    let wants = |store: &mut S, rules: &[Rule], context| {
        let naming = rules.iter().filter(|rule| rule.a.contains(&named) || rule.b.contains(&named));
        store.any_of(naming, |store, rule| holds(store, &rule.when, context))
    };
    let is_used = store.is_used(store.hero(), item);
    store.both(is_used, |store| {
        let logics = super::logics_in(story, room);
        let by_room = store.any_of(logics, |store, (logic, context)| wants(store, &logic.rules, context));
        let is_wanted = store.either(by_room, |store| {
            store.any_thing_here(|store, thing| {
                let Some(logic) = thing.logic(story) else { return S::known(false) };
                let by_type = wants(store, &logic.rules, Context::instance(room, thing.id));
                store.both(by_type, |store| is_target(store, thing))
            })
        });
        store.negate(is_wanted)
    })
}
