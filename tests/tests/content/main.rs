//! Reading, checking and lowering content.

mod bundles;
mod command;
mod draft;
mod faulty;
mod fuzz;
mod keys;
mod limits;
mod manual;
mod reference;
mod since;
