//! The conversation with the editor: each message goes to what handles it.

use std::io::{self, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::channel;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::client::Client;
use crate::rename::Abilities;
use crate::workspace::{Open, Workspace};
use crate::{completion, navigation, rename, uri};

type Failure = (ErrorCode, String);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    client: Client,
    workspace: Workspace,
    abilities: Abilities,
    phase: Phase,
}

/// Serves one editor, until it says `exit` or the input ends.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let (heard, messages) = channel();
    // Reading never waits for writing, so an editor that does one at a time cannot lock us up.
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(message) = Message::read(&mut input).transpose() {
            if heard.send(message).is_err() {
                break;
            }
        }
    })?;
    let client = Client::new(output);
    let workspace = Workspace::new(client.clone())?;
    let mut server = Server { client, workspace, abilities: Abilities::default(), phase: Phase::Starting };
    for message in messages {
        match message {
            Ok(Message::Request(request)) => server.answer(request),
            Ok(Message::Notification(notice)) if notice.method == told::Exit::METHOD => {
                let is_abrupt = server.phase != Phase::ShutDown;
                return if is_abrupt { Err(io::Error::other("the editor sent exit before shutdown")) } else { Ok(()) };
            }
            Ok(Message::Notification(notice)) => server.hear(notice),
            Ok(Message::Response(_)) => {}
            // After a bad body the next message can still be found. After a bad header it cannot.
            Err(error) if error.to_string().starts_with("malformed LSP payload") => eprintln!("{error}"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    let trigger_characters = Some(["'", "\"", ".", "/", "$", "<"].map(String::from).into());
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..Default::default()
    }
}

fn read<T: DeserializeOwned>(mut params: Value) -> Result<T, Failure> {
    uri::tidy(&mut params);
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn json(answer: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(answer).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

fn refusal(reason: String) -> Failure {
    (ErrorCode::RequestFailed, reason)
}

/// The paths of a list of workspace folders.
fn folders(list: &Value) -> Vec<PathBuf> {
    list.as_array().into_iter().flatten().filter_map(|folder| uri::to_path(folder["uri"].as_str()?)).collect()
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) {
        let fault = || (ErrorCode::InternalError, format!("{method} met a fault in Wayfare; the server's log has it"));
        let answer = catch_unwind(AssertUnwindSafe(|| self.work_out(&method, params)));
        self.client.send(match answer.unwrap_or_else(|_| Err(fault())) {
            Ok(answer) => Response { id, response_result: Ok(answer) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn work_out(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        match (self.phase, method) {
            (Phase::Starting, asked::Initialize::METHOD) => json(self.initialize(&params)),
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "initialize comes first".into())),
            (Phase::ShutDown, _) | (_, asked::Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for {method}")))
            }
            (_, asked::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, asked::Completion::METHOD) => json(self.at(params)?.map(|(file, at)| completion::complete(&file, at))),
            (_, asked::HoverRequest::METHOD) => {
                json(self.at(params)?.and_then(|(file, at)| navigation::hover(&file, at)))
            }
            (_, asked::GotoDefinition::METHOD) => {
                json(self.at(params)?.and_then(|(file, at)| navigation::definition(&file, at)))
            }
            (_, asked::References::METHOD) => {
                let declarations = params["context"]["includeDeclaration"] != false;
                json(self.at(params)?.and_then(|(file, at)| navigation::references(&file, at, declarations)))
            }
            (_, asked::DocumentSymbolRequest::METHOD) => {
                let params: DocumentSymbolParams = read(params)?;
                json(self.workspace.file(&params.text_document.uri).and_then(|file| navigation::outline(&file)))
            }
            (_, asked::WorkspaceSymbolRequest::METHOD) => {
                let params: WorkspaceSymbolParams = read(params)?;
                json(navigation::search(&self.workspace.games(), &params.query))
            }
            (_, asked::PrepareRenameRequest::METHOD) => match self.at(params)? {
                Some((file, at)) => json(rename::prepare(&file, at).map_err(refusal)?),
                None => Ok(Value::Null),
            },
            (_, asked::Rename::METHOD) => {
                let new_name = read::<RenameParams>(params.clone())?.new_name;
                let (file, at) = self.at(params)?.ok_or_else(|| refusal("this file is no part of a game".into()))?;
                json(rename::rename(&file, at, &new_name, self.abilities, &self.client).map_err(refusal)?)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no request {method}"))),
        }
    }

    /// The file that a request is about, and the offset of its position.
    fn at(&mut self, params: Value) -> Result<Option<(Open, usize)>, Failure> {
        let TextDocumentPositionParams { text_document, position } = read(params)?;
        Ok(self.workspace.file(&text_document.uri).map(|file| {
            let offset = file.document.text.offset(position);
            (file, offset)
        }))
    }

    /// Takes only what it needs of `params`, so that no capability of a newer editor can stop it.
    fn initialize(&mut self, params: &Value) -> InitializeResult {
        self.phase = Phase::Serving;
        self.abilities = Abilities::of(&params["capabilities"]["workspace"]["workspaceEdit"]);
        let root = params["rootUri"].as_str().and_then(uri::to_path).or(params["rootPath"].as_str().map(PathBuf::from));
        for folder in folders(&params["workspaceFolders"]).into_iter().chain(root) {
            self.workspace.add_folder(&folder);
        }
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        InitializeResult {
            capabilities: capabilities(),
            server_info: Some(ServerInfo { name: "wayfare".into(), version }),
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) {
        if let Some(Err((_, error))) = (self.phase == Phase::Serving).then(|| self.follow(&method, params)) {
            eprintln!("{method} is ignored: {error}");
        }
    }

    fn follow(&mut self, method: &str, params: Value) -> Result<(), Failure> {
        let workspace = &mut self.workspace;
        match method {
            told::DidOpenTextDocument::METHOD => {
                workspace.open(read::<DidOpenTextDocumentParams>(params)?.text_document)
            }
            told::DidChangeTextDocument::METHOD => workspace.change(read(params)?),
            told::DidCloseTextDocument::METHOD => {
                workspace.close(&read::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            told::DidSaveTextDocument::METHOD => {
                workspace.saved(&read::<DidSaveTextDocumentParams>(params)?.text_document.uri);
            }
            told::DidChangeWatchedFiles::METHOD => {
                for change in read::<DidChangeWatchedFilesParams>(params)?.changes {
                    workspace.saved(&change.uri);
                }
            }
            told::DidChangeWorkspaceFolders::METHOD => {
                for folder in folders(&params["event"]["removed"]) {
                    workspace.remove_folder(&folder);
                }
                for folder in folders(&params["event"]["added"]) {
                    workspace.add_folder(&folder);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
