//! What belongs to the whole game: its start, checkpoints, rules, map and journal.

use wayfare_engine::Point;
use wayfare_format::*;

use crate::content::{self, Flags, Game, Inventory};
use crate::diagnostics::{Code, Role};
use crate::symbols::{Caller, Draft, Lowering, Origin, Site};
use crate::syntax::{Either, Table, Word};

impl Lowering<'_, '_> {
    pub(super) fn beginning(&mut self, game: &Game) {
        let start = &game.start;
        let room = self.room(&start.room);
        self.usage.has_start = room.is_some();
        self.heroes(game, room.unwrap_or_default());
        let room = self.story.heroes[0].room;
        let common = self.setup(room, &start.flags, &start.unlocked);
        let bag = self.gains(&start.inventory);
        let origin = Origin { owner: "start", label: "the start", span: start.span };
        self.story.start = Start { room, setup: self.block(origin, 0, Draft::of([&bag[..], &common].concat())) };
        self.story.intro = start.intro.as_ref().map(|intro| {
            self.sequence(Origin { owner: "intro", label: "the intro", span: intro.span }, Caller::Foreground, intro)
        });

        // A flag that only a checkpoint sets is never set in play, so the lints must not count it.
        let flags_set = self.usage.flags_set.clone();
        for (id, checkpoint) in game.checkpoints.iter() {
            let room = self.room(&checkpoint.room).unwrap_or(room);
            let mut ops = checkpoint.inventory.as_ref().map_or_else(|| bag.clone(), |own| self.gains(own));
            ops.extend(common.iter().cloned().chain(self.setup(room, &checkpoint.flags, &checkpoint.unlocked)));
            for (prop, state) in checkpoint.props.iter() {
                let prop = self.checkpoint_prop(room, prop);
                ops.extend(self.state(&prop, state).map(|(prop, state)| Op::Effect(Effect::SetState { prop, state })));
            }
            let label = format!("checkpoint \"{id}\"");
            let setup = self.block(Origin { owner: &label, label: &label, span: id.span }, 0, Draft::of(ops));
            let id = self.name(id);
            self.story.checkpoints.push((id, Start { room, setup }));
        }
        self.usage.flags_set = flags_set;
    }

    fn gains(&mut self, inventory: &Inventory) -> Vec<Op> {
        self.bag(inventory).into_iter().map(|(item, count)| Op::Effect(Effect::Gain(item, count))).collect()
    }

    /// Sets flags and unlocks places before `room` is entered.
    fn setup(&mut self, room: RoomId, flags: &Option<Flags>, unlocked: &[Word]) -> Vec<Op> {
        let values: Vec<_> = match flags {
            None => Vec::new(),
            Some(Either::Left(flags)) => flags.iter().map(|flag| (flag, Value::Bool(true))).collect(),
            Some(Either::Right(flags)) => flags.iter().map(|(flag, value)| (flag, self.value(value))).collect(),
        };
        let contents = self.symbols.contents.get(room.index()).unwrap_or(&self.symbols.anywhere).clone();
        let mut ops = self.at(Site { contents, ..self.site.clone() }, |this| {
            let set = |(flag, value)| match this.flag_to_set(flag)? {
                Flag::Here(name) => Some(Op::Effect(Effect::Set(Flag::Of(room, name), value))),
                flag => Some(Op::Effect(Effect::Set(flag, value))),
            };
            values.into_iter().filter_map(set).collect::<Vec<_>>()
        });
        for id in unlocked {
            let is_place = self.peek(Some(id), |symbols| &symbols.places).is_some();
            ops.extend(match self.peek(Some(id), |symbols| &symbols.destinations) {
                Some(_) if !is_place => self.destination(id).map(Effect::UnlockDestination).map(Op::from),
                _ => self.place(id).map(Effect::Unlock).map(Op::from),
            });
        }
        ops
    }

    /// A bare id is the prop of the checkpoint's room, or else of the only room that has one.
    fn checkpoint_prop(&self, room: RoomId, prop: &Word) -> Word {
        let id = prop.strip_prefix("here.").unwrap_or(prop);
        if id.contains('.') {
            return prop.clone();
        }
        let name = self.story.names.find(id).unwrap_or_default();
        let has_it = |room: &RoomId| self.symbols.contents[room.index()].things.contains_key(&name);
        let holders: Vec<_> = self.symbols.rooms.values().copied().filter(has_it).collect();
        let room = if let [only] = holders[..] { only } else { room };
        let room = self.symbols.rooms.iter().find(|&(_, &other)| other == room).map_or("", |(&id, _)| &self.story[id]);
        Word::new(&format!("{room}.{id}"), prop.span)
    }

    pub(super) fn game_logic(&mut self, game: &Game) {
        let rules = game.rules.as_ref();
        self.story.logic = Logic {
            rules: self.rules("rules.on", rules.map_or(&[], |rules| &rules.on)),
            scripts: self.scripts(&game.scripts),
            listeners: self.listeners(&game.events),
            ..Logic::default()
        };
        self.at(Site { this: Some(self.symbols.any_instance()), ..self.site.clone() }, |this| {
            for (index, (id, commands)) in game.routines.iter().enumerate() {
                let owner = format!("routine {}", game.routines.first_name(id, this.former));
                let label = format!("routine \"{}\"", game.routines.lasting(id));
                let origin = Origin { owner: &owner, label: &label, span: id.span };
                let routine = (this.name(id), this.sequence(origin, Caller::Routine(RoutineId::new(index)), commands));
                this.story.routines.push(routine);
            }
        });
        self.kind_replies(rules.map_or(&[], |rules| &rules.kinds));
        self.story.map = game.map.as_ref().map(|map| self.world_map(map));
        self.story.objectives = self.objectives(&game.objectives);
        self.story.endings = game.endings.iter().map(|(id, ending)| self.ending(id, ending)).collect();
        self.story.invariants = game.invariants.iter().map(|invariant| self.condition(invariant)).collect();
        self.map.invariants = game.invariants.iter().map(|invariant| invariant.span).collect();
    }

    /// The position of `id` in `table`.
    fn index_in<T>(&mut self, code: Code, what: &str, id: &Word, table: &Table<T>) -> Option<u32> {
        self.record(what, Role::Uses, id);
        table.ids().position(|other| other.text == id.text).map(|index| index as u32).or_else(|| {
            self.unknown(code, what, id, table.ids().map(|id| &**id));
            None
        })
    }

    fn world_map(&mut self, map: &content::Map) -> Map {
        let region = |(id, region): &(Word, content::Region)| Region {
            id: self.name(id),
            name: self.text(&region.name, "place"),
            image: self.still(&region.image),
        };
        let regions = map.regions.iter().map(region).collect();
        let place = |(id, place): &(Word, content::Place)| Place {
            id: self.name(id),
            name: self.text(&place.name, "place"),
            room: self.room(&place.room).unwrap_or(self.story.start.room),
            region: self.index_in(Code::UnknownPlace, "region", &place.region, &map.regions).unwrap_or(0),
            pos: Point::from(place.pos.map(|share| share.0)),
        };
        let places = map.places.iter().map(place).collect();
        let start = self.index_in(Code::UnknownPlace, "region", &map.start, &map.regions).unwrap_or(0);
        Map { regions, start, places, when: self.when(&map.when) }
    }

    fn ending(&mut self, id: &Word, ending: &content::Ending) -> Ending {
        let title = ending.title.as_ref().map(|title| self.text(title, "ending"));
        Ending { id: self.name(id), title, is_loss: ending.loss == Some(true) }
    }

    fn objectives(&mut self, written: &Table<content::Objective>) -> Vec<Objective> {
        let lower = |(id, objective): &(Word, content::Objective)| Objective {
            id: self.name(id),
            title: self.text(&objective.title, "objective"),
            done: self.condition(&objective.done),
            visible: self.when(&objective.visible),
            optional: objective.optional == Some(true),
            parent: objective
                .parent
                .as_ref()
                .and_then(|id| self.index_in(Code::UnknownObjective, "objective", id, written)),
        };
        let mut objectives: Vec<_> = written.iter().map(lower).collect();
        for (index, (id, objective)) in written.iter().enumerate() {
            let ancestors = std::iter::successors(objectives[index].parent, |&at| objectives[at as usize].parent);
            let is_own_part = ancestors.take(written.len()).any(|at| at as usize == index);
            if let (true, Some(parent)) = (is_own_part, &objective.parent) {
                self.invalid(parent.span, format!("the objective \"{id}\" is a part of itself"));
                objectives[index].parent = None;
            }
        }
        objectives
    }
}
