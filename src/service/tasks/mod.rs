//! Finding, listing and exporting the tasks that the caller may see.

mod accounts;
mod counts;
mod files;
mod parts;
mod query;
mod story;

pub(crate) use self::{
    counts::TaskCounts, files::TaskFile, parts::TaskParts, query::TaskQuery, story::Story,
};
use super::{App, Service};
use crate::{
    check::CheckSubject,
    domain::{
        access::roles::Action,
        article::Article,
        error::{Error, Result},
        id::{ArticleId, TaskId},
        message::{Message, message},
        task::{Task, attention::Concern, requester::Requester},
        verdict::Verdict,
        words,
    },
    fetch::FetchOptions,
    input,
};
pub(crate) use crate::{domain::task::filter::Filter, store::PageRange};

impl Service {
    pub(super) fn requester(&self) -> Requester {
        Requester::from(&self.caller)
    }

    pub async fn check(&self, subject: CheckSubject) -> Result<Verdict> {
        self.audited(Action::Check, async {
            self.refuse_private(&subject.asked.url)
        })
        .await?;
        let access = FetchOptions {
            public_only: self.public_only,
            ..FetchOptions::default()
        };
        Ok(self
            .app
            .checker
            .look_politely(&subject, access)
            .await
            .verdict)
    }

    /// By its id, or by any spelling of its link.
    pub async fn task(&self, reference: &str) -> Result<Task> {
        self.audited(Action::ReadTasks, async {
            let mut task = self.app.task(self.app.task_id(reference).await?).await?;
            if !self.requester().sees(&task, self.app.config.team()) {
                let agent = self.caller.name();
                return Err(Error::new(message!("tasks-not-own", agent)).refused());
            }
            self.app
                .attach_imports(std::slice::from_mut(&mut task))
                .await?;
            Ok(task)
        })
        .await
    }

    /// The filter, narrowed to what the caller may see.
    async fn visible(&self, filter: Filter) -> Result<Filter> {
        let config = &self.allow(Action::ReadTasks).await?.config;
        let of_agent = self.caller.confined_to().map(|agent| {
            let own = config
                .accounts
                .iter()
                .filter(|account| account.is_answered_for_by(agent));
            (
                agent.into(),
                own.map(|account| account.name.clone()).collect(),
            )
        });
        Ok(Filter { of_agent, ..filter })
    }

    pub async fn tasks(&self, filter: Filter, page: PageRange) -> Result<Vec<Task>> {
        let filter = self.visible(filter).await?;
        let mut tasks = self.app.store.tasks(filter, page).await?;
        self.app.attach_imports(&mut tasks).await?;
        Ok(tasks)
    }

    pub async fn all_tasks(&self, filter: Filter) -> Result<TaskParts<'_>> {
        Ok(TaskParts::new(&self.app, self.visible(filter).await?))
    }

    /// The article that the task is a copy of.
    pub async fn article_of(&self, task: &Task) -> Result<Option<Article>> {
        Ok(self
            .visible_articles(Vec::from_iter(task.article))
            .await?
            .pop())
    }

    /// A page of the articles of the caller's posts, the newest first.
    pub async fn articles(&self, page: PageRange) -> Result<Vec<Article>> {
        let filter = self.visible(Filter::default()).await?;
        self.visible_articles(self.app.store.article_ids(filter, page).await?)
            .await
    }

    /// A platform agent sees only its own copies.
    async fn visible_articles(&self, ids: Vec<ArticleId>) -> Result<Vec<Article>> {
        let App { store, config, .. } = self.allow(Action::ReadTasks).await?;
        let mut articles = store.articles(ids, config.clone(), self.now()).await?;
        if self.caller.confined_to().is_some() {
            let (requester, team) = (self.requester(), config.team());
            for article in &mut articles {
                let copies = &mut article.copies;
                copies.retain(|copy| copy.task.iter().any(|task| requester.sees(task, team)));
            }
        }
        Ok(articles)
    }

    /// The tasks in which this concern began last, and how many have it in all.
    pub async fn tasks_of_concern(
        &self,
        concern: Concern,
        most: usize,
    ) -> Result<(Vec<Task>, usize)> {
        let filter = Filter {
            concern: Some(concern),
            ..Filter::default()
        };
        self.app
            .store
            .latest_concerns(self.visible(filter).await?, most)
            .await
    }

    /// The commonest first. A platform agent gets none, since they may be those of others' posts.
    pub async fn labels(&self) -> Result<Vec<(String, String)>> {
        let app = self.allow(Action::ReadTasks).await?;
        match self.caller.confined_to() {
            Some(_) => Ok(Vec::new()),
            None => app.store.commonest_labels().await,
        }
    }

    pub async fn count_tasks(&self, filter: Filter) -> Result<usize> {
        self.app
            .store
            .count_tasks(self.visible(filter).await?)
            .await
    }

    pub async fn task_counts(&self) -> Result<TaskCounts> {
        self.app
            .task_counts(self.visible(Filter::default()).await?)
            .await
    }
}

fn no_such_task(reference: &str) -> Error {
    let reference = words::shortened(reference, 120);
    Error::new(message!("tasks-not-found", reference)).not_found()
}

impl App {
    /// The task that an id or a link stands for now, after any merges.
    pub(super) async fn task_id(&self, reference: &str) -> Result<TaskId> {
        let found = match reference.parse() {
            Ok(id) => self.store.current_task_id(id).await?,
            Err(_) => self.task_id_by_link(reference).await?,
        };
        found.ok_or_else(|| no_such_task(reference))
    }

    /// A post that was added before its site had a platform file may still go by its address.
    async fn task_id_by_link(&self, link: &str) -> Result<Option<TaskId>> {
        let catalogue = &self.config.platforms.catalogue;
        let target = input::target_of(None, link, &self.config)?;
        if let Some(id) = self.store.task_id_by_key(target.key()).await? {
            return Ok(Some(id));
        }
        let address = input::address(link).map_or(target.url, |typed| catalogue.clean(&typed));
        match catalogue.as_any_site(&address) {
            Some(page) => self.store.task_id_by_key(page.key()).await,
            None => Ok(None),
        }
    }

    pub(super) async fn task(&self, id: TaskId) -> Result<Task> {
        let task = self.store.task(id).await?;
        task.ok_or_else(|| no_such_task(&id.to_string()))
    }

    /// Gives each task the imported counts to show with it, which are kept apart from its record.
    pub(super) async fn attach_imports<'a>(
        &self,
        tasks: impl IntoIterator<Item = &'a mut Task>,
    ) -> Result<()> {
        let tasks = Vec::from_iter(tasks);
        let ids = tasks.iter().map(|task| task.id).collect();
        let mut imports = self.store.latest_imports(ids).await?;
        for task in tasks {
            task.imported = imports.remove(&task.id);
        }
        Ok(())
    }

    /// A sentence for each damaged record of any kind, with its cure.
    pub async fn damaged_records(&self) -> Result<Vec<Message>> {
        self.store.damaged_records().await
    }
}
