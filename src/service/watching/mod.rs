//! Adding and cancelling tasks. What each caller may change is decided in `domain::task::permission`.

mod added;
mod corrections;
mod edits;
mod looks;
mod options;

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;

pub(crate) use self::{
    added::Added,
    corrections::PictureChange,
    options::{WatchLength, WatchOptions},
};
use super::{
    App, Service,
    lists::{AwaitedPost, ListEntry, ListSource},
    tasks::Filter,
};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        id::JobId,
        job::Job,
        look::CheckOptions,
        message::{Message, message},
        task::{
            Task,
            amend::Addition,
            request::{WatchRequest, without_doubles},
        },
        time::after,
    },
    fetch::guard,
    input::{self, Publisher},
};

/// Cron's usual five minutes, with room for a slow run.
const RUNNER_SEEN_WITHIN: SignedDuration = SignedDuration::from_mins(15);
/// A sheet's column of accounts may hold hundreds of names.
const MOST_ACCOUNTS_NOTED: usize = 5;

/// An add is one transaction, which holds all its tasks in memory.
const MOST_AT_ONCE: usize = 100_000;

/// What whoever hands in this entry should know of it.
fn warning_on(entry: &ListEntry) -> Option<Message> {
    match entry {
        ListEntry::Post(listed) => {
            let target = &listed.subject.target;
            let (url, warning) = (target.url.as_str(), target.warning()?);
            Some(message!("tasks-link-warning", url, warning))
        }
        ListEntry::Awaited(awaited) if awaited.is_draft => {
            Some(message!("handed-warning-draft", account = awaited.account))
        }
        ListEntry::Awaited(awaited) => Some(message!(
            "handed-warning-no-link",
            account = awaited.account
        )),
    }
}

impl Service {
    /// Watches every post of the sources that can be read or, with no source, the one that has the given title.
    /// If one is refused, none is watched. It looks at no post.
    pub async fn add(&self, sources: Vec<ListSource>, options: WatchOptions) -> Result<Added> {
        let App { config, store, .. } = self.allow(Action::Watch).await?;
        let asked = options.post.clone().resolve(config)?;
        let job = match &options.job {
            Some(id) => Some(store.job(id.number()?).await?),
            None => None,
        };
        let mut added = Added::default();
        let mut requests = Vec::new();
        if sources.is_empty() {
            let entry = self.title_alone(asked.clone(), options.account.as_deref())?;
            requests.push(options.request(entry, job.as_ref(), config)?);
        }
        for source in sources {
            let list = self
                .lists()
                .read(source, asked.clone(), options.account.clone())
                .await?;
            let count = requests.len() + list.length();
            if count > MOST_AT_ONCE {
                return Err(Error::new(message!(
                    "add-too-many",
                    count,
                    most = MOST_AT_ONCE
                )));
            }
            added.headers = list.headers();
            added
                .remarks
                .extend(list.columns.into_iter().chain(list.remarks));
            for (_, entry) in list.entries {
                let warning = entry.as_ref().ok().and_then(warning_on);
                match entry.and_then(|entry| options.request(entry, job.as_ref(), config)) {
                    Ok(request) => {
                        requests.push(request);
                        added.warnings.extend(warning);
                    }
                    Err(fault) => added.faults.push(fault),
                }
            }
        }
        if requests.is_empty() {
            return Ok(added);
        }

        added.warnings.extend(self.notes_on_accounts(&requests));
        let given = requests.len();
        added.posts = self.put(without_doubles(requests), options.dry_run).await?;
        added.doubled = given - added.posts.len();
        let warnings = self
            .warnings_after(&added, job.map(|job| job.id), &options)
            .await?;
        added.warnings.extend(warnings);
        Ok(added)
    }

    fn title_alone(&self, asked: CheckOptions, account: Option<&str>) -> Result<ListEntry> {
        let config = &self.app.config;
        let lack = Error::new(message!("follow-needs-link-or-account"));
        let account = match account {
            Some(name) => config.named_account(name.trim())?,
            None => {
                let publisher = Publisher::new(None, self.caller.confined_to(), config);
                publisher.account(None).ok_or_else(|| lack.clone())?
            }
        };
        Ok(ListEntry::Awaited(Box::new(AwaitedPost {
            account: account.name.clone(),
            is_draft: false,
            asked,
            labels: BTreeMap::new(),
            lack,
        })))
    }

    async fn warnings_after(
        &self,
        added: &Added,
        job: Option<JobId>,
        options: &WatchOptions,
    ) -> Result<Vec<Message>> {
        let mut warnings = Vec::new();
        for task in added.tasks() {
            if job.is_some() && task.job != job {
                warnings.push(message!("tasks-serves-another-job", id = task.id));
            }
            if let Some(account) = task.account.as_ref().filter(|_| task.has_no_list) {
                warnings.push(message!("handed-warning-no-list", account));
            }
        }
        if options.screenshots
            && let Err(obstacle) = self.app.checker.network.browser.find()
        {
            warnings.push(message!("picture-no-browser", cause = obstacle.cause));
        }
        if !self.app.has_runner().await? {
            warnings.push(message!("tasks-no-runner"));
        }
        Ok(warnings)
    }

    /// Whether `text` is only a feed's or a profile's address, which is followed and not watched as a post.
    pub fn is_list_address(&self, text: &str) -> bool {
        let catalogue = &self.app.config.platforms.catalogue;
        input::address(text).is_ok_and(|url| catalogue.is_list(&url))
    }

    /// All of the requests or none. Gives each post's task once.
    pub async fn watch(&self, requests: Vec<WatchRequest>) -> Result<Vec<Task>> {
        let added = self.put(requests, false).await?;
        Ok(added.into_iter().map(|addition| *addition.task).collect())
    }

    async fn put(&self, mut requests: Vec<WatchRequest>, dry_run: bool) -> Result<Vec<Addition>> {
        if requests.iter().any(|request| request.asks_to_skip) {
            self.allow(Action::OverruleTask).await?;
        }
        self.audited(Action::Watch, async {
            let App { config, store, .. } = &self.app;
            let jobs: BTreeSet<JobId> = requests.iter().filter_map(|request| request.job).collect();
            for job in jobs {
                let job = store.job(job).await?;
                self.vet_job(&job).await?;
                self.vet_contribution(&job, &requests)?;
            }
            for request in &mut requests {
                self.sign(request)?;
            }
            let (requester, config, now) = (self.requester(), config.clone(), self.app.now());
            if dry_run {
                return store.preview_add(requests, requester, config, now).await;
            }
            let mut added = store.add_tasks(requests, requester, config, now).await?;
            let tasks = Vec::from_iter(added.iter_mut().map(|addition| &mut *addition.task));
            self.app.attach_imports(tasks).await?;
            Ok(added)
        })
        .await
    }

    /// Cancels one task or all that match, and gives those that were not cancelled already.
    pub async fn cancel(&self, reference: Option<&str>, mut filter: Filter) -> Result<Vec<Task>> {
        let app = self.allow(Action::OverruleTask).await?;
        if let Some(reference) = reference {
            filter.ids = Some(vec![app.task_id(reference).await?]);
        }
        if filter == Filter::default() {
            return Err(Error::new(message!("tasks-cancel-what")));
        }
        let config = app.config.clone();
        let mut tasks = app
            .store
            .cancel(filter, self.requester(), config, app.now())
            .await?;
        app.attach_imports(&mut tasks).await?;
        Ok(tasks)
    }

    /// An agent that only has a part in a job gives the posts of its own platforms, and no others.
    fn vet_contribution(&self, job: &Job, requests: &[WatchRequest]) -> Result<()> {
        let Some(name) = self.caller.confined_to().filter(|name| *name != job.agent) else {
            return Ok(());
        };
        let own: Vec<_> = self.app.config.team().platforms_of(name).collect();
        let is_foreign = |request: &WatchRequest| {
            job.expect.contains(&request.platform) && !own.contains(&&request.platform)
        };
        if requests.iter().any(is_foreign) {
            return Err(Error::new(message!("job-not-own-platform", id = job.id, name)).refused());
        }
        Ok(())
    }

    fn notes_on_accounts(&self, requests: &[WatchRequest]) -> Vec<Message> {
        let named: BTreeSet<&String> = requests
            .iter()
            .flat_map(|request| &request.account)
            .collect();
        let unknown = named
            .into_iter()
            .filter(|name| self.app.config.account(name).is_none());
        let note = |account| message!("tasks-unknown-account", account);
        unknown.take(MOST_ACCOUNTS_NOTED).map(note).collect()
    }

    pub(super) fn refuse_private(&self, link: &str) -> Result<()> {
        if self.public_only && link.parse().is_ok_and(|url| guard::looks_private(&url)) {
            return Err(Error::new(message!("tasks-private-address", link)).refused());
        }
        Ok(())
    }

    /// Marks the request as this caller's. A platform agent's post goes to its account on that platform.
    fn sign(&self, request: &mut WatchRequest) -> Result<()> {
        // A list's address is the owner's own.
        if !request.awaiting_link {
            self.refuse_private(&request.url)?;
        }
        request.public_only |= self.public_only;
        let Some(agent) = self.caller.confined_to() else {
            return Ok(());
        };
        request.added_by = Some(agent.into());
        let team = self.app.config.team();
        if let Some(account) = &request.account {
            if team.agent_of(account) != Some(agent) {
                return Err(
                    Error::new(message!("tasks-not-own-account", agent, account)).refused(),
                );
            }
            return Ok(());
        }
        let own = team
            .accounts
            .iter()
            .filter(|account| account.is_answered_for_by(agent));
        let mut names = own
            .filter(|account| account.platform == request.platform)
            .map(|account| &account.name);
        let account = names.next();
        if let Some((first, second)) = account.zip(names.next()) {
            return Err(Error::new(message!("tasks-which-account", first, second)));
        }
        request.account = account.cloned();
        Ok(())
    }
}

impl App {
    pub async fn has_runner(&self) -> Result<bool> {
        let last_run = self.store.last_run().await?;
        Ok(last_run.is_some_and(|at| after(at, RUNNER_SEEN_WITHIN) >= self.now()))
    }
}
