//! Games played headless, through playscripts and against the hecs world.

mod clicks;
mod close_ups;
mod command;
mod expressions;
mod faults;
mod frozen;
mod frozen_steps;
mod host;
mod journal;
mod migrations;
mod monkey;
mod panels;
mod parameters;
mod properties;
mod retries;
mod rewording;
mod rules;
mod sample;
mod scripts;
mod session;
mod stage;
mod story;
mod travel;
mod triggers;
mod words;
mod worlds;
