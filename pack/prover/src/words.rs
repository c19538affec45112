//! The parts of a proof, in the author's words.

use wayfare_engine::probe::{Operand, Owner};
use wayfare_format::{BlockId, Flow, HeroId, Name, Op, Placement, Ref, RoomId, Story, Value};

use super::facts::{ScriptKey, StateVar, StoryFact};
use super::graph::{Count, Event, Fork, Graph, Input, Limit, Site, Uncertainty};
use super::proof::Written;
use super::prover::Prover;
use super::ranges::MOST_CASES;
use wayfare_compiler::diagnostics::Span;
use wayfare_compiler::source_map::SourceMap;

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub story: &'a Story,
    pub source_map: Option<&'a SourceMap>,
}

impl<'a> Words<'a> {
    pub fn of(prover: Prover<'a>) -> Self {
        Self { story: prover.bundle.story(), source_map: prover.source_map }
    }

    fn place(self, span: impl FnOnce(&SourceMap) -> Option<&Span>) -> Option<Written> {
        let (file, line) = self.source_map?.locate(*span(self.source_map?)?);
        (!file.is_empty()).then(|| Written { file: file.into(), line })
    }

    pub fn block_place(self, block: BlockId) -> Option<Written> {
        self.place(|map| map.blocks.get(block.index()))
    }

    pub fn room_place(self, room: RoomId) -> Option<Written> {
        self.place(|map| map.rooms.get(room.index()))
    }

    pub fn invariant_place(self, index: usize) -> Option<Written> {
        self.place(|map| map.invariants.get(index))
    }

    fn offered(self, site: Site, number: u32) -> Option<&'a wayfare_format::Offer> {
        match &self.story[site.block].ops[site.pc as usize] {
            Op::Flow(Flow::Choose { offers, .. }) | Op::Flow(Flow::Topics { offers }) => offers.get(number as usize),
            _ => None,
        }
    }

    pub fn offer_place(self, site: Site, number: u32) -> Option<Written> {
        self.site_place(Site { pc: self.offered(site, number)?.to, ..site })
    }

    /// Where an option's branch, or a line or a jump in Yarn, is written; for anything else, its block.
    pub fn site_place(self, site: Site) -> Option<Written> {
        self.place(|map| map.offers.get(&(site.block, site.pc))).or_else(|| self.block_place(site.block))
    }

    pub fn offer(self, site: Site, number: u32) -> std::borrow::Cow<'a, str> {
        self.offered(site, number).map_or("".into(), |offer| self.story.plain_source(offer.text))
    }

    pub fn rule(self, block: BlockId) -> String {
        let written = self.story.logics.iter().chain([&self.story.logic]).flat_map(|logic| &logic.rules);
        let mut rules = written.chain(self.story.rooms.iter().flat_map(|room| &room.exit_rules));
        self.story[rules.find(|rule| rule.block == block).map_or(self.story[block].label, |rule| rule.id)].into()
    }

    /// A block's label, with its file and line where they are known.
    pub fn block(self, block: BlockId) -> String {
        let place = self.block_place(block).map_or(String::new(), |place| format!(" ({place})"));
        format!("{}{place}", &self.story[self.story[block].label])
    }

    pub fn room(self, room: RoomId) -> &'a str {
        &self.story[self.story[room].id]
    }

    pub fn hero(self, hero: HeroId) -> &'a str {
        &self.story[self.story[self.story[hero].character].id]
    }

    pub fn operand(self, operand: Operand) -> String {
        match operand {
            Operand::Item(item) => self.story[self.story[item].id].into(),
            Operand::Thing(id) => id.spell(self.story),
        }
    }

    /// Such as `"use key with door" in hall`.
    pub fn event<Next>(self, event: &Event<Next>) -> String {
        let story = self.story;
        let what = match event.input {
            Input::Act { verb, a, b } => {
                let join = if &story[story[verb].id] == "give" { "to" } else { "with" };
                let second = b.map_or(String::new(), |b| format!(" {join} {}", self.operand(b)));
                format!("\"{} {}{second}\"", &story[story[verb].id], self.operand(a))
            }
            Input::Switch(hero) => return format!("switching to {}", self.hero(hero)),
            Input::Go(place) => format!("going to {} by the map", &story[story.places()[place.index()].id]),
            Input::Travel(to) => format!("setting off for {}", &story[to]),
            Input::Stroll(_, zones) if zones.is_empty() => "walking onto the plain floor".into(),
            Input::Stroll(_, zones) => {
                let ids: Vec<_> = zones.pick(story.triggers(event.room)).map(|trigger| &story[trigger.id]).collect();
                format!("walking into \"{}\"", ids.join("\" and \""))
            }
            Input::Press(button) => format!("pressing {}", &story[story.panels[button].id]),
            Input::CloseScreen => "closing the travel screen".into(),
            Input::Timer { script, .. } => format!("waiting for the script \"{}\"", &story[script.id]),
            Input::Trip => return "the trip".into(),
        };
        let who = if story.heroes.len() > 1 { format!(" as {}", self.hero(event.hero)) } else { String::new() };
        format!("{what} in {}{who}", self.room(event.room))
    }

    /// Such as `2 fuel`; empty for a free trip.
    pub fn cost(self, destination: Name) -> String {
        let cost = self.story.travel.destinations.iter().filter(|it| it.id == destination).flat_map(|it| &it.cost);
        cost.map(|&(item, count)| format!("{count} {}", &self.story[self.story[item].id]))
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// The target of a rule, if it is laid out in no room.
    pub fn unplaced_target(self, block: BlockId) -> Option<&'a str> {
        let story = self.story;
        let rule =
            story.logics.iter().chain([&story.logic]).flat_map(|it| &it.rules).find(|rule| rule.block == block)?;
        let &[Ref::Named(id)] = &(if rule.b.is_empty() { &rule.a } else { &rule.b })[..] else { return None };
        let mut things = story.things.iter().filter(|thing| thing.id == id).peekable();
        let is_only_a_thing = things.peek().is_some() && story.items.iter().all(|item| item.id != id);
        (is_only_a_thing && things.all(|thing| thing.placement == Placement::Nowhere)).then(|| &story[id])
    }

    pub fn undone(self, objective: usize) -> String {
        format!("the objective \"{}\" is not done", &self.story[self.story.objectives[objective].id])
    }

    /// That the loop which this fork is in cannot be left, or that its savepoint comes too late.
    pub fn endless(self, fork: Fork) -> Option<String> {
        match fork {
            Fork::Menu(site) => Some(format!(
                "the {} in {} comes back for ever, and no answer leads out of it",
                if self.offered(site, 0).is_some() { "choice" } else { "question" },
                self.block(site.block)
            )),
            Fork::Savepoint(site) => Some(format!(
                "the savepoint in {} keeps a game that cannot be won, and no retry can undo that",
                self.block(site.block)
            )),
            Fork::Circles(site) => {
                Some(format!("the jump in {} comes round for ever, and no answer leads out", self.block(site.block)))
            }
            Fork::Again(script) => Some(self.endless_script(script)),
            Fork::Test | Fork::Room(_) | Fork::Random(_) | Fork::Unsure(_) => None,
        }
    }

    pub fn endless_script(self, key: ScriptKey) -> String {
        let place = key.script(self.story).and_then(|script| self.block_place(script.block));
        let place = place.map_or(String::new(), |place| format!(" ({place})"));
        format!(
            "the script \"{}\"{place} takes control again and again, and leaves no time to act",
            &self.story[key.id]
        )
    }

    pub fn kept(self, flag: StateVar) -> String {
        format!(
            "{} outlives a retry, and the story depends on it. Test it only for lines, notes and achievements, or take it \
             out of keepOnRetry",
            self.fact(flag)
        )
    }

    pub fn doubt(self, doubt: Uncertainty, graph: &Graph) -> String {
        match doubt {
            Uncertainty::Floor(room) => format!(
                "winning depends on where exactly someone stands among the triggers of {}. A zone may lie under \
                 targets that take every tap, a target may move, or a scripted walk may cross other zones from other \
                 starts",
                self.room(room)
            ),
            Uncertainty::Order(site) => format!(
                "winning depends on which branch of a parallel goes on first, in {}, and that depends on how long a walk \
                 or an animation takes. Move the commands that change the story out of the parallel",
                self.block(site.block)
            ),
            Uncertainty::Tie(script) => format!(
                "winning depends on what comes first when the script \"{}\" and another have timers that end at about the \
                 same time. Make one wait longer than the other, or put both in one script",
                &self.story[script.id]
            ),
            Uncertainty::Count(Count { cell, .. }) => format!(
                "{} can take too many values to follow, and winning depends on which. Bound it, with a condition on the \
                 command that changes it or with wrap",
                self.fact(graph.cells[cell.index()])
            ),
        }
    }

    /// Why a race between these scripts was not settled.
    pub fn race(self, scripts: &[ScriptKey], why: &str) -> String {
        let ids: Vec<_> = scripts.iter().map(|script| format!("\"{}\"", &self.story[script.id])).collect();
        format!(
            "winning depends on the order in which the timers of the scripts {} end, and {why}. Give their waits round \
             lengths, or put them in one script",
            ids.join(" and ")
        )
    }

    pub fn limit(self, limit: Limit, graph: &Graph) -> String {
        match limit {
            Limit::Tie(script) => self.doubt(Uncertainty::Tie(script), graph),
            Limit::Values(cell) => format!(
                "{} can take more values than the proof can follow, and winning may depend on which. Bound it: with a \
                 condition on the command that changes it, with min, max or %, or with the min and max of its ask. Compare \
                 a typed text only with == and !=",
                self.fact(graph.cells[cell.index()])
            ),
            Limit::Load(what) => format!("a save cannot be followed into this release: {what}"),
            Limit::Dice(site) => {
                format!(
                    "the dice of an if in {} can fall in more than {MOST_CASES} ways. Use fewer sides",
                    self.block(site.block)
                )
            }
            Limit::Expression(source) => format!(
                "the expression \"{}\" has too many cases to follow, or works with a typed text. Give its flags fewer values, \
                 and compare a typed text only with == and !=",
                &self.story[source]
            ),
        }
    }

    fn thing(self, id: wayfare_engine::probe::ThingId) -> String {
        let room = id.room.map_or(String::new(), |room| format!("{}.", self.room(room)));
        format!("{room}{}", &self.story[id.name])
    }

    /// What a fact is about.
    pub fn fact(self, fact: StateVar) -> String {
        let story = self.story;
        let tally = |key: Name| {
            let parts = story[key].trim_start_matches("type-").split(':').map(|part| part.split('/').next());
            let named = parts.flatten().filter(|part| !part.is_empty() && !part.starts_with('#'));
            format!("the {}", named.collect::<Vec<_>>().join(" "))
        };
        match fact {
            StateVar::Active => "which hero is active".into(),
            StateVar::At(_, room) | StateVar::Story(StoryFact::Visited(room)) => {
                format!("the room {}", self.room(room))
            }
            StateVar::Story(StoryFact::Flag(flag)) => format!("the flag {}", &story[flag]),
            StateVar::Story(StoryFact::WorldFlag { world, flag }) => {
                format!("the flag {} of the world \"{}\"", &story[flag], &story[world])
            }
            StateVar::Story(StoryFact::Var(room, name)) => format!("the variable {}.{}", self.room(room), &story[name]),
            StateVar::Story(StoryFact::Tally(Owner::Room(room), key)) => {
                format!("{} in {}", tally(key), self.room(room))
            }
            StateVar::Story(StoryFact::Tally(_, key)) => tally(key),
            StateVar::Story(StoryFact::State(id) | StoryFact::Shown(id)) => self.thing(id),
            StateVar::Story(StoryFact::Unlocked(place)) => {
                format!("the place {}", &story[story.places()[place.index()].id])
            }
            StateVar::Story(StoryFact::Pasted(_, brush)) => format!("the brush {}", &story[brush]),
            StateVar::Story(StoryFact::Whereabouts(who)) => story[story[who].id].into(),
            StateVar::Story(StoryFact::DestinationOpen(id)) => format!("the destination {}", &story[id]),
            StateVar::Story(StoryFact::WorldVisited(world)) => format!("the world {}", &story[world]),
            StateVar::Count(_, item) | StateVar::Used(_, item) => format!("the item {}", &story[story[item].id]),
            StateVar::World(hero) | StateVar::Destination(hero) => format!("the world of {}", self.hero(hero)),
            StateVar::Kind(id) | StateVar::Place(id) | StateVar::Within(id) | StateVar::Follows(id) => {
                format!("the object {}", self.thing(id))
            }
            StateVar::Script(key) | StateVar::Begun(key) | StateVar::Clock(key) => {
                format!("the script \"{}\"", &story[key.id])
            }
            StateVar::Previous(hero) | StateVar::Opener(hero, _) => format!("the way back of {}", self.hero(hero)),
            StateVar::Trip | StateVar::TripLeft => "the trip".into(),
            StateVar::Region(id) => format!("the place of {} among the triggers", &story[id.name]),
            StateVar::Placing(id) => format!("the place that tweens give {}", &story[id.name]),
            StateVar::Screen => "the travel screen".into(),
            StateVar::Inherited => "the savepoint".into(),
            StateVar::Added(_) => "what the update adds".into(),
        }
    }

    /// That a fact never gets a value.
    pub fn never(self, fact: StateVar, value: Value) -> String {
        let number = value.number().unwrap_or(0);
        let room = |index: i64| self.story.rooms.get(index as usize).map_or("any room", |room| &self.story[room.id]);
        let outcome = match (fact, value) {
            (StateVar::Active, _) => return format!("{} can never be played", self.hero(HeroId(number as u32))),
            (StateVar::Count(..), _) if number > 1 => format!("be held {number} times over"),
            (StateVar::Count(..), _) => if number > 0 { "be had" } else { "be got rid of" }.into(),
            (StateVar::Used(..), _) => if number > 0 { "be used up" } else { "be used again" }.into(),
            (StateVar::At(..), _) if number == 0 => "be left".into(),
            (StateVar::At(..) | StateVar::Story(StoryFact::Visited(_) | StoryFact::WorldVisited(_)), _)
                if number > 0 =>
            {
                "be reached".into()
            }
            (StateVar::Story(StoryFact::Unlocked(_) | StoryFact::DestinationOpen(_)), _) if number > 0 => {
                "be unlocked".into()
            }
            (StateVar::Story(StoryFact::Shown(_)), _) => if number > 0 { "be shown" } else { "be hidden" }.into(),
            (StateVar::Story(StoryFact::Whereabouts(_)), _) => format!("be in {}", room(number)),
            (StateVar::Place(_), _) if number > 0 => format!("be in {}", room(number - 1)),
            (StateVar::Kind(_) | StateVar::Place(_), _) => {
                if number > 0 { "be spawned" } else { "be taken away" }.into()
            }
            (StateVar::Previous(_) | StateVar::Opener(..), _) if number > 0 => format!("lead to {}", room(number - 1)),
            (StateVar::Region(_) | StateVar::Placing(_), _) => "be the one that is needed".into(),
            (StateVar::Screen, _) if number > 0 => "be opened".into(),
            (
                StateVar::Story(StoryFact::Tally(..)) | StateVar::Script(_) | StateVar::Begun(_) | StateVar::Clock(_),
                _,
            ) => "get far enough".into(),
            (_, Value::Text(text)) if text.index() >= self.story.names.count() => "be the text that it needs".into(),
            (_, Value::Fraction(_)) => format!("be {}", self.story.spell_value(value)),
            (_, Value::Text(text)) => format!("be \"{}\"", &self.story[text]),
            _ if number == 0 => "be cleared".into(),
            (_, Value::Bool(_)) => "be set".into(),
            (_, Value::Int(number)) => format!("be {number}"),
        };
        format!("{} can never {outcome}", self.fact(fact))
    }
}
