//! Seeded damage to content and to bundles. `WAYFARE_FUZZ=100` runs a hundred times as many rounds.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use wayfare_engine::Bundle;
use wayfare_format::{self as format, Entry, Flow, GroundId, SectionKind, Story};
use wayfare_pack::Severity;

use crate::draft::everything;

const ODD: &[&str] = &[
    "null",
    "true",
    "0",
    "-1",
    "1e308",
    "NaN",
    "4294967296",
    "-9223372036854775808",
    "''",
    "'.'",
    "'!'",
    "'here.'",
    "'hall.'",
    "'self'",
    "'hero'",
    "'../x'",
    "'{flag:}'",
    "'é\u{301}'",
    "[]",
    "{}",
    "[[]]",
    "[0, 0]",
    "[null]",
    "{ a: null }",
];

/// Runs `round` with each seed, and names the seed of one that panics.
fn rounds(usual: u64, mut round: impl FnMut(&mut Rng)) {
    let times = std::env::var("WAYFARE_FUZZ").map_or(1, |times| times.parse().expect("WAYFARE_FUZZ is a number"));
    for seed in 0..usual * times {
        assert!(catch_unwind(AssertUnwindSafe(|| round(&mut Rng::with_seed(seed)))).is_ok(), "seed {seed}");
    }
}

/// The bytes of the value that begins at `start`, by a count of brackets.
fn value_at(text: &str, start: usize) -> std::ops::Range<usize> {
    let (mut depth, mut quoted) = (0, false);
    let length = text[start..].find(|letter| {
        quoted ^= letter == '\'';
        depth += i32::from(!quoted && "[{".contains(letter)) - i32::from(!quoted && "]}".contains(letter));
        !quoted && (depth < 0 || (depth == 0 && letter == ','))
    });
    start..length.map_or(text.len(), |length| start + length)
}

fn damage(rng: &mut Rng, text: &mut String) {
    let starts: Vec<_> = text.match_indices([':', '[']).map(|(at, _)| at + 1).collect();
    let Some((start, other)) = rng.choice(&starts).zip(rng.choice(&starts)) else { return };
    let (value, other) = (value_at(text, *start), text[value_at(text, *other)].to_owned());
    let words: Vec<_> = text.split('\'').skip(1).step_by(2).map(|word| format!("'{word}'")).collect();
    match rng.u8(..10) {
        0..4 => text.replace_range(value, rng.choice(ODD).unwrap()),
        4..7 => text.replace_range(value, rng.choice(&words).map_or("0", |word| word)),
        7..9 => text.replace_range(value, &other),
        _ => text.insert(
            text.floor_char_boundary(rng.usize(..text.len())),
            rng.choice("\\'\"/*{]\r\u{2028}é-".chars().collect::<Vec<_>>()).unwrap(),
        ),
    }
}

/// The engine trusts these, so the packer must never get them wrong.
fn assert_jumps_stay_inside(story: &Story) {
    for block in &story.blocks {
        for (pc, op) in (0..).zip(&block.ops) {
            let mut targets: Vec<_> = op.successors(pc).iter().map(|way| way.to).collect();
            match op.flow() {
                Some(Flow::Cutscene { end }) => targets.push(*end),
                Some(Flow::Parallel { ends }) => targets.extend(ends),
                _ => {}
            }
            assert!(!targets.is_empty() && targets.iter().all(|&to| to as usize <= block.ops.len()), "{op:?}");
        }
    }
}

/// Cuts a piece out, repeats one elsewhere, or puts a sign in.
fn damage_yarn(rng: &mut Rng, text: &mut String) {
    const SIGNS: &str =
        "<< >> { } \" \\ # // -> => === --- [ ] : $ . , é \r \n \t ( ) <<if <<endif>> <<else>> <<once>> - 1e999";
    let [from, to] = [(); 2].map(|()| text.floor_char_boundary(rng.usize(..text.len())));
    let piece = from..text.floor_char_boundary(from + rng.usize(1..40));
    match rng.u8(..4) {
        0 => text.replace_range(piece, ""),
        1 => text.insert_str(to, &String::from(&text[piece])),
        _ => text.insert_str(to, rng.choice(SIGNS.split(' ').collect::<Vec<_>>()).unwrap()),
    }
}

#[test]
fn damaged_content_gets_placed_errors_or_a_sound_bundle() {
    damage_files(".json5", damage);
}

#[test]
fn damaged_yarn_gets_placed_errors_or_a_sound_bundle() {
    damage_files(".yarn", damage_yarn);
}

fn damage_files(extension: &str, damage: fn(&mut Rng, &mut String)) {
    let game = everything();
    let mut written = game.write();
    let files = game.files.iter().filter(|(name, _)| name.ends_with(extension));
    let by_weight: Vec<_> = files.flat_map(|file| std::iter::repeat_n(file, file.1.len() / 200 + 1)).collect();
    let (mut packed_some, mut refused_some) = (false, false);
    rounds(400, |rng| {
        let &(name, whole) = rng.choice(&by_weight).unwrap();
        let mut text = whole.clone();
        for _ in 0..rng.u8(1..4) {
            damage(rng, &mut text);
        }
        fs::write(written.path(name), &text).unwrap();
        let packed = written.packer.pack();
        fs::write(written.path(name), whole).unwrap();
        for diagnostic in &packed.diagnostics {
            let lines = if &diagnostic.file == name { &text } else { &game.files[&diagnostic.file] }
                .split(['\n', '\r'])
                .count();
            assert!((1..=lines).contains(&(diagnostic.line as usize)), "{diagnostic}");
            assert!(diagnostic.render(true).contains(diagnostic.code.name()));
        }
        let has_errors = packed.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        assert_eq!(packed.bundle().is_none(), has_errors, "{text}");
        if let Some(bundle) = packed.bundle() {
            assert_jumps_stay_inside(bundle.story());
        }
        (packed_some, refused_some) = (packed_some || !has_errors, refused_some || has_errors);
    });
    assert!(packed_some && refused_some);
}

fn scramble(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..5) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, rng.u8(..)),
        // What bincode reads as a huge length.
        2 => drop(bytes.splice(at..at, [0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f])),
        _ => bytes[at] ^= rng.u8(1..),
    }
}

#[test]
fn any_damage_to_a_bundle_is_found() {
    let whole = everything().bytes();
    rounds(1000, |rng| {
        let mut bytes = whole.clone();
        scramble(rng, &mut bytes);
        assert!(Bundle::open(bytes).and_then(|bundle| bundle.verify()).is_err());
    });
}

#[test]
fn a_section_that_passes_its_checksum_but_holds_nonsense_is_read_without_a_panic() {
    let bundle = everything().bundle();
    let sections: Vec<_> =
        bundle.entries().map(|entry| (*entry, bundle.section(entry.kind, entry.number).unwrap())).collect();
    let decoded = [SectionKind::OF_STORY, &[SectionKind::MEDIA, SectionKind::GROUND, SectionKind::LOCALE]].concat();
    let decoded: Vec<_> = (0..sections.len()).filter(|&at| decoded.contains(&sections[at].0.kind)).collect();
    let mut refused = 0;
    rounds(600, |rng| {
        let mut sections = sections.clone();
        let (entry, bytes) = &mut sections[*rng.choice(&decoded).unwrap()];
        scramble(rng, bytes);
        *entry = Entry::of(entry.kind, entry.number, bytes);
        let number = entry.number;
        let (entries, bodies): (Vec<_>, Vec<_>) = sections.into_iter().unzip();
        let opened = Bundle::open([format::header(&entries), bodies.concat()].concat());
        refused +=
            usize::from(opened.and_then(|bundle| bundle.locale(0).and(bundle.ground(GroundId(number)))).is_err());
    });
    assert!(refused > 0);
}
