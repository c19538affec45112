//! The puzzle dependency graph.

use wayfare_format::{EndingId, Story};

use super::Sheet;
use super::markup::{Node, Text, box_key, card, link, list, small, wrap};
use crate::map::layout::in_layers;
use crate::map::needs::Fact;
use crate::map::puzzles::{PuzzleStep, Puzzles};
use crate::map::words;
use wayfare_compiler::source_map::SourceMap;

const BOX: [f64; 2] = [164.0, 50.0];
const CELL: [f64; 2] = [180.0, 94.0];

pub(super) fn sheet(story: &Story, puzzles: &Puzzles, source: Option<&SourceMap>) -> Sheet {
    let (steps, links) = (&puzzles.steps, puzzles.links());
    let layers = in_layers(steps.len(), &links);
    let point = |&(x, row): &(f64, usize)| [x * CELL[0] + 20.0, (row as f64 + 0.5) * CELL[1]];
    let facts = |facts: &[Fact]| {
        let named =
            facts.iter().filter(|&&fact| !matches!(fact, Fact::Tally(key) if words::tally(story, key).is_none()));
        named.map(|fact| fact.words(story)).collect::<Vec<_>>().join(", ")
    };
    let place = |step: &PuzzleStep| step.room.map_or("", |room| words::room(story, room));
    let written = |step: &PuzzleStep| source?.block(step.block?);
    let (mut drawing, mut cards, mut opens) = (String::new(), String::new(), vec![Vec::new(); steps.len()]);
    for (&(before, after), lane) in links.iter().zip(&layers.lanes) {
        let stops: Vec<_> =
            [&layers.nodes[before]].into_iter().chain(lane).chain([&layers.nodes[after]]).map(point).collect();
        let taken = &steps[after].waits_on[&before];
        let items: Vec<_> = taken.iter().copied().filter(|fact| matches!(fact, Fact::Item(_))).collect();
        drawing += &line([before, after], &stops, &facts(taken), &facts(&items));
    }
    for (index, step) in steps.iter().enumerate() {
        for (&before, taken) in &step.waits_on {
            opens[before].push((index, taken));
        }
    }
    let has_end = steps.iter().any(|step| step.is_needed);
    for (index, step) in steps.iter().enumerate() {
        let kind = match () {
            () if step.gives.iter().any(|fact| fact.is_win(story)) => "end",
            () if step.ends() => "loss",
            () if step.is_passage() => "tint0",
            () if step.gives.iter().any(|fact| matches!(fact, Fact::Item(_))) => "tint1",
            () => "",
        };
        let classes = format!("{kind}{}", if has_end && !step.is_needed && !step.ends() { " optional" } else { "" });
        let (id, middle) = (format!("p{index}"), point(&layers.nodes[index]));
        let entry =
            |other: usize, taken: &[Fact]| link(&format!("p{other}"), &steps[other].label) + &small(&facts(taken));
        let body = list("In", step.room.map(|_| Text(place(step)).to_string()))
            + &list("If", step.when.iter().map(|when| Text(when).to_string()))
            + &list("Gives", [Text(&facts(&step.gives)).to_string()].into_iter().filter(|gives| !gives.is_empty()))
            + &list("Waits on", step.waits_on.iter().map(|(&before, taken)| entry(before, taken)))
            + &list("Makes possible", opens[index].iter().map(|&(after, taken)| entry(after, taken)));
        cards += &card(&id, &step.label, written(step), &body);
        drawing += &Node { id, classes, middle, size: BOX, label: &step.label, note: place(step) }.to_string();
    }
    let stuck = puzzles.stuck.iter().map(|step| {
        let at = written(step).map(|(file, line)| format!("{file}:{line}")).unwrap_or_else(|| place(step).into());
        format!(
            "{}{}{}",
            Text(&step.label),
            step.when.as_ref().map_or(String::new(), |when| small(&format!("if {when}"))),
            small(&at)
        )
    });
    let endings = (0..story.endings.len()).map(|ending| {
        let fact = Fact::End(Some(EndingId::new(ending)));
        match steps.iter().position(|step| step.gives.contains(&fact)) {
            Some(step) => link(&format!("p{step}"), &fact.words(story)),
            None => format!("{}{}", Text(&fact.words(story)), small("never possible")),
        }
    });
    let legend = [
        ("tint1", "Gains an item"),
        ("tint0", "Opens new rooms"),
        ("", "Changes the story"),
        ("end", "Wins the game"),
        ("loss", "Ends in a loss"),
        ("optional", "The end does not wait on it"),
    ];
    let summary = format!(
        "<h2>Steps: {}</h2><p>Each step hangs from those that first make it possible. What is spent is not counted: \
         <code>wayfare prove</code> finds dead ends.</p><div class=\"fault\">{}{}</div>{}{}",
        steps.len(),
        if has_end { "" } else { "<p>No step wins the game.</p>" },
        list("Never possible", stuck),
        list("Endings", endings),
        list("Legend", legend.map(|(classes, meaning)| box_key(classes, meaning))),
    );
    let corners: Vec<_> = layers.nodes.iter().chain(layers.lanes.iter().flatten()).map(point).collect();
    let size =
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).fold(0.0, f64::max) + CELL[axis] / 2.0 + 20.0);
    Sheet { size, drawing, summary, cards }
}

/// A line from the bottom of the first of `stops`, past the others, to the top of the last.
fn line([before, after]: [usize; 2], stops: &[[f64; 2]], tip: &str, label: &str) -> String {
    let mut path = String::new();
    for leg in stops.windows(2) {
        let ([from, _], [to, _]) = (leg[0], leg[1]);
        let (top, bottom) = (leg[0][1] + BOX[1] / 2.0, leg[1][1] - BOX[1] / 2.0 - 1.0);
        let (verb, middle) = (if path.is_empty() { 'M' } else { 'L' }, (top + bottom) / 2.0);
        path +=
            &format!("{verb}{from:.0} {top:.0}C{from:.0} {middle:.0} {to:.0} {:.0} {to:.0} {bottom:.0}", middle - 10.0);
    }
    let [x, y] = [stops[0][0], stops[0][1] + BOX[1] / 2.0 + 13.0];
    let label: String = wrap(label, 26, 1)
        .iter()
        .map(|label| format!(r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, Text(label)))
        .collect();
    format!(
        "<g class=\"line exit forth\" data-from=\"p{before}\" data-to=\"p{after}\"><title>{}</title><path d=\"{path}\"/>{label}</g>\n",
        Text(tip)
    )
}
