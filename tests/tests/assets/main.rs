//! From an author's files to the bundle: names, art, sound, fonts, translations and the cache.

mod art;
mod aseprite;
mod bmfonts;
mod cache;
mod cels;
mod files;
mod inspect;
mod languages;
mod large;
mod lip_sync;
mod maps;
mod names;
mod pages;
mod placeholders;
mod project;
mod recordings;
#[cfg(unix)]
mod scratch;
mod sound;
mod text;
mod unread;
