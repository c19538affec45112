//! The panels that are shown, with their texts filled.

use wayfare_format::text::RichText;
use wayfare_format::{Panel, PanelButton, PanelPart, PartContent};

use super::View;
use crate::rules::Context;

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct ShownPanel<'a> {
    pub def: &'a Panel,
    pub id: &'a str,
    pub root: ShownPart<'a>,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct ShownPart<'a> {
    pub def: &'a PanelPart,
    pub text: Option<RichText>,
    pub name: Option<String>,
    pub button: Option<ShownButton<'a>>,
    /// Only those that are shown.
    pub parts: Vec<ShownPart<'a>>,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownButton<'a> {
    pub def: &'a PanelButton,
    pub id: &'a str,
    pub greyed: bool,
    /// None for a button that is never picked.
    pub picked: Option<bool>,
}

impl ShownPart<'_> {
    /// In written order.
    pub fn with_descendants(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::with_descendants)).collect()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.with_descendants().into_iter().filter_map(|part| Some(&*part.text.as_ref()?.text))
    }

    pub fn buttons(&self) -> impl Iterator<Item = ShownButton<'_>> {
        self.with_descendants().into_iter().filter_map(|part| part.button)
    }
}

impl<'a> View<'a> {
    pub fn panels(&self) -> Vec<ShownPanel<'a>> {
        let story = self.story;
        let staying = story.panels.stack.iter().filter(|panel| panel.in_cutscenes || !self.sequences.in_cutscene());
        staying
            .filter_map(|def| Some(ShownPanel { def, id: &story[def.id], root: self.panel_part(&def.root)? }))
            .collect()
    }

    fn panel_part(&self, def: &'a PanelPart) -> Option<ShownPart<'a>> {
        let story = self.story;
        let holds = |cond| self.test(cond, Context::GAME);
        holds(&def.when).then(|| ShownPart {
            def,
            text: if let PartContent::Text(text) = def.content { Some(self.rich(text, Context::GAME)) } else { None },
            name: def.name.map(|name| self.shown(name, Context::GAME)),
            button: def.button.map(|id| &story.panels[id]).map(|def| ShownButton {
                def,
                id: &story[def.id],
                greyed: !holds(&def.when),
                picked: def.picked.as_ref().map(holds),
            }),
            parts: def.children().iter().filter_map(|part| self.panel_part(part)).collect(),
        })
    }
}
