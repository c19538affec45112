//! Puts a save's running sequences back, where their blocks are unchanged.

use super::document::*;
use super::reading::Reader;
use crate::rules::{Context, ScriptKey};
use crate::sequences::{Cursor, Fiber, Frame, ScriptState, Speaker, Spoken, Step, Wait};
use wayfare_format::{BlockId, Logic, RoomId, SoundKind};

impl Reader<'_> {
    /// A script that has been edited begins again. Says whether the foreground sequence, if any, goes on.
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
            self.parts.sequences.set_script(key, state.or(Some(ScriptState::Pausing(1))));
        }
        let goes_on = foreground.is_some() || moment.foreground.is_none();
        if let Some(fiber) = foreground {
            self.parts.sequences.set_foreground(fiber);
        }
        goes_on
    }

    fn script(&mut self, saved: &SavedId) -> Option<ScriptKey> {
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
        let wait = match &saved.wait {
            SavedWait::Nothing => Wait::Nothing,
            SavedWait::Timer(left) => Wait::Timer(*left),
            SavedWait::Line(line) => Wait::Line(self.line(line)?),
            SavedWait::Walk(who) => Wait::Walk(self.id(who)?),
            SavedWait::Choice => Wait::Choice,
            SavedWait::Branches(branches) => {
                Wait::Branches(branches.iter().map(|it| self.fiber(it)).collect::<Option<_>>()?)
            }
            SavedWait::Until => Wait::Until,
            SavedWait::Event(event) => Wait::Event(self.content.intern(event)),
        };
        let script = saved.script.as_ref().map_or(Some(None), |id| self.script(id).map(Some))?;
        Some(Fiber { frames, wait, script })
    }

    fn frame(&mut self, saved: &SavedFrame) -> Option<Frame> {
        let passage = match *saved {
            SavedFrame::Code { ref block, pc, end, role, ref context, depth } => {
                let (key, context) = (u64::from_str_radix(block, 16).ok()?, self.context(context)?);
                let (block, role) = (self.block(key, context)?, role.into());
                return Some(Frame::Code(Cursor { block, pc, end, role, context, depth: depth.min(u16::MAX.into()) }));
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

    /// Keys hold no room id, so two rooms may have blocks of one key: the context's own comes first.
    fn block(&self, key: u64, context: Context) -> Option<BlockId> {
        let story = self.content.story();
        let own = context.room.into_iter().flat_map(|room| {
            story.logics_of(room).flat_map(Logic::blocks).chain(story[room].exit_rules.iter().map(|rule| rule.block))
        });
        own.chain((0..story.blocks.len()).rev().map(BlockId::new)).find(|&block| story[block].key == key)
    }

    fn line(&mut self, saved: &SavedLine) -> Option<Spoken> {
        let mut text = |wording: &Wording| self.content.intern_text(&wording.text, &wording.context);
        let (said, names) = (text(&saved.wording), [0, 1].map(|at| saved.names[at].as_ref().map(&mut text)));
        Some(Spoken {
            speaker: Speaker {
                thing: saved.thing.as_ref().and_then(|id| self.id(id)),
                character: saved.character.as_ref().and_then(|id| self.content.find_character(id)),
            },
            text: said,
            context: self.context(&saved.context)?,
            names,
            voice: saved.voice.as_ref().and_then(|id| self.sound(id, SoundKind::Voice)),
            started: saved.started,
            left: saved.left,
            held: saved.held && self.content.pacing().wait_for_tap,
        })
    }
}
