//! Gives each routine and object type that has parameters a copy for each set of arguments that the game gives it.
//!
//! A copy is an entry like any other, so nothing after this knows of parameters.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Content;
use super::game::Game;
use crate::diagnostics::{Code, Report, Span, nearest};
use crate::syntax::json5::{DEEPEST, Member, Node};
use crate::syntax::*;

const MOST_COPIES: usize = 10_000;
/// How many copies may lead, each by a call or a spawn, to another.
const LONGEST_CHAIN: usize = 32;
/// In values and bytes of text, of all copies together.
const MOST_SIZE: usize = 8_000_000;

struct Copier<'a> {
    former: &'a FormerNames,
    report: &'a mut Report,
    /// Each with the length of the chain that led to it.
    waiting: VecDeque<(Application, usize)>,
    /// The names that have their entry, and whether their arguments were right.
    made: FxHashMap<(Pattern, Box<str>), bool>,
    /// What could not be read or copied.
    lost: Vec<Span>,
    room: usize,
    /// A limit has been reported, and nothing more is copied.
    has_stopped: bool,
}

impl Content {
    /// Copies only for what is used, since nothing of an unused type is checked.
    pub(super) fn make_copies(&mut self, report: &mut Report) {
        if self.game.broken {
            return;
        }
        let Game { routines, object_types, .. } = &mut self.game.body;
        let used_types: FxHashSet<_> = self.rooms.values().filter_map(|room| room.body.room_type.as_deref()).collect();
        let rooms = self.rooms.values().chain(self.room_types.values().filter(|of| used_types.contains(&*of.id)));
        let mut in_types: FxHashMap<Box<str>, Vec<Application>> = FxHashMap::default();
        let mut waiting = VecDeque::new();
        for application in std::mem::take(&mut self.game.applications) {
            match object_types.iter().find(|(_, object)| object.span.holds(application.span)) {
                Some((id, _)) => in_types.entry(id.text.clone()).or_default().push(application),
                None => waiting.push_back((application, 0)),
            }
        }
        let in_yarn = self.dialogue.iter().flat_map(|file| &file.applications);
        waiting.extend(
            rooms.flat_map(|room| &room.applications).chain(in_yarn).map(|application| (application.clone(), 0)),
        );

        let (former, made, lost) = (&self.former, FxHashMap::default(), Vec::new());
        let mut copier = Copier { former, report, waiting, made, lost, room: MOST_SIZE, has_stopped: false };
        while let Some((application, chain)) = copier.waiting.pop_front() {
            match application.pattern {
                Pattern::Routine => copier.answer(routines, &application, chain),
                Pattern::ObjectType => {
                    let inside = in_types.remove(&application.name.text).into_iter().flatten();
                    copier.waiting.extend(inside.map(|application| (application, chain)));
                    copier.answer(object_types, &application, chain);
                }
            }
        }
        self.game.lost.extend(copier.lost);
    }
}

impl Application {
    fn what(&self) -> &'static str {
        match self.pattern {
            Pattern::Routine => "routine",
            Pattern::ObjectType => "object type",
        }
    }
}

impl Copier<'_> {
    /// Adds the entry that `application` names. Where it is at fault the entry is empty, so that no more errors follow.
    fn answer<T: Shape>(&mut self, patterns: &mut Patterns<T>, application: &Application, chain: usize) {
        let Application { pattern, of, name, .. } = application;
        let template = patterns.templates.iter().find(|(id, _)| id.text == of.text);
        let key = (*pattern, name.text.clone());
        if self.made.get(&key) == Some(&true) {
            return;
        }
        let mut id = name.clone();
        let copy = match template {
            Some((declared, template)) => {
                id.span = declared.span;
                let copy = self.copy(template, application, chain);
                if copy.is_none() {
                    self.lost.extend([template.span, application.span]);
                }
                copy
            }
            None if self.refuse_plain(patterns, application) => None,
            None => return,
        };
        if self.made.insert(key, copy.is_some()).is_none() {
            patterns.add_copy(id, of, copy.unwrap_or_default());
        }
    }

    /// Reports arguments for what has no parameters, and a misspelt template. Says whether it is either.
    fn refuse_plain<T>(&mut self, patterns: &Patterns<T>, application: &Application) -> bool {
        let (Application { of, name, arguments, .. }, what) = (application, application.what());
        let templates = || patterns.templates.iter().map(|(id, _)| &**id);
        let has_arguments = name.text != of.text;
        if !has_arguments && (nearest(of, templates()).is_none() || patterns.find(of).is_some()) {
            return false;
        }
        let plain = || patterns.ids().filter(|id| patterns.is_plain(id));
        if let Some(id) = plain().find(|id| id.text == of.text) {
            if let Some(first) = arguments.iter().flatten().next() {
                self.report
                    .error(Code::InvalidValue, first.key_span, format!("the {what} \"{id}\" takes no arguments"))
                    .hint("give it \"params\", or remove \"with\"");
            }
        } else {
            let code = if application.pattern == Pattern::Routine { Code::UnknownRoutine } else { Code::UnknownType };
            let known = templates().chain(plain().map(|id| &**id));
            self.report.error(code, of.span, format!("unknown {what}: \"{of}\"")).suggest(of, known);
            let meant = patterns.templates.iter().find(|(id, _)| nearest(of, templates()) == Some(id));
            self.lost.extend(meant.map(|(_, template)| template.span));
        }
        true
    }

    /// Reports the arguments that are unknown or missing, and says whether there are none.
    fn check(&mut self, template: &Template, application: &Application, arguments: &[Member]) -> bool {
        let (of, what, before) = (&application.of, application.what(), self.report.count());
        let names = || template.params.iter().map(|(name, _)| &**name);
        let mut meant = Vec::new();
        for Member { key, key_span, .. } in arguments.iter().filter(|it| names().all(|name| name != &*it.key)) {
            let near = nearest(key, names());
            meant.extend(near);
            let hint = near.map_or_else(
                || format!("its parameters are {}", names().collect::<Vec<_>>().join(", ")),
                |near| format!("did you mean \"{near}\"?"),
            );
            self.report
                .error(Code::InvalidValue, *key_span, format!("the {what} \"{of}\" has no parameter \"{key}\""))
                .hint(hint);
        }
        for (name, default) in &template.params {
            if default.is_none() && !meant.contains(&&**name) && arguments.iter().all(|it| it.key != name.text) {
                self.report
                    .error(
                        Code::InvalidValue,
                        of.span,
                        format!("missing argument: the {what} \"{of}\" needs \"{name}\""),
                    )
                    .hint(format!("write with: {{ {name}: ... }}"));
            }
        }
        self.report.count() == before
    }

    fn copy<T: Shape>(&mut self, template: &Template, application: &Application, chain: usize) -> Option<T> {
        let (body, arguments) = (template.body.as_ref()?, application.arguments.as_ref()?);
        if self.has_stopped || !self.check(template, application, arguments) {
            return None;
        }
        let limit = match self.substitute(template, body, application.span, arguments) {
            _ if chain >= LONGEST_CHAIN => format!("copies may lead to one another {LONGEST_CHAIN} deep"),
            _ if self.made.len() >= MOST_COPIES => format!("a game may have {MOST_COPIES} copies"),
            Err(Failure::TooLarge) => format!("all copies together may have {MOST_SIZE} values and bytes of text"),
            Err(Failure::TooDeep) => format!("a copy may be nested {DEEPEST} levels deep"),
            Err(Failure::Misfit) => return None,
            Ok(node) => {
                let mut reader = Reader::new(self.former);
                let copy = reader.read(&node);
                self.report.absorb(&reader.report, |_| true);
                self.lost.extend(reader.lost);
                self.waiting.extend(reader.applications.into_iter().map(|inner| (inner, chain + 1)));
                return copy;
            }
        };
        self.has_stopped = true;
        let (of, what) = (&application.of, application.what());
        self.report
            .error(Code::InvalidValue, of.span, format!("the {what} \"{of}\" is copied past a limit: {limit}"))
            .hint("each new set of arguments makes a copy, whatever an \"if\" says; keep what changes in a flag");
        None
    }

    fn substitute(&mut self, template: &Template, body: &Node, call: Span, given: &[Member]) -> Result<Node, Failure> {
        let mut substitution = Substitution { bound: Vec::new(), call, room: &mut self.room, report: self.report };
        for (name, default) in &template.params {
            let argument = match (given.iter().find(|it| it.key == name.text), default) {
                (Some(argument), _) => argument.node.clone(),
                // A default may name the parameters before it.
                (None, Some(default)) => substitution.copy(default)?,
                (None, None) => return Err(Failure::Misfit),
            };
            substitution.bound.push((name, argument));
        }
        substitution.copy(body)
    }
}
