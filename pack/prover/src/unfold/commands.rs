//! What each instruction that neither steers nor stages does to the facts.

use wayfare_engine::probe::Context;
use wayfare_format::*;

use super::conditions::{Sort, Thing};
use super::run::Run;
use crate::facts::{StateVar, StoryFact, number};
use crate::graph::{Change, When};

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

    pub fn command(&mut self, op: &Effect, context: Context) {
        let yes = Value::Bool(true);
        match *op {
            Effect::Set(flag, value) => self.change_flag(flag, context, Some(Change::Set(value))),
            Effect::Unset(flag) => self.change_flag(flag, context, None),
            Effect::Inc { flag, by, wrap } => {
                self.change_flag(
                    flag,
                    context,
                    Some(wrap.map_or(Change::Add(by), |(least, most)| Change::Wrap { by, least, most })),
                );
            }
            Effect::Mark(tally) => self.set(self.tally(tally, context), number(1)),
            Effect::SetState { prop, state } => {
                self.change_thing(prop, context, |run, thing| {
                    if thing.def.is_some_and(|def| run.story[def].has_state(state)) {
                        run.set(StateVar::Story(StoryFact::State(thing.id)), Value::Text(state));
                    }
                });
            }
            Effect::Show { thing, shown } => {
                self.change_thing(thing, context, |run, thing| {
                    run.set(StateVar::Story(StoryFact::Shown(thing.id)), Value::Bool(shown))
                });
            }
            Effect::Unlock(place) => self.set(StateVar::Story(StoryFact::Unlocked(place)), yes),
            Effect::Paste { room, brush } => {
                self.set(StateVar::Story(StoryFact::Pasted(room.unwrap_or(self.location(context)), brush)), yes)
            }
            Effect::Spawn { of, id, .. } => self.spawn(id, Some(self.story[of].thing), context),
            Effect::PlaceShuttle { id, .. } => self.spawn(id, None, context),
            Effect::Despawn(thing) | Effect::Follow { thing, .. } => {
                self.change_thing(thing, context, |run, thing| match *op {
                    Effect::Despawn(_) if thing.sort == Sort::Declared => {
                        run.set(StateVar::Story(StoryFact::Shown(thing.id)), Value::Bool(false));
                    }
                    _ if thing.sort != Sort::Loose => {}
                    Effect::Follow { follows, .. } => run.follow(thing.id, follows),
                    _ => run.despawn(thing.id),
                })
            }
            Effect::Gain(item, count) => self.gain(self.now.hero, item, count),
            Effect::Lose(item, count) => self.lose(item, count),
            Effect::Used(item) => self.use_up(item),
            Effect::Transfer(item, to) => self.transfer(item, to.unwrap_or(self.now.hero)),
            Effect::StartScript(script) => self.reset_script(script, context, super::ScriptPosition::Ready),
            Effect::StopScript(script) => self.reset_script(script, context, super::ScriptPosition::Stopped),
            Effect::UnlockDestination(id) => self.unlock_destination(id, When::ALWAYS, "call"),
        }
    }
}
