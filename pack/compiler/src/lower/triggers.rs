//! Triggers and footsteps.

use wayfare_engine::{Point, Rect};
use wayfare_format::*;

use super::setting::Setting;
use crate::commands::Commands;
use crate::content::{self, TriggerZone};
use crate::diagnostics::Code;
use crate::navmesh;
use crate::symbols::{Caller, Draft, Lowering, Origin, Site};
use crate::syntax::{FormerNames, Renamed, Word, mix};

/// The width that a line gets, so that there is floor to stand on in it.
const LINE_WIDTH: f64 = 0.01;

/// The lists of commands of a trigger, each with its field and the owner that its keys have.
pub(super) fn trigger_commands<'s>(
    id: &Word,
    trigger: &'s content::Trigger,
    former: &FormerNames,
) -> [Option<(&'static str, String, &'s Commands)>; 2] {
    [("onEnter", &trigger.on_enter), ("onLeave", &trigger.on_leave)].map(|(field, commands)| {
        Some((field, format!("trigger {} {field}", former.first(Renamed::Id, id)), commands.as_ref()?))
    })
}

impl Lowering<'_, '_> {
    /// Empty if it is at fault.
    pub(super) fn trigger_outline(&mut self, zone: &TriggerZone) -> Vec<Point> {
        match (&zone.rect, &zone.poly) {
            (Some(rect), None) => {
                let [x, y, w, h] = rect.value.map(|side| side.0);
                if w < 0.0 || h < 0.0 {
                    self.invalid(rect.span, "a rect is [x, y, width, height], and this size is negative");
                }
                let (right, bottom) = (x + w.max(LINE_WIDTH), y + h.max(LINE_WIDTH));
                [[x, y], [right, y], [right, bottom], [x, bottom]].map(Point::from).into()
            }
            (None, Some(poly)) if !navmesh::triangulate(&poly.value).is_empty() => poly.value.clone(),
            (None, Some(poly)) => {
                if !self.suppressed.has_lost_part_of(poly.span) {
                    self.invalid(poly.span, "this outline encloses nothing")
                        .hint("it needs three or more points that are not in one line");
                }
                Vec::new()
            }
            _ => {
                self.one_of(zone.span, "a trigger's zone", ["rect", "poly"]);
                Vec::new()
            }
        }
    }

    /// The triggers of a room and of its type.
    pub(super) fn triggers(&mut self, setting: &Setting) -> Vec<Trigger> {
        let written = setting.entries("triggers", |room| &room.triggers);
        if let Some((id, ..)) = written.get(Zones::MOST) {
            self.invalid(id.span, format!("a room may have at most {} triggers", Zones::MOST));
        }
        let lower =
            |(id, trigger, site): (&Word, _, &Site)| self.at(site.clone(), |this| this.trigger(setting, id, trigger));
        written.into_iter().take(Zones::MOST).map(lower).collect()
    }

    fn trigger(&mut self, setting: &Setting, id: &Word, trigger: &content::Trigger) -> Trigger {
        self.check_id(id, id);
        let outline = setting.geometry.triggers.get(&**id).cloned();
        if outline.is_none() && !setting.geometry.incomplete {
            let is_inherited = |base: &&Setting| base.own().span.holds(id.span);
            let owner = setting.base.as_deref().filter(is_inherited).unwrap_or(setting).id();
            self.report
                .warning(Code::NoZone, id.span, format!("\"{id}\" has no place in the layout, so nobody can enter it"))
                .hint(format!("add it to \"triggers\" in layout/{owner}.json5"))
                .about(setting.id())
                .about(id);
        }
        let when = self.when(&trigger.when);
        let [on_enter, on_leave] = trigger_commands(id, trigger, self.former).map(|written| {
            let (field, owner, commands) = written?;
            let mut draft = Draft { caller: Caller::Foreground, ..Draft::default() };
            let test = (when != Cond::Always).then(|| draft.gap());
            self.commands(&mut draft, commands);
            if let Some(test) = test {
                draft.fill(test, Op::Flow(Flow::Unless(when.clone(), draft.next())));
            }
            let origin =
                Origin { owner: &owner, label: &format!("{field} of the trigger \"{id}\""), span: commands.span };
            let skeleton = mix(trigger.when.as_ref().map_or(0, |when| when.fingerprint), commands.skeleton);
            Some(self.worded_block(origin, commands.fingerprint, skeleton, draft))
        });
        Trigger {
            id: self.name(id),
            outline: outline.unwrap_or_default(),
            who: match &trigger.who {
                Some(walkers) => walkers.iter().filter_map(|who| self.who(Some(who))).collect(),
                None => vec![Ref::Hero],
            },
            when,
            on_enter,
            on_leave,
            speed: trigger.speed.map_or(1.0, |speed| speed.0),
            tint: trigger.tint.map(|tint| tint.0),
            footsteps: trigger.footsteps.as_ref().map(|sounds| self.footsteps(sounds)),
        }
    }

    pub(super) fn footsteps(&mut self, sounds: &[Word]) -> Vec<SoundId> {
        sounds.iter().filter_map(|id| self.sound(SoundKind::Sfx, id)).collect()
    }

    /// Warns of each trigger that no feet can get into.
    pub(super) fn check_triggers(&mut self, settings: &[Setting], grounds: &[Ground]) {
        for (room, setting) in (0..).map(RoomId::new).zip(settings) {
            let (ground, written) = (self.story.scene(room).ground, setting.entries("triggers", |room| &room.triggers));
            if written.is_empty() || self.usage.faulty_grounds.contains(&ground) {
                continue;
            }
            // The floor is cut along every trigger, so the middle of a triangle speaks for all of it.
            let triangles = OpenFloor::widest(&grounds[ground.index()].floor).triangles();
            let middles: Vec<_> = triangles.iter().map(|&[a, b, c]| a.towards(b, 0.5).towards(c, 1.0 / 3.0)).collect();
            for (id, ..) in written {
                let Some(outline) = setting.geometry.triggers.get(&**id).filter(|it| !it.is_empty()) else { continue };
                let bounds = Rect::around(outline);
                let (message, hint) = if self.story[room].close_up {
                    ("is in a close-up, where nobody walks", "use a hotspot")
                } else if !middles.iter().any(|&point| bounds.contains(point) && point.inside(outline)) {
                    ("lies off the floor", "a trigger feels feet: move its zone down onto the layout's \"walk\"")
                } else {
                    continue;
                };
                self.report
                    .warning(Code::UnreachableOnFoot, id.span, format!("the trigger \"{id}\" {message}"))
                    .hint(hint)
                    .about(setting.id())
                    .about(id);
            }
        }
    }
}
