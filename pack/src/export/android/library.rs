//! The runtime's shared library, linked by the NDK or, without it, by Rust's own linker.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{LIBRARY, MIN_API};
use crate::export::runtime::{self, Build, Toolchain};
use crate::export::{Builder, ExportError, Result, failed, sources, tool};

/// A kind of processor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Abi {
    /// Phones and tablets
    #[value(name = "arm64-v8a")]
    Arm64,
    /// Emulators and Chromebooks
    #[value(name = "x86_64")]
    X86_64,
}

impl Abi {
    pub(super) const ALL: [Self; 2] = [Self::Arm64, Self::X86_64];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Arm64 => "arm64-v8a",
            Self::X86_64 => "x86_64",
        }
    }

    fn target(self) -> &'static str {
        match self {
            Self::Arm64 => "aarch64-linux-android",
            Self::X86_64 => "x86_64-linux-android",
        }
    }
}

pub type Libraries = BTreeMap<Abi, Vec<u8>>;

/// Each one's processor is read from its ELF header.
pub fn read_all(paths: &[PathBuf]) -> Result<Libraries> {
    let read = |path: &PathBuf| {
        let library = runtime::read(path)?;
        let entry = b"\0wayfare_on_create\0";
        let is_ours = library.starts_with(b"\x7fELF") && library.windows(entry.len()).any(|name| name == entry);
        match library.get(18..20) {
            Some([183, 0]) if is_ours => Ok((Abi::Arm64, library)),
            Some([62, 0]) if is_ours => Ok((Abi::X86_64, library)),
            _ => Err(ExportError(format!("{} is not a {LIBRARY} for arm64-v8a or x86_64", path.display()))),
        }
    };
    paths.iter().map(read).collect()
}

pub fn build_all(abis: &[Abi], ndk_clang: Option<&Path>, builder: &Builder) -> Result<Libraries> {
    let toolchain = builder.toolchain()?;
    let build = |&abi: &Abi| {
        let mut selection = vec!["--package", "wayfare-android", "--lib", "--crate-type", "cdylib"];
        let joined = |option: &str, path: &Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let (mut arguments, to_linker) = if let Some(clang) = ndk_clang {
            let target = format!("-Clink-arg=--target={}{MIN_API}", abi.target());
            (vec![joined("-Clinker=", clang), target.into()], "-Clink-arg=-Wl,")
        } else {
            selection.extend(["--features", "without-ndk"]);
            let stubs = joined("-Lnative=", &stubs(abi, &toolchain)?);
            (vec![joined("-Clinker=", &toolchain.lld()?), "-Clinker-flavor=ld.lld".into(), stubs], "-Clink-arg=")
        };
        let soname = format!("-soname={LIBRARY}");
        let options = ["-zdefs", "-zmax-page-size=16384", "-zcommon-page-size=16384", "--build-id", &soname];
        arguments.extend(options.map(|option| format!("{to_linker}{option}").into()));
        let build = Build { target: abi.target(), selection: &selection, rustc_arguments: arguments, file: LIBRARY };
        Ok((abi, toolchain.build(build)?))
    };
    BTreeSet::from_iter(abis).into_iter().map(build).collect()
}

/// A folder of libraries that stand in for the system's while linking. Each has only the names that its list in
/// `android/imports` allows, so anything else that the runtime calls fails the link here and not on a phone.
fn stubs(abi: Abi, toolchain: &Toolchain) -> Result<PathBuf> {
    let folder = toolchain.cache.join("stubs").join(abi.name());
    let write = |name: &str, text: &str| {
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), text));
        written.map_err(failed(format_args!("write to {}", folder.display())))
    };
    // Rust's standard library links to libunwind. The runtime's `without-ndk` feature supplies the few functions it
    // calls.
    write("libunwind.a", "!<arch>\n")?;
    for (list, bytes) in sources::under("android/imports/")? {
        let text = String::from_utf8_lossy(bytes);
        let names = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let symbols: String = names.map(|name| format!("{name} = .; QUAD(0);\n")).collect();
        write("stub.ld", &format!("SECTIONS {{ .text : {{ QUAD(0);\n{symbols}}} }}"))?;
        let library = list.replace(".txt", ".so");
        let machine = if abi == Abi::Arm64 { "aarch64linux" } else { "elf_x86_64" };
        let mut link = Command::new(toolchain.lld()?);
        link.current_dir(&folder).args(["-flavor", "gnu", "-shared", "-m", machine, "-T", "stub.ld", "libunwind.a"]);
        tool::output(link.args(["-soname", &library, "-o", &library]))?;
    }
    Ok(folder)
}
