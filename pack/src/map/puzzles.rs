//! The puzzle dependency graph: play forward as if nothing were ever lost, and join each step to those that first made it
//! possible. That order has no cycles. Whether a game can be lost is the prover's question, not this one's.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use wayfare_format::*;

use super::actions::{ActionSite, StoryAction};
use super::needs::{Fact, Need, Needs};
use super::words;

pub(super) struct Puzzles {
    /// Each step comes after all that it waits on.
    pub steps: Vec<PuzzleStep>,
    /// What never becomes possible.
    pub stuck: Vec<PuzzleStep>,
}

#[derive(Clone)]
pub(super) struct PuzzleStep {
    pub label: String,
    pub room: Option<RoomId>,
    pub block: Option<BlockId>,
    pub when: Option<String>,
    pub gives: Vec<Fact>,
    /// Earlier steps, and what it takes from each.
    pub waits_on: IndexMap<usize, Vec<Fact>>,
    /// The end waits on it.
    pub is_needed: bool,
    need: Need,
}

/// For each fact that holds, the steps that have given it so far; `None` stands for the start of the game.
type Givers = HashMap<Fact, Vec<Option<usize>>>;

impl PuzzleStep {
    fn new(label: String, room: Option<RoomId>, when: Option<String>, need: Vec<Need>, gives: Vec<Fact>) -> Self {
        let (waits_on, need) = (IndexMap::new(), Need::All(need));
        Self { label, room, block: None, when, gives, waits_on, is_needed: false, need }
    }

    pub fn ends(&self) -> bool {
        self.gives.iter().any(|fact| matches!(fact, Fact::End(_)))
    }

    /// It takes the hero somewhere and does nothing else.
    pub fn is_passage(&self) -> bool {
        self.gives.iter().all(|fact| matches!(fact, Fact::Room(_) | Fact::Shuttle))
    }
}

impl Puzzles {
    pub fn new(story: &Story, actions: &[StoryAction]) -> Self {
        let needs = Needs::new(story, actions);
        let of_action = |action: &StoryAction| {
            let when = words::conditions(story, action.site, &action.when);
            let step = PuzzleStep::new(
                action.label.clone(),
                action.site.room,
                when,
                vec![needs.of_action(action)],
                needs.given_by(action),
            );
            PuzzleStep { block: Some(action.block), ..step }
        };
        let mut waiting: Vec<_> = actions.iter().map(of_action).chain(passages(story, &needs)).collect();
        let mut possible = HashMap::<Fact, u32>::new();
        for &fact in waiting.iter().flat_map(|step| &step.gives) {
            *possible.entry(fact).or_default() += 1;
        }
        let mut givers: Givers = needs.at_the_start().map(|fact| (fact, vec![None])).collect();
        let (mut steps, mut is_strict) = (Vec::new(), true);
        loop {
            // Three coins probably come from three steps, but a single step that repeats is enough too.
            let enough = |fact: Fact, count: u32| {
                if is_strict { count.min(possible.get(&fact).map_or(1, |&all| all)) } else { 1 }
            };
            let mut ready: Vec<_> = waiting.extract_if(.., |step| step.take_from(&givers, &enough)).collect();
            if ready.is_empty() && !std::mem::replace(&mut is_strict, false) {
                break;
            }
            is_strict |= !ready.is_empty();
            // Take free passages before any puzzle, so that a lock does not look necessary when there is a long way
            // round it.
            if ready.iter().any(PuzzleStep::is_free_passage) {
                waiting.extend(ready.extract_if(.., |step| !step.is_free_passage()));
            }
            for step in ready {
                let is_free = step.is_free_passage();
                let giver = if is_free { step.waits_on.keys().copied().max() } else { Some(steps.len()) };
                for &fact in &step.gives {
                    givers.entry(fact).or_default().push(giver);
                }
                steps.extend((!is_free).then_some(step));
            }
        }
        // A type's rule need not be possible in every location.
        let done: HashSet<_> = steps.iter().filter_map(|step: &PuzzleStep| Some((step.block?, &step.when))).collect();
        waiting.retain(|step| step.block.is_none_or(|block| !done.contains(&(block, &step.when))));
        waiting.retain(|step| step.room.is_none_or(|room| givers.contains_key(&Fact::Room(room))));
        waiting
            .retain(|step| step.gives.iter().any(|fact| !givers.contains_key(fact) && !matches!(fact, Fact::Tally(_))));
        let (mut steps, mut named) = (connected(story, steps), HashSet::new());
        // A later branch of the same action is named after its result.
        for step in steps.iter_mut().filter(|step| step.block.is_some()) {
            if !named.insert((step.block, step.room, step.label.clone())) {
                step.label = format!("Then: {}", step.gives.last().map_or_else(String::new, |fact| fact.words(story)));
            }
        }
        Self { steps, stuck: waiting }
    }

    /// The pairs of an earlier and a later step, less those that a longer chain implies.
    pub fn links(&self) -> Vec<(usize, usize)> {
        let mut earlier: Vec<Vec<u64>> = Vec::new();
        let mut links = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let mut all = vec![0; index / 64 + 1];
            for &before in step.waits_on.keys() {
                for (all, more) in all.iter_mut().zip(&earlier[before]) {
                    *all |= more;
                }
            }
            for &before in step.waits_on.keys() {
                if all[before / 64] & 1 << (before % 64) == 0 {
                    links.push((before, index));
                }
                all[before / 64] |= 1 << (before % 64);
            }
            earlier.push(all);
        }
        links
    }
}

impl PuzzleStep {
    fn is_free_passage(&self) -> bool {
        self.is_passage()
            && self.waits_on.len() <= 1
            && self.waits_on.values().flatten().all(|fact| matches!(fact, Fact::Room(_)))
    }

    /// If all of the step's needs are met, records which earlier steps meet them.
    fn take_from(&mut self, givers: &Givers, enough: &impl Fn(Fact, u32) -> u32) -> bool {
        let Some(taken) = met(&self.need, givers, enough) else { return false };
        self.waits_on.clear();
        for (giver, fact) in taken {
            let facts = self.waits_on.entry(giver).or_default();
            facts.extend(Some(fact).filter(|fact| !facts.contains(fact)));
        }
        true
    }
}

/// The steps that meet `need`, by the earliest of its alternatives.
fn met(need: &Need, givers: &Givers, enough: &impl Fn(Fact, u32) -> u32) -> Option<Vec<(usize, Fact)>> {
    match need {
        &Need::Fact(fact, count) => {
            let first = givers.get(&fact)?.get(..enough(fact, count).max(1) as usize)?;
            Some(first.iter().flatten().map(|&giver| (giver, fact)).collect())
        }
        Need::All(parts) => {
            parts.iter().try_fold(Vec::new(), |all, part| Some([all, met(part, givers, enough)?].concat()))
        }
        Need::Any(parts) => parts
            .iter()
            .filter_map(|part| met(part, givers, enough))
            .min_by_key(|taken| taken.iter().map(|from| from.0).max()),
    }
}

/// Exits, boarding, other heroes, map places and trips.
fn passages(story: &Story, needs: &Needs) -> Vec<PuzzleStep> {
    let mut steps = Vec::new();
    let go = |room: RoomId| format!("Go to {}", words::room(story, room));
    for room in (0..story.rooms.len()).map(RoomId::new) {
        let site = ActionSite { room: Some(room), this: None };
        let rules = || story.logics_of(room).flat_map(|logic| &logic.rules);
        for passage in &story[room].passages {
            let exit = [Ref::Named(passage.exit)];
            let going = story[room].exit_rules.iter().find(|rule| rule.a == exit);
            let unanswered = going.map(|going| needs.past(site, rules(), &going.verbs, [&exit, &[]]));
            let need = [needs.of_target(site, exit[0], false), needs.of(site, &passage.when)]
                .into_iter()
                .chain(unanswered)
                .collect();
            let when = words::conditions(story, site, [&passage.when]);
            steps.push(PuzzleStep::new(go(passage.to), Some(room), when, need, vec![Fact::Room(passage.to)]));
        }
        for shuttle in story.things_of(room).filter(|thing| thing.shuttle.is_some()) {
            let label = format!("Board {}", words::thing(story, site, Ref::Named(shuttle.id)));
            let (target, using) =
                (Ref::Named(shuttle.id), story.verbs.iter().position(|verb| &story[verb.id] == "use"));
            let unanswered = using.map(|verb| needs.past(site, rules(), &[VerbId::new(verb)], [&[target], &[]]));
            let need = unanswered.into_iter().chain([needs.of_target(site, target, false)]).collect();
            steps.push(PuzzleStep::new(label, Some(room), None, need, vec![Fact::Shuttle]));
        }
    }
    let anywhere = ActionSite::default();
    for hero in story.heroes.iter().skip(1) {
        let (label, when) = (
            format!("Play as {}", story[story[hero.character].name].source),
            words::conditions(story, anywhere, [&hero.when]),
        );
        steps.push(PuzzleStep::new(
            label,
            None,
            when,
            vec![needs.of(anywhere, &hero.when)],
            vec![Fact::Room(hero.room)],
        ));
    }
    for (index, place) in story.places().iter().enumerate() {
        let usable = story.map.iter().map(|map| needs.of(anywhere, &map.when));
        let need = usable.chain([Fact::Place(PlaceId::new(index)).into()]).collect();
        steps.push(PuzzleStep::new(go(place.room), None, None, need, vec![Fact::Room(place.room)]));
    }
    let may_be_free = story.travel.hooks.iter().filter(|hook| hook.set_free == Some(true));
    for (destination, room) in story.travel.destinations.iter().filter_map(|place| Some((place, place.room?))) {
        let opens = destination.opens_when.iter().map(|cond| needs.of(anywhere, cond));
        let open = Need::Any(opens.chain([Fact::Destination(destination.id).into()]).collect());
        let cost =
            Need::All(destination.cost.iter().map(|&(item, count)| Need::Fact(Fact::Item(item), count)).collect());
        let is_elsewhere =
            |(field, value): &(String, Field)| field == "to" && *value != Field::Text(story[destination.id].into());
        let free = may_be_free.clone().filter(|hook| !hook.matches.iter().any(is_elsewhere));
        let paid = Need::Any(free.map(|hook| needs.of(anywhere, &hook.when)).chain([cost]).collect());
        let is_this =
            |(field, value): &(String, Field)| field == "to" && *value == Field::Text(story[destination.id].into());
        let vetoes = story.travel.hooks.iter().filter(|hook| hook.cancel.is_some() && hook.kind != HookKind::Unlock);
        let allowed =
            vetoes.filter(|hook| hook.matches.iter().all(is_this)).map(|hook| needs.unless(anywhere, &hook.when));
        let need = [Fact::Shuttle.into(), paid]
            .into_iter()
            .chain((!destination.open).then_some(open))
            .chain(allowed)
            .collect();
        let (label, when) = (
            format!("Travel to {}", story[destination.name].source),
            words::conditions(story, anywhere, &destination.opens_when),
        );
        steps.push(PuzzleStep::new(label, None, when, need, vec![Fact::Room(room)]));
    }
    steps
}

/// Keeps the steps that others wait on, and those that gain something new or end the game; marks those that a win needs.
fn connected(story: &Story, mut steps: Vec<PuzzleStep>) -> Vec<PuzzleStep> {
    let mut seen = HashSet::new();
    let is_prize = |fact: &&Fact| matches!(fact, Fact::Item(_) | Fact::Place(_) | Fact::Destination(_));
    let mut kept: Vec<_> = steps
        .iter()
        .map(|step| step.gives.iter().filter(is_prize).filter(|&&fact| seen.insert(fact)).count() > 0)
        .collect();
    for index in (0..steps.len()).rev() {
        steps[index].is_needed |= steps[index].gives.iter().any(|fact| fact.is_win(story));
        kept[index] |= steps[index].is_needed || steps[index].ends();
        let (earlier, later) = steps.split_at_mut(index);
        for &before in later[0].waits_on.keys() {
            kept[before] |= kept[index];
            earlier[before].is_needed |= later[0].is_needed;
        }
    }
    let places: Vec<_> =
        kept.iter().scan(0, |count, &kept| Some(std::mem::replace(count, *count + usize::from(kept)))).collect();
    let renumbered = |step: PuzzleStep| PuzzleStep {
        waits_on: step.waits_on.into_iter().map(|(before, facts)| (places[before], facts)).collect(),
        ..step
    };
    steps.into_iter().zip(kept).filter(|&(_, kept)| kept).map(|(step, _)| renumbered(step)).collect()
}
