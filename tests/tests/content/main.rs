//! Reading, checking and lowering content.

mod bundles;
mod command;
mod draft;
mod examples;
mod faulty;
mod fuzz;
mod generator;
mod keys;
mod layers;
mod limits;
mod manual;
mod markup;
mod outputs;
mod parameters;
mod reference;
mod since;
mod starters;
mod versions;
mod yarn_ids;
