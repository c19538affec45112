//! What can be acted on, and what lies under a point.

use wayfare_format::hit::{HitArea, aim, hit};
use wayfare_format::{Placement, Point, Rect};

use super::View;
use crate::rules::{Context, Sort, Thing, ThingId};
use crate::stage::Follower;

/// Something in the room that can be acted on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Target {
    pub id: String,
    pub name: String,
    /// Without a picture's clear margins.
    pub bounds: Rect,
    /// Where a marker can go: a point at which a tap hits it, unless it is wholly hidden.
    pub anchor: Point,
    pub exit: bool,
    pub character: bool,
    pub shuttle: bool,
    /// The verb of a double tap; in the two-click style, of any tap.
    pub default_verb: Option<String>,
}

impl View<'_> {
    fn outline(&self, thing: &Thing) -> Option<&[Point]> {
        if let Placement::Zone(outline) = &thing.definition(self.story)?.placement { Some(outline) } else { None }
    }

    /// The part of the room that a thing takes, target or not, if it can be seen.
    pub fn bounds_of(&self, id: ThingId) -> Option<Rect> {
        let thing = self.thing(id).filter(|&thing| self.is_present(thing))?;
        let zone = || Rect::around(self.outline(&thing).unwrap_or_default());
        Some(self.figure(self.stage.entity(id)?, &thing, false).map_or_else(zone, |(figure, _)| figure.bounds()))
    }

    /// The targets and where each takes taps, the foremost first.
    fn hit_areas(&self) -> (Vec<Thing>, Vec<HitArea<'_>>) {
        let (speakers, mut found) = (self.speakers(), Vec::new());
        for (entity, thing) in self.present_targets() {
            let id = &self.story[thing.id.name];
            let is_exit = thing.definition(self.story).is_some_and(|def| def.exit.is_some());
            let mut area = match self.figure(entity, &thing, speakers.contains(&thing.id)) {
                Some((figure, _)) => HitArea::of_figure(id, &figure, self.story, self.content.media()),
                None => HitArea::of_zone(id, self.outline(&thing).unwrap_or_default(), is_exit),
            };
            area.is_follower = self.stage.has::<Follower>(entity);
            found.push((thing, area));
        }
        found.sort_by(|a, b| b.1.precedence(&a.1));
        found.into_iter().unzip()
    }

    pub fn targets(&self) -> Vec<Target> {
        let ((things, areas), room) = (self.hit_areas(), self.story.scene(self.here()).rect());
        let target = |(index, thing): (usize, Thing)| {
            let (area, name) = (&areas[index], self.stage.name_of(self.story, thing.id));
            let inside = || area.find_point(area.bounds, &[], |_| true);
            Target {
                id: thing.id.spell(self.story),
                name: name.map(|name| self.shown(name, Context::GAME)).unwrap_or_default(),
                bounds: area.bounds,
                anchor: aim(&areas, index, room).or_else(inside).unwrap_or(area.bounds.centre()),
                exit: thing.definition(self.story).is_some_and(|def| def.exit.is_some()),
                character: thing.character.is_some(),
                shuttle: self.stage.shuttle_of(thing.id).is_some(),
                default_verb: self.default_verb(thing.id).map(|verb| self.story[self.story[verb].id].to_owned()),
            }
        };
        let mut targets: Vec<_> = things.into_iter().enumerate().map(target).collect();
        targets.sort_by(|a, b| a.id.cmp(&b.id));
        targets
    }

    pub fn thing_under(&self, point: Point) -> Option<ThingId> {
        let (things, areas) = self.hit_areas();
        hit(&areas, point).map(|index| things[index].id)
    }

    /// The target in view that is nearest to `point`, within `reach`.
    pub fn thing_near(&self, point: Point, reach: f64) -> Option<ThingId> {
        let ((things, areas), view) = (self.hit_areas(), self.stage.view(self.story));
        let may_be_near = |bounds: Rect| bounds.overlaps(view) && bounds.nearest(point).distance(point) <= reach;
        let near = things.iter().zip(&areas).filter(|(_, area)| may_be_near(area.bounds));
        let distances = near.map(|(thing, area)| (thing.id, area.distance(point)));
        distances.filter(|found| found.1 <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|found| found.0)
    }

    /// Why no point of the room hits a target. Heroes and spawned objects come and go, so they count as hiding nothing.
    pub fn why_hidden(&self, id: ThingId) -> Option<String> {
        let (things, areas) = self.hit_areas();
        let counted = things.into_iter().zip(areas).filter(|(thing, _)| thing.id == id || thing.sort == Sort::Declared);
        let (things, areas): (Vec<_>, Vec<_>) = counted.unzip();
        let (index, room) = (things.iter().position(|thing| thing.id == id)?, self.story.scene(self.here()).rect());
        if aim(&areas, index, room).is_some() {
            return None;
        }
        let inside = |within| areas[index].find_point(within, &[], |_| true);
        Some(match inside(room).and_then(|point| hit(&areas, point)) {
            Some(cover) => format!("it lies under \"{}\"", areas[cover].id),
            None if inside(areas[index].bounds).is_some() => "it lies outside the room".into(),
            None => "it has no size".into(),
        })
    }
}
