//! Commands that tween and attach things, and give them a depth.

use wayfare_engine::Point;
use wayfare_format::*;

use super::numbers::OrExpr;
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

const USUAL_TIME: Millis = 500;
const MOST_POINTS: usize = 64;
/// The longest that a sequence can wait.
const MOST_TIME: u64 = 1_000_000_000;

pub(crate) type Scale = Number<0, 100>;
pub(crate) type Anchor = (Number<-100, 100>, Number<-100, 100>);
pub(crate) type Opacity = Number<0, 1>;

keywords! {
    Easing { Linear "linear", In "in", Out "out", InOut "inOut", Back "back", Elastic "elastic", Bounce "bounce" }
    Forever { Forever "forever" }
}

records! {
    /// The values that a tween ends with.
    TweenGoals "new values" {
        /// Where its anchor is, across.
        x: Option<OrExpr<Coordinate>>,
        /// Where its anchor is, down.
        y: Option<OrExpr<Coordinate>>,
        /// How far it is raised from there.
        lift: Option<OrExpr<Coordinate>>,
        /// Multiplies its size: one number, or `[across, down]`.
        scale: Option<Either<OrExpr<Scale>, (Scale, Scale)>>,
        /// Degrees clockwise.
        angle: Option<OrExpr<Coordinate>>,
        /// The point of its picture that lies at `x`, `y`: `[0, 0]` is the top left, and `[1, 1]` the bottom right.
        anchor: Option<Anchor>,
        /// From 0, which is unseen but still takes taps, to 1.
        opacity: Option<OrExpr<Opacity>>,
        /// Multiplies its art.
        tint: Option<Color>,
    }

    /// The amounts that a tween adds.
    TweenAmounts "amounts" {
        /// To the right.
        x: Option<OrExpr<Coordinate>>,
        /// Down the room.
        y: Option<OrExpr<Coordinate>>,
        /// Up in the air.
        lift: Option<OrExpr<Coordinate>>,
        /// Degrees clockwise.
        angle: Option<OrExpr<Coordinate>>,
    }
}

forms! {
    /// A command that changes how a thing or a layer is placed.
    TweenCommand "command" {
        Tween {
            /// Changes a thing's or a layer's position, size, angle or colour over time, and waits.
            tween: Word,
            /// The new values; or a point, an entry, a marker or a target to go to.
            to: Option<Either<Position, Box<TweenGoals>>>,
            /// Amounts to add.
            by: Option<Box<TweenAmounts>>,
            /// Up to 64 points, entries or markers to go through at an even speed, before any `to`.
            path: Vec<Position>,
            /// Rounds the path's corners.
            curve: Option<bool>,
            /// How long one round takes. Default 500.
            ms: Option<OrExpr<Duration>>,
            /// How its speed changes. Default `linear`.
            ease: Option<Easing>,
            /// Goes there and back, in twice `ms`.
            yoyo: Option<bool>,
            /// How many times it plays. Default 1. `'forever'` is not waited for.
            repeat: Option<Either<Count<1>, Forever>>,
            /// Goes on at once.
            no_wait "noWait": Option<bool>,
        }
        WaitTween {
            /// Waits as long as this thing's or layer's tweens have left, but for the endless ones.
            wait_tween "waitTween": Word,
        }
        StopTween {
            /// Stops this thing's or layer's tweens where they are.
            stop_tween "stopTween": Word,
            /// Jumps to where they would end.
            finish: Option<bool>,
        }
        Depth {
            /// Gives this thing or layer another depth line.
            depth: Word,
            /// As the layout's `z`. Without it, the layout decides again.
            z: Option<Coordinate>,
        }
        Attach {
            /// Has this thing go wherever another does.
            attach: Word,
            /// Its carrier.
            to: Word,
            /// From the carrier's anchor to its own, when the carrier faces right at scale 1. Default as it is.
            offset: Option<Point>,
            /// Draws it just behind the carrier, and not just before.
            behind: Option<bool>,
        }
        Detach {
            /// Leaves this thing where its carrier has it.
            detach: Word,
        }
    }
}

/// Pairs the values that are given with their properties.
pub(crate) fn overrides(
    [lift, angle, opacity]: [Option<f64>; 3],
    scale: Option<[f64; 2]>,
    anchor: Option<Anchor>,
    tint: Option<Color>,
) -> Overrides {
    use Property::*;
    let singles = [(Lift, lift), (Angle, angle), (Opacity, opacity)];
    let mut values: Overrides = singles.into_iter().filter_map(|(property, it)| Some((property, it?))).collect();
    values.extend([ScaleX, ScaleY].into_iter().zip(scale.into_iter().flatten()));
    values.extend(anchor.into_iter().flat_map(|(across, down)| [(AnchorX, across.0), (AnchorY, down.0)]));
    let levels = tint.into_iter().flat_map(|tint| tint.0).map(|level| f64::from(level) / 255.0);
    values.extend([Red, Green, Blue].into_iter().zip(levels));
    values
}

impl From<Easing> for Ease {
    fn from(easing: Easing) -> Self {
        match easing {
            Easing::Linear => Self::Linear,
            Easing::In => Self::In,
            Easing::Out => Self::Out,
            Easing::InOut => Self::InOut,
            Easing::Back => Self::Back,
            Easing::Elastic => Self::Elastic,
            Easing::Bounce => Self::Bounce,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn tween_command(&mut self, draft: &mut Draft, command: &TweenCommand, span: Span) -> Option<Op> {
        let (word, motion) = match command {
            TweenCommand::Unread => return None,
            TweenCommand::Tween { tween: word, to, by, path, curve, ms, ease, yoyo, repeat, no_wait } => {
                let tempo = Tempo {
                    ms: ms.as_ref().map_or(USUAL_TIME, |ms| self.millis(draft, ms)),
                    ease: ease.unwrap_or_default().into(),
                    yoyo: *yoyo == Some(true),
                    times: match repeat {
                        None => Some(1),
                        Some(Either::Left(times)) => Some(times.0),
                        Some(Either::Right(Forever::Forever)) => None,
                    },
                };
                let (goals, goal) = match to {
                    None => (Vec::new(), None),
                    Some(Either::Left(goal)) => (Vec::new(), Some(goal)),
                    Some(Either::Right(goals)) => (self.goals(draft, goals), None),
                };
                let spots: Vec<_> =
                    path.iter().chain(goal).map(|point| self.spot(point, false, draft.entered)).collect();
                let tween = Tween {
                    to: goals,
                    by: by.as_ref().map_or_else(Vec::new, |by| self.amounts(draft, by)),
                    path: spots.into_iter().collect::<Option<_>>()?,
                    is_curved: *curve == Some(true),
                    tempo,
                    waits: *no_wait != Some(true),
                };
                if let Some(why) = mistake_in(&tween, path.len()).filter(|_| !self.suppressed.has_lost_part_of(span)) {
                    self.invalid(span, why);
                }
                (word, Motion::Tween(Box::new(tween)))
            }
            TweenCommand::WaitTween { wait_tween } => (wait_tween, Motion::WaitForTweens),
            TweenCommand::StopTween { stop_tween, finish } => {
                (stop_tween, Motion::Stop { finishes: *finish == Some(true) })
            }
            TweenCommand::Depth { depth, z } => (depth, Motion::Depth(z.map(|z| z.0))),
            TweenCommand::Attach { attach, to, offset, behind } => {
                let (what, carrier) = (self.thing(attach), self.thing(to));
                if what.is_some() && what == carrier {
                    self.invalid(to.span, format!("\"{attach}\" cannot carry itself"));
                }
                let motion = Motion::Attach { carrier: carrier?, offset: *offset, is_behind: *behind == Some(true) };
                self.usage.moved.extend([(what?, attach.span), (carrier?, to.span)]);
                return Some(Op::Stage(StageOp::Move(what?, motion)));
            }
            TweenCommand::Detach { detach } => {
                return Some(Op::Stage(StageOp::Move(self.thing(detach)?, Motion::Detach)));
            }
        };
        let what = self.thing_or_layer(word)?;
        self.usage.moved.push((what, word.span));
        Some(Op::Stage(StageOp::Move(what, motion)))
    }

    fn tweened<const LEAST: i64, const MOST: i64>(
        &mut self,
        draft: &mut Draft,
        property: Property,
        number: Option<&OrExpr<Number<LEAST, MOST>>>,
    ) -> Option<f64> {
        Some(self.computed(draft, number?, Quantity::Tweened(property), Number(0.0)).0)
    }

    fn goals(&mut self, draft: &mut Draft, goals: &TweenGoals) -> Overrides {
        let scale = match &goals.scale {
            None => None,
            Some(Either::Left(both)) => self.tweened(draft, Property::ScaleX, Some(both)).map(|both| [both; 2]),
            Some(Either::Right((across, down))) => Some([across.0, down.0]),
        };
        let opacity = self.tweened(draft, Property::Opacity, goals.opacity.as_ref());
        let mut values = self.coordinates(draft, [&goals.x, &goals.y, &goals.lift, &goals.angle]);
        values.extend(overrides([None, None, opacity], scale, goals.anchor, goals.tint));
        values
    }

    fn amounts(&mut self, draft: &mut Draft, by: &TweenAmounts) -> Overrides {
        self.coordinates(draft, [&by.x, &by.y, &by.lift, &by.angle])
    }

    /// Those of x, y, lift and angle that are given.
    fn coordinates(&mut self, draft: &mut Draft, numbers: [&Option<OrExpr<Coordinate>>; 4]) -> Overrides {
        let given = [Property::X, Property::Y, Property::Lift, Property::Angle].into_iter().zip(numbers);
        given
            .filter_map(|(property, number)| Some((property, self.tweened(draft, property, number.as_ref())?)))
            .collect()
    }
}

fn mistake_in(tween: &Tween, points: usize) -> Option<&'static str> {
    let is_given_twice = |&(property, _): &(Property, f64)| {
        tween.to.iter().any(|goal| goal.0 == property) || property.is_position() && !tween.path.is_empty()
    };
    Some(if tween.properties().next().is_none() {
        "a tween needs something to change, in \"to\", \"by\" or \"path\""
    } else if tween.by.iter().any(is_given_twice) {
        "\"by\" cannot change what \"to\" or \"path\" does"
    } else if points > MOST_POINTS {
        "a path may have at most 64 points"
    } else if tween.tempo.times.is_none() && tween.tempo.ms == 0 {
        "a tween that repeats for ever needs an \"ms\" above 0"
    } else if tween.tempo.duration().is_some_and(|ms| ms > MOST_TIME) {
        "a tween may last at most 1,000,000,000 ms in all, or repeat 'forever'"
    } else {
        return None;
    })
}
