//! Fields and ids are completed in context, in files that do not parse.

use crate::*;

/// What is offered while `typed` is being added to the hall's first rule.
fn in_a_rule(editor: &mut Editor, typed: &str) -> Vec<String> {
    editor.complete(HALL, &changed(HALL, "do: [", &format!("do: [{typed}")))
}

#[track_caller]
fn assert_offers(offered: &[String], wanted: &[&str], unwanted: &[&str]) {
    let has = |word: &&str| offered.iter().any(|it| it == word);
    assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{offered:?}");
}

#[test]
fn only_the_ids_that_fit_are_offered() {
    let (_folder, mut editor) = inn(&[]);
    assert_eq!(in_a_rule(&mut editor, "{ gain: 'k| }, "), ["coin", "key"]);
    assert_eq!(in_a_rule(&mut editor, "{ gain: | }, "), ["'coin'", "'key'"]);
    assert_eq!(in_a_rule(&mut editor, "{ goto: 'yard', at: '|' }, "), ["gate", "well"]);
    assert_eq!(in_a_rule(&mut editor, "{ prop: ['key', '|\n"), ["gone", "lying"]);
    assert_eq!(in_a_rule(&mut editor, "{ call: '|' }, "), ["pay"]);
    assert_eq!(in_a_rule(&mut editor, "{ call: 'pay', with: { what: '|' } }, "), ["coin", "key"]);
    assert_offers(&in_a_rule(&mut editor, "{ say: ['|'] }, "), &["host", "mab"], &["coin", "back"]);
    assert_offers(&in_a_rule(&mut editor, "{ hide: 'yard.|' }, "), &["back", "door"], &["out"]);
    assert_eq!(editor.complete(HALL, "{ name: 'Hall', exits: { out: { to: 'y|"), ["hall", "yard"]);
    assert_eq!(editor.complete(GAME, &changed(GAME, "room: 'hall'", "room: '|")), ["hall", "yard"]);
}

#[test]
fn flags_are_offered_in_commands_expressions_and_texts() {
    let yard = changed(YARD, "{ end: true }", "{ set: 'shed.open' }");
    let (_folder, mut editor) = inn(&[(YARD, &yard)]);
    for typed in [
        "{ set: '|' }, ",
        "{ if: '!pu|', then: [] }, ",
        "{ if: { expr: '1 < pu|' }, then: [] }, ",
        "'I have {flag:|', ",
    ] {
        assert_eq!(in_a_rule(&mut editor, typed), ["here.knocks", "purse", "shed.open"], "{typed}");
    }
    assert_eq!(in_a_rule(&mut editor, "{ inc: 'here.|' }, "), ["knocks"]);
    assert_eq!(in_a_rule(&mut editor, "{ set: 'shed.|' }, "), ["open"]);
    assert_eq!(in_a_rule(&mut editor, "'Just wor|ds', "), [""; 0]);
}

#[test]
fn fields_and_keywords_come_from_the_schema() {
    let (_folder, mut editor) = inn(&[]);
    assert_offers(&in_a_rule(&mut editor, "{ | "), &["gain", "say", "if"], &["count", "then"]);
    assert_eq!(in_a_rule(&mut editor, "{ gain: 'key', c| }, "), ["count"]);
    assert_offers(&editor.complete(YARD, "{ name: 'Yard',\n  ex|\n"), &["exits", "props"], &["name", "items"]);
    assert_eq!(editor.complete(YARD, "{ exits: { a: { side: '|"), ["north", "south", "east", "west"]);
    assert_eq!(editor.complete(YARD, "{ hero: |"), ["true", "false"]);
    assert_offers(&editor.complete("endings.json", "{ \"won\": { |"), &["\"title\""], &["title"]);
    assert_eq!(editor.complete(YARD, "{ // |\n}"), [""; 0]);
}

#[test]
fn a_key_that_is_an_id_is_completed_and_so_is_art() {
    let (_folder, mut editor) = inn(&[("art/props/key.png", ""), ("art/hall.svg", "")]);
    assert_eq!(editor.complete("layout/yard.json5", "{ hotspots: { |"), ["back", "door"]);
    assert_offers(&editor.complete(YARD, &changed(YARD, "look: { ", "look: { | ")), &["back", "coin"], &["out"]);
    assert_eq!(editor.complete(YARD, "{ decor: '|"), ["hall", "props/key"]);
    assert_eq!(editor.complete(YARD, "{ decor: 'props/|"), ["key"]);
}

#[test]
fn playscripts_are_completed() {
    let (_folder, mut editor) = inn(&[]);
    assert_offers(&editor.complete(WALK, "do take key\n|"), &["do", "expect", "choose"], &["key"]);
    assert_offers(&editor.complete(WALK, "do |"), &["take", "use"], &["key", "do"]);
    assert_offers(&editor.complete(WALK, "do use c|\nskip"), &["coin", "door", "back"], &["take"]);
    assert_offers(&editor.complete(WALK, "expect |"), &["purse", "said"], &["door"]);
    assert_eq!(editor.complete(WALK, "skip\r\nexpect { has: '|\r\n"), ["coin", "key"]);
    assert_offers(&editor.complete(WALK, "exec [{ |"), &["gain"], &["has"]);
}
