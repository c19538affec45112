//! What actions need and give, as facts that stay true once they are true. A condition that cannot be stated so is
//! ignored, so no action is wrongly called impossible.

use std::collections::HashMap;

use wayfare_engine::probe::operate;
use wayfare_format::*;

use super::actions::{ActionSite, StoryAction, Trigger};
use super::{words, world};

/// A room, where one is given, is that of the thing or the variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Room(RoomId),
    Item(ItemId),
    Is(Flag, Value),
    Counted(Flag),
    State(Option<RoomId>, Name, Name),
    Shown(Option<RoomId>, Name),
    Tally(Name),
    Place(PlaceId),
    Destination(Name),
    Event(Name),
    Shuttle,
    End(Option<EndingId>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Need {
    /// This many actions must give the fact, or all that can if there are fewer.
    Fact(Fact, u32),
    All(Vec<Need>),
    Any(Vec<Need>),
}

const NOTHING: Need = Need::All(Vec::new());

impl From<Fact> for Need {
    fn from(fact: Fact) -> Self {
        Self::Fact(fact, 1)
    }
}

impl Fact {
    pub fn is_win(self, story: &Story) -> bool {
        matches!(self, Self::End(ending) if ending.is_none_or(|id| !story[id].is_loss))
    }

    pub fn words(self, story: &Story) -> String {
        let thing = |room, id| words::thing(story, ActionSite { room, this: None }, Ref::Named(id));
        match self {
            Self::Room(room) => words::room(story, room).into(),
            Self::Item(item) => words::item(story, item, 1),
            Self::Is(flag, Value::Bool(true)) | Self::Counted(flag) => story.spell_flag(flag),
            Self::Is(flag, value) => format!("{} = {}", story.spell_flag(flag), story.spell_value(value)),
            Self::State(room, id, state) => format!("{} is {}", thing(room, id), &story[state]),
            Self::Shown(room, id) => format!("{} is there", thing(room, id)),
            Self::Tally(key) => words::tally(story, key).unwrap_or_else(|| "seen once".into()),
            Self::Place(place) => format!("{} on the map", story[story.places()[place.index()].name].source),
            Self::Destination(id) => format!("destination {}", &story[id]),
            Self::Event(name) => format!("event {}", &story[name]),
            Self::Shuttle => "a shuttle".into(),
            Self::End(None) => "the end".into(),
            Self::End(Some(id)) => {
                format!("the {} {}", if story[id].is_loss { "loss" } else { "ending" }, &story[story[id].id])
            }
        }
    }
}

pub(super) struct Needs<'a> {
    story: &'a Story,
    /// Every value that each flag is given, its default included.
    values: HashMap<Flag, Vec<Value>>,
    /// By id: the things that have it, with their rooms.
    things: HashMap<Name, Vec<(RoomId, &'a ThingDef)>>,
}

impl<'a> Needs<'a> {
    pub fn new(story: &'a Story, actions: &[StoryAction]) -> Self {
        let mut needs = Self { story, values: HashMap::new(), things: HashMap::new() };
        for room in (0..story.rooms.len()).map(RoomId::new) {
            for thing in story.things_of(room) {
                needs.things.entry(thing.id).or_default().push((room, thing));
            }
        }
        let facts: Vec<_> =
            needs.at_the_start().chain(actions.iter().flat_map(|action| needs.given_by(action))).collect();
        for fact in facts {
            if let Fact::Is(flag, value) = fact {
                needs.values.entry(flag).or_default().push(value);
            }
        }
        needs
    }

    pub fn at_the_start(&self) -> impl Iterator<Item = Fact> {
        let story = self.story;
        let vars = story.rooms.iter().enumerate().flat_map(|(index, room)| {
            room.vars.iter().map(move |&(name, value)| Fact::Is(Flag::Of(RoomId::new(index), name), value))
        });
        let bags = story.heroes.iter().flat_map(|hero| &hero.bag).map(|&(item, _)| Fact::Item(item));
        [Fact::Room(story.start.room)].into_iter().chain(bags).chain(vars)
    }

    pub fn given_by(&self, action: &StoryAction) -> Vec<Fact> {
        let (story, site) = (self.story, action.site);
        let owner = |target| {
            words::resolve(site, target).map(|(room, id)| (room.filter(|&room| self.thing(room, id).is_some()), id))
        };
        let fact = |op: &&Op| match op.writes()? {
            Write::Flag(flag, value) => Some(Fact::Is(placed(site, flag), value)),
            Write::Counter(flag) => Some(Fact::Counted(placed(site, flag))),
            Write::State(prop, state) => owner(prop).map(|(room, id)| Fact::State(room, id, state)),
            Write::Shown(thing, _) | Write::Spawn(thing, Some(_)) => {
                owner(thing).map(|(room, id)| Fact::Shown(room, id))
            }
            Write::Room(_) | Write::Whereabouts(..) => story.leads_to(op).map(Fact::Room),
            Write::Trip(id) => story.destination(id)?.room.map(Fact::Room),
            Write::Place(place) => Some(Fact::Place(place)),
            Write::Gain(item) => Some(Fact::Item(item)),
            Write::Tally(tally) => Some(Fact::Tally(tally.key)),
            Write::Event(event) => Some(Fact::Event(event)),
            Write::Destination(id) => Some(Fact::Destination(id)),
            Write::End(ending) => Some(Fact::End(ending)),
            Write::Unset(_)
            | Write::Stance(_)
            | Write::Spawn(_, None)
            | Write::Loose(_)
            | Write::Brush(_)
            | Write::Bag(_)
            | Write::EarlierRoom
            | Write::Savepoint
            | Write::Everything
            | Write::Notebook
            | Write::ActiveHero
            | Write::Script => None,
        };
        let shuttle = action.effects.iter().any(|op| world::makes_shuttle(story, op)).then_some(Fact::Shuttle);
        action.effects.iter().filter_map(fact).chain(shuttle).collect()
    }

    pub fn of_action(&self, action: &StoryAction) -> Need {
        let site = action.site;
        let either = |targets: &[Ref], is_held| match targets {
            [] => NOTHING,
            _ => Need::Any(targets.iter().map(|&target| self.of_target(site, target, is_held)).collect()),
        };
        let trigger = match action.trigger {
            Trigger::Presence => NOTHING,
            Trigger::Rule { rule: Rule { verbs, a, b, .. }, earlier } => {
                Need::All(vec![either(a, !b.is_empty()), either(b, false), self.past(site, earlier, verbs, [a, b])])
            }
            Trigger::Target(target) => self.of_target(site, target, false),
            Trigger::LookAtItem(item) => Fact::Item(item).into(),
            Trigger::Event(event) if self.story[event].starts_with("travel.") => NOTHING,
            Trigger::Event(event) => Fact::Event(event).into(),
        };
        let place = site.room.map(|room| Fact::Room(room).into());
        Need::All(
            place.into_iter().chain([trigger]).chain(action.when.iter().map(|cond| self.of(site, cond))).collect(),
        )
    }

    fn thing(&self, room: RoomId, id: Name) -> Option<&'a ThingDef> {
        let things = self.things.get(&id)?;
        things.binary_search_by_key(&room, |&(room, _)| room).ok().map(|index| things[index].1)
    }

    /// What it takes for `target` to be at hand.
    pub fn of_target(&self, site: ActionSite, target: Ref, is_held: bool) -> Need {
        let Some((room, id)) = words::resolve(site, target) else { return NOTHING };
        let item = self.story.items.iter().position(|item| item.id == id).map(|item| Fact::Item(ItemId::new(item)));
        if let Some(item) = item.filter(|_| is_held) {
            return item.into();
        }
        let things =
            self.things.get(&id).into_iter().flatten().filter(|&&(home, _)| room.is_none_or(|room| room == home));
        let placed = things.map(|&(home, thing)| {
            let visible = self.of(ActionSite { room: Some(home), this: Some(id) }, &thing.visible);
            let shown = [Some(home), None].map(|room| Fact::Shown(room, id).into());
            Need::All(vec![Fact::Room(home).into(), Need::Any([visible].into_iter().chain(shown).collect())])
        });
        let mut ways: Vec<_> = placed.chain(item.map(Need::from)).collect();
        if ways.is_empty() && self.story.characters.iter().any(|character| character.id == id) {
            return NOTHING;
        }
        ways.push(Fact::Shown(None, id).into());
        Need::Any(ways)
    }

    pub fn of(&self, site: ActionSite, cond: &Cond) -> Need {
        let each = |parts: &[Cond]| parts.iter().map(|part| self.of(site, part)).collect();
        match *cond {
            Cond::All(ref parts) => Need::All(each(parts)),
            Cond::Any(ref parts) => Need::Any(each(parts)),
            Cond::Not(ref inner) => match **inner {
                Cond::Not(ref cond) => self.of(site, cond),
                Cond::All(ref parts) => Need::Any(parts.iter().map(|part| self.unless(site, part)).collect()),
                Cond::Any(ref parts) => Need::All(parts.iter().map(|part| self.unless(site, part)).collect()),
                Cond::Below(flag, limit) => self.of(site, &Cond::AtLeast(flag, limit)),
                _ => NOTHING,
            },
            Cond::True(flag) => self.of_flag(site, flag, 1, Value::is_true),
            Cond::Equals(flag, wanted) => self.of_flag(site, flag, 1, |value| value.equals(wanted)),
            Cond::AtLeast(flag, least) => self.of_flag(site, flag, least, |value| value.number() >= Some(least)),
            Cond::Expr(ref expr) => self.of_expression(site, expr),
            Cond::Has(item, count) => Need::Fact(Fact::Item(item), count),
            Cond::InRoom(room) | Cond::Visited(room) => Fact::Room(room).into(),
            Cond::State(prop, state) => self.of_state(site, prop, state).unwrap_or(NOTHING),
            Cond::StandsIn(_, Some(room), _) => Fact::Room(room).into(),
            Cond::Unlocked(place) => Fact::Place(place).into(),
            Cond::Tallied(tally) => Fact::Tally(tally.key).into(),
            Cond::ObjectIn(thing, room) => Need::All(vec![
                Fact::Room(room).into(),
                self.of_target(ActionSite { room: None, ..site }, thing, false),
            ]),
            _ => NOTHING,
        }
    }

    /// What it takes for `cond` to be false.
    pub fn unless(&self, site: ActionSite, cond: &Cond) -> Need {
        self.of(site, &Cond::Not(Box::new(cond.clone())))
    }

    /// What it takes for none of `rules` to answer this action first.
    pub fn past<'r>(
        &self,
        site: ActionSite,
        rules: impl IntoIterator<Item = &'r Rule>,
        verbs: &[VerbId],
        [a, b]: [&[Ref]; 2],
    ) -> Need {
        let covers = |rule: &&Rule| {
            let has_all = |own: &[Ref], others: &[Ref]| others.iter().all(|other| own.contains(other));
            verbs.iter().all(|verb| rule.verbs.contains(verb))
                && has_all(&rule.a, a)
                && has_all(&rule.b, b)
                && rule.b.is_empty() == b.is_empty()
        };
        Need::All(rules.into_iter().filter(covers).map(|rule| self.unless(site, &rule.when)).collect())
    }

    fn of_flag(&self, site: ActionSite, flag: Flag, count: i64, fits: impl Fn(Value) -> bool) -> Need {
        let flags = match placed(site, flag) {
            Flag::Here(_) | Flag::Travel(_) => return NOTHING,
            flag @ Flag::Of(_, name) => vec![flag, Flag::Here(name)],
            _ if fits(Value::Int(0)) => return NOTHING,
            flag => vec![flag],
        };
        let ways = flags.into_iter().flat_map(|flag| {
            let values = self.values.get(&flag).into_iter().flatten().filter(|&&value| fits(value));
            let counted = Need::Fact(Fact::Counted(flag), count.try_into().unwrap_or(1));
            values.map(move |&value| Fact::Is(flag, value).into()).chain([counted])
        });
        Need::Any(ways.collect())
    }

    /// Which values make it true is not worked out. If it is false with nothing set or held, one of those has to change.
    fn of_expression(&self, site: ActionSite, expr: &Expr) -> Need {
        let mut ways = Vec::new();
        let leaf = |ways: &mut Vec<Need>, term: &Term| {
            ways.extend(match *term {
                Term::Value(value) => return Ok(value.into()),
                Term::Flag(flag) => Some(self.of_flag(site, flag, 1, Value::is_true)),
                Term::Count(item) => Some(Fact::Item(item).into()),
                Term::Holds(_) | Term::Die(_) | Term::Apply(_) => Some(NOTHING),
            });
            Ok(Value::Int(0).into())
        };
        let at_first = expr.fold(&mut ways, leaf, |_, operator, a, b| operate(self.story, operator, &a, b.as_ref()));
        if at_first.is_some_and(|outcome| outcome.is_ok_and(|it| it.is_true())) { NOTHING } else { Need::Any(ways) }
    }

    fn of_state(&self, site: ActionSite, prop: Ref, state: Name) -> Option<Need> {
        let (room, id) = words::resolve(site, prop)?;
        let Look::Prop(look) = &self.thing(room?, id)?.look else { return None };
        Some(match look.state_from {
            _ if look.initial == state => NOTHING,
            Some(flag) => self.of_flag(ActionSite { room, ..site }, flag, 1, |value| {
                self.story.spell_value(value) == self.story[state]
            }),
            None => Need::Any([room, None].map(|room| Fact::State(room, id, state).into()).into()),
        })
    }
}

fn placed(site: ActionSite, flag: Flag) -> Flag {
    match (flag, site.room) {
        (Flag::Here(name), Some(room)) => Flag::Of(room, name),
        _ => flag,
    }
}
