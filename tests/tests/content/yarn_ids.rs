//! `wayfare text tag`.

use std::fs;

use crate::command::wayfare;
use crate::draft::Draft;

#[test]
fn tagging_gives_each_line_an_id_of_its_own_and_changes_nothing_else() {
    let written =
        Draft::new("--- game.json5\n{ id: 'a', title: 'A', start: { room: 'a' } }\n--- rooms/a.json5\n{ name: 'A' }\n")
            .write();
    let yarn = "\u{feff}title: A\r\n---\r\nHi.@ // one\r\nHi.@\r\n-> Go <<once>> #loud@\r\n  Old. #line:old\r\nOld. #shadow:old\r\n<<wait 1>>\r\n===\r\n";
    let (folder, path) = (written.path(""), written.path("dialogue/a.yarn"));
    fs::create_dir(written.path("dialogue")).unwrap();
    fs::write(&path, yarn.replace('@', "")).unwrap();
    assert!(wayfare(&folder, &["text", ".", "tag"]).err.contains("3 new ids"));

    let tagged = fs::read_to_string(&path).unwrap();
    let ids = tagged.split(" #line:").skip(1).map(|rest| &rest[..8]).filter(|id| !id.starts_with("old"));
    assert_eq!(ids.fold(tagged.clone(), |text, id| text.replacen(&format!(" #line:{id}"), "@", 1)), yarn);
    assert_eq!(wayfare(&folder, &["check", "."]).status, 0);
    assert!(wayfare(&folder, &["text", ".", "tag"]).err.contains("Every line has an id"));
}
