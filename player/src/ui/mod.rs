//! The interface, as a function of the game and the [`View`]: it gives a picture and the controls in it, and changes
//! nothing.
//!
//! Everything is laid out from left to right. For a language that reads from the right, the canvas mirrors what is drawn,
//! and [`Composed`] has the places as they are on the screen.

mod bag;
mod bar;
mod control;
mod cursor;
mod effects;
mod frames;
mod layout;
mod needs;
pub(crate) mod overlay;
mod panels;
mod question;
mod scene;
mod screens;
mod sentence;
mod signs;
mod speech;
mod targets;
mod theme;
mod travel;
mod verbs;
mod view;
mod widgets;

pub(crate) use control::Role;
pub use control::{Command, Control, Screen, Tab};
use effects::{Frames, Manner};
pub(crate) use layout::Layout;
pub(crate) use needs::{interface, uses_coin, whole_width};
pub use scene::Stage;
pub(crate) use speech::{is_appearing, words_change_in};
use theme::Theme;
pub use view::Insets;
pub(crate) use view::{Answer, Coin, RIPPLE, Rebinding, Said, Toast, View};
use wayfare_engine::{Frame, Game};
pub(crate) use widgets::{Scroller, filled};
use widgets::{Ui, story_words};

use crate::paint::{Area, Canvas, Color, Grid, Mirror, Picture, Sheet, ShownText, Typesetter};
use crate::settings::Settings;

const THUMBNAIL_SIDE: f32 = 320.0;

/// One state of the screen.
#[derive(Default)]
pub(crate) struct Composed {
    pub picture: Picture,
    pub texts: Vec<ShownText>,
    /// In the order that they are drawn.
    pub controls: Vec<Control>,
    /// Keys reach only the controls from this one on.
    pub first_reachable: usize,
    pub likely: Option<Command>,
    pub scroller: Option<Scroller>,
    #[cfg_attr(any(target_os = "android", target_os = "ios"), expect(dead_code, reason = "for screen readers"))]
    pub announcements: Vec<String>,
    #[cfg_attr(any(target_os = "android", target_os = "ios"), expect(dead_code, reason = "for screen readers"))]
    pub heading: Option<String>,
    pub mirror: Mirror,
    pub layout: Layout,
    pub stage: Stage,
    /// Milliseconds until the room looks different.
    pub changes_in: Option<u32>,
    pub cursor: Option<cursor::Drawn>,
}

/// What is kept from one picture to the next: shaped texts and drawn glyphs.
pub(crate) struct Painter {
    typesetter: Typesetter,
    pub sheet: Sheet,
    frames: Frames,
}

impl Painter {
    /// For the game's present bundle and language.
    pub fn new(game: &Game) -> Self {
        Self {
            typesetter: Typesetter::new(game.bundle(), game.language()),
            sheet: Sheet::default(),
            frames: Frames::default(),
        }
    }

    /// For a game that does not follow on from the one last painted.
    pub fn forget_frames(&mut self) {
        self.frames = Frames::default();
    }

    /// The size of a new window, in density-independent pixels.
    pub fn natural_size(&mut self, game: &Game, settings: &Settings) -> [u32; 2] {
        needs::natural_size(game, settings, &mut self.typesetter)
    }

    /// `over` paints last, over everything.
    pub fn compose(
        &mut self,
        game: &Game,
        view: &View,
        mut over: impl FnMut(&mut Canvas, &Stage, &Layout),
    ) -> Composed {
        let composed = self.compose_once(game, view, &mut over);
        if !self.sheet.overflowed {
            return composed;
        }
        self.sheet = Sheet::default();
        self.compose_once(game, view, &mut over)
    }

    fn compose_once(
        &mut self,
        game: &Game,
        view: &View,
        over: &mut impl FnMut(&mut Canvas, &Stage, &Layout),
    ) -> Composed {
        let presentation = &game.story().presentation;
        let (mut insets, mut mirror) = (view.insets, Mirror::default());
        if self.typesetter.right_to_left {
            (insets.left, insets.right) = (insets.right, insets.left);
            mirror = Mirror::of(Area::new(0.0, 0.0, view.size[0] as f32, 0.0));
        }
        let layout = Layout::new(view.size, view.density, insets, needs::of(game, view, &mut self.typesetter));
        let words = story_words(game);
        let mut ui = Ui {
            canvas: Canvas::new(view.size, game.bundle().media(), &mut self.typesetter, &mut self.sheet),
            game,
            view,
            words: &words,
            layout: &layout,
            theme: Theme::of(presentation),
            dp: layout.dp,
            controls: Vec::new(),
            first_reachable: 0,
            likely: None,
            scroller: None,
            announcements: Vec::new(),
            heading: None,
            scrolling: false,
        };
        ui.canvas.picture.ground = ui.theme.ground;
        ui.canvas.grid_origin = [layout.scene.x, layout.scene.y];
        let (mut stage, mut changes_in, mut fade) = (Stage::default(), None, Color::default());
        if view.playing {
            let manner = Manner { presentation, reduced_motion: view.settings.reduced_motion, dp: layout.dp };
            let frame = self.frames.follow(game, view.is_lone_picture);
            changes_in = frame.changes_in.into_iter().chain(manner.changes_in(&frame.effects)).min();
            fade = Color(frame.effects.cover);
            stage = self.frames.paint(&mut ui.canvas, mirror.area(layout.scene), &manner);
            ui.canvas.picture.end_scene();
        }
        ui.canvas.mirror = mirror;
        let corner = mirror.area(layout.scene);
        ui.canvas.grid = layout.grid.map(|step| Grid { origin: [corner.x, corner.y], step });
        if view.playing && view.screen() != Some(Screen::Ending) {
            play(&mut ui, &stage.mirrored(mirror), fade);
        } else {
            effects::cover(&mut ui.canvas, fade);
        }
        if let Some(screen) = view.screen() {
            screens::show(&mut ui, screen);
            speech::toasts(&mut ui, &mut layout.safe.shrunk(10.0 * layout.dp));
        }
        ui.focus_ring();
        let Ui { mut canvas, controls, first_reachable, likely, scroller, announcements, heading, .. } = ui;
        let layout = layout.clone().mirrored(mirror);
        let controls = controls.into_iter().map(|control| control.mirrored(mirror)).collect();
        let scroller = scroller.map(|list| Scroller { area: mirror.area(list.area), ..list });
        canvas.mirror = Mirror::default();
        let grid = canvas.grid.take();
        over(&mut canvas, &stage, &layout);
        canvas.grid = grid;
        let cursor = cursor::draw(&mut canvas, game, view, &layout);
        let (picture, texts) = (canvas.picture, canvas.texts);
        Composed {
            picture,
            texts,
            controls,
            first_reachable,
            likely,
            scroller,
            announcements,
            heading,
            mirror,
            layout,
            stage,
            changes_in,
            cursor,
        }
    }

    /// The room alone, small and not faded.
    pub fn thumbnail(&mut self, game: &Game) -> Picture {
        let presentation = &game.story().presentation;
        let fitted = Area::new(0.0, 0.0, THUMBNAIL_SIDE, THUMBNAIL_SIDE).fit(presentation.size.map(|side| side as f32));
        let size = [fitted.w, fitted.h].map(|side| (side.round() as u32).max(1));
        let mut canvas = Canvas::new(size, game.bundle().media(), &mut self.typesetter, &mut self.sheet);
        let (mut frame, manner) = (Frame::default(), Manner { presentation, reduced_motion: false, dp: 0.5 });
        game.draw(&mut frame);
        let stage = manner.stage(canvas.clip, &frame);
        manner.paint_room(&mut canvas, &stage, &frame);
        canvas.picture
    }
}

/// All that stands over and around the room during play.
fn play(ui: &mut Ui, stage: &Stage, fade: Color) {
    if speech::interlude(ui, stage, fade) {
        return;
    }
    let (game, view, layout) = (ui.game, ui.view, ui.layout);
    let (choices, question) = (game.choices(), game.question());
    if view.screen().is_some() {
        bar::show(ui, stage, false);
        return effects::cover(&mut ui.canvas, fade);
    }
    targets::ripple(ui, stage);
    let (shown_panels, is_held) = (game.panels(), game.modal_panel().is_some());
    panels::plain(ui, stage, &shown_panels);
    if game.at_rest() && !is_held {
        targets::show(ui, stage);
    }
    bar::show(ui, stage, !choices.is_empty() || question.is_some());
    panels::modal(ui, stage, &shown_panels);
    effects::cover(&mut ui.canvas, fade);
    // In a window too small for the scene to hold a line, lines have all of it.
    let roomy = stage.area.w > 320.0 * ui.dp && stage.area.h > 180.0 * ui.dp;
    let mut clear = if roomy { stage.area } else { layout.safe }.shrunk(8.0 * ui.dp);
    if !choices.is_empty() {
        let place = speech::choices(ui, stage, clear);
        let (above, below) = (place.y - clear.y, clear.bottom() - place.bottom());
        let height = (above.max(below) - 4.0 * ui.dp).clamp(clear.h * 0.3, clear.h);
        clear = if below > above { clear.cut_bottom(height) } else { clear.cut_top(height) };
    } else if let Some(question) = &question {
        clear = question::show(ui, question, clear);
    } else if game.in_cutscene() {
        speech::skip_button(ui, stage);
    } else if game.travel_open() && !is_held {
        travel::screen(ui, stage);
    }
    let is_over_the_top = |drawer: &Area| drawer.w > drawer.h && (drawer.y..drawer.bottom()).contains(&clear.y);
    if let Some(drawer) = layout.drawer.filter(is_over_the_top).filter(|_| !overlay::are_hidden(game)) {
        clear.cut_top(drawer.bottom() + 4.0 * ui.dp - clear.y);
    }
    if let Some(trip) = game.trip() {
        travel::progress(ui, &trip, &mut clear);
    }
    speech::toasts(ui, &mut clear);
    speech::lines(ui, stage, clear);
    if let Some(coin) = &view.coin {
        targets::coin(ui, coin);
    }
}
