//! Light, shadows, particles and transitions: how a room, or every room, looks beyond its pictures.

use serde::{Deserialize, Serialize};

use crate::expr::Cond;
use crate::geometry::{Point, Rect};
use crate::ids::*;
use crate::media::Clip;
use crate::refs::Spot;

/// For one emitter or burst.
pub const MOST_PARTICLES: u32 = 5000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Atmosphere {
    pub transition: Option<Transition>,
    /// Only a room has one.
    pub ambient: Option<[u8; 3]>,
    pub lights: Vec<Light>,
    pub emitters: Vec<Emitter>,
    pub shadows: Option<Shadows>,
    /// The layers that are not simply laid over what is behind them.
    pub blends: Vec<(Name, Blend)>,
}

impl Atmosphere {
    /// The particles that have pictures of their own.
    pub fn pictures(&self) -> impl Iterator<Item = (&Clip, &Particles)> {
        self.emitters.iter().filter_map(|emitter| Some((emitter.particles.image.as_ref()?, &emitter.particles)))
    }

    /// What `burst` means by a name: one of these emitters, else a ready-made kind.
    pub fn burst(&self, names: &Names, name: Name, view_height: f64) -> Option<Particles> {
        let own = self.emitters.iter().find(|emitter| emitter.id == name).map(|emitter| emitter.particles.clone());
        let kind = ParticleKind::NAMED.iter().find(|(known, _)| **known == names[name]);
        own.or_else(|| Some(kind?.1.particles(view_height)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    pub kind: TransitionKind,
    pub ms: Millis,
    pub color: [u8; 3],
}

impl Transition {
    pub const LONGEST: Millis = 10_000;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TransitionKind {
    Cut,
    Fade,
    CrossFade,
    Iris,
    WipeRight,
    WipeLeft,
    WipeUp,
    WipeDown,
}

/// Where a light or particles are: at a point, or on a thing for as long as it shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    pub spot: Spot,
    /// It is mirrored with the thing.
    pub offset: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub mount: Mount,
    pub when: Cond,
    pub lamp: Lamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    /// Across and down.
    pub radius: [f64; 2],
    pub color: [u8; 3],
    pub flicker: f32,
    pub glow: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shadows {
    pub opacity: f32,
    /// Things that have one although they are no characters.
    pub under: Vec<Name>,
    /// Characters and actors that have none.
    pub except: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Emitter {
    pub id: Name,
    pub source: ParticleSource,
    pub when: Cond,
    pub z: Option<f64>,
    pub particles: Particles,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ParticleSource {
    /// They fill the view.
    View,
    /// They fill this part of the room.
    Area(Rect),
    Mount(Mount),
    /// Only `burst` shows them.
    Burst,
}

/// How particles look and move. Lengths are in room units, and speeds to the second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particles {
    pub kind: ParticleKind,
    pub image: Option<Clip>,
    pub count: u32,
    pub color: [u8; 3],
    pub opacity: f32,
    pub size: f32,
    pub speed: f32,
    /// In degrees clockwise from up.
    pub direction: f32,
    /// In degrees, from one side of the fan to the other.
    pub spread: f32,
    pub wind: f32,
    pub gravity: f32,
    pub life: Millis,
    pub blend: Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParticleKind {
    Rain,
    Snow,
    Dust,
    Smoke,
    Sparks,
}

impl ParticleKind {
    pub const NAMED: [(&str, Self); 5] = [
        ("rain", Self::Rain),
        ("snow", Self::Snow),
        ("dust", Self::Dust),
        ("smoke", Self::Smoke),
        ("sparks", Self::Sparks),
    ];

    /// Whether it fills the view when it is given no place.
    pub fn is_weather(self) -> bool {
        matches!(self, Self::Rain | Self::Snow | Self::Dust)
    }

    /// As it is ready made, for a view of this height.
    pub fn particles(self, view_height: f64) -> Particles {
        // Size, speed, wind and gravity are in hundredths of the view's height.
        let (count, color, opacity, lengths, [direction, spread], life) = match self {
            Self::Rain => (320, [214, 226, 244], 0.7, [6.0, 170.0, -30.0, 0.0], [180.0, 2.0], 700),
            Self::Snow => (200, [255; 3], 0.95, [1.15, 12.0, -3.0, 0.0], [180.0, 24.0], 7000),
            Self::Dust => (70, [255, 240, 208], 0.8, [0.8, 1.4, 0.6, 0.0], [0.0, 360.0], 6000),
            Self::Smoke => (32, [176, 176, 184], 0.45, [6.0, 11.0, 2.0, 0.0], [0.0, 20.0], 3600),
            Self::Sparks => (28, [255, 184, 80], 1.0, [0.55, 50.0, 0.0, 90.0], [0.0, 100.0], 900),
        };
        let [size, speed, wind, gravity] = lengths.map(|length: f32| length * view_height as f32 / 100.0);
        let blend = if self == Self::Sparks { Blend::Add } else { Blend::Normal };
        Particles {
            kind: self,
            image: None,
            count,
            color,
            opacity,
            size,
            speed,
            direction,
            spread,
            wind,
            gravity,
            life,
            blend,
        }
    }
}
