//! A bundle from a later Wayfare is played if it can be, and otherwise asks for an update. It is never called damaged.

use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{Entry, SectionKind, header};
use wayfare_pack::Play;

use crate::draft::everything;

const UNKNOWN: SectionKind = SectionKind(900);

type Sections = Vec<(Entry, Vec<u8>)>;

fn sections() -> Sections {
    let bundle = everything().bundle();
    bundle.entries().map(|entry| (*entry, bundle.section(entry.kind, entry.number).unwrap())).collect()
}

fn bytes(sections: Sections) -> Vec<u8> {
    let (entries, bodies): (Vec<_>, Vec<_>) = sections.into_iter().unzip();
    [header(&entries), bodies.concat()].concat()
}

/// A section whose bytes mean nothing to this release.
fn later(kind: SectionKind, number: u32, required: bool) -> (Entry, Vec<u8>) {
    let body = vec![0xff; 9];
    let entry = Entry::of(kind, number, &body);
    (Entry { revision: entry.revision + 1, required, ..entry }, body)
}

#[track_caller]
fn assert_asks_for_an_update<T>(result: Result<T, BundleError>) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains("update Wayfare") && !message.contains("damaged"), "{message}");
}

#[test]
fn a_newer_format_version_asks_for_an_update_whatever_its_index_holds() {
    let today = u32::from_le_bytes(header(&[])[8..12].try_into().unwrap());
    let index = b"an index of another design";
    let start = [b"WAYFARE\x1a", &(today + 1).to_le_bytes()[..], &(index.len() as u32).to_le_bytes()].concat();
    let crc = crc32fast::hash(&[&start[..], index].concat());
    assert_asks_for_an_update(Bundle::open([&start[..], &crc.to_le_bytes(), index, b"and its sections"].concat()));
}

#[test]
fn a_newer_format_version_asks_for_an_update_whatever_its_header_holds() {
    for rest in [&b""[..], &[0xff; 4], &[0; 40]] {
        assert_asks_for_an_update(Bundle::open([b"WAYFARE\x1a", &7_u32.to_le_bytes()[..], rest].concat()));
    }
}

#[test]
fn a_damaged_version_number_is_no_newer_version() {
    let mut bytes = bytes(sections());
    bytes[9] ^= 4;
    assert!(matches!(Bundle::open(bytes), Err(BundleError::Damaged(_))));
}

#[test]
fn a_newer_revision_of_any_required_section_asks_for_an_update() {
    let today = sections();
    for (at, (entry, _)) in today.iter().enumerate().filter(|(_, (entry, _))| entry.kind != SectionKind::ORIGINS) {
        let mut sections = today.clone();
        sections[at] = later(entry.kind, entry.number, entry.required);
        assert_asks_for_an_update(Bundle::open(bytes(sections)));
    }
}

#[test]
fn an_unknown_required_section_asks_for_an_update() {
    assert_asks_for_an_update(Bundle::open(bytes([sections(), vec![later(UNKNOWN, 0, true)]].concat())));
}

#[test]
fn an_unknown_optional_section_is_passed_over() {
    let bundle = Bundle::open(bytes([vec![later(UNKNOWN, 0, false)], sections()].concat())).unwrap();
    bundle.verify().unwrap();
    assert_eq!(Play::start(bundle, 0).state(), Play::start(everything().bundle(), 0).state());
}

#[test]
fn a_newer_optional_section_asks_for_an_update_only_when_it_is_read() {
    let mut sections = sections();
    let origins = sections.iter_mut().find(|(entry, _)| entry.kind == SectionKind::ORIGINS).unwrap();
    *origins = later(SectionKind::ORIGINS, 0, origins.0.required);
    let bundle = Bundle::open(bytes(sections)).unwrap();
    bundle.verify().unwrap();
    assert_asks_for_an_update(bundle.origins());
}
