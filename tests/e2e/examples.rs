//! Each example of a configuration in the docs loads, pasted into the file that `init` writes.

use std::path::{Path, PathBuf};

use regex::Regex;

use crate::world::World;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "integrations/openclaw"].map(|folder| root().join(folder));
    let files = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let files = files.map(|file| file.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .collect()
}

/// Those with a `[probe]` are of a platform's file.
fn examples(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let block = Regex::new(r"(?s)```toml\n(.*?)```").unwrap();
    let blocks = block.captures_iter(&text).map(|found| found[1].to_owned());
    blocks.filter(|block| !block.contains("[probe")).collect()
}

/// As a user does it: keys go at the top, in place of those of the same name, and tables at the bottom.
fn paste(example: &str, file: &str) -> String {
    let first_table = Regex::new(r"(?m)^ *\[").unwrap().find(example);
    let (keys, tables) = example.split_at(first_table.map_or(example.len(), |table| table.start()));
    let name = |line: &str| Some(line.split_once('=')?.0.trim().to_owned());
    let replaced: Vec<String> = keys.lines().filter_map(name).collect();
    let kept = file
        .lines()
        .filter(|line| name(line).is_none_or(|name| !replaced.contains(&name)));
    format!("{keys}{}\n{tables}", kept.collect::<Vec<_>>().join("\n"))
}

fn written_by_init(world: &World, language: &str) -> String {
    world.configure(&format!("language = '{language}'"));
    world.ok(&["init", "--force"]);
    world.read("config.toml")
}

fn error_in(world: &World, file: &str) -> Option<String> {
    world.write("config.toml", file);
    let ran = world.run(&["list"]);
    (ran.code != 0).then_some(ran.err)
}

#[test]
fn every_example_loads_with_what_init_writes() {
    let world = World::new();
    let file = written_by_init(&world, "en");
    let (mut loaded, mut errors) = (0, Vec::new());
    for page in pages() {
        for example in examples(&page) {
            let error = error_in(&world, &paste(&example, &file));
            errors.extend(error.map(|error| format!("{}:\n{example}{error}", page.display())));
            loaded += 1;
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    assert!(loaded > 10, "only {loaded} examples were found");
}

#[test]
fn the_guide_s_examples_make_one_file() {
    let world = World::new();
    let mut file = written_by_init(&world, "zh");
    for example in examples(&root().join("docs/guide.zh-CN.md")) {
        file = paste(&example, &file);
    }
    assert_eq!(error_in(&world, &file), None);
    assert_eq!(file.matches("\n[[account]]").count(), 6);
}

#[test]
fn every_line_that_init_comments_out_can_be_switched_on() {
    let world = World::new();
    let switched_off = Regex::new(r"(?m)^#([^ \n])").unwrap();
    for language in ["en", "zh"] {
        let file = written_by_init(&world, language);
        assert_eq!(
            error_in(&world, &switched_off.replace_all(&file, "$1")),
            None
        );
    }
}
