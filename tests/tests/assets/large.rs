//! The benchmarks' game is what it claims to be.

use wayfare_tests::large::Large;

use crate::project::*;

#[test]
fn a_district_of_the_large_game_has_its_share_of_everything_and_plays_to_its_end() {
    let (project, large) = (Project::empty(), Large::with_rooms(10));
    large.write(&project.path("")).unwrap();
    project.run("check", &["--deny-warnings"]);
    project.run("test", &[]);
    let tour = large.tour().join("\n") + "\nexpect { room: 'room9' }";
    project.put("tour.play", tour).run("run", &[project.path("tour.play").to_str().unwrap()]);

    let packed = project.packer().pack();
    let (story, media) = (packed.bundle().unwrap().story(), packed.bundle().unwrap().media());
    let lines = story.texts.iter().filter(|text| text.source.starts_with("Line ") || text.source.starts_with("Take 0"));
    assert_eq!([story.rooms.len(), story.items.len(), lines.count(), media.art.len()], [10, 10, 400, 200]);
    let bytes: u64 = packed.files.iter().filter(|file| file.is_file()).map(|file| file.metadata().unwrap().len()).sum();
    assert!((10_000_000..10_200_000).contains(&bytes), "{bytes}");
}
