//! What was imported before there was a ledger.

use std::io::Read;

use serde_json::{Value, json};

use super::imports;
use crate::{cluster::Cluster, damage::execute, released::released_world, world::World};

/// Beside the released store's one import and its readings of a profile: two imports of followers for the same days.
fn more_readings(table: &str) -> String {
    let row = |(day, followers): (i64, u32)| {
        let at = jiff::Timestamp::from_second(1_799_164_799 + day * 86_400).unwrap();
        let counts = json!({"followers": {"value": followers, "precision": "exact"}});
        let reading = json!({"at": at, "source": "后台", "counts": counts});
        let at = at.as_second();
        format!("INSERT INTO {table} (account, at, doc) VALUES ('main', {at}, '{reading}');")
    };
    [(0, 1_400), (1, 1_410), (0, 5_700), (1, 5_787)]
        .map(row)
        .concat()
}

fn released(name: &str) -> Vec<u8> {
    let path = format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut bytes = Vec::new();
    let mut file = flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap());
    file.read_to_end(&mut bytes).unwrap();
    bytes
}

fn assert_become_records(world: &World) {
    world.pass("96h");
    let records = imports(world);
    let described = records
        .iter()
        .map(|import| json!([import["source"], import["rows"]]));
    assert_eq!(
        Value::from_iter(described),
        json!([["创作中心", 1], ["后台", 2], ["后台", 2]])
    );
    assert_eq!(
        world.ok(&["show", "1"])["owner_listed_at"],
        records[0]["at"]
    );

    let inputs = || {
        world.ok(&["report", "--from", "2027-01-05", "--to", "2027-01-06"])["inputs"].to_string()
    };
    assert!(inputs().contains(":5787"));
    world.ok(&["counts", "undo", "3"]);
    assert!(!inputs().contains(":5787") && inputs().contains(":1410"));
    world.ok(&["counts", "undo", "1"]);
    assert_eq!(world.ok(&["show", "1"])["imported"], Value::Null);
}

#[test]
fn they_become_records_on_sqlite() {
    let world = released_world();
    world.write("store.db", released("store.sqlite.gz"));
    execute(&world, &more_readings("readings"));
    assert_become_records(&world);
}

#[test]
fn they_become_records_on_postgresql() {
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    let dump = String::from_utf8(released("store.postgres.sql.gz")).unwrap();
    let mut world = released_world();
    world.db = cluster.url();
    execute(&world, &(dump + &more_readings("pubverify.readings")));
    assert_become_records(&world);
}
