//! What a game, the player's settings and the state of the controls ask of the layout.

use wayfare_engine::Game;
use wayfare_format::{ArtId, ControlStyle, Interface, ToolIcons};

use super::layout::{Layout, Needs, Panel};
use super::{View, bar, overlay};
use crate::paint::{TextStyle, Typesetter};
use crate::settings::Settings;

/// In art pixels: the room around an icon, and the least and the most that a slot or a tool takes for one.
const AROUND_ICON: f32 = 6.0;
const SLOT: [f32; 2] = [22.0, 64.0];
const TOOL: [f32; 2] = [15.0, 48.0];

pub(crate) fn interface(game: &Game) -> &Interface {
    &game.story().presentation.interface
}

pub(crate) fn uses_coin(game: &Game, settings: &Settings) -> bool {
    interface(game).style == ControlStyle::Verbs && settings.verb_coin.unwrap_or(game.story().presentation.verb_coin)
}

pub(super) fn shows_verbs(game: &Game, settings: &Settings) -> bool {
    interface(game).style != ControlStyle::TwoClick && !uses_coin(game, settings)
}

fn side_for(game: &Game, icons: impl Iterator<Item = ArtId>, [least, most]: [f32; 2]) -> f32 {
    let art = icons.filter_map(|icon| game.bundle().media().art.get(icon.index())).filter(|art| !art.missing);
    art.map(|art| art.size[0].max(art.size[1]) + AROUND_ICON).filter(|&side| side <= most).fold(least, f32::max)
}

pub(super) fn of(game: &Game, view: &View, typesetter: &mut Typesetter) -> Needs {
    let (story, interface) = (game.story(), interface(game));
    let frames = &interface.frames;
    let panel = Panel { height: interface.panel_height, columns: interface.verb_columns as usize };
    let mut needs = Needs {
        view: story.presentation.size.map(|side| side as f32),
        pixel_art: story.presentation.pixel_art,
        on_grid: story.presentation.is_on_grid(),
        verbs: if shows_verbs(game, &view.settings) { story.verbs.len() } else { 0 },
        tools: bar::tool_count(game),
        text_size: view.settings.text_size,
        panel: (interface.style == ControlStyle::Classic).then_some(panel),
        overlay: interface.over_scene.then(|| overlay::state(game, view)),
        places: interface.places,
        padding: bar::backing(frames, interface.over_scene).map_or([0.0; 4], |frame| frame.padding),
        ..Needs::default()
    };
    if needs.on_grid {
        let ToolIcons { bag, menu, reveal, journal, map, .. } = interface.tool_icons;
        needs.slot = side_for(game, story.items.iter().filter_map(|item| item.icon), SLOT);
        needs.tool = side_for(game, [bag, menu, reveal, journal, map].into_iter().flatten(), TOOL);
        let style = TextStyle::new(16.0).on_grid(1.0);
        needs.line = typesetter.is_pixel(style).then(|| typesetter.line_height(style));
        for verb in game.verbs().iter().take(needs.line.map_or(0, |_| needs.verbs)) {
            needs.verb = needs.verb.max(typesetter.set(&verb.label, style).w + AROUND_ICON).min(SLOT[1]);
        }
    }
    needs
}

/// The size of a new window, in density-independent pixels.
pub(crate) fn natural_size(game: &Game, settings: &Settings, typesetter: &mut Typesetter) -> [u32; 2] {
    Layout::natural_size(of(game, &View { settings: settings.clone(), ..View::default() }, typesetter))
}

/// For a pixel game that fills its window: the greatest width up to `most` pixels at which it has a whole scale.
pub(crate) fn whole_width(game: &Game, most: f64) -> Option<f64> {
    let (presentation, interface) = (&game.story().presentation, interface(game));
    let scale = (most / presentation.size[0] + 1e-6).floor();
    let fills = interface.over_scene || interface.style == ControlStyle::Classic;
    (presentation.is_on_grid() && fills && scale >= 1.0).then_some(scale * presentation.size[0])
}
