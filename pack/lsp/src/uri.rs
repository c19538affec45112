//! File URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
/// What editors leave as it is in a file's name, though a URI may not hold it. Letters past ASCII are always encoded.
const UNFIT: &AsciiSet =
    &AsciiSet::EMPTY.add(b' ').add(b'[').add(b']').add(b'{').add(b'}').add(b'^').add(b'`').add(b'|').add(b'"');

pub(crate) fn to_path(uri: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    let path = decoded.strip_prefix("//localhost").or(decoded.strip_prefix("//")).filter(|rest| rest.starts_with('/'));
    let path = path.unwrap_or(&decoded);
    let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
    Some(PathBuf::from(&path[usize::from(has_drive)..]))
}

pub(crate) fn of(path: &Path) -> Uri {
    let path = path.to_string_lossy();
    let path = if cfg!(windows) { path.replace('\\', "/").into() } else { path };
    // A network path has its host after two slashes, and a drive comes after three.
    let slashes = ["///", "//", ""][(path.len() - path.trim_start_matches('/').len()).min(2)];
    format!("file:{slashes}{}", utf8_percent_encode(&path, IN_A_PATH)).parse().expect("every odd letter is encoded")
}

/// Encodes what an editor has left unencoded in the URI of a message's document.
pub(crate) fn tidy(params: &mut Value) {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = utf8_percent_encode(uri, UNFIT).to_string();
    }
}
