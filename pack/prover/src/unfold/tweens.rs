//! Follows where tweens leave the things that can hide a target, and the walkers among triggers.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_compiler::lint::{
    Cause, Hidden, Hider, Moved, Placings, Shift, Standing, fixed_point, motion_of, shifted_by,
};
use wayfare_engine::probe::{Context, Sort, actors_of, is_present, loose_id};
use wayfare_format::{Cond, Effect, Flow, Motion, Op, Point, Property, Ref};

use super::run::Run;
use crate::facts::{StateVar, ThingId, number};
use crate::floors::{Goal, Obstacle};
use crate::graph::When;

/// The placings that any of `hidden` depends on.
pub(super) fn placings_of(hidden: &[Hidden]) -> FxHashMap<ThingId, Arc<Placings>> {
    let moved = hidden.iter().filter_map(|it| if let Cause::Moved(moved) = &it.cause { Some(moved) } else { None });
    moved.flat_map(Moved::placings).map(|placings| (placings.id, placings.clone())).collect()
}

impl Run<'_, '_> {
    /// Whether an instruction may change a placing that the proof follows.
    pub fn may_shift(&self, op: &Op) -> bool {
        !self.all.graph.placings.is_empty() && shifted_by(self.story, op).is_some()
    }

    /// Changes the placing of whatever an instruction is about to move.
    pub fn shift(&mut self, op: &Op, context: Context) -> Option<()> {
        let (story, here) = (self.story, self.now.room);
        let what = shifted_by(story, op).filter(|_| self.may_shift(op))?;
        let (id, room) = match *op {
            Op::Effect(Effect::Spawn { .. } | Effect::PlaceShuttle { .. }) => {
                (loose_id(story, what, context, here)?, here)
            }
            Op::Flow(Flow::MoveActor { character, room, .. }) => {
                let hero = story.hero_playing(character).map(|hero| ThingId::of_hero(story, hero));
                (hero.or_else(|| actors_of(story, character, room).next())?, room)
            }
            _ => {
                let things = self.resolve(what, context);
                let thing = self.first(things)?;
                let is_away = matches!(thing.sort, Sort::Hero(hero) if hero != self.now.hero);
                (thing.id, if let (Sort::Hero(hero), true) = (thing.sort, is_away) { self.room_of(hero) } else { here })
            }
        };
        let shift = Shift::of(story, op, context.location(here));
        let is_hero = id.room.is_none() && story.heroes.iter().any(|hero| story[hero.character].id == id.name);
        for id in [id].into_iter().chain(is_hero.then_some(ThingId::of(room, id.name))) {
            if let Some(placings) = self.all.graph.placings.get(&id).cloned() {
                let from = self.which(StateVar::Placing(id), &(0..placings.count()).map(number).collect::<Vec<_>>());
                self.set(StateVar::Placing(id), number(placings.after(from, &shift)));
            }
        }
        Some(())
    }

    /// That things are placed so as to hide the target.
    pub fn is_moved_away(&mut self, Moved { target, by }: &Moved) -> When {
        let hider = match by {
            Hider::Itself => When::ALWAYS,
            Hider::Covers(cover, others) => {
                let helpers: Vec<_> = others.iter().map(|other| self.stands(other)).collect();
                let parts = [self.stands(cover), if helpers.is_empty() { When::ALWAYS } else { self.or(helpers) }];
                self.and(parts)
            }
            &Hider::Gate(gate, is_on) => self.gate_is(gate, is_on),
            Hider::Hero(hero, ..) if *hero != self.now.hero => When::NEVER,
            Hider::Hero(_, placings, index) => self.equals(StateVar::Placing(placings.id), number(*index)),
        };
        let parts = [self.stands(target), hider];
        self.and(parts)
    }

    fn stands(&mut self, &Standing { id, ref placing, state }: &Standing) -> When {
        let mut cases = self.things(id);
        cases.retain(|(_, thing)| thing.sort != Sort::Hero(self.now.hero));
        let context = Context { room: Some(self.now.room), this: Some(id) };
        let parts = [
            self.some(cases, is_present),
            self.when(&state.map_or(Cond::Always, |state| Cond::State(Ref::This, state)), context),
            placing.as_ref().map_or(When::ALWAYS, |(_, index)| self.equals(StateVar::Placing(id), number(*index))),
        ];
        self.and(parts)
    }

    /// Follows a tween or an `attach` of anyone whose steps matter. `has_stage` is whether nothing runs beside it.
    pub fn slide(&mut self, op: &Op, context: Context, has_stage: bool) -> Option<()> {
        let (what, motion) = motion_of(op).filter(|(_, motion)| motion.moves() && !self.all.graph.floors.is_empty())?;
        let things = self.resolve(what, context);
        let thing = self.first(things)?;
        let room = match thing.sort {
            Sort::Loose => return None,
            Sort::Declared => thing.id.room?,
            Sort::Hero(hero) if hero == self.now.hero => self.now.room,
            Sort::Hero(hero) => self.room_of(hero),
        };
        self.is_followed(room, thing.id).then_some(())?;
        let is_plain = has_stage && matches!(op, Op::Stage(_));
        let Some(tween) = (if let Motion::Tween(tween) = motion { Some(tween) } else { None })
            .filter(|tween| is_plain && tween.wait().is_some())
        else {
            self.abandon_walk(room, Obstacle::Tweened);
            return None;
        };
        let last = tween.path.last().and_then(|&spot| fixed_point(self.story, context.location(self.now.room), spot));
        let given = |axis| tween.to.iter().find(|goal| goal.0 == axis).map(|goal| goal.1);
        match given(Property::X).or(last.map(|it| it.x)).zip(given(Property::Y).or(last.map(|it| it.y))) {
            _ if tween.tempo.yoyo => {}
            Some((x, y)) => self.put_at(room, thing.id, Goal::At(Point::new(x, y).into())),
            None => self.abandon_walk(room, Obstacle::Tweened),
        }
        Some(())
    }
}
