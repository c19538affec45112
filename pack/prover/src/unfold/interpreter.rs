//! Runs a fiber: the instructions that steer it, and the time that the others take.

use wayfare_engine::probe::{self as rules, Context, Cursor, DEPTH_LIMIT, Role, reading_time};
use wayfare_format::*;

use super::run::Run;
use crate::endings::{is_loss, required_objectives};
use crate::facts::{StateVar, StoryFact, number};
use crate::fiber::{Fiber, Frame, PendingStep, Wait};
use crate::graph::{Fork, Mark, NodeId, Site, Uncertainty, When};

/// Whether an instruction can change the story, or decide which instructions do.
fn matters(op: &Op) -> bool {
    match op {
        Op::Stage(_) => false,
        Op::Effect(_) => true,
        Op::Computed(computed) => matters(&computed.op),
        Op::Flow(flow) => !matches!(flow, Flow::Hint | Flow::Jump(_) | Flow::Unless(..) | Flow::Parallel { .. }),
    }
}

impl Run<'_, '_> {
    pub fn fiber(&mut self) -> &mut Fiber {
        self.now.fiber.nth(self.branch)
    }

    pub fn go_on(&mut self) {
        if self.now.fiber.is_done() && self.now.pass.is_none() {
            return self.begin_what_is_due();
        }
        let is_over =
            |fiber: &Fiber| matches!(&fiber.wait, Wait::Branches(branches) if branches.iter().all(Fiber::is_done));
        if let Some(joined) = self.now.fiber.find(is_over) {
            return self.now.fiber.nth(joined).wait = Wait::Nothing;
        }
        let has_unheard = !self.now.unheard.is_empty();
        let is_ready = |fiber: &Fiber| fiber.wait == Wait::Nothing && (has_unheard || !fiber.frames.is_empty());
        if let Some(branch) = self.now.fiber.find(is_ready) {
            self.branch = branch;
            return self.take_next();
        }
        if let Some(branch) = self.now.fiber.find(|fiber| fiber.wait == Wait::Until(false)) {
            self.branch = branch;
            return self.look_again();
        }
        if self.now.fiber.is_done() || (self.now.pass.is_some() && !self.needs_foreground()) {
            return self.shelve();
        }
        self.let_time_pass();
    }

    fn take_next(&mut self) {
        let depth = self.fiber().frames.last().map_or(0, Frame::depth);
        if !self.now.unheard.is_empty() {
            return self.queue_unheard(depth + 1);
        }
        if self.branch == 0 && self.must_yield() {
            return self.shelve();
        }
        if depth > DEPTH_LIMIT {
            return self.abandon();
        }
        match self.fiber().frames.last().copied() {
            Some(Frame::Step(step, depth)) => {
                self.fiber().frames.pop();
                self.take_step(step, depth);
            }
            Some(Frame::Code(cursor)) if cursor.pc == 0 && self.is_too_deep(cursor) => {
                self.stop = Some(NodeId::TOO_DEEP)
            }
            Some(Frame::Code(cursor)) if cursor.pc < cursor.end => {
                self.fiber().jump(cursor.pc + 1);
                self.execute(&self.story[cursor.block].ops[cursor.pc as usize], cursor);
            }
            _ => _ = self.fiber().frames.pop(),
        }
    }

    fn is_too_deep(&self, begun: Cursor) -> bool {
        let is_same = |frame: &&Frame| matches!(frame, Frame::Code(it) if it.block == begun.block && it.pc > 0 && !matches!(it.role, Role::Cutscene | Role::Choice));
        let repeats = self.now.fiber.all().into_iter().flat_map(|fiber| &fiber.frames).filter(is_same).count();
        repeats >= self.all.depth.repeats || begun.depth > self.all.depth.nesting
    }

    fn look_again(&mut self) {
        let awaited =
            self.fiber().cursor().map(|cursor| (&self.story[cursor.block].ops[cursor.pc as usize - 1], cursor.context));
        let when = if let Some((Op::Flow(Flow::WaitUntil(cond)), context)) = awaited {
            self.when(cond, context)
        } else {
            When::ALWAYS
        };
        if self.holds(when) {
            self.fiber().wait = Wait::Nothing;
            self.now.fiber.replace_waits(|wait| (*wait == Wait::Until(true)).then_some(Wait::Until(false)));
        } else {
            self.fiber().wait = Wait::Until(true);
        }
    }

    /// Ends the first wait of a foreground sequence. Where a walk is among them, which one that is is not known.
    fn let_time_pass(&mut self) {
        let timers = self.now.fiber.timers();
        let soonest = timers.iter().filter_map(|timer| timer.1).min();
        let unknown = timers.iter().filter(|timer| timer.1.is_none()).map(|timer| timer.0).collect::<Vec<_>>();
        let ways = vec![When::ALWAYS; unknown.len() + usize::from(soonest.is_some())];
        let site = self.now.fiber.cursor().map(|cursor| Site { block: cursor.block, pc: cursor.pc.saturating_sub(1) });
        let way =
            site.filter(|_| ways.len() > 1).map_or(0, |site| self.fork(Fork::Unsure(Uncertainty::Order(site)), &ways));
        match (unknown.get(way), soonest) {
            (Some(&branch), _) => {
                self.now.fiber.replace_waits(|wait| matches!(wait, Wait::Timer(_)).then_some(Wait::Timer(None)));
                self.now.fiber.nth(branch).wait = Wait::Nothing;
            }
            (None, Some(passed)) => self.now.fiber.replace_waits(|wait| match *wait {
                Wait::Timer(Some(left)) => {
                    Some(if left == passed { Wait::Nothing } else { Wait::Timer(Some(left - passed)) })
                }
                _ => None,
            }),
            (None, None) => self.abandon(),
        }
    }

    /// The engine stops content that would never return.
    fn abandon(&mut self) {
        self.now.fiber = Fiber::default();
        if let Some((id, room)) = self.now.arriving.and_then(|id| Some((id, self.story.destination(id)?.room?))) {
            self.enter(room, Some(id));
        }
        self.now.unheard.clear();
        self.abandon_pass();
    }

    pub fn queue_unheard(&mut self, depth: u32) {
        while let Some((event, matching)) = self.now.unheard.pop() {
            self.emit_event(event, |listener| matching.contains(&listener.block), depth);
        }
    }

    fn emit_event(&mut self, event: Name, matches: impl Fn(&Listener) -> bool, depth: u32) {
        let (story, room) = (self.story, self.now.room);
        for (listener, context) in rules::listeners_in(story, room, event).rev().filter(|it| matches(it.0)) {
            self.fiber().frames.push(Frame::of(story, Role::Plain, listener.block, context, depth));
        }
        for script in self.hearers(event) {
            self.fiber().frames.push(Frame::Step(PendingStep::Wake(script, event, 0), 0));
        }
    }

    fn execute(&mut self, op: &Op, cursor: Cursor) {
        self.shift(op, cursor.context);
        self.slide(op, cursor.context, !self.is_background() && self.is_alone());
        match op {
            Op::Flow(flow) => self.steer(flow, cursor),
            Op::Effect(effect) => rules::apply(self, effect, cursor.context),
            Op::Stage(stage) => {
                let site = Site { block: cursor.block, pc: cursor.pc };
                if self.outline.passages.contains(&site) {
                    self.note(Mark::Line(site));
                }
                let has_stage = !self.is_background() && self.is_alone();
                self.take_time(Some(stage.timing()), cursor);
                self.direct(stage, cursor, has_stage);
            }
            Op::Computed(computed) if matches!(computed.op, Op::Stage(_)) => self.take_time(Some(op.timing()), cursor),
            Op::Computed(computed) => {
                if let Some(op) = self.compute(computed, cursor.context) {
                    self.execute(&op, cursor);
                }
            }
        }
    }

    fn steer(&mut self, op: &Flow, cursor: Cursor) {
        let (story, context, deeper) = (self.story, cursor.context, cursor.depth + 1);
        let site = Site { block: cursor.block, pc: cursor.pc };
        let part = |pc: Pc, end: Pc, role| Frame::Code(Cursor { pc, end, role, ..cursor });
        match *op {
            Flow::Jump(to) => self.fiber().jump(to),
            Flow::Unless(ref cond, to) => {
                let when = self.roll_and_test(cond, context);
                if !self.holds(when) {
                    self.fiber().jump(to);
                }
            }
            Flow::Next { tally, ref branches, wraps } if !branches.is_empty() => {
                let (tally, count) =
                    (StateVar::Story(StoryFact::of_tally(tally, context, self.now.room)), branches.len());
                let branch = self.which(tally, &(0..count).map(number).collect::<Vec<_>>());
                self.set(tally, number(rules::next_branch(branch, count, wraps).1));
                self.fiber().jump(branches[branch]);
            }
            Flow::Random { ref branches } if !branches.is_empty() => {
                self.mark_progress();
                let branch = self.fork(Fork::Random(site), &vec![When::ALWAYS; branches.len()]);
                self.fiber().jump(branches[branch]);
            }
            Flow::Call(routine) => {
                self.fiber().frames.push(Frame::of(
                    story,
                    Role::Plain,
                    story.routines[routine.index()].1,
                    context,
                    deeper,
                ));
            }
            Flow::Dialogue(node) => {
                self.fiber().frames.push(Frame::of(story, Role::Node, story.routines[node.index()].1, context, deeper));
            }
            Flow::Node { how, .. } => self.move_among_nodes(how, cursor),
            Flow::Pick(ref pick) => {
                let to = self.pick(pick, cursor);
                self.fiber().jump(to);
            }
            Flow::Emit(event) => self.emit_event(event, |listener| listener.matches.is_empty(), deeper),
            Flow::WaitUntil(ref cond) if self.now.pass.is_some() => {
                let when = self.when(cond, context);
                if !self.holds(when) {
                    // A later branch may yet make it true.
                    self.fiber().wait = Wait::Until(self.branch == 0);
                }
            }
            Flow::WaitEvent(event) if self.now.pass.is_some() => self.fiber().wait = Wait::Event(event),
            Flow::Parallel { ref ends } => {
                let starts = std::iter::once(cursor.pc + 1).chain(ends.iter().copied());
                let mut branches = starts.zip(ends.iter().copied()).collect::<Vec<_>>();
                if self.now.pass.is_none() && self.branch == 0 {
                    let matters =
                        |op| matters(op) || self.all.graph.floors.is_bound_up_with(story, op) || self.may_shift(op);
                    branches
                        .retain(|&(pc, end)| story[cursor.block].ops[pc as usize..end as usize].iter().any(matters));
                }
                self.fiber().jump(ends.last().copied().unwrap_or(cursor.pc + 1));
                self.fiber().wait = Wait::Branches(
                    branches.into_iter().map(|(pc, end)| Fiber::of(part(pc, end, Role::Plain))).collect(),
                );
            }
            Flow::Cutscene { end } => {
                self.fiber().jump(end);
                self.fiber().frames.push(part(cursor.pc + 1, end, Role::Cutscene));
            }
            Flow::Topics { .. } if cursor.role == Role::ClosingTalk => self.fiber().jump(cursor.end),
            Flow::Topics { ref offers } => {
                let to = self.offer(site, offers, context);
                self.fiber().jump(to.unwrap_or(cursor.end));
            }
            Flow::Choose { ref offers, otherwise } => match self.offer(site, offers, context) {
                Some(pc) => {
                    self.fiber().begin_choice(story, Cursor { pc, end: otherwise, role: Role::Choice, ..cursor })
                }
                None => self.fiber().jump(otherwise),
            },
            Flow::Ask(ref ask) => {
                self.promote();
                self.interrupt();
                self.ask(ask, site, context);
                self.fiber().begin_choice(
                    story,
                    Cursor { pc: cursor.pc + 1, end: cursor.pc + 1, role: Role::Choice, ..cursor },
                );
            }
            Flow::Talk(who) => {
                let things = self.resolve(who, context);
                let talk =
                    self.first(things).and_then(|thing| thing.conversation(story, context.location(self.now.room)));
                self.fiber()
                    .frames
                    .extend(talk.map(|(block, context)| Frame::of(story, Role::Talk, block, context, deeper)));
            }
            Flow::EndTalk if self.fiber().is_talking() => self.fiber().close_talk(),
            Flow::EndTalk => self.now.fiber.close_talk(),
            Flow::Hint if self.now.pass.is_some() => self.give_hint(deeper),
            Flow::Goto { room, at } => {
                self.expect_landing(room, at);
                self.fiber().frames.push(Frame::Step(PendingStep::Leave(room, None), deeper));
            }
            Flow::MoveActor { character, room, at } if story.hero_playing(character) == Some(self.now.hero) => {
                self.expect_landing(room, at.map(Landing::At));
                self.fiber().frames.push(Frame::Step(PendingStep::Leave(room, None), deeper));
            }
            Flow::Switch(hero) => {
                let room = self.now.room;
                self.switch_to(hero);
                if self.now.room != room {
                    self.fiber().close_talk();
                }
            }
            Flow::TravelTo(id) => {
                let room = self.story.destination(id).and_then(|to| to.room);
                if self.depart(id, true) && self.now.arriving.is_some() {
                    self.fiber()
                        .frames
                        .extend(room.map(|room| Frame::Step(PendingStep::Leave(room, Some(id)), deeper)));
                }
            }
            Flow::Back => {
                let room = self.way_back();
                self.fiber().frames.extend(room.map(|room| Frame::Step(PendingStep::Leave(room, None), deeper)));
            }
            Flow::Savepoint => {
                self.promote();
                self.note(Mark::Savepoint(site));
            }
            Flow::Retry => self.stop = Some(NodeId::RETRY),
            Flow::End(ending) => self.stop = Some(self.end(ending)),
            Flow::Hint => self.take_time(None, cursor),
            Flow::MoveActor { character, room, at } => {
                self.move_actor(character, room);
                self.put_actor(character, room, at);
            }
            // Waits outside scripts, and lists of no branches, do nothing.
            Flow::WaitUntil(_) | Flow::WaitEvent(_) | Flow::Next { .. } | Flow::Random { .. } => {}
        }
    }

    fn end(&mut self, ending: Option<EndingId>) -> NodeId {
        let is_loss = is_loss(self.story, ending);
        for (index, objective) in required_objectives(self.story).filter(|_| !is_loss) {
            let is_done = self.when(&objective.done, Context::GAME);
            if !self.holds(is_done) {
                self.note(Mark::Undone(index));
                return NodeId::UNFINISHED;
            }
        }
        if !self.story.endings.is_empty() {
            self.note(Mark::Ending(ending));
        }
        if is_loss { NodeId::LOST } else { NodeId::END }
    }

    /// Where the offer that the player takes leads, if any holds.
    fn offer(&mut self, site: Site, offers: &[Offer], context: Context) -> Option<Pc> {
        let ways = offers.iter().map(|offer| self.when(&offer.when, context)).collect::<Vec<_>>();
        let any = self.or(ways.clone());
        if !self.holds(any) {
            return None;
        }
        self.promote();
        self.interrupt();
        let chosen = self.fork(Fork::Menu(site), &ways);
        self.note(Mark::Offer(site, chosen as u32));
        Some(offers[chosen].to)
    }

    /// A script waits inside a hint's block, so there it matters which one it is.
    fn give_hint(&mut self, depth: u32) {
        let (story, context) = (self.story, Context::room(self.now.room));
        let hints = story.logics_of(self.now.room).flat_map(|logic| &logic.hints);
        let block = hints.into_iter().find(|hint| {
            let is_past = self.when(&hint.until, context);
            !self.holds(is_past)
        });
        self.fiber().frames.push(Frame::of(
            story,
            Role::Plain,
            block.map_or(story.no_hint, |hint| hint.block),
            context,
            depth,
        ));
    }

    fn is_background(&self) -> bool {
        self.now.pass.is_some() && !self.needs_foreground()
    }

    /// Whether no other branch is running.
    pub fn is_alone(&self) -> bool {
        let is_running = |fiber: &&Fiber| !fiber.is_done() && !matches!(fiber.wait, Wait::Branches(_));
        self.now.fiber.all().into_iter().filter(is_running).count() < 2
    }

    /// Time matters only to a script in the background, or between branches. With no `timing` it is not known.
    fn take_time(&mut self, timing: Option<Timing>, Cursor { block, pc, context, .. }: Cursor) {
        self.mark_progress();
        let is_background = self.is_background();
        if !is_background && !matches!(timing, Some(Timing::Instant | Timing::Fixed(0))) {
            self.interrupt();
        }
        if !is_background && self.is_alone() {
            return;
        }
        let story = self.story;
        let (who, left) = match timing {
            None | Some(Timing::Computed) => (None, None),
            Some(Timing::Instant) => return,
            Some(Timing::Fixed(ms)) => (None, Some(ms)),
            Some(Timing::Line { who, text }) => {
                (Some(who).filter(|_| !story.is_a_voice(who)), Some(reading_time(story, text)))
            }
            Some(Timing::Pose { who, ms }) => (Some(who), ms),
            Some(Timing::Walk { who }) => (Some(who), None),
            Some(Timing::PropAnim { prop, anim }) => {
                let things = self.resolve(prop, context);
                let clip = self.first(things).and_then(|thing| story[thing.def?].anim(anim));
                (None, Some(clip.filter(|clip| !clip.loops).map_or(0, Clip::length)))
            }
        };
        let things = self.resolve(who.unwrap_or(Ref::Hero), context);
        let is_there = self.some(things, |_, _| When::ALWAYS);
        // Whoever is already there does not walk at all.
        let may_be_instant = !is_background && matches!(timing, Some(Timing::Walk { .. }));
        if left != Some(0)
            && self.holds(is_there)
            && !(may_be_instant
                && self.fork(Fork::Unsure(Uncertainty::Order(Site { block, pc })), &[When::ALWAYS; 2]) == 1)
        {
            self.fiber().wait = Wait::Timer(left);
        }
    }
}
