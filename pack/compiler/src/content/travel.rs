//! Travel and mods as written.

use super::game::{Amount, Audio};
use crate::commands::Condition;
use crate::syntax::declaring::*;

keywords! {
    HookPoint { Depart "travel.depart", Unlock "travel.unlock", Open "travel.open" }
}

records! {
    /// Worlds, and the trips between them.
    Travel "travel" {
        /// A shuttle's prompt, in which `{name}` is its label. Default `Board {name}`.
        shuttle_label "shuttleLabel": Option<Line>,
        /// The label of a shuttle that has none. Default `Shuttle`.
        shuttle_name "shuttleName": Option<Line>,
        /// In metres: the screen closes when the hero is this far from the shuttle and from where it was opened.
        /// Default 4.
        reach: Option<Number<1, 30>>,
        /// Room units in a metre. Default 50.
        units_per_metre "unitsPerMetre": Option<Positive>,
        /// False leaves loose objects live when their world is left. Default true.
        park: Option<bool>,
        /// Loose objects with one of these tags travel with the hero.
        carry: Option<Several<Word>>,
        /// Flags with one of these names, alone or before a dot, have a value in each world. Default `world.stages`,
        /// `world.biomes`, `life.ecosystem` and `resource.nodes`.
        scoped: Option<Several<Word>>,
        /// Where trips lead.
        destinations: Vec<Destination>,
        /// Changes to trips, unlocking and the screen, run in order.
        hooks: Vec<Hook>,
    }

    /// Where a trip may lead.
    Destination "a destination" {
        /// Its name in commands, conditions and events.
        id: Word,
        /// What the travel screen calls it.
        name: Line,
        /// The room that the hero arrives in.
        scene: Word,
        /// What the travel screen says of it.
        description: Option<Line>,
        /// Where in that room. Default the first of its `entries`.
        entry: Option<Position>,
        /// Its world. Destinations that name the same one are its landing sites. Default its own id.
        world: Option<Word>,
        /// What a trip takes from the bag when it starts.
        cost: Several<Either<Word, Amount>>,
        /// How long a trip lasts. Default 0.
        seconds: Option<Seconds>,
        /// False keeps it locked until `unlock_destination`.
        unlocked: Option<bool>,
        /// It is locked until this is found to hold: when the screen opens, on an arrival, or when a trip is asked for.
        opens_when "opensWhen": Option<Condition>,
        /// Its rank on the screen, before the written order. Default 0.
        order: Option<Coordinate>,
    }

    /// A change to how travel goes.
    Hook "a hook" {
        /// Its name.
        id: Word,
        /// When it is asked: before a trip, before a destination unlocks, or before the screen opens.
        hook: HookPoint,
        /// The values that the hook's fields must have.
        matches "match": Table<FieldValue>,
        /// It acts only while this holds.
        when "if": Option<Condition>,
        /// For `travel.depart`: what to change.
        set: Option<TripChange>,
        /// True, or a reason, stops what was about to happen.
        cancel: Option<Either<bool, Word>>,
    }

    /// What a hook changes in a trip.
    TripChange "a hook's set" {
        /// How long it lasts.
        seconds: Option<Seconds>,
        /// Whether its cost is waived.
        free: Option<bool>,
    }

    /// `mod.json5`: what a mod changes. Any other setting is an error.
    Mod "a mod" {
        /// Its name.
        _id "id": Word,
        /// `shuttleLabel`, `shuttleName`, `reach` and `carry` replace the game's. `destinations` are added, or replace
        /// those of the same id, and `hooks` run after the game's.
        travel: Option<Travel>,
        /// The sounds that it brings.
        audio: Option<Audio>,
    }
}
