//! What is wrong with a BMFont is named.

use serde_json::json;

use crate::project::*;

const GOOD: &str = "common lineHeight=5 base=4\npage id=0 file=\"dots.png\"\n\
                    char id=65 x=0 y=0 width=3 height=3 xoffset=0 yoffset=1 xadvance=4\nkerning first=65 second=65 amount=-1\n";

fn with_font(descriptor: impl AsRef<[u8]>) -> Project {
    let project = Project::new(json!({}));
    project.game(json!({ "skin": { "fonts": { "default": "dots" } } })).put("fonts/dots.fnt", descriptor);
    image::RgbaImage::new(4, 4).save(project.path("fonts/dots.png")).unwrap();
    project
}

#[test]
fn a_faulty_bmfont_is_refused_with_the_cause() {
    assert!(with_font(GOOD).errors().is_empty());
    for (descriptor, cause) in [
        (GOOD.replace("dots.png", "gone.png"), "gone.png"),
        (GOOD.replace("x=0 y", "x=2 y"), "U+0041 does not lie on its page"),
        (GOOD.replace("width=3", "width=wide"), "the width of a `char` cannot be \"wide\""),
        (GOOD.replace(" xadvance=4", ""), "a `char` has no xadvance"),
        (GOOD.replace("lineHeight=5", "lineHeight=900"), "too large"),
        (format!("info unicode=0 charset=\"RUSSIAN\"\n{GOOD}"), "export it as Unicode"),
        ("BMF\x03\x02\x0f".into(), "cut short"),
        ("{ \"chars\": [] }".into(), "export it as text, XML or binary"),
    ] {
        let error = with_font(&descriptor).error();
        assert!(error.contains(cause), "{descriptor}: {error}");
    }
}

#[test]
fn a_damaged_descriptor_is_packed_or_refused_in_words() {
    let (project, mut dice) = (with_font(GOOD), fastrand::Rng::with_seed(7));
    let mut refused = 0;
    for _ in 0..200 {
        let at = dice.usize(..GOOD.len());
        let noise = dice.choice(["-", "65535", "32767", "-32768", "\"", "=", "\n", "1e99", "0"]).unwrap();
        let errors = project.put("fonts/dots.fnt", [&GOOD[..at], noise, &GOOD[at + 1..]].concat()).errors();
        assert!(errors.iter().all(|error| error.message.contains("fonts/")), "{errors:?}");
        refused += usize::from(!errors.is_empty());
    }
    assert!((1..200).contains(&refused), "{refused}");
}

#[test]
fn a_smooth_font_has_no_size_to_work_out() {
    let project = Project::new(json!({}));
    project
        .game(json!({ "skin": { "pixelFonts": { "plain": true } } }))
        .put("fonts/plain.ttf", crate::files::font('a', 'z'));
    assert!(project.error().contains("no grid of pixels"));
}
