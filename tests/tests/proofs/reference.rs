//! The verdict by the plainest means: every move from every state, on the real engine.
//!
//! It knows nothing of the prover. Timers are held still and then fired one at a time, or else run in real time. Each `random` is rolled
//! both ways. Where a room has triggers, the hero really walks: to each target, and to taps all over the floor.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use wayfare_engine::probe::{Fact, Fiber, Probe, Puppet, Random, ScriptState, Wait, scripts_in};
use wayfare_engine::{Bundle, Event, Game, Input, Snapshot};
use wayfare_format::{Flow, HeroId, ItemId, Op, Point, RoomId, Story, Timing, Value, Zones};
use wayfare_pack::Verdict;
use wayfare_tests::generated::{ANSWERS, ENDLESS_COUNTER, ENDLESS_COUNTER_LIMIT, HALL_EDGES, HALL_TAPS};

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
pub enum Move {
    Start,
    /// The document of a save.
    Load(serde_json::Value),
    Act(String, String, Option<String>),
    /// Only taps can name an item while a target has the same id.
    Taps(Vec<Input>),
    Input(Input),
    Travel(String),
    CloseScreen,
    /// A timer, and how long it lasts if that is fixed.
    Fire(usize, Option<u32>),
    /// Real time passes, up to this long.
    Pass(u32),
}

pub struct Found {
    pub verdict: Verdict,
    pub states: usize,
    /// The ids of the rules that answered, and of the buttons that were pressed.
    pub rules: BTreeSet<String>,
    /// The ids of the endings that were won or lost.
    pub endings: BTreeSet<Option<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Timers {
    /// Any may be the next to end.
    Held,
    /// They run, and the player can act every so many milliseconds.
    Real(u32),
}

/// None if the game has more than `most` states, or rolls too many dice at once.
pub fn search(bundle: &Bundle, most: usize, timers: Timers) -> Option<Found> {
    search_from(bundle, &[Move::Start], (most, timers), &mut |_| {})
}

/// The same for all that `starts` lead to. `watch` is shown the game at every instant.
pub fn search_from(
    bundle: &Bundle,
    starts: &[Move],
    (most, timers): (usize, Timers),
    watch: &mut dyn FnMut(&Game),
) -> Option<Found> {
    // For each pattern of rolls, a seed that gives it.
    let pattern = |seed| (0..ROLLS).scan(Random(seed), |dice, roll| Some(dice.below(2) << roll)).sum::<usize>();
    let seeds = (0..1 << ROLLS).map(|wanted| (0..).find(|&seed| pattern(seed) == wanted).unwrap()).collect::<Vec<_>>();

    let mut game = Game::new(bundle.clone(), 0);
    let mut snapshots: Vec<Snapshot> = vec![game.snapshot()];
    let (mut known, mut states) = (HashMap::new(), Vec::new());
    let (mut rules, mut endings, mut is_broken) = (BTreeSet::new(), BTreeSet::new(), false);
    while let Some(from) = snapshots.get(states.len()).cloned() {
        game.restore(&from);
        let mut state = State { at_rest: game.at_rest() && !states.is_empty(), edges: Vec::new() };
        for made in if states.is_empty() { starts.to_vec() } else { moves(&game, timers) } {
            let (mut patterns, mut outcomes) = (vec![(0, 0)], Vec::new());
            while let Some((rolls, settled)) = patterns.pop() {
                let (taken, interrupts) = play_with(timers, &mut game, &from, &made, seeds[rolls], watch)?;
                patterns.extend((settled..taken).map(|roll| (rolls | 1 << roll, roll + 1)));
                let events = game.take_events();
                let is_stopped =
                    |event: &Event| matches!(event, Event::Fault { message } if message.contains("a retry"));
                let is_endless = !game.ended() && !game.is_settled() || events.iter().any(is_stopped);
                rules.extend(
                    events.into_iter().filter_map(|it| {
                        if let Event::Rule { id } | Event::Press { id } = it { Some(id) } else { None }
                    }),
                );
                let stop = if is_endless { Some(Outcome::Endless) } else { ending(&game) };

                if matches!(stop, Some(Outcome::Win | Outcome::Loss)) {
                    endings.insert(game.ending().map(|ending| ending.id));
                }
                let outcome = stop.unwrap_or_else(|| {
                    is_broken |= game.at_rest() && bundle.story().invariants.iter().any(|it| game.holds(it));
                    Outcome::State(
                        *known.entry((key(&game, bundle.story()), times_left(&game, timers))).or_insert_with(|| {
                            snapshots.push(game.snapshot());
                            snapshots.len() - 1
                        }),
                    )
                });
                outcomes.push((outcome, interrupts));
            }
            let needs_no_rest = matches!(
                made,
                Move::Start
                    | Move::Load(_)
                    | Move::Fire(..)
                    | Move::Pass(_)
                    | Move::Input(Input::Choose(_) | Input::Type(_))
            );
            let delay = if let Move::Fire(_, delay) = made { delay } else { None };
            state.edges.push(Edge { needs_no_rest, delay, outcomes });
        }
        states.push(state);
        (snapshots.len() <= most).then_some(())?;
    }
    let verdict = if is_broken { Verdict::Invariant } else { judgement::verdict(&states) };
    Some(Found { verdict, states: states.len(), rules, endings })
}

/// How the game has ended, if it has.
pub fn ending(game: &Game) -> Option<Outcome> {
    if game.ending().is_some_and(|ending| ending.loss) {
        return Some(Outcome::Loss);
    }
    // The journal leaves out those that are hidden, which are needed all the same.
    let objectives = &game.story().objectives;
    let is_finished = objectives.iter().all(|objective| {
        let mut with_parents = std::iter::successors(Some(objective), |part| Some(&objectives[part.parent? as usize]));
        game.holds(&objective.done) || with_parents.any(|it| it.optional)
    });
    game.ended().then_some(if is_finished { Outcome::Win } else { Outcome::Unfinished })
}

/// Every action, whether or not it can be made now.
pub fn actions(game: &Game) -> Vec<Move> {
    let items = game.bag().into_iter().map(|item| item.id).collect::<Vec<_>>();
    let targets = game.targets().into_iter().map(|target| target.id).collect::<Vec<_>>();
    let (shadowed, plain) = items.iter().cloned().partition::<Vec<_>, _>(|item| targets.contains(item));
    let (story, mut moves) = (game.bundle().story(), Vec::new());
    for (verb, joins) in story.verbs.iter().map(|verb| (story[verb.id].to_owned(), verb.join.is_some())) {
        let held = if joins { &items[..] } else { &[] };
        for operand in targets.iter().chain(&plain) {
            moves.push(Move::Act(verb.clone(), operand.clone(), None));
            moves.extend(held.iter().map(|item| Move::Act(verb.clone(), item.clone(), Some(operand.clone()))));
        }
        for last in shadowed.iter().map(|item| Input::Item(item.clone())) {
            let pick = Input::Verb(verb.clone());
            moves.extend((!joins).then(|| Move::Taps(vec![pick.clone(), last.clone()])));
            moves.extend(
                held.iter().map(|item| Move::Taps(vec![pick.clone(), Input::Item(item.clone()), last.clone()])),
            );
        }
    }
    moves
}

/// The places that the map lets a player go to.
pub fn places(game: &Game) -> Vec<String> {
    let places = game.map().into_iter().flat_map(|map| map.regions).flat_map(|region| region.places);
    places.filter(|place| !place.current).map(|place| place.id).collect()
}

/// The destinations that can be pressed on the travel screen.
pub fn destinations(game: &Game) -> Vec<String> {
    let is_ready = shows_travel_screen(game) && game.trip().is_none();
    let listed = game.destinations().into_iter().filter(|to| is_ready && to.open && to.world != game.live_world_name());
    listed.map(|to| to.id).collect()
}

fn moves(game: &Game, timers: Timers) -> Vec<Move> {
    if game.question().is_some() {
        return ANSWERS.iter().map(|&answer| Move::Input(Input::Type(answer.into()))).collect();
    } else if !game.at_rest() {
        return (0..game.choices().len()).map(|index| Move::Input(Input::Choose(index))).collect();
    }
    let mut moves = actions(game);
    moves.extend(game.heroes().into_iter().filter(|hero| !hero.active).map(|hero| Move::Input(Input::Switch(hero.id))));
    if has_triggers(game) {
        moves.extend(HALL_TAPS.map(|at| Move::Input(Input::Tap(at.into()))));
    }
    moves.extend(places(game).into_iter().map(|place| Move::Input(Input::Go(place))));
    moves.extend(destinations(game).into_iter().map(Move::Travel));
    moves.extend(shows_travel_screen(game).then_some(Move::CloseScreen));
    let story = game.story();
    moves.extend(story.panels.buttons.iter().map(|button| Move::Input(Input::Press(story[button.id].into()))));
    match timers {
        Timers::Held => {
            moves.extend(delays(game).into_iter().enumerate().map(|(timer, delay)| Move::Fire(timer, delay)))
        }
        Timers::Real(step) => moves.extend(game.next_wake().map(|wake| Move::Pass(wake.min(step)))),
    }
    moves
}

fn times_left(game: &Game, timers: Timers) -> BTreeSet<String> {
    let (probe, mut times) = (Probe(game), BTreeSet::new());
    for (script, state) in probe.scripts().filter(|_| timers != Timers::Held) {
        match state {
            ScriptState::Waiting(fiber) => fiber.each(|fiber| match &fiber.wait {
                Wait::Timer(left) => _ = times.insert(format!("{script:?} {left}")),
                Wait::Line(line) => _ = times.insert(format!("{script:?} {}", line.left)),
                _ => {}
            }),
            other => _ = times.insert(format!("{script:?} {other:?}")),
        }
    }
    times.extend(probe.trip().filter(|_| timers != Timers::Held).map(|trip| trip.1.to_string()));
    times
}

fn shows_travel_screen(game: &Game) -> bool {
    game.travel_open() && game.modal_panel().is_none()
}

fn has_triggers(game: &Game) -> bool {
    !game.story().triggers(game.room_index()).is_empty()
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
pub fn play(game: &mut Game, from: &Snapshot, made: &Move, seed: u64) -> Option<(u32, bool)> {
    play_with(Timers::Held, game, from, made, seed, &mut |_| {})
}

/// A save file with this document, and these dice.
fn save_file(mut document: serde_json::Value, seed: u64) -> Vec<u8> {
    for moment in ["/now", "/before"] {
        if let Some(moment) = document.pointer_mut(moment) {
            moment["random"] = seed.into();
        }
    }
    let body = document.to_string();
    format!("wayfare-save 2 {:08x}\n{body}", crc32fast::hash(body.as_bytes())).into_bytes()
}

fn play_with(
    timers: Timers,
    game: &mut Game,
    from: &Snapshot,
    made: &Move,
    seed: u64,
    watch: &mut dyn FnMut(&Game),
) -> Option<(u32, bool)> {
    game.restore(from);
    *Puppet(game).dice() = Random(seed);
    // Picking takes no time, and whatever is refused of it comes to nothing.
    let picks = if let Move::Taps(taps) = made { &taps[..taps.len() - 1] } else { &[] };
    let is_picked = picks.iter().all(|tap| game.input(tap.clone()).is_ok());
    // The pause of a script that polls is over by the time that anything else has happened.
    if game.at_rest() {
        Puppet(game).end_polling_pauses();
    }
    let mut number = 0;
    Puppet(game).each_timer(|left| {
        let fires = matches!(made, Move::Fire(wanted, _) if *wanted == number);
        if timers == Timers::Held {
            *left = if fires || *left == 0 { 0 } else { HELD };
        }
        number += 1;
    });
    match made.clone() {
        Move::Start => *game = Game::new(game.bundle().clone(), seed),
        Move::Load(document) => {
            *game = Game::new(game.bundle().clone(), seed);
            game.take_events();
            game.load(&save_file(document, seed)).unwrap();
        }
        Move::Act(verb, a, b) if has_triggers(game) => _ = game.input(Input::Act { verb, a, b }),
        Move::Act(verb, a, b) => _ = Puppet(game).act(&verb, &a, b.as_deref()),
        Move::Taps(taps) => {
            if !is_picked || game.input(taps[taps.len() - 1].clone()).is_err() {
                _ = game.input(Input::Cancel);
            }
        }
        Move::Input(input) => _ = game.input(input),
        Move::Travel(to) => _ = game.travel().travel(&to, false),
        Move::CloseScreen => game.travel().close(),
        Move::Fire(..) => {}
        Move::Pass(ms) => game.advance(ms),
    }
    Puppet(game).go_on();
    let mut interrupts = false;
    for _ in 0..MOST_WAKES {
        watch(game);
        interrupts |= Probe(game).foreground().is_some_and(|fiber| fiber.script.is_some());
        let Some(wake) = game.next_wake().filter(|_| !game.is_settled()) else { break };
        game.advance(wake);
    }
    let (now, mut dice) = (Puppet(game).dice().0, Random(seed));
    (0..=ROLLS).find(|_| dice.0 == now || dice.below(2) == 2).map(|rolls| (rolls, interrupts))
}

/// Everything that the story knows, but for the turn of each fallback line and the far values of the endless counter.
pub fn key(game: &Game, story: &Story) -> String {
    let probe = Probe(game);
    let mut parts = Vec::new();
    for (fact, value) in probe.facts() {
        match (fact, value) {
            (Fact::Tally(_, key), _) if story[key].starts_with("fallback") => {}
            (Fact::Flag(flag), Value::Int(count)) if story[flag] == *ENDLESS_COUNTER => {
                parts.push(format!("{}", count.min(ENDLESS_COUNTER_LIMIT)));
            }
            _ => parts.push(format!("{fact:?} {value:?} {:?}", probe.made_text(fact))),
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
        for room in (0..story.rooms.len()).map(RoomId::new).filter(|&room| !story.triggers(room).is_empty()) {
            // Two places are alike if they are in the same zones and between the same edges.
            let corners = || story.triggers(room).iter().flat_map(|trigger| &trigger.outline);
            let is_used = |x: &&f64| !story.scene(room).gates.is_empty() || corners().any(|corner| corner.x == **x);
            let edges_before = |at: Point| HALL_EDGES.iter().filter(is_used).filter(|&&x| x < at.x).count();
            // The way round the island leads past its front.
            let is_in_front = |at: Point| at.x > 366.0 && at.y > 360.0;
            let part = |at| (Zones::at(story.triggers(room), at), edges_before(at), is_in_front(at));
            write!(key, "{:?}", probe.position(room, story[story[hero].character].id).map(part)).unwrap();
        }
        let bag = (0..story.items.len()).map(|item| probe.holding(hero, ItemId::new(item))).collect::<Vec<_>>();
        write!(key, "{:?} {:?} {bag:?}", probe.room_of(hero), probe.site_of(hero)).unwrap();
    }
    for hero in (0..story.heroes.len()).map(HeroId::new).filter(|_| story.has_back) {
        write!(key, "{:?}", probe.trail(hero)).unwrap();
    }
    if let Some(savepoint) = probe.savepoint() {
        let mut earlier = Game::new(game.bundle().clone(), 0);
        earlier.restore(savepoint);
        write!(key, "[{}]", self::key(&earlier, story)).unwrap();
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
