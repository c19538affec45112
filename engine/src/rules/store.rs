//! The state of a game, as the rules read and change it.

use wayfare_format::{Expr, HeroId, ItemId, Name, ObjectTypeId, Ref, RoomId, Spot, Story, TextId, ThingDefId};

use super::{Change, Context, ScriptKey, Test, Thing, ThingId, Variable};

/// Answers questions about a game. The active hero and their room are always known; anything else may be left open.
pub trait Store<'s>: Sized {
    /// A boolean in play, and a formula in a proof.
    type Truth: Copy;

    fn story(&self) -> &'s Story;
    /// The room on screen.
    fn room(&self) -> RoomId;
    /// The active hero.
    fn hero(&self) -> HeroId;

    fn known(holds: bool) -> Self::Truth;
    fn negate(&mut self, truth: Self::Truth) -> Self::Truth;
    /// `second` need not be asked when `first` is false.
    fn both(&mut self, first: Self::Truth, second: impl FnOnce(&mut Self) -> Self::Truth) -> Self::Truth;
    fn all_of<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        each: impl FnMut(&mut Self, T) -> Self::Truth,
    ) -> Self::Truth;

    fn either(&mut self, first: Self::Truth, second: impl FnOnce(&mut Self) -> Self::Truth) -> Self::Truth {
        let not_first = self.negate(first);
        let neither = self.both(not_first, |store| {
            let second = second(store);
            store.negate(second)
        });
        self.negate(neither)
    }

    fn any_of<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> Self::Truth,
    ) -> Self::Truth {
        let none = self.all_of(items, |store, item| {
            let holds = each(store, item);
            store.negate(holds)
        });
        self.negate(none)
    }

    fn passes(&mut self, variable: Variable, test: Test) -> Self::Truth;
    /// Of an expression with no dice. One that is at fault is false.
    fn works_out_true(&mut self, expr: &Expr, context: Context) -> Self::Truth;
    fn has_items(&mut self, hero: HeroId, item: ItemId, count: u32) -> Self::Truth;
    fn is_used(&mut self, hero: HeroId, item: ItemId) -> Self::Truth;
    fn hero_is_in(&mut self, hero: HeroId, room: RoomId) -> Self::Truth;
    fn hero_is_in_live_world(&mut self, hero: HeroId) -> Self::Truth;
    fn loose_is_in(&mut self, id: ThingId, room: RoomId) -> Self::Truth;
    fn loose_is_in_live_world(&mut self, id: ThingId) -> Self::Truth;
    fn is_follower(&mut self, id: ThingId) -> Self::Truth;
    /// Of something that stands in `room`: that its feet are in the trigger of this index.
    fn is_in_trigger(&mut self, id: ThingId, room: RoomId, trigger: usize) -> Self::Truth;

    /// That the reference means something, of which `test` holds. It means the first of its
    /// [`candidates`](super::candidates) that exists.
    fn referent_passes(
        &mut self,
        reference: Ref,
        context: Context,
        test: impl FnMut(&mut Self, Thing) -> Self::Truth,
    ) -> Self::Truth;

    /// That `test` holds of something that may be in the room on screen.
    fn any_thing_here(&mut self, test: impl FnMut(&mut Self, Thing) -> Self::Truth) -> Self::Truth;
}

/// What a command makes a loose object of.
#[derive(Clone, Copy, Debug)]
pub enum Spawned {
    Object(ObjectTypeId),
    Shuttle { label: Option<TextId>, yaw: f64 },
}

impl Spawned {
    /// None for a placed shuttle.
    pub fn def(self, story: &Story) -> Option<ThingDefId> {
        if let Self::Object(of) = self { Some(story[of].thing) } else { None }
    }
}

/// Changes a game.
pub trait StoreMut<'s>: Store<'s> {
    /// Whether it holds. A proof goes on with each answer in turn.
    fn decide(&mut self, truth: Self::Truth) -> bool;
    /// Makes changes only where `truth` holds. They must not [`decide`](Self::decide) anything.
    fn guarded(&mut self, truth: Self::Truth, changes: impl FnOnce(&mut Self));
    /// Changes what the reference means, if it means anything.
    fn change_referent(&mut self, reference: Ref, context: Context, change: impl FnMut(&mut Self, Thing));

    /// With no change, the variable is unset.
    fn assign(&mut self, variable: Variable, change: Option<Change>);
    /// Rolls the expression's dice. One that is at fault changes nothing.
    fn assign_worked_out(&mut self, variable: Variable, expr: &Expr, context: Context);

    /// The count stops at 0 and at the item's stack. An item that leaves the bag is no longer used.
    fn add_items(&mut self, hero: HeroId, item: ItemId, by: i64);
    /// Of an item that the hero holds.
    fn set_used(&mut self, hero: HeroId, item: ItemId, used: bool);
    /// Moves as many as fit to another bag. They stay used only if all that are there then were.
    fn hand_over(&mut self, item: ItemId, from: HeroId, to: HeroId);

    /// Makes a loose object in the room on screen, or moves the one that has this id.
    fn spawn(&mut self, id: ThingId, what: Spawned, at: Spot, context: Context);
    /// Takes a loose object away, with all that the story knew of it.
    fn despawn(&mut self, id: ThingId);
    fn follow(&mut self, id: ThingId, follows: bool);

    fn start_script(&mut self, script: ScriptKey);
    fn stop_script(&mut self, script: ScriptKey);
    fn open_destination(&mut self, destination: Name);
}
