//! Accounts' goals, each from the day on which it was first seen in the configuration.

use jiff::civil::Date;
use pubverify_figures::input::Goal;

use crate::{
    config::Config,
    domain::team::Account,
    store::sql::{SqlResult, Tx, doc, indexable, values},
};

const HISTORY: &str = "SELECT since, doc FROM goals WHERE account = ?1 ORDER BY since";
const KEEP: &str = "
    INSERT INTO goals (account, since, doc) VALUES (?1, ?2, ?3)
    ON CONFLICT (account, since) DO UPDATE SET doc = excluded.doc";

fn configured(account: &Account) -> Option<Goal> {
    Some(Goal {
        target: account.follower_target?.get().into(),
        date: account.target_date.map(|day| day.0),
    })
}

/// Oldest first. A damaged row is passed over, and the goal before it holds.
fn history(tx: Tx<'_>, account: &Account) -> SqlResult<Vec<(Date, Option<Goal>)>> {
    let rows = tx.query(HISTORY, values![&indexable(&account.name)])?;
    let read = rows.iter().filter_map(|row| {
        let since = row.get::<String>("since").ok()?.parse().ok()?;
        Some((since, row.json("doc").ok()?))
    });
    Ok(read.collect())
}

/// Keeps each configured goal that differs from its account's last.
pub(in crate::store) fn note_goals(tx: Tx<'_>, config: &Config) -> SqlResult<()> {
    let today = config.zone().to_datetime(config.clock.now()).date();
    for account in &config.accounts {
        let goal = configured(account);
        let mut until_today = history(tx, account)?;
        until_today.retain(|(since, _)| *since <= today);
        if until_today.last().is_none_or(|(_, last)| *last != goal) {
            let name = indexable(&account.name);
            tx.run(KEEP, values![&name, &today.to_string(), doc(&goal)])?;
        }
    }
    Ok(())
}

/// The goal in force on that day. Nothing is known of the time before the first, so that one reaches back.
pub(super) fn goal_on(tx: Tx<'_>, account: &Account, day: Date) -> SqlResult<Option<Goal>> {
    let history = history(tx, account)?;
    let in_force = history.iter().rfind(|(since, _)| *since <= day);
    Ok(in_force.or(history.first()).and_then(|(_, goal)| *goal))
}

/// The old name's history takes the place of whatever the new one has gathered since the configuration changed.
pub(super) fn rename_account(tx: Tx<'_>, old: &str, new: &str) -> SqlResult<()> {
    let names = values![&indexable(old), &indexable(new)];
    tx.run(
        "DELETE FROM goals WHERE account = ?2 AND EXISTS (SELECT 1 FROM goals WHERE account = ?1)",
        names,
    )?;
    tx.run("UPDATE goals SET account = ?2 WHERE account = ?1", names)
}
