//! The kinds of save that the old release can make, and the notes in its graph that say where.
//!
//! Saves are of one kind if a load goes on with them in the same way. Most of those made in the middle of a sequence
//! need no note: the same cells can be saved a little later, and go on alike.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{Flow, HeroId, Op, RoomId};

use super::translation::Translation;
use super::union::Union;
use crate::cycles;
use crate::graph::{Fork, Graph, Interned, Mark, Node, NodeId, Site, When};
use crate::slice::Slice;
use crate::unfold::{Carried, Entry, Moment, PauseKind};

/// What has to come later in a sequence, for a load to go back to before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unresumable {
    Wait,
    Savepoint,
}

/// What a [`Mark::Saved`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    /// By the index of its kind.
    Save(usize),
    /// The same, if the sequence that begins here comes to that.
    Before(usize, Unresumable),
    Unresumable(Unresumable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    /// In the old release.
    pub hero: HeroId,
    pub room: RoomId,
    /// These two are nodes of the union.
    pub migration: NodeId,
    pub entry: NodeId,
    /// A retry goes back to it, so it has to be won without one.
    pub is_savepoint: bool,
}

pub(super) struct Saves {
    /// The first are those at rest, one for each hero and room.
    pub kinds: Interned<Kind>,
    pub at_rest: usize,
    pub meanings: Interned<Meaning>,
}

/// A pause of the old release, with its entry in the new one; none if it cannot be resumed.
struct Point {
    node: NodeId,
    kind: PauseKind,
    place: (HeroId, RoomId),
    entry: Option<usize>,
}

/// The old release's pauses, before it is known what matters to the new one.
pub(super) struct Points {
    points: Vec<Point>,
    /// By hero and room: the entries that migrate, and that go on from rest.
    rests: FxHashMap<(HeroId, RoomId), (usize, usize)>,
}

fn places(graph: &Graph) -> impl Iterator<Item = (HeroId, RoomId)> {
    (0..graph.heroes).flat_map(|hero| (0..graph.rooms).map(move |room| (HeroId::new(hero), RoomId::new(room))))
}

/// The nodes that `from` lead to in one sequence, going no further than those that `stop`.
pub(super) fn ahead(graph: &Graph, from: NodeId, stop: impl Fn(NodeId) -> bool) -> Interned<NodeId> {
    let (mut found, mut next) = (Interned::from_iter([from]), 0);
    while let Some(&node) = found.get_index(next) {
        found.extend(graph.nodes[node.index()].successors().filter(|_| next == 0 || !stop(node)));
        next += 1;
    }
    found
}

impl Points {
    /// Adds their entries to `carried`.
    pub fn new(translation: &mut Translation, carried: &mut Carried) -> Self {
        let unfolded = translation.unfolded;
        let has_retry = translation.new.ops().any(|op| *op == Op::Flow(Flow::Retry));
        let mut rests = FxHashMap::default();
        for place in places(&unfolded.graph) {
            let (hero, room) = translation.place(place.0, place.1);
            let entries = [Entry::Migrate(hero, room), Entry::Resume(Moment { hero, room, ..Moment::default() })];
            rests.insert(place, entries.map(|entry| carried.entries.insert_full(entry).0).into());
        }
        let mut points = Vec::new();
        for pause in unfolded.pauses.iter().filter(|pause| has_retry || pause.kind != PauseKind::Savepoint) {
            let entry = translation.moment(&pause.moment).map(|it| carried.entries.insert_full(Entry::Resume(it)).0);
            let place = (pause.moment.hero, pause.moment.room.unwrap_or_default());
            points.push(Point { node: pause.node, kind: pause.kind, place, entry });
        }
        Self { points, rests }
    }

    /// Puts the notes into the union. `entries` are the union's nodes, and `slice` is that of the new release with them.
    pub fn note(&self, old: &Graph, union: &mut Union, entries: &[NodeId], slice: &Slice) -> Saves {
        let kind = |(hero, room), entry: usize, is_savepoint| {
            let migration = entries[self.rests[&(hero, room)].0];
            Kind { hero, room, migration, entry: slice.next_kept(entries[entry]), is_savepoint }
        };
        let mut kinds: Interned<_> = places(old).map(|place| kind(place, self.rests[&place].1, false)).collect();
        let (at_rest, mut notes) = (kinds.len(), Vec::new());
        let resumed =
            |wanted| self.points.iter().filter(move |it| it.kind == wanted).filter_map(|it| Some((it, it.entry?)));

        let waits = resumed(PauseKind::Wait).map(|(point, entry)| (point.node, kind(point.place, entry, false)));
        let matters: Vec<_> = union.old.cells.iter().map(|cell| slice.matters[cell.index()]).collect();
        let needed = needed(old, &matters, waits.collect(), |kind| kinds.contains(&kind));
        let savepoints =
            resumed(PauseKind::Savepoint).map(|(point, entry)| (point.node, kind(point.place, entry, true)));
        for (node, kind) in needed.into_iter().chain(savepoints) {
            notes.push((node, Meaning::Save(kinds.insert_full(kind).0)));
        }

        let beginnings: Vec<_> = resumed(PauseKind::Beginning).map(|(it, entry)| (it.node, it.place, entry)).collect();
        let borders: FxHashSet<_> = beginnings.iter().map(|beginning| beginning.0).collect();
        // A move begins at rest, where a save can be made anyway. As a savepoint it has more to live up to.
        let moves = old.events.iter().map(|it| (it.next, (it.hero, it.room), self.rests[&(it.hero, it.room)].1));
        let mut befores = Vec::new();
        for (what, pause) in [(Unresumable::Wait, PauseKind::Wait), (Unresumable::Savepoint, PauseKind::Savepoint)] {
            let lost = self.points.iter().filter(|point| point.kind == pause && point.entry.is_none());
            let (lost, is_savepoint) =
                (lost.map(|point| point.node).collect::<FxHashSet<_>>(), what == Unresumable::Savepoint);
            let (beginnings, mut first) =
                (beginnings.iter().copied().chain(moves.clone().filter(|_| is_savepoint)), Interned::default());
            for (node, place, entry) in beginnings.filter(|_| !lost.is_empty()) {
                let found = ahead(old, node, |it| lost.contains(&it) || borders.contains(&it));
                let found: Vec<_> = found.into_iter().filter(|it| lost.contains(it)).collect();
                if !found.is_empty() {
                    befores.push((node, Meaning::Before(kinds.insert_full(kind(place, entry, is_savepoint)).0, what)));
                    first.extend(found);
                }
            }
            notes.extend(first.into_iter().map(|node| (node, Meaning::Unresumable(what))));
        }

        let mut meanings = Interned::default();
        for (node, meaning) in notes.into_iter().chain(befores) {
            let (node, mark) = (union.old.node(node), Mark::Saved(meanings.insert_full(meaning).0));
            put_note(&mut union.graph, node, mark, matches!(meaning, Meaning::Save(_)));
        }
        Saves { kinds, at_rest, meanings }
    }
}

/// A note on a menu's free way out sees the same states as one before the menu. It lets the slice drop the options that
/// only lead back to the menu.
fn put_note(graph: &mut Graph, node: NodeId, mark: Mark, may_follow_a_menu: bool) {
    let noted = graph.add(Node::Rest);
    if let Node::Fork(Fork::Menu(_), ways) = &mut graph.nodes[node.index()]
        && let Some(way) = ways.iter_mut().rfind(|way| way.0 == When::ALWAYS && may_follow_a_menu)
    {
        let next = std::mem::replace(&mut way.1, noted);
        graph.nodes[noted.index()] = Node::Note(mark, next);
    } else {
        graph.nodes[noted.index()] = std::mem::replace(&mut graph.nodes[node.index()], Node::Note(mark, noted));
    }
}

/// Leaves out each wait from which every way leads to another of its kind, or to such a rest, with no change to a cell
/// that `matters`.
fn needed(
    graph: &Graph,
    matters: &[bool],
    mut waits: Vec<(NodeId, Kind)>,
    is_at_rest: impl Fn(Kind) -> bool,
) -> Vec<(NodeId, Kind)> {
    let endless = cycles::loops(graph, &graph.post_order());
    let mut left: FxHashSet<_> = waits.iter().copied().collect();
    waits.retain(|&(node, kind)| {
        left.remove(&(node, kind));
        let is_fatal = |node: NodeId| match graph.nodes[node.index()] {
            Node::Write(cell, ..) | Node::Map(cell, ..) => matters[cell.index()],
            Node::Rest => !is_at_rest(kind),
            Node::End | Node::Lost | Node::Unfinished | Node::Retry | Node::TooDeep => true,
            Node::Jump(_) | Node::Note(..) | Node::Fork(..) => endless.contains(&node),
        };
        let covers = |other| left.contains(&(other, kind));
        let found = ahead(graph, node, |it| covers(it) || is_fatal(it));
        let ends = |&it: &NodeId| covers(it) || it == NodeId::REST;
        let is_needed = found.iter().any(|&it| !covers(it) && is_fatal(it)) || !found.iter().any(ends);
        left.extend(is_needed.then_some((node, kind)));
        is_needed
    });
    waits
}

impl Kind {
    /// The node that a load goes on at.
    pub fn root(self, graph: &mut Graph, number: usize) -> NodeId {
        let site = Site { block: wayfare_format::BlockId(u32::MAX), pc: number as u32 };
        if self.is_savepoint { graph.add(Node::Note(Mark::Savepoint(site), self.entry)) } else { self.entry }
    }
}
