//! From an author's files to the bundle: names, art, sound, fonts, translations and the cache.

mod art;
mod aseprite;
mod cache;
mod files;
mod languages;
mod names;
mod pages;
mod project;
mod sound;
