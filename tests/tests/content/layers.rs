//! Imports run one way between the folders and top-level files of each crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use wayfare_tests::in_checkout;

/// Stands for what a crate's `lib.rs` defines itself. It may import any module, so no module may import it.
const ROOT: &str = "lib";

/// For each module, the modules that it imports, each with a file that does so.
type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// The words and punctuation of a source file, without its comments and its unit tests.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let len = match first {
                _ if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
                _ if rest.starts_with("::") => 2,
                _ => first.len_utf8(),
            };
            tokens.push(&rest[..len]);
            rest = rest[len..].trim_start();
        }
    }
    tokens
}

/// Takes a path from the front of `tokens`, and gives the paths that it stands for: `a::{b, c}` is `a::b` and `a::c`.
fn take_paths<'a>(tokens: &mut &[&'a str]) -> Vec<Vec<&'a str>> {
    let first = *tokens.split_off_first().unwrap();
    if first == "{" {
        let mut paths = Vec::new();
        while tokens[0] != "}" {
            match tokens {
                [",", ..] => *tokens = &tokens[1..],
                ["as", ..] => *tokens = &tokens[2..],
                _ => paths.extend(take_paths(tokens)),
            }
        }
        *tokens = &tokens[1..];
        return paths;
    }
    let Some(rest) = tokens.strip_prefix(&["::"]) else { return vec![vec![first]] };
    *tokens = rest;
    take_paths(tokens).into_iter().map(|path| [vec![first], path].concat()).collect()
}

/// Every path that follows one of the words in `starts`, with that word.
fn paths<'a>(mut tokens: &[&'a str], starts: &[&str]) -> Vec<Vec<&'a str>> {
    let mut paths = Vec::new();
    while let Some(at) = tokens.iter().position(|token| starts.contains(token)) {
        tokens = &tokens[at + usize::from(tokens[at] == "use")..];
        paths.extend(take_paths(&mut tokens));
    }
    paths
}

/// The source files under `folder`, by their paths from it, without the files of unit tests.
fn sources(folder: &Path, prefix: &str, found: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap());
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            sources(&path, &format!("{name}/"), found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.insert(name, fs::read_to_string(path).unwrap().replace('\r', ""));
        }
    }
}

fn module_of(file: &str) -> &str {
    file.split('/').next().unwrap()
}

fn imports(files: &BTreeMap<String, String>) -> Imports {
    let files: BTreeMap<&str, _> = files.iter().map(|(name, source)| (name.as_str(), tokens(source))).collect();
    let modules: BTreeSet<_> = files.keys().map(|file| module_of(file)).collect();
    let defines = |module: &str, name: &str| {
        let is_definition = |pair: &[&str]| {
            pair[1] == name && ["struct", "enum", "trait", "type", "fn", "const", "static"].contains(&pair[0])
        };
        files.iter().any(|(file, tokens)| module_of(file) == module && tokens.windows(2).any(is_definition))
    };
    let mut exported = paths(&files[ROOT], &["use"]);
    for path in &mut exported {
        path.retain(|&part| part != "self" && part != "crate");
    }
    // The module behind a name at the crate's root, if it is one of this crate.
    let resolve = |name| {
        let exports = |path: &&Vec<&str>| match path[..] {
            [module, .., "*"] => defines(module, name),
            _ => path.last() == Some(&name),
        };
        let module =
            if modules.contains(name) { Some(name) } else { exported.iter().find(exports).map(|path| path[0]) };
        module.or((name == "*" || defines(ROOT, name)).then_some(ROOT)).filter(|module| modules.contains(module))
    };

    let mut imports = Imports::new();
    for (&file, tokens) in files.iter().filter(|(file, _)| ![ROOT, "main"].contains(file)) {
        let depth = file.trim_end_matches("/mod").split('/').count();
        let imported = imports.entry(module_of(file).into()).or_default();
        for path in paths(tokens, &["crate", "super"]) {
            let climbed = path.iter().take_while(|&&part| part == "super").count();
            let name = if path[0] == "crate" { path.get(1) } else { path.get(depth).filter(|_| climbed == depth) };
            // What a macro fills in is not known here.
            let name = name.filter(|&&name| name != "$");
            if let Some(module) = name.and_then(|&name| resolve(name)).filter(|&module| module != module_of(file)) {
                imported.insert(module.into(), format!("{file}.rs"));
            }
        }
    }
    imports
}

/// The imports that break `order`, and those that are part of a circle. A module need not be in `order`.
fn faults(imports: &Imports, order: &[&str]) -> Vec<String> {
    let reached_from = |start: &str| {
        let (mut reached, mut due) = (BTreeSet::new(), vec![start.to_owned()]);
        while let Some(module) = due.pop() {
            let next = imports.get(&module).into_iter().flat_map(BTreeMap::keys);
            due.extend(next.filter(|&next| reached.insert(next.clone())).cloned());
        }
        reached
    };
    let rank = |module: &str| order.iter().position(|&listed| listed == module);
    let unknown = order.iter().filter(|&&module| !imports.contains_key(module));
    let mut faults: Vec<_> = unknown.map(|module| format!("there is no module {module}")).collect();
    for (from, imported) in imports {
        for (to, file) in imported {
            if to == ROOT {
                faults.push(format!("{file} imports what lib.rs defines"));
            } else if reached_from(to).contains(from) {
                faults.push(format!("{file} imports {to}, which leads back to {from}"));
            } else if rank(from).zip(rank(to)).is_some_and(|(from, to)| from < to) {
                faults.push(format!("{file} imports {to}, which comes later"));
            }
        }
    }
    faults
}

/// `order` lists modules, each of which may import only those before it.
fn check(folder: &str, order: &str) {
    let mut files = BTreeMap::new();
    sources(&in_checkout(folder), "", &mut files);
    let imports = imports(&files);
    let faults = faults(&imports, &order.split_whitespace().collect::<Vec<_>>());
    assert!(faults.is_empty(), "in {folder}:\n{}", faults.join("\n"));
}

#[test]
fn the_engine_imports_in_its_order() {
    check("engine/src", "rules facts stage sequences travel controls run view save game");
}

#[test]
fn the_compiler_imports_in_its_order() {
    let order = "diagnostics files syntax locale assets tilemap navmesh symbols commands content lower lint playscript";
    check("pack/compiler/src", order);
}

#[test]
fn the_player_imports_in_its_order() {
    check("player/src", "platform site paint render audio storage ui shell window browser");
}

#[test]
fn the_language_server_imports_in_its_order() {
    check("pack/lsp/src", "text uri client game diagnostics workspace names completion navigation rename server");
}

#[test]
fn the_format_has_no_circle() {
    check("engine/format/src", "");
}

#[test]
fn the_hints_import_in_their_order() {
    check("engine/hints/src", "model guidebook plan guide");
}

#[test]
fn the_prover_has_no_circle() {
    check("pack/prover/src", "");
}

#[test]
fn the_editor_has_no_circle() {
    check("pack/editor/src", "");
}

#[test]
fn the_command_has_no_circle() {
    check("pack/src", "");
}

#[test]
fn a_backward_import_is_found_however_it_is_written() {
    let found = |low: &str, high: &str| {
        let files = [
            ("lib", "pub use high::{Other, Top}; pub use more::*; struct Own;"),
            ("low/mod", ""),
            ("low/inner", low),
            ("high", high),
            ("more", "use crate::low; pub struct Globbed;"),
        ];
        faults(&imports(&files.map(|(name, source)| (name.into(), source.into())).into()), &["low", "high"])
    };
    let backward = ["low/inner.rs imports high, which comes later"];
    assert_eq!(found("use crate::high::Top;", ""), backward);
    assert_eq!(found("use crate::{low::{a, b}, Top as T};", ""), backward);
    assert_eq!(found("fn f() { super::super::high::g() }", ""), backward);
    assert_eq!(found("use crate::Own;", ""), ["low/inner.rs imports what lib.rs defines"]);
    assert_eq!(found("use crate::Globbed;", "")[0], "low/inner.rs imports more, which leads back to low");
    assert_eq!(
        found("use super::high; // crate\n/// [`crate::Top`]\npub(crate) struct A;", "use super::low;"),
        [""; 0]
    );
}
