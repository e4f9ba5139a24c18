//! Adding and cancelling tasks. What each caller may change is decided in `domain::task::permission`.

mod added;
mod edits;
mod looks;

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;

pub(crate) use self::added::Added;
use super::{App, Service, WatchArguments, lists::Listed, tasks::Filter};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        id::JobId,
        look::CheckOptions,
        message::{Message, message},
        review::{job::Job, roles::Action},
        task::{
            Task,
            amend::Addition,
            request::{WatchRequest, without_doubles},
        },
        time::after,
    },
    fetch::guard,
};

/// Cron's usual five minutes, with room for a slow run.
const RUNNER_SEEN_WITHIN: SignedDuration = SignedDuration::from_mins(15);
/// A sheet's column of accounts may hold hundreds of names.
const MOST_ACCOUNTS_NOTED: usize = 5;

/// An add is one transaction, which holds all its tasks in memory.
const MOST_AT_ONCE: usize = 100_000;

pub(crate) fn check_add_size(count: usize) -> Result<()> {
    if count > MOST_AT_ONCE {
        return Err(Error::new(message!(
            "add-too-many",
            count,
            most = MOST_AT_ONCE
        )));
    }
    Ok(())
}

/// What is said of all the posts of one add.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchOptions {
    /// For the posts that name none.
    pub account: Option<String>,
    pub job: Option<JobId>,
    pub labels: BTreeMap<String, String>,
    pub watch_for: Option<SignedDuration>,
    pub screenshots: bool,
    pub replaces_terms: bool,
    /// See [`WatchRequest::spares_corrections`].
    pub spares_corrections: bool,
    /// Only says what would be done.
    pub dry_run: bool,
}

impl WatchOptions {
    /// The one way from what a person or a program gave to a request.
    pub(super) fn request(&self, listed: Listed) -> WatchRequest {
        self.complete(listed.into())
    }

    /// The request to wait for a post on its account's list.
    pub(super) fn request_by_title(
        &self,
        asked: CheckOptions,
        config: &Config,
    ) -> Result<WatchRequest> {
        asked.check()?;
        let mut request = self.complete(WatchRequest::default().asking(asked));
        let Some(name) = request.account.as_ref().filter(|_| request.title.is_some()) else {
            return Err(Error::new(message!("follow-needs-link-or-account")));
        };
        let account = config.named_account(name)?;
        let today = config.zone().to_datetime(config.clock.now()).date();
        request.await_on(account, &account.list(&config.platforms)?.url, today);
        Ok(request)
    }

    fn complete(&self, mut request: WatchRequest) -> WatchRequest {
        let account = request.account.as_ref().or(self.account.as_ref());
        request.account = account
            .map(|name| name.trim().to_owned())
            .filter(|name| !name.is_empty());
        for (name, value) in &self.labels {
            request
                .labels
                .insert(name.trim().into(), value.trim().into());
        }
        request.job = self.job;
        request.watch_for = self.watch_for;
        request.replaces_terms = self.replaces_terms;
        request.screenshots = self.screenshots;
        request.spares_corrections = self.spares_corrections;
        request
    }
}

impl Service {
    /// Watches all of the posts or none. It makes no request.
    pub async fn add(
        &self,
        posts: impl IntoIterator<Item = Listed>,
        options: WatchOptions,
    ) -> Result<Added> {
        let mut notes = Vec::new();
        let mut requests = Vec::new();
        for listed in posts {
            let target = &listed.subject.target;
            if let Some(warning) = target.warning() {
                notes.push(message!(
                    "tasks-link-warning",
                    url = target.url.as_str(),
                    warning
                ));
            }
            requests.push(options.request(listed));
        }
        self.add_requests(requests, &options, notes).await
    }

    /// Waits for a post with this title on its account's list. It makes no request.
    pub async fn add_by_title(&self, asked: CheckOptions, options: WatchOptions) -> Result<Added> {
        let request = options.request_by_title(asked, &self.app.config)?;
        self.add_requests(vec![request], &options, Vec::new()).await
    }

    async fn add_requests(
        &self,
        requests: Vec<WatchRequest>,
        options: &WatchOptions,
        mut notes: Vec<Message>,
    ) -> Result<Added> {
        notes.extend(self.notes_on_accounts(&requests));
        let given = requests.len();
        let posts = self.put(without_doubles(requests), options.dry_run).await?;
        let is_another_job_s = |task: &&Task| options.job.is_some() && task.job != options.job;
        for task in posts
            .iter()
            .map(|post| &*post.task)
            .filter(is_another_job_s)
        {
            notes.push(message!("tasks-serves-another-job", id = task.id));
        }
        if options.screenshots
            && let Err(obstacle) = self.app.checker.network.browser.find()
        {
            notes.push(message!("picture-no-browser", cause = obstacle.cause));
        }
        if !self.app.has_runner().await? {
            notes.push(message!("tasks-no-runner"));
        }
        Ok(Added {
            doubled: given - posts.len(),
            posts,
            notes,
        })
    }

    pub async fn add_post(&self, post: WatchArguments) -> Result<Task> {
        let request = post.request(&self.app.config)?;
        Ok(self.watch(vec![request]).await?.remove(0))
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
        request.public_only = self.public_only;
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
