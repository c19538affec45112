//! A story as a flat list of things that can happen: what sets each off, under which conditions, and what it changes.

use indexmap::IndexMap;
use wayfare_format::*;

use super::words;

/// The most routine calls that are followed for one block.
const MOST_CALLS: usize = 256;

pub(super) struct StoryAction<'a> {
    pub site: ActionSite,
    pub trigger: Trigger<'a>,
    /// In the author's words: `Use key with door`.
    pub label: String,
    pub when: Vec<Cond>,
    pub effects: Vec<&'a Op>,
    pub block: BlockId,
}

/// What `here` and `self` mean. Without a room it can happen anywhere.
#[derive(Clone, Copy, Default)]
pub(super) struct ActionSite {
    pub room: Option<RoomId>,
    pub this: Option<Name>,
}

#[derive(Clone, Copy)]
pub(super) enum Trigger<'a> {
    /// It happens when the hero is in the room.
    Presence,
    /// A rule, which answers unless one of the `earlier` rules does.
    Rule {
        rule: &'a Rule,
        earlier: &'a [Rule],
    },
    /// Looking at it, or talking to it.
    Target(Ref),
    LookAtItem(ItemId),
    Event(Name),
}

/// The conditions around an instruction, and the topic or choice that it follows from.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Branch {
    when: Vec<Cond>,
    offer: Option<TextId>,
}

struct Gathering<'a> {
    story: &'a Story,
    actions: Vec<StoryAction<'a>>,
}

pub(super) fn gather(story: &Story) -> Vec<StoryAction<'_>> {
    let mut all = Gathering { story, actions: Vec::new() };
    let start = ActionSite { room: Some(story.start.room), this: None };
    for block in std::iter::once(story.start.setup).chain(story.intro) {
        all.add(start, Trigger::Presence, &Cond::Always, block, || "The game begins".into());
    }
    for room in (0..story.rooms.len()).map(RoomId::new) {
        for logic in story.logics_of(room) {
            all.logic(logic, ActionSite { room: Some(room), this: None });
        }
        for (thing, of) in story.things_of(room).filter_map(|thing| Some((thing, thing.object_type?))) {
            all.logic(&story[story[of].logic], ActionSite { room: Some(room), this: Some(thing.id) });
        }
    }
    all.logic(&story.logic, ActionSite::default());
    for button in &story.panels.buttons {
        let label = || format!("Press {}", &story[button.id]);
        all.add(ActionSite::default(), Trigger::Presence, &button.when, button.block, label);
    }
    let spawns = story.ops().filter_map(|op| match op.writes()? {
        Write::Spawn(id, of) => of.zip(id.name()),
        _ => None,
    });
    for (of, id) in spawns.collect::<indexmap::IndexSet<_>>() {
        all.logic(&story[story[of].logic], ActionSite { room: None, this: Some(id) });
    }
    for (index, item) in story.items.iter().enumerate() {
        if let Some(look) = item.look {
            let label = || format!("Look at {}", story[item.name].source);
            all.add(ActionSite::default(), Trigger::LookAtItem(ItemId::new(index)), &Cond::Always, look, label);
        }
    }
    all.actions
}

impl<'a> Gathering<'a> {
    fn logic(&mut self, logic: &'a Logic, site: ActionSite) {
        let story = self.story;
        for (index, rule) in logic.rules.iter().enumerate() {
            let trigger = Trigger::Rule { rule, earlier: &logic.rules[..index] };
            self.add(site, trigger, &rule.when, rule.block, || words::action(story, site, rule));
        }
        for (verb, lines) in [("Look at", &logic.looks), ("Talk to", &logic.talks)] {
            for (target, block) in lines {
                let trigger = Trigger::Target(*target);
                self.add(site, trigger, &Cond::Always, *block, || {
                    format!("{verb} {}", words::thing(story, site, *target))
                });
            }
        }
        for (verb, block) in [("Enter", logic.on_enter), ("Leave", logic.on_exit)] {
            if let (Some(block), Some(room)) = (block, site.room) {
                self.add(site, Trigger::Presence, &Cond::Always, block, || {
                    format!("{verb} {}", words::room(story, room))
                });
            }
        }
        for zone in &logic.triggers {
            for (verb, block) in [("Step into", zone.on_enter), ("Step out of", zone.on_leave)] {
                if let Some(block) = block {
                    self.add(site, Trigger::Presence, &Cond::Always, block, || format!("{verb} {}", &story[zone.id]));
                }
            }
        }
        for script in &logic.scripts {
            self.add(site, Trigger::Presence, &script.when, script.block, || format!("Script {}", &story[script.id]));
        }
        for listener in &logic.listeners {
            let label = || format!("On {}", &story[listener.event]);
            self.add(site, Trigger::Event(listener.event), &Cond::Always, listener.block, label);
        }
    }

    fn add(&mut self, site: ActionSite, trigger: Trigger<'a>, when: &Cond, block: BlockId, label: impl Fn() -> String) {
        let mut branches = IndexMap::new();
        let outer = Branch { when: vec![when.clone()], offer: None };
        self.effects(block, &outer, &mut vec![block], &mut branches);
        for (Branch { mut when, offer }, effects) in branches {
            when.retain(|cond| *cond != Cond::Always);
            let label = offer.map_or_else(&label, |text| format!("{}: “{}”", label(), self.story.plain_source(text)));
            self.actions.push(StoryAction { site, trigger, label, when, effects, block });
        }
    }

    fn effects(
        &self,
        block: BlockId,
        outer: &Branch,
        called: &mut Vec<BlockId>,
        found: &mut IndexMap<Branch, Vec<&'a Op>>,
    ) {
        let Some(Block { ops, .. }) = self.story.blocks.get(block.index()) else { return };
        let mut branches = None;
        for (pc, op) in ops.iter().enumerate() {
            let routine = match op {
                _ if let Some(routine) = op.routine() => {
                    self.story.routines.get(routine.index()).map(|&(_, block)| block)
                }
                _ if makes_progress(op) => None,
                _ => continue,
            };
            let Some(inner) = &branches.get_or_insert_with(|| branches_of(ops))[pc] else { continue };
            let when = outer.when.iter().chain(&inner.when).cloned().collect();
            let branch = Branch { when, offer: inner.offer.or(outer.offer) };
            match routine {
                None => found.entry(branch).or_default().push(op),
                Some(routine) if !called.contains(&routine) && called.len() < MOST_CALLS => {
                    called.push(routine);
                    self.effects(routine, &branch, called, found);
                }
                Some(_) => {}
            }
        }
    }
}

/// Whether it can open a way that was shut.
fn makes_progress(op: &Op) -> bool {
    op.writes().is_some_and(|write| match write {
        // A list's count only picks its next branch.
        Write::Tally(_) => op.flow().is_none(),
        Write::Shown(_, shown) => shown,
        Write::Flag(..)
        | Write::Counter(_)
        | Write::State(..)
        | Write::Spawn(..)
        | Write::Gain(_)
        | Write::Place(_)
        | Write::Destination(_)
        | Write::Room(_)
        | Write::Whereabouts(..)
        | Write::Trip(_)
        | Write::Event(_)
        | Write::End(_) => true,
        // These open no way, but the map of rooms shows where they lead.
        Write::EarlierRoom | Write::Savepoint | Write::Everything => true,
        Write::Notebook => false,
        Write::Unset(_)
        | Write::Stance(_)
        | Write::Loose(_)
        | Write::Brush(_)
        | Write::Bag(_)
        | Write::ActiveHero
        | Write::Script => false,
    })
}

/// For each instruction, the conditions common to every path that reaches it; `None` if none does.
fn branches_of(ops: &[Op]) -> Vec<Option<Branch>> {
    let mut branches: Vec<Option<Branch>> = vec![None; ops.len()];
    let mut waiting = vec![(0, Branch::default())];
    // Take the earliest instruction first, so that branches are merged before the code after them is visited.
    while let Some(earliest) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) {
        let (pc, mut branch) = waiting.swap_remove(earliest);
        let Some(known) = branches.get_mut(pc as usize) else { continue };
        if let Some(known) = known {
            let when = known.when.iter().filter(|cond| branch.when.contains(cond)).cloned().collect();
            branch = Branch { when, offer: known.offer.filter(|_| known.offer == branch.offer) };
        }
        if known.replace(branch.clone()).as_ref() == Some(&branch) {
            continue;
        }
        let under = |cond: Cond| Branch { when: [&branch.when[..], &[cond]].concat(), ..branch };
        waiting.extend(ops[pc as usize].successors(pc).into_iter().map(|way| {
            let branch = match way.guard {
                Guard::Open => branch.clone(),
                Guard::If(cond) => under(cond.clone()),
                Guard::Unless(cond) => under(Cond::Not(Box::new(cond.clone()))),
                Guard::Offer(offer) => Branch { offer: Some(offer.text), ..under(offer.when.clone()) },
            };
            (way.to, branch)
        }));
    }
    branches
}
