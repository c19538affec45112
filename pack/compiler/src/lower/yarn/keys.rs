//! The hashes by which a save knows a node, and what happens only once in it. Tags and ids count for neither.

use super::Nodes;
use crate::commands::YarnCommand;
use crate::content::Dialogue;
use crate::lower::tallies::Counted;
use crate::symbols::Lowering;
use crate::syntax::yarn::{Destination, Guard, Line, Node, Part, Statement};
use crate::syntax::{FormerNames, Renamed, hash_text, mix};

#[derive(Clone, Copy, Default)]
pub(super) struct Print {
    pub source: u64,
    /// The same without the wording.
    pub skeleton: u64,
}

impl Print {
    fn logic(hash: u64) -> Self {
        Self { source: hash, skeleton: hash }
    }

    fn then(self, next: Self) -> Self {
        Self { source: mix(self.source, next.source), skeleton: mix(self.skeleton, next.skeleton) }
    }

    pub fn of_guards<'s>(guards: impl IntoIterator<Item = &'s Guard>, former: &FormerNames) -> Self {
        let hash = |guard: &Guard| {
            mix(guard.once.into(), guard.test.as_ref().map_or(0, |test| former.hash_expression(&test.source)))
        };
        Self::logic(guards.into_iter().map(hash).fold(1, mix))
    }

    pub fn of_node(node: &Node, file: &Dialogue, former: &FormerNames) -> Self {
        Self::of_guards(&node.whens, former).then(Printer { file, former }.body(&node.body))
    }
}

#[derive(Clone, Copy)]
struct Printer<'a> {
    file: &'a Dialogue,
    former: &'a FormerNames,
}

impl Printer<'_> {
    fn words(self, parts: &[Part]) -> u64 {
        let hash = |part: &Part| match part {
            Part::Words(words) => hash_text(words),
            Part::Colon(_) => 1,
            Part::Value(value, _) => self.former.hash_expression(&value.source),
        };
        parts.iter().map(hash).fold(2, mix)
    }

    fn line(self, line: &Line) -> Print {
        Print { source: self.words(&line.parts), skeleton: 3 }.then(Print::of_guards([&line.guard], self.former))
    }

    fn body(self, body: &[Statement]) -> Print {
        body.iter().map(|statement| self.statement(statement)).fold(Print::logic(4), Print::then)
    }

    fn statement(self, statement: &Statement) -> Print {
        let former = self.former;
        let destination = |to: &Destination| match to {
            Destination::Named(title) => hash_text(&former.first(Renamed::Id, title)),
            Destination::Computed(title) => former.hash_expression(&title.source),
        };
        let (kind, hash) = match statement {
            Statement::Line(_) => ("line", 0),
            Statement::Options(_) => ("options", 0),
            Statement::LineGroup(_) => ("group", 0),
            Statement::Branches(_) => ("if", Print::of_guards(statement.guards(), former).source),
            Statement::Set(name, value) => {
                ("set", mix(hash_text(&former.first(Renamed::Flag, name)), former.hash_expression(&value.source)))
            }
            Statement::Call(call) => ("call", former.hash_expression(&call.source)),
            Statement::Jump(to) => ("jump", destination(to)),
            Statement::Detour(to) => ("detour", destination(to)),
            Statement::Return => ("return", 0),
            Statement::Stop => ("stop", 0),
            Statement::Wait(seconds) => ("wait", former.hash_expression(&seconds.source)),
            Statement::Command(index) => match &self.file.commands[*index] {
                YarnCommand::Ours(it) => return Print { source: it.fingerprint, skeleton: it.skeleton },
                YarnCommand::Other(_) => (
                    "custom",
                    self.file.script.commands[*index].words.iter().map(|it| self.words(&it.parts)).fold(0, mix),
                ),
            },
        };
        let lines = statement.lines().into_iter().map(|line| self.line(line));
        let bodies = statement.bodies().into_iter().map(|body| self.body(body));
        lines.chain(bodies).fold(Print::logic(mix(hash_text(kind), hash)), Print::then)
    }

    /// Lists each `once` of a body. `around` is the hash of the conditions on the way to it.
    fn count(self, body: &[Statement], owner: &str, around: u64, found: &mut Vec<Counted>) {
        for statement in body {
            let (lines, bodies) = (statement.lines(), statement.bodies());
            for (index, guard) in statement.guards().into_iter().enumerate() {
                let (inside, around) =
                    (bodies.get(index).copied(), mix(around, Print::of_guards([guard], self.former).source));
                if guard.once {
                    let does = self.body(inside.unwrap_or_default());
                    let (known_by, kind) = match (lines.get(index), statement) {
                        (Some(line), Statement::Options(_)) => (self.words(&line.parts), "choice"),
                        (Some(line), _) => (self.words(&line.parts), "once"),
                        (None, _) => (does.source, "once"),
                    };
                    let (span, owner) = (guard.span, owner.to_owned());
                    found.push(Counted {
                        kind,
                        span,
                        owner,
                        known_by,
                        skeleton: does.skeleton,
                        around,
                        does: does.source,
                    });
                }
                self.count(inside.unwrap_or_default(), owner, around, found);
            }
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn count_node_tallies(&mut self, nodes: &Nodes) {
        let (former, mut found) = (self.former, Vec::new());
        for &(node, file) in nodes.titles.values().flatten() {
            let (printer, owner) =
                (Printer { file: &file.body, former }, format!("node {}", former.first(Renamed::Id, &node.title)));
            let around = Print::of_guards(&node.whens, former).source;
            for guard in node.whens.iter().filter(|guard| guard.once) {
                let Print { source, skeleton } = printer.body(&node.body);
                // With a subtitle it can be edited at will.
                let known_by = node.subtitle.as_ref().map_or(source, |subtitle| hash_text(subtitle));
                found.push(Counted {
                    kind: "once",
                    span: guard.span,
                    owner: owner.clone(),
                    known_by,
                    skeleton,
                    around,
                    does: 0,
                });
            }
            printer.count(&node.body, &owner, around, &mut found);
        }
        self.count_listed_tallies(found);
    }
}
