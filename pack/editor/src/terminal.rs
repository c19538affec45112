//! How the editor reaches the terminal that started it.

use wayfare_compiler::Diagnostic;

/// The default prints nothing.
#[derive(Clone, Copy)]
pub struct Terminal {
    /// Prints one line.
    pub note: fn(&str),
    /// Prints errors and warnings.
    pub show: fn(&[Diagnostic]),
}

impl Default for Terminal {
    fn default() -> Self {
        Self { note: |_| {}, show: |_| {} }
    }
}
