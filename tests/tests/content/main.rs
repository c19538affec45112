//! Reading, checking and lowering content.

mod bundles;
mod command;
mod draft;
mod examples;
mod faulty;
mod fuzz;
mod keys;
mod limits;
mod manual;
mod outputs;
mod reference;
mod since;
