//! What can be acted on, and what lies under a point.

use crate::rules::{Context, Thing, ThingId};
use crate::stage::Follower;
use hecs::Entity;

use super::View;
use wayfare_format::Placement;
use wayfare_format::{Point, Rect};

/// Something in the room that can be acted on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Target {
    pub id: String,
    pub name: String,
    pub bounds: Rect,
    /// A point inside it, where a marker can go.
    pub anchor: Point,
    pub exit: bool,
    pub character: bool,
    pub shuttle: bool,
    /// The verb of a double tap.
    pub default_verb: Option<String>,
}

impl View<'_> {
    fn outline(&self, thing: &Thing) -> Option<&[Point]> {
        if let Placement::Zone(outline) = &thing.definition(self.story)?.placement { Some(outline) } else { None }
    }

    fn bounds(&self, entity: Entity, thing: &Thing) -> Rect {
        let zone = || Rect::around(self.outline(thing).unwrap_or_default());
        self.figure(entity, thing, false).map_or_else(zone, |figure| figure.rect)
    }

    /// The part of the room that a thing takes, target or not, if it can be seen.
    pub fn bounds_of(&self, id: ThingId) -> Option<Rect> {
        let thing = self.thing(id).filter(|&thing| self.is_present(thing))?;
        Some(self.bounds(self.stage.entity(id)?, &thing))
    }

    pub fn targets(&self) -> Vec<Target> {
        let target = |(entity, thing): (Entity, Thing)| {
            let bounds = self.bounds(entity, &thing);
            Target {
                id: thing.id.spell(self.story),
                name: self
                    .stage
                    .name_of(self.story, thing.id)
                    .map(|name| self.shown(name, Context::GAME))
                    .unwrap_or_default(),
                bounds,
                anchor: self.outline(&thing).map_or(bounds.centre(), |outline| inner_point(outline, bounds)),
                exit: thing.definition(self.story).is_some_and(|def| def.exit.is_some()),
                character: thing.character.is_some(),
                shuttle: self.stage.shuttle_of(thing.id).is_some(),
                default_verb: self.default_verb(thing.id).map(|verb| self.story[self.story[verb].id].to_owned()),
            }
        };
        let mut targets: Vec<_> = self.present_targets().into_iter().map(target).collect();
        targets.sort_by(|a, b| a.id.cmp(&b.id));
        targets
    }

    /// Of what stands there, the foremost; else the smallest zone. A follower never hides an exit.
    pub fn thing_under(&self, point: Point) -> Option<ThingId> {
        let rank = |(entity, thing): (Entity, Thing)| match self.figure(entity, &thing, false) {
            Some(figure) => figure.rect.contains(point).then_some((true, figure.depth, thing.id)),
            None => {
                let (outline, bounds) = (self.outline(&thing)?, self.bounds(entity, &thing));
                point.inside(outline).then_some((false, -bounds.w * bounds.h, thing.id))
            }
        };
        let mut targets = self.present_targets();
        let is_exit = |thing: &Thing| thing.definition(self.story).is_some_and(|def| def.exit.is_some());
        if targets.iter().any(|&target| is_exit(&target.1) && rank(target).is_some()) {
            targets.retain(|&(entity, _)| !self.stage.has::<Follower>(entity));
        }
        let hits = targets.into_iter().filter_map(rank);
        let name = |id: ThingId| &self.story[id.name];
        hits.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then_with(|| name(a.2).cmp(name(b.2))))
            .map(|hit| hit.2)
    }
}

/// The point nearest to the middle that is inside the outline, on a coarse grid.
fn inner_point(outline: &[Point], bounds: Rect) -> Point {
    let centre = bounds.centre();
    if centre.inside(outline) {
        return centre;
    }
    let along = |start: f64, length: f64| (1..12).map(move |step| start + length * f64::from(step) / 12.0);
    let grid = along(bounds.x, bounds.w).flat_map(|x| along(bounds.y, bounds.h).map(move |y| Point::new(x, y)));
    grid.filter(|point| point.inside(outline))
        .min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)))
        .unwrap_or(centre)
}
