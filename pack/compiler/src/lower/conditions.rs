//! Conditions.

use wayfare_format::*;

use super::Lowering;
use super::flags::stage_flag;
use crate::diagnostics::{Code, Span};
use crate::syntax::{Condition, Either, Test, TravelTest, Word};

pub(super) fn not(condition: Cond) -> Cond {
    Cond::Not(Box::new(condition))
}

pub(super) fn all(mut conditions: Vec<Cond>) -> Cond {
    conditions.retain(|condition| *condition != Cond::Always);
    if conditions.len() > 1 { Cond::All(conditions) } else { conditions.pop().unwrap_or_default() }
}

fn any(mut conditions: Vec<Cond>) -> Cond {
    if conditions.len() > 1 { Cond::Any(conditions) } else { conditions.pop().unwrap_or(not(Cond::Always)) }
}

impl Lowering<'_, '_> {
    /// Without one, always.
    pub(super) fn when(&mut self, condition: &Option<Condition>) -> Cond {
        condition.as_ref().map_or(Cond::Always, |condition| self.condition(condition))
    }

    pub(super) fn condition(&mut self, condition: &Condition) -> Cond {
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
            Test::Flag { flag, eq, gte, lt } => {
                let flag = self.flag_to_read(flag)?;
                let equals = eq.as_ref().map(|value| Cond::Equals(flag, self.value(value)));
                let bounds = [gte.map(|least| Cond::AtLeast(flag, least)), lt.map(|limit| Cond::Below(flag, limit))];
                let tests: Vec<_> = [equals].into_iter().chain(bounds).flatten().collect();
                if tests.is_empty() { Cond::True(flag) } else { all(tests) }
            }
            Test::Has { has, count } => {
                let (item, count) = self.amount(has, *count)?;
                self.usage.items_used.insert(item);
                if count == 0 { Cond::Always } else { Cond::Has(item, count) }
            }
            Test::Not { not: inner } => not(self.condition(inner)),
            Test::All { all: each } => all(self.conditions(each)),
            Test::Any { any: some } => any(self.conditions(some)),
            Test::Room { room } => Cond::InRoom(self.room(room)?),
            Test::Visited { visited } => Cond::Visited(self.room(visited)?),
            Test::Prop { prop: (prop, state) } => {
                self.state(prop, state).map(|(prop, state)| Cond::State(prop, state))?
            }
            Test::Unlocked { unlocked } => Cond::Unlocked(self.place(unlocked)?),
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

    /// Whether `word` is `hero` where no hero has that id.
    pub(super) fn means_active_hero(&self, word: &Word) -> bool {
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
