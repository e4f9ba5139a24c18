//! The import rule of docs/architecture.md, held against the source.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};

/// A folder names only those before it.
const LAYERS: [&str; 16] = [
    "domain", "config", "fetch", "input", "check", "sheet", "report", "proof", "notify", "store",
    "service", "runner", "mcp", "server", "demo", "cli",
];
const ADAPTERS: [&str; 8] = [
    "fetch", "input", "check", "sheet", "report", "proof", "notify", "store",
];
const FACES: [&str; 4] = ["mcp", "server", "demo", "cli"];
/// The ways round the service, which a face could reach without an import.
const BEHIND_THE_SERVICE: [&str; 4] = ["App", "app", "store", "checker"];
const IMPURE: [&str; 7] = ["tokio", "clap", "reqwest", "rusqlite", "axum", "fs", "env"];

/// What one file names, outside its tests.
#[derive(Default)]
struct Names {
    /// The first segment of each path from the crate's root.
    from_root: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl Names {
    /// `depth` is the number of `super`s that lead from the file's module to the crate's root.
    fn of(source: &str, depth: usize) -> Self {
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        // That is an atomic's method, and not the store.
        let code = code.replace(".store(", ".set(");
        let mut names = Self::default();
        names.collect(code.parse().unwrap(), depth);
        names
    }

    fn collect(&mut self, tokens: TokenStream, depth: usize) {
        let mut path: Vec<String> = Vec::new();
        for token in tokens {
            let is_at_root = path == ["crate"] || path == vec!["super"; depth];
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {}
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    if is_at_root {
                        self.from_root.insert(word.clone());
                    }
                    if word == "crate" || word == "super" {
                        path.push(word);
                    } else {
                        path.clear();
                        self.words.insert(word);
                    }
                }
                TokenTree::Group(group) => {
                    if is_at_root {
                        self.from_root.extend(first_words(group.stream()));
                    }
                    path.clear();
                    self.collect(group.stream(), depth);
                }
                _ => path.clear(),
            }
        }
    }
}

/// `a` and `c`, of `a::b, c::{d, e}`.
fn first_words(list: TokenStream) -> Vec<String> {
    let tokens: Vec<String> = list.into_iter().map(|token| token.to_string()).collect();
    let items = tokens.split(|token| token == ",");
    items.filter_map(|item| item.first().cloned()).collect()
}

/// What a file of `layer` names and may not.
fn trespasses(layer: &str, names: &Names) -> Vec<String> {
    let position = LAYERS
        .iter()
        .position(|known| *known == layer)
        .expect("a new folder needs a place in LAYERS");
    let is_face = FACES.contains(&layer);
    let may_import =
        |name: &str| LAYERS[..=position].contains(&name) && !(is_face && ADAPTERS.contains(&name));
    let forbidden_words: &[&str] = match layer {
        "domain" => &IMPURE,
        _ if is_face => &BEHIND_THE_SERVICE,
        _ => &[],
    };
    let imports = names.from_root.iter().filter(|name| !may_import(name));
    let words = names
        .words
        .iter()
        .filter(|word| forbidden_words.contains(&word.as_str()));
    imports.chain(words).cloned().collect()
}

/// Each Rust file below `folder`, by its path from there, with its text.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut paths = vec![folder.to_owned()];
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path
                .strip_prefix(folder)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            files.push((name, std::fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn imports_run_one_way() {
    let mut faults = Vec::new();
    for (name, source) in sources(&root().join("src")) {
        let is_test =
            name.ends_with("tests.rs") || name.contains("/tests/") || name.contains("/simulation");
        let Some((layer, _)) = name.split_once('/').filter(|_| !is_test) else {
            continue;
        };
        let depth = name.trim_end_matches("/mod.rs").split('/').count();
        let found = trespasses(layer, &Names::of(&source, depth));
        faults.extend(found.iter().map(|word| format!("src/{name} names {word}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_import_in_the_wrong_direction_is_caught_however_it_is_written() {
    for (layer, source, caught) in [
        ("fetch", "use crate::store::Store;", "store"),
        (
            "fetch",
            "use crate::{domain::{a, b}, check::Checker};",
            "check",
        ),
        ("fetch", "fn f() { super::super::service::g() }", "service"),
        ("fetch", "use crate::Checker;", "Checker"),
        ("cli", "use crate::fetch::Har;", "fetch"),
        ("cli", "fn f() { service.allow(x).store }", "store"),
        ("domain", "#[derive(clap::Args)] struct A;", "clap"),
    ] {
        assert_eq!(
            trespasses(layer, &Names::of(source, 2)),
            [caught],
            "{source}"
        );
    }
}

/// rustfmt leaves a whole expression as it is when one of its lines cannot fit.
#[test]
fn no_line_passes_120_columns() {
    let mut long = Vec::new();
    for folder in [
        "src",
        "figures/src",
        "probes/src",
        "messages/src",
        "tests/e2e",
    ] {
        for (name, source) in sources(&root().join(folder)) {
            let lines = (1..)
                .zip(source.lines())
                .filter(|(_, line)| line.chars().count() > 120);
            long.extend(lines.map(|(number, _)| format!("{folder}/{name}:{number}")));
        }
    }
    assert!(long.is_empty(), "{long:#?}");
}

/// Each path that `tokens` name, with a list such as `a::{b, c::d}` spelled out.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let mut path = prefix.to_vec();
    let mut goes_on = !prefix.is_empty();
    for token in tokens {
        let is_separator = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':');
        if !is_separator && !goes_on {
            found.push(std::mem::replace(&mut path, prefix.to_vec()));
        }
        match token {
            TokenTree::Ident(word) => path.push(word.to_string()),
            TokenTree::Group(group) => paths(group.stream(), &path, found),
            _ => {}
        }
        goes_on = is_separator;
    }
    found.push(path);
}

/// The modules of the domain that a file in it names. `name` is its path from `src/domain`.
fn domain_imports(name: &str, source: &str) -> BTreeSet<String> {
    let depth = name.trim_end_matches("/mod.rs").split('/').count();
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut found = Vec::new();
    paths(code.parse().unwrap(), &[], &mut found);
    let module = |path: Vec<String>| {
        let roots = [vec!["crate", "domain"], vec!["super"; depth]];
        let root = roots
            .iter()
            .find(|root| path.iter().take(root.len()).eq(root.iter()))?;
        path.get(root.len()).cloned()
    };
    found.into_iter().filter_map(module).collect()
}

#[test]
fn a_module_of_the_domain_is_found_however_it_is_named() {
    let source = "use crate::{domain::{a::{X, y}, b}, store}; use super::c; fn f() { super::super::d::g(h) }";
    assert_eq!(
        Vec::from_iter(domain_imports("task/view.rs", source)),
        ["a", "b", "d"]
    );
}

#[test]
fn the_domain_s_modules_import_in_no_circle() {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (name, source) in sources(&root().join("src/domain")) {
        if !name.ends_with("tests.rs") && !name.contains("/tests/") {
            let module = name.split(['/', '.']).next().unwrap();
            let others = domain_imports(&name, &source)
                .into_iter()
                .filter(|other| other != module);
            imports.entry(module.into()).or_default().extend(others);
        }
    }
    // What is left when those that import nothing are taken away, again and again, is a circle or leads to one.
    for _ in 0..imports.len() {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, others| {
            others.retain(|other| left.contains(other));
            !others.is_empty()
        });
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
