//! A task that was added as any site's page keeps its post once that site has a platform file.

use url::Url;

use super::task_from;
use crate::{
    config::Config,
    store::{
        damage::{self, RecordKind},
        settings,
        sql::{SqlResult, Tx, indexable, values},
    },
};

/// The setting that holds the hosts for which this was last done.
const KEYED_FOR: &str = "keyed_for_hosts";

const HOSTS: &str = "SELECT DISTINCT host FROM tasks WHERE platform = 'web'";
const ON_HOST: &str = "
    SELECT id, doc FROM tasks
    WHERE platform = 'web' AND host = ?1 AND merged_into IS NULL ORDER BY id";
const ADD_KEY: &str =
    "INSERT INTO task_keys (post, task) VALUES (?1, ?2) ON CONFLICT (post) DO NOTHING";

/// Gives such tasks the keys that their links have now, so that adding one again does not double it.
pub(in crate::store) fn rekey_for_new_platforms(tx: Tx<'_>, config: &Config) -> SqlResult<()> {
    let hosts = config
        .platforms
        .iter()
        .flat_map(|platform| &platform.probe.hosts);
    let hosts = hosts.map(String::as_str).collect::<Vec<_>>().join(" ");
    if settings::get(tx, KEYED_FOR)?.as_ref() == Some(&hosts) {
        return Ok(());
    }
    let catalogue = &config.platforms.catalogue;
    for host in tx.column::<String>(HOSTS, &[])? {
        let site = Url::parse(&format!("https://{host}/"));
        if !site.is_ok_and(|site| catalogue.serving(&site).0 != pubverify_probes::WEB) {
            continue;
        }
        for task in damage::sound(
            RecordKind::Task,
            &tx.query(ON_HOST, values![&host])?,
            task_from,
        ) {
            if let Ok(Ok(target)) = task.url.parse().map(|url| catalogue.identify(&url)) {
                tx.run(ADD_KEY, values![&indexable(&target.key()), task.id])?;
            }
        }
    }
    settings::set(tx, KEYED_FOR, &hosts)
}
