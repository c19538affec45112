mod floors;
mod maps;
mod random;
mod reference;

use wayfare_engine::Point;
use wayfare_format::{ArtId, Floor};

use super::{GroundError, GroundPlan, WalkArea};

fn at(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    Point::new(x.into(), y.into())
}

fn rect(x: impl Into<f64>, y: impl Into<f64>, w: impl Into<f64>, h: impl Into<f64>) -> Vec<Point> {
    let (x, y, w, h) = (x.into(), y.into(), w.into(), h.into());
    vec![at(x, y), at(x + w, y), at(x + w, y + h), at(x, y + h)]
}

fn floor_of(walk: &[WalkArea], blockers: &[Vec<Point>]) -> Result<Floor, GroundError> {
    let plan = GroundPlan { size: [640.0, 400.0], walk, blockers, ..GroundPlan::default() };
    plan.build(&mut |_| ArtId::default()).map(|ground| ground.floor)
}

fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
