//! Commands and conditions that are typed at a running game, by `exec` and `expect`.
//!
//! They are lowered as if written in the current room, from the story alone. New names, flags, texts and blocks are
//! appended to it.

use std::rc::Rc;

use wayfare_format::*;

use crate::commands::{Commands, Condition, Mentions, condition_of_call};
use crate::content::read_snippet;
use crate::diagnostics::{Code, Report, Severity};
use crate::symbols::{Caller, Contents, Declared, Library, Lowering, Origin, Site, Symbols, numbered, set};
use crate::syntax::FormerNames;

/// A command, or a list of them, as a new block. Given the ids of the game's `loose` objects, it refuses an id that
/// would do nothing because it is another room's.
pub(crate) fn commands(
    story: &mut Story,
    media: &Media,
    room: RoomId,
    loose: Option<Vec<Name>>,
    json5: &str,
) -> Result<BlockId, String> {
    let mut report = Report::default();
    let commands: Option<Commands> = read_snippet(json5, &mut report);
    lower(story, media, room, report, commands, |lowering, commands| {
        lowering.symbols.typed_at = loose.map(|loose| (room, set(loose)));
        lowering.typed_commands(commands)
    })
}

impl Lowering<'_, '_> {
    pub(crate) fn typed_commands(&mut self, commands: &Commands) -> BlockId {
        let mut mentions = Mentions::default();
        mentions.commands([commands]);
        self.declare_loose(&mentions.loose);
        self.count_typed_tallies(commands);
        self.sequence(Origin { owner: "exec", label: "exec", span: commands.span }, Caller::Foreground, commands)
    }

    /// Where a step of a playscript stands: in `room` if that is known, and else in any.
    pub(crate) fn site_of_step(&self, room: Option<&str>) -> Site {
        let owner = room.and_then(|room| self.story.names.find(room));
        let Some(room) = owner.and_then(|id| self.symbols.rooms.get(&id)) else { return self.symbols.game_site() };
        let contents = self.symbols.contents[room.index()].clone();
        Site { owner, scope: Scope::Location, contents, ..self.symbols.game_site() }
    }
}

pub(crate) fn condition(story: &mut Story, media: &Media, room: RoomId, json5: &str) -> Result<Cond, String> {
    let mut report = Report::default();
    let condition: Option<Condition> = read_snippet(json5, &mut report);
    lower(story, media, room, report, condition, |lowering, condition| lowering.condition(condition))
}

fn lower<S, T>(
    story: &mut Story,
    media: &Media,
    room: RoomId,
    mut report: Report,
    source: Option<S>,
    lower: impl FnOnce(&mut Lowering, &S) -> T,
) -> Result<T, String> {
    let (former, symbols, blocks) = (FormerNames::default(), Symbols::of(story), story.blocks.len());
    let site = Site {
        scope: Scope::Location,
        contents: symbols.contents[room.index()].clone(),
        own_topics: type_topics(story, room),
        ..symbols.game_site()
    };
    let mut lowering = Lowering {
        symbols,
        site,
        ..Lowering::new(story, &mut report, Library::Packed(media), &former, condition_of_call)
    };
    let lowered = source.map(|source| lower(&mut lowering, &source));
    lowering.finish_expressions();
    // Nobody would see a warning here, and a field that is ignored makes a test claim less than it says.
    let faults = report.diagnostics().into_iter();
    let faults = faults.filter(|fault| fault.severity == Severity::Error || fault.code == Code::UnknownField);
    let faults: Vec<_> =
        faults.map(|fault| fault.message + &fault.hint.map_or_else(String::new, |hint| format!(" ({hint})"))).collect();
    lowered.filter(|_| faults.is_empty()).ok_or_else(|| {
        story.blocks.truncate(blocks);
        faults.join("; ")
    })
}

/// The topics with an id that `room` has from its type.
fn type_topics(story: &Story, room: RoomId) -> Rc<[(Name, Tally)]> {
    let logic = story[room].room_type.and(story[room].logic.last());
    let ops = logic.into_iter().flat_map(|&logic| &story[logic].talks).flat_map(|&(_, block)| &story[block].ops);
    let topic = |op: &Op| {
        let Op::Effect(Effect::Mark(tally)) = op else { return None };
        let (_, id) = story[tally.key].strip_prefix("topic:")?.rsplit_once(':')?;
        Some((story.names.find(id)?, *tally))
    };
    ops.filter_map(topic).collect()
}

impl Declared {
    fn of(thing: &ThingDef) -> Rc<Self> {
        Rc::new(match &thing.look {
            Look::Unseen => Self::default(),
            Look::Prop(look) => Self {
                states: look.states.iter().map(|&(state, _)| state).collect(),
                anims: look.anims.iter().map(|&(anim, _)| anim).collect(),
                characters: Vec::new(),
            },
            Look::Character { character, .. } => Self { characters: vec![*character], ..Self::default() },
        })
    }
}

impl Symbols {
    fn of(story: &Story) -> Self {
        let heroes = story.heroes.iter().map(|hero| story[hero.character].id);
        let mut symbols = Self {
            rooms: numbered(story.rooms.iter().map(|room| room.id), RoomId::new),
            items: numbered(story.items.iter().map(|item| item.id), ItemId::new),
            stacks: story.items.iter().map(|item| item.stack).collect(),
            verbs: numbered(story.verbs.iter().map(|verb| verb.id), VerbId::new),
            characters: numbered(story.characters.iter().map(|character| character.id), CharacterId::new),
            first_hero: heroes.clone().next().unwrap_or_default(),
            heroes: numbered(heroes, HeroId::new),
            places: numbered(story.places().iter().map(|place| place.id), PlaceId::new),
            routines: numbered(story.routines.iter().map(|&(id, _)| id), RoutineId::new),
            nodes: story.nodes().filter_map(|(title, node, _)| Some((story.names.find(title)?, node))).collect(),
            object_types: numbered(story.object_types.iter().map(|of| story[of.thing].id), ObjectTypeId::new),
            instances: story.object_types.iter().map(|of| Declared::of(&story[of.thing])).collect(),
            game_scripts: set(story.logic.scripts.iter().map(|script| script.id)),
            ..Self::default()
        };
        for to in &story.travel.destinations {
            symbols.add_destination(to.id, to.world);
        }
        for op in story.blocks.iter().flat_map(|block| &block.ops) {
            match *op {
                Op::Effect(Effect::Spawn { of, id: Ref::Named(id) | Ref::Here(id) | Ref::In(_, id), .. }) => {
                    Declared::widen(symbols.loose.entry(id).or_default(), &symbols.instances[of.index()]);
                }
                Op::Effect(Effect::PlaceShuttle { id: Ref::Named(id) | Ref::Here(id) | Ref::In(_, id), .. }) => {
                    symbols.loose.entry(id).or_default();
                }
                Op::Effect(Effect::Mark(tally)) => {
                    let id = story[tally.key].strip_prefix("seen::").and_then(|id| story.names.find(id));
                    symbols.topics.extend(id.map(|id| (id, ())));
                }
                _ => {}
            }
        }
        let things: Vec<_> = story.things.iter().map(Declared::of).collect();
        for (index, room) in story.rooms.iter().enumerate() {
            let scene = &story[room.scene];
            let scripts = story.logics_of(RoomId::new(index)).flat_map(|logic| &logic.scripts);
            symbols.add_room(Rc::new(Contents {
                things: scene.things.iter().map(|&thing| (story[thing].id, things[thing.index()].clone())).collect(),
                points: scene.points.iter().copied().collect(),
                first_entry: None,
                layers: set(scene.layers.iter().map(|layer| layer.id)),
                vars: set(room.vars.iter().map(|&(id, _)| id)),
                scripts: set(scripts.map(|script| script.id)),
                brushes: set(scene.gates.iter().map(|gate| gate.id)),
                triggers: set(story.triggers(RoomId::new(index)).iter().map(|trigger| trigger.id)),
            }));
        }
        symbols
    }
}
