//! `game.json5` as written.

use super::atmosphere::{Light, Particles, Shadows};
use super::dialogue::{DialogueSettings, YarnTalk};
use super::habits::{Fidgets, FrameEvents};
use super::migration::Migration;
use super::panel::Panel;
use super::room::{Listener, ObjectType, Rule, Script};
use super::theme::{Cursors, Frames, Icons, InterfaceSounds, Places};
use super::travel::Travel;
use crate::commands::Commands;
use crate::commands::Condition;
use crate::syntax::Patterns;
use crate::syntax::declaring::*;

pub(crate) type Inventory = Several<Either<Word, Amount>>;
/// By pose: its frames. Or one Aseprite file.
pub(crate) type Sprites = Either<Word, Table<Several<Word, 1>>>;
/// By flag: its value. Or a list of those that are true.
pub(crate) type Flags = Either<Vec<Word>, Table<FlagValue>>;

impl Either<Word, Amount> {
    pub fn item(&self) -> &Word {
        let (Self::Left(item) | Self::Right(Amount { item, .. })) = self;
        item
    }

    pub fn count(&self) -> Option<Located<Count<0>>> {
        if let Self::Right(amount) = self { amount.count } else { None }
    }
}

impl Game {
    pub fn has_auto_hints(&self) -> bool {
        self.auto_hints.as_ref().is_some_and(|setting| setting.value)
    }
}

impl Input {
    pub fn exits_on_tap(&self) -> bool {
        self.exit_on_tap.unwrap_or(self.style == Some(VerbStyle::Classic))
    }
}

keywords! {
    VerbStyle { Bar "bar", Coin "coin", TwoClick "two-click", Classic "classic" }
}

records! {
    /// `game.json5`. Any of its fields may be a file beside it instead, such as `items.json5`.
    Game "the game" {
        /// Tells this game's saves from others'. Keep it once the game is released.
        id: Word,
        /// The name that players see.
        title: Line,
        /// The release, as shown to players and stores.
        version: Option<Token>,
        /// The language that the game is written in. Default `en`.
        lang: Option<Word>,
        /// `[width, height]` of the view, in room units. Default `[640, 400]`.
        size: Option<[Number<1, 16_384>; 2]>,
        /// Scales the art with hard edges.
        pixel_art "pixelArt": Option<bool>,
        /// How rooms come into view. Default `cut`.
        transition: Option<crate::commands::RoomTransition>,
        /// Lights for every room, such as one that the hero carries.
        lights: Table<Light>,
        /// Particles for every room, and those that `burst` names.
        particles: Table<Particles>,
        /// Shadows under the characters' feet.
        shadows: Option<Either<bool, Shadows>>,
        /// How a new game begins.
        start: Start,
        /// The character that the player begins as. Default the first of `players.ids`, else `hero`, who needs no entry.
        hero: Option<Word>,
        /// Everyone who walks or speaks.
        characters: Table<Character>,
        /// Several heroes to switch between.
        players: Option<Players>,
        /// The verbs, in the order shown. Default `look`, `take`, `use`, `talk` and `give`.
        verbs: Option<Located<Vec<Verb>>>,
        /// What can be in a bag.
        items: Table<Item>,
        /// Patterns for props, hotspots and loose objects.
        object_types "objectTypes": Patterns<ObjectType>,
        /// What answers an action in every room.
        rules: Option<Rules>,
        /// Sequences that run by themselves in every room.
        scripts: Vec<Script>,
        /// Listeners for every room, which run after the room's.
        events: Vec<Listener>,
        /// Lists of commands for `call`.
        routines: Patterns<Commands>,
        /// The item that gives the room's hints when talked to.
        hint_item "hintItem": Option<Word>,
        /// The character who says the hints. Default the hero.
        hint_voice "hintVoice": Option<Word>,
        /// Lets a stuck player ask for the next step towards the end, which is worked out from the rules.
        auto_hints "autoHints": Option<Located<bool>>,
        /// How every conversation ends.
        global_talk "globalTalk": Option<GlobalTalk>,
        /// How Yarn dialogue runs.
        dialogue: Option<DialogueSettings>,
        /// How taps are read.
        input: Option<Input>,
        /// The game's sounds.
        audio: Option<Audio>,
        /// A map on which the player goes straight to unlocked places.
        map: Option<Map>,
        /// Worlds, and the trips between them.
        travel: Option<Travel>,
        /// Named states to start from, in playscripts and with `play --at`.
        checkpoints: Table<Checkpoint>,
        /// Conditions that must never hold at rest. `wayfare prove` checks them.
        invariants: Several<Condition>,
        /// The goals in the journal.
        objectives: Table<Objective>,
        /// The named ways in which the game can end, for `{ end: 'id' }`.
        endings: Table<Ending>,
        /// What `note` can add to the journal. One with no title may be written as its text.
        notes: Table<Either<Line, Note>>,
        /// What `achieve` can give. They are kept with the player's profile, not in a save.
        achievements: Table<Achievement>,
        /// The flags and room variables that `retry` does not roll back.
        keep_on_retry "keepOnRetry": Several<Word>,
        /// Raise it by one with each step in `migrations`. Default 1.
        save_version "saveVersion": Option<Located<Count<1>>>,
        /// How to bring older saves up to date after something is renamed or removed.
        migrations: Vec<Migration>,
        /// Opens the game on a title screen.
        title_screen "titleScreen": Option<TitleScreen>,
        /// How lines and choices look, and whether texts have markup.
        speech: Option<super::SpeechSettings>,
        /// Letters, books and other things to `read`.
        documents: Table<super::Readable>,
        /// The lines of the credits.
        credits: Several<Line>,
        /// The look of the interface: colours, fonts, frames, icons, cursors, sounds and places.
        skin: Option<Skin>,
        /// Parts of the interface of your own, such as a purse or a phone.
        panels: Table<Panel>,
        /// By key: another wording for a text of the menus.
        ui: Table<Line>,
        /// The art of the window's and the package's icon.
        icon: Option<Word>,
        /// The package's id in stores, such as `com.example.game`.
        app_id "appId": Option<Word>,
        /// Which warnings to leave out.
        lint: Option<Lint>,
    }

    /// How a new game begins.
    Start "the start" {
        /// The first room.
        room: Word,
        /// What the first hero holds.
        inventory: Inventory,
        /// By flag: its first value.
        flags: Option<Flags>,
        /// The places on the map that are unlocked.
        unlocked: Several<Word>,
        /// Runs after the first room's `onEnter`.
        intro: Option<Commands>,
    }

    /// Some of an item. One alone may be written as its id.
    Amount "an amount" {
        /// The item.
        item: Word,
        /// How many. Default 1.
        count: Option<Located<Count<0>>>,
    }

    /// Someone who walks or speaks.
    Character "a character" {
        /// What they are called.
        name: Line,
        /// The colour of their lines.
        color: Option<Color>,
        /// Their height in room units, at scale 1. Default that of their art, else a quarter of the view.
        height: Option<Positive>,
        /// By pose: its frames, facing right. Or one Aseprite file, whose tags are the poses. The engine picks `idle`,
        /// `talk` and `walk`, and uses `<pose>_left`, `_front` and `_back` where they exist.
        sprites: Option<Sprites>,
        /// Frames a second. Default 8.
        fps: Option<Positive>,
        /// The art shown beside their lines.
        portrait: Option<Word>,
        /// By mood: the frames of their portrait. Or one Aseprite file, whose tags are the moods. `idle` is the usual
        /// one, and `talk` and `<mood>_talk` play while they speak.
        portraits: Option<Sprites>,
        /// How their lines look, where that differs from the game's `speech`.
        speech: Option<super::LineLook>,
        /// Words for `rules.kinds` to match.
        kind: Several<Word>,
        /// The room that they begin in. They then show only where they are, and `moveActor` moves them.
        room: Option<Word>,
        /// They are only a voice.
        offscreen: Option<bool>,
        /// What they say when given something that no rule answers. It may hold `{item}`.
        refuse: Several<Line>,
        /// Room units a second, at scale 1. Default 150.
        speed: Option<Positive>,
        /// Costumes, and other sprites by condition. A pose comes from the first that is worn and has it.
        variants: Vec<Variant>,
        /// By pose: the sounds and named events of its frames.
        frame_events "frameEvents": FrameEvents,
        /// What they do now and then while idle.
        fidgets: Option<Fidgets>,
        /// They turn through the directions in between, and show each for this many milliseconds.
        turn_ms "turnMs": Option<Number<0, 10_000>>,
        /// Their conversation, wherever the room or the object type gives them none.
        talk: Option<YarnTalk>,
    }

    /// Another look of a character.
    Variant "a variant" {
        /// Makes it a costume, which the `costume` command puts on.
        id: Option<Word>,
        /// It is worn only while this holds.
        when "if": Option<Condition>,
        /// As the character's `sprites`.
        sprites: Sprites,
        /// Frames a second. Default the character's.
        fps: Option<Positive>,
        /// In place of the character's, for the poses that it names.
        frame_events "frameEvents": FrameEvents,
    }

    /// Several heroes, each with a room, a position and a bag.
    Players "players" {
        /// Their characters.
        ids: Several<Word, 1>,
        /// They have one bag between them.
        shared_inventory "sharedInventory": Option<bool>,
        /// By hero: where they begin. Default the start room.
        start: Table<HeroStart>,
        /// By hero: the condition under which the player may switch to them.
        when "if": Table<Condition>,
    }

    /// How one hero begins.
    HeroStart "a hero's start" {
        /// Their room. Default the start room.
        room: Option<Word>,
        /// What they hold.
        inventory: Inventory,
    }

    /// Something that the player can do. `look`, `talk`, `use` and `give` keep their built-in meanings.
    Verb "a verb" {
        /// Its name in rules.
        id: Word,
        /// What its button and the sentence line show.
        label: Line,
        /// The word between an item and its target, such as `with`.
        join: Option<Line>,
        /// The key that picks it.
        key: Option<Token>,
        /// The colour of its button.
        color: Option<Color>,
    }

    /// Something that can be in a bag.
    Item "an item" {
        /// What it is called.
        name: Line,
        /// Its art in the bag.
        icon: Option<Word>,
        /// What the hero says on looking. A list gives its lines in turn.
        look: Several<Line>,
        /// Words for `rules.kinds` to match.
        kind: Several<Word>,
        /// How many a bag can hold. Default 1.
        stack: Option<Count<1>>,
    }

    /// What answers an action in every room.
    Rules "rules" {
        /// Rules, tried after those of the room, its type, the object types and the exits.
        on: Vec<Rule>,
        /// Lines for a whole kind of target, where no rule answers.
        kinds: Vec<KindReply>,
        /// By verb, or `use2` for an item used on something: the lines of last resort, given in turn.
        fallbacks: Table<Several<Line>>,
    }

    /// A line for a kind of target, or for one target. It may hold `{item}`, `{target}` and `{name}`.
    KindReply "a kind's line" {
        /// The verb, or a list of them.
        verb: Several<Word, 1>,
        /// The kind of the target, which is `b` if there is one.
        kind: Several<Word>,
        /// In place of `kind`: the target itself. Such an entry is tried first.
        target: Several<Word>,
        /// It answers only when `a` is this item.
        item: Several<Word>,
        /// What the hero says. A list gives its lines in turn.
        say: Several<Line, 1>,
    }

    /// How every conversation ends.
    GlobalTalk "globalTalk" {
        /// The last option. Default `Bye`.
        bye: Option<Line>,
        /// What the hero says on it. Default nothing.
        bye_line "byeLine": Option<Line>,
    }

    /// How taps are read.
    Input "input" {
        /// A single tap on an exit goes through it. Default true in the classic style.
        exit_on_tap "exitOnTap": Option<bool>,
        /// Verbs on a bar, which is the default; on a coin that opens at the target; none, with one click to act and
        /// another to look; or in a panel of text under the scene.
        style: Option<VerbStyle>,
        /// The scene fills the window, and the controls lie over it. Default true in the two-click style.
        over_scene "overScene": Option<bool>,
        /// No controls show during cutscenes, cards and endings. Default true over the scene, and in the two-click and
        /// classic styles.
        hide_controls "hideControls": Option<bool>,
        /// The height of the classic panel, in room units. Default 7/40 of the view's width.
        panel_height "panelHeight": Option<Located<Number<1, 16_384>>>,
        /// How many columns of verbs the classic panel has. Default as many as make three rows.
        verb_columns "verbColumns": Option<Located<Count<1>>>,
    }

    /// Sounds by id. Each is an ogg, mp3, wav or flac file under `audio/`.
    Audio "audio" {
        /// Effects and ambience.
        sfx: Table<Word>,
        /// Music.
        music: Table<Word>,
        /// Recorded lines.
        voices: Table<Word>,
        /// By an id of `sfx` or `music`: what players who turn on captions read whenever it starts.
        captions: Table<Line>,
        /// False plays the `talk` animation for the whole of a recorded line, where mouths otherwise follow the recording.
        lip_sync "lipSync": Option<bool>,
    }

    /// A map on which the player goes straight to unlocked places.
    Map "the map" {
        /// Its sheets.
        regions: Required<Table<Region>>,
        /// The region that it opens on.
        start: Word,
        /// Where the player can go.
        places: Required<Table<Place>>,
        /// It can be used only while this holds.
        when "if": Option<Condition>,
    }

    /// One sheet of the map.
    Region "a region" {
        /// What it is called.
        name: Line,
        /// Its art.
        image: Option<Word>,
    }

    /// Somewhere to go on the map.
    Place "a place" {
        /// What it is called.
        name: Line,
        /// The room that it leads to.
        room: Word,
        /// The region that it is on.
        region: Word,
        /// `[x, y]` on that region's picture, in percent.
        pos: [Number<0, 100>; 2],
    }

    /// A named state to start from. The start's flags and places are set first.
    Checkpoint "a checkpoint" {
        /// The room.
        room: Word,
        /// What the first hero holds. Default the start's.
        inventory: Option<Inventory>,
        /// By flag: its value.
        flags: Option<Flags>,
        /// The places on the map that are unlocked.
        unlocked: Several<Word>,
        /// By prop, as `id` or `room.id`: its state.
        props: Table<Token>,
    }

    /// One goal in the journal.
    Objective "an objective" {
        /// What the journal shows.
        title: Line,
        /// It is ticked while this holds.
        done: Condition,
        /// Until it is done, the journal shows it and its parts only while this holds.
        visible: Option<Condition>,
        /// A win needs neither it nor its parts. To `wayfare prove`, an end with any other objective undone is no win.
        optional: Option<bool>,
        /// The objective that it is a part of.
        parent: Option<Word>,
    }

    /// One way in which the game can end.
    Ending "an ending" {
        /// What the last screen shows. Default: the game's title.
        title: Option<Line>,
        /// It is a loss, after which the player may try again from shortly before it.
        loss: Option<bool>,
    }

    /// An entry that the story can add to the journal.
    Note "a note" {
        /// Its heading.
        title: Option<Line>,
        /// What it says.
        text: Line,
    }

    /// Something that a player can win, once.
    Achievement "an achievement" {
        /// What it is called.
        title: Line,
        /// What it is won for.
        description: Option<Line>,
        /// The menu shows neither text until it is won.
        hidden: Option<bool>,
    }

    /// The screen that the game opens on.
    TitleScreen "the title screen" {
        /// The art that covers it. The menu stands on its left.
        image: Option<Word>,
        /// Art to show in place of the title's text.
        logo: Option<Word>,
        /// Music from `audio.music`.
        music: Option<Word>,
    }

    /// The look of the interface.
    Skin "the skin" {
        /// Its colours.
        colors: Option<SkinColors>,
        /// By language, or `default`: the files under `fonts/` to prefer, in order.
        fonts: Table<Several<Word>>,
        /// The TrueType fonts that are drawn unsmoothed, each with its size in pixels, or `true` to have that worked out.
        pixel_fonts "pixelFonts": Table<Either<Yes, Count<1>>>,
        /// The mouse's cursors.
        cursors: Option<Cursors>,
        /// Art for its panels and buttons.
        frames: Option<Frames>,
        /// Art for its icons.
        icons: Option<Icons>,
        /// Its sounds.
        sounds: Option<InterfaceSounds>,
        /// Where its parts stand.
        places: Option<Places>,
    }

    /// The colours of the interface.
    SkinColors "the skin's colors" {
        /// Bars and menus.
        panel: Option<Color>,
        /// The text on them.
        text: Option<Color>,
        /// What is picked.
        accent: Option<Color>,
        /// The space around the scene. Default a darker `panel`.
        ground: Option<Color>,
        /// The sentence line. Default `text`.
        sentence: Option<Color>,
    }

    /// Which warnings to leave out.
    Lint "lint" {
        /// `'code'` for all of a kind, or `'code:id'` for those about one room, type, item or flag.
        ignore: Several<Word>,
    }
}
