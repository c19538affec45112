//! The parts of a room that the view can come to.

use wayfare_engine::Bundle;
use wayfare_format::*;

pub(super) struct Views<'a> {
    bundle: &'a Bundle,
    /// By room: the points at which exits, commands and trips put a hero.
    landings: Vec<Vec<Point>>,
    /// Wherever `place` puts a hero, in whichever room.
    placings: Vec<Spot>,
    /// The same for tweens, by the x and y that they give.
    slides: Vec<(Option<Spot>, Overrides)>,
}

impl<'a> Views<'a> {
    pub fn of(bundle: &'a Bundle) -> Self {
        let story = &**bundle.story();
        let (mut landings, mut placings) = (vec![Vec::new(); story.rooms.len()], Vec::new());
        let is_hero =
            |who: Ref| who == Ref::Hero || story.heroes.iter().any(|hero| who == Ref::Named(story[hero.character].id));
        let mut slides = Vec::new();
        for op in story.ops() {
            if let Op::Flow(Flow::Goto { room, at: Some(Landing::At(at) | Landing::FloorNear(at)) }) = *op {
                landings[room.index()].push(at);
            } else if let Op::Flow(Flow::MoveActor { character, room, at }) = *op {
                landings[room.index()].extend(story.hero_playing(character).and(at));
            } else if let Op::Stage(StageOp::Place { who, at }) = *op {
                placings.extend(is_hero(who).then_some(at));
            } else if let Op::Stage(StageOp::Move(who, Motion::Tween(ref tween))) = *op {
                slides.extend((is_hero(who) && tween.moves()).then(|| (tween.path.last().copied(), tween.to.clone())));
            }
        }
        for destination in &story.travel.destinations {
            if let Some(room) = destination.room {
                landings[room.index()].extend(destination.entry);
            }
        }
        Self { bundle, landings, placings, slides }
    }

    pub fn without_tweens(self) -> Self {
        Self { slides: Vec::new(), ..self }
    }

    /// Gives rectangles that together hold all that can be seen of `room` at rest, with one gate on or off as it is told
    /// and the others as helpful as they can be. `held` are the views that commands give.
    pub fn of_room(&self, room: RoomId, held: Vec<Rect>) -> impl Fn(Option<(usize, bool)>) -> Vec<Rect> {
        let story = &**self.bundle.story();
        let (scene, size) = (story.scene(room), story.presentation.size);
        self.through(room, held, scene.scrolls(size), move |at| scene.view_following(size, at))
    }

    /// The same for any way of following the hero: `view` says what shows while they stand at a point.
    pub fn through(
        &self,
        room: RoomId,
        held: Vec<Rect>,
        scrolls: bool,
        view: impl Fn(Point) -> Rect,
    ) -> impl Fn(Option<(usize, bool)>) -> Vec<Rect> {
        let story = &**self.bundle.story();
        let (scene, size) = (story.scene(room), story.presentation.size);
        let ground = scrolls.then(|| self.bundle.ground(scene.ground).ok()).flatten();
        let mut stands = self.landings[room.index()].clone();
        stands.push(scene.default_entry(&story.names, size, || Some(ground.as_ref()?.floor.clone())));
        stands.extend(self.placings.iter().filter_map(|&spot| point_of(story, room, spot)));
        let entry = stands[self.landings[room.index()].len()];
        for (last, goals) in &self.slides {
            let start = last.and_then(|spot| point_of(story, room, spot)).unwrap_or(entry);
            stands.push(Transform::of_thing(None, start).with(goals).position());
        }
        move |setting| {
            let Some(ground) = &ground else { return vec![scene.rect()] };
            let mut views = Vec::new();
            for view in stands.iter().map(|&at| view(at)).chain(held.iter().copied()) {
                add(&mut views, view);
            }
            if story[room].close_up {
                return views;
            }
            let floor = match setting {
                Some((gate, is_on)) => OpenFloor::widest_given(&ground.floor, gate as u32, is_on),
                None => OpenFloor::widest(&ground.floor),
            };
            let islands: Vec<_> = stands.iter().map(|&at| floor.island(at)).collect();
            for [a, b, c] in floor.triangles() {
                if islands.contains(&floor.island(a.towards(b, 0.5).towards(c, 1.0 / 3.0))) {
                    add(&mut views, view(a).union(view(b)).union(view(c)));
                }
            }
            views
        }
    }
}

/// All that a hero who is left at `stand` is sure to be able to see, whatever the gates do. With no `stand`, it gives
/// that for each part of the floor.
pub(super) fn views_from(bundle: &Bundle, room: RoomId, stand: Option<Point>) -> Vec<Vec<Rect>> {
    let story = &**bundle.story();
    let (scene, size) = (story.scene(room), story.presentation.size);
    let Some(ground) = bundle.ground(scene.ground).ok().filter(|_| !story[room].close_up) else {
        return vec![Vec::from_iter(stand.map(|at| scene.view_following(size, at)))];
    };
    let (floor, mut islands) =
        (OpenFloor::narrowest(&ground.floor, scene.gates.len()), std::collections::BTreeMap::new());
    let own = stand.map(|at| floor.island(at));
    for [a, b, c] in floor.triangles() {
        let island = floor.island(a.towards(b, 0.5).towards(c, 1.0 / 3.0));
        if own.is_none_or(|own| own == island) {
            add(
                islands.entry(island).or_default(),
                scene.view_following(size, a).union(scene.view_following(size, b)).union(scene.view_following(size, c)),
            );
        }
    }
    if islands.is_empty() { vec![Vec::new()] } else { islands.into_values().collect() }
}

/// Adds a view to the list, as part of another where the two make a rectangle.
fn add(views: &mut Vec<Rect>, mut view: Rect) {
    views.retain(|&other| {
        let both = view.union(other);
        let in_line = (other.y, other.h) == (view.y, view.h) || (other.x, other.w) == (view.x, view.w);
        let joins = both == view || both == other || in_line && other.overlaps(view);
        if joins {
            view = both;
        }
        !joins
    });
    views.push(view);
}

/// Where a spot is as `room` is laid out; none for a hero or a spawned object.
pub(super) fn point_of(story: &Story, room: RoomId, spot: Spot) -> Option<Point> {
    locate(story, room, spot, |feet| feet)
}

/// Where the camera aims when it is sent to such a spot.
pub(super) fn aim_at(story: &Story, room: RoomId, spot: Spot) -> Option<Point> {
    locate(story, room, spot, |feet| story.scene(room).aim(feet))
}

/// `from_feet` gives the point for a thing that stands.
fn locate(story: &Story, room: RoomId, spot: Spot, from_feet: impl Fn(Point) -> Point) -> Option<Point> {
    let thing = |name: Name| {
        let is_named = |def: &&ThingDef| def.id == name || def.character().is_some_and(|who| story[who].id == name);
        let placement = &story.things_of(room).find(is_named)?.placement;
        if let Placement::Standing { at, .. } = *placement { Some(from_feet(at)) } else { placement.position() }
    };
    match spot {
        Spot::Point(point) => Some(point),
        Spot::Marker(name) => story.scene(room).point(name).or_else(|| thing(name)),
        Spot::Thing(named) => named.name().and_then(|name| thing(name).or_else(|| story.scene(room).point(name))),
    }
}
