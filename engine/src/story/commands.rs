//! What each instruction does to the story.

use super::{Context, Fact, Wait};
use crate::event::Event;
use crate::game::Game;
use crate::world::ThingId;
use wayfare_format::{Effect, Flow, MusicChange, Op, Ref, SoundId, StageOp, Tally, Value};

impl Game {
    /// Runs an instruction that does not steer, and says what the sequence then waits for.
    pub(super) fn command(&mut self, op: &Op, context: Context, background: bool) -> Wait {
        match *op {
            Op::Stage(StageOp::Say { who, text, voice }) => {
                return self.say(who, text, voice, false, context, background);
            }
            Op::Stage(StageOp::Reply { who, text }) => return self.say(who, text, None, true, context, background),
            Op::Stage(StageOp::Toast(_)) | Op::Stage(StageOp::Sfx { .. }) if self.skipping => {}
            Op::Stage(StageOp::Toast(text)) => self.tell(Event::Toast { text: self.shown(text, context) }),
            Op::Stage(StageOp::Sfx { sound, caption }) => {
                let caption = caption.map(|text| self.shown(text, context));
                self.tell(Event::Sfx { id: self.sound_id(sound), sound, caption });
            }
            Op::Stage(StageOp::Music(change)) => self.change_music(|stack| match change {
                MusicChange::Play(sound) => {
                    stack.pop();
                    stack.push(sound);
                }
                MusicChange::Push(sound) => stack.push(sound),
                MusicChange::Pop => _ = stack.pop(),
                MusicChange::Stop => stack.clear(),
            }),

            Op::Effect(Effect::Set(flag, value)) => self.write(flag, context, Some(value)),
            Op::Effect(Effect::Unset(flag)) => self.write(flag, context, None),
            Op::Effect(Effect::Inc { flag, by, wrap }) => {
                let old = self.read(flag, context).and_then(Value::number).unwrap_or(0);
                let new = wrap.map_or(old.saturating_add(by), |(least, most)| {
                    let (least, span) = (i128::from(least), i128::from(most) - i128::from(least) + 1);
                    (least + (i128::from(old) + i128::from(by) - least).rem_euclid(span.max(1))) as i64
                });
                self.write(flag, context, Some(Value::Int(new)));
            }
            Op::Effect(Effect::Mark(tally)) => self.record(self.tally_fact(tally, context), Some(Value::Int(1))),
            Op::Effect(Effect::SetState { prop, state }) => {
                if let Some(id) = self.resolve(prop, context).filter(|&id| self.has_state(id, state)) {
                    self.record(Fact::State(id), Some(Value::Text(state)));
                }
            }
            Op::Effect(Effect::Show { thing, shown }) => {
                if let Some(id) = self.resolve(thing, context).or_else(|| self.layer(thing, context)) {
                    self.record(Fact::Shown(id), Some(Value::Bool(shown)));
                }
            }
            Op::Flow(Flow::MoveActor { character, room, at }) => self.move_actor(character, room, at),
            Op::Effect(Effect::Unlock(place)) => self.mark(Fact::Unlocked(place)),
            Op::Stage(StageOp::OpenMap) => self.tell(Event::OpenMap),
            Op::Effect(Effect::Paste { room, brush }) => {
                self.mark(Fact::Pasted(room.unwrap_or(self.location(context)), brush))
            }

            Op::Effect(Effect::Spawn { of, id, at }) => {
                if let Some(id) = self.loose_id(id, context) {
                    let at = self.point_for_loose(at, context);
                    self.spawn_object(of, id, at);
                }
            }
            Op::Effect(Effect::PlaceShuttle { id, at, label, yaw }) => {
                if let Some(id) = self.loose_id(id, context) {
                    let at = self.point_for_loose(at, context);
                    self.spawn_shuttle(id, at, yaw, label);
                }
            }
            Op::Effect(Effect::Despawn(thing)) => match self.resolve(thing, context) {
                Some(id) if self.declared(id).is_some() => self.record(Fact::Shown(id), Some(Value::Bool(false))),
                id => id.into_iter().for_each(|id| self.despawn(id)),
            },
            Op::Effect(Effect::Follow { thing, follows }) => {
                self.resolve(thing, context).into_iter().for_each(|id| self.set_following(id, follows));
            }

            Op::Effect(Effect::Gain(item, count)) => self.gain(item, count),
            Op::Effect(Effect::Lose(item, count)) => self.lose(item, count),
            Op::Effect(Effect::Used(item)) => self.use_up(item),
            Op::Effect(Effect::Transfer(item, to)) => self.transfer(item, to.unwrap_or(self.state.active)),

            Op::Effect(Effect::StartScript(script)) => self.start_script(script, context),
            Op::Effect(Effect::StopScript(script)) => self.stop_script(script, context),
            Op::Stage(StageOp::Custom { name, ref args }) => {
                let args = args.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
                self.tell(Event::Custom { id: self.story[name].to_owned(), args });
            }
            Op::Effect(Effect::UnlockDestination(destination)) => _ = self.unlock_destination(destination, false),
            Op::Flow(Flow::End) => self.end(),
            _ => return self.stage(op, context, background),
        }
        Wait::Nothing
    }

    /// The branch that `tally` counts to, among `branches`; it then counts on.
    pub(super) fn count_on(&mut self, tally: Tally, context: Context, branches: usize, wraps: bool) -> usize {
        let fact = self.tally_fact(tally, context);
        let count = self.state.facts.get(fact).and_then(Value::number).unwrap_or(0).max(0) as usize;
        let last = branches.saturating_sub(1);
        let branch = if wraps { count % (last + 1) } else { count.min(last) };
        let next = if wraps { (branch + 1) % (last + 1) } else { (branch + 1).min(last) };
        self.record(fact, (next > 0).then_some(Value::Int(next as i64)));
        branch
    }

    fn layer(&self, layer: Ref, context: Context) -> Option<ThingId> {
        let (room, name) = match layer {
            Ref::Named(name) | Ref::Here(name) => (self.location(context), name),
            Ref::In(room, name) => (room, name),
            Ref::Hero | Ref::This => return None,
        };
        self.story.scene(room).layers.iter().any(|layer| layer.id == name).then_some(ThingId::of(room, name))
    }

    pub(crate) fn change_music(&mut self, change: impl FnOnce(&mut Vec<SoundId>)) {
        /// A script that pushes on every pass must not grow the save for ever.
        const STACK_LIMIT: usize = 64;
        change(&mut self.state.music);
        if self.state.music.len() > STACK_LIMIT {
            self.state.music.remove(1);
        }
        self.changes += 1;
        self.announce_music();
    }

    /// Of the changes that a skip passes over, only the last is told.
    pub(crate) fn announce_music(&mut self) {
        if !self.skipping && self.music() != self.announced_music {
            self.announced_music = self.music();
            self.tell(Event::Music { id: self.music().map(|sound| self.sound_id(sound)) });
        }
    }

    pub(crate) fn sound_id(&self, sound: SoundId) -> String {
        self.bundle.media().sounds[sound.index()].id.clone()
    }

    fn end(&mut self) {
        self.close_screen();
        self.stop_all_walks();
        self.state.ended = true;
        self.state.trip = None;
        self.state.waiting = None;
        self.state.pick = Default::default();
        self.state.unheard.clear();
        self.tell(Event::End);
    }
}
