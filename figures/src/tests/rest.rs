//! Followers, articles, agents and the table.

use jiff::civil::date;
use serde_json::{Value, json};

use super::{account, hour, input, pick, post, readings, reasons, snapshot};
use crate::{
    Input, InputFault, Unit, compute,
    input::{
        AccountInput, AgentInput, ClaimInput, ClaimResult, EndStatus, FollowerReading, Goal,
        PostInput, Reactions,
    },
    lookup, rows,
};

fn followed(page: &[(i64, u64)], imported: &[(i64, u64)]) -> AccountInput {
    let from = |pairs, source: Option<&'static str>| {
        readings(pairs)
            .into_iter()
            .map(move |count| FollowerReading {
                count,
                imported_from: source.map(String::from),
            })
    };
    let mut followers = Vec::from_iter(from(page, None).chain(from(imported, Some("后台"))));
    followers.sort_by_key(|each| each.count.at);
    AccountInput {
        followers,
        goal: Some(Goal {
            target: 1800,
            date: Some(date(2027, 2, 16)),
        }),
        ..account([])
    }
}

#[test]
fn followers_are_estimated_at_the_edges_and_held_to_the_goal() {
    let snapshot = snapshot([followed(&[(168, 1400), (288, 1450), (348, 1475)], &[])]);
    let fields =
        "current period_gain completion_pct gap required_daily_gain actual_daily_gain pace_ratio";
    assert_eq!(
        pick(&snapshot["followers"], fields),
        json!([1470, 70, 81.7, 330, 11, 10, 0.91])
    );
}

#[test]
fn followers_that_were_imported_days_ago_still_show() {
    let snapshot = snapshot([followed(&[], &[(100, 777)])]);
    assert_eq!(
        pick(
            &snapshot["followers"],
            "current period_gain as_of imported_from"
        ),
        json!([777, null, hour(100), "后台"])
    );
    assert_eq!(reasons(&snapshot, "followers.current"), ["old_reading"]);
}

#[test]
fn a_gain_of_followers_comes_from_one_source() {
    let snapshot = snapshot([followed(&[(167, 1000), (334, 1010)], &[(336, 1500)])]);
    assert_eq!(
        pick(&snapshot["followers"], "current period_gain"),
        json!([1010, 10])
    );
}

#[test]
fn a_past_goal_has_no_pace() {
    let mut account = followed(&[(168, 1400), (336, 1470)], &[]);
    account.goal.as_mut().unwrap().date = Some(date(2027, 1, 17));
    let snapshot = snapshot([account]);
    assert_eq!(
        pick(&snapshot["followers"], "gap pace_ratio"),
        json!([330, null])
    );
    assert_eq!(reasons(&snapshot, "followers.pace_ratio"), ["goal_passed"]);
}

fn copy(article: &str, title: &str, published: i64, reads: u64) -> PostInput {
    PostInput {
        article: Some(article.into()),
        title: Some(title.into()),
        reactions: Reactions {
            favorites: Some(3),
            likes: Some(1),
            comments: Some(1),
            shares: Some(1),
            rounded: false,
        },
        ..post(published, &[(published + 48, reads), (335, reads)])
    }
}

fn team() -> Input {
    let series = [copy("1", "速览", 170, 400), copy("3", "速览", 250, 300)];
    let unconfirmed = PostInput {
        status: EndStatus::Unknown,
        owner: readings(&[(335, 50)]),
        page: Vec::new(),
        ..copy("2", "最好", 200, 0)
    };
    let outcomes = [
        ClaimResult::Verified,
        ClaimResult::Verified,
        ClaimResult::False,
        ClaimResult::Lost,
        ClaimResult::Undecided,
    ];
    let claim = |outcome| ClaimInput {
        id: None,
        outcome,
        seconds_to_visible: Some(90),
    };
    Input {
        agents: vec![AgentInput {
            name: "x.y".into(),
            claims: outcomes.map(claim).into(),
            missed_reports: 0,
        }],
        ..input([
            account(series.into_iter().chain([copy("2", "最好", 200, 600)])),
            account([unconfirmed]),
        ])
    }
}

#[test]
fn articles_are_ranked_by_their_ids_with_their_start_against_the_usual() {
    let snapshot = json!(compute(team()).unwrap());
    let fields = "title reads first_48h_reads usual_48h_reads first_48h_ratio";
    let ranked = snapshot["articles"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(ranked.iter().map(|article| pick(article, fields))),
        json!([
            ["最好", 650, 600, 400, 1.5],
            ["速览", 400, 400, 400, 1],
            ["速览", 300, 300, 400, 0.75]
        ])
    );
    assert_eq!(
        pick(&snapshot["content"], "total_reads favorite_rate_pct"),
        json!([1300, 0.69])
    );
    assert_eq!(snapshot["unconfirmed"]["total_reads"], 50);
}

#[test]
fn a_lost_post_is_no_false_claim() {
    let snapshot = json!(compute(team()).unwrap());
    let fields = "claimed verified failed lost false_success_pct median_minutes_to_visible";
    assert_eq!(
        pick(&snapshot["agents"]["x.y"], fields),
        json!([5, 2, 1, 1, 25, 1.5])
    );
}

fn numbers(path: String, value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(path),
        Value::Object(fields) => {
            for (key, inner) in fields {
                numbers(format!("{path}.{key}"), inner, found);
            }
        }
        Value::Array(items) => {
            for (index, inner) in items.iter().enumerate() {
                numbers(format!("{path}[{index}]"), inner, found);
            }
        }
        _ => {}
    }
}

#[test]
fn every_number_and_every_note_has_its_row() {
    let snapshot = compute(team()).unwrap();
    let notes = snapshot.unknowns.iter().chain(&snapshot.caveats);
    let mut paths = Vec::from_iter(notes.map(|note| note.path.clone()));
    for (key, section) in json!(snapshot).as_object().unwrap() {
        if !["schema_version", "unknowns", "caveats", "inputs"].contains(&key.as_str()) {
            numbers(key.clone(), section, &mut paths);
        }
    }
    assert!(paths.len() > 100);
    for path in paths {
        assert!(lookup(&path).is_some(), "{path}");
    }
}

#[test]
fn a_path_finds_its_row_whatever_the_names_in_it() {
    for row in rows() {
        let path = row.path().replace("[]", "[12]").replace('*', "period");
        assert_eq!(lookup(&path), Some(row));
    }
    let row = lookup("accounts.my.period.content.posts[0].favorite_rate_pct").unwrap();
    assert_eq!(
        (row.unit, row.name().as_str()),
        (Unit::Percent, "posts-favorite_rate_pct")
    );
    assert_eq!(lookup("agents.x.failed").unwrap().name(), "agents-failed");
    assert_eq!(lookup("inputs.followers.current"), None);
    assert_eq!(lookup("period.direction"), None);
}

#[test]
fn a_wrong_input_is_refused_with_its_place() {
    let refusal = |change: fn(&mut Input)| {
        let mut input = team();
        change(&mut input);
        let invalid = compute(input).unwrap_err();
        (invalid.path, invalid.fault)
    };
    assert_eq!(
        refusal(|input| input.schema_version = 4),
        ("schema_version".into(), InputFault::Version)
    );
    assert_eq!(
        refusal(|input| input.accounts.clear()),
        ("accounts".into(), InputFault::Empty)
    );
    assert_eq!(
        refusal(|input| input.accounts[0].posts[1].id = "1".into()),
        ("accounts[0].posts[1]".into(), InputFault::Twice)
    );
    assert_eq!(
        refusal(|input| input.accounts[0].posts[2].page.reverse()),
        ("accounts[0].posts[2]".into(), InputFault::Backwards)
    );
}
