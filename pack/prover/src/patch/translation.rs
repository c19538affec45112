//! The old release's unfolding in the new release's terms, as a load would have it.

use rustc_hash::FxHashMap;
use wayfare_engine::Bundle;
use wayfare_engine::probe::{Bridge, Cursor, Datum, Owner, bag_owner, opening_event};
use wayfare_format::{HeroId, ItemId, Name, RoomId, Story, ThingDefId, Value};

use crate::facts::{ScriptKey, StateVar, StoryFact, ThingId};
use crate::fiber::{Fiber, Frame, PendingStep, Wait, Walk};
use crate::graph::{Change, Interned, Node, ScriptPosition, first_fiber};
use crate::unfold::{Carried, Moment, Unfolded};

/// What one of the old release's cells can hold, and what a load makes of that.
#[derive(Default)]
pub(super) struct Held {
    /// Its initial value first. A counter may hold any whole number besides.
    pub values: Interned<Value>,
    pub counts: bool,
    /// The variable that it becomes.
    pub target: Option<StateVar>,
    /// Of a fact: what each of the values becomes if a save holds it. None leaves the fact as if the save did not.
    pub loaded: Vec<Option<Datum>>,
    /// What it becomes depends on something that the proof does not follow.
    pub is_unsure: bool,
}

pub(super) struct Translation<'a> {
    pub old: &'a Story,
    pub new: &'a Story,
    pub unfolded: &'a Unfolded,
    pub bridge: Bridge<'a>,
    /// By the old ids.
    pub rooms: Vec<Option<RoomId>>,
    pub heroes: Vec<Option<HeroId>>,
    pub items: Vec<Option<ItemId>>,
    pub cells: Vec<Held>,
    cursors: FxHashMap<Cursor, Option<Cursor>>,
}

impl<'a> Translation<'a> {
    pub fn new(old: &'a Bundle, unfolded: &'a Unfolded, new: &'a Bundle) -> Self {
        let (mut bridge, story, graph) = (Bridge::new(old, new), old.story(), &unfolded.graph);
        let mut cells: Vec<_> =
            graph.initial.iter().map(|&it| Held { values: [it].into_iter().collect(), ..Held::default() }).collect();
        for node in &graph.nodes {
            match *node {
                Node::Write(cell, Change::Set(value), _) => _ = cells[cell.index()].values.insert(value),
                Node::Write(cell, ..) => cells[cell.index()].counts = !graph.lists.contains_key(&cell),
                _ => {}
            }
        }
        for (cell, list) in &graph.lists {
            cells[cell.index()].values.extend(list.iter());
        }
        let mut translation = Self {
            old: story,
            new: new.story(),
            unfolded,
            rooms: (0..story.rooms.len()).map(|room| bridge.room(RoomId::new(room))).collect(),
            heroes: (0..story.heroes.len()).map(|hero| bridge.hero(HeroId::new(hero))).collect(),
            items: (0..story.items.len()).map(|item| bridge.item(ItemId::new(item))).collect(),
            bridge,
            cells: Vec::new(),
            cursors: FxHashMap::default(),
        };
        for (&var, held) in graph.cells.iter().zip(&mut cells) {
            match var {
                StateVar::Story(fact) => translation.follow_fact(fact, held),
                _ => held.target = translation.variable(var),
            }
        }
        Self { cells, ..translation }
    }

    pub fn room(&self, room: RoomId) -> Option<RoomId> {
        self.rooms[room.index()]
    }

    pub fn hero(&self, hero: HeroId) -> Option<HeroId> {
        self.heroes[hero.index()]
    }

    /// A destination that a trip can go on to.
    pub fn trip(&mut self, to: Name) -> Option<Name> {
        self.bridge.destination(to).filter(|&to| self.new.destination(to).is_some_and(|it| it.room.is_some()))
    }

    /// Each kind that a loose object can have, with what it becomes.
    pub fn kinds(&mut self, id: ThingId) -> Vec<(Option<ThingDefId>, Option<Option<ThingDefId>>)> {
        let kinds = self.unfolded.loose.get(&id).into_iter().flatten();
        kinds.map(|&def| (def, self.bridge.loose(id, def).map(|loose| loose.1))).collect()
    }

    fn variable(&mut self, var: StateVar) -> Option<StateVar> {
        let bag =
            |this: &Self, hero, item: ItemId| Some((bag_owner(this.new, this.hero(hero)?), this.items[item.index()]?));
        Some(match var {
            StateVar::Active | StateVar::Trip | StateVar::TripLeft | StateVar::Screen => var,
            StateVar::At(hero, room) => StateVar::At(self.hero(hero)?, self.room(room)?),
            StateVar::Count(hero, item) => bag(self, hero, item).map(|(hero, item)| StateVar::Count(hero, item))?,
            StateVar::Used(hero, item) => bag(self, hero, item).map(|(hero, item)| StateVar::Used(hero, item))?,
            StateVar::World(hero) => StateVar::World(self.hero(hero)?),
            StateVar::Destination(hero) => StateVar::Destination(self.hero(hero)?),
            StateVar::Previous(hero) => StateVar::Previous(self.hero(hero)?),
            StateVar::Opener(hero, depth) => StateVar::Opener(self.hero(hero)?, depth),
            StateVar::Kind(id) => StateVar::Kind(self.bridge.thing(id)?),
            StateVar::Place(id) => StateVar::Place(self.bridge.thing(id)?),
            StateVar::Within(id) => StateVar::Within(self.bridge.thing(id)?),
            StateVar::Follows(id) => StateVar::Follows(self.bridge.thing(id)?),
            StateVar::Region(id) => StateVar::Region(self.bridge.thing(id)?),
            StateVar::Placing(id) => StateVar::Placing(self.bridge.thing(id)?),
            StateVar::Script(key) => StateVar::Script(self.bridge.script(key)?),
            StateVar::Begun(key) => StateVar::Begun(self.bridge.script(key)?),
            StateVar::Story(_) | StateVar::Clock(_) | StateVar::Added(_) | StateVar::Inherited => return None,
        })
    }

    /// A fact about a loose object may depend on its kind, so each is tried.
    fn follow_fact(&mut self, fact: StoryFact, held: &mut Held) {
        let owner = match fact {
            StoryFact::State(id) | StoryFact::Shown(id) | StoryFact::Tally(Owner::Thing(id), _) => Some(id),
            _ => None,
        };
        let kinds = owner.and_then(|id| Some((id, self.unfolded.loose.get(&id)?)));
        let Some((id, kinds)) = kinds else { return (held.target, held.loaded) = self.loaded(fact, held) };
        let mut outcomes = Vec::new();
        for &def in kinds {
            let is_kept = self.bridge.loose(id, def).is_some();
            outcomes.push((is_kept, self.loaded(fact, held)));
        }
        let keeps_any = outcomes.iter().any(|outcome| outcome.0);
        outcomes.retain(|outcome| outcome.0 || !keeps_any);
        held.is_unsure = outcomes.iter().any(|outcome| outcome.1 != outcomes[0].1);
        (held.target, held.loaded) = outcomes.swap_remove(0).1;
    }

    fn loaded(&mut self, fact: StoryFact, held: &Held) -> (Option<StateVar>, Vec<Option<Datum>>) {
        let (old, graph) = (self.old, &self.unfolded.graph);
        if StateVar::Story(fact).flag_family().is_some() {
            let target = self.bridge.fact(fact, Value::Bool(true).into()).map(|(fact, _)| StateVar::Story(fact));
            let spelt = |&value: &Value| match graph.datum(old, value) {
                Datum::Value(Value::Text(name)) => Some(Datum::Made(old[name].into())),
                datum => Some(datum),
            };
            return (target, held.values.iter().map(spelt).collect());
        }
        let mut target = None;
        let load = |(index, &value): (usize, &Value)| {
            let can_be_held = index > 0 || matches!(fact, StoryFact::Whereabouts(who) if old[who].room.is_some());
            let (fact, datum) = can_be_held.then(|| self.bridge.fact(fact, value.into()))??;
            target = Some(StateVar::Story(fact));
            datum
        };
        let loaded = held.values.iter().enumerate().map(load).collect();
        (target, loaded)
    }

    /// None if the logic of a block that it is in has changed.
    pub fn fiber(&mut self, fiber: &Fiber) -> Option<Fiber> {
        let mut frames = Vec::new();
        for frame in &fiber.frames {
            frames.push(match *frame {
                Frame::Code(cursor) => {
                    let (start, bridge) = (Cursor { pc: 0, end: 0, ..cursor }, &mut self.bridge);
                    let found = (*self.cursors.entry(start).or_insert_with(|| bridge.cursor(start)))?;
                    Frame::Code(Cursor { pc: cursor.pc, end: cursor.end, ..found })
                }
                Frame::Step(PendingStep::Wake(script, event, _), depth) => {
                    let Some(script) = self.bridge.script(script) else { continue };
                    Frame::Step(PendingStep::Wake(script, self.bridge.word(event), 0), depth)
                }
                Frame::Step(step, depth) => Frame::Step(self.step(step)?, depth),
            });
        }
        let wait = match &fiber.wait {
            Wait::Branches(branches) => {
                Wait::Branches(branches.iter().map(|it| self.fiber(it)).collect::<Option<_>>()?)
            }
            Wait::Event(event) => Wait::Event(self.bridge.word(*event)),
            Wait::Until(_) => Wait::Until(false),
            Wait::Nothing | Wait::Timer(_) => fiber.wait.clone(),
        };
        Some(Fiber { frames, wait })
    }

    fn step(&mut self, step: PendingStep) -> Option<PendingStep> {
        let mut trip = |trip: Option<Name>| trip.map_or(Some(None), |id| self.bridge.destination(id).map(Some));
        Some(match step {
            PendingStep::Leave(room, to) => PendingStep::Leave(self.rooms[room.index()]?, trip(to)?),
            PendingStep::Enter(room, to) => PendingStep::Enter(self.rooms[room.index()]?, trip(to)?),
            PendingStep::Walk(Walk { who, room, goal, .. }) => {
                let (who, room) = (self.bridge.thing(who)?, self.room(room)?);
                PendingStep::Walk(Walk { who, room, goal, been: Default::default() })
            }
            PendingStep::Begin | PendingStep::BeginAt(_) | PendingStep::Land(_) | PendingStep::Wake(..) => step,
        })
    }

    /// The active hero after a load, and their room unless they are put in another.
    pub fn place(&self, hero: HeroId, room: RoomId) -> (HeroId, Option<RoomId>) {
        self.hero(hero).map_or((HeroId::default(), None), |hero| (hero, self.room(room)))
    }

    /// None if its sequence cannot be resumed.
    pub fn moment(&mut self, moment: &Moment) -> Option<Moment> {
        let ((hero, room), fiber) = (self.place(moment.hero, moment.room?), self.fiber(&moment.fiber)?);
        let script = match moment.script.map(|(script, is_ousted)| (self.bridge.script(script), is_ousted)) {
            Some((None, _)) if !fiber.is_done() => return None,
            script => script.and_then(|(script, is_ousted)| Some((script?, is_ousted))),
        };
        let arriving = moment.arriving.and_then(|to| self.trip(to));
        let restarted = moment.restarted.and_then(|script| self.bridge.script(script));
        Some(Moment { hero, room, fiber, script, arriving, restarted })
    }

    /// Where a script may stand after a load, if it stood at its place of this index.
    pub fn positions(&mut self, old: ScriptKey, index: usize, new: ScriptKey) -> Vec<ScriptPosition> {
        let positions = &self.unfolded.graph.scripts[&old];
        let waiting = if positions.places[index] == ScriptPosition::Paused { None } else { positions.timed(index) };
        let Some(waiting) = waiting else { return vec![positions.places[index].clone()] };
        // One that begins again hears its opening event even before it has had a turn.
        let again = new.script(self.new).and_then(|script| {
            let wait = Wait::Event(opening_event(self.new, script)?);
            let mut fiber = Fiber { wait, ..first_fiber(self.new, new, script) };
            fiber.jump(1);
            Some(fiber)
        });
        let loaded = self.fiber(waiting).or(again).map_or(ScriptPosition::Ready, ScriptPosition::Waiting);
        let mut found = vec![loaded];
        found.extend((positions.places[index] == ScriptPosition::Ready).then_some(ScriptPosition::Ready));
        found
    }

    /// All that the old release's saves can hold, but for the entries.
    pub fn carried(&mut self) -> Carried {
        let (unfolded, new) = (self.unfolded, self.new);
        let mut carried = Carried {
            worn: unfolded.worn.iter().filter_map(|item| self.items[item.index()]).collect(),
            has_followers: unfolded.has_followers,
            migrations: self.bridge.steps().0.iter().filter_map(|step| step.commands).collect(),
            ..Carried::default()
        };
        for (&id, kinds) in &unfolded.loose {
            for (id, def) in kinds.iter().filter_map(|&def| self.bridge.loose(id, def)) {
                let kinds = carried.loose.entry(id).or_default();
                kinds.extend((!kinds.contains(&def)).then_some(def));
            }
        }
        for (cell, &var) in unfolded.graph.cells.iter().enumerate() {
            let Some(target) = self.cells[cell].target else { continue };
            if let (StateVar::Script(old), StateVar::Script(new)) = (var, target) {
                for index in 0..unfolded.graph.scripts[&old].places.len() {
                    carried.scripts.extend(self.positions(old, index, new).into_iter().map(|position| (new, position)));
                }
            } else if let Some(flag) = target.flag_family() {
                let held = &self.cells[cell];
                carried.values.extend(held.loaded.iter().flatten().map(|datum| (flag, datum.clone())));
                let has_fraction = held.values.iter().any(|value| matches!(value, Value::Fraction(_)));
                let is_listed = unfolded.graph.lists.contains_key(&crate::graph::Cell::new(cell));
                carried.listed.extend((is_listed || has_fraction).then_some(target));
            }
        }
        if new.has_back {
            self.add_entrances(&mut carried);
        }
        carried
    }

    fn add_entrances(&self, carried: &mut Carried) {
        let starts = || (0..self.new.heroes.len()).map(|hero| self.start_room(HeroId::new(hero)));
        for (&room, from) in &self.unfolded.entrances {
            for room in self.room(room).map_or_else(|| starts().collect(), |room| vec![room]) {
                carried.entrances.entry(room).or_default().extend(from.iter().filter_map(|&from| self.room(from)));
            }
        }
        for close_up in
            (0..self.new.rooms.len()).map(RoomId::new).filter(|&it| self.new[it].close_up && !self.old.has_back)
        {
            carried.entrances.entry(close_up).or_default().extend(self.bridge.likely_openers(close_up));
        }
    }

    /// Where a load puts one of the new release's heroes who has no room.
    pub fn start_room(&self, hero: HeroId) -> RoomId {
        if hero.index() == 0 { self.new.start.room } else { self.new[hero].room }
    }

    /// What the old release has to tell apart for the sake of `new`: the flags to list, and the answers to try.
    pub fn demands(&self, new: &Unfolded, carried: &mut Carried) {
        let graph = &new.graph;
        let spelt = |value: Value| match value {
            Value::Text(name) => {
                Vec::from_iter((name.index() < self.new.names.count()).then(|| self.new[name].to_owned()))
            }
            _ => value
                .floor()
                .into_iter()
                .flat_map(|it| [-1, 0, 1].map(|by| it.saturating_add(by).to_string()))
                .collect(),
        };
        let tested = graph.tested_values();
        let asked: Vec<_> = crate::answers::questions(self.old).map(|ask| ask.flag.family()).collect();
        for (cell, (&var, held)) in self.unfolded.graph.cells.iter().zip(&self.cells).enumerate() {
            let Some(flag) = var.flag_family() else { continue };
            let target = held.target.and_then(|target| graph.cells.get_index_of(&target)).map(crate::graph::Cell::new);
            let counts = |node: &Node| matches!(*node, Node::Write(it, change, _) if Some(it) == target && !matches!(change, Change::Set(_)));
            let is_listed = target.is_some_and(|target| graph.lists.contains_key(&target))
                || asked.contains(&flag) && graph.nodes.iter().any(counts);
            if is_listed && !carried.listed.contains(&var) {
                carried.listed.push(var);
            }
            if asked.contains(&flag) {
                // An expression may copy the answer to any other flag.
                let is_copied = is_listed || self.unfolded.graph.lists.contains_key(&crate::graph::Cell::new(cell));
                let own = tested.iter().filter(|it| Some(it.0) == target).map(|it| it.1);
                let others = tested.iter().map(|it| it.1).chain(new.words.iter().copied());
                let words = others.filter(|value| is_copied && matches!(value, Value::Text(_)));
                let typed = carried.typed.entry(flag).or_default();
                typed.extend(own.chain(words).flat_map(spelt));
                typed.sort();
                typed.dedup();
            }
        }
    }
}
