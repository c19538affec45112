//! Yarn dialogue for the small games. A node leads back to an earlier one only from an option, so play never goes
//! round without the player.

use fastrand::Rng;
use serde_json::json;

use super::{Documents, push};

const NODES: [&str; 3] = ["First", "Second", "Third"];

struct Scribe {
    dice: Rng,
    text: String,
    /// The node that is being written.
    node: usize,
    /// How many more groups that count their views there may be. Each multiplies the states.
    groups: u8,
}

impl Documents {
    /// Adds a conversation that bears on the flags `a` and `b` and on the key, and a way to begin it.
    pub(super) fn add_dialogue(&mut self, mut dice: Rng) {
        let saliency = dice.choice(["first", "best", "best_least_recently_seen", "random_best_least_recently_seen"]);
        let game = self.0.get_mut("game").expect("a game");
        game["dialogue"] = json!({ "saliency": saliency, "speakOptions": dice.bool() });
        let begin = json!({ "yarn": "First" });
        let hall = self.0.get_mut("rooms/hall").expect("a hall");
        match dice.u8(..6) {
            0 => push(&mut hall["scripts"], json!({ "id": "chat", "while": "b", "do": [{ "wait": 1000 }, begin] })),
            _ => {
                push(&mut hall["on"], json!({ "verb": "talk", "a": "altar", "do": [begin] }));
                hall["on"].as_array_mut().expect("a list").rotate_right(1);
            }
        }
        // Yarn takes `b` for a switch, which it would not be in a game that only ever sets it to a text.
        push(&mut hall["on"], json!({ "verb": "talk", "a": "altar", "if": false, "do": [{ "set": "b" }] }));
        let mut scribe = Scribe { dice, text: String::new(), node: 0, groups: 1 };
        scribe.nodes();
        self.0.insert("dialogue/talk.yarn".into(), scribe.text.into());
    }
}

impl Scribe {
    fn pick(&mut self, among: &[&'static str]) -> &'static str {
        among[self.dice.usize(..among.len())]
    }

    fn write(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn nodes(&mut self) {
        for (index, title) in NODES.into_iter().enumerate() {
            self.node = index;
            let whens = match index > 0 && self.dice.u8(..3) == 0 && self.may_count() {
                true => vec![self.pick(&["once", "always"]), self.pick(&["always", "$a", "not has(\"key\")"])],
                false => vec![""],
            };
            for when in whens {
                self.write(0, &format!("title: {title}"));
                if !when.is_empty() {
                    self.write(0, &format!("when: {when}"));
                }
                self.write(0, "---");
                self.block(0, false);
                self.write(0, "===");
            }
        }
        self.text += "title: Declarations\n---\n<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n\
                      <<set $b = $a>>\n<<declare $temper = Mood.Calm>>\n<<declare $ready = $a or has(\"key\")>>\n===\n";
    }

    fn may_count(&mut self) -> bool {
        self.groups.checked_sub(1).map(|left| self.groups = left).is_some()
    }

    fn condition(&mut self) -> &'static str {
        self.pick(&[
            "$a",
            "not $b",
            "has(\"key\")",
            "$ready",
            "$temper == .Cross",
            "visited(\"Second\")",
            "not visited(\"First\")",
            "has_any_content(\"Third\")",
        ])
    }

    fn guard(&mut self) -> String {
        match self.dice.u8(..6) {
            0 => " <<once>>".into(),
            1 => format!(" <<once if {}>>", self.condition()),
            2 => format!(" <<if {}>>", self.condition()),
            _ => String::new(),
        }
    }

    fn block(&mut self, depth: usize, is_chosen: bool) {
        for _ in 0..self.dice.usize(1..4 - depth.min(2)) {
            self.statement(depth, is_chosen);
        }
    }

    fn statement(&mut self, depth: usize, is_chosen: bool) {
        let later = self.dice.choice(&NODES[self.node + 1..]).copied();
        let line = match (self.dice.u8(..if depth < 2 { 14 } else { 9 }), later) {
            (0, _) => {
                format!("{}{}", self.pick(&["Bo: Well.", "Well, {$temper}.", "Guard: [b]Well[/b]."]), self.guard())
            }
            (1, Some(node)) => format!("<<jump {node}>>"),
            (2, Some(node)) => format!("<<detour {node}>>"),
            (3, _) if is_chosen => format!("<<jump {}>>", self.pick(&NODES)),
            (4, _) if depth > 0 => self.pick(&["<<return>>", "<<stop>>"]).into(),
            (9 | 10, _) => return self.items("->", depth, true),
            (11, _) if self.may_count() => return self.items("=>", depth, is_chosen),
            (12 | 13, _) => return self.branches(depth, is_chosen),
            _ => self
                .pick(&[
                    "<<unset b>>",
                    "<<set $a to true>>",
                    "<<set $a = false>>",
                    "<<set $b = not $b>>",
                    "<<set $temper = .Cross>>",
                    "<<gain key>>",
                    "<<lose key>>",
                    "<<wait 0.5>>",
                    "<<rumble {$temper}>>",
                ])
                .into(),
        };
        self.write(depth, &line);
    }

    /// Two options or lines, so that any roll is between two.
    fn items(&mut self, arrow: &str, depth: usize, is_chosen: bool) {
        for words in ["Well, this.", "Well, that."] {
            let line = format!("{arrow} {words}{}", self.guard());
            self.write(depth, &line);
            self.block(depth + 1, is_chosen);
        }
        self.write(0, "");
    }

    fn branches(&mut self, depth: usize, is_chosen: bool) {
        let (start, end) =
            if self.dice.bool() { (format!("if {}", self.condition()), "endif") } else { ("once".into(), "endonce") };
        self.write(depth, &format!("<<{start}>>"));
        self.block(depth + 1, is_chosen);
        if self.dice.bool() {
            self.write(depth, "<<else>>");
            self.block(depth + 1, is_chosen);
        }
        self.write(depth, &format!("<<{end}>>"));
    }
}
