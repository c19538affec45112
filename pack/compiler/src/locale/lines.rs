//! A game's texts as translators and actors need them: in story order, with who says them and where.

use wayfare_format::text::{Subject, placeholders};
use wayfare_format::{Name, Op, Ref, Speech, Story, TextId};

use super::shown_flags::ShownFlags;
use crate::source_map::SourceMap;

pub struct Line<'a> {
    pub id: TextId,
    pub context: &'a str,
    pub source: &'a str,
    pub uses: Vec<Use<'a>>,
    /// The number that chooses among its plural forms, if translators are offered those.
    pub counted: Option<Subject<'a>>,
}

impl Line<'_> {
    pub fn is_spoken(&self) -> bool {
        self.uses.iter().any(|used| used.speaker.is_some())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use<'a> {
    pub speaker: Option<&'a str>,
    /// The room or type that it is written in.
    pub owner: Option<&'a str>,
    pub role: &'static str,
    pub place: Option<(&'a str, u32)>,
}

impl Use<'_> {
    /// `line, said by wren, in crash`
    pub fn describe(&self) -> String {
        let speaker = self.speaker.map(|speaker| format!("said by {speaker}"));
        let parts = [Some(self.role.to_owned()), speaker, self.owner.map(|owner| format!("in {owner}"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// Every text that has words to translate. A bundle without its source knows the speakers, but no places.
pub fn lines<'a>(story: &'a Story, source: Option<&'a SourceMap>) -> Vec<Line<'a>> {
    let flags = ShownFlags::of(story);
    // The menus' own numbers stand with signs and abbreviations, which do not change with them.
    let inflects = |source: &str, counted: &Subject| {
        !matches!(counted, Subject::Word(_)) || placeholders(source).any(|it| it.has_forms())
    };
    let line = |(at, text): (usize, &'a wayfare_format::Text)| Line {
        id: TextId::new(at),
        context: &story[text.context],
        source: &text.source,
        uses: Vec::new(),
        counted: flags.counted(&text.source).filter(|counted| inflects(&text.source, counted)),
    };
    let mut lines: Vec<Line> = story.texts.iter().enumerate().map(line).collect();
    let word = |name: Name| &story[name];
    if let Some(source) = source {
        for used in &source.texts {
            let place = (used.span != Default::default()).then(|| source.locate(used.span));
            let (speaker, owner) = (used.speaker.map(word), used.owner.map(word));
            lines[used.text.index()].uses.push(Use { speaker, owner, role: used.role, place });
        }
    } else {
        for Speech { who, text, .. } in story.ops().filter_map(Op::speech) {
            let speaker = match who {
                Ref::Hero => story.heroes.first().map(|hero| story[hero.character].id),
                Ref::NARRATOR => story.names.find("narrator"),
                Ref::Named(name) | Ref::Here(name) | Ref::In(_, name) => Some(name),
                Ref::This => None,
            };
            lines[text.index()].uses.push(Use { speaker: speaker.map(word), role: "line", ..Use::default() });
        }
    }
    lines.retain(|line| !line.source.trim().is_empty());
    lines
}
