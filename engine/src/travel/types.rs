//! Destinations and trips, as a host program sees them.

/// So many of an item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Cost {
    pub item: String,
    pub name: String,
    pub count: u32,
}

/// A destination, as the travel screen lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Destination {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub world: String,
    pub cost: Vec<Cost>,
    /// What the bag lacks of the cost.
    pub missing: Vec<Cost>,
    pub seconds: f64,
    pub open: bool,
    /// The hero last arrived here.
    pub current: bool,
    pub affordable: bool,
    /// Its world has been visited.
    pub visited: bool,
}

/// The trip under way, with its times in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Trip {
    pub to: String,
    pub left: f64,
    pub total: f64,
}

/// A destination that a host adds. The fields are those that a game writes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct NewDestination {
    pub id: String,
    pub name: String,
    pub scene: String,
    pub description: Option<String>,
    pub entry: Option<String>,
    pub world: Option<String>,
    pub cost: Vec<(String, u32)>,
    pub seconds: f64,
    pub locked: bool,
    pub order: f64,
}

impl NewDestination {
    /// Open, free and reached at once.
    pub fn new(id: &str, name: &str, scene: &str) -> Self {
        Self { id: id.into(), name: name.into(), scene: scene.into(), ..Self::default() }
    }
}

/// Why a trip did not start. Nothing was taken.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the trip was refused: {reason}")]
#[non_exhaustive]
pub struct TripRefusal {
    /// `unknown`, `busy`, `here`, `locked`, `scene`, `cost`, or a hook's own.
    pub reason: String,
    /// For `cost`, what is still needed.
    pub missing: Vec<Cost>,
}
