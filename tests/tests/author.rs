//! Reloading and dragging in the real window, on a virtual display, by real clicks and keys.

use std::path::Path;

use wayfare_engine::{FlagValue, Game};
use wayfare_pack::Packer;
use wayfare_tests::display::{Display, Running, eventually};
use wayfare_tests::program;

const ROOM: &str = "{ name: 'Hall', hero: false, props: { mural: { name: 'mural', img: 'mural' } },
  on: [{ verb: 'look', a: 'mural', do: [{ inc: 'looks', by: 1 }] }] }";

/// The mural covers the middle of the room, wherever the window puts that.
const LAYOUT: &str = "// The long wall.\n{ props: { mural: { x: 320, y: 380, /* tall */ h: 360 } } }\n";

const MURAL: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="36"><rect width="60" height="36"/></svg>"#;

fn write(file: &Path, text: &str) {
    std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(file, text)).unwrap();
}

#[test]
fn the_window_reloads_edits_survives_a_broken_one_and_saves_a_drag() {
    let (display, folder) = (Display::start().expect("this test needs Xvfb"), tempfile::TempDir::new().unwrap());
    let [game, data, log] = ["my game", "data", "log"].map(|name| folder.path().join(name));
    let [room, layout] = ["rooms/hall.json5", "layout/hall.json5"].map(|file| game.join(file));
    write(&game.join("game.json5"), "{ id: 'mural', title: 'Mural', start: { room: 'hall' } }");
    write(&game.join("art/mural.svg"), MURAL);
    write(&room, ROOM);
    write(&layout, LAYOUT);
    let bundle = Packer::new(&game).pack().bundle().unwrap().clone();

    let mut command = display.command(program("wayfare"));
    command.arg("play").arg(&game).arg("--data-dir").arg(&data).stderr(std::fs::File::create(&log).unwrap());
    let mut player = Running(command.spawn().unwrap());
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    let xdotool = |words: &str| {
        let output = display.command("xdotool").args(words.split(' ')).output().expect("this test needs xdotool");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
    };
    let window = eventually("a window opened", || {
        assert_eq!(player.0.try_wait().unwrap(), None, "the player ended: {}", read(&log));
        xdotool("search --onlyvisible --name ^Mural$")
    });
    xdotool(&format!("windowfocus {window} mousemove --window {window} 450 380")).unwrap();
    let look = |total: i64| {
        xdotool("sleep 0.7 click 1").unwrap();
        eventually(&format!("the autosave counted {total}"), || {
            let mut saved = Game::new(bundle.clone(), 0);
            let files = std::fs::read_dir(data.join("mural"))
                .ok()?
                .flatten()
                .filter_map(|file| std::fs::read(file.path()).ok());
            files
                .into_iter()
                .find(|bytes| saved.load(bytes).is_ok() && saved.flag("looks") == Some(FlagValue::Int(total)))
        });
    };
    let logged = |words: &str| eventually(words, || read(&log).contains(words).then_some(()));

    look(1);
    write(&room, &ROOM.replace("by: 1", "by: 10"));
    logged("Reloaded");
    look(11);
    write(&room, &ROOM.replace("inc:", "inc"));
    logged("error[syntax]");
    look(21);
    write(&room, ROOM);

    xdotool("key F1 mousedown 1 mousemove_relative 30 0 mousemove_relative 30 0 mouseup 1").unwrap();
    let dragged = eventually("the drag was saved", || Some(read(&layout)).filter(|text| text != LAYOUT));
    let (before, after) = LAYOUT.split_once("320").unwrap();
    let x: f64 =
        dragged.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).expect(&dragged).parse().unwrap();
    assert!((340.0..400.0).contains(&x), "{dragged}");
    xdotool("key ctrl+z").unwrap();
    eventually("the drag was undone", || (read(&layout) == LAYOUT).then_some(()));
}
