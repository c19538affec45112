//! Lays a panel's parts out, in whole room units.

use taffy::prelude::*;
use wayfare_engine::ShownPart;
use wayfare_format::{ButtonFaces, PanelPart, PartAlign, PartBox, PartContent, PartFlow, PartLettering};

use crate::paint::{Area, TextStyle};
use crate::ui::widgets::Ui;

/// In pixels: a text is given this much more than it was measured at, so that rounding never wraps it anew.
pub(super) const SLACK: f32 = 2.0;

/// A part, with its place from the top left corner of its box.
pub(super) struct Placed<'p> {
    pub part: &'p ShownPart<'p>,
    pub area: Area,
    /// Top, right, bottom and left.
    pub padding: [f32; 4],
    /// In the order that they are drawn.
    pub parts: Vec<Placed<'p>>,
}

impl Placed<'_> {
    pub fn scrolls(&self) -> bool {
        matches!(&self.part.def.content, PartContent::Box(content) if content.scrolls)
    }

    /// All that it and its parts cover, from its own top left corner.
    pub fn extent(&self) -> Area {
        self.parts.iter().fold(Area::new(0.0, 0.0, self.area.w, self.area.h), |all, part| {
            let mut more = part.extent().moved(part.area.x, part.area.y);
            if self.scrolls() {
                (more.y, more.h) = (0.0, 0.0);
            }
            let (x, y) = (all.x.min(more.x), all.y.min(more.y));
            Area::new(x, y, all.right().max(more.right()) - x, all.bottom().max(more.bottom()) - y)
        })
    }

    pub fn with_descendants(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts.iter().flat_map(Self::with_descendants)).collect()
    }
}

/// A part in the tree that is being laid out. Those of its parts that have an exact place are laid out by themselves.
struct Node<'p> {
    id: NodeId,
    part: &'p ShownPart<'p>,
    padding: [f32; 4],
    flowing: Vec<Node<'p>>,
    fixed: Vec<Placed<'p>>,
}

type Tree<'p> = TaffyTree<&'p ShownPart<'p>>;

const KNOWN_NODE: &str = "the tree has only nodes that it gave out";

/// Texts are measured at `unit` pixels to a room unit, and wrap so that the part is no wider than `widest`.
pub(super) fn arrange<'p>(ui: &mut Ui, part: &'p ShownPart<'p>, unit: f32, widest: f32) -> Placed<'p> {
    let mut tree = Tree::new();
    let root = add(ui, &mut tree, part, None, [unit, widest]);
    let space = Size { width: AvailableSpace::Definite(widest), height: AvailableSpace::MaxContent };
    let done = tree.compute_layout_with_measure(root.id, space, |inputs, _, part, style| {
        let measure =
            |_, space: Size<AvailableSpace>| part.map_or(Size::ZERO, |it| text_size(ui, it, space.width, unit));
        taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    });
    done.expect(KNOWN_NODE);
    placed(&tree, root)
}

fn placed<'p>(tree: &Tree, node: Node<'p>) -> Placed<'p> {
    let Layout { location, size, .. } = *tree.layout(node.id).expect(KNOWN_NODE);
    Placed {
        part: node.part,
        area: Area::new(location.x, location.y, size.width, size.height),
        padding: node.padding,
        parts: node.flowing.into_iter().map(|node| placed(tree, node)).chain(node.fixed).collect(),
    }
}

fn add<'p>(
    ui: &mut Ui,
    tree: &mut Tree<'p>,
    part: &'p ShownPart<'p>,
    within: Option<&PanelPart>,
    [unit, widest]: [f32; 2],
) -> Node<'p> {
    let (def, mut flowing, mut fixed) = (part.def, Vec::new(), Vec::new());
    let (size, padding) = (own_size(ui, def), padding(ui, def));
    for inner in &part.parts {
        if let Some([x, y]) = inner.def.at.map(|at| at.map(f32::round)) {
            let inner = arrange(ui, inner, unit, (size[0].unwrap_or(widest) - x).max(1.0));
            fixed.push(Placed { area: inner.area.moved(x, y), ..inner });
        } else {
            flowing.push(add(ui, tree, inner, Some(def), [unit, widest]));
        }
    }
    let reach = fixed.iter().fold([0.0_f32; 2], |[w, h], it| [w.max(it.area.right()), h.max(it.area.bottom())]);
    let least = |axis: usize| match size[axis] {
        Some(side) => length(side),
        None if fixed.is_empty() => auto(),
        None => length(reach[axis] + padding[axis + 1]),
    };
    let [top, right, bottom, left] = padding.map(length);
    let mut style = Style {
        size: Size { width: size[0].map_or(auto(), length), height: size[1].map_or(auto(), length) },
        min_size: Size { width: least(0), height: least(1) },
        padding: Rect { left, right, top, bottom },
        flex_grow: f32::from(def.grows),
        ..Style::default()
    };
    match within.map(|outer| &outer.content) {
        None if size[0].is_none() => style.max_size.width = length(widest),
        Some(PartContent::Box(PartBox { flow: PartFlow::Column, .. })) => style.flex_shrink = 0.0,
        // Buttons fill their cells, unless the grid says otherwise.
        Some(PartContent::Box(PartBox { flow: PartFlow::Grid { .. }, .. }))
            if def.button.is_some() && size == [None; 2] && within.is_some_and(|grid| grid.align.is_none()) =>
        {
            (style.align_self, style.justify_self) = (Some(AlignItems::STRETCH), Some(AlignItems::STRETCH));
        }
        _ => {}
    }
    let id = match &def.content {
        PartContent::Box(content) => {
            arrange_box(&mut style, content, def.align);
            tree.new_with_children(style, &flowing.iter().map(|node| node.id).collect::<Vec<_>>())
        }
        PartContent::Text(_) | PartContent::Empty => tree.new_leaf_with_context(style, part),
    };
    Node { id: id.expect(KNOWN_NODE), part, padding, flowing, fixed }
}

fn arrange_box(style: &mut Style, content: &PartBox, align: Option<PartAlign>) {
    // What is too large for a box overflows at its end, where it can be scrolled to.
    let across = match align.unwrap_or(PartAlign::Centre) {
        PartAlign::Start => AlignItems::START,
        PartAlign::Centre => AlignItems::SAFE_CENTER,
        PartAlign::End => AlignItems::SAFE_END,
        PartAlign::Fill => AlignItems::STRETCH,
    };
    let along = match content.justify {
        PartAlign::Start => AlignContent::START,
        PartAlign::Centre => AlignContent::SAFE_CENTER,
        PartAlign::End => AlignContent::SAFE_END,
        PartAlign::Fill => AlignContent::SPACE_BETWEEN,
    };
    (style.gap, style.align_items, style.justify_content) = (length(content.gap), across, along);
    match content.flow {
        PartFlow::Row => style.flex_direction = FlexDirection::Row,
        PartFlow::Column => style.flex_direction = FlexDirection::Column,
        PartFlow::Grid { columns } => {
            (style.display, style.justify_items, style.align_content) = (Display::Grid, across, along);
            style.grid_template_columns = vec![fr(1.0); columns.max(1).into()];
        }
    }
}

/// The width and height that a part is given, or has from its picture. With one of them a picture keeps its proportions.
fn own_size(ui: &Ui, def: &PanelPart) -> [Option<f32>; 2] {
    let stand_in = [2.0 * def.lettering.size; 2];
    let art = match (def.face.image.map(|art| ui.canvas.art_size(art)), &def.content) {
        (Some(None), PartContent::Empty) => Some(stand_in),
        (art, _) => art.flatten(),
    };
    let size = match (def.size, art) {
        ([None, None], Some(art)) => art.map(Some),
        ([Some(w), None], Some(art)) => [Some(w), Some(w * art[1] / art[0])],
        ([None, Some(h)], Some(art)) => [Some(h * art[0] / art[1]), Some(h)],
        (given, _) => given,
    };
    size.map(|side| Some(side?.round().max(1.0)))
}

/// The part's own frame, or the theme's in place of the skin's look.
pub(super) fn frame_of(ui: &Ui, def: &PanelPart) -> Option<ButtonFaces> {
    match (def.face.is_skin, def.button) {
        (false, _) => def.face.frame,
        (true, Some(_)) => ui.frames().button,
        (true, None) => ui.frames().panel.map(|frame| {
            let mut faces = ButtonFaces::default();
            faces.normal.frame = Some(frame);
            faces
        }),
    }
}

fn padding(ui: &Ui, def: &PanelPart) -> [f32; 4] {
    let of_frame = frame_of(ui, def).and_then(|faces| faces.normal.frame).map(|frame| frame.padding);
    let [down, across] = match def.button {
        _ if !def.face.is_skin => [0.0; 2],
        Some(_) => [0.45, 0.9],
        None => [0.5, 0.75],
    };
    let usual = [down, across, down, across].map(|share| share * def.lettering.size);
    def.padding.or(of_frame).unwrap_or(usual).map(f32::round)
}

/// A pixel font is set at the whole multiple of the art's pixels that is nearest to the size.
pub(super) fn text_style(ui: &mut Ui, lettering: PartLettering, unit: f32) -> TextStyle {
    let style = TextStyle::new(lettering.size * unit).font(lettering.font);
    match ui.canvas.typesetter.pixel_size(style).filter(|_| ui.game.story().presentation.pixel_art && unit >= 1.0) {
        Some(own) => style.on_grid(unit * (lettering.size / own).round().max(1.0)),
        None => style,
    }
}

fn text_size(ui: &mut Ui, part: &ShownPart, width: AvailableSpace, unit: f32) -> Size<f32> {
    let Some(text) = &part.text else { return Size::ZERO };
    let style = text_style(ui, part.def.lettering, unit);
    let width = match width {
        AvailableSpace::Definite(width) => width * unit,
        AvailableSpace::MaxContent => f32::MAX,
        // A script without spaces can break anywhere.
        AvailableSpace::MinContent => {
            let words = text.text.split_whitespace().map(|word| ui.set(word, style).w);
            words.fold(1.0, f32::max).min(8.0 * style.size())
        }
    };
    let block = ui.canvas.typesetter.set_rich(text, style.width(width + SLACK));
    Size { width: (block.w / unit).ceil(), height: (block.h / unit).ceil() }
}
