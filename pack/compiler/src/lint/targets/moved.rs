//! Targets that are hidden while tweens have left them, what covers them or the hero in certain placings.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_engine::Bundle;
use wayfare_engine::probe::{Sort, Thing, ThingId, actors_of};
use wayfare_format::figure::Subject;
use wayfare_format::hit::HitArea;
use wayfare_format::*;

use super::pieces::{Changes, Piece, Showing, can_be_hit};
use super::placings::{Known, Placing, Placings, Shift, motion_of, shifted_by};
use super::views::views_from;

/// A thing that shrinks further than this may be too small to hit.
const LEAST_SCALE: f64 = 0.05;

/// That a thing is there, in this placing and this state where they are given.
#[derive(Clone, Debug)]
pub struct Standing {
    pub id: ThingId,
    pub placing: Option<(Arc<Placings>, usize)>,
    pub state: Option<Name>,
}

/// When a target is hidden.
#[derive(Clone, Debug)]
pub struct Moved {
    pub target: Standing,
    pub by: Hider,
}

#[derive(Clone, Debug)]
pub enum Hider {
    /// Its own placing.
    Itself,
    /// The first of these; if there are others, only together with some of them.
    Covers(Standing, Vec<Standing>),
    /// This hero is active, and in this placing.
    Hero(HeroId, Arc<Placings>, usize),
    /// The room's gate of this index is on, or off.
    Gate(usize, bool),
}

/// What can be seen of a room.
pub(super) struct Sights<'a> {
    /// All that the view can come to.
    pub seen: &'a [Rect],
    /// The same without a tween of the hero.
    pub on_foot: &'a [Rect],
    /// What is left of that by each held camera and each setting of a gate.
    pub narrowed: Vec<(Hider, &'a [Rect])>,
}

/// A thing in one placing and state, with an area for each frame that it may show.
struct Form<'a> {
    standing: Standing,
    areas: Vec<HitArea<'a>>,
    bounds: Rect,
    certainty: Certainty,
    /// It covers only this target.
    only: Option<Name>,
}

#[derive(Clone, Copy, PartialEq)]
enum Certainty {
    Exact,
    /// Its areas are at a sample of the places that it may walk to.
    Roaming,
    /// Its one area is a box around all that it may be, as far forward as it may be. This is as far back.
    Boxed(f64),
    /// The same for one that may have no size.
    Vanishing,
}

pub(super) struct Movers<'a> {
    bundle: &'a Bundle,
    /// The instructions that name each id. Those that name the hero or `self` are under none.
    ops: FxHashMap<Option<Name>, Vec<(Ref, &'a Op)>>,
    /// The heroes, if there are several, and the loose objects, where a tween may move them.
    wanderers: Vec<(Thing, Arc<Placings>)>,
}

impl<'a> Movers<'a> {
    /// None if nothing is ever tweened.
    pub fn of(bundle: &'a Bundle) -> Option<Self> {
        let story = &**bundle.story();
        story.ops().filter_map(motion_of).find(|(_, motion)| motion.reshapes())?;
        let mut movers = Self { bundle, ops: FxHashMap::default(), wanderers: Vec::new() };
        let heroes = (0..story.heroes.len()).filter(|_| story.heroes.len() > 1);
        let mut things: Vec<_> = heroes.map(|hero| Thing::hero(story, HeroId::new(hero))).collect();
        let rooms = || (0..story.rooms.len()).map(RoomId::new);
        for op in story.ops() {
            if let Some(what) = shifted_by(story, op) {
                movers.ops.entry(what.name()).or_default().push((what, op));
            }
            let ids: Vec<_> = match op.writes() {
                Some(Write::Spawn(Ref::Named(name), of)) => vec![(ThingId::anywhere(name), of)],
                Some(Write::Spawn(Ref::Here(name), of)) => rooms().map(|room| (ThingId::of(room, name), of)).collect(),
                Some(Write::Spawn(Ref::In(room, name), of)) => vec![(ThingId::of(room, name), of)],
                _ => continue,
            };
            for (id, of) in ids.into_iter().filter(|&(id, _)| Thing::fixed(story, id).is_none()) {
                let thing = Thing::loose(story, id, of.map(|of| story[of].thing));
                things.extend((!things.contains(&thing)).then_some(thing));
            }
        }
        for &thing in &things {
            // Objects of several types may share an id, and so their placings.
            let twin = movers.wanderers.iter().find(|(other, _)| other.id == thing.id).map(|it| it.1.clone());
            let namesakes: Vec<_> = things.iter().copied().filter(|other| other.id == thing.id).collect();
            let placings = twin.or_else(|| movers.placings(&namesakes, thing.id, &rooms().collect::<Vec<_>>()));
            movers.wanderers.extend(placings.map(|placings| (thing, placings)));
        }
        Some(movers)
    }

    /// Of what may be any of `things`, from the commands of `rooms`. None unless a tween or the like names it.
    fn placings(&self, things: &[Thing], id: ThingId, rooms: &[RoomId]) -> Option<Arc<Placings>> {
        let (story, thing) = (&**self.bundle.story(), things[0]);
        let (def, is_hero) = (thing.definition(story), matches!(thing.sort, Sort::Hero(_)));
        let is_instance = things.iter().any(|it| it.definition(story).is_some_and(|def| def.object_type.is_some()));
        let character = thing.character.map(|who| story[who].id).filter(|&name| name != id.name);
        let may_mean = |what: Ref| match what {
            Ref::Hero => is_hero,
            Ref::This => is_instance,
            Ref::In(room, name) => ThingId::of(room, name) == thing.id,
            Ref::Named(_) | Ref::Here(_) => true,
        };
        let names = [Some(id.name), None].into_iter().chain(character.map(Some));
        let ops = names.filter_map(|name| self.ops.get(&name)).flatten().filter(|(what, _)| may_mean(*what));
        ops.clone().filter_map(|(_, op)| motion_of(op)).find(|(_, motion)| motion.reshapes())?;
        let mut shifts = Vec::new();
        for &(_, op) in ops.clone() {
            for shift in rooms.iter().map(|&room| Shift::of(story, op, room)) {
                if !shifts.contains(&shift) {
                    shifts.push(shift);
                }
            }
        }
        // Only a hero's position bears on the view.
        shifts.iter().find(|shift| id == thing.id || shift.moves())?;
        // Which of a character's actors a command means depends on who shows.
        let has_twin =
            thing.character.zip(thing.id.room).is_some_and(|(who, room)| actors_of(story, who, room).count() > 1);
        if has_twin && ops.clone().any(|(what, _)| what.name().is_some_and(|name| Some(name) == character)) {
            return Some(Arc::new(Placings::unknown(id)));
        }
        let at = def.and_then(|def| def.placement.position()).unwrap_or_default();
        let first = Placing::of(Transform::of_thing(def, at), thing.sort != Sort::Declared);
        let follows = |op: &Op| matches!(op, Op::Effect(Effect::Follow { .. }));
        let walks = is_hero || thing.sort == Sort::Loose && story.ops().any(follows);
        Some(Arc::new(Placings::new(id, first, (walks, is_hero), &shifts)))
    }

    /// `pieces` are the targets that stay in place.
    pub fn in_room(&self, room: RoomId, changes: &Changes, pieces: &[Piece<'a>], sights: &Sights) -> Vec<Moved> {
        let story = &**self.bundle.story();
        let declared = story.scene(room).things.iter().map(|&def| Thing::declared(story, room, def));
        let declared =
            declared.filter(|it| it.has_figure(story) && it.definition(story).is_some_and(|def| def.interactive));
        let mut movers: Vec<_> = declared.filter_map(|it| Some((it, self.placings(&[it], it.id, &[room])?))).collect();
        let is_target = |thing: &Thing| thing.definition(story).is_none_or(|def| def.interactive);
        movers.extend(self.wanderers.iter().filter(|(thing, _)| is_target(thing)).cloned());

        let mut forms = Vec::new();
        for piece in pieces.iter().filter(|piece| movers.iter().all(|(it, _)| it.id != ThingId::of(room, piece.def.id)))
        {
            let standing = Standing { id: ThingId::of(room, piece.def.id), placing: None, state: None };
            let by_state = Form::by_state(standing, piece.looks.clone(), Certainty::Exact);
            forms.extend(by_state.map(|form| Form { only: piece.waits_for, ..form }));
        }
        for (thing, placings) in &movers {
            let frames = changes.showings(story, room, *thing);
            for index in 0..placings.count() {
                let (looks, certainty) = self.looks(room, *thing, &frames, placings, index);
                let standing = Standing { id: thing.id, placing: Some((placings.clone(), index)), state: None };
                forms.extend(Form::by_state(standing, looks, certainty));
            }
        }

        let (mut found, strandings) = (Vec::new(), self.strandings(room, sights.on_foot));
        for target in forms.iter().filter(|form| form.only.is_none()) {
            let mut hiders = target.hiders(&forms, sights.seen);
            if target.standing.placing.is_some() && target.certainty != Certainty::Roaming {
                hiders.extend(
                    sights.narrowed.iter().filter(|(_, views)| !target.is_within(views)).map(|it| it.0.clone()),
                );
            }
            let out_of_view = strandings.iter().filter(|(_, views)| !target.is_within(views));
            hiders.extend(out_of_view.map(|(hider, _)| hider.clone()));
            found.extend(hiders.into_iter().map(|by| Moved { target: target.standing.clone(), by }));
        }
        found
    }

    /// A thing's areas in one placing, each with the state that shows it.
    fn looks(
        &self,
        room: RoomId,
        thing: Thing,
        frames: &[Showing],
        placings: &Placings,
        index: usize,
    ) -> (Vec<(Option<Name>, HitArea<'a>)>, Certainty) {
        let (story, media, placing) = (&**self.bundle.story(), self.bundle.media(), &placings.all[index]);
        let (scene, id, def) = (story.scene(room), &story[thing.id.name], thing.definition(story));
        let entry = scene.default_entry(&story.names, story.presentation.size, || None);
        let sample = Transform::of_thing(def, entry);
        let range = |property: Property| placings.range(placing, property).unwrap_or([sample[property]; 2]);
        let figure = |transform: Transform, (frame, mirrored, _): Showing| {
            let (at, is_loose) = (transform.position(), thing.sort == Sort::Loose);
            let subject = Subject {
                def,
                character: thing.character,
                is_loose,
                at,
                scale: scale_at(scene.scale, at.y),
                frame,
                mirrored,
            };
            subject
                .transformed(story, media, transform)
                .map(|it| figure::Figure { depth: placing.depth.unwrap_or(it.depth), ..it })
        };
        // Each corner of the box that the ranges span.
        let mut corners = vec![sample];
        for property in Property::ALL.into_iter().filter(|it| it.is_geometric()) {
            let mut values = range(property).to_vec();
            values.dedup();
            corners =
                corners.iter().flat_map(|it| values.iter().map(move |&value| it.with(&[(property, value)]))).collect();
        }
        if let [only] = corners[..] {
            let area = |&frame: &Showing| Some((frame.2, HitArea::of_figure(id, &figure(only, frame)?, story, media)));
            let roams = [Property::X, Property::Y].iter().any(|&axis| placing[axis] == Known::Roaming);
            return (
                frames.iter().filter_map(area).collect(),
                if roams { Certainty::Roaming } else { Certainty::Exact },
            );
        }
        let spins = !matches!(placing[Property::Angle], Known::Exact(_));
        let figures = corners.iter().flat_map(|&corner| frames.iter().map(move |&frame| (corner, frame)));
        let (mut bounds, mut depths) = (None::<Rect>, [f64::INFINITY, f64::NEG_INFINITY]);
        for figure in figures.filter_map(|(corner, frame)| figure(corner, frame)) {
            let Turn { pivot, .. } = figure.transform.turn();
            let reach = Turn::default().corners(figure.rect).iter().map(|it| it.distance(pivot)).fold(0.0, f64::max);
            let own = if spins {
                Rect::new(pivot.x - reach, pivot.y - reach, 2.0 * reach, 2.0 * reach)
            } else {
                figure.bounds()
            };
            bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
            depths = [depths[0].min(figure.depth), depths[1].max(figure.depth)];
        }
        let vanishes = [Property::ScaleX, Property::ScaleY].iter().any(|&scale| range(scale)[0] < LEAST_SCALE);
        let area = bounds.map(|bounds| (None, HitArea::of_box(id, bounds, depths[1])));
        (area.into_iter().collect(), if vanishes { Certainty::Vanishing } else { Certainty::Boxed(depths[0]) })
    }

    /// Each placing of a hero, with views that are all that they can be sure to bring the camera to from there.
    fn strandings(&self, room: RoomId, on_foot: &[Rect]) -> Vec<(Hider, Vec<Rect>)> {
        let (story, mut found) = (&**self.bundle.story(), Vec::new());
        let scene = story.scene(room);
        for hero in (0..story.heroes.len()).map(HeroId::new).filter(|_| scene.scrolls(story.presentation.size)) {
            let thing = Thing::hero(story, hero);
            let Some(placings) = self.placings(&[thing], ThingId::of(room, thing.id.name), &[room]) else { continue };
            for (index, placing) in placings.all.iter().enumerate() {
                let ways = match (placing[Property::X], placing[Property::Y]) {
                    _ if placing.is_held => vec![Vec::new()],
                    (Known::Roaming, Known::Roaming) => vec![on_foot.to_vec()],
                    (Known::Exact(x), Known::Exact(y)) => views_from(self.bundle, room, Some(Point::new(x, y))),
                    _ => views_from(self.bundle, room, None),
                };
                found.extend(ways.into_iter().map(|views| (Hider::Hero(hero, placings.clone(), index), views)));
            }
        }
        found
    }
}

impl<'a> Form<'a> {
    fn by_state(
        standing: Standing,
        looks: Vec<(Option<Name>, HitArea<'a>)>,
        certainty: Certainty,
    ) -> impl Iterator<Item = Self> {
        let states: indexmap::IndexSet<_> = looks.iter().map(|look| look.0).collect();
        states.into_iter().filter_map(move |state| {
            let areas: Vec<_> = looks.iter().filter(|look| look.0 == state).map(|look| look.1).collect();
            let bounds = areas.iter().map(|area| area.bounds).reduce(Rect::union)?;
            Some(Self { standing: Standing { state, ..standing.clone() }, areas, bounds, certainty, only: None })
        })
    }

    fn is_within(&self, views: &[Rect]) -> bool {
        match self.certainty {
            Certainty::Exact | Certainty::Roaming => can_be_hit(self.areas.iter(), views, &[]),
            Certainty::Boxed(_) => views.iter().any(|view| holds(*view, self.bounds)),
            Certainty::Vanishing => false,
        }
    }

    /// All that can hide it, where a tween has a part in that.
    fn hiders(&self, forms: &[Self], seen: &[Rect]) -> Vec<Hider> {
        let has_moved = self.standing.placing.is_some();
        if !self.is_within(seen) {
            return Vec::from_iter(has_moved.then_some(Hider::Itself));
        }
        let is_rival = |other: &&Self| {
            other.standing.id != self.standing.id
                && other.certainty != Certainty::Roaming
                && other.only.is_none_or(|id| id == self.standing.id.name)
                && other.bounds.overlaps(self.bounds)
        };
        let rivals: Vec<_> = forms.iter().filter(is_rival).collect();
        let cover = |rival: &Self, others: &[&Self]| {
            Hider::Covers(rival.standing.clone(), others.iter().map(|it| it.standing.clone()).collect())
        };
        match self.certainty {
            Certainty::Roaming | Certainty::Vanishing => return Vec::new(),
            Certainty::Boxed(depth) => {
                let own = HitArea::of_box(self.areas[0].id, self.bounds, depth);
                let before = rivals.iter().filter(|it| it.areas.iter().any(|area| area.precedence(&own).is_gt()));
                return before.map(|rival| cover(rival, &[])).collect();
            }
            Certainty::Exact if !has_moved && rivals.iter().all(|it| it.standing.placing.is_none()) => {
                return Vec::new();
            }
            Certainty::Exact => {}
        }
        // No choice of one form each among the harmless hides it, so whatever does hide it has one of the others.
        let is_hidden_by = |covers: &[&Self]| {
            let frames: Vec<Vec<_>> = covers.iter().map(|it| it.areas.iter().collect()).collect();
            !can_be_hit(self.areas.iter(), seen, &frames)
        };
        let (mut harmless, mut hiders): (Vec<&Self>, _) = (Vec::new(), Vec::new());
        for rival in rivals {
            let others: Vec<_> = harmless.iter().copied().filter(|it| it.standing.id != rival.standing.id).collect();
            if is_hidden_by(&[rival]) {
                hiders.push(cover(rival, &[]));
            } else if !others.is_empty() && is_hidden_by(&[&others[..], &[rival]].concat()) {
                let helpers = forms.iter().filter(is_rival).filter(|it| it.standing.id != rival.standing.id);
                hiders.push(cover(rival, &helpers.collect::<Vec<_>>()));
            } else {
                harmless.push(rival);
            }
        }
        hiders
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.contains(Point::new(inner.x, inner.y)) && outer.contains(Point::new(inner.x + inner.w, inner.y + inner.h))
}

impl Moved {
    /// Why the target cannot be tapped, as a clause.
    pub(super) fn reason(&self, story: &Story) -> String {
        match &self.by {
            Hider::Itself => {
                "it can be left out of view or with no size, as far as the proof can follow its tweens".into()
            }
            Hider::Covers(cover, _) => format!("tweens can leave it under \"{}\"", &story[cover.id.name]),
            Hider::Gate(..) => "a gate can keep the hero too far away to see where its tweens leave it".into(),
            Hider::Hero(..) => "a tween or a carrier can leave the hero too far away to see it".into(),
        }
    }

    /// Less for what is more likely to be the cause: a target's own place, and then placings that commands plainly lead to.
    pub fn remoteness(&self) -> u8 {
        let is_unknown =
            |it: &Standing| it.placing.as_ref().is_some_and(|(placings, index)| placings.is_fallback(*index));
        match &self.by {
            _ if is_unknown(&self.target) => 2,
            Hider::Covers(cover, _) if is_unknown(cover) => 2,
            Hider::Hero(_, placings, index) if placings.is_fallback(*index) => 2,
            Hider::Covers(..) | Hider::Hero(..) | Hider::Gate(..) => 1,
            Hider::Itself => 0,
        }
    }

    /// The placings that it speaks of.
    pub fn placings(&self) -> Vec<&Arc<Placings>> {
        let (mut standings, mut found) = (vec![&self.target], Vec::new());
        match &self.by {
            Hider::Itself | Hider::Gate(..) => {}
            Hider::Covers(cover, others) => standings.extend(others.iter().chain([cover])),
            Hider::Hero(_, placings, _) => found.push(placings),
        }
        found.extend(standings.into_iter().filter_map(|standing| Some(&standing.placing.as_ref()?.0)));
        found
    }
}
