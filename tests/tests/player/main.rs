//! The player: its pictures, controls, menus, text and lifecycle, through the events that its window sends.

mod access;
mod bindings;
#[cfg(target_os = "linux")]
mod desktop;
mod direction;
mod drawing;
mod effects;
mod font_files;
mod games;
mod han;
mod hints;
mod input;
mod journal;
mod lifecycle;
mod lip_sync;
mod losses;
mod menus;
mod panels;
mod pixel_fonts;
mod playthrough;
mod rig;
mod styles;
mod text;
mod themes;
mod typing;
#[cfg(target_os = "linux")]
mod window;
mod words;
