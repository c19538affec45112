//! Walks among triggers: the player's steps from region to region, and the walks that commands make.

use std::rc::Rc;

use wayfare_engine::probe::{Context, Cursor, Fact, Role, Sort, Thing, ThingId, actors_of};
use wayfare_format::{CharacterId, Gate, Landing, Name, Point, Ref, RoomId, Spot, StageOp, Zones};

use super::run::Run;
use crate::facts::{StateVar, number};
use crate::fiber::{Frame, PendingStep, Walk};
use crate::floors::{Errand, Gates, Goal, Obstacle, Onward, RegionId, Regions, walker};
use crate::graph::{Change, Fork, Input, Mark, NodeId, Test, Uncertainty, When};

/// Where a spot is.
enum Aim {
    /// Nobody moves.
    Nowhere,
    Known(Goal),
    Moving,
}

impl Run<'_, '_> {
    fn regions(&self, room: RoomId) -> Option<Rc<Regions>> {
        self.all.graph.floors.regions(room)
    }

    /// The regions of the room on screen, unless nobody walks there.
    fn regions_to_walk(&self) -> Option<Rc<Regions>> {
        self.regions(self.now.room).filter(|_| !self.story[self.now.room].close_up)
    }

    pub fn is_followed(&self, room: RoomId, who: ThingId) -> bool {
        self.all.graph.floors.starts.contains_key(&walker(room, who))
    }

    fn active_hero(&self) -> ThingId {
        ThingId::of_hero(self.story, self.now.hero)
    }

    /// Ends the proof with `unknown`, if the story can get here.
    pub fn abandon_walk(&mut self, room: RoomId, obstacle: Obstacle) {
        self.note(Mark::Unfollowed(room, obstacle));
        self.stop = Some(NodeId::REST);
    }

    /// One of `ways`, where the exact spot that someone stands on decides which.
    fn any_one_of<T: Copy>(&mut self, ways: &[T]) -> T {
        let unsure = Fork::Unsure(Uncertainty::Floor(self.now.room));
        ways[if ways.len() > 1 { self.fork(unsure, &vec![When::ALWAYS; ways.len()]) } else { 0 }]
    }

    fn gates(&mut self) -> Gates {
        let (story, room) = (self.story, self.now.room);
        let is_on = |gate: &Gate| {
            let when = match &gate.when {
                Some(cond) => self.when(cond, Context::room(room)),
                None => self.is(StateVar::Story(Fact::Pasted(room, gate.id)), Test::True),
            };
            self.holds(when)
        };
        story.scene(room).gates.iter().map(is_on).collect()
    }

    /// The gates, and the region that someone is about to walk from; none if that is closed.
    fn setting_out(&mut self, regions: &Regions, who: ThingId) -> Option<(Gates, RegionId)> {
        let (room, values) = (self.now.room, (0..regions.count()).map(number).collect::<Vec<_>>());
        let (region, gates) = (self.which(StateVar::Region(walker(room, who)), &values), self.gates());
        if !regions.is_open(gates, region) {
            self.abandon_walk(room, Obstacle::ClosedIn);
            return None;
        }
        Some((gates, region))
    }

    /// Every walker is where the layout has them.
    pub fn start_walkers(&mut self) {
        let mut starts: Vec<_> = self.all.graph.floors.starts.iter().map(|(&id, &region)| (id, region)).collect();
        starts.sort_unstable();
        for (id, region) in starts {
            self.write(StateVar::Region(id), Change::Set(number(region)));
        }
    }

    /// That a thing of `room` stands in the trigger of this index.
    pub fn is_within(&mut self, who: ThingId, room: RoomId, trigger: usize) -> When {
        self.all.tested.insert((who, room, trigger));
        // Otherwise the story is unfolded again, with this test known.
        let Some(regions) = self.regions(room).filter(|it| it.feels(trigger) && self.is_followed(room, who)) else {
            return When::NEVER;
        };
        let within = (0..regions.count()).filter(|&region| regions.zones(region).has(trigger));
        let parts: Vec<_> = within.map(|it| self.equals(StateVar::Region(walker(room, who)), number(it))).collect();
        self.or(parts)
    }

    pub fn strolls(&self) -> Vec<Input> {
        let Some(regions) = self.regions_to_walk() else { return Vec::new() };
        (0..regions.count()).map(|to| Input::Stroll(to, regions.zones(to))).collect()
    }

    /// The player walks into a region.
    pub fn stroll(&mut self, to: RegionId) -> Option<()> {
        let (regions, hero, room) = (self.regions_to_walk()?, self.active_hero(), self.now.room);
        let place = StateVar::Region(walker(room, hero));
        let sources: Vec<_> = regions.sources(to).into_iter().map(|it| (self.equals(place, number(it)), it)).collect();
        let (from, gates) = (self.first(sources)?, self.gates());
        if !regions.is_open(gates, from) {
            self.abandon_walk(room, Obstacle::ClosedIn);
        } else if regions.is_open(gates, to)
            && (regions.is_sure(gates, from, Errand::Enter(to))
                || regions.touch(from, to) && self.any_one_of(&[true, false]))
        {
            self.cross(&regions, hero, [from, to], 0);
        }
        Some(())
    }

    /// Moves a walker on, and puts the blocks that this sets off next.
    fn cross(&mut self, regions: &Regions, who: ThingId, [from, to]: [RegionId; 2], depth: u32) {
        let (story, room, context) = (self.story, self.now.room, Context::room(self.now.room));
        let mut blocks = regions.zones(from).blocks_towards(regions.zones(to), story.triggers(room));
        blocks.retain(|(trigger, _)| {
            trigger.who.iter().any(|&named| {
                let things = self.resolve(named, context);
                self.first(things).is_some_and(|thing| thing.id == who)
            })
        });
        self.set(StateVar::Region(walker(room, who)), number(to));
        let frames = blocks.into_iter().rev().map(|(_, block)| Frame::of(story, Role::Plain, block, context, depth));
        self.fiber().frames.extend(frames);
    }

    /// Whether the hero is in the region where the walk to a target ends. The steps up to there are moves of their own.
    pub fn has_come_to(&mut self, target: Option<Thing>) -> bool {
        let (Some(regions), Some(target)) = (self.regions_to_walk(), target) else { return true };
        let Some((gates, region)) = self.setting_out(&regions, self.active_hero()) else { return false };
        let Some(goal) = self.all.graph.floors.goal_of(self.story, self.now.hero, self.now.room, target) else {
            return regions.sources(region).is_empty() || self.any_one_of(&[true, false]);
        };
        match regions.ends(gates, goal) {
            Ok(ends) if !ends.contains(&region) => false,
            Ok(_) => regions.is_sure(gates, region, Errand::Reach(goal)) || self.any_one_of(&[true, false]),
            Err(obstacle) => {
                self.abandon_walk(self.now.room, obstacle);
                false
            }
        }
    }

    /// Follows a `walk` or a `place` of anyone whose steps matter. `has_stage` is whether nothing runs beside it.
    pub fn direct(&mut self, op: &StageOp, Cursor { context, depth, .. }: Cursor, has_stage: bool) -> Option<()> {
        let (&(StageOp::Walk { who, to: spot } | StageOp::Place { who, at: spot }), false) =
            (op, self.all.graph.floors.is_empty())
        else {
            return None;
        };
        let things = self.resolve(who, context);
        let thing = self.first(things)?;
        let room = match thing.sort {
            Sort::Loose => return None,
            Sort::Declared => thing.id.room?,
            Sort::Hero(hero) if hero == self.now.hero => self.now.room,
            Sort::Hero(hero) => self.room_of(hero),
        };
        let (who, regions) = (thing.id, self.regions(room).filter(|_| self.is_followed(room, thing.id))?);
        // Out of sight a walk takes no time.
        let walks = matches!(op, StageOp::Walk { .. }) && room == self.now.room;
        let goal = match self.aim(spot, who, context) {
            Aim::Known(goal) if room == self.now.room || matches!(goal, Goal::At(_)) => goal,
            Aim::Nowhere => return None,
            Aim::Known(_) | Aim::Moving => {
                self.abandon_walk(room, Obstacle::MovingGoal);
                return None;
            }
        };
        if !walks {
            self.put_at(room, who, goal);
        } else if self.story[room].close_up {
            return None;
        } else if has_stage {
            self.forget_walks(who);
            self.fiber()
                .frames
                .push(Frame::Step(PendingStep::Walk(Walk { who, room, goal, been: Default::default() }), depth));
        } else {
            self.forget_walks(who);
            let (gates, region) = self.setting_out(&regions, who)?;
            let stays = regions.onward(gates, region, goal).is_ok_and(|onward| onward == [Onward::Ends(region)].into());
            if !stays || !self.story.scene(room).gates.is_empty() {
                self.abandon_walk(room, Obstacle::Concurrent);
            }
        }
        Some(())
    }

    fn aim(&mut self, spot: Spot, who: ThingId, context: Context) -> Aim {
        let (story, room) = (self.story, self.now.room);
        let own = story.scene(context.location(room));
        let marker = |name: Name| own.point(name).or(story.scene(room).point(name));
        let at = |point: Option<Point>| point.map_or(Aim::Nowhere, |point| Aim::Known(Goal::At(point.into())));
        let target = match spot {
            Spot::Point(point) => return at(Some(point)),
            Spot::Marker(name) if own.point(name).is_some() => return at(own.point(name)),
            Spot::Marker(name) => Ref::Named(name),
            Spot::Thing(target) => target,
        };
        let things = self.resolve(target, context);
        match (self.first(things), target) {
            (Some(thing), _) if thing.id == who => Aim::Nowhere,
            (Some(thing), _) => {
                self.all.graph.floors.goal_of(story, self.now.hero, room, thing).map_or(Aim::Moving, Aim::Known)
            }
            (None, Ref::Named(name) | Ref::Here(name)) => at(marker(name)),
            (None, _) => Aim::Nowhere,
        }
    }

    /// A walk that a trigger broke into does not go on once the walker has been moved.
    fn forget_walks(&mut self, who: ThingId) {
        let is_theirs = |frame: &Frame| matches!(frame, Frame::Step(PendingStep::Walk(walk), _) if walk.who == who);
        self.now.fiber.each(&mut |fiber| fiber.frames.retain(|frame| !is_theirs(frame)));
    }

    /// Puts someone at a goal at once, which sets no trigger off. Only in the room on screen may it be any but a point.
    pub fn put_at(&mut self, room: RoomId, who: ThingId, goal: Goal) {
        let Some(regions) = self.regions(room).filter(|_| self.is_followed(room, who)) else { return };
        self.forget_walks(who);
        let found: Option<Vec<_>> = match goal {
            Goal::At(point) => regions.at(point.into()).map(|region| vec![region]),
            Goal::Near(_) | Goal::Beside(..) => {
                let gates = self.gates();
                regions.points(gates, goal).into_iter().map(|point| regions.open_at(gates, point)).collect()
            }
        };
        let Some(mut found) = found else { return self.abandon_walk(room, Obstacle::OffTheFloor) };
        found.dedup();
        let region = self.any_one_of(&found);
        self.set(StateVar::Region(walker(room, who)), number(region));
    }

    /// Takes a walk up to its next edge, or to its end.
    pub fn walk_on(&mut self, Walk { who, room, goal, been }: Walk, depth: u32) -> Option<()> {
        let regions = self.regions(room).filter(|_| room == self.now.room)?;
        let (gates, from) = self.setting_out(&regions, who)?;
        let been = regions.zones(from).or(if been.0 == gates { been.1 } else { Zones::default() });
        let is_new = |onward: &Onward| match *onward {
            Onward::Crosses(to) => regions.zones(to).without(regions.zones(from)).and(been).is_empty(),
            Onward::Ends(_) => true,
        };
        let ways = regions.onward(gates, from, goal).map(|all| all.into_iter().filter(is_new).collect::<Vec<_>>());
        match ways.and_then(|ways| if ways.is_empty() { Err(Obstacle::Winding) } else { Ok(self.any_one_of(&ways)) }) {
            Ok(Onward::Ends(region)) => self.set(StateVar::Region(walker(room, who)), number(region)),
            Ok(Onward::Crosses(to)) => {
                self.fiber()
                    .frames
                    .push(Frame::Step(PendingStep::Walk(Walk { who, room, goal, been: (gates, been) }), depth));
                self.cross(&regions, who, [from, to], depth + 1);
            }
            Err(obstacle) => self.abandon_walk(room, obstacle),
        }
        Some(())
    }

    /// Notes where the hero appears in the room that the next frame to be pushed leads to.
    pub fn expect_landing(&mut self, room: RoomId, at: Option<Landing>) {
        let goal = at.filter(|_| self.regions(room).is_some()).map(|at| match at {
            Landing::At(point) => Goal::At(point.into()),
            Landing::FloorNear(point) => Goal::Near(point.into()),
        });
        self.fiber().frames.extend(goal.map(|goal| Frame::Step(PendingStep::Land(goal), 0)));
    }

    /// The hero has come into the room on screen, by a trip or as [`Self::expect_landing`] noted.
    pub fn land(&mut self, trip: Option<Name>) {
        if self.all.graph.floors.is_empty() {
            return;
        }
        let goal = match self.fiber().frames.pop_if(|frame| matches!(frame, Frame::Step(PendingStep::Land(_), _))) {
            Some(Frame::Step(PendingStep::Land(goal), _)) => Some(goal),
            _ => trip.and_then(|id| self.story.destination(id)?.entry).map(|point| Goal::At(point.into())),
        };
        self.fiber().frames.retain(|frame| !matches!(frame, Frame::Step(PendingStep::Walk(_), _)));
        if let Some(goal) = goal {
            self.put_at(self.now.room, self.active_hero(), goal);
        }
    }

    /// A `moveActor` of anyone but the active hero has given them a point.
    pub fn put_actor(&mut self, character: CharacterId, room: RoomId, at: Option<Point>) {
        let hero = self.story.hero_playing(character).map(|hero| ThingId::of_hero(self.story, hero));
        if let Some((who, at)) = hero.or_else(|| actors_of(self.story, character, room).next()).zip(at) {
            self.put_at(room, who, Goal::At(at.into()));
        }
    }
}
