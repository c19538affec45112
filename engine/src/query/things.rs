//! Finds things by the author's references and ids, and says whether they show.

use hecs::Entity;
use wayfare_format::{Character, Cond, Look, Name, Point, Pose, Ref, Spot};

use super::Query;
use crate::rules::{self, Context, Thing, ThingId};

impl Query<'_> {
    pub fn thing(&self, id: ThingId) -> Option<Thing> {
        self.stage.thing(self.story, id)
    }

    /// What a reference means now, if anything.
    pub fn resolve(&self, reference: Ref, context: Context) -> Option<Thing> {
        let now = (self.stage.active(), self.here());
        rules::candidates(self.story, reference, context, now, |id| self.content.character(id))
            .find_map(|id| self.thing(id))
    }

    /// Who acts on a reference. Of several actors of the character that it names, that is the one who shows.
    pub fn performer(&self, reference: Ref, context: Context) -> Option<ThingId> {
        let found = self.resolve(reference, context)?.id;
        let shown = match reference {
            Ref::Named(name) if name != found.name => self.shown_actor(name),
            _ => None,
        };
        shown.or(Some(found))
    }

    pub(super) fn shown_actor(&self, character: Name) -> Option<ThingId> {
        rules::actors_of(self.story, self.content.character(character)?, self.here()).find(|&id| self.shows(id))
    }

    /// The entity that `id`, `here.id` or `room.id` names.
    pub fn find_thing(&self, id: &str) -> Option<ThingId> {
        let (room, name) = match id.split_once('.') {
            Some(("here", name)) => (self.here(), name),
            Some((room, name)) => (self.content.find_room(room)?, name),
            None if id == "hero" => return Some(self.stage.hero_id()),
            None => (self.here(), id),
        };
        let name = self.story.names.find(name)?;
        let anywhere = (!id.contains('.')).then_some(ThingId::anywhere(name));
        [Some(ThingId::of(room, name)), anywhere].into_iter().flatten().find(|&id| self.stage.entity(id).is_some())
    }

    /// Whether a thing is in the room on screen, and shows.
    pub fn is_present(mut self: &Self, thing: Thing) -> bool {
        rules::is_present(&mut self, thing)
    }

    /// [`Self::is_present`], of whatever has this id.
    pub fn shows(&self, id: ThingId) -> bool {
        self.thing(id).is_some_and(|thing| self.is_present(thing))
    }

    /// Whether a layer of the current room shows.
    pub fn layer_shows(mut self: &Self, layer: Name, visible: &Cond) -> bool {
        let room = self.here();
        rules::shows(&mut self, ThingId::of(room, layer), visible, Context::room(room))
    }

    /// Whether the player can act on it.
    pub fn is_target(mut self: &Self, thing: Thing) -> bool {
        rules::is_target(&mut self, thing)
    }

    pub fn present_targets(&self) -> Vec<(Entity, Thing)> {
        let mut found = self.stage.in_room();
        found.retain(|&(_, thing)| self.is_target(thing));
        found
    }

    /// The state that a prop or loose object is in.
    pub fn state_of(mut self: &Self, thing: Thing) -> Option<Name> {
        let Look::Prop(look) = &thing.definition(self.story)?.look else { return None };
        let mut others = look.states.iter().map(|state| state.0).filter(|&state| state != look.initial);
        Some(others.find(|&state| rules::is_chosen_state(&mut self, thing.id, look, state)).unwrap_or(look.initial))
    }

    /// A pose from the first of a character's costumes that is worn and has it.
    pub fn costume_pose<'c>(&self, character: &'c Character, pose: Name) -> Option<&'c Pose> {
        let worn = character.costumes.iter().filter(|(when, _)| self.test(when, Context::GAME));
        worn.flat_map(|(_, poses)| poses).find(|known| known.id == pose)
    }

    /// The thing that a spot means, unless it means a plain point.
    pub fn thing_at(&self, spot: Spot, context: Context) -> Option<ThingId> {
        match spot {
            Spot::Point(_) => None,
            Spot::Marker(name) if self.content.marker(self.location(context), name).is_some() => None,
            Spot::Marker(name) => self.performer(Ref::Named(name), context),
            Spot::Thing(thing) => self.performer(thing, context),
        }
    }

    /// Where a spot is: for a thing, its feet or the middle of its zone.
    pub fn point_of(&self, spot: Spot, context: Context) -> Option<Point> {
        match (self.thing_at(spot, context), spot) {
            (Some(id), _) => self.stage.stance_of(self.story, id).map(|stance| stance.at),
            (_, Spot::Point(point)) => Some(point),
            (_, Spot::Marker(name) | Spot::Thing(Ref::Named(name) | Ref::Here(name))) => {
                self.content.marker(self.location(context), name).or_else(|| self.content.marker(self.here(), name))
            }
            (_, Spot::Thing(_)) => None,
        }
    }
}
