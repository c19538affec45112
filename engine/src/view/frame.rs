//! The draw list.

use std::sync::Arc;

use super::View;
use crate::rules::Context;
use wayfare_format::figure::Picture;
use wayfare_format::{ArtId, Clip, Flip, Ground, LayerDepth, Placement, RoomId, Scene};
use wayfare_format::{Point, Property, Rect, Turn};

const WHITE: [u8; 4] = [255; 4];

/// What to draw, in room units.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The top left corner of the view, `shake` included.
    pub camera: Point,
    /// How far the view is shaken.
    pub shake: Point,
    /// Multiplies everything.
    pub tint: [u8; 3],
    /// From 0 to 1, which is black.
    pub fade: f32,
    /// From back to front, without what is out of view.
    pub draws: Vec<Draw>,
    /// Milliseconds until the picture changes by itself: 0 while something moves, none for a still scene.
    pub changes_in: Option<u32>,
    #[doc(hidden)]
    pub effects: super::effects::Effects,
}

/// One thing to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Draw {
    /// A picture stretched over `rect`, multiplied by `color`.
    Art { art: ArtId, rect: Rect, flip: Flip, color: [u8; 4] },
    /// The same, then turned by `angle` degrees clockwise about `pivot`.
    Turned { art: ArtId, rect: Rect, flip: Flip, color: [u8; 4], pivot: Point, angle: f64 },
    /// The part of such a picture that lies within a triangle.
    Masked { art: ArtId, rect: Rect, triangle: [Point; 3] },
    /// A labelled grey shape, for what has no art.
    Shape { rect: Rect, label: String, kind: ShapeKind },
    #[doc(hidden)]
    Mark(super::effects::Mark),
    /// A text in the scene.
    #[doc(hidden)]
    Sign(Box<super::ShownSign>),
}

/// What a grey shape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ShapeKind {
    Backdrop,
    Zone,
    Exit,
    Prop,
    Character,
    Shuttle,
}

impl Frame {
    fn changes(&mut self, within: Option<u64>) {
        let within = within.map(|ms| u32::try_from(ms).unwrap_or(u32::MAX));
        self.changes_in = [self.changes_in, within].into_iter().flatten().min();
    }
}

impl View<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        let (room, view, shake) = (self.here(), self.stage.view(self.story), self.stage.shake(self.story));
        let scene = self.story.scene(room);
        frame.draws.clear();
        (frame.camera, frame.shake) = (Point::new(view.x + shake.x, view.y + shake.y), shake);
        frame.tint = self.story[room].tint.unwrap_or([255; 3]);
        frame.fade = if self.facts.has_ended() { 0.0 } else { self.stage.fade(self.story) };
        frame.changes_in = (self.stage.camera_is_moving() || frame.fade > 0.0).then_some(0);
        let margin = shake.x.abs().max(shake.y.abs());
        let seen = Rect::new(view.x - margin, view.y - margin, view.w + 2.0 * margin, view.h + 2.0 * margin);

        let whole = scene.rect();
        let decor = scene.decor.as_ref().and_then(|clip| self.showing(clip, frame));
        frame.draws.extend(decor.map(|art| plain(art, whole)));
        let has_tiles = self.draw_tiles(view, seen, frame);
        let is_bare =
            decor.is_none() && !has_tiles && !scene.layers.iter().any(|it| matches!(it.depth, LayerDepth::Backdrop(_)));
        if is_bare {
            frame.draws.push(Draw::Shape { rect: whole, label: self.room_name(), kind: ShapeKind::Backdrop });
        }

        let mut sorted = Vec::new();
        self.draw_layers(scene, view, frame, &mut sorted);
        for (art, occluder) in decor.into_iter().flat_map(|art| scene.occluders.iter().map(move |it| (art, it))) {
            let parts = occluder.triangles.iter().map(|&triangle| Draw::Masked { art, rect: whole, triangle });
            sorted.extend(parts.map(|draw| ((1, occluder.z, ""), draw)));
        }
        self.draw_things(seen, is_bare, frame, &mut sorted);
        self.draw_effects(frame, &mut sorted);
        for sign in self.signs() {
            sorted.push((sign.z.map_or((0, f64::MAX, ""), |z| (1, z, "")), Draw::Sign(Box::new(sign))));
        }
        sorted.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then_with(|| a.2.cmp(b.2)));
        frame.draws.extend(sorted.into_iter().map(|(_, draw)| draw));
    }

    /// A clip's picture now, unless that is missing.
    fn showing(&self, clip: &Clip, frame: &mut Frame) -> Option<ArtId> {
        let (art, changes_in) = clip.at(self.stage.clock());
        frame.changes(changes_in);
        (!self.content.media().art[art.index()].missing).then_some(art)
    }

    /// A room's floor and tiles; empty if they cannot be read.
    pub fn ground(&self, room: RoomId) -> Arc<Ground> {
        self.content.ground(self.story.scene(room).ground).unwrap_or_default()
    }

    /// Says whether the room has any tiles.
    fn draw_tiles(&self, view: Rect, seen: Rect, frame: &mut Frame) -> bool {
        let (ground, gates) = (self.ground(self.here()), self.gates());
        for chunk in
            ground.chunks.iter().filter(|it| it.gate.is_none_or(|gate| gates.get(gate as usize) == Some(&true)))
        {
            let [dx, dy] = [view.x * f64::from(1.0 - chunk.parallax[0]), view.y * f64::from(1.0 - chunk.parallax[1])];
            if !seen.overlaps(Rect { x: chunk.bounds.x + dx, y: chunk.bounds.y + dy, ..chunk.bounds }) {
                continue;
            }
            for tile in &chunk.tiles {
                let [x, y, w, h] = tile.rect.map(f64::from);
                let rect = Rect::new(x + dx, y + dy, w, h);
                let clip = ground.clips.get(tile.clip as usize).filter(|_| seen.overlaps(rect));
                if let Some(art) = clip.and_then(|clip| self.showing(clip, frame)) {
                    frame.draws.push(Draw::Art { art, rect, flip: tile.flip, color: chunk.color });
                }
            }
        }
        !ground.chunks.is_empty()
    }

    fn draw_layers(&self, scene: &Scene, view: Rect, frame: &mut Frame, sorted: &mut Vec<(Depth, Draw)>) {
        for layer in scene.layers.iter().filter(|layer| self.layer_shows(layer.id, &layer.visible)) {
            let first = sorted.len();
            let (drift, (mut transform, z, is_changing)) = (1.0 - layer.parallax, self.stage.drawn_layer(layer));
            let sunk = transform[Property::Y] - layer.rect.y;
            transform[Property::X] += view.x * drift;
            transform[Property::Y] += view.y * drift;
            let depth = match layer.depth {
                LayerDepth::Backdrop(laid) => (0, z.unwrap_or(laid), ""),
                LayerDepth::Scenery(laid) => (1, z.unwrap_or(laid + sunk), ""),
                LayerDepth::Foreground(laid) => (2, z.unwrap_or(laid), ""),
            };
            frame.changes(is_changing.then_some(0));
            let (rect, color) = (transform.rect([layer.rect.w, layer.rect.h], false), transform.color([255; 3]));
            if is_seen(rect, color) {
                let draw = |art| turned(art, rect, Flip::default(), color, transform.turn());
                sorted.extend(self.showing(&layer.clip, frame).map(|art| (depth, draw(art))));
            }
            self.mark_blend(layer.id, first, sorted);
        }
    }

    fn draw_things<'a>(&'a self, seen: Rect, with_zones: bool, frame: &mut Frame, sorted: &mut Vec<(Depth<'a>, Draw)>) {
        let speakers = self.speakers();
        for (entity, thing) in self.stage.in_room().into_iter().filter(|&(_, thing)| self.is_present(thing)) {
            let id = &self.story[thing.id.name];
            let shape = |rect, kind| {
                let label = self.stage.name_of(self.story, thing.id).map(|name| self.shown(name, Context::GAME));
                Draw::Shape { rect, label: label.unwrap_or_else(|| id.to_owned()), kind }
            };
            frame.changes((self.is_stepping(entity) || self.stage.is_in_motion(thing.id)).then_some(0));
            let Some((figure, changes_in)) = self.figure(entity, &thing, speakers.contains(&thing.id)) else {
                if let Some((Placement::Zone(outline), exit)) =
                    thing.definition(self.story).map(|def| (&def.placement, def.exit))
                {
                    let kind = exit.map_or(ShapeKind::Zone, |_| ShapeKind::Exit);
                    sorted.extend(with_zones.then(|| ((0, 0.0, id), shape(Rect::around(outline), kind))));
                }
                continue;
            };
            let tint = thing.character.and_then(|_| self.tint_at(self.stage.stance(entity).at));
            let (color, bounds) = (figure.transform.color(tint.unwrap_or([255; 3])), figure.bounds());
            let flip = Flip { horizontal: figure.mirrored, ..Flip::default() };
            let draw = match figure.picture {
                _ if !seen.overlaps(bounds) || !is_seen(figure.rect, color) => continue,
                Picture::Art(art) => Some(turned(art, figure.rect, flip, color, figure.transform.turn())),
                Picture::GreyProp => Some(shape(bounds, ShapeKind::Prop)),
                Picture::GreyCharacter => Some(shape(bounds, ShapeKind::Character)),
                Picture::GreyShuttle => Some(shape(bounds, ShapeKind::Shuttle)),
                Picture::Nothing => None,
            };
            frame.changes(changes_in);
            sorted.extend(draw.map(|draw| ((1, figure.depth, id), draw)));
        }
    }
}

/// Behind, among or before the things that stand; the depth line; and the id, so that the order never flickers.
pub(super) type Depth<'a> = (u8, f64, &'a str);

fn plain(art: ArtId, rect: Rect) -> Draw {
    Draw::Art { art, rect, flip: Flip::default(), color: WHITE }
}

fn turned(art: ArtId, rect: Rect, flip: Flip, color: [u8; 4], turn @ Turn { pivot, angle }: Turn) -> Draw {
    if turn.is_upright() {
        Draw::Art { art, rect, flip, color }
    } else {
        Draw::Turned { art, rect, flip, color, pivot, angle }
    }
}

/// False for a picture that has faded or shrunk to nothing.
fn is_seen(rect: Rect, [.., opacity]: [u8; 4]) -> bool {
    opacity > 0 && rect.w.min(rect.h) > 0.0
}
