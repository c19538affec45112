//! The keys by which a save knows topics, choices, listeners and `once`, `nth` and `cycle` blocks.
//!
//! With an id, a key is `kind:owner:id`, where only a topic has an owner: its actor. Without, it is `kind:owner:#hash`
//! and then its traits, as the engine's `save/tallies.rs` reads them. The owner says what the block is part of and never
//! where that stands: a rule's verbs and targets, a script's id, an actor and topic. The hash is of a block's commands,
//! or of a topic's or option's text alone. Twins, which agree in all that, are told apart by their traits, and only then
//! by their order.
//!
//! One without an id also gets a skeleton: the hash of all that without any wording.

use super::triggers::trigger_commands;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayfare_format::{Name, Scope, Skeleton, Tally};

use crate::commands::{BlockCommand, ChoiceOption, Command, Commands, Condition};
use crate::content::*;
use crate::diagnostics::Span;
use crate::symbols::Lowering;
use crate::syntax::*;

/// Hashes of the conditions on the way to a block, and of what a topic or an option does.
#[derive(Clone, Copy, Default)]
struct Guards(u64, u64);

impl Guards {
    fn and(self, condition: &Option<Condition>) -> Self {
        condition.as_ref().map_or(self, |condition| self.within(condition.fingerprint))
    }

    fn within(self, hash: u64) -> Self {
        Self(mix(self.0, hash), self.1)
    }

    fn doing(self, commands: &Option<Commands>) -> Self {
        Self(self.0, commands.as_ref().map_or(0, |commands| commands.fingerprint))
    }

    fn traits(self) -> [u16; 2] {
        [self.0 as u16, self.1 as u16]
    }
}

struct Census<'a> {
    former: &'a FormerNames,
    /// Keeps a type's blocks apart from its locations' own.
    prefix: &'static str,
    named: Vec<(Span, String)>,
    twins: FxHashMap<String, Vec<([u16; 2], Span, Skeleton)>>,
}

/// Something in Yarn that happens once.
pub(super) struct Counted {
    pub kind: &'static str,
    pub span: Span,
    pub owner: String,
    /// The hash of its words, or else of its statements.
    pub known_by: u64,
    /// The hashes of its statements without their wording, of the conditions on the way to it, and of what it does.
    pub skeleton: Skeleton,
    pub around: u64,
    pub does: u64,
}

/// 48 bits are plenty among the blocks of one owner.
pub(super) fn short(hash: u64) -> String {
    format!("{:012x}", hash >> 16)
}

fn listed(words: &[Word], first_name: impl Fn(&str) -> String) -> String {
    let mut names: Vec<_> = words.iter().map(|word| first_name(word)).collect();
    names.sort_unstable();
    names.join(",")
}

pub(super) fn rule_owner(rule: &Rule, former: &FormerNames) -> String {
    let mut owner = listed(&rule.verb, str::to_owned);
    for targets in [&rule.a[..], &rule.b].into_iter().filter(|targets| !targets.is_empty()) {
        owner
            .extend([" ", &listed(targets, |id| former.first(Renamed::Prop, &former.first(Renamed::Item, id)).into())]);
    }
    owner
}

pub(super) fn listener_owner(listener: &Listener, former: &FormerNames) -> String {
    match &listener.id {
        Some(id) => format!("listener {}", former.first(Renamed::Id, id)),
        None => format!("on {}", listed(&listener.on, str::to_owned)),
    }
}

/// `ids` are those of a panel and of its button.
pub(super) fn button_owner(ids: [&Word; 2], former: &FormerNames) -> String {
    format!("button {}", ids.map(|id| former.first(Renamed::Id, id)).join("."))
}

/// The hash of a listener's `if` and `match`.
pub(super) fn listener_guard(Listener { matches, when, .. }: &Listener) -> u64 {
    let filters = matches.iter().map(|(key, value)| hash_text(&format!("{key}={}", serde_json::json!(value.0))));
    let guards = Guards::default().and(when);
    filters.reduce(u64::wrapping_add).map_or(guards, |hash| guards.within(hash)).0
}

fn skeleton_of<'s>(lists: impl IntoIterator<Item = &'s Commands>) -> Skeleton {
    lists.into_iter().fold(0, |hash, list| mix(hash, list.skeleton))
}

impl<'a> Census<'a> {
    fn new(former: &'a FormerNames, prefix: &'static str) -> Self {
        Self { former, prefix, named: Vec::new(), twins: FxHashMap::default() }
    }

    /// `hash` is of what it is known by, and `does` the skeleton of its commands.
    fn count(
        &mut self,
        kind: &str,
        id: &Option<Word>,
        span: Span,
        owner: &str,
        (hash, does): (u64, Skeleton),
        guards: Guards,
    ) {
        match id {
            Some(id) => self.named.push((span, format!("{kind}::{id}"))),
            None => {
                let key = format!("{}{kind}:{owner}:#{}", self.prefix, short(hash));
                // A topic or an option without an id stands in the owner as the hash of its text.
                let owners = owner.split('/').map(|part| if part.starts_with('#') { "#" } else { part });
                let skeleton =
                    [self.prefix, kind].into_iter().chain(owners).map(hash_text).fold(mix(guards.0, does), mix);
                self.twins.entry(key).or_default().push((guards.traits(), span, skeleton));
            }
        }
    }

    fn commands<'s>(&mut self, owner: &str, guards: Guards, lists: impl IntoIterator<Item = &'s Commands>) {
        let hash =
            |lists: &[Commands]| (lists.iter().fold(0, |hash, list| mix(hash, list.fingerprint)), skeleton_of(lists));
        for step in lists.into_iter().flat_map(|list| &list.steps) {
            let Either::Right(command) = &step.value else { continue };
            let Command::Block(command) = &**command else { continue };
            match command {
                BlockCommand::Once { once, id } => {
                    self.count("once", id, step.span, owner, (once.fingerprint, once.skeleton), guards)
                }
                BlockCommand::Nth { nth, id } => self.count("nth", id, step.span, owner, hash(nth), guards),
                BlockCommand::Cycle { cycle, id } => self.count("cycle", id, step.span, owner, hash(cycle), guards),
                BlockCommand::If { when, then, otherwise } => {
                    self.commands(owner, guards.within(when.fingerprint), [then]);
                    self.commands(owner, guards.within(!when.fingerprint), otherwise);
                    continue;
                }
                BlockCommand::Choice { choice } => {
                    for ChoiceOption { span, id, text, when, once, commands, .. } in choice {
                        let (hash, guards) = (self.former.hash_wording(&text.text), guards.and(when));
                        if *once == Some(true) {
                            self.count(
                                "choice",
                                id,
                                *span,
                                owner,
                                (hash, skeleton_of(commands)),
                                guards.doing(commands),
                            );
                        }
                        self.commands(&self.inside(owner, id, hash), guards, commands);
                    }
                    continue;
                }
                BlockCommand::Random { .. }
                | BlockCommand::Parallel { .. }
                | BlockCommand::Cutscene { .. }
                | BlockCommand::Unread => {}
            }
            self.commands(owner, guards, command.lists());
        }
    }

    /// The owner of what a topic or an option holds.
    fn inside(&self, owner: &str, id: &Option<Word>, text: u64) -> String {
        format!(
            "{owner}/{}",
            id.as_ref().map_or_else(|| format!("#{}", short(text)), |id| self.former.first(Renamed::Id, id).into())
        )
    }

    fn topics(&mut self, actor: &str, owner: &str, guards: Guards, topics: &[Topic]) {
        for Topic { span, id, topic, when, once, commands, topics, .. } in topics {
            let (hash, guards) = (self.former.hash_wording(&topic.text), guards.and(when));
            match id {
                Some(id) => self.named.push((*span, format!("topic:{actor}:{id}"))),
                None if *once == Some(true) => {
                    self.count("topic", id, *span, owner, (hash, skeleton_of(commands)), guards.doing(commands))
                }
                None => {}
            }
            let inside = self.inside(owner, id, hash);
            self.commands(&inside, guards, commands);
            self.topics(actor, &inside, guards, topics);
        }
    }

    fn logic(&mut self, rules: &[Rule], scripts: &[Script], listeners: &[Listener]) {
        let none = Guards::default();
        for rule in rules {
            let id = rule.id.as_ref().map_or_else(String::new, |id| format!("{id}="));
            self.commands(&(id + &rule_owner(rule, self.former)), none.and(&rule.when), [&rule.commands]);
        }
        for script in scripts {
            self.commands(&format!("script {}", self.former.first(Renamed::Id, &script.id)), none, [&script.commands]);
        }
        for listener @ Listener { span, id, once, commands, .. } in listeners {
            let (owner, guards) = (listener_owner(listener, self.former), Guards(listener_guard(listener), 0));
            if *once == Some(true) {
                self.count("listener", id, *span, &owner, (commands.fingerprint, commands.skeleton), guards);
            }
            self.commands(&owner, guards, [commands]);
        }
    }

    fn into_keys(self, keys: &mut FxHashMap<Span, (String, Option<Skeleton>)>) {
        keys.extend(self.named.into_iter().map(|(span, key)| (span, (key, None))));
        for (key, mut twins) in self.twins {
            twins.sort_unstable();
            let mark = if twins.len() == 1 { '=' } else { '-' };
            for same in twins.chunk_by(|a, b| a.0 == b.0) {
                let [conditions, effect] = same[0].0;
                let key = format!("{key}{mark}{conditions:04x}{effect:04x}");
                let numbered = |nth: usize| if nth == 0 { key.clone() } else { format!("{key}~{}", nth + 1) };
                keys.extend(
                    same.iter().enumerate().map(|(nth, &(_, span, skeleton))| (span, (numbered(nth), Some(skeleton)))),
                );
            }
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn count_game_tallies(&mut self, game: &Game) {
        let mut census = Census::new(self.former, "");
        census.logic(game.rules.as_ref().map_or(&[], |rules| &rules.on), &game.scripts, &game.events);
        for (ids, commands) in button_commands(&game.panels) {
            census.commands(&button_owner(ids, self.former), Guards::default(), [commands]);
        }
        census.commands("intro", Guards::default(), &game.start.intro);
        for (id, commands) in game.routines.iter() {
            // Copies that differ only in wording are twins, which that wording tells apart.
            let [.., wording] = game.routines.parts(id);
            let guards = Guards(0, if wording.is_empty() { 0 } else { hash_text(wording) });
            census.commands(&format!("routine {}", game.routines.first_name(id, self.former)), guards, [commands]);
        }
        census.into_keys(&mut self.tallies);
    }

    pub(super) fn count_room_tallies(&mut self, room: &Room, is_type: bool) {
        let mut census = Census::new(self.former, if is_type { "type-" } else { "" });
        census.logic(&room.on, &room.scripts, &room.events);
        census.commands("onEnter", Guards::default(), &room.on_enter);
        census.commands("onExit", Guards::default(), &room.on_exit);
        for (id, trigger) in room.triggers.given() {
            for (_, owner, commands) in trigger_commands(id, trigger, self.former).into_iter().flatten() {
                census.commands(&owner, Guards::default(), [commands]);
            }
        }
        for (actor, talk) in room.talk.given() {
            let actor = self.former.first(Renamed::Prop, actor);
            census.topics(&actor, &actor, Guards::default(), talk.topics());
        }
        census.into_keys(&mut self.tallies);
    }

    pub(super) fn count_object_tallies(&mut self, object: &ObjectType) {
        let mut census = Census::new(self.former, "");
        census.logic(&object.on, &[], &[]);
        census.topics("self", "self", Guards::default(), object.talk.as_ref().map_or(&[], Conversation::topics));
        census.into_keys(&mut self.tallies);
    }

    pub(super) fn count_listed_tallies(&mut self, listed: Vec<Counted>) {
        let mut census = Census::new(self.former, "");
        for Counted { kind, span, owner, known_by, skeleton, around, does } in listed {
            census.count(kind, &None, span, &owner, (known_by, skeleton), Guards(around, does));
        }
        census.into_keys(&mut self.tallies);
    }

    pub(super) fn count_typed_tallies(&mut self, commands: &Commands) {
        let mut census = Census::new(self.former, "");
        census.commands("exec", Guards::default(), [commands]);
        census.into_keys(&mut self.tallies);
    }

    /// The topics that have an id, with their tallies, once those are counted.
    pub(super) fn own_topics<'s>(
        &mut self,
        conversations: impl IntoIterator<Item = &'s [Topic]>,
        scope: Scope,
    ) -> Rc<[(Name, Tally)]> {
        let (mut found, mut menus) = (Vec::new(), Vec::from_iter(conversations));
        while let Some(topics) = menus.pop() {
            for topic in topics {
                menus.push(&topic.topics);
                if let Some(id) = &topic.id
                    && let Some(tally) = self.tally(topic.span)
                {
                    found.push((self.name(id), Tally { scope, ..tally }));
                }
            }
        }
        found.into()
    }
}
