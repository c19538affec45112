//! A step as `wayfare run` prints it.

use serde_json::{Value, json};
use wayfare_engine::{BagItem, Cost, Event, FlagValue, Game, Point};
use wayfare_format::{Cond, Field};

use super::Play;

/// Whole numbers are written without a fraction.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

fn point(point: Point) -> Value {
    json!([number(point.x), number(point.y)])
}

fn costs(costs: &[Cost]) -> Value {
    costs.iter().map(|cost| json!({ "item": cost.item, "count": cost.count })).collect()
}

pub(super) fn bag(game: &Game) -> Value {
    game.bag().into_iter().map(|item| (item.id, json!(item.count))).collect()
}

/// A flag's value, with a fraction as a number.
pub(super) fn flag(game: &Game, name: &str, value: &FlagValue) -> Value {
    let fraction = matches!(value, FlagValue::Text(_)).then(|| game.number(name)).flatten();
    fraction.map_or_else(|| json!(value), number)
}

fn flags(game: &Game) -> Value {
    let entry = |(name, value): (String, FlagValue)| {
        let value = flag(game, &name, &value);
        (name, value)
    };
    game.flags().into_iter().map(entry).collect()
}

/// What playscripts call an event; none for one that they do not report.
pub(super) fn name(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Rule { .. } => "rule",
        Event::Press { .. } => "press",
        Event::Say { .. } => "say",
        Event::Toast { .. } => "toast",
        Event::Walk { .. } => "walk",
        Event::Sfx { .. } => "sfx",
        Event::Music { .. } => "music",
        Event::Room { .. } => "room",
        Event::Custom { .. } => "custom",
        Event::OpenMap => "map",
        Event::End => "end",
        Event::Retry => "retry",
        Event::Note { .. } => "note",
        Event::Achievement { .. } => "achievement",
        Event::Travel(event) => event.name(),
        _ => return None,
    })
}

fn event(event: &Event) -> Option<Value> {
    let fields = match event {
        Event::Rule { id }
        | Event::Press { id }
        | Event::Sfx { id, .. }
        | Event::Room { id }
        | Event::Custom { id, args: Value::Null } => {
            vec![("id", json!(id))]
        }
        Event::Custom { id, args } => vec![("id", json!(id)), ("args", args.clone())],
        Event::Note { id } => vec![("id", json!(id))],
        Event::Achievement { id, title } => vec![("id", json!(id)), ("title", json!(title))],
        Event::Music { id } => vec![("id", json!(id))],
        Event::Say { who, text, .. } => vec![("who", json!(who)), ("text", json!(text))],
        Event::Toast { text } => vec![("text", json!(text))],
        Event::Walk { who, path } => vec![("who", json!(who)), ("path", path.iter().copied().map(point).collect())],
        Event::Travel(event) => {
            let value = |field| match field {
                Field::Null => Value::Null,
                Field::Bool(value) => json!(value),
                Field::Number(value) => number(value),
                Field::Text(value) => json!(value),
            };
            event.fields().into_iter().map(|(key, field)| (key, value(field))).collect()
        }
        _ => Vec::new(),
    };
    Some([("event", json!(name(event)?))].into_iter().chain(fields).collect())
}

fn travel(game: &Game) -> Option<Value> {
    let destinations = game.destinations();
    let listed = destinations.iter().map(|to| {
        json!({
            "id": to.id, "open": to.open, "current": to.current, "affordable": to.affordable,
            "missing": costs(&to.missing), "visited": to.visited, "world": to.world,
        })
    });
    (!destinations.is_empty()).then(|| {
        json!({
            "world": game.live_world_name(),
            "current": destinations.iter().find(|to| to.current).map(|to| &to.id),
            "trip": game.trip().map(|trip| json!({ "to": trip.to, "left": number(trip.left), "total": number(trip.total) })),
            "open": game.travel_open(),
            "parked": game.parked(),
            "destinations": listed.collect::<Value>(),
        })
    })
}

/// None in a game whose journal always has the same entries.
fn journal(game: &Game) -> Option<Value> {
    let story = game.story();
    let changes = !story.notes.is_empty() || story.objectives.iter().any(|objective| objective.visible != Cond::Always);
    changes.then(|| {
        let objectives =
            game.journal().into_iter().map(|it| json!({ "id": it.id, "title": it.title, "done": it.done }));
        let notes = game.notebook().into_iter().map(|it| json!({ "id": it.id, "title": it.title, "text": it.text }));
        json!({ "objectives": objectives.collect::<Value>(), "notes": notes.collect::<Value>() })
    })
}

impl Play {
    /// The `state` that `wayfare run` prints.
    pub fn state(&self) -> Value {
        let (game, items) = (&self.game, self.game.bag());
        let ids = |test: fn(&&BagItem) -> bool| items.iter().filter(test).map(|item| &*item.id).collect::<Value>();
        // `json!` would copy each part.
        let mut state = Value::from_iter([
            ("hero", game.hero().into()),
            ("room", game.room().into()),
            ("at", point(game.position())),
            ("bag", bag(game)),
            ("used", ids(|item| item.used)),
            ("greyed", ids(|item| item.greyed)),
            ("flags", flags(game)),
            ("targets", game.target_ids().into()),
            ("choices", game.choices().into()),
            ("sentence", game.sentence(None).into()),
            ("ended", game.ended().into()),
        ]);
        if let Some(ending) = game.ending() {
            state["ending"] = json!({ "id": ending.id, "loss": ending.loss });
        }
        let signs: Vec<_> = game.signs().into_iter().map(|sign| sign.rich.text).collect();
        if !signs.is_empty() {
            state["signs"] = json!(signs);
        }
        if let Some(question) = game.question() {
            state["question"] =
                json!({ "prompt": question.prompt, "number": question.number, "maxLength": question.max_length });
        }
        if let Some(journal) = journal(game) {
            state["journal"] = journal;
        }
        if let Some(panels) = super::panels::state(game) {
            state["panels"] = panels;
        }
        if let Some(travel) = travel(game) {
            state["travel"] = travel;
        }
        state
    }

    /// The line that `wayfare run` prints for the last step.
    pub fn report(&self) -> Value {
        let step = &self.last;
        let result = step.result.as_ref().map(|result| match result {
            Ok(()) => json!({ "ok": true }),
            Err(refusal) if refusal.missing.is_empty() => json!({ "ok": false, "reason": refusal.reason }),
            Err(refusal) => json!({ "ok": false, "reason": refusal.reason, "missing": costs(&refusal.missing) }),
        });
        let hint = step.hint.as_ref();
        let hint = hint.map(|it| json!({ "step": it.step, "own": it.own, "lines": it.lines, "gamble": it.is_gamble }));
        let fields = [
            ("step", Some(json!(step.text))),
            ("ok", Some(json!(step.ok()))),
            ("error", step.error.as_ref().map(|error| json!(error))),
            ("result", result.or(hint)),
            ("notices", (!step.notices.is_empty()).then(|| json!(step.notices))),
            ("events", Some(step.events.iter().filter_map(event).collect())),
            ("state", Some(self.state())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
