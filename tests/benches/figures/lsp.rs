//! The language server on the large game, from the editor's message to the answer, through pipes.

use std::time::Duration;

use wayfare_pack::Packer;
use wayfare_tests::editor::Editor;

use crate::table::{Table, median, time, timed};

const ROOM: &str = "rooms/room0.json5";
const GAME: &str = "game.json5";
/// Long enough for the pack that the server starts when the first file is opened.
const SETTLING: Duration = Duration::from_secs(5);

pub fn measure(table: &mut Table) {
    let [(_, game), _] = crate::games();
    // The server's own pack then finds the art in the cache.
    assert!(Packer::new(&game).pack().bundle().is_some());
    let mut editor = Editor::start(&game);
    let (room, whole) = (editor.text(ROOM), editor.text(GAME));
    table.row("Language server: first diagnostics", "", time(timed(|| editor.check(ROOM, &room))));
    std::thread::sleep(SETTLING);
    let mut row = |what: &str, target: u64, took: Duration| {
        let met = took <= Duration::from_millis(target);
        table.row(format!("Language server: {what}"), format!("{target} ms"), time(took)).met(met);
    };

    let mut edits = 0;
    for (what, file, text, word) in
        [("a room", ROOM, &room, "\"room1\""), ("the game's file", GAME, &whole, "\"items/3\"")]
    {
        let took = median(9, || {
            edits += 1;
            let mistaken = text.replacen(word, &format!("\"slip{edits}\""), 1);
            let is_new = |(marked, _): &(String, String)| marked.contains(&format!("slip{edits}"));
            timed(|| assert!(editor.check(file, &mistaken).iter().any(is_new)))
        });
        editor.check(file, text);
        row(&format!("diagnostics after an edit to {what}"), 200, took);
    }

    // Each is typed with its quote still open, so the file does not parse, and a check runs beside it.
    let typings = [
        ("an item", "\"gain\": \"token0\"", "\"gain\": \"tok|", "token7"),
        ("a flag", "\"if\": \"given0\"", "\"if\": \"giv|", "given7"),
        ("a field", "\"gain\": \"token0\"", "\"ga|", "gain"),
    ];
    for (what, written, typed, wanted) in typings {
        let took = median(9, || {
            editor.check(ROOM, &room);
            let typing = room.replacen(written, typed, 1);
            timed(|| assert!(editor.complete(ROOM, &typing).iter().any(|it| it == wanted)))
        });
        row(&format!("completion of {what}"), 50, took);
    }
    editor.stop();
}
