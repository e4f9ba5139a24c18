//! Checks and tasks, for one caller.

use super::Service;
use crate::{
    check::Subject,
    domain::{
        error::{Result, fault},
        review::roles::Action,
        task::{Task, WatchRequest},
        verdict::Verdict,
    },
    fetch::{Access, guard, replay::Har},
    store::{Filter, Page},
};

impl Service {
    fn vet_address(&self, link: &str) -> Result<()> {
        let is_private =
            self.public_only && link.parse().is_ok_and(|url| guard::looks_private(&url));
        if is_private {
            Err(fault!("{link} is a private or loopback address, which agents may not reach; the owner can set allow_private_addresses = true").refused())
        } else {
            Ok(())
        }
    }

    pub async fn check(&self, subject: Subject) -> Result<Verdict> {
        self.audited(Action::Check, async {
            self.vet_address(&subject.asked.url)
        })
        .await?;
        Ok(self
            .app
            .checker
            .look_politely(
                &subject,
                Access {
                    public_only: self.public_only,
                    ..Access::default()
                },
            )
            .await
            .verdict)
    }

    /// All of the requests or none.
    pub async fn watch(&self, mut requests: Vec<WatchRequest>) -> Result<Vec<Task>> {
        if requests.iter().any(|request| request.asks_to_skip) {
            self.allow(Action::OverruleTask).await?;
        }
        let (caller, config) = (self.caller.clone(), self.app.config.clone());
        let vet = move |task: &Task, request: &WatchRequest| {
            let rewrites = |given: &Option<String>, had: &Option<String>| {
                had.is_some() && given.is_some() && given != had
            };
            let is_free = task.account.is_none()
                && task.added_by.is_none()
                && !rewrites(&request.title, &task.title)
                && !rewrites(&request.text, &task.text);
            if caller.sees_task(task, &config) || is_free {
                Ok(())
            } else {
                Err(fault!(
                    "{} is watched already, for someone else; ask the owner",
                    request.url
                )
                .refused())
            }
        };
        self.audited(Action::Watch, async {
            for job in requests
                .iter()
                .filter_map(|request| request.job)
                .collect::<std::collections::BTreeSet<_>>()
            {
                self.vet_job(&self.app.store.job(job).await?)?;
            }
            requests
                .iter_mut()
                .try_for_each(|request| self.complete(request))?;
            self.app.add(requests, vet).await
        })
        .await
    }

    /// A platform agent's post goes to its own account on that platform.
    fn complete(&self, request: &mut WatchRequest) -> Result<()> {
        self.vet_address(&request.url)?;
        request.public_only = self.public_only;
        let Some(agent) = self.caller.confined_to() else {
            return Ok(());
        };
        request.added_by = Some(agent.into());
        let own: Vec<_> = self
            .app
            .config
            .accounts
            .iter()
            .filter(|account| {
                account.agent.as_deref() == Some(agent) && account.platform == request.platform
            })
            .collect();
        match (&request.account, &own[..]) {
            (Some(account), _) => drop(self.own_account(account)?),
            (None, [only]) => request.account = Some(only.name.clone()),
            (None, [first, second, ..]) => {
                return Err(fault!(
                    "give the account: this post could be {}'s or {}'s",
                    first.name,
                    second.name
                ));
            }
            (None, []) => {}
        }
        Ok(())
    }

    pub async fn task(&self, reference: &str) -> Result<Task> {
        self.audited(Action::ReadTasks, async {
            let task = self.app.find(reference).await?;
            if self.caller.sees_task(&task, &self.app.config) {
                Ok(task)
            } else {
                Err(fault!(
                    "that task is not one of {}'s; ask the director",
                    self.caller.name()
                )
                .refused())
            }
        })
        .await
    }

    /// The filter, narrowed to what the caller may see.
    pub async fn visible(&self, filter: Filter) -> Result<Filter> {
        let config = &self.allow(Action::ReadTasks).await?.config;
        let own = config
            .accounts
            .iter()
            .filter(|account| self.caller.sees_account(&account.name, config))
            .map(|account| account.name.clone());
        Ok(Filter {
            of_agent: self
                .caller
                .confined_to()
                .map(|agent| (agent.into(), own.collect())),
            ..filter
        })
    }

    pub async fn tasks(&self, filter: Filter, page: Page) -> Result<Vec<Task>> {
        self.app
            .store
            .tasks(self.visible(filter).await?, page)
            .await
    }

    pub async fn look(&self, reference: &str, har: Option<&Har>) -> Result<Task> {
        let app = self
            .allow(if har.is_some() {
                Action::OverruleTask
            } else {
                Action::Watch
            })
            .await?;
        app.look_now(self.task(reference).await?, har).await
    }

    pub async fn cancel(&self, reference: Option<&str>, mut filter: Filter) -> Result<Vec<Task>> {
        let app = self.allow(Action::OverruleTask).await?;
        match reference {
            Some(reference) => filter.ids = Some(vec![app.find(reference).await?.id]),
            None if filter == Filter::default() => {
                return Err(fault!(
                    "give a task, or a filter such as --label client=acme"
                ));
            }
            None => {}
        }
        app.cancel(filter).await
    }
}
