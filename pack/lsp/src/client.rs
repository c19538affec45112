//! The way to the editor, which every thread shares.

use std::io::Write;
use std::sync::{Arc, Mutex};

use lsp_server::{Message, Notification};
use lsp_types::notification::ShowMessage;
use lsp_types::{MessageType, ShowMessageParams};
use wayfare_compiler::files::lock;

#[derive(Clone)]
pub(crate) struct Client(Arc<Mutex<Box<dyn Write + Send>>>);

impl Client {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Box::new(output))))
    }

    pub fn send(&self, message: impl Into<Message>) {
        // Writing fails only once the editor has gone, and then the input ends too.
        let _ = message.into().write(&mut *lock(&self.0));
    }

    pub fn notify<N: lsp_types::notification::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    pub fn warn(&self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }
}
