//! Dragging and drawing: turns the pointer and keys into edits of the layout files.

use std::path::PathBuf;

use wayfare_engine::{Game, Point, Rect};
use wayfare_player::{Key, Phase, Shell, ShellEvent, Stage};

use super::files::{History, RoomFiles, ShapeId};
use super::layout::{Kind, Shape};

/// In the interface's units: how near counts as on a point or an edge, and how far a press must move to be a drag.
const REACH: f32 = 8.0;
const SLACK: f32 = 3.0;

/// A part of a shape.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Point(usize),
    /// The edge that begins at this point.
    Edge(usize),
    Body,
}

pub(super) enum Gesture {
    /// `to` is `None` until the pointer has really moved.
    Drag {
        from: Point,
        to: Option<Point>,
    },
    Draw {
        kind: Kind,
        id: String,
        points: Vec<Point>,
        is_pressed: bool,
    },
}

#[derive(Default)]
pub(super) struct Placing {
    folder: PathBuf,
    mods: Vec<PathBuf>,
    /// The room that `files` belong to, and whether they are up to date.
    room: (String, bool),
    pub files: RoomFiles,
    history: History,
    pub selected: Option<(ShapeId, Grip)>,
    pub gesture: Option<Gesture>,
    /// In room units.
    pub pointer: Point,
    /// Pixels to one of the interface's units.
    pub unit: f32,
    pub outcome: Option<Result<String, String>>,
}

impl Placing {
    pub fn new(folder: PathBuf, mods: Vec<PathBuf>) -> Self {
        Self { folder, mods, ..Self::default() }
    }

    pub fn forget_files(&mut self) {
        self.room.1 = false;
    }

    /// Loads the files of the room on screen, except during a drag, which points into the loaded ones.
    pub fn follow(&mut self, game: &Game) {
        if self.room.0 != game.room() {
            self.let_go();
        } else if self.room.1 || self.is_dragging() {
            return;
        }
        let story = game.story();
        let room_type = story[game.room_index()].room_type.map(|id| &story[id]);
        let was = self.selected.map(|(id, _)| self.files.shape(id).1.clone());
        self.files = RoomFiles::read(&self.folder, &self.mods, game.room(), room_type);
        self.room = (game.room().into(), true);
        let is_same = |now: &Shape| {
            was.as_ref()
                .is_some_and(|was| (was.kind, &was.id, was.points.len()) == (now.kind, &now.id, now.points.len()))
        };
        self.selected
            .take_if(|(selected, _)| !self.files.shapes().any(|(id, shape)| id == *selected && is_same(shape)));
    }

    pub fn let_go(&mut self) {
        (self.selected, self.gesture) = (None, None);
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Drag { .. }))
    }

    pub fn begin(&mut self, kind: Kind, id: String) {
        (self.selected, self.outcome) = (None, None);
        self.gesture = Some(Gesture::Draw { kind, id, points: Vec::new(), is_pressed: false });
    }

    pub fn undo(&mut self) {
        self.outcome = Some(self.history.undo());
        self.forget_files();
    }

    pub fn redo(&mut self) {
        self.outcome = Some(self.history.redo());
        self.forget_files();
    }

    /// What the author is doing, or is to do next.
    pub fn describe(&self, room: &str) -> String {
        let place = format!("{room}: {:.0}, {:.0}", self.pointer.x, self.pointer.y);
        match (&self.gesture, self.selected) {
            _ if self.files.files.is_empty() => "The layout file cannot be read until it is mended.".into(),
            (Some(Gesture::Draw { kind, .. }), _) if kind.is_outline() => {
                format!("{place}\nDrag a rectangle, or click each corner and then the first again. Esc gives up.")
            }
            (Some(Gesture::Draw { id, .. }), _) => format!("{place}\nClick where {id} goes. Esc gives up."),
            (_, Some((id, _))) => {
                let (file, shape) = self.files.shape(id);
                format!("{place}\n{:?} {} in {}", shape.kind, shape.id, file.label).replace("  ", " ")
            }
            _ => place,
        }
    }

    /// Says whether the event was for the overlay.
    pub fn take(&mut self, event: &ShellEvent, shell: &Shell) -> bool {
        let stage = shell.stage();
        match *event {
            // The options of a choice lie over the scene.
            _ if self.gesture.is_none() && !shell.game().choices().is_empty() => false,
            ShellEvent::Pointer(_, phase, at) => {
                // What is dropped outside the room could not be picked up again.
                let is_whole = |(id, grip)| grip == Grip::Body || !self.files.shape(id).1.kind.is_outline();
                let (area, keeps_inside) = (stage.area, self.is_dragging() && self.selected.is_some_and(is_whole));
                let inside = [at[0].max(area.x).min(area.x + area.w), at[1].max(area.y).min(area.y + area.h)];
                self.pointer = stage.room_point(if keeps_inside { inside } else { at });
                if phase == Phase::Down && self.gesture.is_none() {
                    self.selected = self.grip(at, stage, shell.game());
                    self.gesture = self.selected.map(|_| Gesture::Drag { from: self.pointer, to: None });
                }
                // Any other press is the game's: walking is how a wide room scrolls, and how a floor is tried.
                let is_ours = self.gesture.is_some();
                self.point(phase, self.reach(stage));
                is_ours
            }
            ShellEvent::RightClick(at) if self.gesture.is_none() => {
                self.selected = self.grip(at, stage, shell.game());
                self.remove();
                self.selected.is_some()
            }
            ShellEvent::Key(key) => self.key(key),
            _ => false,
        }
    }

    /// [`REACH`] in room units.
    fn reach(&self, stage: Stage) -> f64 {
        stage.room_point([REACH * self.unit, 0.0]).x - stage.room_point([0.0; 2]).x
    }

    fn key(&mut self, key: Key) -> bool {
        match (key, &mut self.gesture) {
            (Key::Escape, gesture) if gesture.is_some() || self.selected.is_some() => self.let_go(),
            (Key::Enter, Some(Gesture::Draw { points, .. })) if points.len() >= 3 => self.finish(),
            (Key::Backspace | Key::Control('z'), Some(Gesture::Draw { points, .. })) => _ = points.pop(),
            (_, Some(_)) => {}
            (Key::Control('z'), _) => self.undo(),
            (Key::Control('y'), _) => self.redo(),
            (Key::Control('s'), _) => self.outcome = Some(Ok("Every change is saved already".into())),
            _ if self.selected.is_none() => return false,
            (Key::Backspace, _) => self.remove(),
            (Key::Left | Key::Right, _) => self.nudge(if key == Key::Left { -1.0 } else { 1.0 }, 0.0),
            (Key::Up | Key::Down, _) => self.nudge(0.0, if key == Key::Up { -1.0 } else { 1.0 }),
            _ => return false,
        }
        true
    }

    fn point(&mut self, phase: Phase, reach: f64) {
        let (pointer, snapped) = (self.pointer, self.snapped(reach));
        match (phase, &mut self.gesture) {
            (Phase::Move, Some(Gesture::Drag { from, to }))
                if to.is_some() || from.distance(pointer) > reach * f64::from(SLACK / REACH) =>
            {
                *to = Some(if matches!(self.selected, Some((_, Grip::Body))) { pointer } else { snapped });
            }
            (Phase::Up, Some(Gesture::Drag { .. })) => self.release(),
            (Phase::Down, Some(Gesture::Draw { kind, points, is_pressed, .. })) => {
                let closes = points.len() >= 3 && points[0].distance(pointer) <= reach;
                points.extend((!closes).then_some(snapped));
                *is_pressed = true;
                if closes || !kind.is_outline() {
                    self.finish();
                }
            }
            (Phase::Up, Some(Gesture::Draw { points, is_pressed, .. })) => {
                let spans = |first: &Point| (first.x - snapped.x).abs().min((first.y - snapped.y).abs()) > reach;
                if std::mem::take(is_pressed) && matches!(&points[..], [first] if spans(first)) {
                    points.push(snapped);
                    self.finish();
                }
            }
            _ => {}
        }
    }

    /// The pointer on whole units, or on a corner of another outline that is very near, so that outlines can touch.
    fn snapped(&self, reach: f64) -> Point {
        let moving = self.selected.map(|(id, _)| id);
        let others = self.files.shapes().filter(|&(id, shape)| Some(id) != moving && shape.kind.is_outline());
        let is_outline = moving.is_none_or(|id| self.files.shape(id).1.kind.is_outline());
        let corner = others
            .flat_map(|(_, shape)| &shape.points)
            .find(|point| is_outline && point.distance(self.pointer) < reach / 2.0);
        corner.copied().unwrap_or(Point::new(self.pointer.x.round(), self.pointer.y.round()))
    }

    /// What is under the pointer: a point before an edge, and an edge before the smallest body.
    fn grip(&self, pointer: [f32; 2], stage: Stage, game: &Game) -> Option<(ShapeId, Grip)> {
        let (at, reach, is_on_stage) = (stage.room_point(pointer), self.reach(stage), stage.area.contains(pointer));
        let mut grips = Vec::new();
        for (id, shape) in self.files.shapes() {
            // Where two points coincide, the selected shape's wins.
            let favour = if self.selected.is_some_and(|(selected, _)| selected == id) { 0.01 } else { 0.0 };
            for (index, (&a, &b)) in shape.points.iter().zip(shape.points.iter().cycle().skip(1)).enumerate() {
                let share = ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / a.distance(b).powi(2).max(1e-9);
                let (to_point, to_edge) = (a.distance(at), a.towards(b, share.clamp(0.0, 1.0)).distance(at));
                grips.extend((to_point <= reach).then_some(((0, to_point - favour), id, Grip::Point(index))));
                grips.extend((to_edge <= reach / 2.0).then_some(((1, to_edge - favour), id, Grip::Edge(index))));
            }
            let body = match shape.kind {
                Kind::Prop | Kind::Actor => game.bounds_of(&shape.id),
                Kind::Zone | Kind::Hole | Kind::Blocker | Kind::Trigger | Kind::Occluder => {
                    at.inside(&shape.points).then(|| Rect::around(&shape.points))
                }
                _ => None,
            };
            grips.extend(
                body.filter(|body| is_on_stage && body.contains(at)).map(|body| ((2, body.w * body.h), id, Grip::Body)),
            );
        }
        grips
            .into_iter()
            .min_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(_, id, grip)| (id, grip))
    }

    /// The points of the shape that is being dragged, as they would be if it were dropped now.
    pub fn dragged(&self) -> Option<Vec<Point>> {
        let ((id, grip), &Gesture::Drag { from, to: Some(to) }) = self.selected.zip(self.gesture.as_ref())? else {
            return None;
        };
        let shape = self.files.shape(id).1;
        Some(match grip {
            Grip::Point(index) => shape.with_point(index, to),
            Grip::Edge(index) => [&shape.points[..=index], &[to], &shape.points[index + 1..]].concat(),
            Grip::Body => shifted(shape, (to.x - from.x).round(), (to.y - from.y).round()),
        })
    }

    fn release(&mut self) {
        if let Some(((id, grip), points)) = self.selected.zip(self.dragged()) {
            let (file, shape) = self.files.shape(id);
            let text = match grip {
                Grip::Edge(index) => file.layout.with_point_after(shape, index, points[index + 1]),
                _ => file.layout.moved(shape, &points),
            };
            self.save(id.0, Ok(text));
        }
        self.gesture = None;
    }

    fn nudge(&mut self, x: f64, y: f64) {
        let Some((id, grip)) = self.selected else { return };
        let (file, shape) = self.files.shape(id);
        let points = match grip {
            Grip::Point(index) => shape.with_point(index, shifted(shape, x, y)[index]),
            _ => shifted(shape, x, y),
        };
        self.save(id.0, Ok(file.layout.moved(shape, &points)));
    }

    fn remove(&mut self) {
        if let Some((id, Grip::Point(index))) = self.selected {
            let (file, shape) = self.files.shape(id);
            self.save(
                id.0,
                file.layout
                    .without_point(shape, index)
                    .ok_or("Only an entry, a marker, or a corner of four or more can go"),
            );
        }
    }

    fn finish(&mut self) {
        if let Some(Gesture::Draw { kind, id, points, .. }) = self.gesture.take()
            && let Some(file) = self.files.home_of(kind, &id)
        {
            let text = self.files.files[file].layout.with_shape(kind, &id, &points);
            self.save(file, text.ok_or("The layout file already says something of this; change it there"));
        }
    }

    fn save(&mut self, file: usize, text: Result<String, &str>) {
        let file = &self.files.files[file];
        self.outcome = Some(text.map_err(String::from).and_then(|text| self.history.save(file, &text)));
        self.forget_files();
    }
}

fn shifted(shape: &Shape, x: f64, y: f64) -> Vec<Point> {
    shape.points.iter().map(|point| Point::new(point.x + x, point.y + y)).collect()
}
