//! The author's own panels: their parts, with all that those inherit filled in, and their buttons.

use wayfare_format::*;

use super::tallies::button_owner;
use crate::commands::{Commands, all};
use crate::content::{self, Game, PanelAlign, PanelJustify};
use crate::diagnostics::Span;
use crate::symbols::{Caller, Lowering, Origin};
use crate::syntax::{Either, Line, Located, Token, Word};

const MOST_PARTS: usize = 1000;
const MOST_COLUMNS: u32 = 64;
const DEEPEST: usize = 16;

/// What a part has from the boxes around it.
#[derive(Clone)]
struct Around<'a> {
    panel: &'a Word,
    is_modal: bool,
    /// How many boxes there are.
    depth: usize,
    /// Their `if`s and `enabled`s.
    conditions: Vec<Cond>,
    lettering: PartLettering,
    in_button: bool,
}

impl Lowering<'_, '_> {
    pub(super) fn panels(&mut self, game: &Game) {
        let mut panels: Vec<_> = game.panels.iter().collect();
        panels.sort_by_key(|(_, panel)| is_set(&panel.modal));
        for (id, panel) in panels {
            let panel = self.panel(id, panel);
            self.story.panels.stack.push(panel);
        }
    }

    fn panel(&mut self, id: &Word, panel: &content::Panel) -> Panel {
        let (is_modal, parts) = (is_set(&panel.modal), panel.with_descendants());
        self.check_panel_id(id, "panel");
        self.distinct(parts.iter().filter_map(|part| part.button.as_ref()), "button of this panel");
        for (nth, scroll) in parts.iter().filter_map(|part| part.scroll.filter(|it| it.value)).enumerate() {
            if nth > 0 || !is_modal {
                self.invalid(scroll.span, "only one box of a panel can scroll, and only in a modal panel");
            }
        }
        if let (Some(at), true) = (panel.at, panel.anchor.is_some() || panel.margin.is_some()) {
            self.invalid(at.span, "a panel with \"at\" has no \"anchor\" and no \"margin\"");
        }
        if let Some(dim) = panel.dim.filter(|_| !is_modal) {
            self.invalid(dim.span, "\"dim\" needs \"modal: true\"");
        }
        let size = (self.story.presentation.size[1] / 24.0) as f32;
        let lettering = PartLettering { color: None, font: None, size, is_outlined: false };
        let around = Around { panel: id, is_modal, depth: 0, conditions: Vec::new(), lettering, in_button: false };
        let root = self.panel_part(panel, around);
        if root.with_descendants().len() > MOST_PARTS {
            self.invalid(id.span, format!("the panel \"{id}\" has more than {MOST_PARTS} parts"));
        }
        Panel {
            id: self.name(id),
            is_modal,
            in_cutscenes: panel.in_cutscenes.map_or(is_modal, |it| it.value),
            anchor: panel.anchor.as_ref().map_or([if is_modal { 0.5 } else { 0.0 }; 2], |it| it.value.shares()),
            margin: match panel.margin.as_ref().map(|margin| &margin.value) {
                None => [(root.lettering.size / 2.0).round(); 2],
                Some(Either::Left(both)) => [both.0 as f32; 2],
                Some(Either::Right([down, across])) => [across.0 as f32, down.0 as f32],
            },
            dim: panel.dim.map_or(0.5, |dim| dim.value.0 as f32),
            root,
        }
    }

    /// A playscript names a button as `panel.button`, and a panel that is not shown as `!panel`.
    fn check_panel_id(&mut self, id: &Word, what: &str) {
        if !id.is_lost() && (id.is_empty() || id.contains(|it: char| it.is_whitespace() || ".!".contains(it))) {
            self.invalid(
                id.span,
                format!("\"{id}\" cannot be the id of a {what}: that is one word, with no dot and no !"),
            );
        }
    }

    fn panel_part(&mut self, part: &content::Panel, mut around: Around) -> PanelPart {
        self.check_part(part, &around);
        let when = self.when(&part.when);
        around.conditions.extend([when.clone(), self.when(&part.enabled)]);
        let face = self.part_face(part, around.depth == 0 || part.button.is_some());
        let (outer, has_own_ink) =
            (around.lettering, face.is_skin || face.frame.is_some_and(|it| it.normal.text.is_some()));
        around.lettering = PartLettering {
            color: part.color.map(|color| color.0).or(outer.color.filter(|_| !has_own_ink)),
            font: part.font.as_ref().map_or(outer.font, |font| self.font(font)),
            size: part.size.map_or(outer.size, |size| size.0 as f32),
            is_outlined: part.outline.unwrap_or(outer.is_outlined),
        };
        let name = part.name.as_ref().map(|name| self.text(name, "name for screen readers"));
        let content = self.part_content(part, &around);
        let mut lowered = PanelPart {
            when,
            name,
            button: None,
            at: part.at.map(|at| [at.value.x as f32, at.value.y as f32]),
            size: [part.width, part.height].map(|side| Some(side?.0 as f32)),
            grows: part.grow == Some(true),
            padding: part.padding.as_ref().map(content::Sides::four),
            face,
            lettering: around.lettering,
            align: part.align.map(|align| match align {
                PanelAlign::Start => PartAlign::Start,
                PanelAlign::Centre => PartAlign::Centre,
                PanelAlign::End => PartAlign::End,
                PanelAlign::Stretch => PartAlign::Fill,
            }),
            content,
        };
        if let Some(id) = &part.button {
            let text = |part: &PanelPart| if let PartContent::Text(text) = part.content { Some(text) } else { None };
            let name = name.or_else(|| lowered.with_descendants().into_iter().find_map(text));
            lowered.button = Some(self.panel_button(id, part, name, around));
        }
        lowered
    }

    fn check_part(&mut self, part: &content::Panel, around: &Around) {
        let of_panel = [
            ("modal", part.modal.map(|it| it.span)),
            ("anchor", part.anchor.as_ref().map(|it| it.span)),
            ("margin", part.margin.as_ref().map(|it| it.span)),
            ("dim", part.dim.map(|it| it.span)),
            ("inCutscenes", part.in_cutscenes.map(|it| it.span)),
        ];
        self.refuse_fields(around.depth > 0, &of_panel, "is a field of a whole panel, not of a part");
        let of_button = [
            ("do", part.commands.as_ref().map(|it| it.span)),
            ("picked", part.picked.as_ref().map(|it| it.span)),
            ("key", part.key.as_ref().map(|it| it.0.span)),
            ("back", part.back.map(|it| it.span)),
            ("images", part.images.as_ref().map(|it| it.span)),
        ];
        self.refuse_fields(part.button.is_none(), &of_button, "needs \"button\", with an id");
        self.refuse_fields(!around.is_modal && part.button.is_some(), &of_button[3..4], "works only in a modal panel");
        self.refuse_fields(part.image.is_none() && part.button.is_some(), &of_button[4..], "needs an \"image\"");
        self.refuse_fields(part.grid.is_none(), &[("columns", part.columns.map(|it| it.span))], "needs a \"grid\"");
        let boxes = [&part.row, &part.column, &part.grid].into_iter().flatten().count();
        let can_scroll = boxes > 0 && (part.height.is_some() || part.image.is_some());
        let scroll = part.scroll.filter(|it| it.value).map(|it| it.span);
        self.refuse_fields(!can_scroll, &[("scroll", scroll)], "needs a box with a \"height\"");
        if boxes + usize::from(part.text.is_some()) > 1 {
            self.invalid(part.span, "a part holds only one of \"text\", \"row\", \"column\" and \"grid\"");
        }
        if let Some(id) = part.button.as_ref().filter(|_| around.in_button) {
            self.invalid(id.span, "a button cannot be inside another");
        }
        if around.depth == DEEPEST + 1 {
            self.invalid(part.span, format!("boxes nest at most {DEEPEST} deep"));
        }
    }

    fn refuse_fields(&mut self, are_misplaced: bool, fields: &[(&str, Option<Span>)], why: &str) {
        for &(key, span) in fields {
            if let Some(span) = span.filter(|_| are_misplaced) {
                self.invalid(span, format!("\"{key}\" {why}"));
            }
        }
    }

    fn part_face(&mut self, part: &content::Panel, needs_one: bool) -> PartFace {
        let opacity = part.opacity.map_or(1.0, |opacity| opacity.0 as f32);
        let states = part.images.as_ref().map_or([None; 4], |it| {
            let [hover, pressed, picked, disabled] =
                [&it.hover, &it.pressed, &it.picked, &it.disabled].map(|id| self.still(id));
            [hover, pressed.or(hover), picked.or(pressed).or(hover), disabled]
        });
        PartFace {
            is_skin: needs_one
                && opacity > 0.0
                && part.image.is_none()
                && part.frame.is_none()
                && part.background.is_none(),
            background: part.background.map(|color| color.0),
            frame: part.frame.as_ref().map(|frame| self.button_faces(frame)),
            image: self.still(&part.image),
            states,
            opacity,
        }
    }

    fn part_content(&mut self, part: &content::Panel, around: &Around) -> PartContent {
        let (flow, parts) = match (&part.text, &part.row, &part.column, &part.grid) {
            (Some(text), ..) => return PartContent::Text(self.text(text, "panel")),
            (_, Some(parts), ..) => (PartFlow::Row, parts),
            (.., Some(parts), _) => (PartFlow::Column, parts),
            (.., Some(parts)) => (PartFlow::Grid { columns: self.grid_columns(part) }, parts),
            (None, None, None, None) => return PartContent::Empty,
        };
        let inside =
            Around { depth: around.depth + 1, in_button: around.in_button || part.button.is_some(), ..around.clone() };
        let lower = |part: &Either<Line, Box<content::Panel>>| match part {
            Either::Left(text) => self.panel_part(
                &content::Panel { text: Some(text.clone()), span: text.span, ..Default::default() },
                inside.clone(),
            ),
            Either::Right(part) => self.panel_part(part, inside.clone()),
        };
        PartContent::Box(PartBox {
            flow,
            gap: part.gap.map_or((around.lettering.size / 4.0).round(), |gap| gap.0 as f32),
            justify: match part.justify.unwrap_or_default() {
                PanelJustify::Start => PartAlign::Start,
                PanelJustify::Centre => PartAlign::Centre,
                PanelJustify::End => PartAlign::End,
                PanelJustify::Spread => PartAlign::Fill,
            },
            scrolls: is_set(&part.scroll),
            parts: parts.iter().map(lower).collect(),
        })
    }

    fn grid_columns(&mut self, part: &content::Panel) -> u8 {
        match part.columns {
            Some(columns) if columns.value.0 <= MOST_COLUMNS => return columns.value.0 as u8,
            Some(columns) => _ = self.invalid(columns.span, format!("a grid has at most {MOST_COLUMNS} columns")),
            None if self.suppressed.has_lost_part_of(part.span) => {}
            None => _ = self.invalid(part.span, "a \"grid\" needs \"columns\""),
        }
        1
    }

    fn panel_button(&mut self, id: &Word, part: &content::Panel, name: Option<TextId>, around: Around) -> ButtonId {
        self.check_panel_id(id, "button");
        let (whole_id, nothing) = (format!("{}.{id}", around.panel), Commands::default());
        let owner = button_owner([around.panel, id], self.former);
        let origin = Origin { owner: &owner, label: &format!("button {whole_id}"), span: part.span };
        let key = part.key.as_ref().and_then(|Token(key)| {
            let letter = key.to_lowercase().parse::<char>().ok().filter(|it| !it.is_whitespace());
            if letter.is_none() {
                self.invalid(key.span, format!("a button's key is one letter, digit or sign, not \"{key}\""));
            }
            letter
        });
        let button = PanelButton {
            id: self.name(&whole_id),
            panel: PanelId::new(self.story.panels.stack.len()),
            name,
            when: all(around.conditions),
            picked: part.picked.as_ref().map(|picked| self.condition(picked)),
            key,
            is_back: is_set(&part.back),
            block: self.sequence(origin, Caller::Foreground, part.commands.as_ref().unwrap_or(&nothing)),
        };
        self.story.panels.buttons.push(button);
        ButtonId::new(self.story.panels.buttons.len() - 1)
    }
}

fn is_set(switch: &Option<Located<bool>>) -> bool {
    switch.is_some_and(|switch| switch.value)
}
