//! Commands and conditions. Each file declares the commands of one topic, and lowers them to instructions.
//!
//! A new command goes in its topic's file alone: a form in `forms!`, and an arm in the match below it. A command that
//! names a sound or declares an id also says so in its topic's `mention`.

mod blocks;
mod conditions;
mod effects;
mod flags;
mod flow;
mod interludes;
mod items;
mod motion;
mod numbers;
mod objects;
mod progress;
mod scenic;
mod speech;
mod travel;
mod tweens;
mod yarn_form;

use std::sync::LazyLock;

use wayfare_format::{BlockId, Op, SoundKind};

pub(crate) use self::blocks::{BlockCommand, ChoiceOption};
pub(crate) use self::conditions::{Condition, all, condition_of_call, not};
pub(crate) use self::scenic::{ParticleCount, RoomTransition, TransitionName, transition, transition_op};
pub(crate) use self::tweens::{Anchor, Opacity, Scale, overrides};
pub(crate) use self::yarn_form::YarnCommand;
use crate::symbols::{Caller, Draft, Lowering, Origin};
use crate::syntax::declaring::*;
use crate::syntax::{Pattern, mix};

/// Declares [`Command`], whose forms are those of all its topics.
macro_rules! topics {
    ($($topic:ident($forms:ty),)+) => {
        /// A command written as an object.
        pub(crate) enum Command {
            $($topic($forms),)+
        }

        /// The keys of each form.
        static KEYS: LazyLock<Vec<&[&str]>> = LazyLock::new(|| [$(<$forms>::KEYS),+].concat());

        impl Shape for Command {
            fn expected() -> String {
                "a command { ... }".into()
            }

            fn fits(value: &Json) -> bool {
                matches!(value, Json::Object(_))
            }

            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                // A function for each topic keeps stack frames small, since commands nest.
                let topics: &[fn(&str, &Node, &mut Reader) -> Option<Self>] =
                    &[$(|head, node, reader| Some(Self::$topic(<$forms>::reader_of(head)?(node, reader)))),+];
                let head = reader.form(node, "command", &KEYS)?;
                topics.iter().find_map(|read| read(head, node, reader)).map(|command| command.applied(node, reader))
            }

            fn schema(definitions: &mut Definitions) -> serde_json::Value {
                define("Command", definitions, |definitions| {
                    let forms = [$(<$forms>::schemas(definitions)),+].concat();
                    let about = "A command written as an object. A plain text is a line that the active hero says.";
                    serde_json::json!({ "description": about, "anyOf": forms })
                })
            }
        }
    };
}

topics! {
    Speech(speech::SpeechCommand),
    Interlude(interludes::InterludeCommand),
    Motion(motion::MotionCommand),
    Tween(tweens::TweenCommand),
    Effect(effects::EffectCommand),
    Scenic(scenic::ScenicCommand),
    Flag(flags::FlagCommand),
    Object(objects::ObjectCommand),
    Item(items::ItemCommand),
    Block(BlockCommand),
    Flow(flow::FlowCommand),
    Progress(progress::ProgressCommand),
    Travel(travel::TravelCommand),
}

impl Command {
    pub fn names() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|keys| keys[0])
    }

    /// The keys of the command of this name, which is the first of them.
    pub fn fields_of(name: &str) -> Option<&'static [&'static str]> {
        KEYS.iter().copied().find(|keys| keys[0] == name)
    }

    /// Has a call or a spawn name the copy for its arguments.
    fn applied(mut self, node: &Node, reader: &mut Reader) -> Self {
        match &mut self {
            Self::Flow(flow::FlowCommand::Call { call, .. }) => reader.apply(Pattern::Routine, call, node),
            Self::Object(objects::ObjectCommand::Spawn { spawn, .. }) => reader.apply(Pattern::ObjectType, spawn, node),
            _ => {}
        }
        self
    }
}

impl Default for Command {
    fn default() -> Self {
        Self::Block(BlockCommand::Unread)
    }
}

/// A plain text is a line of the hero's.
pub(crate) type Statement = Located<Either<Line, Box<Command>>>;

/// A list of commands. A single one needs no brackets.
#[derive(Default)]
pub(crate) struct Commands {
    pub span: Span,
    pub fingerprint: u64,
    /// The same without the wording.
    pub skeleton: u64,
    pub steps: Vec<Statement>,
}

impl Shape for Commands {
    fn expected() -> String {
        "a list of commands".into()
    }

    fn fits(value: &Json) -> bool {
        Several::<Statement>::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let (fingerprint, steps) = (reader.former.fingerprint(node, None), Vec::read(node, reader)?);
        Some(Self { span: node.span, fingerprint, skeleton: reader.former.skeleton(node, &reader.lines), steps })
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        define("Commands", definitions, Several::<Statement>::schema)
    }
}

/// What a part of the content names, wherever in it that is.
#[derive(Default)]
pub(crate) struct Mentions<'s> {
    pub object_types: Vec<&'s Word>,
    /// Each loose id, with its object type unless it is a shuttle's.
    pub loose: Vec<(&'s Word, Option<&'s Word>)>,
    /// The ids of topics and choices.
    pub topics: Vec<&'s Word>,
    pub sounds: Vec<(SoundKind, &'s Word)>,
}

impl<'s> Mentions<'s> {
    /// Notes what these commands name, however deep they are.
    pub fn commands(&mut self, lists: impl IntoIterator<Item = &'s Commands>) {
        for step in lists.into_iter().flat_map(|list| &list.steps) {
            let Either::Right(command) = &step.value else { continue };
            match &**command {
                Command::Speech(command) => command.mention(self),
                Command::Interlude(_) => {}
                Command::Effect(command) => command.mention(self),
                Command::Object(command) => command.mention(self),
                Command::Block(command) => command.mention(self),
                Command::Scenic(_) => {}
                Command::Motion(_)
                | Command::Tween(_)
                | Command::Flag(_)
                | Command::Item(_)
                | Command::Flow(_)
                | Command::Progress(_)
                | Command::Travel(_) => {}
            }
        }
    }
}

impl Lowering<'_, '_> {
    /// Lowers `commands` to a block of their own.
    pub(crate) fn sequence(&mut self, origin: Origin, caller: Caller, commands: &Commands) -> BlockId {
        self.guarded_sequence(origin, caller, &None, commands)
    }

    /// The same for commands that run only `when` a condition holds, which tells them from others of their owner.
    pub(crate) fn guarded_sequence(
        &mut self,
        origin: Origin,
        caller: Caller,
        when: &Option<Condition>,
        commands: &Commands,
    ) -> BlockId {
        let mut draft = Draft { caller, ..Draft::default() };
        self.commands(&mut draft, commands);
        let skeleton = mix(when.as_ref().map_or(0, |when| when.fingerprint), commands.skeleton);
        self.worded_block(origin, commands.fingerprint, skeleton, draft)
    }

    pub(crate) fn commands(&mut self, draft: &mut Draft, commands: &Commands) {
        for step in &commands.steps {
            let op = match &step.value {
                Either::Left(line) => self.say(None, line, &None, &None, &None),
                Either::Right(command) => self.command(draft, command, step.span),
            };
            let op = numbers::with_numbers(draft, op);
            draft.ops.extend(op);
        }
    }

    /// The command's instruction. There is none if it is at fault, or has written its instructions to `draft` itself.
    fn command(&mut self, draft: &mut Draft, command: &Command, span: Span) -> Option<Op> {
        match command {
            Command::Speech(command) => self.speech_command(draft, command, span),
            Command::Interlude(command) => self.interlude_command(draft, command),
            Command::Motion(command) => self.motion_command(draft, command),
            Command::Tween(command) => self.tween_command(draft, command, span),
            Command::Effect(command) => self.effect_command(draft, command),
            Command::Scenic(command) => self.scenic_command(draft, command),
            Command::Flag(command) => self.flag_command(draft, command, span),
            Command::Object(command) => self.object_command(draft, command),
            Command::Item(command) => self.item_command(draft, command),
            Command::Flow(command) => self.flow_command(draft, command, span),
            Command::Progress(command) => self.progress_command(draft, command, span),
            Command::Travel(command) => self.travel_command(draft, command, span),
            Command::Block(command) => {
                self.block_command(draft, command, span);
                None
            }
        }
    }
}
