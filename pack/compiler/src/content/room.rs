//! Rooms, room types and object types as written.

use super::dialogue::YarnTalk;
use super::habits::FrameEvent;
use wayfare_engine::Point;

use super::atmosphere::{BlendMode, Light, Particles, Shadows};
use super::patterns::Instance;
use super::trigger::Trigger;
use crate::commands::Commands;
use crate::commands::{Condition, RoomTransition};
use crate::syntax::Arguments;
use crate::syntax::declaring::*;

/// `{ id: T }`, where a location may remove an entry of its type with null.
pub(crate) type Entries<T> = Table<OrNull<T>>;

/// An art id, or frames that play by themselves.
pub(crate) type Picture = Either<Word, Loop>;

keywords! {
    Direction { Right "right", Left "left", Front "front", Back "back" }
    Side { North "north", South "south", East "east", West "west" }
    LayerRole { Backdrop "backdrop", Scenery "scenery", Foreground "foreground" }
}

records! {
    /// A file in `rooms/` or `room-types/`. Its file name is its id.
    Room "a room" {
        /// What saves and the menus call the room. A location may leave it to its type.
        name: Option<Line>,
        /// If given, it must equal the file name.
        id: Option<Word>,
        /// Makes the room a location of this room type.
        room_type "type": Option<Word>,
        /// The backdrop's art, stretched over the room.
        decor: Option<Picture>,
        /// Music from `audio.music`, looped.
        music: Option<Word>,
        /// Sounds that loop while the room is current.
        ambience: Option<Vec<Ambience>>,
        /// False makes a close-up: no hero is shown, nobody walks, one tap acts, and switching and the map are off.
        hero: Option<bool>,
        /// Parts of the backdrop that can be acted on.
        hotspots: Entries<Instance<Hotspot>>,
        /// Things that are drawn, and may change.
        props: Entries<Instance<Prop>>,
        /// Characters who stand here.
        actors: Entries<Actor>,
        /// Texts in the scene.
        signs: Entries<super::Sign>,
        /// Ways to other rooms.
        exits: Entries<Exit>,
        /// By target: what the hero says on looking. A list gives its lines in turn.
        look: Entries<Several<Line>>,
        /// Rules. The first that matches an action answers it.
        on: Vec<Rule>,
        /// By actor: the topics of a conversation.
        talk: Entries<Conversation>,
        /// What the hint item says here. The first whose `until` is false answers.
        hints: Vec<Hint>,
        /// Runs each time the room is entered, after its type's.
        on_enter "onEnter": Option<Commands>,
        /// Runs each time the room is left, after its type's.
        on_exit "onExit": Option<Commands>,
        /// Sequences that run by themselves while the game is at rest here.
        scripts: Vec<Script>,
        /// Listeners, which run when an event is emitted here.
        events: Vec<Listener>,
        /// By polygon of the layout's `blockers`: the condition under which it cannot be walked.
        blockers: Entries<Condition>,
        /// Zones of the floor that react to feet.
        triggers: Entries<Trigger>,
        /// Sounds from `audio.sfx` for the hero's steps, played in turn.
        footsteps: Option<Several<Word>>,
        /// Layers, and how the room appears.
        stage: Option<Stage>,
        /// Variables with their first values: `here.name` inside the room, `room.name` anywhere. A location sets those
        /// that its type declares.
        vars: Entries<FlagValue>,
        /// Colours the whole room.
        tint: Option<Color>,
        /// The light that falls everywhere, to which `lights` add. Default white.
        ambient_light "ambientLight": Option<Color>,
        /// Lights, fixed or carried.
        lights: Entries<Light>,
        /// Rain, smoke and the like.
        particles: Entries<Particles>,
        /// Shadows under the characters' feet. Default as the game has them.
        shadows: Option<Either<bool, Shadows>>,
        /// Where the room's top left corner lies on its world's plane, for exits with a `side`.
        pos: Option<Point>,
        /// A Tiled map under `maps/`: the background, the floor and a part of the layout.
        tilemap: Option<Word>,
        /// Small maps that can be stamped over the tilemap.
        brushes: Entries<Brush>,
        /// Entering the room is an arrival in this world.
        world: Option<Word>,
    }

    /// A sound that loops in a room.
    Ambience "an ambience" {
        /// A sound from `audio.sfx`.
        sfx: Word,
        /// It plays only while this holds.
        when "if": Option<Condition>,
        /// 1 is as recorded, and the default.
        volume: Option<Number<0, 4>>,
    }

    /// A part of the backdrop that can be acted on. Its zone is in the layout.
    Hotspot "a hotspot" {
        /// What the sentence line calls it. Only one with a `type` may leave it out.
        name: Option<Line>,
        /// Makes it an instance of this object type, without the type's art.
        object_type "type": Option<Word>,
        /// The arguments of its type.
        _with "with": Arguments,
        /// Words for `rules.kinds` to match.
        kind: Several<Word>,
        /// It is there only while this holds.
        visible: Option<Condition>,
        /// What a double tap does, and in the two-click style a click. For a double tap, default `look`.
        default_verb "defaultVerb": Option<Word>,
        /// Makes it a shuttle: using it opens the travel screen.
        shuttle: Option<Either<bool, Shuttle>>,
    }

    /// A shuttle with a name of its own.
    Shuttle "a shuttle" {
        /// What its prompt calls it. Default `travel.shuttleName`.
        label: Option<Line>,
    }

    /// A thing that is drawn. Its foot point is in the layout.
    Prop "a prop" {
        /// What the sentence line calls it. Without a name it is scenery.
        name: Option<Line>,
        /// Makes it an instance of this object type, whose fields it may replace.
        object_type "type": Option<Word>,
        /// The arguments of its type.
        _with "with": Arguments,
        /// Its art, if it has one state only.
        img: Option<Picture>,
        /// By state: its art, or null for none.
        states: Table<OrNull<Picture>>,
        /// The state that it begins in. Default the first.
        initial: Option<Token>,
        /// A flag whose value is its state.
        state_from "stateFrom": Option<Word>,
        /// Animations for `play`.
        anims: Table<Anim>,
        /// Words for `rules.kinds` to match.
        kind: Several<Word>,
        /// It is there only while this holds.
        visible: Option<Condition>,
        /// What a double tap does, and in the two-click style a click. For a double tap, default `look`.
        default_verb "defaultVerb": Option<Word>,
        /// Makes it a shuttle: using it opens the travel screen.
        shuttle: Option<Either<bool, Shuttle>>,
    }

    /// A picture whose frames repeat by themselves, such as a fire.
    Loop "a loop" {
        /// Its art, in order. An Aseprite file, or `'file#tag'`, brings its frames and their times.
        frames: Several<Word, 1>,
        /// Frames a second. Default 8.
        fps: Option<Positive>,
    }

    /// An animation of a prop.
    Anim "an animation" {
        /// Its art, in order. An Aseprite file, or `'file#tag'`, brings its frames and their times.
        frames: Several<Word, 1>,
        /// Frames a second. Default 8.
        fps: Option<Positive>,
        /// It repeats until `stopAnim`.
        loops "loop": Option<bool>,
        /// The sounds and named events of its frames.
        events: Several<FrameEvent>,
    }

    /// A character who stands in a room. Their foot point is in the layout.
    Actor "an actor" {
        /// The character.
        character "char": Word,
        /// What the sentence line calls them. Default the character's name.
        name: Option<Line>,
        /// The pose that they stand in. Default `idle`.
        pose: Option<Word>,
        /// Which way they face. Default `right`.
        facing: Option<Direction>,
        /// They are there only while this holds.
        visible: Option<Condition>,
        /// False makes them no target.
        interactive: Option<bool>,
        /// What a double tap does, and in the two-click style a click. For a double tap, default `talk`.
        default_verb "defaultVerb": Option<Word>,
        /// Words for `rules.kinds` to match, besides the character's.
        kind: Several<Word>,
        /// Makes them a shuttle: using them opens the travel screen.
        shuttle: Option<Either<bool, Shuttle>>,
    }

    /// A way to another room: a hotspot of the kind `exit`, with rules that come after the written ones.
    Exit "an exit" {
        /// What the sentence line calls it.
        name: Line,
        /// The room that it leads to.
        to: Option<Word>,
        /// In place of `to`: it leads to the room past this edge, by `pos`, and is absent where there is none.
        side: Option<Located<Side>>,
        /// Where the hero arrives: an entry or marker of that room, or a point.
        entry: Option<Position>,
        /// It is open only while this holds.
        when "if": Option<Condition>,
        /// What the hero says while it is closed. Without it, the verb's fallback answers.
        locked: Several<Line>,
        /// The verbs that go through it. Default those of `use`, `open`, `walk`, `go`, `enter`, `push` and `pull` that
        /// the game has, or else all but `look`, `talk`, `give` and `take`.
        verbs: Option<Several<Word, 1>>,
        /// A sound from `audio.sfx`, played on going through.
        sfx: Option<Word>,
        /// It is there only while this holds.
        visible: Option<Condition>,
        /// Words for `rules.kinds` to match, after `exit`.
        kind: Several<Word>,
        /// How the room that it leads to comes into view. Default that room's own.
        transition: Option<RoomTransition>,
        /// Says that there is meant to be no way back.
        one_way "oneWay": Option<bool>,
        /// What a double tap does, and in the two-click style a click. For a double tap, default the first of its verbs.
        default_verb "defaultVerb": Option<Word>,
        /// What a single tap does: `'go'` goes through, `'walk'` only walks there. Default by `input.exitOnTap`.
        on_tap "onTap": Option<Token>,
    }

    /// What an action does.
    Rule "a rule" {
        /// The name that playscripts and proofs give it. A location's rule replaces its type's of the same id.
        id: Option<Word>,
        /// The verb, or a list of them.
        verb: Several<Word, 1>,
        /// The target or held item, or a list of them.
        a: Several<Word, 1>,
        /// What the held item `a` is used on or given to, or a list of them.
        b: Several<Word>,
        /// It answers only while this holds, which is tested when the hero arrives.
        when "if": Option<Condition>,
        /// What happens.
        commands "do": Commands,
        /// False acts from where the hero stands.
        approach: Option<bool>,
    }

    /// One topic of a conversation.
    Topic "a topic" {
        /// Lets a save know it after its text is edited, and lets `seen` test it.
        id: Option<Word>,
        /// What the menu shows and the hero says.
        topic: Line,
        /// It is offered only while this holds.
        when "if": Option<Condition>,
        /// It is not offered again once picked.
        once: Option<bool>,
        /// What follows the hero's line.
        commands "do": Option<Commands>,
        /// A submenu, which opens after `do`.
        topics: Vec<Topic>,
    }

    /// Help with one puzzle.
    Hint "a hint" {
        /// A location's hint replaces its type's of the same id.
        id: Option<Word>,
        /// The hint is given while this is false.
        until: Condition,
        /// Its lines, given in turn.
        lines: Several<Line, 1>,
    }

    /// A sequence that runs by itself while the game is at rest.
    Script "a script" {
        /// Its name for `startScript`, `stopScript` and saves.
        id: Word,
        /// While this is false the script is rewound, and waits.
        when "while": Option<Condition>,
        /// It starts again when it is done.
        loops "loop": Option<bool>,
        /// What it does.
        commands "do": Commands,
    }

    /// Commands that run when an event is emitted.
    Listener "a listener" {
        /// Lets a save know it after it is edited. A location's listener replaces its type's of the same id.
        id: Option<Word>,
        /// The event: one of your own or of travel, or a list of them.
        on: Several<Word, 1>,
        /// For a travel event: the values that its fields must have.
        matches "match": Table<FieldValue>,
        /// It runs only while this holds.
        when "if": Option<Condition>,
        /// It runs the first time only.
        once: Option<bool>,
        /// What it does.
        commands "do": Commands,
    }

    /// A room's layers, and how it appears.
    Stage "a stage" {
        /// Pictures over the backdrop. Their places are in the layout.
        layers: Vec<Layer>,
        /// How the room comes into view. Default the game's.
        transition: Option<RoomTransition>,
    }

    /// A picture that is part of the scene.
    Layer "a layer" {
        /// Its name in the layout, and for `show` and `hide`.
        id: Word,
        /// Its art.
        image: Picture,
        /// Behind all that stands, among it by its depth line, or over everything.
        role: LayerRole,
        /// How it is laid on. Default `normal`.
        blend: Option<BlendMode>,
        /// It is drawn only while this holds.
        visible: Option<Condition>,
    }

    /// A small map that is stamped over the tilemap, floor included.
    Brush "a brush" {
        /// A Tiled map under `maps/`.
        map: Word,
        /// `[column, row]` of its top left tile.
        at: Located<(i64, i64)>,
        /// It is stamped while this holds. Without it, from `paste` on.
        when "if": Option<Condition>,
    }

    /// A pattern for props, hotspots and loose objects. In its logic, `self` is the instance.
    ObjectType "an object type" {
        /// What the sentence line calls an instance. Without a name, or a character's, it is scenery.
        name: Option<Line>,
        /// Its art, if it has one state only.
        img: Option<Picture>,
        /// By state: its art, or null for none.
        states: Table<OrNull<Picture>>,
        /// The state that an instance begins in. Default the first.
        initial: Option<Token>,
        /// Animations for `play`.
        anims: Table<Anim>,
        /// In place of art: the character that it looks, walks and speaks like.
        character "char": Option<Word>,
        /// Its height in room units.
        h: Option<Positive>,
        /// Words for `rules.kinds` to match.
        kind: Several<Word>,
        /// Words for `travel.carry` to match.
        tags: Several<Word>,
        /// What a double tap does, and in the two-click style a click.
        default_verb "defaultVerb": Option<Word>,
        /// What the hero says on looking. A list gives its lines in turn.
        look: Several<Line>,
        /// Rules, tried after the room's.
        on: Vec<Rule>,
        /// The topics of its conversation.
        talk: Option<Conversation>,
        /// Makes its instances shuttles.
        shuttle: Option<Either<bool, Shuttle>>,
    }
}

/// A menu of topics, or a Yarn node.
pub(crate) type Conversation = Either<Vec<Topic>, YarnTalk>;

impl Conversation {
    pub fn topics(&self) -> &[Topic] {
        if let Self::Left(topics) = self { topics } else { &[] }
    }
}

impl Picture {
    pub fn span(&self) -> Span {
        match self {
            Self::Left(id) => id.span,
            Self::Right(looping) => looping.span,
        }
    }
}
