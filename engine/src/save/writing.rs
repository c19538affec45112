//! From a snapshot's indexes to a document's names.

use wayfare_format::{Effect, Flag, HeroId, ItemId, Landing, Name, Op, RoomId, SoundId, TextId, Value, VerbId};

use super::document::*;
use super::rewording::hex;
use super::terms::SavedValue;
use crate::rules::{Context, Fact, Operand, Owner, ScriptKey, ThingId, bag_owner};
use crate::run::Snapshot;
use crate::sequences::{Fiber, Frame, ScriptState, Spoken, Step, Wait};
use crate::stage::{EntityRecord, Stance};

impl Snapshot {
    pub(super) fn document(&self) -> Document {
        let mut twins = Default::default();
        for now in [self].into_iter().chain(self.history.savepoint().map(|savepoint| &**savepoint)) {
            for snapshot in [now].into_iter().chain(now.history.before()) {
                snapshot.note_twins(&mut twins);
            }
        }
        Document {
            game: self.story.id.clone(),
            release: self.bundle.release(),
            twins,
            save_version: self.story.save_version,
            now: self.moment(),
            before: self.history.before().map(|before| before.moment()),
            typed: self.sequences.typed().cloned(),
            savepoint: self.history.savepoint().map(|savepoint| SavedSavepoint {
                now: savepoint.moment(),
                before: savepoint.history.before().map(|before| before.moment()),
            }),
            retries: self.history.retries(),
            hint_plan: self.history.hint_plan().to_vec(),
        }
    }

    fn moment(&self) -> Moment {
        let (story, stage, pick) = (&*self.story, &self.stage, self.controls.pick());
        let facts = self.facts.iter().map(|(fact, value)| self.fact(fact, Some(value)));
        let stances = stage.remembered.iter().map(|(&id, stance)| (self.id(id), self.remembered(id, stance)));
        let walks = stage.walks.iter().map(|(id, walk)| SavedWalk {
            who: self.id(*id),
            path: walk.path.to_vec(),
            goal: walk.goal,
            elapsed: walk.elapsed,
            by_script: walk.by_script,
            uncrossed: walk.uncrossed(),
            faces: walk.faces,
        });
        let scripts = self.sequences.scripts().map(|(key, script)| SavedScript {
            id: self.script_id(key),
            state: match script {
                ScriptState::Waiting(fiber) => SavedScriptState::Waiting(self.fiber(fiber)),
                ScriptState::Running => SavedScriptState::Running,
                ScriptState::Pausing(left) => SavedScriptState::Pausing(*left),
                ScriptState::Done => SavedScriptState::Done,
                ScriptState::Stopped => SavedScriptState::Stopped,
            },
        });
        let operand = |operand| match operand {
            Operand::Item(item) => SavedOperand::Item(self.item(item)),
            Operand::Thing(id) => SavedOperand::Thing(self.id(id)),
        };
        Moment {
            clock: stage.clock,
            random: self.facts.dice().0,
            ended: self.facts.has_ended(),
            ending: self.facts.ending().map(|ending| self.name(story[ending].id)),
            hero: self.name(story[story[stage.active].character].id),
            facts: sorted(facts.chain(self.unset_start_flags()), |it| {
                (it.kind, it.room.clone(), it.thing.as_ref().map(SavedId::key), it.world.clone(), it.name.clone())
            }),
            entities: sorted(stage.live.iter().chain(stage.parked.iter()).map(|it| self.entity(it)), |it| it.id.key()),
            stances: sorted(stances, |it| it.0.key()),
            walks: sorted(walks, |it| it.who.key()),
            motions: self.saved_motions(),
            poises: self.saved_poises(),
            scripts: sorted(scripts, |it| it.id.key()),
            foreground: self.sequences.foreground().map(|fiber| self.fiber(fiber)),
            unheard: self.sequences.unheard().iter().cloned().map(Into::into).collect(),
            waiting: self.controls.pending().map(|action| SavedAction {
                verb: self.verb(action.verb),
                operands: [Some(action.a), action.b].into_iter().flatten().map(operand).collect(),
            }),
            verb: pick.verb.map(|verb| self.verb(verb)),
            held: pick.held.map(|item| self.item(item)),
            tapped: pick.tapped.map(|(id, left)| (self.id(id), left)),
            replying: self.sequences.replying().map(|name| name.map(|name| self.name_wording(name))),
            music: stage.music.iter().map(|&sound| self.sound(sound)).collect(),
            room_music: (stage.live.iter().find(|record| record.hero.is_some_and(|hero| hero.id == stage.active)))
                .and_then(|hero| story.scene(hero.stance.room).music)
                .map(|sound| self.sound(sound)),
            camera: stage.camera.into(),
            scenery: self.saved_scenery(),
            trip: self.travel.trip().map(|trip| SavedTrip {
                to: self.name(trip.to),
                left: trip.left,
                total: trip.total,
            }),
            screen: self
                .travel
                .screen()
                .map(|it| SavedScreen { shuttle: it.shuttle.map(|id| self.id(id)), opened_at: it.opened_at }),
            services: self.services.clone(),
            notebook: self.facts.notebook().iter().map(|&id| self.name(id)).collect(),
            trails: (0..story.heroes.len())
                .filter(|_| story.has_back)
                .map(|hero| self.trail(HeroId::new(hero)))
                .collect(),
        }
    }

    fn trail(&self, hero: HeroId) -> SavedTrail {
        let trail = self.facts.trail(hero);
        SavedTrail {
            hero: self.name(self.story[self.story[hero].character].id),
            previous: trail.previous.map(|room| self.room(room)),
            openers: trail.openers.iter().map(|&room| self.room(room)).collect(),
        }
    }

    /// Without these a load would take them for flags that are new, and give them their start values.
    fn unset_start_flags(&self) -> impl Iterator<Item = SavedFact> {
        let set = self.story[self.story.start.setup].ops.iter().filter_map(|op| match *op {
            Op::Effect(Effect::Set(Flag::Global(name), _)) => Some(Fact::Flag(name)),
            _ => None,
        });
        set.filter(|&fact| self.facts.get(fact).is_none()).map(|fact| self.fact(fact, None))
    }

    fn fact(&self, fact: Fact, value: Option<Value>) -> SavedFact {
        let story = &*self.story;
        let plain = |kind, name| SavedFact {
            kind,
            name: self.name(name),
            value: self.facts.datum(fact).map(|datum| SavedValue::of(story, datum)),
            extra: name.index() >= self.lookup.packed_names,
            ..SavedFact::default()
        };
        let flag = |name| SavedFact { extra: !self.lookup.flags.contains(&name), ..plain(FactKind::Flag, name) };
        let in_room = |room, fact| SavedFact { room: Some(self.room(room)), ..fact };
        let of_thing = |id, fact| SavedFact { thing: Some(self.id(id)), ..fact };
        match fact {
            Fact::Flag(name) => flag(name),
            Fact::WorldFlag { world, flag: name } => SavedFact { world: Some(self.name(world)), ..flag(name) },
            Fact::Var(room, name) => in_room(room, plain(FactKind::Flag, name)),
            Fact::Tally(owner, key) => {
                let skeleton = self.tally_skeleton(owner, key).map(|(_, skeleton)| hex(skeleton));
                let tally = SavedFact { skeleton, ..plain(FactKind::Tally, key) };
                match owner {
                    Owner::Game => tally,
                    Owner::Room(room) => in_room(room, tally),
                    Owner::Thing(id) => of_thing(id, tally),
                }
            }
            Fact::State(id) => of_thing(id, plain(FactKind::State, Name::default())),
            Fact::Shown(id) => of_thing(id, plain(FactKind::Shown, Name::default())),
            Fact::Visited(room) => in_room(room, plain(FactKind::Visited, Name::default())),
            Fact::Unlocked(place) => plain(FactKind::Unlocked, story.places()[place.index()].id),
            Fact::Pasted(room, brush) => in_room(room, plain(FactKind::Pasted, brush)),
            Fact::Whereabouts(character) => SavedFact {
                room: value.and_then(Value::number).map(|room| self.room(RoomId(room as u32))),
                value: Some(SavedValue::Bool(true)),
                ..plain(FactKind::Whereabouts, story[character].id)
            },
            Fact::DestinationOpen(id) => plain(FactKind::DestinationOpen, id),
            Fact::WorldVisited(world) => plain(FactKind::WorldVisited, world),
        }
    }

    fn entity(&self, record: &EntityRecord) -> SavedEntity {
        let story = &*self.story;
        let def = record.thing.def.map(|def| &story[def]);
        let own_tags = def.and_then(|def| def.object_type).map_or(&[][..], |of| &story[of].tags);
        let tags = record.tags.iter().flat_map(|tags| tags.0.iter()).filter(|tag| !own_tags.contains(tag));
        let label = |text: TextId| {
            let is_packed = text.index() < self.bundle.story().texts.len();
            let name_of = is_packed.then(|| ("shuttle".to_owned(), self.name(record.thing.id.name)));
            Wording { name_of, ..self.wording(text) }
        };
        SavedEntity {
            id: self.id(record.thing.id),
            stance: self.stance(&record.stance),
            world: self.name(record.world),
            hero: record.hero.map(|hero| SavedHero {
                destination: hero.destination.map(|id| self.name(id)),
                bag: (self.facts.bag(hero.id).iter().filter(|_| bag_owner(story, hero.id) == hero.id))
                    .map(|slot| SavedSlot { item: self.item(slot.item), count: slot.count, used: slot.used })
                    .collect(),
                outfit: story.outfit(hero.id).map(|(item, _)| self.item(item)).collect(),
            }),
            object_type: def.map(|def| self.name(def.id)),
            tags: tags.map(|&tag| self.name(tag)).collect(),
            label: record.shuttle.filter(|_| def.is_none()).and_then(|it| it.label).map(label),
            follows: record.follows,
            components: record.components.clone(),
        }
    }

    fn remembered(&self, id: ThingId, stance: &Stance) -> SavedStance {
        let def = self.story.things_of(stance.room).find(|def| def.id == id.name);
        let has_moved = def.is_none_or(|def| Stance::laid_out(stance.room, def).at != stance.at);
        SavedStance { at: has_moved.then_some(stance.at), ..self.stance(stance) }
    }

    fn stance(&self, stance: &Stance) -> SavedStance {
        SavedStance {
            room: self.room(stance.room),
            at: Some(stance.at),
            facing: stance.facing.into(),
            mirrored: stance.mirrored,
            pose: stance.pose.map(|pose| self.name(pose)),
            acting: stance.acting.map(|acting| (self.name(acting.name), acting.since, acting.until)),
        }
    }

    fn fiber(&self, fiber: &Fiber) -> SavedFiber {
        let passage = |room, at: Option<Landing>, trip: Option<Name>, depth| SavedPassage {
            room: self.room(room),
            at: at.map(Into::into),
            trip: trip.map(|id| self.name(id)),
            depth,
        };
        let skeletons = &self.story.skeletons;
        let frame = |frame: &Frame| match *frame {
            Frame::Code(cursor) => SavedFrame::Code {
                block: hex(self.story[cursor.block].key),
                pc: cursor.pc,
                end: cursor.end,
                role: cursor.role.into(),
                context: self.context(cursor.context),
                depth: cursor.depth,
                skeleton: skeletons.of(cursor.block).map(hex),
                twin: (skeletons.of(cursor.block))
                    .and_then(|skeleton| skeletons.blocks(skeleton).iter().position(|&twin| twin == cursor.block))
                    .unwrap_or_default(),
            },
            Frame::Step { step: Step::Begin, .. } => SavedFrame::Begin,
            Frame::Step { step: Step::Walk { who, goal, from }, depth } => {
                SavedFrame::Walk { who: self.id(who), goal, from, depth }
            }
            Frame::Step { step: Step::Leave { room, at, trip }, depth } => {
                SavedFrame::Leave(passage(room, at, trip, depth))
            }
            Frame::Step { step: Step::Enter { room, at, trip }, depth } => {
                SavedFrame::Enter(passage(room, at, trip, depth))
            }
        };
        let wait = match &fiber.wait {
            Wait::Nothing => SavedWait::Nothing,
            Wait::Timer(left) => SavedWait::Timer(*left),
            Wait::Line(line) => SavedWait::Line(Box::new(self.line(line))),
            Wait::Walk(who) => SavedWait::Walk(self.id(*who)),
            Wait::Choice => SavedWait::Choice,
            Wait::Branches(branches) => SavedWait::Branches(branches.iter().map(|branch| self.fiber(branch)).collect()),
            Wait::Until => SavedWait::Until,
            Wait::Event(event) => SavedWait::Event(self.name(*event)),
        };
        SavedFiber {
            frames: fiber.frames.iter().map(frame).collect(),
            wait,
            script: fiber.script.map(|it| self.script_id(it)),
        }
    }

    fn line(&self, line: &Spoken) -> SavedLine {
        SavedLine {
            thing: line.speaker.thing.map(|id| self.id(id)),
            character: line.speaker.character.map(|character| self.name(self.story[character].id)),
            wording: self.wording(line.text),
            context: self.context(line.context),
            names: line.names.map(|name| name.map(|name| self.name_wording(name))),
            voice: line.voice.map(|voice| self.sound(voice)),
            started: line.started,
            left: line.left,
            held: line.held,
            page: line.page,
        }
    }

    fn context(&self, context: Context) -> SavedContext {
        SavedContext { room: context.room.map(|room| self.room(room)), this: context.this.map(|id| self.id(id)) }
    }

    fn wording(&self, text: TextId) -> Wording {
        Wording { text: self.story[text].source.clone(), context: self.name(self.story[text].context), name_of: None }
    }

    fn name_wording(&self, text: TextId) -> Wording {
        Wording { name_of: self.name_of(text), ..self.wording(text) }
    }

    pub(super) fn id(&self, id: ThingId) -> SavedId {
        SavedId { room: id.room.map(|room| self.room(room)), id: self.name(id.name) }
    }

    pub(super) fn script_id(&self, key: ScriptKey) -> SavedId {
        self.id(ThingId { room: key.room, name: key.id })
    }

    fn name(&self, name: Name) -> String {
        self.story[name].to_owned()
    }

    fn room(&self, room: RoomId) -> String {
        self.name(self.story[room].id)
    }

    fn item(&self, item: ItemId) -> String {
        self.name(self.story[item].id)
    }

    fn verb(&self, verb: VerbId) -> String {
        self.name(self.story[verb].id)
    }

    fn sound(&self, sound: SoundId) -> String {
        self.bundle.media().sounds[sound.index()].id.clone()
    }
}
