//! Looks at other posts, to tell a post's own trouble from its host's or our network's.

use futures_util::future::join_all;

use super::observe;
use crate::{
    domain::{
        error::Result,
        id::TaskId,
        message::Message,
        task::{Control, LookSource, Observation, Task, outage::NetworkState},
    },
    fetch::{FetchOptions, host_of},
    service::App,
};

impl App {
    /// What is wrong with this network now, with the cure.
    pub async fn outage(&self) -> Result<Option<Message>> {
        let timeline = self.store.timeline().await?;
        Ok(self.store.network().await?.trouble(&timeline, self.now()))
    }

    /// While the network is down, finds out whether it is back, though no look may be due for hours.
    pub async fn watch_outage(&self) -> Result<()> {
        let is_due = |network: &NetworkState| network.is_down() && network.is_stale(self.now());
        self.survey_if(is_due, None).await?;
        Ok(())
    }

    /// Finds out whether the network is down, unless that is known.
    pub(in crate::service) async fn check_network(&self) -> Result<()> {
        self.survey_if(|network| network.is_stale(self.now()), None)
            .await?;
        Ok(())
    }

    /// Checks the network if the look calls for that, and then the host. Returns the control, if one was looked at.
    pub(super) async fn compare_with_others(
        &self,
        task: &Task,
        seen: &Observation,
    ) -> Result<Option<(TaskId, Control)>> {
        let now = self.now();
        if seen.proves_network(task, now) {
            return Ok(None);
        }
        let rules = self.config.rules(&task.platform, task.account.as_deref());
        let is_due = |network: &NetworkState| {
            network.is_stale(self.now())
                && (network.is_down() || task.doubts_network(seen, rules, now))
        };
        let network = self.survey_if(is_due, Some((task, seen))).await?;
        if network.is_down() || !Control::is_needed(task, seen) {
            return Ok(None);
        }
        let control = self.control(task, seen).await?;
        // A post that was read a minute ago says too little to blame the host, if an outage has just begun.
        if control.is_some_and(|(_, found)| found != Control::Readable) {
            let is_due =
                |network: &NetworkState| !network.is_down() && !network.is_known_since(now);
            self.survey_if(is_due, Some((task, seen))).await?;
        }
        Ok(control)
    }

    /// `own` is the look that calls for the survey, and is part of it.
    async fn survey_if(
        &self,
        is_due: impl Fn(&NetworkState) -> bool,
        own: Option<(&Task, &Observation)>,
    ) -> Result<NetworkState> {
        let network = self.store.network().await?;
        if !is_due(&network) {
            return Ok(network);
        }
        let _turn = self.surveying.lock().await;
        // Whoever had the turn before may have done it.
        let network = self.store.network().await?;
        if !is_due(&network) {
            return Ok(network);
        }
        let started_at = self.now();
        let candidates = self.store.witnesses(started_at).await?;
        let witnesses = network.witnesses(candidates, own, started_at);

        // The first is nearly always enough, and spares the others a request.
        let (first, others) = witnesses.split_at(witnesses.len().min(1));
        let mut looks = self.glance_at_each(first).await;
        if !(looks.iter()).any(|(task, seen)| seen.proves_network(task, self.now())) {
            looks.extend(self.glance_at_each(others).await);
        }
        looks.extend(own.map(|(task, seen)| (task.clone(), seen.clone())));
        self.store
            .commit_survey(looks, started_at, self.now())
            .await
    }

    async fn glance_at_each(&self, witnesses: &[Task]) -> Vec<(Task, Observation)> {
        let looks = witnesses
            .iter()
            .map(async |task| Some((task.clone(), self.glance_at(task).await?)));
        join_all(looks).await.into_iter().flatten().collect()
    }

    /// Looks at another verified post on the host: if that is missing too, the fault is not this post's.
    async fn control(&self, task: &Task, seen: &Observation) -> Result<Option<(TaskId, Control)>> {
        let name = host_of(&self.subject(task)?.target.url).to_owned();
        if !self.store.host(name).await?.needs_control(self.now()) {
            return Ok(None);
        }
        let others = self.store.controls(task, self.now()).await?;
        let Some(other) = Control::choose(task, others) else {
            return Ok(None);
        };
        let other_seen = self.glance_at(&other).await;
        let found = other_seen.and_then(|other_seen| Control::of(&other, &other_seen, seen));
        Ok(found.map(|found| (other.id, found)))
    }

    /// A look that moves nothing and asks no listing. A damaged link is left for the task's own look to report.
    async fn glance_at(&self, task: &Task) -> Option<Observation> {
        let mut subject = self.subject(task).ok()?;
        subject.asked.was_listed = true;
        let access = FetchOptions {
            skips_body_budget: true,
            ..FetchOptions::default()
        };
        let looked = Box::pin(self.look_safely(task, &subject, access)).await;
        Some(observe(&looked, LookSource::Http))
    }
}
