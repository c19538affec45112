//! Makes what a bundle needs for its hints.

use wayfare_compiler::lint::{Cause, hidden_targets};
use wayfare_engine::Bundle;
use wayfare_format::{RoomId, Story, Value, encode};
use wayfare_hints::guidebook::{self, Class, Guidebook, Menu, Reading, Source, Stand};

use crate::budget::{Budget, Spent};
use crate::facts::StateVar;
use crate::fiber::{Fiber, Frame, Wait};
use crate::graph::{Fork, Graph, Input, Interned, Mark, ScriptPosition, ScriptPositions, Test, Uncertainty};
use crate::machine::{Machine, StepId};
use crate::planning::{Kept, Modelling, Planner, Target};
use crate::position::Position;
use crate::slice::Slice;
use crate::unfold::{self, Carried, Depth};
use crate::words::Words;

/// The repeats and the nesting of each attempt.
const DEPTHS: [(usize, u32); 4] = [(1, 6), (2, 9), (4, 14), (12, 30)];
/// How many values a flag that an expression reads may hold, in each attempt.
const VALUES: [usize; 3] = [48, 400, 2500];
const MEMORY: usize = 1 << 30;
/// What the first attempt, and what each later one, may spend, in checks of the budget.
const SHARES: [u64; 2] = [60_000, 3000];
/// What the search for a limit of the model may take, in about milliseconds.
const EFFORT: u64 = 200;

/// The bytes of the hints' section, or why there can be none.
pub(crate) fn guidebook(bundle: &Bundle) -> Result<Vec<u8>, String> {
    let mut report = |_| {};
    let budget = Budget::new(None, MEMORY, &mut report);
    let mut hidden = hidden_targets(bundle);
    // Where tweens have left things cannot always be read off a running game.
    hidden.retain(|target| !matches!(target.cause, Cause::Moved(_)));
    let (mut depth, mut breadth, mut best) = (0, 0, None);
    while let (Some(&(repeats, nesting)), Some(&values)) = (DEPTHS.get(depth), VALUES.get(breadth)) {
        let attempt = || {
            let depth = Depth { repeats, nesting, guesses_worlds: repeats <= 2, values };
            attempt(
                bundle.story(),
                &unfold::unfold(bundle, &hidden, depth, &Carried::default(), &budget)?.graph,
                &budget,
            )
        };
        match budget.optional(SHARES[usize::from(best.is_some())], attempt) {
            Some(Ok((book, shortfall))) => {
                best = Some(book);
                match shortfall {
                    Some(Shortfall::Depth) => depth += 1,
                    Some(Shortfall::Values) => breadth += 1,
                    None => break,
                }
            }
            Some(Err(why)) if best.is_none() => return Err(why),
            Some(Err(_)) | None => break,
        }
    }
    best.map(|book| encode(&book)).ok_or_else(|| "its rules have too many cases".into())
}

/// What a player can get beyond, and another attempt could follow further.
enum Shortfall {
    Depth,
    Values,
}

fn attempt(story: &Story, graph: &Graph, budget: &Budget) -> Spent<Result<(Guidebook, Option<Shortfall>), String>> {
    if let Some(limit) = graph.beyond {
        return Ok(Err(Words { story, source_map: None }.limit(limit, graph)));
    }
    if let Some(trouble) = &graph.floors.trouble {
        return Ok(Err(trouble.clone()));
    }
    let slice = Slice::new(graph, |mark| matches!(mark, Mark::Limit(_)), budget)?;
    let mut is_reached = vec![false; graph.nodes.len()];
    for node in graph.post_order() {
        is_reached[node.index()] = true;
    }
    let menus: Vec<_> = graph.menus.iter().filter(|menu| is_reached[menu.node.index()]).collect();
    let nodes: Vec<_> = menus.iter().map(|menu| menu.node).collect();
    let (mut machine, mut steps) = Machine::unordered(graph, &slice, 0, &nodes, budget)?;
    let is_far_count = |step| matches!(machine.fork(step), Some(Fork::Unsure(Uncertainty::Count(_))));
    if (0..machine.steps.len()).map(StepId::new).any(is_far_count) {
        (machine, steps) = Machine::unordered(graph, &slice, 1, &nodes, budget)?;
    }

    let mut planner = Planner::new(&machine, graph, story);
    let shortfall = shortfall(&mut planner, graph, budget)?;
    let mut modelling = planner.modelling;
    let menus = menus.iter().zip(steps).map(|(menu, step)| Menu {
        site: (menu.site.block, menu.site.pc),
        hero: menu.hero,
        room: menu.room,
        frames: menu.frames.iter().map(|&cursor| cursor.into()).collect(),
        step: modelling.step(step),
        matters: slice.next_kept(menu.node) == menu.node && machine.fork(step) == Some(Fork::Menu(menu.site)),
    });
    let menus = menus.collect::<Interned<_>>().into_iter().collect();
    let mut answers: Vec<_> =
        graph.answers.iter().map(|(site, typed)| ((site.block, site.pc), typed.clone())).collect();
    answers.sort_unstable();
    let mut scripts: Vec<_> = graph.scripts.iter().map(|(&key, places)| (key, stands(places))).collect();
    scripts.sort_by_key(|script| script.0);
    let floor = |room| Some(graph.floors.regions(room)?.outline(room));
    let book = Guidebook {
        model: modelling.model().into(),
        readings: readings(&machine, &modelling, graph, &slice, story),
        inputs: modelling.inputs.iter().map(|&it| input(it)).collect(),
        menus,
        answers,
        scripts,
        floors: (0..graph.rooms).map(RoomId::new).filter_map(floor).collect(),
    };
    Ok(Ok((book, shortfall)))
}

fn shortfall(planner: &mut Planner, graph: &Graph, budget: &Budget) -> Spent<Option<Shortfall>> {
    let (machine, start) = (planner.machine, Position::start(planner.machine));
    if start.step == StepId::TOO_DEEP {
        return Ok(Some(if graph.is_cut { Shortfall::Values } else { Shortfall::Depth }));
    }
    let limits: Vec<_> = machine.marks().into_values().flatten().collect();
    let mut reaches = |steps| planner.plan(&start, &Target::Steps(steps), EFFORT, budget).map(|plan| plan.is_some());
    if graph.is_cut && !limits.is_empty() && reaches(limits)? {
        return Ok(Some(Shortfall::Values));
    }
    Ok(reaches(vec![StepId::TOO_DEEP])?.then_some(Shortfall::Depth))
}

fn readings(machine: &Machine, modelling: &Modelling, graph: &Graph, slice: &Slice, story: &Story) -> Vec<Reading> {
    let made = |value| match value {
        Value::Text(name) => name.index().checked_sub(story.names.count()),
        _ => None,
    };
    let class = |value| match made(value) {
        Some(index) => Class::Made(graph.texts.get_index(index).map_or_else(String::new, |text| text.to_string())),
        None => Class::Value(value),
    };
    let is_about_made = |test: &Test| matches!(*test, Test::Equals(it) | Test::Exactly(it) if made(it).is_some());
    let mut readings = Vec::new();
    for (variable, kept) in machine.variables.iter().zip(&modelling.kept) {
        let ranks = match kept {
            Kept::As(index, ranks) if *index > graph.heroes => ranks,
            Kept::As(..) | Kept::Presence { .. } => continue,
        };
        let mut ranked: Vec<_> = ranks.iter().zip(0..).collect();
        ranked.sort_unstable();
        let tests: Interned<_> = slice.tests[variable.cell.index()].iter().filter(|it| !is_about_made(it)).collect();
        readings.push(Reading {
            source: source(graph.cells[variable.cell.index()], graph),
            classes: ranked.into_iter().map(|(_, value)| class(variable.domain.example(value))).collect(),
            tests: (!graph.lists.contains_key(&variable.cell)).then(|| tests.into_iter().copied().collect()),
        });
    }
    readings
}

fn source(fact: StateVar, graph: &Graph) -> Source {
    match fact {
        StateVar::Story(fact) => Source::Fact(fact),
        StateVar::Count(hero, item) => Source::Count(hero, item),
        StateVar::Used(hero, item) => Source::Used(hero, item),
        StateVar::World(hero) => Source::World(hero),
        StateVar::Destination(hero) => Source::Destination(hero),
        StateVar::Previous(hero) => Source::Previous(hero),
        StateVar::Opener(hero, depth) => Source::Opener(hero, depth),
        StateVar::Kind(id) => Source::Kind(id),
        StateVar::Place(id) => Source::Place(id),
        StateVar::Within(id) => Source::Within(id),
        StateVar::Follows(id) => Source::Follows(id),
        StateVar::Region(id) => Source::Region(id, graph.floors.starts.get(&id).copied().unwrap_or_default()),
        StateVar::Script(key) => Source::Script(key),
        StateVar::Trip => Source::Trip,
        StateVar::TripLeft => Source::TripLeft,
        StateVar::Screen => Source::Screen(graph.shuttles.iter().copied().collect()),
        StateVar::Active
        | StateVar::At(..)
        | StateVar::Placing(_)
        | StateVar::Begun(_)
        | StateVar::Inherited
        | StateVar::Added(_)
        | StateVar::Clock(_) => Source::Nothing,
    }
}

fn input(input: Input) -> guidebook::Input {
    match input {
        Input::Act { verb, a, b } => guidebook::Input::Act { verb, a, b },
        Input::Switch(hero) => guidebook::Input::Switch(hero),
        Input::Stroll(region, _) => guidebook::Input::Stroll(region),
        Input::Go(place) => guidebook::Input::Go(place),
        Input::Press(button) => guidebook::Input::Press(button),
        Input::Travel(destination) => guidebook::Input::Travel(destination),
        Input::CloseScreen => guidebook::Input::CloseScreen,
        Input::Timer { .. } | Input::Trip => guidebook::Input::Wait,
    }
}

fn stands(script: &ScriptPositions) -> Vec<(Stand, i64)> {
    let alike = [ScriptPosition::Paused].into_iter().chain(script.opening.clone().map(ScriptPosition::Waiting));
    let stand = |position: ScriptPosition| {
        let value = script.value(&position)?.number()?;
        let stand = match position {
            ScriptPosition::Ready => Stand::Ready,
            ScriptPosition::Paused => Stand::Paused,
            ScriptPosition::Done => Stand::Done,
            ScriptPosition::Stopped => Stand::Stopped,
            ScriptPosition::Waiting(fiber) => Stand::Waiting(fiber.all().into_iter().map(waiting).collect()),
        };
        Some((stand, value))
    };
    script.places.iter().cloned().chain(alike).filter_map(stand).collect()
}

fn waiting(fiber: &Fiber) -> (Vec<guidebook::Frame>, guidebook::Wait) {
    let code = |frame: &Frame| if let Frame::Code(cursor) = *frame { Some(cursor.into()) } else { None };
    let wait = match fiber.wait {
        Wait::Nothing => guidebook::Wait::Nothing,
        Wait::Timer(_) => guidebook::Wait::Timer,
        Wait::Branches(_) => guidebook::Wait::Branches,
        Wait::Until(_) => guidebook::Wait::Until,
        Wait::Event(event) => guidebook::Wait::Event(event),
    };
    (fiber.frames.iter().filter_map(code).collect(), wait)
}
