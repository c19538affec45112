//! Conditions: how each is written, and what it is lowered to.

use wayfare_format::{Cond, Flag, Operator, Term, Value};

use super::numbers::{Expression, OrExpr};
use crate::diagnostics::Code;
use crate::symbols::{Lowering, stage_flag};
use crate::syntax::Renamed;
use crate::syntax::declaring::*;

#[derive(Default)]
pub(crate) struct Condition {
    pub span: Span,
    pub fingerprint: u64,
    pub form: Either<bool, Either<Word, Box<Test>>>,
}

impl Shape for Condition {
    fn expected() -> String {
        "a condition, such as 'flag', '!flag' or { has: 'key' }".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::Bool(_) | Json::Text(_) | Json::Object(_))
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let fingerprint = reader.former.fingerprint(node, Some(Renamed::Flag));
        Some(Self { span: node.span, fingerprint, form: reader.read(node)? })
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        define("Condition", definitions, Either::<bool, Either<Word, Test>>::schema)
    }
}

keywords! {
    TravelTest { StageReached "stage_reached", InWorld "in_world", WorldVisited "world_visited" }
}

forms! {
    /// A condition written as an object. As a text, `'lit'` holds while that flag is true and `'!lit'` while it is not.
    Test "condition" {
        Flag {
            /// Tests a flag: alone, that it is not false, 0, `''` or unset. With several comparisons, all must hold.
            flag: Word,
            /// The flag equals this. An unset flag equals 0 and false.
            eq: Option<OrExpr<FlagValue>>,
            /// The flag is this number or more.
            gte: Option<OrExpr<i64>>,
            /// The flag is less than this number.
            lt: Option<OrExpr<i64>>,
        }
        Has {
            /// The active hero holds this item, used or not.
            has: Word,
            /// At least this many. Default 1.
            count: Option<OrExpr<Located<Count<0>>>>,
        }
        Expr {
            /// This expression is true, such as `'purse >= price * 2'`.
            expr: Word,
        }
        Not {
            /// This condition does not hold.
            not: Condition,
        }
        All {
            /// Each of these conditions holds.
            all: Several<Condition>,
        }
        Any {
            /// At least one of these conditions holds.
            any: Several<Condition>,
        }
        Room {
            /// The active hero is in this room.
            room: Word,
        }
        Visited {
            /// This room has been entered.
            visited: Word,
        }
        Prop {
            /// `[prop, state]`: a prop or loose object is in that state. Another room's is `'room.id'`.
            prop: (Word, Token),
        }
        Unlocked {
            /// This place on the map is unlocked.
            unlocked: Word,
        }
        Seen {
            /// The topic or choice with this `id` has been picked. A type's own topic is tested per location or instance.
            seen: Word,
        }
        Noted {
            /// This note has been added to the journal.
            noted: Word,
        }
        ActorIn {
            /// `[character, room]`: the character is in that room.
            actor_in "actorIn": (Word, Word),
        }
        ObjectIn {
            /// `[loose id, room]`: the loose object is in that room.
            object_in "objectIn": (Word, Word),
        }
        StandsIn {
            /// The hero's feet are in this trigger, whatever its `if`. Another room's is `'room.id'`.
            stands_in "standsIn": Word,
            /// In place of the hero: an actor, a character or a loose object.
            who: Option<Word>,
        }
        Player {
            /// This hero is the active one.
            player: Word,
        }
        InWorld {
            /// The world of this destination is the live one.
            in_world: Word,
        }
        WorldVisited {
            /// There has been an arrival in the world of this destination.
            world_visited: Word,
        }
        StageReached {
            /// `reach_stage` has run with this name, in the live world.
            stage_reached: Word,
        }
        Travel {
            /// Another spelling of the three travel conditions.
            test "type": TravelTest,
            /// The stage, for `stage_reached`.
            stage: Option<Word>,
            /// The destination, for `in_world` and `world_visited`.
            destination: Option<Word>,
        }
    }
}

/// The conditions that an expression can call as functions, each with how many ids it takes.
type Callable = (&'static str, usize, fn(Word, Word) -> Test);
const CALLABLE: &[Callable] = &[
    ("has", 1, |has, _| Test::Has { has, count: None }),
    ("room", 1, |room, _| Test::Room { room }),
    ("visited", 1, |visited, _| Test::Visited { visited }),
    ("prop", 2, |prop, state| Test::Prop { prop: (prop, Token(state)) }),
    ("unlocked", 1, |unlocked, _| Test::Unlocked { unlocked }),
    ("seen", 1, |seen, _| Test::Seen { seen }),
    ("noted", 1, |noted, _| Test::Noted { noted }),
    ("actorIn", 2, |who, room| Test::ActorIn { actor_in: (who, room) }),
    ("objectIn", 2, |object, room| Test::ObjectIn { object_in: (object, room) }),
    ("standsIn", 1, |stands_in, _| Test::StandsIn { stands_in, who: None }),
    ("standsIn", 2, |stands_in, who| Test::StandsIn { stands_in, who: Some(who) }),
    ("player", 1, |player, _| Test::Player { player }),
    ("in_world", 1, |in_world, _| Test::InWorld { in_world }),
    ("world_visited", 1, |world_visited, _| Test::WorldVisited { world_visited }),
    ("stage_reached", 1, |stage_reached, _| Test::StageReached { stage_reached }),
];

/// Lowers a call such as `has('key')`. If it is no such call, the error lists those that there are.
pub(crate) fn condition_of_call(
    lowering: &mut Lowering,
    function: &Word,
    ids: &[Word],
) -> Result<Option<Cond>, Vec<(&'static str, usize)>> {
    let found = CALLABLE.iter().find(|&&(name, count, _)| *name == **function && count == ids.len());
    let (_, _, test) = found.ok_or_else(|| CALLABLE.iter().map(|it| (it.0, it.1)).collect::<Vec<_>>())?;
    Ok(lowering.test(&test(ids[0].clone(), ids.get(1).cloned().unwrap_or_default()), function.span))
}

pub(crate) fn not(condition: Cond) -> Cond {
    Cond::Not(Box::new(condition))
}

pub(crate) fn all(mut conditions: Vec<Cond>) -> Cond {
    conditions.retain(|condition| *condition != Cond::Always);
    if conditions.len() > 1 { Cond::All(conditions) } else { conditions.pop().unwrap_or_default() }
}

fn any(mut conditions: Vec<Cond>) -> Cond {
    if conditions.len() > 1 { Cond::Any(conditions) } else { conditions.pop().unwrap_or(not(Cond::Always)) }
}

impl Lowering<'_, '_> {
    /// Without one, always.
    pub(crate) fn when(&mut self, condition: &Option<Condition>) -> Cond {
        condition.as_ref().map_or(Cond::Always, |condition| self.condition(condition))
    }

    pub(crate) fn condition(&mut self, condition: &Condition) -> Cond {
        let lowered = match &condition.form {
            Either::Left(holds) => holds.then_some(Cond::Always),
            Either::Right(Either::Right(test)) => self.test(test, condition.span),
            Either::Right(Either::Left(word)) => {
                let flag =
                    self.flag_to_read(&Word::new(word.strip_prefix('!').map_or(word, str::trim_start), word.span));
                flag.map(Cond::True).map(|is_true| if word.starts_with('!') { not(is_true) } else { is_true })
            }
        };
        lowered.unwrap_or_else(|| not(Cond::Always))
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Vec<Cond> {
        conditions.iter().map(|condition| self.condition(condition)).collect()
    }

    fn test(&mut self, test: &Test, span: Span) -> Option<Cond> {
        Some(match test {
            Test::Unread => return None,
            Test::Flag { flag: name, eq, gte, lt } => {
                let flag = self.flag_to_read(name)?;
                let equals = eq.as_ref().map(|value| match value {
                    Either::Left(value) => Some(self.equals(flag, value)),
                    Either::Right(it) => self.comparison((Term::Flag(flag), name), Operator::Equal, &it.expr),
                });
                let mut bound =
                    |bound: &Option<OrExpr<i64>>, plain: fn(Flag, i64) -> Cond, operator| match bound.as_ref()? {
                        Either::Left(number) => Some(Some(plain(flag, *number))),
                        Either::Right(it) => Some(self.comparison((Term::Flag(flag), name), operator, &it.expr)),
                    };
                let bounds = [bound(gte, Cond::AtLeast, Operator::AtLeast), bound(lt, Cond::Below, Operator::Less)];
                let tests: Vec<_> = [equals].into_iter().chain(bounds).flatten().collect::<Option<_>>()?;
                if tests.is_empty() { Cond::True(flag) } else { all(tests) }
            }
            Test::Has { has, count: Some(Either::Right(Expression { expr, .. })) } => {
                let item = self.item(has)?;
                self.usage.items_used.insert(item);
                self.comparison((Term::Count(item), has), Operator::AtLeast, expr)?
            }
            Test::Has { has, count } => {
                let (item, count) =
                    self.amount(has, if let Some(Either::Left(count)) = count { Some(*count) } else { None })?;
                self.usage.items_used.insert(item);
                if count == 0 { Cond::Always } else { Cond::Has(item, count) }
            }
            Test::Expr { expr } => self.expression_condition(expr)?,
            Test::Not { not: inner } => not(self.condition(inner)),
            Test::All { all: each } => all(self.conditions(each)),
            Test::Any { any: some } => any(self.conditions(some)),
            Test::Room { room } => Cond::InRoom(self.room(room)?),
            Test::Visited { visited } => Cond::Visited(self.room(visited)?),
            Test::Prop { prop: (prop, state) } => {
                self.state(prop, state).map(|(prop, state)| Cond::State(prop, state))?
            }
            Test::Unlocked { unlocked } => Cond::Unlocked(self.place(unlocked)?),
            Test::Noted { noted } => Cond::Tallied(self.note_tally(noted)?),
            Test::Seen { seen } => self.seen(seen)?,
            Test::ActorIn { actor_in: (who, room) } if &**who == "hero" => Cond::InRoom(self.room(room)?),
            Test::ActorIn { actor_in: (who, room) } => {
                let (who, room) = (self.character(who), self.room(room));
                Cond::ActorIn(who?, room?)
            }
            Test::ObjectIn { object_in: (object, room) } => {
                let (object, room) = (self.loose(object), self.room(room));
                Cond::ObjectIn(object?, room?)
            }
            Test::StandsIn { stands_in, who } => {
                let trigger = self.local(Code::UnknownTrigger, "trigger", stands_in, |contents| &contents.triggers);
                let (who, (room, trigger)) = (self.who(who.as_ref())?, trigger?);
                Cond::StandsIn(who, room, trigger)
            }
            Test::Player { player } if self.means_active_hero(player) => Cond::Always,
            Test::Player { player } => Cond::Playing(self.hero(player)?),
            Test::InWorld { in_world } => self.travel_test(TravelTest::InWorld, in_world)?,
            Test::WorldVisited { world_visited } => self.travel_test(TravelTest::WorldVisited, world_visited)?,
            Test::StageReached { stage_reached } => self.travel_test(TravelTest::StageReached, stage_reached)?,
            Test::Travel { test, stage, destination } => {
                let (key, word) =
                    if *test == TravelTest::StageReached { ("stage", stage) } else { ("destination", destination) };
                if word.is_none() && !self.suppressed.has_lost_part_of(span) {
                    self.invalid(span, format!("missing field: this condition needs \"{key}\""));
                }
                self.travel_test(*test, word.as_ref()?)?
            }
        })
    }

    fn equals(&mut self, flag: Flag, written: &FlagValue) -> Cond {
        let value = self.value(written);
        if let (FlagValue::Text(word), Value::Text(name)) = (written, value) {
            self.expressions.compared.push((flag, name, word.span));
        }
        Cond::Equals(flag, value)
    }

    /// Whether `word` is `hero` where no hero has that id.
    pub(crate) fn means_active_hero(&self, word: &Word) -> bool {
        &**word == "hero" && self.peek(Some(word), |symbols| &symbols.heroes).is_none()
    }

    fn travel_test(&mut self, test: TravelTest, word: &Word) -> Option<Cond> {
        Some(match test {
            TravelTest::StageReached => Cond::True(self.flag_to_read(&stage_flag(word))?),
            TravelTest::InWorld => Cond::InWorld(self.world(word)?),
            TravelTest::WorldVisited => Cond::WorldVisited(self.world(word)?),
        })
    }

    fn seen(&mut self, topic: &Word) -> Option<Cond> {
        self.find(Code::UnknownTopic, "topic", topic, |symbols| &symbols.topics)?;
        let id = self.name(topic);
        let own = self.site.own_topics.iter().filter(|(own, _)| *own == id);
        let own: Vec<_> = own.map(|&(_, tally)| Cond::Tallied(tally)).collect();
        Some(if own.is_empty() { Cond::Tallied(self.seen_tally(topic)) } else { any(own) })
    }
}
