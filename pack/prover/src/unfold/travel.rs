//! Worlds, trips, hooks and the travel screen.

use wayfare_engine::probe::{Context, Store, StoreMut, Thing, WorldSite, fields_match, is_present, site_entered};
use wayfare_format::*;

use super::run::Run;
use super::things::Cases;
use crate::facts::{StateVar, StoryFact, ThingId, number};
use crate::graph::{Change, NodeId, Test, When};

#[derive(Default)]
pub(super) struct Arrival {
    from: Option<Name>,
    to: Option<Name>,
    first: bool,
}

impl<'a> Run<'_, 'a> {
    fn field(&self, id: Option<Name>) -> Field {
        id.map_or(Field::Null, |id| Field::Text(self.story[id].to_owned()))
    }

    pub fn worlds(&mut self, hero: HeroId) -> Cases<Name> {
        match self.outline.worlds[..] {
            [only] => vec![(When::ALWAYS, only)],
            ref worlds => {
                worlds.iter().map(|&world| (self.equals(StateVar::World(hero), Value::Text(world)), world)).collect()
            }
        }
    }

    /// The live world, among those that are guessed for the room.
    pub fn worlds_here(&mut self) -> Cases<Name> {
        let mut worlds = self.worlds(self.now.hero);
        if let Some(room_worlds) = &self.outline.room_worlds {
            worlds.retain(|(_, world)| room_worlds[self.now.room.index()].contains(world));
        }
        if let [(when, _)] = &mut worlds[..] {
            *when = When::ALWAYS;
        }
        worlds
    }

    /// Gives the unfolding up where coming from `left` brings a world that is not guessed for this room.
    pub fn check_guess(&mut self, left: RoomId) {
        let Some(room_worlds) = self.outline.room_worlds.as_ref().filter(|_| !self.is_a_site(self.now.room)) else {
            return;
        };
        let (hero, strays) = (self.now.hero, room_worlds[left.index()].difference(&room_worlds[self.now.room.index()]));
        let has_strayed = self.some(strays.map(|&world| (When::ALWAYS, world)), |run, it| {
            run.equals(StateVar::World(hero), Value::Text(it))
        });
        if self.holds(has_strayed) {
            self.stop = Some(NodeId::TOO_DEEP);
        }
    }

    /// That a fact names the live world.
    pub fn is_live(&mut self, fact: StateVar) -> When {
        match self.worlds(self.now.hero) {
            worlds if worlds.len() == 1 => When::ALWAYS,
            worlds => self.some(worlds, |run, world| run.equals(fact, Value::Text(world))),
        }
    }

    /// A hero with a destination is in its world.
    fn site_of(&mut self, hero: HeroId) -> WorldSite {
        let (destinations, worlds) = (&self.story.travel.destinations, &self.outline.worlds);
        let ids = destinations.iter().map(|it| it.id).chain([Name::default()]).map(Value::Text).collect::<Vec<_>>();
        if let Some(destination) = destinations.get(self.which(StateVar::Destination(hero), &ids)) {
            return (destination.world, Some(destination.id));
        }
        let names = worlds.iter().copied().map(Value::Text).collect::<Vec<_>>();
        (worlds[self.which(StateVar::World(hero), &names)], None)
    }

    fn is_a_site(&self, room: RoomId) -> bool {
        self.story[room].world.is_some() || self.story.travel.destinations.iter().any(|it| it.room == Some(room))
    }

    fn put_in_world(&mut self, hero: HeroId, (world, destination): WorldSite) {
        self.set(StateVar::World(hero), Value::Text(world));
        self.set(StateVar::Destination(hero), Value::Text(destination.unwrap_or_default()));
    }

    pub fn settle_in_world(&mut self, hero: HeroId, room: RoomId) {
        if self.is_a_site(room) {
            let site = self.site_of(hero);
            if let Some(site) = site_entered(self.story, site, room) {
                self.put_in_world(hero, site);
            }
        }
    }

    pub fn start_in_world(&mut self, hero: HeroId, first_room: RoomId) {
        let own = [self.story[hero].room, first_room]
            .into_iter()
            .find_map(|room| site_entered(self.story, WorldSite::default(), room));
        self.put_in_world(hero, own.unwrap_or_default());
    }

    /// If coming into the current room is an arrival: changes the live world.
    pub fn begin_arrival(&mut self, last_room: RoomId, trip: Option<Name>) -> Option<Arrival> {
        let flown = trip.and_then(|id| self.story.destination(id)).map(|it| (it.world, Some(it.id)));
        if trip.is_some() {
            self.now.arriving = None;
            self.reset(StateVar::Trip);
        } else if !self.is_a_site(self.now.room) {
            return None;
        }
        let (left, from) = self.site_of(self.now.hero);
        let (world, to) = flown.or_else(|| site_entered(self.story, (left, from), self.now.room))?;
        if world == left {
            self.put_in_world(self.now.hero, (world, to));
        } else {
            self.change_world(last_room, |run| {
                run.put_in_world(run.now.hero, (world, to));
                run.carry(left, world);
            });
        }
        let visited = self.is_so(StoryFact::WorldVisited(world));
        let first = self.is_heard("travel.arrived") && !self.holds(visited);
        self.set(StateVar::Story(StoryFact::WorldVisited(world)), Value::Bool(true));
        Some(Arrival { from, to, first })
    }

    pub fn complete_arrival(&mut self, Arrival { from, to, first }: Arrival) {
        self.look_at_locks();
        if to.is_some() {
            self.raise(
                "travel.arrived",
                &[("from", self.field(from)), ("to", self.field(to)), ("first", Field::Bool(first))],
            );
        }
    }

    fn listeners(&self, event: Name) -> impl Iterator<Item = &'a Listener> + use<'a> {
        let logics = self.story.logics.iter().chain([&self.story.logic]);
        logics.flat_map(|logic| &logic.listeners).filter(move |listener| listener.event == event)
    }

    fn is_heard(&self, event: &str) -> bool {
        self.story
            .names
            .find(event)
            .is_some_and(|name| self.outline.awaited.contains(&name) || self.listeners(name).next().is_some())
    }

    fn raise(&mut self, event: &str, fields: &[(&str, Field)]) {
        self.mark_progress();
        let Some(name) = self.story.names.find(event) else { return };
        let matching =
            self.listeners(name).filter(|it| fields_match(&it.matches, fields)).map(|it| it.block).collect::<Vec<_>>();
        if !matching.is_empty() || self.outline.awaited.contains(&name) {
            self.now.unheard.push((name, matching));
        }
    }

    /// Makes a change that raises an event, if `when` holds. Only where the event is heard does the run fork.
    fn raise_if(&mut self, when: When, event: &str, fields: &[(&str, Field)], change: impl FnOnce(&mut Self)) {
        if !self.is_heard(event) {
            self.only_if(when, change);
        } else if self.holds(when) {
            change(self);
            self.raise(event, fields);
        }
    }

    fn fail(&mut self, to: Name, reason: &str) {
        self.raise("travel.failed", &[("to", self.field(Some(to))), ("reason", Field::Text(reason.into()))]);
    }

    /// The hooks that cancel, each with its reason.
    fn cancellers(&mut self, kind: HookKind, fields: &[(&str, Field)]) -> Vec<(When, &'a str)> {
        let hooks =
            self.story.travel.hooks.iter().filter(|hook| hook.kind == kind && fields_match(&hook.matches, fields));
        hooks.filter_map(|hook| Some((self.when(&hook.when, Context::GAME), hook.cancel.as_deref()?))).collect()
    }

    fn is_open(&mut self, destination: &DestinationDef) -> When {
        if destination.open { When::ALWAYS } else { self.is_so(StoryFact::DestinationOpen(destination.id)) }
    }

    fn look_at_locks(&mut self) {
        for destination in &self.story.travel.destinations {
            if let Some(cond) = &destination.opens_when {
                let when = self.when(cond, Context::GAME);
                self.unlock_destination(destination.id, when, "condition");
            }
        }
    }

    pub fn unlock_destination(&mut self, id: Name, when: When, by: &str) {
        let Some(destination) = self.story.destination(id) else { return };
        let fields = [("destination", self.field(Some(id))), ("by", Field::Text(by.into()))];
        let mut bars = self.cancellers(HookKind::Unlock, &fields).into_iter().map(|hook| hook.0).collect::<Vec<_>>();
        bars.extend([self.is_open(destination), self.not(when)]);
        let barred = self.or(bars);
        let opens = self.not(barred);
        self.raise_if(opens, "travel.unlocked", &fields[..1], |run| {
            run.set(StateVar::Story(StoryFact::DestinationOpen(id)), Value::Bool(true))
        });
    }

    fn screen_at(&mut self, shuttle: ThingId) -> Value {
        number(self.all.graph.shuttles.insert_full(shuttle).0 + 1)
    }

    pub fn open_screen(&mut self, shuttle: ThingId) {
        let fields = [("shuttle", Field::Text(shuttle.spell(self.story)))];
        let cancellers = self.cancellers(HookKind::Open, &fields);
        if let Some(reason) = self.first(cancellers) {
            return self.fail(Name::default(), reason);
        }
        let screen = self.screen_at(shuttle);
        self.set(StateVar::Screen, screen);
        self.look_at_locks();
        self.raise("travel.opened", &fields);
        self.now.checks_screen = true;
    }

    fn shuttles(&mut self) -> Cases<Thing> {
        let mut company = if self.outline.has_shuttles { self.company() } else { Vec::new() };
        company.retain(|case| case.1.is_shuttle(self.story));
        company
    }

    pub fn close_screen(&mut self) {
        if !self.shuttles().is_empty() {
            let is_open = self.is(StateVar::Screen, Test::True);
            self.raise_if(is_open, "travel.closed", &[], |run| run.reset(StateVar::Screen));
        }
        self.now.checks_screen = false;
    }

    /// That the screen is open at a shuttle that is still there. How far the hero has walked is not known: the player
    /// may close the screen at any time, which stands for that.
    pub fn screen_stays(&mut self) -> When {
        let shuttles = self.shuttles();
        self.some(shuttles, |run, shuttle| {
            let screen = run.screen_at(shuttle.id);
            let parts = [run.equals(StateVar::Screen, screen), is_present(run, shuttle)];
            run.and(parts)
        })
    }

    pub fn check_screen(&mut self) {
        let stays = self.screen_stays();
        let parts = [self.is(StateVar::Screen, Test::True), self.not(stays)];
        let closes = self.and(parts);
        self.raise_if(closes, "travel.closed", &[], |run| run.reset(StateVar::Screen));
        self.now.checks_screen = false;
    }

    /// Answers whether the trip began.
    pub fn depart(&mut self, id: Name, free: bool) -> bool {
        self.look_at_locks();
        let checked = self.story.destination(id).ok_or("unknown").and_then(|to| Ok((to, self.check_trip(to, free)?)));
        let Ok((to, (from, duration, free))) = checked.inspect_err(|reason| self.fail(id, reason)) else {
            return false;
        };
        for &(item, count) in to.cost.iter().filter(|_| !free) {
            self.add_items(self.now.hero, item, -i64::from(count));
        }
        self.set(StateVar::Trip, Value::Text(id));
        if duration == 0 {
            self.now.arriving = Some(id);
        } else if self.outline.counts_down {
            self.set(StateVar::TripLeft, Value::Int(duration.div_ceil(1000).into()));
        }
        self.close_screen();
        self.raise(
            "travel.departed",
            &[("from", self.field(from)), ("to", self.field(Some(id))), ("seconds", seconds(duration))],
        );
        true
    }

    /// When the travel screen is open, and lets the player press this destination.
    pub fn is_offered(&mut self, id: Name) -> When {
        let Some(to) = self.story.destination(id) else { return When::NEVER };
        let barred =
            [self.is(StateVar::Trip, Test::True), self.equals(StateVar::World(self.now.hero), Value::Text(to.world))];
        let barred = self.or(barred);
        let parts = [self.is(StateVar::Screen, Test::True), self.is_open(to), self.not(barred)];
        self.and(parts)
    }

    /// Where from, how long, and whether it is free; or the reason against it.
    fn check_trip(&mut self, to: &DestinationDef, mut free: bool) -> Result<(Option<Name>, Millis, bool), &'a str> {
        let is_open = self.is_open(to);
        let refusals = [
            (self.is(StateVar::Trip, Test::True), "busy"),
            (self.equals(StateVar::World(self.now.hero), Value::Text(to.world)), "here"),
            (self.not(is_open), "locked"),
            (When::of(to.room.is_none()), "scene"),
        ];
        self.first(refusals).map_or(Ok(()), Err)?;
        let hooks = || self.story.travel.hooks.iter().filter(|hook| hook.kind == HookKind::Depart);
        let (hooks, is_asked) = (hooks(), hooks().next().is_some() || self.is_heard("travel.departed"));
        let (from, mut duration) = (if is_asked { self.site_of(self.now.hero).1 } else { None }, to.duration);
        for hook in hooks {
            let fields = [
                ("from", self.field(from)),
                ("to", self.field(Some(to.id))),
                ("seconds", seconds(duration)),
                ("free", Field::Bool(free)),
            ];
            let applies =
                if fields_match(&hook.matches, &fields) { self.when(&hook.when, Context::GAME) } else { When::NEVER };
            if self.holds(applies) {
                hook.cancel.as_deref().map_or(Ok(()), Err)?;
                (duration, free) = (hook.set_duration.unwrap_or(duration), hook.set_free.unwrap_or(free));
            }
        }
        let cost = to
            .cost
            .iter()
            .filter(|_| !free)
            .map(|&(item, count)| self.has_items(self.now.hero, item, count))
            .collect::<Vec<_>>();
        let is_affordable = self.and(cost);
        if self.holds(is_affordable) { Ok((from, duration, free)) } else { Err("cost") }
    }

    /// A second of the trip passes, or the rest of it where nothing reads the seconds.
    pub fn count_down(&mut self) {
        if self.outline.counts_down {
            let goes_on = self.is(StateVar::TripLeft, Test::AtLeast(2));
            if self.holds(goes_on) {
                return self.change(StateVar::TripLeft, Change::Add(-1));
            }
        }
        let trips =
            self.story.travel.destinations.iter().map(|to| (self.equals(StateVar::Trip, Value::Text(to.id)), to.id));
        let trips = trips.collect::<Vec<_>>();
        self.now.arriving = self.first(trips);
        if self.now.arriving.is_some() && self.outline.counts_down {
            self.reset(StateVar::TripLeft);
        }
    }
}

fn seconds(duration: Millis) -> Field {
    Field::Number(f64::from(duration) / 1000.0)
}
