//! Version 1's instructions and conditions.

use super::upgrade::{Upgrade, enums, structs};
use crate::ids::*;
use crate::{Millis, Pc, Point};

structs! {
    Block { key: u64, label: Name, ops: Vec<Op> }
    Tally { key: Name, scope: Scope }
    Offer { text: TextId, when: Cond, to: Pc }
}

enums! {
    Value { Value::Bool(a: bool), Value::Int(a: i64), Value::Text(a: Name) }
    Flag {
        Flag::Global(a: Name),
        Flag::Scoped(a: Name),
        Flag::Here(a: Name),
        Flag::Of(a: RoomId, b: Name),
        Flag::Travel(a: TravelFlag),
    }
    TravelFlag { TravelFlag::World, TravelFlag::Trip, TravelFlag::Left, TravelFlag::Open }
    Ref { Ref::Hero, Ref::This, Ref::Named(a: Name), Ref::Here(a: Name), Ref::In(a: RoomId, b: Name) }
    Spot { Spot::Point(a: Point), Spot::Marker(a: Name), Spot::Thing(a: Ref) }
    Landing { Landing::At(a: Point), Landing::FloorNear(a: Point) }
    Facing { Facing::Left, Facing::Right, Facing::Front, Facing::Back }
    Scope { Scope::Game, Scope::Location, Scope::Instance }
    Cond {
        Cond::Always,
        Cond::Not(a: Box<Cond>),
        Cond::All(a: Vec<Cond>),
        Cond::Any(a: Vec<Cond>),
        Cond::True(a: Flag),
        Cond::Equals(a: Flag, b: Value),
        Cond::AtLeast(a: Flag, b: i64),
        Cond::Below(a: Flag, b: i64),
        Cond::Has(a: ItemId, b: u32),
        Cond::InRoom(a: RoomId),
        Cond::Visited(a: RoomId),
        Cond::State(a: Ref, b: Name),
        Cond::Unlocked(a: PlaceId),
        Cond::Tallied(a: Tally),
        Cond::ActorIn(a: CharacterId, b: RoomId),
        Cond::ObjectIn(a: Ref, b: RoomId),
        Cond::Playing(a: HeroId),
        Cond::InWorld(a: Name),
        Cond::WorldVisited(a: Name),
    }
    CameraMove { CameraMove::Follow, CameraMove::Pan(a: f64, b: Millis), CameraMove::To(a: Spot, b: Millis) }
    MusicChange { MusicChange::Play(a: SoundId), MusicChange::Push(a: SoundId), MusicChange::Pop, MusicChange::Stop }
    ScriptRef { ScriptRef::Game(a: Name), ScriptRef::Here(a: Name), ScriptRef::In(a: RoomId, b: Name) }
    Op {
        StageOp::Say { who: Ref, text: TextId, voice: Option<SoundId> }
            => crate::StageOp::Say { who, text, voice, mood: None },
        StageOp::Reply { who: Ref, text: TextId },
        StageOp::Toast(a: TextId),
        StageOp::Walk { who: Ref, to: Spot },
        StageOp::Face { who: Ref, facing: Facing },
        StageOp::FaceTowards { who: Ref, spot: Spot },
        StageOp::Pose { who: Ref, pose: Name },
        StageOp::Anim { who: Ref, pose: Name, ms: Option<Millis> },
        StageOp::Place { who: Ref, at: Spot },
        StageOp::Play { prop: Ref, anim: Name },
        StageOp::StopAnim(a: Ref),
        StageOp::Camera(a: CameraMove),
        StageOp::Shake(a: Millis),
        StageOp::Wait(a: Millis),
        Flow::Parallel { ends: Vec<Pc> },
        Effect::Set(a: Flag, b: Value),
        Effect::Unset(a: Flag),
        Effect::Inc { flag: Flag, by: i64, wrap: Option<(i64, i64)> },
        Effect::SetState { prop: Ref, state: Name },
        Effect::Show { thing: Ref, shown: bool },
        Flow::Goto { room: RoomId, at: Option<Landing> },
        Flow::MoveActor { character: CharacterId, room: RoomId, at: Option<Point> },
        Effect::Unlock(a: PlaceId),
        StageOp::OpenMap,
        Effect::Spawn { of: ObjectTypeId, id: Ref, at: Spot },
        Effect::Despawn(a: Ref),
        Effect::Follow { thing: Ref, follows: bool },
        Effect::Paste { room: Option<RoomId>, brush: Name },
        Effect::Gain(a: ItemId, b: u32),
        Effect::Lose(a: ItemId, b: Option<u32>),
        Effect::Used(a: ItemId),
        Effect::Transfer(a: ItemId, b: Option<HeroId>),
        Flow::Switch(a: HeroId),
        StageOp::Sfx { sound: SoundId, caption: Option<TextId> },
        StageOp::Music(a: MusicChange),
        Flow::Jump(a: Pc),
        Flow::Unless(a: Cond, b: Pc),
        Effect::Mark(a: Tally),
        Flow::Next { tally: Tally, branches: Vec<Pc>, wraps: bool },
        Flow::Random { branches: Vec<Pc> },
        Flow::Call(a: RoutineId),
        Flow::Emit(a: Name),
        Flow::WaitUntil(a: Cond),
        Flow::WaitEvent(a: Name),
        Effect::StartScript(a: ScriptRef),
        Effect::StopScript(a: ScriptRef),
        StageOp::Custom { name: Name, args: Option<String> },
        Flow::Cutscene { end: Pc },
        Flow::Choose { offers: Vec<Offer>, otherwise: Pc },
        Flow::Topics { offers: Vec<Offer> },
        Flow::Talk(a: Ref),
        Flow::EndTalk,
        Flow::Hint,
        Flow::End => crate::Flow::End(None),
        Flow::TravelTo(a: Name),
        Effect::UnlockDestination(a: Name),
        Effect::PlaceShuttle { id: Ref, at: Spot, label: Option<TextId>, yaw: f64 },
    }
}
