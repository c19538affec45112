//! Commands.

use wayfare_format::*;

use super::Lowering;
use super::blocks::Draft;
use super::conditions::not;
use super::flags::stage_flag;
use crate::diagnostics::{Code, Span};
use crate::syntax::{self, Command, Commands, Count, Either, Line, Located, Word, Yes};

impl Lowering<'_, '_> {
    pub(super) fn commands(&mut self, draft: &mut Draft, commands: &Commands) {
        for step in &commands.steps {
            match &step.value {
                Either::Left(line) => draft.ops.extend(self.say(None, line, &None, &None)),
                Either::Right(command) => self.command(draft, command, step.span),
            }
        }
    }

    /// Those that hold others, or make several instructions. Commands nest, so this keeps a small frame.
    fn command(&mut self, draft: &mut Draft, command: &Command, span: Span) {
        match command {
            Command::If { when, then, otherwise } => {
                let (when, test) = (self.condition(when), draft.gap());
                self.commands(draft, then);
                let past = otherwise.iter().map(|_| draft.gap()).collect();
                draft.fill(test, Op::Flow(Flow::Unless(when, draft.next())));
                otherwise.iter().for_each(|otherwise| self.commands(draft, otherwise));
                draft.join(past);
            }
            Command::Once { once, .. } => {
                let Some(tally) = self.tally(span) else { return };
                let test = draft.gap();
                draft.ops.push(Op::Effect(Effect::Mark(tally)));
                self.commands(draft, once);
                draft.fill(test, Op::Flow(Flow::Unless(not(Cond::Tallied(tally)), draft.next())));
            }
            Command::Nth { nth: lists, .. } | Command::Cycle { cycle: lists, .. } => {
                let Some(tally) = self.tally(span) else { return };
                let wraps = matches!(command, Command::Cycle { .. });
                let pick = |branches| Op::Flow(Flow::Next { tally, branches, wraps });
                draft.branches(lists, |draft, list| self.commands(draft, list), pick);
            }
            Command::Random { random, .. } => {
                draft.branches(
                    random,
                    |draft, list| self.commands(draft, list),
                    |branches| Op::Flow(Flow::Random { branches }),
                );
            }
            Command::Cutscene { cutscene } => {
                let head = draft.gap();
                self.commands(draft, cutscene);
                draft.fill(head, Op::Flow(Flow::Cutscene { end: draft.next() }));
            }
            Command::Parallel { parallel } if !parallel.is_empty() => {
                let (head, outer) = (draft.gap(), std::mem::replace(&mut draft.in_parallel, true));
                let end_of = |list| {
                    self.commands(draft, list);
                    draft.next()
                };
                let ends = parallel.iter().map(end_of).collect();
                draft.fill(head, Op::Flow(Flow::Parallel { ends }));
                draft.in_parallel = outer;
            }
            Command::Choice { choice } => {
                self.not_in_parallel(draft, "choice", span);
                self.choice(draft, choice);
            }
            Command::Used { used } => {
                draft.ops.extend(used.iter().filter_map(|item| self.item(item)).map(Effect::Used).map(Op::from))
            }
            _ => {
                let op = self.instruction(draft, command, span);
                draft.ops.extend(op);
            }
        }
    }

    #[inline(never)]
    fn instruction(&mut self, draft: &mut Draft, command: &Command, span: Span) -> Option<Op> {
        let entered = draft.entered;
        Some(match command {
            Command::Say { say: Either::Left(line), id, voice } => self.say(None, line, id, voice)?,
            Command::Say { say: Either::Right((who, line)), id, voice } => self.say(Some(who), line, id, voice)?,
            Command::Toast { toast } => Op::Stage(StageOp::Toast(self.text(toast, "notice"))),

            Command::Walk { walk, who } => {
                let (who, to) = (self.who(who.as_ref()), self.spot(walk, true, entered));
                Op::Stage(StageOp::Walk { who: who?, to: to? })
            }
            Command::Face { face, who } => {
                let who = self.who(who.as_ref()).unwrap_or(Ref::Hero);
                match if let Either::Left(word) = face { facing(word) } else { None } {
                    Some(facing) => Op::Stage(StageOp::Face { who, facing }),
                    None => Op::Stage(StageOp::FaceTowards { who, spot: self.spot(face, true, entered)? }),
                }
            }
            Command::Pose { pose: (who, pose) } => {
                self.posed(who, pose).map(|(who, pose)| Op::Stage(StageOp::Pose { who, pose }))?
            }
            Command::Anim { anim: (who, pose), ms } => self
                .posed(who, pose)
                .map(|(who, pose)| Op::Stage(StageOp::Anim { who, pose, ms: ms.map(|ms| ms.millis()) }))?,
            Command::Place { place: (who, at) } => {
                let (who, at) = (self.thing(who), self.spot(at, false, entered));
                Op::Stage(StageOp::Place { who: who?, at: at? })
            }
            Command::Play { play: (prop, anim) } => {
                self.anim(prop, anim).map(|(prop, anim)| Op::Stage(StageOp::Play { prop, anim }))?
            }
            Command::StopAnim { stop_anim } => Op::Stage(StageOp::StopAnim(self.thing(stop_anim)?)),
            Command::Camera { camera: Either::Left(_) } => Op::Stage(StageOp::Camera(CameraMove::Follow)),
            Command::Camera { camera: Either::Right(change) } => {
                Op::Stage(StageOp::Camera(self.camera(change, entered)?))
            }
            Command::Shake { shake } => Op::Stage(StageOp::Shake(shake.millis())),
            Command::Wait { wait } => Op::Stage(StageOp::Wait(wait.millis())),

            Command::Set { set: Either::Left(flag) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, Value::Bool(true)))
            }
            Command::Set { set: Either::Right((flag, value)) } => {
                Op::Effect(Effect::Set(self.flag_to_set(flag)?, self.value(value)))
            }
            Command::Unset { unset } => match self.flag_to_unset(unset)? {
                variable @ (Flag::Here(_) | Flag::Of(..)) => Op::Effect(Effect::Set(variable, Value::Int(0))),
                flag => Op::Effect(Effect::Unset(flag)),
            },
            Command::Inc { inc, by, wrap } => {
                if let Some(wrap) = wrap.filter(|wrap| wrap.value.0 > wrap.value.1) {
                    self.invalid(wrap.span, "\"wrap\" is [least, most], and this least is more than its most");
                }
                Op::Effect(Effect::Inc {
                    flag: self.flag_to_set(inc)?,
                    by: by.unwrap_or(1),
                    wrap: wrap.map(|wrap| wrap.value),
                })
            }
            Command::Prop { prop: (prop, state) } => {
                let (span, (prop, state)) = (prop.span, self.state(prop, state)?);
                self.usage.states_set.push((prop, self.site.owner, span));
                Op::Effect(Effect::SetState { prop, state })
            }
            Command::Show { show } => Op::Effect(Effect::Show { thing: self.thing_or_layer(show)?, shown: true }),
            Command::Hide { hide } => Op::Effect(Effect::Show { thing: self.thing_or_layer(hide)?, shown: false }),
            Command::Goto { goto, at } => {
                self.not_in_parallel(draft, "goto", span);
                let room = *draft.entered.insert(self.room(goto)?);
                Op::Flow(Flow::Goto { room, at: at.as_ref().and_then(|at| self.point_in(room, at)).map(Landing::At) })
            }
            Command::MoveActor { move_actor: (who, room), at } => {
                let (character, room) = ((&**who != "hero").then(|| self.character(who)), self.room(room)?);
                let at = at.as_ref().and_then(|at| self.point_in(room, at));
                let Some(character) = character else {
                    self.not_in_parallel(draft, "goto", span);
                    return Some(Op::Flow(Flow::Goto { room, at: at.map(Landing::At) }));
                };
                Op::Flow(Flow::MoveActor { character: character?, room, at })
            }
            Command::Unlock { unlock } => Op::Effect(Effect::Unlock(self.place(unlock)?)),
            Command::Map { map: Yes } => Op::Stage(StageOp::OpenMap),
            Command::Spawn { spawn, id, at } => {
                let of = self.find(Code::UnknownType, "object type", spawn, |symbols| &symbols.object_types);
                let at = at.as_ref().map_or(Some(Spot::Thing(Ref::Hero)), |at| self.spot(at, false, entered));
                Op::Effect(Effect::Spawn { id: self.new_loose(id)?, of: of?, at: at? })
            }
            Command::Despawn { despawn } => Op::Effect(Effect::Despawn(self.loose(despawn)?)),
            Command::Follow { follow } => Op::Effect(Effect::Follow { thing: self.loose(follow)?, follows: true }),
            Command::StopFollow { stop_follow } => {
                Op::Effect(Effect::Follow { thing: self.loose(stop_follow)?, follows: false })
            }
            Command::Paste { paste } => {
                let (room, brush) = self.local(Code::UnknownBrush, "brush", paste, |contents| &contents.brushes)?;
                Op::Effect(Effect::Paste { room, brush })
            }

            Command::Gain { gain, count } => self
                .amount(gain, *count)
                .filter(|&(_, count)| count > 0)
                .map(|(item, count)| Op::Effect(Effect::Gain(item, count)))?,
            Command::Lose { lose, count } => Op::Effect(Effect::Lose(self.item(lose)?, count.map(|count| count.0))),
            Command::Transfer { transfer: (item, hero) } => {
                let (item, hero) = (self.item(item), (&**hero != "hero").then(|| self.hero(hero)).flatten());
                Op::Effect(Effect::Transfer(item?, hero))
            }
            Command::SwitchPlayer { switch_player } if self.means_active_hero(switch_player) => return None,
            Command::SwitchPlayer { switch_player } => Op::Flow(Flow::Switch(self.hero(switch_player)?)),

            Command::Sfx { sfx, caption } => Op::Stage(StageOp::Sfx {
                caption: caption.as_ref().map(|caption| self.text(caption, "caption")),
                sound: self.sound(SoundKind::Sfx, sfx)?,
            }),
            Command::Music { music } => Op::Stage(StageOp::Music(match music {
                Either::Left(id) => MusicChange::Play(self.sound(SoundKind::Music, id)?),
                Either::Right(syntax::MusicChange::Push { push }) => {
                    MusicChange::Push(self.sound(SoundKind::Music, push)?)
                }
                Either::Right(syntax::MusicChange::Pop { pop: Yes }) => MusicChange::Pop,
                Either::Right(syntax::MusicChange::Stop { stop: Yes }) => MusicChange::Stop,
                Either::Right(syntax::MusicChange::Unread) => return None,
            })),

            Command::Call { call } => {
                let routine = self.find(Code::UnknownRoutine, "routine", call, |symbols| &symbols.routines)?;
                self.note_call(draft, routine, span);
                Op::Flow(Flow::Call(routine))
            }
            Command::Emit { emit } => {
                let event = self.name(emit);
                self.usage.emitted.insert(event);
                Op::Flow(Flow::Emit(event))
            }
            Command::WaitUntil { wait_until } => {
                self.only_in_scripts(draft.caller, "waitUntil", span);
                Op::Flow(Flow::WaitUntil(self.condition(wait_until)))
            }
            Command::WaitEvent { wait_event } => {
                self.only_in_scripts(draft.caller, "waitEvent", span);
                Op::Flow(Flow::WaitEvent(self.awaited(wait_event)))
            }
            Command::StartScript { start_script } => Op::Effect(Effect::StartScript(self.script(start_script)?)),
            Command::StopScript { stop_script } => Op::Effect(Effect::StopScript(self.script(stop_script)?)),
            Command::Custom { custom, args } => {
                Op::Stage(StageOp::Custom { name: self.name(custom), args: args.as_ref().map(|args| args.0.clone()) })
            }

            Command::Talk { talk } => {
                self.not_in_parallel(draft, "talk", span);
                Op::Flow(Flow::Talk(self.target(talk)?))
            }
            Command::EndTalk { end_talk: Yes } => Op::Flow(Flow::EndTalk),
            Command::Hint { hint: Yes } => Op::Flow(Flow::Hint),
            Command::End { end: Yes } => {
                self.not_in_parallel(draft, "end", span);
                Op::Flow(Flow::End)
            }

            Command::TravelTo { travel_to } => {
                self.not_in_parallel(draft, "travel_to", span);
                Op::Flow(Flow::TravelTo(self.destination(travel_to)?))
            }
            Command::UnlockDestination { unlock_destination } => {
                Op::Effect(Effect::UnlockDestination(self.destination(unlock_destination)?))
            }
            Command::ReachStage { reach_stage } => {
                Op::Effect(Effect::Set(self.flag_to_set(&stage_flag(reach_stage))?, Value::Bool(true)))
            }
            Command::PlaceShuttle { place_shuttle, id, label, yaw } => {
                let (at, id) = (self.spot(place_shuttle, false, entered), self.new_loose(id));
                let label = label.as_ref().map(|label| self.text(label, "name"));
                Op::Effect(Effect::PlaceShuttle {
                    id: id?,
                    at: at?,
                    label,
                    yaw: yaw.map_or(0.0, |yaw| yaw.0.rem_euclid(360.0)),
                })
            }

            Command::Unread
            | Command::If { .. }
            | Command::Once { .. }
            | Command::Nth { .. }
            | Command::Cycle { .. }
            | Command::Random { .. }
            | Command::Cutscene { .. }
            | Command::Parallel { .. }
            | Command::Choice { .. }
            | Command::Used { .. } => return None,
        })
    }

    fn say(&mut self, who: Option<&Word>, line: &Line, id: &Option<Word>, voice: &Option<Word>) -> Option<Op> {
        let speaker = who.map_or(Some(self.symbols.first_hero), |who| self.speaker(who));
        let text = self.text_of(line, id.as_deref().unwrap_or_default(), speaker, "line");
        let voice = voice.as_ref().and_then(|voice| self.sound(SoundKind::Voice, voice));
        Some(Op::Stage(StageOp::Say { who: self.who(who)?, text, voice }))
    }

    fn camera(&mut self, change: &syntax::CameraMove, entered: Option<RoomId>) -> Option<CameraMove> {
        let ms = change.ms.map_or(0, |ms| ms.millis());
        match (change.pan, &change.to) {
            (Some(x), None) => Some(CameraMove::Pan(x.0, ms)),
            (None, Some(to)) => Some(CameraMove::To(self.spot(to, true, entered)?, ms)),
            _ => {
                self.one_of(change.span, "a camera move", ["pan", "to"]);
                None
            }
        }
    }

    /// An item and a count of it that a bag could hold.
    pub(super) fn amount(&mut self, word: &Word, count: Option<Located<Count<0>>>) -> Option<(ItemId, u32)> {
        let item = self.item(word)?;
        let stack = self.symbols.stacks[item.index()];
        if let Some(count) = count.filter(|count| count.value.0 > stack) {
            self.report
                .warning(Code::CountOverStack, count.span, format!("a bag holds at most {stack} of \"{word}\""))
                .hint("raise the item's \"stack\"")
                .about(word);
        }
        Some((item, count.map_or(1, |count| count.value.0)))
    }

    /// The id of what `spawn` or `placeShuttle` makes.
    fn new_loose(&mut self, word: &Word) -> Option<Ref> {
        if &**word == "self" {
            return self.thing(word);
        }
        let (room, contents, id) = self.split(word);
        self.check_id(id, word);
        let name = self.name(id);
        let things = if id.len() == word.len() { &self.symbols.anywhere.things } else { &contents.things };
        if things.contains_key(&name) || self.symbols.heroes.contains_key(&name) || id == "hero" {
            self.report
                .error(Code::DuplicateId, word.span, format!("the loose id \"{id}\" is already a thing's or a hero's"))
                .hint("give the loose object an id of its own");
        }
        Some(Self::reference(word, room, name))
    }

    fn script(&mut self, word: &Word) -> Option<ScriptRef> {
        let name = self.name(word);
        // In a room its own script comes first, and elsewhere the game's.
        let is_own = self.site.contents.scripts.contains_key(&name);
        match self.symbols.game_scripts.contains_key(&name) {
            true if !is_own || self.site.scope != Scope::Location => Some(ScriptRef::Game(name)),
            _ if is_own => Some(ScriptRef::Here(name)),
            _ if word.contains('.') => {
                let (room, id) = self.local(Code::UnknownScript, "script", word, |contents| &contents.scripts)?;
                Some(room.map_or(ScriptRef::Here(id), |room| ScriptRef::In(room, id)))
            }
            _ => {
                let known = self.site.contents.scripts.keys().chain(self.symbols.game_scripts.keys());
                self.unknown_among(Code::UnknownScript, "script", word, known.copied().collect());
                None
            }
        }
    }

    pub(super) fn awaited(&mut self, event: &Word) -> Name {
        let name = self.name(event);
        self.usage.awaited.push((name, event.span));
        name
    }
}

pub(super) fn facing(word: &str) -> Option<Facing> {
    Some(match word {
        "left" => Facing::Left,
        "right" => Facing::Right,
        "front" => Facing::Front,
        "back" => Facing::Back,
        _ => return None,
    })
}
