//! Reads what people hand in: links, lists of posts, and exports of counts.
//!
//! Reading changes nothing, so it needs no role and no database.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use indexmap::IndexSet;
use jiff::Timestamp;

use super::Service;
use crate::{
    check::{CheckSubject, Checker},
    config::Config,
    domain::{
        error::{Error, Result},
        kpi::import::Export,
        look::CheckOptions,
        message::{Message, message},
        words::shortened,
    },
    input::{
        HandedIn, Publication, Publisher,
        counts::ExportReader,
        list::{Entries, ListDefaults, ListTable, PostRow, PostRows, column_names},
        publications, publications_in_file,
        table::{Cell, Grid, Row, Table, grids_in, read_grids, source_name},
    },
};
pub(crate) use crate::{
    input::list::{ColumnChoice, RowOrigin},
    sheet::{Destination, ResultsFile},
};

/// Where the posts of a check or an add are.
pub(crate) enum ListSource {
    /// Links, ids or publishing tools' replies, as they were typed.
    Typed(Vec<String>),
    /// The same, but a text may name only one post.
    Single(String),
    /// A path or a URL, or `-` for standard input.
    File {
        path: String,
        columns: Vec<ColumnChoice>,
    },
    /// It came over the network. `name` is its file's, or says what else it is.
    Upload {
        name: Message,
        content: Vec<u8>,
        columns: Vec<ColumnChoice>,
    },
}

pub(crate) struct PostList {
    pub entries: Entries<ListEntry>,
    /// Which columns were used for what.
    pub columns: Vec<Message>,
    /// What had to be assumed or left out.
    pub remarks: Vec<Message>,
    pub parts: Vec<ListTable>,
}

impl PostList {
    /// How many entries it has.
    pub fn length(&self) -> usize {
        self.parts.iter().map(|part| part.length).sum()
    }

    /// The names by which its columns can be chosen.
    pub fn headers(&self) -> Vec<String> {
        let names = self.parts.iter().flat_map(|part| column_names(&part.table));
        IndexSet::<String>::from_iter(names).into_iter().collect()
    }
}

/// One post of a list.
#[derive(Clone, Debug)]
pub(crate) struct ListRow {
    /// Boxed, since a long list is passed from one queue to the next.
    pub subject: Box<CheckSubject>,
    pub account: Option<String>,
    pub labels: BTreeMap<String, String>,
}

/// A post that has no public link yet.
pub(crate) struct AwaitedPost {
    pub account: String,
    pub is_draft: bool,
    pub asked: CheckOptions,
    pub labels: BTreeMap<String, String>,
    /// Why it cannot be looked at now.
    pub lack: Error,
}

pub(crate) enum ListEntry {
    Post(ListRow),
    Awaited(Box<AwaitedPost>),
}

impl ListEntry {
    fn new(
        handed: HandedIn,
        asked: CheckOptions,
        account: Option<String>,
        labels: BTreeMap<String, String>,
    ) -> Result<Self> {
        Ok(match handed {
            HandedIn::Post(target) => Self::Post(ListRow {
                subject: Box::new(CheckSubject::new(target, asked)?),
                account,
                labels,
            }),
            HandedIn::Awaited {
                account,
                is_draft,
                lack,
            } => Self::Awaited(Box::new(AwaitedPost {
                account,
                is_draft,
                asked,
                labels,
                lack,
            })),
        })
    }

    /// For a check, which cannot wait for a link.
    pub fn linked(self) -> Result<ListRow> {
        match self {
            Self::Post(listed) => Ok(listed),
            Self::Awaited(awaited) => Err(awaited.lack),
        }
    }
}

/// Reads the posts of one check or add.
#[derive(Clone)]
struct PostReader {
    config: Arc<Config>,
    asked: CheckOptions,
    account: Option<String>,
    /// The platform agent that hands them in.
    agent: Option<String>,
}

impl PostReader {
    fn publisher(&self, account: Option<&str>) -> Publisher<'_> {
        Publisher::new(account, self.agent.as_deref(), &self.config)
    }

    fn text(&self, text: &str) -> Vec<Result<ListEntry>> {
        let mut handed = self.publisher(self.account.as_deref()).read_text(text);
        let mut keys = HashSet::new();
        handed
            .retain(|one| !matches!(one, Ok(HandedIn::Post(target)) if !keys.insert(target.key())));
        let entry = |handed: Result<_>| {
            ListEntry::new(
                handed?,
                self.asked.clone(),
                self.account.clone(),
                BTreeMap::new(),
            )
        };
        handed.into_iter().map(entry).collect()
    }

    fn publication(&self, said: &Publication) -> Result<ListEntry> {
        // One reply tells of several platforms, and the account that was named is on one.
        let is_elsewhere = |name: &str| {
            let platforms = self.config.account(name).zip(said.platform.as_ref());
            platforms.is_some_and(|(account, platform)| account.platform != *platform)
        };
        let account = self.account.clone().filter(|name| !is_elsewhere(name));
        let asked = CheckOptions {
            title: self.asked.title.clone().or(said.title.clone()),
            ..self.asked.clone()
        };
        let handed = self.publisher(account.as_deref()).read_publication(said);
        let handed = handed.map_err(|error| match &said.platform {
            Some(platform) => error.at(shortened(platform, 40)),
            None => error,
        });
        ListEntry::new(handed?, asked, account, BTreeMap::new())
    }

    /// `None` unless `text` holds a publishing tool's reply.
    fn reply(&self, text: &str) -> Option<Vec<Result<ListEntry>>> {
        Some(match publications(text).transpose()? {
            Ok(all) => all.iter().map(|said| self.publication(said)).collect(),
            Err(broken) => vec![Err(broken)],
        })
    }

    fn typed(&self, texts: &[String]) -> PostList {
        let read = |text: &String| self.reply(text).unwrap_or_else(|| self.text(text));
        PostList::of_texts(texts.iter().map(|text| (text.as_str(), read(text))))
    }

    fn single(&self, text: &str) -> Result<PostList> {
        let entries = match self.reply(text) {
            Some(entries) => entries,
            None => match self.text(text) {
                several if several.len() > 1 => {
                    let (text, count) = (shortened(text.trim(), 80), several.len());
                    return Err(Error::new(message!("link-several", text, count)).at("url"));
                }
                only => only,
            },
        };
        let in_field = |entry: Result<_>| entry.map_err(|error| error.at("url"));
        Ok(PostList::of_texts([(
            text,
            entries.into_iter().map(in_field).collect(),
        )]))
    }

    fn grids(
        mut self,
        grids: Vec<Grid>,
        name: &Message,
        columns: Vec<ColumnChoice>,
    ) -> Result<PostList> {
        self.asked.public_only |= grids.iter().any(|grid| grid.is_public);
        if let [
            Grid {
                json: Some(text), ..
            },
        ] = &grids[..]
            && columns.is_empty()
            && let Some(all) = publications_in_file(text)
        {
            let entry = |said| self.publication(said).map_err(|error| error.at(name));
            return Ok(PostList::of_texts([("", all.iter().map(entry).collect())]));
        }
        let own = self
            .publisher(None)
            .account(None)
            .map(|own| own.name.clone());
        let given = ListDefaults {
            asked: self.asked,
            account: self.account.clone().or(own),
            columns,
        };
        let posts = PostRows::from_grids(grids, name, &given, &self.config)?;
        let entry = move |post: PostRow| {
            let account = post.account.or(self.account.clone());
            ListEntry::new(post.handed, post.asked, account, post.labels)
        };
        let entries = posts
            .entries
            .map(move |(origin, post)| (origin, post.and_then(&entry)));
        Ok(PostList {
            entries: Box::new(entries),
            columns: posts.columns,
            remarks: posts.remarks,
            parts: posts.parts,
        })
    }
}

impl PostList {
    /// A table of one column, with a row for each text.
    fn of_texts<'a>(texts: impl IntoIterator<Item = (&'a str, Vec<Result<ListEntry>>)>) -> Self {
        let mut entries = Vec::new();
        for (number, (text, found)) in (1..).zip(texts) {
            let row = Row::new(number, vec![Cell::text(text)]).into();
            let origin = RowOrigin { part: 0, row };
            entries.extend(found.into_iter().map(|entry| (origin.clone(), entry)));
        }
        Self {
            parts: vec![ListTable {
                table: Arc::new(Table::new(None, vec!["url".into()])),
                length: entries.len(),
            }],
            entries: Box::new(entries.into_iter()),
            columns: Vec::new(),
            remarks: Vec::new(),
        }
    }
}

pub(crate) struct Lists {
    checker: Checker,
    agent: Option<String>,
}

impl Service {
    pub fn lists(&self) -> Lists {
        Lists {
            agent: self.caller.confined_to().map(String::from),
            ..Lists::new(&self.app.checker)
        }
    }
}

impl Lists {
    pub(super) fn new(checker: &Checker) -> Self {
        Self {
            checker: checker.clone(),
            agent: None,
        }
    }

    /// `asked` and `account` are for the posts of which the source itself does not say that.
    pub async fn read(
        &self,
        source: ListSource,
        asked: CheckOptions,
        account: Option<String>,
    ) -> Result<PostList> {
        let config = &self.checker.config;
        let reader = PostReader {
            config: config.clone(),
            asked,
            account,
            agent: self.agent.clone(),
        };
        match source {
            ListSource::Typed(texts) => Ok(reader.typed(&texts)),
            ListSource::Single(text) => reader.single(&text),
            ListSource::File { path, columns } => {
                let grids = read_grids(&path, &self.checker.network, config).await?;
                reader.grids(grids, &source_name(&path), columns)
            }
            ListSource::Upload {
                name,
                content,
                columns,
            } => {
                let read = move || {
                    let grids = grids_in(content, &name.to_string(), &reader.config);
                    reader.grids(grids.map_err(|error| error.at(&name))?, &name, columns)
                };
                let parsed = self.checker.parse(read).await;
                parsed.map_err(|obstacle| Error::new(obstacle.cause))?
            }
        }
    }

    /// The counts in a platform's export, at a path or a URL unless its `content` is given.
    pub(super) async fn counts(
        &self,
        file: &str,
        content: Option<Vec<u8>>,
        collected_at: Option<Timestamp>,
    ) -> Result<Export> {
        let config = self.checker.config.clone();
        let grids = match content {
            Some(_) => Vec::new(),
            None => read_grids(file, &self.checker.network, &config).await?,
        };
        let file = file.to_owned();
        let read = move || {
            let grids = match content {
                Some(bytes) => grids_in(bytes, &file, &config).map_err(|error| error.at(&file))?,
                None => grids,
            };
            let reader = ExportReader {
                file: source_name(&file),
                collected_at,
                config: &config,
            };
            reader.read(grids)
        };
        let parsed = self.checker.parse(read).await;
        parsed.map_err(|obstacle| Error::new(obstacle.cause))?
    }
}
