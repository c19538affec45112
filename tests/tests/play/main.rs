//! Games played headless, through playscripts and against the hecs world.

mod command;
mod faults;
mod frozen;
mod host;
mod migrations;
mod monkey;
mod properties;
mod rules;
mod sample;
mod scripts;
mod session;
mod stage;
mod story;
mod travel;
mod worlds;
