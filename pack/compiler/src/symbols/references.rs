//! Resolves the names in content, and reports those that name nothing.

use std::rc::Rc;

use unicode_normalization::char::is_combining_mark;
use wayfare_engine::Point;
use wayfare_format::*;

use super::Lowering;
use super::tables::{Contents, Declared, Known, Symbols};
use crate::diagnostics::{Code, Finding, Role, Span, kind, nearest};
use crate::syntax::{Count, Either, Located, Position, Token, Word};

/// With more faults than this, no more time is spent on suggestions.
const MOST_SUGGESTIONS: usize = 500;

impl Lowering<'_, '_> {
    pub(crate) fn invalid(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        self.report.error(Code::InvalidValue, span, message)
    }

    /// Reports that what is at `span` has both or neither of two fields, unless one of them was at fault.
    pub(crate) fn one_of(&mut self, span: Span, what: &str, [a, b]: [&str; 2]) {
        if !self.suppressed.has_lost_part_of(span) {
            self.invalid(span, format!("{what} needs either \"{a}\" or \"{b}\""));
        }
    }

    /// Reports that `word` is none of `known`, unless another fault may be the cause. Returns the nearest known name.
    pub(crate) fn unknown<'k>(
        &mut self,
        code: Code,
        what: &str,
        word: &Word,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<&'k str> {
        if let Some(mentions) = self.report.mentions.as_mut().filter(|it| it.is_probe(word)) {
            mentions.expect(what, known);
            return None;
        }
        if self.suppressed.cover(code, word) {
            return None;
        }
        let known: Vec<_> = known.into_iter().take_while(|_| self.report.count() < MOST_SUGGESTIONS).collect();
        let near = nearest(word.rsplit('.').next().unwrap_or(word), known.iter().copied());
        let finding = self.report.error(code, word.span, format!("unknown {what}: \"{word}\""));
        let mut few: Vec<_> = known.into_iter().filter(|name| !name.is_empty()).take(9).collect();
        few.sort_unstable();
        match near {
            Some(near) => finding.hint(format!("did you mean \"{near}\"?")),
            None if (1..9).contains(&few.len()) => finding.hint(format!("it could be \"{}\"", few.join("\", \""))),
            None => finding,
        };
        near
    }

    /// [`Self::unknown`], among names.
    pub(crate) fn unknown_among(&mut self, code: Code, what: &str, word: &Word, known: Vec<Name>) -> Option<Name> {
        let names = std::mem::take(&mut self.story.names);
        let near = self.unknown(code, what, word, known.iter().map(|&name| &names[name]));
        let near = near.and_then(|near| names.find(near));
        self.story.names = names;
        near
    }

    /// Looks a word up, and reports nothing.
    pub(crate) fn peek<T: Copy>(&self, word: Option<&Word>, table: fn(&Symbols) -> &Known<T>) -> Option<T> {
        table(&self.symbols).get(&self.story.names.find(word?)?).copied()
    }

    /// Looks a word up, and reports it if it is unknown. A misspelling resolves to the nearest name, so that no
    /// warnings follow from it.
    pub(crate) fn find<T: Copy>(
        &mut self,
        code: Code,
        what: &str,
        word: &Word,
        table: fn(&Symbols) -> &Known<T>,
    ) -> Option<T> {
        self.record(what, Role::Uses, word);
        self.peek(Some(word), table).or_else(|| {
            let near = self.unknown_among(code, what, word, table(&self.symbols).keys().copied().collect())?;
            table(&self.symbols).get(&near).copied()
        })
    }

    pub(crate) fn room(&mut self, word: &Word) -> Option<RoomId> {
        self.find(Code::UnknownRoom, "room", word, |symbols| &symbols.rooms)
    }

    pub(crate) fn node(&mut self, title: &Word) -> Option<RoutineId> {
        self.find(Code::UnknownNode, "node", title, |symbols| &symbols.nodes)
    }

    pub(crate) fn item(&mut self, word: &Word) -> Option<ItemId> {
        self.find(Code::UnknownItem, "item", word, |symbols| &symbols.items)
    }

    pub(crate) fn verb(&mut self, word: &Word) -> Option<VerbId> {
        self.find(Code::UnknownVerb, "verb", word, |symbols| &symbols.verbs)
    }

    pub(crate) fn verbs(&mut self, words: &[Word]) -> Vec<VerbId> {
        words.iter().filter_map(|word| self.verb(word)).collect()
    }

    pub(crate) fn character(&mut self, word: &Word) -> Option<CharacterId> {
        self.find(Code::UnknownCharacter, "character", word, |symbols| &symbols.characters)
    }

    pub(crate) fn hero(&mut self, word: &Word) -> Option<HeroId> {
        self.find(Code::UnknownCharacter, "hero", word, |symbols| &symbols.heroes)
    }

    pub(crate) fn place(&mut self, word: &Word) -> Option<PlaceId> {
        self.find(Code::UnknownPlace, "place on the map", word, |symbols| &symbols.places)
    }

    pub(crate) fn destination(&mut self, word: &Word) -> Option<Name> {
        self.find(Code::UnknownDestination, "destination", word, |symbols| &symbols.destinations)?;
        Some(self.name(word))
    }

    /// The world of a destination, or a world by its own name.
    pub(crate) fn world(&mut self, word: &Word) -> Option<Name> {
        self.record(kind::DESTINATION, Role::Uses, word);
        let known = self.peek(Some(word), |symbols| &symbols.destinations);
        let known = known.or(self.peek(Some(word), |symbols| &symbols.worlds));
        known.or_else(|| self.find(Code::UnknownDestination, "destination", word, |symbols| &symbols.destinations))
    }

    /// Splits `room.id` and `here.id`: the room if one is named, what the id is looked up in, and the id.
    pub(crate) fn split<'w>(&self, word: &'w str) -> (Option<RoomId>, Rc<Contents>, &'w str) {
        let Some((room, id)) = word.split_once('.') else { return (None, self.site.contents.clone(), word) };
        match self.story.names.find(room).and_then(|room| self.symbols.rooms.get(&room)) {
            Some(&room) => (Some(room), self.symbols.contents[room.index()].clone(), id),
            None => (None, self.site.contents.clone(), if room == "here" { id } else { word }),
        }
    }

    /// One of a room's own `table`, named `id`, `here.id` or `room.id`.
    pub(crate) fn local(
        &mut self,
        code: Code,
        what: &str,
        word: &Word,
        table: fn(&Contents) -> &Known<()>,
    ) -> Option<(Option<RoomId>, Name)> {
        let (room, contents, id) = self.split(word);
        let name = self.story.names.find(id).filter(|name| table(&contents).contains_key(name));
        if name.is_none() {
            self.unknown_among(code, what, word, table(&contents).keys().copied().collect());
        } else {
            self.record_local(what, word, None);
        }
        Some((room, name?))
    }

    /// How an instruction names the id that `word` ends in.
    pub(crate) fn reference(word: &str, room: Option<RoomId>, id: Name) -> Ref {
        match room {
            Some(room) => Ref::In(room, id),
            None if word.starts_with("here.") => Ref::Here(id),
            None => Ref::Named(id),
        }
    }

    /// A thing, a loose object or a character, with its states, animations and looks if those are known.
    fn peek_thing(&self, word: &str) -> Option<(Ref, Option<Rc<Declared>>)> {
        match (word, &self.site.this) {
            ("hero", _) => return Some((Ref::Hero, None)),
            ("self", Some(this)) => return Some((Ref::This, Some(this.clone()))),
            _ => {}
        }
        let (room, contents, id) = self.split(word);
        let name = self.story.names.find(id)?;
        // A typed command may name a loose object that a host or a loaded save brought, or what its location removed.
        let is_stray = || self.library.is_packed() && !id.is_empty() && !self.is_only_elsewhere(room, name);
        let declared = contents.things.get(&name).or(self.symbols.loose.get(&name)).cloned().or_else(|| {
            let character = *self.symbols.characters.get(&name)?;
            Some(Rc::new(Declared { characters: vec![character], ..Declared::default() }))
        });
        (declared.is_some() || (is_stray() && !contents.points.contains_key(&name)))
            .then(|| (Self::reference(word, room, name), declared))
    }

    /// Whether a typed command's id can only mean a thing or a layer of some unrelated room. `room` is its prefix.
    fn is_only_elsewhere(&self, room: Option<RoomId>, id: Name) -> bool {
        let Some((here, loose)) = &self.symbols.typed_at else { return false };
        let room_type = self.story[room.unwrap_or(*here)].room_type;
        let mut owners = self.rooms_with(id).peekable();
        !loose.contains_key(&id)
            && owners.peek().is_some()
            && owners.all(|owner| room_type.is_none() || self.story[owner].room_type != room_type)
    }

    /// The rooms that have a thing or a layer of this id.
    fn rooms_with(&self, id: Name) -> impl Iterator<Item = RoomId> {
        let rooms = self.symbols.contents.iter().enumerate();
        let owners = rooms.filter(move |(_, of)| of.things.contains_key(&id) || of.layers.contains_key(&id));
        owners.map(|(index, _)| RoomId::new(index))
    }

    fn unknown_thing(&mut self, word: &Word, what: &str, more: impl Fn(&Symbols, &Contents) -> Vec<Name>) {
        if &**word == "self" {
            self.report
                .error(Code::UnknownTarget, word.span, "\"self\" means nothing here")
                .hint("it is the instance, in an object type and the routines that one calls");
            return;
        }
        let (_, contents, id) = self.split(word);
        if let (Some((room, _)), true) = (id.split_once('.'), id.len() == word.len()) {
            self.room(&Word::new(room, word.span));
            return;
        }
        let symbols = &self.symbols;
        let known = contents.things.keys().chain(symbols.loose.keys()).chain(symbols.characters.keys()).copied();
        let known = known.chain(more(symbols, &contents)).collect();
        let before = self.report.count();
        self.unknown_among(Code::UnknownTarget, what, word, known);
        let name = self.story.names.find(word).unwrap_or_default();
        let owners: Vec<_> = self.rooms_with(name).collect();
        let rooms = self.symbols.rooms.iter().filter(|(_, room)| owners.contains(room));
        let elsewhere = rooms.min_by_key(|(_, room)| **room).filter(|_| !contents.layers.contains_key(&name));
        if let (Some((&room, _)), Some(finding)) = (elsewhere, self.report.since(before)) {
            finding.hint(format!("another room's is written \"{}.{word}\", even after a \"goto\"", &self.story[room]));
        }
    }

    fn described(&mut self, word: &Word) -> Option<(Ref, Option<Rc<Declared>>)> {
        self.record_thing(word);
        self.peek_thing(word).or_else(|| {
            self.unknown_thing(word, "target", |_, _| Vec::new());
            None
        })
    }

    pub(crate) fn thing(&mut self, word: &Word) -> Option<Ref> {
        self.described(word).map(|(thing, _)| thing)
    }

    /// Who speaks or moves; without a word, the hero.
    pub(crate) fn who(&mut self, word: Option<&Word>) -> Option<Ref> {
        let Some(word) = word else { return Some(Ref::Hero) };
        self.record_thing(word);
        self.peek_thing(word).map(|(thing, _)| thing).or_else(|| {
            self.unknown_thing(word, "character or actor", |_, _| Vec::new());
            None
        })
    }

    /// A thing or an item.
    pub(crate) fn target(&mut self, word: &Word) -> Option<Ref> {
        self.record_thing(word);
        if self.peek(Some(word), |symbols| &symbols.items).is_some() {
            self.record(kind::ITEM, Role::Uses, word);
            return Some(Ref::Named(self.name(word)));
        }
        self.peek_thing(word).map(|(thing, _)| thing).or_else(|| {
            self.unknown_thing(word, "target or item", |symbols, _| symbols.items.keys().copied().collect());
            None
        })
    }

    /// What a rule, a look line, a conversation or a kind line is about. It is known by its own id alone.
    pub(crate) fn subject(&mut self, word: &Word) -> Option<Ref> {
        let (found, name) = (self.target(word)?, self.name(word));
        let (symbols, things) = (&self.symbols, &self.site.contents.things);
        let (message, hint) = match found {
            Ref::Hero if symbols.heroes.len() > 1 && symbols.heroes.contains_key(&name) => {
                return Some(Ref::Named(name));
            }
            Ref::Hero => {
                ("the active hero is never a target".to_owned(), "name a thing, an item or another hero".to_owned())
            }
            Ref::Named(_) if !(things.contains_key(&name) || symbols.can_be_anywhere(name)) => {
                let Some(character) = symbols.characters.get(&name) else { return Some(found) };
                let actors = things.iter().filter(|(_, thing)| thing.characters.contains(character));
                let hint = match actors.map(|(&id, _)| &self.story[id]).min() {
                    Some(actor) => format!("write the actor's id, \"{actor}\""),
                    None => "give the character an entry in \"actors\"".to_owned(),
                };
                (format!("\"{word}\" is a character, and no target has that id"), hint)
            }
            _ => return Some(found),
        };
        self.report.warning(Code::RuleNeverAnswers, word.span, message).hint(hint);
        Some(found)
    }

    pub(crate) fn is_thing(&self, word: &Word) -> bool {
        self.peek_thing(word).is_some()
    }

    pub(crate) fn thing_or_layer(&mut self, word: &Word) -> Option<Ref> {
        let (room, contents, id) = self.split(word);
        match self.story.names.find(id).filter(|name| contents.layers.contains_key(name)) {
            Some(layer) => {
                self.record_thing(word);
                Some(Self::reference(word, room, layer))
            }
            None => self.thing(word),
        }
    }

    /// A loose object.
    pub(crate) fn loose(&mut self, word: &Word) -> Option<Ref> {
        let (room, contents, id) = self.split(word);
        let name = self.name(id);
        if &**word == "self" {
            return self.thing(word);
        } else if self.symbols.loose.contains_key(&name)
            || (self.library.is_packed() && !contents.things.contains_key(&name))
        {
            self.record_thing(word);
            return Some(Self::reference(word, room, name));
        }
        let before = self.report.count();
        self.unknown_among(Code::UnknownTarget, "loose object", word, self.symbols.loose.keys().copied().collect());
        if let (true, Some(finding)) = (self.is_thing(word), self.report.since(before)) {
            finding.hint(
                "only what \"spawn\" or \"placeShuttle\" makes is loose; a room's own things are shown and hidden",
            );
        }
        None
    }

    /// One of the states or animations that are `declared`.
    fn part(&mut self, code: Code, what: &str, of: &Word, word: &Word, declared: Option<&[Name]>) -> Option<Name> {
        self.record_part(what, of, word);
        let name = self.name(word);
        match declared {
            Some(known) if !known.contains(&name) => {
                self.unknown_among(code, &format!("{what} of \"{of}\""), word, known.to_vec())
            }
            _ => Some(name),
        }
    }

    pub(crate) fn state(&mut self, prop: &Word, Token(state): &Token) -> Option<(Ref, Name)> {
        let (thing, declared) = self.described(prop)?;
        let states = declared.as_ref().map(|declared| &declared.states[..]);
        Some((thing, self.part(Code::UnknownState, "state", prop, state, states)?))
    }

    pub(crate) fn anim(&mut self, prop: &Word, anim: &Word) -> Option<(Ref, Name)> {
        let (thing, declared) = self.described(prop)?;
        let anims = declared.as_ref().map(|declared| &declared.anims[..]);
        Some((thing, self.part(Code::UnknownAnim, "animation", prop, anim, anims)?))
    }

    pub(crate) fn posed(&mut self, who: &Word, pose: &Word) -> Option<(Ref, Name)> {
        let thing = self.who(Some(who))?;
        let heroes = || self.symbols.heroes.keys().filter_map(|id| self.symbols.characters.get(id)).copied().collect();
        let characters = self.peek_thing(who)?.1.map_or_else(heroes, |declared| declared.characters.clone());
        Some((thing, self.pose(characters, pose)))
    }

    /// A pose that one of `characters` should have, which is checked once all sprites are known.
    pub(crate) fn pose(&mut self, characters: Vec<CharacterId>, pose: &Word) -> Name {
        let name = self.name(pose);
        self.usage.poses.push((characters, name, pose.span));
        name
    }

    /// The character who says what `who` says, for recording scripts.
    pub(crate) fn speaker(&self, who: &str) -> Option<Name> {
        let declared = self.peek_thing(who).and_then(|(_, declared)| declared);
        match declared.as_ref().and_then(|declared| declared.characters.first()) {
            Some(character) => self.story.characters.get(character.index()).map(|character| character.id),
            None if who == "hero" => Some(self.symbols.first_hero),
            None if who == "self" => self.site.owner,
            None => self.story.names.find(who),
        }
    }

    /// A point, an entry, a marker or a target. Where a name is both, `target_first` decides. `entered` is the room
    /// that a `goto` before it has led to, whose points may be named too.
    pub(crate) fn spot(&mut self, position: &Position, target_first: bool, entered: Option<RoomId>) -> Option<Spot> {
        let word = match position {
            Either::Right(point) => return Some(Spot::Point(*point)),
            Either::Left(word) => word,
        };
        let (room, contents, id) = self.split(word);
        let name = self.story.names.find(id).unwrap_or_default();
        let point =
            contents.points.get(&name).map(|&at| if room.is_some() { Spot::Point(at) } else { Spot::Marker(name) });
        let thing = self.peek_thing(word);
        let beyond = entered.and_then(|room| self.symbols.contents[room.index()].points.get(&name).copied());
        let thing =
            thing.filter(|(_, declared)| declared.is_some() || beyond.is_none()).map(|(thing, _)| Spot::Thing(thing));
        if thing.is_some() && (target_first || point.is_none()) {
            self.record_thing(word);
        } else if point.is_some() || beyond.is_some() {
            self.record_local(kind::ENTRY, word, entered.filter(|_| point.is_none()));
        }
        if target_first { thing.or(point) } else { point.or(thing) }.or(beyond.map(Spot::Point)).or_else(|| {
            if target_first || &**word == "self" {
                self.unknown_thing(word, "target, entry or marker", |_, contents| {
                    contents.points.keys().copied().collect()
                });
            } else {
                let known = contents.points.keys().chain(contents.things.keys()).copied().collect();
                self.unknown_among(Code::UnknownEntry, "entry, marker or target", word, known);
            }
            None
        })
    }

    /// A point of `room`, which may be given by name.
    pub(crate) fn point_in(&mut self, room: RoomId, position: &Position) -> Option<Point> {
        let word = match position {
            Either::Right(point) => return Some(*point),
            Either::Left(word) => word,
        };
        self.record_local(kind::ENTRY, word, Some(room));
        let contents = self.symbols.contents[room.index()].clone();
        self.story.names.find(word).and_then(|name| contents.points.get(&name)).copied().or_else(|| {
            self.unknown_among(Code::UnknownEntry, "entry", word, contents.points.keys().copied().collect());
            None
        })
    }

    /// Checks the id of a room or a thing.
    pub(crate) fn check_id(&mut self, id: &str, word: &Word) {
        let fits = |letter: char| letter.is_alphanumeric() || "_-".contains(letter) || is_combining_mark(letter);
        if !word.is_lost() && (id.is_empty() || !id.chars().all(fits)) {
            self.invalid(word.span, format!("\"{id}\" cannot be an id")).hint("an id is letters, digits, _ and -");
        }
    }

    /// An item and a count of it that a bag could hold.
    pub(crate) fn amount(&mut self, word: &Word, count: Option<Located<Count<0>>>) -> Option<(ItemId, u32)> {
        let item = self.item(word)?;
        let stack = self.symbols.stacks[item.index()];
        if let Some(count) = count.filter(|count| count.value.0 > stack) {
            self.report
                .warning(Code::CountOverStack, count.span, format!("a bag holds at most {stack} of \"{word}\""))
                .hint("raise the item's \"stack\"")
                .about(word);
        }
        Some((item, count.map_or(1, |count| count.value.0)))
    }

    pub(crate) fn awaited(&mut self, event: &Word) -> Name {
        self.record(kind::EVENT, Role::Uses, event);
        let name = self.name(event);
        self.usage.awaited.push((name, event.span));
        name
    }
}

pub(crate) fn facing(word: &str) -> Option<Facing> {
    Some(match word {
        "left" => Facing::Left,
        "right" => Facing::Right,
        "front" => Facing::Front,
        "back" => Facing::Back,
        _ => return None,
    })
}
