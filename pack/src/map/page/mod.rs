//! One HTML file that needs nothing else. The charts are plain SVG; the script only zooms, searches and selects.

mod markup;
mod rooms;
mod steps;

use wayfare_format::Story;

use self::markup::Text;
use super::actions;
use super::puzzles::Puzzles;
use super::world::World;
use wayfare_compiler::source_map::SourceMap;

/// One chart and what stands beside it, as markup.
struct Sheet {
    size: [f64; 2],
    drawing: String,
    /// Shown while nothing is selected.
    summary: String,
    /// One hidden card for each box.
    cards: String,
}

/// With a source map, rooms and steps say where they are written.
pub(crate) fn page(story: &Story, source: Option<&SourceMap>) -> String {
    let actions = actions::gather(story);
    let rooms = rooms::sheet(story, &World::new(story, &actions), source);
    let steps = steps::sheet(story, &Puzzles::new(story, &actions), source);
    let section = |id: &str, Sheet { size: [width, height], drawing, summary, cards }: Sheet| {
        format!(
            "<section id=\"{id}\"><div class=\"view\"><svg width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\">\n{drawing}</svg></div>\n\
             <aside><div class=\"summary\">{summary}</div>\n{cards}</aside></section>"
        )
    };
    format!(
        include_str!("page.html"),
        title = Text(&story[story.presentation.title].source),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        rooms = section("world", rooms),
        steps = section("puzzles", steps),
    )
}
