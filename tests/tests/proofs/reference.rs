//! The verdict by the plainest means: every move from every state, on the real engine.
//!
//! It knows nothing of the prover. Timers are held still and then fired one at a time, and each `random` is rolled
//! both ways.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use wayfare_engine::probe::{Fact, Fiber, Probe, Puppet, Random, ScriptState, Wait, scripts_in};
use wayfare_engine::{Bundle, Event, Game, Input, Snapshot};
use wayfare_format::{Flow, HeroId, ItemId, Op, Story, Timing, Value};
use wayfare_pack::Verdict;
use wayfare_tests::generated::{ENDLESS_COUNTER, ENDLESS_COUNTER_LIMIT};

use crate::judgement::{self, Edge, Outcome, State};

/// Longer than any search plays.
const HELD: u32 = 2_000_000_000;
/// How many rolls one move may take.
const ROLLS: u32 = 6;
/// No generated sequence that ends waits this often.
const MOST_WAKES: u32 = 300;
/// The pause between two passes of a script.
const TICK: u32 = 20;

#[derive(Clone, Debug)]
enum Move {
    Start,
    Act(String, String, Option<String>),
    Input(Input),
    Travel(String),
    CloseScreen,
    /// A timer, and how long it lasts if that is fixed.
    Fire(usize, Option<u32>),
}

pub struct Found {
    pub verdict: Verdict,
    pub states: usize,
    /// The ids of the rules that answered.
    pub rules: BTreeSet<String>,
}

/// None if the game has more than `most` states, or rolls too many dice at once.
pub fn search(bundle: &Bundle, most: usize) -> Option<Found> {
    // For each pattern of rolls, a seed that gives it.
    let pattern = |seed| (0..ROLLS).scan(Random(seed), |dice, roll| Some(dice.below(2) << roll)).sum::<usize>();
    let seeds = (0..1 << ROLLS).map(|wanted| (0..).find(|&seed| pattern(seed) == wanted).unwrap()).collect::<Vec<_>>();

    let mut game = Game::new(bundle.clone(), 0);
    let mut snapshots: Vec<Snapshot> = vec![game.snapshot()];
    let (mut known, mut states) = (HashMap::new(), Vec::new());
    let (mut rules, mut is_broken) = (BTreeSet::new(), false);
    while let Some(from) = snapshots.get(states.len()).cloned() {
        game.restore(&from);
        let mut state = State { at_rest: game.at_rest() && !states.is_empty(), edges: Vec::new() };
        for made in if states.is_empty() { vec![Move::Start] } else { moves(&mut game) } {
            let (mut patterns, mut outcomes) = (vec![(0, 0)], Vec::new());
            while let Some((rolls, settled)) = patterns.pop() {
                let (taken, interrupts) = play(&mut game, &from, &made, seeds[rolls])?;
                patterns.extend((settled..taken).map(|roll| (rolls | 1 << roll, roll + 1)));
                rules.extend(
                    game.take_events()
                        .into_iter()
                        .filter_map(|it| if let Event::Rule { id } = it { Some(id) } else { None }),
                );
                let stop = ending(&game).or((!game.is_settled()).then_some(Outcome::Endless));

                let outcome = stop.unwrap_or_else(|| {
                    is_broken |= game.at_rest() && bundle.story().invariants.iter().any(|it| game.holds(it));
                    Outcome::State(*known.entry(key(&game, bundle.story())).or_insert_with(|| {
                        snapshots.push(game.snapshot());
                        snapshots.len() - 1
                    }))
                });
                outcomes.push((outcome, interrupts));
            }
            let needs_no_rest = matches!(made, Move::Start | Move::Fire(..) | Move::Input(Input::Choose(_)));
            let delay = if let Move::Fire(_, delay) = made { delay } else { None };
            state.edges.push(Edge { needs_no_rest, delay, outcomes });
        }
        states.push(state);
        (snapshots.len() <= most).then_some(())?;
    }
    let verdict = if is_broken { Verdict::Invariant } else { judgement::verdict(&states) };
    Some(Found { verdict, states: states.len(), rules })
}

/// How the game has ended, if it has.
pub fn ending(game: &Game) -> Option<Outcome> {
    // The depth of the optional objective that the next ones may be parts of.
    let mut optional = None;
    let is_finished = game.journal().into_iter().all(|goal| {
        optional = optional.filter(|&depth| depth < goal.depth).or(goal.optional.then_some(goal.depth));
        goal.done || optional.is_some()
    });
    game.ended().then_some(if is_finished { Outcome::Win } else { Outcome::Unfinished })
}

fn moves(game: &mut Game) -> Vec<Move> {
    if !game.at_rest() {
        return (0..game.choices().len()).map(|index| Move::Input(Input::Choose(index))).collect();
    }
    let items = game.bag().into_iter().map(|item| item.id).collect::<Vec<_>>();
    let operands = game.targets().into_iter().map(|target| target.id).chain(items.clone()).collect::<Vec<_>>();
    let mut moves = Vec::new();
    for verb in game.verbs().into_iter().map(|verb| verb.id) {
        for operand in &operands {
            moves.push(Move::Act(verb.clone(), operand.clone(), None));
            let held = items.iter().filter(|_| verb != "talk");
            moves.extend(held.map(|item| Move::Act(verb.clone(), item.clone(), Some(operand.clone()))));
        }
    }
    moves.extend(game.heroes().into_iter().filter(|hero| !hero.active).map(|hero| Move::Input(Input::Switch(hero.id))));
    let story = game.bundle().story().clone();
    moves.extend(story.places().iter().map(|place| Move::Input(Input::Go(story[place.id].into()))));
    if game.travel_open() {
        moves.extend(game.destinations().into_iter().map(|to| Move::Travel(to.id)).chain([Move::CloseScreen]));
    }
    moves.extend(delays(game).into_iter().enumerate().map(|(timer, delay)| Move::Fire(timer, delay)));
    moves
}

/// For each timer, in the order of `each_timer`: how long it was set for, if that is fixed.
fn delays(game: &Game) -> Vec<Option<u32>> {
    let (probe, story) = (Probe(game), game.bundle().story());
    let mut delays = Vec::from_iter(probe.trip().map(|_| None));
    for (script, _) in scripts_in(story, probe.room_of(probe.active())) {
        match probe.script(script) {
            Some(ScriptState::Pausing(_)) => delays.push(Some(TICK)),
            Some(ScriptState::Waiting(fiber)) => fiber.each(|fiber| {
                if let (Wait::Timer(_) | Wait::Line(_), Some(at)) = (&fiber.wait, fiber.cursor()) {
                    delays.push(match &story[at.block].ops[at.pc as usize - 1] {
                        Op::Flow(Flow::WaitEvent(_)) => Some(TICK),
                        op => {
                            if let Timing::Fixed(ms) = op.timing() {
                                Some(ms)
                            } else {
                                None
                            }
                        }
                    });
                }
            }),
            _ => {}
        }
    }
    delays
}

/// Answers how many dice were rolled, and whether a script held the foreground.
fn play(game: &mut Game, from: &Snapshot, made: &Move, seed: u64) -> Option<(u32, bool)> {
    game.restore(from);
    *Puppet(game).dice() = Random(seed);
    // The pause of a script that polls is over by the time that anything else has happened.
    if game.at_rest() {
        Puppet(game).end_polling_pauses();
    }
    let mut number = 0;
    Puppet(game).each_timer(|left| {
        let fires = matches!(made, Move::Fire(wanted, _) if *wanted == number);
        *left = if fires || *left == 0 { 0 } else { HELD };
        number += 1;
    });
    match made.clone() {
        Move::Start => *game = Game::new(game.bundle().clone(), seed),
        Move::Act(verb, a, b) => _ = Puppet(game).act(&verb, &a, b.as_deref()),
        Move::Input(input) => _ = game.input(input),
        Move::Travel(to) => _ = game.travel().travel(&to, false),
        Move::CloseScreen => game.travel().close(),
        Move::Fire(..) => {}
    }
    Puppet(game).go_on();
    let mut interrupts = false;
    for _ in 0..MOST_WAKES {
        interrupts |= Probe(game).foreground().is_some_and(|fiber| fiber.script.is_some());
        let Some(wake) = game.next_wake().filter(|_| !game.is_settled()) else { break };
        game.advance(wake);
    }
    let (now, mut dice) = (Puppet(game).dice().0, Random(seed));
    (0..=ROLLS).find(|_| dice.0 == now || dice.below(2) == 2).map(|rolls| (rolls, interrupts))
}

/// Everything that the story knows, but for the turn of each fallback line and the far values of the endless counter.
fn key(game: &Game, story: &Story) -> String {
    let probe = Probe(game);
    let mut parts = Vec::new();
    for (fact, value) in probe.facts() {
        match (fact, value) {
            (Fact::Tally(_, key), _) if story[key].starts_with("fallback") => {}
            (Fact::Flag(flag), Value::Int(count)) if story[flag] == *ENDLESS_COUNTER => {
                parts.push(format!("{}", count.min(ENDLESS_COUNTER_LIMIT)));
            }
            _ => parts.push(format!("{fact:?} {value:?}")),
        }
    }
    parts.extend(probe.all_loose().map(|loose| format!("{loose:?}")));
    parts.extend(probe.scripts().map(|(script, state)| match state {
        ScriptState::Waiting(fiber) => format!("{script:?} {}", place(fiber)),
        ScriptState::Pausing(_) => format!("{script:?} paused"),
        other => format!("{script:?} {other:?}"),
    }));
    parts.sort();
    let mut key = format!("{parts:?} {:?} {:?} {:?}", probe.active(), probe.trip().map(|trip| trip.0), probe.shuttle());
    for hero in (0..story.heroes.len()).map(HeroId::new) {
        let bag = (0..story.items.len()).map(|item| probe.holding(hero, ItemId::new(item))).collect::<Vec<_>>();
        write!(key, "{:?} {:?} {bag:?}", probe.room_of(hero), probe.site_of(hero)).unwrap();
    }
    key + &probe.foreground().map(place).unwrap_or_default()
}

/// Where a sequence stands, whatever time it has left there.
fn place(fiber: &Fiber) -> String {
    let wait = match &fiber.wait {
        Wait::Timer(_) | Wait::Line(_) => "timer".into(),
        Wait::Branches(branches) => branches.iter().map(place).collect(),
        other => format!("{other:?}"),
    };
    format!("({:?} {wait})", fiber.frames)
}
