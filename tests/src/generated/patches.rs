//! Two releases of a small game. The earlier one is made by editing the later, so any game can be the later.

use fastrand::Rng;
use serde_json::{Value, json};

use super::commands::{Owner, Theme, Writer};
use super::{Documents, panelled, push, returning, small, snared, talkative, trodden};

const LISTS: [&str; 9] = ["do", "then", "else", "once", "cutscene", "onEnter", "onExit", "intro", "chore"];
const LISTS_OF_LISTS: [&str; 4] = ["nth", "cycle", "random", "parallel"];

/// A small game of any kind, with more lines and waits for a save to be made in.
pub fn patchable(seed: u64) -> Documents {
    let mut dice = Rng::with_seed(seed.wrapping_mul(0x2545_f491_4f6c_dd1d));
    let generators =
        [small, small, small, small, small, small, returning, returning, talkative, snared, panelled, trodden];
    let mut new = generators[dice.usize(..generators.len())](seed);
    let mut editor = Editor { writer: writer(dice, &new) };
    for _ in 0..editor.writer.dice.usize(..6) {
        editor.edit_list(&mut new, |list, at, dice| {
            list.insert(at, [json!("Hm."), json!({ "wait": 400 })][dice.usize(..2)].clone())
        });
    }
    new
}

/// An earlier release of the game, and the game with any migration that it needs. Either may fail to pack.
pub fn patched(game: &Documents, seed: u64) -> [Documents; 2] {
    let mut editor = Editor { writer: writer(Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)), game) };
    let (mut old, mut new) = (game.clone(), game.clone());
    for _ in 0..editor.writer.dice.usize(2..5) {
        editor.edit(&mut old, &mut new);
    }
    [old, new]
}

/// Conditions for invariants. Those that no new game meets show whether an old save does.
pub fn probes(game: &Documents, seed: u64) -> Vec<Value> {
    let mut writer = writer(Rng::with_seed(seed), game);
    (0..40).map(|_| json!({ "all": [writer.condition(0), writer.condition(0)] })).collect()
}

/// One that keeps to the themes whose names the game has.
fn writer(dice: Rng, game: &Documents) -> Writer {
    let text = game.to_string();
    let signs = [
        (Theme::Heroes, "\"players\""),
        (Theme::RoomTypes, "\"gate\":\"shut\""),
        (Theme::Loose, "\"objectTypes\""),
        (Theme::Travel, "\"destinations\""),
        (Theme::Map, "\"places\""),
        (Theme::Props, "\"stateFrom\""),
        (Theme::Wanderer, "\"guard\":{\"name\":\"Guard\",\"room\""),
        (Theme::Scripts, "\"id\":\"clock\""),
        (Theme::Counters, "\"wheel\""),
    ];
    let themes = signs.into_iter().filter(|sign| text.contains(sign.1)).map(|sign| sign.0).chain([Theme::Worn]);
    let rooms = ["hall", "yard", "attic"].into_iter().filter(|room| game.0.contains_key(&format!("rooms/{room}")));
    Writer { dice, themes: themes.collect(), rooms: rooms.collect(), owner: Owner::Game, in_parallel: false, ids: 900 }
}

/// The pointer of each value in `value` that `is_wanted`, given its key and its parent's.
fn pointers(value: &Value, path: &str, keys: [&str; 2], is_wanted: &dyn Fn(&Value, [&str; 2]) -> bool) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(list) => list.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        Value::Object(members) => members.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = children.iter().flat_map(|(key, it)| pointers(it, &format!("{path}/{key}"), [key, keys[0]], is_wanted));
    below.chain(is_wanted(value, keys).then(|| path.to_owned())).collect()
}

fn replace_all(game: &mut Documents, pairs: &[(String, String)]) {
    for document in game.0.values_mut().filter(|document| !document.is_string()) {
        let text = pairs.iter().fold(document.to_string(), |text, (from, to)| text.replace(from, to));
        *document = serde_json::from_str(&text).unwrap();
    }
}

fn migration(new: &mut Documents) -> &mut Value {
    let game = new.0.get_mut("game").unwrap();
    if game["migrations"].is_null() {
        (game["saveVersion"], game["migrations"]) = (json!(2), json!([{ "from": 1 }]));
    }
    &mut game["migrations"][0]
}

struct Editor {
    writer: Writer,
}

impl Editor {
    fn some<'d>(
        &mut self,
        game: &'d mut Documents,
        is_wanted: &dyn Fn(&Value, [&str; 2]) -> bool,
    ) -> Option<&'d mut Value> {
        let logic = game.0.iter().filter(|(name, _)| !name.starts_with("layout/"));
        let found = logic
            .flat_map(|(name, it)| pointers(it, "", ["", ""], is_wanted).into_iter().map(move |at| (name.clone(), at)));
        let found: Vec<_> = found.filter(|(_, pointer)| !pointer.starts_with("/migrations")).collect();
        let (name, pointer) = self.writer.dice.choice(found)?;
        game.0.get_mut(&name)?.pointer_mut(&pointer)
    }

    /// Edits a list of commands, at a position in it or at its end.
    fn edit_list(&mut self, game: &mut Documents, edit: impl FnOnce(&mut Vec<Value>, usize, &mut Rng)) {
        let is_list = |it: &Value, keys: [&str; 2]| {
            it.is_array() && (LISTS.contains(&keys[0]) || LISTS_OF_LISTS.contains(&keys[1]))
        };
        if let Some(list) = self.some(game, &is_list).and_then(Value::as_array_mut) {
            edit(list, self.writer.dice.usize(..=list.len()), &mut self.writer.dice);
        }
    }

    fn edit(&mut self, old: &mut Documents, new: &mut Documents) {
        let (effect, condition) = (self.writer.effect(), self.writer.condition(0));
        match self.writer.dice.u8(..24) {
            0..3 => self.edit_list(old, |list, at, _| _ = list.drain(at.saturating_sub(1)..at)),
            3..7 => self.edit_list(old, |list, at, _| list.insert(at, effect)),
            7 => self.edit_list(old, |list, at, _| list.insert(at, json!({ "cutscene": [effect, "Well."] }))),
            8 | 9 => {
                if let Some(guard) = self.some(old, &|_, keys| ["if", "while", "waitUntil"].contains(&keys[0])) {
                    *guard = if self.writer.chance(0.5) { json!(true) } else { condition };
                }
            }
            10 => {
                let is_rules =
                    |it: &Value, keys: [&str; 2]| it.is_array() && ["on", "scripts", "events"].contains(&keys[0]);
                self.some(old, &is_rules).and_then(Value::as_array_mut).and_then(Vec::pop);
            }
            11 => self.edit_start(old, new),
            12 | 13 => self.rename(old, new),
            14 => self.add_room(old, new, effect),
            15 => self.lengthen(old, new, effect),
            16 => {
                let (from, to) = self.writer.pick(&[
                    ("\"gate\":\"shut\"", "\"gate\":\"open\""),
                    ("\"stack\":2", "\"stack\":3"),
                    ("\"red\"", "\"ruby\""),
                ]);
                replace_all(old, &[(from.into(), to.into())]);
            }
            17 => self.edit_heroes(old),
            18 => self.edit_list(old, |list, at, _| list.insert(at, json!({ "savepoint": true }))),
            19 => {
                let script =
                    json!({ "id": "errand", "do": [{ "waitUntil": condition }, { "cutscene": ["Oh."] }, effect] });
                for game in [&mut *old, &mut *new] {
                    push(&mut game.0.get_mut("game").unwrap()["scripts"], script.clone());
                }
                let scripts = old.0.get_mut("game").unwrap()["scripts"].as_array_mut().unwrap();
                push(&mut scripts.last_mut().unwrap()["do"], self.writer.effect());
            }
            _ => {
                let command = json!({ "if": condition, "then": [effect], "else": [self.writer.effect()] });
                push(&mut migration(new)["do"], command);
            }
        }
    }

    fn edit_start(&mut self, old: &mut Documents, new: &mut Documents) {
        let game = if self.writer.chance(0.5) { old } else { new };
        let start = &mut game.0.get_mut("game").unwrap()["start"];
        match self.writer.dice.u8(..3) {
            0 => {
                start["flags"] =
                    json!({ self.writer.pick(&["a", "b", "level"]): self.writer.pick(&[json!(true), json!(1)]) })
            }
            1 => start["inventory"] = json!([self.writer.pick(&["key", "coin"])]),
            _ => start["room"] = json!(self.writer.pick(&self.writer.rooms.clone())),
        }
    }

    /// A migration knows of it two times in three.
    fn rename(&mut self, old: &mut Documents, new: &mut Documents) {
        let (field, id, former) = self.writer.pick(&[
            ("renameFlag", "b", "bb"),
            ("renameItem", "key", "latch"),
            ("renameItem", "coin", "penny"),
            ("renameRoom", "yard", "court"),
            ("renameProp", "chest", "coffer"),
            ("renameId", "clock", "timer"),
            ("renameDestination", "moon", "luna"),
        ]);
        // `b` is also the name of a rule's field.
        let ends: &[_] = if id == "b" { &["\",", "\"}", "\"]"] } else { &["\"", "."] };
        let forms = ["\"", "\"!", "."].into_iter().flat_map(|before| ends.iter().map(move |after| (before, after)));
        let pairs: Vec<_> =
            forms.map(|(before, after)| [id, former].map(|it| format!("{before}{it}{after}")).into()).collect();
        replace_all(old, &pairs);
        for folder in ["rooms", "layout"] {
            let moved = old.0.remove(&format!("{folder}/{id}"));
            old.0.extend(moved.map(|document| (format!("{folder}/{former}"), document)));
        }
        if self.writer.chance(0.67) {
            migration(new)[field][former] = json!(id);
        }
    }

    /// A room that the later release has removed, or made one with another.
    fn add_room(&mut self, old: &mut Documents, new: &mut Documents, effect: Value) {
        let rules = json!([{ "verb": "use", "a": "altar", "do": [effect, "Hm.", { "goto": "hall" }] }]);
        old.add_room("rooms", "cellar", json!({ "hotspots": { "altar": { "name": "altar" } }, "on": rules }));
        self.edit_list(old, |list, at, _| list.insert(at, json!({ "goto": "cellar" })));
        if self.writer.chance(0.5) {
            migration(new)["renameRoom"]["cellar"] = json!(self.writer.pick(&self.writer.rooms.clone()));
        }
    }

    /// A counted list that the later release has shortened.
    fn lengthen(&mut self, old: &mut Documents, new: &mut Documents, effect: Value) {
        let (kind, id) = (self.writer.pick(&["nth", "cycle"]), self.writer.id("list"));
        let lists = [json!([[], [], [effect]]), json!([[effect], []])];
        for (game, lists) in [old, new].into_iter().zip(lists) {
            let rule = json!({ "verb": "give", "a": "lever", "do": [{ kind: lists, "id": id }] });
            push(&mut game.0.get_mut("rooms/hall").unwrap()["on"], rule);
        }
    }

    fn edit_heroes(&mut self, old: &mut Documents) {
        let (players, room) =
            (&mut old.0.get_mut("game").unwrap()["players"], self.writer.pick(&self.writer.rooms.clone()));
        if players.is_null() {
            *players = json!({ "ids": ["hero", "bo"], "start": { "bo": { "room": room, "inventory": ["key"] } } });
        } else if self.writer.chance(0.5) {
            players["sharedInventory"] = json!(players["sharedInventory"] != json!(true));
        } else {
            old.0.get_mut("game").unwrap().as_object_mut().unwrap().remove("players");
        }
    }
}
