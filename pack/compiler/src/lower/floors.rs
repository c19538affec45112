//! The grounds of all rooms: each different one is built once, and all of them in parallel.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use wayfare_engine::Point;
use wayfare_format::*;

use super::setting::Setting;
use crate::diagnostics::{Code, Span};
use crate::files::Fault;
use crate::navmesh::{Brush, GroundPlan, WalkArea};
use crate::symbols::Lowering;
use crate::tilemap::{Picture, TileMap};

struct Plan {
    size: [f64; 2],
    walk: Vec<WalkArea>,
    blockers: Vec<Vec<Point>>,
    triggers: Vec<Vec<Point>>,
    tilemap: Option<Arc<TileMap>>,
    brushes: Vec<(Arc<TileMap>, [i32; 2])>,
    /// Where to report a fault of the floor, and a fault of a tile's picture.
    spans: [Span; 2],
}

#[derive(Default)]
pub(super) struct Floors {
    plans: Vec<Plan>,
    known: FxHashMap<Vec<u8>, GroundId>,
}

impl Plan {
    /// The ground, whose art ids are indexes into the pictures.
    fn build(&self) -> Result<(Ground, Vec<Picture>), Fault> {
        let brushes: Vec<_> = self.brushes.iter().map(|(map, at)| Brush { map, at: *at }).collect();
        let (walk, blockers, tilemap) = (&self.walk[..], &self.blockers[..], self.tilemap.as_deref());
        let mut pictures = Vec::new();
        let plan = GroundPlan { size: self.size, walk, blockers, triggers: &self.triggers, tilemap, brushes: &brushes };
        let ground = plan.build(&mut |picture| {
            pictures.push(picture.clone());
            ArtId::new(pictures.len() - 1)
        });
        Ok((ground?, pictures))
    }
}

impl Lowering<'_, '_> {
    /// A room's ground, and its gates: the blockers, then the brushes.
    pub(super) fn ground(&mut self, floors: &mut Floors, setting: &Setting) -> (GroundId, Vec<Gate>) {
        let geometry = &*setting.geometry;
        let (mut gates, mut blockers, mut brushes, mut stamps) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, when, site) in setting.entries("blockers", |room| &room.blockers) {
            let when = self.at(site.clone(), |this| this.condition(when));
            match geometry.blockers.get(&**id) {
                Some(outline) => blockers.push(outline.clone()),
                None if geometry.incomplete => continue,
                None => {
                    let known = geometry.blockers.keys().map(|id| &**id);
                    self.unknown(Code::UnknownBlocker, "blocker of the layout", id, known);
                    continue;
                }
            }
            gates.push(Gate { id: self.name(id), when: Some(when) });
        }
        let mut map_span = geometry.tilemap.as_ref().map(|(name, _)| name.span);
        for (id, brush, site) in setting.entries("brushes", |room| &room.brushes) {
            let when = brush.when.as_ref().map(|when| self.at(site.clone(), |this| this.condition(when)));
            let (column, row) = brush.at.value;
            if column.unsigned_abs().max(row.unsigned_abs()) > 1 << 20 {
                self.invalid(brush.at.span, "this is too far from the map");
                continue;
            }
            let Some(map) = self.tilemap(&brush.map) else { continue };
            brushes.push((map, [column as i32, row as i32]));
            stamps.push((&*brush.map, column, row));
            gates.push(Gate { id: self.name(id), when });
            map_span = map_span.or(Some(brush.map.span));
        }
        let outlines: Vec<_> = geometry.walk.iter().map(|walk| (&walk.area, &walk.holes)).collect();
        let triggers: Vec<_> = geometry.triggers.values().cloned().collect();
        let key = encode(&(
            geometry.size,
            outlines,
            &blockers,
            &triggers,
            geometry.tilemap.as_ref().map(|(name, _)| &**name),
            stamps,
        ));
        let id = *floors.known.entry(key).or_insert_with(|| {
            let map_span = map_span.unwrap_or(setting.id().span);
            floors.plans.push(Plan {
                size: geometry.size,
                walk: geometry.walk.clone(),
                blockers,
                triggers,
                tilemap: geometry.tilemap.as_ref().map(|(_, map)| map.clone()),
                brushes,
                spans: [geometry.walk_span.unwrap_or(map_span), map_span],
            });
            GroundId::new(floors.plans.len() - 1)
        });
        if geometry.incomplete {
            self.usage.faulty_grounds.push(id);
        }
        (id, gates)
    }

    pub(super) fn build_grounds(&mut self, floors: Floors) -> Vec<Ground> {
        let built: Vec<_> = floors.plans.par_iter().map(Plan::build).collect();
        let mut grounds = Vec::new();
        for (plan, built) in floors.plans.iter().zip(built) {
            let (mut ground, pictures) = built.unwrap_or_else(|fault| {
                let id = GroundId::new(grounds.len());
                if !(self.usage.faulty_grounds.contains(&id) && self.report.has_errors()) {
                    self.file_fault(&fault, plan.spans[0]);
                }
                self.usage.faulty_grounds.push(id);
                Default::default()
            });
            let art: Vec<_> = pictures.iter().map(|picture| self.tile(picture, plan.spans[1])).collect();
            for frame in ground.clips.iter_mut().flat_map(|clip| &mut clip.frames) {
                frame.0 = art[frame.0.index()];
            }
            grounds.push(ground);
        }
        grounds
    }

    fn tile(&mut self, picture: &Picture, span: Span) -> ArtId {
        let files = self.library.files();
        let art = files.folder.find("", &picture.file, &[]).and_then(|file| {
            let whole = || files.assets.image_size(&file).map(|[width, height]| [0, 0, width as u32, height as u32]);
            let region = picture.region.map_or_else(whole, Ok)?;
            Ok(files.assets.region(&file, region, picture.clear, picture.turn))
        });
        art.unwrap_or_else(|fault| {
            self.file_fault(&fault, span);
            self.library.files().assets.stand_in()
        })
    }
}
