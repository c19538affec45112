//! Version 1's story section.

use super::code::*;
use super::media::Clip;
use super::upgrade::{Upgrade, enums, structs};
use crate::ids::*;
use crate::{Millis, Point, Rect};

structs! {
    Story {
        id: String,
        presentation: Presentation,
        names: Names,
        texts: Vec<Text>,
        blocks: Vec<Block>,
        flags: Vec<Name>,
        routines: Vec<(Name, BlockId)>,
        rooms: Vec<Room>,
        scenes: Vec<Scene>,
        things: Vec<ThingDef>,
        logics: Vec<Logic>,
        logic: Logic,
        object_types: Vec<ObjectType>,
        characters: Vec<Character>,
        heroes: Vec<Hero>,
        shared_bag: bool,
        items: Vec<Item>,
        hint_item: Option<ItemId>,
        verbs: Vec<Verb>,
        kinds: Vec<KindReply>,
        use_with_fallback: BlockId,
        no_hint: BlockId,
        sentences: Sentences,
        start: Start,
        intro: Option<BlockId>,
        checkpoints: Vec<(Name, Start)>,
        map: Option<Map>,
        objectives: Vec<Objective>,
        invariants: Vec<Cond>,
        travel: Travel,
        save_version: u32,
        migrations: Vec<Migration>,
    } + {
        endings: Vec::new(), words: Default::default(),
        skeletons: Default::default(),
        shown: Vec::new(),
        panels: Default::default(),
        notes: Vec::new(),
        achievements: Vec::new(),
        keep_on_retry: Vec::new(),
        has_back: false,
    }
    Text { source: String, context: Name }
    Start { room: RoomId, setup: BlockId }
    ObjectType { thing: ThingDefId, tags: Vec<Name>, logic: LogicId }
    Character {
        id: Name,
        name: TextId,
        color: [u8; 3],
        height: f64,
        speed: f64,
        kinds: Vec<Name>,
        portrait: Option<ArtId>,
        room: Option<RoomId>,
        offscreen: bool,
        refuse: Option<BlockId>,
        costumes: Vec<(Cond, Vec<Pose>)>,
    } + { habits: Default::default() }
    Pose { id: Name, right: Clip, left: Option<Clip>, front: Option<Clip>, back: Option<Clip> }
    Hero { character: CharacterId, room: RoomId, bag: Vec<(ItemId, u32)>, when: Cond }
    Item { id: Name, name: TextId, icon: Option<ArtId>, look: Option<BlockId>, kinds: Vec<Name>, stack: u32 }
    Verb {
        id: Name,
        label: TextId,
        join: Option<TextId>,
        key: Option<String>,
        color: Option<[u8; 3]>,
        fallback: BlockId,
    }
    KindReply { verbs: Vec<VerbId>, about: About, items: Vec<ItemId>, block: BlockId }
    Sentences { walk: TextId, single: TextId, double: TextId }
    Map { regions: Vec<Region>, start: u32, places: Vec<Place>, when: Cond }
    Region { id: Name, name: TextId, image: Option<ArtId> }
    Place { id: Name, name: TextId, room: RoomId, region: u32, pos: Point }
    Objective { id: Name, title: TextId, done: Cond, optional: bool, parent: Option<u32> }
        + { visible: crate::Cond::Always }
    Migration {
        from: u32,
        rename_flag: Vec<(String, String)>,
        rename_item: Vec<(String, String)>,
        rename_room: Vec<(String, String)>,
        rename_prop: Vec<(String, String)>,
        rename_destination: Vec<(String, String)>,
        rename_id: Vec<(String, String)>,
        drop_flag: Vec<String>,
        drop_item: Vec<String>,
    } + { reworded: Vec::new(), commands: None }
    Room {
        id: Name,
        name: TextId,
        room_type: Option<Name>,
        tint: Option<[u8; 3]>,
        pos: Option<Point>,
        world: Option<Name>,
        close_up: bool,
        vars: Vec<(Name, Value)>,
        scene: SceneId,
        logic: Vec<LogicId>,
        exit_rules: Vec<Rule>,
        passages: Vec<Passage>,
    }
    Passage { exit: Name, to: RoomId, when: Cond, one_way: bool }
    Scene {
        width: f64,
        height: f64,
        decor: Option<Clip>,
        layers: Vec<Layer>,
        occluders: Vec<Occluder>,
        fades: bool,
        music: Option<SoundId>,
        ambience: Vec<Ambience>,
        ground: GroundId,
        gates: Vec<Gate>,
        scale: Option<[(f64, f64); 2]>,
        points: Vec<(Name, Point)>,
        things: Vec<ThingDefId>,
    } + { headroom: 0.0, signs: Vec::new(), atmosphere: Default::default(), footsteps: Vec::new() }
    Layer { clip: Clip, rect: Rect, depth: LayerDepth, parallax: f64, visible: Cond, id: Name } + { overrides: Vec::new() }
    Occluder { triangles: Vec<[Point; 3]>, z: f64 }
    Ambience { sound: SoundId, when: Cond, volume: f32 }
    Gate { id: Name, when: Option<Cond> }
    ThingDef {
        id: Name,
        name: Option<TextId>,
        interactive: bool,
        kinds: Vec<Name>,
        visible: Cond,
        default_verb: Option<VerbId>,
        exit: Option<OnTap>,
        shuttle: Option<ShuttleDef>,
        object_type: Option<ObjectTypeId>,
        look: Look,
        placement: Placement,
        approach: Option<Point>,
        face: Option<Facing>,
    } + { overrides: Vec::new() }
    ShuttleDef { label: Option<TextId> }
    PropLook { states: Vec<(Name, Option<Clip>)>, initial: Name, state_from: Option<Flag>, anims: Vec<(Name, Clip)> }
    Logic {
        rules: Vec<Rule>,
        looks: Vec<(Ref, BlockId)>,
        talks: Vec<(Ref, BlockId)>,
        hints: Vec<Hint>,
        on_enter: Option<BlockId>,
        on_exit: Option<BlockId>,
        scripts: Vec<Script>,
        listeners: Vec<Listener>,
    } + { triggers: Vec::new() }
    Rule { id: Name, verbs: Vec<VerbId>, a: Vec<Ref>, b: Vec<Ref>, when: Cond, approach: bool, block: BlockId }
    Hint { until: Cond, block: BlockId }
    Script { id: Name, when: Cond, loops: bool, block: BlockId }
    Listener { event: Name, matches: Vec<(String, Field)>, block: BlockId }
    Travel {
        shuttle_label: TextId,
        shuttle_name: TextId,
        reach: f64,
        park: bool,
        carry: Vec<Name>,
        scoped: Vec<String>,
        destinations: Vec<DestinationDef>,
        hooks: Vec<HookDef>,
    }
    DestinationDef {
        id: Name,
        name: TextId,
        description: Option<TextId>,
        room: Option<RoomId>,
        entry: Option<Point>,
        world: Name,
        cost: Vec<(ItemId, u32)>,
        duration: Millis,
        open: bool,
        opens_when: Option<Cond>,
        order: f64,
    }
    HookDef {
        id: Name,
        kind: HookKind,
        matches: Vec<(String, Field)>,
        when: Cond,
        set_duration: Option<Millis>,
        set_free: Option<bool>,
        cancel: Option<String>,
    }
    Presentation {
        title: TextId,
        version: Option<String>,
        size: [f64; 2],
        pixel_art: bool,
        verb_coin: bool,
        title_screen: Option<TitleScreen>,
        credits: Vec<TextId>,
        skin: Skin,
        menu_texts: Vec<(String, TextId)>,
        icon: Option<ArtId>,
        app_id: Option<String>,
    } + { atmosphere: Default::default(), interface: Default::default(), captions: Vec::new() }
    TitleScreen { image: Option<ArtId>, logo: Option<ArtId>, music: Option<SoundId> }
    Skin {
        panel: Option<[u8; 3]>,
        text: Option<[u8; 3]>,
        accent: Option<[u8; 3]>,
        pointer: Option<Cursor>,
        over_target: Option<Cursor>,
        over_exit: Option<Cursor>,
    }
    Cursor { art: ArtId, hot: [f32; 2] }
}

enums! {
    About { About::Targets(a: Vec<Ref>), About::Kinds(a: Vec<Name>) }
    LayerDepth { LayerDepth::Backdrop(a: f64), LayerDepth::Scenery(a: f64), LayerDepth::Foreground(a: f64) }
    OnTap { OnTap::Walk, OnTap::Go }
    Look {
        Look::Unseen,
        Look::Prop(a: PropLook),
        Look::Character { character: CharacterId, pose: Option<Name>, facing: Facing },
    }
    Placement {
        Placement::Nowhere,
        Placement::Zone(a: Vec<Point>),
        Placement::Standing { at: Point, height: Option<f64>, z: Option<f64>, flip: bool },
    }
    HookKind { HookKind::Depart, HookKind::Unlock, HookKind::Open }
    Field { Field::Null, Field::Bool(a: bool), Field::Number(a: f64), Field::Text(a: String) }
}
