//! Exits: each becomes a hotspot, and rules that come after the written ones.

use wayfare_engine::{Point, Rect};
use wayfare_format::*;

use super::setting::Setting;
use crate::commands::transition_op;
use crate::content::{Exit, Side};
use crate::diagnostics::Code;
use crate::symbols::{Draft, Lowering, Origin, Way};
use crate::syntax::{Renamed, Token, Word, hash_text, mix};

const THROUGH: [&str; 7] = ["use", "open", "walk", "go", "enter", "push", "pull"];
const NOT_THROUGH: [&str; 4] = ["look", "talk", "give", "take"];
/// How far past its edge a room's neighbour is looked for, so that positions rounded to whole units still meet.
const PAST_THE_EDGE: f64 = 0.75;

/// Where the rooms that have a `pos` lie, with the worlds that they declare.
pub(super) struct Plane<'s>(Vec<Option<(Rect, Option<&'s str>)>>);

impl<'s> Plane<'s> {
    pub fn of(settings: &[Setting<'s>]) -> Self {
        let place = |setting: &Setting<'s>| {
            let (at, [width, height]) = (setting.field("pos", |room| room.pos)?, setting.geometry.size);
            Some((Rect::new(at.x, at.y, width, height), setting.field("world", |room| room.world.as_deref())))
        };
        Self(settings.iter().map(place).collect())
    }

    /// The room past one side of `from`, level with `middle`, and the point of its facing edge that is met.
    fn neighbour(&self, from: RoomId, side: Side, middle: Option<Point>) -> Option<(RoomId, Point)> {
        let (own, world) = self.0[from.index()]?;
        let level = middle.map_or(own.centre(), |middle| Point::new(own.x + middle.x, own.y + middle.y));
        let past = match side {
            Side::North => Point::new(level.x, own.y - PAST_THE_EDGE),
            Side::South => Point::new(level.x, own.y + own.h + PAST_THE_EDGE),
            Side::West => Point::new(own.x - PAST_THE_EDGE, level.y),
            Side::East => Point::new(own.x + own.w + PAST_THE_EDGE, level.y),
        };
        let placed = self.0.iter().enumerate().filter_map(|(index, place)| Some((index, (*place)?)));
        let met = placed.filter(|&(index, (rect, other))| {
            index != from.index() && rect.contains(past) && (other == world || other.is_none() || world.is_none())
        });
        // A point on the border of two rooms belongs to the one that begins there.
        let ends_here = |rect: Rect| past.x == rect.x + rect.w || past.y == rect.y + rect.h;
        let (index, (rect, _)) = met.min_by_key(|&(_, (rect, other))| (other != world, ends_here(rect)))?;
        let edge = match side {
            Side::North => Point::new(past.x - rect.x, rect.h),
            Side::South => Point::new(past.x - rect.x, 0.0),
            Side::West => Point::new(rect.w, past.y - rect.y),
            Side::East => Point::new(0.0, past.y - rect.y),
        };
        Some((RoomId::new(index), edge))
    }
}

/// The room that exits are being added to.
pub(super) struct Departure<'a, 's> {
    pub id: RoomId,
    pub setting: &'a Setting<'s>,
    pub room: &'a mut Room,
    pub rooms: &'a [Setting<'s>],
    pub plane: &'a Plane<'s>,
    pub exit_on_tap: bool,
}

impl Lowering<'_, '_> {
    /// The exit's hotspot, unless it leads nowhere.
    pub(super) fn exit(&mut self, from: &mut Departure, id: &Word, exit: &Exit) -> Option<ThingDef> {
        let mut thing = self.thing_def(id, Some(&exit.name), &exit.kind, &exit.visible, &exit.default_verb);
        let verbs = match &exit.verbs {
            Some(verbs) => self.verbs(verbs),
            None => self.exit_verbs(),
        };
        thing.kinds.insert(0, self.name("exit"));
        thing.default_verb = thing.default_verb.or(verbs.first().copied());
        thing.exit = Some(self.on_tap(&exit.on_tap, from.exit_on_tap));
        let when = self.when(&exit.when);
        let sound = exit.sfx.as_ref().and_then(|sfx| self.sound(SoundKind::Sfx, sfx));
        let first = self.former.first(Renamed::Prop, id);
        let locked = (!exit.locked.is_empty())
            .then(|| self.lines(["locked", &first, "#"], self.hero_voice(false), &exit.locked));

        let (to, edge) = self.far_side(from, id, exit)?;
        let at = exit.entry.as_ref().and_then(|entry| self.point_in(to, entry)).map(Landing::At);
        let ops = sound.map(|sound| Op::Stage(StageOp::Sfx { sound, caption: None })).into_iter();
        let ops = ops.chain(transition_op(&exit.transition));
        let draft = Draft::of(
            ops.chain([Op::Flow(Flow::Goto { room: to, at: at.or(edge.map(Landing::FloorNear)) })]).collect(),
        );
        let origin = Origin { owner: &format!("exit {first}"), label: &format!("exit \"{id}\""), span: id.span };
        let far_room = hash_text(&self.former.first(Renamed::Room, from.rooms[to.index()].id()));
        let source = mix(far_room, hash_text(exit.sfx.as_deref().unwrap_or_default()));
        let go = self.block(origin, if exit.transition.is_some() { mix(source, 1) } else { source }, draft);

        let room = from.setting.id();
        for (end, when, block) in [("go", when.clone(), Some(go)), ("locked", Cond::Always, locked)] {
            let Some(block) = block else { continue };
            let (id, a) = (self.name(&format!("exit.{room}.{id}.{end}")), vec![Ref::Named(thing.id)]);
            from.room.exit_rules.push(Rule { id, verbs: verbs.clone(), a, b: Vec::new(), when, approach: true, block });
        }
        let one_way = exit.one_way == Some(true);
        from.room.passages.push(Passage { exit: thing.id, to, when, one_way });
        let span = exit.to.as_ref().map(|to| to.span).or(exit.side.map(|side| side.span)).unwrap_or(id.span);
        let is_guess = exit.to.is_some() && self.peek(exit.to.as_ref(), |symbols| &symbols.rooms).is_none();
        self.usage.ways.extend((!is_guess).then_some(Way { from: from.id, to, exit: thing.id, one_way, span }));
        Some(thing)
    }

    /// The room that an exit leads to, and for a side exit the point of its edge.
    fn far_side(&mut self, from: &Departure, id: &Word, exit: &Exit) -> Option<(RoomId, Option<Point>)> {
        match (&exit.to, exit.side) {
            (Some(to), None) => Some((self.room(to)?, None)),
            (None, Some(side)) => {
                if from.room.pos.is_none() && from.setting.base.is_none() {
                    self.report.warning(
                        Code::NoPos,
                        side.span,
                        format!("the exit \"{id}\" is absent: its room has no \"pos\""),
                    );
                }
                let middle = from.setting.geometry.zones.get(&**id).and_then(|zone| match &zone.placement {
                    Placement::Zone(outline) => Some(Rect::around(outline).centre()),
                    _ => None,
                });
                from.plane.neighbour(from.id, side.value, middle).map(|(to, edge)| (to, Some(edge)))
            }
            _ => {
                self.one_of(exit.span, "an exit", ["to", "side"]);
                None
            }
        }
    }

    fn exit_verbs(&self) -> Vec<VerbId> {
        let names = &self.story.names;
        let through = THROUGH.iter().filter_map(|id| self.symbols.verbs.get(&names.find(id)?).copied());
        let mut verbs: Vec<_> = through.collect();
        if verbs.is_empty() {
            let others = self.symbols.verbs.iter().filter(|&(&id, _)| !NOT_THROUGH.contains(&&names[id]));
            verbs.extend(others.map(|(_, &verb)| verb));
            verbs.sort_unstable();
        }
        verbs
    }

    fn on_tap(&mut self, on_tap: &Option<Token>, goes_by_default: bool) -> OnTap {
        let goes = on_tap.as_ref().map_or(goes_by_default, |Token(word)| {
            if !["go", "walk"].contains(&&**word) {
                self.report.error(Code::BadOnTap, word.span, format!("onTap is 'go' or 'walk', not \"{word}\""));
            }
            &**word == "go"
        });
        if goes { OnTap::Go } else { OnTap::Walk }
    }
}
