//! Finds a snapshot's figures. A number is one only if the table of figures has a row for its place.

use std::{collections::HashMap, sync::LazyLock};

use pubverify_figures::{FigureRow, Subject, TimeSpan, Unit, rows};
use rust_decimal::Decimal;
use serde_json::Value;

use super::{
    figure::{Certainty, FigureFact, Holder, PostFact, Provenance, SnapshotSection},
    inputs::{WindowFact, accounts_in, date, items, number, text},
};

/// The rows of each section.
static TABLE: LazyLock<HashMap<&str, Vec<FigureRow>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    for row in rows() {
        table.entry(row.section).or_default().push(row);
    }
    table
});

/// An input of versions 1 and 2, which a report may type.
const READS_AT_START: FigureRow = FigureRow {
    section: "inputs",
    field: "previous_reads",
    unit: Unit::Count,
    span: TimeSpan::Start,
    subject: Subject::Reads,
};

/// Where a walk through the snapshot stands.
#[derive(Clone, Copy)]
struct Position<'a> {
    section: SnapshotSection,
    holder: Holder<'a>,
}

#[derive(Default)]
struct FigureWalk<'a> {
    figures: Vec<FigureFact<'a>>,
    /// The account and the title of each post, by its id. Only the inputs have them.
    posts: HashMap<&'a str, (&'a str, Option<&'a str>)>,
}

/// Totals come before the same figure of an account or a post.
pub(super) fn figures(snapshot: &Value, window: WindowFact) -> Vec<FigureFact<'_>> {
    let mut walk = FigureWalk::default();
    let accounts = accounts_in(&snapshot["inputs"]);
    for account in &accounts {
        for post in items(&account.input["posts"]) {
            walk.posts
                .insert(text(&post["id"]), (account.name, post["title"].as_str()));
        }
    }
    walk.sections("", snapshot, Holder::default());
    for (name, account) in fields(&snapshot["accounts"]) {
        let holder = Holder {
            account: Some(name),
            ..Holder::default()
        };
        walk.sections(&format!("accounts.{name}."), account, holder);
    }
    for (index, article) in items(&snapshot["articles"]).enumerate() {
        let title = article["title"].as_str();
        let holder = Holder {
            post: Some(PostFact { id: None, title }),
            ..Holder::default()
        };
        let section = SnapshotSection::Articles;
        walk.object(
            &format!("articles[{index}]"),
            "articles[]",
            article,
            Position { section, holder },
        );
    }
    for (name, agent) in fields(&snapshot["agents"]) {
        let holder = Holder {
            agent: Some(name),
            ..Holder::default()
        };
        let section = SnapshotSection::Agents;
        walk.object(
            &format!("agents.{name}"),
            "agents.*",
            agent,
            Position { section, holder },
        );
    }
    for account in accounts {
        walk.inputs(&account.path, account.input, window);
    }
    walk.figures
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn basis(row: &FigureRow) -> Provenance {
    match (row.section, row.field) {
        ("unconfirmed" | "period.unconfirmed", _) | (_, "unconfirmed_reads") => {
            Provenance::Unconfirmed
        }
        ("period.account_wide", _) => Provenance::AccountWide,
        _ => Provenance::Confirmed,
    }
}

impl<'a> FigureWalk<'a> {
    fn sections(&mut self, prefix: &str, parent: &'a Value, holder: Holder<'a>) {
        for (name, section) in [
            ("followers", SnapshotSection::Followers),
            ("period", SnapshotSection::Period),
            ("content", SnapshotSection::Content),
            ("growth", SnapshotSection::Growth),
            ("publishing", SnapshotSection::Publishing),
            ("unconfirmed", SnapshotSection::Content),
        ] {
            self.object(
                &format!("{prefix}{name}"),
                name,
                &parent[name],
                Position { section, holder },
            );
        }
    }

    /// `place` is `path` as the table spells it.
    fn object(&mut self, path: &str, place: &str, object: &'a Value, position: Position<'a>) {
        let Some(rows) = TABLE.get(place) else {
            return;
        };
        for (field, value) in fields(object) {
            let path = format!("{path}.{field}");
            if let Some(&row) = rows.iter().find(|row| row.field == field.as_str()) {
                let is_change = row.field == "reads_change_pct";
                self.figures.push(FigureFact {
                    path,
                    section: position.section,
                    field: row.field,
                    row: Some(row),
                    value: number(value),
                    basis: basis(&row),
                    certainty: Certainty::of(field, object),
                    stated_direction: object["direction"].as_str().filter(|_| is_change),
                    holder: position.holder,
                });
            } else if value.is_object() {
                self.object(&path, &format!("{place}.{field}"), value, position);
            } else {
                let place = format!("{place}.{field}[]");
                for (index, post) in items(value).enumerate() {
                    let holder = self.holder_of(post, position.holder);
                    self.object(
                        &format!("{path}[{index}]"),
                        &place,
                        post,
                        Position { holder, ..position },
                    );
                }
            }
        }
    }

    /// The counts of days, and the earlier readings, that a report may speak of.
    fn inputs(&mut self, path: &str, account: &'a Value, window: WindowFact) {
        let followers = &account["followers"];
        let days = if followers.is_object() {
            [&followers["days_elapsed"], &followers["days_remaining"]].map(number)
        } else {
            let goal = window.dates.zip(date(&account["goal"]["date"]));
            [
                Some(window.days),
                goal.map(|((_, to), goal)| Decimal::from((goal - to).get_days())),
            ]
        };
        for (field, days) in ["days_elapsed", "days_remaining"].into_iter().zip(days) {
            self.figures.push(FigureFact::of_inputs(
                &format!("{path}.followers"),
                field,
                days,
            ));
        }
        for (index, post) in items(&account["posts"]).enumerate() {
            if let Some(reads) = post.get(READS_AT_START.field) {
                let figure = FigureFact::of_inputs(
                    &format!("{path}.posts[{index}]"),
                    READS_AT_START.field,
                    number(reads),
                );
                let holder = self.holder_of(post, Holder::default());
                self.figures.push(FigureFact {
                    row: Some(READS_AT_START),
                    holder,
                    ..figure
                });
            }
        }
    }

    /// For an entry of a list of posts or copies, within `outer`.
    fn holder_of(&self, entry: &'a Value, outer: Holder<'a>) -> Holder<'a> {
        let id = entry["id"].as_str();
        let known = id.and_then(|id| self.posts.get(id));
        let title = entry["title"].as_str();
        let title = title.or(outer.post.and_then(|article| article.title));
        let account = entry["account"].as_str().or(outer.account);
        Holder {
            account: account.or(known.map(|(account, _)| *account)),
            agent: None,
            post: Some(PostFact {
                id,
                title: title.or(known.and_then(|(_, title)| *title)),
            }),
        }
    }
}

impl FigureFact<'_> {
    fn of_inputs(parent: &str, field: &'static str, value: Option<Decimal>) -> Self {
        Self {
            path: format!("{parent}.{field}"),
            section: SnapshotSection::Inputs,
            field,
            row: None,
            value,
            basis: Provenance::Confirmed,
            certainty: Certainty::Measured,
            stated_direction: None,
            holder: Holder::default(),
        }
    }
}
