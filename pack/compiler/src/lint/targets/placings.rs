//! Every way in which tweens, `depth` and `attach` can leave a thing placed, and how each command leads from one to the
//! next. A tween counts as being at its end from the moment that it starts.

use wayfare_engine::probe::ThingId;
use wayfare_format::*;

use super::views::point_of;

/// How many placings of one thing are told apart.
const MOST_PLACINGS: usize = 64;
/// The properties that bear on taps come first in [`Property::ALL`].
const GEOMETRIC: usize = Property::Opacity as usize;
/// Beyond any room.
const FAR: f64 = 1e7;

/// What is known of one property.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Known {
    Exact(f64),
    /// Wherever walking or spawning has left it, which is given the benefit of the doubt.
    Roaming,
    /// Stopped somewhere in one of its tweens.
    Midway,
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placing {
    values: [Known; GEOMETRIC],
    /// In place of the layout's.
    pub depth: Option<f64>,
    /// A carrier or an endless tween keeps it from walking.
    pub is_held: bool,
}

impl std::ops::Index<Property> for Placing {
    type Output = Known;

    fn index(&self, property: Property) -> &Known {
        &self.values[property as usize]
    }
}

impl Placing {
    const UNKNOWN: Self = Self { values: [Known::Anything; GEOMETRIC], depth: None, is_held: true };

    /// With `roams`, the transform's position does not count.
    pub fn of(transform: Transform, roams: bool) -> Self {
        let known = |it: Property| if roams && it.is_position() { Known::Roaming } else { exactly(it, transform[it]) };
        Self { values: std::array::from_fn(|at| known(Property::ALL[at])), depth: None, is_held: false }
    }

    fn moved(mut self, [x, y]: [Known; 2], is_held: bool) -> Self {
        (self.values[0], self.values[1], self.is_held) = (x, y, is_held);
        self
    }
}

fn exactly(property: Property, value: f64) -> Known {
    Known::Exact(if property == Property::Angle { value.rem_euclid(360.0) } else { value })
}

/// What one command does to a placing.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Tween {
        /// None for a value that is worked out in play.
        to: Vec<(Property, Option<f64>)>,
        by: Vec<(Property, Option<f64>)>,
        /// The values that its path passes through.
        via: Vec<(Property, Option<f64>)>,
        tempo: Tempo,
    },
    Freeze,
    Finish,
    Depth(Option<f64>),
    /// Says whether it then only goes where its carrier walks.
    Attach(bool),
    Detach,
    Walk,
    /// None is at a target, or wherever it is spawned.
    Put(Option<Point>),
    Remove,
}

/// The thing whose placing an instruction may change.
pub fn shifted_by(story: &Story, op: &Op) -> Option<Ref> {
    match *op {
        Op::Computed(ref computed) => shifted_by(story, &computed.op),
        Op::Stage(StageOp::Move(what, ref motion)) => {
            (motion.reshapes() || matches!(motion, Motion::Stop { .. } | Motion::Detach)).then_some(what)
        }
        Op::Stage(StageOp::Walk { who, .. } | StageOp::Place { who, .. }) => Some(who),
        Op::Flow(Flow::MoveActor { character, at: Some(_), .. }) => Some(Ref::Named(story[character].id)),
        Op::Effect(Effect::Spawn { id, .. } | Effect::PlaceShuttle { id, .. } | Effect::Despawn(id)) => Some(id),
        Op::Stage(_) | Op::Flow(_) | Op::Effect(_) => None,
    }
}

/// The motion that an instruction makes, whether or not its numbers are worked out in play.
pub fn motion_of(op: &Op) -> Option<(Ref, &Motion)> {
    match op {
        Op::Computed(computed) => motion_of(&computed.op),
        Op::Stage(StageOp::Move(what, motion)) => Some((*what, motion)),
        Op::Stage(_) | Op::Flow(_) | Op::Effect(_) => None,
    }
}

/// Where a spot of `room` is, unless it is a thing that may have moved.
pub fn fixed_point(story: &Story, room: RoomId, spot: Spot) -> Option<Point> {
    let is_zone = |name| story.things_of(room).any(|def| def.id == name && matches!(def.placement, Placement::Zone(_)));
    let is_fixed = match spot {
        Spot::Point(_) => true,
        Spot::Marker(name) => story.scene(room).point(name).is_some(),
        Spot::Thing(Ref::Named(name) | Ref::Here(name)) => is_zone(name),
        Spot::Thing(Ref::Hero | Ref::This | Ref::In(..)) => false,
    };
    point_of(story, room, spot).filter(|_| is_fixed)
}

impl Shift {
    /// Of an instruction that is [`shifted_by`] something, in a sequence of `room`.
    pub fn of(story: &Story, op: &Op, room: RoomId) -> Self {
        let computed = if let Op::Computed(computed) = op { Some(computed) } else { None };
        let is_computed = |quantity| computed.is_some_and(|it| it.gives(quantity).is_some());
        Self(match (motion_of(op), op) {
            (Some((_, Motion::Tween(tween))), _) => {
                let known = |values: &Overrides| -> Vec<_> {
                    let quantity = |it| Quantity::Tweened(if it == Property::ScaleY { Property::ScaleX } else { it });
                    let geometric = values.iter().filter(|value| value.0.is_geometric());
                    geometric.map(|&(it, value)| (it, Some(value).filter(|_| !is_computed(quantity(it))))).collect()
                };
                let points = tween.path.iter().map(|&spot| fixed_point(story, room, spot));
                let via: Vec<_> = points
                    .flat_map(|point| [(Property::X, point.map(|it| it.x)), (Property::Y, point.map(|it| it.y))])
                    .collect();
                let to = [&via[via.len().saturating_sub(2)..], &known(&tween.to)].concat();
                Kind::Tween { to, by: known(&tween.by), via, tempo: Tempo { ms: 0, ..tween.tempo } }
            }
            (Some((_, &Motion::Stop { finishes })), _) => [Kind::Freeze, Kind::Finish][usize::from(finishes)].clone(),
            (Some((_, &Motion::Depth(depth))), _) => Kind::Depth(depth),
            (Some((_, &Motion::Attach { carrier, offset, .. })), _) => {
                let is_near = offset.is_none_or(|it| it.distance(Point::default()) <= story.presentation.size[1] / 2.0);
                Kind::Attach(is_near && only_walks(story, carrier))
            }
            (Some(_), _) => Kind::Detach,
            (None, &Op::Stage(StageOp::Place { at: at @ (Spot::Point(_) | Spot::Marker(_)), .. })) => {
                Kind::Put(fixed_point(story, room, at))
            }
            (None, Op::Stage(StageOp::Walk { .. })) => Kind::Walk,
            (None, Op::Effect(Effect::Despawn(_))) => Kind::Remove,
            (None, _) => Kind::Put(None),
        })
    }

    /// Whether it is a tween of position, or an `attach`.
    pub(super) fn moves(&self) -> bool {
        matches!(&self.0, Kind::Tween { to, by, .. } if to.iter().chain(by).any(|it| it.0.is_position()))
            || matches!(self.0, Kind::Attach(_))
    }
}

/// Whether a carrier is a character whom no tween or `attach` leaves moved, turned or resized.
fn only_walks(story: &Story, carrier: Ref) -> bool {
    let is_hero =
        |it: Ref| it == Ref::Hero || story.heroes.iter().any(|hero| it.name() == Some(story[hero.character].id));
    let character = |it: Ref| {
        let of_actor = || story.things.iter().find(|def| Some(def.id) == it.name())?.character();
        story.characters.iter().position(|who| Some(who.id) == it.name()).map(CharacterId::new).or_else(of_actor)
    };
    let may_be_it =
        |it: Ref| if is_hero(carrier) { is_hero(it) } else { it == Ref::This || character(it) == character(carrier) };
    let lasts = |motion: &Motion| match motion {
        Motion::Tween(tween) => motion.reshapes() && !tween.tempo.returns(),
        _ => matches!(motion, Motion::Attach { .. } | Motion::Stop { finishes: false }),
    };
    (is_hero(carrier) || character(carrier).is_some())
        && !story.ops().filter_map(motion_of).any(|(what, motion)| lasts(motion) && may_be_it(what))
}

/// The placings of one thing. The first is the one that it begins in, and the last the one of which nothing is known.
#[derive(Debug)]
pub struct Placings {
    /// A hero has one with no room, as a target, and one for each room that may hold them out of view of a target.
    pub id: ThingId,
    pub(super) all: Vec<Placing>,
    /// It moves with no command, so no position of it can be added to.
    walks: bool,
    is_hero: bool,
    /// By property: whether any tween changes it, and all that it can be while one does.
    swept: [Option<[f64; 2]>; GEOMETRIC],
}

impl Placings {
    pub(super) fn new(id: ThingId, first: Placing, (walks, is_hero): (bool, bool), shifts: &[Shift]) -> Self {
        let mut placings = Self { id, all: vec![first], walks, is_hero, swept: [None; GEOMETRIC] };
        for Shift(kind) in shifts {
            if let Kind::Tween { to, by, .. } = kind {
                for &(property, _) in to.iter().chain(by) {
                    placings.swept[property as usize] = Some([-FAR, FAR]);
                }
            }
        }
        let mut next = 0;
        while let Some(&from) = placings.all.get(next).filter(|_| placings.all.len() < MOST_PLACINGS) {
            next += 1;
            for shift in shifts {
                let after = placings.shifted(from, shift);
                if !placings.all.contains(&after) && placings.all.len() < MOST_PLACINGS {
                    placings.all.push(after);
                }
            }
        }
        if placings.all.len() < MOST_PLACINGS {
            placings.swept =
                std::array::from_fn(|at| placings.swept[at].map(|_| placings.sweep(Property::ALL[at], shifts)));
        }
        placings.all.push(Placing::UNKNOWN);
        placings
    }

    pub(super) fn unknown(id: ThingId) -> Self {
        Self { id, all: vec![Placing::UNKNOWN], walks: false, is_hero: false, swept: [None; GEOMETRIC] }
    }

    /// The least and the most that a property can be during its tweens.
    fn sweep(&self, property: Property, shifts: &[Shift]) -> [f64; 2] {
        let rests = self.all.iter().filter_map(|placing| match placing[property] {
            Known::Exact(value) => Some(Some(value)),
            Known::Midway => None,
            Known::Roaming | Known::Anything => Some(None),
        });
        let (mut values, mut reach): (Vec<_>, f64) = (rests.collect(), 0.0);
        for Shift(kind) in shifts {
            if let Kind::Tween { to, by, via, .. } = kind {
                values.extend(to.iter().chain(via).filter(|it| it.0 == property).map(|it| it.1));
                reach = by
                    .iter()
                    .filter(|it| it.0 == property)
                    .fold(reach, |most, it| most.max(it.1.map_or(FAR, f64::abs)));
            }
        }
        let Some(values) = values.into_iter().collect::<Option<Vec<_>>>() else { return [-FAR, FAR] };
        let (least, most) = values.iter().fold((FAR, -FAR), |(least, most), &it| (least.min(it), most.max(it)));
        // An easing or a curve overshoots by less than half the way.
        let margin = reach + (most - least + reach) / 2.0;
        [least - margin, most + margin]
    }

    /// The least and the most that a property can be in a placing; none if it roams.
    pub(super) fn range(&self, placing: &Placing, property: Property) -> Option<[f64; 2]> {
        let range = match placing[property] {
            Known::Exact(value) => [value; 2],
            Known::Roaming => return None,
            Known::Midway => self.swept[property as usize].unwrap_or([-FAR, FAR]),
            Known::Anything => [-FAR, FAR],
        };
        Some(range.map(|value| property.limit(value)))
    }

    fn shifted(&self, mut placing: Placing, shift: &Shift) -> Placing {
        let roaming = [Known::Roaming; 2];
        match shift.0 {
            Kind::Tween { ref to, ref by, tempo, .. } => {
                if shift.moves() {
                    let has_walked = |known| {
                        if self.walks && matches!(known, Known::Exact(_)) && !tempo.returns() {
                            Known::Roaming
                        } else {
                            known
                        }
                    };
                    // An endless tween of the other coordinate may go on.
                    let frees =
                        [Property::X, Property::Y].iter().all(|axis| to.iter().chain(by).any(|it| it.0 == *axis));
                    let is_held = self.is_hero && (tempo.times.is_none() || placing.is_held && !frees);
                    placing = placing.moved([Property::X, Property::Y].map(|axis| has_walked(placing[axis])), is_held);
                }
                for &(property, goal) in to.iter().filter(|_| !tempo.returns()) {
                    placing.values[property as usize] = goal.map_or(Known::Anything, |goal| exactly(property, goal));
                }
                for &(property, amount) in by.iter().filter(|_| !tempo.returns()) {
                    placing.values[property as usize] = match (placing[property], amount) {
                        (Known::Exact(value), Some(amount)) => exactly(property, value + amount),
                        _ => Known::Anything,
                    };
                }
                placing
            }
            Kind::Freeze => {
                for (known, swept) in placing.values.iter_mut().zip(self.swept) {
                    if swept.is_some() && *known != Known::Anything {
                        *known = Known::Midway;
                    }
                }
                placing
            }
            Kind::Finish => placing,
            Kind::Depth(depth) => Placing { depth, ..placing },
            Kind::Attach(true) if !self.is_hero => placing.moved(roaming, false),
            Kind::Attach(_) => placing.moved([Known::Anything; 2], self.is_hero),
            // A hero stays on the part of the floor that they were left on.
            Kind::Walk if self.is_hero => Placing { is_held: false, ..placing },
            Kind::Walk => placing.moved(roaming, false),
            Kind::Detach if placing[Property::X] == Known::Anything => Placing { is_held: false, ..placing },
            Kind::Detach => placing,
            Kind::Put(point) => placing.moved(point.map_or(roaming, |it| [it.x, it.y].map(Known::Exact)), false),
            // A room's own thing is only hidden.
            Kind::Remove if self.all[0][Property::X] == Known::Roaming => self.all[0],
            Kind::Remove => placing,
        }
    }

    /// Whether the placing of this index is there only for the commands that were not foreseen.
    pub(super) fn is_fallback(&self, index: usize) -> bool {
        index > 0 && index + 1 == self.all.len() && index < MOST_PLACINGS
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The placing that equals one of another release's; the unknown one if there is none.
    pub fn same_as(&self, other: &Self, index: usize) -> usize {
        self.all.iter().position(|&known| known == other.all[index]).unwrap_or(self.all.len() - 1)
    }

    /// The placing that a command leads to from the one of this index.
    pub fn after(&self, from: usize, shift: &Shift) -> usize {
        let (after, unknown) = (self.shifted(self.all[from], shift), self.all.len() - 1);
        self.all.iter().position(|&known| known == after).unwrap_or(unknown)
    }

    /// The placings that may be the one in which a game has the thing, the most exact first.
    pub fn matching(&self, seen: Option<(Transform, Option<f64>)>) -> Vec<usize> {
        let Some((transform, depth)) = seen else { return (0..self.all.len()).collect() };
        let fits = |placing: &Placing, property: Property| {
            let is_exact = matches!(placing[property], Known::Exact(_));
            !is_exact
                || self.walks && property.is_position()
                || placing[property] == exactly(property, transform[property])
        };
        let mut found: Vec<_> = (0..self.all.len()).collect();
        found.retain(|&at| Property::ALL[..GEOMETRIC].iter().all(|&property| fits(&self.all[at], property)));
        let misses = |placing: &Placing| {
            let inexact = Property::ALL[..GEOMETRIC].iter().filter(|&&it| placing[it] != exactly(it, transform[it]));
            inexact.count() + usize::from(placing.depth != depth)
        };
        found.sort_by_key(|&at| misses(&self.all[at]));
        found
    }
}
