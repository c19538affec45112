//! What each page of the panel lists.

use wayfare_compiler::Severity;
use wayfare_engine::Game;
use wayfare_format::{Look, Placement};

use super::Author;
use crate::layout::Kind;
use crate::panel::{Action, Page, Row};
use crate::{answers, colors, reload};

fn button(label: impl Into<String>, action: Action) -> Row {
    Row::Buttons(vec![(label.into(), action)])
}

fn note(text: impl Into<String>) -> Row {
    Row::Text(text.into(), colors::SOFT)
}

fn outcome(outcome: &Result<String, String>) -> Row {
    match outcome {
        Ok(text) => Row::Text(text.clone(), colors::TEXT),
        Err(text) => Row::Text(text.clone(), colors::FAULT),
    }
}

/// A heading and its rows; nothing if there are none.
fn section(heading: &'static str, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut rows = rows.into_iter().peekable();
    rows.peek().map(|_| Row::Heading(heading)).into_iter().chain(rows).collect()
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

impl Author {
    pub(super) fn rows(&self, page: Page, game: &Game) -> Vec<Row> {
        let sections = match page {
            Page::Place => self.place_page(game),
            Page::Story => self.story_page(game),
            Page::Go => go_page(game),
            Page::Record => self.record_page(game),
        };
        sections.into_iter().flatten().collect()
    }

    fn place_page(&self, game: &Game) -> Vec<Vec<Row>> {
        let (story, room, placing) = (game.story(), game.room_index(), &self.placing);
        let unplaced = story.things_of(room).filter(|thing| thing.placement == Placement::Nowhere).map(|thing| {
            let (id, (kind, verb)) = (
                &story[thing.id],
                match thing.look {
                    Look::Unseen => (Kind::Zone, "Draw the zone of"),
                    Look::Prop(_) => (Kind::Prop, "Place"),
                    Look::Character { .. } => (Kind::Actor, "Place"),
                },
            );
            button(format!("{verb} {id}"), Action::Draw(kind, id.into()))
        });
        let is_free = |name: &String| story.scene(room).points.iter().all(|&(taken, _)| story[taken] != **name);
        let numbered = |stem: &'static str| (1..).map(move |number| format!("{stem}{number}"));
        let has_floor = placing.files.shapes().any(|(_, shape)| shape.kind == Kind::Floor);
        let additions = [
            if has_floor { ("Hole", Kind::Hole, None) } else { ("Floor", Kind::Floor, None) },
            ("Entry", Kind::Entry, ["default".into()].into_iter().chain(numbered("entry")).find(is_free)),
            ("Marker", Kind::Marker, numbered("marker").find(is_free)),
        ];
        let additions = additions.map(|(label, kind, id)| (label.into(), Action::Draw(kind, id.unwrap_or_default())));
        let help = [
            "Drag a point, a zone or a prop.",
            "Drag an edge to add a point.",
            "Right-click a point to remove it.",
            "Arrow keys nudge what is selected.",
            "Each change is saved to the layout file at once.",
        ];
        let warnings = self.reload.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning);
        let warnings = warnings.take(20).map(reload::told).map(|(place, warning)| note(format!("{place}: {warning}")));
        vec![
            vec![Row::Buttons(vec![("Undo (Ctrl+Z)".into(), Action::Undo), ("Redo (Ctrl+Y)".into(), Action::Redo)])],
            section("Add", [Row::Buttons(additions.into())]),
            section("Not placed yet", unplaced),
            section(
                "Now",
                [note(placing.describe(game.room()))].into_iter().chain(placing.outcome.iter().map(outcome)),
            ),
            section("How", help.map(note)),
            section("Warnings", warnings),
        ]
    }

    fn story_page(&self, game: &Game) -> Vec<Vec<Row>> {
        let answer = |(age, rule): (usize, &Option<String>)| {
            let place = |id: &str| self.reload.source_map.block(answers::block_of(game.story(), id)?);
            let text = match rule.as_deref().map(|id| (id, place(id))) {
                Some((id, Some((file, line)))) => format!("{id}\n{file}:{line}"),
                Some((id, None)) => id.into(),
                None => "No rule: a look line, a conversation, a kind or a fallback".into(),
            };
            Row::Text(text, if age == 0 { colors::TEXT } else { colors::SOFT })
        };
        let flags = self.answers.flags.as_ref();
        let flag = |name: &String| {
            let value = flags.and_then(|flags| flags.get(name));
            Row::Text(
                value.map_or_else(
                    || format!("{name} is unset"),
                    |value| format!("{name} = {}", serde_json::json!(value)),
                ),
                colors::TEXT,
            )
        };
        let or_nothing = |rows: Vec<Row>| if rows.is_empty() { vec![note("None yet")] } else { rows };
        vec![
            section(
                "What answered, newest first",
                or_nothing(self.answers.rules.iter().enumerate().map(answer).collect()),
            ),
            section("Flags that changed last", self.answers.changed.iter().map(flag)),
            section("All flags", or_nothing(flags.into_iter().flatten().map(|(name, _)| flag(name)).collect())),
        ]
    }

    fn record_page(&self, game: &Game) -> Vec<Vec<Row>> {
        let recorder = &self.recorder;
        if recorder.is_recording() {
            return vec![
                vec![button("Stop and save", Action::StopRecording)],
                section("Steps, newest first", recorder.lines().rev().take(40).map(note)),
            ];
        }
        let story = game.story();
        let checkpoints = story
            .checkpoints
            .iter()
            .map(|&(id, _)| button(format!("From checkpoint {}", &story[id]), Action::Record(Some(story[id].into()))));
        let starts =
            [button("From a new game", Action::Record(None)), button("From here, with a save", Action::RecordFromHere)];
        vec![
            section("Record play as a test", starts.into_iter().chain(checkpoints)),
            section("Last recording", recorder.outcome.iter().map(outcome)),
        ]
    }
}

fn go_page(game: &Game) -> Vec<Vec<Row>> {
    let story = game.story();
    let checkpoints =
        story.checkpoints.iter().map(|&(id, _)| button(&story[id], Action::Begin(Some(story[id].into()))));
    let rooms = story.rooms.iter().map(|room| {
        let id = &story[room.id];
        button(format!("{id}: {}", story[room.name].source), Action::Run(format!("{{ goto: {} }}", quoted(id))))
    });
    vec![
        section("Begin again", [button("New game", Action::Begin(None))].into_iter().chain(checkpoints)),
        section("Rooms", rooms),
    ]
}
