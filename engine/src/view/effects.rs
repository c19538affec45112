//! What a frame has beyond its pictures: light, shadows, particles, the zoom, the fade and the transition.
//!
//! Particles and flicker are only described here. The player works them out from the clock, as its settings ask.

#![allow(missing_docs)]

use wayfare_format::*;

use super::View;
use super::frame::{Depth, Draw, Frame};
use crate::rules::{Context, Thing};
use crate::stage::Ramp;

/// A shadow's width over that of the picture; and for a character, its greatest width over their height.
const SHADOW_WIDTH: [f64; 2] = [1.35, 0.5];
/// A shadow's height over its width.
const SHADOW_FLATNESS: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// 0 while nothing here depends on it, so that the frames of a still scene are equal.
    pub clock: u64,
    /// The room, and when it was entered.
    pub visit: (RoomId, u64),
    /// While it is under way.
    pub transition: Option<Transition>,
    /// What an iris centres on.
    pub focus: Point,
    /// The part of the view that is magnified, from the view's corner: now, and once the zoom is over.
    pub zoom: Option<[Rect; 2]>,
    /// Each bar's share of the view's height: now, and once they have stopped.
    pub bars: [f64; 2],
    /// The colour over the scene and the controls.
    pub cover: [u8; 4],
    pub ambient: Option<[u8; 3]>,
    pub lights: Vec<Shining>,
    pub sprays: Vec<Spray>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shining {
    pub at: Point,
    pub lamp: Lamp,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spray {
    pub particles: Particles,
    pub origin: Origin,
    pub seed: u64,
    /// A [`Mark::Spray`] says where it is drawn. Otherwise it is over everything.
    pub is_marked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    View(Rect),
    Area(Rect),
    Point(Point),
    Burst { at: Point, since: u64 },
}

/// An effect that has a place among the pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// How the pictures that follow are laid on.
    Blend(Blend),
    Shadow {
        rect: Rect,
        opacity: f32,
    },
    /// One of [`Effects::sprays`].
    Spray(usize),
}

/// Where a light or particles are.
struct Mounted {
    middle: Point,
    top: Point,
    /// That of the thing that they are on.
    depth: Option<f64>,
}

impl<'a> View<'a> {
    /// Fills in `frame.effects`, and adds to `sorted` what lies among the pictures.
    pub(super) fn draw_effects(&self, frame: &mut Frame, sorted: &mut Vec<(Depth, Draw)>) {
        let (story, stage, now) = (self.story, self.stage, self.stage.clock());
        let (scenery, view) = (stage.scenery(), stage.view(story));
        let (own, game) = (&story.scene(self.here()).atmosphere, &story.presentation.atmosphere);
        let is_under_way =
            |it: &Transition| now.saturating_sub(stage.entered()) < it.ms.into() && !self.facts.has_ended();
        let ambient = scenery.ambient.get(&self.here());
        let cover = scenery.fade.map_or([0.0; 4], |fade| fade.at(now));
        let effects = &mut frame.effects;
        *effects = Effects {
            clock: 0,
            visit: (self.here(), stage.entered()),
            transition: stage.transition(story).filter(is_under_way),
            focus: stage.focus(story),
            zoom: stage
                .zoomed(story)
                .filter(|[now, end]| now.w < view.w || end.w < view.w)
                .map(|parts| parts.map(|part| Rect { x: part.x - view.x, y: part.y - view.y, ..part })),
            bars: scenery.bars.map_or([0.0; 2], |bars| [bars.at(now)[0], bars.to[0]]),
            cover: if cover[3] > 0.0 { bytes([cover[0], cover[1], cover[2], cover[3] * 255.0]) } else { [0; 4] },
            ambient: ambient.map(|ramp| bytes(ramp.at(now))).or(own.ambient).filter(|&color| color != [255; 3]),
            lights: Vec::new(),
            sprays: Vec::new(),
        };
        let is_changing = effects.transition.is_some()
            || scenery.fade.is_some_and(|fade| fade.is_running(now))
            || scenery.zoom.is_some_and(|zoom| zoom.share.is_running(now))
            || scenery.bars.is_some_and(|bars| bars.is_running(now))
            || ambient.is_some_and(|ramp: &Ramp<3>| ramp.is_running(now));
        frame.changes_in = if is_changing { Some(0) } else { frame.changes_in };

        for (seed, light) in (0..).zip(own.lights.iter().chain(&game.lights)) {
            if let Some(mounted) = self.test(&light.when, Context::GAME).then(|| self.mounted(light.mount)).flatten() {
                effects.lights.push(Shining { at: mounted.middle, lamp: light.lamp, seed });
            }
        }
        self.draw_sprays(own.emitters.iter().chain(&game.emitters), view, &mut effects.sprays, sorted);
        let flickers = effects.lights.iter().any(|light| light.lamp.flicker > 0.0);
        if flickers || effects.transition.is_some() || !effects.sprays.is_empty() {
            effects.clock = now;
        }
        if let Some(shadows) = own.shadows.as_ref().or(game.shadows.as_ref()).filter(|it| it.opacity > 0.0) {
            self.draw_shadows(shadows, sorted);
        }
    }

    fn draw_sprays(
        &self,
        emitters: impl Iterator<Item = &'a Emitter>,
        view: Rect,
        sprays: &mut Vec<Spray>,
        sorted: &mut Vec<(Depth, Draw)>,
    ) {
        for (seed, emitter) in (0..).zip(emitters).filter(|(_, it)| self.test(&it.when, Context::GAME)) {
            let (origin, depth) = match emitter.source {
                ParticleSource::View => (Origin::View(view), None),
                ParticleSource::Area(area) => (Origin::Area(area), None),
                ParticleSource::Mount(mount) => {
                    let Some(mounted) = self.mounted(mount) else { continue };
                    (Origin::Point(mounted.top), mounted.depth.map(f64::next_up))
                }
                ParticleSource::Burst => continue,
            };
            let depth = emitter.z.or(depth);
            sorted.extend(depth.map(|z| ((1, z, ""), Draw::Mark(Mark::Spray(sprays.len())))));
            sprays.push(Spray { particles: emitter.particles.clone(), origin, seed, is_marked: depth.is_some() });
        }
        let (presentation, bursts) = (&self.story.presentation, &self.stage.scenery().bursts);
        for burst in bursts.iter().filter(|burst| self.stage.clock() < burst.until) {
            let Some(own) = presentation.atmosphere.burst(&self.story.names, burst.of, presentation.size[1]) else {
                continue;
            };
            let (count, color) = (burst.count.unwrap_or(own.count), burst.color.unwrap_or(own.color));
            sprays.push(Spray {
                particles: Particles { count, color, ..own },
                origin: Origin::Burst { at: burst.at, since: burst.since },
                seed: burst.since ^ burst.at.x.to_bits(),
                is_marked: false,
            });
        }
    }

    /// None while the thing is not there.
    fn mounted(&self, Mount { spot, offset }: Mount) -> Option<Mounted> {
        let (bounds, is_mirrored, depth) = match self.thing_at(spot, Context::GAME) {
            Some(id) => {
                let (bounds, entity) = (self.bounds_of(id)?, self.stage.entity(id)?);
                let figure = self.figure(entity, &self.thing(id)?, false);
                (bounds, self.stage.stance(entity).mirrored, figure.map(|(figure, _)| figure.depth))
            }
            None => (Rect::around(&[self.point_of(spot, Context::GAME)?]), false, None),
        };
        let x = bounds.centre().x + if is_mirrored { -offset.x } else { offset.x };
        Some(Mounted {
            middle: Point::new(x, bounds.centre().y + offset.y),
            top: Point::new(x, bounds.y + offset.y),
            depth,
        })
    }

    /// They lie on the backdrop, under all that stands.
    fn draw_shadows(&self, shadows: &Shadows, sorted: &mut Vec<(Depth, Draw)>) {
        let casts = |thing: &Thing| {
            let names = [Some(thing.id.name), thing.character.map(|who| self.story[who].id)];
            let is_among = |listed: &[Name]| names.iter().flatten().any(|name| listed.contains(name));
            is_among(&shadows.under) || thing.character.is_some() && !is_among(&shadows.except)
        };
        let mut casters = self.stage.in_room();
        casters.retain(|(_, thing)| casts(thing) && self.is_present(*thing));
        casters.sort_by_key(|(_, thing)| &self.story[thing.id.name]);
        for (entity, thing) in casters {
            let Some((figure, _)) = self.figure(entity, &thing, false) else { continue };
            let Rect { w, h, .. } = figure.rect;
            let widest = if thing.character.is_some() { h * SHADOW_WIDTH[1] } else { f64::MAX };
            let width = (w * SHADOW_WIDTH[0]).min(widest);
            let (feet, height) = (figure.transform.position(), width.min(h) * SHADOW_FLATNESS);
            let rect = Rect::new(feet.x - width / 2.0, feet.y - height * 0.6, width, height);
            let opacity = shadows.opacity * figure.transform[Property::Opacity] as f32;
            sorted.push(((1, f64::MIN, ""), Draw::Mark(Mark::Shadow { rect, opacity })));
        }
    }

    /// Puts marks around the draws of a layer, which are those of `sorted` from `first` on, if it is blended.
    pub(super) fn mark_blend(&self, layer: Name, first: usize, sorted: &mut Vec<(Depth, Draw)>) {
        let blends = &self.story.scene(self.here()).atmosphere.blends;
        if let Some((&(_, blend), &(depth, _))) = blends.iter().find(|(id, _)| *id == layer).zip(sorted.get(first)) {
            sorted.insert(first, (depth, Draw::Mark(Mark::Blend(blend))));
            sorted.push((depth, Draw::Mark(Mark::Blend(Blend::Normal))));
        }
    }
}

fn bytes<const N: usize>(color: [f64; N]) -> [u8; N] {
    color.map(|channel| channel.round() as u8)
}
