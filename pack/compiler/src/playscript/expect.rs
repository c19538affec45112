//! `expect`, and what was found when it is false.

use std::collections::BTreeSet;

use wayfare_engine::Game;
use wayfare_format::{Cond, NOTE_TALLY, Ref};

use super::reading::{first_word, unquoted};
use super::{Play, json, panels, said};
use crate::lower::snippet;

impl Play {
    pub(super) fn expect(&mut self, claim: &str) -> Result<(), String> {
        let list = |found: Vec<String>| if found.is_empty() { "none".to_owned() } else { found.join(", ") };
        match first_word(claim) {
            (kind @ ("said" | "sign"), line) if !line.is_empty() => {
                let signs = self.game.signs();
                let (what, lines) = match kind {
                    "sign" => ("sign", signs.iter().map(|sign| &*sign.rich.text).collect()),
                    _ => ("line", said(&self.expected_of)),
                };
                let is_it = |said: &&str| {
                    [line, unquoted(line)].iter().any(|it| it.split_whitespace().eq(said.split_whitespace()))
                };
                let found = || list(lines.iter().map(|line| format!("\"{line}\"")).collect());
                lines
                    .iter()
                    .any(is_it)
                    .then_some(())
                    .ok_or_else(|| format!("expected the {what} \"{line}\", found {}", found()))
            }
            ("event", name) if !name.is_empty() => {
                let names: BTreeSet<_> = self.expected_of.iter().filter_map(json::name).collect();
                let found = || list(names.iter().map(|&name| name.to_owned()).collect());
                names
                    .contains(unquoted(name))
                    .then_some(())
                    .ok_or_else(|| format!("expected the event {name}, found {}", found()))
            }
            ("shown", text) if !text.is_empty() => panels::expect_text(&self.game, text),
            ("panel", id) if !id.is_empty() => panels::expect_panel(&self.game, id),
            ("ending", id) if !id.is_empty() => match self.game.ending() {
                Some(ending) if ending.id == unquoted(id) => Ok(()),
                other => {
                    Err(format!("expected the ending {id}, found {}", list(Vec::from_iter(other.map(|it| it.id)))))
                }
            },
            ("journal", ids) if !ids.is_empty() => {
                let ids = ids.strip_prefix('[').and_then(|ids| ids.strip_suffix(']'));
                let ids = ids.ok_or("this step is written: expect journal [ID, ID, ...]")?;
                let wanted: Vec<_> = ids.split(',').map(|id| unquoted(id.trim())).filter(|id| !id.is_empty()).collect();
                let objectives = self.game.journal().into_iter().map(|goal| goal.id);
                let shown: Vec<_> = objectives.chain(self.game.notebook().into_iter().map(|note| note.id)).collect();
                (shown == wanted).then_some(()).ok_or_else(|| {
                    format!("expected the journal [{}], found [{}]", wanted.join(", "), shown.join(", "))
                })
            }
            ("", _) => Err("this step is written: expect CONDITION, expect said TEXT, expect event NAME, \
                expect ending ID, or expect journal [ID, ...]"
                .into()),
            _ => {
                // A flag needs no quotes.
                let is_bare = claim.chars().all(|letter| letter.is_alphanumeric() || "!_-.".contains(letter));
                let source = if is_bare { format!("'{claim}'") } else { claim.to_owned() };
                let (room, bundle) = (self.game.room_index(), self.game.bundle().clone());
                let cond = snippet::condition(self.game.story_mut(), bundle.media(), room, &source)?;
                if self.game.holds(&cond) {
                    return Ok(());
                }
                let mut facts = Vec::new();
                describe(&self.game, &cond, &mut facts);
                facts.dedup();
                Err(format!("expected {claim}, found that {}", list(facts)))
            }
        }
    }
}

/// Adds how things stand for each part of `cond`.
fn describe(game: &Game, cond: &Cond, facts: &mut Vec<String>) {
    let story = game.story();
    let room = |room| &story[story.rooms[wayfare_format::RoomId::index(room)].id];
    let is = |what: &str, how: &str| format!("{what} is {}{how}", if game.holds(cond) { "" } else { "not " });
    let thing = |thing| match thing {
        Ref::Named(id) | Ref::Here(id) => story[id].to_owned(),
        Ref::In(within, id) => format!("{}.{}", room(within), &story[id]),
        Ref::Hero | Ref::This => game.hero().to_owned(),
    };
    let held = |flag| {
        let name = story.spell_flag(flag);
        format!("{name} is {}", game.flag(&name).map_or("unset".into(), |it| json::flag(game, &name, &it).to_string()))
    };
    let fact = match *cond {
        Cond::Always => return,
        Cond::Not(ref inner) => return describe(game, inner, facts),
        Cond::All(ref parts) | Cond::Any(ref parts) => {
            for part in parts {
                describe(game, part, facts);
            }
            return;
        }
        Cond::True(flag) | Cond::Equals(flag, _) | Cond::AtLeast(flag, _) | Cond::Below(flag, _) => held(flag),
        Cond::Expr(ref expr) => return expr.each_flag(&mut |flag| facts.push(held(flag))),
        Cond::Has(..) => format!("the bag is {}", json::bag(game)),
        Cond::InRoom(_) => format!("the room is {}", game.room()),
        Cond::Visited(id) => is(room(id), "visited"),
        Cond::State(prop, _) => {
            let states = story.things.iter().flat_map(|def| match &def.look {
                wayfare_format::Look::Prop(look) => &look.states[..],
                _ => &[],
            });
            let now = states.map(|state| state.0).find(|&state| game.holds(&Cond::State(prop, state)));
            format!("{} is {}", thing(prop), now.map_or("not there", |state| &story[state]))
        }
        Cond::Unlocked(place) => is(&story[story.places()[place.index()].id], "unlocked"),
        Cond::Tallied(tally) if story[tally.key].starts_with(NOTE_TALLY) => {
            is(&story[tally.key][NOTE_TALLY.len()..], "noted")
        }
        Cond::Tallied(tally) => is(story[tally.key].rsplit(':').next().unwrap_or_default(), "seen"),
        Cond::ActorIn(who, id) => is(&story[story[who].id], &format!("in {}", room(id))),
        Cond::ObjectIn(object, id) => is(&thing(object), &format!("in {}", room(id))),
        Cond::StandsIn(who, _, trigger) => is(&thing(who), &format!("in the trigger {}", &story[trigger])),
        Cond::Playing(_) => format!("the hero is {}", game.hero()),
        Cond::InWorld(_) => format!("the world is \"{}\"", game.live_world_name()),
        Cond::WorldVisited(world) => is(&story[world], "visited"),
    };
    facts.push(fact);
}
