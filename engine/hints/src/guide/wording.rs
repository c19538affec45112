//! Says a hint in the player's language and the game's own names.

use wayfare_engine::probe::{Fact, Operand, Probe, Thing};
use wayfare_engine::{Game, Input as Tap, Point};
use wayfare_format::{ButtonId, HeroId, RoomId, TextId};

use super::steps::Step;
use crate::guidebook::{Guidebook, Input};
use crate::model::{ACTIVE, ActionId, Move, Position, REST, room_of};
use crate::plan::Planner;

/// The move that a hint is about, which the first step may only lead towards.
struct Focus {
    action: ActionId,
    hero: HeroId,
    room: RoomId,
    /// It leads to a room where the player has not been.
    explores: bool,
    is_first: bool,
}

pub(super) struct Wording<'a> {
    pub book: &'a Guidebook,
    pub game: &'a Game,
}

impl Wording<'_> {
    fn say(&self, key: &str, words: &[(&str, &str)]) -> String {
        self.game.filled_menu_text(key, words)
    }

    fn shown(&self, text: TextId) -> String {
        self.game.filled(text, &[])
    }

    fn hero(&self, hero: HeroId) -> String {
        let story = self.game.story();
        self.shown(story[story[hero].character].name)
    }

    /// The first move that does more than take a hero through rooms that the player knows. So a hint names no room
    /// that they have not been in, and no thing in one.
    fn focus(&self, planner: &Planner, from: &Position, moves: &[Move]) -> Option<Focus> {
        let (model, mut at) = (&self.book.model, from.clone());
        for (index, &by) in moves.iter().enumerate() {
            let after = model.after(&at, by)?;
            if let Move::Action(action) = by {
                let room = |at: &Position| RoomId(at.state[room_of(at.state[ACTIVE] as usize)]);
                let explores =
                    room(&after) != room(&at) && Probe(self.game).fact(Fact::Visited(room(&after))).is_none();
                if explores || !planner.is_routine(action) || index + 1 == moves.len() {
                    let explores = explores && planner.is_routine(action);
                    return Some(Focus {
                        action,
                        hero: HeroId(at.state[ACTIVE]),
                        room: room(&at),
                        explores,
                        is_first: index == 0,
                    });
                }
            }
            at = after;
        }
        None
    }

    /// Where, with what, and what to do.
    pub fn levels(&self, planner: &Planner, at: &Position, moves: &[Move], step: &Step) -> [String; 3] {
        let Some(focus) = self.focus(planner, at, moves).filter(|_| self.game.at_rest() && at.step == REST) else {
            return [self.say("hintAnswer", &[]), self.say("hintAnswerThings", &[]), self.step(step)];
        };
        let input = self.book.inputs[self.book.model.actions[focus.action].input];
        let (room, hero) = (self.shown(self.game.story()[focus.room].name), self.hero(focus.hero));
        let key = match (focus.hero == Probe(self.game).active(), focus.room == self.game.room_index()) {
            _ if matches!(input, Input::Switch(_)) => "hintSwitch",
            (false, _) => "hintHero",
            (true, true) if focus.explores => "hintExploreHere",
            (true, false) if focus.explores => "hintExplore",
            (true, true) => "hintHere",
            (true, false) => "hintThere",
        };
        let mut action = self.action(input, step, focus.is_first);
        let first = match moves[0] {
            Move::Action(first) => self.book.inputs[self.book.model.actions[first].input],
            Move::Way(..) => input,
        };
        let first = match step {
            Step::Input(Tap::Tap(_) | Tap::TapTarget(_)) | Step::Wait(_) => self.step(step),
            _ => self.action(first, step, true),
        };
        if first != action {
            action = self.say("hintFirst", &[("first", &first), ("action", &action)]);
        }
        [self.say(key, &[("room", &room), ("name", &hero)]), self.things(input), action]
    }

    fn name(&self, operand: Operand) -> String {
        self.game.name_of(operand).map(|name| self.shown(name)).unwrap_or_default()
    }

    fn things(&self, input: Input) -> String {
        let story = self.game.story();
        let name = match input {
            Input::Act { a, b: Some(b), .. } => {
                return self.say("hintTwoThings", &[("a", &self.name(a)), ("b", &self.name(b))]);
            }
            Input::Act { a, .. } => self.name(a),
            Input::Switch(hero) => self.hero(hero),
            Input::Press(button) => self.button(button),
            Input::Go(_) => self.say("map", &[]),
            Input::Travel(_) | Input::CloseScreen => self.shown(story.travel.shuttle_name),
            Input::Stroll(_) => return self.say("hintFloor", &[]),
            Input::Wait => return self.say("hintTime", &[]),
        };
        self.say("hintThing", &[("name", &name)])
    }

    /// What it is called on the screen, or else its id.
    fn button(&self, button: ButtonId) -> String {
        let id = &self.game.story()[self.game.story().panels[button].id];
        let panels = self.game.panels();
        let mut parts = panels.iter().flat_map(|panel| panel.root.with_descendants());
        let part = parts.find(|part| part.button.is_some_and(|it| it.id == id));
        let name = part.and_then(|part| part.name.clone().or_else(|| part.texts().next().map(Into::into)));
        name.unwrap_or_else(|| id.rsplit('.').next().unwrap_or(id).into())
    }

    fn action(&self, input: Input, step: &Step, is_first: bool) -> String {
        let story = self.game.story();
        match input {
            Input::Act { verb, a: a @ Operand::Thing(id), b: None }
                if story[story[verb].id] == *"use"
                    && Thing::fixed(story, id).and_then(|thing| thing.definition(story)?.exit).is_some() =>
            {
                self.say("hintExit", &[("name", &self.name(a))])
            }
            Input::Act { verb, a, b } => self.say("hintAct", &[("action", &self.game.sentence_of(verb, a, b))]),
            Input::Switch(hero) => self.say("hintPlayAs", &[("name", &self.hero(hero))]),
            Input::Go(place) => self.say("hintGo", &[("name", &self.shown(story.places()[place.index()].name))]),
            Input::Press(button) => self.say("hintPress", &[("name", &self.button(button))]),
            Input::Travel(id) => {
                let known = self.game.destinations().into_iter().find(|destination| destination.id == story[id]);
                self.say("hintTravel", &[("name", &known.map(|it| it.name).unwrap_or_default())])
            }
            Input::CloseScreen => self.say("hintStay", &[]),
            Input::Stroll(_) if is_first => self.step(step),
            Input::Stroll(_) => self.say("hintStroll", &[]),
            Input::Wait => self.say("hintWait", &[]),
        }
    }

    /// A step that is no action of the model's.
    fn step(&self, step: &Step) -> String {
        match step {
            Step::Input(Tap::Choose(index)) => {
                self.say("hintChoose", &[("name", self.game.choices().get(*index).map_or("", String::as_str))])
            }
            Step::Input(Tap::Type(answer)) => self.say("hintType", &[("name", answer)]),
            Step::Input(Tap::TapTarget(id)) => {
                self.say("hintApproach", &[("name", &self.game.target_name(id).unwrap_or_default())])
            }
            Step::Input(Tap::Tap(to)) => self.say(direction(self.game.position(), *to), &[]),
            Step::Input(_) | Step::Travel(_) | Step::CloseTravel | Step::Wait(_) => self.say("hintWait", &[]),
        }
    }
}

fn direction(from: Point, to: Point) -> &'static str {
    match ((to.x - from.x).abs() >= (to.y - from.y).abs(), to.x < from.x, to.y < from.y) {
        (true, true, _) => "hintLeft",
        (true, false, _) => "hintRight",
        (false, _, true) => "hintUp",
        (false, _, false) => "hintDown",
    }
}
