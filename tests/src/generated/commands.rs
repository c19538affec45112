//! Random conditions and commands for a small game.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{ENDLESS_COUNTER, ENDLESS_COUNTER_LIMIT};

/// A family of constructs. Flags, items, exits and `if` are in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Talk,
    Scripts,
    Chance,
    Heroes,
    RoomTypes,
    Loose,
    Travel,
    Counters,
    Map,
    Props,
    Worn,
    Events,
    Staging,
    Tallies,
    Wanderer,
    Sums,
    Answers,
    Retry,
    CloseUps,
    Journal,
}

impl Theme {
    pub const ALL: &[Self] = {
        use Theme::*;
        &[
            Talk, Scripts, Chance, Heroes, RoomTypes, Loose, Travel, Counters, Map, Props, Worn, Events, Staging,
            Tallies, Wanderer, Travel, Scripts, Heroes, Loose, Sums, Answers, Retry, CloseUps, Journal,
        ]
    };
}

/// Whose logic is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Game,
    Routine,
    Room,
    Type,
    Object,
}

pub(super) struct Writer {
    pub dice: Rng,
    pub themes: Vec<Theme>,
    pub rooms: Vec<&'static str>,
    pub owner: Owner,
    pub in_parallel: bool,
    pub ids: u32,
}

impl Writer {
    pub fn has(&self, theme: Theme) -> bool {
        self.themes.contains(&theme)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.dice.f64() < odds
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.dice.usize(..options.len())].clone()
    }

    pub fn id(&mut self, word: &str) -> String {
        self.ids += 1;
        format!("{word}{}", self.ids)
    }

    fn theme(&mut self) -> Option<Theme> {
        self.chance(0.55).then(|| self.pick(&self.themes.clone()))
    }

    fn is_local(&self) -> bool {
        matches!(self.owner, Owner::Room | Owner::Type)
    }

    fn some_room(&mut self) -> &'static str {
        self.pick(&self.rooms.clone())
    }

    fn gate(&mut self) -> String {
        if self.is_local() && self.chance(0.7) { "here.gate".into() } else { format!("{}.gate", self.some_room()) }
    }

    pub fn prop(&mut self, id: &str) -> String {
        if self.is_local() && self.chance(0.7) { id.into() } else { format!("{}.{id}", self.some_room()) }
    }

    fn loose(&mut self) -> &'static str {
        if self.owner == Owner::Object && self.chance(0.7) { "self" } else { "box" }
    }

    pub fn condition(&mut self, depth: u8) -> Value {
        if depth > 0 && self.chance(0.3) {
            return json!({ self.pick(&["all", "any"]): [self.condition(depth - 1), self.condition(depth - 1)] });
        }
        let (room, state, world) = (self.some_room(), self.pick(&["shut", "open"]), self.pick(&["earth", "moon"]));
        let options = match self.theme() {
            Some(Theme::Heroes) => {
                vec![json!({ "player": "bo" }), json!({ "actorIn": [self.pick(&["bo", "hero"]), room] })]
            }
            Some(Theme::RoomTypes) => vec![json!({ "flag": self.gate(), "eq": state })],
            Some(Theme::Loose) => vec![json!({ "objectIn": ["box", room] }), json!({ "prop": [self.loose(), state] })],
            Some(Theme::Travel) => vec![
                // Either spelling of one condition.
                if state == "open" {
                    json!({ "in_world": world })
                } else {
                    json!({ "type": "in_world", "destination": world })
                },
                json!({ "world_visited": world }),
                json!({ "stage_reached": "spring" }),
                json!("mood"),
                json!({ "flag": self.pick(&["travel.world", "travel.trip"]), "eq": world }),
                json!("travel.open"),
            ],
            Some(Theme::Counters) => vec![
                json!({ "flag": ENDLESS_COUNTER, self.pick(&["gte", "lt", "eq"]): self.dice.i64(1..ENDLESS_COUNTER_LIMIT) }),
                json!({ "flag": self.pick(&["wheel", "level"]), self.pick(&["gte", "lt", "eq"]): self.dice.i64(0..3) }),
            ],
            Some(Theme::Map) => vec![json!({ "unlocked": self.pick(&["home", "away"]) })],
            Some(Theme::Props) => vec![
                json!({ "prop": [self.prop("chest"), state] }),
                json!({ "prop": [self.prop("dial"), self.pick(&["0", "1", "true", "red"])] }),
            ],
            Some(Theme::Sums) => self.sum_conditions(),
            Some(Theme::Answers) => self.answer_conditions(),
            Some(Theme::Journal) => vec![json!({ "noted": "clue" })],
            Some(Theme::Wanderer) => vec![json!({ "actorIn": ["guard", room] })],
            _ => vec![
                json!("a"),
                json!("a"),
                json!("b"),
                json!("!b"),
                json!({ "has": "key" }),
                json!({ "has": "coin", "count": self.dice.u8(1..3) }),
                json!({ self.pick(&["room", "visited"]): room }),
            ],
        };
        let condition = self.pick(&options);
        if self.chance(0.2) { json!({ "not": condition }) } else { condition }
    }

    /// One command that holds no others and takes no time.
    pub fn effect(&mut self) -> Value {
        let (room, state, world) = (self.some_room(), self.pick(&["shut", "open"]), self.pick(&["earth", "moon"]));
        let (item, flag, hero) = (self.pick(&["key", "coin"]), self.pick(&["a", "b"]), self.pick(&["hero", "bo"]));
        let options = match self.theme() {
            Some(Theme::Heroes) => vec![
                json!({ "transfer": [item, hero] }),
                json!({ "switchPlayer": hero }),
                json!({ "moveActor": ["bo", room] }),
                json!({ "gain": item }),
            ],
            Some(Theme::RoomTypes) => vec![json!({ "set": [self.gate(), state] }), json!({ "unset": self.gate() })],
            Some(Theme::Loose) => vec![
                json!({ "spawn": "crate", "id": "box", "at": "hero" }),
                json!({ "spawn": "crate", "id": if self.is_local() { "here.tub" } else { "box" }, "at": [300, 340] }),
                json!({ self.pick(&["despawn", "follow", "follow", "stopFollow", "hide", "show"]): self.loose() }),
                json!({ "prop": [self.loose(), state] }),
            ],
            Some(Theme::Travel) => vec![
                json!({ "unlock_destination": world }),
                json!({ "reach_stage": "spring" }),
                json!({ self.pick(&["set", "unset"]): "mood" }),
                json!({ "placeShuttle": [340, 340], "id": "pod" }),
                json!({ "gain": "coin" }),
            ],
            Some(Theme::Counters) => vec![
                json!({ "inc": ENDLESS_COUNTER, "by": self.dice.u8(1..3) }),
                json!({ "inc": "wheel", "by": self.pick(&[1, -1, 2]), "wrap": [0, 2] }),
                json!({ "if": { "flag": "level", "lt": 2 }, "then": [{ "inc": "level" }] }),
                json!({ "if": "level", "then": [{ "inc": "level", "by": -1 }] }),
            ],
            Some(Theme::Map) => vec![json!({ "unlock": self.pick(&["home", "away"]) }), json!({ "map": true })],
            Some(Theme::Props) => vec![
                json!({ "prop": [self.prop("chest"), state] }),
                json!({ self.pick(&["show", "hide"]): self.prop("chest") }),
                json!({ self.pick(&["show", "hide"]): self.prop("lever") }),
                json!({ "set": ["b", self.pick(&[json!(1), json!("red"), json!("blue"), json!(false)])] }),
            ],
            Some(Theme::Worn) => vec![json!({ "used": item }), json!({ "gain": item })],
            Some(Theme::Sums) => self.sum_effects(),
            Some(Theme::Journal) => self.journal_effects(),
            Some(Theme::Wanderer) => vec![json!({ "moveActor": ["guard", room] })],
            Some(Theme::Scripts) => {
                vec![json!({ self.pick(&["startScript", "stopScript"]): "clock" }), json!({ "set": flag })]
            }
            _ => vec![
                json!({ "set": flag }),
                json!({ "set": flag }),
                json!({ "unset": flag }),
                json!({ "gain": item }),
                json!({ "gain": item, "count": self.dice.u8(1..3) }),
                self.pick(&[json!({ "lose": item }), json!({ "lose": item, "count": 1 })]),
            ],
        };
        self.pick(&options)
    }

    pub fn commands(&mut self, depth: u8) -> Value {
        (0..self.dice.usize(1..3)).map(|_| self.command(depth)).collect()
    }

    pub fn command(&mut self, depth: u8) -> Value {
        let is_free = !self.in_parallel;
        if self.chance(0.5) {
            return self.effect();
        }
        match self.theme() {
            Some(Theme::Events) if self.owner != Owner::Routine && is_free => {
                self.pick(&[json!({ "emit": "ping" }), json!({ "call": "chore" })])
            }
            Some(Theme::Travel) if is_free && self.chance(0.4) => json!({ "travel_to": self.pick(&["earth", "moon"]) }),
            Some(Theme::Talk) if is_free && self.is_local() && self.chance(0.15) => json!({ "talk": "guard" }),
            Some(Theme::Answers) if is_free => self.question(),
            Some(theme @ (Theme::Retry | Theme::CloseUps)) if is_free => self.turn_back(theme),
            None if is_free && self.chance(0.15) => json!({ "goto": self.some_room() }),
            None if is_free && self.chance(0.02) => json!({ "end": true }),
            _ if depth == 0 => self.effect(),
            Some(Theme::Chance) => json!({ "random": [self.commands(depth - 1), self.commands(depth - 1)] }),
            Some(Theme::Tallies) if self.chance(0.4) => json!({ "once": self.commands(depth - 1) }),
            Some(Theme::Tallies) => {
                json!({ self.pick(&["nth", "cycle"]): [self.commands(depth - 1), self.commands(depth - 1)] })
            }
            Some(Theme::Talk) if is_free => json!({ "choice": [self.option(depth - 1), self.option(depth - 1)] }),
            Some(Theme::Staging) => self.staging(depth - 1),
            _ if self.chance(0.5) => json!({ "if": self.condition(0), "then": self.commands(depth - 1) }),
            _ if self.chance(0.5) => {
                json!({ "if": self.condition(0), "then": self.commands(depth - 1), "else": self.commands(depth - 1) })
            }
            _ => json!({ "once": self.commands(depth - 1) }),
        }
    }

    fn option(&mut self, depth: u8) -> Value {
        let mut option = json!({ "text": self.id("Option"), "once": self.chance(0.3), "do": self.commands(depth) });
        if self.chance(0.3) {
            option["if"] = self.condition(0);
        }
        option
    }

    fn staging(&mut self, depth: u8) -> Value {
        let timed =
            [json!({ "wait": 100 }), json!({ "wait": 700 }), json!("Hm."), self.stage_command(), self.stage_command()];
        match self.dice.u8(..5) {
            0 => self.pick(&timed),
            1 => json!({ "cutscene": [self.stage_command(), self.stage_command(), self.effect()] }),
            2 => {
                json!({ "cutscene": [self.pick(&timed), { "walk": [self.dice.u32(260..380), 330] }, self.command(depth)] })
            }
            _ => {
                let outer = std::mem::replace(&mut self.in_parallel, true);
                let mut branch = || json!([self.command(depth), self.pick(&timed), self.effect()]);
                let branches = [branch(), branch()];
                self.in_parallel = outer;
                json!({ "parallel": branches })
            }
        }
    }
}
