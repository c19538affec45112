//! Rules, look lines, hints, scripts and listeners.

use rustc_hash::FxHashMap;
use wayfare_format::*;

use super::tallies::{listener_guard, listener_owner, rule_owner, short};
use crate::commands::{Commands, all, not};
use crate::content::{self, Game};
use crate::diagnostics::{Code, Span};
use crate::symbols::{Caller, Draft, Lowering, Origin, Voice};
use crate::syntax::{self, Line, Renamed, Word};

/// A room's logic, with the id of each entry that a location may replace.
pub(super) struct RoomLogic<'s> {
    pub logic: Logic,
    hint_ids: Vec<Option<&'s str>>,
    listener_ids: Vec<Option<&'s str>>,
}

impl RoomLogic<'_> {
    /// What is left of a type's logic in the location `room`, unless that is all of it.
    pub fn under(&self, room: &content::Room, names: &Names) -> Option<Logic> {
        /// The positions of the entries that stay.
        fn kept<T>(entries: &[T], cleared: bool, goes: impl Fn(&T) -> bool) -> Vec<usize> {
            (0..entries.len()).filter(|&at| !cleared && !goes(&entries[at])).collect()
        }
        fn pick<T: Clone>(entries: &[T], kept: &[usize]) -> Vec<T> {
            kept.iter().map(|&at| entries[at].clone()).collect()
        }
        let Logic { rules, looks, talks, hints, on_enter, on_exit, scripts, listeners, triggers: _ } = &self.logic;
        let is = |id: &Option<Word>, other: Option<&str>| id.is_some() && id.as_deref() == other;
        let clears = |key| room.nulls.contains(&key);
        let id_of = |target: Ref| if let Ref::Named(id) = target { &names[id] } else { "" };
        let kept = [
            kept(rules, clears("on"), |rule| room.on.iter().any(|own| is(&own.id, Some(&names[rule.id])))),
            kept(looks, clears("look"), |look| room.look.removes(id_of(look.0))),
            kept(talks, clears("talk"), |talk| room.talk.removes(id_of(talk.0))),
            kept(&self.hint_ids, clears("hints"), |&id| room.hints.iter().any(|own| is(&own.id, id))),
            kept(scripts, clears("scripts"), |script| room.scripts.iter().any(|own| *own.id == names[script.id])),
            kept(&self.listener_ids, clears("events"), |&id| room.events.iter().any(|own| is(&own.id, id))),
        ];
        let whole = [rules.len(), looks.len(), talks.len(), hints.len(), scripts.len(), listeners.len()];
        (kept.each_ref().map(Vec::len) != whole || clears("onEnter") || clears("onExit")).then(|| Logic {
            rules: pick(rules, &kept[0]),
            looks: pick(looks, &kept[1]),
            talks: pick(talks, &kept[2]),
            hints: pick(hints, &kept[3]),
            scripts: pick(scripts, &kept[4]),
            listeners: pick(listeners, &kept[5]),
            on_enter: on_enter.filter(|_| !clears("onEnter")),
            on_exit: on_exit.filter(|_| !clears("onExit")),
            triggers: Vec::new(),
        })
    }
}

impl Lowering<'_, '_> {
    pub(super) fn room_logic<'s>(&mut self, game: &Game, id: &str, room: &'s content::Room) -> RoomLogic<'s> {
        let mut on = |key: &str, commands: &Option<Commands>| {
            let commands = commands.as_ref()?;
            let origin = Origin { owner: key, label: &format!("{key} of \"{id}\""), span: commands.span };
            Some(self.sequence(origin, Caller::Foreground, commands))
        };
        let (on_enter, on_exit) = (on("onEnter", &room.on_enter), on("onExit", &room.on_exit));
        let look = |(target, lines): (&Word, &syntax::Several<Line>)| {
            Some((self.subject(target)?, self.look(&self.former.first(Renamed::Prop, target), lines)?))
        };
        let looks = room.look.given().filter_map(look).collect();
        let rules = self.rules(&format!("{id}.on"), &room.on);
        let talk = |(actor, topics): (&Word, &content::Conversation)| {
            let (actor, block) = (self.subject(actor), self.conversation(game, actor, topics));
            Some((actor?, block))
        };
        let mut talks: Vec<_> = room.talk.given().filter_map(talk).collect();
        for (id, actor) in room.actors.given().filter(|(id, _)| room.talk.find(id).is_none()) {
            talks.extend(
                self.own_conversation(game, id, &actor.character).map(|block| (Ref::Named(self.name(id)), block)),
            );
        }
        self.distinct(room.hints.iter().flat_map(|hint| &hint.id), "hint");
        let hints = room.hints.iter().map(|hint| self.hint(game, hint)).collect();
        let (scripts, listeners) = (self.scripts(&room.scripts), self.listeners(&room.events));
        RoomLogic {
            logic: Logic { rules, looks, talks, hints, on_enter, on_exit, scripts, listeners, triggers: Vec::new() },
            hint_ids: room.hints.iter().map(|hint| hint.id.as_deref()).collect(),
            listener_ids: room
                .events
                .iter()
                .flat_map(|listener| listener.on.iter().map(|_| listener.id.as_deref()))
                .collect(),
        }
    }

    pub(super) fn look(&mut self, target: &str, lines: &[Line]) -> Option<BlockId> {
        (!lines.is_empty()).then(|| self.lines(["look", target, "#"], self.hero_voice(false), lines))
    }

    fn hint(&mut self, game: &Game, hint: &content::Hint) -> Hint {
        let speaker = game.hint_voice.as_ref().filter(|voice| &*voice.text != "hero").map(|voice| self.name(voice));
        let voice = speaker.map_or(self.hero_voice(false), |id| Voice { who: Ref::Named(id), speaker, replies: false });
        let id = hint.id.as_ref().map_or_else(|| format!("#{}", short(hint.until.fingerprint)), Word::to_string);
        Hint { until: self.condition(&hint.until), block: self.lines(["hint", "", &id], voice, &hint.lines) }
    }

    /// `list` says where they are written, and names those without an id.
    pub(super) fn rules(&mut self, list: &str, rules: &[content::Rule]) -> Vec<Rule> {
        let lower = |(index, rule): (usize, &content::Rule)| {
            let id = rule.id.as_ref().map_or_else(|| format!("{list}[{index}]"), Word::to_string);
            let origin =
                Origin { owner: &rule_owner(rule, self.former), label: &format!("rule {id}"), span: rule.span };
            Rule {
                id: self.name(&id),
                verbs: self.verbs(&rule.verb),
                a: rule.a.iter().filter_map(|a| self.operand(a, !rule.b.is_empty())).collect(),
                b: rule.b.iter().filter_map(|b| self.operand(b, false)).collect(),
                when: self.when(&rule.when),
                approach: rule.approach.unwrap_or(true),
                block: self.guarded_sequence(origin, Caller::Foreground, &rule.when, &rule.commands),
            }
        };
        let lowered: Vec<_> = rules.iter().enumerate().map(lower).collect();
        self.check_shadows(rules, &lowered);
        for (written, rule) in rules.iter().zip(&lowered) {
            self.check_join(written, rule);
        }
        lowered
    }

    /// A rule's `a` or `b`.
    fn operand(&mut self, word: &Word, is_held: bool) -> Option<Ref> {
        let mut item = self.peek(Some(word), |symbols| &symbols.items);
        if is_held && item.is_none() && &**word != "self" {
            if !self.is_thing(word) {
                item = self.item(word);
                self.usage.items_used.extend(item);
                return None;
            }
            self.report
                .warning(
                    Code::RuleNeverAnswers,
                    word.span,
                    format!("\"{word}\" is no item, so it cannot be used on \"b\""),
                )
                .hint("in a rule with both, \"a\" is the held item and \"b\" its target");
        }
        self.usage.items_used.extend(item);
        self.subject(word)
    }

    fn check_join(&mut self, written: &content::Rule, rule: &Rule) {
        let takes_one = |verb: &VerbId| self.story.verbs.get(verb.index()).is_some_and(|verb| verb.join.is_none());
        if let (Some(b), false, true) = (written.b.first(), rule.verbs.is_empty(), rule.verbs.iter().all(takes_one)) {
            self.report
                .warning(Code::RuleNeverAnswers, b.span, "this rule has a \"b\", and its verb takes one target")
                .hint("give the verb a \"join\", such as 'with'");
        }
    }

    /// Warns of a rule of which every action is always answered by an earlier one.
    fn check_shadows(&mut self, written: &[content::Rule], rules: &[Rule]) {
        const MOST_ACTIONS: usize = 4096;
        let mut answered = FxHashMap::<_, Span>::default();
        for (rule, written) in rules.iter().zip(written) {
            let is_whole = [rule.verbs.len(), rule.a.len(), rule.b.len()]
                == [written.verb.len(), written.a.len(), written.b.len()];
            if !is_whole || self.suppressed.has_lost_part_of(written.span) {
                continue;
            }
            let others: Vec<_> = rule.b.iter().copied().map(Some).chain(rule.b.is_empty().then_some(None)).collect();
            let pairs = rule.verbs.iter().flat_map(|&verb| rule.a.iter().map(move |&a| (verb, a)));
            let actions = pairs.flat_map(|(verb, a)| others.iter().map(move |&b| (verb, a, b))).take(MOST_ACTIONS);
            let earlier: Option<Vec<_>> = actions.clone().map(|action| answered.get(&action).copied()).collect();
            if let Some(&first) = earlier.as_ref().filter(|all| all.len() < MOST_ACTIONS).and_then(|all| all.first()) {
                let (_, line) = self.report.locate(first);
                let message = format!("this rule never answers: the one in line {line} always does first");
                self.report
                    .warning(Code::RuleNeverAnswers, written.span, message)
                    .hint("put the rule with an \"if\" first");
            } else if written.when.is_none() {
                answered.extend(actions.map(|action| (action, written.span)));
            }
        }
    }

    pub(super) fn scripts(&mut self, scripts: &[content::Script]) -> Vec<Script> {
        self.distinct(scripts.iter().map(|script| &script.id), "script");
        let lower = |script: &content::Script| {
            let owner = format!("script {}", self.former.first(Renamed::Id, &script.id));
            let origin = Origin { owner: &owner, label: &format!("script \"{}\"", script.id), span: script.span };
            Script {
                id: self.name(&script.id),
                when: self.when(&script.when),
                loops: script.loops == Some(true),
                block: self.sequence(origin, Caller::Script, &script.commands),
            }
        };
        scripts.iter().map(lower).collect()
    }

    /// One for each event of each.
    pub(super) fn listeners(&mut self, listeners: &[content::Listener]) -> Vec<Listener> {
        self.distinct(listeners.iter().flat_map(|listener| &listener.id), "listener");
        let mut lowered = Vec::new();
        for listener in listeners {
            let tally = self.tally(listener.span);
            let fresh = tally.map_or(Cond::Always, |tally| not(Cond::Tallied(tally)));
            let (when, mut draft) = (all(vec![fresh, self.when(&listener.when)]), Draft::default());
            let test = (when != Cond::Always).then(|| draft.gap());
            draft.ops.extend(tally.map(Effect::Mark).map(Op::from));
            self.commands(&mut draft, &listener.commands);
            if let Some(test) = test {
                draft.fill(test, Op::Flow(Flow::Unless(when, draft.next())));
            }
            let events: Vec<_> = listener.on.iter().map(|event| &**event).collect();
            let label = format!("listener \"{}\"", events.join("\", \""));
            let origin = Origin { owner: &listener_owner(listener, self.former), label: &label, span: listener.span };
            let skeleton = syntax::mix(listener_guard(listener), listener.commands.skeleton);
            let block = self.worded_block(origin, listener.commands.fingerprint, skeleton, draft);
            for event in listener.on.iter() {
                let matches = self.matches(event, &listener.matches);
                lowered.push(Listener { event: self.awaited(event), matches, block });
            }
        }
        lowered
    }
}
