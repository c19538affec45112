//! What each effect does to the story.

use wayfare_format::{Effect, HeroId, ItemId, Ref, Spot, Story, Value};

use super::{Change, Context, Fact, ScriptKey, Sort, Spawned, StoreMut, Variable, layer_id, loose_id};

pub fn apply<'s, S: StoreMut<'s>>(store: &mut S, effect: &Effect, context: Context) {
    let (story, room, hero) = (store.story(), store.room(), store.hero());
    let variable = |flag| Variable::of(flag, context, room);
    match *effect {
        Effect::Set(flag, value) => store.assign(variable(flag), Some(Change::Set(value))),
        Effect::Unset(flag) => store.assign(variable(flag), None),
        Effect::Inc { flag, by, wrap } => store.assign(variable(flag), Some(Change::of_inc(by, wrap))),
        Effect::Assign(flag, ref expr) => store.assign_worked_out(variable(flag), expr, context),
        Effect::Mark(tally) => set(store, Fact::of_tally(tally, context, room), Value::Int(1)),
        Effect::Unlock(place) => set(store, Fact::Unlocked(place), Value::Bool(true)),
        Effect::Paste { room: given, brush } => {
            set(store, Fact::Pasted(given.unwrap_or(context.location(room)), brush), Value::Bool(true));
        }

        Effect::SetState { prop, state } => store.change_referent(prop, context, |store, thing| {
            if thing.has_state(story, state) {
                set(store, Fact::State(thing.id), Value::Text(state));
            }
        }),
        Effect::Show { thing, shown } => show(store, thing, shown, context),
        Effect::Spawn { of, id, at } => spawn(store, id, Spawned::Object(of), at, context),
        Effect::PlaceShuttle { id, at, label, yaw } => spawn(store, id, Spawned::Shuttle { label, yaw }, at, context),
        Effect::Despawn(thing) => store.change_referent(thing, context, |store, thing| match thing.sort {
            Sort::Declared => set(store, Fact::Shown(thing.id), Value::Bool(false)),
            Sort::Loose => store.despawn(thing.id),
            Sort::Hero(_) => {}
        }),
        Effect::Follow { thing, follows } => store.change_referent(thing, context, |store, thing| {
            if thing.sort == Sort::Loose {
                store.follow(thing.id, follows);
            }
        }),

        Effect::Gain(item, count) => gain(store, hero, item, count),
        Effect::Lose(item, count) => store.add_items(hero, item, -i64::from(count.unwrap_or(u32::MAX))),
        Effect::Used(item) => {
            let has = store.has_items(hero, item, 1);
            store.guarded(has, |store| store.set_used(hero, item, true));
        }
        Effect::Transfer(item, to) => transfer(store, item, to.unwrap_or(hero)),

        Effect::StartScript(script) => {
            if let Some(script) = ScriptKey::named(story, script, context, room) {
                store.start_script(script);
            }
        }
        Effect::StopScript(script) => {
            if let Some(script) = ScriptKey::named(story, script, context, room) {
                store.stop_script(script);
            }
        }
        Effect::UnlockDestination(destination) => store.open_destination(destination),
    }
}

fn set<'s>(store: &mut impl StoreMut<'s>, fact: Fact, value: Value) {
    store.assign(fact.into(), Some(Change::Set(value)));
}

/// Shows or hides a thing, or else a layer of that id.
fn show<'s, S: StoreMut<'s>>(store: &mut S, thing: Ref, shown: bool, context: Context) {
    store.change_referent(thing, context, |store, thing| set(store, Fact::Shown(thing.id), Value::Bool(shown)));
    if let Some(layer) = layer_id(store.story(), thing, context, store.room()) {
        let is_a_thing = store.referent_passes(thing, context, |_, _| S::known(true));
        let is_the_layer = store.negate(is_a_thing);
        store.guarded(is_the_layer, |store| set(store, Fact::Shown(layer), Value::Bool(shown)));
    }
}

fn spawn<'s>(store: &mut impl StoreMut<'s>, id: Ref, what: Spawned, at: Spot, context: Context) {
    if let Some(id) = loose_id(store.story(), id, context, store.room()) {
        store.spawn(id, what, at, context);
    }
}

/// The hero whose bag `hero` uses. A shared bag is the first hero's.
pub fn bag_owner(story: &Story, hero: HeroId) -> HeroId {
    if story.shared_bag { HeroId::default() } else { hero }
}

/// An item that is gained is as good as new, even when no more of it fit.
pub fn gain<'s>(store: &mut impl StoreMut<'s>, hero: HeroId, item: ItemId, count: u32) {
    store.add_items(hero, item, count.into());
    store.set_used(hero, item, false);
}

/// Hands an item over from the active hero, or else from the first hero who holds any.
fn transfer<'s, S: StoreMut<'s>>(store: &mut S, item: ItemId, to: HeroId) {
    let (story, active) = (store.story(), store.hero());
    let others = (0..story.heroes.len()).map(HeroId::new).filter(|&hero| hero != active);
    let mut none_yet = S::known(true);
    for from in std::iter::once(active).chain(others) {
        let has = store.has_items(from, item, 1);
        let is_first = store.both(none_yet, |_| has);
        if bag_owner(story, from) != bag_owner(story, to) && store.decide(is_first) {
            return store.hand_over(item, from, to);
        }
        none_yet = store.both(none_yet, |store| store.negate(has));
    }
}

/// The branch of an `nth` or a `cycle` that a tally of `count` takes, and the tally afterwards.
pub fn next_branch(count: usize, branches: usize, wraps: bool) -> (usize, usize) {
    let last = branches.saturating_sub(1);
    let within = |count: usize| if wraps { count % (last + 1) } else { count.min(last) };
    (within(count), within(within(count) + 1))
}
