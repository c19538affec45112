//! A line of dialogue: who says it, its text, and its id.

use rustc_hash::FxHashMap;
use wayfare_format::text::{RichText, Subject, placeholders};
use wayfare_format::*;

use super::{Nodes, Place, Writer};
use crate::diagnostics::{Code, Span, kind};
use crate::symbols::Lowering;
use crate::syntax::yarn::{Expression, Line, Part, each_statement};
use crate::syntax::{self, Word};

impl Lowering<'_, '_> {
    pub(super) fn speakers_by_name(&self) -> FxHashMap<String, Name> {
        let story = &*self.story;
        let names = story.characters.iter().rev().map(|it| (story[it.name].source.as_str(), it.id));
        let ids = story.characters.iter().rev().map(|it| (&story[it.id], it.id));
        names.chain(ids).map(|(name, id)| (Word::new(name, Span::default()).to_lowercase(), id)).collect()
    }

    pub(super) fn lines_by_id<'s>(&mut self, nodes: &Nodes<'s>) -> FxHashMap<String, &'s Line> {
        let mut lines = FxHashMap::default();
        for (node, _) in nodes.titles.values().flatten() {
            each_statement(&node.body, &mut |statement| {
                for (line, id) in statement.lines().into_iter().filter_map(|line| Some((line, line.tag("line")?))) {
                    if line.tags.iter().filter(|tag| tag.starts_with("line:") || tag.starts_with("shadow:")).count() > 1
                    {
                        self.invalid(id.span, "a line has one #line: tag or one #shadow: tag");
                    } else if lines.insert(id.to_string(), line).is_some() {
                        self.report.error(Code::DuplicateId, id.span, format!("another line has the id \"{id}\""));
                    }
                }
            });
        }
        lines
    }
}

/// A line that is ready to be said.
pub(super) struct Speech {
    who: Ref,
    pub text: TextId,
    mood: Option<Name>,
}

impl Speech {
    pub fn op(&self) -> Op {
        Op::Stage(StageOp::Say { who: self.who, text: self.text, voice: None, mood: self.mood })
    }
}

impl<'s> Writer<'_, '_, '_, 's> {
    /// A line with no speaker is the narrator's, and such an option the hero's.
    pub(super) fn speech(&mut self, place: &mut Place, line: &Line, is_option: bool) -> Speech {
        let id = self.id_of(line);
        let (named, words) = self.split_speaker(place, line, is_option);
        let (who, speaker) = named.unwrap_or_else(|| match is_option {
            true => (Ref::Hero, self.lowering.symbols.first_hero),
            false => (Ref::NARRATOR, self.lowering.name("narrator")),
        });
        let words = syntax::Line { text: words.trim_start().into(), id: None, span: line.span };
        let is_spoken = !is_option || self.speaks_options;
        let role = if is_spoken { "line" } else { "choice" };
        let text =
            self.lowering.checked_text(&words, id.as_deref().unwrap_or_default(), is_spoken.then_some(speaker), role);
        Speech { who, text, mood: self.mood(line, speaker) }
    }

    /// `#mood:angry`, or `#angry` if the speaker has such a portrait.
    fn mood(&mut self, line: &Line, speaker: Name) -> Option<Name> {
        let lowering = &mut *self.lowering;
        let look = lowering.story.words.speakers.get(&speaker);
        let bare = line.tags.iter().find(|tag| look.is_some_and(|look| look.has_mood(tag))).cloned();
        let mood = line.tag("mood").or(bare)?;
        lowering.check_mood(&mood, Some(speaker));
        Some(lowering.name(&mood))
    }

    /// A shadow line has the id of the line that it repeats, and so its translation and its recording.
    fn id_of(&mut self, line: &Line) -> Option<Word> {
        let Some(id) = line.tag("shadow") else { return line.tag("line") };
        let report = &mut *self.lowering.report;
        let fault = match self.lines.get(&*id) {
            None => format!("no line has the id \"{id}\""),
            Some(_) if line.parts.iter().any(|part| matches!(part, Part::Value(..))) => {
                "a shadow line cannot have an expression".into()
            }
            Some(source) if report.text(source.span) != report.text(line.span) => {
                format!("a shadow line has the words of its source, which are \"{}\"", report.text(source.span))
            }
            Some(_) => return Some(id),
        };
        report.error(Code::InvalidValue, id.span, fault);
        None
    }

    /// The speaker, if the line names one, and the rest of its words. An option keeps a name that is nobody's.
    fn split_speaker(&mut self, place: &mut Place, line: &Line, is_option: bool) -> (Option<(Ref, Name)>, String) {
        let colon = line
            .parts
            .iter()
            .enumerate()
            .find_map(|(at, it)| if let Part::Colon(end) = it { Some((at, *end)) } else { None });
        let Some((at, end)) = colon.filter(|&(at, _)| at > 0 && at + 1 < line.parts.len()) else {
            let words = self.words(place, &line.parts);
            return match named_in_markup(&words).filter(|_| !is_option) {
                Some((name, rest)) => (self.speaker(&Word::new(&name, line.span), true), rest),
                None => (None, words),
            };
        };
        let (before, after) = (self.words(place, &line.parts[..at]), self.words(place, &line.parts[at + 1..]));
        if let Some((name, rest)) = named_in_markup(&format!("{before}:{after}")).filter(|_| !is_option) {
            return (self.speaker(&Word::new(&name, line.span), true), rest);
        }
        let span = line.span.at(line.span.bytes().start..end);
        let (name, faults) = RichText::read(&before, &[], str::to_owned);
        let leaves_a_tag_open = faults.iter().any(|fault| fault.ends_with("is never closed"));
        let may_be_a_stranger = !is_option && after.starts_with(char::is_whitespace) && !leaves_a_tag_open;
        match self.speaker(&Word::new(name.text.trim(), span), may_be_a_stranger) {
            Some(speaker) => (Some(speaker), after),
            None => (None, format!("{before}:{after}")),
        }
    }

    /// Who a name means. If it is nobody's and `may_be_a_stranger`, a character is made for it.
    fn speaker(&mut self, name: &Word, may_be_a_stranger: bool) -> Option<(Ref, Name)> {
        let (lowering, small) = (&mut *self.lowering, name.to_lowercase());
        if let Some(mentions) = lowering.report.mentions.as_mut().filter(|mentions| mentions.is_probe(name)) {
            let story = &*lowering.story;
            mentions.expect(kind::CHARACTER, story.characters.iter().map(|it| story[it.name].source.as_str()));
        }
        let exact = lowering.peek(Some(name), |symbols| &symbols.characters).and(lowering.story.names.find(name));
        let character = exact.or_else(|| self.speakers.get(&small).copied());
        let is_an_actor = || lowering.speaker(name).is_some_and(|id| lowering.symbols.characters.contains_key(&id));
        let id = match character {
            _ if small == "hero" => Word::new("hero", name.span),
            Some(id) if lowering.story[id].contains('.') => return Some((Ref::Named(id), id)),
            Some(id) => Word::new(&lowering.story[id], name.span),
            None if lowering.is_thing(name) && (is_an_actor() || &**name == "self") => name.clone(),
            None if small == "narrator" => return Some((Ref::NARRATOR, lowering.name("narrator"))),
            None if !may_be_a_stranger || name.is_empty() => return None,
            None => {
                if placeholders(name).next().is_none() {
                    let known: Vec<_> = self.speakers.keys().map(String::as_str).collect();
                    let finding = lowering.report.warning(
                        Code::UnknownSpeaker,
                        name.span,
                        format!("no character is called \"{name}\""),
                    );
                    finding
                        .about(name)
                        .hint("the line shows under that name; if it has no speaker, write \\: for the colon");
                    finding.suggest(name, known);
                }
                let id = lowering.add_voice(name);
                self.speakers.insert(small, id);
                return Some((Ref::Named(id), id));
            }
        };
        Some((lowering.who(Some(&id))?, lowering.speaker(&id).unwrap_or_default()))
    }

    /// The parts as any of the game's texts would have them.
    fn words(&mut self, place: &mut Place, parts: &[Part]) -> String {
        let spelt = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Colon(_) => ":".into(),
            Part::Value(value, in_tag) => self.placeholder(place, value, *in_tag).unwrap_or_default(),
        };
        parts.iter().map(spelt).collect()
    }

    /// A variable shows as its flag does, so its words are translated; but not in a tag, where they choose a form.
    fn placeholder(&mut self, place: &mut Place, value: &Expression, in_tag: bool) -> Option<String> {
        let mut expr = self.shown_value(value, false)?;
        let is_it = |written: &str| matches!(placeholders(&format!("{{expr:{written}}}")).next(), Some(it) if it.subject == Subject::Expr(written));
        let mut source = value.source.clone();
        if expr.throws() > 1 || !is_it(&source) {
            let flag = self.roll_flag(place, value.span)?;
            source = format!("flag('{}')", self.lowering.story.spell_flag(flag));
            let rolled = std::mem::replace(&mut expr, Expr { source: Name::default(), terms: vec![Term::Flag(flag)] });
            place.draft.ops.push(Effect::Assign(flag, rolled).into());
        }
        let story = &mut *self.lowering.story;
        if let ([Term::Flag(flag)], false) = (&expr.terms[..], in_tag) {
            return Some(format!("{{flag:{}}}", story.spell_flag(*flag)));
        }
        // Play finds a shown expression by its source, and the same source may mean something else in JSON5.
        loop {
            expr.source = story.names.intern(&source);
            match story.shown.iter().find(|known| known.source == expr.source) {
                Some(known) if *known != expr => source.push(' '),
                known => {
                    story.shown.extend(known.is_none().then_some(expr));
                    return Some(format!("{{expr:{source}}}"));
                }
            }
        }
    }
}

/// The name and the rest of `[character name="Mab"]Mab: [/character]Hello`, or of `[character name="Mab"/]Hello`.
fn named_in_markup(words: &str) -> Option<(String, String)> {
    let text::Piece::Tag(tag) = text::pieces(words).next()? else { return None };
    let name = tag.properties.iter().find(|property| tag.name == "character" && property.0 == "name")?.1;
    let rest = &words[tag.written.len()..];
    Some((name.into(), rest.split_once("[/character]").map_or(rest, |(_, rest)| rest).into()))
}
