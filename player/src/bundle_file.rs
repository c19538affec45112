//! A bundle in a file, read by offset.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use wayfare_engine::{Bundle, BundleError, Source};

use crate::PlayerError;

struct BundleFile {
    file: Mutex<File>,
    size: u64,
}

impl Source for BundleFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}

/// Opens a `.wfb` file. Only its index and rules are read now; art and sound are read and checked as they are needed.
pub fn open_bundle(path: &Path) -> Result<Bundle, PlayerError> {
    let about = std::fs::metadata(path).map_err(BundleError::Io)?;
    if !about.is_file() {
        return Err(BundleError::NotABundle.into());
    }
    let file = Mutex::new(File::open(path).map_err(BundleError::Io)?);
    Ok(Bundle::open(BundleFile { file, size: about.len() })?)
}
