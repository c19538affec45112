//! Characters, heroes, items and verbs, and what they say when no rule answers.

use indexmap::IndexMap;
use wayfare_format::*;

use crate::content::{self, Game, Inventory};
use crate::diagnostics::{Code, Span};
use crate::symbols::{Draft, Lowering, Origin, Voice, built_in_line};
use crate::syntax::{Line, Renamed, Token, Word, hash_text};

pub(super) const DEFAULT_VERBS: [(&str, &str); 5] =
    [("look", "Look at"), ("take", "Pick up"), ("use", "Use"), ("talk", "Talk to"), ("give", "Give")];
const DEFAULT_SPEED: f64 = 150.0;
const HERO_COLOR: [u8; 3] = [255, 255, 255];
/// Speech colours for characters who have none of their own.
const COLORS: [[u8; 3]; 6] =
    [[255, 224, 138], [168, 220, 255], [184, 240, 176], [255, 184, 200], [216, 192, 255], [255, 200, 152]];

fn built_in_fallbacks(key: &str) -> &'static [&'static str] {
    match key {
        "look" => &["Nothing about it stands out.", "It is just what it seems."],
        "take" => &["I can't take that.", "That stays where it is."],
        "use" => &["I don't see how to use that.", "Nothing happens."],
        "use2" => &["Those don't go together.", "That won't work."],
        "talk" => &["There is no answer.", "I have nothing to say to that."],
        "give" => &["I had better keep it.", "That would not be welcome."],
        _ => &["I can't do that.", "That doesn't seem to work."],
    }
}

/// The heroes' ids: at least one, and no repeats. The first is active at the start.
pub(super) fn hero_ids(game: &Game) -> Vec<Word> {
    let mut once = IndexMap::new();
    for id in game.hero.iter().chain(game.players.iter().flat_map(|players| players.ids.iter())) {
        once.entry(&**id).or_insert(id);
    }
    let ids: Vec<_> = once.into_values().cloned().collect();
    if ids.is_empty() { vec![Word::new("hero", Span::default())] } else { ids }
}

impl Lowering<'_, '_> {
    pub(super) fn characters(&mut self, game: &Game) {
        for (id, character) in game.characters.iter() {
            let lowered = self.character_def(id, character, None);
            self.story.characters.push(lowered);
        }
        for id in hero_ids(game).iter().filter(|id| game.characters.find(id).is_none()) {
            if &**id != "hero" && (game.players.is_some() || !game.characters.is_empty()) {
                self.unknown(Code::UnknownCharacter, "character", id, game.characters.ids().map(|id| &**id));
            }
            let name = built_in_line(if &**id == "hero" { "Hero" } else { id });
            let lowered = self.character_def(id, &content::Character { name, ..Default::default() }, None);
            self.story.characters.push(lowered);
        }
    }

    /// Makes a character for a speaker in Yarn who is none of the game's, so that their lines show under that name.
    pub(super) fn add_voice(&mut self, name: &Word) -> Name {
        let shown = self.checked_text(&Line { text: name.text.clone(), id: None, span: name.span }, "", None, "name");
        let voice = self.character_def(name, &content::Character::default(), Some(shown));
        self.symbols.characters.insert(voice.id, CharacterId::new(self.story.characters.len()));
        self.story.characters.push(voice);
        self.name(name)
    }

    /// `shown` takes the place of the character's `name`.
    fn character_def(&mut self, id: &Word, character: &content::Character, shown: Option<TextId>) -> Character {
        let name = self.name(id);
        let costumes = self.costumes(id, character);
        let poses = costumes.last().map_or(&[][..], |(_, poses)| poses);
        let standing = poses.iter().find(|pose| &self.story[pose.id] == "idle").or(poses.first());
        let height = character.height.map(|height| height.0).or_else(|| Some(self.size_of(&standing?.right)?[1]));
        let usual_color = match name == self.symbols.first_hero {
            true => HERO_COLOR,
            false => COLORS[(hash_text(id) % COLORS.len() as u64) as usize],
        };
        let refuser = Voice { who: Ref::This, speaker: Some(name), replies: true };
        Character {
            id: name,
            name: shown.unwrap_or_else(|| self.text(&character.name, "name")),
            color: character.color.map_or(usual_color, |color| color.0),
            height: height.unwrap_or(self.story.presentation.size[1] / 4.0),
            speed: character.speed.map_or(DEFAULT_SPEED, |speed| speed.0),
            kinds: self.names(&character.kind),
            portrait: self.still(&character.portrait).or_else(|| self.first_portrait(name)),
            room: character.room.as_ref().and_then(|room| self.room(room)),
            offscreen: character.offscreen == Some(true),
            refuse: (!character.refuse.is_empty()).then(|| self.lines(["refuse", id, "#"], refuser, &character.refuse)),
            costumes,
            habits: self.habits(id, character),
        }
    }

    /// The heroes, who begin in `room` unless they have a start of their own.
    pub(super) fn heroes(&mut self, game: &Game, room: RoomId) {
        for id in hero_ids(game) {
            let character = self.peek(Some(&id), |symbols| &symbols.characters).unwrap_or_default();
            self.story.heroes.push(Hero { character, room, bag: Vec::new(), when: Cond::Always });
        }
        let Some(players) = &game.players else { return };
        self.distinct(players.ids.iter(), "hero");
        self.story.shared_bag = players.shared_inventory == Some(true);
        for (id, start) in players.start.iter() {
            let (own, bag) = (start.room.as_ref().and_then(|room| self.room(room)), self.bag(&start.inventory));
            if let Some(hero) = self.hero(id) {
                let hero = &mut self.story.heroes[hero.index()];
                (hero.room, hero.bag) = (own.unwrap_or(room), bag);
            }
        }
        for (id, when) in players.when.iter() {
            if let (when, Some(hero)) = (self.condition(when), self.hero(id)) {
                self.story.heroes[hero.index()].when = when;
            }
        }
    }

    /// Each item once.
    pub(super) fn bag(&mut self, inventory: &Inventory) -> Vec<(ItemId, u32)> {
        let mut bag = IndexMap::<ItemId, u32>::new();
        for entry in inventory.iter() {
            let Some((item, count)) = self.amount(entry.item(), entry.count()) else { continue };
            let held = bag.entry(item).or_default();
            *held = held.saturating_add(count).min(self.symbols.stacks[item.index()]);
        }
        bag.into_iter().filter(|&(_, count)| count > 0).collect()
    }

    pub(super) fn items(&mut self, game: &Game) {
        for (id, item) in game.items.iter() {
            let lowered = Item {
                id: self.name(id),
                name: self.text(&item.name, "item"),
                icon: self.still(&item.icon),
                look: self.look(&self.former.first(Renamed::Item, id), &item.look),
                kinds: self.names(&item.kind),
                stack: item.stack.map_or(1, |stack| stack.0),
            };
            self.story.items.push(lowered);
            self.map.items.push(id.span);
        }
        self.story.hint_item = game.hint_item.as_ref().and_then(|item| self.item(item));
        self.usage.items_used.extend(self.story.hint_item);
        if let Some(voice) = game.hint_voice.as_ref().filter(|voice| &*voice.text != "hero") {
            self.character(voice);
        }
    }

    pub(super) fn verb_defs(&mut self, game: &Game) {
        let built_in = DEFAULT_VERBS.map(|(id, label)| content::Verb {
            id: Word::new(id, Span::default()),
            label: built_in_line(label),
            ..Default::default()
        });
        let verbs = game.verbs.as_ref().map_or(&built_in[..], |verbs| &verbs.value);
        self.distinct(verbs.iter().map(|verb| &verb.id), "verb");
        if let Some(verbs) =
            game.verbs.as_ref().filter(|own| verbs.is_empty() && !self.suppressed.has_lost_part_of(own.span))
        {
            self.invalid(verbs.span, "a game needs at least one verb").hint("leave \"verbs\" out for the usual five");
        }
        for verb in verbs {
            let usual_join = [("use", "with"), ("give", "to")].into_iter().find(|(id, _)| **id == *verb.id);
            let usual_join = usual_join.map(|(_, join)| built_in_line(join));
            let lowered = Verb {
                id: self.name(&verb.id),
                label: self.text(&verb.label, "verb"),
                join: verb.join.as_ref().or(usual_join.as_ref()).map(|join| self.text(join, "verb")),
                key: verb.key.as_ref().map(|Token(key)| key.to_string()),
                color: verb.color.map(|color| color.0),
                fallback: self.fallback(game, &verb.id),
            };
            self.story.verbs.push(lowered);
        }
        self.story.use_with_fallback = self.fallback(game, "use2");
        self.story.no_hint = if game.has_auto_hints() { self.computed_hint() } else { self.fallback(game, "talk") };
        // Lines for one of the usual verbs do no harm in a game that lacks it.
        let keys = game.rules.iter().flat_map(|rules| rules.fallbacks.ids());
        for key in keys.filter(|key| &*key.text != "use2" && DEFAULT_VERBS.iter().all(|(id, _)| **id != *key.text)) {
            self.verb(key);
        }
    }

    /// A block that asks the player to show a computed hint.
    fn computed_hint(&mut self) -> BlockId {
        let mut draft = Draft::default();
        draft.ops.push(Op::Stage(StageOp::Custom { name: self.name(HINT_EVENT), args: None }));
        self.block(Origin { owner: "hint", label: "hint", span: Span::default() }, 0, draft)
    }

    fn fallback(&mut self, game: &Game, key: &str) -> BlockId {
        let lines: Vec<Line> = match game.rules.as_ref().and_then(|rules| rules.fallbacks.find(key)) {
            Some(lines) => lines.to_vec(),
            None => built_in_fallbacks(key).iter().copied().map(built_in_line).collect(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let lines: Vec<_> = lines.into_iter().filter(|line| seen.insert(line.text.clone())).collect();
        self.lines(["fallback", key, "#"], self.hero_voice(true), &lines)
    }

    pub(super) fn kind_replies(&mut self, replies: &[content::KindReply]) {
        for reply in replies {
            let verbs = self.verbs(&reply.verb);
            let items: Vec<_> = reply.item.iter().filter_map(|item| self.item(item)).collect();
            let targets: Vec<_> = reply.target.iter().filter_map(|target| self.subject(target)).collect();
            let words = [&reply.verb[..], &reply.item, &reply.target, &reply.kind].into_iter().filter_map(<[_]>::first);
            let owner = words.map(|word| &**word).collect::<Vec<_>>().join(" ");
            let block = self.lines(["kind", &owner, "#"], self.hero_voice(true), &reply.say);
            if reply.target.is_empty() && reply.kind.is_empty() {
                self.one_of(reply.span, "an entry of \"kinds\"", ["kind", "target"]);
            }
            for kind in reply.kind.iter() {
                self.usage.kinds.push((self.story.names.intern(kind), kind.span));
            }
            let kinds = (!reply.kind.is_empty()).then(|| About::Kinds(self.names(&reply.kind)));
            for about in (!targets.is_empty()).then_some(About::Targets(targets)).into_iter().chain(kinds) {
                self.story.kinds.push(KindReply { verbs: verbs.clone(), about, items: items.clone(), block });
            }
        }
    }
}
