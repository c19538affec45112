//! The light, shadows, particles and transition of a room, or of the game.

use wayfare_format::*;

use super::setting::Setting;
use crate::commands::{TransitionName, transition};
use crate::content::{self, BlendMode, Game};
use crate::diagnostics::Span;
use crate::symbols::Lowering;
use crate::syntax::{Either, Number, Position, Word};

const USUAL_GLOW: f32 = 0.15;
const USUAL_SHADOW: f32 = 0.35;

impl From<BlendMode> for Blend {
    fn from(mode: BlendMode) -> Self {
        match mode {
            BlendMode::Normal => Self::Normal,
            BlendMode::Add => Self::Add,
            BlendMode::Multiply => Self::Multiply,
        }
    }
}

impl From<content::ParticleKind> for ParticleKind {
    fn from(kind: content::ParticleKind) -> Self {
        match kind {
            content::ParticleKind::Rain => Self::Rain,
            content::ParticleKind::Snow => Self::Snow,
            content::ParticleKind::Dust => Self::Dust,
            content::ParticleKind::Smoke => Self::Smoke,
            content::ParticleKind::Sparks => Self::Sparks,
        }
    }
}

fn or<const LEAST: i64, const MOST: i64>(number: Option<Number<LEAST, MOST>>, usual: f32) -> f32 {
    number.map_or(usual, |number| number.0 as f32)
}

/// Whether the room has a plain `'fade'` of its own, which only fades in.
pub(super) fn fades_in(setting: &Setting) -> bool {
    matches!(
        setting.field("stage", |room| room.stage.as_ref()?.transition.as_ref()),
        Some(Either::Left(TransitionName::Fade))
    )
}

impl Lowering<'_, '_> {
    /// It comes before any command, since `burst` names its particles.
    pub(super) fn game_atmosphere(&mut self, game: &Game) {
        self.story.presentation.atmosphere = Atmosphere {
            transition: game.transition.as_ref().map(transition),
            lights: game.lights.iter().filter_map(|(_, light)| self.light(light)).collect(),
            emitters: game.particles.iter().map(|(id, particles)| self.emitter(id, particles)).collect(),
            shadows: game.shadows.as_ref().map(|shadows| self.shadows(shadows)),
            ..Atmosphere::default()
        };
    }

    pub(super) fn room_atmosphere(&mut self, setting: &Setting) -> Atmosphere {
        let own = setting.field("stage", |room| room.stage.as_ref()?.transition.as_ref());
        let mut atmosphere = Atmosphere {
            transition: own.filter(|_| !fades_in(setting)).map(transition),
            ambient: setting.field("ambientLight", |room| room.ambient_light).map(|color| color.0),
            ..Atmosphere::default()
        };
        for (_, light, site) in setting.entries("lights", |room| &room.lights) {
            atmosphere.lights.extend(self.at(site.clone(), |this| this.light(light)));
        }
        for (id, particles, site) in setting.entries("particles", |room| &room.particles) {
            if let Some(burst) = particles.burst.filter(|burst| burst.value) {
                self.invalid(burst.span, "a room's particles cannot be a burst")
                    .hint("move them to the game's \"particles\"");
            }
            atmosphere.emitters.push(self.at(site.clone(), |this| this.emitter(id, particles)));
        }
        if let Some((shadows, site)) = setting.sited("shadows", |room| room.shadows.as_ref()) {
            atmosphere.shadows = Some(self.at(site.clone(), |this| this.shadows(shadows)));
        }
        for (layer, _) in setting.layers() {
            if let Some(mode) = layer.blend.filter(|&mode| mode != BlendMode::Normal) {
                atmosphere.blends.push((self.name(&layer.id), mode.into()));
            }
        }
        atmosphere
    }

    fn mount(
        &mut self,
        what: (&str, Span),
        on: &Option<Word>,
        at: &Option<Position>,
        offset: Option<Point>,
    ) -> Option<Mount> {
        let spot = match (on, at) {
            (Some(on), None) => Spot::Thing(self.thing(on)?),
            (None, Some(at)) => self.spot(at, false, None)?,
            _ => {
                self.one_of(what.1, what.0, ["on", "at"]);
                return None;
            }
        };
        Some(Mount { spot, offset: offset.unwrap_or_default() })
    }

    fn light(&mut self, light: &content::Light) -> Option<Light> {
        let lamp = Lamp {
            radius: match light.radius {
                Some(Either::Left(radius)) => [radius.0; 2],
                Some(Either::Right((across, down))) => [across.0, down.0],
                None => [self.story.presentation.size[1] / 3.0; 2],
            },
            color: light.color.map_or([255; 3], |color| color.0),
            flicker: or(light.flicker, 0.0),
            glow: or(light.glow, USUAL_GLOW),
        };
        let when = self.when(&light.when);
        Some(Light { mount: self.mount(("a light", light.span), &light.on, &light.at, light.offset)?, when, lamp })
    }

    fn shadows(&mut self, shadows: &Either<bool, content::Shadows>) -> Shadows {
        let shadows = match shadows {
            &Either::Left(are_on) => {
                return Shadows { opacity: USUAL_SHADOW * f32::from(are_on), ..Shadows::default() };
            }
            Either::Right(shadows) => shadows,
        };
        let [under, except] = [&shadows.under, &shadows.except].map(|words| {
            let named = words.iter().filter_map(|word| self.thing(word)).collect::<Vec<_>>();
            named.into_iter().map(|thing| thing.name().unwrap_or(self.symbols.first_hero)).collect()
        });
        Shadows { opacity: or(shadows.opacity, USUAL_SHADOW), under, except }
    }

    fn emitter(&mut self, id: &Word, written: &content::Particles) -> Emitter {
        let mut usual = ParticleKind::from(written.kind).particles(self.story.presentation.size[1]);
        let image = written.image.as_ref().map(|image| Clip { loops: true, ..self.clip(image) });
        if let Some(image) = &image {
            let height = self.size_of(image).map_or(usual.size, |size| size[1] as f32);
            (usual.color, usual.opacity, usual.size) = ([255; 3], 1.0, height);
        }
        let particles = Particles {
            kind: usual.kind,
            image,
            count: written.count.map_or(usual.count, |count| count.0 as u32),
            color: written.color.map_or(usual.color, |color| color.0),
            opacity: or(written.opacity, usual.opacity),
            size: or(written.size, usual.size),
            speed: or(written.speed, usual.speed),
            direction: or(written.direction, usual.direction),
            spread: or(written.spread, usual.spread),
            wind: or(written.wind, usual.wind),
            gravity: or(written.gravity, usual.gravity),
            life: written.life.map_or(usual.life, |life| life.0 as Millis),
            blend: written.blend.map_or(usual.blend, Blend::from),
        };
        let source = self.particle_source(written, usual.kind).unwrap_or(ParticleSource::Burst);
        Emitter { id: self.name(id), source, when: self.when(&written.when), z: written.z.map(|z| z.0), particles }
    }

    fn particle_source(&mut self, written: &content::Particles, kind: ParticleKind) -> Option<ParticleSource> {
        let is_mounted = written.on.is_some() || written.at.is_some();
        let fault = match (is_mounted, written.area, written.burst.is_some_and(|burst| burst.value)) {
            (false, None, true) => return Some(ParticleSource::Burst),
            (false, None, false) if kind.is_weather() => return Some(ParticleSource::View),
            (true, None, false) => {
                let what = ("an entry of \"particles\"", written.span);
                return self.mount(what, &written.on, &written.at, written.offset).map(ParticleSource::Mount);
            }
            (false, Some(area), false) => match area.value.map(|side| side.0) {
                [x, y, w, h] if w > 0.0 && h > 0.0 => return Some(ParticleSource::Area(Rect::new(x, y, w, h))),
                _ => "an area is [x, y, width, height], and this one has no size",
            },
            (false, None, false) => "these particles need a place: \"on\", \"at\" or \"area\"",
            _ => "particles have only one of \"on\", \"at\", \"area\" and \"burst\"",
        };
        if !self.suppressed.has_lost_part_of(written.span) {
            self.invalid(written.span, fault);
        }
        None
    }
}
