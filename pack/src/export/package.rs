//! A list of files, which can become a folder or a zip archive.

use std::fs;
use std::io::{self, Seek, Write};
use std::path::Path;

use wayfare_engine::Bundle;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Result, failed};
use wayfare_compiler::output::write_atomically;

enum Content {
    Data(Vec<u8>),
    Program(Vec<u8>),
    /// Copied in pieces, since it may be large.
    Bundle(Bundle),
}

impl Content {
    fn size(&self) -> u64 {
        match self {
            Self::Data(bytes) | Self::Program(bytes) => bytes.len() as u64,
            Self::Bundle(bundle) => bundle.source().size(),
        }
    }

    fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Data(bytes) | Self::Program(bytes) => out.write_all(bytes),
            Self::Bundle(bundle) => wayfare_compiler::assets::copy_bundle(bundle, out),
        }
    }
}

/// Paths are relative, and use `/`.
#[derive(Default)]
pub struct Package(Vec<(String, Content)>);

impl Package {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.push((path.into(), Content::Data(bytes.into())));
    }

    pub fn add_program(&mut self, path: impl Into<String>, bytes: Vec<u8>) {
        self.0.push((path.into(), Content::Program(bytes)));
    }

    pub fn add_bundle(&mut self, path: impl Into<String>, bundle: &Bundle) {
        self.0.push((path.into(), Content::Bundle(bundle.clone())));
    }

    /// Replaces each file whole, and leaves whatever else the author keeps in `folder`.
    pub fn write_folder(&self, folder: &Path) -> Result<()> {
        self.0.iter().try_for_each(|(name, content)| {
            let path = folder.join(name);
            let written = write_atomically(&path, |file| content.copy_to(file));
            let marked =
                written.and_then(|()| if let Content::Program(_) = content { mark_runnable(&path) } else { Ok(()) });
            marked.map_err(failed(format_args!("write {}", path.display())))
        })
    }

    /// The archive holds one folder, `top`, unless that is empty. The same package gives the same bytes.
    pub fn write_archive(&self, path: &Path, top: &str) -> Result<()> {
        let write = || -> io::Result<()> {
            let mut zip = ZipWriter::new(tempfile::tempfile_in(path.parent().unwrap_or(Path::new(".")))?);
            self.zip(&mut zip, format!("{top}/").trim_start_matches('/'), |_| None)?;
            let mut archive = zip.finish()?;
            archive.rewind()?;
            write_atomically(path, |file| io::copy(&mut archive, file).map(drop))
        };
        write().map_err(failed(format_args!("write {}", path.display())))
    }

    /// A file that has an `alignment` is stored as it is, at a multiple of that many bytes. The rest are compressed.
    pub fn zip(
        &self,
        zip: &mut ZipWriter<fs::File>,
        prefix: &str,
        alignment: impl Fn(&str) -> Option<u16>,
    ) -> io::Result<()> {
        for (name, content) in &self.0 {
            let options = SimpleFileOptions::default()
                .system(zip::System::Unix)
                .unix_permissions(if let Content::Program(_) = content { 0o755 } else { 0o644 })
                .large_file(content.size() >= 1 << 31);
            let options = match (alignment(name), content) {
                (Some(bytes), _) => options.compression_method(CompressionMethod::Stored).with_alignment(bytes),
                // Nearly all of a bundle is compressed already.
                (None, Content::Bundle(_)) => options.compression_method(CompressionMethod::Stored),
                (None, _) if name.ends_with(".bin") => options.compression_method(CompressionMethod::Stored),
                (None, _) => options.compression_method(CompressionMethod::Deflated),
            };
            zip.start_file(format!("{prefix}{name}"), options)?;
            content.copy_to(zip)?;
        }
        Ok(())
    }
}

#[cfg(unix)]
fn mark_runnable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn mark_runnable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Deletes a file that an earlier export wrote and this one must not leave behind.
pub fn remove_stale(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_file(path).map_err(failed(format_args!("remove {}", path.display())))
    } else {
        Ok(())
    }
}
