//! Followers that were read from a profile.

use crate::{
    domain::{error::Result, kpi::Reading},
    store::{
        Store,
        sql::{doc, values},
    },
};

impl Store {
    pub async fn add_profile_reading(&self, account: &str, reading: &Reading) -> Result<()> {
        let sql = "INSERT INTO readings (account, at, doc) VALUES (?1, ?2, ?3)";
        let row = values![account, reading.at, doc(reading)].clone();
        self.write(move |tx| tx.run(sql, &row)).await
    }
}
