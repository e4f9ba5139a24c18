//! The import rule of docs/architecture.md, held against the source.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::LazyLock,
};

use proc_macro2::{TokenStream, TokenTree};
use regex::Regex;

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

static USE_LINES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r"(?m)^(pub\S* )?use [^;]*;", r"(?m)^pub\S* use [^;]*;"].map(|line| Regex::new(line).unwrap())
});

/// A path from the crate's root.
type ModulePath = Vec<String>;

/// For each file, the paths that it names other than in a `pub use`, and those of all its `use` lines.
#[derive(Default)]
struct Imports(BTreeMap<ModulePath, (Vec<ModulePath>, Vec<ModulePath>)>);

fn without_tests(name: &str, source: &str) -> Option<String> {
    let is_test =
        name.ends_with("tests.rs") || name.contains("/tests/") || name.contains("/simulation");
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    (!is_test).then(|| code.to_owned())
}

impl Imports {
    /// `name` is the file's path from `src`.
    fn add(&mut self, name: &str, code: &str) {
        let stem = name.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: ModulePath = stem.split('/').map(String::from).collect();
        let named_in = |code: &str| {
            let mut found = Vec::new();
            paths(code.parse().unwrap(), &[], &mut found);
            found.retain(|path| path.len() > 1);
            Vec::from_iter(found.iter().map(|path| from_root(&module, path)))
        };
        let [any_use, re_export] = &*USE_LINES;
        let use_lines: String = any_use.find_iter(code).map(|one| one.as_str()).collect();
        let lists = (
            named_in(&re_export.replace_all(code, "")),
            named_in(&use_lines),
        );
        self.0.insert(module, lists);
    }

    fn file_of<'a>(&self, path: &'a [String]) -> Option<&'a [String]> {
        let mut prefixes = (1..=path.len()).map(|length| &path[..length]);
        prefixes.rfind(|prefix| self.0.contains_key(*prefix))
    }

    /// The file that defines what `path` names, through any that pass it on. What another crate defines has none.
    fn definer(&self, path: &[String]) -> Option<ModulePath> {
        let file = self.file_of(path)?;
        let name = path.get(file.len())?;
        let (_, imports) = &self.0[file];
        match imports.iter().find(|import| import.last() == Some(name)) {
            Some(import) if self.file_of(import) == Some(file) => None,
            Some(import) => self.definer(import),
            None => Some(file.to_vec()),
        }
    }

    /// The files that are in a circle or lead to one, with each path cut to `depth` steps.
    fn circles(&self, depth: usize) -> Vec<String> {
        let name = |path: &[String]| path[..depth.min(path.len())].join("/");
        let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (module, (used, _)) in &self.0 {
            let definers = used.iter().filter_map(|path| self.definer(path));
            let others = definers
                .map(|other| name(&other))
                .filter(|other| *other != name(module));
            edges.entry(name(module)).or_default().extend(others);
        }
        // Those that import nothing are taken away, again and again.
        for _ in 0..edges.len() {
            let left: BTreeSet<String> = edges.keys().cloned().collect();
            edges.retain(|_, others| {
                others.retain(|other| left.contains(other));
                !others.is_empty()
            });
        }
        edges.into_keys().collect()
    }
}

fn from_root(module: &[String], path: &[String]) -> ModulePath {
    match path.first().map(String::as_str) {
        Some("crate") => path[1..].to_vec(),
        Some("self") => from_root(module, &path[1..]),
        Some("super") => from_root(&module[..module.len() - 1], &path[1..]),
        _ => [module, path].concat(),
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_which_alone_is_none() {
    let circles = |parent: &str| {
        let mut imports = Imports::default();
        imports.add("a/mod.rs", &format!("pub(crate) use self::b::B;\n{parent}"));
        imports.add("a/b.rs", "use super::{A, c::f};");
        imports.add("a/c.rs", "fn f() { crate::d::g() }");
        imports.circles(usize::MAX)
    };
    assert_eq!(circles("struct A;"), [""; 0]);
    assert_eq!(circles("struct A(crate::a::B);"), ["a", "a/b"]);
}

#[test]
fn neither_the_domain_s_files_nor_its_modules_import_in_a_circle() {
    let mut imports = Imports::default();
    for (name, source) in sources(&root().join("src")) {
        if let Some(code) = without_tests(&name, &source).filter(|_| name.starts_with("domain/")) {
            imports.add(&name, &code);
        }
    }
    assert!(imports.0.len() > 100);
    assert_eq!(imports.circles(usize::MAX), [""; 0]);
    assert_eq!(imports.circles(2), [""; 0]);
}

/// A search for a type's name should find one thing. The frozen snapshots mirror today's on purpose.
#[test]
fn no_two_types_share_a_name() {
    let definition =
        Regex::new(r"(?m)^(?:pub(?:\([^)]*\))? )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for folder in ["src", "figures/src", "probes/src", "messages/src"] {
        for (name, source) in sources(&root().join(folder)) {
            let code = without_tests(&name, &source).filter(|_| !name.contains("/frozen/"));
            for found in definition.captures_iter(&code.unwrap_or_default()) {
                files
                    .entry(found[1].into())
                    .or_default()
                    .push(format!("{folder}/{name}"));
            }
        }
    }
    files.retain(|_, files| files.len() > 1);
    assert!(files.is_empty(), "{files:#?}");
}
