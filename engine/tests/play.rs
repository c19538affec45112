//! The engine by itself, on stories that are put together here from instructions.

use wayfare_engine::{Bundle, Event, FlagValue, Game, Input, SaveError};
use wayfare_format::*;

/// A story of one hero in a hall, who holds up to three coins.
struct Hall(Story);

const COIN: ItemId = ItemId(0);

impl Hall {
    fn new() -> Self {
        let mut story = Story { id: "hall".into(), blocks: vec![Block::default()], ..Story::default() };
        let [hall, wren, coin, verb] = ["hall", "wren", "coin", "use"].map(|id| story.names.intern(id));
        let (name, nothing) = (TextId(0), BlockId(0));
        story.texts.push(Text::default());
        story.presentation.size = [640.0, 400.0];
        story.scenes.push(Scene { width: 640.0, height: 400.0, ..Scene::default() });
        story.rooms.push(Room { id: hall, ..Room::default() });
        story.items.push(Item { id: coin, name, icon: None, look: None, kinds: Vec::new(), stack: 3 });
        story.verbs.push(Verb { id: verb, label: name, join: Some(name), key: None, color: None, fallback: nothing });
        story.heroes.push(Hero {
            character: CharacterId(0),
            room: RoomId(0),
            bag: vec![(COIN, 1)],
            when: Cond::Always,
        });
        story.characters.push(Character {
            id: wren,
            name,
            color: [255; 3],
            height: 100.0,
            speed: 100.0,
            kinds: Vec::new(),
            portrait: None,
            room: None,
            offscreen: false,
            refuse: None,
            costumes: Vec::new(),
            habits: Default::default(),
        });
        Self(story)
    }

    fn flag(&mut self, name: &str) -> Flag {
        let name = self.0.names.intern(name);
        self.0.flags.push(name);
        Flag::Global(name)
    }

    fn say(&mut self, line: &str) -> Op {
        self.0.texts.push(Text { source: line.into(), ..Text::default() });
        StageOp::Say { who: Ref::Hero, text: TextId::new(self.0.texts.len() - 1), voice: None, mood: None }.into()
    }

    fn block(&mut self, ops: Vec<Op>) -> BlockId {
        self.0.blocks.push(Block { key: self.0.blocks.len() as u64, ops, ..Block::default() });
        BlockId::new(self.0.blocks.len() - 1)
    }

    fn on_using_the_coin(&mut self, ops: Vec<Op>) {
        let (block, coin) = (self.block(ops), self.0[COIN].id);
        let (verbs, a) = (vec![VerbId(0)], vec![Ref::Named(coin)]);
        self.0.logic.rules.push(Rule { id: coin, verbs, a, b: Vec::new(), when: Cond::Always, approach: true, block });
    }

    fn looping_script(&mut self, ops: Vec<Op>) {
        let (block, id) = (self.block(ops), self.0.names.intern("script"));
        self.0.logic.scripts.push(Script { id, when: Cond::Always, loops: true, block });
    }

    fn start(&self) -> Game {
        let mut sections = self.0.sections();
        sections.extend([
            (SectionKind::MEDIA, encode(&Media::default())),
            (SectionKind::GROUND, encode(&Ground::default())),
        ]);
        let entries: Vec<_> = sections.iter().map(|(kind, bytes)| Entry::of(*kind, 0, bytes)).collect();
        let bytes: Vec<u8> = header(&entries).into_iter().chain(sections.into_iter().flat_map(|it| it.1)).collect();
        let mut game = Game::new(Bundle::open(bytes).unwrap(), 7);
        game.take_events();
        game
    }
}

fn use_coin(game: &mut Game) {
    game.input(Input::act("use", "coin", None)).unwrap();
}

fn said(game: &mut Game) -> Vec<String> {
    let line = |event| if let Event::Say { text, .. } = event { Some(text) } else { None };
    game.take_events().into_iter().filter_map(line).collect()
}

fn count_up(flag: Flag) -> Op {
    Effect::Inc { flag, by: 1, wrap: None }.into()
}

/// Two lines with a count after each, in a cutscene.
fn scene() -> Hall {
    let mut hall = Hall::new();
    let (steps, first, second) = (hall.flag("steps"), hall.say("Heads."), hall.say("That makes {flag:steps}."));
    hall.on_using_the_coin(vec![Flow::Cutscene { end: 5 }.into(), first, count_up(steps), second, count_up(steps)]);
    hall
}

#[test]
fn a_sequence_waits_for_each_line_and_refuses_actions_meanwhile() {
    let mut game = scene().start();
    use_coin(&mut game);
    assert_eq!((said(&mut game), game.next_wake()), (vec!["Heads.".into()], Some(1500)));
    assert_eq!(game.input(Input::act("use", "coin", None)).unwrap_err().to_string(), "a sequence is still running");
    game.settle();
    assert_eq!((said(&mut game), game.clock()), (vec!["That makes 1.".into()], 3000));
    assert_eq!(game.next_wake(), None);
}

#[test]
fn a_skip_is_silent_and_ends_as_watching_does() {
    let [mut watched, mut skipped] = [scene().start(), scene().start()];
    use_coin(&mut watched);
    watched.settle();
    use_coin(&mut skipped);
    skipped.take_events();
    skipped.input(Input::Skip).unwrap();
    assert_eq!(said(&mut skipped), Vec::<String>::new());
    assert_eq!(skipped.save(), watched.save());
}

#[test]
fn a_save_or_a_snapshot_at_any_instant_goes_on_as_if_nothing_had_stopped() {
    let hall = scene();
    for instant in [0, 1, 1499, 1500, 2999] {
        let (mut game, mut loaded) = (hall.start(), hall.start());
        use_coin(&mut game);
        game.advance(instant);
        let snapshot = game.snapshot();
        assert_eq!(loaded.load(&game.save()), Ok(Vec::new()));
        game.settle();
        loaded.settle();
        let end = game.save();
        assert_eq!(loaded.save(), end, "at {instant} ms");
        game.restore(&snapshot);
        assert!(game.in_cutscene());
        game.settle();
        assert_eq!(game.save(), end, "at {instant} ms");
    }
}

#[test]
fn a_spoilt_save_is_refused_and_changes_nothing() {
    let mut game = scene().start();
    let mut spoilt = game.save();
    *spoilt.last_mut().unwrap() ^= 1;
    use_coin(&mut game);
    let before = game.save();
    assert!(matches!(game.load(&spoilt), Err(SaveError::Damaged(_))));
    assert_eq!(game.save(), before);
}

#[test]
fn a_script_keeps_the_same_time_however_it_is_cut_into_frames() {
    let mut hall = Hall::new();
    let ticks = hall.flag("ticks");
    hall.looping_script(vec![StageOp::Wait(70).into(), count_up(ticks)]);
    for frame in [1, 8, 125, 1000] {
        let mut game = hall.start();
        for _ in 0..1000 / frame {
            game.advance(frame);
        }
        assert_eq!(game.flag("ticks"), Some(FlagValue::Int(14)), "in frames of {frame} ms");
    }
}

#[test]
fn a_script_that_changes_nothing_asks_for_no_wake_up() {
    let mut hall = Hall::new();
    let lit = hall.flag("lit");
    hall.looping_script(vec![Effect::Set(lit, Value::Bool(true)).into(), Effect::Gain(COIN, 3).into()]);
    let mut game = hall.start();
    game.advance(100);
    assert_eq!((game.bag()[0].count, game.next_wake()), (3, None));
}

#[test]
fn a_bag_stops_at_the_stack_and_an_item_that_comes_back_is_as_new() {
    let bag_after = |effects: &[Effect]| {
        let mut hall = Hall::new();
        hall.on_using_the_coin(effects.iter().cloned().map(Op::from).collect());
        let mut game = hall.start();
        use_coin(&mut game);
        game.bag().iter().map(|item| (item.count, item.used)).collect::<Vec<_>>()
    };
    assert_eq!(bag_after(&[Effect::Gain(COIN, 9)]), [(3, false)]);
    assert_eq!(bag_after(&[Effect::Gain(COIN, 1), Effect::Used(COIN), Effect::Lose(COIN, Some(1))]), [(1, true)]);
    assert_eq!(bag_after(&[Effect::Used(COIN), Effect::Gain(COIN, 1)]), [(2, false)]);
    assert_eq!(bag_after(&[Effect::Lose(COIN, Some(9)), Effect::Used(COIN)]), []);
}

#[test]
fn a_counter_wraps_both_ways_and_never_overflows() {
    let after = |start, by, wrap| {
        let mut hall = Hall::new();
        let flag = hall.flag("dial");
        hall.on_using_the_coin(vec![
            Effect::Set(flag, Value::Int(start)).into(),
            Effect::Inc { flag, by, wrap }.into(),
        ]);
        let mut game = hall.start();
        use_coin(&mut game);
        game.flag("dial").unwrap()
    };
    assert_eq!(after(9, 1, Some((1, 9))), FlagValue::Int(1));
    assert_eq!(after(1, -1, Some((1, 9))), FlagValue::Int(9));
    assert_eq!(after(i64::MAX, 5, None), FlagValue::Int(i64::MAX));
}

#[test]
fn a_routine_that_calls_itself_is_a_fault_and_play_goes_on() {
    let mut hall = Hall::new();
    let again = || vec![Flow::Call(RoutineId(0)).into()];
    let routine = hall.block(again());
    hall.0.routines.push((Name::default(), routine));
    hall.on_using_the_coin(again());
    let mut game = hall.start();
    use_coin(&mut game);
    assert!(game.take_events().iter().any(|event| matches!(event, Event::Fault { .. })));
    assert!(game.at_rest());
}
