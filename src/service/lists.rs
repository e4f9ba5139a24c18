//! Reads what people hand in: links, lists of posts, and exports of counts.
//!
//! Reading changes nothing, so it needs no role and no database.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Service;
use crate::{
    check::{Checker, Subject},
    config::Config,
    domain::{
        error::{Error, Result},
        message::{Message, message},
    },
    input::{
        counts::{Export, moment},
        list::{Entries, Part, Post, Posts, column_names},
        table::{grids_in, read_grids, source_name},
    },
};
pub(crate) use crate::{
    input::{
        counts::CountsRead,
        list::{ColumnChoice, Given, Origin},
    },
    sheet::{Destination, ResultsFile},
};

pub(crate) struct List {
    pub entries: Entries<Listed>,
    /// Which columns were used for what.
    pub columns: Vec<Message>,
    /// What had to be assumed or left out.
    pub remarks: Vec<Message>,
    pub parts: Vec<Part>,
}

impl List {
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
pub(crate) struct Listed {
    /// Boxed, since a long list is passed from one queue to the next.
    pub subject: Box<Subject>,
    pub account: Option<String>,
    pub labels: BTreeMap<String, String>,
}

impl From<Posts> for List {
    fn from(posts: Posts) -> Self {
        let listed = |post: Post| {
            Ok(Listed {
                subject: Box::new(Subject::new(post.target, post.asked)?),
                account: post.account,
                labels: post.labels,
            })
        };
        let entries = posts
            .entries
            .map(move |(origin, post)| (origin, post.and_then(listed)));
        Self {
            entries: Box::new(entries),
            columns: posts.columns,
            remarks: posts.remarks,
            parts: posts.parts,
        }
    }
}

pub(crate) struct Lists {
    checker: Checker,
}

impl Service {
    pub fn lists(&self) -> Lists {
        Lists::new(&self.app.checker)
    }
}

impl Lists {
    pub(super) fn new(checker: &Checker) -> Self {
        Self {
            checker: checker.clone(),
        }
    }

    pub fn config(&self) -> &Config {
        &self.checker.config
    }

    /// The list at a path or a URL, or on standard input for `-`.
    pub async fn read(&self, source: &str, given: &Given) -> Result<List> {
        let grids = read_grids(source, &self.checker.network).await?;
        let config = &self.checker.config;
        Ok(Posts::from_grids(grids, &source_name(source), given, config)?.into())
    }

    /// Links typed as arguments.
    pub fn links(&self, links: &[String], given: &Given) -> List {
        Posts::from_links(links, given, self.config()).into()
    }

    /// A list that came over the network. `name` is its file's, or says what else it is.
    pub async fn upload(&self, name: Message, bytes: Vec<u8>, given: &Given) -> Result<List> {
        let config = self.checker.config.clone();
        let given = given.clone();
        let read = move || {
            let grids = grids_in(bytes, &name.to_string()).map_err(|error| error.at(&name))?;
            Ok(Posts::from_grids(grids, &name, &given, &config)?.into())
        };
        let parsed = self.checker.parse(read).await;
        parsed.map_err(|obstacle| Error::new(obstacle.cause))?
    }

    /// The counts in a platform's export, at a path or a URL unless its `content` is given.
    pub async fn counts(
        &self,
        file: &str,
        content: Option<&[u8]>,
        source: &str,
        collected_at: Option<&str>,
    ) -> Result<CountsRead> {
        if source.trim().is_empty() {
            return Err(Error::new(message!("import-no-source")));
        }
        let collected_at = collected_at
            .map(|typed| moment(typed, self.config()).map_err(|error| error.at("--collected-at")))
            .transpose()?;
        let export = Export {
            file: source_name(file),
            source: source.trim(),
            collected_at,
            config: self.config(),
        };
        let grids = match content {
            Some(content) => {
                let (content, name) = (content.to_vec(), file.to_owned());
                let parsed = self.checker.parse(move || grids_in(content, &name)).await;
                parsed
                    .map_err(|obstacle| Error::new(obstacle.cause))?
                    .map_err(|error| error.at(file))?
            }
            None => read_grids(file, &self.checker.network).await?,
        };
        export.read(grids)
    }
}
