//! Savepoints and retries, close-ups with `back`, the journal and achievements, for a small game.

use serde_json::{Map, Value, json};

use super::commands::{Owner, Theme, Writer};
use super::push;

impl Writer {
    /// A command of the themes `Retry` or `CloseUps`, which no `parallel` can hold.
    pub fn turn_back(&mut self, theme: Theme) -> Value {
        match theme {
            Theme::Retry => json!({ self.pick(&["savepoint", "retry", "retry"]): true }),
            _ if self.chance(0.8) => json!({ "back": true }),
            _ => json!({ "goto": self.pick(&self.rooms.clone()) }),
        }
    }

    pub fn journal_effects(&mut self) -> Vec<Value> {
        vec![json!({ "note": "clue" }), json!({ "note": "alibi" }), json!({ "achieve": "star" })]
    }

    /// Adds what these themes need to a game that is otherwise whole.
    pub fn add_progress(&mut self, game: &mut Value, rooms: &mut Map<String, Value>) {
        self.owner = Owner::Game;
        if self.has(Theme::Journal) {
            game["notes"] = json!({ "clue": "A clue.", "alibi": { "title": "Alibi", "text": "None." } });
            game["achievements"] = json!({ "star": { "title": "Star", "hidden": self.chance(0.5) } });
            let (done, visible) = (self.condition(0), self.condition(0));
            game["objectives"]["case"] =
                json!({ "title": "Case", "done": done, "visible": visible, "optional": self.chance(0.7) });
        }
        // An `onExit` that leaves the room runs itself, which would use up the prover's budget.
        for room in rooms.values_mut().filter(|_| self.has(Theme::CloseUps)) {
            let is_loop =
                |commands: &Value| ["\"back\"", "\"goto\""].iter().any(|it| commands.to_string().contains(it));
            room.as_object_mut().expect("a room").retain(|key, commands| key != "onExit" || !is_loop(commands));
        }
        if self.has(Theme::Retry) {
            let death = json!([self.effect(), "Aah!", { "retry": true }]);
            push(&mut self.some_of(rooms)["on"], json!({ "verb": "give", "a": "lever", "do": death }));
            if self.chance(0.6) {
                push(&mut self.some_of(rooms)["onEnter"], json!({ "savepoint": true }));
            }
            // The prover gives up if this matters, so it is rare.
            game["keepOnRetry"] = json!(if self.chance(0.005) { "b" } else { "unused" });
        }
        if self.has(Theme::CloseUps) {
            for room in rooms.values_mut().skip(1) {
                room["hero"] = json!(self.chance(0.25));
                push(&mut room["on"], json!({ "verb": ["give", "use"], "a": "lever", "do": [{ "back": true }] }));
            }
        }
    }

    fn some_of<'a>(&mut self, rooms: &'a mut Map<String, Value>) -> &'a mut Value {
        &mut rooms[self.pick(&self.rooms.clone())]
    }
}
