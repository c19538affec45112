//! What the story's texts say once their markup is read, and who can say them.

use std::borrow::Cow;

use crate::ids::{Name, TextId};
use crate::refs::Ref;
use crate::story::Story;
use crate::text::RichText;
use crate::words::{Interlude, InterludeKind};

impl Interlude {
    /// The texts under its title.
    pub fn body<'a>(&'a self, story: &'a Story) -> &'a [TextId] {
        let is_the_games = self.kind == InterludeKind::Credits && self.texts.is_empty();
        if is_the_games { &story.presentation.credits } else { &self.texts }
    }
}

impl Ref {
    /// Who says a narrator's line: the empty name, which nothing else can have.
    pub const NARRATOR: Self = Self::Named(Name(0));
}

impl Story {
    /// A wording of `text`, in any language, with its tags read. `fill` gives what each stretch between them shows.
    pub fn read_markup(&self, text: TextId, wording: &str, mut fill: impl FnMut(&str) -> String) -> RichText {
        match wording.contains(['[', '\\']) && self.words.marked.contains(&text) {
            true => RichText::read(wording, &self.words.palette, fill).0,
            false => fill(wording).into(),
        }
    }

    pub fn has_markup(&self, text: TextId) -> bool {
        self.words.marked.contains(&text)
    }

    /// A wording of `text` without its tags. Its placeholders stay.
    pub fn plain<'a>(&self, text: TextId, wording: &'a str) -> Cow<'a, str> {
        match self.words.marked.contains(&text) {
            true => self.read_markup(text, wording, str::to_owned).text.into(),
            false => wording.into(),
        }
    }

    pub fn plain_source(&self, text: TextId) -> Cow<'_, str> {
        self.plain(text, &self[text].source)
    }

    /// Whether a line may appear bit by bit.
    pub fn holds_words_back(&self) -> bool {
        self.words.looks().any(|look| look.letters_per_second > 0.0)
            || self.words.marked.iter().any(|&text| self[text].source.contains("[pause"))
    }

    /// Whether `who` can say a line without being in the room.
    pub fn is_a_voice(&self, who: Ref) -> bool {
        who == Ref::NARRATOR || matches!(who, Ref::Named(name) if self.characters.iter().any(|it| it.id == name))
    }
}
