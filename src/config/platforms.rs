//! The platforms: the embedded files, then the user's `platforms/` folder, then the configuration,
//! each overriding the last key by key.

use std::{path::Path, sync::Arc};

use indexmap::IndexMap;
use jiff::SignedDuration;
use pubverify_probes::{Catalogue, LazyProbe, Listing, Probe, WEB, Wording, with_checked_patterns};
use serde::Deserialize;
use toml::{Table, Value};

use super::{
    parse_toml,
    text::{Largest, read_text},
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
    platform::Platform,
    serde_error::{SerdeError, from_serde},
    typed::{Delay, Span},
};

const FORMAT: u32 = 1;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../platforms/", $name, ".toml")))),*] };
}
const EMBEDDED: &[(&str, &str)] = &embedded!(
    "csdn",
    "juejin",
    "weibo",
    "toutiao",
    "zhihu",
    "wechat",
    "xiaohongshu",
    "bilibili",
    "jianshu",
    "cnblogs",
    "devto",
    "hackernews",
    "mastodon",
    "bluesky",
    "baijiahao",
    "sohu",
    "netease",
    "tencentnews",
    "segmentfault",
    "51cto",
    "youtube",
    "x",
    "web"
);

/// A platform's file, or any part of one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PlatformFile {
    format: Option<u32>,
    title: Option<Wording>,
    requests_per_second: Option<Rate>,
    first_look: Option<Delay>,
    poll_every: Option<Span>,
    grace: Option<Delay>,
    deadline: Option<Span>,
    review_within: Option<Span>,
    skip: Vec<Listing>,
    browser: Option<bool>,
    probe: Probe,
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Rate(f64);

impl TryFrom<f64> for Rate {
    type Error = SerdeError;

    fn try_from(rate: f64) -> std::result::Result<Self, Self::Error> {
        (rate == 0.0 || (0.001..=1e6).contains(&rate))
            .then_some(Self(rate))
            .ok_or_else(|| message!("check-bad-rate").into())
    }
}

#[derive(Debug)]
pub(crate) struct Platforms {
    by_name: IndexMap<String, Platform>,
    web: Platform,
    pub catalogue: Arc<Catalogue>,
}

impl Platforms {
    pub(super) fn load(
        folder: Option<&Path>,
        overrides: Table,
        config_path: &Path,
    ) -> Result<Self> {
        // Only the user's changes: the embedded files come under them in `resolve`.
        let mut tables: IndexMap<String, Table> = IndexMap::new();
        for (name, _) in EMBEDDED {
            tables.insert((*name).to_owned(), Table::new());
        }
        for (name, table) in folder.map(user_files).transpose()?.unwrap_or_default() {
            merge(tables.entry(name).or_default(), table);
        }
        for (name, value) in overrides {
            let known = Message::list(tables.keys());
            let (Some(table), Value::Table(changes)) = (tables.get_mut(&name), value) else {
                let error = Error::new(message!("check-table-names-no-platform", name, known));
                return Err(error.in_file(config_path));
            };
            merge(table, changes);
        }
        let mut by_name = IndexMap::new();
        for (name, table) in tables {
            let platform = resolve(&name, table)
                .map_err(|error| error.at(format!("platforms/{name}.toml")))?;
            by_name.insert(name, platform);
        }
        let catalogue = Catalogue::of(
            by_name
                .iter()
                .map(|(name, platform)| (name.clone(), platform.probe.clone()))
                .collect(),
        );
        let (catalogue, web) = catalogue
            .zip(by_name.get(WEB).cloned())
            .ok_or_else(|| Error::new(message!("check-no-web-platform")).internal())?;
        Ok(Self {
            by_name,
            web,
            catalogue: Arc::new(catalogue),
        })
    }

    /// A task can outlive the user's own platform file; it then goes by the defaults for any site.
    pub fn get(&self, name: &str) -> &Platform {
        self.by_name.get(name).unwrap_or(&self.web)
    }

    pub fn named(&self, name: &str) -> Result<&Platform> {
        self.by_name.get(name).ok_or_else(|| {
            let known = Message::list(self.by_name.keys());
            Error::new(message!("check-not-a-platform", name, known))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Platform> {
        self.by_name.values()
    }
}

fn user_files(folder: &Path) -> Result<Vec<(String, Table)>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = std::fs::read_dir(folder).map_err(|error| Error::reading(folder, error))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        let file_name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        // Editors and macOS leave hidden twins beside a file.
        let Some(name) = file_name
            .strip_suffix(".toml")
            .filter(|name| !name.starts_with('.'))
        else {
            continue;
        };
        let text = read_text(&path, Largest::Writing)?;
        let table: Table = parse_toml(&text, &path)?;
        if let Some(format) = table
            .get("format")
            .filter(|format| format.as_integer() != Some(FORMAT.into()))
        {
            let (found, known) = (format.to_string(), FORMAT);
            return Err(Error::new(message!("check-newer-format", found, known)).in_file(&path));
        }
        // Read on its own first: after merging, a mistake would have no line.
        parse_toml::<PlatformFile>(&text, &path)?;
        files.push((name.to_owned(), table));
    }
    Ok(files)
}

fn merge(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(changes)) => merge(inner, changes),
            (_, change) => {
                base.insert(key, change);
            }
        }
    }
}

/// Gives each layout the keys of the one that it is `like`.
fn inherit_layouts(table: &mut Table) {
    let Some(layouts) = table
        .get_mut("probe")
        .and_then(|probe| probe.get_mut("layout"))
        .and_then(Value::as_table_mut)
    else {
        return;
    };
    let originals = layouts.clone();
    for (_, layout) in layouts.iter_mut() {
        let model = layout
            .get("like")
            .and_then(Value::as_str)
            .and_then(|like| originals.get(like)?.as_table());
        if let (Some(model), Some(layout)) = (model, layout.as_table_mut()) {
            for (key, value) in model {
                layout.entry(key).or_insert_with(|| value.clone());
            }
        }
    }
}

/// The user's files have been read alone by now, and the embedded ones are read by the tests.
fn read(mut table: Table) -> Result<PlatformFile> {
    inherit_layouts(&mut table);
    with_checked_patterns(|| table.try_into())
        .map_err(|error: toml::de::Error| Error::new(from_serde(error.message())))
}

/// An embedded file up to its probe's tables: the schedule and the hosts.
fn head(text: &str) -> &str {
    text.split_once("\n[probe.").map_or(text, |(head, _)| head)
}

fn embedded_probe(text: &str) -> Probe {
    let file = parse_toml(text, Path::new("")).and_then(read);
    file.expect("the tests read every embedded file").probe
}

fn resolve(name: &str, changes: Table) -> Result<Platform> {
    let embedded = EMBEDDED.iter().find(|(known, _)| *known == name);
    let text = embedded.map_or("", |(_, text)| text);
    let is_as_built = embedded.is_some() && !changes.contains_key("probe");
    let mut table = parse_toml(if is_as_built { head(text) } else { text }, Path::new(name))?;
    merge(&mut table, changes);
    let file = read(table)?;
    if file.format != Some(FORMAT) {
        return Err(Error::new(message!(
            "check-format-missing",
            format = FORMAT
        )));
    }
    let label = file.title.map_or_else(|| name.into(), Message::from);
    let probe = if is_as_built {
        LazyProbe::new(file.probe, || embedded_probe(text))
    } else {
        file.probe.check().map_err(Error::new)?;
        Arc::new(file.probe).into()
    };
    Ok(Platform {
        name: name.to_owned(),
        label,
        requests_per_second: file.requests_per_second.map_or(1.0, |rate| rate.0),
        first_look: file
            .first_look
            .map_or(SignedDuration::from_mins(1), |delay| delay.0),
        poll_every: file
            .poll_every
            .map_or(SignedDuration::from_mins(5), |span| span.0),
        grace: file
            .grace
            .map_or(SignedDuration::from_mins(30), |delay| delay.0),
        deadline: file
            .deadline
            .map_or(SignedDuration::from_hours(24), |span| span.0),
        review_within: file.review_within.map(|span| span.0),
        skip: file.skip,
        browser: file.browser,
        probe: Arc::new(probe),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nothing checks these files in a run.
    #[test]
    fn every_embedded_file_is_sound_and_its_head_says_what_the_whole_does() {
        for (name, text) in EMBEDDED {
            parse_toml::<PlatformFile>(text, Path::new(name)).unwrap();
            let whole = read(parse_toml(text, Path::new(name)).unwrap()).unwrap();
            whole.probe.check().unwrap();
            let platform = resolve(name, Table::new()).unwrap();
            assert_eq!(platform.probe.hosts, whole.probe.hosts, "{name}");

            let keys = |text| {
                let table: Table = parse_toml(text, Path::new(name)).unwrap();
                table.keys().cloned().collect::<Vec<_>>()
            };
            assert_eq!(keys(head(text)), keys(text), "{name}");
        }
    }
}
