use wayfare_format::BagEdge;

use super::*;

const NONE: Insets = Insets { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };
const NOTCH: Insets = Insets { left: 141.0, top: 0.0, right: 141.0, bottom: 63.0 };
const DESKTOPS: [[u32; 2]; 7] =
    [[800, 600], [1024, 768], [1280, 720], [1920, 1080], [2560, 1080], [3440, 1440], [640, 400]];
const PHONES: [([u32; 2], f32, Insets); 3] =
    [([2532, 1170], 3.0, NOTCH), ([1280, 720], 2.0, NONE), ([1170, 2532], 3.0, NONE)];

fn screens() -> impl Iterator<Item = ([u32; 2], f32, Insets)> {
    DESKTOPS.map(|size| (size, 1.0, NONE)).into_iter().chain(PHONES)
}

fn pixel_game(view: [f32; 2], verbs: usize, tools: usize) -> Needs {
    let sizes = Needs { slot: 24.0, tool: 15.0, line: Some(10.0), text_size: 1.0, ..Needs::default() };
    Needs { view, pixel_art: true, on_grid: true, verbs, tools, ..sizes }
}

/// Each control is at least `least` pixels a side, in the safe area, and clear of the others and of `clear_of`.
fn check(layout: &Layout, needs: Needs, least: f32, clear_of: Option<Area>) {
    assert_eq!((layout.verbs.len(), layout.tools.len()), (needs.verbs, needs.tools));
    assert!(layout.bag.len() >= 2);
    let cells = [&layout.verbs[..], &layout.bag, &layout.arrows, &layout.tools].concat();
    for (at, cell) in cells.iter().enumerate() {
        let case = format!("{cell:?} in {:?} with {} verbs and {:?}", layout.window, needs.verbs, needs.places);
        assert!(cell.w.min(cell.h) >= least, "too small: {case}");
        let corners = [[cell.x, cell.y], [cell.right(), cell.bottom()]];
        assert!(corners.iter().all(|&corner| layout.safe.distance(corner) < 1.0), "unsafe: {case}");
        let mut others = cells[..at].iter().chain(&clear_of);
        assert!(others.all(|other| other.overlap(cell.shrunk(1.1)).is_none()), "overlaps: {case}");
    }
}

#[test]
fn controls_beside_the_scene_are_large_enough_inside_the_safe_area_and_clear_of_it_and_each_other() {
    for (size, density, insets) in screens() {
        for (view, verbs, tools) in [([800.0, 450.0], 5, 5), ([640.0, 400.0], 9, 2), ([320.0, 240.0], 0, 6)] {
            for bag in [None, Some(BagEdge::Top), Some(BagEdge::Left)] {
                let places = Places { bag, verbs_at_right: bag == Some(BagEdge::Top), ..Places::default() };
                let needs =
                    Needs { view, pixel_art: verbs == 0, verbs, tools, text_size: 1.0, places, ..Needs::default() };
                let layout = Layout::new(size, density, insets, needs);
                check(&layout, needs, 48.0 * density, Some(layout.scene));
            }
        }
    }
}

#[test]
fn the_classic_panel_is_as_drawn_on_a_desktop_and_fit_for_fingers_on_a_phone() {
    for (size, density, insets) in screens() {
        for (tools, bag, verbs_at_right) in [(2, None, false), (4, Some(BagEdge::Top), true)] {
            let places = Places { bag, verbs_at_right, ..Places::default() };
            let panel = Some(Panel { height: 56.0, columns: 3 });
            let needs = Needs { panel, places, ..pixel_game([320.0, 144.0], 9, tools) };
            let layout = Layout::new(size, density, insets, needs);
            let scale = layout.scene.w / 320.0;
            assert_eq!((scale.fract(), layout.scene.h), (0.0, 144.0 * scale), "{size:?}");
            check(&layout, needs, if density > 1.0 { 48.0 * density } else { 12.0 * scale }, Some(layout.scene));
            let whole = Area::bounding([layout.scene, layout.panel.unwrap(), layout.sentence.unwrap()]).unwrap();
            assert!(density > 1.0 || [whole.w, whole.h] == [320.0 * scale, 200.0 * scale], "{whole:?} in {size:?}");
        }
    }
}

#[test]
fn controls_over_the_scene_stay_clear_of_each_other_wherever_they_are_placed() {
    let edges = [BagEdge::Top, BagEdge::Bottom, BagEdge::Left, BagEdge::Right];
    let spots = [[1.0, 0.0], [0.0, 1.0], [0.5, 1.0], [0.0, 0.5]].map(ToolsPlace::At);
    for (size, density, insets) in screens() {
        for (edge, tools) in edges.into_iter().flat_map(|edge| spots.map(|spot| (edge, spot))) {
            for (verbs, on_grid) in [(0, true), (5, false)] {
                let places = Places { bag: Some(edge), ..Places::default() };
                let overlay = Some(Overlay { slide: 1.0, tools });
                let needs = Needs { overlay, places, on_grid, ..pixel_game([320.0, 180.0], verbs, 4) };
                check(&Layout::new(size, density, insets, needs), needs, 48.0 * density, None);

                let overlay = Some(Overlay { slide: 0.0, tools: ToolsPlace::Beside });
                let layout = Layout::new(size, density, insets, Needs { overlay, ..needs });
                assert!(layout.drawer.unwrap().overlap(layout.window.shrunk(0.1)).is_none());
                assert!(layout.tools.iter().all(|tool| tool.overlap(layout.scene).is_none()), "{size:?}");
            }
        }
    }
}

#[test]
fn a_pixel_game_fills_720p_and_1080p_and_opens_at_a_whole_scale() {
    let overlay = Some(Overlay { slide: 0.0, tools: ToolsPlace::At([1.0, 0.0]) });
    let needs = Needs { overlay, ..pixel_game([320.0, 180.0], 0, 3) };
    for size in [[1280, 720], [1920, 1080]] {
        let layout = Layout::new(size, 1.0, NONE, needs);
        assert_eq!((layout.scene, layout.grid), (layout.window, Some(size[0] as f32 / 320.0)));
    }
    assert_eq!(Layout::natural_size(needs), [1280, 720]);
    let panel = Some(Panel { height: 56.0, columns: 3 });
    assert_eq!(Layout::natural_size(Needs { panel, ..pixel_game([320.0, 144.0], 9, 2) }), [1280, 800]);
}
