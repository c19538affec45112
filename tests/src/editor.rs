//! An editor that talks to the language server through pipes.

use std::collections::HashMap;
use std::io::{BufReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, io};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// Files are named by their paths from the workspace's folder.
pub struct Editor {
    folder: PathBuf,
    input: PipeWriter,
    output: Receiver<Message>,
    server: JoinHandle<io::Result<()>>,
    count: i32,
    open: HashMap<String, String>,
    /// By file: the last `publishDiagnostics` since it was edited.
    published: HashMap<String, Value>,
    /// What the server has asked to be shown.
    pub messages: Vec<String>,
}

fn offset(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

impl Editor {
    pub fn start(folder: &Path) -> Self {
        let edit = json!({ "documentChanges": true, "resourceOperations": ["rename"] });
        Self::with_capabilities(folder, json!({ "workspace": { "workspaceEdit": edit } }))
    }

    pub fn with_capabilities(folder: &Path, capabilities: Value) -> Self {
        let ((reads, input), (answers, writes)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        let server = thread.spawn(move || wayfare_lsp::serve(reads, writes)).unwrap();
        let (heard, output) = channel();
        std::thread::spawn(move || {
            let mut answers = BufReader::new(answers);
            while Message::read(&mut answers).unwrap().is_some_and(|message| heard.send(message).is_ok()) {}
        });
        let (open, published, messages) = Default::default();
        let mut editor = Self { folder: folder.into(), input, output, server, count: 0, open, published, messages };
        editor.ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn stop(mut self) {
        self.ask("shutdown", Value::Null).unwrap();
        self.tell("exit", Value::Null);
        self.server.join().unwrap().unwrap();
    }

    pub fn uri(&self, file: &str) -> String {
        let path = self.folder.join(file);
        let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        format!("file://{}", path.to_str().unwrap().bytes().map(encode).collect::<String>())
    }

    fn file(&self, uri: &Value) -> String {
        let uri = uri.as_str().unwrap();
        let mut parts = uri.strip_prefix(&self.uri("")).unwrap_or(uri).split('%');
        let mut bytes = Vec::from(parts.next().unwrap());
        for part in parts {
            bytes.extend([u8::from_str_radix(&part[..2], 16).unwrap()].iter().chain(&part.as_bytes()[2..]));
        }
        String::from_utf8(bytes).unwrap()
    }

    /// As it is open, or else as it is saved.
    pub fn text(&self, file: &str) -> String {
        let saved = || fs::read_to_string(self.folder.join(file)).unwrap().trim_start_matches('\u{feff}').to_owned();
        self.open.get(file).cloned().unwrap_or_else(saved)
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    fn hear(&mut self) -> Message {
        let message =
            self.output.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no more came: {:#?}", self.published));
        match &message {
            Message::Notification(it) if it.method == "window/showMessage" => {
                self.messages.push(it.params["message"].as_str().unwrap().to_owned());
            }
            Message::Notification(it) => _ = self.published.insert(self.file(&it.params["uri"]), it.params.clone()),
            Message::Request(_) | Message::Response(_) => {}
        }
        message
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.hear() {
                assert_eq!(response.id, self.count.into());
                return response.response_result;
            }
        }
    }

    /// Opens the file with this text, or changes the part of it that differs. Nothing is saved.
    pub fn edit(&mut self, file: &str, text: &str) {
        self.count += 1;
        let mut document = json!({ "uri": self.uri(file), "version": self.count });
        match self.open.insert(file.into(), text.into()) {
            None => {
                (document["languageId"], document["text"]) = (json!(""), json!(text));
                self.tell("textDocument/didOpen", json!({ "textDocument": document }));
            }
            Some(old) => {
                let same = old.chars().zip(text.chars()).take_while(|&(a, b)| a == b && a != '\r');
                let start: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
                let range = json!({ "start": position(&old, start), "end": position(&old, old.len()) });
                let changes = json!([{ "range": range, "text": text[start..] }]);
                self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
            }
        }
    }

    pub fn close(&mut self, file: &str) {
        self.open.remove(file);
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    /// Waits until the file's diagnostics fit, and gives each as the text that it underlines and its message.
    pub fn diagnostics(&mut self, file: &str, fit: impl Fn(&[Value]) -> bool) -> Vec<(String, String)> {
        while !self.published.get(file).is_some_and(|it| fit(it["diagnostics"].as_array().unwrap())) {
            self.hear();
        }
        let (text, all) = (self.text(file), self.published[file]["diagnostics"].as_array().unwrap());
        let underlined = |range: &Value| text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned();
        all.iter().map(|it| (underlined(&it["range"]), it["message"].as_str().unwrap().to_owned())).collect()
    }

    /// Edits a file, and waits for the diagnostics of that version.
    pub fn check(&mut self, file: &str, text: &str) -> Vec<(String, String)> {
        self.edit(file, text);
        while self.published.get(file).is_none_or(|it| it["version"] != self.count) {
            self.hear();
        }
        self.diagnostics(file, |_| true)
    }

    /// Asks at the `|` of `around`, which is otherwise a part of the file.
    pub fn ask_at(
        &mut self,
        method: &str,
        file: &str,
        around: &str,
        mut params: Value,
    ) -> Result<Value, ResponseError> {
        let (text, (before, after)) = (self.text(file), around.split_once('|').unwrap());
        let start = text.find(&format!("{before}{after}")).unwrap_or_else(|| panic!("{file} has no {around}:\n{text}"));
        params["textDocument"] = json!({ "uri": self.uri(file) });
        params["position"] = position(&text, start + before.len());
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// Types a text with `|` for the cursor, and gives what each completion would write.
    pub fn complete(&mut self, file: &str, text: &str) -> Vec<String> {
        self.edit(file, &text.replacen('|', "", 1));
        let items = self.ask_at("completion", file, text, json!({})).unwrap();
        items.as_array().unwrap().iter().map(|it| it["textEdit"]["newText"].as_str().unwrap().to_owned()).collect()
    }

    /// A location as `file:line text`, with the line counted from 1.
    pub fn describe(&self, location: &Value) -> String {
        let (file, range) = (self.file(&location["uri"]), &location["range"]);
        let (text, line) = (self.text(&file), range["start"]["line"].as_u64().unwrap() + 1);
        format!("{file}:{line} {}", &text[offset(&text, &range["start"])..offset(&text, &range["end"])])
            .trim()
            .to_owned()
    }

    /// Renames the name at the `|` of `around`, makes the edit and saves it. The error is why the server refused.
    pub fn rename(&mut self, file: &str, around: &str, new: &str) -> Result<(), String> {
        let edit = self.ask_at("rename", file, around, json!({ "newName": new })).map_err(|error| error.message)?;
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.apply(&json!(uri), edits);
        }
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            if change["kind"] == "rename" {
                let [old, new] = ["oldUri", "newUri"].map(|key| self.file(&change[key]));
                fs::rename(self.folder.join(&old), self.folder.join(new)).unwrap();
                self.close(&old);
            } else {
                self.apply(&change["textDocument"]["uri"], &change["edits"]);
            }
        }
        self.tell("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": self.uri(file), "type": 2 }] }));
        Ok(())
    }

    fn apply(&mut self, uri: &Value, edits: &Value) {
        let file = self.file(uri);
        let (old, mut text) = (self.text(&file), self.text(&file));
        for edit in edits.as_array().unwrap().iter().rev() {
            let bytes = offset(&old, &edit["range"]["start"])..offset(&old, &edit["range"]["end"]);
            text.replace_range(bytes, edit["newText"].as_str().unwrap());
        }
        fs::write(self.folder.join(&file), &text).unwrap();
        if self.open.contains_key(&file) {
            self.edit(&file, &text);
        }
    }
}
