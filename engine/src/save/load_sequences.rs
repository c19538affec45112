//! Puts a save's running sequences back, where their blocks are unchanged but for their wording.

use super::document::*;
use super::reading::Reader;
use super::rewording::{from_hex, reworded_block};
use crate::rules::{Context, ScriptKey};
use crate::sequences::{Cursor, Fiber, Frame, ScriptState, Speaker, Spoken, Step, Wait};
use wayfare_format::{BlockId, Logic, Ref, RoomId, SoundKind, Speech};

impl Reader<'_> {
    /// A script whose logic has changed begins again. Says whether the foreground sequence, if any, goes on.
    pub(super) fn sequences(&mut self, moment: &Moment) -> bool {
        let foreground = moment.foreground.as_ref().and_then(|fiber| self.fiber(fiber));
        for saved in &moment.scripts {
            let Some(key) = self.script(&saved.id) else { continue };
            let state = match &saved.state {
                SavedScriptState::Waiting(fiber) => self.fiber(fiber).map(ScriptState::Waiting),
                SavedScriptState::Running => {
                    foreground.as_ref().filter(|fiber| fiber.script == Some(key)).map(|_| ScriptState::Running)
                }
                SavedScriptState::Pausing(left) => Some(ScriptState::Pausing(*left)),
                SavedScriptState::Done => Some(ScriptState::Done),
                SavedScriptState::Stopped => Some(ScriptState::Stopped),
            };
            self.parts.sequences.set_script(key, state.or(Some(ScriptState::Pausing(0))));
        }
        let goes_on = foreground.is_some() || moment.foreground.is_none();
        if let Some(fiber) = foreground {
            self.parts.sequences.set_foreground(fiber);
        }
        goes_on
    }

    pub(super) fn script(&mut self, saved: &SavedId) -> Option<ScriptKey> {
        let room = self.optional_room(saved.room.as_deref())?;
        let key = self.content.story().names.find(&self.renames.id(&saved.id)).map(|id| ScriptKey { room, id });
        self.dropped(key.filter(|key| key.script(self.content.story()).is_some()), "script", saved)
    }

    /// None if there was a room, and it is gone.
    fn optional_room(&mut self, id: Option<&str>) -> Option<Option<RoomId>> {
        id.map_or(Some(None), |id| self.room(id).map(Some))
    }

    fn context(&mut self, saved: &SavedContext) -> Option<Context> {
        let room = self.optional_room(saved.room.as_deref())?;
        Some(Context { room, this: saved.this.as_ref().and_then(|id| self.id(id)) })
    }

    fn fiber(&mut self, saved: &SavedFiber) -> Option<Fiber> {
        let frames = saved.frames.iter().map(|frame| self.frame(frame)).collect::<Option<_>>()?;
        let mut fiber = Fiber { frames, ..Fiber::default() };
        fiber.wait = match &saved.wait {
            SavedWait::Nothing => Wait::Nothing,
            SavedWait::Timer(left) => Wait::Timer(*left),
            SavedWait::Line(line) => {
                let story = self.content.story();
                let speech = fiber.awaited(story).and_then(|(op, _)| op.speech());
                let is_reworded = matches!((saved.frames.last(), fiber.cursor()), (Some(SavedFrame::Code { block, .. }), Some(cursor))
                    if from_hex(block) != Some(story[cursor.block].key));
                Wait::Line(self.line(line, speech, is_reworded)?)
            }
            SavedWait::Walk(who) => Wait::Walk(self.id(who)?),
            SavedWait::Choice => Wait::Choice,
            SavedWait::Branches(branches) => {
                Wait::Branches(branches.iter().map(|it| self.fiber(it)).collect::<Option<_>>()?)
            }
            SavedWait::Until => Wait::Until,
            SavedWait::Event(event) => Wait::Event(self.content.intern(event)),
        };
        fiber.script = saved.script.as_ref().map_or(Some(None), |id| self.script(id).map(Some))?;
        Some(fiber)
    }

    pub(super) fn frame(&mut self, saved: &SavedFrame) -> Option<Frame> {
        let passage = match *saved {
            SavedFrame::Code { ref block, pc, end, role, ref context, depth, ref skeleton, twin } => {
                let (context, role) = (self.context(context)?, role.into());
                let reworded = skeleton.as_ref().and_then(|skeleton| self.block_of_skeleton(skeleton, block, twin));
                let mut keys = if skeleton.is_none() { self.renames.reworded(block) } else { Vec::new() };
                keys.push(block);
                let block = reworded.or_else(|| self.block_of_key(&keys, context))?;
                return Some(Frame::Code(Cursor { block, pc, end, role, context, depth: depth.min(u16::MAX.into()) }));
            }
            SavedFrame::Walk { ref who, goal, from, depth } => {
                let step = Step::Walk { who: self.id(who)?, goal, from };
                return Some(Frame::Step { step, depth: depth.min(u16::MAX.into()) });
            }
            SavedFrame::Begin => return Some(Frame::Step { step: Step::Begin, depth: 0 }),
            SavedFrame::Leave(ref passage) | SavedFrame::Enter(ref passage) => passage,
        };
        let (room, at) = (self.room(&passage.room)?, passage.at.map(Into::into));
        let trip = passage.trip.as_ref().map_or(Some(None), |id| self.destination(id).map(Some))?;
        let step = if matches!(saved, SavedFrame::Leave(_)) {
            Step::Leave { room, at, trip }
        } else {
            Step::Enter { room, at, trip }
        };
        Some(Frame::Step { step, depth: passage.depth.min(u16::MAX.into()) })
    }

    fn block_of_skeleton(&self, skeleton: &str, key: &str, twin: usize) -> Option<BlockId> {
        let then: Option<Vec<_>> = self.twins_then(skeleton, key).into_iter().map(from_hex).collect();
        reworded_block(self.content.story(), from_hex(skeleton)?, &then?, twin)
    }

    /// The block of the first of `keys` that there is. Keys hold no room id, so two rooms may have blocks of one key: the
    /// context's own come first.
    fn block_of_key(&self, keys: &[&str], context: Context) -> Option<BlockId> {
        let (story, keys) = (self.content.story(), keys.iter().copied().filter_map(from_hex));
        let own = |key| {
            let room = context.room?;
            let exits = story[room].exit_rules.iter().map(|rule| rule.block);
            story.logics_of(room).flat_map(Logic::blocks).chain(exits).find(|&block| story[block].key == key)
        };
        let any = |key| story.blocks.iter().rposition(|block| block.key == key).map(BlockId::new);
        keys.clone().find_map(own).or_else(|| keys.clone().find_map(any))
    }

    /// `speech` is the instruction that says it, as that is now. The line keeps the time that it had left.
    fn line(&mut self, saved: &SavedLine, speech: Option<Speech>, is_reworded: bool) -> Option<Spoken> {
        let mut line = Spoken {
            speaker: Speaker {
                thing: saved.thing.as_ref().and_then(|id| self.id(id)),
                character: saved.character.as_ref().and_then(|id| self.content.find_character(id)),
            },
            text: speech.map_or_else(|| self.text(&saved.wording), |speech| speech.text),
            context: self.context(&saved.context)?,
            names: saved.names.each_ref().map(|name| name.as_ref().map(|name| self.text(name))),
            voice: saved.voice.as_ref().and_then(|id| self.sound(id, SoundKind::Voice)),
            started: saved.started,
            left: saved.left,
            held: match saved.page {
                Some(_) => self.content.holds_documents(),
                None => saved.held && self.content.pacing().wait_for_tap,
            },
            page: saved.page,
        };
        if let Some(speech) = speech.filter(|_| is_reworded) {
            line.voice = self.content.voice(speech.text).or(speech.voice);
            if !self.may_mean(speech.who, &line) {
                line.speaker = self.query().speaker(speech.who, line.context).unwrap_or(line.speaker);
            }
        }
        Some(line)
    }

    /// Whether `who` may have meant the speaker of `line`, when that began.
    fn may_mean(&self, who: Ref, line: &Spoken) -> bool {
        let (story, Speaker { thing, character }) = (self.content.story(), line.speaker);
        match who {
            Ref::Hero => character.is_some_and(|character| story.hero_playing(character).is_some()),
            Ref::This => thing == line.context.this,
            Ref::Named(name) | Ref::Here(name) | Ref::In(_, name) => {
                thing.is_some_and(|id| id.name == name) || character.is_some_and(|it| story[it].id == name)
            }
        }
    }
}
