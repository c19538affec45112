//! What the tools make of parameters, and of texts that have ids.

use wayfare_pack::Code;

use crate::command::wayfare;
use crate::draft::Draft;

fn shop() -> Draft {
    Draft::new(
        "--- game.json5
        { id: 'shop', title: 'Shop', start: { room: 'hall' }, items: { pear: { name: 'pear' } },
          routines: {
            sell: { params: ['item', { count: 1 }], do: [{ once: [{ gain: '@item', count: '@count' }] }, 'One @item.'] },
            bow: ['Thanks.'],
          },
          objectTypes: { stall: { params: ['item'], name: '@item stall',
            on: [{ verb: 'use', a: 'self', do: [{ once: [{ call: 'sell', with: { item: '@item' } }] }] }] } },
        }
        --- rooms/hall.json5
        { name: 'Hall', hotspots: { left: { type: 'stall', with: { item: 'pear' } } },
          on: [{ verb: 'use', a: 'pear', do: [
            { call: 'sell', with: { item: 'pear', count: 1 } },
            { call: 'bow' }, { end: true } ] }] }
        --- layout/hall.json5
        { hotspots: { left: { rect: [0, 0, 50, 50] } } }",
    )
}

/// Each finding as `file:line message (hint)`.
fn findings(draft: &Draft) -> Vec<String> {
    let found = draft.pack().diagnostics.into_iter();
    found.map(|it| format!("{}:{} {} ({})", it.file, it.line, it.message, it.hint.unwrap_or_default())).collect()
}

#[test]
fn a_wrong_argument_is_reported_once_at_the_call() {
    assert_eq!(findings(&shop()), [""; 0]);
    let arguments = "with: { item: 'pear', count: 1 }";
    for (old, new, expected) in [
        (arguments, "with: { count: 1 }", "3 missing argument: the routine \"sell\" needs \"item\""),
        (
            arguments,
            "with: { iten: 'pear' }",
            "3 the routine \"sell\" has no parameter \"iten\" (did you mean \"item\"?",
        ),
        (arguments, "with: { item: 'pear', count: 'two' }", "3 expected a whole number"),
        (arguments, "with: { item: 'paer' }", "3 unknown item: \"paer\" (did you mean \"pear\"?)"),
        (arguments, "with: { item: ['pear'] }", "3 \"item\" is put inside a text"),
        (arguments, "with: ['pear']", "3 expected arguments { name: value }"),
        (
            "'sell', with: { item: 'pear',",
            "'sel', with: { item: 'pear',",
            "3 unknown routine: \"sel\" (did you mean \"sell\"",
        ),
        ("{ call: 'bow' }", "{ call: 'bow', with: { deep: true } }", "4 the routine \"bow\" takes no arguments"),
        (", with: { item: 'pear' } }", "}", "1 missing argument: the object type \"stall\" needs \"item\""),
        ("with: { item: 'pear' } }", "with: { item: 'paer' } }", "1 unknown item: \"paer\""),
        ("type: 'stall', with: { item: 'pear' }", "", "1 missing field: a hotspot needs \"name\""),
    ] {
        let found = findings(&shop().edit(old, new));
        assert!(found.len() == 1 && found[0].starts_with(&format!("rooms/hall.json5:{expected}")), "{new}: {found:#?}");
    }
}

#[test]
fn a_fault_of_a_template_is_reported_once_with_a_call_that_shows_it() {
    for (new, expected) in
        [("{ gain: 'ripe_@item' }", "unknown item: \"ripe_pear\""), ("{ sya: '@item' }", "unknown command: \"sya\"")]
    {
        let found = findings(&shop().edit("'One @item.'", new));
        assert!(found.len() == 1 && found[0].starts_with(&format!("game.json5:3 {expected}")), "{found:#?}");
        assert!(found[0].contains("this is with the arguments at rooms/hall.json5:"), "{found:#?}");
    }
    let found = findings(&shop().edit("One @item.", "One @itme."));
    assert!(
        found.len() == 1 && found[0].contains("unknown parameter \"@itme\": did you mean \"@item\"?"),
        "{found:#?}"
    );
    let found = findings(&shop().edit("params: ['item', {", "params: ['@item', {"));
    assert!(found.len() == 1 && found[0].contains("cannot be the name of a parameter"), "{found:#?}");
}

#[test]
fn copies_without_end_are_refused() {
    let grow = |commands: &str| {
        let routine =
            format!("bow: [{{ call: 'grow', with: {{ x: 'a' }} }}], grow: {{ params: 'x', do: [{commands}] }},");
        findings(&shop().edit("bow: ['Thanks.'],", &routine))
    };
    let call = |x: &str| format!("{{ call: 'grow', with: {{ x: {x} }} }},");
    for (commands, limit) in [
        (call("'@x.'"), "32 deep"),
        (call("'@x.'") + &call("'@x,'"), "10000 copies"),
        (call("'@x@x@x@x'"), "8000000 values"),
        (call("[[[[[[[['@x']]]]]]]]"), "128 levels"),
    ] {
        let found = grow(&commands);
        assert!(found.len() == 1 && found[0].contains(limit), "{commands}: {found:#?}");
    }
}

#[test]
fn a_template_that_nothing_uses_is_a_scratch_pad() {
    let draft = shop()
        .edit("bow: ['Thanks.'],", "bow: ['Thanks.'], later: { params: ['x'], do: [{ gain: 'nothing' }] },")
        .with("--- room-types/unused.json5\n{ onEnter: [{ call: 'later' }] }");
    assert_eq!(findings(&draft), [""; 0]);
}

#[test]
fn packing_again_gives_the_same_copies() {
    let mut written = shop().write();
    let [first, second] = [(); 2].map(|()| written.packer.pack().bundle().unwrap().story().routines.len());
    assert_eq!((first, second), (3, 3));
}

#[test]
fn since_reports_a_copy_only_if_a_save_can_hold_it() {
    let losses = |new: Draft| {
        let mut written = new.write();
        written.packer = written.packer.since(shop().bundle());
        let found = written.packer.pack().diagnostics.into_iter().filter(|found| found.code == Code::SaveLoses);
        found.map(|found| found.message).collect::<Vec<_>>()
    };
    assert_eq!(losses(shop().edit("{ count: 1 }]", "{ count: 1, more: 0 }]").edit("One @item", "A @item")), [""; 0]);
    let louder = shop().edit("params: ['item'],", "params: ['item', { loud: false }],");
    assert_eq!(losses(louder.edit("with: { item: 'pear' } }", "with: { item: 'pear', loud: true } }")), [""; 0]);
    let lost = losses(shop().edit("item: 'pear', count: 1", "item: 'pear'"));
    assert!(lost.len() == 1 && lost[0].contains("routine sell(count=1,item=pear)"), "{lost:#?}");
}

#[test]
fn translators_get_each_copy_of_a_line_and_each_id() {
    let draft = shop()
        .edit(
            "name: 'Hall',",
            "name: { id: 'room', text: 'Hall' }, look: { left: [{ id: 'stall', text: 'Hall' }, 'Hm.'] },",
        )
        .edit(
            "['Thanks.']",
            "[{ id: 'one', text: 'Right.' }, { say: ['hero', { id: 'two', text: 'Right.' }] },
              { choice: [{ id: 'option', text: 'Left.' }, { text: { id: 'three', text: 'Right.' } }] }]",
        )
        .with("--- locales/fr.po\nmsgctxt \"one\"\nmsgid \"Right.\"\nmsgstr \"Bon.\"");
    let written = draft.write();
    let template = wayfare(&written.path(""), &["text", ".", "template"]).out;
    for (id, text) in [("room", "Hall"), ("stall", "Hall"), ("one", "Right."), ("two", "Right."), ("three", "Right.")] {
        assert!(template.contains(&format!("msgctxt \"{id}\"\nmsgid \"{text}\"")), "{id}: {template}");
    }
    assert!(template.contains("msgid \"One pear.\"") && template.contains("msgid \"pear stall\""), "{template}");
    assert!(!template.contains("@item") && !template.contains("msgctxt \"option\""), "{template}");

    let mut play = wayfare_pack::Play::start(draft.bundle(), 0);
    play.game_mut().set_language("fr").unwrap();
    play.run("exec { call: 'bow' }\nexpect said Bon.\nexpect said Right.").unwrap();
}
