//! Lowers Yarn nodes to routines.
//!
//! It comes after the game's other logic, so that a variable has the type of the flag of its name. A node group is a
//! routine that picks one of its members and makes a detour to it.

mod declarations;
mod expressions;
mod functions;
mod keys;
mod lines;
mod statements;
mod typing;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use wayfare_format::*;

use self::keys::Print;
use self::typing::Typing;
use crate::content::{Dialogue, Game, Saliency};
use crate::diagnostics::{Code, VISITS};
use crate::symbols::{Caller, Draft, Lowering, Origin, Site};
use crate::syntax::yarn::Node;
use crate::syntax::{Document, Renamed, Word};

/// A node, with the file that it is in.
type Written<'s> = (&'s Node, &'s Document<Dialogue>);

/// The nodes of each title, in written order.
pub(super) struct Nodes<'s> {
    files: &'s [Document<Dialogue>],
    titles: IndexMap<&'s str, Vec<Written<'s>>>,
}

/// Lowers the nodes.
struct Writer<'w, 'a, 'f, 's> {
    lowering: &'w mut Lowering<'a, 'f>,
    nodes: &'s Nodes<'s>,
    typing: Typing<'s>,
    saliency: Saliency,
    speaks_options: bool,
    /// Each character by its name and by its id, in small letters.
    speakers: FxHashMap<String, Name>,
    /// Each line that has an id, by that.
    lines: FxHashMap<String, &'s crate::syntax::yarn::Line>,
    /// The groups whose conditions are being lowered for `has_any_content`.
    asked_of: Vec<&'s str>,
}

/// The node that is being lowered.
struct Place<'s> {
    draft: Draft,
    file: &'s Dialogue,
    /// What the keys of its groups' view counts begin with.
    name: String,
    groups: usize,
    /// How many flags the present statement has rolled dice into.
    rolls: usize,
}

fn is_group(nodes: &[Written]) -> bool {
    !nodes[0].0.whens.is_empty()
}

/// The title by which `visited` knows a member of a group.
fn full_title(node: &Node) -> Option<String> {
    node.subtitle.as_ref().filter(|_| !node.whens.is_empty()).map(|subtitle| format!("{}.{subtitle}", node.title))
}

/// The flag that counts a node's visits.
fn visits_flag(title: &Word) -> Word {
    Word::new(&format!("{VISITS}{title}"), title.span)
}

impl Lowering<'_, '_> {
    /// Numbers the nodes. The routines of titles come after the game's own, and then those of the groups' members.
    pub(super) fn declare_nodes<'s>(&mut self, files: &'s [Document<Dialogue>]) -> Nodes<'s> {
        let mut titles = IndexMap::<_, Vec<Written>>::new();
        for (node, file) in files.iter().flat_map(|file| file.body.script.nodes.iter().map(move |node| (node, file))) {
            let others = titles.entry(&*node.title).or_default();
            if let Some(&(first, _)) = others.first().filter(|_| node.whens.is_empty() || !is_group(others)) {
                let (name, line) = self.report.locate(first.title.span);
                let message = format!("the node at {name}:{line} is called \"{}\" too", node.title);
                self.report
                    .error(Code::DuplicateId, node.title.span, message)
                    .hint("nodes may share a title only if each has a \"when\" header");
                continue;
            }
            others.push((node, file));
        }
        for (index, nodes) in titles.values().enumerate() {
            let (title, routine) = (&nodes[0].0.title, RoutineId::new(self.symbols.routines.len() + index));
            let name = self.name(title);
            self.symbols.nodes.insert(name, routine);
            let members =
                nodes.iter().filter_map(|(node, _)| Some(Word::new(&full_title(node)?, node.subtitle.as_ref()?.span)));
            for id in std::iter::once(title.clone()).chain(members) {
                let name = self.name(&id);
                if self.symbols.topics.insert(name, ()).is_some() {
                    self.report.error(
                        Code::DuplicateId,
                        id.span,
                        format!("another node, topic or option is called \"{id}\""),
                    );
                }
            }
        }
        Nodes { files, titles }
    }

    pub(super) fn nodes<'s>(&mut self, nodes: &'s Nodes<'s>, game: &Game) {
        if nodes.files.iter().all(|file| self.report.passes_over(file.id.span)) {
            return;
        }
        let had_markup = std::mem::replace(&mut self.story.words.reads_markup, true);
        self.count_node_tallies(nodes);
        self.at(Site { this: Some(self.symbols.any_instance()), ..self.site.clone() }, |lowering| {
            let settings = game.dialogue.as_ref();
            let mut writer = Writer {
                typing: Typing::of(nodes.files, lowering),
                speakers: lowering.speakers_by_name(),
                lines: lowering.lines_by_id(nodes),
                lowering,
                nodes,
                saliency: settings.and_then(|it| it.saliency).unwrap_or_default(),
                speaks_options: settings.is_some_and(|it| it.speak_options == Some(true)),
                asked_of: Vec::new(),
            };
            writer.declarations();
            writer.routines();
        });
        self.story.words.reads_markup = had_markup;
    }
}

impl<'s> Writer<'_, '_, '_, 's> {
    fn routines(&mut self) {
        let mut members = Vec::new();
        let first_member = self.lowering.story.routines.len() + self.nodes.titles.len();
        for (title, nodes) in &self.nodes.titles {
            if is_group(nodes) {
                self.group(nodes, first_member + members.len());
                members.extend(nodes.iter().enumerate().map(|(index, &node)| (format!("{title} {}", index + 1), node)));
            } else {
                self.node((*title).into(), nodes[0]);
            }
        }
        for (name, node) in members {
            self.node(name, node);
        }
    }

    fn place(&self, name: String, file: &'s Document<Dialogue>) -> Place<'s> {
        let caller = Caller::Routine(RoutineId::new(self.lowering.story.routines.len()));
        Place { draft: Draft { caller, ..Draft::default() }, file: &file.body, name, groups: 0, rolls: 0 }
    }

    fn node(&mut self, name: String, (node, file): Written<'s>) {
        let mut place = self.place(name, file);
        if !self.lowering.report.passes_over(file.id.span) {
            self.statements(&mut place, &node.body);
        }
        let own = if node.whens.is_empty() { Some(node.title.to_string()) } else { full_title(node) };
        let print = Print::of_node(node, &file.body, self.lowering.former);
        self.finish(place, node, own.filter(|_| !node.is_untracked), print);
    }

    /// `first` is the number of the first member's routine.
    fn group(&mut self, members: &[Written<'s>], first: usize) {
        let (node, file) = members[0];
        let mut place = self.place(node.title.to_string(), file);
        let guards: Vec<_> = members.iter().map(|(member, _)| member.whens.iter().collect()).collect();
        let detour = |this: &mut Self, place: &mut Place<'s>, index: usize| {
            this.go(place, NodeMove::Detour(RoutineId::new(first + index)), members[index].0.title.span);
        };
        let pick = self.pick(&mut place, &guards, detour);
        // A group that has nothing to run is not visited.
        let end = place.draft.next() + NODE_EXIT;
        if let Op::Flow(Flow::Pick(pick)) = &mut place.draft.ops[pick] {
            pick.otherwise = end;
        }
        let print = Print::of_guards(guards.concat(), self.lowering.former);
        let is_tracked = members.iter().any(|(member, _)| !member.is_untracked);
        self.finish(place, node, is_tracked.then(|| node.title.to_string()), print);
    }

    /// Ends a node by counting a visit to `title`, and makes it the next routine.
    fn finish(&mut self, Place { mut draft, name, .. }: Place, node: &Node, title: Option<String>, print: Print) {
        let (lowering, exit) = (&mut *self.lowering, draft.next());
        for op in &mut draft.ops {
            if let Op::Flow(Flow::Node { exit: own, .. }) = op {
                *own = exit;
            }
        }
        let counted = title.as_deref().filter(|title| self.typing.counted.contains(*title));
        let count = counted.and_then(|title| lowering.flag_to_set(&visits_flag(&Word::new(title, node.title.span))));
        // An instant of waiting, and no jump, so that the node never looks finished before it is left.
        let nothing = || Op::Stage(StageOp::Wait(0));
        draft.ops.push(title.map_or_else(nothing, |title| Effect::Mark(lowering.seen_tally(&title)).into()));
        draft.ops.push(count.map_or_else(nothing, |flag| Effect::Inc { flag, by: 1, wrap: None }.into()));
        let owner = format!("node {}", lowering.former.first(Renamed::Id, &node.title));
        let origin = Origin { owner: &owner, label: &format!("node \"{}\"", node.title), span: node.title.span };
        let routine = (
            lowering.name(&format!("{NODE_ROUTINE}{name}")),
            lowering.worded_block(origin, print.source, print.skeleton, draft),
        );
        lowering.story.routines.push(routine);
    }
}
