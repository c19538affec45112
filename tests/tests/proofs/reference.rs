//! The verdict by the plainest means: every move from every state, on the real engine.
//!
//! It knows nothing of the prover. Timers are held still and then fired one at a time, and each `random` is rolled
//! both ways.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use wayfare_engine::probe::{Fact, Fiber, Probe, Puppet, Random, ScriptState, Wait};
use wayfare_engine::{Bundle, Event, Game, Input, Snapshot};
use wayfare_format::{HeroId, ItemId, Story, Value};
use wayfare_pack::Verdict;
use wayfare_tests::generated::{ENDLESS_COUNTER, ENDLESS_COUNTER_LIMIT};

/// Longer than any search plays.
const HELD: u32 = 2_000_000_000;
/// How many rolls one move may take.
const ROLLS: u32 = 6;

#[derive(Clone, Debug)]
enum Move {
    Start,
    Act(String, String, Option<String>),
    Input(Input),
    Travel(String),
    CloseScreen,
    Fire(usize),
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
    let mut states: Vec<Snapshot> = vec![game.snapshot()];
    let (mut known, mut before) = (HashMap::new(), vec![Vec::new()]);
    let (mut won, mut rules, mut is_broken) = (Vec::new(), BTreeSet::new(), false);
    let mut next = 0;
    while let Some(from) = states.get(next).cloned() {
        game.restore(&from);
        for made in if next == 0 { vec![Move::Start] } else { moves(&mut game) } {
            let mut patterns = vec![(0, 0)];
            while let Some((rolls, settled)) = patterns.pop() {
                let taken = play(&mut game, &from, &made, seeds[rolls])?;
                patterns.extend((settled..taken).map(|roll| (rolls | 1 << roll, roll + 1)));
                rules.extend(
                    game.take_events()
                        .into_iter()
                        .filter_map(|it| if let Event::Rule { id } = it { Some(id) } else { None }),
                );
                if game.ended() {
                    won.push(next);
                    continue;
                }
                is_broken |= game.at_rest() && bundle.story().invariants.iter().any(|invariant| game.holds(invariant));
                let to = *known.entry(key(&game, bundle.story())).or_insert_with(|| {
                    states.push(game.snapshot());
                    before.push(Vec::new());
                    states.len() - 1
                });
                before[to].push(next);
            }
        }
        next += 1;
        (states.len() <= most).then_some(())?;
    }

    let mut winning = BTreeSet::new();
    while let Some(state) = won.pop() {
        won.extend(winning.insert(state).then_some(&before[state]).into_iter().flatten());
    }
    let verdict = match winning.len() {
        _ if is_broken => Verdict::Invariant,
        0 => Verdict::Unwinnable,
        count if count < states.len() => Verdict::DeadEnd,
        _ => Verdict::Proved,
    };
    Some(Found { verdict, states: states.len(), rules })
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
            let held = items.iter().filter(|_| verb == "use" || verb == "give");
            moves.extend(held.map(|item| Move::Act(verb.clone(), item.clone(), Some(operand.clone()))));
        }
    }
    moves.extend(game.heroes().into_iter().filter(|hero| !hero.active).map(|hero| Move::Input(Input::Switch(hero.id))));
    let story = game.bundle().story().clone();
    moves.extend(story.places().iter().map(|place| Move::Input(Input::Go(story[place.id].into()))));
    if game.travel_open() {
        moves.extend(game.destinations().into_iter().map(|to| Move::Travel(to.id)).chain([Move::CloseScreen]));
    }
    let mut timers = 0..;
    Puppet(game).each_timer(|_| moves.extend(timers.next().map(Move::Fire)));
    moves
}

/// Answers how many dice were rolled.
fn play(game: &mut Game, from: &Snapshot, made: &Move, seed: u64) -> Option<u32> {
    game.restore(from);
    *Puppet(game).dice() = Random(seed);
    // The pause of a script that polls is over by the time that anything else has happened.
    if game.at_rest() {
        Puppet(game).end_polling_pauses();
    }
    let mut number = 0;
    Puppet(game).each_timer(|left| {
        let fires = matches!(made, Move::Fire(wanted) if *wanted == number);
        *left = if fires || *left == 0 { 0 } else { HELD };
        number += 1;
    });
    match made.clone() {
        Move::Start => *game = Game::new(game.bundle().clone(), seed),
        Move::Act(verb, a, b) => _ = Puppet(game).act(&verb, &a, b.as_deref()),
        Move::Input(input) => _ = game.input(input),
        Move::Travel(to) => _ = game.travel().travel(&to, false),
        Move::CloseScreen => game.travel().close(),
        Move::Fire(_) => {}
    }
    Puppet(game).go_on();
    game.settle();
    let (now, mut dice) = (Puppet(game).dice().0, Random(seed));
    (0..=ROLLS).find(|_| dice.0 == now || dice.below(2) == 2)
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
