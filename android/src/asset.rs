//! The bundle, read by offset from inside the APK.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use wayfare_engine::Source;
use winit::platform::android::activity::AndroidApp;

pub struct Asset {
    apk: File,
    start: u64,
    size: u64,
}

impl Asset {
    pub fn open(app: &AndroidApp, name: &CStr) -> io::Result<Self> {
        let asset =
            app.asset_manager().open(name).ok_or_else(|| io::Error::other(format!("{name:?} is not in the app")))?;
        let place =
            asset.open_file_descriptor().map_err(|_| io::Error::other(format!("{name:?} is compressed in the app")))?;
        Ok(Self { apk: place.fd.into(), start: place.offset as u64, size: place.size as u64 })
    }
}

impl Source for Asset {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.apk.read_exact_at(buffer, self.start + offset)
    }
}
