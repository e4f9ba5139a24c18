//! How each account's collectors have fared.

use jiff::{Timestamp, tz::TimeZone};

use crate::{
    domain::{
        error::Result,
        kpi::import::collector::{Collecting, Collector, Setback},
    },
    store::{
        Store,
        outbox::enqueue,
        settings,
        sql::{SqlResult, Tx, indexable},
    },
};

fn setting(account: &str, collector: Collector) -> String {
    indexable(&format!("{} of {account}", collector.key()))
}

fn load(tx: Tx<'_>, setting: &str) -> SqlResult<Collecting> {
    Ok(settings::load(tx, setting)?.unwrap_or_default())
}

impl Store {
    pub async fn collecting(&self, account: &str, collector: Collector) -> Result<Collecting> {
        let name = setting(account, collector);
        self.read(move |tx| load(tx, &name)).await
    }

    /// Takes the collector's turn, unless it is not due or another runner has had it. Says whether it did.
    pub async fn claim_collection(
        &self,
        account: &str,
        collector: Collector,
        zone: TimeZone,
        now: Timestamp,
    ) -> Result<bool> {
        if !self
            .collecting(account, collector)
            .await?
            .is_due(now, &zone)
        {
            return Ok(false);
        }
        let name = setting(account, collector);
        self.write(move |tx| {
            let mut collecting = load(tx, &name)?;
            let is_due = collecting.is_due(now, &zone);
            if is_due {
                collecting.note_try(now);
                settings::save(tx, &name, &collecting)?;
            }
            Ok(is_due)
        })
        .await
    }

    /// Notes how a turn ended, and queues what the owner is to hear of it.
    pub async fn end_collection(
        &self,
        account: String,
        collector: Collector,
        setback: Option<Setback>,
        now: Timestamp,
    ) -> Result<()> {
        let name = setting(&account, collector);
        self.write(move |tx| {
            let mut collecting = load(tx, &name)?;
            if let Some(alert) = collecting.note_end(&account, collector, setback.clone(), now) {
                enqueue(tx, &alert.at(now))?;
            }
            settings::save(tx, &name, &collecting)
        })
        .await
    }
}
