//! `pubverify doctor`: one line for each thing that can be wrong, with its cure.

use super::{
    Setup,
    exit::Exit,
    output::{BAD, GOOD, OPEN, Output},
    print::padded,
};
use crate::{
    config,
    domain::error::Result,
    service::{
        database::StoreAddress,
        health::{Finding, Health, examine_setup, openclaw},
    },
};

const LABEL_WIDTH: usize = 14;

fn print(finding: &Finding, output: Output) {
    let (mark, style) = match finding.status {
        Health::Ok => ('✓', GOOD),
        Health::Warning => ('!', OPEN),
        Health::Failed => ('✗', BAD),
    };
    output.result(finding, || {
        let label = padded(&output.say(&finding.label), LABEL_WIDTH);
        format!(
            "{style}{mark}{style:#} {label} {}",
            output.say(&finding.detail)
        )
    });
}

pub(super) async fn run(setup: &Setup, online: bool, output: Output) -> Result<Exit> {
    let mut exit = Exit::Success;
    let mut found = |finding: Finding| {
        print(&finding, output);
        if finding.status == Health::Failed {
            exit = Exit::Failed;
        }
    };
    let config = match setup.config() {
        Ok(config) => config,
        Err(error) => {
            found(Finding::failed("configuration", &error));
            return Ok(Exit::BadInput);
        }
    };
    let file = config::location::path(setup.config.as_deref());
    let file = file.filter(|file| file.exists());
    // A wrong `--db` is reported below, with the store.
    let integration = match setup.database().and_then(StoreAddress::absolute) {
        Ok(database) => openclaw::examine(&config, file.as_deref(), &database),
        Err(_) => Vec::new(),
    };
    examine_setup(config, file.as_deref())
        .await
        .into_iter()
        .chain(integration)
        .for_each(&mut found);
    if let Err(error) = examine_store(setup, online, &mut found).await {
        found(Finding::failed("database", &error));
    }
    Ok(exit)
}

async fn examine_store(setup: &Setup, online: bool, found: &mut impl FnMut(Finding)) -> Result<()> {
    let service = setup.service().await?;
    let database = setup.database()?;
    service
        .examine_records(&database)
        .await?
        .into_iter()
        .for_each(&mut *found);
    if online {
        service.examine_roads(found).await?;
    }
    Ok(())
}
