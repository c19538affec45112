//! What each instruction that neither steers nor stages does to the facts.

use wayfare_engine::format::*;
use wayfare_engine::probe::Context;

use super::conditions::{Sort, Thing};
use super::run::Run;
use crate::prove::facts::{Fact, Told, number};
use crate::prove::graph::{Change, When};

impl Run<'_, '_> {
    /// Changes each thing that a reference may mean, where it does.
    fn change_thing(&mut self, reference: Ref, context: Context, mut change: impl FnMut(&mut Self, Thing)) {
        match self.resolve(reference, context)[..] {
            [(when, thing)] => self.only_if(when, |run| change(run, thing)),
            ref things => self.first(things.iter().copied()).into_iter().for_each(|thing| change(self, thing)),
        }
    }

    pub fn change_flag(&mut self, flag: Flag, context: Context, change: Option<Change>) {
        for (when, fact) in if matches!(flag, Flag::Travel(_)) { Vec::new() } else { self.flag(flag, context) } {
            self.only_if(when, |run| run.change(fact, change.unwrap_or(Change::Set(fact.initial(run.story)))));
        }
    }

    pub fn command(&mut self, op: &Op, context: Context) {
        let yes = Value::Bool(true);
        match *op {
            Op::Set(flag, value) => self.change_flag(flag, context, Some(Change::Set(value))),
            Op::Unset(flag) => self.change_flag(flag, context, None),
            Op::Inc { flag, by, wrap } => {
                self.change_flag(
                    flag,
                    context,
                    Some(wrap.map_or(Change::Add(by), |(least, most)| Change::Wrap { by, least, most })),
                );
            }
            Op::Mark(tally) => self.set(self.tally(tally, context), number(1)),
            Op::SetState { prop, state } => {
                self.change_thing(prop, context, |run, thing| {
                    if thing.def.is_some_and(|def| run.story[def].has_state(state)) {
                        run.set(Fact::Told(Told::State(thing.id)), Value::Text(state));
                    }
                });
            }
            Op::Show { thing, shown } => {
                self.change_thing(thing, context, |run, thing| {
                    run.set(Fact::Told(Told::Shown(thing.id)), Value::Bool(shown))
                });
            }
            Op::MoveActor { character, room, .. } => self.move_actor(character, room),
            Op::Unlock(place) => self.set(Fact::Told(Told::Unlocked(place)), yes),
            Op::Paste { room, brush } => {
                self.set(Fact::Told(Told::Pasted(room.unwrap_or(self.location(context)), brush)), yes)
            }
            Op::Spawn { of, id, .. } => self.spawn(id, Some(self.story[of].thing), context),
            Op::PlaceShuttle { id, .. } => self.spawn(id, None, context),
            Op::Despawn(thing) | Op::Follow { thing, .. } => {
                self.change_thing(thing, context, |run, thing| match *op {
                    Op::Despawn(_) if thing.sort == Sort::Declared => {
                        run.set(Fact::Told(Told::Shown(thing.id)), Value::Bool(false));
                    }
                    _ if thing.sort != Sort::Loose => {}
                    Op::Follow { follows, .. } => run.follow(thing.id, follows),
                    _ => run.despawn(thing.id),
                })
            }
            Op::Gain(item, count) => self.gain(self.now.hero, item, count),
            Op::Lose(item, count) => self.lose(item, count),
            Op::Used(item) => self.use_up(item),
            Op::Transfer(item, to) => self.transfer(item, to.unwrap_or(self.now.hero)),
            Op::StartScript(script) => self.reset_script(script, context, super::Stand::Ready),
            Op::StopScript(script) => self.reset_script(script, context, super::Stand::Stopped),
            Op::UnlockDestination(id) => self.unlock_destination(id, When::ALWAYS, "call"),
            // Waits outside scripts, and lists of no branches, do nothing.
            Op::WaitUntil(_) | Op::WaitEvent(_) | Op::Next { .. } | Op::Random { .. } => {}
            _ => unreachable!("{op:?} steers or stages"),
        }
    }
}
