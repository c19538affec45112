//! Commands as written.

use wayfare_engine::Point;

use super::conditions::Condition;
use super::declaring::*;

/// A point, or the name of an entry or a marker; in some commands, of a target.
pub(crate) type Position = Either<Word, Point>;

/// A plain text is a line of the hero's.
pub(crate) type Step = Located<Either<Line, Box<Command>>>;

/// A list of commands. A single one needs no brackets.
#[derive(Default)]
pub(crate) struct Commands {
    pub span: Span,
    pub fingerprint: u64,
    pub steps: Vec<Step>,
}

impl Shape for Commands {
    fn expected() -> String {
        "a list of commands".into()
    }

    fn fits(value: &Json) -> bool {
        Several::<Step>::fits(value)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let fingerprint = reader.former.fingerprint(node, None);
        Some(Self { span: node.span, fingerprint, steps: Vec::read(node, reader)? })
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        define("Commands", definitions, Several::<Step>::schema)
    }
}

impl Commands {
    /// Its own commands, less the plain lines.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.steps.iter().filter_map(|step| match &step.value {
            Either::Left(_) => None,
            Either::Right(command) => Some(&**command),
        })
    }

    /// Visits every command, however deep.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Command)) {
        for command in self.commands() {
            visitor(command);
            command.lists().into_iter().for_each(|list| list.visit(visitor));
        }
    }
}

impl Command {
    /// The lists of commands directly inside it.
    pub fn lists(&self) -> Vec<&Commands> {
        match self {
            Self::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Self::Once { once: list, .. } | Self::Cutscene { cutscene: list } => vec![list],
            Self::Nth { nth: lists, .. }
            | Self::Cycle { cycle: lists, .. }
            | Self::Random { random: lists, .. }
            | Self::Parallel { parallel: lists } => lists.iter().collect(),
            Self::Choice { choice } => choice.iter().filter_map(|option| option.commands.as_ref()).collect(),
            _ => Vec::new(),
        }
    }
}

keywords! {
    CameraFollows { Follow "follow" }
}

records! {
    /// One option of a `choice`.
    ChoiceOption "an option" {
        /// Lets a save know it after its text is edited, and lets `seen` test it.
        id: Option<Word>,
        /// What the menu shows. It is not spoken.
        text: Line,
        /// It is offered only while this holds.
        when "if": Option<Condition>,
        /// It is not offered again once picked.
        once: Option<bool>,
        /// What picking it does.
        commands "do": Option<Commands>,
    }

    /// A move of the camera. It has `pan` or `to`.
    CameraMove "a camera move" {
        /// Puts the middle of the view at this x.
        pan: Option<Coordinate>,
        /// Puts the middle of the view on a target or a point.
        to: Option<Position>,
        /// How long the move takes. Default 0.
        ms: Option<Duration>,
    }
}

forms! {
    /// A change to the stack of music, whose top is what plays.
    MusicChange "music change" {
        Push {
            /// Plays this music over the present one, which `pop` brings back.
            push: Word,
        }
        Pop {
            /// Goes back to the music before the last `push`.
            pop: Yes,
        }
        Stop {
            /// Stops all music.
            stop: Yes,
        }
    }
}

forms! {
    /// A command written as an object. A plain text is a line that the active hero says.
    Command "command" {
        Say {
            /// `[who, text]`: a character, an actor, an object or `'hero'` says a line. A text alone is the hero's.
            say: Either<Line, (Word, Line)>,
            /// Tells translators this line from others of the same wording.
            id: Option<Word>,
            /// The recording to play, from `audio.voices`.
            voice: Option<Word>,
        }
        Toast {
            /// Shows a short notice, and goes on at once.
            toast: Line,
        }
        Walk {
            /// Walks to a target, an entry, a marker or a point.
            walk: Position,
            /// Who walks. Default the hero.
            who: Option<Word>,
        }
        Face {
            /// Turns `'left'`, `'right'`, `'front'`, `'back'`, or towards a target or a point.
            face: Position,
            /// Who turns. Default the hero.
            who: Option<Word>,
        }
        Pose {
            /// `[who, pose]`: shows a pose until another is asked for.
            pose: (Word, Word),
        }
        Anim {
            /// `[who, pose]`: shows a pose for a time, and waits.
            anim: (Word, Word),
            /// For how long. Default one round of its frames.
            ms: Option<Duration>,
        }
        Place {
            /// `[who, point]`: puts someone or something there at once.
            place: (Word, Position),
        }
        Play {
            /// `[prop, anim]`: plays one of a prop's `anims`, and waits unless it loops.
            play: (Word, Word),
        }
        StopAnim {
            /// Stops this prop's animation.
            stop_anim "stopAnim": Word,
        }
        Camera {
            /// Moves the camera, or with `'follow'` hands it back to the hero.
            camera: Either<CameraFollows, CameraMove>,
        }
        Shake {
            /// Shakes the view for this many milliseconds.
            shake: Duration,
        }
        Wait {
            /// Waits this many milliseconds.
            wait: Duration,
        }
        Parallel {
            /// Runs several lists at once, and waits for all. They cannot hold `goto`, `travel_to`, `choice`, `talk` or
            /// `end`.
            parallel: Vec<Commands>,
        }
        Set {
            /// Sets a flag to true, or with `[flag, value]` to that value.
            set: Either<Word, (Word, FlagValue)>,
        }
        Unset {
            /// Clears a flag. A room variable becomes 0.
            unset: Word,
        }
        Inc {
            /// Adds to a flag.
            inc: Word,
            /// How much; it may be negative. Default 1.
            by: Option<i64>,
            /// `[least, most]`: past one end the count goes on from the other.
            wrap: Option<Located<(i64, i64)>>,
        }
        Prop {
            /// `[prop, state]`: puts a prop or loose object in that state. Another room's is `'room.id'`.
            prop: (Word, Token),
        }
        Show {
            /// Shows a thing or a layer, whatever its `visible` says.
            show: Word,
        }
        Hide {
            /// Hides a thing or a layer, whatever its `visible` says.
            hide: Word,
        }
        Goto {
            /// Takes the active hero to a room. The commands after it still run, and their ids still mean the first room.
            goto: Word,
            /// An entry or marker of that room, or a point. Default where the hero last stood there, else the entry
            /// `default`.
            at: Option<Position>,
        }
        MoveActor {
            /// `[character, room]`: moves a character to another room.
            move_actor "moveActor": (Word, Word),
            /// An entry or marker of that room, or a point.
            at: Option<Position>,
        }
        Unlock {
            /// Unlocks a place on the map.
            unlock: Word,
        }
        Map {
            /// Opens the map.
            map: Yes,
        }
        Spawn {
            /// Makes a loose object of this object type in the current room.
            spawn: Word,
            /// Its id, which is game-wide: spawning one that exists moves it. `'here.id'` is one per location.
            id: Word,
            /// A point, a target or `'hero'`, which is the default.
            at: Option<Position>,
        }
        Despawn {
            /// Removes this loose object.
            despawn: Word,
        }
        Follow {
            /// Has this loose object walk after the active hero, from room to room of one world.
            follow: Word,
        }
        StopFollow {
            /// Leaves this loose object where it stands.
            stop_follow "stopFollow": Word,
        }
        Paste {
            /// Stamps one of the room's `brushes` over its tilemap, for good.
            paste: Word,
        }
        Gain {
            /// Puts an item in the active hero's bag, and makes it unused.
            gain: Word,
            /// How many, up to the item's `stack`. Default 1.
            count: Option<Located<Count<0>>>,
        }
        Lose {
            /// Takes an item out of the active hero's bag.
            lose: Word,
            /// How many. Default all.
            count: Option<Count<0>>,
        }
        Used {
            /// Greys an item, or a list of them: still held, but of use only where a rule names it.
            used: Several<Word>,
        }
        Transfer {
            /// `[item, hero]`: moves an item to that hero's bag.
            transfer: (Word, Word),
        }
        SwitchPlayer {
            /// Makes this hero the active one.
            switch_player "switchPlayer": Word,
        }
        Sfx {
            /// Plays a sound from `audio.sfx`, and goes on at once.
            sfx: Word,
            /// What players who turn on captions read.
            caption: Option<Line>,
        }
        Music {
            /// Plays music from `audio.music` in place of the present one, or changes the stack.
            music: Either<Word, MusicChange>,
        }
        If {
            /// Runs `then` if this condition holds, and otherwise `else`.
            when "if": Condition,
            /// What to do if it holds.
            then: Commands,
            /// What to do if it does not.
            otherwise "else": Option<Commands>,
        }
        Once {
            /// Runs these commands the first time only.
            once: Commands,
            /// Lets a save know the block after it is edited or moved. Blocks of one room with one id share their count.
            id: Option<Word>,
        }
        Nth {
            /// Runs the next of these lists each time, and stays on the last.
            nth: Vec<Commands>,
            /// As for `once`.
            id: Option<Word>,
        }
        Cycle {
            /// Runs the next of these lists each time, and starts again after the last.
            cycle: Vec<Commands>,
            /// As for `once`.
            id: Option<Word>,
        }
        Random {
            /// Runs one of these lists, picked by chance.
            random: Vec<Commands>,
            /// A name for your own use.
            _id "id": Option<Word>,
        }
        Call {
            /// Runs one of the game's `routines`, with the same `here` and `self`.
            call: Word,
        }
        Emit {
            /// Runs the listeners of this event at once, and wakes the scripts that wait for it.
            emit: Word,
        }
        WaitUntil {
            /// Waits until this condition holds. In scripts only.
            wait_until "waitUntil": Condition,
        }
        WaitEvent {
            /// Waits until this event is emitted. In scripts only.
            wait_event "waitEvent": Word,
        }
        StartScript {
            /// Starts this script of the room or the game. Another room's is `'room.id'`.
            start_script "startScript": Word,
        }
        StopScript {
            /// Stops this script until `startScript`.
            stop_script "stopScript": Word,
        }
        Custom {
            /// Tells the host program this name. The story is not changed.
            custom: Word,
            /// Any value, handed over as JSON.
            args: Option<Anything>,
        }
        Cutscene {
            /// Runs commands that the player may skip as one.
            cutscene: Commands,
        }
        Choice {
            /// Waits for the player to pick one of these options. With none on offer it is passed over.
            choice: Vec<ChoiceOption>,
        }
        Talk {
            /// Starts the conversation of this actor or object.
            talk: Word,
        }
        EndTalk {
            /// Ends the conversation when the present topic is done.
            end_talk "endTalk": Yes,
        }
        Hint {
            /// Gives the room's next hint.
            hint: Yes,
        }
        End {
            /// Ends the game.
            end: Yes,
        }
        TravelTo {
            /// Starts a trip to this destination, with no shuttle and no cost. Locks, hooks and its time apply.
            travel_to: Word,
        }
        UnlockDestination {
            /// Unlocks this destination.
            unlock_destination: Word,
        }
        ReachStage {
            /// Sets the flag `world.stages.<name>`.
            reach_stage: Word,
        }
        PlaceShuttle {
            /// Puts a loose shuttle at this point.
            place_shuttle "placeShuttle": Position,
            /// Its loose id.
            id: Word,
            /// Its name. Default `travel.shuttleName`.
            label: Option<Line>,
            /// Its heading in degrees: from 90 to 270 it faces left.
            yaw: Option<Coordinate>,
        }
    }
}
