//! Which rules, lines and conversations an action can be answered by.

use wayfare_format::{About, BlockId, ItemId, KindReply, Logic, Name, Ref, RoomId, Rule, Story, VerbId};

use super::{Context, Thing, ThingId};

/// What an action names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Operand {
    Item(ItemId),
    Thing(ThingId),
}

impl Operand {
    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(id) = self { Some(id) } else { None }
    }

    /// Its id, without any room.
    pub fn name(self, story: &Story) -> Name {
        match self {
            Self::Item(item) => story[item].id,
            Self::Thing(id) => id.name,
        }
    }

    /// Whether one of a rule's references names it.
    pub fn is_among(self, story: &Story, list: &[Ref], context: Context, current: RoomId) -> bool {
        list.iter().any(|&reference| match reference {
            Ref::Named(name) => self.name(story) == name,
            Ref::This => context.this.is_some() && context.this == self.thing(),
            Ref::Here(name) => self.thing() == Some(ThingId::of(context.location(current), name)),
            Ref::In(room, name) => self.thing() == Some(ThingId::of(room, name)),
            Ref::Hero => false,
        })
    }
}

/// An operand that is known to be there.
#[derive(Clone, Copy, Debug)]
pub enum Object {
    Item(ItemId),
    Thing(Thing),
}

impl Object {
    pub fn operand(self) -> Operand {
        match self {
            Self::Item(item) => Operand::Item(item),
            Self::Thing(thing) => Operand::Thing(thing.id),
        }
    }

    pub fn thing(self) -> Option<Thing> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

/// The logic of `room`, of its type and of the game, each with its context.
pub fn logics_in(story: &Story, room: RoomId) -> impl DoubleEndedIterator<Item = (&Logic, Context)> {
    story.logics_of(room).map(move |logic| (logic, Context::room(room))).chain([(&story.logic, Context::GAME)])
}

/// The logic of `room` and of its type, then of the types of `things`.
fn logics_about(
    story: &Story,
    room: RoomId,
    things: impl IntoIterator<Item = Thing>,
) -> impl Iterator<Item = (&Logic, Context)> {
    let types = things.into_iter().filter_map(move |it| Some((it.logic(story)?, Context::instance(room, it.id))));
    story.logics_of(room).map(move |logic| (logic, Context::room(room))).chain(types)
}

/// The rules that can answer an action on `things`, in the order that they are tried.
pub fn rules_about(
    story: &Story,
    room: RoomId,
    things: impl IntoIterator<Item = Thing>,
) -> impl Iterator<Item = (&Rule, Context)> {
    let last = [(&story[room].exit_rules, Context::room(room)), (&story.logic.rules, Context::GAME)];
    let lists = logics_about(story, room, things).map(|(logic, context)| (&logic.rules, context)).chain(last);
    lists.flat_map(|(rules, context)| rules.iter().map(move |rule| (rule, context)))
}

/// The rules that name this action, in order. The first whose condition holds answers it.
pub fn rules_for(
    story: &Story,
    room: RoomId,
    verb: VerbId,
    a: Object,
    b: Option<Object>,
) -> impl Iterator<Item = (&Rule, Context)> {
    rules_naming(story, room, a, b).filter(move |(rule, _)| rule.verbs.contains(&verb))
}

/// The rules that name these operands, with any verb, in order.
pub fn rules_naming(
    story: &Story,
    room: RoomId,
    a: Object,
    b: Option<Object>,
) -> impl Iterator<Item = (&Rule, Context)> {
    let things = [b.and_then(Object::thing), a.thing()].into_iter().flatten();
    rules_about(story, room, things).filter(move |&(rule, context)| {
        let among = |list, object: Object| object.operand().is_among(story, list, context, room);
        let pairs = |a, b| among(&rule.a, a) && among(&rule.b, b);
        match b {
            None => rule.b.is_empty() && among(&rule.a, a),
            Some(b @ Object::Item(_)) => pairs(a, b) || pairs(b, a),
            Some(b @ Object::Thing(_)) => pairs(a, b),
        }
    })
}

/// The look line or conversation that the room, its type or the object's type keeps for `object` in `list`.
pub fn kept_for(
    story: &Story,
    room: RoomId,
    object: Object,
    list: fn(&Logic) -> &[(Ref, BlockId)],
) -> Option<(BlockId, Context)> {
    logics_about(story, room, object.thing()).find_map(|(logic, context)| {
        let entry = list(logic).iter().find(|entry| object.operand().is_among(story, &[entry.0], context, room))?;
        Some((entry.1, context))
    })
}

/// The game's `kinds` line for an action: one that names its target, else one for a kind that the target has.
pub fn kind_reply(story: &Story, room: RoomId, verb: VerbId, a: Object, b: Option<Object>) -> Option<BlockId> {
    let target = b.unwrap_or(a);
    let kinds: &[Name] = match target {
        Object::Item(item) => &story[item].kinds,
        Object::Thing(thing) => {
            let of_hero = thing.character.map(|character| &story[character].kinds);
            thing.definition(story).map(|def| &def.kinds).or(of_hero).map_or(&[], Vec::as_slice)
        }
    };
    let applies = |reply: &&KindReply| {
        reply.verbs.contains(&verb)
            && (reply.items.is_empty() || matches!(a, Object::Item(item) if reply.items.contains(&item)))
    };
    let names_it = |reply: &&KindReply| match &reply.about {
        About::Targets(list) => target.operand().is_among(story, list, Context::GAME, room),
        About::Kinds(_) => false,
    };
    let has_kind = |reply: &&KindReply| match &reply.about {
        About::Targets(_) => false,
        About::Kinds(list) => list.iter().any(|kind| kinds.contains(kind)),
    };
    let mut replies = story.kinds.iter().filter(applies);
    replies.clone().find(names_it).or_else(|| replies.find(has_kind)).map(|reply| reply.block)
}
